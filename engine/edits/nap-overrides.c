/* NAP's form for overrides, which is on scene entries, and for links, which is a relative path. */
#include "edits/nap-private.h"

/* More override sets than this would bury the file. */
#define MOST_HANDED_OVER 100000
/* Past this many, writing the whole list costs less than finding its end for each. */
#define MOST_SEPARATE_SETS 64

/* What is spawned or made as an agent has no scene entry that could take anything for it. */
static gboolean is_made_at_run_time (const DioObject *entity) {
  g_autoptr (GPtrArray) places = dio_places_new ();
  dio_template_append_hosted_places (entity, places);
  return places->len > 0;
}

/* The array owns its places. */
static GPtrArray *list_scene_places (const DioObject *entity) {
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (entity->document);
  GPtrArray *places = dio_places_new ();
  for (guint i = 0; i < scenes->len; i++)
    g_ptr_array_extend_and_steal (places, dio_template_list_places (entity, scenes->pdata[i]));
  return places;
}

gboolean dio_template_can_hand_over (const DioObject *entity) {
  const guint n_sets = dio_holder_get_sets (entity, FALSE)->length;
  const guint64 n_instances = dio_template_count_instances (entity);
  return n_sets > 0 && n_instances > 0 && n_instances <= MOST_HANDED_OVER / n_sets &&
         !is_made_at_run_time (entity);
}

/* One set of the template, for one instance of it. */
typedef struct {
  DioPlace *place;
  DioObject *component;
  DioValue *attributes;
} Share;

static void clear_share (gpointer data) {
  Share *share = data;
  dio_place_free (share->place);
  dio_value_free (share->attributes);
}

static gboolean lies_further_out (const DioPatch *patch, const DioObject *entity, guint level) {
  return patch->level < level || (patch->level == level && patch->holder != entity &&
                                  dio_template_inherits (patch->holder, entity));
}

/* Without those that a variant or a template further out hides, which the entry would now hide in
 * turn. */
static DioValue *copy_effective (const DioValue *set, const GArray *patches,
                                 const DioObject *entity, guint level) {
  DioValue *attributes = dio_value_new_array ();
  DIO_VALUE_FOREACH (attribute, dio_value_get_member (set, "TargetAttributes")) {
    gboolean hidden = FALSE;
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
      hidden |= lies_further_out (patch, entity, level) &&
                dio_property_path_contains (patch->path, dio_value_get_text (attribute, "Path"));
    if (!hidden)
      dio_value_append (attributes, dio_value_copy (attribute));
  }
  return attributes;
}

/* The instance may be one of a variant of `entity`, which has dropped or switched a target. */
static void add_shares (GArray *shares, const DioObject *entity, const DioValue *sets,
                        const DioPlace *instance) {
  guint index = 0;
  DIO_VALUE_FOREACH (set, sets) {
    g_autoptr (DioPlace) inner = NULL;
    DioObject *component =
        dio_holder_resolve (entity, dio_value_get_text (set, "TargetComponent"), &inner, NULL);
    g_autoptr (DioPlace) place = component != NULL ? dio_place_join (instance, inner, 0) : NULL;
    if (component != NULL && dio_holder_find_set (entity, inner, 0, component) == index &&
        dio_place_has (place, component) && dio_place_follows (place, instance->depth, entity)) {
      g_autoptr (GArray) patches = dio_place_list_patches (place, component);
      const Share share = { g_steal_pointer (&place), component,
                            copy_effective (set, patches, entity, instance->depth) };
      g_array_append_val (shares, share);
    }
    index++;
  }
}

static void append_sets (DioObject *entry, DioValue *sets) {
  DioDocument *document = entry->document;
  dio_value_refresh_ids (sets, document, NULL, NULL, NULL);
  if (dio_value_get_length (sets) <= MOST_SEPARATE_SETS) {
    dio_document_hold (document);
    DIO_VALUE_FOREACH (set, sets)
      dio_document_insert (document, entry, DIO_OVERRIDES_MEMBER, DIO_END, set, NULL);
    dio_document_release (document);
    return;
  }
  g_autoptr (DioValue) whole = dio_object_read (entry);
  g_autoptr (DioValue) list = dio_value_new_array ();
  DIO_VALUE_FOREACH (set, dio_value_get_member (whole, DIO_OVERRIDES_MEMBER))
    dio_value_append (list, dio_value_copy (set));
  while (sets->child != NULL)
    dio_value_append (list, dio_value_detach (sets, sets->child));
  dio_object_write (entry, DIO_OVERRIDES_MEMBER, list);
}

/* What the entry has already lies further out, so the share yields to it. */
static void give_shares (DioObject *entry, const GArray *shares) {
  g_autoptr (DioValue) sets = dio_value_new_array ();
  DIO_ARRAY_FOREACH (const Share, share, shares) {
    const DioSlot slot = dio_slot_of (share->place, share->component);
    if (dio_holder_find_set (entry, slot.place, slot.level, slot.component) != DIO_END) {
      dio_slot_adopt (&slot, share->attributes, TRUE);
    } else if (share->attributes->child != NULL) {
      g_autofree char *target = dio_override_spell (slot.place, slot.level, slot.component);
      DioValue *set = dio_value_new_struct ();
      dio_value_set_text (set, "TargetComponent", target);
      dio_value_set_member (set, "TargetAttributes", dio_value_copy (share->attributes));
      dio_value_append (sets, set);
    }
  }
  append_sets (entry, sets);
}

