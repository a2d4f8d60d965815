/* Tells what variants do by its effect. Which unnamed variants hold an instance's differences is no
 * difference, so all that lie on one instance are compared as one. */
#include "document/borrowed-internal.h"
#include "merge/diff-private.h"

/* The layers from `top` down to `floor`, which is not one of them. NULL where there is no instance.
 */
typedef struct {
  const DioObject *top, *floor;
  const DioObject *peer; /* The top of the stack that it is compared with, or NULL. */
} Stack;

typedef struct {
  const DioVersion *versions;
  GHashTable *moves;
  GPtrArray *differences;
} Differ;

static DioMatchedObject *get_matched (const Differ *self, DioSide side, const DioObject *object) {
  return dio_version_get_matched (&self->versions[side], object);
}

/* What an object is in the other version, or NULL. */
static const DioObject *get_counterpart (const Differ *self, DioSide side,
                                         const DioObject *object) {
  const DioMatchedObject *matched = get_matched (self, side, object);
  const DioPart *part =
      matched != NULL ? matched->in.parts[side == DIO_BASE ? DIO_OURS : DIO_BASE] : NULL;
  return part != NULL ? part->object : NULL;
}

/* Whether it is an unnamed layer that the instance has in this version only. Other instances may
 * have it in both, since a duplicate shares the layers of its original. */
static gboolean is_lone_layer (const Differ *self, DioSide side, Stack stack,
                               const DioObject *layer) {
  return dio_template_is_unnamed (layer) && !dio_template_inherits (stack.floor, layer) &&
         !dio_template_inherits (stack.peer, get_counterpart (self, side, layer));
}

static char *quote_name (const DioObject *entity) {
  g_autoptr (DioValue) name = dio_value_new_string (dio_template_get_name (entity));
  return dio_value_to_json (name);
}

static const char *get_own_name (Stack stack) {
  return dio_template_is_unnamed (stack.top) && !g_str_equal (dio_template_get_name (stack.top),
                                                              dio_template_get_name (stack.floor))
             ? dio_template_get_name (stack.top)
             : NULL;
}

static void compare_names (const Differ *self, const char *path, Stack old, Stack new) {
  if (g_strcmp0 (get_own_name (old), get_own_name (new)) != 0 &&
      (old.top == NULL ||
       !g_str_equal (dio_template_get_name (old.top), dio_template_get_name (new.top))))
    dio_differences_add (self->differences,
                         (DioDifference){ DIO_DIFFERENCE_CHANGED, g_strdup (path),
                                          g_strdup ("Name"),
                                          quote_name (old.top != NULL ? old.top : new.floor),
                                          quote_name (new.top) });
}

/* Whether the stack drops a component from below, or brings one back. */
static gboolean flips (Stack stack, const DioObject *component) {
  const DioObject *holder = component != NULL ? component->holder : NULL;
  return dio_template_inherits (stack.top, holder) &&
         dio_template_has_component (stack.top, component) !=
             dio_template_has_component (
                 dio_template_inherits (stack.floor, holder) ? stack.floor : holder, component);
}

/* Those that a layer adds are objects, and listed as such. */
static void compare_components (const Differ *self, const char *path, Stack old, Stack new) {
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (new.top, layers);
  for (guint i = 0; i < n_layers; i++) {
    for (guint j = 0; j < dio_template_count_own_components (layers[i]); j++) {
      const DioObject *component = dio_object_get_embedded (layers[i], j);
      const DioObject *before = get_counterpart (self, DIO_OURS, component);
      if (flips (old, before) != flips (new, component))
        dio_differences_add (self->differences,
                             (DioDifference){ dio_template_has_component (new.top, component)
                                                  ? DIO_DIFFERENCE_ADDED
                                                  : DIO_DIFFERENCE_REMOVED,
                                              g_strjoin ("/", path, component->data->id, NULL) });
    }
  }
}

/* Whether the component is listed as an object that has come to this instance, or has left it. */
static gboolean is_listed (const Differ *self, DioSide side, const char *path,
                           const DioObject *component) {
  const DioObject *other = get_counterpart (self, side, component);
  if (other != NULL && other->holder == get_counterpart (self, side, component->holder))
    return FALSE;
  g_autofree char *first = NULL, *property = NULL;
  dio_object_describe (component->holder, "", &first, &property);
  return side == DIO_BASE || g_str_equal (first, path);
}

