/* Counts and lists the instances of a template by going up through what lists it. */
#include "structure/structure-private.h"

#define SATURATED ((guint64) 1 << 40)

/* Stands for all scenes where a root is expected. NULL also takes in unlisted templates. */
static const DioObject all_scenes;

typedef struct {
  const DioObject *entity, *root;
  gboolean with_heirs;
  guint64 count;
  DioPlace *first;
} Census;

static guint hash_census (gconstpointer data) {
  const Census *census = data;
  return census->entity->index * 31 + g_direct_hash (census->root);
}

static gboolean censuses_equal (gconstpointer a, gconstpointer b) {
  const Census *first = a, *second = b;
  return first->entity == second->entity && first->root == second->root &&
         first->with_heirs == second->with_heirs;
}

static void free_census (gpointer data) {
  Census *census = data;
  dio_place_free (census->first);
  g_free (census);
}

static guint count_entries (const DioObject *scene, const DioObject *entity) {
  guint count = 0;
  if (entity->document->n_unnamed == 0) {
    const guint first = dio_template_find_child (scene, entity->data->id, 0, &count);
    return dio_template_get_child (scene, first) == entity ? count : 0;
  }
  const DioOutline *outline = dio_template_get_outline (scene);
  for (guint i = 0; i < outline->n_children; i++)
    count += outline->children[i] == entity;
  return count;
}

/* What a referrer lists, its heirs may list too. `done` is NULL where there are no variants. */
static void add_listings (GArray *listings, DioObject *referrer, const DioObject *entity,
                          GHashTable *done) {
  g_autoptr (GPtrArray) family = dio_template_list_family (referrer);
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
  DIO_POINTER_FOREACH (DioObject, parent, family) {
    if (done != NULL && !g_hash_table_add (done, parent))
      continue;
    dio_template_find_listings (parent, entity, g_array_set_size (positions, 0));
    DIO_ARRAY_FOREACH (const guint, position, positions)
      g_array_append_vals (listings, &(DioListing){ parent, *position }, 1);
  }
}

