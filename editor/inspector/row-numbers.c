/* Rows of one number, of a vector's axes side by side, and of a matrix in a grid. */
#include "inspector/number-entry.h"
#include "inspector/row.h"
#include "widgets/number-text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define DIGITS_ALONE 6
#define DIGITS_OF_A_DOUBLE 15
#define DIGITS_ON_AN_AXIS 4
#define PIXELS_FOR_A_RANGE 200

/* How the numbers of a row are read, bounded and written. */
typedef struct {
  gboolean whole;   /* Always integers. */
  gboolean guessed; /* Integers, until a fraction is typed. */
  gboolean single;  /* Known to be 32-bit floats. */
  gboolean wide;    /* Known to be doubles. */
  long double minimum, maximum;
  double step;
  const char *unit;
} NumberFormat;

typedef struct {
  GtkWidget *entries[16];
  guint length;
  double drag_step; /* Zero outside a drag. */
} NumberState;

typedef struct {
  DioNumberChange change;
  NumberFormat format;
  gboolean bounded;
  const char *text; /* What was typed, if it was. */
} NumberEdit;

static const DioField *get_number_field (const DioRow *row, guint index) {
  const DioField *field = dio_row_get_field (row, 0);
  if (row->kind == &dio_matrix_row) {
    const DioField *column = g_ptr_array_index (field->children, index % field->children->len);
    return g_ptr_array_index (column->children, index / field->children->len);
  }
  return row->kind == &dio_vector_row ? g_ptr_array_index (field->children, index) : field;
}

static double guess_step (const NumberFormat *format, double number) {
  if (format->minimum > -DBL_MAX && format->maximum < FLT_MAX)
    return MIN (
        pow (10, round (log10 ((double) (format->maximum - format->minimum) / PIXELS_FOR_A_RANGE))),
        1);
  if (format->whole || format->guessed)
    return 0.1;
  const double magnitude = number != 0 ? floor (log10 (fabs (number))) : 0;
  return pow (10, magnitude < -1 ? magnitude - 1 : MAX (magnitude, 0) - 2);
}

/* Dragging stops where the integer's own type ends. */
static void bound_by_bits (NumberFormat *format, const DioProperty *property) {
  const gboolean is_unsigned = (property->flags & DIO_PROPERTY_UNSIGNED) != 0;
  const long double count = ldexpl (1, property->bits != 0 ? (int) property->bits : 32);
  format->minimum = MAX (format->minimum, is_unsigned ? 0 : -count / 2);
  format->maximum = MIN (format->maximum, (is_unsigned ? count : count / 2) - 1);
}

static NumberFormat get_format (const DioRow *row, guint index) {
  const DioField *field = get_number_field (row, index);
  const gboolean is_channel = row->outer->kind == &dio_color_row;
  const DioField *whole = dio_row_get_field (is_channel ? row->outer : row, 0);
  const DioProperty *property = whole->property;
  const gboolean integer = field->kind == DIO_KIND_INT;
  const gboolean guessed = integer && property == NULL && !field->corrected;
  NumberFormat format = { .whole = integer && !guessed,
                          .guessed = guessed,
                          .single = property != NULL && property->bits != 64,
                          .wide = property != NULL && property->bits == 64 && !integer,
                          .minimum = -DBL_MAX,
                          .maximum = DBL_MAX };
  if (property != NULL && property->minimum < property->maximum) {
    format.minimum = property->minimum;
    format.maximum = property->maximum;
  } else if (is_channel) {
    format.minimum = 0;
    format.maximum = whole->bytes ? 255 : 1;
  } else if (property != NULL && (property->flags & DIO_PROPERTY_UNSIGNED)) {
    format.minimum = 0;
  }
  format.unit = property != NULL ? property->unit : NULL;
  format.step = property != NULL && property->step > 0
                    ? property->step
                    : guess_step (&format, dio_value_get_number (field->value));
  if (integer && property != NULL)
    bound_by_bits (&format, property);
  return format;
}

/* Drops the noise that arithmetic leaves in the last digits. */
static long double tidy (long double number) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", (double) number), NULL);
}

