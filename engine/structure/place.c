#include "structure/structure-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

DioPlace *dio_place_new (DioObject *root) {
  g_return_val_if_fail (root != NULL, NULL);
  DioPlace *place = g_new0 (DioPlace, 1);
  place->root = dio_object_ref (root);
  return place;
}

void dio_place_free (DioPlace *place) {
  if (place == NULL)
    return;
  dio_object_unref (place->root);
  g_free (place->positions);
  g_free (place);
}

GPtrArray *dio_places_new (void) {
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
}

void dio_place_push (DioPlace *place, guint position) {
  if (place->depth == place->capacity) {
    place->capacity = MAX (6, place->capacity * 2);
    place->positions = g_renew (guint, place->positions, place->capacity);
  }
  place->positions[place->depth++] = position;
}

DioPlace *dio_place_new_ancestor (const DioPlace *place, guint depth) {
  DioPlace *ancestor = dio_place_new (place->root);
  for (guint i = 0; i < MIN (depth, place->depth); i++)
    dio_place_push (ancestor, place->positions[i]);
  return ancestor;
}

DioPlace *dio_place_copy (const DioPlace *place) {
  return place != NULL ? dio_place_new_ancestor (place, place->depth) : NULL;
}

DioPlace *dio_place_new_child (const DioPlace *parent, guint position) {
  DioPlace *child = dio_place_copy (parent);
  dio_place_push (child, position);
  return child;
}

DioPlace *dio_place_join (const DioPlace *outer, const DioPlace *inner, guint skip) {
  DioPlace *place = dio_place_copy (outer);
  for (guint i = skip; i < inner->depth; i++)
    dio_place_push (place, inner->positions[i]);
  return place;
}

DioObject *dio_place_get_root (const DioPlace *place) {
  return place->root;
}

guint dio_place_get_depth (const DioPlace *place) {
  return place->depth;
}

guint dio_place_get_position (const DioPlace *place) {
  return place->depth > 0 ? place->positions[place->depth - 1] : 0;
}

DioObject *dio_place_get_object_at (const DioPlace *place, guint depth) {
  DioObject *object = dio_object_is_alive (place->root) ? place->root : NULL;
  for (guint i = 0; i < depth; i++)
    object = dio_template_get_child (object, place->positions[i]);
  return object;
}

DioObject *dio_place_get_object (const DioPlace *place) {
  return dio_place_get_object_at (place, place->depth);
}

guint dio_place_count_shared_levels (const DioPlace *a, const DioPlace *b) {
  guint shared = 0;
  while (shared < MIN (a->depth, b->depth) && a->positions[shared] == b->positions[shared])
    shared++;
  return shared;
}

gboolean dio_place_contains (const DioPlace *outer, const DioPlace *place) {
  return outer->root == place->root && dio_place_count_shared_levels (outer, place) == outer->depth;
}

gboolean dio_place_equal (const DioPlace *a, const DioPlace *b) {
  if (a == NULL || b == NULL)
    return a == b;
  return a->depth == b->depth && dio_place_contains (a, b);
}

int dio_place_compare (const DioPlace *a, const DioPlace *b) {
  if (a->root->role != b->root->role)
    return a->root->role == DIO_ROLE_SCENE ? -1 : 1;
  if (a->root != b->root)
    return dio_object_compare (a->root, b->root);
  const guint shared = dio_place_count_shared_levels (a, b);
  if (shared == MIN (a->depth, b->depth))
    return (a->depth > b->depth) - (a->depth < b->depth);
  return a->positions[shared] < b->positions[shared] ? -1 : 1;
}

static int compare_places (gconstpointer a, gconstpointer b) {
  return dio_place_compare (*(const DioPlace *const *) a, *(const DioPlace *const *) b);
}

void dio_places_sort (GPtrArray *places) {
  g_ptr_array_sort (places, compare_places);
}

