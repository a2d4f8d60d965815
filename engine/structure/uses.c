/* Who refers to an object, and what a broken link may have meant. */
#include "document/borrowed-internal.h"
#include "structure/references-private.h"

#define MOST_SUGGESTIONS 5

static void free_use (gpointer data) {
  DioUse *use = data;
  dio_object_unref (use->object);
  dio_place_free (use->place);
  g_free (use->property);
  g_free (use);
}

GPtrArray *dio_uses_new (void) {
  return g_ptr_array_new_with_free_func (free_use);
}

void dio_uses_add (GPtrArray *uses, DioUseKind kind, DioObject *object, char *property,
                   DioPlace *place, gboolean inferred) {
  const DioUse use = { kind, dio_object_ref (object), property, place, inferred };
  g_ptr_array_add (uses, g_memdup2 (&use, sizeof use));
}

static void add_override_use (GPtrArray *uses, const DioPatch *patch, gboolean inferred) {
  DioPlace *place = NULL;
  DioObject *component =
      patch->orphaned ? NULL : dio_holder_resolve_rooted (patch->holder, patch->target, &place);
  if (component != NULL)
    dio_uses_add (uses, DIO_USE_OVERRIDE, component, g_strdup (patch->path), place, inferred);
}

/* A link in an embedded object is shown at the component, resource or override around it. */
static void add_link_use (GPtrArray *uses, DioObject *object, const DioReference *reference,
                          gboolean inferred) {
  const DioObject *outer = NULL;
  g_autofree char *path = dio_object_lift_path (object, reference->path, &outer);
  object = (DioObject *) outer;
  DioPatch patch;
  if (dio_value_object_get_patch (object, &patch))
    add_override_use (uses, &patch, inferred);
  else if (object->role == DIO_ROLE_ENTRY)
    dio_uses_add (uses, DIO_USE_CHILD, dio_object_get_owner (object),
                  g_strdup_printf ("Entities/%u", dio_node_get_position (object->node)), NULL,
                  FALSE);
  else
    dio_uses_add (uses, object->role == DIO_ROLE_ENTITY && !inferred ? DIO_USE_CHILD : DIO_USE_LINK,
                  object, g_steal_pointer (&path), NULL, inferred);
}

static gboolean names_any (DioKind kind, const char *text, const GPtrArray *named) {
  for (guint i = 0; i < named->len; i++)
    if (dio_link_names (kind, text, dio_object_get_id (named->pdata[i])))
      return TRUE;
  return FALSE;
}

/* For a path such as "..", which names nothing. */
static gboolean ever_reaches (const DioObject *owner, const char *text, const DioObject *entity) {
  DioPatch patch;
  g_autoptr (DioPlace) overridden = NULL;
  while (owner != NULL && owner->role != DIO_ROLE_COMPONENT) {
    if (dio_value_object_get_patch (owner, &patch))
      owner = dio_holder_resolve_rooted (patch.holder, patch.target, &overridden);
    else
      owner = owner->holder;
  }
  if (owner == NULL || dio_component_get_entity (owner) == NULL)
    return FALSE;
  g_autoptr (GPtrArray) places = overridden != NULL
                                     ? dio_template_list_places (owner, overridden->root)
                                     : dio_template_list_all_places (owner);
  for (guint i = 0; i < places->len; i++)
    if ((overridden == NULL || dio_place_equal (overridden, places->pdata[i])) &&
        dio_template_inherits (
            dio_link_resolve (owner->document, places->pdata[i], DIO_KIND_ENTITY, text, NULL, NULL),
            entity))
      return TRUE;
  return FALSE;
}

static void add_uses_in (GPtrArray *uses, DioObject *referring, const DioObject *object,
                         const GPtrArray *named) {
  for (guint i = 0; i < referring->data->n_references; i++) {
    const DioReference *reference = &referring->data->references[i];
    const DioReferenceKind kind = dio_object_classify_reference (referring, reference);
    if (DIO_KIND_IS_LINK (kind.kind) && !g_str_has_prefix (reference->text, DIO_REMOVED_PREFIX) &&
        (names_any (kind.kind, reference->text, named) ||
         (kind.kind == DIO_KIND_ENTITY && g_str_has_suffix (reference->text, ".") &&
          ever_reaches (referring, reference->text, object))))
      add_link_use (uses, referring, reference, kind.inferred);
  }
  for (guint i = 0;
       dio_object_is_holder (referring) && i < dio_holder_get_sets (referring, FALSE)->length;
       i++) {
    const DioOverrideSet *set = dio_holder_get_set (referring, FALSE, i);
    if (!names_any (DIO_KIND_COMPONENT, set->target, named))
      continue;
    for (guint j = 0; j < set->attributes.length; j++) {
      DioPatch patch;
      if (dio_holder_get_patch (referring, FALSE, i, j, &patch))
        add_override_use (uses, &patch, FALSE);
    }
  }
}

typedef struct {
  GPtrArray *uses;
  const DioObject *object;
  char *path; /* Of the object, in the component or resource around it. */
  GHashTable *seen;
} PathSearch;

static void add_path_use (const DioPropertyReference *found, gpointer data) {
  const PathSearch *self = data;
  const DioPlacedReference *placed = found->placed;
  if (found->target == NULL)
    return;
  g_autofree char *path = dio_object_lift_path (found->target, placed->reference->text, NULL);
  /* Where the link itself reaches the object, that is the use. */
  if (dio_property_path_contains (self->path, path) &&
      !dio_object_is_within (found->target, self->object) &&
      !dio_object_is_within (placed->object, self->object) &&
      g_hash_table_add (self->seen, (gpointer) placed->reference))
    add_link_use (self->uses, placed->object, placed->reference, FALSE);
}

