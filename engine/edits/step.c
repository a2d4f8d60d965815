#include "document/borrowed-private.h"
#include "edits/edits-internal.h"
#include "edits/nap-private.h"

void dio_object_add_note (const DioObject *object, const char *property, const char *cause) {
  dio_note (object->document, DIO_PROBLEM_OTHER, object, property, "%s", cause);
}

gboolean dio_refuse (GError **error, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (DIO_ERROR, DIO_ERROR_REFUSED, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean dio_require_alive (const DioObject *object, GError **error) {
  return dio_object_is_alive (object) ||
         dio_refuse (error, _ ("that object is no longer in the document"));
}

gboolean dio_require_place (const DioPlace *place, gboolean below_root, GError **error) {
  if (place == NULL || dio_place_get_object (place) == NULL)
    return dio_refuse (error, _ ("that instance is no longer in the document"));
  return !below_root || place->depth > 0 ||
         dio_refuse (error, _ ("“%s” is not inside anything; choose one of its children"),
                     place->root->data->id);
}

static guint count_scenes_over_limit (const DioDocument *document) {
  guint count = 0;
  for (guint i = 0; i < document->scenes->len; i++)
    count += !dio_template_check_limits (document->scenes->pdata[i], NULL);
  return count;
}

DioEdit dio_edit_begin (DioDocument *document, const char *label_format, ...) {
  va_list arguments;
  va_start (arguments, label_format);
  g_autofree char *label = g_strdup_vprintf (label_format, arguments);
  va_end (arguments);
  dio_document_begin (document, label);
  dio_guard_enter (document);
  return (DioEdit){ document, document->n_twins, dio_document_count_loops (document),
                    count_scenes_over_limit (document) };
}

static gboolean refuse_loop (DioDocument *document, GError **error) {
  /* A file may have had loops already, so the entity that was changed last is preferred. */
  GHashTable *looping = dio_document_get_structure (document)->looping;
  g_autoptr (GList) all = g_hash_table_get_keys (looping);
  const DioObject *latest = all->data;
  const GPtrArray *touched = document->journals[DIO_JOURNAL_LISTENERS].objects;
  for (guint i = 0; i < touched->len; i++)
    if (g_hash_table_contains (looping, touched->pdata[i]))
      latest = touched->pdata[i];
  guint position = 0;
  while (!dio_template_child_loops (latest, position))
    position++;
  g_autofree char *loop = dio_template_describe_loop (latest, position);
  return dio_refuse (error, _ ("an entity would contain itself: %s"), loop);
}

static gboolean refuse_twin (const DioDocument *document, GError **error) {
  const GPtrArray *touched = document->journals[DIO_JOURNAL_LISTENERS].objects;
  const char *id = "";
  for (guint i = 0; i < touched->len; i++)
    if (dio_document_get_twins (document, dio_object_get_id (touched->pdata[i])) != NULL)
      id = dio_object_get_id (touched->pdata[i]);
  return dio_refuse (error, _ ("the ID “%s” is taken"), id);
}

gboolean dio_edit_is_sound (const DioEdit *edit, GError **error) {
  DioDocument *document = edit->document;
  if (document->n_twins > edit->n_twins)
    return refuse_twin (document, error);
  if (dio_document_count_loops (document) > edit->n_loops)
    return refuse_loop (document, error);
  if (count_scenes_over_limit (document) <= edit->n_scenes_over_limit)
    return TRUE;
  for (guint i = 0; dio_template_check_limits (document->scenes->pdata[i], error);)
    i++;
  return FALSE;
}

static gboolean leaves_libraries_alone (DioDocument *document, GError **error) {
  const DioLoan *loan = dio_document_find_written_loan (document);
  g_autofree char *cause = loan != NULL ? dio_document_refuse_loan (document, loan) : NULL;
  return cause == NULL || dio_refuse (error, "%s", cause);
}

gboolean dio_edit_end (const DioEdit *edit, gboolean succeeded, GError **error) {
  if (succeeded && dio_document_get_structure (edit->document)->guard.depth == 1)
    dio_document_sweep (edit->document);
  if (!succeeded)
    g_hash_table_remove_all (dio_document_get_structure (edit->document)->spared);
  const gboolean is_sound = succeeded && leaves_libraries_alone (edit->document, error) &&
                            dio_edit_is_sound (edit, error);
  return dio_document_end (edit->document, dio_guard_leave (edit->document, is_sound, error));
}
