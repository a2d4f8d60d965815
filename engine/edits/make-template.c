#include "edits/keepers-private.h"
#include "edits/placing-internal.h"

#define POSITION "Properties/Translate"

static void clear_outer_set (gpointer data) {
  DioOuterSet *set = data;
  dio_place_free (set->place);
  dio_value_free (set->attributes);
}

GArray *dio_outer_sets_new (void) {
  return dio_array_new_full (sizeof (DioOuterSet), clear_outer_set);
}

void dio_outer_sets_add (GArray *sets, DioObject *holder, const DioPlace *part, guint level) {
  g_autoptr (DioPlace) above = dio_place_new_ancestor (part, level);
  g_autoptr (DioPlace) own = dio_place_new (dio_place_get_object (part));
  for (guint i = 0; i < dio_holder_get_sets (holder, FALSE)->length; i++) {
    g_autoptr (DioPlace) inner = NULL;
    DioObject *component =
        dio_holder_resolve (holder, dio_holder_get_set (holder, FALSE, i)->target, &inner, NULL);
    g_autoptr (DioPlace) place = component != NULL ? dio_place_join (above, inner, 0) : NULL;
    if (place == NULL || !dio_place_contains (part, place) || !dio_place_has (place, component) ||
        dio_holder_find_set (holder, place, level, component) != i)
      continue;
    g_autoptr (DioValue) value = dio_holder_read_set (holder, FALSE, i);
    const DioOuterSet set = {
      holder,    i,
      level,     dio_place_join (own, place, part->depth),
      component, dio_value_copy (dio_value_get_member (value, "TargetAttributes"))
    };
    g_array_append_val (sets, set);
  }
}

GArray *dio_place_list_outer_sets (const DioPlace *place, gboolean only_parent) {
  GArray *sets = dio_outer_sets_new ();
  for (guint level = place->depth; level-- > 0;) {
    DioObject *holder = dio_place_get_object_at (place, level);
    if (holder->role == DIO_ROLE_SCENE)
      dio_outer_sets_add (sets, dio_scene_object_get_entry (holder, place->positions[0]), place, 1);
    DioLayers layers;
    const guint n_layers =
        holder->role == DIO_ROLE_ENTITY ? dio_template_list_layers (holder, layers) : 0;
    for (guint i = 0; i < n_layers; i++)
      dio_outer_sets_add (sets, layers[i], place, level);
    if (only_parent)
      break;
  }
  return sets;
}

/* Moves into the new template the overrides that all its instances have. */
static void take_overrides (const DioPlace *place) {
  DioObject *template = dio_place_get_object (place);
  const gboolean is_shared =
      dio_template_count_places (template, NULL) > 1 || dio_template_is_made (template);
  g_autoptr (GArray) sets = dio_place_list_outer_sets (place, is_shared);
  const DioObject *lister = dio_place_find_lister (place);
  for (guint i = is_shared && lister->role == DIO_ROLE_ENTITY ? sets->len : 0; i-- > 0;)
    if (g_array_index (sets, DioOuterSet, i).holder != lister)
      g_array_remove_index (sets, i);
  for (guint i = sets->len; i-- > 0;)
    dio_holder_erase_set (g_array_index (sets, DioOuterSet, i).holder, FALSE,
                          g_array_index (sets, DioOuterSet, i).set);
  DIO_ARRAY_FOREACH (const DioOuterSet, set, sets)
    dio_slot_adopt (&(DioSlot){ template, 0, set->place, set->component }, set->attributes, FALSE);
}

static gboolean set_position (DioObject *transform, const float position[3], GError **error) {
  g_autoptr (DioValue) value = dio_value_new_vector (position, 3);
  return dio_edit_set (&(DioSubject){ transform }, POSITION, value, error);
}

/* Makes a placement of the template's own position. In an entity that takes a nested override, so
 * where the file may not be ours, the position stays. */
