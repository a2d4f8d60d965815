/* The rows inside a row. They exist only while it is unfolded, and only a page of them at a time,
 * so that the size of a value never stalls the window. */
#include "inspector/row.h"

#include <glib/gi18n.h>

#define ITEMS_ON_A_PAGE 20
#define MEMBERS_ON_A_PAGE 100

static guint get_page_size (const DioRow *row) {
  if (row->kind == &dio_named_row)
    return G_MAXINT; /* Its shelf has the pages. */
  return row->kind == &dio_array_row ? ITEMS_ON_A_PAGE : MEMBERS_ON_A_PAGE;
}

static const GPtrArray *get_children (const DioRow *row) {
  return dio_row_get_field (row, 0)->children;
}

static guint count_children (const DioRow *row) {
  return row->kind == &dio_declared_row ? row->sheet->declarations->items->len
                                        : get_children (row)->len;
}

static const DioField *find_child (const DioField *field, const char *path, guint likely) {
  for (guint i = 0; i < field->children->len; i++) {
    const DioField *child =
        g_ptr_array_index (field->children, (likely + i) % field->children->len);
    if (g_str_equal (child->path, path))
      return child;
  }
  return NULL;
}

/* Each subject's field for one child, or NULL unless all have it, and of one kind. */
static GPtrArray *gather (const DioRow *row, guint index) {
  const DioField *first = g_ptr_array_index (get_children (row), index);
  g_autoptr (GPtrArray) fields = g_ptr_array_sized_new (row->fields->len);
  for (guint i = 0; i < row->fields->len; i++) {
    const DioField *child = find_child (dio_row_get_field (row, i), first->path, index);
    if (child == NULL || child->is_array != first->is_array ||
        (child->kind != first->kind &&
         (child->property != NULL || first->property != NULL ||
          dio_value_get_kind (child->value) != dio_value_get_kind (first->value))))
      return NULL;
    g_ptr_array_add (fields, (gpointer) child);
  }
  return g_steal_pointer (&fields);
}

/* The caller frees it. */
static char *make_shape (const DioRow *row, const DioRowKind *kind, const DioField *field) {
  const guint axes = kind == &dio_vector_row || kind == &dio_color_row || kind == &dio_matrix_row
                         ? field->children->len
                         : 0;
  if (kind->is_shelf)
    return g_strdup_printf ("%p", (const void *) kind);
  /* A stand-in is made anew when its item gets another name or type. */
  const gboolean stands_in = row->kind == &dio_named_row;
  return g_strdup_printf (
      "%p %p %d %u %d %s\n%s\n%s", (const void *) kind, (const void *) field->property, field->kind,
      axes, field->inferred || field->corrected, field->path, stands_in ? row->name : "",
      stands_in ? dio_row_get_field (row, 0)->type_name : "");
}

/* Puts the row for `fields` after `previous`: one out of `spare`, or else a new one. */
static GtkWidget *place_row (DioRow *row, GHashTable *spare, GtkWidget *previous,
                             const DioRowKind *kind, GPtrArray *fields, guint position) {
  g_autofree char *shape = make_shape (row, kind, g_ptr_array_index (fields, 0));
  DioRow *inner = g_hash_table_lookup (spare, shape);
  if (inner != NULL) {
    g_hash_table_remove (spare, shape);
    g_ptr_array_unref (inner->fields);
    inner->fields = g_ptr_array_ref (fields);
    inner->position = position;
    if (kind == &dio_named_row || kind->is_shelf)
      dio_row_rename (inner);
  } else {
    inner = dio_row_new (row, kind, fields, position);
    inner->shape = g_steal_pointer (&shape);
  }
  GtkWidget *widget = GTK_WIDGET (inner);
  if (gtk_widget_get_parent (widget) == NULL || gtk_widget_get_prev_sibling (widget) != previous)
    gtk_widget_insert_after (widget, row->inner, previous);
  dio_row_update (inner);
  return widget;
}

