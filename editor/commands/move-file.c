#include "commands/move-file.h"

#include "commands/commands-private.h"
#include "import/move-file-internal.h"
#include "widgets/compat.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

DIO_DEFINE_BOX (DioMoveFileForm, dio_move_file_form, "commands/move-file.ui", *choice, *entry)

/* With `written`, only of the uses that say so. */
static GStrv list_movable (const GArray *references, const char *written) {
  GPtrArray *files = g_ptr_array_new ();
  DIO_ARRAY_FOREACH (const DioFileReference, reference, references) {
    g_autofree char *file = written == NULL || g_str_equal (reference->written, written)
                                ? dio_file_reference_find_movable (reference)
                                : NULL;
    if (file != NULL && g_utf8_validate (file, -1, NULL) &&
        !g_ptr_array_find_with_equal_func (files, file, g_str_equal, NULL))
      g_ptr_array_add (files, g_steal_pointer (&file));
  }
  g_ptr_array_add (files, NULL);
  return (GStrv) g_ptr_array_free (files, FALSE);
}

GStrv dio_document_list_movable_files (DioDocument *document, const char *written) {
  g_autoptr (GArray) references = dio_document_list_files (document, DIO_FILE_DECLARED);
  return list_movable (references, written);
}

typedef struct {
  DioSession *session;
  GStrv files;
  GtkDropDown *choice;
  GtkEditable *entry;
} Question;

static void answered (const char *response, gpointer user_data) {
  g_autofree Question *question = user_data;
  g_autoptr (DioSession) session = question->session;
  g_auto (GStrv) files = question->files;
  g_autoptr (GtkDropDown) choice = question->choice;
  g_autoptr (GtkEditable) entry = question->entry;
  g_signal_handlers_disconnect_by_data (choice, question);
  if (!g_str_equal (response, "move"))
    return;
  DioDocument *document = dio_session_get_document (session);
  g_autofree char *home = dio_document_resolve_file (document, ".");
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autofree char *to = g_canonicalize_filename (typed, home);
  g_autoptr (GError) error = NULL;
  dio_edit_move_file (document, files[gtk_drop_down_get_selected (choice)], to, &error);
  dio_session_report (session, error);
}

/* With the name selected, but not its folder or its ending. */
static void propose (Question *question) {
  const char *path =
      gtk_string_object_get_string (gtk_drop_down_get_selected_item (question->choice));
  const char *name = strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;
  const char *dot = strrchr (name, '.');
  gtk_editable_set_text (question->entry, path);
  gtk_editable_select_region (question->entry, (int) g_utf8_pointer_to_offset (path, name),
                              dot != NULL ? (int) g_utf8_pointer_to_offset (path, dot) : -1);
}

void dio_move_file_present (DioSession *session, GtkWidget *parent, const char *const *files) {
  if (*files == NULL)
    return;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  for (const char *const *file = files; *file != NULL; file++)
    gtk_string_list_take (names, dio_path_to_written (dio_session_get_document (session), *file));
  DioMoveFileForm *form = dio_move_file_form_new ();
  GtkWidget *choice = form->choice, *entry = form->entry;
  gtk_drop_down_set_model (GTK_DROP_DOWN (choice), G_LIST_MODEL (names));
  gtk_widget_set_visible (choice, files[1] != NULL);
  dio_set_accessible_name (choice, _ ("File"));
  Question *question = g_new (Question, 1);
  *question =
      (Question){ g_object_ref (session), g_strdupv ((char **) files),
                  g_object_ref (GTK_DROP_DOWN (choice)), g_object_ref (GTK_EDITABLE (entry)) };
  g_signal_connect_swapped (choice, "notify::selected", G_CALLBACK (propose), question);
  dio_confirm (parent, _ ("Rename or Move File"),
               _ ("The file changes on the disk, and this scene’s paths follow it. "
                  "Those of other scenes do not."),
               GTK_WIDGET (form), (DioResponse){ "move", _ ("_Apply"), ADW_RESPONSE_SUGGESTED },
               answered, question);
  gtk_widget_grab_focus (entry);
  propose (question);
}

/* Of the one resource or component that is selected. A group's files are its members'. */
static GStrv list_selected (DioSession *session) {
  DioItem *item = dio_get_primary_item (session);
  DioObject *object = item != NULL ? dio_item_get_object (item) : NULL;
  const gboolean is_single = dio_session_get_selection (session)->len == 1 &&
                             dio_object_is_alive (object) &&
                             (dio_object_get_role (object) == DIO_ROLE_RESOURCE ||
                              dio_object_get_role (object) == DIO_ROLE_COMPONENT);
  if (!is_single)
    return g_new0 (char *, 1);
  g_autoptr (GArray) references = dio_object_list_files (object, DIO_FILE_LIKELY);
  return list_movable (references, NULL);
}

gboolean dio_has_selected_file (DioSession *session) {
  g_auto (GStrv) files = list_selected (session);
  return *files != NULL;
}

void dio_command_move_file (DioSession *session, GtkWidget *window) {
  g_auto (GStrv) files = list_selected (session);
  dio_move_file_present (session, window, (const char *const *) files);
}
