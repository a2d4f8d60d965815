/* Resolved children, sizes and loops. A child that lies on a loop gets no instance, whichever way
 * the loop is entered, so every hierarchy is finite and the same from every root. */
#include "structure/structure-private.h"
#include "types/memory-internal.h"

#include <glib/gi18n-lib.h>

/* Up to this many children, a search beats a table. */
#define FEW_CHILDREN 16
#define SATURATED ((guint64) 1 << 40)

void dio_outline_free (DioOutline *outline) {
  g_clear_pointer (&outline->positions, g_hash_table_unref);
  g_clear_pointer (&outline->listings, g_hash_table_unref);
  g_clear_pointer (&outline->entries, dio_entries_free);
  g_free (outline->children);
  g_free (outline);
}

static DioOutline *peek (DioStructure *structure, const DioObject *object) {
  return dio_structure_get_facts (structure, object)->outline;
}

/* Returns whether it is an entity whose outline was valid. */
static gboolean invalidate (DioStructure *structure, DioObject *object) {
  if (object->role == DIO_ROLE_ENTRY) {
    DioObject *scene = dio_object_get_owner (object);
    invalidate (structure, scene);
    DioOutline *outline = peek (structure, scene);
    if (outline->entries != NULL)
      dio_outline_doubt_entry (outline, object);
    return FALSE;
  }
  DioFacts *facts = dio_structure_get_facts (structure, object);
  const gboolean is_new = facts->outline == NULL, was_valid = !is_new && facts->outline->valid;
  if (g_hash_table_remove (structure->looping, object))
    structure->loop_serial++;
  if (!dio_object_is_alive (object)) {
    g_clear_pointer (&facts->outline, dio_outline_free);
    return FALSE;
  }
  if (is_new)
    facts->outline = g_new0 (DioOutline, 1);
  facts->outline->valid = FALSE;
  if (is_new || was_valid)
    g_ptr_array_add (structure->unmeasured, dio_object_ref (object));
  return was_valid && object->role == DIO_ROLE_ENTITY;
}

void dio_structure_invalidate_outline (DioStructure *structure, DioObject *object) {
  g_clear_pointer (&structure->censuses, g_hash_table_unref);
  if (!invalidate (structure, object))
    return;
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  g_ptr_array_add (pending, object);
  while (pending->len > 0) {
    const DioObject *below = g_ptr_array_remove_index (pending, pending->len - 1);
    DIO_REFERRER_FOREACH (referrer, structure->document, below->data->id) {
      if (dio_object_is_holder (referrer->object) && invalidate (structure, referrer->object))
        g_ptr_array_add (pending, referrer->object);
    }
  }
}

static DioObject *find_named_child (const DioObject *parent, guint position) {
  const char *id = dio_template_get_listed_id (parent, position);
  DioObject *child = id != NULL ? dio_document_find (parent->document, id) : NULL;
  return child != NULL && child->role == DIO_ROLE_ENTITY ? child : NULL;
}

typedef struct {
  DioObject *object;
  DioOutline *outline;
  guint next_child;
} Visit;

static Visit begin_visit (DioStructure *structure, DioObject *object, guint number) {
  DioOutline *outline = peek (structure, object);
  g_clear_pointer (&outline->positions, g_hash_table_unref);
  g_clear_pointer (&outline->listings, g_hash_table_unref);
  outline->n_children = dio_template_get_n_children (object);
  outline->children = g_renew (DioObject *, outline->children, outline->n_children);
  for (guint i = 0; i < outline->n_children; i++)
    outline->children[i] = find_named_child (object, i);
  outline->visit = outline->lowest_visit = number;
  return (Visit){ object, outline, 0 };
}

/* All children are measured by now, but for those that loop back. */
static void add_up (DioStructure *structure, const Visit *visit) {
  DioOutline *outline = visit->outline;
  outline->size = outline->height = outline->n_looping = 0;
  outline->n_components = dio_template_get_n_components (visit->object);
  for (guint i = 0; i < outline->n_children; i++) {
    const DioOutline *below = outline->children[i] ? peek (structure, outline->children[i]) : NULL;
    if (below != NULL && !below->valid) {
      outline->children[i] = NULL;
      outline->n_looping++;
    } else if (below != NULL) {
      outline->size = MIN (outline->size + below->size + 1, SATURATED);
      outline->n_components = MIN (outline->n_components + below->n_components, SATURATED);
      outline->height = MAX (outline->height, below->height + 1);
    }
  }
  if (outline->n_looping > 0) {
    g_hash_table_add (structure->looping, visit->object);
    structure->loop_serial++;
  }
}

