#include "shadow.h"

#include <math.h>

typedef struct Node Node;

typedef struct {
  char *property;
  Node *target;    /* NULL for a broken link. */
  guint component; /* DIO_END for an entity link. */
} Link;

typedef struct {
  DioObject *object;
  DioValue *values; /* Without strings, since IDs and paths may change. */
  GArray *links;
  gboolean released;
} Part;

struct Node {
  DioEntity before, after;
  DioObject *template; /* NULL for one that the edit makes. */
  Node *parent;
  GPtrArray *children;
  GArray *parts;
  float world[16];
  gboolean reposed;
};

struct Shadow {
  DioScene *scene;
  GPtrArray *nodes; /* Owns them; the first is the root. */
  guint n_originals;
  GHashTable *released;
};

static guint n_links_followed;

guint shadow_count_links (void) {
  return n_links_followed;
}

static void clear_link (gpointer link) {
  g_free (((Link *) link)->property);
}

static void clear_part (gpointer data) {
  Part *part = data;
  dio_object_unref (part->object);
  dio_value_free (part->values);
  g_array_unref (part->links);
}

static void free_node (gpointer data) {
  Node *node = data;
  g_clear_pointer (&node->template, dio_object_unref);
  g_ptr_array_unref (node->children);
  g_array_unref (node->parts);
  g_free (node);
}

static Node *add_node (Shadow *shadow, Node *parent, guint position) {
  Node *node = g_new0 (Node, 1);
  *node = (Node){ .parent = parent,
                  .children = g_ptr_array_new (),
                  .parts = g_array_new (FALSE, FALSE, sizeof (Part)) };
  g_array_set_clear_func (node->parts, clear_part);
  g_ptr_array_add (shadow->nodes, node);
  if (parent != NULL)
    g_ptr_array_insert (parent->children, (gint) MIN (position, parent->children->len), node);
  return node;
}

static void add_part (Node *node, DioObject *object, DioValue *values) {
  const Part part = { dio_object_ref (object), values, g_array_new (FALSE, FALSE, sizeof (Link)) };
  g_array_set_clear_func (part.links, clear_link);
  g_array_append_val (node->parts, part);
}

static DioValue *blank_strings (const DioValue *value) {
  const DioValueKind kind = dio_value_get_kind (value);
  if (kind != DIO_VALUE_STRUCT && kind != DIO_VALUE_ARRAY) {
    const gboolean stays =
        kind != DIO_VALUE_STRING || g_strcmp0 (dio_value_get_key (value), "Mode") == 0;
    return stays ? dio_value_copy (value) : dio_value_new_string ("");
  }
  DioValue *copy = kind == DIO_VALUE_ARRAY ? dio_value_new_array () : dio_value_new_struct ();
  DIO_VALUE_FOREACH (item, value) {
    /* A list of templates may grow. Links in an array are compared on their own. */
    if (kind == DIO_VALUE_ARRAY && dio_value_get_kind (item) == DIO_VALUE_STRING)
      continue;
    if (kind == DIO_VALUE_ARRAY)
      dio_value_append (copy, blank_strings (item));
    else
      dio_value_set_member (copy, dio_value_get_key (item), blank_strings (item));
  }
  return copy;
}

static DioValue *read_values (const DioScene *scene, DioEntity entity, guint index) {
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
  g_autoptr (DioValue) value = dio_object_read_effective (
      dio_instance_get_object (scene, dio_entity_get_component (scene, entity, index)), place);
  return blank_strings (value);
}

/* They come before the spawned ones. */
static guint count_authored (const DioScene *scene, DioEntity entity) {
  guint count = 0;
  while (count < dio_entity_get_n_children (scene, entity) &&
         !dio_entity_is_spawned (scene, dio_entity_get_child (scene, entity, count)))
    count++;
  return count;
}

static void add_authored (const DioScene *scene, DioEntity entity, GArray *entities) {
  g_array_append_val (entities, entity);
  for (guint i = 0, length = count_authored (scene, entity); i < length; i++)
    add_authored (scene, dio_entity_get_child (scene, entity, i), entities);
}

GArray *test_list_authored (const DioScene *scene) {
  GArray *entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  add_authored (scene, dio_scene_get_root (scene), entities);
  return entities;
}

static void capture (Shadow *shadow, Node *node, DioEntity entity) {
  const DioScene *scene = shadow->scene;
  DioObject *template =
      node->parent != NULL ? dio_entity_get_object (scene, entity) : dio_scene_get_object (scene);
  node->before = entity;
  node->template = template != NULL ? dio_object_ref (template) : NULL;
  memcpy (node->world, dio_entity_get_world (scene, entity), sizeof node->world);
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++)
    add_part (node, dio_instance_get_object (scene, dio_entity_get_component (scene, entity, i)),
              read_values (scene, entity, i));
  for (guint i = 0, length = count_authored (scene, entity); i < length; i++)
    capture (shadow, add_node (shadow, node, DIO_END), dio_entity_get_child (scene, entity, i));
}

