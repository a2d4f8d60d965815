/* When the items of an array change places, what names one by its index stays with it: overrides,
 * and property paths such as a binding's. Of one inserted, removed or moved item the edit says
 * where it went. Where a whole array is set or reverted, a watch compares it before and after. */
#include "edits/edits-private.h"

static int compare_depths (gconstpointer a, gconstpointer b) {
  return (int) (*(const DioTarget *const *) a)->place->depth -
         (int) (*(const DioTarget *const *) b)->place->depth;
}

/* The values of the component's overrides that lie inside `outer`, as DioTargets with the instance
 * that each reaches. Those further in come first. */
static GPtrArray *list_overrides_inside (const DioObject *component, const char *outer) {
  GPtrArray *found = dio_targets_new ();
  if (component->role != DIO_ROLE_COMPONENT)
    return found;
  DIO_REFERRER_FOREACH (referrer, component->document, component->data->id) {
    const DioObject *holder = referrer->object;
    for (guint i = 0; dio_object_is_holder (holder) && i < holder->data->n_embedded; i++) {
      DioPatch patch;
      g_autoptr (DioPlace) place = NULL;
      if (dio_value_object_get_patch (holder->embedded[i], &patch) && !patch.orphaned &&
          !g_str_equal (patch.path, outer) && dio_property_path_contains (outer, patch.path) &&
          dio_holder_resolve_rooted (holder, patch.target, &place) == component)
        g_ptr_array_add (found, dio_target_new (holder->embedded[i], g_steal_pointer (&place)));
    }
  }
  g_ptr_array_sort (found, compare_depths);
  return found;
}

/* FALSE once it has been removed. */
static gboolean get_patch (const DioObject *value_object, DioPatch *patch) {
  return dio_object_is_alive (value_object) && dio_value_object_get_patch (value_object, patch) &&
         !patch->orphaned;
}

/* With NULL for `path`, its item is gone. */
static void move_override (const DioPatch *patch, const char *path) {
  if (path == NULL) {
    dio_note (patch->holder->document, DIO_PROBLEM_ORPHAN, patch->holder, "",
              _ ("the override of “%s” on “%s” lost its item"), patch->path, patch->target);
    dio_patch_orphan (patch);
  } else if (!g_str_equal (path, patch->path)) {
    g_autofree char *at = g_strdup_printf (DIO_OVERRIDES_MEMBER "/%u/TargetAttributes/%u/Path",
                                           patch->set, patch->attribute);
    dio_object_write_string (patch->holder, at, path);
  }
}

/* One property path of one instance. It owns all. */
typedef struct {
  DioObject *owner;
  DioPlace *place; /* NULL for a resource. */
  char *property, *text;
  gboolean effective;
  char *target; /* An ID; NULL if the path leads into something else. */
  DioPlace *target_place;
  char *changed;    /* The property of the target that changes; NULL if none does. */
  DioValue *before; /* In a watch: the target as it was. */
  char *wanted;     /* NULL if its item is gone. */
  gboolean is_guess;
} Path;

static void clear_path (gpointer data) {
  Path *path = data;
  dio_object_unref (path->owner);
  dio_place_free (path->place);
  g_free (path->property);
  g_free (path->text);
  g_free (path->target);
  dio_place_free (path->target_place);
  g_free (path->changed);
  dio_value_free (path->before);
  g_free (path->wanted);
}

/* `changed` starts at the component or resource around the target. The result is borrowed. */
static Path *add_path (GArray *paths, const DioPropertyReference *found, const char *changed) {
  const char *text = found->placed->reference->text;
  Path path = { dio_object_ref (found->owner),  dio_place_copy (found->place),
                g_strdup (found->placed->path), g_strdup (text),
                found->placed->effective,       .wanted = g_strdup (text) };
  if (found->target != NULL) {
    g_autofree char *start = dio_object_lift_path (found->target, "", NULL);
    path.target = g_strdup (found->target->data->id);
    path.target_place = dio_place_copy (found->target_place);
    path.changed = g_strdup (dio_property_path_contains (changed, start)
                                 ? ""
                                 : dio_property_path_inside (start, changed));
  }
  g_array_append_val (paths, path);
  return &g_array_index (paths, Path, paths->len - 1);
}

static void note_path (const Path *path, GHashTable *noted) {
  if (!path->effective || (path->wanted != NULL && !path->is_guess) ||
      !g_hash_table_add (noted,
                         g_strjoin ("/", path->owner->data->id, path->property, path->text, NULL)))
    return;
  if (path->wanted == NULL)
    dio_note (path->owner->document, DIO_PROBLEM_OTHER, path->owner, path->property,
              _ ("the property “%s” of “%s” is gone with its item"), path->text, path->target);
  else
    dio_note (path->owner->document, DIO_PROBLEM_OTHER, path->owner, path->property,
              _ ("the item of “%s” in “%s” has changed, and was taken to be that of “%s”"),
              path->text, path->target, path->wanted);
}

