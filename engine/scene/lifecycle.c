/* Runs `init` and `finish` in dependency order. Chains of links may be long, so nothing here
 * recurses. Components that link to each other initialise in the order in which they are met. */
#include "scene/scene-private.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

/* On a stack of slots: all that this one waited for is done. */
#define SECOND_VISIT 0x80000000U

static const DioType *get_type (const DioInstanceRecord *instance) {
  return instance->record.object->data->type;
}

gboolean dio_record_needs (const DioInstanceRecord *instance, const DioInstanceRecord *sibling) {
  return get_type (instance) != NULL &&
         dio_type_is_any_of (get_type (sibling), get_type (instance)->requires);
}

static gboolean has_run (const DioInstanceRecord *instance) {
  return instance->status == DIO_STATUS_READY || instance->status == DIO_STATUS_FAILED;
}

static void push_owners (const DioScene *scene, const DioRecord *target, gboolean sparing,
                         GArray *stack) {
  for (const DioBond *bond = target->incoming; bond != NULL; bond = bond->next) {
    const DioInstanceRecord *owner = dio_scene_instance_at (scene, bond->owner);
    if (has_run (owner) && !bond->weak && (!sparing || owner->doomed))
      g_array_append_val (stack, bond->owner);
  }
}

static void push_dependants (const DioScene *scene, const DioInstanceRecord *instance,
                             GArray *stack) {
  push_owners (scene, &instance->record, scene->sparing && instance->entity != DIO_NO_SLOT, stack);
  if (instance->entity == DIO_NO_SLOT)
    return;
  const DioEntityRecord *entity = dio_scene_entity_at (scene, instance->entity);
  push_owners (scene, &entity->record, scene->sparing, stack);
  for (guint i = 0; i < entity->n_components; i++) {
    const DioInstanceRecord *sibling = dio_scene_instance_at (scene, entity->components[i]);
    if (has_run (sibling) && dio_record_needs (sibling, instance))
      g_array_append_val (stack, entity->components[i]);
  }
}

static void run_finish (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  if (instance->row != DIO_NO_SLOT) {
    scene->n_frozen++;
    dio_scene_stop_instance (scene, slot);
    if (instance->data->type->finish != NULL)
      instance->data->type->finish (scene, dio_scene_instance_handle (scene, slot),
                                    dio_scene_get_row_state (scene, instance));
    scene->n_frozen--;
    dio_scene_remove_row (scene, slot);
  }
  if (instance->extra != NULL) {
    g_clear_pointer (&instance->extra->troubles, g_ptr_array_unref);
    g_clear_pointer (&instance->extra->first_data, dio_data_unref);
    dio_scene_kill_made (scene, instance);
  }
  instance->status = DIO_STATUS_PENDING;
  if (!instance->doomed)
    g_array_append_val (scene->pending, slot);
  dio_scene_stamp_instance (scene, slot);
}

void dio_scene_finish (DioScene *scene, guint32 slot) {
  if (!has_run (dio_scene_instance_at (scene, slot)))
    return;
  GArray *stack = scene->finishing;
  g_array_append_val (stack, slot);
  while (stack->len > 0) {
    guint32 *top = &g_array_index (stack, guint32, stack->len - 1);
    const guint32 current = *top & ~SECOND_VISIT;
    DioInstanceRecord *instance = dio_scene_instance_at (scene, current);
    if (has_run (instance)) {
      *top |= SECOND_VISIT;
      instance->status = DIO_STATUS_FINISHING;
      push_dependants (scene, instance, stack);
      continue;
    }
    if ((*top & SECOND_VISIT) != 0)
      run_finish (scene, current);
    g_array_set_size (stack, stack->len - 1);
  }
}

typedef struct {
  DioScene *scene;
  GArray *stack;
  GPtrArray *by_type; /* By the type's index: a GArray of pending slots, or NULL. */
  GHashTable *waited; /* The types whose `after` has been seen to. */
  gboolean failed;
} Initialiser;

static void push_if_pending (Initialiser *self, guint32 slot) {
  if (slot != DIO_NO_SLOT &&
      dio_scene_instance_at (self->scene, slot)->status == DIO_STATUS_PENDING)
    g_array_append_val (self->stack, slot);
}

static void push_earlier_types (Initialiser *self, const DioType *type) {
  if (type == NULL || *type->after == NULL || !g_hash_table_add (self->waited, (gpointer) type))
    return;
  guint n_types = 0;
  const DioType *const *types = dio_types_list (&n_types);
  for (guint i = n_types; i-- > 0;) {
    const GArray *slots = self->by_type->pdata[dio_type_get_index (types[i])];
    for (guint j = slots != NULL && dio_type_is_any_of (types[i], type->after) ? slots->len : 0;
         j-- > 0;)
      push_if_pending (self, g_array_index (slots, guint32, j));
  }
}

