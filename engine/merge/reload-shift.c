/* A changed file comes without the edits that made it, so what has become of each instance and
 * object is worked out as for a merge. */
#include "merge/reload-shift-private.h"

#include "document/borrowed-internal.h"
#include "merge/instances-private.h"
#include "structure/overrides.h"

typedef struct {
  DioLevel level;
  guint parent, first_child, n_children;
  guint partner; /* In the other tree; DIO_END if there is none, or no telling which. */
} Row;

struct DioReloadShift {
  DioShift shift;
  GArray *trees[2]; /* Of Row, before and after. The roots come first. */
  /* For each object that is another one or none in the other state, that one. Both are referenced.
   * Until the text is taken, the second is empty and the first holds all the other's objects. */
  GHashTable *objects[2];
};

static void clear_shift (gpointer data) {
  DioReloadShift *self = data;
  for (guint i = 0; i < 2; i++) {
    g_array_unref (self->trees[i]);
    g_hash_table_unref (self->objects[i]);
  }
}

static guint find_row (const GArray *tree, const GArray *levels) {
  const Row *rows = (const Row *) tree->data;
  guint at = 0;
  while (at < tree->len && rows[at].parent == DIO_END &&
         rows[at].level.template != g_array_index (levels, DioLevel, 0).template)
    at++;
  if (at == tree->len || rows[at].parent != DIO_END)
    return DIO_END;
  for (guint i = 1; i < levels->len && at != DIO_END; i++) {
    const guint position = g_array_index (levels, DioLevel, i).position;
    at = position < rows[at].n_children ? rows[at].first_child + position : DIO_END;
  }
  return at;
}

static gboolean follow (const DioShift *shift, gboolean backwards, DioWay *way) {
  const DioReloadShift *self = (const DioReloadShift *) shift;
  gpointer object = NULL;
  if (!g_hash_table_lookup_extended (self->objects[backwards], way->object, NULL, &object))
    object = way->object;
  else if (object == NULL)
    return FALSE;
  if (way->levels->len > 0) {
    const GArray *from = self->trees[backwards], *to = self->trees[!backwards];
    const guint row = find_row (from, way->levels);
    guint at = row != DIO_END ? g_array_index (from, Row, row).partner : DIO_END;
    if (at == DIO_END)
      return FALSE;
    g_array_set_size (way->levels, 0);
    for (; at != DIO_END; at = g_array_index (to, Row, at).parent)
      g_array_prepend_val (way->levels, g_array_index (to, Row, at).level);
  }
  g_autoptr (DioObject) old = way->object;
  way->object = object != NULL ? dio_object_ref (object) : NULL;
  return TRUE;
}

/* Of all that tells objects and instances apart, but not of their values. */
static guint64 hash_identities (const DioDocument *document) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  guint64 hash = 1;
  DIO_POINTER_FOREACH (const DioObject, object, objects) {
    hash = dio_hash_text (object->data->id, dio_hash_number (object->data->n_embedded, hash));
    if (!dio_object_is_holder (object))
      continue;
    for (guint j = 0; j < object->data->n_references; j++)
      hash = dio_hash_text (object->data->references[j].text, hash);
    for (guint j = 0; j < dio_holder_get_sets (object, FALSE)->length; j++)
      hash = dio_hash_text (dio_holder_get_set (object, FALSE, j)->target, hash);
  }
  return hash;
}

static GArray *list_rows (const DioInstances *instances, DioSide side) {
  const guint length = instances->trees[side]->len;
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (Row), length);
  for (guint i = 0; i < length; i++) {
    const DioInstanceNode *instance = dio_instances_get (instances, side, i),
                          *parent = dio_instances_get (instances, side, instance->parent);
    const Row row = { { instance->template != NULL ? instance->template->index : DIO_END,
                        parent != NULL ? i - parent->first_child : 0 },
                      instance->parent,
                      instance->first_child,
                      instance->n_children,
                      DIO_END };
    g_array_append_val (rows, row);
  }
  return rows;
}

static gboolean is_astray (const DioInstances *instances, const DioOverride *override,
                           guint number) {
  return override->place == NULL ||
         (override->holder->role == DIO_ROLE_ENTRY &&
          dio_instances_get_number (instances, DIO_OURS, override->place) != number);
}

/* A variant that is made of an instance takes its overrides, under other IDs. */
static gboolean is_taken_over (const DioInstances *instances, const DioOverride *old,
                               const DioInstanceNode *partner) {
  g_autoptr (DioPlace) place = dio_instances_get_place (instances, DIO_OURS, partner);
  g_autoptr (GPtrArray) overrides = dio_place_list_overrides (place, NULL);
  DIO_POINTER_FOREACH (const DioOverride, new, overrides)
    if (dio_object_as_variant (new->holder) != NULL && g_str_equal (new->property, old->property) &&
        dio_value_equal (new->value, old->value))
      return TRUE;
  return FALSE;
}

