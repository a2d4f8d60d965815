#include "widgets/paned.h"

/* In pixels along the paned. */
typedef struct {
  int length, least, most, position; /* As last seen. */
  int wanted;                        /* The size that the child was last given on purpose. */
} Split;

/* Turns a position into the size of the child that keeps its size, and back. */
static int from_its_side (GtkPaned *paned, const Split *split, int value) {
  return gtk_paned_get_resize_start_child (paned) ? split->length - value : value;
}

/* GTK tells of a new position before it lays out the children, so nothing flickers. */
static void follow (GtkPaned *paned, GParamSpec *property, Split *split) {
  const Split before = *split;
  gboolean is_set;
  g_object_get (paned, "min-position", &split->least, "max-position", &split->most, "position",
                &split->position, "position-set", &is_set, NULL);
  split->length = gtk_widget_get_size (GTK_WIDGET (paned),
                                       gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
  if (is_set && (split->length != before.length || split->least != before.least ||
                 split->most != before.most)) {
    split->position =
        CLAMP (from_its_side (paned, split, split->wanted), split->least, split->most);
    gtk_paned_set_position (paned, split->position);
  } else if (!is_set || split->position != before.position) {
    split->wanted = from_its_side (paned, split, split->position);
  }
}

void dio_paned_keep_size (GtkPaned *paned) {
  Split *split = g_new0 (Split, 1);
  g_object_set_data_full (G_OBJECT (paned), "dio-split", split, g_free);
  follow (paned, NULL, split);
  g_signal_connect (paned, "notify::position", G_CALLBACK (follow), split);
  g_signal_connect (paned, "notify::min-position", G_CALLBACK (follow), split);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (follow), split);
}

static GtkSizeRequestMode get_constant_size (GtkWidget *bin) {
  return GTK_SIZE_REQUEST_CONSTANT_SIZE;
}

static void measure_child (GtkWidget *bin, GtkOrientation orientation, int for_size, int *least,
                           int *natural, int *least_baseline, int *natural_baseline) {
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (bin)), orientation, -1, least, natural, NULL,
                      NULL);
}

static void allocate_child (GtkWidget *bin, int width, int height, int baseline) {
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (bin)), width, height, -1, NULL);
}

void dio_paned_frame (AdwBin *bin) {
  gtk_widget_set_layout_manager (
      GTK_WIDGET (bin), gtk_custom_layout_new (get_constant_size, measure_child, allocate_child));
}
