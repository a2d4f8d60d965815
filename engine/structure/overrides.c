/* Which overrides reach an instance, and which of them wins. A *holder* is an entity or a scene
 * entry with overrides, a *set* is what it has for one component instance, and a *patch* is one
 * value of a set. Of a holder's sets for one instance only the first counts. */
#include "structure/structure-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

const DioArray *dio_holder_get_sets (const DioObject *holder, gboolean orphaned) {
  const DioHolderProperties *properties = holder->data->properties;
  return orphaned ? &properties->orphans : &properties->sets;
}

gboolean dio_holder_get_patch (DioObject *holder, gboolean orphaned, guint set, guint attribute,
                               DioPatch *patch) {
  const DioOverrideSet *found = dio_holder_get_set (holder, orphaned, set);
  const DioAttribute *item = (const DioAttribute *) found->attributes.items + attribute;
  const DioValueProperties *value = dio_data_get_properties (item->value);
  *patch = (DioPatch){ .holder = holder,
                       .set = set,
                       .attribute = attribute,
                       .orphaned = orphaned,
                       .target = found->target,
                       .path = item->path,
                       .data = item->value,
                       .value = value != NULL ? value->value : NULL };
  return patch->value != NULL;
}

gboolean dio_value_object_get_patch (const DioObject *value_object, DioPatch *patch) {
  DioObject *holder = value_object->holder;
  if (value_object->role != DIO_ROLE_VALUE || !dio_object_is_holder (holder))
    return FALSE;
  g_auto (GStrv) keys = dio_property_path_split (value_object->path);
  guint set = 0, attribute = 0;
  return holder->data->embedded[value_object->position].property != NULL &&
         g_strv_length (keys) == 5 && dio_parse_index (keys[1], &set) &&
         dio_parse_index (keys[3], &attribute) &&
         dio_holder_get_patch (holder, g_str_equal (keys[0], DIO_ORPHANS_MEMBER), set, attribute,
                               patch);
}

DioObject *dio_patch_get_value_object (const DioPatch *patch) {
  const DioObject *holder = patch->holder;
  DioObject *object = dio_document_find (holder->document, patch->data->id);
  for (guint i = 0; object == NULL || object->data != patch->data; i++)
    object = holder->embedded[i];
  return object;
}

DioObject *dio_holder_resolve (const DioObject *holder, const char *target, DioPlace **place,
                               GError **error) {
  DioObject *entity = dio_holder_get_entity (holder);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (target, TRUE);
  if (!dio_instance_path_only_descends (path))
    return dio_fail_null (error, DIO_ERROR_INVALID,
                          _ ("“%s” must start with “./” and name children and a component"),
                          target);
  if (entity == NULL)
    return dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("the entry has no entity"));
  g_autoptr (DioPlace) at = dio_place_new (entity);
  DioObject *component = dio_place_walk (at, path, FALSE, error);
  if (place != NULL)
    *place = component != NULL ? g_steal_pointer (&at) : NULL;
  return component;
}

DioObject *dio_holder_resolve_rooted (const DioObject *holder, const char *target,
                                      DioPlace **place) {
  DioObject *component = dio_holder_resolve (holder, target, place, NULL);
  if (component != NULL && holder->role == DIO_ROLE_ENTRY) {
    g_autoptr (DioPlace) inner = *place;
    g_autoptr (DioPlace) entry = dio_place_new (dio_object_get_owner (holder));
    dio_place_push (entry, dio_node_get_position (holder->node));
    *place = dio_place_join (entry, inner, 0);
  }
  return component;
}

/* How a path may name one level of a place. */
typedef struct {
  const char *id;
  guint ordinal, count;
} Level;

static gboolean names_levels (const char *target, const Level *levels, guint n_levels,
                              const char *component) {
  if (!g_str_has_suffix (target, component))
    return FALSE;
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (target, TRUE);
  if (path->length != n_levels + 2 || !dio_instance_path_only_descends (path))
    return FALSE;
  for (guint i = 0; i < n_levels; i++) {
    const DioPathStep *step = &path->steps[i + 1];
    if (!g_str_equal (step->id, levels[i].id) ||
        (step->index == DIO_END ? levels[i].count > 1 : step->index != levels[i].ordinal))
      return FALSE;
  }
  return g_str_equal (dio_instance_path_get_last (path)->id, component);
}

