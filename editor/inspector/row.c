#include "inspector/row.h"

#include "inspector/unset.h"

#include <glib/gi18n.h>

#define MAX_UNFOLDED_ITEMS 12
#define MAX_UNFOLDED_OBJECTS 2
#define MAX_UNFOLDED_NAMED 100
#define MAX_UNFOLDED_DEPTH 5

G_DEFINE_FINAL_TYPE (DioRow, dio_row, GTK_TYPE_BOX)

const DioField *dio_row_get_field (const DioRow *row, guint subject) {
  return g_ptr_array_index (row->fields, subject);
}

const char *dio_row_get_text (const DioRow *row) {
  const char *text = dio_value_get_string (dio_row_get_field (row, 0)->value);
  return text != NULL ? text : "";
}

static const DioField *get_field_at (const DioRow *row, guint subject, const char *path) {
  return dio_field_find (dio_row_get_field (row, subject), path);
}

const DioType *dio_row_get_embedded_type (const DioRow *row) {
  const char *name = dio_row_get_field (row, 0)->type_name;
  const DioType *type =
      name != NULL ? dio_document_find_type (dio_session_get_document (row->sheet->session), name)
                   : NULL;
  return type != NULL && (type->flags & DIO_TYPE_ABSTRACT) == 0 ? type : NULL;
}

/* 0.1 and NAP's 0.10000000149011612 are one float. */
static gboolean look_alike (const DioField *a, const DioField *b) {
  if (a->kind == DIO_KIND_FLOAT && dio_value_get_kind (a->value) == DIO_VALUE_NUMBER &&
      dio_value_get_kind (b->value) == DIO_VALUE_NUMBER && a->property != NULL &&
      a->property->bits != 64)
    return (float) dio_value_get_number (a->value) == (float) dio_value_get_number (b->value);
  return dio_value_equal (a->value, b->value);
}

gboolean dio_row_is_mixed (const DioRow *row, const char *path) {
  const DioField *first = get_field_at (row, 0, path);
  for (guint i = 1; i < row->fields->len; i++) {
    const DioField *other = get_field_at (row, i, path);
    if (first == NULL || other == NULL || !look_alike (first, other))
      return TRUE;
  }
  return FALSE;
}

const DioField *dio_row_find_overridden (const DioRow *row, const char *path, guint *subject) {
  for (guint i = 0; i < row->fields->len; i++) {
    const DioField *field = get_field_at (row, i, path);
    if (field != NULL && field->overridden) {
      if (subject != NULL)
        *subject = i;
      return field;
    }
  }
  return NULL;
}

gboolean dio_row_can_author (const DioRow *row) {
  return dio_session_can (row->sheet->session, DIO_CAN_AUTHOR);
}

gboolean dio_row_edit (DioRow *row, DioSheetFunc func, gconstpointer data) {
  /* A chooser may answer after its row has gone. */
  if (gtk_widget_get_root (GTK_WIDGET (row)) == NULL)
    return FALSE;
  /* Translators: an undo step; %s is the name of a property. */
  g_autofree char *label = g_strdup_printf (_ ("Change %s"), row->name);
  return dio_sheet_edit (row->sheet, label, row->path, func, data);
}

static gboolean operate (const DioEditable *editable, const char *path, gconstpointer operation,
                         GError **error) {
  return dio_editable_apply (editable, path, operation, error);
}

gboolean dio_row_apply (DioRow *row, const DioOperation *operation) {
  return dio_row_edit (row, operate, operation);
}

void dio_row_set (DioRow *row, DioValue *value) {
  dio_row_apply (row, &(DioOperation){ DIO_OPERATION_SET, value });
  dio_value_free (value);
}

static char *make_fold_path (const DioRow *row) {
  if (row->kind->is_shelf)
    return g_strconcat (row->path,
                        row->kind == &dio_not_nap_row    ? "\nnot NAP"
                        : row->kind == &dio_declared_row ? "\ndeclared"
                                                         : "\nadvanced",
                        NULL);
  return g_strdup (row->stands_in ? row->outer->path : row->path);
}

