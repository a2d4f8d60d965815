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
  gboolean released, gone;
} Part;

struct Node {
  DioEntity before, after;
  DioObject *template; /* NULL for one that the edit makes. */
  Node *parent;
  GPtrArray *children;
  GArray *parts;
  float world[16];
  char *name;   /* NULL unless it was given one. */
  int n_gained; /* Components. */
  gboolean reposed;
  gboolean is_hole; /* A dropped child, which keeps its position. */
  gboolean is_open; /* Anything may happen in it. */
};

struct Shadow {
  DioScene *scene;
  GPtrArray *nodes; /* Owns them; the first is the root. */
  guint n_originals;
  GHashTable *released;
  gboolean counts_parts, mends, has_opened_others;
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
  g_free (node->name);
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
    if (DIO_HANDLE_IS_SET (dio_entity_get_child (scene, entity, i)))
      add_authored (scene, dio_entity_get_child (scene, entity, i), entities);
}

GArray *test_list_authored (const DioScene *scene) {
  GArray *entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  add_authored (scene, dio_scene_get_root (scene), entities);
  return entities;
}

static const char *get_given_name (const DioScene *scene, DioEntity entity) {
  const DioObject *named = dio_template_get_named (dio_entity_get_object (scene, entity));
  const char *name = dio_entity_get_name (scene, entity);
  return named != NULL && !g_str_equal (name, dio_object_get_id (named)) ? name : NULL;
}

static void capture (Shadow *shadow, Node *node, DioEntity entity) {
  const DioScene *scene = shadow->scene;
  node->is_hole = !DIO_HANDLE_IS_SET (entity);
  if (node->is_hole)
    return;
  node->name = g_strdup (get_given_name (scene, entity));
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
    if (dio_template_inherits (((Node *) shadow->nodes->pdata[i])->template, template))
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
    add_node (shadow, parents->pdata[i], MAX (position, dio_template_get_n_inherited (parent)));
}

/* The template that an edit of its parent changes. */
static const DioObject *find_lister (const Node *node) {
  const DioObject *parent = node->parent->template;
  while (dio_template_is_unnamed (parent) &&
         get_position (node) < dio_template_get_n_inherited (parent))
    parent = dio_template_get_base (parent);
  return parent;
}

static void copy_nodes (Shadow *shadow, const Node *node, Node *parent, guint position,
                        GHashTable *copies) {
  Node *copy = add_node (shadow, parent, position);
  copy->template = node->template != NULL ? dio_object_ref (node->template) : NULL;
  copy->is_hole = node->is_hole;
  copy->name = g_strdup (node->name);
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
  const DioObject *lister = find_lister (node);
  const guint position = get_position (node);
  g_autoptr (GPtrArray) parents = list_instances (shadow, find_lister (node));
  /* The inner ones first, where a variant has its base below it. */
  for (guint i = parents->len; i-- > 0;)
    copy_subtree (shadow, ((Node *) parents->pdata[i])->children->pdata[position],
                  parents->pdata[i], MAX (position + 1, dio_template_get_n_inherited (lister)));
}

void shadow_paste (Shadow *shadow, DioEntity entity) {
  copy_subtree (shadow, find_node (shadow, entity), shadow->nodes->pdata[0], DIO_END);
}

static void add_hole (Shadow *shadow, Node *parent, guint position) {
  add_node (shadow, parent, position)->is_hole = TRUE;
}

void shadow_remove (Shadow *shadow, DioEntity entity) {
  const Node *node = find_node (shadow, entity);
  const DioObject *lister = find_lister (node);
  const guint position = get_position (node);
  g_autoptr (GPtrArray) parents = list_instances (shadow, lister);
  for (guint i = 0; i < parents->len; i++) {
    g_ptr_array_remove_index (((Node *) parents->pdata[i])->children, position);
    if (position < dio_template_get_n_inherited (lister))
      add_hole (shadow, parents->pdata[i], position);
  }
}

void shadow_delete (Shadow *shadow, const DioObject *entity) {
  for (guint i = 0; i < shadow->n_originals; i++) {
    const Node *node = shadow->nodes->pdata[i];
    for (guint j = node->children->len; j-- > 0;) {
      const DioObject *origin = node->template;
      while (j < dio_template_get_n_inherited (origin))
        origin = dio_template_get_base (origin);
      if (dio_template_inherits (dio_template_get_child (origin, j), entity) ||
          dio_template_inherits (dio_template_get_child (node->template, j), entity))
        g_ptr_array_remove_index (node->children, j);
    }
  }
}