/* Finishes the entities from `first` on, which all contain one another. */
static void close_group (DioStructure *structure, GArray *open, const DioOutline *first) {
  guint start = open->len - 1;
  while (g_array_index (open, Visit, start).outline != first)
    start--;
  for (guint i = start; i < open->len; i++)
    add_up (structure, &g_array_index (open, Visit, i));
  for (guint i = start; i < open->len; i++) {
    g_array_index (open, Visit, i).outline->valid = TRUE;
    g_array_index (open, Visit, i).outline->visit = 0;
  }
  g_array_set_size (open, start);
}

/* Tarjan's strongly connected components, without recursion, since a chain may be very long. A base
 * counts as a last child, so that its changes reach the variant as those of a child would. */
static void measure (DioStructure *structure, DioObject *root) {
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (Visit));
  guint n_visits = 0;
  for (DioObject *next = root; next != NULL || path->len > 0;) {
    if (next != NULL) {
      const Visit visit = begin_visit (structure, g_steal_pointer (&next), ++n_visits);
      g_array_append_val (path, visit);
      g_array_append_val (open, visit);
    }
    Visit *top = &g_array_index (path, Visit, path->len - 1);
    DioOutline *outline = top->outline;
    if (top->next_child > outline->n_children) {
      g_array_set_size (path, path->len - 1);
      if (outline->lowest_visit == outline->visit)
        close_group (structure, open, outline);
      continue;
    }
    DioObject *child = top->next_child < outline->n_children
                           ? outline->children[top->next_child]
                           : dio_document_find_base (structure->document, top->object);
    const DioOutline *below = child != NULL ? peek (structure, child) : NULL;
    if (below != NULL && !below->valid && below->visit == 0) {
      next = child;
      continue;
    }
    if (below != NULL && !below->valid)
      outline->lowest_visit = MIN (outline->lowest_visit, below->lowest_visit);
    top->next_child++;
  }
}

const DioOutline *dio_template_get_outline (const DioObject *parent) {
  DioStructure *structure = dio_document_get_structure (parent->document);
  DioOutline *outline = peek (structure, parent);
  if (outline->valid)
    return outline;
  if (parent->role == DIO_ROLE_SCENE) {
    dio_outline_measure_scene (outline, parent);
  } else if (dio_template_get_n_children (parent) > 0 || dio_object_as_variant (parent) != NULL) {
    measure (structure, (DioObject *) parent);
  } else {
    const Visit visit = begin_visit (structure, (DioObject *) parent, 0);
    add_up (structure, &visit);
    outline->valid = TRUE;
  }
  return outline;
}

guint dio_document_count_loops (DioDocument *document) {
  DioStructure *structure = dio_document_get_structure (document);
  for (guint i = 0; i < structure->unmeasured->len; i++)
    if (dio_object_is_alive (structure->unmeasured->pdata[i]))
      dio_template_get_outline (structure->unmeasured->pdata[i]);
  g_ptr_array_set_size (structure->unmeasured, 0);
  guint count = 0;
  DIO_KEY_FOREACH (entity, structure->looping)
    count += peek (structure, entity)->n_looping;
  return count;
}

gboolean dio_template_child_loops (const DioObject *parent, guint position) {
  return dio_template_get_child (parent, position) == NULL &&
         find_named_child (parent, position) != NULL;
}

char *dio_template_describe_loop (const DioObject *parent, guint position) {
  enum {
    MOST_VISITS = 256
  };
  g_assert (parent != NULL);
  DioObject *start = find_named_child (parent, position);
  g_autoptr (GHashTable) came_from = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  g_ptr_array_add (queue, start);
  g_hash_table_insert (came_from, start, NULL);
  for (guint i = 0; i < MIN (queue->len, MOST_VISITS) && !g_hash_table_contains (came_from, parent);
       i++) {
    const DioObject *entity = queue->pdata[i];
    for (guint j = 0; j <= dio_template_get_n_children (entity); j++) {
      DioObject *child = j == dio_template_get_n_children (entity) ? dio_template_get_base (entity)
                         : dio_template_child_loops (entity, j)    ? find_named_child (entity, j)
                                                                   : NULL;
      if (child != NULL && !g_hash_table_contains (came_from, child)) {
        g_hash_table_insert (came_from, child, (gpointer) entity);
        g_ptr_array_add (queue, child);
      }
    }
  }
  if (!g_hash_table_contains (came_from, parent))
    return g_strdup_printf ("%s → %s → … → %s", parent->data->id, start->data->id,
                            parent->data->id);
  GString *loop = g_string_new (NULL);
  for (const DioObject *it = parent; it != NULL; it = g_hash_table_lookup (came_from, it))
    g_string_prepend (g_string_prepend (loop, it->data->id), " → ");
  return g_string_free (g_string_prepend (loop, parent->data->id), FALSE);
}

