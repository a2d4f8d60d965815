/* Renaming an entity together with the parts that were generated for it. */
#include "document/borrowed-internal.h"
#include "edits/edits-internal.h"
#include "edits/edits-private.h"

/* What follows `name` in the ID of a generated part, or NULL. Only a component is ever generated
 * without a tag, and then it is named for its type. */
static const char *find_ending (const DioObject *part, const char *name) {
  const char *id = part->data->id;
  if (!g_str_has_prefix (id, name) || !g_ascii_isupper (id[strlen (name)]))
    return NULL;
  const char *ending = id + strlen (name);
  g_autofree char *word = dio_type_name_get_stem (part->data->type_name);
  return *dio_id_find_tag (id) != '\0' ||
                 (part->role == DIO_ROLE_COMPONENT && g_str_equal (ending, word))
             ? ending
             : NULL;
}

static void reach (GPtrArray *reached, GHashTable *seen, DioObject *object) {
  if (object != NULL && g_hash_table_add (seen, object))
    g_ptr_array_add (reached, object);
}

/* The entity and all below it, with what is embedded there, the resources that all this links to,
 * and their groups. `seen` gets them too. The caller frees the array. */
static GPtrArray *list_reached (DioObject *entity, GHashTable *seen) {
  GPtrArray *reached = g_ptr_array_new ();
  g_autoptr (GPtrArray) templates = dio_template_list_subtree (entity);
  DIO_POINTER_FOREACH (DioObject, template, templates)
    reach (reached, seen, template);
  for (guint i = 0; i < reached->len; i++) {
    const DioObject *object = reached->pdata[i];
    if (object->role == DIO_ROLE_GROUP)
      continue;
    DioObject *owner = dio_object_get_owner (object);
    if (object->role == DIO_ROLE_RESOURCE && owner != NULL && owner->role == DIO_ROLE_GROUP)
      reach (reached, seen, owner);
    for (guint j = 0; j < object->data->n_embedded; j++)
      reach (reached, seen, object->embedded[j]);
    for (guint j = 0; j < object->data->n_references; j++) {
      const DioReference *reference = &object->data->references[j];
      DioObject *target = dio_document_find (entity->document, reference->text);
      if (target != NULL && target->role == DIO_ROLE_RESOURCE &&
          dio_object_classify_reference (object, reference).kind == DIO_KIND_RESOURCE)
        reach (reached, seen, target);
    }
  }
  return reached;
}

static gboolean belongs_to (DioObject *part, const DioObject *entity, GHashTable *reached) {
  const DioObject *top = part;
  while (top->holder != NULL)
    top = top->holder;
  if (top->role == DIO_ROLE_ENTITY)
    return top == entity;
  DIO_REFERRER_FOREACH (referrer, top->document, top->data->id)
    if (!g_hash_table_contains (reached, referrer->object))
      return FALSE;
  return TRUE;
}

/* The caller frees it. */
static char *drop_tag (const char *id) {
  return g_strndup (id, dio_id_find_tag (id) - id);
}

static gboolean rename_part (DioObject *part, const char *name, const char *ending,
                             GError **error) {
  g_autoptr (GPtrArray) guesses = dio_object_list_guesses (part);
  g_autofree char *wanted = g_strconcat (name, ending, NULL);
  if (guesses->len > 0 || g_str_equal (wanted, part->data->id))
    return TRUE;
  /* A broken reference must not come to reach a stranger. */
  const gboolean is_free =
      dio_document_find (part->document, wanted) == NULL &&
      dio_document_get_referrers (part->document, wanted, DIO_REFERRER_ENTRY) == NULL;
  g_autofree char *id =
      is_free ? g_steal_pointer (&wanted) : dio_document_suggest_id (part->document, wanted);
  return dio_edit_rename_as_told (part, id, guesses, error);
}

gboolean dio_edit_rename_with_parts (DioObject *object, const char *id, const GPtrArray *guesses,
                                     GError **error) {
  if (!dio_object_is_alive (object) || object->role != DIO_ROLE_ENTITY)
    return dio_edit_rename_as_told (object, id, guesses, error);
  g_autofree char *old_name = drop_tag (object->data->id);
  g_autofree char *name = drop_tag (id);
  const DioEdit edit =
      dio_edit_begin (object->document, _ ("Rename %s to %s"), object->data->id, id);
  if (!dio_edit_rename_as_told (object, id, guesses, error))
    return dio_edit_end (&edit, FALSE, error);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) reached = list_reached (object, seen);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  DIO_POINTER_FOREACH (DioObject, part, reached)
    if (part->role != DIO_ROLE_ENTITY && !dio_object_is_borrowed (part) &&
        find_ending (part, old_name) != NULL && belongs_to (part, object, seen))
      g_ptr_array_add (parts, dio_object_ref (part));
  gboolean done = TRUE;
  DIO_POINTER_FOREACH (DioObject, part, parts)
    done = done && rename_part (part, name, find_ending (part, old_name), error);
  return dio_edit_end (&edit, done, error);
}
