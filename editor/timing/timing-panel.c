#include "timing/timing-panel.h"

#include "play/play.h"
#include "widgets/icons.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

#define MAX_SELECTED 100

struct _DioTimingPanel {
  DioListPanel parent_instance;
  double total; /* Milliseconds. */
  GtkWidget *total_label;
};

G_DEFINE_FINAL_TYPE (DioTimingPanel, dio_timing_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioTimingRow, dio_timing_row, "timing/timing-row.ui", *icon, *name, *count, *time,
                *share)

/* Each row is a DioTiming. The first is empty, and names the columns. */
static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  DioTimingPanel *self = DIO_TIMING_PANEL (panel);
  const GArray *timings = dio_session_get_timings (session);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  if (timings->len > 0)
    g_ptr_array_add (lines, g_new0 (DioTiming, 1));
  self->total = 0;
  DIO_ARRAY_FOREACH (const DioTiming, timing, timings) {
    self->total += timing->milliseconds;
    g_ptr_array_add (lines, g_memdup2 (timing, sizeof *timing));
  }
  g_autofree char *total = g_strdup_printf (_ ("%.3f ms a frame"), self->total);
  gtk_label_set_text (GTK_LABEL (self->total_label), lines->len > 0 ? total : "");
  return lines;
}

static gboolean is_same (gconstpointer a, gconstpointer b) {
  return ((const DioTiming *) a)->type == ((const DioTiming *) b)->type;
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioTimingRow *row = view;
  const gboolean is_heading = position == 0;
  dio_set_css_class (view, "dim-label", is_heading);
  gtk_widget_set_opacity (row->icon, !is_heading);
  gtk_widget_set_opacity (row->share, !is_heading);
  if (is_heading) {
    gtk_label_set_text (GTK_LABEL (row->name), _ ("Type"));
    gtk_label_set_text (GTK_LABEL (row->count), _ ("Instances"));
    gtk_label_set_text (GTK_LABEL (row->time), _ ("Each Frame"));
    return g_strdup (_ ("Type"));
  }
  const DioTiming *timing = data;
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
static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  DioSession *live = dio_session_get_live (session);
  const DioType *type = ((const DioTiming *) dio_list_panel_get_row (panel, position))->type;
  if (live == NULL || type == NULL)
    return;
  const DioScene *scene = dio_session_get_scene (live);
  const DioSpan span = dio_scene_get_span (scene, type);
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
  panel_class->is_same = is_same;
  panel_class->new_view = dio_timing_row_new;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_timing_panel_init (DioTimingPanel *self) {
  DioListPanel *panel = DIO_LIST_PANEL (self);
  dio_set_accessible_name (GTK_WIDGET (self), _ ("Time by Type"));
  dio_list_panel_set_placeholder (panel, _ ("Play the scene to see which types take its time"));
  self->total_label = dio_box_add (dio_list_panel_get_tools (panel),
                                   dio_label_new (PANGO_ELLIPSIZE_END, "numeric"));
  gtk_widget_set_margin_end (self->total_label, 6);
}
