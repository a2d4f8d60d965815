/* A type says only how large its state is. So every struct of that size counts as if it were the
 * state: at worst a component starts again that could have gone on. */
#include "types/code-private.h"

#include "types/idioms-internal.h"
#include "types/value-private.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

typedef struct {
  gsize size;
  guint64 hash;
} Layout;

struct DioLayouts {
  GHashTable *by_name; /* A Layout for each "FILE:NAME". */
};

static gboolean find_type (Dwarf_Die *die, Dwarf_Die *type) {
  Dwarf_Attribute attribute;
  return dwarf_formref_die (dwarf_attr (die, DW_AT_type, &attribute), type) != NULL;
}

/* Whether it has a name that is neither Diorama's nor the system's. */
static gboolean is_own (Dwarf_Die *die) {
  const char *name = dwarf_diename (die), *file = dwarf_decl_file (die);
  return name != NULL && file != NULL && !g_str_has_prefix (name, "Dio") &&
         !g_str_has_prefix (file, "/usr/include/") && !g_str_has_prefix (file, "/usr/lib/");
}

/* Of a type, a member, an array's bound or an enum's name, with all that it leads to. */
static guint64 hash_die (Dwarf_Die *die, GHashTable *seen, guint64 hash) {
  static const guint numbers[] = { DW_AT_byte_size,   DW_AT_data_member_location,
                                   DW_AT_bit_size,    DW_AT_data_bit_offset,
                                   DW_AT_upper_bound, DW_AT_count,
                                   DW_AT_const_value };
  const char *name = dwarf_diename (die);
  hash = dio_hash_text (name != NULL ? name : "", dio_hash_number (dwarf_tag (die), hash));
  if (!g_hash_table_add (seen, die->addr))
    return hash;
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    if (dwarf_formudata (dwarf_attr (die, numbers[i], &attribute), &number) == 0)
      hash = dio_hash_number (number, hash);
  }
  Dwarf_Die inner;
  if (find_type (die, &inner))
    hash = hash_die (&inner, seen, hash);
  for (int end = dwarf_child (die, &inner); end == 0; end = dwarf_siblingof (&inner, &inner))
    hash = hash_die (&inner, seen, hash);
  return hash;
}

static void add_struct (DioLayouts *self, Dwarf_Die *die) {
  Dwarf_Die type = *die;
  if (dwarf_tag (die) == DW_TAG_typedef && !find_type (die, &type))
    return;
  const int tag = dwarf_tag (&type), size = dwarf_bytesize (&type);
  if ((tag != DW_TAG_structure_type && tag != DW_TAG_union_type && tag != DW_TAG_class_type) ||
      size <= 0 || !is_own (die))
    return;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree char *file = g_path_get_basename (dwarf_decl_file (die));
  const Layout layout = { size, hash_die (&type, seen, 0) };
  g_hash_table_insert (self->by_name, g_strjoin (":", file, dwarf_diename (die), NULL),
                       g_memdup2 (&layout, sizeof layout));
}

DioLayouts *dio_layouts_read (GBytes *library) {
  DioLayouts *self = g_new (DioLayouts, 1);
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  /* Unpacking compressed sections writes to it. */
  const gsize size = g_bytes_get_size (library);
  g_autofree char *image = g_memdup2 (g_bytes_get_data (library, NULL), size);
  elf_version (EV_CURRENT);
  Elf *elf = elf_memory (image, size);
  Dwarf *dwarf = elf != NULL ? dwarf_begin_elf (elf, DWARF_C_READ, NULL) : NULL;
  Dwarf_Die file, die;
  for (Dwarf_CU *unit = NULL; dwarf_get_units (dwarf, unit, &unit, NULL, NULL, &file, NULL) == 0;)
    for (int end = dwarf_child (&file, &die); end == 0; end = dwarf_siblingof (&die, &die))
      add_struct (self, &die);
  dwarf_end (dwarf);
  elf_end (elf);
  return self;
}

void dio_layouts_free (DioLayouts *layouts) {
  g_hash_table_unref (layouts->by_name);
  g_free (layouts);
}

gboolean dio_layouts_agree (const DioLayouts *before, const DioLayouts *after, gsize size) {
  DIO_TABLE_FOREACH (name, value, before->by_name) {
    const Layout *old = value, *now = g_hash_table_lookup (after->by_name, name);
    /* One that has another size now was not the state, which has kept its own. */
    if (old->size == size && (now == NULL || (now->size == size && now->hash != old->hash)))
      return FALSE;
  }
  return TRUE;
}
