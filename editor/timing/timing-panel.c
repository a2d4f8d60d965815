#include "timing/timing-panel.h"

#include "play/play.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define MAX_SELECTED 100

/* Row 0 holds the headings of the columns. */
struct _DioTimingPanel {
  DioListPanel parent_instance;
  double total; /* Milliseconds. */
  GtkWidget *total_label;
};

G_DEFINE_FINAL_TYPE (DioTimingPanel, dio_timing_panel, DIO_TYPE_LIST_PANEL)

typedef struct {
  GtkWidget *icon, *name, *count, *time, *share;
} Row;

static const DioTiming *get_timing (DioListPanel *panel, guint position) {
  return &g_array_index (dio_session_get_timings (dio_list_panel_get_session (panel)), DioTiming,
                         position - 1);
}

static guint reload (DioListPanel *panel) {
  DioTimingPanel *self = DIO_TIMING_PANEL (panel);
  const guint length = dio_session_get_timings (dio_list_panel_get_session (panel))->len;
  self->total = 0;
  for (guint position = 1; position <= length; position++)
    self->total += get_timing (panel, position)->milliseconds;
  g_autofree char *total = g_strdup_printf (_ ("%.3f ms a frame"), self->total);
  gtk_label_set_text (GTK_LABEL (self->total_label), length > 0 ? total : "");
  return length > 0 ? length + 1 : 0;
}

static GtkWidget *add_number (GtkBox *box) {
  GtkWidget *label = dio_label_new (PANGO_ELLIPSIZE_END, "numeric");
  g_object_set (label, "width-chars", 12, "max-width-chars", 12, "xalign", 1.0, NULL);
  return dio_box_add (GTK_WIDGET (box), label);
}

static gpointer build_row (DioListPanel *panel, GtkBox *box) {
  Row *row = g_new (Row, 1);
  row->icon = dio_box_add (GTK_WIDGET (box), gtk_image_new ());
  row->name = dio_box_add (GTK_WIDGET (box), dio_id_label_new (NULL, NULL));
  row->count = add_number (box);
  row->time = add_number (box);
  row->share = dio_box_add (GTK_WIDGET (box),
                            g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL));
  dio_set_accessible_name (row->share, _ ("Share of the Time"));
  return row;
}

static char *fill_row (DioListPanel *panel, gpointer widgets, guint position) {
  const Row *row = widgets;
  const gboolean is_heading = position == 0;
  dio_set_css_class (gtk_widget_get_parent (row->name), "dim-label", is_heading);
  gtk_widget_set_opacity (row->icon, !is_heading);
  gtk_widget_set_opacity (row->share, !is_heading);
  if (is_heading) {
    gtk_label_set_text (GTK_LABEL (row->name), _ ("Type"));
    gtk_label_set_text (GTK_LABEL (row->count), _ ("Instances"));
    gtk_label_set_text (GTK_LABEL (row->time), _ ("Each Frame"));
    return g_strdup (_ ("Type"));
  }
  const DioTiming *timing = get_timing (panel, position);
  const double total = DIO_TIMING_PANEL (panel)->total;
  const char *name =
      timing->type != NULL ? dio_type_get_label (timing->type) : _ ("World Matrices");
  g_autofree char *count = g_strdup_printf ("%'u", timing->count);
  g_autofree char *time = g_strdup_printf (_ ("%.3f ms"), timing->milliseconds);
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon), timing->type != NULL
                                                           ? dio_icon_for_type (timing->type)
                                                           : "dio-axes-world-symbolic");
  gtk_label_set_text (GTK_LABEL (row->name), name);
  gtk_label_set_text (GTK_LABEL (row->count), count);
  gtk_label_set_text (GTK_LABEL (row->time), time);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (row->share),
                                 total > 0 ? timing->milliseconds / total : 0);
  return g_strdup (name);
}

/* Selects the type's live instances. */
static void activate_row (DioListPanel *panel, guint position) {
  DioSession *live = dio_session_get_live (dio_list_panel_get_session (panel));
  if (live == NULL || position == 0 || get_timing (panel, position)->type == NULL)
    return;
  const DioScene *scene = dio_session_get_scene (live);
  const DioSpan span = dio_scene_get_span (scene, get_timing (panel, position)->type);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < MIN (span.length, MAX_SELECTED); i++) {
    const DioEntity entity = dio_instance_get_entity (scene, span.instances[i]);
    DioObject *object = DIO_HANDLE_IS_SET (entity)
                            ? dio_entity_get_object (scene, entity)
                            : dio_instance_get_object (scene, span.instances[i]);
    g_ptr_array_add (items, dio_item_new (live, object, entity));
  }
  dio_session_refresh (live);
  dio_session_set_selection (live, items);
}

static void dio_timing_panel_class_init (DioTimingPanelClass *klass) {
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "timings-changed";
  panel_class->reload = reload;
  panel_class->build_row = build_row;
  panel_class->fill_row = fill_row;
  panel_class->activate_row = activate_row;
}

static void dio_timing_panel_init (DioTimingPanel *self) {
  DioListPanel *panel = DIO_LIST_PANEL (self);
  dio_set_accessible_name (GTK_WIDGET (self), _ ("Time by Type"));
  dio_list_panel_set_placeholder (panel, _ ("Play the scene to see which types take its time"));
  self->total_label = dio_box_add (GTK_WIDGET (dio_list_panel_get_tools (panel)),
                                   dio_label_new (PANGO_ELLIPSIZE_END, "numeric"));
  gtk_widget_set_margin_end (self->total_label, 6);
}
