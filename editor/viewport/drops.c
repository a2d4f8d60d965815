/* Resources and files that are dropped on the viewport, or chosen for import. */
#include "viewport/viewport-private.h"

#include "compat.h"
#include "viewport/import-row.h"

#include <glib/gi18n.h>

static gboolean can_import (const char *path) {
  return path != NULL && (dio_path_is_model (path) || dio_path_is_image (path));
}

static void import_file (DioViewport *self, const DioSite *site, const char *path) {
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *refusal = NULL;
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    refusal = g_strdup_printf (_ ("“%s” is not a file that can be read"), name);
  else if (dio_path_is_model (path))
    dio_import_row_start (self->imports, self->session, site, path);
  else if (dio_path_is_image (path))
    dio_put_image_file (self->session, site, path);
  else
    refusal = g_strdup_printf (_ ("“%s” is neither a model nor an image"), name);
  if (refusal != NULL)
    dio_session_say (self->session, refusal);
}

static gboolean can_take (DioViewport *self, const GValue *value) {
  if (dio_stage_is_playing (&self->stage))
    return FALSE;
  if (G_VALUE_HOLDS (value, DIO_TYPE_ITEM)) {
    DioItem *item = g_value_get_object (value);
    return dio_item_get_session (item) == self->session &&
           dio_can_put_object (dio_item_get_object (item));
  }
  for (const GSList *files = g_value_get_boxed (value); files != NULL; files = files->next)
    if (can_import (g_file_peek_path (files->data)))
      return TRUE;
  return FALSE;
}

/* What is refused here, such as a scene file, goes on to the window. */
static void inspect (DioViewport *self, GParamSpec *pspec, GtkDropTarget *target) {
  const GValue *value = gtk_drop_target_get_value (target);
  if (value != NULL && !can_take (self, value))
    gtk_drop_target_reject (target);
}

static gboolean drop (DioViewport *self, const GValue *value, double x, double y) {
  if (!can_take (self, value))
    return FALSE;
  DioSite site = dio_site_at (&self->stage, DIO_VEC2 (x, y));
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  if (G_VALUE_HOLDS (value, DIO_TYPE_ITEM)) {
    dio_put_object (self->session, &site, dio_item_get_object (g_value_get_object (value)));
    return TRUE;
  }
  /* Several files go side by side. */
  vec3s aside, ahead;
  dio_vec3_span_plane (site.spot.normal, &aside, &ahead);
  for (const GSList *files = g_value_get_boxed (value); files != NULL; files = files->next) {
    if (g_file_peek_path (files->data) != NULL)
      import_file (self, &site, g_file_peek_path (files->data));
    site.spot.point = dio_vec3_along (site.spot.point, aside, 1.5f * site.size);
  }
  return TRUE;
}

void dio_viewport_add_drop_target (DioViewport *self) {
  GType types[] = { DIO_TYPE_ITEM, GDK_TYPE_FILE_LIST };
  GtkDropTarget *target = gtk_drop_target_new (G_TYPE_INVALID, GDK_ACTION_COPY);
  gtk_drop_target_set_gtypes (target, types, G_N_ELEMENTS (types));
  gtk_drop_target_set_preload (target, TRUE);
  g_object_connect (target, "swapped-object-signal::notify::value", inspect, self,
                    "swapped-object-signal::drop", drop, self, NULL);
  gtk_widget_add_controller (self->frame, GTK_EVENT_CONTROLLER (target));
}

static void import_chosen (const char *path, gpointer user_data) {
  g_autoptr (DioViewport) self = user_data;
  if (path == NULL || self->session == NULL)
    return;
  const DioView view = dio_stage_get_view (&self->stage);
  const DioSite site = dio_site_at (&self->stage, dio_screen_get_centre (&view));
  import_file (self, &site, path);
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