static DioValue *make_value (const NumberEdit *edit, const DioValue *old) {
  const NumberFormat *format = &edit->format;
  const long double before =
      format->wide ? dio_value_get_number (old) : dio_number_from_value (old);
  long double number = dio_number_change_apply (&edit->change, before);
  /* A number that is out of bounds already does not jump at the first pixel. */
  if (edit->bounded)
    number = CLAMP (number, MIN (format->minimum, before), MAX (format->maximum, before));
  if (format->whole || (format->guessed && (edit->bounded || number == roundl (number))))
    return dio_number_to_integer_value (number);
  if (edit->change.operation != '=')
    number = tidy (number);
  if (dio_value_get_kind (old) == DIO_VALUE_NUMBER && (double) number == (double) before)
    return dio_value_copy (old);
  if (format->single)
    return fabsl (number) <= FLT_MAX ? dio_value_new_float ((float) number) : NULL;
  return dio_number_to_decimal_value (number);
}

static gboolean change_number (const DioEditable *editable, const char *path, gconstpointer data,
                               GError **error) {
  const NumberEdit *edit = data;
  g_autoptr (DioValue) old = dio_editable_read (editable, path);
  g_autoptr (DioValue) value = make_value (edit, old);
  if (value == NULL) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("That number is too large."));
    return FALSE;
  }
  /* A drag that ends where it began is no reason for an override. */
  if (edit->bounded && old != NULL && dio_value_equal (old, value))
    return TRUE;
  return dio_editable_set_picked (editable, path, value, error);
}

static gboolean change_ranked_number (const DioEditable *editable, const char *path,
                                      const DioRank *rank, gconstpointer data, GError **error) {
  NumberEdit edit = *(const NumberEdit *) data;
  if (dio_number_change_parse (edit.text, edit.format.unit, rank, &edit.change))
    return change_number (editable, path, &edit, error);
  g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("“%s” is not a number where i is %u."),
               edit.text, rank->index);
  return FALSE;
}

static guint find_entry (const NumberState *state, const GtkWidget *entry) {
  guint index = 0;
  while (state->entries[index] != entry)
    index++;
  return index;
}

/* The caller frees it. */
static char *make_name (const DioRow *row, guint index) {
  const guint size = dio_row_get_field (row, 0)->children->len;
  if (row->kind == &dio_matrix_row)
    /* Translators: one number of the matrix %s. */
    return g_strdup_printf (_ ("%s Row %u Column %u"), row->name, index / size, index % size);
  if (row->kind != &dio_vector_row)
    return g_strdup (row->name);
  return g_strdup_printf ("%s %s", row->name, get_number_field (row, index)->label);
}

static void run_edit (DioRow *row, guint index, const NumberEdit *edit) {
  g_autofree char *name = make_name (row, index);
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), name);
  g_autofree char *path = g_strdup (get_number_field (row, index)->path);
  if (edit->change.varies)
    dio_sheet_edit_ranked (row->sheet, label, path, change_ranked_number, edit);
  else
    dio_sheet_edit (row->sheet, label, path, change_number, edit);
}

static void committed (GtkWidget *entry, const char *text, DioRow *row) {
  if (row->sheet->frozen)
    return;
  const guint index = find_entry (row->state, entry);
  NumberEdit edit = { .format = get_format (row, index), .text = text };
  const DioRank first = { 0, row->sheet->subjects->len };
  if (dio_number_change_parse (text, edit.format.unit, &first, &edit.change)) {
    run_edit (row, index, &edit);
  } else if (*text != '\0') {
    g_autofree char *message = g_strdup_printf (_ ("“%s” is not a number."), text);
    dio_session_say (row->sheet->session, message);
  }
}

static void drag_began (GtkWidget *entry, DioRow *row) {
  NumberState *state = row->state;
  state->drag_step = get_format (row, find_entry (state, entry)).step;
  dio_sheet_begin_drag (row->sheet);
}

static void moved (GtkWidget *entry, double steps, DioRow *row) {
  const NumberState *state = row->state;
  const guint index = find_entry (state, entry);
  NumberEdit edit = { .format = get_format (row, index), .bounded = TRUE };
  double distance = steps * (state->drag_step > 0 ? state->drag_step : edit.format.step);
  if (state->drag_step == 0 && (edit.format.whole || edit.format.guessed))
    distance = copysign (ceil (fabs (steps) / 10), steps);
  edit.change = (DioNumberChange){ '+', distance };
  run_edit (row, index, &edit);
}

