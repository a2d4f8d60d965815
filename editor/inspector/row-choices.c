/* Rows that offer a choice: switches and enums. */
#include "inspector/row.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWidget *control, *label;
} ChoiceState;

static void switched (GtkSwitch *control, GParamSpec *spec, DioRow *row) {
  if (row->sheet->frozen)
    return;
  const gboolean active = gtk_switch_get_active (control);
  dio_row_set (row, dio_value_new_bool (active));
  /* No change follows a refused edit, and the switch must not lie. */
  g_autoptr (DioValue) now = dio_sheet_read (row->sheet, row->path);
  if (dio_value_get_bool (now) != active)
    dio_row_update (row);
}

static void build_switch (DioRow *row, gpointer data) {
  ChoiceState *state = data;
  state->control = dio_box_add (row->editor, gtk_switch_new ());
  gtk_widget_set_valign (state->control, GTK_ALIGN_CENTER);
  dio_set_accessible_name (state->control, row->name);
  g_signal_connect (state->control, "notify::active", G_CALLBACK (switched), row);
  state->label = dio_box_add (row->editor, dio_short_label_new (NULL, "summary"));
}

static void update_switch (DioRow *row, gpointer data) {
  const ChoiceState *state = data;
  const gboolean mixed = dio_row_is_mixed (row, row->path);
  gtk_switch_set_active (GTK_SWITCH (state->control),
                         !mixed && dio_value_get_bool (dio_row_get_field (row, 0)->value));
  gtk_label_set_text (GTK_LABEL (state->label), mixed ? _ ("Mixed") : "");
}

const DioRowKind dio_switch_row = { .state_size = sizeof (ChoiceState),
                                    .build = build_switch,
                                    .update = update_switch };

static void chosen (GSimpleAction *action, GVariant *name, DioRow *row) {
  if (dio_row_is_mixed (row, row->path) ||
      !g_str_equal (g_variant_get_string (name, NULL), dio_row_get_text (row)))
    dio_row_set (row, dio_value_new_string (g_variant_get_string (name, NULL)));
}

static void show_choices (DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  const char *current = dio_row_is_mixed (row, row->path) ? "" : dio_row_get_text (row);
  dio_row_add_choice_action (row, g_variant_new_string (current), G_CALLBACK (chosen));
  g_autoptr (GMenu) menu = g_menu_new ();
  for (const char *const *name = field->property->choices; *name != NULL; name++) {
    g_autofree char *label = dio_label_from_name (*name);
    dio_menu_add (menu, "choice.take", g_variant_new_string (*name), "%s", label);
  }
  dio_menu_show (menu, row->editor);
}

static void build_enum (DioRow *row, gpointer data) {
  ChoiceState *state = data;
  state->label = dio_short_label_new (NULL, NULL);
  state->control =
      dio_row_add_button (row, dio_choice_button_new (row->name, state->label), show_choices);
}

static void update_enum (DioRow *row, gpointer data) {
  const ChoiceState *state = data;
  const DioValue *value = dio_row_get_field (row, 0)->value;
  const char *name = dio_value_get_string (value);
  const gboolean mixed = dio_row_is_mixed (row, row->path);
  const gboolean fits =
      name != NULL && g_strv_contains (dio_row_get_field (row, 0)->property->choices, name);
  g_autofree char *label = fits ? dio_label_from_name (name) : dio_value_summarize (value);
  gtk_label_set_text (GTK_LABEL (state->label), mixed ? _ ("Mixed") : label);
  dio_set_accessible_description (state->control, mixed ? _ ("Mixed") : label);
  dio_set_css_class (state->label, "dim-label", mixed);
  dio_set_css_class (state->label, "warning", !mixed && name != NULL && !fits);
}

const DioRowKind dio_enum_row = { .state_size = sizeof (ChoiceState),
                                  .build = build_enum,
                                  .update = update_enum };
