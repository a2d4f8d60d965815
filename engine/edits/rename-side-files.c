/* Presets name parameters and groups by their IDs, and sequences name outputs and sounds. */
#include "document/resolve-private.h"
#include "document/side-files-private.h"
#include "edits/side-files-private.h"
#include "presets/presets-private.h"
#include "types/paths-internal.h"

/* NULL if it is broken, which whatever plays it reports. */
static DioDocument *open_file (const DioDocument *document, const char *path) {
  g_autoptr (GBytes) text = dio_side_file_read (document, path, NULL);
  return text != NULL ? dio_document_read (text, NULL, NULL) : NULL;
}

/* The new text, or NULL if it has no such object. */
static GBytes *rename_in_preset (const DioObject *object, const char *path, const char *id) {
  g_autoptr (DioDocument) file = open_file (object->document, path);
  DioObject *stored = file != NULL ? dio_document_find (file, object->data->id) : NULL;
  if (stored == NULL)
    return NULL;
  /* What is left of a parameter that the scene no longer has makes way. */
  DioObject *former = dio_document_find (file, id);
  g_autofree char *aside = dio_document_suggest_id (file, id);
  if (former != NULL)
    dio_edit_rename (former, aside, NULL);
  return dio_edit_rename (stored, id, NULL) ? dio_document_to_bytes (file) : NULL;
}

/* The name of another scene in the folder that has the group, or NULL. The caller frees it. */
static char *find_sharer (const DioObject *group) {
  g_autofree char *home = dio_path_find_folder (group->document->path);
  g_autoptr (GPtrArray) paths = dio_folder_list (home);
  g_autofree char *quoted = g_strconcat ("\"", group->data->id, "\"", NULL);
  DIO_POINTER_FOREACH (const char, path, paths) {
    g_autoptr (GBytes) bytes =
        g_str_has_suffix (path, ".json") && !dio_paths_name_same_file (path, group->document->path)
            ? dio_file_read (path, NULL)
            : NULL;
    const char *text = bytes != NULL ? g_bytes_get_data (bytes, NULL) : "";
    if (strstr (text, DIO_PARAMETER_GROUP_TYPE_NAME) != NULL && strstr (text, quoted) != NULL)
      return g_filename_display_basename (path);
  }
  return NULL;
}

/* `object` is in the group, or is the group, whose presets then move to another folder. */
static void rename_in_presets (DioObject *group, const DioObject *object, const char *id) {
  DioDocument *document = group->document;
  g_autoptr (GPtrArray) paths = dio_presets_list (document, group);
  if (paths->len == 0)
    return;
  g_autofree char *from = g_path_get_dirname (paths->pdata[0]);
  g_autofree char *to =
      object == group ? dio_presets_find_folder (document, id, NULL) : g_strdup (from);
  const gboolean moves = g_strcmp0 (from, to) != 0;
  g_autoptr (GPtrArray) there = to != NULL ? dio_side_folder_list (document, to) : NULL;
  if (moves && (there == NULL || there->len > 0)) {
    dio_note (document, DIO_PROBLEM_OTHER, group, "",
              _ ("the presets of “%s” do not follow, since they cannot have the folder “%s”"),
              group->data->id, id);
    return;
  }
  g_autofree char *sharer = find_sharer (group);
  gboolean has_changed = FALSE;
  DIO_POINTER_FOREACH (const char, path, paths) {
    g_autoptr (GBytes) text = rename_in_preset (object, path, id);
    has_changed |= text != NULL;
    /* A broken one keeps its number. */
    if (text == NULL && (!moves || (text = dio_side_file_read (document, path, NULL)) == NULL))
      continue;
    g_autofree char *new_path = g_strconcat (to, path + strlen (from), NULL);
    dio_side_file_change (document, new_path, text, TRUE);
    if (moves && sharer == NULL)
      dio_side_file_change (document, path, NULL, TRUE);
  }
  if (has_changed && !moves && sharer != NULL)
    dio_note (document, DIO_PROBLEM_OTHER, object, "",
              _ ("“%s” has the same presets, so rename “%s” there too"), sharer, object->data->id);
}

static void rename_in_sequence (const DioObject *player, const char *member, const char *old,
                                const char *id) {
  g_autoptr (DioValue) whole = dio_object_read (player);
  const char *name = dio_value_get_text (whole, "Default Show");
  g_autofree char *path =
      strstr (name, "..") == NULL ? dio_sequence_locate (player->document, name) : NULL;
  g_autoptr (DioDocument) file = path != NULL ? open_file (player->document, path) : NULL;
  if (file == NULL)
    return;
  g_autoptr (GPtrArray) parts = dio_document_list_objects (file);
  g_autoptr (DioValue) text = dio_value_new_string (id);
  DIO_POINTER_FOREACH (DioObject, part, parts) {
    g_autoptr (DioValue) value = dio_object_read (part);
    if (g_str_equal (dio_value_get_text (value, member), old))
      dio_edit_set (&(DioSubject){ part }, member, text, NULL);
  }
  g_autoptr (GBytes) bytes = dio_document_to_bytes (file);
  dio_side_file_change (player->document, path, bytes, FALSE);
}

void dio_side_files_rename (DioObject *object, const char *id) {
  const char *old = object->data->id;
  /* The files mean whichever keeps an ID that two have. */
  if (object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_COMPONENT ||
      dio_document_get_twins (object->document, old) != NULL)
    return;
  for (DioObject *at = object; at != NULL; at = dio_object_get_owner (at))
    if (dio_object_is_a (at, DIO_PARAMETER_GROUP_TYPE_NAME))
      rename_in_presets (at, object, id);
  if (dio_object_is_a (object, "nap::SequencePlayerOutput") && object->holder != NULL)
    rename_in_sequence (object->holder, "Output ID", old, id);
  DIO_REFERRER_FOREACH (referrer, object->document, old)
    if (dio_object_is_a (referrer->object, "nap::SequencePlayerAudioOutput") &&
        referrer->object->holder != NULL)
      rename_in_sequence (referrer->object->holder, "BufferID", old, id);
}
