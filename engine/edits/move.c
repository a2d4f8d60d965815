/* Moving a child or a component to another parent.
 *
 * Templates change, so a move happens in every instance of the nearest entity or scene that holds
 * both ends: the anchor. Other instances of the old parent lose the child, and other instances of
 * the new parent gain one. */
#include "document/borrowed-internal.h"
#include "edits/keepers-private.h"
#include "edits/placing-internal.h"
#include "edits/variations-internal.h"
#include "edits/variations-private.h"
#include "structure/relisting-private.h"

typedef struct {
  const DioPlace *from; /* The child, or the component's entity. */
  const DioPlace *to;   /* The new parent, as it is before. */
  const char *component;
  DioMoveEnds ends; /* For a component, the parents are the entities that lose and get it. */
  guint old_position, new_position; /* The latter as it is afterwards. */
} Move;

static gboolean has_levels (const DioPlace *place, guint start, const DioPlace *wanted,
                            guint skip) {
  const guint length = wanted->depth - skip;
  return place->depth >= start + length &&
         (length == 0 || memcmp (place->positions + start, wanted->positions + skip,
                                 length * sizeof (guint)) == 0);
}

/* The depth at which the place passes through `template` or an heir, or DIO_END. */
static guint find_depth (const DioPlace *place, const DioObject *template) {
  return dio_template_inherits (dio_place_get_object (place), template)
             ? place->depth
             : dio_place_find_level_before (place, template, place->depth);
}

/* How many levels lead from a place's root to the template that loses what is moved. */
static guint measure_parent (const Move *self, guint end) {
  return end - (self->component == NULL);
}

/* Whether a template, taken as the anchor, has both parents where the move has them. */
static gboolean has_both_ends (const Move *self, DioObject *anchor) {
  g_autoptr (DioPlace) from = dio_place_reroot (self->from, self->ends.anchor_depth, anchor);
  g_autoptr (DioPlace) to = dio_place_reroot (self->to, self->ends.anchor_depth, anchor);
  return dio_template_inherits (dio_place_get_object_at (from, measure_parent (self, from->depth)),
                                self->ends.old_parent) &&
         dio_place_has (to, self->ends.new_parent);
}

/* Of the layers of the instance around both ends, the first that has both; and with `inner`, that
 * has this template or an heir at `level` on the way to what is moved. */
static DioObject *find_anchor (const Move *self, const DioObject *inner, guint level) {
  if (self->ends.anchor_depth == DIO_END)
    return NULL;
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (
      dio_place_get_object_at (self->from, self->ends.anchor_depth), layers);
  for (guint i = 0; i + 1 < n_layers; i++) {
    g_autoptr (DioPlace) from = dio_place_reroot (self->from, self->ends.anchor_depth, layers[i]);
    if (has_both_ends (self, layers[i]) &&
        (inner == NULL ||
         dio_template_inherits (dio_place_get_object_at (from, level - self->ends.anchor_depth),
                                inner)))
      return layers[i];
  }
  return layers[n_layers - 1];
}

/* What the move does to the levels of a place from `first` on, where it does not carry them along.
 */
static gboolean shift (const Move *self, DioPlace *place, guint first) {
  if (self->component != NULL)
    return TRUE;
  const DioObject *next = dio_place_get_object_at (place, first);
  for (guint level = first; level < place->depth; level++) {
    const DioObject *parent = next;
    guint *position = &place->positions[level];
    next = dio_template_get_child (parent, *position);
    const gboolean loses = dio_template_inherits (parent, self->ends.old_parent);
    if (loses && *position == self->old_position)
      return FALSE;
    *position -= loses && !self->ends.drops && *position > self->old_position;
    *position +=
        dio_template_inherits (parent, self->ends.new_parent) && *position >= self->new_position;
  }
  return TRUE;
}

/* What leaves a template that no scene lists is carried along from where that is made. A component
 * goes to the instance of its new entity that is nearest to the host. */
static DioPlace *find_hosted_destination (const Move *self, const DioPlace *place, guint *end) {
  if (place->which != DIO_WHICH_OWN || self->from->root->role == DIO_ROLE_SCENE)
    return NULL;
  if (self->component == NULL) {
    const guint level = dio_place_find_level (place, self->ends.old_parent);
    *end = level + 1;
    return self->ends.anchor_depth == DIO_END && level != DIO_END &&
                   place->positions[level] == self->old_position
               ? dio_place_copy (self->to)
               : NULL;
  }
  *end = place->depth;
  DioPlace *nearest = NULL;
  for (const DioPlace *host = place->host; host != NULL && nearest == NULL; host = host->host)
    nearest = dio_template_find_nearest (dio_place_get_object (self->to), host);
  return nearest != NULL ? nearest : dio_place_copy (self->to);
}

