#include "conflicts/conflicts-panel.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define N_OPTIONS 2
#define LONGEST_VALUE 1000

struct _DioConflictsPanel {
  DioListPanel parent_instance;
  GPtrArray *conflicts;
  GSimpleActionGroup *actions;
};

G_DEFINE_FINAL_TYPE (DioConflictsPanel, dio_conflicts_panel, DIO_TYPE_LIST_PANEL)

typedef struct {
  GtkWidget *button, *title, *value;
} Option;

typedef struct {
  GtkWidget *subject, *cause, *options_box, *accept;
  Option options[N_OPTIONS];
} Row;

static const char *const option_actions[] = { "conflicts.take-first", "conflicts.take-second" };

guint dio_count_conflicts (const GPtrArray *problems) {
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    count += ((const DioProblem *) problems->pdata[i])->kind == DIO_PROBLEM_CONFLICT;
  return count;
}

static DioSession *get_session (DioConflictsPanel *self) {
  return dio_list_panel_get_session (DIO_LIST_PANEL (self));
}

static gboolean has_sides (const DioConflict *conflict) {
  return conflict->n_options > 0 && conflict->kind != DIO_CONFLICT_SIBLING;
}

static guint reload (DioListPanel *panel) {
  DioConflictsPanel *self = DIO_CONFLICTS_PANEL (panel);
  g_ptr_array_unref (self->conflicts);
  self->conflicts = dio_document_list_conflicts (dio_session_get_document (get_session (self)));
  gboolean any_sides = FALSE;
  for (guint i = 0; i < self->conflicts->len; i++)
    any_sides |= has_sides (self->conflicts->pdata[i]);
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), "take-all")),
      any_sides);
  return self->conflicts->len;
}

static GtkWidget *new_text (const char *css_class, int lines) {
  GtkWidget *label = dio_label_new (PANGO_ELLIPSIZE_END, css_class);
  g_object_set (label, "hexpand", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "lines",
                lines, "max-width-chars", 1, NULL);
  return label;
}

static Option new_option (void) {
  const Option option = { gtk_button_new (), dio_label_new (PANGO_ELLIPSIZE_NONE, "dim-label"),
                          new_text (NULL, 3) };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);
  gtk_box_append (GTK_BOX (box), option.title);
  gtk_box_append (GTK_BOX (box), option.value);
  gtk_button_set_child (GTK_BUTTON (option.button), box);
  return option;
}

static gpointer build_row (DioListPanel *panel, GtkBox *box) {
  Row *row = g_new (Row, 1);
  GtkWidget *column =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3,
                    "margin-top", 4, "margin-bottom", 6, "hexpand", TRUE, NULL);
  row->subject = new_text ("heading", 2);
  row->cause = new_text ("dim-label", 3);
  row->options_box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
  for (guint i = 0; i < N_OPTIONS; i++) {
    row->options[i] = new_option ();
    gtk_box_append (GTK_BOX (row->options_box), row->options[i].button);
  }
  row->accept = dio_flat_button_new ("object-select-symbolic", _ ("Keep What Is There Now"));
  gtk_widget_set_valign (row->accept, GTK_ALIGN_END);
  gtk_widget_set_margin_bottom (row->accept, 6);
  gtk_box_append (GTK_BOX (column), row->subject);
  gtk_box_append (GTK_BOX (column), row->cause);
  gtk_box_append (GTK_BOX (column), row->options_box);
  gtk_box_append (box, column);
  gtk_box_append (box, row->accept);
  return row;
}

static void fill_option (const Option *widgets, const DioConflictOption *option) {
  g_autofree char *value =
      g_utf8_substring (option->value, 0, MIN (g_utf8_strlen (option->value, -1), LONGEST_VALUE));
  gtk_label_set_text (GTK_LABEL (widgets->title), option->title);
  gtk_label_set_text (GTK_LABEL (widgets->value), value);
  /* Translators: a side of a merge, such as "Ours", and its value. */
  g_autofree char *name = g_strdup_printf (_ ("%s: %s"), option->title, value);
  dio_name_control (widgets->button, name);
}

/* The buttons show the values, so the text need not repeat them. */
static char *explain (const DioConflict *conflict) {
  switch (conflict->kind) {
  case DIO_CONFLICT_VALUE:
    return conflict->base != NULL
               ? g_strdup_printf (_ ("Both sides changed it from %.200s."), conflict->base)
               : g_strdup (_ ("Both sides set it."));
  case DIO_CONFLICT_REMOVAL:
    return g_strdup (_ ("One side removed it, but the other changed or uses it."));
  case DIO_CONFLICT_PLACE:
    return g_strdup (_ ("Both sides moved it."));
  case DIO_CONFLICT_SIBLING:
    return g_strdup (_ ("The files cannot tell which of the equal siblings this is meant for."));
  default: {
    char *text = g_strconcat (conflict->cause, ".", NULL);
    *text = g_ascii_toupper (*text);
    return text;
  }
  }
}

