/* Counts and lists the instances of a template by going up through what lists it. */
#include "structure/structure-private.h"

#define SATURATED ((guint64) 1 << 40)

/* Stands for all scenes where a root is expected. NULL also takes in unlisted templates. */
static const DioObject all_scenes;

typedef struct {
  const DioObject *entity, *root;
  guint64 count;
  DioPlace *first;
} Census;

static guint hash_census (gconstpointer data) {
  const Census *census = data;
  return census->entity->index * 31 + g_direct_hash (census->root);
}

static gboolean censuses_equal (gconstpointer a, gconstpointer b) {
  const Census *first = a, *second = b;
  return first->entity == second->entity && first->root == second->root;
}

static void free_census (gpointer data) {
  Census *census = data;
  dio_place_free (census->first);
  g_free (census);
}

/* With `by_scene`, a scene is there once, with the number of its listings for a position. */
static GArray *list_parents (const DioObject *entity, gboolean by_scene) {
  GArray *listings = g_array_new (FALSE, FALSE, sizeof (DioListing));
  const GPtrArray *scenes = entity->document->scenes;
  for (guint i = 0; by_scene && i < scenes->len; i++) {
    DioListing listing = { scenes->pdata[i] };
    const guint first =
        dio_template_find_child (listing.parent, entity->data->id, 0, &listing.position);
    if (dio_template_get_child (listing.parent, first) == entity)
      g_array_append_val (listings, listing);
  }
  const DioReferrerRank last = by_scene ? DIO_REFERRER_HOLDER : DIO_REFERRER_ENTRY;
  DIO_REFERRER_FOREACH_UP_TO (referrer, entity->document, entity->data->id, last) {
    DioObject *object = referrer->object;
    if (!by_scene && object->role == DIO_ROLE_ENTRY && dio_holder_get_entity (object) == entity) {
      const DioListing listing = { dio_object_get_owner (object),
                                   dio_node_get_position (object->node) };
      g_array_append_val (listings, listing);
    }
    for (guint i = 0, count = 1; object->role == DIO_ROLE_ENTITY && i < count; i++) {
      const DioListing listing = { object,
                                   dio_template_find_child (object, entity->data->id, i, &count) };
      if (dio_template_get_child (object, listing.position) == entity)
        g_array_append_val (listings, listing);
    }
  }
  return listings;
}

GArray *dio_template_list_parents (const DioObject *entity) {
  return list_parents (entity, FALSE);
}

/* Whether asking each scene beats going through the entries that list the entity. */
static gboolean has_many_referrers (const DioObject *entity) {
  guint n_left = 16 * entity->document->scenes->len;
  DIO_REFERRER_FOREACH (referrer, entity->document, entity->data->id)
    if (n_left-- == 0)
      return TRUE;
  return FALSE;
}

static gboolean is_root (const DioObject *object, const DioObject *root, gboolean is_listed) {
  if (root == &all_scenes)
    return object->role == DIO_ROLE_SCENE;
  return (root != NULL ? object == root : !is_listed) && dio_template_check_limits (object, NULL);
}

static Census *take_census (const DioObject *entity, const DioObject *root, guint depth) {
  DioStructure *structure = dio_document_get_structure (entity->document);
  if (structure->censuses == NULL)
    structure->censuses = g_hash_table_new_full (hash_census, censuses_equal, free_census, NULL);
  Census *census = g_hash_table_lookup (structure->censuses, &(Census){ entity, root });
  if (census != NULL)
    return census;
  const gboolean by_scene = has_many_referrers (entity);
  g_autoptr (GArray) listings = list_parents (entity, by_scene);
  guint64 count = is_root (entity, root, listings->len > 0);
  for (guint i = 0; entity != root && depth <= DIO_MAX_ENTITY_DEPTH && i < listings->len; i++) {
    const DioListing *listing = &g_array_index (listings, DioListing, i);
    const guint times = by_scene && listing->parent->role == DIO_ROLE_SCENE ? listing->position : 1;
    count += times * take_census (listing->parent, root, depth + 1)->count;
    count = MIN (count, SATURATED);
  }
  census = g_memdup2 (&(Census){ entity, root, count }, sizeof *census);
  g_hash_table_add (structure->censuses, census);
  return census;
}