/* The level at which an instance of the anchor carries the place along, or DIO_END. */
static guint find_start (const Move *self, const DioPlace *place) {
  if (self->ends.anchor == NULL)
    return dio_places_share_start (place, self->from) && has_levels (place, 0, self->from, 0)
               ? 0
               : DIO_END;
  DioObject *template = place->root;
  for (guint level = 0; level <= place->depth; level++) {
    template =
        level > 0 ? dio_template_get_child (template, place->positions[level - 1]) : template;
    if (dio_template_inherits (template, self->ends.anchor) &&
        has_levels (place, level, self->from, self->ends.anchor_depth) &&
        has_both_ends (self, template))
      return level;
  }
  return DIO_END;
}

/* For a place that the move carries along: where its new parent is now, and in `end` how many of
 * its levels lead to what is moved. */
static DioPlace *find_destination (const Move *self, const DioPlace *place, guint *end) {
  const guint anchor_depth = self->ends.anchor != NULL ? self->ends.anchor_depth : 0;
  const guint start = find_start (self, place);
  if (start != DIO_END) {
    *end = start + self->from->depth - anchor_depth;
    g_autoptr (DioPlace) anchor = dio_place_new_ancestor (place, start);
    return self->ends.anchor != NULL ? dio_place_join (anchor, self->to, anchor_depth)
                                     : dio_place_copy (self->to);
  }
  if (place->host != NULL)
    return find_hosted_destination (self, place, end);
  /* An override in a template between the anchor and the child has to move out to the anchor. */
  const guint level = find_depth (self->from, place->root);
  if (level == DIO_END || level <= anchor_depth ||
      (level == self->from->depth && self->component == NULL) ||
      !has_levels (place, 0, self->from, level))
    return NULL;
  *end = self->from->depth - level;
  if (!dio_template_inherits (dio_place_get_object_at (place, measure_parent (self, *end)),
                              self->ends.old_parent))
    return NULL;
  return dio_place_reroot (self->to, anchor_depth,
                           self->ends.anchor != NULL ? find_anchor (self, place->root, level)
                                                     : self->to->root);
}

static gboolean map_move (DioAddress *address, gconstpointer data) {
  const Move *self = data;
  if (self->component != NULL && g_strcmp0 (address->component, self->component) != 0)
    return TRUE;
  guint end = 0;
  g_autoptr (DioPlace) parent = find_destination (self, address->place, &end);
  if (parent == NULL)
    return self->component != NULL ? dio_place_has (address->place, self->ends.new_parent)
                                   : shift (self, address->place, 0);
  if (!shift (self, parent, 0) || !shift (self, address->place, end))
    return FALSE;
  if (self->component == NULL)
    dio_place_push (parent, self->new_position);
  g_autoptr (DioPlace) old = address->place;
  address->place = dio_place_join (parent, old, end);
  return TRUE;
}

/* A pose to restore: first the anchor template's own, then that of each instance. */
typedef struct {
  float world[16];
} Pose;

/* Whether a transform on the way from one instance of the anchor down to `end` is overridden from
 * outside the anchor. If none is, that instance needs what the template does. */
static gboolean has_own_pose (const Move *self, const DioPlace *anchor, const DioPlace *end) {
  if (dio_place_get_object (anchor) != self->ends.anchor)
    return TRUE;
  g_autoptr (DioPlace) place = dio_place_copy (anchor);
  for (guint level = self->ends.anchor_depth; level < end->depth; level++) {
    dio_place_push (place, end->positions[level]);
    const DioObject *transform =
        dio_template_find_component (dio_place_get_object (place), DIO_TRANSFORM_TYPE);
    if (transform == NULL)
      continue;
    g_autoptr (GArray) patches = dio_place_list_patches (place, transform);
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
      if (patch->level < anchor->depth || patch->holder->role == DIO_ROLE_ENTRY)
        return TRUE;
  }
  return FALSE;
}

