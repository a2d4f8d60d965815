/* The objects that NAP cannot hold: those of our own types, and what cannot do without them. */
#include "crowds/curve.h"
#include "document/borrowed-internal.h"
#include "edits/nap-private.h"
#include "flatten/flatten-private.h"

/* The others of our own are flattened or converted. */
static gboolean has_own_type (const DioData *data) {
  return g_str_has_prefix (data->type_name, "dio::") &&
         !g_strv_contains (DIO_NAMES (DIO_VARIANT_TYPE, DIO_OWN_VALUE_TYPE, DIO_OWN_MATERIAL_TYPE),
                           data->type_name);
}

static gboolean has_left (const DioFlattener *self, const DioObject *object) {
  return g_hash_table_contains (self->left_out, object);
}

gboolean dio_flat_is_left_out (const DioFlattener *self, const char *id) {
  return has_left (self, dio_document_find (self->source, id));
}

/* The object that is left out and that the reference links to, or NULL. */
static const DioObject *find_lost_target (const DioFlattener *self, const DioReferenceKind *kind,
                                          const DioReference *reference) {
  if (!DIO_KIND_IS_LINK (kind->kind) || dio_reference_kind_is_text (kind) ||
      g_hash_table_size (self->left_out) == 0)
    return NULL;
  g_autofree char *id = dio_link_get_name (kind->kind, reference->text);
  const DioObject *target = dio_document_find (self->source, id);
  return has_left (self, target) ? target : NULL;
}

/* What it requires and is left out, or NULL. */
static const DioObject *find_lost_need (const DioFlattener *self, const DioData *data) {
  for (guint i = 0; i < data->n_references; i++) {
    const DioReference *reference = &data->references[i];
    const DioReferenceKind kind = dio_data_classify_reference (self->source, data, reference);
    const DioObject *target = find_lost_target (self, &kind, reference);
    if (target != NULL &&
        dio_reference_kind_has (&kind, DIO_PROPERTY_REQUIRED | DIO_PROPERTY_NAP_REQUIRED))
      return target;
  }
  return NULL;
}

static void leave_out (DioFlattener *self, DioObject *object, GPtrArray *queue) {
  guint first = queue->len;
  if (!has_left (self, object))
    dio_object_collect (object, queue);
  for (; first < queue->len; first++)
    g_hash_table_add (self->left_out, queue->pdata[first]);
}

void dio_flat_find_left_out (DioFlattener *self) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (self->source);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (object->role <= DIO_ROLE_COMPONENT && has_own_type (object->data) &&
        !g_hash_table_contains (self->converted, object))
      leave_out (self, object, queue);
  for (guint i = 0; i < queue->len; i++)
    DIO_REFERRER_FOREACH_UP_TO (referrer, self->source, dio_object_get_id (queue->pdata[i]),
                                DIO_REFERRER_LINK)
      if (referrer->object->role <= DIO_ROLE_COMPONENT &&
          find_lost_need (self, referrer->object->data) != NULL)
        leave_out (self, referrer->object, queue);
}

/* It only ties an entity to its node for an animator, which is named by itself. */
static gboolean is_model_node (const DioObject *object) {
  return dio_object_is_a (object, "dio::ModelNodeComponent");
}

static gboolean is_converted (const DioFlattener *self, const DioObject *model) {
  gboolean is_used = FALSE;
  DIO_REFERRER_FOREACH (referrer, self->source, model->data->id) {
    if (!g_hash_table_contains (self->converted, referrer->object) &&
        !is_model_node (referrer->object))
      return FALSE;
    is_used = TRUE;
  }
  return is_used;
}