/* The node that lies below `start` as `node` lies below `anchor`, or NULL. */
static Node *find_counterpart (const Node *node, const Node *anchor, Node *start) {
  if (node == anchor)
    return start;
  const Node *parent = find_counterpart (node->parent, anchor, start);
  return parent != NULL && get_position (node) < parent->children->len
             ? parent->children->pdata[get_position (node)]
             : NULL;
}

/* The same among templates. */
static const DioObject *find_template (const Node *node, const Node *anchor,
                                       const DioObject *start) {
  return node == anchor ? start
                        : dio_template_get_child (find_template (node->parent, anchor, start),
                                                  get_position (node));
}

typedef struct {
  const Node *node, *parent, *anchor;
  const DioObject *lister, *target;
} Move;

static gboolean has_both_ends (const Move *move, const DioObject *template) {
  return dio_template_inherits (find_template (move->node->parent, move->anchor, template),
                                move->lister) &&
         dio_template_inherits (find_template (move->parent, move->anchor, template), move->target);
}

/* For each new parent to which the move carries a child, that child. */
static GHashTable *list_arrivals (const Shadow *shadow, const Move *move) {
  const DioObject *template = move->anchor->template;
  for (const DioObject *base = template; base != NULL; base = dio_template_get_base (base))
    template = has_both_ends (move, base) ? base : template;
  GHashTable *arrivals = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) anchors = list_instances (shadow, template);
  for (guint i = 0; i < anchors->len; i++)
    if (has_both_ends (move, ((const Node *) anchors->pdata[i])->template))
      g_hash_table_insert (arrivals,
                           find_counterpart (move->parent, move->anchor, anchors->pdata[i]),
                           find_counterpart (move->node, move->anchor, anchors->pdata[i]));
  return arrivals;
}

void shadow_move (Shadow *shadow, DioEntity entity, DioEntity new_parent, guint position) {
  Move move = { find_node (shadow, entity), find_node (shadow, new_parent) };
  if (is_below (move.parent, move.node))
    return;
  for (move.anchor = move.node->parent; !is_below (move.parent, move.anchor);)
    move.anchor = move.anchor->parent;
  move.lister = find_lister (move.node);
  move.target = dio_template_is_unnamed (move.lister) &&
                        dio_template_inherits (move.parent->template, move.lister)
                    ? move.lister
                    : dio_template_get_named (move.parent->template);
  const gboolean closes_up =
      get_position (move.node) >= dio_template_get_n_inherited (move.lister) &&
      dio_template_inherits (move.target, move.lister);
  position = CLAMP (position, dio_template_get_n_inherited (move.target),
                    dio_template_get_n_children (move.target));
  position -= closes_up && position > get_position (move.node);
  g_autoptr (GHashTable) arrivals = list_arrivals (shadow, &move);
  shadow_remove (shadow, entity);
  g_autoptr (GPtrArray) parents = list_instances (shadow, move.target);
  for (guint i = 0; i < parents->len; i++) {
    Node *holder = parents->pdata[i], *arrival = g_hash_table_lookup (arrivals, holder);
    if (arrival == NULL) {
      add_node (shadow, holder, position);
      continue;
    }
    g_ptr_array_insert (holder->children, (gint) position, arrival);
    arrival->parent = holder;
    arrival->reposed = move.lister != move.target;
  }
}

void shadow_wrap (Shadow *shadow, DioEntity entity) {
  const Node *node = find_node (shadow, entity);
  const guint position = get_position (node),
              n_inherited = dio_template_get_n_inherited (find_lister (node));
  g_autoptr (GPtrArray) parents = list_instances (shadow, find_lister (node));
  for (guint i = 0; i < parents->len; i++) {
    Node *parent = parents->pdata[i],
         *child = g_ptr_array_remove_index (parent->children, position);
    if (position < n_inherited)
      add_hole (shadow, parent, position);
    child->parent = add_node (shadow, parent, MAX (position, n_inherited));
    child->reposed = TRUE;
    g_ptr_array_add (child->parent->children, child);
  }
}

