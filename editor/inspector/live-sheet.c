#include "inspector/live-sheet.h"

#include "play/live-values.h"
#include "play/play.h"

DioInstance dio_live_sheet_get_instance (const DioSheet *sheet, guint index) {
  const DioSheetSubject *subject = dio_sheet_get_subject (sheet, index);
  return dio_live_find (dio_session_get_scene (sheet->session), subject->object, subject->entity);
}

static DioValue *read_subject (const DioSheet *sheet, const DioSheetSubject *subject) {
  const DioTweaks *tweaks = dio_session_get_tweaks (sheet->session);
  return tweaks != NULL ? dio_tweaks_read (tweaks, subject->object, subject->entity) : NULL;
}

DioField *dio_live_sheet_read_fields (const DioSheet *sheet, const DioSheetSubject *subject) {
  DioValue *value = read_subject (sheet, subject);
  /* What has just died keeps its rows until the selection hears of it. */
  if (value == NULL)
    value = dio_object_is_alive (subject->object)
                ? dio_object_read_effective (subject->object, NULL)
                : dio_value_new_struct ();
  return dio_field_new_take (subject->object, value);
}

/* A document whose one object, or the one component of its one entity, is `value`. */
static DioDocument *open_scratch (const DioValue *value, gboolean is_component, const char *path,
                                  GError **error) {
  g_autofree char *json = dio_value_to_json (value);
  char *text = is_component
                   ? g_strconcat ("{\"Objects\": [{\"Type\": \"nap::Entity\", \"mID\": \" \", "
                                  "\"Components\": [",
                                  json, "]}]}", NULL)
                   : g_strconcat ("{\"Objects\": [", json, "]}", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  return dio_document_read (bytes, path, error);
}

/* A row's edit works on a document, so it is made on a copy of the live value. */
static DioValue *try_edit (DioSession *session, const DioObject *object, const DioValue *value,
                           const char *path, DioSheetFunc func, gconstpointer data,
                           GError **error) {
  const gboolean is_component = dio_object_get_role (object) == DIO_ROLE_COMPONENT;
  /* Only a document in the project's folder knows the project's own types. */
  const gboolean is_global =
      dio_object_get_type (object) == dio_type_find (dio_object_get_type_name (object));
  const char *home = is_global ? NULL : dio_document_get_path (dio_session_get_document (session));
  g_autoptr (DioDocument) scratch = open_scratch (value, is_component, home, error);
  if (scratch == NULL)
    return NULL;
  DioObject *top = dio_document_get_object (scratch, 0);
  const DioSubject copy = { is_component ? dio_template_get_component (top, 0) : top };
  return func (&copy, path, data, error) ? dio_subject_read (&copy, path) : NULL;
}

gboolean dio_live_sheet_edit (DioSheet *sheet, const char *path, DioSheetFunc func,
                              gconstpointer data) {
  DioTweaks *tweaks = dio_session_get_tweaks (sheet->session);
  if (tweaks == NULL || sheet->frozen)
    return FALSE;
  if (!sheet->dragging)
    dio_tweaks_begin_step (tweaks);
  g_autoptr (GError) error = NULL;
  for (guint i = 0; i < sheet->subjects->len && error == NULL; i++) {
    const DioSheetSubject *subject = dio_sheet_get_subject (sheet, i);
    g_autoptr (DioValue) now = sheet->dragging ? NULL : read_subject (sheet, subject);
    const DioValue *start = sheet->dragging ? subject->drag_start : now;
    g_autoptr (DioValue) edited =
        func != NULL && start != NULL
            ? try_edit (sheet->session, subject->object, start, path, func, data, &error)
            : NULL;
    const DioValue *value = func != NULL ? edited : data;
    if (value != NULL)
      dio_tweaks_set (tweaks, subject->object, subject->entity, path, value, &error);
  }
  if (error != NULL && !sheet->dragging)
    dio_tweaks_cancel_step (tweaks);
  dio_session_refresh (sheet->session);
  return sheet->dragging ? error == NULL : dio_session_report (sheet->session, error);
}

void dio_live_sheet_begin_drag (DioSheet *sheet) {
  DioTweaks *tweaks = dio_session_get_tweaks (sheet->session);
  if (tweaks == NULL)
    return;
  sheet->dragging = TRUE;
  dio_tweaks_begin_step (tweaks);
  for (guint i = 0; i < sheet->subjects->len; i++) {
    DioSheetSubject *subject = &g_array_index (sheet->subjects, DioSheetSubject, i);
    dio_value_free (subject->drag_start);
    subject->drag_start = read_subject (sheet, subject);
  }
}

void dio_live_sheet_end_drag (DioSheet *sheet, gboolean keep) {
  DioTweaks *tweaks = dio_session_get_tweaks (sheet->session);
  if (keep || tweaks == NULL)
    return;
  dio_tweaks_cancel_step (tweaks);
  dio_session_refresh (sheet->session);
}

DioObject *dio_live_sheet_follow (const DioSheet *sheet, const char *path, DioEntity *entity) {
  const DioScene *scene = dio_session_get_scene (sheet->session);
  g_autoptr (GArray) links =
      dio_instance_list_links (scene, dio_live_sheet_get_instance (sheet, 0));
  for (guint i = 0; i < links->len; i++) {
    const DioLink *link = &g_array_index (links, DioLink, i);
    if (!g_str_equal (link->property, path))
      continue;
    *entity = link->entity;
    return link->kind == DIO_KIND_ENTITY ? dio_entity_get_object (scene, link->entity)
                                         : dio_instance_get_object (scene, link->instance);
  }
  return NULL;
}
