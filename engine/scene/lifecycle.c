/* Runs `init` and `finish` in dependency order. Chains of links may be long, so both are
 * depth-first searches on a stack of their own, in which each instance is visited twice: first to
 * push what has to go before it, and then to run its hook. An instance that is between its visits
 * is not pushed again, so components that link to each other go in the order in which they are met.
 */
#include "document/borrowed-internal.h"
#include "scene/demand-internal.h"
#include "scene/scene-private.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

/* On a stack of slots: all that this one waited for is done. */
#define SECOND_VISIT 0x80000000U

static const DioType *get_type (const DioInstanceRecord *instance) {
  return instance->record.object->data->type;
}

gboolean dio_record_needs (const DioInstanceRecord *instance, const DioInstanceRecord *sibling) {
  return dio_type_requires (get_type (instance), get_type (sibling));
}

/* Each component looks through its siblings, which on an entity with very many would take their
 * square. There, the first of a type looks for all the others, until the next round of `init`. */
#define MANY_COMPONENTS 32

static gboolean was_surveyed (const DioScene *scene, const DioInstanceRecord *instance,
                              DioSurvey survey) {
  const DioPool *pool = dio_scene_peek_pool (scene, get_type (instance));
  return pool->surveys[survey].entity == instance->entity &&
         pool->surveys[survey].round == scene->init_round;
}

static void note_survey (DioScene *scene, const DioInstanceRecord *instance, DioSurvey survey) {
  if (dio_scene_entity_at (scene, instance->entity)->n_components <= MANY_COMPONENTS)
    return;
  DioPool *pool = dio_scene_get_pool (scene, get_type (instance));
  pool->surveys[survey].entity = instance->entity;
  pool->surveys[survey].round = scene->init_round;
}

static gboolean has_run (const DioInstanceRecord *instance) {
  return instance->status == DIO_STATUS_READY || instance->status == DIO_STATUS_FAILED;
}

static void push_owners (const DioScene *scene, const DioRecord *target, gboolean sparing,
                         GArray *stack) {
  for (const DioResolvedLink *link = target->incoming; link != NULL; link = link->next) {
    DIO_OWNER_FOREACH (slot, scene, link) {
      const DioInstanceRecord *owner = dio_scene_instance_at (scene, slot);
      if (has_run (owner) && !link->weak && (!sparing || owner->doomed))
        g_array_append_val (stack, slot);
    }
  }
}

