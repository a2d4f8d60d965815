/* Beginning to use an object of another file. */
#include "document/resolve-private.h"
#include "libraries/models-private.h"

#include <glib/gstdio.h>

gboolean dio_shelved_check (const DioShelved *shelved, GError **error) {
  g_autofree char *name = g_filename_display_basename (shelved->path);
  return (shelved->trouble == NULL && shelved->loop == NULL) ||
         dio_refuse (error, _ ("the library “%s” cannot be used: %s"), name,
                     shelved->trouble != NULL ? shelved->trouble : shelved->loop);
}

gboolean dio_object_check_lendable (const DioObject *object, GError **error) {
  return (object->holder == NULL && dio_object_can_have_identity (object) &&
          !dio_template_is_unnamed (object)) ||
         dio_refuse (error, _ ("“%s” is neither a template nor a resource that stands alone"),
                     object->data->id);
}

static gboolean check_usable (const DioShelved *shelved, const char *id, GError **error) {
  if (!dio_shelved_check (shelved, error))
    return FALSE;
  const DioObject *object = dio_document_find (shelved->document, id);
  g_autofree char *name = g_filename_display_basename (shelved->path);
  return object != NULL ? dio_object_check_lendable (object, error)
                        : dio_fail (error, DIO_ERROR_NOT_FOUND,
                                    _ ("no object of “%s” has the ID “%s”"), name, id);
}

static DioObject *add_library (DioDocument *document, const char *type_name, const char *file,
                               GError **error) {
  g_autofree char *folder = dio_path_find_folder (document->path);
  g_autofree char *written =
      folder != NULL ? dio_path_make_relative (file, folder) : g_strdup (file);
  if (!g_utf8_validate (written, -1, NULL))
    return dio_refuse_null (error, _ ("the library’s path is not valid UTF-8"));
  g_autofree char *name = g_path_get_basename (file);
  g_autofree char *stem =
      g_strdup_printf ("%.*s%s", (int) strcspn (name, "."), name,
                       g_str_equal (type_name, DIO_LIBRARY_TYPE) ? "Library" : "Model");
  g_strdelimit (stem, "\r\n\t", '_');
  *stem = g_ascii_toupper (*stem);
  /* Without a tag: two branches that use the same file should agree. */
  g_autofree char *id = dio_document_find (document, stem) == NULL
                            ? g_strdup (stem)
                            : dio_document_suggest_id (document, stem);
  g_autoptr (DioValue) value = dio_document_new_value (document, type_name, id, error);
  if (value == NULL)
    return NULL;
  dio_value_set_text (value, "Path", written);
  return dio_document_add_object (document, NULL, value, NULL);
}

DioObject *dio_document_ensure_library (DioDocument *document, const char *type_name,
                                        const char *file, GError **error) {
  g_autoptr (GPtrArray) libraries = dio_document_list_libraries (document);
  DIO_POINTER_FOREACH (DioObject, library, libraries) {
    g_autofree char *known = dio_library_find_file (library, document->path);
    if (g_str_equal (library->data->type_name, type_name) && dio_paths_name_same_file (known, file))
      return library;
  }
  return add_library (document, type_name, file, error);
}

static DioObject *find_borrowed (const DioObject *library, const char *name) {
  g_autoptr (DioRoster) seen = dio_roster_read (library->node, DIO_SEEN_MEMBER);
  DIO_VALUE_FOREACH (row, seen->rows)
    if (dio_value_says (row, "Used") && g_str_equal (dio_row_get_name (row), name))
      return dio_document_find (library->document, dio_row_get_id (row));
  return NULL;
}

/* It fails if this library is one too many. */
static gboolean grant (DioObject *library, const char *id, GError **error) {
  dio_document_grant (library->document, &(DioWish){ library, id });
  if (find_borrowed (library, id) != NULL)
    return TRUE;
  const GPtrArray *problems = library->document->borrowing->problems;
  const DioProblem *last = problems->len > 0 ? problems->pdata[problems->len - 1] : NULL;
  return dio_refuse (error, "%s", last != NULL ? last->cause : id);
}