/* The property paths that lead into an embedded object, such as an action. */
static void add_path_uses (GPtrArray *uses, const DioObject *object) {
  g_autofree char *path = dio_object_lift_path (object, "", NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  if (*path != '\0')
    dio_object_foreach_property_reference ((DioObject *) object, FALSE, add_path_use,
                                           &(PathSearch){ uses, object, path, seen });
}

/* Stops at one more than `most`. */
static gboolean add_referrers (const DioObject *object, const char *id, GHashTable *seen,
                               GPtrArray *referrers, guint most) {
  gboolean found = FALSE;
  DIO_REFERRER_FOREACH (referrer, object->document, id) {
    if (dio_object_is_within (referrer->object, object) ||
        dio_object_get_library (referrer->object) == object)
      continue;
    found = TRUE;
    if (referrers->len > most)
      break;
    if (g_hash_table_add (seen, referrer->object))
      g_ptr_array_add (referrers, referrer->object);
  }
  return found;
}

GPtrArray *dio_object_sample_uses (const DioObject *object, guint most, gboolean *complete) {
  *complete = TRUE;
  GPtrArray *uses = dio_uses_new ();
  g_return_val_if_fail (dio_object_is_alive (object), uses);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  dio_object_collect ((DioObject *) object, parts);
  /* A library is used by what uses the objects that it brings. */
  for (guint i = 0;
       dio_object_names_library (object) && i < dio_document_get_n_borrowed (object->document); i++)
    if (dio_object_get_library (dio_document_get_borrowed (object->document, i)) == object)
      dio_object_collect (dio_document_get_borrowed (object->document, i), parts);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) referrers = g_ptr_array_new ();
  g_autoptr (GPtrArray) named = g_ptr_array_new ();
  for (guint i = 0; i < parts->len; i++)
    if (add_referrers (object, dio_object_get_id (parts->pdata[i]), seen, referrers, most))
      g_ptr_array_add (named, parts->pdata[i]);
  if (object->role == DIO_ROLE_ENTITY)
    add_referrers (object, DIO_UNNAMED_ENTITY, seen, referrers, most);
  *complete = referrers->len <= most;
  dio_objects_sort (referrers);
  for (guint i = 0; i < referrers->len; i++)
    add_uses_in (uses, referrers->pdata[i], object, named);
  add_path_uses (uses, object);
  return uses;
}

GPtrArray *dio_object_list_uses (const DioObject *object) {
  gboolean complete;
  return dio_object_sample_uses (object, G_MAXUINT, &complete);
}

/* Levenshtein's, over the first bytes and without regard to case. */
static guint count_edits (const char *a, const char *b) {
  enum {
    LONGEST = 64
  };
  const gsize length = strnlen (b, LONGEST);
  guint row[LONGEST + 1];
  for (guint j = 0; j <= LONGEST; j++)
    row[j] = j;
  for (guint i = 0; a[i] != '\0' && i < LONGEST; i++) {
    guint diagonal = row[0]++;
    for (guint j = 0; j < length; j++) {
      const guint swapped = diagonal + (g_ascii_tolower (a[i]) != g_ascii_tolower (b[j]));
      diagonal = row[j + 1];
      row[j + 1] = MIN (swapped, MIN (row[j], row[j + 1]) + 1);
    }
  }
  return row[length];
}

typedef struct {
  gpointer item;
  guint distance;
} Ranked;

static int compare_ranked (gconstpointer a, gconstpointer b) {
  return (int) ((const Ranked *) a)->distance - (int) ((const Ranked *) b)->distance;
}

static void suggest_nearest (GPtrArray *targets, const DioPlace *from, DioObject *object) {
  const DioObject *entity =
      object->role == DIO_ROLE_ENTITY ? object : dio_component_get_entity (object);
  g_autoptr (GPtrArray) places =
      entity != NULL ? dio_template_list_places (object, from->root) : dio_places_new ();
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));
  for (guint i = 0; i < places->len; i++) {
    const DioPlace *place = places->pdata[i];
    const Ranked ranked = { places->pdata[i], from->depth + place->depth -
                                                  2 * dio_place_count_shared_levels (from, place) };
    g_array_append_val (ranking, ranked);
  }
  g_array_sort (ranking, compare_ranked);
  for (guint i = 0; i < ranking->len && targets->len < MOST_SUGGESTIONS; i++)
    g_ptr_array_add (
        targets, dio_target_new (object, dio_place_copy (g_array_index (ranking, Ranked, i).item)));
}

GPtrArray *dio_link_suggest (DioDocument *document, const DioPlace *from, DioKind kind,
                             const char *target_type, const char *text) {
  g_autofree char *name = dio_link_get_name (kind, text);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));
  const guint close_enough = MAX (2, strlen (name) / 2);
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    if (*object->data->id == '\0' || !dio_link_accepts (kind, target_type, object))
      continue;
    const Ranked ranked = { object, count_edits (name, object->data->id) };
    /* Whatever its name, an object of just the right type is worth offering. */
    const gboolean is_exact_type =
        kind == DIO_KIND_ENTITY || (target_type != NULL && object->data->type != NULL);
    if (is_exact_type || ranked.distance <= close_enough)
      g_array_append_val (ranking, ranked);
  }
  g_array_sort (ranking, compare_ranked);
  GPtrArray *targets = dio_targets_new ();
  for (guint i = 0; i < ranking->len && targets->len < MOST_SUGGESTIONS; i++) {
    DioObject *object = g_array_index (ranking, Ranked, i).item;
    if (kind != DIO_KIND_RESOURCE && from != NULL)
      suggest_nearest (targets, from, object);
    else
      g_ptr_array_add (targets, dio_target_new (object, NULL));
  }
  return targets;
}
