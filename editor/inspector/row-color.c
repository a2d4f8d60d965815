/* A colour: a swatch that opens a palette, its name as text, and inside the row its channels. */
#include "components/own-color-internal.h"
#include "inspector/row.h"
#include "widgets/commit-entry.h"
#include "widgets/compat.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHECKER_SIZE 5

typedef struct {
  GtkWidget *swatch, *entry;
  GdkRGBA shown;
  gboolean mixed;
  gboolean is_unset;  /* Its white stands for no color. */
  gboolean cancelled; /* The palette was closed by Escape. */
} ColorState;

typedef struct {
  float channels[4];
  guint length; /* With three, each subject keeps its own alpha. */
  const DioField *field;
  const char *text; /* An expression that gives each subject its channels, or NULL. */
} ColorEdit;

static guint count_channels (const DioRow *row) {
  return dio_row_get_field (row, 0)->children->len;
}

static GdkRGBA read_color (const DioField *field) {
  float channels[4] = { 0, 0, 0, 1 };
  for (guint i = 0; i < field->children->len; i++) {
    const DioField *channel = g_ptr_array_index (field->children, i);
    channels[i] =
        (float) CLAMP (dio_value_get_number (channel->value) / (field->bytes ? 255 : 1), 0, 1);
  }
  return (GdkRGBA){ channels[0], channels[1], channels[2], channels[3] };
}

static gboolean change_color (const DioEditable *editable, const char *path, gconstpointer data,
                              GError **error) {
  const ColorEdit *edit = data;
  g_autoptr (DioValue) color = dio_editable_read (editable, path);
  if (color == NULL)
    return TRUE;
  for (guint i = 0; i < edit->length; i++) {
    const char *inside =
        ((const DioField *) g_ptr_array_index (edit->field->children, i))->path + strlen (path) + 1;
    const DioValue *old = dio_value_lookup (color, inside);
    if (edit->field->bytes)
      dio_value_put (color, inside, dio_value_new_int (lroundf (edit->channels[i] * 255)));
    else if (old == NULL || (float) dio_value_get_number (old) != edit->channels[i])
      dio_value_put (color, inside, dio_value_new_float (roundf (edit->channels[i] * 1e4F) / 1e4F));
  }
  return dio_editable_set_picked (editable, path, color, error);
}

static gboolean change_ranked_color (const DioEditable *editable, const char *path,
                                     const DioRank *rank, gconstpointer data, GError **error) {
  ColorEdit edit = *(const ColorEdit *) data;
  if (dio_hsv_parse (edit.text, rank, edit.channels, NULL))
    return change_color (editable, path, &edit, error);
  g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("“%s” is not a color where i is %u."),
               edit.text, rank->index);
  return FALSE;
}

/* FALSE if the text is none. */
static gboolean set_hsv (DioRow *row, const char *text) {
  ColorEdit edit = { .length = 3, .field = dio_row_get_field (row, 0), .text = text };
  gboolean varies = FALSE;
  if (!dio_hsv_parse (text, &(DioRank){ 0, row->sheet->subjects->len }, edit.channels, &varies))
    return FALSE;
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), row->name);
  g_autofree char *path = g_strdup (row->path);
  if (varies)
    dio_sheet_edit_ranked (row->sheet, label, path, change_ranked_color, &edit);
  else
    dio_row_edit (row, change_color, &edit);
  return TRUE;
}

static void set_color (DioRow *row, const GdkRGBA *color, gboolean with_alpha) {
  const ColorEdit edit = { { color->red, color->green, color->blue, color->alpha },
                           with_alpha ? count_channels (row) : 3,
                           dio_row_get_field (row, 0) };
  dio_row_edit (row, change_color, &edit);
}

static void committed (GtkWidget *entry, const char *text, DioRow *row) {
  if (row->sheet->frozen)
    return;
  g_autofree char *name = g_strstrip (g_strdup (text));
  g_autofree char *hex = g_strconcat ("#", name + (*name == '#'), NULL);
  GdkRGBA color;
  if (gdk_rgba_parse (&color, hex)) {
    set_color (row, &color, strlen (hex) == strlen ("#rrggbbaa") || color.alpha < 1);
  } else if (gdk_rgba_parse (&color, name)) {
    set_color (row, &color, color.alpha < 1);
  } else if (*name != '\0' && !set_hsv (row, name)) {
    g_autofree char *message = g_strdup_printf (
        _ ("“%s” is not a color. Try “#ff8800”, “orange” or “hsv(30, 1, 1)”."), name);
    dio_session_say (row->sheet->session, message);
  }
}