/* Returns whether the file has changed. */
static gboolean write_identities (const char *file, GError **error) {
  g_autoptr (DioDocument) library = dio_document_open (file, error);
  if (library == NULL)
    return FALSE;
  dio_document_settle_identities (library);
  if (!dio_document_is_modified (library))
    return FALSE;
  /* Also for the administrator, who could write it all the same. */
  GStatBuf status;
  if (g_stat (file, &status) == 0 && (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0)
    return dio_refuse (error, _ ("the file is read-only"));
  return dio_document_save (library, NULL, error);
}

static void vouch (DioObject *library, const char *file) {
  g_autoptr (GError) error = NULL;
  if (write_identities (file, &error))
    dio_document_reload_libraries (library->document);
  else if (error != NULL)
    dio_note (library->document, DIO_PROBLEM_OTHER, library, "Path",
              _ ("the library is followed by name, since its identities cannot be written: %s"),
              error->message);
}

DioObject *dio_edit_use (DioDocument *document, const char *path, const char *id, GError **error) {
  g_autofree char *file = g_canonicalize_filename (path, NULL);
  DioShelf *shelf = dio_document_clear_shelf (document);
  dio_document_catch_up (document);
  dio_shelf_enter (shelf, document->path);
  const DioShelved *shelved = dio_shelf_take (shelf, file);
  dio_shelf_leave (shelf);
  if (!check_usable (shelved, id, error))
    return NULL;
  g_autofree char *label = g_strdup_printf (_ ("Use %s"), id);
  dio_document_begin (document, label);
  const DioEdit edit = dio_edit_begin (document, "%s", label);
  DioObject *library = dio_document_ensure_library (document, DIO_LIBRARY_TYPE, file, error);
  const gboolean done = dio_edit_end (&edit, library != NULL && grant (library, id, error), error);
  if (library == NULL || !done) {
    dio_document_end (document, FALSE);
    return NULL;
  }
  vouch (library, file);
  dio_document_end (document, TRUE);
  return find_borrowed (library, id);
}

DioObject *dio_object_get_model_root (const DioObject *imported) {
  if (imported == NULL || !dio_object_is_alive (imported) ||
      !dio_object_is_a (imported, DIO_IMPORTED_MODEL_TYPE))
    return NULL;
  const DioDocument *document = imported->document;
  DIO_TABLE_FOREACH (node, value, document->borrowing->loans) {
    const DioLoan *loan = value;
    if (loan->library == imported && loan->is_root)
      return ((const DioNode *) node)->object;
  }
  return NULL;
}

DioObject *dio_object_get_imported (DioObject *object) {
  return dio_object_is_of_model (object) ? dio_object_get_library (object) : object;
}

const DioModel *dio_object_get_lent_model (const DioObject *object) {
  const DioLoan *loan =
      dio_object_is_alive (object) ? dio_document_find_loan (object->document, object->node) : NULL;
  return loan != NULL && loan->model != NULL ? DIO_HELD_MODEL (loan->model)->model : NULL;
}

const DioModel *dio_object_get_imported_model (const DioObject *imported) {
  return dio_object_get_lent_model (dio_object_get_model_root (imported));
}

GObject *dio_model_prepare (const char *path, DioProgressFunc progress, gpointer user_data,
                            GCancellable *cancellable, GError **error) {
  g_autoptr (DioModel) model = dio_model_load (path, NULL, progress, user_data, cancellable, error);
  return model != NULL ? G_OBJECT (dio_held_model_take (model->path, NULL, cancellable, NULL))
                       : NULL;
}

DioObject *dio_edit_use_model (DioDocument *document, const char *path, GError **error) {
  g_autofree char *file = g_canonicalize_filename (path, NULL);
  g_autoptr (GError) cause = NULL;
  g_autoptr (DioHeldModel) held = dio_held_model_take (file, NULL, NULL, &cause);
  if (held == NULL || cause != NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return NULL;
  }
  if (dio_shelf_take_model (dio_document_get_shelf (document), file)->model != held)
    dio_document_reload_libraries (document);
  const DioEdit edit = dio_edit_begin (document, _ ("Import Model"));
  const guint n_before = document->borrowing->libraries->len;
  DioObject *imported =
      dio_document_ensure_library (document, DIO_IMPORTED_MODEL_TYPE, file, error);
  const DioModel *model = held->model;
  const guint n_omissions = document->borrowing->libraries->len > n_before ? model->n_omissions : 0;
  if (imported != NULL && dio_object_get_imported_model (imported) != model)
    dio_document_grant (document, NULL);
  DioObject *root = dio_object_get_model_root (imported);
  if (imported != NULL && root == NULL)
    dio_refuse (error, _ ("the model is too large for a scene"));
  for (guint i = 0; i < n_omissions; i++)
    dio_note (document, DIO_PROBLEM_OTHER, imported, "", "%s", model->omissions[i]);
  return dio_edit_end (&edit, root != NULL, error) ? root : NULL;
}