static void drag_ended (GtkWidget *entry, gboolean keep, DioRow *row) {
  ((NumberState *) row->state)->drag_step = 0;
  dio_sheet_end_drag (row->sheet, keep);
}

static void build (DioRow *row, gpointer data) {
  NumberState *state = data;
  const gboolean is_vector = row->kind == &dio_vector_row;
  const int size = (int) dio_row_get_field (row, 0)->children->len;
  GtkGrid *grid = NULL;
  row->is_crowded =
      is_vector && size == 4 && (row->stands_in || dio_row_get_declared (row) != NULL);
  if (row->kind == &dio_matrix_row) {
    grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, "column-homogeneous",
                         TRUE, NULL);
    gtk_widget_set_direction (dio_box_add (row->editor, GTK_WIDGET (grid)), GTK_TEXT_DIR_LTR);
  }
  state->length = grid != NULL ? size * size : is_vector ? size : 1;
  for (guint i = 0; i < state->length; i++) {
    g_autofree char *name = make_name (row, i);
    GtkWidget *entry = state->entries[i] = dio_number_entry_new (name);
    if (grid != NULL)
      gtk_grid_attach (grid, entry, (int) i % size, (int) i / size, 1, 1);
    else
      dio_box_add (row->editor, entry);
    const char *path = get_number_field (row, i)->path;
    const char *axis = strchr ("xyzw", path[strlen (path) - 1]);
    if (is_vector && axis != NULL)
      dio_number_entry_set_axis (DIO_NUMBER_ENTRY (entry), *axis == 'w' ? 3 : *axis - 'x');
    if (row->sheet->subjects->len > 1)
      dio_set_tooltip (
          entry, _ ("Try “2*i” or “360*i/n”: i counts from 0, and n is how many are selected"));
    g_object_set_data_full (G_OBJECT (entry), "path", g_strdup (path), g_free);
    g_signal_connect (entry, "commit", G_CALLBACK (committed), row);
    g_signal_connect (entry, "drag-began", G_CALLBACK (drag_began), row);
    g_signal_connect (entry, "moved", G_CALLBACK (moved), row);
    g_signal_connect (entry, "drag-ended", G_CALLBACK (drag_ended), row);
  }
}

static void update_entry (DioRow *row, guint index, GtkWidget *entry) {
  const DioField *field = get_number_field (row, index);
  const gboolean is_number = dio_value_get_kind (field->value) == DIO_VALUE_NUMBER;
  dio_set_css_class (entry, "error", !is_number);
  dio_widget_show_origin (entry, dio_row_find_origin (row, field->path));
  if (dio_row_is_mixed (row, field->path)) {
    dio_commit_entry_set_value (DIO_COMMIT_ENTRY (entry), NULL, NULL);
    return;
  }
  const NumberFormat format = get_format (row, index);
  g_autofree char *exact = !is_number    ? dio_value_to_json (field->value)
                           : format.wide ? dio_number_format_double (field->value)
                                         : dio_number_format_exact (field->value);
  g_autofree char *brief = NULL;
  if (is_number) {
    const char *unit = format.unit;
    g_autofree char *digits =
        dio_number_format_short (field->value, row->kind != &dio_number_row ? DIGITS_ON_AN_AXIS
                                               : format.wide                ? DIGITS_OF_A_DOUBLE
                                                                            : DIGITS_ALONE);
    const gboolean spaced = unit != NULL && *unit != ' ' && !g_str_equal (unit, "°");
    brief = g_strconcat (digits, spaced ? " " : "", unit, NULL);
  }
  dio_commit_entry_set_value (DIO_COMMIT_ENTRY (entry), exact, brief);
}

static void update (DioRow *row, gpointer data) {
  const NumberState *state = data;
  for (guint i = 0; i < state->length; i++)
    update_entry (row, i, state->entries[i]);
}

const DioRowKind dio_number_row = { .state_size = sizeof (NumberState),
                                    .build = build,
                                    .update = update };
const DioRowKind dio_vector_row = { .state_size = sizeof (NumberState),
                                    .build = build,
                                    .update = update };
const DioRowKind dio_matrix_row = { .state_size = sizeof (NumberState),
                                    .build = build,
                                    .update = update };
