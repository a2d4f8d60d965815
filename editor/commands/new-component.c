/* New Component: writes a module with one component, and adds both to the scene. */
#include "building/building-internal.h"
#include "commands/commands-private.h"
#include "commands/shader.h"
#include "modules/consent.h"
#include "modules/modules.h"
#include "session/reach.h"
#include "structure/audience-internal.h"
#include "widgets/compat.h"
#include "widgets/template.h"
#include "widgets/toast.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define FOLDER "modules"

DIO_DEFINE_BOX (DioNewComponentForm, dio_new_component_form, "commands/new-component.ui", *entry,
                *note)

typedef struct {
  char *label, *id, *type; /* "Night Owl", "NightOwl", "forest::NightOwl". */
  char *source;            /* The path of night-owl.c. */
  char *library;           /* As the scene spells it. */
} Names;

static void clear_names (Names *names) {
  g_free (names->label);
  g_free (names->id);
  g_free (names->type);
  g_free (names->source);
  g_free (names->library);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Names, clear_names)

static void free_names (gpointer names) {
  clear_names (names);
  g_free (names);
}

/* After the scene's file, so that projects which are open together keep apart. */
static char *make_prefix (const DioDocument *document) {
  g_autofree char *name = g_path_get_basename (dio_document_get_path (document));
  g_autofree char *prefix = g_ascii_strdown (name, (gssize) strcspn (name, "."));
  g_strcanon (prefix, G_CSET_a_2_z G_CSET_DIGITS, '_');
  return g_ascii_isalpha (*prefix) && !g_strv_contains (DIO_NAMES ("nap", "dio"), prefix)
             ? g_steal_pointer (&prefix)
             : g_strdup ("my");
}

/* All are NULL for a text that cannot be a name in C. */
static Names make_names (const DioDocument *document, const char *text) {
  if (!g_regex_match_simple ("^ *[A-Za-z][A-Za-z0-9 ]{0,60}\\z", text, 0, 0))
    return (Names){ 0 };
  GString *id = g_string_new (NULL);
  for (const char *at = text; *at != '\0'; at++)
    if (*at != ' ')
      g_string_append_c (id, at == text || at[-1] == ' ' ? g_ascii_toupper (*at) : *at);
  Names names = { dio_label_from_name (id->str) };
  names.id = g_string_free (id, FALSE);
  g_autofree char *prefix = make_prefix (document);
  g_autofree char *stem = g_strdelimit (g_ascii_strdown (names.label, -1), " ", '-');
  g_autofree char *source = g_strdup_printf (FOLDER "/%s.c", stem);
  names.type = g_strjoin ("::", prefix, names.id, NULL);
  names.source = dio_document_resolve_file (document, source);
  names.library = g_strdup_printf (FOLDER "/build/%s.so", stem);
  return names;
}

