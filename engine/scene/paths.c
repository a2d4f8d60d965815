/* Between entities and the places, paths and links that name them. While a scene is as it was
 * authored the templates answer, since they keep tables; afterwards only the tree itself can. */
#include "scene/scene-private.h"

#include <glib/gi18n-lib.h>

static guint32 find_authored_child (const DioScene *scene, guint32 slot, guint position) {
  const DioEntityRecord *parent = dio_scene_entity_at (scene, slot);
  if (!scene->diverged)
    return position < parent->n_authored ? parent->children[position] : DIO_NO_SLOT;
  /* It has moved up by one for each earlier sibling that has left. */
  for (guint i = position < parent->n_children ? position + 1 : parent->n_children; i-- > 0;) {
    const guint32 child = parent->children[i];
    const guint32 authored =
        child != DIO_NO_SLOT ? dio_scene_entity_at (scene, child)->authored_position : DIO_NO_SLOT;
    if (authored <= position)
      return authored == position ? child : DIO_NO_SLOT;
  }
  return DIO_NO_SLOT;
}

guint32 dio_scene_follow_place (const DioScene *scene, guint32 start, const DioPlace *place) {
  guint32 slot = start;
  for (guint i = 0; i < place->depth && slot != DIO_NO_SLOT; i++)
    slot = find_authored_child (scene, slot, place->positions[i]);
  return slot;
}

guint32 dio_scene_get_origin (const DioScene *scene) {
  if (scene->object == NULL || scene->object->role == DIO_ROLE_SCENE)
    return DIO_ROOT_SLOT;
  return find_authored_child (scene, DIO_ROOT_SLOT, 0);
}

static gboolean push_levels (const DioScene *scene, guint32 slot, guint32 origin, DioPlace *place) {
  if (slot == origin || slot == DIO_ROOT_SLOT)
    return TRUE;
  const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  if (entity->authored_position == DIO_NO_SLOT ||
      !push_levels (scene, entity->parent, origin, place))
    return FALSE;
  dio_place_push (place, entity->authored_position);
  return TRUE;
}

DioPlace *dio_scene_get_place (const DioScene *scene, guint32 slot) {
  if (scene->object == NULL || slot == DIO_NO_SLOT)
    return NULL;
  g_autoptr (DioPlace) place = dio_place_new (scene->object);
  return push_levels (scene, slot, dio_scene_get_origin (scene), place) ? g_steal_pointer (&place)
                                                                        : NULL;
}

guint32 dio_scene_find_sibling (const DioScene *scene, guint32 entity, const DioObject *component) {
  const DioEntityRecord *owner = entity != DIO_NO_SLOT ? dio_scene_entity_at (scene, entity) : NULL;
  if (owner == NULL)
    return DIO_NO_SLOT;
  const guint end = dio_object_as_variant (owner->record.object) != NULL ? owner->n_components
                    : component->holder == owner->record.object
                        ? MIN (component->position + 1, owner->n_components)
                        : 0;
  for (guint i = end; i-- > 0;)
    if (dio_scene_instance_at (scene, owner->components[i])->record.object == component)
      return owner->components[i];
  return DIO_NO_SLOT;
}

static const char *describe (const DioScene *scene, guint32 slot) {
  const DioObject *object = dio_scene_entity_at (scene, slot)->record.object;
  return object != NULL ? dio_template_get_name (object) : "/";
}

typedef struct {
  const DioScene *scene;
  guint32 slot; /* An entity's, and after a component's step an instance's. */
  gboolean authored;
  gboolean *is_loose; /* Set by a step that the templates do not decide. May be NULL. */
} Cursor;

static gboolean ascend (gpointer data, const DioInstancePath *path, GError **error) {
  Cursor *cursor = data;
  if (cursor->slot == DIO_ROOT_SLOT)
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” leads out of “%s”"), path->text,
                     describe (cursor->scene, cursor->slot));
  cursor->slot = dio_scene_entity_at (cursor->scene, cursor->slot)->parent;
  return TRUE;
}

/* The scene or template that lists an entity's authored children, or NULL. */
static const DioObject *get_lister (const DioScene *scene, guint32 slot) {
  if (slot != DIO_ROOT_SLOT)
    return dio_scene_entity_at (scene, slot)->record.object;
  return scene->object != NULL && scene->object->role == DIO_ROLE_SCENE ? scene->object : NULL;
}