static void note_poses (const Move *self, GPtrArray *places, GArray *poses) {
  DioObject *anchor = self->ends.anchor;
  /* A library's templates have instances in other files too. */
  if (anchor != NULL &&
      (dio_template_count_places (anchor, NULL) > 1 ||
       (anchor->role == DIO_ROLE_ENTITY && dio_document_is_library (anchor->document)))) {
    g_autoptr (GPtrArray) anchors = dio_template_list_places (anchor, NULL);
    g_ptr_array_insert (anchors, 0, dio_place_new (anchor));
    for (guint i = 0; i < anchors->len; i++) {
      g_autoptr (DioPlace) place =
          dio_place_join (anchors->pdata[i], self->from, self->ends.anchor_depth);
      if (dio_place_get_object (place) != NULL &&
          has_both_ends (self, dio_place_get_object (anchors->pdata[i])) &&
          (i == 0 || has_own_pose (self, anchors->pdata[i], self->from) ||
           has_own_pose (self, anchors->pdata[i], self->to)))
        g_ptr_array_add (places, g_steal_pointer (&place));
    }
  }
  g_ptr_array_add (places, dio_place_copy (self->from));
  g_array_set_size (poses, places->len);
  for (guint i = 0; i < places->len; i++)
    dio_place_compute_world (places->pdata[i], g_array_index (poses, Pose, i).world);
}

static gboolean restore_poses (const GPtrArray *places, const GArray *poses, GError **error) {
  const DioPlace *first = places->pdata[0];
  GPtrArray *notes = first->root->document->notes;
  const guint most_notes = notes->len + 1;
  for (guint i = 0; i < places->len; i++) {
    const DioPlace *place = places->pdata[i];
    const DioObject *entity = dio_place_get_object (place);
    const DioObject *transform = dio_template_find_component (entity, DIO_TRANSFORM_TYPE);
    g_autoptr (GArray) patches =
        transform != NULL ? dio_place_list_patches (place, transform) : NULL;
    /* If the anchor is the only instance of the template, there is nothing to tell apart. */
    const gboolean is_sole_instance =
        i == 0 && places->len > 1 && (patches == NULL || patches->len == 0) &&
        !dio_document_is_library (entity->document) &&
        dio_template_count_places (entity, NULL) == dio_template_count_places (place->root, NULL);
    if (!(dio_document_keeps_inside (entity->document)
              ? dio_edit_place_world
              : dio_edit_set_world) (place, is_sole_instance ? DIO_SCOPE_TEMPLATE : DIO_SCOPE_AUTO,
                                     g_array_index (poses, Pose, i).world, error))
      return FALSE;
    g_ptr_array_set_size (notes, (gint) MIN (notes->len, most_notes));
  }
  return TRUE;
}

/* Overrides that had lost their target before go along with those that the entry still had. */
static DioValue *read_strays (const DioObject *entry) {
  DioValue *strays = dio_value_new_array ();
  for (guint orphaned = 0; orphaned < 2; orphaned++) {
    for (guint i = 0; i < dio_holder_get_sets (entry, orphaned)->length; i++)
      if (orphaned || dio_holder_resolve (entry, dio_holder_get_set (entry, FALSE, i)->target, NULL,
                                          NULL) == NULL)
        dio_value_append (strays, dio_holder_read_set (entry, orphaned, i));
  }
  return strays;
}

static void note_other_instances (const Move *self, const DioObject *entity) {
  const guint64 n_moved =
      self->ends.anchor != NULL ? dio_template_count_instances (self->ends.anchor) : 1;
  const guint64 n_old = dio_template_count_instances (self->ends.old_parent);
  if (n_old > n_moved)
    dio_note (entity->document, DIO_PROBLEM_OTHER, self->ends.old_parent, "",
              g_dngettext (GETTEXT_PACKAGE, "“%s” has also left %u other instance of this template",
                           "“%s” has also left %u other instances of this template",
                           n_old - n_moved),
              entity->data->id, (guint) (n_old - n_moved));
}

/* Whether the instance has to get a list of its own for a move within that scope. */
static gboolean needs_own (const DioPlace *parent, DioScope scope) {
  return scope != DIO_SCOPE_TEMPLATE && parent->depth > 0 &&
         dio_place_shares_holder (parent, dio_template_get_named (dio_place_get_object (parent)));
}

