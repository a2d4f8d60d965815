#include "thumbnails/thumbnail.h"

#include "thumbnails/pictures.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

/* Rendering holds up the window, so it waits for a pause in editing and scrolling. */
#define PAUSE_MS 250
#define ICON_SIZE 16

struct _DioThumbnail {
  GtkWidget parent_instance;
  DioSession *session;
  DioObject *object;
  GtkWidget *icon;
  GdkTexture *texture;
  GtkWidget *scroller;       /* Around it while it is mapped, or NULL. */
  GtkAdjustment *adjustment; /* The scroller's, referenced. */
  int size;
  GList link; /* In `waiting` while its data is set. */
};

G_DEFINE_FINAL_TYPE (DioThumbnail, dio_thumbnail, GTK_TYPE_WIDGET)

/* Widgets of all windows whose picture may be missing or old. */
static GQueue waiting;
static guint worker;

static guint get_pixels (DioThumbnail *self) {
  return self->size * gtk_widget_get_scale_factor (GTK_WIDGET (self));
}

static void show_picture (DioThumbnail *self) {
  GdkTexture *texture = self->object != NULL ? dio_pictures_peek (dio_pictures_get (self->session),
                                                                  self->object, get_pixels (self))
                                             : NULL;
  if (g_set_object (&self->texture, texture))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  gtk_widget_set_visible (self->icon, texture == NULL);
  dio_set_css_class (GTK_WIDGET (self), "pictured", texture != NULL);
}

static gboolean is_in_view (DioThumbnail *self) {
  graphene_rect_t bounds;
  return self->scroller == NULL ||
         (gtk_widget_compute_bounds (GTK_WIDGET (self), self->scroller, &bounds) &&
          bounds.origin.y + bounds.size.height > 0 &&
          bounds.origin.y < (float) gtk_widget_get_height (self->scroller));
}

static void stop_waiting (DioThumbnail *self) {
  if (self->link.data != NULL)
    g_queue_unlink (&waiting, &self->link);
  self->link.data = NULL;
}

/* Makes at most one picture, so that the window gets a turn between two. */
static gboolean work (gpointer user_data) {
  worker = 0;
  while (waiting.head != NULL) {
    DioThumbnail *self = waiting.head->data;
    DioPictures *pictures = dio_pictures_get (self->session);
    if (dio_document_is_in_gesture (dio_session_get_document (self->session))) {
      worker = g_timeout_add_full (G_PRIORITY_LOW, PAUSE_MS, work, NULL, NULL);
      break;
    }
    stop_waiting (self);
    if (!dio_object_is_alive (self->object) || !is_in_view (self))
      continue;
    gboolean current = dio_pictures_is_current (pictures, self->object, get_pixels (self));
    if (!current)
      dio_pictures_make (pictures, self->object, get_pixels (self));
    show_picture (self);
    if (!current) {
      worker = g_idle_add_full (G_PRIORITY_LOW, work, NULL, NULL);
      break;
    }
  }
  return G_SOURCE_REMOVE;
}

static void request_picture (DioThumbnail *self) {
  if (self->object == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      !dio_object_has_thumbnail (self->object)) {
    stop_waiting (self);
    return;
  }
  if (self->link.data == NULL) {
    self->link.data = self;
    g_queue_push_tail_link (&waiting, &self->link);
  }
  g_clear_handle_id (&worker, g_source_remove);
  worker = g_timeout_add_full (G_PRIORITY_LOW, PAUSE_MS, work, NULL, NULL);
}

static void dio_thumbnail_map (GtkWidget *widget) {
  DioThumbnail *self = DIO_THUMBNAIL (widget);
  GTK_WIDGET_CLASS (dio_thumbnail_parent_class)->map (widget);
  self->scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  if (self->scroller != NULL) {
    self->adjustment =
        g_object_ref (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)));
    g_signal_connect_swapped (self->adjustment, "value-changed", G_CALLBACK (request_picture),
                              self);
    g_signal_connect_swapped (self->adjustment, "changed", G_CALLBACK (request_picture), self);
  }
  request_picture (self);
}

static void dio_thumbnail_unmap (GtkWidget *widget) {
  DioThumbnail *self = DIO_THUMBNAIL (widget);
  if (self->adjustment != NULL)
    g_signal_handlers_disconnect_by_data (self->adjustment, self);
  g_clear_object (&self->adjustment);
  self->scroller = NULL;
  stop_waiting (self);
  GTK_WIDGET_CLASS (dio_thumbnail_parent_class)->unmap (widget);
}

static void dio_thumbnail_snapshot (GtkWidget *widget, GtkSnapshot *snapshot) {
  DioThumbnail *self = DIO_THUMBNAIL (widget);
  int left = (gtk_widget_get_width (widget) - self->size) / 2;
  int top = (gtk_widget_get_height (widget) - self->size) / 2;
  if (self->texture != NULL)
    gtk_snapshot_append_texture (snapshot, self->texture,
                                 &GRAPHENE_RECT_INIT (left, top, self->size, self->size));
  gtk_widget_snapshot_child (widget, self->icon, snapshot);
}

static void dio_thumbnail_dispose (GObject *object) {
  DioThumbnail *self = DIO_THUMBNAIL (object);
  stop_waiting (self);
  g_clear_pointer (&self->icon, gtk_widget_unparent);
  g_clear_pointer (&self->object, dio_object_unref);
  g_clear_object (&self->texture);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_thumbnail_parent_class)->dispose (object);
}

static void dio_thumbnail_class_init (DioThumbnailClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_thumbnail_dispose;
  widget_class->map = dio_thumbnail_map;
  widget_class->unmap = dio_thumbnail_unmap;
  widget_class->snapshot = dio_thumbnail_snapshot;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void dio_thumbnail_init (DioThumbnail *self) {
  self->icon =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_widget_set_parent (self->icon, GTK_WIDGET (self));
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (request_picture), NULL);
}

GtkWidget *dio_thumbnail_new (DioSession *session, int size) {
  DioThumbnail *self =
      g_object_new (DIO_TYPE_THUMBNAIL, "width-request", size, "height-request", size, NULL);
  self->session = g_object_ref (session);
  self->size = size;
  gtk_image_set_pixel_size (GTK_IMAGE (self->icon), MAX (ICON_SIZE, size / 2));
  g_signal_connect_object (dio_pictures_get (session), "outdated", G_CALLBACK (request_picture),
                           self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void dio_thumbnail_set_object (DioThumbnail *self, DioObject *object) {
  if (object == self->object)
    return;
  g_clear_pointer (&self->object, dio_object_unref);
  self->object = object != NULL ? dio_object_ref (object) : NULL;
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon),
                                object != NULL ? dio_icon_for_object (object) : NULL);
  show_picture (self);
  request_picture (self);
}