static void push_dependencies (Initialiser *self, const DioInstanceRecord *instance) {
  for (guint i = instance->n_bonds; i-- > 0;) {
    const DioBond *bond = &instance->bonds[i];
    if (bond->weak)
      continue;
    const DioEntityRecord *entity =
        bond->entity != DIO_NO_SLOT ? dio_scene_entity_at (self->scene, bond->entity) : NULL;
    push_if_pending (self, bond->instance);
    for (guint j = entity != NULL ? entity->n_components : 0; j-- > 0;)
      push_if_pending (self, entity->components[j]);
  }
  const DioType *type = get_type (instance);
  if (type != NULL && *type->requires != NULL && instance->entity != DIO_NO_SLOT) {
    const DioEntityRecord *entity = dio_scene_entity_at (self->scene, instance->entity);
    for (guint i = entity->n_components; i-- > 0;)
      if (dio_record_needs (instance, dio_scene_instance_at (self->scene, entity->components[i])))
        push_if_pending (self, entity->components[i]);
  }
  push_earlier_types (self, type);
}

/* One that is misplaced or lacks a sibling stays inert; the document reports why. */
static gboolean can_init (const DioScene *scene, const DioInstanceRecord *instance) {
  const DioType *type = get_type (instance);
  const gboolean on_entity = instance->entity != DIO_NO_SLOT;
  if (type == NULL || (type->role == DIO_ROLE_COMPONENT) != on_entity)
    return FALSE;
  for (const char *const *name = type->requires; on_entity && *name != NULL; name++)
    if (!DIO_HANDLE_IS_SET (dio_entity_find_component (
            scene, dio_scene_entity_handle (scene, instance->entity), *name)))
      return FALSE;
  return TRUE;
}

static void run_init (Initialiser *self, guint32 slot) {
  DioScene *scene = self->scene;
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioType *type = get_type (instance);
  instance->status = DIO_STATUS_READY;
  dio_scene_stamp_instance (scene, slot);
  if (!can_init (scene, instance) || (scene->strict && self->failed))
    return;
  dio_scene_add_row (scene, slot);
  g_autoptr (GError) error = NULL;
  if (type->init == NULL ||
      type->init (scene, dio_scene_instance_handle (scene, slot), instance->data->properties,
                  dio_scene_get_row_state (scene, instance), &error)) {
    dio_scene_update_activity (scene, slot);
    return;
  }
  instance = dio_scene_instance_at (scene, slot);
  dio_scene_remove_row (scene, slot);
  dio_scene_kill_made (scene, instance);
  instance->status = DIO_STATUS_FAILED;
  self->failed = TRUE;
  dio_scene_add_trouble (scene, slot, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, "",
                         error != NULL ? error->message : _ ("it failed to initialise"));
}

static void init_all (Initialiser *self, const GArray *slots) {
  GArray *stack = self->stack;
  for (guint i = 0; slots != NULL && i < slots->len; i++) {
    const guint32 slot = g_array_index (slots, guint32, i);
    if (dio_scene_instance_at (self->scene, slot)->record.object != NULL)
      push_if_pending (self, slot);
    while (stack->len > 0) {
      guint32 *top = &g_array_index (stack, guint32, stack->len - 1);
      const guint32 current = *top & ~SECOND_VISIT;
      DioInstanceRecord *instance = dio_scene_instance_at (self->scene, current);
      if (instance->status == DIO_STATUS_PENDING) {
        *top |= SECOND_VISIT;
        instance->status = DIO_STATUS_WAITING;
        push_dependencies (self, instance);
        continue;
      }
      if ((*top & SECOND_VISIT) != 0)
        run_init (self, current);
      g_array_set_size (stack, stack->len - 1);
    }
  }
}

static void free_slots (gpointer slots) {
  if (slots != NULL)
    g_array_unref (slots);
}

void dio_scene_init_pending (DioScene *scene) {
  if (scene->pending->len == 0)
    return;
  guint n_types = 0;
  const DioType *const *types = dio_types_list (&n_types);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) waited = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) by_type = g_ptr_array_new_with_free_func (free_slots);
  g_ptr_array_set_size (by_type, (gint) n_types);
  /* What the hooks spawn waits for the next call. */
  g_autoptr (GArray) pending = scene->pending;
  scene->pending = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < pending->len; i++) {
    const guint32 slot = g_array_index (pending, guint32, i);
    const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    if (instance->record.object == NULL || get_type (instance) == NULL)
      continue;
    gpointer *slots = &by_type->pdata[dio_type_get_index (get_type (instance))];
    if (*slots == NULL)
      *slots = g_array_new (FALSE, FALSE, sizeof (guint32));
    g_array_append_val (*slots, slot);
  }
  Initialiser self = { scene, stack, by_type, waited };
  scene->initialising = TRUE;
  for (guint i = 0; i < n_types; i++)
    init_all (&self, by_type->pdata[dio_type_get_index (types[i])]);
  init_all (&self, pending);
  scene->initialising = FALSE;
}
