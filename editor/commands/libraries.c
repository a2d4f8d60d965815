/* Using an object of another file, moving one out into a library, and going there. */
#include "commands/chooser.h"
#include "commands/commands-private.h"
#include "libraries/libraries-internal.h"
#include "types/idioms-internal.h"
#include "widgets/compat.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

/* What a command holds while a file is being chosen. */
typedef struct {
  DioSession *session;
  GtkWidget *window;
  DioObject *object; /* May be NULL. */
} Errand;

static void errand_free (Errand *errand) {
  g_object_unref (errand->session);
  g_object_unref (errand->window);
  g_clear_pointer (&errand->object, dio_object_unref);
  g_free (errand);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Errand, errand_free)

static void choose_file (DioSession *session, GtkWidget *window, DioObject *object,
                         DioFileRequest request, DioFileFunc func) {
  const DioDocument *document = dio_session_get_document (session);
  g_autofree char *folder =
      dio_document_get_path (document) != NULL ? dio_document_resolve_file (document, ".") : NULL;
  request.folder = folder;
  request.filter_name = _ ("Scenes");
  request.patterns = DIO_NAMES ("*.json");
  const Errand errand = { g_object_ref (session), g_object_ref (window),
                          object != NULL ? dio_object_ref (object) : NULL };
  dio_choose_file (window, &request, func, g_memdup2 (&errand, sizeof errand));
}

static void use_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                           gpointer path) {
  DioDocument *document = dio_session_get_document (session);
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, _ ("Use “%s”"), choice->title);
  DioObject *object = dio_edit_use (document, path, choice->text, &error);
  DioObject *shown = dio_scene_get_object (dio_session_get_scene (session));
  const gboolean is_placed =
      object != NULL && shown != NULL && dio_object_get_role (object) == DIO_ROLE_ENTITY;
  if (is_placed)
    dio_edit_add_child (shown, object, DIO_END, &error);
  if (!dio_step_end (session, error))
    return;
  if (is_placed) {
    g_autoptr (DioPlace) root = dio_place_new (shown);
    dio_select_child (session, root, dio_template_get_n_children (shown) - 1);
  } else {
    dio_session_reveal (session, object, NULL, "");
  }
}

static void add_choices (GPtrArray *choices, const GPtrArray *objects, DioRole role,
                         const char *section) {
  DIO_POINTER_FOREACH (const DioObject, object, objects) {
    const DioObject *owner = dio_object_get_owner (object);
    if (dio_object_get_role (object) != role || *dio_object_get_id (object) == '\0' ||
        (owner != NULL && dio_object_get_role (owner) != DIO_ROLE_GROUP) ||
        dio_object_is_borrowed (object) || dio_template_is_unnamed (object) ||
        dio_object_names_library (object))
      continue;
    DioChoice *choice = dio_choices_add (
        choices, role == DIO_ROLE_ENTITY ? "dio-template-symbolic" : dio_icon_for_object (object),
        dio_object_get_id (object));
    choice->aside = role != DIO_ROLE_ENTITY ? dio_kind_label_for_object (object) : NULL;
    choice->section = g_strdup (section);
    choice->text = g_strdup (dio_object_get_id (object));
  }
}

void dio_library_choose_object (DioSession *session, GtkWidget *anchor, const char *path,
                                DioChosenFunc func, gpointer user_data, GDestroyNotify destroy) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) library = dio_document_open (path, &error);
  if (library == NULL) {
    dio_session_say (session, error->message);
    destroy (user_data);
    return;
  }
  g_autoptr (GPtrArray) objects = dio_document_list_objects (library);
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  add_choices (choices, objects, DIO_ROLE_ENTITY, _ ("Templates"));
  add_choices (choices, objects, DIO_ROLE_RESOURCE, _ ("Resources"));
  g_autofree char *name = g_filename_display_basename (dio_document_get_path (library));
  g_autofree char *title = g_strdup_printf (_ ("Use From “%s”"), name);
  dio_chooser_present (
      session, anchor,
      &(DioChooserRequest){ .title = title,
                            .note = _ ("It stays in that file, and a change there shows here."),
                            .choices = choices,
                            .func = func,
                            .user_data = user_data,
                            .destroy = destroy });
}