/* Why it cannot be made, or NULL. */
static const char *find_obstacle (const DioDocument *document, const Names *names) {
  if (names->id == NULL)
    return _ ("A name begins with a letter from A to Z, and has only such letters and digits.");
  if (dio_document_find_type (document, names->type) != NULL ||
      g_file_test (names->source, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return _ ("There is a component of this name already.");
  g_autofree char *meson = dio_document_resolve_file (document, FOLDER "/meson.build");
  return g_file_test (meson, G_FILE_TEST_EXISTS)
             ? _ ("The folder “modules” is a Meson project. Add the component to that.")
             : NULL;
}

static gboolean write_source (const Names *names, GError **error) {
  g_autoptr (GBytes) template =
      g_resources_lookup_data (DIO_RESOURCE ("commands/new-component.c.in"), 0, NULL);
  g_autoptr (GString) text = g_string_new (g_bytes_get_data (template, NULL));
  g_string_replace (text, "@TYPE@", names->type, 0);
  g_string_replace (text, "@LABEL@", names->label, 0);
  return g_file_set_contents (names->source, text->str, (gssize) text->len, error);
}

static DioObject *add_entity (DioSession *session, const Names *names, GError **error) {
  DioDocument *document = dio_session_get_document (session);
  DioObject *scene = dio_scene_get_object (dio_session_get_scene (session));
  if (scene == NULL)
    scene = dio_edit_create (document, "nap::Scene", NULL, NULL, error);
  const char *id = dio_document_find (document, names->id) == NULL ? names->id : NULL;
  DioObject *entity =
      scene != NULL ? dio_edit_create (document, "nap::Entity", id, NULL, error) : NULL;
  return entity != NULL && dio_edit_add_child (scene, entity, DIO_END, error) ? entity : NULL;
}

/* After a build that has failed, only the module is added. */
static void add_to_scene (DioSession *session, gpointer user_data) {
  const Names *names = user_data;
  DioDocument *document = dio_session_get_document (session);
  g_autoptr (GPtrArray) places = dio_list_selected_entities (session);
  const gboolean is_built = dio_document_find_type (document, names->type) != NULL;
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, _ ("New Component “%s”"), names->label);
  g_autofree char *id = g_strconcat (names->id, "Module", NULL);
  DioObject *module =
      dio_edit_create (document, DIO_MODULE_TYPE_NAME,
                       dio_document_find (document, id) == NULL ? id : NULL, NULL, &error);
  g_autoptr (DioValue) path = dio_value_new_string (names->library);
  if (module != NULL)
    dio_edit_set (&(DioSubject){ module }, "Path", path, &error);
  DioObject *made =
      is_built && error == NULL && places->len == 0 ? add_entity (session, names, &error) : NULL;
  if (made != NULL)
    g_ptr_array_add (places, dio_place_new (made));
  DioObject *component = NULL;
  for (guint i = 0; is_built && i < places->len && error == NULL; i++)
    component = dio_edit_add_own_component (places->pdata[i],
                                            dio_session_find_scope (session, places->pdata[i]),
                                            names->type, NULL, &error);
  if (!dio_step_end (session, error) || !is_built)
    return;
  g_autoptr (GArray) entities =
      made != NULL ? dio_scene_list_entities (dio_session_get_scene (session), made) : NULL;
  if (entities != NULL && entities->len > 0)
    dio_session_select (session, made, g_array_index (entities, DioEntity, 0));
  g_signal_emit_by_name (session, "reveal", "", component);
  g_autofree char *name = g_filename_display_basename (names->source);
  g_autofree char *text = g_strdup_printf (_ ("Each save of “%s” shows at once."), name);
  g_signal_emit_by_name (session, "offer", text,
                         &(DioOffer){ _ ("Edit Source"), "edit.edit-source" });
}

/* Takes what `names` holds. */
static void create (DioSession *session, Names *names) {
  g_autofree char *folder = g_path_get_dirname (names->source);
  const gboolean is_new = g_mkdir (folder, 0777) == 0;
  g_autoptr (GError) error = NULL;
  write_source (names, &error);
  g_autofree char *path =
      dio_document_resolve_file (dio_session_get_document (session), names->library);
  g_autofree char *library = dio_module_locate (path);
  if (!dio_session_report (session, error) || library == NULL)
    return;
  /* Only a folder that is made here holds nothing but what the person has asked for. */
  g_autofree char *real = realpath (folder, NULL);
  if (is_new && real != NULL)
    dio_consent_give (real);
  g_autofree char *name = g_filename_display_basename (names->source);
  g_autofree char *text = g_strdup_printf (_ ("Building “%s”…"), name);
  dio_session_say (session, text);
  dio_modules_prepare (session, library, add_to_scene, g_memdup2 (names, sizeof *names),
                       free_names);
  *names = (Names){ 0 };
}

typedef struct {
  DioSession *session;
  DioNewComponentForm *form;
  GtkWidget *dialog;
} Question;

static Names read_names (const Question *question) {
  return make_names (dio_session_get_document (question->session),
                     gtk_editable_get_text (GTK_EDITABLE (question->form->entry)));
}

static void on_typed (const Question *question) {
  g_auto (Names) names = read_names (question);
  const char *obstacle = find_obstacle (dio_session_get_document (question->session), &names);
  g_autofree char *file = obstacle == NULL && names.source != NULL
                              ? g_strconcat (FOLDER, strrchr (names.source, '/'), NULL)
                              : NULL;
  gtk_label_set_text (GTK_LABEL (question->form->note), obstacle != NULL ? obstacle : file);
  dio_question_enable (question->dialog, "create", obstacle == NULL);
}

static void on_answered (const char *response, gpointer user_data) {
  g_autofree Question *question = user_data;
  g_autoptr (DioSession) session = question->session;
  g_autoptr (GtkWidget) form = GTK_WIDGET (question->form);
  g_signal_handlers_disconnect_by_data (question->form->entry, question);
  if (!g_str_equal (response, "create"))
    return;
  g_auto (Names) names = read_names (question);
  const char *obstacle = find_obstacle (dio_session_get_document (session), &names);
  if (obstacle != NULL)
    dio_session_say (session, obstacle);
  else
    create (session, &names);
}

void dio_command_new_component (DioSession *session, GtkWidget *window) {
  if (dio_document_get_path (dio_session_get_document (session)) == NULL) {
    dio_session_say (session,
                     _ ("Save the scene first, since a component’s source lies beside it."));
    return;
  }
  if (dio_document_get_audience (dio_session_get_document (session)) == DIO_AUDIENCE_NAP) {
    dio_session_say (session, _ ("This file is for NAP, which cannot load Diorama’s modules."));
    return;
  }
  DioNewComponentForm *form = dio_new_component_form_new ();
  Question *question = g_new (Question, 1);
  *question = (Question){ g_object_ref (session), g_object_ref (form) };
  question->dialog = dio_confirm (
      window, _ ("New Component"),
      _ ("It is written in C. Diorama builds and runs what lies in the folder “modules” beside the "
         "scene, now and whenever that changes."),
      GTK_WIDGET (form), (DioResponse){ "create", _ ("C_reate"), ADW_RESPONSE_SUGGESTED },
      on_answered, question);
  g_signal_connect_swapped (form->entry, "changed", G_CALLBACK (on_typed), question);
  gtk_editable_set_text (GTK_EDITABLE (form->entry), "Spin");
  gtk_widget_grab_focus (form->entry);
}

/* The source of the module that `object` names, or that has its type. The caller frees it. */
static char *find_source (DioSession *session, const DioObject *object) {
  if (dio_object_is_a (object, DIO_MODULE_TYPE_NAME)) {
    g_autoptr (DioValue) value = dio_object_read_effective (object, NULL);
    const char *written = dio_value_find_text (value, "Path");
    g_autofree char *path =
        dio_document_resolve_file (dio_session_get_document (session), written ? written : "");
    return dio_module_find_recipe (path);
  }
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  for (guint i = 0; i < length; i++)
    for (const DioType *const *type = modules[i]->types; *type != NULL; type++)
      if (modules[i]->origin == DIO_MODULE_NAMED && *type == dio_object_get_type (object))
        return dio_module_find_recipe (modules[i]->path);
  return NULL;
}

/* Of the primary item, or of its last component that has one. The caller frees it. */
static char *find_selected_source (DioSession *session) {
  DioItem *item = dio_get_primary_item (session);
  const DioObject *object = item != NULL ? dio_item_get_object (item) : NULL;
  char *source = dio_object_is_alive (object) ? find_source (session, object) : NULL;
  const gboolean is_entity =
      dio_object_is_alive (object) && dio_object_get_role (object) == DIO_ROLE_ENTITY;
  for (guint i = is_entity ? dio_template_get_n_components (object) : 0; source == NULL && i-- > 0;)
    source = find_source (session, dio_template_get_component (object, i));
  return source;
}

gboolean dio_has_selected_source (DioSession *session) {
  g_autofree char *path = find_selected_source (session);
  return path != NULL;
}

void dio_command_edit_source (DioSession *session, GtkWidget *window) {
  g_autofree char *path = find_selected_source (session);
  if (path != NULL)
    dio_open_in_text_editor (session, window, path);
}
