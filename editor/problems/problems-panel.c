#include "problems/problems-panel.h"

#include "commands/importing.h"
#include "commands/search.h"
#include "commands/shader.h"
#include "edits/nap-internal.h"
#include "import/declared-internal.h"
#include "libraries/models-internal.h"
#include "widgets/compat.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

struct _DioProblemsPanel {
  DioListPanel parent_instance;
  GPtrArray *problems; /* The rows are those that pass the filter, errors first. */
  GPtrArray *earlier;  /* What the rows before these were, to which they are compared. */
  GtkCheckButton *shows_nap;
  GtkEditable *search;
  GtkToggleButton *shows_errors, *shows_warnings;
};

G_DEFINE_FINAL_TYPE (DioProblemsPanel, dio_problems_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioProblemsRow, dio_problems_row, "problems/problems-row.ui", *icon, *message,
                *locate, *repair, *line)

static gboolean is_found (const DioProblem *problem, const DioSearch *search) {
  const char *type_name =
      problem->object != NULL ? dio_object_get_type_name (problem->object) : NULL;
  return dio_search_matches (search, DIO_NAMES (problem->message, type_name));
}

static void add_rows (DioProblemsPanel *self, GPtrArray *rows, DioSeverity severity) {
  g_autoptr (DioSearch) search = dio_search_new (gtk_editable_get_text (self->search));
  DIO_POINTER_FOREACH (DioProblem, problem, self->problems) {
    if (problem->severity == severity && is_found (problem, search))
      g_ptr_array_add (rows, problem);
  }
}

static const char *get_placeholder (const DioProblemsPanel *self) {
  if (self->problems->len > 0)
    return _ ("No problem matches the filter");
  return gtk_check_button_get_active (self->shows_nap)
             ? _ ("NAP would refuse and ignore nothing here")
             : _ ("No problems");
}

static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  DioProblemsPanel *self = DIO_PROBLEMS_PANEL (panel);
  g_clear_pointer (&self->earlier, g_ptr_array_unref);
  self->earlier = self->problems;
  self->problems = gtk_check_button_get_active (self->shows_nap)
                       ? dio_document_list_nap_problems (dio_session_get_document (session))
                       : g_ptr_array_ref ((GPtrArray *) dio_session_get_problems (session));
  GPtrArray *rows = g_ptr_array_new ();
  if (gtk_toggle_button_get_active (self->shows_errors))
    add_rows (self, rows, DIO_SEVERITY_ERROR);
  if (gtk_toggle_button_get_active (self->shows_warnings))
    add_rows (self, rows, DIO_SEVERITY_WARNING);
  dio_list_panel_set_placeholder (panel, get_placeholder (self));
  return rows;
}

static gboolean is_same (gconstpointer first, gconstpointer second) {
  const DioProblem *a = first, *b = second;
  return a->object == b->object && a->kind == b->kind && a->severity == b->severity &&
         g_str_equal (a->message, b->message);
}

/* Where the fault lies in another file, that is the place. The caller frees it. */
static char *describe_place (const DioProblem *problem) {
  g_autofree char *name =
      problem->file != NULL ? g_filename_display_basename (problem->file) : NULL;
  if (name != NULL && problem->file_line > 0)
    return g_strdup_printf ("%s:%u", name, problem->file_line);
  if (name != NULL)
    return g_steal_pointer (&name);
  return problem->line > 0 ? g_strdup_printf (_ ("Line %u"), problem->line) : g_strdup ("");
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioProblemsRow *row = view;
  const DioProblem *problem = data;
  const gboolean is_error = problem->severity == DIO_SEVERITY_ERROR;
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon),
                                is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");
  gtk_widget_set_css_classes (row->icon, (const char *[]){ is_error ? "error" : "warning", NULL });
  dio_set_accessible_name (row->icon, is_error ? _ ("Error") : _ ("Warning"));
  gtk_label_set_text (GTK_LABEL (row->message), problem->message);
  g_autofree char *line = describe_place (problem);
  gtk_label_set_text (GTK_LABEL (row->line), line);
  gtk_widget_set_visible (row->locate, problem->kind == DIO_PROBLEM_MISSING_ASSET);
  dio_set_tooltip (row->locate, _ ("Choose Where the File Is Now"));
  dio_list_panel_aim (row->locate, "problems.locate", position);
  const char *repair =
      dio_problem_is_doubt (problem) ? _ ("Match…") : dio_problem_get_repair (problem);
  if (repair == NULL)
    repair = dio_problem_get_value_repair (
        problem, dio_session_get_scene (dio_list_panel_get_session (panel)));
  gtk_widget_set_visible (row->repair, repair != NULL);
  gtk_button_set_label (GTK_BUTTON (row->repair), repair != NULL ? repair : "");
  dio_list_panel_aim (row->repair, "problems.repair", position);
  return g_strdup (problem->message);
}

