/* Moving an instance's differences into a template further in, so that its other instances get
 * them. */
#include "edits/variations-private.h"
#include "structure/relisting-private.h"

#define POSITION "Properties/Translate"

void dio_place_take_overrides (const DioPlace *place, guint level, DioObject *into,
                               gboolean with_position) {
  g_autoptr (GArray) sets = dio_place_list_outer_sets (place, FALSE);
  g_autoptr (DioPlace) part = dio_place_reroot (place, level, into);
  const DioObject *transform =
      dio_template_find_component (dio_place_get_object (place), DIO_TRANSFORM_TYPE);
  g_autoptr (GPtrArray) taken = g_ptr_array_new ();
  DIO_ARRAY_FOREACH (DioOuterSet, set, sets) {
    g_autoptr (DioPlace) inner = dio_place_join (part, set->place, 0);
    if (set->attributes == NULL || set->holder == into || !dio_place_has (inner, set->component))
      continue;
    const gboolean places = !with_position && set->place->depth == 0 && set->component == transform;
    for (DioValue *attribute = places ? set->attributes->child : NULL, *next; attribute != NULL;
         attribute = next) {
      next = attribute->next;
      if (dio_property_paths_overlap (dio_value_get_text (attribute, "Path"), POSITION))
        dio_value_free (dio_value_detach (set->attributes, attribute));
    }
    dio_slot_adopt (&(DioSlot){ into, 0, inner, set->component }, set->attributes, FALSE);
    g_ptr_array_add (taken, set);
  }
  /* From the outside in. What lies further in than a shared holder stays as well, as it is hidden.
   */
  for (guint i = taken->len; i-- > 0;) {
    const DioOuterSet *set = taken->pdata[i];
    g_autoptr (DioPlace) target = dio_place_join (place, set->place, 0);
    const DioSlot slot = { set->holder, set->level, target, set->component };
    DIO_VALUE_FOREACH (attribute,
                       dio_place_shares_holder (place, set->holder) ? NULL : set->attributes)
      dio_slot_drop (&slot, dio_value_get_text (attribute, "Path"));
  }
}

/* One of a variant's own children becomes the last child of a base. */
typedef struct {
  const DioObject *source, *target;
  guint from, to;
} Lowering;

static gboolean map_lowering (DioAddress *address, gconstpointer data) {
  const Lowering *self = data;
  DioPlace *place = address->place;
  DIO_LEVEL_FOREACH (level, place, self->target) {
    guint *position = &place->positions[level];
    const guint from = dio_template_inherits (dio_place_get_object_at (place, level), self->source)
                           ? self->from
                           : DIO_END;
    *position =
        *position == from ? self->to : *position + (*position >= self->to && *position < from);
  }
  return TRUE;
}

typedef struct {
  const DioEdit *edit;
  GPtrArray *places; /* The instance, kept current; then the children that were applied. */
  DioObject *target;
  GPtrArray *components; /* The IDs of those that were applied. */
  guint n_applied;
} Applier;

static DioObject *get_entity (const Applier *self) {
  return dio_place_get_object (self->places->pdata[0]);
}

static gboolean lies_above (const Applier *self, const DioObject *layer) {
  return layer != self->target && dio_template_inherits (layer, self->target);
}

static gboolean apply_child (Applier *self, guint position, GError **error) {
  DioObject *source = dio_template_find_origin (get_entity (self), position);
  if (!lies_above (self, source))
    return TRUE;
  const Lowering lowering = { source, self->target, position,
                              dio_template_get_n_children (self->target) };
  g_autofree char *id = g_strdup (dio_template_get_listed_id (source, position));
  g_autoptr (DioRelink) relink =
      dio_relink_new (self->edit->document, &(DioRestructuring){ map_lowering, NULL, &lowering,
                                                                 self->target, lowering.to });
  dio_template_watch_position (source, position, relink, TRUE);
  g_ptr_array_add (self->places, dio_place_new_child (self->places->pdata[0], position));
  dio_relink_track (relink, self->places);
  const guint length = dio_template_get_n_children (source) + 1;
  g_autofree guint *positions = g_new (guint, length);
  for (guint i = 0; i < length; i++)
    positions[i] = i == lowering.to    ? DIO_END
                   : i == position + 1 ? lowering.to
                                       : i - (i > position + 1);
  dio_template_note_insertion (self->target, lowering.to);
  const DioLevel way[] = { { source->index, 0 }, { DIO_END, position + 1 } };
  g_autoptr (GArray) levels =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (DioLevel)), way, G_N_ELEMENTS (way));
  g_autoptr (DioPlace) lowered = dio_place_new (source);
  dio_place_push (lowered, lowering.to);
  dio_place_note_successor (lowered, levels, 0, NULL, NULL);
  dio_template_note_relisting (source, positions, length, length - 1);
  dio_template_erase_child (source, position);
  dio_template_write_child (self->target, id, lowering.to);
  self->n_applied++;
  return dio_relink_finish (relink, self->edit, error);
}

