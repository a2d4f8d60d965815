/* Numbers for what is spawned, or made as an agent, at run time. It is no one's child, and is the
 * same in two versions if its template and its host are. */
#include "merge/instances-private.h"

typedef struct {
  DioMatchedObject *matched;
  DioPlace *place;
} Start;

static guint count_hosts (const DioPlace *place) {
  return place->host != NULL ? 1 + count_hosts (place->host) : 0;
}

static int compare_starts (gconstpointer a, gconstpointer b) {
  return (int) count_hosts (((const Start *) a)->place) -
         (int) count_hosts (((const Start *) b)->place);
}

/* Takes `place`. `step` is its matched object or child, and `outer` the number of what it lies in.
 */
static void add_hosted (DioInstances *self, DioSide side, DioPlace *place, gconstpointer step,
                        guint outer) {
  const guint64 key = dio_hash_pointer (step, dio_hash_number (outer, 1));
  gpointer found = NULL;
  if (!g_hash_table_lookup_extended (self->hosted_numbers, &key, NULL, &found)) {
    found = GUINT_TO_POINTER (self->n_numbers++);
    dio_hash_table_put (self->hosted_numbers, key, found);
  }
  g_hash_table_replace (self->numbers_by_place[side], place, found);
  g_hash_table_insert (self->hosted[side], found, place);
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  const DioObject *template = dio_place_get_object (place);
  if (!dio_instances_list_children (self, side, template, children))
    return;
  for (guint i = 0; i < children->len; i++) {
    const DioMatchedChild *child = children->pdata[i];
    if (child->siblings->entity != NULL && dio_template_get_child (template, i) != NULL)
      add_hosted (self, side, dio_place_new_child (place, i), child, GPOINTER_TO_UINT (found));
  }
}

static gboolean places_equal (gconstpointer a, gconstpointer b) {
  return dio_place_equal (a, b);
}

void dio_instances_add_hosted (DioInstances *self, DioSide side, DioDocument *merged) {
  g_clear_pointer (&self->hosted[side], g_hash_table_unref);
  g_clear_pointer (&self->numbers_by_place[side], g_hash_table_unref);
  self->hosted[side] = g_hash_table_new (NULL, NULL);
  self->numbers_by_place[side] =
      g_hash_table_new_full (dio_place_hash, places_equal, (GDestroyNotify) dio_place_free, NULL);
  g_autoptr (GArray) starts = g_array_new (FALSE, FALSE, sizeof (Start));
  DIO_POINTER_FOREACH (DioMatchedObject, matched, self->comparison->objects) {
    const DioObject *entity = dio_matched_get_object (matched, side, merged);
    g_autoptr (GPtrArray) places =
        entity != NULL && entity->role == DIO_ROLE_ENTITY && dio_template_is_made (entity)
            ? dio_template_list_hosts (entity)
            : NULL;
    for (guint j = 0; places != NULL && j < places->len; j++)
      g_array_append_vals (starts, &(Start){ matched, g_steal_pointer (&places->pdata[j]) }, 1);
  }
  g_array_sort (starts, compare_starts);
  DIO_ARRAY_FOREACH (const Start, start, starts) {
    const guint host = dio_instances_get_number (self, side, start->place->host);
    if (host != DIO_END && !g_hash_table_contains (self->numbers_by_place[side], start->place))
      add_hosted (self, side, start->place, start->matched, host);
    else
      dio_place_free (start->place);
  }
}

guint dio_instances_get_number (const DioInstances *self, DioSide side, const DioPlace *place) {
  gpointer found = NULL;
  if (place->host != NULL) {
    g_autoptr (DioPlace) own = dio_place_copy (place);
    for (DioPlace *level = own; level != NULL; level = level->host)
      level->which = DIO_WHICH_OWN;
    return g_hash_table_lookup_extended (self->numbers_by_place[side], own, NULL, &found)
               ? GPOINTER_TO_UINT (found)
               : DIO_END;
  }
  const DioInstanceNode *at = dio_instances_get (
      self, side, GPOINTER_TO_UINT (g_hash_table_lookup (self->roots, place->root)) - 1);
  for (guint i = 0; at != NULL && i < place->depth; i++)
    at = place->positions[i] < at->n_children
             ? dio_instances_get (self, side, at->first_child + place->positions[i])
             : NULL;
  return at != NULL ? at->number : DIO_END;
}

DioObject *dio_instances_find_template (const DioInstances *self, DioSide side, guint number) {
  const DioInstanceNode *instance = dio_instances_find (self, side, number);
  const DioPlace *hosted = g_hash_table_lookup (self->hosted[side], GUINT_TO_POINTER (number));
  return instance != NULL ? instance->template
                          : (hosted != NULL ? dio_place_get_object (hosted) : NULL);
}

DioPlace *dio_instances_find_place (const DioInstances *self, DioSide side, guint number) {
  const DioInstanceNode *instance = dio_instances_find (self, side, number);
  return instance != NULL
             ? dio_instances_get_place (self, side, instance)
             : dio_place_copy (g_hash_table_lookup (self->hosted[side], GUINT_TO_POINTER (number)));
}
