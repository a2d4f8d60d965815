/* What a shader declares, one row each, on a shelf that takes the place of NAP's nested lists. One
 * with a value has that value's row. One without shows the material's value, or a preview value. */
#include "commands/shader.h"
#include "inspector/row.h"
#include "inspector/unset.h"
#include "session/shaders.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

#define BUTTON_KEY "dio-declared-button"
#define BADGE_KEY "dio-declared-badge"

gboolean dio_row_is_declared_list (const DioRow *row, const DioField *member) {
  const DioDeclarations *all = row->sheet->declarations;
  const char *slash = strrchr (member->path, '/');
  return all != NULL && !row->kind->is_shelf && g_str_equal (row->path, all->base) &&
         member->is_array &&
         g_strv_contains (DIO_DECLARED_LISTS, slash != NULL ? slash + 1 : member->path);
}

const DioDeclared *dio_row_get_declared (const DioRow *row) {
  const DioDeclarations *all = row->sheet->declarations;
  row = row->stands_in ? row->outer : row;
  return row->outer != NULL && row->outer->kind == &dio_declared_row && all != NULL &&
                 row->position < all->items->len
             ? &g_array_index (all->items, DioDeclared, row->position)
             : NULL;
}

/* That of the row, or of the one that it is a channel of. */
static const DioDeclared *find_around (const DioRow *row) {
  return dio_row_get_declared (row->outer->kind == &dio_color_row ? row->outer : row);
}

static const DioUniform *find_previewed (const DioRow *row) {
  const DioDeclared *declared = dio_path_is_unset (row->path) ? find_around (row) : NULL;
  return declared != NULL ? dio_sheet_find_previewed (row->sheet, declared) : NULL;
}

static gboolean has_changed_preview (const DioRow *row) {
  return find_previewed (row) != NULL &&
         row->sheet->declarations->shading->origins[find_around (row)->index] == DIO_ORIGIN_PREVIEW;
}

/* The shelf. */

static char *find_file (const DioRow *row) {
  return dio_object_find_shader_file (row->sheet->session, row->sheet->declarations->material);
}

static void edit_shader (DioRow *row) {
  g_autofree char *path = find_file (row);
  if (path != NULL)
    dio_open_in_text_editor (row->sheet->session, GTK_WIDGET (row), path);
}

static void build_shelf (DioRow *row, gpointer button) {
  *(GtkWidget **) button = dio_row_add_button (
      row, dio_icon_button_new ("document-edit-symbolic", "%s", _ ("Edit Shader")), edit_shader);
}

static void update_shelf (DioRow *row, gpointer button) {
  g_autofree char *path = find_file (row);
  gtk_widget_set_visible (*(GtkWidget **) button, path != NULL);
}

const DioRowKind dio_declared_row = { .form = DIO_ROW_FOLDING,
                                      .is_shelf = TRUE,
                                      .state_size = sizeof (GtkWidget *),
                                      .build = build_shelf,
                                      .update = update_shelf };

/* A row that only tells what lies beneath. */

static void build_summary (DioRow *row, gpointer label) {
  *(GtkWidget **) label = dio_box_add (row->editor, dio_id_label_new (NULL, "summary"));
}

static void update_summary (DioRow *row, gpointer label) {
  const DioDeclared *declared = dio_row_get_declared (row);
  const gboolean is_told = declared->length == 0 && declared->kind != DIO_DECLARED_UNIFORM;
  g_autoptr (DioValue) value =
      is_told ? dio_declarations_read_beneath (row->sheet->declarations, declared) : NULL;
  const char *id = dio_value_get_string (value);
  g_autofree char *number = is_told && id == NULL ? dio_number_format_exact (value) : NULL;
  dio_label_show_id (*(GtkWidget **) label, number != NULL              ? number
                                            : id != NULL && *id != '\0' ? id
                                                                        : declared->spelling);
}

static const DioRowKind summary_row = { .state_size = sizeof (GtkWidget *),
                                        .build = build_summary,
                                        .update = update_summary };

