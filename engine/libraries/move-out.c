/* Moving a part of a document out into a library. It is borrowed back under the IDs that it had, so
 * no reference changes. */
#include "assets/paths.h"
#include "document/resolve-private.h"
#include "edits/nap-internal.h"
#include "libraries/libraries-private.h"

typedef struct {
  DioDocument *document, *library;
  DioObject *root;
  DioBundle bundle;  /* What the document has borrowed already is among these, but stays. */
  GHashTable *names; /* The ID of each in the library. */
} Move;

static DioDocument *open_library (DioDocument *document, const char *file, GError **error) {
  DioShelf *shelf = dio_document_clear_shelf (document);
  dio_document_catch_up (document);
  dio_shelf_enter (shelf, document->path);
  const DioShelved *shelved = dio_shelf_take (shelf, file);
  dio_shelf_leave (shelf);
  if (shelved->loop != NULL || g_file_test (file, G_FILE_TEST_EXISTS))
    return dio_shelved_check (shelved, error) ? dio_document_open (file, error) : NULL;
  g_autoptr (DioDocument) blank = dio_document_new_for_diorama ();
  g_autoptr (GBytes) text = dio_document_to_bytes (blank);
  return dio_document_read (text, file, error);
}

static gboolean is_from (const DioObject *object, const DioDocument *library) {
  return dio_object_is_borrowed (object) &&
         dio_paths_name_same_file (dio_object_get_library_file (object), library->path);
}

/* With its identities, so that both files mean the same nodes. */
static void copy_import (const Move *self, const DioObject *imported, const char *identity) {
  g_autoptr (DioRoster) seen = dio_document_read_seen (self->library);
  if (g_hash_table_contains (seen->by_identity, identity))
    return;
  g_autoptr (DioValue) value = dio_object_read (imported);
  g_autofree char *file = dio_library_find_file (imported, self->document->path);
  g_autofree char *written = dio_path_to_written (self->library, file);
  g_autofree char *id = dio_document_find (self->library, imported->data->id) != NULL
                            ? dio_document_suggest_id (self->library, imported->data->id)
                            : g_strdup (imported->data->id);
  dio_value_set_text (value, "mID", id);
  dio_value_set_text (value, "Path", written);
  dio_document_begin (self->library, NULL);
  dio_document_add_object (self->library, NULL, value, NULL);
  dio_document_end (self->library, TRUE);
}

/* A model is no file to use, so it takes the way that the document has it by. */
static gboolean pass_on_from_model (const Move *self, const DioLoan *loan, GError **error) {
  if (dio_object_is_a (loan->library, DIO_IMPORTED_MODEL_TYPE)) {
    copy_import (self, loan->library, loan->identity);
    return TRUE;
  }
  g_autofree char *file = dio_library_find_file (loan->library, self->document->path);
  g_autoptr (DioRoster) seen = dio_roster_read (loan->library->node, DIO_SEEN_MEMBER);
  return dio_paths_name_same_file (file, self->library->path) ||
         dio_edit_use (self->library, file,
                       dio_row_get_name (g_hash_table_lookup (seen->by_id, loan->id)),
                       error) != NULL;
}

/* The library has to use what the document has from others, and has its own already. */
static gboolean pass_on (Move *self, const DioObject *object, GError **error) {
  const char *id = object->data->id;
  if (dio_object_is_stand_in (object))
    return dio_refuse (error, _ ("“%s” is only a stand-in; bring its library back first"), id);
  const DioLoan *loan = dio_document_find_loan (self->document, object->node);
  if (object != object->node->object || !g_str_equal (loan->id, id) ||
      is_from (object, self->library))
    return TRUE;
  return loan->model != NULL ? pass_on_from_model (self, loan, error)
                             : dio_edit_use (self->library, loan->file, loan->name, error) != NULL;
}

/* The object in the library that is the same as one that the document has borrowed, or NULL. */
static const DioObject *find_twin (const Move *self, const DioRoster *ours, const DioRoster *theirs,
                                   const DioObject *object) {
  const DioValue *row = g_hash_table_lookup (ours->by_id, object->data->id);
  const DioValue *twin =
      row != NULL ? g_hash_table_lookup (theirs->by_identity, row->string) : NULL;
  return twin != NULL ? dio_document_find (self->library, dio_row_get_id (twin)) : NULL;
}