static void turn_page (GtkWidget *button, DioRow *row) {
  row->page += gtk_widget_get_prev_sibling (button) == NULL ? -1 : 1;
  dio_row_update (row);
}

static void add_page_button (DioRow *row, GtkWidget *button) {
  g_signal_connect (dio_box_add (row->pager, button), "clicked", G_CALLBACK (turn_page), row);
}

static void update_pager (DioRow *row, guint first, guint end, guint total) {
  const gboolean needed = end - first < total && row->unfolded;
  if (row->pager == NULL && needed) {
    row->pager = dio_widget_with_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6), "pager");
    gtk_widget_set_halign (row->pager, GTK_ALIGN_CENTER);
    gtk_widget_insert_before (row->pager, GTK_WIDGET (row), row->inner);
    add_page_button (
        row, dio_icon_button_new ("go-previous-symbolic", _ ("Previous Page of %s"), row->name));
    dio_box_add (row->pager, dio_widget_with_class (gtk_label_new (NULL), "numeric"));
    add_page_button (row,
                     dio_icon_button_new ("go-next-symbolic", _ ("Next Page of %s"), row->name));
  }
  if (row->pager == NULL)
    return;
  gtk_widget_set_visible (row->pager, needed);
  GtkWidget *back = gtk_widget_get_first_child (row->pager);
  /* Translators: the first and the last index on this page of a list. */
  g_autofree char *text = g_strdup_printf (_ ("%'u to %'u"), first, end - 1);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (back)), text);
  gtk_widget_set_sensitive (back, first > 0);
  gtk_widget_set_sensitive (gtk_widget_get_last_child (row->pager), end < total);
}

/* What a shader declares keeps its place when it gets a value or loses it. */
static DioRow *find_successor (const DioRow *row, const char *path, guint position) {
  for (GtkWidget *child = gtk_widget_get_first_child (row->inner);
       row->kind == &dio_declared_row && child != NULL; child = gtk_widget_get_next_sibling (child))
    if (DIO_ROW (child)->position == position)
      return DIO_ROW (child);
  return dio_row_find_inner (row, path);
}

static void drop_spare_rows (DioRow *row, GHashTable *spare) {
  g_autofree char *focused = NULL;
  guint position = 0;
  g_autoptr (GList) rows = g_hash_table_get_values (spare);
  for (const GList *link = rows; link != NULL; link = link->next) {
    if (focused == NULL && dio_widget_contains_focus (link->data)) {
      focused = g_strdup (DIO_ROW (link->data)->path);
      position = DIO_ROW (link->data)->position;
    }
    gtk_box_remove (GTK_BOX (row->inner), link->data);
  }
  if (focused != NULL) {
    DioRow *successor = find_successor (row, focused, position);
    dio_row_focus (successor != NULL ? successor : row, focused);
  }
}

static const DioRowKind *choose_kind (const DioRow *row, const GPtrArray *fields) {
  const DioRowKind *kind = dio_row_choose_kind (fields->pdata[0], dio_row_get_field (row, 0));
  return kind == &dio_named_row && !dio_fields_share_name (fields) ? &dio_embedded_row : kind;
}

static GtkWidget *place_declared (DioRow *row, GHashTable *spare, GtkWidget *previous,
                                  guint index) {
  const DioRowKind *kind;
  const DioField *field = dio_row_find_declared_field (row, index, &kind);
  if (field == NULL)
    return previous;
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  g_ptr_array_add (fields, (gpointer) field);
  return place_row (row, spare, previous, kind, fields, index);
}

