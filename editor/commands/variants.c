/* Making variants, switching templates, and reverting and applying differences. */
#include "commands/variants.h"

#include "commands/commands-private.h"
#include "commands/overrides.h"
#include "edits/variations-internal.h"
#include "session/reach.h"

#include <glib/gi18n.h>

/* The caller owns it. */
static DioPlace *find_varied (DioSession *session, DioItem *item) {
  if (!(dio_item_get_sort (item) & (DIO_SORT_PLACE | DIO_SORT_TEMPLATE)))
    return NULL;
  DioObject *entity = dio_item_get_object (item), *named = dio_template_get_named (entity);
  if (entity != named && dio_session_get_scope (session) != DIO_SCOPE_TEMPLATE)
    return dio_item_find_place (item);
  return dio_template_get_base (named) != NULL ? dio_place_new (named) : NULL;
}

DioPlace *dio_find_varied_place (DioSession *session) {
  const GPtrArray *items = dio_session_get_selection (session);
  return items->len == 1 ? find_varied (session, items->pdata[0]) : NULL;
}

gboolean dio_has_variations (DioSession *session) {
  g_autoptr (DioPlace) place = dio_find_varied_place (session);
  g_autoptr (GArray) variations =
      dio_template_list_variations (place != NULL ? dio_place_get_object (place) : NULL);
  return variations->len > 0;
}

/* FALSE if it is gone. `chosen` is left alone for DIO_END. */
static gboolean find_variation (const DioPlace *place, guint index, DioVariation *chosen) {
  g_autoptr (GArray) variations =
      dio_template_list_variations (place != NULL ? dio_place_get_object (place) : NULL);
  if (index < variations->len)
    *chosen = g_array_index (variations, DioVariation, index);
  return index == DIO_END ? variations->len > 0 : index < variations->len;
}

void dio_revert_variation (DioSession *session, guint index) {
  g_autoptr (DioPlace) place = dio_find_varied_place (session);
  DioVariation variation;
  if (!find_variation (place, index, &variation))
    return;
  g_autoptr (GError) error = NULL;
  dio_edit_revert_variation (place, DIO_SCOPE_AUTO, index != DIO_END ? &variation : NULL, &error);
  dio_session_report (session, error);
}

static void level_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                             gpointer user_data) {
  const guint index = GPOINTER_TO_UINT (user_data);
  g_autoptr (DioPlace) place = dio_find_varied_place (session);
  DioVariation variation;
  if (!find_variation (place, index, &variation))
    return;
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, _ ("Apply %s to %s"),
                  dio_template_get_name (dio_place_get_object (place)),
                  dio_object_get_id (choice->object));
  dio_edit_apply_variation (place, index != DIO_END ? &variation : NULL, choice->object, &error);
  if (dio_step_end (session, error))
    dio_say_reach (session, choice->object);
}

void dio_apply_variation (DioSession *session, GtkWidget *anchor, guint index) {
  g_autoptr (DioPlace) place = dio_find_varied_place (session);
  DioVariation variation = { DIO_VARIATION_ADDED_CHILD };
  if (!find_variation (place, index, &variation))
    return;
  g_autoptr (GPtrArray) targets = dio_place_list_variation_targets (place);
  /* Only a template around it can give an instance a name. */
  for (guint i = variation.kind == DIO_VARIATION_NAME ? targets->len : 0; i-- > 0;)
    if (dio_template_inherits (dio_place_get_object (place), targets->pdata[i]))
      g_ptr_array_remove_index (targets, i);
  if (targets->len == 0) {
    dio_session_say (session, _ ("No template around this instance is left to take that."));
    return;
  }
  DioLevelChoices levels = dio_level_choices_new ();
  dio_level_choices_add_all (&levels, targets);
  dio_level_choices_present (&levels, session, anchor,
                             &(DioChooserRequest){ .title = _ ("Apply To"),
                                                   .func = level_chosen_cb,
                                                   .user_data = GUINT_TO_POINTER (index) });
}

void dio_command_revert_variations (DioSession *session, GtkWidget *window) {
  dio_revert_variation (session, DIO_END);
}

void dio_command_apply_variations (DioSession *session, GtkWidget *window) {
  dio_apply_variation (session, window, DIO_END);
}

void dio_command_make_variant (DioSession *session, GtkWidget *window) {
  DioItem *item = dio_get_primary_item (session);
  g_autoptr (DioPlace) place = dio_item_find_place (item);
  const gboolean is_placed = dio_place_get_depth (place) > 0;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_strdup (dio_template_get_name (dio_item_get_object (item)));
  const gboolean takes_name =
      is_placed &&
      dio_document_check_id (dio_session_get_document (session), name, DIO_ROLE_ENTITY, NULL);
  DioObject *variant = is_placed
                           ? dio_edit_keep_as_variant (place, takes_name ? name : NULL, &error)
                           : dio_edit_make_variant (dio_item_get_object (item), NULL, &error);
  if (!dio_session_report (session, error))
    return;

  if (is_placed) {
    g_autoptr (DioPlace) parent = dio_place_new_parent (place);
    dio_select_child (session, parent, dio_place_get_position (place));
  } else {
    dio_session_select (session, variant, (DioEntity){ 0 });
  }
  if (!takes_name)
    dio_rename_template (session, window);
}

static void template_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                                gpointer user_data) {
  g_autoptr (GPtrArray) places = dio_items_list_places (dio_session_get_selection (session));
  g_autoptr (GError) error = NULL;
  g_autofree char *name = dio_name_places (places);
  dio_step_begin (session, _ ("Switch %s to %s"), name, dio_object_get_id (choice->object));
  /* None lies inside another, so the positions of the rest hold. */
  for (guint i = 0; i < places->len && error == NULL; i++)
    dio_edit_switch (places->pdata[i], dio_session_find_scope (session, places->pdata[i]),
                     choice->object, &error);
  if (dio_step_end (session, error))
    dio_select_places (session, places);
}

static const DioObject *find_first_base (const DioObject *entity) {
  while (dio_template_get_base (entity) != NULL)
    entity = dio_template_get_base (entity);
  return entity;
}

void dio_command_switch_template (DioSession *session, GtkWidget *window) {
  const DioObject *current =
      dio_template_get_named (dio_item_get_object (dio_get_primary_item (session)));
  g_autoptr (GPtrArray) templates = dio_list_templates (session);
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  for (guint others = 0; others < 2; others++) {
    DIO_POINTER_FOREACH (DioObject, template, templates)
      if (template != current &&
          (find_first_base (template) != find_first_base (current)) == others)
        dio_choices_add_object (choices, template)->section =
            g_strdup (others ? _ ("Other Templates") : _ ("Variants"));
  }
  dio_chooser_present (session, window,
                       &(DioChooserRequest){ .title = _ ("Switch To"),
                                             .note = _ ("Overrides and links stay where they fit."),
                                             .choices = choices,
                                             .func = template_chosen_cb });
}