static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  const DioProblem *problem = dio_list_panel_get_row (panel, position);
  /* These have no property to go to, and a panel of their own in which they can be repaired. */
  if (problem->kind == DIO_PROBLEM_CONFLICT || problem->kind == DIO_PROBLEM_ORPHAN) {
    gtk_widget_activate_action (GTK_WIDGET (panel), "win.panel", "s",
                                problem->kind == DIO_PROBLEM_CONFLICT ? "conflicts" : "overrides");
    return;
  }
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, problem->entity);
  if (problem->file != NULL)
    dio_open_in_text_editor (session, GTK_WIDGET (panel), problem->file);
  if (problem->object != NULL)
    dio_session_reveal (session, problem->object, place, problem->property);
}

/* Where a missing file was expected, and the instance whose override says so, if any. */
typedef struct {
  char *path;
  DioPlace *place;
} Expected;

static void expected_clear (Expected *expected) {
  g_free (expected->path);
  g_clear_pointer (&expected->place, dio_place_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Expected, expected_clear)

static Expected find_expected (const DioScene *scene, const DioProblem *problem) {
  if (problem->kind != DIO_PROBLEM_MISSING_ASSET || problem->object == NULL ||
      !dio_object_is_alive (problem->object))
    return (Expected){ 0 };
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, problem->entity);
  g_autoptr (DioField) root = dio_field_new (problem->object, place);
  const DioField *field = dio_field_find (root, problem->property);
  const char *written = field != NULL ? dio_value_get_string (field->value) : NULL;
  if (written == NULL)
    return (Expected){ 0 };
  return (Expected){ dio_document_resolve_file (dio_scene_get_document (scene), written),
                     field->overridden ? g_steal_pointer (&place) : NULL };
}

/* Where `path` is now if its folder went the way that `from` went to `to`, or NULL. */
static char *find_neighbour (const char *path, const char *from, const char *to) {
  if (path == NULL || from == NULL)
    return NULL;
  if (g_str_equal (path, from))
    return g_strdup (to);
  g_autofree char *old_folder = g_path_get_dirname (from);
  if (!g_str_has_prefix (path, old_folder) || path[strlen (old_folder)] != G_DIR_SEPARATOR)
    return NULL;
  g_autofree char *new_folder = g_path_get_dirname (to);
  g_autofree char *moved = g_build_filename (new_folder, path + strlen (old_folder), NULL);
  return g_file_test (moved, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&moved) : NULL;
}

/* Points the property of a DIO_PROBLEM_MISSING_ASSET at `path`. Others of `problems` that were
 * missing from the same folder follow if they lie beside `path`. It is one undo step. Returns how
 * many files were found, or 0 with an error. */
static guint relocate (DioScene *scene, const GPtrArray *problems, const DioProblem *missing,
                       const char *path, GError **error) {
  DioDocument *document = dio_scene_get_document (scene);
  g_auto (Expected) first = find_expected (scene, missing);
  guint count = 0;
  gboolean ok = TRUE;
  dio_document_begin (document, _ ("Locate Missing File"));
  for (guint i = 0; ok && i < problems->len; i++) {
    const DioProblem *problem = g_ptr_array_index (problems, i);
    g_auto (Expected) expected = find_expected (scene, problem);
    g_autofree char *found =
        problem == missing ? g_strdup (path) : find_neighbour (expected.path, first.path, path);
    if (found == NULL)
      continue;
    g_autofree char *written = dio_path_to_written (document, found);
    g_autoptr (DioValue) value = dio_value_new_string (written);
    ok = dio_edit_set (&(DioSubject){ problem->object, expected.place }, problem->property, value,
                       error);
    count++;
  }
  return dio_document_end (document, ok) ? count : 0;
}