/* Returns the new place, and keeps those in `tracked` current. */
static DioPlace *move_one (const DioEdit *edit, const DioPlace *given_from,
                           const DioPlace *given_to, guint position, DioScope scope,
                           GPtrArray *tracked, GError **error) {
  g_autoptr (DioPlace) from = dio_place_copy (given_from);
  g_autoptr (DioPlace) to = dio_place_copy (given_to);
  g_autoptr (DioPlace) above = dio_place_new_ancestor (from, from->depth - 1);
  const gboolean stays = dio_place_equal (above, to),
                 loses_alone = !stays && needs_own (above, scope),
                 gains_alone = !stays && needs_own (to, scope);
  if ((loses_alone && dio_place_prepare_list (above, scope, error) == NULL) ||
      (gains_alone && dio_place_prepare_list (to, scope, error) == NULL))
    return NULL;
  Move self = { .old_position = dio_place_get_position (from) };
  self.ends.old_parent = loses_alone ? dio_place_get_object (above) : dio_place_find_lister (from);
  self.ends.drops = self.old_position < dio_template_get_n_inherited (self.ends.old_parent);
  /* What an instance has added can be reordered among its like. */
  self.ends.new_parent =
      gains_alone ? dio_place_get_object (to)
      : dio_template_is_unnamed (self.ends.old_parent) && dio_place_has (to, self.ends.old_parent)
          ? self.ends.old_parent
          : dio_template_get_named (dio_place_get_object (to));
  const gboolean shares_root = dio_places_share_root (&from, &to);
  self.from = from;
  self.to = to;
  self.ends.anchor_depth =
      shares_root ? MIN (dio_place_count_shared_levels (from, to), from->depth - 1) : DIO_END;
  self.ends.anchor = find_anchor (&self, NULL, 0);
  DioObject *listed = dio_template_get_child (self.ends.old_parent, self.old_position);
  DioObject *entity = listed != NULL ? listed : dio_place_get_object (from);
  const gboolean reorders = self.ends.old_parent == self.ends.new_parent;
  if (reorders && self.ends.drops)
    return dio_refuse_null (
        error, _ ("“%s” has this child from “%s”, so it is reordered there"),
        self.ends.old_parent->data->id,
        dio_template_get_name (dio_template_find_origin (self.ends.old_parent, self.old_position)));
  if (self.ends.drops && dio_template_inherits (self.ends.old_parent, self.ends.new_parent))
    return dio_refuse_null (error, _ ("moving “%s” would bring it back where it has been dropped"),
                            dio_template_get_name (entity));
  if (reorders &&
      (self.ends.anchor_depth != from->depth - 1 || to->depth != self.ends.anchor_depth))
    return dio_refuse_null (
        error,
        _ ("both parents are instances of “%s” and share their children; make one of them "
           "unique first"),
        self.ends.old_parent->data->id);
  position = dio_template_clamp_position (self.ends.new_parent, position);
  self.new_position =
      position - (!self.ends.drops &&
                  dio_template_inherits (self.ends.new_parent, self.ends.old_parent) &&
                  position > self.old_position);
  if (dio_place_contains (from, to) &&
      dio_template_count_places (self.ends.new_parent, entity) == 0)
    return dio_refuse_null (error, _ ("an entity would contain itself: %s"),
                            dio_template_get_name (entity));
  if (dio_template_count_places (self.ends.new_parent, entity) > 0) {
    /* Listing it there first lets the loop be named. */
    dio_template_write_child (self.ends.new_parent, entity->data->id, position);
    dio_edit_is_sound (edit, error);
    return NULL;
  }

  g_autofree char *id = g_strdup (dio_template_get_name (entity));
  g_autoptr (DioRelink) relink =
      dio_relink_new (edit->document, &(DioRestructuring){ map_move, NULL, &self, .moved = id });
  g_autoptr (GPtrArray) posed = dio_places_new ();
  g_autoptr (GArray) poses = g_array_new (FALSE, FALSE, sizeof (Pose));
  DioObject *entry = !reorders && self.ends.old_parent->role == DIO_ROLE_SCENE
                         ? dio_scene_object_get_entry (self.ends.old_parent, self.old_position)
                         : NULL;
  g_autoptr (DioValue) strays = entry != NULL ? read_strays (entry) : NULL;
  if (entry != NULL)
    dio_relink_watch_holder (relink, entry);
  if (reorders) {
    dio_template_watch_position (self.ends.old_parent, self.old_position, relink, FALSE);
    g_ptr_array_add (posed, dio_place_copy (from));
  } else {
    dio_template_watch_position (self.ends.old_parent, self.old_position, relink, TRUE);
    dio_relink_watch_inherited (relink, from, self.ends.old_parent);
    note_poses (&self, posed, poses);
    note_other_instances (&self, entity);
  }
  dio_relink_track (relink, posed);
  dio_relink_track (relink, tracked);
  if (g_ptr_array_find (posed, NULL, NULL))
    return dio_refuse_null (error, _ ("an entity would contain itself: %s"), id);
  g_autoptr (GArray) levels = dio_place_list_levels (from);
  if (reorders && self.old_position != self.new_position) {
    const guint n_inherited = dio_template_get_n_inherited (self.ends.old_parent);
    dio_object_move_item (self.ends.old_parent, dio_template_get_list_name (self.ends.old_parent),
                          self.old_position - n_inherited, self.new_position - n_inherited);
  } else if (!reorders) {
    if (self.ends.drops)
      dio_template_put_child (self.ends.old_parent, self.old_position, NULL);
    else
      dio_template_erase_child (self.ends.old_parent, self.old_position);
    dio_template_write_child (self.ends.new_parent, entity->data->id, self.new_position);
  }
  if (!dio_relink_finish (relink, edit, error))
    return NULL;
  if (!reorders || self.old_position != self.new_position)
    dio_place_note_move (posed->pdata[posed->len - 1], levels, &self.ends);
  if (!reorders && (!dio_template_welcome_children (edit, relink, self.ends.new_parent,
                                                    &self.new_position, 1, error) ||
                    !restore_poses (posed, poses, error)))
    return NULL;
  DioPlace *place = g_ptr_array_steal_index (posed, posed->len - 1);
  if (!reorders)
    dio_place_draw_overrides_inside (place);
  DIO_VALUE_FOREACH (stray, strays)
    dio_holder_add_orphan (dio_slot_of (place, NULL).holder, stray);
  return place;
}

