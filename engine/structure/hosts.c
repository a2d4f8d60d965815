/* Where templates get instances at run time.
 *
 * A *maker* is a component that spawns a template or has agents of it, and a *host* is the instance
 * that these become children of. All that is made of one template in one host has the same links,
 * so one hosted place stands for it. Which templates are made is quick to tell; the hosts take a
 * pass over the makers' instances, and are found only when a link depends on them.
 *
 * That pass first runs the makers that the scenes list. Each hosted place that they give may hold
 * makers itself, so the list of places is then worked through while it grows. */
#include "structure/references-private.h"

/* What is made may make more without end. Hosts inside hosted places are followed this far: the
 * shallowest first, and a few more for each host that is not. */
#define MOST_GENERATIONS 8
#define MOST_INNER_HOSTS 500
#define MORE_FOR_EACH_OUTER 8

typedef struct {
  DioObject *entity;
  DioPropertyFlags how;
} Product;

typedef struct {
  DioObject *component;
  GArray *products;
  gboolean is_plain; /* Every instance spawns the same into the scene. */
} Maker;

struct DioHosts {
  GPtrArray *makers;     /* In file order. */
  GHashTable *by_entity; /* For each template, a GPtrArray of its Makers. */
  GHashTable *around; /* For each template, a GPtrArray of the made ones that it is or lies in. */

  GPtrArray *places;       /* Hosted and of no levels; NULL until they are needed. */
  GHashTable *known;       /* The same as a set. */
  GHashTable *by_template; /* The same, in a GPtrArray for each root. */
  guint most_places;
};

static void free_maker (gpointer maker) {
  g_array_unref (((Maker *) maker)->products);
  g_free (maker);
}

void dio_hosts_free (DioHosts *hosts) {
  g_clear_pointer (&hosts->by_template, g_hash_table_unref);
  g_clear_pointer (&hosts->known, g_hash_table_unref);
  g_clear_pointer (&hosts->places, g_ptr_array_unref);
  g_hash_table_unref (hosts->around);
  g_hash_table_unref (hosts->by_entity);
  g_ptr_array_unref (hosts->makers);
  g_free (hosts);
}

static GHashTable *new_lists (void) {
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

static void add_to_list (GHashTable *lists, gpointer key, gpointer item) {
  GPtrArray *list = g_hash_table_lookup (lists, key);
  if (list == NULL)
    g_hash_table_insert (lists, key, list = g_ptr_array_new ());
  g_ptr_array_add (list, item);
}

/* The template of which the reference has instances made, or NULL. */
static DioObject *find_product (const DioPlacedReference *placed) {
  DioObject *entity =
      placed->effective && dio_reference_kind_has (&placed->kind, DIO_PROPERTY_MAKES)
          ? dio_document_find (placed->object->document, placed->reference->text)
          : NULL;
  return entity != NULL && entity->role == DIO_ROLE_ENTITY ? entity : NULL;
}

static void add_products (Maker *maker, const DioPlace *place) {
  g_autoptr (GArray) references = dio_place_list_references (place, maker->component);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
    Product product = { find_product (placed) };
    if (product.entity == NULL)
      continue;
    product.how = placed->kind.property->flags & DIO_PROPERTY_MAKES;
    g_array_append_val (maker->products, product);
    maker->is_plain &= product.how == DIO_PROPERTY_SPAWNS &&
                       dio_placed_reference_find_related (references, placed, 0) == NULL;
  }
}

static Maker *new_maker (DioObject *component) {
  g_autoptr (GPtrArray) relinked = dio_component_list_relinked_places (component);
  Maker *maker = g_new (Maker, 1);
  *maker = (Maker){ component, g_array_new (FALSE, FALSE, sizeof (Product)), relinked->len == 0 };
  add_products (maker, NULL);
  for (guint i = 0; i < relinked->len; i++)
    add_products (maker, relinked->pdata[i]);
  return maker;
}

static GPtrArray *list_maker_components (DioDocument *document) {
  GPtrArray *components = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DIO_REFERRER_FOREACH (referrer, document, DIO_ANY_TEMPLATE) {
    DioObject *component = dio_object_find_link_owner (referrer->object);
    if (component != NULL && dio_component_get_entity (component) != NULL &&
        g_hash_table_add (seen, component))
      g_ptr_array_add (components, component);
  }
  dio_objects_sort (components);
  return components;
}