/* A baked crowd has a set for each agent, and each is looked up. So past this many, a table gives
 * for the hash of a target the first set that may have it, and the search starts there. */
#define MANY_SETS 32

static guint hash_step (guint hash, const char *id, guint index) {
  return (hash * 33 + g_str_hash (id)) * 1000003 + (index != DIO_END ? index : 0);
}

/* Equal for all paths that may name one instance. */
static guint hash_target (const char *target) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (target, TRUE);
  guint hash = 0;
  for (guint i = 1; i < path->length; i++)
    hash = hash_step (hash, path->steps[i].id, path->steps[i].index);
  return hash;
}

/* No set before the one returned names the instance. */
static guint skip_to_set (const DioObject *holder, const Level *levels, guint n_levels,
                          const char *component) {
  const guint n_sets = dio_holder_get_sets (holder, FALSE)->length;
  DioFacts *facts = dio_structure_get_facts (dio_document_get_structure (holder->document), holder);
  if (facts->seen == NULL || facts->seen->hash != holder->data->hash)
    return 0;
  if (facts->first_sets == NULL) {
    facts->first_sets = g_hash_table_new (NULL, NULL);
    for (guint i = n_sets; i-- > 0;)
      g_hash_table_insert (
          facts->first_sets,
          GUINT_TO_POINTER (hash_target (dio_holder_get_set (holder, FALSE, i)->target)),
          GUINT_TO_POINTER (i + 1));
  }
  guint hash = 0;
  for (guint i = 0; i < n_levels; i++)
    hash = hash_step (hash, levels[i].id, levels[i].ordinal);
  const guint found = GPOINTER_TO_UINT (
      g_hash_table_lookup (facts->first_sets, GUINT_TO_POINTER (hash_step (hash, component, 0))));
  return found > 0 ? found - 1 : n_sets;
}

guint dio_holder_find_set (const DioObject *holder, const DioPlace *place, guint level,
                           const DioObject *component) {
  const guint n_sets = dio_holder_get_sets (holder, FALSE)->length, n_levels = place->depth - level;
  if (n_sets == 0)
    return DIO_END;
  g_autofree Level *levels = g_new0 (Level, n_levels + 1);
  /* A base's paths mean its own children, which keep their positions in every heir. */
  const DioObject *parent =
      holder->role == DIO_ROLE_ENTITY ? holder : dio_place_get_object_at (place, level);
  for (guint i = 0; i < n_levels; i++) {
    const guint position = place->positions[level + i];
    if (position >= dio_template_get_n_children (parent))
      return DIO_END;
    levels[i].id = dio_template_get_child_id (parent, position);
    levels[i].ordinal = dio_template_get_ordinal (parent, position, &levels[i].count);
    parent = dio_template_get_child (parent, position);
  }
  if (!dio_template_has_component (parent, component) ||
      (holder->role == DIO_ROLE_ENTITY && !dio_place_follows (place, level, holder)))
    return DIO_END;
  for (guint i = n_sets > MANY_SETS ? skip_to_set (holder, levels, n_levels, component->data->id)
                                    : 0;
       i < n_sets; i++)
    if (names_levels (dio_holder_get_set (holder, FALSE, i)->target, levels, n_levels,
                      component->data->id))
      return i;
  return DIO_END;
}

/* An outer holder wins over an inner one, and an entry over the entity that it names. The layers of
 * a variant come in their order. */
static int compare_precedence (gconstpointer a, gconstpointer b) {
  const DioPatch *one = a, *other = b;
  if (one->level != other->level)
    return one->level > other->level ? -1 : 1;
  return (one->holder->role == DIO_ROLE_ENTRY) - (other->holder->role == DIO_ROLE_ENTRY);
}

void dio_holder_add_patches (DioObject *holder, guint set, guint level, GArray *patches) {
  const gboolean has_others = patches->len > 0;
  for (guint i = 0; i < dio_holder_get_set (holder, FALSE, set)->attributes.length; i++) {
    DioPatch patch;
    if (dio_holder_get_patch (holder, FALSE, set, i, &patch)) {
      patch.level = level;
      g_array_append_val (patches, patch);
    }
  }
  /* The sort is stable, so a set's own patches keep their order. */
  if (has_others)
    g_array_sort (patches, compare_precedence);
}