static void push_dependants (DioScene *scene, const DioInstanceRecord *instance, GArray *stack) {
  push_owners (scene, &instance->record, scene->sparing && instance->entity != DIO_NO_SLOT, stack);
  if (instance->entity == DIO_NO_SLOT)
    return;
  const DioEntityRecord *entity = dio_scene_entity_at (scene, instance->entity);
  push_owners (scene, &entity->record, scene->sparing, stack);
  if (get_type (instance) == NULL || was_surveyed (scene, instance, DIO_SURVEY_DEPENDANTS))
    return;
  note_survey (scene, instance, DIO_SURVEY_DEPENDANTS);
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
    g_clear_pointer (&instance->extra->told_data, dio_data_unref);
    dio_scene_forget_addresses (scene, instance);
    dio_scene_leave_readings (scene, slot);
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

static void push_if_listed (DioScene *scene, guint32 slot) {
  if (slot != DIO_NO_SLOT && dio_scene_instance_at (scene, slot)->status == DIO_STATUS_LISTED)
    g_array_append_val (scene->waiting, slot);
}

static void push_earlier_types (DioScene *scene, const DioType *type) {
  if (type == NULL || *type->after == NULL || dio_scene_peek_pool (scene, type)->has_waited)
    return;
  dio_scene_get_pool (scene, type)->has_waited = TRUE;
  const GPtrArray *types = scene->pending_types;
  for (guint i = types->len; i-- > 0;) {
    const GArray *slots = dio_scene_peek_pool (scene, types->pdata[i])->pending;
    for (guint j = dio_type_is_any_of (types->pdata[i], type->after) ? slots->len : 0; j-- > 0;)
      push_if_listed (scene, g_array_index (slots, guint32, j));
  }
}

static void push_dependencies (DioScene *scene, const DioInstanceRecord *instance) {
  for (guint i = instance->n_links; i-- > 0;) {
    const DioResolvedLink *link = &instance->links[i];
    if (link->weak)
      continue;
    const DioEntityRecord *entity =
        link->entity != DIO_NO_SLOT ? dio_scene_entity_at (scene, link->entity) : NULL;
    push_if_listed (scene, link->instance);
    for (guint j = entity != NULL ? entity->n_components : 0; j-- > 0;)
      push_if_listed (scene, entity->components[j]);
  }
  const DioType *type = get_type (instance);
  if (type != NULL && *type->requires != NULL && instance->entity != DIO_NO_SLOT &&
      !was_surveyed (scene, instance, DIO_SURVEY_DEPENDENCIES)) {
    note_survey (scene, instance, DIO_SURVEY_DEPENDENCIES);
    const DioEntityRecord *entity = dio_scene_entity_at (scene, instance->entity);
    for (guint i = entity->n_components; i-- > 0;)
      if (dio_record_needs (instance, dio_scene_instance_at (scene, entity->components[i])))
        push_if_listed (scene, entity->components[i]);
  }
  push_earlier_types (scene, type);
}

/* One that is misplaced or lacks a sibling stays inert; the document reports why. */
static gboolean can_init (const DioScene *scene, const DioInstanceRecord *instance) {
  const DioType *type = get_type (instance);
  const gboolean on_entity = instance->entity != DIO_NO_SLOT;
  if (type == NULL || (type->role == DIO_ROLE_COMPONENT) != on_entity)
    return FALSE;
  /* A stand-in has only the defaults, which might open a port or fail. */
  if (dio_object_is_stand_in (instance->record.object) && !dio_type_is_a (type, DIO_TRANSFORM_TYPE))
    return FALSE;
  if (on_entity && was_surveyed (scene, instance, DIO_SURVEY_COMPLETE))
    return TRUE;
  for (const char *const *name = type->requires; on_entity && *name != NULL; name++)
    if (!DIO_HANDLE_IS_SET (dio_entity_find_component (
            scene, dio_scene_entity_handle (scene, instance->entity), *name)))
      return FALSE;
  return TRUE;
}

/* So that their problems are known now, and not only once they are drawn. */
static void demand_targets (DioScene *scene, const DioInstanceRecord *instance) {
  for (guint i = 0; !instance->put_off && i < instance->n_links; i++) {
    const guint32 target = instance->links[i].instance;
    if (target != DIO_NO_SLOT && dio_scene_instance_at (scene, target)->put_off)
      dio_instance_demand (scene, dio_scene_instance_handle (scene, target));
  }
}

static void run_init (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioType *type = get_type (instance);
  instance->status = DIO_STATUS_READY;
  dio_scene_stamp_instance (scene, slot);
  if (!can_init (scene, instance) || (scene->strict && scene->init_failed))
    return;
  if (instance->entity != DIO_NO_SLOT)
    note_survey (scene, instance, DIO_SURVEY_COMPLETE);
  dio_scene_add_row (scene, slot);
  g_autoptr (GError) error = NULL;
  if (type->init == NULL ||
      type->init (scene, dio_scene_instance_handle (scene, slot), instance->data->properties,
                  dio_scene_get_row_state (scene, instance), &error)) {
    demand_targets (scene, dio_scene_instance_at (scene, slot));
    dio_scene_update_activity (scene, slot);
    return;
  }
  instance = dio_scene_instance_at (scene, slot);
  dio_scene_remove_row (scene, slot);
  dio_scene_kill_made (scene, instance);
  instance->status = DIO_STATUS_FAILED;
  scene->init_failed = TRUE;
  dio_scene_add_trouble (scene, slot, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, "",
                         error != NULL ? error->message : _ ("it failed to initialize"));
}

static void init_all (DioScene *scene, const GArray *slots) {
  GArray *stack = scene->waiting;
  for (guint i = 0; slots != NULL && i < slots->len; i++) {
    const guint32 slot = g_array_index (slots, guint32, i);
    push_if_listed (scene, slot);
    while (stack->len > 0) {
      guint32 *top = &g_array_index (stack, guint32, stack->len - 1);
      const guint32 current = *top & ~SECOND_VISIT;
      DioInstanceRecord *instance = dio_scene_instance_at (scene, current);
      if (instance->status == DIO_STATUS_LISTED) {
        *top |= SECOND_VISIT;
        instance->status = DIO_STATUS_WAITING;
        const guint depth = stack->len;
        push_dependencies (scene, instance);
        if (stack->len > depth)
          continue;
      }
      if ((*top & SECOND_VISIT) != 0) {
        run_init (scene, current);
        dio_scene_kill_spares (scene, dio_scene_instance_at (scene, current));
      }
      g_array_set_size (stack, stack->len - 1);
    }
  }
}

static GArray *get_list (DioScene *scene, const DioType *type) {
  if (type == NULL)
    return scene->untyped;
  DioPool *pool = dio_scene_get_pool (scene, type);
  if (pool->pending == NULL) {
    pool->pending = g_array_new (FALSE, FALSE, sizeof (guint32));
    dio_scene_note_type (scene, type);
  }
  if (pool->pending->len == 0)
    g_ptr_array_add (scene->pending_types, (gpointer) type);
  return pool->pending;
}

void dio_scene_init_pending (DioScene *scene) {
  scene->init_round++;
  for (guint i = 0; i < scene->pending->len; i++) {
    const guint32 slot = g_array_index (scene->pending, guint32, i);
    DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    if (instance->record.object == NULL || instance->status != DIO_STATUS_PENDING)
      continue;
    instance->status = DIO_STATUS_LISTED;
    g_array_append_val (get_list (scene, get_type (instance)), slot);
  }
  /* What the hooks spawn waits for the next call. */
  g_array_set_size (scene->pending, 0);
  GPtrArray *types = scene->pending_types;
  g_ptr_array_sort (types, dio_type_compare_order);
  for (guint i = 0; i < types->len; i++) {
    DioPool *pool = dio_scene_get_pool (scene, types->pdata[i]);
    dio_pool_reserve (pool, types->pdata[i], pool->length + pool->pending->len);
  }
  scene->init_failed = FALSE;
  scene->initialising = TRUE;
  for (guint i = 0; i < types->len; i++)
    init_all (scene, dio_scene_peek_pool (scene, types->pdata[i])->pending);
  init_all (scene, scene->untyped);
  scene->initialising = FALSE;
  g_array_set_size (scene->untyped, 0);
  while (types->len > 0) {
    DioPool *pool = dio_scene_get_pool (scene, g_ptr_array_steal_index (types, types->len - 1));
    g_array_set_size (pool->pending, 0);
    pool->has_waited = FALSE;
  }
}