/* Instances may share a text and want different ones, which is what a relink settles. */
static gboolean rewrite_paths (const DioEdit *edit, const GArray *paths, GError **error) {
  g_autoptr (DioRelink) relink = dio_relink_new (edit->document, &(DioRestructuring){ 0 });
  g_autoptr (GHashTable) noted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  DIO_ARRAY_FOREACH (const Path, path, paths) {
    g_autofree char *text = path->wanted != NULL
                                ? g_strdup (path->wanted)
                                : g_strconcat (DIO_REMOVED_PREFIX, path->text, NULL);
    if (!dio_object_is_alive (path->owner))
      continue;
    note_path (path, noted);
    if (path->place != NULL)
      dio_relink_expect_text (relink, &(DioAddress){ path->place, (char *) path->owner->data->id },
                              path->property, path->text, text);
    else if (!g_str_equal (text, path->text))
      dio_object_write_string (path->owner, path->property, text);
  }
  return dio_relink_finish (relink, edit, error);
}

/* One item has moved. */

typedef struct {
  const DioObject *whole; /* The component or the resource. */
  char *array;            /* In that. */
  DioShuffle shuffle;
  const DioData *source; /* The override that holds the array; NULL for the object's own text. */
  GArray *paths;
} Follower;

static guint shuffle_index (DioShuffle shuffle, guint index) {
  if (index == shuffle.from)
    return shuffle.to;
  index -= shuffle.from != DIO_END && index > shuffle.from;
  return index + (shuffle.to != DIO_END && index >= shuffle.to);
}

/* What `path` becomes, or NULL if its item is gone. The caller frees it. */
static char *shuffle_path (const char *path, const char *array, DioShuffle shuffle) {
  const char *inside = dio_property_path_inside (array, path);
  const gsize length = inside != NULL ? strcspn (inside, "/") : 0;
  g_autofree char *key = g_strndup (inside, length);
  guint index = 0;
  if (length == 0 || !dio_parse_index (key, &index))
    return g_strdup (path);
  index = shuffle_index (shuffle, index);
  return index != DIO_END ? g_strdup_printf ("%s/%u%s", array, index, inside + length) : NULL;
}

/* The outermost of those that overrides the whole array, or NULL. */
static const DioData *find_source (const Follower *self, const DioPlace *place,
                                   const DioData *limit) {
  g_autoptr (GArray) patches = dio_place_list_patches_below (place, self->whole, limit);
  for (guint i = patches->len; i-- > 0;)
    if (dio_property_path_contains (g_array_index (patches, DioPatch, i).path, self->array))
      return g_array_index (patches, DioPatch, i).data;
  return NULL;
}

static void shuffle_overrides (const Follower *self) {
  g_autoptr (GPtrArray) overrides = list_overrides_inside (self->whole, self->array);
  for (guint i = overrides->len; i-- > 0;) {
    const DioTarget *override = overrides->pdata[i];
    if (find_source (self, override->place, override->object->data) != self->source)
      g_ptr_array_remove_index (overrides, i);
  }
  for (guint i = 0; i < overrides->len; i++) {
    DioPatch patch;
    if (!get_patch (((const DioTarget *) overrides->pdata[i])->object, &patch))
      continue;
    g_autofree char *path = shuffle_path (patch.path, self->array, self->shuffle);
    move_override (&patch, path);
  }
}

static void shuffle_reference (const DioPropertyReference *found, gpointer data) {
  const Follower *self = data;
  Path *path = add_path (self->paths, found, self->array);
  if (path->changed == NULL || *path->changed == '\0' ||
      find_source (self, path->target_place, NULL) != self->source)
    return;
  g_free (path->wanted);
  path->wanted = shuffle_path (path->text, path->changed, self->shuffle);
}

gboolean dio_object_follow_items (const DioEdit *edit, DioObject *object, const DioPlace *place,
                                  const char *array, DioShuffle shuffle, GError **error) {
  const DioObject *whole = NULL;
  g_autofree char *lifted = dio_object_lift_path (object, array, &whole);
  g_autoptr (GArray) paths = dio_array_new_full (sizeof (Path), clear_path);
  Follower self = { whole, lifted, shuffle, NULL, paths };
  self.source = find_source (&self, place, NULL);
  if (place != NULL && self.source == NULL)
    return TRUE;
  shuffle_overrides (&self);
  /* That may have had its holder decoded again. */
  self.source = find_source (&self, place, NULL);
  dio_object_foreach_property_reference (object, TRUE, shuffle_reference, &self);
  return rewrite_paths (edit, paths, error);
}

/* Whole arrays are replaced. */

/* One override inside what is replaced. It owns all but `component`. */
typedef struct {
  DioObject *value_object;
  DioPlace *place;
  const DioObject *component;
  char *changed;
  DioValue *before; /* What it lay on. */
} Override;

struct DioItemWatch {
  DioStructure *structure;
  gboolean is_outermost;
  GArray *overrides, *paths;
  const DioObject *whole; /* While adding; likewise `changed`. */
  const char *changed;
};

static void clear_override (gpointer data) {
  Override *override = data;
  dio_object_unref (override->value_object);
  dio_place_free (override->place);
  g_free (override->changed);
  dio_value_free (override->before);
}

