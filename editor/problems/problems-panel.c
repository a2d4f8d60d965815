#include "problems/problems-panel.h"

#include "commands/search.h"
#include "edits/nap-internal.h"
#include "problems/relocate.h"
#include "widgets/compat.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioProblemsPanel {
  DioListPanel parent_instance;
  gboolean shows_nap;
  GPtrArray *problems;
  GPtrArray *rows; /* Those of them that pass the filter, errors first. */
  GtkEditable *search;
  GtkToggleButton *shows_errors, *shows_warnings;
};

G_DEFINE_FINAL_TYPE (DioProblemsPanel, dio_problems_panel, DIO_TYPE_LIST_PANEL)

typedef struct {
  GtkWidget *icon, *message, *locate, *repair, *line;
} Row;

static gboolean is_found (const DioProblem *problem, const DioSearch *search) {
  const char *type_name =
      problem->object != NULL ? dio_object_get_type_name (problem->object) : NULL;
  return dio_search_matches (search, DIO_NAMES (problem->message, type_name));
}

static void add_rows (DioProblemsPanel *self, DioSeverity severity) {
  g_autoptr (DioSearch) search = dio_search_new (gtk_editable_get_text (self->search));
  for (guint i = 0; i < self->problems->len; i++) {
    DioProblem *problem = g_ptr_array_index (self->problems, i);
    if (problem->severity == severity && is_found (problem, search))
      g_ptr_array_add (self->rows, problem);
  }
}

static const char *get_placeholder (const DioProblemsPanel *self) {
  if (self->problems->len > 0)
    return _ ("No problem matches the filter");
  return self->shows_nap ? _ ("NAP would refuse and ignore nothing here") : _ ("No problems");
}

static guint reload (DioListPanel *panel) {
  DioProblemsPanel *self = DIO_PROBLEMS_PANEL (panel);
  DioSession *session = dio_list_panel_get_session (panel);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->problems = self->shows_nap
                       ? dio_document_list_nap_problems (dio_session_get_document (session))
                       : g_ptr_array_ref ((GPtrArray *) dio_session_get_problems (session));
  g_ptr_array_set_size (self->rows, 0);
  if (gtk_toggle_button_get_active (self->shows_errors))
    add_rows (self, DIO_SEVERITY_ERROR);
  if (gtk_toggle_button_get_active (self->shows_warnings))
    add_rows (self, DIO_SEVERITY_WARNING);
  dio_list_panel_set_placeholder (panel, get_placeholder (self));
  return self->rows->len;
}

static gpointer build_row (DioListPanel *panel, GtkBox *box) {
  Row *row = g_new (Row, 1);
  row->icon = gtk_image_new ();
  row->message = dio_label_new (PANGO_ELLIPSIZE_END, "message");
  g_object_set (row->message, "hexpand", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "lines", 3, "max-width-chars", 1, NULL);
  row->locate =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Locate…"), "valign", GTK_ALIGN_CENTER, NULL);
  dio_set_tooltip (row->locate, _ ("Choose Where the File Is Now"));
  row->repair = g_object_new (GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  row->line = dio_label_new (PANGO_ELLIPSIZE_NONE, "dim-label");
  g_object_set (row->line, "width-chars", 8, "xalign", 1.0, NULL);
  gtk_box_append (box, row->icon);
  gtk_box_append (box, row->message);
  gtk_box_append (box, row->locate);
  gtk_box_append (box, row->repair);
  gtk_box_append (box, row->line);
  return row;
}

static char *fill_row (DioListPanel *panel, gpointer widgets, guint position) {
  const Row *row = widgets;
  const DioProblem *problem = g_ptr_array_index (DIO_PROBLEMS_PANEL (panel)->rows, position);
  const gboolean is_error = problem->severity == DIO_SEVERITY_ERROR;
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon),
                                is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  gtk_widget_set_css_classes (row->icon, (const char *[]){ is_error ? "error" : "warning", NULL });
  dio_set_accessible_name (row->icon, is_error ? _ ("Error") : _ ("Warning"));
  gtk_label_set_text (GTK_LABEL (row->message), problem->message);
  g_autofree char *line =
      problem->line > 0 ? g_strdup_printf (_ ("Line %u"), problem->line) : g_strdup ("");
  gtk_label_set_text (GTK_LABEL (row->line), line);
  gtk_widget_set_visible (row->locate, problem->kind == DIO_PROBLEM_MISSING_ASSET);
  dio_list_panel_aim (row->locate, "problems.locate", position);
  const char *repair = dio_problem_get_repair (problem);
  gtk_widget_set_visible (row->repair, repair != NULL);
  gtk_button_set_label (GTK_BUTTON (row->repair), repair != NULL ? repair : "");
  dio_list_panel_aim (row->repair, "problems.repair", position);
  return g_strdup (problem->message);
}

static void activate_row (DioListPanel *panel, guint position) {
  DioSession *session = dio_list_panel_get_session (panel);
  const DioProblem *problem = g_ptr_array_index (DIO_PROBLEMS_PANEL (panel)->rows, position);
  if (problem->kind == DIO_PROBLEM_CONFLICT) {
    gtk_widget_activate_action (GTK_WIDGET (panel), "win.panel", "s", "conflicts");
    return;
  }
  /* An orphan has no property to go to; the list of overrides is where it can be repaired. */
  if (problem->kind == DIO_PROBLEM_ORPHAN) {
    gtk_widget_activate_action (GTK_WIDGET (panel), "win.panel", "s", "overrides");
    return;
  }
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (DioPlace) place = dio_entity_is_alive (scene, problem->entity)
                                   ? dio_entity_get_place (scene, problem->entity)
                                   : NULL;
  dio_session_reveal (session, problem->object, place, problem->property);
}