static guint32 find_child (const Cursor *cursor, const DioPathStep *step) {
  const DioScene *scene = cursor->scene;
  const DioObject *lister = cursor->authored ? get_lister (scene, cursor->slot) : NULL;
  const gboolean indexed = step->index != DIO_END;
  guint count = 0;
  const guint position =
      lister != NULL ? dio_template_find_child (lister, step->id, indexed ? step->index : 0, &count)
                     : DIO_END;
  if (position != DIO_END && (indexed || count == 1)) {
    /* An index never moves on to a sibling, but a name may find the successor of what has died. */
    const guint32 child = find_authored_child (scene, cursor->slot, position);
    if (child != DIO_NO_SLOT || indexed || dio_template_drops_child (lister, position))
      return child;
  }
  if (cursor->is_loose != NULL)
    *cursor->is_loose = TRUE;
  const DioObject *template = dio_document_find (scene->document, step->id);
  return template != NULL && template->role == DIO_ROLE_ENTITY
             ? dio_scene_find_child (scene, cursor->slot, template, step->index)
             : DIO_NO_SLOT;
}

static gboolean descend (gpointer data, const DioPathStep *step, GError **error) {
  Cursor *cursor = data;
  const guint32 child = find_child (cursor, step);
  if (child == DIO_NO_SLOT) {
    g_autoptr (GString) name = g_string_new (NULL);
    dio_instance_path_print_child (name, step->id, step->index, step->index != DIO_END);
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("“%s” has no child “%s”, or has several"),
                 describe (cursor->scene, cursor->slot), name->str);
  }
  cursor->slot = child;
  return child != DIO_NO_SLOT;
}

static gboolean find_component (gpointer data, const char *id, GError **error) {
  Cursor *cursor = data;
  const DioEntityRecord *entity = dio_scene_entity_at (cursor->scene, cursor->slot);
  for (guint i = 0; i < entity->n_components; i++) {
    const guint32 slot = entity->components[i];
    if (g_str_equal (dio_scene_instance_at (cursor->scene, slot)->record.object->data->id, id)) {
      cursor->slot = slot;
      return TRUE;
    }
  }
  return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” has no component “%s”"),
                   describe (cursor->scene, cursor->slot), id);
}

static guint32 walk (Cursor cursor, const DioInstancePath *path, GError **error) {
  static const DioPathWalker walker = { ascend, descend, find_component };
  return dio_instance_path_walk (path, &walker, &cursor, error) ? cursor.slot : DIO_NO_SLOT;
}

guint32 dio_scene_walk (const DioScene *scene, guint32 start, const char *text,
                        gboolean to_component, GError **error) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, to_component);
  return walk ((Cursor){ scene, start }, path, error);
}

/* The entity, if the scene has just one instance of a component, or of a template and its heirs. */
static guint32 find_only (const DioScene *scene, const DioObject *object) {
  g_autoptr (GPtrArray) family =
      scene->document->n_variants > 0 ? dio_template_list_family (object) : NULL;
  guint32 found = DIO_NO_SLOT, count = 0;
  for (guint i = 0; count < 2 && i < (family != NULL ? family->len : 1); i++) {
    const DioObject *member = family != NULL ? family->pdata[i] : object;
    found = count == 0 ? dio_scene_get_first_of (scene, member) : found;
    count += dio_scene_count_of (scene, member);
  }
  return count != 1                        ? DIO_NO_SLOT
         : object->role == DIO_ROLE_ENTITY ? found
                                           : dio_scene_instance_at (scene, found)->entity;
}

/* An ID alone means the one instance in what was spawned with the owner, or else in what that was
 * spawned into, and so on up to the scene. */
static guint32 find_bare (const DioScene *scene, guint32 owner, const DioObject *template) {
  for (guint32 top = owner;; top = dio_scene_entity_at (scene, top)->parent) {
    const gboolean is_last = top == DIO_ROOT_SLOT;
    if (!is_last && dio_scene_entity_at (scene, top)->authored_position != DIO_NO_SLOT)
      continue;
    const DioObject *root = is_last ? scene->object : get_lister (scene, top);
    const guint64 count =
        dio_object_is_alive (root) ? dio_template_count_places (template, root) : 0;
    if (count == 0 && !is_last)
      continue;
    g_autoptr (DioPlace) place = count == 1 ? dio_template_get_first_place (template, root) : NULL;
    return place != NULL
               ? dio_scene_follow_place (scene, is_last ? dio_scene_get_origin (scene) : top, place)
               : DIO_NO_SLOT;
  }
}

