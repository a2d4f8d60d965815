/* Equal texts and lists get one copy between them, so a module that is built again and again costs
 * memory only for what it describes anew. */
#include "types/code-private.h"

static GPtrArray *shelved;

static gconstpointer intern (gconstpointer data, gsize size) {
  static GHashTable *copies;
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (copies == NULL)
    copies = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  g_autoptr (GBytes) wanted = g_bytes_new (data, size);
  GBytes *copy = g_hash_table_lookup (copies, wanted);
  if (copy == NULL)
    g_hash_table_add (copies, copy = g_bytes_ref (wanted));
  return g_bytes_get_data (copy, NULL);
}

static void intern_texts (const char **const *texts) {
  for (; *texts != NULL; texts++)
    **texts = g_intern_string (**texts);
}

static const char *const *intern_names (const char *const *names) {
  if (names == NULL)
    return NULL;
  g_autoptr (GPtrArray) copy = g_ptr_array_new ();
  for (; *names != NULL; names++)
    g_ptr_array_add (copy, (gpointer) g_intern_string (*names));
  g_ptr_array_add (copy, NULL);
  return intern (copy->pdata, copy->len * sizeof (gpointer));
}

static const DioProperty *intern_properties (const DioProperty *properties) {
  if (properties == NULL)
    return NULL;
  g_autoptr (GArray) copy = g_array_new (TRUE, TRUE, sizeof (DioProperty));
  for (; properties->name != NULL; properties++) {
    g_array_append_vals (copy, properties, 1);
    DioProperty *it = &g_array_index (copy, DioProperty, copy->len - 1);
    intern_texts ((const char **const[]){ &it->name, &it->label, &it->blurb, &it->initial_text,
                                          &it->unit, &it->target, &it->older_wrapper, NULL });
    it->choices = intern_names (it->choices);
    it->older_names = intern_names (it->older_names);
    it->links = intern_names (it->links);
    it->members = intern_properties (it->members);
  }
  return intern (copy->data, (copy->len + 1) * sizeof (DioProperty));
}

static gboolean has_hooks (const DioProperty *properties) {
  for (const DioProperty *it = properties; it != NULL && it->name != NULL; it++)
    if (it->suggest != NULL || has_hooks (it->members))
      return TRUE;
  return FALSE;
}

gconstpointer dio_description_detach (DioType *it, const DioTypeRecord *base) {
  /* A document keeps the types of its lists whatever is loaded later. */
  if (has_hooks (it->properties) ||
      (base != NULL ? base->type.role : it->role) > DIO_ROLE_COMPONENT)
    return NULL;
  intern_texts ((const char **const[]){ &it->name, &it->base, &it->label, &it->blurb, &it->category,
                                        &it->icon, &it->domain, NULL });
  it->requires = intern_names (it->requires);
  it->after = intern_names (it->after);
  it->properties = intern_properties (it->properties);
  const guintptr key[] = { (guintptr) it->name,       (guintptr) base,
                           (guintptr) it->properties, (guintptr) it->requires,
                           (guintptr) it->after,      (guintptr) it->domain,
                           it->properties_size,       it->role };
  return intern (key, sizeof key);
}

void dio_type_record_shelve (DioTypeRecord *record) {
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (shelved == NULL)
    shelved = g_ptr_array_new ();
  record->code = NULL;
  g_ptr_array_add (shelved, record);
}

DioTypeRecord *dio_type_record_unshelve (gconstpointer key) {
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  for (guint i = 0; shelved != NULL && i < shelved->len; i++)
    if (((const DioTypeRecord *) shelved->pdata[i])->key == key)
      return g_ptr_array_steal_index_fast (shelved, i);
  return NULL;
}
