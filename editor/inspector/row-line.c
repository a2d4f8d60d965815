/* A row's first line: the title, and beside it the editor. */
#include "inspector/row.h"

#include <glib/gi18n.h>

/* In pixels. The style sheet has the same indent. */
#define INDENT 8
#define ARROW_WIDTH 14
#define MAX_INDENTS 6
#define INDEX_WIDTH 44
#define MIN_TITLE_WIDTH 56
#define MAX_TITLE_WIDTH 200
#define TITLE_SHARE 0.37
#define MAX_TITLE_SHARE 0.5
#define MAX_WORD_LENGTH 16 /* In characters. */

/* Editors begin in one column, however deep their rows lie. */
static int get_title_width (const DioRow *row, int width) {
  if (row->kind->is_shelf)
    return width;
  if (row->is_item && row->kind->form == DIO_ROW_LEAF)
    return INDEX_WIDTH;
  const int indent = (int) MIN (row->depth, MAX_INDENTS) * INDENT;
  const int column = MIN ((int) ((width + indent) * TITLE_SHARE), MAX_TITLE_WIDTH);
  return MAX (column - indent, MIN_TITLE_WIDTH);
}

static int measure_minimum (GtkWidget *widget, GtkOrientation orientation, int for_size) {
  int minimum = 0;
  gtk_widget_measure (widget, orientation, for_size, &minimum, NULL, NULL, NULL);
  return minimum;
}

static int measure_longest_word (GtkWidget *label) {
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (label, gtk_label_get_text (GTK_LABEL (label)));
  int width = 0;
  pango_layout_set_width (layout, 1); /* Each word gets a line. */
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width + 1;
}

/* The title takes room from the editor where a word would not fit in the column, and gives what it
 * can spare to four numbers side by side. */
static int divide (DioRow *row, int width) {
  const int narrowest = measure_minimum (row->title, GTK_ORIENTATION_HORIZONTAL, -1);
  int wanted = get_title_width (row, width);
  if (!row->is_item) {
    if (row->word_width == 0)
      row->word_width = measure_longest_word (row->label);
    const int around = narrowest - measure_minimum (row->label, GTK_ORIENTATION_HORIZONTAL, -1) +
                       (row->arrow == NULL ? ARROW_WIDTH : 0);
    const int for_words = MIN (around + row->word_width, (int) (width * MAX_TITLE_SHARE));
    if (row->is_crowded)
      wanted = MIN (wanted, MAX (for_words, MIN_TITLE_WIDTH));
    else if (!row->stands_in || dio_row_get_declared (row) != NULL)
      wanted = MAX (wanted, for_words);
  }
  const int room = width - measure_minimum (row->editor, GTK_ORIENTATION_HORIZONTAL, -1);
  return MAX (MIN (wanted, room), narrowest);
}

static GtkSizeRequestMode get_request_mode (GtkWidget *line) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void measure (GtkWidget *line, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline) {
  DioRow *row = DIO_ROW (gtk_widget_get_parent (line));
  const int editor = measure_minimum (row->editor, orientation, -1);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = editor + measure_minimum (row->title, orientation, -1);
  else if (for_size < 0)
    *minimum = editor;
  else
    *minimum = MAX (editor, measure_minimum (row->title, orientation, divide (row, for_size)));
  *natural = *minimum;
}

static void allocate (GtkWidget *line, int width, int height, int baseline) {
  DioRow *row = DIO_ROW (gtk_widget_get_parent (line));
  const int title = divide (row, width);
  const gboolean mirrored = gtk_widget_get_direction (line) == GTK_TEXT_DIR_RTL;
  gtk_widget_size_allocate (row->title,
                            &(GtkAllocation){ mirrored ? width - title : 0, 0, title, height }, -1);
  gtk_widget_size_allocate (row->editor,
                            &(GtkAllocation){ mirrored ? 0 : title, 0, width - title, height }, -1);
}

static void toggle_fold (DioRow *row) {
  dio_row_unfold (row, !row->unfolded);
}

static void show_menu (GtkWidget *anchor, DioRow *row) {
  dio_row_show_menu (row, anchor);
}

static void right_clicked (GtkGesture *click, int presses, double x, double y, DioRow *row) {
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  dio_row_show_menu (row, row->title);
}

static char *make_tooltip (const DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  if (dio_row_get_declared (row) != NULL)
    return g_strjoin ("\n", dio_row_get_declared (row)->name, dio_row_get_declared (row)->spelling,
                      NULL);
  if (row->stands_in)
    return g_strjoin ("\n", row->name, dio_row_get_field (row->outer, 0)->type_name, field->blurb,
                      NULL);
  if (row->kind == &dio_not_nap_row)
    return g_strdup (_ ("NAP does not read these; they count only in Diorama."));
  if (row->is_item || row->kind->is_shelf)
    return NULL;
  return g_strjoin ("\n", field->label, field->blurb, NULL);
}

