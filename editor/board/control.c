/* One row of the board: a name, and a slider, a switch, a colour, a choice or a text. */
#include "board/board-private.h"

#include "types/idioms-internal.h"
#include "widgets/commit-entry.h"
#include "widgets/compat.h"
#include "widgets/number-text.h"
#include "widgets/popups.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define ROW_WIDTH 300
#define NAME_CHARS 10

typedef enum {
  FORM_SLIDER,
  FORM_SWITCH,
  FORM_COLOR,
  FORM_CHOICE,
  FORM_TEXT,
  FORM_SUMMARY, /* Only shows it. */
} Form;

struct _DioControl {
  GtkBox parent_instance;
  char *id, *name;
  Form form;
  guint part;
  GtkWidget *label, *input, *entry, *swatch, *learn;
  GdkRGBA color;
  gboolean is_filling, is_held;
};

G_DEFINE_FINAL_TYPE (DioControl, dio_control, GTK_TYPE_BOX)

static Form choose_form (const DioParameter *parameter) {
  const DioField *field = parameter->field;
  if (parameter->length == 0)
    return field != NULL && field->kind == DIO_KIND_STRING && !field->is_array ? FORM_TEXT
                                                                               : FORM_SUMMARY;
  if (field->kind == DIO_KIND_COLOR && parameter->length >= 3)
    return FORM_COLOR;
  if (field->kind == DIO_KIND_BOOL)
    return FORM_SWITCH;
  return field->kind == DIO_KIND_INT && dio_field_find (parameter->root, "Items") != NULL
             ? FORM_CHOICE
             : FORM_SLIDER;
}

/* Its field is NULL if the parameter has gone, or has become another kind. */
static DioParameter read_parameter (DioControl *self) {
  DioScene *scene;
  const DioObject *object = dio_board_find_object (self, self->id, &scene);
  DioParameter parameter =
      object != NULL ? dio_parameter_read (scene, object) : (DioParameter){ 0 };
  if (choose_form (&parameter) != self->form || (self->part > 0 && self->part >= parameter.length))
    parameter.field = NULL;
  return parameter;
}

static const char *get_path (const DioControl *self, const DioParameter *parameter) {
  return self->form == FORM_SLIDER ? parameter->parts[self->part]->path : parameter->field->path;
}

/* Takes `value`. */
static void set_value (DioControl *self, const DioParameter *parameter, DioValue *value) {
  DioScene *scene;
  g_autoptr (GArray) values = dio_parameter_values_new ();
  const DioParameterValue item = { dio_board_find_object (self, self->id, &scene),
                                   g_strdup (get_path (self, parameter)), value };
  g_array_append_val (values, item);
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), self->name);
  dio_board_set (self, values, label);
}

static void set_number (DioControl *self, double number) {
  g_auto (DioParameter) parameter = self->is_filling ? (DioParameter){ 0 } : read_parameter (self);
  if (parameter.field != NULL)
    set_value (
        self, &parameter,
        dio_parameter_spell (&parameter, self->part, dio_parameter_fit (&parameter, number)));
}

static void on_slid (DioControl *self) {
  set_number (self, gtk_range_get_value (GTK_RANGE (self->input)));
}

static void on_switched (DioControl *self) {
  set_number (self, gtk_switch_get_active (GTK_SWITCH (self->input)));
}

static void on_chosen (DioControl *self) {
  set_number (self, gtk_drop_down_get_selected (GTK_DROP_DOWN (self->input)));
}

static void on_typed (DioControl *self, const char *text) {
  g_auto (DioParameter) parameter = read_parameter (self);
  DioNumberChange change;
  if (parameter.field == NULL)
    return;
  if (self->form == FORM_TEXT) {
    set_value (self, &parameter, dio_value_new_string (text));
    return;
  }
  const double number =
      dio_number_change_parse (text, NULL, NULL, &change)
          ? (double) dio_number_change_apply (&change, parameter.numbers[self->part])
          : NAN;
  g_autofree char *refusal = g_strdup_printf (_ ("“%s” is not a number."), text);
  if (isfinite (number))
    set_number (self, number);
  else
    dio_board_say (self, refusal);
}

static void hold (DioControl *self, gboolean held) {
  if (self->is_held == held)
    return;
  self->is_held = held;
  dio_board_drag (self, held);
}

static void take_hold (DioControl *self) {
  hold (self, TRUE);
}

static void let_go (DioControl *self) {
  hold (self, FALSE);
}

/* A slider does not tell when it is dragged. */
static gboolean on_slider_event (DioControl *self, GdkEvent *event) {
  const GdkEventType type = gdk_event_get_event_type (event);
  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    take_hold (self);
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL ||
           type == GDK_GRAB_BROKEN)
    let_go (self);
  return GDK_EVENT_PROPAGATE;
}