/* The components that come or go with a layer that other instances share. */
static void add_shared_components (const Differ *self, DioSide side, const char *path,
                                   Stack stack) {
  DioLayers layers;
  const guint n_layers = stack.top != NULL ? dio_template_list_layers (stack.top, layers) : 0;
  for (guint at = 0; at < n_layers; at++) {
    const DioObject *layer = layers[at];
    if (!is_lone_layer (self, side, stack, layer))
      continue;
    for (guint i = 0; i < dio_template_count_own_components (layer); i++) {
      const DioObject *component = dio_object_get_embedded (layer, i),
                      *other = get_counterpart (self, side, component);
      if (dio_template_has_component (stack.top, component) &&
          (other == NULL || !dio_template_inherits (stack.peer, other->holder)) &&
          !is_listed (self, side, path, component))
        dio_differences_add (
            self->differences,
            (DioDifference){ side == DIO_BASE ? DIO_DIFFERENCE_REMOVED : DIO_DIFFERENCE_ADDED,
                             g_strjoin ("/", path, component->data->id, NULL) });
    }
  }
}

static char *describe_child (const char *path, const DioObject *parent, guint position) {
  guint count = 0;
  const guint ordinal = dio_template_get_ordinal (parent, position, &count);
  return g_strdup_printf (count > 1 ? "%s/%s:%u" : "%s/%s", path,
                          dio_template_get_child_id (parent, position), ordinal);
}

/* What the child would be without the stack's changes. */
static const DioObject *get_usual_child (Stack stack, guint position) {
  return dio_template_get_child (position < dio_template_get_n_children (stack.floor)
                                     ? stack.floor
                                     : dio_template_find_origin (stack.top, position),
                                 position);
}

/* Whether it is the own child of an unnamed variant that only one version has. */
static gboolean is_lone (const DioMatchedChild *child) {
  DioPart *const *parts = child->siblings->parent->in.parts;
  return dio_matched_is_unnamed (child->siblings->parent) &&
         (parts[DIO_BASE] == NULL || parts[DIO_OURS] == NULL);
}

static const DioMatchedChild *find_child (const Differ *self, DioSide side, Stack stack,
                                          guint position) {
  const DioPart *part = dio_version_find_child (&self->versions[side], stack.top, position);
  return part != NULL ? part->as_child : NULL;
}

/* Whether the child comes or goes with an unnamed layer, so that no list of children shows it. */
static gboolean has_lone (const Differ *self, DioSide side, Stack stack, guint position) {
  const DioMatchedChild *child = find_child (self, side, stack, position);
  if (position < dio_template_get_n_children (stack.floor) || child == NULL)
    return FALSE;
  return is_lone (child) ||
         (child->in.parts[DIO_BASE] != NULL && child->in.parts[DIO_OURS] != NULL &&
          is_lone_layer (self, side, stack, dio_template_find_origin (stack.top, position)));
}

static Stack get_stack (const Differ *self, DioSide side, Stack parent, guint position) {
  const DioObject *top = dio_template_get_child (parent.top, position),
                  *usual = top != NULL ? get_usual_child (parent, position) : NULL,
                  *named = dio_template_get_named (top);
  return (Stack){ top, dio_template_inherits (top, usual) &&
                               dio_template_get_named (usual) == named &&
                               !has_lone (self, side, parent, position)
                           ? usual
                           : named };
}

/* Where the old stack has the child at that position of the new one, or DIO_END. The own children
 * of two unnamed variants pair in order, and `taken` has those that did. */
static guint find_old_position (const Differ *self, Stack old, Stack new, guint position,
                                guint8 *taken) {
  const guint length = dio_template_get_n_children (old.top);
  const DioMatchedChild *child = find_child (self, DIO_OURS, new, position);
  if (child != NULL && child->in.parts[DIO_BASE] != NULL) {
    const guint found = dio_part_get_position (child->in.parts[DIO_BASE]);
    if (found < length && find_child (self, DIO_BASE, old, found) == child)
      return found;
  }
  for (guint i = dio_template_get_n_children (old.floor);
       i < length && has_lone (self, DIO_OURS, new, position); i++) {
    if (!taken[i] && has_lone (self, DIO_BASE, old, i) &&
        find_child (self, DIO_BASE, old, i)->siblings->entity == child->siblings->entity) {
      taken[i] = TRUE;
      return i;
    }
  }
  return DIO_END;
}

