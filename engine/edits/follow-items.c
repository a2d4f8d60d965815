/* When the items of an array change places, what names one by its index stays with it: overrides,
 * and property paths such as a binding's. */
#include "document/batch-private.h"
#include "edits/edits-private.h"

typedef struct {
  const DioObject *whole; /* The component or the resource. */
  char *array;            /* In that. */
  DioShuffle shuffle;
  const DioData *source; /* The override that holds the array; NULL for the object's own text. */
  DioRelink *relink;
  DioBatch *writes;
  GHashTable *noted;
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

/* The outermost override of the whole array at that instance, of those further in than `limit` if
 * that is given; or NULL. */
static const DioData *find_source (const DioPlace *place, const DioObject *component,
                                   const char *array, const DioData *limit) {
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  const DioData *source = NULL;
  for (guint i = 0; i < patches->len && g_array_index (patches, DioPatch, i).data != limit; i++)
    if (dio_property_path_contains (g_array_index (patches, DioPatch, i).path, array))
      source = g_array_index (patches, DioPatch, i).data;
  return source;
}

static GPtrArray *list_item_overrides (const Follower *self) {
  const DioObject *component = self->whole;
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  DIO_REFERRER_FOREACH (referrer, component->document, component->data->id) {
    const DioObject *holder = referrer->object;
    for (guint i = 0; dio_object_is_holder (holder) && i < holder->data->n_embedded; i++) {
      DioPatch patch;
      g_autoptr (DioPlace) place = NULL;
      if (dio_value_object_get_patch (holder->embedded[i], &patch) && !patch.orphaned &&
          !g_str_equal (patch.path, self->array) &&
          dio_property_path_contains (self->array, patch.path) &&
          dio_holder_resolve_rooted (holder, patch.target, &place) == component &&
          find_source (place, component, self->array, patch.data) == self->source)
        g_ptr_array_add (found, dio_object_ref (holder->embedded[i]));
    }
  }
  return found;
}

static void follow_override (const Follower *self, DioObject *value_object) {
  DioPatch patch;
  if (!dio_object_is_alive (value_object) || !dio_value_object_get_patch (value_object, &patch))
    return;
  g_autofree char *path = shuffle_path (patch.path, self->array, self->shuffle);
  if (path == NULL) {
    dio_note (patch.holder->document, DIO_PROBLEM_ORPHAN, patch.holder, "",
              _ ("the override of “%s” on “%s” lost its item"), patch.path, patch.target);
    dio_patch_orphan (&patch);
    return;
  }
  g_autofree char *at = g_strdup_printf (DIO_OVERRIDES_MEMBER "/%u/TargetAttributes/%u/Path",
                                         patch.set, patch.attribute);
  dio_object_write_string (patch.holder, at, path);
}

static char *find_new_path (const Follower *self, const DioPropertyReference *found) {
  const char *text = found->placed->reference->text;
  /* The link may reach an object on the way to the array. */
  g_autofree char *start = dio_object_lift_path (found->target, "", NULL);
  const char *array = dio_property_path_inside (start, self->array);
  if (array == NULL || *array == '\0' ||
      find_source (found->target_place, self->whole, self->array, NULL) != self->source)
    return g_strdup (text);
  char *path = shuffle_path (text, array, self->shuffle);
  if (path == NULL && found->placed->effective &&
      g_hash_table_add (self->noted, (gpointer) found->placed->reference))
    dio_note (found->owner->document, DIO_PROBLEM_OTHER, found->owner, found->placed->path,
              _ ("the property “%s” of “%s” is gone with its item"), text, found->target->data->id);
  return path != NULL ? path : g_strconcat (DIO_REMOVED_PREFIX, text, NULL);
}

static void follow_path (const DioPropertyReference *found, gpointer data) {
  const Follower *self = data;
  const DioPlacedReference *placed = found->placed;
  g_autofree char *path = found->target != NULL ? find_new_path (self, found) : NULL;
  if (found->place == NULL && path != NULL)
    dio_batch_add (self->writes, placed->object, placed->reference->path, g_steal_pointer (&path));
  else if (found->place != NULL)
    dio_relink_expect_text (
        self->relink, &(DioAddress){ (DioPlace *) found->place, (char *) found->owner->data->id },
        placed->path, placed->reference->text, path != NULL ? path : placed->reference->text);
}

gboolean dio_object_follow_items (const DioEdit *edit, DioObject *object, const DioPlace *place,
                                  const char *array, DioShuffle shuffle, GError **error) {
  const DioObject *whole = NULL;
  g_autofree char *lifted = dio_object_lift_path (object, array, &whole);
  g_autoptr (DioRelink) relink = dio_relink_new (edit->document, &(DioRestructuring){ 0 });
  g_autoptr (DioBatch) writes = dio_batch_new (g_free);
  g_autoptr (GHashTable) noted = g_hash_table_new (NULL, NULL);
  Follower self = { whole,  lifted, shuffle, find_source (place, whole, lifted, NULL),
                    relink, writes, noted };
  if (place != NULL && self.source == NULL)
    return TRUE;
  g_autoptr (GPtrArray) overrides = list_item_overrides (&self);
  for (guint i = 0; i < overrides->len; i++)
    follow_override (&self, overrides->pdata[i]);
  /* That may have had its holder decoded again. */
  self.source = find_source (place, whole, lifted, NULL);
  dio_object_foreach_property_reference (object, TRUE, follow_path, &self);
  dio_batch_write_strings (writes, edit->document);
  return dio_relink_finish (relink, edit, error);
}