static void on_color_picked (GObject *palette, GParamSpec *spec, DioControl *self) {
  g_auto (DioParameter) parameter = read_parameter (self);
  g_autoptr (GdkRGBA) color = NULL;
  if (parameter.field == NULL)
    return;
  g_object_get (palette, "rgba", &color, NULL);
  const double channels[] = { color->red, color->green, color->blue, color->alpha };
  DioValue *value = dio_value_copy (parameter.field->value);
  for (guint i = 0; i < parameter.length; i++)
    dio_value_put (value, parameter.parts[i]->path + strlen (parameter.field->path) + 1,
                   dio_parameter_spell (&parameter, i,
                                        parameter.field->bytes ? channels[i] * 255
                                                               : round (channels[i] * 1e4) / 1e4));
  set_value (self, &parameter, value);
}

static void open_palette (DioControl *self) {
  g_auto (DioParameter) parameter = read_parameter (self);
  GtkWidget *palette = dio_color_editor_new (parameter.length == 4);
  g_object_set (palette, "rgba", &self->color, NULL);
  g_signal_connect_object (palette, "notify::rgba", G_CALLBACK (on_color_picked), self, 0);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", palette, NULL);
  g_signal_connect_object (popover, "map", G_CALLBACK (take_hold), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (popover, "unmap", G_CALLBACK (let_go), self, G_CONNECT_SWAPPED);
  dio_popover_show_once (popover, self->input);
}

static void draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self) {
  gdk_cairo_set_source_rgba (cr, &DIO_CONTROL (self)->color);
  cairo_paint (cr);
}

static void on_learn (DioControl *self) {
  DioScene *scene;
  const DioBoardHost *host = dio_board_find_host (self);
  g_auto (DioParameter) parameter = read_parameter (self);
  if (parameter.field != NULL)
    host->learn (host->owner, dio_board_find_object (self, self->id, &scene),
                 get_path (self, &parameter));
}

static void show_name (DioControl *self, const DioParameter *parameter) {
  const gboolean is_axis = self->form == FORM_SLIDER && parameter->length > 1;
  g_autofree char *plain = dio_hide_tags (parameter->name);
  g_autofree char *name =
      g_strjoin (" ", plain, is_axis ? parameter->parts[self->part]->label : NULL, NULL);
  if (g_strcmp0 (name, self->name) == 0)
    return;
  g_free (self->name);
  self->name = g_steal_pointer (&name);
  gtk_label_set_text (GTK_LABEL (self->label), self->name);
  dio_set_tooltip (self->label, self->name);
  dio_set_accessible_name (self->input, self->name);
  if (self->entry != NULL)
    dio_set_accessible_name (self->entry, self->name);
  /* Translators: %s is a parameter. */
  g_autofree char *offer = g_strdup_printf (_ ("Learn OSC or MIDI for %s"), self->name);
  dio_set_accessible_name (self->learn, offer);
}

static void show_number (DioControl *self, const DioParameter *parameter) {
  const DioField *part = parameter->parts[self->part];
  const double number = parameter->numbers[self->part];
  g_autofree char *exact = dio_number_format_exact (part->value);
  g_autofree char *brief = dio_number_format_short (part->value, 3);
  dio_commit_entry_set_value (DIO_COMMIT_ENTRY (self->entry), exact, brief);
  if (self->is_held)
    return;
  const double low = fmin (fmin (parameter->minimum, parameter->maximum), number);
  const double high = fmax (fmax (parameter->minimum, parameter->maximum), number);
  const double magnitude = high > low ? round (log10 (high - low)) : 0;
  const gboolean is_whole = part->kind == DIO_KIND_INT;
  const double step = fmax (pow (10, magnitude - 2), is_whole);
  gtk_range_set_round_digits (GTK_RANGE (self->input),
                              is_whole ? 0 : (int) CLAMP (3 - magnitude, 0, 15));
  gtk_adjustment_configure (gtk_range_get_adjustment (GTK_RANGE (self->input)), number, low, high,
                            step, 10 * step, 0);
}

static void show_color (DioControl *self, const DioParameter *parameter) {
  float channels[4] = { 0, 0, 0, 1 };
  for (guint i = 0; i < parameter->length; i++)
    channels[i] = (float) CLAMP (parameter->numbers[i] / parameter->maximum, 0, 1);
  const GdkRGBA color = { channels[0], channels[1], channels[2], channels[3] };
  if (gdk_rgba_equal (&color, &self->color))
    return;
  self->color = color;
  g_autofree char *words = gdk_rgba_to_string (&color);
  dio_set_accessible_description (self->input, words);
  gtk_widget_queue_draw (self->swatch);
}

static void show_choice (DioControl *self, const DioParameter *parameter) {
  GPtrArray *texts = g_ptr_array_new ();
  DIO_VALUE_FOREACH (item, dio_field_find (parameter->root, "Items")->value)
    g_ptr_array_add (
        texts, (gpointer) (dio_value_get_string (item) != NULL ? dio_value_get_string (item) : ""));
  dio_board_choice_fill (GTK_DROP_DOWN (self->input), texts);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->input),
                              (guint) CLAMP (parameter->numbers[0], 0, G_MAXINT));
}

