/* Giving an object another ID. */
#include "document/batch-private.h"
#include "document/borrowed-internal.h"
#include "edits/edits-internal.h"
#include "edits/side-files-private.h"

/* In a parent that lists both, two IDs would become one, and every index would mean another. */
static gboolean check_no_merge (const DioObject *entity, const char *id, GError **error) {
  g_autoptr (GArray) listings = dio_template_list_parents (entity);
  for (guint i = 0; dio_document_get_referrers (entity->document, id, DIO_REFERRER_ENTRY) != NULL &&
                    i < listings->len;
       i++) {
    const DioObject *parent = g_array_index (listings, DioListing, i).parent;
    guint count = 0;
    if (dio_template_find_child (parent, id, 0, &count) != DIO_END)
      return dio_refuse (error, _ ("“%s” already lists a missing child “%s”; remove that first"),
                         parent->data->id, id);
  }
  return TRUE;
}

/* The objects whose references to the ID mean this one. */
static GPtrArray *list_referrers (const DioObject *object) {
  const char *id = object->data->id;
  GPtrArray *referrers = g_ptr_array_new ();
  /* References to a duplicate ID mean its first holder, or a component's own sibling. */
  const gboolean is_first = dio_document_find (object->document, id) == object;
  DIO_REFERRER_FOREACH (referrer, object->document, id) {
    const DioObject *sibling =
        object->role == DIO_ROLE_COMPONENT
            ? dio_template_find_component_by_id (referrer->object->holder, id)
            : NULL;
    if (sibling != NULL ? sibling == object : is_first)
      g_ptr_array_add (referrers, referrer->object);
  }
  return referrers;
}

static void free_guess (gpointer data) {
  DioGuess *guess = data;
  dio_object_unref (guess->object);
  g_free (guess->property);
  g_free (guess->text);
  g_free (guess);
}

static int compare_guesses (gconstpointer a, gconstpointer b) {
  return dio_object_compare ((*(const DioGuess *const *) a)->object,
                             (*(const DioGuess *const *) b)->object);
}

/* Text such as a folder or an OSC address may have the ID between slashes by chance. */
static gboolean may_mean (const char *text, DioKind kind, const char *id) {
  if (DIO_KIND_IS_LINK (kind))
    return dio_link_names (kind, text, id);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, FALSE);
  return g_str_equal (text, id) ||
         (path->form == DIO_PATH_RELATIVE && dio_link_names (DIO_KIND_ENTITY, text, id));
}

GPtrArray *dio_object_list_guesses (DioObject *object) {
  GPtrArray *guesses = g_ptr_array_new_with_free_func (free_guess);
  g_autoptr (GPtrArray) referrers = dio_object_is_alive (object) ? list_referrers (object) : NULL;
  for (guint i = 0; referrers != NULL && i < referrers->len; i++) {
    DioObject *referring = referrers->pdata[i];
    for (guint j = 0; j < referring->data->n_references; j++) {
      const DioReference *reference = &referring->data->references[j];
      if (!dio_object_reference_is_guess (referring, reference))
        continue;
      const DioKind kind = dio_object_classify_reference (referring, reference).kind;
      if (!may_mean (reference->text, kind, object->data->id))
        continue;
      const DioGuess guess = { dio_object_ref (referring), g_strdup (reference->path),
                               g_strdup (reference->text), DIO_KIND_IS_LINK (kind) };
      g_ptr_array_add (guesses, g_memdup2 (&guess, sizeof guess));
    }
  }
  g_ptr_array_sort (guesses, compare_guesses);
  return guesses;
}

static gboolean is_current (const DioGuess *guess) {
  const DioData *data = guess->object->data;
  for (guint i = 0; dio_object_is_alive (guess->object) && i < data->n_references; i++)
    if (g_str_equal (data->references[i].path, guess->property))
      return g_str_equal (data->references[i].text, guess->text);
  return FALSE;
}

static void write_guesses (DioDocument *document, const GPtrArray *guesses, GHashTable *map) {
  g_autoptr (DioBatch) writes = dio_batch_new (g_free);
  DIO_POINTER_FOREACH (const DioGuess, guess, guesses) {
    const DioKind kind =
        g_hash_table_contains (map, guess->text) ? DIO_KIND_RESOURCE : DIO_KIND_ENTITY;
    char *text =
        guess->follows && is_current (guess) ? dio_link_rename (kind, guess->text, map) : NULL;
    if (text != NULL)
      dio_batch_add (writes, guess->object, guess->property, text);
  }
  dio_batch_write_strings (writes, document);
}

/* An instance takes away a name that it inherits by having its template's ID for a name. */
static void rename_nameless (const GPtrArray *family, const char *old, const char *id) {
  DIO_POINTER_FOREACH (DioObject, heir, family)
    if (dio_template_is_unnamed (heir) && g_str_equal (dio_object_as_variant (heir)->name, old) &&
        dio_template_get_named (heir) == family->pdata[0])
      dio_object_write_string (heir, "Name", id);
}

gboolean dio_edit_rename_as_told (DioObject *object, const char *id, const GPtrArray *guesses,
                                  GError **error) {
  if (!dio_require_alive (object, error))
    return FALSE;
  DioDocument *document = object->document;
  g_autofree char *old = g_strdup (object->data->id);
  if (g_str_equal (old, id))
    return TRUE;
  if (object->role == DIO_ROLE_ENTRY || *object->data->type_name == '\0')
    return dio_refuse (error, _ ("only an object with a type has an ID"));
  if (!dio_document_check_id (document, id, object->role, error) ||
      (object->role == DIO_ROLE_ENTITY && !check_no_merge (object, id, error)))
    return FALSE;
  const DioEdit edit = dio_edit_begin (document, _ ("Rename %s to %s"), old, id);
  dio_side_files_rename (object, id);
  g_autoptr (GHashTable) map = dio_id_map_new ();
  g_hash_table_insert (map, g_strdup (old), g_strdup (id));
  g_autoptr (GPtrArray) referrers = list_referrers (object);
  for (guint i = referrers->len; i-- > 0;)
    if (dio_object_is_of_model (referrers->pdata[i]))
      g_ptr_array_remove_index_fast (referrers, i);
  g_autoptr (GPtrArray) family = dio_template_list_family (object);
  dio_document_hold (document);
  rename_nameless (family, old, id);
  dio_objects_rewrite_ids (referrers, map,
                           DIO_REWRITE_RESOURCE_LINKS | DIO_REWRITE_INSTANCE_LINKS |
                               DIO_REWRITE_NO_GUESSES);
  write_guesses (document, guesses, map);
  dio_object_write_string (object, "mID", id);
  dio_document_release (document);
  return dio_edit_end (&edit, TRUE, error);
}

gboolean dio_edit_rename (DioObject *object, const char *id, GError **error) {
  g_autoptr (GPtrArray) guesses = dio_object_list_guesses (object);
  const gboolean changes = !g_str_equal (object->data->id, id);
  if (!dio_edit_rename_as_told (object, id, guesses, error))
    return FALSE;
  for (guint i = 0; changes && i < guesses->len; i++) {
    const DioGuess *guess = guesses->pdata[i];
    if (dio_object_is_alive (guess->object))
      dio_note (guess->object->document, DIO_PROBLEM_OTHER, guess->object, guess->property,
                guess->follows ? _ ("“%s” was taken for a link, and now names “%s”")
                               : _ ("“%s” was taken for text, and does not follow to “%s”"),
                guess->text, id);
  }
  return TRUE;
}