static void use_file_cb (const char *path, gpointer user_data) {
  g_autoptr (Errand) errand = user_data;
  if (path != NULL)
    dio_library_choose_object (errand->session, errand->window, path, use_chosen_cb,
                               g_strdup (path), g_free);
}

void dio_command_use_library (DioSession *session, GtkWidget *window) {
  choose_file (session, window, NULL, (DioFileRequest){ _ ("Use From Library") }, use_file_cb);
}

static DioObject *find_selected (DioSession *session) {
  DioItem *item =
      dio_session_get_selection (session)->len == 1 ? dio_get_primary_item (session) : NULL;
  DioObject *object = item != NULL ? dio_item_get_object (item) : NULL;
  return dio_object_is_alive (object) ? dio_template_get_named (object) : NULL;
}

gboolean dio_can_move_to_library (DioSession *session) {
  const DioObject *object = find_selected (session);
  return object != NULL && !dio_object_is_borrowed (object) &&
         dio_object_get_role (object) != DIO_ROLE_SCENE && !dio_object_names_library (object);
}

static void move_out (DioSession *session, DioObject *object, const char *path) {
  g_autofree char *id = g_strdup (dio_object_get_id (object));
  g_autofree char *name = g_filename_display_basename (path);
  /* A warning about the step takes the place of this. */
  g_autofree char *text =
      g_strdup_printf (_ ("“%s” and all that it needs are now in “%s”."), id, name);
  dio_session_say (session, text);
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, _ ("Move “%s” to a Library"), id);
  dio_edit_move_to_library (object, path, &error);
  dio_step_end (session, error);
}

static void move_file_cb (const char *path, gpointer user_data) {
  g_autoptr (Errand) errand = user_data;
  if (path != NULL)
    move_out (errand->session, errand->object, path);
}

/* The choice of a file that is yet to be picked has no path, and that of a new one an object. */
static void move_chosen_cb (DioSession *session, GtkWidget *window, const DioChoice *choice,
                            gpointer object) {
  const gboolean is_new = choice->object != NULL;
  if (choice->text != NULL)
    move_out (session, object, choice->text);
  else
    choose_file (
        session, window, object,
        (DioFileRequest){ _ ("Move to Library"), is_new, .name = is_new ? "library.json" : NULL },
        move_file_cb);
}

void dio_command_move_to_library (DioSession *session, GtkWidget *window) {
  DioObject *object = find_selected (session);
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  dio_choices_add (choices, "list-add-symbolic", _ ("New Library…"))->object =
      dio_object_ref (object);
  DIO_POINTER_FOREACH (const char, path,
                       dio_document_get_library_files (dio_session_get_document (session))) {
    g_autofree char *name = g_filename_display_basename (path);
    if (g_utf8_validate (path, -1, NULL) && g_file_test (path, G_FILE_TEST_EXISTS))
      dio_choices_add (choices, "dio-library-symbolic", name)->text = g_strdup (path);
  }
  dio_choices_add (choices, "document-open-symbolic", _ ("Another File…"));
  g_autofree char *title =
      g_strdup_printf (_ ("Move “%s” to a Library"), dio_object_get_id (object));
  dio_chooser_present (
      session, window,
      &(DioChooserRequest){
          .title = title,
          .note = _ ("Its children and resources go along. The library is saved at once."),
          .choices = choices,
          .func = move_chosen_cb,
          .user_data = dio_object_ref (object),
          .destroy = (GDestroyNotify) dio_object_unref });
}

/* NULL if what is selected is neither a library nor from one. The caller frees it. */
static char *find_selected_library (DioSession *session) {
  const DioObject *object = find_selected (session);
  if (object == NULL || !dio_object_is_a (object, DIO_LIBRARY_TYPE))
    return g_strdup (dio_object_get_library_file (object));
  g_autoptr (DioValue) value = dio_object_read (object);
  const char *written = dio_value_find_text (value, "Path");
  return written != NULL && *written != '\0'
             ? dio_document_resolve_file (dio_session_get_document (session), written)
             : NULL;
}

gboolean dio_has_selected_library (DioSession *session) {
  g_autofree char *path = find_selected_library (session);
  return path != NULL && !dio_path_is_model (path);
}

void dio_command_open_library (DioSession *session, GtkWidget *window) {
  g_autofree char *path = find_selected_library (session);
  gtk_widget_activate_action (window, "win.open-file-beside", "^ay", path);
}