static Node *find_node (const Shadow *shadow, DioEntity entity) {
  for (guint i = 0; DIO_HANDLE_IS_SET (entity) && i < shadow->n_originals; i++)
    if (DIO_HANDLE_EQUAL (((Node *) shadow->nodes->pdata[i])->before, entity))
      return shadow->nodes->pdata[i];
  return NULL;
}

static guint find_part (const Node *node, const DioObject *object) {
  for (guint i = 0; node != NULL && i < node->parts->len; i++)
    if (g_array_index (node->parts, Part, i).object == object)
      return i;
  return DIO_END;
}

Shadow *shadow_new (DioScene *scene) {
  Shadow *shadow = g_new (Shadow, 1);
  *shadow = (Shadow){ scene, g_ptr_array_new_with_free_func (free_node), 0,
                      g_hash_table_new (NULL, NULL) };
  capture (shadow, add_node (shadow, NULL, 0), dio_scene_get_root (scene));
  shadow->n_originals = shadow->nodes->len;
  for (guint i = 0; i < shadow->nodes->len; i++) {
    const Node *node = shadow->nodes->pdata[i];
    for (guint j = 0; j < node->parts->len; j++) {
      g_autoptr (GArray) links =
          dio_instance_list_links (scene, dio_entity_get_component (scene, node->before, j));
      for (guint k = 0; k < links->len; k++) {
        const DioLink *found = &g_array_index (links, DioLink, k);
        if (found->kind == DIO_KIND_RESOURCE)
          continue;
        Node *target = find_node (shadow, found->entity);
        const Link link = { g_strdup (found->property), target,
                            find_part (target, dio_instance_get_object (scene, found->instance)) };
        g_array_append_val (g_array_index (node->parts, Part, j).links, link);
      }
    }
  }
  return shadow;
}

void shadow_free (Shadow *shadow) {
  g_ptr_array_unref (shadow->nodes);
  g_hash_table_unref (shadow->released);
  g_free (shadow);
}

static GPtrArray *list_instances (const Shadow *shadow, const DioObject *template) {
  GPtrArray *nodes = g_ptr_array_new ();
  for (guint i = 0; i < shadow->n_originals; i++)
    if (((Node *) shadow->nodes->pdata[i])->template == template)
      g_ptr_array_add (nodes, shadow->nodes->pdata[i]);
  return nodes;
}

static guint get_position (const Node *node) {
  guint position = 0;
  g_ptr_array_find (node->parent->children, node, &position);
  return position;
}

static gboolean is_below (const Node *node, const Node *outer) {
  while (node != NULL && node != outer)
    node = node->parent;
  return node != NULL;
}

void shadow_insert (Shadow *shadow, const DioObject *parent, guint position) {
  g_autoptr (GPtrArray) parents = list_instances (shadow, parent);
  for (guint i = 0; i < parents->len; i++)
    add_node (shadow, parents->pdata[i], position);
}

static void copy_nodes (Shadow *shadow, const Node *node, Node *parent, guint position,
                        GHashTable *copies) {
  Node *copy = add_node (shadow, parent, position);
  copy->template = node->template != NULL ? dio_object_ref (node->template) : NULL;
  g_hash_table_insert (copies, (gpointer) node, copy);
  for (guint i = 0; i < node->children->len; i++)
    copy_nodes (shadow, node->children->pdata[i], copy, DIO_END, copies);
}

static void copy_subtree (Shadow *shadow, const Node *root, Node *parent, guint position) {
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  copy_nodes (shadow, root, parent, position, copies);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, copies);
  for (gpointer key, value; g_hash_table_iter_next (&iter, &key, &value);) {
    const Node *node = key;
    Node *copy = value;
    for (guint i = 0; i < node->parts->len; i++) {
      const Part *part = &g_array_index (node->parts, Part, i);
      add_part (copy, part->object, dio_value_copy (part->values));
      for (guint j = 0; j < part->links->len; j++) {
        const Link *link = &g_array_index (part->links, Link, j);
        Node *inside = g_hash_table_lookup (copies, link->target);
        const Link copied = { link->target != NULL ? g_strdup (link->property) : NULL,
                              inside != NULL ? inside : link->target, link->component };
        if (link->target != NULL)
          g_array_append_val (g_array_index (copy->parts, Part, i).links, copied);
      }
    }
  }
}

void shadow_repeat (Shadow *shadow, DioEntity entity) {
  const Node *node = find_node (shadow, entity);
  const guint position = get_position (node);
  g_autoptr (GPtrArray) parents = list_instances (shadow, node->parent->template);
  for (guint i = 0; i < parents->len; i++)
    copy_subtree (shadow, ((Node *) parents->pdata[i])->children->pdata[position],
                  parents->pdata[i], position + 1);
}