GPtrArray *dio_edit_move_own (const GPtrArray *given, const DioPlace *parent, guint position,
                              DioScope scope, GError **error) {
  g_autoptr (GPtrArray) places = dio_places_list_outermost (given, error);
  if (places == NULL || !dio_require_place (parent, FALSE, error) ||
      !dio_require_parent (dio_place_get_object (parent), error))
    return NULL;
  g_autofree char *name = dio_places_describe (places);
  const DioEdit edit = dio_edit_begin (parent->root->document, _ ("Move %s"), name);
  g_autoptr (DioPlace) to = dio_place_copy (parent);
  /* The old parents are tracked behind them, since those may be left with no difference. */
  const guint length = places->len;
  for (guint i = 0; i < length; i++) {
    const DioPlace *place = places->pdata[i];
    if (dio_template_is_unnamed (dio_place_find_lister (place)))
      g_ptr_array_add (places, dio_place_new_ancestor (place, place->depth - 1));
  }
  for (guint i = 0; i < length; i++) {
    /* It is gone if an earlier one was the same child in another instance of its parent. */
    if (places->pdata[i] == NULL)
      continue;
    DioPlace *moved = move_one (&edit, places->pdata[i], to, position, scope, places, error);
    if (moved == NULL) {
      dio_edit_end (&edit, FALSE, error);
      return NULL;
    }
    dio_place_free (places->pdata[i]);
    places->pdata[i] = moved;
    dio_place_free (to);
    to = dio_place_new_ancestor (moved, moved->depth - 1);
    position = dio_place_get_position (moved) + 1;
  }
  for (guint i = length; i < places->len; i++)
    if (places->pdata[i] != NULL)
      dio_place_tidy (places->pdata[i]);
  g_ptr_array_set_size (places, (gint) length);
  while (g_ptr_array_remove (places, NULL))
    continue;
  return dio_edit_end (&edit, TRUE, error) ? g_steal_pointer (&places) : NULL;
}

GPtrArray *dio_edit_move (const GPtrArray *places, const DioPlace *parent, guint position,
                          GError **error) {
  return dio_edit_move_own (places, parent, position, DIO_SCOPE_TEMPLATE, error);
}

static gboolean has_other (const DioObject *component, const char *type_name) {
  const DioObject *entity = component->holder;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (dio_template_get_component (entity, i) != component &&
        dio_object_is_a (dio_template_get_component (entity, i), type_name))
      return TRUE;
  return FALSE;
}

