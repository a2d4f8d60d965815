#include "conflicts/conflicts-panel.h"

#include "widgets/template.h"

#include <glib/gi18n.h>

#define N_OPTIONS 2
#define LONGEST_VALUE 1000

struct _DioConflictsPanel {
  DioListPanel parent_instance;
};

G_DEFINE_FINAL_TYPE (DioConflictsPanel, dio_conflicts_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioConflictSide, dio_conflict_side, "conflicts/conflict-side.ui", *button, *title,
                *value)
DIO_DEFINE_BOX (DioConflictsRow, dio_conflicts_row, "conflicts/conflicts-row.ui", *subject, *cause,
                *options, *accept)

static const char *const option_actions[] = { "conflicts.take-first", "conflicts.take-second" };

guint dio_count_conflicts (const GPtrArray *problems) {
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    count += ((const DioProblem *) problems->pdata[i])->kind == DIO_PROBLEM_CONFLICT;
  return count;
}

static gboolean has_sides (const DioConflict *conflict) {
  return conflict->n_options > 0 && conflict->kind != DIO_CONFLICT_SIBLING;
}

static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  GPtrArray *conflicts = dio_document_list_conflicts (dio_session_get_document (session));
  gboolean any_sides = FALSE;
  for (guint i = 0; i < conflicts->len; i++)
    any_sides |= has_sides (conflicts->pdata[i]);
  gtk_widget_set_sensitive (dio_list_panel_get_tools (panel), any_sides);
  return conflicts;
}

static gboolean is_same (gconstpointer first, gconstpointer second) {
  const DioConflict *a = first, *b = second;
  return a->object == b->object && a->kind == b->kind && g_str_equal (a->subject, b->subject) &&
         g_str_equal (a->property, b->property);
}

static gpointer new_view (void) {
  DioConflictsRow *row = dio_conflicts_row_new ();
  for (guint i = 0; i < N_OPTIONS; i++)
    gtk_box_append (GTK_BOX (row->options), dio_conflict_side_new ());
  dio_name_control (row->accept, _ ("Keep What Is There Now"));
  return row;
}

static void fill_option (const DioConflictSide *widgets, const DioConflictOption *option) {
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

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioConflictsRow *row = view;
  const DioConflict *conflict = data;
  char *subject = *conflict->property != '\0'
                      ? g_strdup_printf (_ ("%s, %s"), conflict->subject, conflict->property)
                      : g_strdup (conflict->subject);
  g_autofree char *cause = explain (conflict);
  g_autofree char *valid_cause = g_utf8_make_valid (cause, -1);
  gtk_label_set_text (GTK_LABEL (row->subject), subject);
  gtk_label_set_text (GTK_LABEL (row->cause), valid_cause);
  gtk_widget_set_visible (row->options, conflict->n_options > 0);
  gpointer side = gtk_widget_get_first_child (row->options);
  for (guint i = 0; i < MIN (conflict->n_options, N_OPTIONS);
       i++, side = gtk_widget_get_next_sibling (side)) {
    fill_option (side, &conflict->options[i]);
    dio_list_panel_aim (((DioConflictSide *) side)->button, option_actions[i], position);
  }
  dio_list_panel_aim (row->accept, "conflicts.accept", position);
  return subject;
}

static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  const DioConflict *conflict = dio_list_panel_get_row (panel, position);
  DioObject *scene = dio_scene_get_object (dio_session_get_scene (session));
  const DioRole role = dio_object_get_role (conflict->object);
  if (role != DIO_ROLE_VALUE && role != DIO_ROLE_ENTRY &&
      !dio_template_is_unnamed (conflict->object)) {
    dio_session_reveal (session, conflict->object, NULL, conflict->path);
    return;
  }
  /* The subject is a path from the scene, or from a template. */
  const char *slash = strchr (conflict->subject, '/');
  g_autofree char *id = g_strndup (conflict->subject, strcspn (conflict->subject, "/"));
  DioObject *component = NULL,
            *root =
                *id != '\0' ? dio_document_find (dio_session_get_document (session), id) : scene;
  g_autoptr (DioPlace) place =
      slash != NULL && root != NULL
          ? dio_place_parse (root, slash, role == DIO_ROLE_VALUE ? &component : NULL, NULL)
          : NULL;
  if (place != NULL)
    dio_session_reveal (session, component != NULL ? component : dio_place_get_object (place),
                        place, conflict->property);
}

static void on_choice (GtkWidget *self, const char *action, GVariant *parameter) {
  const DioConflict *conflict = dio_list_panel_get_row (self, g_variant_get_uint32 (parameter));
  if (conflict == NULL)
    return;
  guint option = DIO_END;
  for (guint i = 0; i < MIN (conflict->n_options, N_OPTIONS); i++)
    option = g_str_equal (action, option_actions[i]) ? i : option;
  g_autoptr (GError) error = NULL;
  dio_edit_resolve_conflict (conflict, option, &error);
  dio_session_report (dio_list_panel_get_session (self), error);
}

static void on_take_all (GSimpleAction *action, GVariant *side, gpointer self) {
  const guint option = g_variant_get_uint32 (side);
  DioDocument *document = dio_session_get_document (dio_list_panel_get_session (self));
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
  dio_session_report (dio_list_panel_get_session (self), error);
}

static void dio_conflicts_panel_class_init (DioConflictsPanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("conflicts/conflicts-panel.ui"));
  for (guint i = 0; i < N_OPTIONS; i++)
    gtk_widget_class_install_action (widget_class, option_actions[i], "u", on_choice);
  gtk_widget_class_install_action (widget_class, "conflicts.accept", "u", on_choice);
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "history-changed";
  panel_class->reload = reload;
  panel_class->is_same = is_same;
  panel_class->new_view = new_view;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_conflicts_panel_init (DioConflictsPanel *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  dio_list_panel_set_placeholder (DIO_LIST_PANEL (self), _ ("All conflicts are resolved"));
  static const GActionEntry entries[] = { { "take-all", on_take_all, "u" } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (dio_list_panel_get_tools (self), "conflicts",
                                  G_ACTION_GROUP (actions));
}
