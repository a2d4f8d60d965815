/* Rows with rows inside: structs, arrays and embedded objects. */
#include "commands/type-chooser.h"
#include "inspector/row.h"
#include "inspector/type-note.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWidget *summary, *button, *clear;
} GroupState;

typedef struct {
  DioRow *row; /* Referenced while a type is being chosen. */
  guint position;
} ItemEdit;

const DioRowKind dio_bare_row = { .form = DIO_ROW_BARE };

static void build_struct (DioRow *row, gpointer data) {
  GroupState *state = data;
  state->summary = dio_box_add (row->editor, dio_short_label_new (NULL, "summary"));
}

static void update_struct (DioRow *row, gpointer data) {
  const GroupState *state = data;
  const DioValue *value = dio_row_get_field (row, 0)->value;
  /* The items of a list are told apart by the name that they begin with. */
  const DioValue *first = row->is_item && value != NULL ? dio_value_get_first (value) : NULL;
  g_autofree char *summary =
      dio_value_summarize (dio_value_get_string (first) != NULL ? first : value);
  const gboolean tells = !row->unfolded && !dio_row_is_mixed (row, row->path);
  dio_label_show_id (state->summary, tells ? summary : "");
}

const DioRowKind dio_struct_row = { .form = DIO_ROW_FOLDING,
                                    .state_size = sizeof (GroupState),
                                    .build = build_struct,
                                    .update = update_struct };

static void free_item_edit (gpointer data) {
  g_object_unref (((ItemEdit *) data)->row);
  g_free (data);
}

static void choose_type (DioRow *row, guint position, DioTypeChosenFunc func) {
  const DioProperty *property = dio_row_get_field (row, 0)->property;
  ItemEdit *edit = g_new (ItemEdit, 1);
  *edit = (ItemEdit){ g_object_ref (row), position };
  g_autofree char *title = g_strdup_printf (_ ("Choose a Type for %s"), row->name);
  const DioTypeQuery query = { .title = title,
                               .embedded = TRUE,
                               .base = property != NULL ? property->target : NULL };
  dio_type_chooser_present (row->sheet->session, GTK_WIDGET (row), &query, func, edit,
                            free_item_edit);
}

DioKind dio_row_get_kind (const DioRow *row) {
  const DioKind kind = dio_row_get_field (row, 0)->kind;
  return kind != DIO_KIND_ANY ? kind : row->answer;
}

static gboolean is_open (const DioRow *array) {
  const DioField *field = dio_row_get_field (array, 0);
  return field->kind == DIO_KIND_ANY && field->children->len == 0;
}

const DioKind *dio_row_get_answer (const DioRow *row) {
  return row->answer != DIO_KIND_ANY && is_open (row) ? &row->answer : NULL;
}

static void insert_typed_item (const char *type_name, gpointer data) {
  const ItemEdit *edit = data;
  if (gtk_widget_get_root (GTK_WIDGET (edit->row)) == NULL)
    return;
  const guint length = dio_row_get_field (edit->row, 0)->children->len;
  const DioOperation insertion = { DIO_OPERATION_INSERT_ITEM, .type_name = type_name,
                                   .to = edit->position,
                                   .item_kind = dio_row_get_answer (edit->row) };
  if (!dio_row_apply (edit->row, &insertion))
    return;
  g_autofree char *path = g_strdup_printf ("%s/%u", edit->row->path, MIN (edit->position, length));
  dio_sheet_set_unfolded (edit->row->sheet, path, TRUE);
  dio_sheet_request_reveal (edit->row->sheet, path);
}

void dio_row_insert_item (DioRow *array, guint position) {
  if (dio_row_get_kind (array) == DIO_KIND_EMBEDDED)
    choose_type (array, position, insert_typed_item);
  else
    insert_typed_item (NULL, &(ItemEdit){ .row = array, .position = position });
}