/* Whether all that it gives is in the result. So it is with a curve that only lays out agents. */
static gboolean is_flattened (const DioFlattener *self, const DioObject *object) {
  if (dio_object_names_library (object) || is_model_node (object))
    return TRUE;
  if (dio_object_is_a (object, DIO_MODEL_TYPE))
    return is_converted (self, object);
  if (!dio_object_is_a (object, DIO_CURVE_TYPE_NAME))
    return g_hash_table_contains (self->baked_groups, object);
  gboolean is_used = FALSE;
  DIO_REFERRER_FOREACH (referrer, self->source, object->data->id) {
    if (!g_hash_table_contains (self->baked_groups, referrer->object->holder))
      return FALSE;
    is_used = TRUE;
  }
  return is_used;
}

static void name_object (DioFlattener *self, const DioObject *object) {
  if (has_left (self, dio_object_get_owner (object)) || is_flattened (self, object))
    return;
  if (has_own_type (object->data))
    dio_flat_warn (self, object, "", _ ("NAP has no %s, so this is left out"),
                   object->data->type_name);
  else
    dio_flat_warn (self, object, "", _ ("it cannot do without “%s”, so it is left out too"),
                   find_lost_need (self, object->data)->data->id);
}

static void name_parts (DioFlattener *self, const DioObject *object) {
  DioPatch patch;
  if (dio_value_object_get_patch (object, &patch) &&
      (patch.orphaned || has_left (self, dio_object_find_link_owner ((DioObject *) object))))
    return;
  for (guint i = 0; i < object->data->n_references && !dio_object_is_holder (object); i++) {
    const DioReference *reference = &object->data->references[i];
    const DioReferenceKind kind = dio_object_classify_reference (object, reference);
    const DioObject *target = find_lost_target (self, &kind, reference);
    if (target != NULL)
      dio_flat_warn (self, object, reference->path,
                     _ ("“%s” is left out, so this link to it is emptied"), target->data->id);
  }
  for (guint i = 0; i < object->data->n_faults; i++)
    if (object->data->faults[i].kind == DIO_FAULT_CONFLICTS)
      dio_flat_warn (self, object, DIO_CONFLICTS_MEMBER,
                     _ ("what a merge has left open is left out"));
  for (guint i = 0; dio_object_is_holder (object) && i < dio_holder_get_sets (object, TRUE)->length;
       i++) {
    g_autofree char *path = g_strdup_printf (DIO_ORPHANS_MEMBER "/%u", i);
    dio_flat_warn (self, object, path, _ ("the override on “%s” has no target, and is left out"),
                   dio_holder_get_set (object, TRUE, i)->target);
  }
}

void dio_flat_name_left_out (DioFlattener *self) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (self->source);
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (!g_hash_table_contains (self->converted, object))
      (has_left (self, object) ? name_object : name_parts) (self, object);
}

void dio_flat_clean (const DioFlattener *self, DioValue *value, const DioData *data) {
  for (guint i = 0; i < data->n_references; i++) {
    const DioReference *reference = &data->references[i];
    const DioReferenceKind kind = dio_data_classify_reference (self->source, data, reference);
    if (find_lost_target (self, &kind, reference) != NULL)
      dio_value_put (value, reference->path, dio_value_new_string (""));
  }
  /* From the last, so that the paths of the others stay true. */
  for (guint i = data->n_embedded; i-- > 0;) {
    const DioEmbedding *embedding = &data->embedded[i];
    DioValue *inner = (DioValue *) dio_value_lookup (value, embedding->path);
    g_autofree char *outer = dio_property_path_pop (embedding->path, NULL);
    DioValue *container = (DioValue *) dio_value_lookup (value, outer);
    if (!has_own_type (embedding->data) && find_lost_need (self, embedding->data) == NULL)
      dio_flat_clean (self, inner, embedding->data);
    else if (cJSON_IsArray (container))
      dio_value_free (dio_value_detach (container, inner));
    else
      dio_value_put (value, embedding->path, dio_value_new_string (""));
  }
  cJSON_DeleteItemFromObjectCaseSensitive (value, DIO_CONFLICTS_MEMBER);
}
