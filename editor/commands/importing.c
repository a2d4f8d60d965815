#include "commands/importing.h"

#include "commands/commands-private.h"
#include "import/recipes-internal.h"
#include "libraries/models-internal.h"
#include "widgets/compat.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define OMISSIONS_KEY "dio-omissions"
#define MOST_OMISSIONS 12

static void clear_import (gpointer data) {
  DioImport *import = data;
  g_free (import->file.path);
  g_free (import->file.partner);
  g_free (import->file.id);
}

void dio_import_order_clear (DioImportOrder *order) {
  g_clear_pointer (&order->imports, g_array_unref);
  if (order->destroy != NULL)
    order->destroy (order->user_data);
  order->destroy = NULL;
}

static void free_order (gpointer order) {
  dio_import_order_clear (order);
  g_free (order);
}

/* The viewport takes its members. */
static void send (DioSession *session, DioImportOrder *order) {
  if (order->imports->len > 0)
    g_signal_emit_by_name (session, "import", order);
  dio_import_order_clear (order);
}

static gboolean has_file (const GArray *imports, const char *path) {
  DIO_ARRAY_FOREACH (const DioImport, import, imports)
    if (g_str_equal (import->file.path, path) || g_strcmp0 (import->file.partner, path) == 0)
      return TRUE;
  return FALSE;
}

/* Two halves that come by themselves belong together, whatever their names. The caller frees it. */
static char *find_partner (const char *path, const GSList *files) {
  const char *other = NULL;
  guint n_halves = 0;
  for (; files != NULL; files = files->next) {
    const char *half = g_file_peek_path (files->data);
    if (half == NULL || dio_path_get_asset_sort (half) != DIO_ASSET_SHADER)
      continue;
    n_halves++;
    other = dio_path_is_vertex_shader (half) != dio_path_is_vertex_shader (path) ? half : other;
  }
  if (n_halves == 2 && other != NULL)
    return g_strdup (other);
  g_autofree char *namesake = dio_shader_name_partner (path);
  return g_file_test (namesake, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&namesake) : NULL;
}

/* NULL if it can be used. The caller frees it. */
static char *find_refusal (GFile *file, gboolean is_alone) {
  const char *path = g_file_peek_path (file);
  g_autofree char *base = g_file_get_basename (file);
  g_autofree char *name = g_filename_display_name (base != NULL ? base : "");
  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_strdup_printf (_ ("“%s” is not a file that can be read"), name);
  const DioAssetSort sort = dio_path_get_asset_sort (path);
  if (sort == DIO_ASSET_LIBRARY && !is_alone)
    return g_strdup_printf (_ ("Add the library “%s” by itself"), name);
  return sort == DIO_ASSET_NONE
             ? g_strdup_printf (_ ("“%s” is no model, image, sound, video or shader"), name)
             : NULL;
}

static void library_chosen (DioSession *session, GtkWidget *window, const DioChoice *choice,
                            gpointer data) {
  DioImportOrder *order = data;
  g_array_index (order->imports, DioImport, 0).file.id = g_strdup (choice->text);
  send (session, order);
}

void dio_import_files (DioSession *session, GtkWidget *anchor, const GSList *files,
                       DioImportOrder order) {
  order.imports = dio_array_new_full (sizeof (DioImport), clear_import);
  if (!dio_session_can (dio_session_get_shown (session), DIO_CAN_AUTHOR)) {
    dio_session_say (session, _ ("Stop playing before adding to the scene"));
    files = NULL;
  }
  for (const GSList *at = files; at != NULL; at = at->next) {
    const char *path = g_file_peek_path (at->data);
    g_autofree char *refusal = find_refusal (at->data, files->next == NULL);
    if (refusal != NULL)
      dio_session_say (session, refusal);
    if (refusal != NULL || has_file (order.imports, path))
      continue;
    const gboolean is_half = dio_path_get_asset_sort (path) == DIO_ASSET_SHADER;
    const DioImport import = { { g_strdup (path), is_half ? find_partner (path, files) : NULL } };
    g_array_append_val (order.imports, import);
  }
  const char *first =
      order.imports->len > 0 ? g_array_index (order.imports, DioImport, 0).file.path : "";
  if (dio_path_get_asset_sort (first) == DIO_ASSET_LIBRARY)
    dio_library_choose_object (session, anchor, first, library_chosen,
                               g_memdup2 (&order, sizeof order), free_order);
  else
    send (session, &order);
}