void dio_row_update_inner (DioRow *row) {
  if (row->inner == NULL && !row->unfolded)
    return;
  if (row->inner == NULL) {
    row->inner = dio_box_add (GTK_WIDGET (row), gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
    dio_set_css_class (row->inner, "inner", row->kind->form != DIO_ROW_BARE);
  }
  g_autoptr (GHashTable) spare = g_hash_table_new (g_str_hash, g_str_equal);
  for (GtkWidget *child = gtk_widget_get_first_child (row->inner); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    g_hash_table_insert (spare, DIO_ROW (child)->shape, child);

  const GPtrArray *children = get_children (row);
  const guint size = get_page_size (row);
  row->page = MIN (row->page, (MAX (count_children (row), 1) - 1) / size);
  const guint first = row->page * size;
  const guint end = MIN (first + size, count_children (row));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWidget *previous = NULL;
  g_autoptr (GHashTable) shelves = g_hash_table_new (NULL, NULL);
  for (guint i = first; i < end && row->unfolded; i++) {
    if (row->kind == &dio_declared_row) {
      previous = place_declared (row, spare, previous, i);
      continue;
    }
    const DioField *child = g_ptr_array_index (children, i);
    g_autoptr (GPtrArray) fields = dio_row_holds (row, child) ? gather (row, i) : NULL;
    if (fields == NULL || !g_hash_table_add (seen, child->path))
      continue;
    const DioRowKind *shelf = dio_row_choose_shelf (row, child);
    if (shelf != NULL)
      g_hash_table_add (shelves, (gpointer) shelf);
    else
      previous = place_row (row, spare, previous, choose_kind (row, fields), fields, i);
  }
  /* A stand-in's arrow also folds the rest of its item. */
  if (row->kind == &dio_named_row && previous != NULL && !DIO_ROW (previous)->unfolded)
    g_hash_table_remove_all (shelves);
  static const DioRowKind *const order[] = { &dio_declared_row, &dio_rest_row, &dio_advanced_row,
                                             &dio_not_nap_row };
  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    if (g_hash_table_contains (shelves, order[i]))
      previous = place_row (row, spare, previous, order[i], row->fields, 0);
  drop_spare_rows (row, spare);
  update_pager (row, first, end, count_children (row));
}

/* The position of the child that is `path` or holds it. */
static gboolean find_position (const DioRow *row, const char *path, guint *position) {
  const GPtrArray *children = get_children (row);
  for (*position = 0; *position < children->len; (*position)++)
    if (dio_property_path_contains (((const DioField *) children->pdata[*position])->path, path))
      return TRUE;
  return FALSE;
}

DioRow *dio_row_find_inner (const DioRow *row, const char *path) {
  guint position = 0;
  for (GtkWidget *child = row->inner != NULL ? gtk_widget_get_first_child (row->inner) : NULL;
       child != NULL; child = gtk_widget_get_next_sibling (child)) {
    DioRow *inner = DIO_ROW (child);
    if (inner->kind->is_shelf
            ? find_position (row, path, &position) &&
                  dio_row_holds (inner, g_ptr_array_index (get_children (row), position))
            : dio_property_path_contains (inner->path, path))
      return inner;
  }
  return NULL;
}

DioRow *dio_row_uncover (DioRow *row, const char *path) {
  guint position = 0;
  if (row->kind->form == DIO_ROW_LEAF || !find_position (row, path, &position))
    return row->kind == &dio_named_row ? dio_row_get_stand_in (row) : row;
  if (row->kind == &dio_named_row && dio_row_find_inner (row, path) == NULL)
    dio_row_unfold (dio_row_get_stand_in (row), TRUE);
  for (guint i = 0; row->kind == &dio_declared_row && i < count_children (row); i++) {
    const char *own = g_array_index (row->sheet->declarations->items, DioDeclared, i).path;
    position = own != NULL && dio_property_path_contains (own, path) ? i : position;
  }
  row->page = position / get_page_size (row);
  if (row->unfolded)
    dio_row_update (row);
  else
    dio_row_unfold (row, TRUE);
  DioRow *inner = dio_row_find_inner (row, path);
  return inner != NULL ? dio_row_uncover (inner, path) : row;
}