/* A line never breaks inside a word, so a label with one too long for any title stays on one. */
static gboolean can_wrap (const char *text) {
  g_auto (GStrv) words = g_strsplit_set (text, " -", -1);
  for (char **word = words; *word != NULL; word++)
    if (g_utf8_strlen (*word, -1) > MAX_WORD_LENGTH)
      return FALSE;
  return g_strv_length (words) > 1;
}

void dio_row_update_title (DioRow *row) {
  g_autofree char *index = g_strdup_printf ("%u", row->position);
  const gboolean is_named = row->kind->is_shelf || row->stands_in;
  const char *text = row->is_item ? index
                     : is_named   ? row->name
                                  : dio_row_get_field (row, 0)->label;
  const gboolean wraps = !row->stands_in && can_wrap (text);
  g_object_set (row->label, "label", text, "wrap", wraps, "lines", wraps ? 2 : -1, "ellipsize",
                wraps ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE, NULL);
  row->word_width = 0;
  g_autofree char *tooltip = make_tooltip (row);
  dio_set_tooltip (row->title, tooltip);
  if (row->arrow == NULL)
    return;
  /* Translators: names the button that folds and unfolds a property. */
  g_autofree char *label = g_strdup_printf (_ ("Contents of %s"), row->name);
  dio_set_accessible_name (gtk_widget_get_first_child (row->title), label);
}

static void build_title (DioRow *row) {
  /* The editor bears the name, so that there is one of it. */
  row->label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                    "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_widget_add_css_class (row->label, "name");
  if (row->kind->form == DIO_ROW_FOLDING || row->stands_in) {
    GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
    row->arrow = dio_box_add (box, dio_widget_with_class (gtk_image_new (), "arrow"));
    dio_box_add (box, row->label);
    GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, NULL);
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (toggle_fold), row);
    dio_box_add (row->title, dio_widget_with_class (button, "fold"));
  } else {
    dio_box_add (row->title, row->label);
  }
  dio_row_update_title (row);

  if (dio_row_is_correctable (row)) {
    GtkWidget *badge = dio_icon_button_new ("dio-unknown-symbolic", _ ("Kind of %s"), row->name);
    gtk_widget_set_focusable (badge, DIO_KIND_IS_LINK (dio_row_get_field (row, 0)->kind));
    g_signal_connect (badge, "clicked", G_CALLBACK (show_menu), row);
    dio_box_add (row->title, dio_widget_with_class (badge, "badge"));
  }
}

GtkWidget *dio_row_add_button (DioRow *row, GtkWidget *button, void (*clicked) (DioRow *row)) {
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), row);
  return dio_box_add (row->editor, button);
}

static void drop_item (GtkWidget *dragged, GtkWidget *onto) {
  dio_row_move_item (DIO_ROW (dragged), DIO_ROW (onto)->position);
}

static void add_item_buttons (DioRow *row) {
  GtkWidget *handle = dio_icon_button_new ("list-drag-handle-symbolic", _ ("Move %s"), row->name);
  g_signal_connect (handle, "clicked", G_CALLBACK (show_menu), row);
  dio_widget_make_reorderable (GTK_WIDGET (dio_row_get_item (row)),
                               dio_box_add (row->editor, handle), NULL, drop_item);
  /* The value needs the room, and the handle's menu removes too. */
  if (!row->stands_in)
    dio_row_add_button (row,
                        dio_icon_button_new ("list-remove-symbolic", _ ("Remove %s"), row->name),
                        dio_row_remove_item);
}

void dio_row_build_line (DioRow *row) {
  row->line = dio_box_add (GTK_WIDGET (row), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  gtk_widget_add_css_class (row->line, "line");
  row->title = dio_box_add (row->line, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  gtk_widget_add_css_class (row->title, "caption-area");
  row->editor = dio_box_add (row->line, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  gtk_widget_set_valign (row->editor, GTK_ALIGN_CENTER);
  gtk_widget_set_layout_manager (row->line,
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
  dio_set_css_class (row->line, "shelf", row->kind->is_shelf);
  dio_set_css_class (row->line, "not-nap", row->kind == &dio_not_nap_row);
  dio_set_css_class (GTK_WIDGET (row), "deep", row->depth >= MAX_INDENTS);

  build_title (row);
  if (row->kind->build != NULL)
    row->kind->build (row, row->state);
  if (dio_row_get_item (row) != NULL)
    add_item_buttons (row);
  else if (dio_row_get_declared (row) != NULL)
    dio_row_add_declared_button (row);

  GtkGesture *click = gtk_gesture_click_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect (click, "pressed", G_CALLBACK (right_clicked), row);
  gtk_widget_add_controller (row->line, GTK_EVENT_CONTROLLER (click));
}
