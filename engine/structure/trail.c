/* Follows an instance through the history.
 *
 * Equal children read the same, so each edit of the hierarchy records a *shift*, which says where
 * they went (relisting.c). The document's states form a chain of *moments*, with a shift from each
 * to the next, and an undo adds the same shift backwards. A trail holds a moment, and the *way* to
 * its instance at that time: a template and a position for each level. To catch up, it applies the
 * later shifts in order. One that removes the instance loses the trail, until that shift comes
 * again. */
#include "structure/trail-internal.h"

#include "structure/relisting-private.h"

struct DioTrail {
  DioMoment *moment; /* In which `way` holds. */
  DioWay way;
  guint first_template;
  /* The shift that took it away, and brings it back if that is undone. */
  DioShift *lost_to;
};

/* Takes `levels`. */
static DioTrail *new_trail (DioMoment *moment, DioObject *object, GArray *levels) {
  DioTrail *trail = g_new (DioTrail, 1);
  *trail = (DioTrail){
    .moment = dio_moment_ref (moment),
    .way = { levels, object != NULL ? dio_object_ref (object) : NULL },
    .first_template =
        levels->len > 0 ? g_array_index (levels, DioLevel, levels->len - 1).template : 0,
  };
  return trail;
}

DioTrail *dio_trail_new (DioDocument *document, DioObject *object, const DioPlace *place) {
  return new_trail (dio_document_get_moment (document), object, dio_place_list_levels (place));
}

void dio_trail_free (DioTrail *trail) {
  dio_moment_unref (trail->moment);
  g_array_unref (trail->way.levels);
  g_clear_pointer (&trail->way.object, dio_object_unref);
  g_clear_pointer (&trail->lost_to, dio_shift_unref);
  g_free (trail);
}

gboolean dio_trail_has_news (const DioTrail *trail) {
  return trail->moment->next != NULL;
}

static void catch_up (DioTrail *trail) {
  DioMoment *at = trail->moment;
  for (; at->next != NULL; at = at->next) {
    if (trail->lost_to == at->shift)
      g_clear_pointer (&trail->lost_to, dio_shift_unref);
    else if (trail->lost_to == NULL && !at->shift->apply (at->shift, at->backwards, &trail->way))
      trail->lost_to = g_rc_box_acquire (at->shift);
  }
  dio_moment_ref (at);
  dio_moment_unref (trail->moment);
  trail->moment = at;
}

/* A move says which templates it led through in one instance, and another may have variants there.
 */
static gboolean is_akin (const DioObject *template, guint index) {
  DioLayers layers;
  dio_template_list_layers (template, layers);
  g_autoptr (GPtrArray) family = dio_template_list_family (layers[0]);
  DIO_POINTER_FOREACH (const DioObject, member, family)
    if (member->index == index)
      return TRUE;
  return FALSE;
}

static DioPlace *find_place (GArray *levels, DioObject *root) {
  if (!dio_object_is_alive (root) || root->index != g_array_index (levels, DioLevel, 0).template)
    return NULL;
  g_autoptr (DioPlace) place = dio_place_new (root);
  const DioObject *template = root;
  for (guint i = 1; i < levels->len; i++) {
    DioLevel *level = &g_array_index (levels, DioLevel, i);
    template = dio_template_get_child (template, level->position);
    if (template == NULL ||
        (template->index != level->template && !is_akin (template, level->template)))
      return NULL;
    level->template = template->index;
    dio_place_push (place, level->position);
  }
  return g_steal_pointer (&place);
}

/* In a copy of its entity: the component that has as many of its type before it. */
static DioObject *find_copy (const DioObject *component, const DioObject *entity) {
  const char *type_name = component->data->type_name;
  guint rank = 0;
  for (guint i = 0; component->holder != NULL && i < component->position; i++)
    rank += g_str_equal (component->holder->embedded[i]->data->type_name, type_name);
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (g_str_equal (dio_template_get_component (entity, i)->data->type_name, type_name) &&
        rank-- == 0)
      return dio_template_get_component (entity, i);
  return NULL;
}

static gboolean has_part (const DioObject *template, const DioObject *part) {
  while (part != NULL && part != template && !dio_template_has_component (template, part))
    part = part->holder;
  return part != NULL;
}

gboolean dio_trail_follow (DioTrail *trail, DioObject *root, DioObject **object, DioPlace **place) {
  catch_up (trail);
  /* The way of a lost one must stay as it was, for the undo that brings it back. */
  if (trail->lost_to != NULL)
    return FALSE;
  const gboolean is_instance = trail->way.levels->len > 0;
  g_autoptr (DioPlace) found = is_instance ? find_place (trail->way.levels, root) : NULL;
  DioObject *own = trail->way.object;
  if (is_instance && found == NULL)
    return FALSE;
  const DioObject *template = is_instance ? dio_place_get_object (found) : NULL;
  if (own != NULL && is_instance && !(dio_object_is_alive (own) && has_part (template, own)))
    own = template->index != trail->first_template ? find_copy (own, template) : NULL;
  if (trail->way.object != NULL && !dio_object_is_alive (own))
    return FALSE;
  *object = own;
  *place = g_steal_pointer (&found);
  return TRUE;
}

struct DioOrigin {
  DioMoment *moment;
  GPtrArray *objects;  /* Referenced, in file order. */
  GHashTable *by_copy; /* The same by the indices that the copy gives them; made on demand. */
};

DioOrigin *dio_origin_new (DioDocument *document) {
  GPtrArray *objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++)
    dio_object_ref (objects->pdata[i]);
  g_ptr_array_set_free_func (objects, (GDestroyNotify) dio_object_unref);
  const DioOrigin origin = { dio_moment_ref (dio_document_get_moment (document)), objects };
  return g_memdup2 (&origin, sizeof origin);
}

void dio_origin_free (DioOrigin *origin) {
  dio_moment_unref (origin->moment);
  g_ptr_array_unref (origin->objects);
  g_clear_pointer (&origin->by_copy, g_hash_table_unref);
  g_free (origin);
}

static DioObject *find_original (const DioOrigin *origin, guint index) {
  return g_hash_table_lookup (origin->by_copy, GUINT_TO_POINTER (index));
}

DioTrail *dio_origin_new_trail (DioOrigin *origin, DioObject *object, const DioPlace *place) {
  if (origin->by_copy == NULL) {
    g_autoptr (GPtrArray) copies =
        dio_document_list_objects (object != NULL ? object->document : place->root->document);
    origin->by_copy = g_hash_table_new (NULL, NULL);
    /* Which objects a text holds does not depend on what is known of their types. */
    for (guint i = 0; i < MIN (copies->len, origin->objects->len); i++)
      g_hash_table_insert (origin->by_copy,
                           GUINT_TO_POINTER (((DioObject *) copies->pdata[i])->index),
                           origin->objects->pdata[i]);
  }
  GArray *levels = dio_place_list_levels (place);
  for (guint i = 0; i < levels->len; i++) {
    guint *template = &g_array_index (levels, DioLevel, i).template;
    *template = find_original (origin, *template) != NULL ? find_original (origin, *template)->index
                                                          : DIO_END;
  }
  return new_trail (origin->moment, object != NULL ? find_original (origin, object->index) : NULL,
                    levels);
}
