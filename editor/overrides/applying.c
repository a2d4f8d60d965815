#include "overrides/applying.h"

#include "commands/overrides.h"
#include "session/editable.h"

#include <glib/gi18n.h>

static void level_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                             gpointer user_data) {
  const GPtrArray *values = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *label =
      g_strdup_printf (_ ("Apply Overrides to “%s”"), dio_object_get_id (choice->object));
  dio_session_begin_step (session, label);
  for (guint i = 0; i < values->len && error == NULL; i++) {
    /* It is gone if it lay beneath one that has been applied. */
    g_autoptr (DioOverride) override = dio_override_new (values->pdata[i]);
    if (override == NULL || override->component == NULL)
      continue;
    /* Among many, a placement is not meant to become the position of its own template. */
    if (values->len > 1 && dio_override_is_placement (override) &&
        dio_template_inherits (dio_place_get_object (override->place), choice->object))
      continue;
    g_autoptr (GPtrArray) targets =
        dio_place_list_apply_targets (override->place, override->component, override->property);
    if (g_ptr_array_find (targets, choice->object, NULL))
      dio_edit_apply (override->place, override->component, override->property, choice->object,
                      &error);
  }
  dio_session_end_step (session, error == NULL);
  dio_session_report (session, error);
}

void dio_overrides_apply (DioSession *session, GtkWidget *anchor, const GPtrArray *values) {
  DioLevelChoices levels = dio_level_choices_new ();
  GPtrArray *held = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  DIO_POINTER_FOREACH (DioObject, value, values) {
    g_autoptr (DioOverride) override = dio_override_new (value);
    if (override == NULL || override->component == NULL)
      continue;
    dio_level_choices_add (&levels, override->place, override->component, override->property);
    g_ptr_array_add (held, dio_object_ref (value));
  }
  dio_level_choices_present (
      &levels, session, anchor,
      &(DioChooserRequest){ .title = _ ("Apply Overrides To"),
                            .note = held->len > 1
                                        ? _ ("The template takes the overrides of itself and its "
                                             "parts. Of several for one property, the last wins.")
                                        : NULL,
                            .func = level_chosen_cb,
                            .user_data = held,
                            .destroy = (GDestroyNotify) g_ptr_array_unref });
}
