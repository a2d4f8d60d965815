/* Rows that are typed: text, a file's path, and a value that no other row can show. */
#include "commands/importing.h"
#include "commands/move-file.h"
#include "commands/shader.h"
#include "document/borrowed-internal.h"
#include "inspector/row.h"
#include "widgets/commit-entry.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

/* In bytes. An entry would cut longer text short, and a commit would then lose the rest. */
#define MAX_EDITABLE_LENGTH 16000
#define PREVIEW_CHARACTERS 100

typedef struct {
  GtkWidget *entry;
} TextState;

static void add_entry (DioRow *row, TextState *state, GCallback committed) {
  state->entry = dio_box_add (row->editor, dio_commit_entry_new (row->name));
  g_signal_connect (state->entry, "commit", committed, row);
}

static void show_text (DioRow *row, const TextState *state, const char *text, const char *brief) {
  const gboolean fits = strlen (text) <= MAX_EDITABLE_LENGTH;
  g_autofree char *start = fits ? NULL : g_utf8_substring (text, 0, PREVIEW_CHARACTERS);
  gtk_editable_set_editable (GTK_EDITABLE (state->entry), fits);
  dio_set_tooltip (state->entry, fits ? NULL : _ ("This is too long to edit here."));
  if (!fits)
    text = start;
  dio_commit_entry_set_value (DIO_COMMIT_ENTRY (state->entry),
                              dio_row_is_mixed (row, row->path) ? NULL : text,
                              dio_row_is_mixed (row, row->path) ? NULL : brief);
  dio_widget_show_origin (state->entry, dio_row_find_origin (row, row->path));
}

static void text_committed (GtkWidget *entry, const char *text, DioRow *row) {
  dio_row_set (row, dio_value_new_string (text));
}

static gboolean insert_line_break (GtkWidget *entry, GVariant *arguments, gpointer user_data) {
  GtkEditable *editable = GTK_EDITABLE (entry);
  if (!gtk_editable_get_editable (editable))
    return FALSE;
  gtk_editable_delete_selection (editable);
  int position = gtk_editable_get_position (editable);
  gtk_editable_insert_text (editable, "\n", 1, &position);
  gtk_editable_set_position (editable, position);
  return TRUE;
}

static void build_text (DioRow *row, gpointer data) {
  TextState *state = data;
  add_entry (row, state, G_CALLBACK (text_committed));
  dio_row_add_suggestions (row);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Return, GDK_SHIFT_MASK),
                        gtk_callback_action_new (insert_line_break, NULL, NULL)));
  gtk_widget_add_controller (state->entry, keys);
}

static void update_text (DioRow *row, gpointer state) {
  show_text (row, state, dio_row_get_text (row), NULL);
}

const DioRowKind dio_text_row = { .state_size = sizeof (TextState),
                                  .build = build_text,
                                  .update = update_text };

/* The row may be gone by the time that the file has been read. */
typedef struct {
  DioObject *model; /* Referenced. */
  DioValue *path;
} NewPath;

static void free_new_path (gpointer data) {
  NewPath *change = data;
  dio_object_unref (change->model);
  dio_value_free (change->path);
  g_free (change);
}

static void set_model_path (DioSession *session, const GArray *imports, gpointer data) {
  const NewPath *change = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), _ ("File"));
  dio_session_begin_step (session, label);
  dio_edit_set (&(DioSubject){ change->model }, "Path", change->path, &error);
  dio_session_end_step (session, error == NULL);
  dio_session_report (session, error);
}

/* A document reads an imported model as a part of the edit, which must not keep the window waiting.
 */
static void set_written_path (DioRow *row, const char *written) {
  DioSession *session = row->sheet->session;
  DioObject *object = dio_sheet_get_subject (row->sheet, 0)->object;
  if (row->sheet->subjects->len > 1 || !dio_row_can_author (row) ||
      !dio_object_is_a (object, DIO_IMPORTED_MODEL_TYPE)) {
    dio_row_set (row, dio_value_new_string (written));
    return;
  }
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (paths, dio_document_resolve_file (dio_session_get_document (session), written));
  const NewPath change = { dio_object_ref (object), dio_value_new_string (written) };
  dio_import_read_ahead (
      session, paths,
      (DioImportOrder){ NULL, set_model_path, g_memdup2 (&change, sizeof change), free_new_path });
}

static void set_file (DioRow *row, const char *path) {
  g_autofree char *written =
      dio_path_to_written (dio_session_get_document (row->sheet->session), path);
  if (g_utf8_validate (written, -1, NULL))
    set_written_path (row, written);
  else
    dio_session_say (row->sheet->session, _ ("The name of that file is not valid UTF-8."));
}

static void file_committed (GtkWidget *entry, const char *text, DioRow *row) {
  if (g_path_is_absolute (text))
    set_file (row, text);
  else
    set_written_path (row, text);
}