static gboolean apply_component (Applier *self, DioObject *component, GError **error) {
  if (!lies_above (self, component->holder))
    return TRUE;
  g_autoptr (DioRelink) relink =
      dio_relink_new (self->edit->document, &(DioRestructuring){ .restores = TRUE });
  dio_relink_watch_id (relink, component->data->id);
  g_ptr_array_add (self->components, g_strdup (component->data->id));
  g_autofree char *text = dio_object_copy_text (component, "");
  dio_object_erase (component, "");
  self->n_applied++;
  return (dio_document_insert (self->edit->document, self->target, "Components", DIO_END, NULL,
                               text) ||
          dio_refuse (error, _ ("“%s” is not an array"), "Components")) &&
         dio_relink_finish (relink, self->edit, error);
}

static gboolean apply_switch (Applier *self, const DioVariation *variation, GError **error) {
  g_autoptr (DioPlace) root = dio_place_new (self->target);
  g_autoptr (DioPlace) child = dio_place_new_child (root, variation->position);
  const DioObject *usual = dio_template_get_named (dio_place_get_object (child));
  if (usual == NULL || variation->object == NULL || usual == variation->object)
    return TRUE;
  self->n_applied++;
  DioObject *entity = get_entity (self),
            *own = dio_template_get_child (entity, variation->position);
  if (!dio_place_switch (self->edit, child, variation->object, error))
    return FALSE;
  /* This erases a change that says nothing now. */
  if (dio_variant_find_change (entity, variation->position) != DIO_END)
    dio_template_put_child (entity, variation->position, own);
  return TRUE;
}

static gboolean apply_name (Applier *self) {
  g_autofree char *name = g_strdup (dio_template_get_name (get_entity (self)));
  if (!dio_template_is_unnamed (self->target) ||
      g_str_equal (name, dio_template_get_name (self->target)))
    return TRUE;
  dio_variant_write_name (self->target, name);
  dio_variant_write_name (get_entity (self), name);
  self->n_applied++;
  return TRUE;
}

static gboolean apply (Applier *self, const DioVariation *variation, GError **error) {
  switch (variation->kind) {
  case DIO_VARIATION_NAME:
    return apply_name (self);
  case DIO_VARIATION_ADDED_COMPONENT:
    return apply_component (self, variation->object, error);
  case DIO_VARIATION_ADDED_CHILD:
    return apply_child (self, variation->position, error);
  case DIO_VARIATION_SWITCHED_CHILD:
    return apply_switch (self, variation, error);
  case DIO_VARIATION_DROPPED_COMPONENT:
    if (!dio_template_has_component (self->target, variation->object))
      return TRUE;
    self->n_applied++;
    return dio_template_drop_component (self->edit, self->target, variation->object, error);
  case DIO_VARIATION_DROPPED_CHILD:
    break;
  }
  if (dio_template_get_child (self->target, variation->position) == NULL)
    return TRUE;
  g_autofree gboolean *marked = g_new0 (gboolean, dio_template_get_n_children (self->target));
  marked[variation->position] = TRUE;
  self->n_applied++;
  return dio_template_remove_children (self->edit, self->target, marked, self->places, NULL,
                                       error) &&
         (!g_ptr_array_find (self->places, NULL, NULL) ||
          dio_refuse (error,
                      _ ("that would also remove this instance, which lies inside another “%s”"),
                      dio_template_get_name (self->target)));
}

