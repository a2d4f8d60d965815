/* Choosing IDs, and changing them wherever they are named. */
#include "document/batch-private.h"
#include "edits/edits-private.h"

gboolean dio_document_check_id (const DioDocument *document, const char *id, DioRole role,
                                GError **error) {
  if (*id == '\0')
    return dio_refuse (error, _ ("an ID cannot be empty"));
  if (!g_utf8_validate (id, -1, NULL) || strpbrk (id, "\r\n\t") != NULL)
    return dio_refuse (error, _ ("an ID must be one line of valid text"));
  if (dio_document_find (document, id) != NULL)
    return dio_refuse (error, _ ("the ID “%s” is taken"), id);
  if (role != DIO_ROLE_ENTITY && role != DIO_ROLE_COMPONENT)
    return TRUE;
  if (g_str_equal (id, ".") || g_str_equal (id, "..") || strchr (id, '/') != NULL)
    return dio_refuse (error,
                       _ ("“%s” would break paths: it cannot be “.” or “..”, or contain “/”"), id);
  if (role == DIO_ROLE_ENTITY && strchr (id, ':') != NULL)
    return dio_refuse (error, _ ("“%s” would break paths: an entity’s ID cannot contain “:”"), id);
  return TRUE;
}

char *dio_document_settle_id (DioDocument *document, const char *id, const char *stem, DioRole role,
                              GError **error) {
  g_autofree char *chosen = id != NULL ? g_strdup (id) : dio_document_suggest_id (document, stem);
  return dio_document_check_id (document, chosen, role, error) ? g_steal_pointer (&chosen) : NULL;
}

GHashTable *dio_id_map_new (void) {
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

char *dio_document_generate_id (DioDocument *document, const char *stem, const char *origin) {
  for (guint64 attempt = dio_hash_text (dio_document_get_tag (document), 0);; attempt++) {
    g_autofree char *id =
        g_strdup_printf ("%s_%08x", stem, (guint32) dio_hash_text (origin, attempt));
    if (dio_document_find (document, id) == NULL)
      return g_steal_pointer (&id);
  }
}

char *dio_type_name_get_stem (const char *type_name) {
  const char *scope = g_strrstr (type_name, "::");
  char *stem = g_strdelimit (g_strdup (scope != NULL ? scope + 2 : type_name), "/:", '_');
  if (g_str_has_suffix (stem, "Component") && strlen (stem) > strlen ("Component"))
    stem[strlen (stem) - strlen ("Component")] = '\0';
  return stem;
}

void dio_object_ensure_id (DioObject *object) {
  if (*object->data->id != '\0' || object->holder == NULL)
    return;
  g_autofree char *word = dio_type_name_get_stem (object->data->type_name);
  g_autofree char *stem =
      g_strdelimit (g_strconcat (object->holder->data->id, word, NULL), "/", '_');
  /* Without a tag: two branches that name the same object should agree. */
  g_autofree char *id = dio_document_find (object->document, stem) == NULL
                            ? g_strdup (stem)
                            : dio_document_suggest_id (object->document, stem);
  g_autoptr (DioValue) value = dio_value_new_string (id);
  dio_object_write (object, "mID", value);
}

typedef struct {
  DioDocument *document;
  const DioObject *replaced;
  GHashTable *map;
  GHashTable *reserved; /* The IDs in the value, old and new. */
} Refresher;

/* "WheelTransform" in "Wheel" becomes "RimTransform" in "Rim". */
static char *choose_id (const Refresher *self, const char *old, const char *old_owner,
                        const char *owner) {
  const char *suffix = dio_id_find_suffix (old);
  if (suffix != NULL) {
    g_autofree char *stem = g_strndup (old, suffix - old);
    return dio_document_generate_id (self->document, stem, old);
  }
  const gsize shared = dio_id_find_tag (old_owner) - old_owner;
  const gboolean is_derived = shared > 0 && strncmp (old, old_owner, shared) == 0;
  char *id = is_derived
                 ? g_strdup_printf ("%s%.*s", owner,
                                    (int) MAX (dio_id_find_tag (old) - old - (gssize) shared, 0),
                                    old + shared)
                 : g_strdup (old);
  /* An owner's ID that was typed sets its parts apart as well as a tag would. */
  if (is_derived && *dio_id_find_tag (owner) == '\0' &&
      dio_document_find (self->document, id) == NULL && !g_hash_table_contains (self->reserved, id))
    return id;
  for (;;) {
    g_autofree char *tried = id;
    id = dio_document_suggest_id (self->document, tried);
    if (!g_hash_table_contains (self->reserved, id))
      return id;
    g_autofree char *reserved = id;
    id = dio_id_increment (reserved);
  }
}

static void reserve_ids (const DioValue *value, GHashTable *reserved) {
  const char *id = dio_value_find_text (value, "mID");
  if (id != NULL)
    g_hash_table_add (reserved, g_strdup (id));
  DIO_VALUE_FOREACH (child, value)
    reserve_ids (child, reserved);
}

static void refresh (const Refresher *self, DioValue *value, const char *given,
                     const char *old_owner, const char *owner) {
  g_autofree char *old =
      dio_value_is_object (value) ? g_strdup (dio_value_find_text (value, "mID")) : NULL;
  const DioObject *holder = old != NULL ? dio_document_find (self->document, old) : NULL;
  const gboolean is_taken =
      holder != NULL && (self->replaced == NULL || !dio_object_is_within (holder, self->replaced));
  g_autofree char *id = given != NULL ? g_strdup (given)
                        : is_taken    ? choose_id (self, old, old_owner, owner)
                                      : NULL;
  if (id != NULL) {
    dio_value_set_text (value, "mID", id);
    g_hash_table_add (self->reserved, g_strdup (id));
    if (self->map != NULL && old != NULL)
      g_hash_table_insert (self->map, g_strdup (old), g_strdup (id));
  }
  const gboolean renamed = id != NULL && old != NULL;
  for (DioValue *child = value->child; child != NULL; child = child->next)
    refresh (self, child, NULL, renamed ? old : old_owner, renamed ? id : owner);
}

void dio_value_refresh_ids (DioValue *value, DioDocument *document, const char *id,
                            const DioObject *replaced, GHashTable *map) {
  g_autoptr (GHashTable) reserved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  reserve_ids (value, reserved);
  refresh (&(Refresher){ document, replaced, map, reserved }, value, id, "", "");
}

char *dio_link_rename (DioKind kind, const char *text, GHashTable *map) {
  if (kind == DIO_KIND_RESOURCE)
    return g_strdup (g_hash_table_lookup (map, text));
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, kind == DIO_KIND_COMPONENT);
  return dio_instance_path_rename (path, map);
}

