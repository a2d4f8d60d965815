/* What stands below a row: its problems, and where it is overridden, the value beneath. */
#include "inspector/row.h"
#include "inspector/unset.h"

#include <glib/gi18n.h>

#define MAX_PROBLEMS 3

/* A shelf shares its path with the row around it, and stands for some of its members. */
static gboolean covers (const DioRow *row, const char *path) {
  if (row->kind->is_shelf)
    return dio_row_find_inner (row->outer, path) == row;
  return dio_property_path_contains (row->path, path);
}

static gboolean shows_problem (const DioRow *row, const DioSheetProblem *problem) {
  if (!covers (row, problem->path) || dio_row_find_inner (row, problem->path) != NULL)
    return FALSE;
  /* A link's row knows better how it fares for the very instance that is shown. */
  return row->kind != &dio_link_row || problem->kind != DIO_PROBLEM_BROKEN_LINK ||
         (row->error == NULL && !DIO_HANDLE_IS_SET (dio_sheet_get_subject (row->sheet, 0)->entity));
}

static DioOrigin find_origin (const DioRow *row) {
  if (!row->kind->is_shelf)
    return dio_row_find_origin (row, row->path);
  DioOrigin highest = DIO_ORIGIN_TEMPLATE;
  DIO_POINTER_FOREACH (const DioField, child, dio_row_get_field (row, 0)->children) {
    const DioOrigin origin = child->overridden && covers (row, child->path)
                                 ? dio_row_find_origin (row, child->path)
                                 : DIO_ORIGIN_TEMPLATE;
    highest = MAX (highest, origin);
  }
  return highest;
}

/* Each override gets one note: on its own row, or on the innermost that is in view. */
static gboolean has_override_note (const DioRow *row) {
  if (row->kind->is_shelf)
    return FALSE;
  for (const DioRow *outer = row->outer; outer != NULL; outer = outer->outer)
    if (outer->line != NULL && dio_sheet_has_override_at (row->sheet, outer->path))
      return FALSE;
  return row->kind->form == DIO_ROW_LEAF || !row->unfolded ||
         dio_sheet_has_override_at (row->sheet, row->path);
}

static GtkWidget *add_note (DioRow *row, const char *icon, GtkWidget *label,
                            const char *css_class) {
  GtkWidget *note = dio_box_add (row->notes, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  gtk_widget_add_css_class (note, css_class);
  dio_box_add (note, gtk_image_new_from_icon_name (icon));
  dio_box_add (note, label);
  return note;
}

static void add_problem (DioRow *row, const char *message, const char *css_class) {
  const char *icon =
      g_str_equal (css_class, "error") ? "dialog-error-symbolic" : "dialog-warning-symbolic";
  add_note (row, icon, dio_wrapping_label_new (message, NULL), css_class);
}

static void show_override_menu (GtkWidget *button, DioRow *row) {
  g_autoptr (GMenu) menu = g_menu_new ();
  dio_row_add_override_items (row, menu);
  dio_menu_show (menu, button);
}

static void add_override (DioRow *row, const char *text, DioOrigin origin) {
  GtkWidget *label = dio_short_label_new (NULL, NULL);
  dio_label_show_id (label, text);
  GtkWidget *note = add_note (row,
                              origin == DIO_ORIGIN_OWN         ? "dio-override-symbolic"
                              : origin == DIO_ORIGIN_INHERITED ? "dio-inherited-symbolic"
                                                               : "dio-tool-move-symbolic",
                              label, "override-note");
  dio_set_tooltip (note, text);
  GtkWidget *revert = dio_icon_button_new ("edit-undo-symbolic", _ ("Revert %s"), row->name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (revert), "s", row->path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (dio_box_add (note, revert)), "row.revert");
  GtkWidget *apply = dio_icon_button_new ("dio-template-symbolic", _ ("Apply %s"), row->name);
  g_signal_connect (dio_box_add (note, apply), "clicked", G_CALLBACK (show_override_menu), row);
}

static gboolean is_lost_on_nap (const DioRow *row) {
  return row->kind == &dio_matrix_row && row->sheet->is_for_nap && !dio_path_is_unset (row->path) &&
         (dio_row_get_field (row, 0)->property->members[0].flags & DIO_PROPERTY_NOT_NAP) != 0;
}

void dio_row_update_notes (DioRow *row) {
  /* Pairs of a text and its class. */
  g_autoptr (GPtrArray) problems = g_ptr_array_new ();
  if (row->error != NULL) {
    g_ptr_array_add (problems, row->error);
    g_ptr_array_add (problems, "error");
  }
  if (is_lost_on_nap (row)) {
    g_ptr_array_add (problems, _ ("NAP does not read a matrix from a file"));
    g_ptr_array_add (problems, "warning");
  }
  for (guint i = 0; i < row->sheet->problems->len && problems->len < 2 * MAX_PROBLEMS; i++) {
    const DioSheetProblem *problem = &g_array_index (row->sheet->problems, DioSheetProblem, i);
    if (!shows_problem (row, problem) ||
        g_ptr_array_find_with_equal_func (problems, problem->message, g_str_equal, NULL))
      continue;
    g_ptr_array_add (problems, problem->message);
    g_ptr_array_add (problems, problem->severity == DIO_SEVERITY_ERROR ? "error" : "warning");
  }
  const DioOrigin origin = row->line != NULL ? find_origin (row) : DIO_ORIGIN_TEMPLATE;
  g_autofree char *override = origin != DIO_ORIGIN_TEMPLATE && has_override_note (row)
                                  ? dio_row_describe_override (row)
                                  : NULL;
  if (row->line != NULL) {
    dio_widget_show_origin (row->line, origin);
    dio_set_css_class (row->line, "troubled", problems->len > 0);
  }

  g_autoptr (GString) key = g_string_new (override);
  if (override != NULL)
    g_string_append_printf (key, "%u", origin);
  for (guint i = 0; i < problems->len; i++)
    g_string_append (key, g_ptr_array_index (problems, i));
  const char *declared = dio_row_describe_declared (row);
  if (declared != NULL)
    g_string_append (g_string_append (key, declared), row->name);
  if (g_str_equal (key->str, row->notes_key != NULL ? row->notes_key : ""))
    return;
  g_free (row->notes_key);
  row->notes_key = g_strdup (key->str);

  if (row->notes == NULL) {
    row->notes = dio_widget_with_class (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2), "notes");
    gtk_widget_insert_after (row->notes, GTK_WIDGET (row),
                             row->kind == &dio_named_row ? row->inner : row->line);
  }
  if (dio_widget_contains_focus (row->notes))
    dio_row_focus (row, row->path);
  dio_box_clear (row->notes);
  gtk_widget_set_visible (row->notes, key->len > 0);
  if (override != NULL)
    add_override (row, override, origin);
  for (guint i = 0; i < problems->len; i += 2)
    add_problem (row, problems->pdata[i], problems->pdata[i + 1]);
  if (declared != NULL)
    dio_row_add_declared_note (row, declared);
}