/* A scene entry's override belongs to one instance, and goes along when that moves. So a partner
 * that has such a component but has not got the override may be another instance. */
static void doubt_by_overrides (const DioInstances *instances, DioDocument *document,
                                const DioDocument *other) {
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (document);
  DIO_POINTER_FOREACH (const DioOverride, old, overrides) {
    if (old->place == NULL || old->holder->role != DIO_ROLE_ENTRY)
      continue;
    const guint number = dio_instances_get_number (instances, DIO_BASE, old->place);
    const DioInstanceNode *partner = dio_instances_find (instances, DIO_OURS, number);
    g_autoptr (DioOverride) new =
        dio_override_new (dio_document_find (other, old->value_object->data->id));
    if (partner == NULL ||
        dio_template_find_component (partner->template, old->component->data->type_name) == NULL)
      continue;
    if (new == NULL ? partner->displaced && !is_taken_over (instances, old, partner)
                    : is_astray (instances, new, number))
      dio_instances_find (instances, DIO_BASE, number)->doubted[DIO_OURS] = TRUE;
  }
}

static void pair_rows (DioReloadShift *self, const DioInstances *instances) {
  g_autofree guint8 *doubted = g_new0 (guint8, self->trees[0]->len + 1);
  for (guint i = 0; i < self->trees[0]->len; i++) {
    const DioInstanceNode *old = dio_instances_get (instances, DIO_BASE, i),
                          *new = dio_instances_find (instances, DIO_OURS, i);
    doubted[i] =
        old->as_child != NULL &&
        (old->doubted[DIO_OURS] || old->as_child->doubted[DIO_OURS] || doubted[old->parent]);
    if (new == NULL || doubted[i])
      continue;
    const guint partner = (guint) (new - dio_instances_get (instances, DIO_OURS, 0));
    g_array_index (self->trees[0], Row, i).partner = partner;
    g_array_index (self->trees[1], Row, partner).partner = i;
  }
}

static void release (gpointer object) {
  if (object != NULL)
    dio_object_unref (object);
}

static void add_pair (GHashTable *objects, DioObject *from, DioObject *to) {
  if (from != to)
    g_hash_table_insert (objects, dio_object_ref (from), to != NULL ? dio_object_ref (to) : NULL);
}

DioReloadShift *dio_reload_shift_new (DioDocument *document, DioDocument *other) {
  if (hash_identities (document) == hash_identities (other))
    return NULL;
  g_autoptr (DioComparison) comparison = dio_comparison_new (document, other, NULL);
  g_autoptr (DioInstances) instances = dio_instances_new (comparison);
  DioReloadShift *self = g_rc_box_new (DioReloadShift);
  *self = (DioReloadShift){
    { follow, clear_shift },
    { list_rows (instances, DIO_BASE), list_rows (instances, DIO_OURS) },
    { g_hash_table_new_full (NULL, NULL, release, release),
      g_hash_table_new_full (NULL, NULL, release, release) },
  };
  if (comparison->is_restructured)
    doubt_by_overrides (instances, document, other);
  pair_rows (self, instances);
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, comparison->objects) {
    DioPart *const *parts = matched->in.parts;
    if (parts[DIO_BASE] != NULL)
      add_pair (self->objects[0], parts[DIO_BASE]->object,
                parts[DIO_OURS] != NULL ? parts[DIO_OURS]->object : NULL);
  }
  return self;
}

void dio_reload_shift_finish (DioReloadShift *self, DioDocument *document,
                              const DioDocument *other) {
  g_autoptr (GPtrArray) own = dio_document_list_objects (document);
  g_autoptr (GPtrArray) models = dio_document_list_objects (other);
  g_autofree DioObject **by_model = g_new0 (DioObject *, other->n_indices + 1);
  /* The two may have read their libraries at different times. */
  for (guint i = 0; i < models->len; i++) {
    const DioObject *model = models->pdata[i];
    by_model[model->index] = dio_object_is_borrowed (model)
                                 ? dio_document_find (document, model->data->id)
                             : i < own->len ? own->pdata[i]
                                            : NULL;
  }
  for (guint i = 0; i < self->trees[1]->len; i++) {
    guint *template = &g_array_index (self->trees[1], Row, i).level.template;
    *template =
        *template != DIO_END && by_model[*template] != NULL ? by_model[*template]->index : DIO_END;
  }
  g_autoptr (GHashTable) pairs = self->objects[0];
  self->objects[0] = g_hash_table_new_full (NULL, NULL, release, release);
  DIO_TABLE_FOREACH (old, model, pairs) {
    DioObject *new = model != NULL ? by_model[((const DioObject *) model)->index] : NULL;
    add_pair (self->objects[0], old, new);
    if (new != NULL)
      add_pair (self->objects[1], new, old);
    /* Its text has gone to another object, which an undo takes away. */
    if (new != old && !g_hash_table_contains (self->objects[1], old))
      add_pair (self->objects[1], old, NULL);
  }
  dio_document_shift (document, &self->shift);
}