static void palette_changed (GObject *palette, GParamSpec *spec, DioRow *row) {
  g_autoptr (GdkRGBA) color = NULL;
  g_object_get (palette, "rgba", &color, NULL);
  set_color (row, color, TRUE);
}

static gboolean palette_key_pressed (DioRow *row, guint key) {
  if (key == GDK_KEY_Escape)
    ((ColorState *) row->state)->cancelled = TRUE;
  return GDK_EVENT_PROPAGATE;
}

/* Not before it shows: a popover that cannot grab the pointer never does, and so never closes. */
static void palette_opened (DioRow *row) {
  dio_sheet_begin_drag (row->sheet);
}

static void palette_closed (DioRow *row) {
  dio_sheet_end_drag (row->sheet, !((ColorState *) row->state)->cancelled);
}

/* All that is tried while the palette is open shows at once, and makes one undo step. */
static void open_palette (DioRow *row) {
  ColorState *state = row->state;
  state->cancelled = FALSE;
  GtkWidget *palette = dio_color_editor_new (count_channels (row) == 4);
  g_object_set (palette, "rgba", &state->shown, NULL);
  g_signal_connect_object (palette, "notify::rgba", G_CALLBACK (palette_changed), row, 0);

  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", palette, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (palette_key_pressed), row,
                           G_CONNECT_SWAPPED);
  gtk_widget_add_controller (popover, keys);
  g_signal_connect_object (popover, "map", G_CALLBACK (palette_opened), row, G_CONNECT_SWAPPED);
  g_signal_connect_object (popover, "unmap", G_CALLBACK (palette_closed), row, G_CONNECT_SWAPPED);
  dio_popover_show (popover, row->editor);
}

static void draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const ColorState *state = data;
  cairo_set_source_rgb (cr, 0.8, 0.8, 0.8);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0.55, 0.55, 0.55);
  for (int y = 0; y < height; y += CHECKER_SIZE)
    for (int x = y % (2 * CHECKER_SIZE); x < width; x += 2 * CHECKER_SIZE)
      cairo_rectangle (cr, x, y, CHECKER_SIZE, CHECKER_SIZE);
  cairo_fill (cr);
  if (state->is_unset)
    return;
  gdk_cairo_set_source_rgba (cr, &state->shown);
  cairo_move_to (cr, 0, 0);
  cairo_line_to (cr, width, 0);
  if (!state->mixed)
    cairo_line_to (cr, width, height);
  cairo_line_to (cr, 0, height);
  cairo_fill (cr);
}

static void build (DioRow *row, gpointer data) {
  ColorState *state = data;
  state->swatch = gtk_drawing_area_new ();
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (state->swatch), draw_swatch, state, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", state->swatch, "hexpand", TRUE,
                                    "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  g_autofree char *label = g_strdup_printf (_ ("Choose %s"), row->name);
  dio_set_accessible_name (button, label);
  dio_row_add_button (row, dio_widget_with_class (button, "swatch"), open_palette);

  state->entry = dio_box_add (row->editor, dio_commit_entry_new (row->name));
  g_object_set (state->entry, "width-request", 86, "hexpand", FALSE, NULL);
  gtk_widget_add_css_class (state->entry, "numeric");
  if (row->sheet->subjects->len > 1)
    dio_set_tooltip (state->entry,
                     _ ("Try “hsv(360*i/n)”: i counts from 0, and n is how many are selected"));
  g_signal_connect (state->entry, "commit", G_CALLBACK (committed), row);
}

static void update (DioRow *row, gpointer data) {
  ColorState *state = data;
  const GdkRGBA color = state->shown = read_color (dio_row_get_field (row, 0));
  state->mixed = dio_row_is_mixed (row, row->path);
  state->is_unset =
      !state->mixed && dio_own_color_is_unset (dio_sheet_get_subject (row->sheet, 0)->object,
                                               row->path, dio_row_get_field (row, 0)->value);
  gtk_widget_queue_draw (state->swatch);
  g_autofree char *hex = g_strdup_printf ("#%02lx%02lx%02lx%02lx", lroundf (color.red * 255),
                                          lroundf (color.green * 255), lroundf (color.blue * 255),
                                          lroundf (color.alpha * 255));
  if (color.alpha == 1)
    hex[strlen ("#rrggbb")] = '\0';
  dio_commit_entry_set_value (DIO_COMMIT_ENTRY (state->entry),
                              state->mixed      ? NULL
                              : state->is_unset ? ""
                                                : hex,
                              state->is_unset ? _ ("None") : NULL);
  dio_widget_show_origin (state->entry, dio_row_find_origin (row, row->path));
}

const DioRowKind dio_color_row = {
  .form = DIO_ROW_FOLDING, .state_size = sizeof (ColorState), .build = build, .update = update
};