static DioHosts *find_makers (DioDocument *document) {
  DioHosts *hosts = g_new (DioHosts, 1);
  *hosts = (DioHosts){ g_ptr_array_new_with_free_func (free_maker), new_lists (), new_lists () };
  g_autoptr (GPtrArray) components = list_maker_components (document);
  g_autoptr (GHashTable) made = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < components->len; i++) {
    Maker *maker = new_maker (components->pdata[i]);
    g_ptr_array_add (hosts->makers, maker);
    add_to_list (hosts->by_entity, maker->component->holder, maker);
    for (guint j = 0; j < maker->products->len; j++) {
      DioObject *entity = g_array_index (maker->products, Product, j).entity;
      g_autoptr (GPtrArray) below =
          g_hash_table_add (made, entity) ? dio_template_list_subtree (entity) : NULL;
      for (guint k = 0; below != NULL && k < below->len; k++)
        add_to_list (hosts->around, below->pdata[k], entity);
    }
  }
  return hosts;
}

static DioHosts *get_makers (DioDocument *document) {
  DioStructure *structure = dio_document_get_structure (document);
  if (structure->hosts == NULL)
    structure->hosts = find_makers (document);
  return structure->hosts;
}

gboolean dio_template_is_made (const DioObject *entity) {
  return g_hash_table_contains (get_makers (entity->document)->around, entity);
}

/* The caller frees the array. */
static GPtrArray *list_makers_below (const DioHosts *hosts, DioObject *entity) {
  GPtrArray *makers = g_ptr_array_new ();
  g_autoptr (GPtrArray) below = hosts->makers->len > 0 ? dio_template_list_subtree (entity) : NULL;
  for (guint i = 0; below != NULL && i < below->len; i++) {
    GPtrArray *own = g_hash_table_lookup (hosts->by_entity, below->pdata[i]);
    if (own != NULL)
      g_ptr_array_extend (makers, own, NULL, NULL);
  }
  return makers;
}

static void add_made (GPtrArray *made, GHashTable *seen, const GPtrArray *makers,
                      DioPropertyFlags flags) {
  for (guint i = 0; i < makers->len; i++) {
    const GArray *products = ((const Maker *) makers->pdata[i])->products;
    DIO_ARRAY_FOREACH (const Product, product, products)
      if ((product->how & flags) != 0 && g_hash_table_add (seen, product->entity))
        g_ptr_array_add (made, product->entity);
  }
}

GPtrArray *dio_document_list_made (DioDocument *document, DioObject *entity,
                                   DioPropertyFlags flags) {
  const DioHosts *hosts = get_makers (document);
  GPtrArray *made = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  if (entity == NULL)
    add_made (made, seen, hosts->makers, flags);
  for (guint i = 0; entity != NULL; entity = i < made->len ? made->pdata[i++] : NULL) {
    g_autoptr (GPtrArray) makers = list_makers_below (hosts, entity);
    add_made (made, seen, makers, flags);
  }
  return made;
}

/* Whichever of the instances that are made there they mean. */
static gboolean are_made_alike (gconstpointer first, gconstpointer second) {
  const DioPlace *a = first, *b = second;
  if (a == NULL || b == NULL)
    return a == b;
  return a->root == b->root && a->depth == b->depth &&
         dio_place_count_shared_levels (a, b) == a->depth && are_made_alike (a->host, b->host);
}

/* One more generation of a template inside itself shows all that the later ones would. */
static gboolean may_go_on (const DioHosts *hosts, const DioPlace *host, const DioObject *entity) {
  guint n_generations = 0, n_same = 0;
  for (; host->host != NULL; host = host->host) {
    n_generations++;
    n_same += host->root == entity;
  }
  return n_generations == 0 || (n_generations < MOST_GENERATIONS && n_same < 2 &&
                                hosts->places->len < hosts->most_places);
}

static void add_hosted (DioHosts *hosts, const DioPlace *host, DioObject *entity,
                        DioObject *group) {
  const DioPlace wanted = { entity, .host = (DioPlace *) host };
  if (g_hash_table_contains (hosts->known, &wanted) || !dio_template_check_limits (entity, NULL) ||
      !may_go_on (hosts, host, entity))
    return;
  DioPlace *place = dio_place_new (entity);
  place->host = dio_place_copy (host);
  place->group = group != NULL ? dio_object_ref (group) : NULL;
  g_ptr_array_add (hosts->places, place);
  g_hash_table_add (hosts->known, place);
  add_to_list (hosts->by_template, entity, place);
}

/* NULL where there is no scene to spawn into. */
static DioPlace *find_parent (const DioPlace *place, const DioPlacedReference *link) {
  DioObject *top = dio_place_get_top (place)->root;
  DioPlace *parent = NULL;
  if (link != NULL && link->kind.kind != DIO_KIND_RESOURCE)
    dio_placed_resolve (link, place, &parent);
  return parent != NULL || top->role != DIO_ROLE_SCENE ? parent : dio_place_new (top);
}

