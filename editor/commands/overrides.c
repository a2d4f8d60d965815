/* Reverting, applying and copying the overrides of whole instances. */
#include "commands/overrides.h"

#include "commands/commands-private.h"
#include "edits/placing-internal.h"
#include "structure/audience-internal.h"
#include "widgets/toast.h"

#include <glib/gi18n.h>

/* This runs after every edit, so in a larger selection the rest is taken to have overrides. */
#define MOST_EXAMINED 500
/* How many instances of a template are looked at for overrides to copy. */
#define MOST_MODELS 100

DioOrigin dio_entity_find_origin (const DioScene *scene, DioEntity entity,
                                  const DioObject *component) {
  g_autoptr (DioPlace) place =
      dio_entity_is_overridden (scene, entity) ? dio_entity_get_place (scene, entity) : NULL;
  return place != NULL ? dio_place_find_origin (place, component, "") : DIO_ORIGIN_TEMPLATE;
}

/* NULL for an entity. */
static DioObject *get_component (DioItem *item) {
  return dio_item_get_sort (item) == DIO_SORT_COMPONENT ? dio_item_get_object (item) : NULL;
}

DioOrigin dio_selection_find_origin (DioSession *session) {
  const DioScene *scene = dio_session_get_scene (session);
  const GPtrArray *items = dio_session_get_selection (session);
  DioOrigin highest = DIO_ORIGIN_TEMPLATE;
  for (guint i = 0, n_examined = 0; i < items->len && highest != DIO_ORIGIN_OWN; i++) {
    const DioEntity entity = dio_item_get_entity (items->pdata[i]);
    if (!dio_entity_is_overridden (scene, entity))
      continue;
    const DioOrigin origin =
        n_examined++ < MOST_EXAMINED
            ? dio_entity_find_origin (scene, entity, get_component (items->pdata[i]))
            : DIO_ORIGIN_OWN;
    highest = MAX (highest, origin);
  }
  return highest;
}

gboolean dio_has_own_override (DioSession *session) {
  return dio_selection_find_origin (session) == DIO_ORIGIN_OWN;
}

gboolean dio_has_override (DioSession *session) {
  return dio_selection_find_origin (session) > DIO_ORIGIN_PLACEMENT;
}

/* The caller frees it. */
static char *name_selection (DioSession *session) {
  g_autoptr (GPtrArray) objects = dio_items_list_objects (dio_session_get_selection (session),
                                                          DIO_SORT_INSTANCE | DIO_SORT_COMPONENT);
  return dio_name_objects (objects);
}

void dio_command_revert (DioSession *session, GtkWidget *window) {
  const GPtrArray *items = dio_session_get_selection (session);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = name_selection (session);
  dio_step_begin (session, _ ("Revert %s"), name);
  for (guint i = 0; i < items->len && error == NULL; i++) {
    g_autoptr (DioPlace) place = dio_item_get_place (items->pdata[i]);
    if (place != NULL)
      dio_edit_revert_instance (place, get_component (items->pdata[i]), &error);
  }
  dio_step_end (session, error);
}

DioLevelChoices dio_level_choices_new (void) {
  return (DioLevelChoices){ dio_choices_new (), g_hash_table_new (NULL, NULL) };
}

void dio_level_choices_add (DioLevelChoices *self, const DioPlace *place,
                            const DioObject *component, const char *property) {
  g_autoptr (GPtrArray) targets = dio_place_list_apply_targets (place, component, property);
  dio_level_choices_add_all (self, targets);
}

void dio_level_choices_add_all (DioLevelChoices *self, const GPtrArray *targets) {
  DIO_POINTER_FOREACH (DioObject, template, targets) {
    if (!g_hash_table_add (self->listed, template))
      continue;
    const gulong count = dio_template_count_instances (template);
    dio_choices_add_object (self->choices, template)->subtitle =
        g_strdup_printf (ngettext ("%'lu instance", "%'lu instances", count), count);
  }
}

void dio_level_choices_present (DioLevelChoices *self, DioSession *session, GtkWidget *anchor,
                                const DioChooserRequest *request) {
  DioChooserRequest whole = *request;
  whole.choices = self->choices;
  dio_chooser_present (session, anchor, &whole);
  g_clear_pointer (&self->choices, g_ptr_array_unref);
  g_clear_pointer (&self->listed, g_hash_table_unref);
}