static gboolean choose_names (Move *self, GError **error) {
  DIO_POINTER_FOREACH (const DioObject, object, self->bundle.objects)
    if (dio_object_is_borrowed (object) && !pass_on (self, object, error))
      return FALSE;
  g_autoptr (DioRoster) ours = dio_document_list_identities (self->document);
  g_autoptr (DioRoster) theirs = dio_document_list_identities (self->library);
  g_autoptr (GHashTable) given = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioObject, object, self->bundle.objects) {
    const DioObject *twin =
        dio_object_is_borrowed (object) ? find_twin (self, ours, theirs, object) : NULL;
    const char *id = object->data->id;
    if (*id == '\0' || (dio_object_is_borrowed (object) && twin == NULL))
      continue;
    char *name = g_strdup (twin != NULL ? twin->data->id : id);
    while (twin == NULL &&
           (dio_document_find (self->library, name) != NULL ||
            g_hash_table_contains (given, name) ||
            (!g_str_equal (name, id) && dio_document_find (self->document, name) != NULL))) {
      g_autofree char *taken = name;
      name = dio_id_increment (taken);
    }
    g_hash_table_insert (self->names, g_strdup (id), name);
    g_hash_table_add (given, name);
  }
  return TRUE;
}

static gboolean fill_library (Move *self, GError **error) {
  const gboolean is_new = dio_document_get_file_bytes (self->library) == NULL;
  if (!choose_names (self, error))
    return FALSE;
  g_autofree char *folder = dio_path_find_folder (self->library->path);
  g_autoptr (GPtrArray) texts = dio_bundle_spell (&self->bundle, self->names, folder);
  const DioEdit edit = dio_edit_begin (self->library, "%s", self->root->data->id);
  for (guint i = 0; i < texts->len; i++)
    if (texts->pdata[i] != NULL && !dio_object_is_borrowed (self->bundle.objects->pdata[i]))
      dio_document_add_object (self->library, NULL, NULL, texts->pdata[i]);
  /* So that there is something to see when it is opened. */
  if (is_new && self->root->role == DIO_ROLE_ENTITY)
    dio_template_write_child (self->library->scenes->pdata[0],
                              g_hash_table_lookup (self->names, self->root->data->id), DIO_END);
  if (!dio_edit_end (&edit, TRUE, error))
    return FALSE;
  dio_document_settle_identities (self->library);
  return dio_document_save (self->library, NULL, error);
}

static void borrow_back (Move *self, DioObject *library) {
  g_autoptr (GHashTable) ids = dio_id_map_new ();
  g_autoptr (GPtrArray) leaving = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioObject, object, self->bundle.objects) {
    if (dio_object_is_borrowed (object) || *object->data->id == '\0')
      continue;
    g_hash_table_insert (ids, g_strdup (g_hash_table_lookup (self->names, object->data->id)),
                         g_strdup (object->data->id));
    if (!dio_bundle_has (&self->bundle, dio_object_get_owner (object)))
      g_ptr_array_add (leaving, object);
  }
  const DioWish wish = { library, g_hash_table_lookup (self->names, self->root->data->id), ids };
  for (guint i = leaving->len; i-- > 0;)
    dio_object_erase (leaving->pdata[i], "");
  dio_document_clear_shelf (self->document);
  dio_document_grant (self->document, &wish);
}

static void note_outside (const Move *self, const DioObject *library) {
  g_autoptr (GPtrArray) outside = dio_bundle_list_outside (&self->bundle);
  DIO_POINTER_FOREACH (const DioObject, object, outside)
    dio_note (self->document, DIO_PROBLEM_OTHER, library, "",
              _ ("a link in the library names “%s”, which stays here; it works only in files that "
                 "have an object of that name"),
              object->data->id);
}

static gboolean move_out (Move *self, GError **error) {
  DioDocument *document = self->document;
  g_autofree char *label = g_strdup_printf (_ ("Move %s to a library"), self->root->data->id);
  dio_document_begin (document, label);
  /* Whatever may refuse it here does so before the library is written. */
  const DioEdit edit = dio_edit_begin (document, "%s", label);
  DioObject *library =
      dio_document_ensure_library (document, DIO_LIBRARY_TYPE, self->library->path, error);
  if (!dio_edit_end (&edit, library != NULL, error) || !fill_library (self, error))
    return dio_document_end (document, FALSE);
  note_outside (self, library);
  borrow_back (self, library);
  return dio_document_end (document, TRUE);
}

gboolean dio_edit_move_to_library (DioObject *object, const char *path, GError **error) {
  if (!dio_require_alive (object, error))
    return FALSE;
  DioDocument *document = object->document;
  g_autoptr (DioObject) root = dio_object_ref (dio_template_get_named (object));
  if (dio_object_is_borrowed (root))
    return dio_refuse (error, _ ("“%s” is in a library already"), root->data->id);
  if (!dio_object_check_lendable (root, error))
    return FALSE;
  g_autofree char *file = g_canonicalize_filename (path, NULL);
  g_autoptr (DioDocument) library = open_library (document, file, error);
  if (library == NULL)
    return FALSE;
  g_autoptr (GHashTable) names = dio_id_map_new ();
  Move self = { document, library, root, dio_bundle_new (), names };
  dio_bundle_add (&self.bundle, root);
  dio_bundle_complete (&self.bundle, names);
  const gboolean is_done = move_out (&self, error);
  dio_bundle_clear (&self.bundle);
  return is_done;
}