typedef struct {
  DioSession *session;
  GPtrArray *problems;
  const DioProblem *missing; /* One of `problems`. */
  char *path;                /* Where that one is, once it has been chosen. */
} Search;

static void free_search (gpointer data) {
  Search *search = data;
  g_object_unref (search->session);
  g_ptr_array_unref (search->problems);
  g_free (search->path);
  g_free (search);
}

static void finish_search (DioSession *session, const GArray *imports, gpointer user_data) {
  const Search *search = user_data;
  g_autoptr (GError) error = NULL;
  const guint count = relocate (dio_session_get_scene (session), search->problems, search->missing,
                                search->path, &error);
  if (dio_session_report (session, error) && count > 1) {
    g_autofree char *text =
        g_strdup_printf (ngettext ("%u more missing file was found there.",
                                   "%u more missing files were found there.", count - 1),
                         count - 1);
    dio_session_say (session, text);
  }
}

static void on_located (const char *path, gpointer user_data) {
  Search *search = user_data;
  if (path == NULL) {
    free_search (search);
    return;
  }
  search->path = g_strdup (path);
  const DioScene *scene = dio_session_get_scene (search->session);
  g_auto (Expected) first = find_expected (scene, search->missing);
  g_autoptr (GPtrArray) models = g_ptr_array_new_with_free_func (g_free);
  DIO_POINTER_FOREACH (const DioProblem, problem, search->problems) {
    g_auto (Expected) expected = find_expected (scene, problem);
    char *found =
        expected.path != NULL && dio_object_is_a (problem->object, DIO_IMPORTED_MODEL_TYPE)
            ? find_neighbour (expected.path, first.path, path)
            : NULL;
    if (found != NULL)
      g_ptr_array_add (models, found);
  }
  dio_import_read_ahead (search->session, models,
                         (DioImportOrder){ NULL, finish_search, search, free_search });
}

static void on_locate (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioProblemsPanel *self = DIO_PROBLEMS_PANEL (widget);
  const DioProblem *problem = dio_list_panel_get_row (self, g_variant_get_uint32 (parameter));
  if (problem == NULL || problem->object == NULL || !dio_object_is_alive (problem->object))
    return;
  DioSession *session = dio_list_panel_get_session (self);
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
  DioSession *session = dio_list_panel_get_session (widget);
  const DioProblem *problem = dio_list_panel_get_row (widget, g_variant_get_uint32 (parameter));
  if (problem == NULL)
    return;
  if (dio_session_get_playing_scene (session) != NULL) {
    dio_session_say (session, _ ("Stop playing before repairing"));
    return;
  }
  if (dio_problem_is_doubt (problem)) {
    gtk_widget_activate_action (widget, "edit.match-nodes", NULL);
    return;
  }
  g_autoptr (GError) error = NULL;
  if (dio_problem_get_repair (problem) != NULL)
    dio_edit_repair (problem, &error);
  else
    dio_edit_repair_value (problem, dio_session_get_scene (session), &error);
  dio_session_report (session, error);
}

static void dio_problems_panel_finalize (GObject *object) {
  DioProblemsPanel *self = DIO_PROBLEMS_PANEL (object);
  g_clear_pointer (&self->earlier, g_ptr_array_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  G_OBJECT_CLASS (dio_problems_panel_parent_class)->finalize (object);
}

static void dio_problems_panel_class_init (DioProblemsPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_problems_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("problems/problems-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioProblemsPanel, search);
  gtk_widget_class_bind_template_child (widget_class, DioProblemsPanel, shows_errors);
  gtk_widget_class_bind_template_child (widget_class, DioProblemsPanel, shows_warnings);
  gtk_widget_class_bind_template_child (widget_class, DioProblemsPanel, shows_nap);
  gtk_widget_class_bind_template_callback (widget_class, dio_list_panel_refilter);
  gtk_widget_class_install_action (widget_class, "problems.locate", "u", on_locate);
  gtk_widget_class_install_action (widget_class, "problems.repair", "u", on_repair);
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "problems-changed";
  panel_class->reload = reload;
  panel_class->is_same = is_same;
  panel_class->new_view = dio_problems_row_new;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_problems_panel_init (DioProblemsPanel *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}