void shadow_vary (Shadow *shadow, DioEntity entity, DioVariationKind kind,
                  const DioObject *component, guint position) {
  Node *node = find_node (shadow, entity);
  shadow->counts_parts = TRUE;
  if (kind == DIO_VARIATION_ADDED_COMPONENT) {
    node->n_gained++;
  } else if (kind == DIO_VARIATION_DROPPED_COMPONENT) {
    node->n_gained--;
    g_array_index (node->parts, Part, find_part (node, component)).gone = TRUE;
  } else if (kind == DIO_VARIATION_ADDED_CHILD) {
    add_node (shadow, node, position);
  } else if (kind == DIO_VARIATION_DROPPED_CHILD) {
    g_ptr_array_remove_index (node->children, position);
  } else if (kind == DIO_VARIATION_SWITCHED_CHILD) {
    Node *child = node->children->pdata[position];
    child->is_open = TRUE;
    child->is_hole = FALSE;
  }
}

void shadow_name (Shadow *shadow, DioEntity entity, const char *name) {
  Node *node = find_node (shadow, entity);
  g_free (node->name);
  node->name = g_strdup (name);
  shadow->counts_parts = TRUE;
}

void shadow_mend (Shadow *shadow) {
  shadow->mends = TRUE;
}

void shadow_open_others (Shadow *shadow, DioEntity entity) {
  const Node *node = find_node (shadow, entity);
  const DioObject *base = node->template;
  while (dio_template_get_base (base) != NULL)
    base = dio_template_get_base (base);
  g_autoptr (GPtrArray) others = list_instances (shadow, base);
  for (guint i = 0; i < others->len; i++)
    ((Node *) others->pdata[i])->is_open = others->pdata[i] != node;
  shadow->counts_parts = shadow->mends = shadow->has_opened_others = TRUE;
}

gboolean shadow_has_opened_others (const Shadow *shadow) {
  return shadow->has_opened_others;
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

/* Holes do not count. */
static gboolean pair_up (const DioScene *scene, Node *node, DioEntity entity) {
  node->after = entity;
  if (node->is_open || (node->template == NULL && node->children->len == 0))
    return TRUE;
  const guint length = count_authored (scene, entity);
  guint next = 0;
  for (guint i = 0; i <= node->children->len; i++) {
    while (next < length && !DIO_HANDLE_IS_SET (dio_entity_get_child (scene, entity, next)))
      next++;
    Node *child = i < node->children->len ? node->children->pdata[i] : NULL;
    if (child != NULL && !child->is_hole &&
        (next == length || !pair_up (scene, child, dio_entity_get_child (scene, entity, next++))))
      return FALSE;
  }
  return next == length;
}

static gboolean lies_open (const Node *node) {
  while (node != NULL && !node->is_open)
    node = node->parent;
  return node != NULL;
}

/* Its index now: by the object, or in a template that is a copy, the one that it had. */
static guint locate_part (const DioScene *scene, const Node *node, guint index) {
  const Part *part = &g_array_index (node->parts, Part, index);
  if (part->gone || !DIO_HANDLE_IS_SET (node->after))
    return DIO_END;
  for (guint i = 0; i < dio_entity_get_n_components (scene, node->after); i++)
    if (dio_instance_get_object (scene, dio_entity_get_component (scene, node->after, i)) ==
        part->object)
      return i;
  return dio_entity_get_object (scene, node->after) != node->template ? index : DIO_END;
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

gboolean shadow_is_open (const Shadow *shadow, DioEntity entity) {
  return lies_open (find_node (shadow, entity));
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
    return is_broken || shadow->mends || is_new (shadow, now->entity);
  if (lies_open (link->target))
    return TRUE;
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
    if (!DIO_HANDLE_IS_SET (node->after) || node->is_open)
      continue;
    for (guint j = 0; j < node->parts->len; j++) {
      char *difference = compare_part (shadow, node, j);
      if (difference != NULL)
        return difference;
    }
    g_autofree char *path = dio_entity_get_path (shadow->scene, node->after);
    if (node->template != NULL &&
        g_strcmp0 (node->name, get_given_name (shadow->scene, node->after)) != 0)
      return g_strdup_printf ("%s has another name", path);
    if (shadow->counts_parts && node->template != NULL &&
        dio_entity_get_n_components (shadow->scene, node->after) !=
            node->parts->len + node->n_gained)
      return g_strdup_printf ("%s has other components", path);
    if (poses_are_exact && node->reposed && !keeps_pose (shadow->scene, node))
      return g_strdup_printf ("%s has another world pose", path);
  }
  return NULL;
}