/* What reaches nothing has no entry to go to, and is kept where its owner can repair it. */
static void keep_orphans (DioObject *entity, const DioValue *sets) {
  DIO_VALUE_FOREACH (set, sets)
    if (dio_holder_resolve (entity, dio_value_get_text (set, "TargetComponent"), NULL, NULL) ==
        NULL)
      dio_holder_add_orphan (entity, set);
}

void dio_template_hand_over (DioObject *entity) {
  g_autoptr (DioValue) whole = dio_object_read (entity);
  const DioValue *sets = dio_value_get_member (whole, DIO_OVERRIDES_MEMBER);
  g_autoptr (GPtrArray) places = list_scene_places (entity);
  g_autoptr (GPtrArray) shares = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < places->len; i++) {
    GArray *own = dio_array_new_full (sizeof (Share), clear_share);
    add_shares (own, entity, sets, places->pdata[i]);
    g_ptr_array_add (shares, own);
  }
  dio_object_erase (entity, DIO_OVERRIDES_MEMBER);
  keep_orphans (entity, sets);
  for (guint i = 0; i < places->len; i++)
    give_shares (dio_slot_of (places->pdata[i], NULL).holder, shares->pdata[i]);
}

/* One instance that takes a link from the text, and the path that keeps it on its target. */
typedef struct {
  DioPlace *place;
  DioObject *component;
  char *property, *text;
} Route;

static void clear_route (gpointer data) {
  Route *route = data;
  dio_place_free (route->place);
  g_free (route->property);
  g_free (route->text);
}

/* The instances that may take a link from `object`, and the component that they take it for. */
static GPtrArray *list_takers (DioObject *object, DioObject **component) {
  while (object->holder != NULL && object->role == DIO_ROLE_RESOURCE)
    object = object->holder;
  DioPatch patch;
  if (dio_value_object_get_patch (object, &patch) && patch.holder->role == DIO_ROLE_ENTRY) {
    DioPlace *place = NULL;
    *component = dio_holder_resolve_rooted (patch.holder, patch.target, &place);
    GPtrArray *places = dio_places_new ();
    if (*component != NULL)
      g_ptr_array_add (places, place);
    return places;
  }
  *component = object;
  const DioObject *entity = dio_component_get_entity (object);
  return entity != NULL && !is_made_at_run_time (entity) ? list_scene_places (entity)
                                                         : dio_places_new ();
}

/* Only for instances whose link works. Empty if it is such a path for all of them already. */
static GArray *find_routes (DioObject *object, const char *path, guint most) {
  GArray *routes = dio_array_new_full (sizeof (Route), clear_route);
  DioObject *component = NULL;
  g_autoptr (GPtrArray) places = list_takers (object, &component);
  gboolean differs = FALSE;
  for (guint i = 0; i < places->len && routes->len < most; i++) {
    const DioPlace *place = places->pdata[i];
    g_autoptr (GArray) references = dio_place_list_links (place, component);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
      if (placed->object != object || !g_str_equal (placed->reference->path, path) ||
          !dio_links_to_instance (placed))
        continue;
      g_autoptr (DioPlace) reached = NULL;
      const DioObject *target = dio_placed_resolve (placed, place, &reached);
      if (target == NULL)
        continue;
      const Route route = { placed->effective ? dio_place_copy (place) : NULL, component,
                            g_strdup (placed->path),
                            dio_link_spell (place, reached,
                                            placed->kind.kind == DIO_KIND_COMPONENT ? target : NULL,
                                            FALSE) };
      differs |= !g_str_equal (route.text, placed->reference->text);
      g_array_append_val (routes, route);
    }
  }
  return differs ? routes : g_array_set_size (routes, 0);
}

gboolean dio_object_can_respell_link (DioObject *object, const char *path) {
  g_autoptr (GArray) routes = find_routes (object, path, 1);
  return routes->len > 0;
}

static const char *find_commonest_text (const GArray *routes) {
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  const char *best = NULL;
  guint most = 0;
  DIO_ARRAY_FOREACH (const Route, route, routes) {
    const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, route->text)) + 1;
    g_hash_table_insert (counts, route->text, GUINT_TO_POINTER (count));
    if (count > most)
      most = count, best = route->text;
  }
  return best;
}

void dio_object_respell_link (DioObject *object, const char *path) {
  g_autoptr (GArray) routes = find_routes (object, path, G_MAXUINT);
  const char *shared = find_commonest_text (routes);
  if (shared == NULL)
    return;
  dio_object_write_string (object, path, shared);
  DIO_ARRAY_FOREACH (const Route, route, routes) {
    if (route->place == NULL || g_str_equal (route->text, shared))
      continue;
    const DioSlot slot = dio_slot_of (route->place, route->component);
    g_autoptr (DioValue) value = dio_value_new_string (route->text);
    dio_slot_put (&slot, route->property, value);
  }
}