static void level_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                             gpointer user_data) {
  const GPtrArray *items = dio_session_get_selection (session);
  g_autoptr (GError) error = NULL;
  g_autofree char *name = name_selection (session);
  dio_step_begin (session, _ ("Apply %s"), name);
  for (guint i = 0; i < items->len && error == NULL; i++) {
    g_autoptr (DioPlace) place = dio_item_get_place (items->pdata[i]);
    if (place != NULL)
      dio_edit_apply_instance (place, get_component (items->pdata[i]), choice->object, &error);
  }
  if (dio_step_end (session, error))
    dio_say_reach (session, choice->object);
}

void dio_command_apply (DioSession *session, GtkWidget *window) {
  DioLevelChoices levels = dio_level_choices_new ();
  DIO_POINTER_FOREACH (DioItem, item, dio_session_get_selection (session)) {
    g_autoptr (DioPlace) place = dio_item_get_place (item);
    if (place != NULL)
      dio_level_choices_add (&levels, place, get_component (item), "");
  }
  dio_level_choices_present (
      &levels, session, window,
      &(DioChooserRequest){ .title = _ ("Apply Overrides To"),
                            .note = _ ("Where an instance is placed stays its own."),
                            .func = level_chosen_cb });
}

/* The other instances of the selected one's template that have overrides to copy. */
static GPtrArray *list_models (DioSession *session) {
  const DioScene *scene = dio_session_get_scene (session);
  DioItem *item = dio_get_primary_item (session);
  g_autoptr (GArray) entities =
      dio_scene_list_entities (scene, dio_template_get_named (dio_item_get_object (item)));
  GPtrArray *choices = dio_choices_new ();
  for (guint i = 0; i < MIN (entities->len, MOST_MODELS); i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
    const guint count = place != NULL && !DIO_HANDLE_EQUAL (entity, dio_item_get_entity (item))
                            ? dio_place_count_outer_overrides (place)
                            : 0;
    if (count == 0)
      continue;
    g_autofree char *path = dio_place_to_string (place);
    DioChoice *choice = dio_choices_add (choices, "dio-override-symbolic", path);
    choice->subtitle = g_strdup_printf (ngettext ("%u override", "%u overrides", count), count);
    choice->entity = entity;
  }
  return choices;
}

static void model_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                             gpointer user_data) {
  DioItem *item = dio_get_primary_item (session);
  g_autoptr (DioPlace) place = item != NULL ? dio_item_get_place (item) : NULL;
  g_autoptr (DioPlace) model =
      dio_entity_get_place (dio_session_get_scene (session), choice->entity);
  g_autoptr (GError) error = NULL;
  dio_edit_copy_overrides (model, place, &error);
  dio_session_report (session, error);
}

void dio_command_copy_overrides (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) models = list_models (session);
  if (models->len == 0)
    dio_session_say (session, _ ("No other instance of this template has overrides to copy."));
  else if (models->len == 1)
    model_chosen_cb (session, window, models->pdata[0], NULL);
  else
    dio_chooser_present (session, window,
                         &(DioChooserRequest){ .title = _ ("Copy Overrides From"),
                                               .choices = models,
                                               .func = model_chosen_cb });
}

void dio_offer_outer_overrides (DioSession *session) {
  DioItem *item = dio_get_primary_item (session);
  if (dio_session_get_selection (session)->len != 1 ||
      dio_item_get_sort (item) != DIO_SORT_INSTANCE)
    return;
  /* In our own files, what sets one of several instances apart was meant for that one. */
  if (dio_document_get_audience (dio_session_get_document (session)) == DIO_AUDIENCE_DIORAMA &&
      dio_template_count_instances (dio_item_get_object (item)) != 2)
    return;
  g_autoptr (GPtrArray) models = list_models (session);
  if (models->len == 0)
    return;
  g_autofree char *text = g_strdup_printf (_ ("“%s” has overrides that the new instance lacks."),
                                           ((const DioChoice *) models->pdata[0])->title);
  g_signal_emit_by_name (session, "offer", text,
                         &(DioOffer){ _ ("Copy Overrides"), "edit.copy-overrides" });
}