/* With `by_scene`, a scene is there once, with the number of its listings for a position. */
static GArray *list_parents (const DioObject *entity, gboolean by_scene) {
  GArray *listings = g_array_new (FALSE, FALSE, sizeof (DioListing));
  const GPtrArray *scenes = entity->document->scenes;
  for (guint i = 0; by_scene && i < scenes->len; i++) {
    const DioListing listing = { scenes->pdata[i], count_entries (scenes->pdata[i], entity) };
    if (listing.position > 0)
      g_array_append_val (listings, listing);
  }
  g_autoptr (GHashTable) done =
      entity->document->n_variants > 0 ? g_hash_table_new (NULL, NULL) : NULL;
  const DioReferrerRank last = by_scene ? DIO_REFERRER_HOLDER : DIO_REFERRER_ENTRY;
  DIO_REFERRER_FOREACH_UP_TO (referrer, entity->document, entity->data->id, last) {
    DioObject *object = referrer->object;
    if (!by_scene && object->role == DIO_ROLE_ENTRY && dio_holder_get_entity (object) == entity) {
      const DioListing listing = { dio_object_get_owner (object),
                                   dio_node_get_position (object->node) };
      g_array_append_val (listings, listing);
    }
    if (object->role == DIO_ROLE_ENTITY)
      add_listings (listings, object, entity, done);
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

/* An instance with differences is still one of its named template. */
static gboolean stands_alone (const DioObject *entity) {
  if (entity->document->n_unnamed == 0)
    return TRUE;
  g_autoptr (GPtrArray) family = dio_template_list_family (entity);
  DIO_POINTER_FOREACH (const DioObject, member, family)
    if (dio_template_is_unnamed (member) &&
        (member == entity || dio_template_get_base (member) == entity))
      return FALSE;
  return TRUE;
}

static gboolean is_root (const DioObject *object, const DioObject *root, gboolean is_listed) {
  if (root == &all_scenes)
    return object->role == DIO_ROLE_SCENE;
  return (root != NULL ? object == root : !is_listed && stands_alone (object)) &&
         dio_template_check_limits (object, NULL);
}

static GHashTable *get_censuses (const DioObject *object) {
  DioStructure *structure = dio_document_get_structure (object->document);
  if (structure->censuses == NULL)
    structure->censuses = g_hash_table_new_full (hash_census, censuses_equal, free_census, NULL);
  return structure->censuses;
}

static Census *keep_census (const Census *taken) {
  Census *census = g_memdup2 (taken, sizeof *census);
  g_hash_table_add (get_censuses (taken->entity), census);
  return census;
}

/* Of exactly that entity. */
static Census *take_census (const DioObject *entity, const DioObject *root, guint depth) {
  Census *census = g_hash_table_lookup (get_censuses (entity), &(Census){ entity, root });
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
  return keep_census (&(Census){ entity, root, FALSE, count });
}

/* The templates whose instances count for an entity, a scene or a component. */
static GPtrArray *list_templates (const DioObject *object) {
  if (object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_SCENE)
    return dio_template_list_family (object);
  GPtrArray *templates = g_ptr_array_new ();
  const DioObject *entity = dio_component_get_entity (object);
  g_autoptr (GPtrArray) family = entity != NULL ? dio_template_list_family (entity) : NULL;
  for (guint i = 0; family != NULL && i < family->len; i++)
    if (dio_template_has_component (family->pdata[i], object))
      g_ptr_array_add (templates, family->pdata[i]);
  return templates;
}

static Census *take_whole_census (const DioObject *object, const DioObject *root) {
  const DioObject *entity =
      object->holder != NULL && dio_component_get_entity (object) != NULL ? object->holder : object;
  if (object->document->n_variants == 0 && entity->role != DIO_ROLE_COMPONENT)
    return take_census (entity, root, 0);
  Census wanted = { object, root, TRUE };
  Census *census = g_hash_table_lookup (get_censuses (object), &wanted);
  if (census != NULL)
    return census;
  g_autoptr (GPtrArray) templates = list_templates (object);
  DIO_POINTER_FOREACH (const DioObject, template, templates)
    wanted.count = MIN (wanted.count + take_census (template, root, 0)->count, SATURATED);
  return keep_census (&wanted);
}

guint64 dio_template_count_places (const DioObject *entity, const DioObject *root) {
  return take_whole_census (entity, root)->count;
}

guint64 dio_template_count_instances (const DioObject *object) {
  return dio_object_is_alive (object) &&
                 (object->role == DIO_ROLE_COMPONENT || object->role == DIO_ROLE_ENTITY ||
                  object->role == DIO_ROLE_SCENE)
             ? dio_template_count_places (object, &all_scenes)
             : 0;
}

static GPtrArray *list_unsorted (const DioObject *entity, const DioObject *root) {
  GPtrArray *places = dio_places_new ();
  if (take_census (entity, root, 0)->count == 0)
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
  GPtrArray *places = dio_places_new ();
  g_autoptr (GPtrArray) templates = list_templates (entity);
  DIO_POINTER_FOREACH (const DioObject, template, templates)
    g_ptr_array_extend_and_steal (places, list_unsorted (template, root));
  dio_places_sort (places);
  return places;
}

/* Takes `place`, which may be NULL. */
static void offer_first (Census *census, DioPlace *place) {
  const gboolean wins =
      place != NULL && (census->first == NULL || dio_place_compare (place, census->first) < 0);
  dio_place_free (wins ? census->first : place);
  census->first = wins ? place : census->first;
}

static const DioPlace *find_first_exact (const DioObject *entity, const DioObject *root) {
  Census *census = take_census (entity, root, 0);
  if (census->count == 0 || census->first != NULL)
    return census->first;
  g_autoptr (GArray) listings = dio_template_list_parents (entity);
  if (is_root (entity, root, listings->len > 0))
    return census->first = dio_place_new ((DioObject *) entity);
  DIO_ARRAY_FOREACH (const DioListing, listing, listings) {
    const DioPlace *above = find_first_exact (listing->parent, root);
    offer_first (census, above != NULL ? dio_place_new_child (above, listing->position) : NULL);
  }
  return census->first;
}

static const DioPlace *find_first_place (const DioObject *object, const DioObject *root) {
  Census *census = take_whole_census (object, root);
  if (census->count == 0 || census->first != NULL)
    return census->first;
  if (!census->with_heirs)
    return find_first_exact (census->entity, root);
  g_autoptr (GPtrArray) templates = list_templates (object);
  DIO_POINTER_FOREACH (const DioObject, template, templates)
    offer_first (census, dio_place_copy (find_first_exact (template, root)));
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
  g_autoptr (DioPlace) lifted =
      root != NULL && root->root != (*place)->root ? dio_place_join (root, *place, 0) : NULL;
  /* An heir may lack it. */
  if (lifted == NULL || !dio_place_has (lifted, dio_place_get_object (*place)))
    return FALSE;
  dio_place_free (*place);
  *place = g_steal_pointer (&lifted);
  return TRUE;
}

gboolean dio_places_share_root (DioPlace **a, DioPlace **b) {
  if ((*a)->root != (*b)->root)
    lift (a, *b);
  if ((*a)->root != (*b)->root)
    lift (b, *a);
  return (*a)->root == (*b)->root;
}