static gboolean lift_position (const DioPlace *place, DioObject *transform, const float pivot[3],
                               GError **error) {
  DioObject *parent = dio_place_find_lister (place);
  if ((pivot[0] == 0 && pivot[1] == 0 && pivot[2] == 0) ||
      (parent->role != DIO_ROLE_SCENE && !dio_document_keeps_inside (parent->document)))
    return TRUE;
  const DioSlot slot = parent->role == DIO_ROLE_SCENE
                           ? dio_slot_of (place, transform)
                           : (DioSlot){ parent, place->depth - 1, place, transform };
  g_autoptr (DioValue) value = dio_value_new_vector (pivot, 3);
  dio_slot_put (&slot, POSITION, value);
  return set_position (transform, (float[3]){ 0 }, error);
}

static DioPlace *wrap (const DioEdit *edit, GPtrArray *places, const char *id, gboolean centers,
                       GError **error) {
  const DioPlace *first = places->pdata[0];
  guint depth = first->depth - 1;
  for (guint i = 1; i < places->len; i++) {
    if (((const DioPlace *) places->pdata[i])->root != first->root)
      return dio_refuse_null (error, _ ("the selection must lie in one scene or template"));
    depth = MIN (depth, dio_place_count_shared_levels (first, places->pdata[i]));
  }
  g_autoptr (DioPlace) wrapper = dio_place_new_ancestor (first, depth + 1);
  DioObject *parent = dio_place_find_lister (wrapper);
  const guint position = dio_template_clamp_position (parent, dio_place_get_position (wrapper));
  DioObject *template = dio_edit_create (edit->document, DIO_ENTITY_TYPE, id, NULL, error);
  DioObject *transform =
      template != NULL ? dio_edit_add_component (template, DIO_TRANSFORM_TYPE, NULL, error) : NULL;
  float pivot[3] = { 0 };
  if (centers)
    dio_places_find_pivot (places, depth, pivot);
  if (transform == NULL || !set_position (transform, pivot, error) ||
      !dio_template_insert_child (edit, parent, template, position, places, error))
    return NULL;
  dio_place_free (wrapper);
  wrapper = dio_place_new_ancestor (places->pdata[0], depth + 1);
  wrapper->positions[depth] = position;
  g_autoptr (GPtrArray) moved = dio_edit_move (places, wrapper, DIO_END, error);
  if (moved == NULL)
    return NULL;
  g_autoptr (DioPlace) place = dio_place_new_ancestor (moved->pdata[0], depth + 1);
  /* What differs in this instance has come along in an unnamed variant, which the others lack. */
  g_autoptr (DioPlace) listed = dio_place_new (parent);
  dio_place_push (listed, dio_place_get_position (place));
  take_overrides (dio_template_is_unnamed (dio_place_get_object (place)) ? listed : place);
  return lift_position (place, transform, pivot, error) ? g_steal_pointer (&place) : NULL;
}

static DioPlace *make_template (const GPtrArray *given, const char *given_id, gboolean centers,
                                GError **error) {
  g_autoptr (GPtrArray) places = dio_places_list_outermost (given, error);
  if (places == NULL)
    return NULL;
  DioDocument *document = ((const DioPlace *) places->pdata[0])->root->document;
  g_autofree char *id =
      given_id != NULL ? g_strdup (given_id) : dio_document_suggest_id (document, "Template");
  const DioEdit edit = dio_edit_begin (document, _ ("Make template %s"), id);
  g_autoptr (DioPlace) place = wrap (&edit, places, id, centers, error);
  return dio_edit_end (&edit, place != NULL, error) ? g_steal_pointer (&place) : NULL;
}

DioPlace *dio_edit_make_template (const GPtrArray *places, const char *id, GError **error) {
  return make_template (places, id, FALSE, error);
}

DioPlace *dio_edit_make_placed_template (const GPtrArray *places, const char *id, GError **error) {
  return make_template (places, id, TRUE, error);
}