void dio_row_remove_item (DioRow *item) {
  dio_row_apply (item->outer, &(DioOperation){ DIO_OPERATION_REMOVE_ITEM, .from = item->position });
}

void dio_row_move_item (DioRow *item, guint to) {
  const DioOperation move = { DIO_OPERATION_MOVE_ITEM, .from = item->position, .to = to };
  if (to == item->position || !dio_row_apply (item->outer, &move))
    return;
  g_autofree char *path = g_strdup_printf ("%s/%u", item->outer->path, to);
  dio_sheet_request_reveal (item->sheet, path);
}

static void append_item (DioRow *row) {
  if (DIO_KIND_IS_LINK (dio_row_get_kind (row)))
    dio_row_choose_target (row);
  else
    dio_row_insert_item (row, DIO_END);
}

static gboolean append_answer (gpointer row) {
  if (gtk_widget_get_root (row) != NULL)
    append_item (row);
  return G_SOURCE_REMOVE;
}

/* The menu moves the focus as it closes, which would close a picker. */
void dio_row_take_answer (GtkWidget *widget, const char *action, GVariant *kind) {
  DIO_ROW (widget)->answer = g_variant_get_int32 (kind);
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, append_answer, g_object_ref (widget), g_object_unref);
}

static void add_clicked (GtkWidget *button, DioRow *row) {
  row->answer = DIO_KIND_ANY;
  if (!is_open (row)) {
    append_item (row);
    return;
  }
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = dio_menu_add_section (menu, _ ("What Does This List Hold?"));
  dio_menu_add_number (section, "row.answer", DIO_KIND_STRING, _ ("Text"));
  dio_menu_add_number (section, "row.answer", DIO_KIND_INT, _ ("Whole Number"));
  dio_menu_add_number (section, "row.answer", DIO_KIND_FLOAT, _ ("Decimal Number"));
  dio_menu_add_number (section, "row.answer", DIO_KIND_BOOL, _ ("On or Off"));
  dio_menu_add_number (section, "row.answer", DIO_KIND_VECTOR, _ ("3D Vector"));
  dio_menu_add_number (section, "row.answer", DIO_KIND_COLOR, _ ("Color"));
  section = dio_menu_add_section (menu, NULL);
  dio_menu_add_number (section, "row.answer", DIO_KIND_RESOURCE, _ ("Link to a Resource…"));
  if (dio_object_get_role (dio_sheet_get_subject (row->sheet, 0)->object) == DIO_ROLE_COMPONENT) {
    dio_menu_add_number (section, "row.answer", DIO_KIND_COMPONENT, _ ("Link to a Component…"));
    dio_menu_add_number (section, "row.answer", DIO_KIND_ENTITY, _ ("Link to an Entity…"));
  }
  dio_menu_add_number (section, "row.answer", DIO_KIND_EMBEDDED, _ ("Object…"));
  dio_menu_show (menu, button);
}

static void build_array (DioRow *row, gpointer data) {
  GroupState *state = data;
  state->summary = dio_box_add (row->editor, dio_short_label_new (NULL, "summary"));
  if (DIO_KIND_IS_LINK (dio_row_get_field (row, 0)->kind))
    dio_row_accept_targets (row);
  dio_row_add_suggestions (row);
  GtkWidget *add = dio_icon_button_new ("list-add-symbolic", _ ("Add to %s"), row->name);
  g_signal_connect (dio_box_add (row->editor, add), "clicked", G_CALLBACK (add_clicked), row);
}

static void update_array (DioRow *row, gpointer data) {
  const GroupState *state = data;
  const guint length = dio_row_get_field (row, 0)->children->len;
  g_autofree char *count = g_strdup_printf (ngettext ("%'u item", "%'u items", length), length);
  const char *text = length > 0 ? count : _ ("Empty");
  for (guint i = 1; i < row->fields->len; i++)
    if (dio_row_get_field (row, i)->children->len != length)
      text = _ ("Mixed");
  dio_label_show_id (state->summary, text);
}

