/* Moving a child or a component to another parent.
 *
 * Templates change, so a move happens in every instance of the nearest entity or scene that holds
 * both ends: the anchor. Other instances of the old parent lose the child, and other instances of
 * the new parent gain one. */
#include "edits/keepers-private.h"
#include "edits/placing-internal.h"
#include "structure/relisting-private.h"

typedef struct {
  const DioPlace *from; /* The child, or the component's entity. */
  const DioPlace *to;   /* The new parent, as it is before. */
  const char *component;
  guint anchor_depth; /* DIO_END if the two have no root in common. */
  DioObject *old_parent, *new_parent;
  guint old_position, new_position; /* The latter as it is afterwards. */
} Move;

static gboolean has_levels (const DioPlace *place, guint start, const DioPlace *wanted,
                            guint skip) {
  const guint length = wanted->depth - skip;
  return place->depth >= start + length &&
         (length == 0 || memcmp (place->positions + start, wanted->positions + skip,
                                 length * sizeof (guint)) == 0);
}

/* The depth at which the place passes through `template`, or DIO_END. */
static guint find_depth (const DioPlace *place, const DioObject *template) {
  return dio_place_get_object (place) == template ? place->depth
                                                  : dio_place_find_level (place, template);
}

/* What the move does to any place that it does not carry along. */
static gboolean shift (const Move *self, DioPlace *place) {
  if (self->component != NULL)
    return TRUE;
  const guint left = dio_place_find_level (place, self->old_parent),
              joined = dio_place_find_level (place, self->new_parent);
  if (left != DIO_END && place->positions[left] == self->old_position)
    return FALSE;
  if (left != DIO_END)
    place->positions[left] -= place->positions[left] > self->old_position;
  if (joined != DIO_END)
    place->positions[joined] += place->positions[joined] >= self->new_position;
  return TRUE;
}

/* What leaves a template that no scene lists is carried along from where that is made. A component
 * goes to the instance of its new entity that is nearest to the host. */