static char *fill_row (DioListPanel *panel, gpointer widgets, guint position) {
  const Row *row = widgets;
  const DioConflict *conflict = DIO_CONFLICTS_PANEL (panel)->conflicts->pdata[position];
  char *subject = *conflict->property != '\0'
                      ? g_strdup_printf (_ ("%s, %s"), conflict->subject, conflict->property)
                      : g_strdup (conflict->subject);
  g_autofree char *cause = explain (conflict);
  g_autofree char *valid_cause = g_utf8_make_valid (cause, -1);
  gtk_label_set_text (GTK_LABEL (row->subject), subject);
  gtk_label_set_text (GTK_LABEL (row->cause), valid_cause);
  gtk_widget_set_visible (row->options_box, conflict->n_options > 0);
  for (guint i = 0; i < MIN (conflict->n_options, N_OPTIONS); i++) {
    fill_option (&row->options[i], &conflict->options[i]);
    dio_list_panel_aim (row->options[i].button, option_actions[i], position);
  }
  dio_list_panel_aim (row->accept, "conflicts.accept", position);
  return subject;
}

static void activate_row (DioListPanel *panel, guint position) {
  DioSession *session = dio_list_panel_get_session (panel);
  const DioConflict *conflict = DIO_CONFLICTS_PANEL (panel)->conflicts->pdata[position];
  DioObject *scene = dio_scene_get_object (dio_session_get_scene (session));
  const DioRole role = dio_object_get_role (conflict->object);
  if (role != DIO_ROLE_VALUE && role != DIO_ROLE_ENTRY) {
    dio_session_reveal (session, conflict->object, NULL, conflict->path);
    return;
  }
  /* The subject is a path from the scene, or from a template. */
  const char *slash = strchr (conflict->subject, '/');
  DioObject *owner = dio_object_get_owner (conflict->object), *component = NULL;
  DioObject *root = dio_object_get_role (owner) == DIO_ROLE_ENTITY ? owner : scene;
  g_autoptr (DioPlace) place =
      slash != NULL && root != NULL
          ? dio_place_parse (root, slash, role == DIO_ROLE_VALUE ? &component : NULL, NULL)
          : NULL;
  if (place != NULL)
    dio_session_reveal (session, component != NULL ? component : dio_place_get_object (place),
                        place, conflict->property);
}

static void on_choice (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioConflictsPanel *self = DIO_CONFLICTS_PANEL (widget);
  const guint position = g_variant_get_uint32 (parameter);
  g_autoptr (GPtrArray) conflicts = g_ptr_array_ref (self->conflicts);
  const DioConflict *conflict = position < conflicts->len ? conflicts->pdata[position] : NULL;
  if (conflict == NULL)
    return;
  guint option = DIO_END;
  for (guint i = 0; i < MIN (conflict->n_options, N_OPTIONS); i++)
    option = g_str_equal (action, option_actions[i]) ? i : option;
  g_autoptr (GError) error = NULL;
  dio_edit_resolve_conflict (conflict, option, &error);
  dio_session_report (get_session (self), error);
}

static void on_take_all (GSimpleAction *action, GVariant *side, gpointer self) {
  DioDocument *document = dio_session_get_document (get_session (self));
  const guint option = g_variant_get_uint32 (side);
  g_autoptr (GPtrArray) conflicts = dio_document_list_conflicts (document);
  g_autoptr (GError) error = NULL;
  dio_document_begin (document, option == 0 ? _ ("Take All Ours") : _ ("Take All Theirs"));
  /* Backwards, so that each still has its index. One that cannot be taken stays in the list. */
  for (guint i = conflicts->len; i-- > 0;) {
    const DioConflict *conflict = conflicts->pdata[i];
    if (has_sides (conflict) && option < N_OPTIONS && dio_object_is_alive (conflict->object))
      dio_edit_resolve_conflict (conflict, option, error == NULL ? &error : NULL);
  }
  dio_document_end (document, TRUE);
  dio_session_report (get_session (self), error);
}

static void dio_conflicts_panel_finalize (GObject *object) {
  DioConflictsPanel *self = DIO_CONFLICTS_PANEL (object);
  g_ptr_array_unref (self->conflicts);
  g_object_unref (self->actions);
  G_OBJECT_CLASS (dio_conflicts_panel_parent_class)->finalize (object);
}

static void dio_conflicts_panel_class_init (DioConflictsPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_conflicts_panel_finalize;
  for (guint i = 0; i < N_OPTIONS; i++)
    gtk_widget_class_install_action (widget_class, option_actions[i], "u", on_choice);
  gtk_widget_class_install_action (widget_class, "conflicts.accept", "u", on_choice);
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "history-changed";
  panel_class->reload = reload;
  panel_class->build_row = build_row;
  panel_class->fill_row = fill_row;
  panel_class->activate_row = activate_row;
}

static void dio_conflicts_panel_init (DioConflictsPanel *self) {
  self->conflicts = g_ptr_array_new ();
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Conflicts"));
  dio_list_panel_set_placeholder (DIO_LIST_PANEL (self), _ ("All conflicts are resolved"));

  GtkBox *tools = dio_list_panel_get_tools (DIO_LIST_PANEL (self));
  static const GActionEntry entries[] = { { "take-all", on_take_all, "u" } };
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (tools), "conflicts", G_ACTION_GROUP (self->actions));
  const char *const labels[] = { _ ("All Ours"), _ ("All Theirs") };
  for (guint i = 0; i < N_OPTIONS; i++) {
    GtkWidget *button =
        g_object_new (GTK_TYPE_BUTTON, "label", labels[i], "has-frame", FALSE, NULL);
    dio_list_panel_aim (button, "conflicts.take-all", i);
    gtk_box_append (tools, button);
  }
}