/* Takes `text`, which may be NULL. */
static void plan_write (DioBatch *writes, const DioObject *object, const char *path, char *text) {
  if (text != NULL)
    dio_batch_add (writes, object, path, text);
}

static void rewrite_object (DioBatch *writes, const DioObject *object, GHashTable *map,
                            DioRewrite what) {
  for (guint i = 0; i < object->data->n_references; i++) {
    const DioReference *reference = &object->data->references[i];
    const DioKind kind = dio_object_classify_reference (object, reference).kind;
    if (DIO_KIND_IS_LINK (kind) &&
        ((what & DIO_REWRITE_NO_GUESSES) == 0 ||
         !dio_object_reference_is_guess (object, reference)) &&
        (what & (kind == DIO_KIND_RESOURCE || object->role == DIO_ROLE_ENTITY
                     ? DIO_REWRITE_RESOURCE_LINKS
                     : DIO_REWRITE_INSTANCE_LINKS)) != 0)
      plan_write (writes, object, reference->path, dio_link_rename (kind, reference->text, map));
  }
  for (guint orphaned = 0; orphaned < 2 && dio_object_is_holder (object); orphaned++) {
    for (guint i = 0; i < dio_holder_get_sets (object, orphaned)->length; i++) {
      g_autofree char *path = g_strdup_printf (
          "%s/%u/TargetComponent", orphaned ? DIO_ORPHANS_MEMBER : DIO_OVERRIDES_MEMBER, i);
      plan_write (writes, object, path,
                  dio_link_rename (DIO_KIND_COMPONENT,
                                   dio_holder_get_set (object, orphaned, i)->target, map));
    }
  }
}

void dio_objects_rewrite_ids (const GPtrArray *objects, GHashTable *map, DioRewrite what) {
  if (objects->len == 0)
    return;
  g_autoptr (DioBatch) writes = dio_batch_new (g_free);
  for (guint i = 0; i < objects->len; i++)
    rewrite_object (writes, objects->pdata[i], map, what);
  dio_batch_write_strings (writes, ((const DioObject *) objects->pdata[0])->document);
}
