#include "widgets/panel-bar.h"

/* In pixels. */
#define GAP 3
#define USABLE_TOOLS_WIDTH 150 /* A search field or a label can shrink further, but to no use. */

typedef struct {
  int min_width, width, height;
} Size;

static Size get_size (GtkWidget *widget) {
  Size size = { 0 };
  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, &size.min_width, &size.width, NULL,
                      NULL);
  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, -1, NULL, &size.height, NULL, NULL);
  return size;
}

static gboolean is_stacked (Size tabs, Size tools, int width) {
  const int needed = MAX (tools.min_width, MIN (tools.width, USABLE_TOOLS_WIDTH));
  return needed > 0 && width >= 0 && tabs.width + GAP + needed > width;
}

static GtkSizeRequestMode get_request_mode (GtkWidget *bar) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure (GtkWidget *bar, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline) {
  const Size tabs = get_size (gtk_widget_get_first_child (bar));
  const Size tools = get_size (gtk_widget_get_last_child (bar));
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = MAX (tabs.min_width, tools.min_width);
  else if (is_stacked (tabs, tools, for_size))
    *minimum = tools.height + GAP + tabs.height;
  else
    *minimum = MAX (tabs.height, tools.height);
  *natural = *minimum;
}

static void allocate (GtkWidget *bar, int width, int height, int baseline) {
  GtkWidget *first = gtk_widget_get_first_child (bar), *last = gtk_widget_get_last_child (bar);
  const Size tabs = get_size (first), tools = get_size (last);
  const gboolean stacked = is_stacked (tabs, tools, width);
  const gboolean mirrored = gtk_widget_get_direction (bar) == GTK_TEXT_DIR_RTL;
  const int top = stacked ? tools.height + GAP : 0, taken = stacked ? 0 : tabs.width + GAP;
  const int shown = CLAMP (width, tabs.min_width, tabs.width);
  gtk_widget_size_allocate (
      first, &(GtkAllocation){ mirrored ? width - shown : 0, top, shown, height - top }, -1);
  if (gtk_widget_should_layout (last))
    gtk_widget_size_allocate (last,
                              &(GtkAllocation){ mirrored ? 0 : taken, 0, MAX (width - taken, 0),
                                                stacked ? tools.height : height },
                              -1);
}

void dio_panel_bar_arrange (GtkWidget *bar) {
  gtk_widget_set_layout_manager (bar, gtk_custom_layout_new (get_request_mode, measure, allocate));
}
