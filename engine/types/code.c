#include "types/code-private.h"

#include "types/type-private.h"
#include "types/value-private.h"

#include <link.h>

typedef struct {
  DioCode *code;
  guintptr inside;
} Search;

static int find_segments (struct dl_phdr_info *info, size_t size, void *data) {
  const Search *search = data;
  DioCode *code = search->code;
  code->start = G_MAXSIZE;
  code->end = code->n_globals = 0;
  for (guint i = 0; i < info->dlpi_phnum; i++) {
    const ElfW (Phdr) *segment = &info->dlpi_phdr[i];
    if (segment->p_type != PT_LOAD)
      continue;
    const guintptr start = info->dlpi_addr + segment->p_vaddr, end = start + segment->p_memsz;
    code->start = MIN (code->start, start);
    code->end = MAX (code->end, end);
    if ((segment->p_flags & PF_W) == 0)
      continue;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers. */
    code->globals = (const guintptr *) (start - start % sizeof (guintptr));
    code->n_globals = (end - (guintptr) code->globals) / sizeof (guintptr);
  }
  return dio_code_contains (code, search->inside);
}

DioCode *dio_code_new (GModule *library, gconstpointer inside, GBytes *contents) {
  DioCode *code = g_atomic_rc_box_new0 (DioCode);
  code->library = library;
  code->records = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_type_record_shelve);
  dl_iterate_phdr (find_segments, &(Search){ code, (guintptr) inside });
  code->layouts = contents != NULL ? dio_layouts_read (contents) : NULL;
  code->imports = contents != NULL ? dio_imports_judge (contents) : DIO_IMPORTS_UNKNOWN;
  if (code->imports != DIO_IMPORTS_HARMLESS)
    dio_code_keep (code);
  return code;
}

DioCode *dio_code_ref (DioCode *code) {
  return g_atomic_rc_box_acquire (code);
}

static void clear_code (gpointer data) {
  DioCode *code = data;
  g_ptr_array_unref (code->records);
  dio_layouts_free (code->layouts);
  g_module_close (code->library);
}

void dio_code_unref (DioCode *code) {
  g_atomic_rc_box_release_full (code, clear_code);
}

GPtrArray *dio_codes_new (void) {
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dio_code_unref);
}

void dio_codes_add (GPtrArray *codes, DioCode *code) {
  if (code != NULL && !g_ptr_array_find (codes, code, NULL))
    g_ptr_array_add (codes, dio_code_ref (code));
}

void dio_code_keep (DioCode *code) {
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (!code->stays)
    dio_types_keep (dio_code_ref (code));
  code->stays = TRUE;
}

gboolean dio_code_contains (const DioCode *code, guintptr address) {
  return address >= code->start && address < code->end;
}

/* The heap is the lowest of a process's memory and the stack the highest, give or take a half. */
gboolean dio_word_may_point (guintptr word) {
  static gsize lowest;
  if (g_once_init_enter (&lowest))
    g_once_init_leave (&lowest, (guintptr) dio_types_keep (g_malloc (1)) / 2);
  return word >= lowest && word / 2 <= (guintptr) __builtin_frame_address (0);
}

/* It reads the gaps between variables too. */
__attribute__ ((no_sanitize ("address", "thread"))) static guint64
hash_pointers (const DioCode *code) {
  guint64 hash = 0;
  for (gsize i = 0; i < code->n_globals; i++)
    if (dio_word_may_point (code->globals[i]))
      hash = dio_hash_number (code->globals[i], hash);
  return hash;
}

void dio_code_note_globals (DioCode *code) {
  code->first_pointers = code->layouts != NULL ? hash_pointers (code) : 0;
}

DioCode *dio_type_get_code (const DioType *type) {
  const DioTypeRecord *native = type != NULL ? dio_type_get_record (type)->native : NULL;
  return native != NULL ? native->code : NULL;
}

/* One bit for each hook that begins or ends something. */
static guint list_life_hooks (const DioType *type) {
  return (type->init != NULL) | (type->finish != NULL) << 1 | (type->start != NULL) << 2 |
         (type->destroy != NULL) << 3 | (type->toggled != NULL) << 4;
}

gboolean dio_type_can_continue (const DioType *before, const DioType *after) {
  const DioCode *old = dio_type_get_code (before), *code = dio_type_get_code (after);
  if (old == NULL || code == NULL || old->layouts == NULL || code->layouts == NULL)
    return FALSE;
  /* The new code has none of the old one's globals, and cannot take back its callbacks. */
  return old->imports != DIO_IMPORTS_CALL_BACK && hash_pointers (old) == old->first_pointers &&
         before->state_size == after->state_size && before->role == after->role &&
         before->flags == after->flags && g_strcmp0 (before->base, after->base) == 0 &&
         g_strv_equal (before->requires, after->requires) &&
         list_life_hooks (before) == list_life_hooks (after) &&
         dio_layouts_agree (old->layouts, code->layouts, before->state_size);
}