void dio_import_read_ahead (DioSession *session, const GPtrArray *paths, DioImportOrder order) {
  order.imports = dio_array_new_full (sizeof (DioImport), clear_import);
  DIO_POINTER_FOREACH (const char, path, paths)
    if (dio_path_is_model (path) && g_file_test (path, G_FILE_TEST_IS_REGULAR))
      g_array_append_vals (order.imports, &(DioImport){ { g_strdup (path) } }, 1);
  if (order.imports->len == 0)
    order.func (session, order.imports, order.user_data);
  send (session, &order);
}

static gboolean is_used_by_others (const char *path) {
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  const char *text = file != NULL ? g_mapped_file_get_contents (file) : NULL;
  return text != NULL && g_strstr_len (text, (gssize) g_mapped_file_get_length (file),
                                       "\"" DIO_IDENTITIES_MEMBER "\"") != NULL;
}

gboolean dio_import_dropped (DioSession *session, GtkDropTarget *target, const GValue *value,
                             DioImportOrder order) {
  GtkWidget *widget = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (target));
  const GSList *files = g_value_get_boxed (value);
  const char *first = files != NULL ? g_file_peek_path (files->data) : NULL;
  gboolean opens =
      first != NULL && gdk_drop_get_drag (gtk_drop_target_get_current_drop (target)) == NULL;
  for (const GSList *file = files; opens && file != NULL; file = file->next) {
    const char *path = g_file_peek_path (file->data);
    const DioAssetSort sort = path != NULL ? dio_path_get_asset_sort (path) : DIO_ASSET_NONE;
    opens = sort == DIO_ASSET_NONE || (sort == DIO_ASSET_LIBRARY && !is_used_by_others (path));
  }
  if (!opens) {
    dio_import_files (session, widget, files, order);
    return files != NULL;
  }
  dio_import_order_clear (&order);
  return gtk_widget_activate_action (widget, "win.open-file", "^ay", first);
}