static void file_chosen (const char *path, gpointer row) {
  if (path != NULL)
    set_file (row, path);
  g_object_unref (row);
}

static void browse (DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  const char *scene = dio_document_get_path (dio_session_get_document (row->sheet->session));
  g_autofree char *folder = scene != NULL ? g_path_get_dirname (scene) : NULL;
  g_autofree char *title = g_strdup_printf (_ ("Choose %s"), row->name);
  const DioFileRequest request = {
    .title = title,
    .folder = folder,
    .filter_name = _ ("Files That Fit"),
    .patterns = field->property != NULL ? field->property->choices : NULL,
  };
  dio_choose_file (GTK_WIDGET (row), &request, file_chosen, g_object_ref (row));
}

static gboolean file_dropped (DioRow *row, const GValue *value) {
  const char *path = g_file_peek_path (g_value_get_object (value));
  if (path != NULL)
    set_file (row, path);
  return path != NULL;
}

/* The caller frees them. */
static GStrv list_movable (DioRow *row) {
  return dio_document_list_movable_files (dio_session_get_document (row->sheet->session),
                                          dio_row_get_text (row));
}

void dio_row_move_file (GtkWidget *row, const char *action, GVariant *parameter) {
  g_auto (GStrv) files = list_movable (DIO_ROW (row));
  dio_move_file_present (DIO_ROW (row)->sheet->session, row, (const char *const *) files);
}

void dio_row_add_file_items (DioRow *row, GMenu *menu) {
  if (row->kind != &dio_file_row || !dio_row_can_author (row) || dio_row_is_mixed (row, row->path))
    return;
  g_auto (GStrv) files = list_movable (row);
  if (*files != NULL)
    g_menu_append (dio_menu_add_section (menu, NULL), _ ("Rename or Move File…"), "row.move-file");
}

static void edit_file (DioRow *row) {
  DioSession *session = row->sheet->session;
  g_autofree char *path =
      dio_document_resolve_file (dio_session_get_document (session), dio_row_get_text (row));
  if (*dio_row_get_text (row) != '\0')
    dio_open_in_text_editor (session, GTK_WIDGET (row), path);
}

static void build_file (DioRow *row, gpointer state) {
  add_entry (row, state, G_CALLBACK (file_committed));
  if (g_str_has_suffix (row->path, "Shader"))
    dio_row_add_button (
        row, dio_icon_button_new ("document-edit-symbolic", _ ("Edit %s"), row->name), edit_file);
  GtkWidget *button = dio_icon_button_new ("document-open-symbolic", _ ("Choose %s"), row->name);
  dio_row_add_button (row, button, browse);

  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (file_dropped), row);
  gtk_widget_add_controller (row->line, GTK_EVENT_CONTROLLER (target));
}

static void update_file (DioRow *row, gpointer state) {
  const char *path = dio_row_get_text (row);
  const char *slash = strrchr (path, '/');
  /* There is seldom room for more than the name. */
  g_autofree char *brief = slash != NULL ? g_strconcat ("…", slash, NULL) : NULL;
  show_text (row, state, path, brief);
}

const DioRowKind dio_file_row = { .state_size = sizeof (TextState),
                                  .build = build_file,
                                  .update = update_file };

static void raw_committed (GtkWidget *entry, const char *text, DioRow *row) {
  g_autofree char *with_point = g_strdelimit (g_strdup (text), ",", '.');
  DioValue *value = dio_value_parse (text, NULL);
  if (value == NULL && (value = dio_value_parse (with_point, NULL)) != NULL &&
      dio_value_get_kind (value) != DIO_VALUE_NUMBER)
    g_clear_pointer (&value, dio_value_free);
  dio_row_set (row, value != NULL ? value : dio_value_new_string (text));
}

static void build_raw (DioRow *row, gpointer data) {
  TextState *state = data;
  add_entry (row, state, G_CALLBACK (raw_committed));
  gtk_widget_add_css_class (state->entry, "monospace");
  g_autoptr (DioValue) initial = dio_field_new_default (dio_row_get_field (row, 0));
  if (initial == NULL)
    return;
  const gboolean is_kept =
      (dio_row_get_field (row, 0)->property->flags & DIO_PROPERTY_DESCRIBED) != 0;
  gtk_widget_add_css_class (state->entry, is_kept ? "warning" : "error");
  GtkWidget *reset = dio_icon_button_new ("view-refresh-symbolic", _ ("Reset %s"), row->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (dio_box_add (row->editor, reset)), "row.reset");
}

static void update_raw (DioRow *row, gpointer state) {
  const DioValue *value = dio_row_get_field (row, 0)->value;
  g_autofree char *json = value != NULL ? dio_value_to_json (value) : g_strdup ("");
  show_text (row, state, json, NULL);
}

const DioRowKind dio_raw_row = { .state_size = sizeof (TextState),
                                 .build = build_raw,
                                 .update = update_raw };