DioItemWatch *dio_item_watch_new (DioDocument *document) {
  DioStructure *structure = dio_document_get_structure (document);
  DioItemWatch *watch = g_new (DioItemWatch, 1);
  *watch = (DioItemWatch){ structure, structure->n_item_watches++ == 0,
                           dio_array_new_full (sizeof (Override), clear_override),
                           dio_array_new_full (sizeof (Path), clear_path) };
  return watch;
}

void dio_item_watch_free (DioItemWatch *watch) {
  watch->structure->n_item_watches--;
  g_array_unref (watch->overrides);
  g_array_unref (watch->paths);
  g_free (watch);
}

static DioValue *read_below (const Override *override) {
  return dio_object_read_below (override->component, override->place, override->value_object->data);
}

static void watch_reference (const DioPropertyReference *found, gpointer data) {
  const DioItemWatch *watch = data;
  /* A path that is itself replaced comes with the items that it is meant for. */
  if (found->owner == watch->whole &&
      dio_property_path_contains (watch->changed, found->placed->path))
    return;
  Path *path = add_path (watch->paths, found, watch->changed);
  if (path->changed != NULL && dio_property_paths_overlap (path->changed, path->text))
    path->before = dio_object_read_effective (found->target, path->target_place);
}

static gboolean holds_items (const DioValue *value) {
  gboolean found = cJSON_IsArray (value) || dio_value_is_object (value);
  DIO_VALUE_FOREACH (part, found ? NULL : value)
    found |= holds_items (part);
  return found;
}

void dio_item_watch_add (DioItemWatch *watch, DioObject *object, const char *path,
                         const DioValue *value) {
  if (!watch->is_outermost || !holds_items (value))
    return;
  g_autofree char *changed = dio_object_lift_path (object, path, &watch->whole);
  g_autoptr (GPtrArray) overrides = list_overrides_inside (watch->whole, changed);
  DIO_POINTER_FOREACH (DioTarget, found, overrides) {
    Override override = { dio_object_ref (found->object), g_steal_pointer (&found->place),
                          watch->whole, g_strdup (changed) };
    override.before = read_below (&override);
    g_array_append_val (watch->overrides, override);
  }
  watch->changed = changed;
  dio_object_foreach_property_reference (object, TRUE, watch_reference, watch);
  watch->changed = NULL;
}

static void follow_override (const Override *override) {
  DioPatch patch;
  if (!get_patch (override->value_object, &patch))
    return;
  const DioShape before = dio_shape_of_object (override->before, override->component->data);
  g_autoptr (DioValue) after = read_below (override);
  gboolean is_guess = FALSE;
  g_autofree char *path =
      dio_property_path_follow (patch.path, override->changed, &before, after, &is_guess);
  if (path != NULL && is_guess)
    dio_note (patch.holder->document, DIO_PROBLEM_OTHER, patch.holder, "",
              _ ("the item of “%s” in “%s” has changed, and was taken to be that of “%s”"),
              patch.path, patch.target, path);
  move_override (&patch, path);
}

/* Whether the instance still has the path as it did: a revert may have taken it, or uncovered it.
 */
static gboolean is_as_before (const Path *path) {
  if (!dio_object_is_alive (path->owner))
    return FALSE;
  g_autoptr (GArray) references = dio_place_list_links (path->place, path->owner);
  gboolean is_there = FALSE, is_effective = FALSE;
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
    const gboolean is_same = g_str_equal (placed->path, path->property) &&
                             g_str_equal (placed->reference->text, path->text);
    is_there |= is_same;
    is_effective |= is_same && placed->effective;
  }
  return is_there && is_effective == path->effective;
}

/* Returns whether there is anything to write or to say. */
static gboolean follow_path (Path *path) {
  const DioObject *target =
      path->before != NULL ? dio_document_find (path->owner->document, path->target) : NULL;
  if (target == NULL)
    return FALSE;
  const DioShape before = dio_shape_of_object (path->before, target->data);
  g_autoptr (DioValue) after = dio_object_read_effective (target, path->target_place);
  g_free (path->wanted);
  path->wanted =
      dio_property_path_follow (path->text, path->changed, &before, after, &path->is_guess);
  return path->is_guess || g_strcmp0 (path->wanted, path->text) != 0;
}

/* Each added property has listed every path, and the first that is expected of a text counts. */
static int compare_changed_first (gconstpointer a, gconstpointer b) {
  const Path *first = a, *second = b;
  return (g_strcmp0 (first->wanted, first->text) == 0) -
         (g_strcmp0 (second->wanted, second->text) == 0);
}

gboolean dio_item_watch_finish (DioItemWatch *watch, const DioEdit *edit, GError **error) {
  DIO_ARRAY_FOREACH (const Override, override, watch->overrides)
    follow_override (override);
  gboolean any_changed = FALSE;
  for (guint i = watch->paths->len; i-- > 0;) {
    Path *path = &g_array_index (watch->paths, Path, i);
    if (is_as_before (path))
      any_changed |= follow_path (path);
    else
      g_array_remove_index (watch->paths, i);
  }
  g_array_sort (watch->paths, compare_changed_first);
  return !any_changed || rewrite_paths (edit, watch->paths, error);
}