typedef struct {
  DioSession *session;
  GPtrArray *problems;
  const DioProblem *missing; /* One of `problems`. */
} Search;

static void on_located (const char *path, gpointer user_data) {
  g_autofree Search *search = user_data;
  g_autoptr (DioSession) session = search->session;
  g_autoptr (GPtrArray) problems = search->problems;
  if (path == NULL)
    return;
  g_autoptr (GError) error = NULL;
  const guint count =
      dio_relocate_file (dio_session_get_scene (session), problems, search->missing, path, &error);
  if (dio_session_report (session, error) && count > 1) {
    g_autofree char *text =
        g_strdup_printf (ngettext ("%u more missing file was found there.",
                                   "%u more missing files were found there.", count - 1),
                         count - 1);
    dio_session_say (session, text);
  }
}

static void on_locate (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioProblemsPanel *self = DIO_PROBLEMS_PANEL (widget);
  const guint position = g_variant_get_uint32 (parameter);
  const DioProblem *problem = position < self->rows->len ? self->rows->pdata[position] : NULL;
  if (problem == NULL || problem->object == NULL || !dio_object_is_alive (problem->object))
    return;
  DioSession *session = dio_list_panel_get_session (DIO_LIST_PANEL (self));
  g_autoptr (DioField) root = dio_field_new (problem->object, NULL);
  const DioField *field = dio_field_find (root, problem->property);
  const char *document = dio_document_get_path (dio_session_get_document (session));
  g_autofree char *folder = document != NULL ? g_path_get_dirname (document) : NULL;
  const DioFileRequest request = {
    .title = _ ("Locate the Missing File"),
    .folder = folder,
    .patterns = field != NULL && field->property != NULL ? field->property->choices : NULL,
  };
  Search *search = g_new (Search, 1);
  *search = (Search){ g_object_ref (session), g_ptr_array_ref (self->problems), problem };
  dio_choose_file (widget, &request, on_located, search);
}

static void on_repair (GtkWidget *widget, const char *action, GVariant *parameter) {
  const GPtrArray *rows = DIO_PROBLEMS_PANEL (widget)->rows;
  DioSession *session = dio_list_panel_get_session (DIO_LIST_PANEL (widget));
  const guint position = g_variant_get_uint32 (parameter);
  if (position >= rows->len)
    return;
  if (dio_session_get_playing_scene (session) != NULL) {
    dio_session_say (session, _ ("Stop playing before repairing"));
    return;
  }
  g_autoptr (GError) error = NULL;
  dio_edit_repair (rows->pdata[position], &error);
  dio_session_report (session, error);
}

static void on_nap_changed (GSimpleAction *action, GVariant *state, gpointer self) {
  g_simple_action_set_state (action, state);
  DIO_PROBLEMS_PANEL (self)->shows_nap = g_variant_get_boolean (state);
  dio_list_panel_invalidate (self);
}

static void dio_problems_panel_finalize (GObject *object) {
  DioProblemsPanel *self = DIO_PROBLEMS_PANEL (object);
  g_ptr_array_unref (self->rows);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  G_OBJECT_CLASS (dio_problems_panel_parent_class)->finalize (object);
}

static void dio_problems_panel_class_init (DioProblemsPanelClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_problems_panel_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "problems.locate", "u", on_locate);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "problems.repair", "u", on_repair);
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "problems-changed";
  panel_class->reload = reload;
  panel_class->build_row = build_row;
  panel_class->fill_row = fill_row;
  panel_class->activate_row = activate_row;
}

static GtkToggleButton *add_severity (DioProblemsPanel *self, GtkWidget *box, const char *icon,
                                      const char *name) {
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "active", TRUE,
                                    "has-frame", FALSE, NULL);
  dio_name_control (button, name);
  g_signal_connect_object (button, "toggled", G_CALLBACK (dio_list_panel_invalidate), self,
                           G_CONNECT_SWAPPED);
  return GTK_TOGGLE_BUTTON (dio_box_add (box, button));
}

static void add_filter (DioProblemsPanel *self, GtkWidget *tools) {
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search problems"),
                               "width-chars", 12, NULL);
  dio_set_accessible_name (dio_box_add (tools, GTK_WIDGET (self->search)), _ ("Search Problems"));
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (dio_list_panel_invalidate),
                           self, G_CONNECT_SWAPPED);
  GtkWidget *box = dio_box_add (tools, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  self->shows_errors = add_severity (self, box, "dialog-error-symbolic", _ ("Show Errors"));
  self->shows_warnings = add_severity (self, box, "dialog-warning-symbolic", _ ("Show Warnings"));
}

static void dio_problems_panel_init (DioProblemsPanel *self) {
  self->rows = g_ptr_array_new ();
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Problems"));

  GtkBox *tools = dio_list_panel_get_tools (DIO_LIST_PANEL (self));
  add_filter (self, GTK_WIDGET (tools));
  static const GActionEntry entries[] = { { "nap", NULL, NULL, "false", on_nap_changed } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (tools), "problems", G_ACTION_GROUP (actions));
  gtk_box_append (tools, g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("NAP Compatibility"),
                                       "action-name", "problems.nap", "tooltip-text",
                                       _ ("List What NAP Itself Would Refuse or Ignore"), NULL));
}
