#include "structure/references-private.h"

#include <glib/gi18n-lib.h>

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
  g_clear_pointer (&place->group, dio_object_unref);
  dio_place_free (place->host);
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
  ancestor->host = dio_place_copy (place->host);
  ancestor->group = place->group != NULL ? dio_object_ref (place->group) : NULL;
  ancestor->which = place->which;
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

gboolean dio_place_has (const DioPlace *place, const DioObject *object) {
  const DioObject *entity = dio_place_get_object (place);
  return dio_template_inherits (entity, object) ||
         (object != NULL && dio_template_has_component (entity, object));
}

guint dio_place_find_level_before (const DioPlace *place, const DioObject *parent, guint end) {
  const DioObject *object = place->root;
  guint found = DIO_END;
  for (guint level = 0; level < MIN (end, place->depth); level++) {
    object = level > 0 ? dio_template_get_child (object, place->positions[level - 1]) : object;
    found = dio_template_inherits (object, parent) ? level : found;
  }
  return found;
}

gboolean dio_place_follows (const DioPlace *place, guint level, const DioObject *base) {
  const DioObject *actual = dio_place_get_object_at (place, level);
  for (; actual != base && level < place->depth && dio_template_inherits (actual, base); level++) {
    actual = dio_template_get_child (actual, place->positions[level]);
    base = dio_template_get_child (base, place->positions[level]);
  }
  return dio_template_inherits (actual, base);
}

DioPlace *dio_place_reroot (const DioPlace *place, guint level, DioObject *template) {
  DioPlace *inner = dio_place_new (template);
  for (guint i = level; i < place->depth; i++)
    dio_place_push (inner, place->positions[i]);
  return inner;
}

guint dio_place_count_shared_levels (const DioPlace *a, const DioPlace *b) {
  guint shared = 0;
  while (shared < MIN (a->depth, b->depth) && a->positions[shared] == b->positions[shared])
    shared++;
  return shared;
}

const DioPlace *dio_place_get_top (const DioPlace *place) {
  while (place->host != NULL)
    place = place->host;
  return place;
}

gboolean dio_places_share_start (const DioPlace *a, const DioPlace *b) {
  return a->root == b->root && a->which == b->which && dio_place_equal (a->host, b->host);
}

gboolean dio_place_contains (const DioPlace *outer, const DioPlace *place) {
  return dio_places_share_start (outer, place) &&
         dio_place_count_shared_levels (outer, place) == outer->depth;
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
    return DIO_COMPARE (a->depth, b->depth);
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
  guint hash = place->root->index + (place->host != NULL ? dio_place_hash (place->host) * 31 : 0);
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

/* What is made at run time is counted after the children that are listed. */
static guint count_listed (const DioPlace *parent, const char *id) {
  guint count = 0;
  dio_template_find_child (dio_place_get_object (parent), id, 0, &count);
  return count;
}

void dio_place_write_way (const DioPlace *place, const DioPlace *outer, guint skip, GString *out) {
  if (place != outer) {
    const char *id = place->root->data->id;
    const guint n_listed = count_listed (place->host, id);
    const gboolean is_counted = place->which >= DIO_WHICH_FIRST;
    dio_place_write_way (place->host, outer, skip, out);
    dio_instance_path_print_child (g_string_append_c (out, '/'), id,
                                   n_listed + (is_counted ? place->which - DIO_WHICH_FIRST : 0),
                                   is_counted || n_listed > 0);
  }
  dio_place_write_steps (place, place == outer ? skip : 0, FALSE, out);
}

char *dio_place_to_string (const DioPlace *place) {
  GString *path = g_string_new (NULL);
  dio_place_write_way (place, dio_place_get_top (place), 0, path);
  return g_string_free (path->len > 0 ? path : g_string_append_c (path, '/'), FALSE);
}

typedef struct {
  DioPlace *place;
  DioObject *object; /* What it has reached; NULL until that is needed. */
  gboolean in_play;
} Cursor;

/* Takes `place`. */
static void jump (Cursor *cursor, DioPlace *place) {
  const DioPlace old = *cursor->place;
  *cursor->place = *place;
  *place = old;
  dio_place_free (place);
  cursor->object = NULL;
}

static DioObject *get_reached (Cursor *cursor) {
  if (cursor->object == NULL)
    cursor->object = dio_place_get_object (cursor->place);
  return cursor->object;
}

static gboolean ascend (gpointer data, const DioInstancePath *path, GError **error) {
  Cursor *cursor = data;
  if (cursor->place->depth == 0 && cursor->place->host != NULL) {
    jump (cursor, g_steal_pointer (&cursor->place->host));
    return TRUE;
  }
  if (cursor->place->depth == 0)
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” leads out of “%s”"), path->text,
                     cursor->place->root->data->id);
  cursor->place->depth--;
  cursor->object = NULL;
  return TRUE;
}

static gboolean descend_to_made (Cursor *cursor, const DioPathStep *step, guint n_listed) {
  const DioObject *entity = dio_document_find (cursor->place->root->document, step->id);
  const DioPlace *made = entity != NULL ? dio_place_find_hosted (cursor->place, entity) : NULL;
  if (made == NULL)
    return FALSE;
  DioPlace *place = dio_place_copy (made);
  dio_place_free (place->host);
  place->host = dio_place_copy (cursor->place);
  place->which = step->index == DIO_END ? DIO_WHICH_ONLY : DIO_WHICH_FIRST + step->index - n_listed;
  jump (cursor, place);
  return TRUE;
}

static gboolean descend (gpointer data, const DioPathStep *step, GError **error) {
  Cursor *cursor = data;
  const DioObject *object = get_reached (cursor);
  const char *id = step->id, *parent = dio_template_get_name (object);
  guint count = 0;
  const guint position =
      dio_template_find_child (object, id, step->index == DIO_END ? 0 : step->index, &count);
  DioObject *child = dio_template_get_child (object, position);
  if (position == DIO_END && cursor->in_play && descend_to_made (cursor, step, count))
    return TRUE;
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
                 dio_template_drops_child (object, position)
                     ? _ ("the child “%s” of “%s” has been dropped here")
                     : _ ("the child “%s” of “%s” has no instance"),
                 id, parent);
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
                 dio_template_get_name (entity), id);
  return cursor->object != NULL;
}

DioObject *dio_place_walk (DioPlace *place, const DioInstancePath *path, gboolean in_play,
                           GError **error) {
  static const DioPathWalker walker = { ascend, descend, find_component };
  Cursor cursor = { place, NULL, in_play };
  return dio_instance_path_walk (path, &walker, &cursor, error) ? get_reached (&cursor) : NULL;
}

DioPlace *dio_place_parse (DioObject *root, const char *text, DioObject **component,
                           GError **error) {
  g_return_val_if_fail (dio_object_is_alive (root), NULL);
  g_autoptr (DioPlace) place = dio_place_new (root);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, component != NULL);
  DioObject *reached = dio_place_walk (place, path, FALSE, error);
  if (component != NULL)
    *component = reached;
  return reached != NULL ? g_steal_pointer (&place) : NULL;
}
