#include "commands/shader.h"

#include "commands/commands-private.h"
#include "import/new-shader-internal.h"
#include "widgets/toast.h"

#include <glib/gi18n.h>

static const DioObject *follow (DioSession *session, const DioObject *object, const DioPlace *place,
                                const char *property) {
  g_autoptr (DioValue) value =
      dio_object_is_alive (object) ? dio_object_read_effective (object, place) : NULL;
  const char *id = dio_value_get_string (dio_value_lookup (value, property));
  return id != NULL && *id != '\0' ? dio_document_find (dio_session_get_document (session), id)
                                   : NULL;
}

char *dio_object_find_shader_file (DioSession *session, const DioObject *object) {
  if (object != NULL && dio_object_is_a (object, "nap::Material"))
    object = follow (session, object, NULL, "Shader");
  if (!dio_object_is_alive (object) || dio_object_get_role (object) != DIO_ROLE_RESOURCE)
    return NULL;
  g_autoptr (DioValue) value = dio_object_read_effective (object, NULL);
  const char *written = dio_value_find_text (value, "FragShader");
  written = written != NULL ? written : dio_value_find_text (value, "mFragShader");
  return written != NULL && *written != '\0'
             ? dio_document_resolve_file (dio_session_get_document (session), written)
             : NULL;
}

/* A sandbox knows no applications. Its portal asks the person for one. */
static gboolean launch (GFile *file, GAppLaunchContext *context, GError **error) {
  g_autoptr (GAppInfo) editor = g_app_info_get_default_for_type ("text/plain", FALSE);
  g_autofree char *uri = g_file_get_uri (file);
  return editor != NULL ? g_app_info_launch (editor, &(GList){ file }, context, error)
                        : g_app_info_launch_default_for_uri (uri, context, error);
}

void dio_open_in_text_editor (DioSession *session, GtkWidget *widget, const char *path) {
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (widget));
  g_autoptr (GError) error = NULL;
  if (launch (file, G_APP_LAUNCH_CONTEXT (context), &error))
    return;
  g_autofree char *name = g_file_get_parse_name (file);
  /* Translators: the first %s is a file, and the second the system's reason. */
  g_autofree char *text =
      g_strdup_printf (_ ("“%s” could not be opened in a text editor: %s"), name, error->message);
  dio_session_say (session, text);
}

static void clear_subject (gpointer subject) {
  g_clear_pointer ((DioPlace **) &((DioSubject *) subject)->place, dio_place_free);
}

static void add_if_mesh (GArray *meshes, DioItem *item, DioObject *component) {
  const DioType *type = dio_object_get_type (component);
  if (type == NULL || !dio_type_is_a (type, "nap::RenderableMeshComponent"))
    return;
  const DioSubject subject = { component, dio_item_get_place (item),
                               dio_session_get_scope (dio_item_get_session (item)) };
  g_array_append_val (meshes, subject);
}

/* The DioSubjects of the renderable meshes that are selected, or whose entities are. */
static GArray *list_meshes (const GPtrArray *items) {
  GArray *meshes = dio_array_new_full (sizeof (DioSubject), clear_subject);
  DIO_POINTER_FOREACH (DioItem, item, items) {
    DioObject *object = dio_item_get_object (item);
    const DioSort sort = dio_item_get_sort (item);
    if (sort == DIO_SORT_COMPONENT)
      add_if_mesh (meshes, item, object);
    for (guint i = 0; (sort & (DIO_SORT_PLACE | DIO_SORT_TEMPLATE)) &&
                      i < dio_template_get_n_components (object);
         i++)
      add_if_mesh (meshes, item, dio_template_get_component (object, i));
  }
  return meshes;
}

/* Of the primary item. The caller frees it. */
static char *find_selected_file (DioSession *session) {
  DioItem *item = dio_get_primary_item (session);
  if (item == NULL)
    return NULL;
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_ptr_array_add (items, item);
  g_autoptr (GArray) meshes = list_meshes (items);
  const DioSubject *mesh = meshes->len > 0 ? &g_array_index (meshes, DioSubject, 0) : NULL;
  return dio_object_find_shader_file (
      session, mesh != NULL
                   ? follow (session, mesh->object, mesh->place, "MaterialInstance/Material")
                   : dio_item_get_object (item));
}

gboolean dio_has_selected_shader (DioSession *session) {
  g_autofree char *path = find_selected_file (session);
  return path != NULL;
}

void dio_command_edit_shader (DioSession *session, GtkWidget *window) {
  g_autofree char *path = find_selected_file (session);
  if (path != NULL)
    dio_open_in_text_editor (session, window, path);
}

void dio_command_new_shader (DioSession *session, GtkWidget *window) {
  g_autoptr (GArray) meshes = list_meshes (dio_session_get_selection (session));
  g_autoptr (GError) error = NULL;
  DioObject *material = dio_edit_create_shader (dio_session_get_document (session), NULL,
                                                (DioSubject *) meshes->data, meshes->len, &error);
  if (!dio_session_report (session, error))
    return;
  if (meshes->len == 0)
    dio_session_select (session, material, (DioEntity){ 0 });
  g_autofree char *path = dio_object_find_shader_file (session, material);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Each save of “%s” shows at once."), name);
  g_signal_emit_by_name (session, "offer", text,
                         &(DioOffer){ _ ("Edit Shader"), "edit.edit-shader" });
}