static gboolean check_not_required (const DioObject *component, GError **error) {
  const DioObject *entity = component->holder;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    const DioObject *sibling = dio_template_get_component (entity, i);
    const DioType *type = sibling != component ? sibling->data->type : NULL;
    for (const char *const *name = type != NULL ? type->requires : NULL; name && *name; name++)
      if (dio_object_is_a (component, *name) && !has_other (component, *name))
        return dio_refuse (error, _ ("“%s” needs “%s” beside it, so the former has to go first"),
                           sibling->data->id, component->data->id);
  }
  return TRUE;
}

DioObject *dio_edit_move_component (DioObject *component, DioObject *entity, GError **error) {
  if (!dio_require_alive (component, error) || !dio_require_alive (entity, error))
    return NULL;
  DioObject *old = dio_component_get_entity (component);
  if (old == NULL || entity->role != DIO_ROLE_ENTITY ||
      dio_document_find (entity->document, component->data->id) != component)
    return dio_refuse_null (
        error, _ ("only a component with an ID of its own can move, and only to an entity"));
  if (old == entity)
    return component;
  if (!check_not_required (component, error))
    return NULL;
  g_autoptr (GPtrArray) family = dio_template_list_family (old);
  DIO_POINTER_FOREACH (const DioObject, heir, family)
    if (!dio_template_has_component (heir, component))
      return dio_refuse_null (error,
                              _ ("moving “%s” would bring it back where it has been dropped"),
                              component->data->id);
  g_autofree char *id = g_strdup (component->data->id);
  g_autoptr (DioPlace) from =
      dio_template_get_first_place (dio_template_inherits (entity, old) ? entity : old, NULL);
  g_autoptr (DioPlace) to = from != NULL ? dio_template_find_nearest (entity, from) : NULL;
  if (from == NULL)
    from = dio_place_new (old);
  if (to == NULL)
    to = dio_place_new (entity);
  Move self = { from,
                to,
                id,
                { old, entity,
                  .anchor_depth = from->root == to->root ? dio_place_count_shared_levels (from, to)
                                                         : DIO_END } };
  self.ends.anchor = find_anchor (&self, NULL, 0);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Move %s"), id);
  if (!dio_entity_add_requirements (entity, component->data->type, error)) {
    dio_edit_end (&edit, FALSE, error);
    return NULL;
  }
  g_autoptr (DioRelink) relink =
      dio_relink_new (edit.document, &(DioRestructuring){ map_move, NULL, &self, .moved = id });
  dio_relink_watch_id (relink, id);
  dio_relink_watch_component (relink, component, NULL);
  dio_relink_watch_made (relink, old);
  g_autoptr (GPtrArray) hosts = g_ptr_array_new ();
  g_ptr_array_add (hosts, old);
  dio_relink_watch_hosted (relink, hosts);
  g_autoptr (GArray) levels = dio_place_list_levels (from);
  dio_place_note_successor (to, levels, self.ends.anchor_depth, component, component);
  g_autofree char *text = dio_object_copy_text (component, "");
  dio_object_erase (component, "");
  const gboolean done =
      (dio_document_insert (edit.document, entity, "Components", DIO_END, NULL, text) ||
       dio_refuse (error, _ ("“%s” is not an array"), "Components")) &&
      dio_relink_finish (relink, &edit, error) &&
      dio_component_welcome (&edit, relink, dio_document_find (edit.document, id), error);
  return dio_edit_end (&edit, done, error) ? dio_document_find (edit.document, id) : NULL;
}

DioObject *dio_edit_move_own_component (DioObject *component, const DioPlace *place, DioScope scope,
                                        GError **error) {
  if (!dio_require_alive (component, error) || !dio_require_place (place, FALSE, error))
    return NULL;
  const DioEdit edit = dio_edit_begin (component->document, _ ("Move %s"), component->data->id);
  /* What leaves several instances goes to the template. */
  const gboolean is_alone = needs_own (place, scope) && component->holder != NULL &&
                            dio_template_count_places (component->holder, NULL) == 1;
  DioObject *entity = is_alone ? dio_place_prepare_list (place, scope, error)
                               : dio_template_get_named (dio_place_get_object (place));
  DioObject *moved = entity != NULL ? dio_edit_move_component (component, entity, error) : NULL;
  return dio_edit_end (&edit, moved != NULL, error) ? moved : NULL;
}
