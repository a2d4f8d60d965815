#include "types/data-private.h"

#include "types/value-private.h"

DioData *dio_data_ref (const DioData *data) {
  DioData *shared = (DioData *) data;
  shared->n_users++;
  return shared;
}

void dio_data_unref (DioData *data) {
  if (--data->n_users > 0)
    return;
  for (guint i = 0; i < data->n_embedded; i++)
    dio_data_unref (data->embedded[i].data);
  g_slist_free_full (data->values, (GDestroyNotify) dio_value_free);
  g_slist_free_full (data->blocks, g_free);
  dio_arena_release (data);
}

const DioType *dio_data_get_type (const DioData *data) {
  return data != NULL ? data->type : NULL;
}

const char *dio_data_get_type_name (const DioData *data) {
  return data != NULL ? data->type_name : "";
}

const void *dio_data_get_properties (const DioData *data) {
  return data != NULL ? data->properties : NULL;
}

static void visit_references (const DioData *data, const char *prefix, DioReferenceFunc func,
                              gpointer user_data) {
  for (guint i = 0; i < data->n_references; i++) {
    const DioReference *reference = &data->references[i];
    g_autofree char *path =
        *prefix != '\0' ? dio_property_path_join (prefix, reference->path) : NULL;
    func (data, reference, path != NULL ? path : reference->path, user_data);
  }
  for (guint i = 0; i < data->n_embedded; i++) {
    const DioEmbedding *inner = &data->embedded[i];
    if (inner->data->n_references + inner->data->n_embedded == 0)
      continue;
    g_autofree char *path = dio_property_path_join (prefix, inner->path);
    visit_references (inner->data, path, func, user_data);
  }
}

void dio_data_foreach_reference (const DioData *data, DioReferenceFunc func, gpointer user_data) {
  visit_references (data, "", func, user_data);
}

static void collect_faults (const DioData *data, guint kinds, GPtrArray *faults) {
  for (guint i = 0; i < data->n_faults; i++)
    if ((kinds & 1U << data->faults[i].kind) != 0)
      g_ptr_array_add (faults, (gpointer) &data->faults[i]);
  for (guint i = 0; i < data->n_embedded; i++)
    collect_faults (data->embedded[i].data, kinds, faults);
}

GPtrArray *dio_data_list_faults (const DioData *data, guint kinds) {
  GPtrArray *faults = g_ptr_array_new ();
  collect_faults (data, kinds, faults);
  return faults;
}

gboolean dio_data_has_reference (const DioData *data, const char *text) {
  for (guint i = 0; i < data->n_references; i++)
    if (g_str_equal (data->references[i].text, text))
      return TRUE;
  return FALSE;
}

gboolean dio_data_references_equal (const DioData *a, const DioData *b) {
  for (guint i = 0; i < MIN (a->n_references, b->n_references); i++)
    if (!g_str_equal (a->references[i].text, b->references[i].text) ||
        !g_str_equal (a->references[i].path, b->references[i].path))
      return FALSE;
  /* The same text may mean something else to another build of a module. */
  return a->n_references == b->n_references && a->type == b->type;
}
