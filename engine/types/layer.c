#include "types/layer-private.h"

#include "types/value-private.h"

#include <gio/gio.h>

/* Definitions come from users' files, where bases and structs may contain themselves. */
#define MOST_BASES 32
#define DEEPEST_STRUCT 8
#define MOST_MEMBERS 4000

const char *const dio_section_names[DIO_N_SECTIONS] = { "Classes", "Structs", "Enums" };

struct DioLayer {
  DioValue *definitions;
  GHashTable *sections[DIO_N_SECTIONS];
};

DioLayer *dio_layer_new (DioValue *definitions) {
  DioLayer *self = g_atomic_rc_box_new (DioLayer);
  self->definitions = definitions;
  for (DioSection i = 0; i < DIO_N_SECTIONS; i++) {
    const DioValue *section = dio_value_get_member (definitions, dio_section_names[i]);
    self->sections[i] = g_hash_table_new (g_str_hash, g_str_equal);
    DIO_VALUE_FOREACH (item, cJSON_IsObject (section) ? section : NULL)
      if ((cJSON_IsObject (item) || (i == DIO_SECTION_ENUMS && cJSON_IsArray (item))) &&
          !g_hash_table_contains (self->sections[i], item->string))
        g_hash_table_insert (self->sections[i], item->string, (gpointer) item);
  }
  return self;
}

DioLayer *dio_layer_ref (DioLayer *layer) {
  return g_atomic_rc_box_acquire (layer);
}

static void clear_layer (gpointer data) {
  DioLayer *self = data;
  for (DioSection i = 0; i < DIO_N_SECTIONS; i++)
    g_hash_table_unref (self->sections[i]);
  dio_value_free (self->definitions);
}

void dio_layer_unref (DioLayer *layer) {
  g_atomic_rc_box_release_full (layer, clear_layer);
}

DioLayer *dio_layer_get_catalog (void) {
  static DioLayer *catalog;
  if (g_once_init_enter (&catalog)) {
    g_autoptr (GBytes) text = g_resources_lookup_data ("/org/diorama/engine/nap-types.json",
                                                       G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_once_init_leave (&catalog,
                       dio_layer_new (dio_value_parse (g_bytes_get_data (text, NULL), NULL)));
  }
  return catalog;
}

const DioValue *dio_layer_get_definitions (const DioLayer *layer) {
  return layer->definitions;
}

const DioValue *dio_layers_find (DioLayer *const *layers, DioSection section, const char *name) {
  const DioValue *found = NULL;
  for (; name != NULL && *layers != NULL; layers++) {
    const DioValue *own = g_hash_table_lookup ((*layers)->sections[section], name);
    found = own != NULL ? own : found;
  }
  return found;
}

typedef struct {
  DioLayer *const *layers;
  guint n_members;
} Expander;

/* The definition, then those of its bases as far as they are defined. */
static GPtrArray *list_chain (const Expander *self, DioSection section,
                              const DioValue *definition) {
  GPtrArray *chain = g_ptr_array_new ();
  while (definition != NULL && chain->len < MOST_BASES &&
         !g_ptr_array_find (chain, definition, NULL)) {
    g_ptr_array_add (chain, (gpointer) definition);
    definition = dio_layers_find (self->layers, section, dio_value_find_text (definition, "Base"));
  }
  return chain;
}

static DioValue *copy_without_members (const DioValue *definition) {
  DioValue *copy = dio_value_new_struct ();
  DIO_VALUE_FOREACH (item, definition)
    if (!g_str_equal (item->string, "Members"))
      cJSON_AddItemToObject (copy, item->string, dio_value_copy (item));
  return copy;
}

static DioValue *expand_members (Expander *self, const GPtrArray *chain, guint depth);

static DioValue *expand_member (Expander *self, const DioValue *member, guint depth) {
  DioValue *copy = copy_without_members (member);
  const char *kind = dio_value_get_text (member, "Kind"), *of = dio_value_find_text (member, "Of");
  const DioValue *choices =
      g_str_equal (kind, "enum") ? dio_layers_find (self->layers, DIO_SECTION_ENUMS, of) : NULL;
  if (choices != NULL)
    dio_value_set_member (copy, "Choices", dio_value_copy (choices));
  if (!g_str_equal (kind, "struct") || depth == DEEPEST_STRUCT)
    return copy;
  g_autoptr (GPtrArray) chain =
      list_chain (self, DIO_SECTION_STRUCTS,
                  of != NULL ? dio_layers_find (self->layers, DIO_SECTION_STRUCTS, of) : member);
  if (chain->len > 0)
    dio_value_set_member (copy, "Members", expand_members (self, chain, depth + 1));
  return copy;
}

static gboolean is_identity (const char *key) {
  return g_str_equal (key, "Type") || g_str_equal (key, "mID");
}

static DioValue *expand_members (Expander *self, const GPtrArray *chain, guint depth) {
  DioValue *expanded = dio_value_new_struct ();
  for (guint i = chain->len; i-- > 0;) {
    const DioValue *members = dio_value_find_member (chain->pdata[i], "Members");
    DIO_VALUE_FOREACH (member, cJSON_IsObject (members) ? members : NULL)
      if (cJSON_IsObject (member) && (depth > 0 || !is_identity (member->string)) &&
          self->n_members++ < MOST_MEMBERS)
        dio_value_set_member (expanded, member->string, expand_member (self, member, depth));
  }
  return expanded;
}

DioValue *dio_layers_expand (DioLayer *const *layers, const char *name) {
  const DioValue *definition = dio_layers_find (layers, DIO_SECTION_CLASSES, name);
  if (definition == NULL)
    return NULL;
  Expander self = { layers };
  g_autoptr (GPtrArray) chain = list_chain (&self, DIO_SECTION_CLASSES, definition);
  DioValue *expanded = copy_without_members (definition), *bases = dio_value_new_array ();
  for (guint i = 0; i < chain->len; i++)
    if (dio_value_find_text (chain->pdata[i], "Base") != NULL)
      dio_value_append (bases,
                        dio_value_new_string (dio_value_find_text (chain->pdata[i], "Base")));
  dio_value_set_member (expanded, "Bases", bases);
  dio_value_set_member (expanded, "Members", expand_members (&self, chain, 0));
  if (self.n_members > MOST_MEMBERS)
    dio_value_set_member (expanded, "Unverified", dio_value_new_bool (TRUE));
  return expanded;
}