static void compare_stacks (const Differ *self, const char *path, Stack old, Stack new);

static void compare_child (const Differ *self, const char *path, Stack old, guint old_position,
                           Stack new, guint position) {
  const gboolean is_own = has_lone (self, DIO_OURS, new, position);
  const Stack before = get_stack (self, DIO_BASE, old, old_position),
              after = get_stack (self, DIO_OURS, new, position);
  if (!is_own && after.top == get_usual_child (new, position) &&
      (old_position == DIO_END || before.top == get_usual_child (old, old_position)))
    return;
  g_autofree char *inner = describe_child (path, new.top, position);
  /* A child that has only just come is compared with what the base gives. */
  const gboolean is_new = old_position == DIO_END;
  const DioObject *was = dio_template_get_named (
                      !is_new ? before.top : (is_own ? NULL : get_usual_child (new, position))),
                  *is = dio_template_get_named (after.top);
  if ((was == NULL) != (is == NULL))
    dio_differences_add (self->differences, (DioDifference){ is != NULL ? DIO_DIFFERENCE_ADDED
                                                                        : DIO_DIFFERENCE_REMOVED,
                                                             g_strdup (inner) });
  else if (is != NULL && get_matched (self, is_new ? DIO_OURS : DIO_BASE, was) !=
                             get_matched (self, DIO_OURS, is))
    dio_differences_add (self->differences,
                         (DioDifference){ DIO_DIFFERENCE_CHANGED, g_strdup (inner), NULL,
                                          g_strdup (was->data->id), g_strdup (is->data->id) });
  compare_stacks (self, inner, before, after);
}

static void compare_stacks (const Differ *self, const char *path, Stack old, Stack new) {
  if (new.top == NULL || new.floor == NULL || (old.top == old.floor && new.top == new.floor))
    return;
  old.peer = new.top;
  new.peer = old.top;
  compare_names (self, path, old, new);
  compare_components (self, path, old, new);
  add_shared_components (self, DIO_OURS, path, new);
  add_shared_components (self, DIO_BASE, path, old);
  const guint length = dio_template_get_n_children (old.top);
  g_autofree guint8 *taken = g_new0 (guint8, length + 1);
  for (guint i = 0; i < dio_template_get_n_children (new.top); i++)
    compare_child (self, path, old, find_old_position (self, old, new, i, taken), new, i);
  for (guint i = dio_template_get_n_children (old.floor); i < length; i++)
    if (!taken[i] && has_lone (self, DIO_BASE, old, i) &&
        !g_hash_table_contains (self->moves, find_child (self, DIO_BASE, old, i)))
      dio_differences_add (self->differences, (DioDifference){ DIO_DIFFERENCE_REMOVED,
                                                               describe_child (path, old.top, i) });
}

static Stack get_listed_stack (const DioPart *child) {
  const DioObject *top = child != NULL ? dio_template_get_child (child->parent->parent->object,
                                                                 dio_part_get_position (child))
                                       : NULL;
  return (Stack){ top, dio_template_get_named (top) };
}

static Stack get_variant_stack (const DioPart *variant) {
  const DioObject *base = variant != NULL ? dio_template_get_base (variant->object) : NULL;
  return (Stack){ base != NULL ? variant->object : NULL, base };
}

void dio_comparison_diff_variants (const DioComparison *comparison, GHashTable *moves,
                                   GPtrArray *differences) {
  const Differ self = { comparison->versions, moves, differences };
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, comparison->objects) {
    const DioPart *new = matched->in.parts[DIO_OURS];
    if (new == NULL || dio_object_is_borrowed (new->object))
      continue;
    if (!dio_matched_is_unnamed (matched))
      compare_stacks (&self, new->object->data->id, get_variant_stack (matched->in.parts[DIO_BASE]),
                      get_variant_stack (new));
    DioPart *children = dio_matched_get_child_lists (matched).parts[DIO_OURS];
    DIO_PART_FOREACH (child, children) {
      const DioMatchedChild *left = g_hash_table_lookup (moves, child->as_child);
      const Stack before = get_listed_stack (
                      (left != NULL ? left : child->as_child)->in.parts[DIO_BASE]),
                  after = get_listed_stack (child);
      if (is_lone (child->as_child) || (before.top == before.floor && after.top == after.floor))
        continue;
      g_autofree char *path = dio_part_describe_child (child);
      compare_stacks (&self, path, before, after);
    }
  }
}