static void run_maker_at (DioHosts *hosts, const Maker *maker, const DioPlace *place) {
  g_autoptr (GArray) references = dio_place_list_references (place, maker->component);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
    DioObject *entity = find_product (placed);
    if (entity == NULL)
      continue;
    const gboolean is_group = dio_reference_kind_has (&placed->kind, DIO_PROPERTY_AGENTS);
    g_autoptr (DioPlace) host =
        is_group ? dio_place_copy (place)
                 : find_parent (place, dio_placed_reference_find_related (references, placed, 0));
    if (host != NULL)
      add_hosted (hosts, host, entity, is_group ? maker->component : NULL);
  }
}

/* For the maker's instances below `start`, a place of no levels; with NULL, below all roots. */
static void run_maker (DioHosts *hosts, const Maker *maker, const DioPlace *start) {
  const DioObject *entity = maker->component, *root = start != NULL ? start->root : NULL;
  const GPtrArray *scenes = entity->document->scenes;
  g_autoptr (GPtrArray) places =
      maker->is_plain ? dio_places_new () : dio_template_list_places (entity, root);
  for (guint i = 0; maker->is_plain && i < (root != NULL ? 1 : scenes->len); i++) {
    DioPlace *first = dio_template_get_first_place (entity, root != NULL ? root : scenes->pdata[i]);
    if (first != NULL)
      g_ptr_array_add (places, first);
  }
  for (guint i = 0; i < places->len; i++) {
    g_autoptr (DioPlace) joined =
        start != NULL ? dio_place_join (start, places->pdata[i], 0) : NULL;
    run_maker_at (hosts, maker, joined != NULL ? joined : places->pdata[i]);
  }
}

/* Links that are resolved on the way see the hosts that have been found so far. */
static DioHosts *get_hosts (DioDocument *document) {
  DioHosts *hosts = get_makers (document);
  if (hosts->places != NULL)
    return hosts;
  hosts->places = dio_places_new ();
  hosts->known = g_hash_table_new (dio_place_hash, are_made_alike);
  hosts->by_template = new_lists ();
  g_autoptr (GHashTable) inner_makers = new_lists ();
  for (guint i = 0; i < hosts->makers->len; i++)
    run_maker (hosts, hosts->makers->pdata[i], NULL);
  hosts->most_places = hosts->places->len * (1 + MORE_FOR_EACH_OUTER) + MOST_INNER_HOSTS;
  const guint n_outer = hosts->places->len;
  for (guint i = 0;
       i < hosts->places->len && (i < n_outer || hosts->places->len < hosts->most_places); i++) {
    const DioPlace *place = hosts->places->pdata[i];
    GPtrArray *makers = g_hash_table_lookup (inner_makers, place->root);
    if (makers == NULL)
      g_hash_table_insert (inner_makers, place->root,
                           makers = list_makers_below (hosts, place->root));
    for (guint j = 0; j < makers->len; j++)
      run_maker (hosts, makers->pdata[j], place);
  }
  return hosts;
}

/* Borrowed, or NULL. */
static const GPtrArray *peek_hosts (const DioObject *entity) {
  return dio_template_is_made (entity)
             ? g_hash_table_lookup (get_hosts (entity->document)->by_template, entity)
             : NULL;
}

GPtrArray *dio_template_list_hosts (const DioObject *entity) {
  GPtrArray *places = dio_places_new ();
  const GPtrArray *own = peek_hosts (entity);
  for (guint i = 0; own != NULL && i < own->len; i++)
    g_ptr_array_add (places, dio_place_copy (own->pdata[i]));
  return places;
}

void dio_template_append_hosted_places (const DioObject *entity, GPtrArray *places) {
  const GPtrArray *around =
      g_hash_table_lookup (get_makers (entity->document)->around,
                           entity->role == DIO_ROLE_COMPONENT ? entity->holder : entity);
  for (guint i = 0; around != NULL && i < around->len; i++) {
    const GPtrArray *starts = peek_hosts (around->pdata[i]);
    g_autoptr (GPtrArray) inner =
        starts != NULL ? dio_template_list_places (entity, around->pdata[i]) : NULL;
    for (guint j = 0; starts != NULL && j < starts->len; j++)
      for (guint k = 0; k < inner->len; k++)
        g_ptr_array_add (places, dio_place_join (starts->pdata[j], inner->pdata[k], 0));
  }
}

GPtrArray *dio_template_list_all_places (const DioObject *entity) {
  GPtrArray *places = dio_template_list_places (entity, NULL);
  dio_template_append_hosted_places (entity, places);
  return places;
}

const DioPlace *dio_place_find_hosted (const DioPlace *host, const DioObject *entity) {
  const DioPlace wanted = { (DioObject *) entity, .host = (DioPlace *) host };
  return dio_template_is_made (entity)
             ? g_hash_table_lookup (get_hosts (entity->document)->known, &wanted)
             : NULL;
}
