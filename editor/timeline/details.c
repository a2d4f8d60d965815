/* The popover in which the numbers of the selected keys are typed. */
#include "timeline/timeline-private.h"
#include "widgets/number-text.h"

typedef enum {
  PART_TIME,
  PART_VALUE,
  PART_TEXT,
  PART_IN_TIME,
  PART_IN_VALUE,
  PART_OUT_TIME,
  PART_OUT_VALUE,
} Part;

typedef struct {
  Part part;
  const char *text;
  DioNumberChange change;
} Typed;

static void set_part (DioLane *lane, DioKey *key, gconstpointer data) {
  const Typed *typed = data;
  const DioGrip grip = typed->part <= PART_IN_VALUE ? DIO_GRIP_IN : DIO_GRIP_OUT;
  const float *handle = grip == DIO_GRIP_IN ? key->in : key->out;
  if (typed->part == PART_TIME)
    key->time =
        CLAMP ((double) dio_number_change_apply (&typed->change, key->time), 0, DIO_MAX_KEY_TIME);
  else if (typed->part == PART_TEXT && lane->kind >= DIO_LANE_TEXT)
    key->text = g_intern_string (typed->text);
  else if (typed->part == PART_TEXT || lane->kind >= DIO_LANE_TEXT)
    return;
  else if (typed->part == PART_VALUE)
    key->value = (double) dio_number_change_apply (&typed->change, key->value);
  else if (typed->part == PART_IN_TIME || typed->part == PART_OUT_TIME)
    dio_key_move_handle (key, grip, (double) dio_number_change_apply (&typed->change, handle[0]),
                         handle[1]);
  else
    dio_key_move_handle (key, grip, handle[0],
                         (double) dio_number_change_apply (&typed->change, handle[1]));
}

/* Enter takes every entry that was changed, as one step. */
static void entered (GtkWidget *entry, DioTimelinePanel *self) {
  gboolean done = TRUE;
  dio_session_begin_step (self->session, _ ("Change Keys"));
  for (GtkWidget *child = gtk_widget_get_first_child (gtk_widget_get_parent (entry));
       child != NULL && done; child = gtk_widget_get_next_sibling (child)) {
    const char *shown = g_object_get_data (G_OBJECT (child), "shown");
    if (shown == NULL || g_str_equal (shown, gtk_editable_get_text (GTK_EDITABLE (child))))
      continue;
    Typed typed = { GPOINTER_TO_INT (g_object_get_data (G_OBJECT (child), "part")),
                    gtk_editable_get_text (GTK_EDITABLE (child)) };
    done =
        typed.part == PART_TEXT || dio_number_change_parse (typed.text, NULL, NULL, &typed.change);
    dio_set_css_class (child, "error", !done);
    done = done && dio_timeline_edit_keys (self, _ ("Change Keys"), set_part, &typed);
  }
  dio_session_end_step (self->session, done);
  if (done)
    gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (entry, GTK_TYPE_POPOVER)));
}

static void add_entry (DioTimelinePanel *self, GtkGrid *grid, int row, const char *label, Part part,
                       const char *text, double number) {
  char *shown = text != NULL ? g_strdup (text) : g_strdup_printf ("%.7g", number);
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", shown, "width-chars", 12, NULL);
  g_object_set_data_full (G_OBJECT (entry), "shown", shown, g_free);
  g_object_set_data (G_OBJECT (entry), "part", GINT_TO_POINTER (part));
  g_signal_connect_object (entry, "activate", G_CALLBACK (entered), self, 0);
  dio_set_accessible_name (entry, label);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                   0, row, 1, 1);
  gtk_grid_attach (grid, entry, 1, row, 1, 1);
}

void dio_timeline_show_details (DioTimelinePanel *self) {
  const DioLane *lane = NULL;
  const DioKey *key = NULL;
  DIO_POINTER_FOREACH (const DioLane, each, self->score->lanes)
    DIO_ARRAY_FOREACH (const DioKey, one, each->keys)
      if (one->is_selected && key == NULL)
        lane = each, key = one;
  if (key == NULL)
    return;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 12, NULL);
  add_entry (self, grid, 0, _ ("Key Time"), PART_TIME, NULL, key->time);
  if (lane->kind >= DIO_LANE_TEXT)
    add_entry (self, grid, 1, lane->kind == DIO_LANE_MARKERS ? _ ("Marker Name") : _ ("Key Value"),
               PART_TEXT, key->text, 0);
  else
    add_entry (self, grid, 1, _ ("Key Value"), PART_VALUE, NULL, key->value);
  if (key != dio_lane_get_key (lane, 0) && key[-1].easing == DIO_EASING_BEZIER) {
    add_entry (self, grid, 2, _ ("Left Handle Time"), PART_IN_TIME, NULL, key->in[0]);
    add_entry (self, grid, 3, _ ("Left Handle Value"), PART_IN_VALUE, NULL, key->in[1]);
  }
  if (key->easing == DIO_EASING_BEZIER) {
    add_entry (self, grid, 4, _ ("Right Handle Time"), PART_OUT_TIME, NULL, key->out[0]);
    add_entry (self, grid, 5, _ ("Right Handle Value"), PART_OUT_VALUE, NULL, key->out[1]);
  }
  dio_timeline_show_popover (
      self, g_object_new (GTK_TYPE_POPOVER, "child", grid, "position", GTK_POS_TOP, NULL));
}