DioObject *dio_import_take (DioSession *session, const DioImport *import, DioObject *group,
                            GError **error) {
  DioDocument *document = dio_session_get_document (session);
  if (import->is_broken)
    return dio_make_geometry_entity (document, import->file.path, NULL, error);
  DioObject *object = dio_edit_import_file (document, &import->file, group, error);
  if (object == NULL || !dio_path_is_model (import->file.path) || !dio_object_is_borrowed (object))
    return object;
  if (g_object_get_data (G_OBJECT (session), OMISSIONS_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (session), OMISSIONS_KEY,
                            g_ptr_array_new_with_free_func (g_free),
                            (GDestroyNotify) g_ptr_array_unref);
  g_autofree char *name = g_filename_display_basename (import->file.path);
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  DIO_POINTER_FOREACH (const DioProblem, note, notes)
    g_ptr_array_add (g_object_get_data (G_OBJECT (session), OMISSIONS_KEY),
                     /* Translators: a file's name, and a sentence about it. */
                     g_strdup_printf (_ ("%s: %s"), name, note->cause));
  return object;
}

void dio_import_say_omissions (DioSession *session, GtkWidget *anchor) {
  g_autoptr (GPtrArray) lines = g_object_steal_data (G_OBJECT (session), OMISSIONS_KEY);
  if (lines == NULL || lines->len == 0)
    return;
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  for (guint i = 0; i < MIN (lines->len, MOST_OMISSIONS); i++)
    dio_box_add (list, dio_wrapping_label_new (lines->pdata[i], NULL));
  if (lines->len > MOST_OMISSIONS)
    dio_box_add (list, dio_wrapping_label_new ("…", NULL));
  dio_ask (anchor,
           &(DioQuestion){ _ ("Not Everything Is Shown"),
                           _ ("Select a model among the resources to read this again."), list },
           NULL, NULL);
}

DioObject *dio_import_make_entity (DioDocument *document, const DioImport *import,
                                   DioObject *object, GError **error) {
  g_autofree char *stem = dio_path_get_stem (import->file.path);
  if (dio_object_get_role (object) == DIO_ROLE_ENTITY)
    return object;
  switch (dio_path_get_asset_sort (import->file.path)) {
  case DIO_ASSET_IMAGE:
    return dio_make_image_entity (document, stem, object, error);
  case DIO_ASSET_SOUND:
    return dio_make_sound_entity (document, stem, object, error);
  case DIO_ASSET_VIDEO:
    return dio_make_video_entity (document, stem, object, import->file.path, error);
  default:
    return NULL;
  }
}

gboolean dio_import_shade (const DioSubject *renderer, DioObject *shader, GError **error) {
  DioObject *material = dio_edit_make_shader_material (shader, error);
  return material != NULL &&
         dio_edit_link (renderer, "MaterialInstance/Material", material, NULL, error);
}

char *dio_imports_label (const GArray *imports) {
  const DioAssetFile *first = &g_array_index (imports, DioImport, 0).file;
  g_autofree char *stem = dio_path_get_stem (first->path);
  return imports->len == 1
             ? g_strdup_printf (_ ("Add “%s”"), first->id != NULL ? first->id : stem)
             : g_strdup_printf (ngettext ("Add %u File", "Add %u Files", imports->len),
                                imports->len);
}

/* The document may change while the files are read. */
typedef struct {
  DioDestination destination;
  DioObject *holder; /* The parent or the group, as it was. Referenced; may be NULL. */
} Goal;

static void free_goal (gpointer data) {
  Goal *goal = data;
  dio_destination_clear (&goal->destination);
  g_clear_pointer (&goal->holder, dio_object_unref);
  g_free (goal);
}

static DioObject *find_holder (const DioDestination *destination) {
  DioObject *holder =
      destination->parent != NULL ? dio_place_get_object (destination->parent) : destination->group;
  return dio_object_is_alive (holder) ? dio_template_get_named (holder) : NULL;
}

static gboolean shade_entity (const DioDestination *destination, DioObject *shader,
                              GError **error) {
  const gboolean is_inside = (destination->takes & DIO_SORT_COMPONENT) != 0;
  const DioObject *entity = is_inside ? dio_place_get_object (destination->parent) : NULL;
  for (guint i = 0; entity != NULL && i < dio_template_get_n_components (entity); i++) {
    DioObject *component = dio_template_get_component (entity, i);
    if (dio_object_is_a (component, DIO_MESH_RENDERER_TYPE_NAME))
      return dio_import_shade (&(DioSubject){ component, destination->parent }, shader, error);
  }
  return TRUE;
}

/* Adds to `templates` what is to become a child, and to `others` the rest. */
static void take_to (DioSession *session, const DioImport *import,
                     const DioDestination *destination, GPtrArray *templates, GPtrArray *others,
                     GError **error) {
  DioObject *object = dio_import_take (session, import, destination->group, error);
  if (object == NULL)
    return;
  if (destination->parent == NULL) {
    g_ptr_array_add (others, dio_object_get_imported (object));
    return;
  }
  DioObject *entity =
      dio_import_make_entity (dio_session_get_document (session), import, object, error);
  if (entity != NULL)
    g_ptr_array_add (templates, dio_item_new (session, entity, (DioEntity){ 0 }));
  else if (*error == NULL && (dio_path_get_asset_sort (import->file.path) != DIO_ASSET_SHADER ||
                              shade_entity (destination, object, error)))
    g_ptr_array_add (others, object);
}

/* The gesture makes one undo step of several, between which the scene follows. */
static void put (DioSession *session, const GArray *imports, gpointer data) {
  const Goal *goal = data;
  if (find_holder (&goal->destination) != goal->holder) {
    dio_session_say (session, _ ("The scene changed while the files were read; drop them again"));
    return;
  }
  DioDocument *document = dio_session_get_document (session);
  g_autofree char *label = dio_imports_label (imports);
  g_autoptr (GPtrArray) templates = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  dio_document_begin_gesture (document);
  DIO_ARRAY_FOREACH (const DioImport, import, imports) {
    g_autoptr (GError) error = NULL;
    dio_step_begin (session, "%s", label);
    take_to (session, import, &goal->destination, templates, others, &error);
    dio_step_end (session, error);
  }
  const gboolean keeps =
      templates->len == 0 || dio_destination_put (&goal->destination, session, templates);
  dio_document_end_gesture (document, keeps);
  if (templates->len == 0 && others->len > 0)
    dio_select_objects (session, others, NULL);
}

DioImportOrder dio_import_order_for (DioDestination destination) {
  DioObject *holder = find_holder (&destination);
  const Goal goal = { destination, holder != NULL ? dio_object_ref (holder) : NULL };
  return (DioImportOrder){ NULL, put, g_memdup2 (&goal, sizeof goal), free_goal };
}