gboolean dio_template_check_limits (const DioObject *root, GError **error) {
  const DioOutline *outline = dio_template_get_outline (root);
  const int instances = dio_memory_get_most_instances ();
  const int components = dio_memory_get_most_components ();
  if (outline->height > DIO_MAX_ENTITY_DEPTH) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("entities are nested deeper than the limit of %d levels"),
                 DIO_MAX_ENTITY_DEPTH);
  } else if (outline->size > (guint64) instances) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("the scene has more instances than the limit of %d"), instances);
    dio_memory_explain (error, instances, DIO_MAX_INSTANCES);
  } else if (outline->n_components > (guint64) components) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("the scene has more components than the limit of %d"), components);
    dio_memory_explain (error, components, (guint64) DIO_MAX_COMPONENTS);
  } else {
    return TRUE;
  }
  return FALSE;
}

static const GArray *find_positions (const DioObject *parent, const char *id) {
  DioOutline *outline = (DioOutline *) dio_template_get_outline (parent);
  const gboolean is_scene = parent->role == DIO_ROLE_SCENE;
  if (outline->positions == NULL) {
    outline->positions =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
    for (guint i = 0; !is_scene && i < outline->n_children; i++) {
      const char *child = dio_template_get_child_id (parent, i);
      GArray *positions = g_hash_table_lookup (outline->positions, child);
      if (positions == NULL) {
        positions = g_array_new (FALSE, FALSE, sizeof (guint));
        g_hash_table_insert (outline->positions, g_strdup (child), positions);
      }
      g_array_append_val (positions, i);
    }
  }
  GArray *positions = g_hash_table_lookup (outline->positions, id);
  if (positions == NULL && is_scene) {
    positions = dio_scene_object_list_positions (parent, id);
    g_hash_table_insert (outline->positions, g_strdup (id), positions);
  }
  return positions;
}

guint dio_template_find_child (const DioObject *parent, const char *id, guint index, guint *count) {
  const guint length = dio_template_get_n_children (parent);
  if (length > FEW_CHILDREN) {
    const GArray *positions = find_positions (parent, id);
    *count = positions != NULL ? positions->len : 0;
    return index < *count ? g_array_index (positions, guint, index) : DIO_END;
  }
  guint found = DIO_END;
  *count = 0;
  for (guint i = 0; i < length; i++)
    if (g_str_equal (dio_template_get_child_id (parent, i), id) && (*count)++ == index)
      found = i;
  return found;
}

static int compare_positions (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (*(const guint *) a, *(const guint *) b);
}

guint dio_template_get_ordinal (const DioObject *parent, guint position, guint *count) {
  const char *id = dio_template_get_child_id (parent, position);
  const guint length = dio_template_get_n_children (parent);
  guint ordinal = 0;
  *count = 0;
  if (length > FEW_CHILDREN) {
    GArray *positions = (GArray *) find_positions (parent, id);
    *count = positions->len;
    g_array_binary_search (positions, &position, compare_positions, &ordinal);
    return ordinal;
  }
  for (guint i = 0; i < length; i++) {
    if (i == position)
      ordinal = *count;
    *count += g_str_equal (dio_template_get_child_id (parent, i), id);
  }
  return ordinal;
}

void dio_template_find_listings (const DioObject *parent, const DioObject *entity,
                                 GArray *positions) {
  DioOutline *outline = (DioOutline *) dio_template_get_outline (parent);
  if (outline->n_children <= FEW_CHILDREN) {
    for (guint i = 0; i < outline->n_children; i++)
      if (outline->children[i] == entity)
        g_array_append_val (positions, i);
    return;
  }
  if (outline->listings == NULL) {
    outline->listings = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
    for (guint i = 0; i < outline->n_children; i++) {
      GArray *equal = g_hash_table_lookup (outline->listings, outline->children[i]);
      if (equal == NULL)
        g_hash_table_insert (outline->listings, outline->children[i],
                             equal = g_array_new (FALSE, FALSE, sizeof (guint)));
      g_array_append_val (equal, i);
    }
  }
  const GArray *found = g_hash_table_lookup (outline->listings, entity);
  if (found != NULL)
    g_array_append_vals (positions, found->data, found->len);
}