/* Last, since what was applied together may link to each other. */
static gboolean welcome (const Applier *self, GError **error) {
  const DioPlace *place = self->places->pdata[0];
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 1; i < self->places->len; i++) {
    dio_place_take_overrides (self->places->pdata[i], place->depth, self->target, TRUE);
    g_array_append_vals (positions, &(guint){ dio_place_get_position (self->places->pdata[i]) }, 1);
  }
  DIO_POINTER_FOREACH (const char, id, self->components) {
    DioObject *component = dio_document_find (self->edit->document, id);
    g_autoptr (GArray) patches = dio_place_list_patches (place, component);
    if ((patches->len > 0 && !dio_edit_apply (place, component, "", self->target, error)) ||
        !dio_entity_add_requirements (self->target, component->data->type, error) ||
        !dio_component_welcome (self->edit, NULL, component, error))
      return FALSE;
  }
  return dio_template_welcome_children (self->edit, NULL, self->target,
                                        (const guint *) positions->data, positions->len, error);
}

GPtrArray *dio_place_list_variation_targets (const DioPlace *place) {
  GPtrArray *targets = g_ptr_array_new ();
  g_autoptr (GArray) levels = dio_place_list_holders (place);
  DIO_ARRAY_FOREACH (const DioHolding, level, levels) {
    if (level->holder->role != DIO_ROLE_ENTITY || dio_template_is_unnamed (level->holder) ||
        !dio_holding_reaches (level, place, NULL))
      continue;
    g_autoptr (DioPlace) inner = dio_place_reroot (place, level->depth, level->holder);
    if (dio_place_get_object (inner) != dio_place_get_object (place))
      g_ptr_array_add (targets, level->holder);
  }
  return targets;
}

/* The layer in which `into` says what this instance is. */
static DioObject *find_target (const DioPlace *place, DioObject *into, GError **error) {
  if (dio_place_has (place, into) && into->role == DIO_ROLE_ENTITY)
    return into;
  const guint level = dio_place_find_level_before (place, into, place->depth);
  if (level == DIO_END || into->role != DIO_ROLE_ENTITY || !dio_place_follows (place, level, into))
    return dio_refuse_null (error, _ ("“%s” is not a template around this instance"),
                            into->data->id);
  g_autoptr (DioPlace) inner = dio_place_reroot (place, level, into);
  return dio_place_ensure_own (inner, 0, FALSE, error);
}

/* An applied child keeps the positions of the later ones, and a dropped one those of the earlier.
 */
static int compare_differences (gconstpointer a, gconstpointer b) {
  const DioVariation *first = a, *second = b;
  const gboolean drops[] = { first->kind == DIO_VARIATION_DROPPED_CHILD,
                             second->kind == DIO_VARIATION_DROPPED_CHILD };
  return drops[0] != drops[1] ? drops[0] - drops[1]
         : drops[0]           ? DIO_COMPARE (second->position, first->position)
                              : 0;
}

gboolean dio_edit_apply_variation (const DioPlace *place, const DioVariation *variation,
                                   DioObject *into, GError **error) {
  if (!dio_require_place (place, FALSE, error) || !dio_require_alive (into, error))
    return FALSE;
  g_autoptr (GArray) variations =
      dio_template_choose_variations (dio_place_get_object (place), variation, error);
  if (variations == NULL)
    return FALSE;
  g_autofree char *name = g_strdup (dio_template_get_name (dio_place_get_object (place)));
  const DioEdit edit =
      dio_edit_begin (into->document, _ ("Apply %s to %s"), name, dio_template_get_name (into));
  g_autoptr (GPtrArray) places = dio_places_new ();
  g_autoptr (GPtrArray) components = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (places, dio_place_copy (place));
  Applier self = { &edit, places, find_target (place, into, error), components };
  gboolean done = self.target != NULL;
  g_array_sort (variations, compare_differences);
  for (guint i = 0; done && lies_above (&self, get_entity (&self)) && i < variations->len; i++)
    done = apply (&self, &g_array_index (variations, DioVariation, i), error);
  done = done &&
         (self.n_applied > 0 ||
          dio_refuse (error, _ ("“%s” can take no difference of “%s”, or has it already"),
                      dio_template_get_name (into), name)) &&
         welcome (&self, error);
  if (done)
    dio_place_tidy (places->pdata[0]);
  return dio_edit_end (&edit, done, error);
}