void shadow_paste (Shadow *shadow, DioEntity entity) {
  copy_subtree (shadow, find_node (shadow, entity), shadow->nodes->pdata[0], DIO_END);
}

void shadow_remove (Shadow *shadow, DioEntity entity) {
  const Node *node = find_node (shadow, entity);
  const guint position = get_position (node);
  g_autoptr (GPtrArray) parents = list_instances (shadow, node->parent->template);
  for (guint i = 0; i < parents->len; i++)
    g_ptr_array_remove_index (((Node *) parents->pdata[i])->children, position);
}

void shadow_delete (Shadow *shadow, const DioObject *entity) {
  g_autoptr (GPtrArray) nodes = list_instances (shadow, entity);
  for (guint i = 0; i < nodes->len; i++)
    g_ptr_array_remove (((Node *) nodes->pdata[i])->parent->children, nodes->pdata[i]);
}

/* The node that lies below `start` as `node` lies below `anchor`. */
static Node *find_counterpart (const Node *node, const Node *anchor, Node *start) {
  return node == anchor
             ? start
             : find_counterpart (node->parent, anchor, start)->children->pdata[get_position (node)];
}

void shadow_move (Shadow *shadow, DioEntity entity, DioEntity new_parent, guint position) {
  const Node *node = find_node (shadow, entity), *parent = find_node (shadow, new_parent),
             *anchor = node->parent;
  while (!is_below (parent, anchor))
    anchor = anchor->parent;
  const gboolean reorders = parent == node->parent;
  position = MIN (position, parent->children->len);
  position -= reorders && position > get_position (node);
  g_autoptr (GHashTable) arrivals = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) anchors = list_instances (shadow, anchor->template);
  for (guint i = 0; i < anchors->len; i++)
    g_hash_table_insert (arrivals, find_counterpart (parent, anchor, anchors->pdata[i]),
                         find_counterpart (node, anchor, anchors->pdata[i]));
  shadow_remove (shadow, entity);
  g_autoptr (GPtrArray) parents = list_instances (shadow, parent->template);
  for (guint i = 0; i < parents->len; i++) {
    Node *holder = parents->pdata[i], *arrival = g_hash_table_lookup (arrivals, holder);
    if (arrival == NULL) {
      add_node (shadow, holder, position);
      continue;
    }
    g_ptr_array_insert (holder->children, (gint) position, arrival);
    arrival->parent = holder;
    arrival->reposed = !reorders;
  }
}

void shadow_wrap (Shadow *shadow, DioEntity entity) {
  const Node *node = find_node (shadow, entity);
  const guint position = get_position (node);
  g_autoptr (GPtrArray) parents = list_instances (shadow, node->parent->template);
  for (guint i = 0; i < parents->len; i++) {
    Node *parent = parents->pdata[i],
         *child = g_ptr_array_remove_index (parent->children, position);
    child->parent = add_node (shadow, parent, position);
    child->reposed = TRUE;
    g_ptr_array_add (child->parent->children, child);
  }
}

void shadow_release (Shadow *shadow, const DioObject *component, DioEntity entity) {
  g_hash_table_add (shadow->released, (gpointer) component);
  for (guint i = 0; i < shadow->n_originals; i++) {
    const Node *node = shadow->nodes->pdata[i];
    const guint index = find_part (node, component);
    if (index != DIO_END &&
        (!DIO_HANDLE_IS_SET (entity) || DIO_HANDLE_EQUAL (entity, node->before)))
      g_array_index (node->parts, Part, index).released = TRUE;
  }
}

static gboolean pair_up (const DioScene *scene, Node *node, DioEntity entity) {
  node->after = entity;
  if (node->template == NULL && node->children->len == 0)
    return TRUE;
  gboolean fits = count_authored (scene, entity) == node->children->len;
  for (guint i = 0; fits && i < node->children->len; i++)
    fits = pair_up (scene, node->children->pdata[i], dio_entity_get_child (scene, entity, i));
  return fits;
}

/* Its index now: by the object, or in a template that is a copy, the one that it had. */
static guint locate_part (const DioScene *scene, const Node *node, guint index) {
  if (dio_entity_get_object (scene, node->after) != node->template)
    return DIO_HANDLE_IS_SET (node->after) ? index : DIO_END;
  for (guint i = 0; i < dio_entity_get_n_components (scene, node->after); i++)
    if (dio_instance_get_object (scene, dio_entity_get_component (scene, node->after, i)) ==
        g_array_index (node->parts, Part, index).object)
      return i;
  return DIO_END;
}

DioEntity shadow_follow_entity (const Shadow *shadow, DioEntity entity) {
  const Node *node = find_node (shadow, entity);
  return node != NULL ? node->after : (DioEntity){ 0 };
}

