/* Overrides as the public API lists them. */
#include "structure/structure-private.h"

void dio_override_free (DioOverride *override) {
  dio_object_unref (override->holder);
  dio_object_unref (override->value_object);
  g_clear_pointer (&override->component, dio_object_unref);
  dio_place_free (override->place);
  dio_value_free (override->value);
  g_free (override->target);
  g_free (override->property);
  g_free (override);
}

static DioOverride *new_override (const DioPatch *patch) {
  DioOverride *override = g_new (DioOverride, 1);
  *override = (DioOverride){ .holder = dio_object_ref (patch->holder),
                             .value_object = dio_object_ref (dio_patch_get_value_object (patch)),
                             .target = g_strdup (patch->target),
                             .property = g_strdup (patch->path),
                             .value = dio_value_copy (patch->value) };
  DioObject *component =
      patch->orphaned ? NULL
                      : dio_holder_resolve_rooted (patch->holder, patch->target, &override->place);
  override->component = component != NULL ? dio_object_ref (component) : NULL;
  return override;
}

DioOverride *dio_override_new (const DioObject *value_object) {
  DioPatch patch;
  return dio_object_is_alive (value_object) && dio_value_object_get_patch (value_object, &patch)
             ? new_override (&patch)
             : NULL;
}

GPtrArray *dio_document_list_overrides (DioDocument *document) {
  GPtrArray *overrides = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_override_free);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    DioOverride *override = dio_override_new (objects->pdata[i]);
    if (override != NULL)
      g_ptr_array_add (overrides, override);
  }
  return overrides;
}

GPtrArray *dio_place_list_overrides (const DioPlace *place, const DioObject *component) {
  GPtrArray *overrides = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_override_free);
  const DioObject *entity = dio_place_get_object (place);
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    if (component != NULL && dio_template_get_component (entity, i) != component)
      continue;
    g_autoptr (GArray) patches =
        dio_place_list_patches (place, dio_template_get_component (entity, i));
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
      g_ptr_array_add (overrides, new_override (patch));
  }
  return overrides;
}

typedef struct {
  GHashTable *troubled; /* Only a holder with a problem can have orphans. */
  GPtrArray *orphans, *others;
} Sorter;

static void sort_values (Sorter *self, DioObject *holder) {
  const gboolean is_doubtful = g_hash_table_contains (self->troubled, holder);
  for (guint i = dio_template_count_own_components (holder); i < holder->data->n_embedded; i++) {
    DioObject *value = holder->embedded[i];
    if (value->role != DIO_ROLE_VALUE || holder->data->embedded[i].property == NULL)
      continue;
    gboolean is_orphan = FALSE;
    if (is_doubtful || g_hash_table_contains (self->troubled, value)) {
      g_autoptr (DioOverride) override = dio_override_new (value);
      if (override == NULL)
        continue;
      is_orphan = override->component == NULL;
    }
    g_ptr_array_add (is_orphan ? self->orphans : self->others, value);
  }
}

static void sort_below (Sorter *self, const DioNode *node) {
  if (dio_object_is_holder (node->object))
    sort_values (self, node->object);
  for (guint i = 0; i < node->n_lists; i++)
    for (guint j = 0; j < node->lists[i].nodes->len; j++)
      sort_below (self, node->lists[i].nodes->pdata[j]);
}

GPtrArray *dio_document_list_override_values (DioDocument *document) {
  Sorter self = { dio_document_check_doubted (document), g_ptr_array_new (), g_ptr_array_new () };
  sort_below (&self, document->root);
  g_ptr_array_extend_and_steal (self.orphans, self.others);
  return self.orphans;
}