static gboolean lacks_name (const DioRow *row) {
  return row->kind == &dio_named_row &&
         *dio_field_get_item_name (dio_row_get_field (row, 0)) == '\0';
}

/* The items of an array of named ones are lines like those of any struct. */
static gboolean is_short (const DioRow *array) {
  const DioField *field = dio_row_get_field (array, 0);
  if (!array->stands_in || field->kind != DIO_KIND_EMBEDDED)
    return field->children->len <= MAX_UNFOLDED_ITEMS;
  const guint n_siblings = dio_row_get_field (array->outer->outer, 0)->children->len;
  return (guint64) field->children->len * n_siblings <= MAX_UNFOLDED_NAMED;
}

static gboolean starts_unfolded (const DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  gboolean usually = row->depth < MAX_UNFOLDED_DEPTH;
  const gboolean is_foreign =
      field->property == NULL && dio_row_get_embedded_type (row->outer) != NULL && !row->stands_in;
  if (row->kind == &dio_not_nap_row || row->kind == &dio_declared_row || lacks_name (row->outer))
    usually = TRUE;
  else if (row->kind->form == DIO_ROW_LEAF || row->kind == &dio_color_row ||
           row->kind == &dio_advanced_row || is_foreign)
    usually = FALSE;
  else if (row->kind == &dio_array_row)
    usually = usually && is_short (row);
  else if (row->is_item)
    usually = usually && dio_row_get_field (row->outer, 0)->children->len <= MAX_UNFOLDED_OBJECTS;
  g_autofree char *path = make_fold_path (row);
  return dio_sheet_is_unfolded (row->sheet, path, usually);
}

void dio_row_update (DioRow *row) {
  const gboolean was_frozen = row->sheet->frozen;
  row->sheet->frozen = TRUE;
  if (row->kind->update != NULL)
    row->kind->update (row, row->state);
  if (row->kind->form != DIO_ROW_LEAF)
    dio_row_update_inner (row);
  if (row->arrow != NULL) {
    gtk_image_set_from_icon_name (GTK_IMAGE (row->arrow),
                                  row->unfolded ? "pan-down-symbolic" : "pan-end-symbolic");
    gtk_accessible_update_state (GTK_ACCESSIBLE (gtk_widget_get_first_child (row->title)),
                                 GTK_ACCESSIBLE_STATE_EXPANDED, row->unfolded, -1);
  }
  if (dio_path_is_unset (row->path))
    dio_row_update_unset (row);
  dio_row_update_notes (row);
  dio_row_update_key (row);
  row->sheet->frozen = was_frozen;
}

void dio_row_unfold (DioRow *row, gboolean unfolded) {
  g_autofree char *path = make_fold_path (row);
  dio_sheet_set_unfolded (row->sheet, path, unfolded);
  row->unfolded = unfolded;
  dio_row_update (row->stands_in ? row->outer : row);
}