const DioField *dio_row_find_declared_field (const DioRow *shelf, guint index,
                                             const DioRowKind **kind) {
  const DioSheet *sheet = shelf->sheet;
  const DioDeclared *declared = &g_array_index (sheet->declarations->items, DioDeclared, index);
  const DioField *outer = NULL;
  if (declared->path == NULL) {
    const DioField *field = dio_sheet_find_unset (sheet, declared, &outer);
    *kind =
        dio_sheet_has_numbers (sheet, declared) ? dio_row_choose_kind (field, outer) : &summary_row;
    return field;
  }
  g_autofree char *list = g_path_get_dirname (declared->path);
  outer = dio_field_find (dio_row_get_field (shelf, 0), list);
  const DioField *field = outer != NULL ? dio_field_find (outer, declared->path) : NULL;
  *kind = field != NULL ? dio_row_choose_kind (field, outer) : NULL;
  return field;
}

/* Giving, removing and repairing. */

/* An override that has nothing left to say goes. */
static gboolean drop_idle_override (const DioEditable *editable, const char *base,
                                    const DioDeclared *declared, GError **error) {
  const DioSubject *subject = &editable->subject;
  g_autofree char *list = dio_property_path_append (base, DIO_DECLARED_LISTS[declared->kind]);
  if (subject->place == NULL || !dio_session_can (editable->session, DIO_CAN_AUTHOR) ||
      !dio_editable_is_own (editable, list))
    return TRUE;
  g_auto (DioReversal) reversal = dio_place_preview_revert (subject->place, subject->object, list);
  g_autoptr (DioValue) now = dio_editable_read (editable, list);
  return reversal.value == NULL || !dio_value_equal (reversal.value, now) ||
         dio_place_shares_holder (subject->place, reversal.holder) ||
         dio_edit_revert (subject->place, subject->object, list, error);
}

typedef struct {
  const DioDeclarations *all;
  const DioDeclared *declared;
  DioDeclaredChange change;
  const char *label;
} Edit;

static gboolean carry_out (const DioEditable *editable, const char *path, gconstpointer data,
                           GError **error) {
  const Edit *edit = data;
  dio_session_begin_step (editable->session, edit->label);
  const gboolean done = dio_editable_apply (editable, path, &edit->change.operation, error) &&
                        (edit->change.operation.kind != DIO_OPERATION_REMOVE_ITEM ||
                         drop_idle_override (editable, edit->all->base, edit->declared, error));
  dio_session_end_step (editable->session, done);
  return done;
}

typedef DioDeclaredChange (*PlanFunc) (const DioDeclarations *all, const DioDeclared *declared);

static void edit_declared (DioRow *row, PlanFunc plan, const char *label) {
  const DioDeclared *declared = dio_row_get_declared (row);
  Edit edit = { row->sheet->declarations, declared, plan (row->sheet->declarations, declared),
                label };
  if (edit.change.property != NULL)
    dio_sheet_edit (row->sheet, label, edit.change.property, carry_out, &edit);
  dio_declared_change_clear (&edit.change);
}

/* Of the button at the end of its line. The caller frees it. */
static char *name_button (const DioRow *row) {
  return dio_path_is_unset (row->path) ? g_strdup_printf (_ ("Give %s a Value"), row->name)
                                       : g_strdup_printf (_ ("Remove the Value of %s"), row->name);
}

void dio_row_give_or_remove (DioRow *row) {
  g_autofree char *label = name_button (row);
  edit_declared (row,
                 dio_path_is_unset (row->path) ? dio_declarations_plan_giving
                                               : dio_declarations_plan_removal,
                 label);
}

static void repair (DioRow *row) {
  g_autofree char *label = g_strdup_printf (_ ("Repair %s"), row->name);
  edit_declared (row, dio_declarations_plan_repair, label);
}

static void reset_preview (DioRow *row) {
  g_autofree char *label = g_strdup_printf (_ ("Reset %s"), row->name);
  if (!dio_session_is_in_gesture (row->sheet->session))
    dio_sheet_edit_preview (row->sheet, label, row->path, NULL, NULL);
}

void dio_row_add_declared_button (DioRow *row) {
  g_autofree char *name = name_button (row);
  const gboolean is_unset = dio_path_is_unset (row->path);
  GtkWidget *button =
      dio_icon_button_new (is_unset ? "list-add-symbolic" : "list-remove-symbolic", "%s", name);
  g_object_set_data (G_OBJECT (row), BUTTON_KEY,
                     dio_row_add_button (row, button, dio_row_give_or_remove));
  if (!is_unset)
    return;
  GtkWidget *badge = dio_box_add (row->title, gtk_image_new ());
  g_object_set_data (G_OBJECT (row), BADGE_KEY, dio_widget_with_class (badge, "source"));
}