guint64 dio_template_count_places (const DioObject *entity, const DioObject *root) {
  return take_census (entity, root, 0)->count;
}

guint64 dio_template_count_instances (const DioObject *object) {
  if (dio_object_is_alive (object) && object->role == DIO_ROLE_COMPONENT)
    object = dio_component_get_entity (object);
  if (!dio_object_is_alive (object) ||
      (object->role != DIO_ROLE_ENTITY && object->role != DIO_ROLE_SCENE))
    return 0;
  return dio_template_count_places (object, &all_scenes);
}

static GPtrArray *list_unsorted (const DioObject *entity, const DioObject *root) {
  GPtrArray *places = dio_places_new ();
  if (dio_template_count_places (entity, root) == 0)
    return places;
  g_autoptr (GArray) listings = dio_template_list_parents (entity);
  if (is_root (entity, root, listings->len > 0)) {
    g_ptr_array_add (places, dio_place_new ((DioObject *) entity));
    return places;
  }
  g_autoptr (GPtrArray) above = NULL;
  for (guint i = 0; i < listings->len; i++) {
    const DioListing *listing = &g_array_index (listings, DioListing, i);
    if (i == 0 || listing[-1].parent != listing->parent) {
      g_clear_pointer (&above, g_ptr_array_unref);
      above = list_unsorted (listing->parent, root);
    }
    for (guint j = 0; j < above->len; j++)
      g_ptr_array_add (places, dio_place_new_child (above->pdata[j], listing->position));
  }
  return places;
}

GPtrArray *dio_template_list_places (const DioObject *entity, const DioObject *root) {
  GPtrArray *places = list_unsorted (entity, root);
  dio_places_sort (places);
  return places;
}

static const DioPlace *find_first_place (const DioObject *entity, const DioObject *root) {
  Census *census = take_census (entity, root, 0);
  if (census->count == 0 || census->first != NULL)
    return census->first;
  g_autoptr (GArray) listings = dio_template_list_parents (entity);
  if (is_root (entity, root, listings->len > 0))
    return census->first = dio_place_new ((DioObject *) entity);
  DIO_ARRAY_FOREACH (const DioListing, listing, listings) {
    const DioPlace *above = find_first_place (listing->parent, root);
    g_autoptr (DioPlace) place =
        above != NULL ? dio_place_new_child (above, listing->position) : NULL;
    if (place != NULL && (census->first == NULL || dio_place_compare (place, census->first) < 0)) {
      dio_place_free (census->first);
      census->first = g_steal_pointer (&place);
    }
  }
  return census->first;
}

DioPlace *dio_template_get_first_place (const DioObject *entity, const DioObject *root) {
  return dio_place_copy (find_first_place (entity, root));
}

DioPlace *dio_template_find_nearest (const DioObject *entity, const DioPlace *near) {
  for (guint depth = near->depth + 1; depth-- > 0;) {
    const DioPlace *below = find_first_place (entity, dio_place_get_object_at (near, depth));
    if (below != NULL) {
      g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (near, depth);
      return dio_place_join (ancestor, below, 0);
    }
  }
  /* A place in a template sees only that template; one of its instances sees more. */
  g_autoptr (DioPlace) outer = dio_template_get_first_place (near->root, NULL);
  return outer != NULL && outer->depth > 0 ? dio_template_find_nearest (entity, outer) : NULL;
}

/* Puts a place that starts at a template into the instance of it nearest to `near`. */
static gboolean lift (DioPlace **place, const DioPlace *near) {
  g_autoptr (DioPlace) root = (*place)->root->role == DIO_ROLE_ENTITY
                                  ? dio_template_find_nearest ((*place)->root, near)
                                  : NULL;
  if (root == NULL || root->root == (*place)->root)
    return FALSE;
  g_autoptr (DioPlace) old = *place;
  *place = dio_place_join (root, old, 0);
  return TRUE;
}

gboolean dio_places_share_root (DioPlace **a, DioPlace **b) {
  if ((*a)->root != (*b)->root)
    lift (a, *b);
  if ((*a)->root != (*b)->root)
    lift (b, *a);
  return (*a)->root == (*b)->root;
}
