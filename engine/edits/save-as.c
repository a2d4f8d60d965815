/* Keeps file properties, presets and sequences working when the document moves to another folder.
 */
#include "document/borrowed-internal.h"
#include "document/resolve-private.h"
#include "document/side-files-private.h"
#include "edits/edits-private.h"
#include "presets/presets-private.h"

static void rebase (DioDocument *document, const char *from, const char *to) {
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  for (guint i = 0; i < dio_document_get_n_objects (document); i++)
    dio_object_collect (dio_document_get_object (document, i), objects);
  g_autoptr (GArray) references = dio_objects_list_files (objects, from, DIO_FILE_LIKELY);
  dio_document_hold (document);
  DIO_ARRAY_FOREACH (const DioFileReference, reference, references) {
    g_autofree char *rebased = dio_path_rebase (reference->written, from, to);
    if (rebased != NULL)
      dio_file_reference_write (reference, rebased);
  }
  dio_document_release (document);
}

/* A preset or a sequence on its way. */
typedef struct {
  DioObject *owner; /* Its group, or a sequence player. */
  char *name;
  GBytes *bytes;
} Copy;

static void clear_copy (gpointer data) {
  Copy *copy = data;
  g_free (copy->name);
  g_bytes_unref (copy->bytes);
}

static void add_copy (GArray *copies, DioObject *owner, const char *path, const char *name) {
  GBytes *bytes = dio_side_file_read (owner->document, path, NULL);
  if (bytes != NULL)
    g_array_append_vals (copies, &(Copy){ owner, g_strdup (name), bytes }, 1);
}

static GArray *read_side_files (DioDocument *document) {
  GArray *copies = dio_array_new_full (sizeof (Copy), clear_copy);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    if (dio_object_is_a (object, DIO_PARAMETER_GROUP_TYPE_NAME)) {
      g_autoptr (GPtrArray) paths = dio_presets_list (document, object);
      DIO_POINTER_FOREACH (const char, path, paths)
        add_copy (copies, object, path, strrchr (path, '/') + 1);
    } else if (dio_object_is_a (object, "nap::SequencePlayer")) {
      g_autoptr (DioValue) whole = dio_object_read (object);
      const char *name = dio_value_get_text (whole, "Default Show");
      g_autofree char *path = dio_sequence_locate (document, name);
      if (path != NULL && strstr (name, "..") == NULL)
        add_copy (copies, object, path, name);
    }
  }
  return copies;
}

/* A file that is there may be another scene's, and stays. */
static void write_copy (DioDocument *document, const Copy *copy) {
  g_autofree char *path = !dio_object_is_alive (copy->owner) ? NULL
                          : dio_object_is_a (copy->owner, DIO_PARAMETER_GROUP_TYPE_NAME)
                              ? dio_presets_locate (document, copy->owner, copy->name, NULL)
                              : dio_sequence_locate (document, copy->name);
  if (path == NULL)
    return;
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) there = dio_file_read (path, NULL);
  g_autoptr (GError) error = NULL;
  if (there != NULL && !g_bytes_equal (there, copy->bytes))
    dio_note (document, DIO_PROBLEM_OTHER, copy->owner, "",
              _ ("“%s” was there already, and now counts in place of the scene’s own"), name);
  else if (there == NULL && !dio_side_file_write (path, copy->bytes, &error))
    dio_note (document, DIO_PROBLEM_OTHER, copy->owner, "", _ ("cannot save “%s”: %s"), name,
              error->message);
}

gboolean dio_edit_save_as (DioDocument *document, const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name (path);
  if (dio_document_reads_library (document, path))
    return dio_refuse (error, _ ("cannot save as “%s”, which this file uses as a library"), name);
  g_autoptr (GArray) copies = read_side_files (document);
  g_autofree char *left = dio_side_files_change_for_another (document, path)
                              ? g_filename_display_basename (document->path)
                              : NULL;
  g_autofree char *from = dio_path_find_folder (document->path);
  g_autofree char *to = dio_path_find_folder (path);
  if (!dio_history_save_elsewhere (document, path, rebase, error))
    return FALSE;
  if (left != NULL)
    dio_note (document, DIO_PROBLEM_OTHER, NULL, "",
              _ ("“%s” has the same presets and sequences, which have now changed"), left);
  if (copies->len == 0 || g_strcmp0 (from, to) == 0)
    return TRUE;
  DIO_ARRAY_FOREACH (const Copy, copy, copies)
    write_copy (document, copy);
  /* Scenes have looked for them in the new folder before they were there. */
  document->everything_changed = TRUE;
  dio_document_notify (document);
  return TRUE;
}