void dio_row_update_unset (DioRow *row) {
  const gboolean is_preview = find_previewed (row) != NULL;
  GtkWidget *button = g_object_get_data (G_OBJECT (row), BUTTON_KEY);
  GtkWidget *badge = g_object_get_data (G_OBJECT (row), BADGE_KEY);
  dio_set_css_class (row->line, "previewed", is_preview);
  gtk_widget_add_css_class (row->line, "unset");
  for (GtkWidget *child = gtk_widget_get_first_child (row->editor); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    gtk_widget_set_sensitive (child, child == button ? find_around (row)->nap_type != NULL
                                                     : is_preview || GTK_IS_LABEL (child));
  if (badge == NULL)
    return;
  g_autofree char *name = g_strdup_printf (_ ("%s Has a Preview Value"), row->name);
  gtk_image_set_from_icon_name (GTK_IMAGE (badge), "view-reveal-symbolic");
  gtk_widget_set_visible (badge, is_preview);
  dio_name_control (badge, name);
}

/* Notes. */

static gboolean has_previews (const DioSheet *sheet) {
  DIO_ARRAY_FOREACH (const DioDeclared, declared, sheet->declarations->items)
    if (dio_sheet_find_previewed (sheet, declared) != NULL)
      return TRUE;
  return FALSE;
}

const char *dio_row_describe_declared (const DioRow *row) {
  const DioDeclared *declared = row->stands_in ? NULL : dio_row_get_declared (row);
  if (row->kind == &dio_declared_row && row->unfolded && has_previews (row->sheet))
    return _ ("A preview value stands in for the application, and stays out of the data file");
  if (declared == NULL || declared->path != NULL)
    return declared != NULL ? dio_declared_get_repair (declared) : NULL;
  const DioUniform *uniform = find_previewed (row);
  if (has_changed_preview (row))
    return _ ("Your preview value");
  switch (uniform != NULL ? uniform->feed : DIO_FEED_ZERO) {
  case DIO_FEED_TIME:
    return _ ("Preview: follows the time");
  case DIO_FEED_EYE:
    return _ ("Preview: follows the camera");
  case DIO_FEED_PICTURE_SIZE:
    return _ ("Preview: follows the picture’s size");
  default:
    return NULL;
  }
}

void dio_row_add_declared_note (DioRow *row, const char *text) {
  if (row->kind != &dio_declared_row && !dio_path_is_unset (row->path)) {
    GtkWidget *repairs = dio_box_add (row->notes, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *button =
        g_object_new (GTK_TYPE_BUTTON, "label", text, "halign", GTK_ALIGN_START, NULL);
    g_autofree char *name = g_strdup_printf (_ ("Repair %s"), row->name);
    gtk_widget_add_css_class (repairs, "repairs");
    dio_set_accessible_name (button, name);
    g_signal_connect_swapped (dio_box_add (repairs, button), "clicked", G_CALLBACK (repair), row);
    return;
  }
  GtkWidget *note = dio_box_add (row->notes, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  gtk_widget_add_css_class (note, "override-note");
  if (row->kind == &dio_declared_row)
    dio_box_add (note, gtk_image_new_from_icon_name ("view-reveal-symbolic"));
  dio_box_add (note, dio_wrapping_label_new (text, NULL));
  if (row->kind == &dio_declared_row || !has_changed_preview (row))
    return;
  GtkWidget *reset = dio_icon_button_new ("edit-undo-symbolic", _ ("Reset %s"), row->name);
  g_signal_connect_swapped (dio_box_add (note, reset), "clicked", G_CALLBACK (reset_preview), row);
}

gboolean dio_row_can_get_value (const DioRow *row) {
  return dio_sheet_has_numbers (row->sheet, find_around (row)) &&
         find_around (row)->nap_type != NULL;
}

void dio_row_learn_unset (DioRow *row, const DioSubject *subject, const char *path) {
  const DioDeclared *declared = find_around (row);
  const DioRow *whole = row->outer->kind == &dio_color_row ? row->outer : row;
  const char *axis = path + strlen (whole->path);
  g_autofree char *inside = g_strconcat (declared->length > 0 ? "/0" : "", axis, NULL);
  const DioField *field = dio_field_find (dio_row_get_field (whole, 0), path);
  g_autofree char *label = g_strjoin (" ", whole->name, *axis != '\0' ? field->label : NULL, NULL);
  dio_session_begin_learning_uniform (row->sheet->session, subject, declared->name,
                                      inside + (*inside == '/'), label);
}