guint32 dio_scene_walk_link (const DioScene *scene, guint32 owner, DioKind kind, const char *text,
                             gboolean authored, gboolean *is_loose) {
  const gboolean to_component = kind == DIO_KIND_COMPONENT;
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, to_component);
  const DioObject *named =
      path->form == DIO_PATH_BARE ? dio_document_find (scene->document, text) : NULL;
  if (named != NULL) {
    const DioObject *template =
        named->role == DIO_ROLE_COMPONENT ? dio_component_get_entity (named) : named;
    if (template == NULL || named->role != (to_component ? DIO_ROLE_COMPONENT : DIO_ROLE_ENTITY))
      return DIO_NO_SLOT;
    const guint32 only = find_only (scene, named);
    const guint32 entity = only != DIO_NO_SLOT ? only : find_bare (scene, owner, named);
    *is_loose = entity == DIO_NO_SLOT ||
                (only != DIO_NO_SLOT && dio_scene_entity_at (scene, entity)->birth != 0);
    return to_component ? dio_scene_find_sibling (scene, entity, named) : entity;
  }
  const guint32 start = path->form == DIO_PATH_RELATIVE ? owner : DIO_ROOT_SLOT;
  const guint32 slot = walk ((Cursor){ scene, start, authored, is_loose }, path, NULL);
  return to_component || slot != DIO_ROOT_SLOT ? slot : DIO_NO_SLOT;
}

DioEntity dio_scene_find_entity (const DioScene *scene, const DioPlace *place) {
  if (place == NULL || place->root != scene->object)
    return (DioEntity){ 0 };
  return dio_scene_entity_handle (
      scene, dio_scene_follow_place (scene, dio_scene_get_origin (scene), place));
}

static guint32 find_by_path (const DioScene *scene, const char *path, gboolean to_component,
                             GError **error) {
  const guint32 origin = dio_scene_get_origin (scene);
  if ((scene->diverged || scene->n_spawned > 0) && origin != DIO_NO_SLOT)
    return dio_scene_walk (scene, origin, path, to_component, error);
  if (scene->object == NULL || scene->over_limit || origin == DIO_NO_SLOT) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("there is no scene to look in"));
    return DIO_NO_SLOT;
  }
  DioObject *component = NULL;
  g_autoptr (DioPlace) place =
      dio_place_parse (scene->object, path, to_component ? &component : NULL, error);
  if (place == NULL)
    return DIO_NO_SLOT;
  const guint32 entity = dio_scene_follow_place (scene, origin, place);
  return component != NULL ? dio_scene_find_sibling (scene, entity, component) : entity;
}

DioEntity dio_scene_find_path (const DioScene *scene, const char *path, GError **error) {
  return dio_scene_entity_handle (scene, find_by_path (scene, path, FALSE, error));
}

DioInstance dio_scene_find_component (const DioScene *scene, const char *path, GError **error) {
  return dio_scene_instance_handle (scene, find_by_path (scene, path, TRUE, error));
}

DioPlace *dio_entity_get_place (const DioScene *scene, DioEntity entity) {
  return dio_entity_is_alive (scene, entity) ? dio_scene_get_place (scene, entity.slot) : NULL;
}

static void write_step (const DioScene *scene, const DioEntityRecord *entity, GString *out) {
  const DioEntityRecord *parent = dio_scene_entity_at (scene, entity->parent);
  const char *id = dio_template_get_named (entity->record.object)->data->id;
  guint ordinal = 0, count = 0;
  if (scene->diverged || parent->n_children != parent->n_authored) {
    dio_scene_count_children (scene, entity->parent);
    ordinal = entity->ordinal;
    count = 1 + entity->repeats;
  } else {
    ordinal = dio_template_get_ordinal (
        parent->record.object ? parent->record.object : scene->object, entity->position, &count);
  }
  dio_instance_path_print_child (out, id, ordinal, count > 1);
}

static void write_path (const DioScene *scene, guint32 slot, guint32 origin, GString *out) {
  if (slot == origin || slot == DIO_ROOT_SLOT)
    return;
  const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  write_path (scene, entity->parent, origin, out);
  write_step (scene, entity, g_string_append_c (out, '/'));
}

char *dio_entity_get_path (const DioScene *scene, DioEntity entity) {
  if (!dio_entity_is_alive (scene, entity))
    return g_strdup ("");
  GString *path = g_string_new (NULL);
  write_path (scene, entity.slot, dio_scene_get_origin (scene), path);
  return g_string_free (path->len > 0 ? path : g_string_append_c (path, '/'), FALSE);
}

char *dio_entity_get_step (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL || entity->record.object == NULL)
    return g_strdup ("");
  if (handle.slot == dio_scene_get_origin (scene))
    return g_strdup (dio_template_get_named (entity->record.object)->data->id);
  GString *step = g_string_new (NULL);
  write_step (scene, entity, step);
  return g_string_free (step, FALSE);
}
