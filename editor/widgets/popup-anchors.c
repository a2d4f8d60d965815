/* The keyboard can open a menu on a row that is scrolled away, or on a part of the window that is
 * off the screen, and any layout can carry an open menu's row there. Under X11 GTK then logs a
 * critical, and places the menu by undefined numbers. */
#include "widgets/popup-anchors.h"

#include <gtk/gtk.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/x11/gdkx.h>
#endif

/* GTK places a popup in the middle of a layout, with no signal before it. The one way in is the
 * method behind gdk_popup_present(), which is the first of its interface up to this version. */
#define LAST_KNOWN_MINOR_VERSION 22

typedef gboolean (*PresentFunc) (GdkPopup *popup, int width, int height, GdkPopupLayout *layout);
typedef struct {
  GTypeInterface parent;
  PresentFunc present;
} PopupMethods;

static PresentFunc plain_present; /* GDK's own. */

/* Returns `anchor` if it touches `area`, and else the nearest pixel in that. */
static GdkRectangle move_into (GdkRectangle anchor, GdkRectangle area) {
  if (gdk_rectangle_intersect (&anchor, &area, NULL))
    return anchor;
  return (GdkRectangle){ CLAMP (anchor.x, area.x, area.x + area.width - 1),
                         CLAMP (anchor.y, area.y, area.y + area.height - 1), 1, 1 };
}

/* `anchor` counts from the surface's corner. Only X11 tells where that is, and needs this. */
static GdkRectangle move_onto_a_monitor (GdkRectangle anchor, GdkSurface *surface) {
  GdkRectangle nearest = anchor;
#ifdef GDK_WINDOWING_X11
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  if (!GDK_IS_X11_SURFACE (surface))
    return anchor;
  GdkDisplay *display = gdk_surface_get_display (surface);
  int left, top;
  XTranslateCoordinates (GDK_DISPLAY_XDISPLAY (display), GDK_SURFACE_XID (surface),
                         gdk_x11_display_get_xrootwindow (display), 0, 0, &left, &top,
                         &(Window){ 0 });
  G_GNUC_END_IGNORE_DEPRECATIONS
  /* At a scale above 1, GDK may round the other way by a pixel. */
  const int scale = gdk_surface_get_scale_factor (surface), slack = scale > 1 ? 1 : 0;
  int least_distance = G_MAXINT;
  GListModel *monitors = gdk_display_get_monitors (display);
  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++) {
    g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
    GdkRectangle area;
    gdk_monitor_get_geometry (monitor, &area);
    const GdkRectangle inside = move_into (
        anchor, (GdkRectangle){ area.x - left / scale + slack, area.y - top / scale + slack,
                                area.width - 2 * slack, area.height - 2 * slack });
    const int distance = ABS (inside.x - anchor.x) + ABS (inside.y - anchor.y);
    if (distance < least_distance) {
      least_distance = distance;
      nearest = inside;
    }
  }
#endif
  return nearest;
}

static gboolean present_within_sight (GdkPopup *popup, int width, int height,
                                      GdkPopupLayout *layout) {
  GdkSurface *parent = gdk_popup_get_parent (popup);
  const GdkRectangle whole = { 0, 0, gdk_surface_get_width (parent),
                               gdk_surface_get_height (parent) };
  const GdkRectangle anchor =
      move_onto_a_monitor (move_into (*gdk_popup_layout_get_anchor_rect (layout), whole), parent);
  GdkPopupLayout *moved = gdk_popup_layout_copy (layout);
  gdk_popup_layout_set_anchor_rect (moved, &anchor);
  const gboolean presented = plain_present (popup, width, height, moved);
  gdk_popup_layout_unref (moved);
  return presented;
}

/* The type of popups depends on the display, and shows only when the first is made. */
static gboolean realize_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                              gpointer user_data) {
  GtkWidget *widget = g_value_get_object (values);
  GdkSurface *surface =
      GTK_IS_NATIVE (widget) ? gtk_native_get_surface (GTK_NATIVE (widget)) : NULL;
  if (!GDK_IS_POPUP (surface))
    return TRUE;
  PopupMethods *methods = G_TYPE_INSTANCE_GET_INTERFACE (surface, GDK_TYPE_POPUP, PopupMethods);
  plain_present = methods->present;
  methods->present = present_within_sight;
  return FALSE;
}

void dio_popup_anchors_init (void) {
  if (gtk_get_minor_version () <= LAST_KNOWN_MINOR_VERSION)
    g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, realize_hook, NULL,
                                NULL);
}