const DioRowKind dio_array_row = { .form = DIO_ROW_FOLDING,
                                   .state_size = sizeof (GroupState),
                                   .build = build_array,
                                   .update = update_array };

static void embed_type (const char *type_name, gpointer data) {
  dio_row_apply (((ItemEdit *) data)->row,
                 &(DioOperation){ DIO_OPERATION_EMBED, .type_name = type_name });
}

static void replace_embedded (DioRow *row) {
  choose_type (row, 0, embed_type);
}

static void clear_embedded (DioRow *row) {
  dio_row_apply (row, &(DioOperation){ DIO_OPERATION_EMBED });
}

static void build_embedded (DioRow *row, gpointer data) {
  GroupState *state = data;
  state->summary = dio_id_label_new (NULL, row->is_item ? "summary" : NULL);
  if (row->is_item) {
    dio_box_add (row->editor, state->summary);
    return;
  }
  state->button =
      dio_row_add_button (row, dio_choice_button_new (row->name, state->summary), replace_embedded);
  state->clear = dio_row_add_button (
      row, dio_icon_button_new ("edit-clear-symbolic", _ ("Clear %s"), row->name), clear_embedded);
}

/* The caller frees it. */
static char *describe_embedded (const DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  for (guint i = 1; i < row->fields->len; i++)
    if (g_strcmp0 (dio_row_get_field (row, i)->type_name, field->type_name) != 0)
      return g_strdup (_ ("Mixed"));
  if (field->type_name == NULL)
    return g_strdup (_ ("None"));
  g_autofree char *summary = dio_value_summarize (field->value);
  if (row->is_item && !row->unfolded && !g_str_equal (summary, "…") && row->fields->len == 1)
    return g_steal_pointer (&summary);
  const DioType *type = dio_row_get_embedded_type (row);
  return type != NULL ? g_strdup (dio_type_get_label (type))
                      : dio_label_from_name (field->type_name);
}

/* NULL for one such as "KillAction_5d67a278", which only repeats the type beside it. */
static const char *find_telling_id (const DioField *field) {
  const char *id = dio_value_find_text (field->value, "mID");
  const char *scope = field->type_name != NULL ? strrchr (field->type_name, ':') : NULL;
  g_autofree char *start = scope != NULL ? g_strconcat (scope + 1, "_", NULL) : NULL;
  return id != NULL && start != NULL && g_str_has_prefix (id, start) ? NULL : id;
}

static void update_embedded (DioRow *row, gpointer data) {
  const GroupState *state = data;
  const DioField *field = dio_row_get_field (row, 0);
  g_autofree char *description = describe_embedded (row);
  dio_label_show_id (state->summary, description);
  g_autofree char *standing = dio_type_describe_standing (dio_row_get_embedded_type (row));
  g_autofree char *tooltip = g_strjoin ("\n", field->type_name, standing, NULL);
  dio_set_tooltip (state->summary, tooltip);
  if (!row->is_item) {
    dio_set_accessible_description (state->button, description);
    gtk_widget_set_sensitive (state->clear, field->type_name != NULL);
    return;
  }
  /* A name says more than an index. */
  const char *name = dio_value_find_text (field->value, "Name");
  if (g_strcmp0 (field->type_name, "dio::Track") == 0)
    name = dio_value_find_text (field->value, "Property");
  if (name == NULL || *name == '\0')
    name = find_telling_id (field);
  g_autofree char *index = g_strdup_printf ("%u", row->position);
  gtk_label_set_text (GTK_LABEL (row->label), name != NULL && row->fields->len == 1 ? name : index);
  dio_set_tooltip (row->title, name);
}

const DioRowKind dio_embedded_row = { .form = DIO_ROW_FOLDING,
                                      .state_size = sizeof (GroupState),
                                      .build = build_embedded,
                                      .update = update_embedded };
