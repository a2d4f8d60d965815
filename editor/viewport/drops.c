/* Resources and files that are dropped on the viewport, or chosen for import. */
#include "viewport/viewport-private.h"

#include "viewport/import-row.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

static gboolean can_import (const char *path) {
  return path != NULL && (dio_path_is_model (path) || dio_path_is_image (path));
}

static void import_files (DioViewport *self, const DioSite *site, const GSList *files) {
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  for (; files != NULL; files = files->next) {
    const char *path = g_file_peek_path (files->data);
    g_autofree char *base = g_file_get_basename (files->data);
    g_autofree char *name = g_filename_display_name (base != NULL ? base : "");
    g_autofree char *refusal = NULL;
    if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
      refusal = g_strdup_printf (_ ("“%s” is not a file that can be read"), name);
    else if (!can_import (path))
      refusal = g_strdup_printf (_ ("“%s” is neither a model nor an image"), name);
    if (refusal != NULL)
      dio_session_say (self->session, refusal);
    else
      g_ptr_array_add (paths, (gpointer) path);
  }
  if (paths->len > 0)
    dio_import_row_start (self->imports, self->session, site, paths);
}

static gboolean can_take_item (DioViewport *self, DioItem *item) {
  return !dio_stage_is_playing (&self->stage) && dio_item_get_session (item) == self->session &&
         dio_can_put_object (dio_item_get_object (item));
}

static void inspect (DioViewport *self, GParamSpec *pspec, GtkDropTarget *target) {
  const GValue *value = gtk_drop_target_get_value (target);
  if (value != NULL && G_VALUE_HOLDS (value, DIO_TYPE_ITEM) &&
      !can_take_item (self, g_value_get_object (value)))
    gtk_drop_target_reject (target);
}

/* The names of files may arrive only with the drop, too late to refuse it. So a scene file is
 * handed to the window. */
static gboolean drop_files (DioViewport *self, DioSite site, const GSList *files) {
  const char *first = files != NULL ? g_file_peek_path (files->data) : NULL;
  if (first == NULL)
    return FALSE;
  gboolean any_import = FALSE;
  for (const GSList *file = files; file != NULL; file = file->next)
    any_import |= can_import (g_file_peek_path (file->data));
  if (!any_import)
    return gtk_widget_activate_action (GTK_WIDGET (self), "win.open-file", "^ay", first);
  if (dio_stage_is_playing (&self->stage)) {
    dio_session_say (self->session, _ ("Stop playing before adding to the scene"));
    return FALSE;
  }
  import_files (self, &site, files);
  return TRUE;
}

static gboolean drop (DioViewport *self, const GValue *value, double x, double y) {
  const DioSite site =
      dio_site_at (&self->stage, DIO_VEC2 (x, y), dio_viewport_get_drop_snap (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  if (!G_VALUE_HOLDS (value, DIO_TYPE_ITEM))
    return drop_files (self, site, g_value_get_boxed (value));
  DioItem *item = g_value_get_object (value);
  if (!can_take_item (self, item))
    return FALSE;
  dio_put_object (self->session, &site, dio_item_get_object (item));
  return TRUE;
}

static void add_drop_target (DioViewport *self, GType type, GdkDragAction actions) {
  GtkDropTarget *target = gtk_drop_target_new (type, actions);
  gtk_drop_target_set_preload (target, TRUE);
  g_object_connect (target, "swapped-object-signal::notify::value", inspect, self,
                    "swapped-object-signal::drop", drop, self, NULL);
  gtk_widget_add_controller (self->frame, GTK_EVENT_CONTROLLER (target));
}

void dio_viewport_add_drop_target (DioViewport *self) {
  add_drop_target (self, DIO_TYPE_ITEM, GDK_ACTION_COPY | GDK_ACTION_MOVE);
  add_drop_target (self, GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
}

static void import_chosen (const char *path, gpointer user_data) {
  g_autoptr (DioViewport) self = user_data;
  if (path == NULL || self->session == NULL)
    return;
  const DioView view = dio_stage_get_view (&self->stage);
  const DioSite site =
      dio_site_at (&self->stage, dio_screen_get_centre (&view), dio_viewport_get_drop_snap (self));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  import_files (self, &site, &(GSList){ file });
}

void dio_viewport_choose_import (DioViewport *self) {
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_addv (builder, (const char **) dio_model_patterns);
  g_strv_builder_addv (builder, (const char **) dio_image_patterns);
  g_auto (GStrv) patterns = g_strv_builder_end (builder);
  const char *path = dio_document_get_path (dio_session_get_document (self->session));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  const DioFileRequest request = { .title = _ ("Add a Model or Image"),
                                   .folder = folder,
                                   .filter_name = _ ("Models and Images"),
                                   .patterns = (const char *const *) patterns };
  dio_choose_file (GTK_WIDGET (self), &request, import_chosen, g_object_ref (self));
}