static void show_value (DioControl *self, const DioParameter *parameter) {
  const DioValue *value = parameter->field->value;
  g_autofree char *summary = self->form == FORM_SUMMARY ? dio_value_summarize (value) : NULL;
  if (self->form == FORM_SLIDER)
    show_number (self, parameter);
  else if (self->form == FORM_SWITCH)
    gtk_switch_set_active (GTK_SWITCH (self->input), dio_value_get_bool (value));
  else if (self->form == FORM_COLOR)
    show_color (self, parameter);
  else if (self->form == FORM_CHOICE)
    show_choice (self, parameter);
  else if (self->form == FORM_TEXT)
    dio_commit_entry_set_value (DIO_COMMIT_ENTRY (self->input), dio_value_get_string (value), NULL);
  else
    gtk_label_set_text (GTK_LABEL (self->input), summary);
}

void dio_control_update (DioControl *self) {
  g_auto (DioParameter) parameter = read_parameter (self);
  const DioBoardHost *host = dio_board_find_host (self);
  if (parameter.root == NULL)
    return;
  if (parameter.field != NULL || self->form == FORM_SUMMARY)
    show_name (self, &parameter);
  gtk_widget_set_visible (self->learn, host->learn != NULL &&
                                           !dio_scene_is_playing (host->get_scene (host->owner)));
  gtk_widget_set_sensitive (self->learn, parameter.length > 0);
  self->is_filling = TRUE;
  if (parameter.field != NULL)
    show_value (self, &parameter);
  self->is_filling = FALSE;
}

static GtkWidget *follow (DioControl *self, gpointer widget, const char *signal,
                          GCallback handler) {
  g_signal_connect_object (widget, signal, handler, self, G_CONNECT_SWAPPED);
  return widget;
}

static GtkWidget *new_slider (DioControl *self) {
  GtkWidget *slider = gtk_scale_new (GTK_ORIENTATION_HORIZONTAL, NULL);
  GtkEventController *events = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_object (events, "event", G_CALLBACK (on_slider_event), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (slider, events);
  follow (self, slider, "unmap", G_CALLBACK (let_go));
  self->entry = follow (self, dio_commit_entry_new (""), "commit", G_CALLBACK (on_typed));
  g_object_set (self->entry, "width-chars", 5, "max-width-chars", 5, "hexpand", FALSE, "xalign",
                1.0, NULL);
  gtk_widget_add_css_class (self->entry, "numeric");
  return follow (self, slider, "value-changed", G_CALLBACK (on_slid));
}

static GtkWidget *new_input (DioControl *self) {
  switch (self->form) {
  case FORM_SLIDER:
    return new_slider (self);
  case FORM_SWITCH:
    return follow (self, g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_START, NULL),
                   "notify::active", G_CALLBACK (on_switched));
  case FORM_COLOR:
    self->swatch = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", 14, NULL);
    gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->swatch), draw_swatch, self, NULL);
    return follow (self, g_object_new (GTK_TYPE_BUTTON, "child", self->swatch, NULL), "clicked",
                   G_CALLBACK (open_palette));
  case FORM_CHOICE:
    return follow (self, dio_board_choice_new (""), "notify::selected", G_CALLBACK (on_chosen));
  case FORM_TEXT:
    return follow (self, dio_commit_entry_new (""), "commit", G_CALLBACK (on_typed));
  default:
    return dio_label_new (PANGO_ELLIPSIZE_END, "dim-label");
  }
}

static DioControl *new_control (const DioObject *parameter, Form form, guint part) {
  DioControl *self =
      g_object_new (DIO_TYPE_CONTROL, "spacing", 6, "width-request", ROW_WIDTH, NULL);
  GtkWidget *widget = GTK_WIDGET (self);
  self->id = g_strdup (dio_object_get_id (parameter));
  self->form = form;
  self->part = part;
  self->label = dio_box_add (widget, dio_label_new (PANGO_ELLIPSIZE_MIDDLE, NULL));
  g_object_set (self->label, "width-chars", NAME_CHARS, "max-width-chars", NAME_CHARS, NULL);
  self->input = dio_box_add (widget, new_input (self));
  g_object_set (self->input, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  if (self->entry != NULL)
    dio_box_add (widget, self->entry);
  self->learn =
      dio_box_add (widget, dio_flat_button_new ("dio-fader-symbolic", _ ("Learn OSC or MIDI")));
  g_object_set (self->learn, "valign", GTK_ALIGN_CENTER, "visible", FALSE, NULL);
  follow (self, self->learn, "clicked", G_CALLBACK (on_learn));
  return self;
}

void dio_controls_add (GPtrArray *controls, const DioScene *scene, const DioObject *parameter) {
  g_auto (DioParameter) now = dio_parameter_read (scene, parameter);
  const Form form = choose_form (&now);
  for (guint part = 0; part < (form == FORM_SLIDER ? now.length : 1); part++)
    g_ptr_array_add (controls, new_control (parameter, form, part));
}

static void dio_control_finalize (GObject *object) {
  g_free (DIO_CONTROL (object)->id);
  g_free (DIO_CONTROL (object)->name);
  G_OBJECT_CLASS (dio_control_parent_class)->finalize (object);
}

static void dio_control_class_init (DioControlClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_control_finalize;
}

static void dio_control_init (DioControl *self) {
}