DioObject *dio_holder_follow_set (const DioObject *holder, guint set, DioPlace **place) {
  DioObject *component =
      dio_holder_resolve (holder, dio_holder_get_set (holder, FALSE, set)->target, place, NULL);
  return component != NULL &&
                 (set == 0 || dio_holder_find_set (holder, *place, 0, component) == set)
             ? component
             : NULL;
}

static void add_patches_of (DioObject *holder, const DioPlace *place, guint level,
                            const DioObject *component, GArray *patches) {
  const guint set = dio_holder_find_set (holder, place, level, component);
  if (set != DIO_END)
    dio_holder_add_patches (holder, set, level, patches);
}

GArray *dio_place_list_patches (const DioPlace *place, const DioObject *component) {
  GArray *patches = g_array_new (FALSE, FALSE, sizeof (DioPatch));
  if (place == NULL || !dio_template_has_component (dio_place_get_object (place), component))
    return patches;
  DioObject *template = place->root;
  for (guint level = 0; level <= place->depth; level++) {
    if (level > 0)
      template = dio_template_get_child (template, place->positions[level - 1]);
    if (template->role == DIO_ROLE_SCENE) {
      add_patches_of (dio_scene_object_get_entry (template, place->positions[0]), place, 1,
                      component, patches);
      continue;
    }
    DioLayers layers;
    const guint n_layers = dio_template_list_layers (template, layers);
    for (guint i = 0; i < n_layers; i++)
      add_patches_of (layers[i], place, level, component, patches);
  }
  return patches;
}

DioValue *dio_value_complete (DioValue *value, const DioData *like) {
  const DioShape shape = dio_shape_of_object (value, like);
  dio_shape_complete (&shape);
  return value;
}

DioValue *dio_value_tidy (DioValue *value, const DioData *like) {
  const DioShape shape = dio_shape_of_object (value, like);
  dio_shape_tidy (&shape);
  return value;
}

DioValue *dio_object_read_complete (const DioObject *object) {
  return dio_value_complete (dio_object_read_own (object), object->data);
}

gboolean dio_property_can_override (const char *path) {
  return *path != '\0' && !dio_property_path_contains ("Type", path) &&
         !dio_property_path_contains ("mID", path) &&
         !dio_property_path_contains (DIO_CONFLICTS_MEMBER, path);
}

gboolean dio_value_override (DioValue *value, const DioData *like, const char *path,
                             DioValue *item) {
  const gboolean may_lack_members = item->child != NULL;
  const gboolean fits = dio_value_put (value, path, item);
  if (may_lack_members)
    dio_value_complete (value, like);
  return fits;
}

DioValue *dio_value_apply_patches (DioValue *value, const DioData *like, const GArray *patches) {
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    if (dio_property_can_override (patch->path))
      dio_value_override (value, like, patch->path, dio_value_copy (patch->value));
  return value;
}

GArray *dio_place_list_patches_below (const DioPlace *place, const DioObject *component,
                                      const DioData *limit) {
  GArray *patches = dio_place_list_patches (place, component);
  guint length = 0;
  while (length < patches->len && g_array_index (patches, DioPatch, length).data != limit)
    length++;
  return g_array_set_size (patches, length);
}

DioValue *dio_object_read_below (const DioObject *object, const DioPlace *place,
                                 const DioData *limit) {
  g_autoptr (GArray) patches = dio_place_list_patches_below (place, object, limit);
  return dio_value_apply_patches (dio_object_read_complete (object), object->data, patches);
}

DioValue *dio_object_read_effective (const DioObject *object, const DioPlace *place) {
  g_return_val_if_fail (dio_object_is_alive (object), NULL);
  return dio_value_tidy (dio_object_read_below (object, place, NULL), object->data);
}

char *dio_override_spell (const DioPlace *place, guint level, const DioObject *component) {
  GString *target = g_string_new (".");
  /* Always with an index, as Napkin writes them. */
  dio_place_write_steps (place, level, TRUE, target);
  return g_string_free (g_string_append (g_string_append_c (target, '/'), component->data->id),
                        FALSE);
}
