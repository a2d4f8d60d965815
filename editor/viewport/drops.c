/* Resources and files that are dropped on the viewport, or chosen for import. */
#include "viewport/viewport-private.h"

#include "viewport/import-row.h"
#include "viewport/placing.h"
#include "widgets/compat.h"

#include <glib/gi18n.h>

static void put_at (DioSession *session, const GArray *imports, gpointer site) {
  dio_put_imports (session, site, imports);
}

static DioImportOrder order_at (DioViewport *self, vec2s pixel) {
  const DioSite site = dio_site_at (&self->stage, pixel, dio_viewport_get_drop_snap (self));
  return (DioImportOrder){ NULL, put_at, g_memdup2 (&site, sizeof site), g_free };
}

static void start_import (DioViewport *self, DioImportOrder *order) {
  if (order->func == NULL) {
    const DioView view = dio_stage_get_view (&self->stage);
    GArray *imports = order->imports;
    *order = order_at (self, dio_screen_get_centre (&view));
    order->imports = imports;
    ((DioSite *) order->user_data)->is_unaimed = TRUE;
  }
  dio_import_row_start (self->imports, self->session, order);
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

static gboolean drop (DioViewport *self, const GValue *value, double x, double y,
                      GtkDropTarget *target) {
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  if (!G_VALUE_HOLDS (value, DIO_TYPE_ITEM))
    return dio_import_dropped (self->session, target, value, order_at (self, DIO_VEC2 (x, y)));
  const DioSite site =
      dio_site_at (&self->stage, DIO_VEC2 (x, y), dio_viewport_get_drop_snap (self));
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
  g_signal_connect_object (self->session, "import", G_CALLBACK (start_import), self,
                           G_CONNECT_SWAPPED);
}

static void import_chosen (const GSList *files, gpointer user_data) {
  g_autoptr (DioViewport) self = user_data;
  if (files != NULL && self->session != NULL)
    dio_import_files (self->session, GTK_WIDGET (self), files, (DioImportOrder){ 0 });
}

void dio_viewport_choose_import (DioViewport *self) {
  g_auto (GStrv) patterns = dio_asset_list_patterns ();
  const char *path = dio_document_get_path (dio_session_get_document (self->session));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  const DioFileRequest request = { .title = _ ("Add Files"),
                                   .folder = folder,
                                   .filter_name = _ ("Models, Images, Sounds and Shaders"),
                                   .patterns = (const char *const *) patterns };
  dio_choose_files (GTK_WIDGET (self), &request, import_chosen, g_object_ref (self));
}