static DioRow *new_row (DioSheet *sheet, const DioRowKind *kind, const char *path) {
  DioRow *row = g_object_new (DIO_TYPE_ROW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  row->sheet = dio_sheet_ref (sheet);
  row->kind = kind;
  row->state = g_malloc0 (kind->state_size);
  row->path = g_strdup (path);
  return row;
}

gboolean dio_row_is_untitled (const DioRow *row) {
  return row->kind == &dio_bare_row && row->outer != NULL && !g_str_equal (row->path, "Properties");
}

static char *make_name (const DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  if (row->kind->is_shelf)
    return dio_row_name_shelf (row);
  if (row->stands_in)
    return g_strdup (row->outer->name);
  if (dio_row_get_declared (row) != NULL && *dio_row_get_declared (row)->label != '\0')
    return g_strdup (dio_row_get_declared (row)->label);
  if (row->kind == &dio_named_row && !lacks_name (row))
    return g_strdup (dio_field_get_item_name (field));
  if (row->is_item)
    return g_strdup_printf ("%s %u", row->outer->name, row->position);
  if (row->outer->kind == &dio_color_row)
    return g_strdup_printf ("%s %s", row->outer->name, field->label);
  return g_strdup (field->label);
}

void dio_row_rename (DioRow *row) {
  g_autofree char *old = row->name;
  row->name = make_name (row);
  if (row->line != NULL && !g_str_equal (old, row->name))
    dio_row_update_title (row);
}

DioRow *dio_row_new (DioRow *outer, const DioRowKind *kind, GPtrArray *fields, guint position) {
  DioRow *row = new_row (outer->sheet, kind, ((const DioField *) fields->pdata[0])->path);
  row->fields = g_ptr_array_ref (fields);
  row->outer = outer;
  row->depth = outer->depth + (outer->kind->form != DIO_ROW_BARE) +
               (outer->kind == &dio_named_row && kind->is_shelf);
  row->is_item = outer->kind == &dio_array_row;
  row->stands_in = outer->kind == &dio_named_row && !kind->is_shelf;
  row->position = position;
  row->name = make_name (row);
  row->unfolded = kind->form == DIO_ROW_BARE ||
                  ((kind->form == DIO_ROW_FOLDING || row->stands_in) && starts_unfolded (row));
  dio_set_css_class (GTK_WIDGET (row), "inner", outer->kind == &dio_named_row && kind->is_shelf);
  if (kind->form != DIO_ROW_BARE)
    dio_row_build_line (row);
  return row;
}

GtkWidget *dio_row_new_root (DioSheet *sheet) {
  DioRow *root = new_row (sheet, &dio_bare_row, "");
  root->fields = g_ptr_array_new ();
  root->unfolded = TRUE;
  return GTK_WIDGET (root);
}

void dio_row_update_root (DioRow *root) {
  g_ptr_array_set_size (root->fields, 0);
  for (guint i = 0; i < root->sheet->subjects->len; i++)
    g_ptr_array_add (root->fields, dio_sheet_get_subject (root->sheet, i)->fields);
  g_free (root->name);
  root->name = g_strdup (dio_object_get_id (dio_sheet_get_subject (root->sheet, 0)->object));
  dio_row_update (root);
}

static GtkWidget *find_named (GtkWidget *box, const char *path) {
  for (GtkWidget *child = gtk_widget_get_first_child (box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (g_strcmp0 (g_object_get_data (G_OBJECT (child), "path"), path) == 0)
      return child;
  GtkWidget *first = gtk_widget_get_first_child (box);
  return GTK_IS_GRID (first) ? find_named (first, path) : NULL;
}

void dio_row_focus (DioRow *row, const char *path) {
  if (row->kind == &dio_named_row)
    row = dio_row_get_stand_in (row);
  if (row == NULL || row->editor == NULL)
    return;
  GtkWidget *axis = find_named (row->editor, path);
  if (axis != NULL)
    gtk_widget_grab_focus (axis);
  else if (!dio_widget_contains_focus (row->editor) &&
           !gtk_widget_child_focus (row->editor, GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (row->line, GTK_DIR_TAB_FORWARD);
}

static void dio_row_dispose (GObject *object) {
  DioRow *row = DIO_ROW (object);
  if (row->state != NULL && row->kind->clear != NULL)
    row->kind->clear (row, row->state);
  G_OBJECT_CLASS (dio_row_parent_class)->dispose (object);
  g_clear_pointer (&row->state, g_free);
}

static void dio_row_finalize (GObject *object) {
  DioRow *row = DIO_ROW (object);
  g_free (row->path);
  g_free (row->name);
  g_free (row->shape);
  g_free (row->error);
  g_free (row->notes_key);
  g_ptr_array_unref (row->fields);
  dio_sheet_unref (row->sheet);
  G_OBJECT_CLASS (dio_row_parent_class)->finalize (object);
}

static void dio_row_class_init (DioRowClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_row_dispose;
  G_OBJECT_CLASS (klass)->finalize = dio_row_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "property");
  dio_row_install_actions (GTK_WIDGET_CLASS (klass));
}

static void dio_row_init (DioRow *row) {
}