static DioPlace *find_hosted_destination (const Move *self, const DioPlace *place, guint *end) {
  if (place->which != DIO_WHICH_OWN || self->from->root->role == DIO_ROLE_SCENE)
    return NULL;
  if (self->component == NULL) {
    const guint level = dio_place_find_level (place, self->old_parent);
    *end = level + 1;
    return self->anchor_depth == DIO_END && level != DIO_END &&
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

/* For a place that the move carries along: where its new parent is now, and in `end` how many of
 * its levels lead to what is moved. */
static DioPlace *find_destination (const Move *self, const DioPlace *place, guint *end) {
  const guint anchor_depth = self->anchor_depth != DIO_END ? self->anchor_depth : 0;
  const guint start = self->anchor_depth != DIO_END
                          ? find_depth (place, dio_place_get_object_at (self->from, anchor_depth))
                      : dio_places_share_start (place, self->from) ? 0
                                                                   : DIO_END;
  if (start != DIO_END && has_levels (place, start, self->from, anchor_depth)) {
    *end = start + self->from->depth - anchor_depth;
    g_autoptr (DioPlace) anchor = dio_place_new_ancestor (place, start);
    return self->anchor_depth != DIO_END ? dio_place_join (anchor, self->to, anchor_depth)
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
  g_autoptr (DioPlace) anchor = dio_place_new (dio_place_get_object_at (self->to, anchor_depth));
  return dio_place_join (anchor, self->to, anchor_depth);
}

static gboolean map_move (DioAddress *address, gconstpointer data) {
  const Move *self = data;
  if (self->component != NULL && g_strcmp0 (address->component, self->component) != 0)
    return TRUE;
  guint end = 0;
  g_autoptr (DioPlace) parent = find_destination (self, address->place, &end);
  if (parent == NULL)
    return self->component == NULL && shift (self, address->place);
  shift (self, parent);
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
  g_autoptr (DioPlace) place = dio_place_copy (anchor);
  for (guint level = self->anchor_depth; level < end->depth; level++) {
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
  DioObject *anchor = self->anchor_depth != DIO_END
                          ? dio_place_get_object_at (self->from, self->anchor_depth)
                          : NULL;
  if (anchor != NULL && dio_template_count_places (anchor, NULL) > 1) {
    g_autoptr (GPtrArray) anchors = dio_template_list_places (anchor, NULL);
    g_ptr_array_insert (anchors, 0, dio_place_new (anchor));
    for (guint i = 0; i < anchors->len; i++)
      if (i == 0 || has_own_pose (self, anchors->pdata[i], self->from) ||
          has_own_pose (self, anchors->pdata[i], self->to))
        g_ptr_array_add (places,
                         dio_place_join (anchors->pdata[i], self->from, self->anchor_depth));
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
      self->anchor_depth != DIO_END
          ? dio_template_count_instances (dio_place_get_object_at (self->from, self->anchor_depth))
          : 1;
  const guint64 n_old = dio_template_count_instances (self->old_parent);
  if (n_old > n_moved)
    dio_note (entity->document, DIO_PROBLEM_OTHER, self->old_parent, "",
              g_dngettext (GETTEXT_PACKAGE, "“%s” has also left %u other instance of this template",
                           "“%s” has also left %u other instances of this template",
                           n_old - n_moved),
              entity->data->id, (guint) (n_old - n_moved));
}

/* Returns the new place, and keeps those in `tracked` current. */
static DioPlace *move_one (const DioEdit *edit, const DioPlace *given_from,
                           const DioPlace *given_to, guint position, GPtrArray *tracked,
                           GError **error) {
  g_autoptr (DioPlace) from = dio_place_copy (given_from);
  g_autoptr (DioPlace) to = dio_place_copy (given_to);
  const gboolean shares_root = dio_places_share_root (&from, &to);
  DioObject *entity = dio_place_get_object (from);
  Move self = { from,
                to,
                NULL,
                shares_root ? MIN (dio_place_count_shared_levels (from, to), from->depth - 1)
                            : DIO_END,
                dio_place_get_object_at (from, from->depth - 1),
                dio_place_get_object (to),
                dio_place_get_position (from) };
  const gboolean reorders = self.old_parent == self.new_parent;
  if (reorders && (self.anchor_depth != from->depth - 1 || to->depth != self.anchor_depth))
    return dio_refuse_null (
        error,
        _ ("both parents are instances of “%s” and share their children; make one of them "
           "unique first"),
        self.old_parent->data->id);
  position = MIN (position, dio_template_get_n_children (self.new_parent));
  self.new_position = position - (reorders && position > self.old_position);
  if (dio_template_count_places (self.new_parent, entity) > 0) {
    /* Listing it there first lets the loop be named. */
    dio_template_write_child (self.new_parent, entity->data->id, position);
    dio_edit_is_sound (edit, error);
    return NULL;
  }

  g_autofree char *id = g_strdup (entity->data->id);
  g_autoptr (DioRelink) relink =
      dio_relink_new (edit->document, &(DioRestructuring){ map_move, NULL, &self, .moved = id });
  g_autoptr (GPtrArray) posed = dio_places_new ();
  g_autoptr (GArray) poses = g_array_new (FALSE, FALSE, sizeof (Pose));
  DioObject *entry = !reorders && self.old_parent->role == DIO_ROLE_SCENE
                         ? dio_scene_object_get_entry (self.old_parent, self.old_position)
                         : NULL;
  g_autoptr (DioValue) strays = entry != NULL ? read_strays (entry) : NULL;
  if (entry != NULL)
    dio_relink_watch_holder (relink, entry);
  if (reorders) {
    dio_relink_watch_id (relink, entity->data->id);
    g_ptr_array_add (posed, dio_place_copy (from));
  } else {
    dio_relink_watch_leaving (relink, entity);
    note_poses (&self, posed, poses);
    note_other_instances (&self, entity);
  }
  dio_relink_track (relink, posed);
  dio_relink_track (relink, tracked);
  g_autoptr (GArray) levels = dio_place_list_levels (from);
  if (reorders && self.old_position != self.new_position) {
    dio_object_move_item (self.old_parent, dio_template_get_list_name (self.old_parent),
                          self.old_position, self.new_position);
  } else if (!reorders) {
    dio_template_erase_child (self.old_parent, self.old_position);
    dio_template_write_child (self.new_parent, entity->data->id, self.new_position);
  }
  if (!reorders || self.old_position != self.new_position)
    dio_place_note_move (posed->pdata[posed->len - 1], levels, self.anchor_depth);
  if (!dio_relink_finish (relink, edit, error) ||
      (!reorders && (!dio_template_welcome_children (edit, relink, self.new_parent,
                                                     &self.new_position, 1, error) ||
                     !restore_poses (posed, poses, error))))
    return NULL;
  DioPlace *place = g_ptr_array_steal_index (posed, posed->len - 1);
  if (!reorders)
    dio_place_draw_overrides_inside (place);
  DIO_VALUE_FOREACH (stray, strays)
    dio_holder_add_orphan (dio_slot_of (place, NULL).holder, stray);
  return place;
}

GPtrArray *dio_edit_move (const GPtrArray *given, const DioPlace *parent, guint position,
                          GError **error) {
  g_autoptr (GPtrArray) places = dio_places_list_outermost (given, error);
  if (places == NULL || !dio_require_place (parent, FALSE, error) ||
      !dio_require_parent (dio_place_get_object (parent), error))
    return NULL;
  g_autofree char *name = dio_places_describe (places);
  const DioEdit edit = dio_edit_begin (parent->root->document, _ ("Move %s"), name);
  g_autoptr (DioPlace) to = dio_place_copy (parent);
  for (guint i = 0; i < places->len; i++) {
    /* It is gone if an earlier one was the same child in another instance of its parent. */
    if (places->pdata[i] == NULL)
      continue;
    DioPlace *moved = move_one (&edit, places->pdata[i], to, position, places, error);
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
  while (g_ptr_array_remove (places, NULL))
    continue;
  return dio_edit_end (&edit, TRUE, error) ? g_steal_pointer (&places) : NULL;
}

static gboolean has_other (const DioObject *component, const char *type_name) {
  const DioObject *entity = component->holder;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (entity->embedded[i] != component && dio_object_is_a (entity->embedded[i], type_name))
      return TRUE;
  return FALSE;
}

static gboolean check_not_required (const DioObject *component, GError **error) {
  const DioObject *entity = component->holder;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    const DioObject *sibling = entity->embedded[i];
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
  g_autofree char *id = g_strdup (component->data->id);
  g_autoptr (DioPlace) from = dio_template_get_first_place (old, NULL);
  g_autoptr (DioPlace) to = from != NULL ? dio_template_find_nearest (entity, from) : NULL;
  if (from == NULL)
    from = dio_place_new (old);
  if (to == NULL)
    to = dio_place_new (entity);
  const Move self = { from, to, id,
                      from->root == to->root ? dio_place_count_shared_levels (from, to) : DIO_END };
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
  g_autofree char *text = dio_object_copy_text (component, "");
  dio_object_erase (component, "");
  const gboolean done =
      (dio_document_insert (edit.document, entity, "Components", DIO_END, NULL, text) ||
       dio_refuse (error, _ ("“%s” is not an array"), "Components")) &&
      dio_relink_finish (relink, &edit, error) &&
      dio_component_welcome (&edit, relink, dio_document_find (edit.document, id), error);
  return dio_edit_end (&edit, done, error) ? dio_document_find (edit.document, id) : NULL;
}