guint dio_place_hash (gconstpointer data) {
  const DioPlace *place = data;
  guint hash = place->root->index;
  for (guint i = 0; i < place->depth; i++)
    hash = hash * 1000003 + place->positions[i] + 1;
  return hash;
}

void dio_place_write_steps (const DioPlace *place, guint skip, gboolean always_index,
                            GString *out) {
  const DioObject *parent = dio_place_get_object_at (place, skip);
  for (guint i = skip;
       i < place->depth && place->positions[i] < dio_template_get_n_children (parent); i++) {
    const char *id = dio_template_get_child_id (parent, place->positions[i]);
    guint count = 0;
    const guint ordinal = dio_template_get_ordinal (parent, place->positions[i], &count);
    dio_instance_path_print_child (g_string_append_c (out, '/'), id, ordinal,
                                   count > 1 || always_index);
    parent = dio_template_get_child (parent, place->positions[i]);
  }
}

char *dio_place_to_string (const DioPlace *place) {
  GString *path = g_string_new (place->depth == 0 ? "/" : "");
  dio_place_write_steps (place, 0, FALSE, path);
  return g_string_free (path, FALSE);
}

typedef struct {
  DioPlace *place;
  DioObject *object; /* What it has reached; NULL until that is needed. */
} Cursor;

static DioObject *get_reached (Cursor *cursor) {
  if (cursor->object == NULL)
    cursor->object = dio_place_get_object (cursor->place);
  return cursor->object;
}

static gboolean ascend (gpointer data, const DioInstancePath *path, GError **error) {
  Cursor *cursor = data;
  if (cursor->place->depth == 0) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("“%s” leads out of “%s”"), path->text,
                 cursor->place->root->data->id);
    return FALSE;
  }
  cursor->place->depth--;
  cursor->object = NULL;
  return TRUE;
}

static gboolean descend (gpointer data, const DioPathStep *step, GError **error) {
  Cursor *cursor = data;
  const DioObject *object = get_reached (cursor);
  const char *id = step->id, *parent = object->data->id;
  guint count = 0;
  const guint position =
      dio_template_find_child (object, id, step->index == DIO_END ? 0 : step->index, &count);
  DioObject *child = dio_template_get_child (object, position);
  if (count == 0)
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("“%s” has no child “%s”"), parent, id);
  else if (step->index == DIO_END && count > 1)
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("“%s” has several children “%s”, so the path needs an index from :0 to :%u"),
                 parent, id, count - 1);
  else if (position == DIO_END) {
    g_autoptr (GString) name = g_string_new (NULL);
    dio_instance_path_print_child (name, id, step->index, TRUE);
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("“%s” has no child “%s”; the last index is :%u"), parent, name->str, count - 1);
  } else if (child == NULL)
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("the child “%s” of “%s” has no instance"), id, parent);
  else {
    dio_place_push (cursor->place, position);
    cursor->object = child;
    return TRUE;
  }
  return FALSE;
}

static gboolean find_component (gpointer data, const char *id, GError **error) {
  Cursor *cursor = data;
  const DioObject *entity = get_reached (cursor);
  cursor->object = dio_template_find_component_by_id (entity, id);
  if (cursor->object == NULL)
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("“%s” has no component “%s”"),
                 entity->data->id, id);
  return cursor->object != NULL;
}

DioObject *dio_place_walk (DioPlace *place, const DioInstancePath *path, GError **error) {
  static const DioPathWalker walker = { ascend, descend, find_component };
  Cursor cursor = { place };
  return dio_instance_path_walk (path, &walker, &cursor, error) ? get_reached (&cursor) : NULL;
}

DioPlace *dio_place_parse (DioObject *root, const char *text, DioObject **component,
                           GError **error) {
  g_return_val_if_fail (dio_object_is_alive (root), NULL);
  g_autoptr (DioPlace) place = dio_place_new (root);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, component != NULL);
  DioObject *reached = dio_place_walk (place, path, error);
  if (component != NULL)
    *component = reached;
  return reached != NULL ? g_steal_pointer (&place) : NULL;
}