const DioObject *shadow_follow_object (const Shadow *shadow, DioEntity entity,
                                       const DioObject *object) {
  const DioScene *scene = shadow->scene;
  const Node *node = find_node (shadow, entity);
  if (node == NULL || object == node->template)
    return node != NULL ? dio_entity_get_object (scene, node->after) : NULL;
  const guint index = locate_part (scene, node, find_part (node, object));
  return index != DIO_END
             ? dio_instance_get_object (scene, dio_entity_get_component (scene, node->after, index))
             : NULL;
}

gboolean shadow_is_released (const Shadow *shadow, const DioObject *component) {
  return g_hash_table_contains (shadow->released, component);
}

static gboolean is_new (const Shadow *shadow, DioEntity entity) {
  for (guint i = 0; i < shadow->n_originals; i++)
    if (DIO_HANDLE_EQUAL (((Node *) shadow->nodes->pdata[i])->after, entity))
      return FALSE;
  return TRUE;
}

static gboolean link_holds (const Shadow *shadow, const Link *link, const GArray *links) {
  const DioScene *scene = shadow->scene;
  const DioLink *now = NULL;
  for (guint i = 0; i < links->len; i++)
    if (g_str_equal (g_array_index (links, DioLink, i).property, link->property))
      now = &g_array_index (links, DioLink, i);
  const gboolean is_broken = now == NULL || !DIO_HANDLE_IS_SET (now->entity);
  if (link->target == NULL)
    return is_broken || is_new (shadow, now->entity);
  const guint index =
      link->component != DIO_END ? locate_part (scene, link->target, link->component) : 0;
  if (!DIO_HANDLE_IS_SET (link->target->after) || index == DIO_END)
    return now != NULL && is_broken;
  n_links_followed++;
  const DioInstance component = link->component != DIO_END
                                    ? dio_entity_get_component (scene, link->target->after, index)
                                    : (DioInstance){ 0 };
  return !is_broken && DIO_HANDLE_EQUAL (now->entity, link->target->after) &&
         DIO_HANDLE_EQUAL (now->instance, component);
}

static char *compare_part (const Shadow *shadow, const Node *node, guint old_index) {
  const DioScene *scene = shadow->scene;
  const Part *part = &g_array_index (node->parts, Part, old_index);
  const guint index = locate_part (scene, node, old_index);
  if (part->released || index == DIO_END)
    return NULL;
  g_autofree char *path = dio_entity_get_path (scene, node->after);
  g_autoptr (DioValue) values = read_values (scene, node->after, index);
  const gboolean is_pose =
      g_str_equal (dio_object_get_type_name (part->object), "nap::TransformComponent");
  if (!(is_pose && node->reposed) && !dio_value_equal (values, part->values)) {
    g_autofree char *was = dio_value_to_json (part->values), *is = dio_value_to_json (values);
    return g_strdup_printf ("%s/%s was %s and is %s", path, dio_object_get_id (part->object), was,
                            is);
  }
  g_autoptr (GArray) links =
      dio_instance_list_links (scene, dio_entity_get_component (scene, node->after, index));
  for (guint i = 0; i < part->links->len; i++) {
    const Link *link = &g_array_index (part->links, Link, i);
    g_autofree char *target =
        dio_entity_get_path (scene, link->target != NULL ? link->target->after : (DioEntity){ 0 });
    if (!link_holds (shadow, link, links))
      return g_strdup_printf ("%s of %s/%s should reach “%s”", link->property, path,
                              dio_object_get_id (part->object), target);
  }
  return NULL;
}

static gboolean keeps_pose (const DioScene *scene, const Node *node) {
  for (guint i = 0; i < 16; i++)
    if (fabsf (dio_entity_get_world (scene, node->after)[i] - node->world[i]) >
        2e-3F * (1 + fabsf (node->world[i])))
      return FALSE;
  return TRUE;
}

char *shadow_compare (Shadow *shadow, gboolean poses_are_exact) {
  if (!pair_up (shadow->scene, shadow->nodes->pdata[0], dio_scene_get_root (shadow->scene)))
    return g_strdup ("the hierarchy has another shape");
  for (guint i = 0; i < shadow->nodes->len; i++) {
    const Node *node = shadow->nodes->pdata[i];
    if (!DIO_HANDLE_IS_SET (node->after))
      continue;
    for (guint j = 0; j < node->parts->len; j++) {
      char *difference = compare_part (shadow, node, j);
      if (difference != NULL)
        return difference;
    }
    g_autofree char *path = dio_entity_get_path (shadow->scene, node->after);
    if (poses_are_exact && node->reposed && !keeps_pose (shadow->scene, node))
      return g_strdup_printf ("%s has another world pose", path);
  }
  return NULL;
}
