#include "board/board-private.h"

#include "types/idioms-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define MAX_CONTROLS 256

struct _DioBoard {
  GtkBox parent_instance;
  DioBoardHost host;
  GtkDropDown *groups;
  GPtrArray *group_ids; /* NULL stands for the parameters that are in no group. */
  GtkWidget *presets, *sections, *message;
  GPtrArray *controls;
  char *wanted;   /* The group to show at the next reload, or NULL. */
  char *contents; /* What the controls were made for. */
  gboolean is_stale, is_filling, is_dragging;
};

G_DEFINE_FINAL_TYPE (DioBoard, dio_board, GTK_TYPE_BOX)

static DioBoard *find_board (gpointer part) {
  DioBoard *board = (DioBoard *) gtk_widget_get_ancestor (part, DIO_TYPE_BOARD);
  return board != NULL && board->host.owner != NULL ? board : NULL;
}

const DioBoardHost *dio_board_find_host (gpointer part) {
  const DioBoard *self = find_board (part);
  return self != NULL ? &self->host : NULL;
}

DioObject *dio_board_find_object (gpointer part, const char *id, DioScene **scene) {
  const DioBoard *self = find_board (part);
  *scene = self != NULL ? self->host.get_scene (self->host.owner) : NULL;
  return self != NULL && id != NULL ? dio_document_find (dio_scene_get_document (*scene), id)
                                    : NULL;
}

void dio_board_say (gpointer part, const char *text) {
  const DioBoard *self = find_board (part);
  if (self != NULL && self->host.say != NULL) {
    self->host.say (self->host.owner, text);
  } else if (self != NULL) {
    gtk_label_set_text (GTK_LABEL (self->message), text);
    gtk_widget_set_visible (self->message, TRUE);
  }
}

gboolean dio_board_set (gpointer part, const GArray *values, const char *label) {
  DioBoard *self = find_board (part);
  g_autoptr (GError) error = NULL;
  if (self == NULL)
    return FALSE;
  gtk_widget_set_visible (self->message, FALSE);
  const gboolean done = self->host.set (self->host.owner, values, label, &error);
  if (!done)
    dio_board_say (self, error->message);
  dio_board_update (self);
  return done;
}

void dio_board_drag (gpointer part, gboolean begins) {
  DioBoard *self = find_board (part);
  if (self == NULL || self->is_dragging == begins)
    return;
  self->is_dragging = begins;
  if (self->host.drag != NULL)
    self->host.drag (self->host.owner, begins);
}

static void set_up_choice (GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *label = dio_label_new (PANGO_ELLIPSIZE_MIDDLE, NULL);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 28);
  gtk_list_item_set_child (item, label);
}

static void bind_choice (GtkListItemFactory *factory, GtkListItem *item) {
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

GtkDropDown *dio_board_choice_new (const char *name) {
  GtkWidget *choice = gtk_drop_down_new (G_LIST_MODEL (gtk_string_list_new (NULL)), NULL);
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_choice), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_choice), NULL);
  gtk_drop_down_set_factory (GTK_DROP_DOWN (choice), factory);
  gtk_widget_set_valign (choice, GTK_ALIGN_CENTER);
  dio_name_control (choice, name);
  return GTK_DROP_DOWN (choice);
}

gboolean dio_board_choice_fill (GtkDropDown *choice, GPtrArray *texts) {
  g_autoptr (GPtrArray) owned = texts;
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (choice));
  const guint length = g_list_model_get_n_items (G_LIST_MODEL (list));
  gboolean differs = length != texts->len;
  for (guint i = 0; !differs && i < length; i++)
    differs = !g_str_equal (gtk_string_list_get_string (list, i), texts->pdata[i]);
  g_ptr_array_add (texts, NULL);
  if (differs)
    gtk_string_list_splice (list, 0, length, (const char *const *) texts->pdata);
  return differs;
}

static gboolean is_group (const DioObject *object) {
  return object != NULL && dio_object_is_a (object, DIO_PARAMETER_GROUP_TYPE_NAME);
}

static const char *get_shown_id (const DioBoard *self) {
  const guint chosen = gtk_drop_down_get_selected (self->groups);
  return chosen < self->group_ids->len ? self->group_ids->pdata[chosen] : NULL;
}

/* Returns the parameters that are in no group. The caller frees that array alone. */
static GPtrArray *list_groups (DioBoard *self, DioScene *scene) {
  g_autofree char *shown =
      self->wanted != NULL ? g_steal_pointer (&self->wanted) : g_strdup (get_shown_id (self));
  const gboolean had_any = self->group_ids->len > 0;
  g_autoptr (GPtrArray) objects = dio_document_list_objects (dio_scene_get_document (scene));
  GPtrArray *loose = g_ptr_array_new (), *titles = g_ptr_array_new_with_free_func (g_free);
  guint chosen = 0;
  g_ptr_array_set_size (self->group_ids, 0);
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    if (is_group (object)) {
      chosen = g_strcmp0 (shown, dio_object_get_id (object)) == 0 ? titles->len : chosen;
      g_ptr_array_add (self->group_ids, g_strdup (dio_object_get_id (object)));
      g_ptr_array_add (titles, dio_hide_tags (dio_object_get_id (object)));
    } else if (dio_object_is_parameter (object) && !is_group (dio_object_get_owner (object))) {
      g_ptr_array_add (loose, object);
    }
  }
  if (loose->len > 0) {
    chosen = had_any && shown == NULL ? titles->len : chosen;
    g_ptr_array_add (self->group_ids, NULL);
    g_ptr_array_add (titles, g_strdup (_ ("In No Group")));
  }
  self->is_filling = TRUE;
  dio_board_choice_fill (self->groups, titles);
  gtk_drop_down_set_selected (self->groups, chosen);
  self->is_filling = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->groups), self->group_ids->len > 0);
  return loose;
}

static GtkWidget *add_section (DioBoard *self, const DioObject *subgroup) {
  if (subgroup != NULL)
    dio_label_show_id (dio_box_add (self->sections, dio_label_new (PANGO_ELLIPSIZE_END, "heading")),
                       dio_object_get_id (subgroup));
  return dio_box_add (self->sections,
                      g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "homogeneous", TRUE, "column-spacing", 12,
                                    "max-children-per-line", 4, NULL));
}

static void add_note (DioBoard *self, const char *text) {
  dio_box_add (self->sections, dio_wrapping_label_new (text, "dim-label"));
}

static void make_controls (DioBoard *self, const DioScene *scene, const DioObject *group,
                           const GPtrArray *parameters) {
  dio_board_drag (self, FALSE);
  g_ptr_array_set_size (self->controls, 0);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (self->sections)) != NULL;)
    gtk_box_remove (GTK_BOX (self->sections), child);
  GtkWidget *section = NULL;
  const DioObject *owner = NULL;
  guint n_shown = 0;
  for (; n_shown < parameters->len && self->controls->len < MAX_CONTROLS; n_shown++) {
    const DioObject *parameter = parameters->pdata[n_shown];
    if (section == NULL || (group != NULL && dio_object_get_owner (parameter) != owner)) {
      owner = dio_object_get_owner (parameter);
      section = add_section (self, group != NULL && owner != group ? owner : NULL);
    }
    guint next = self->controls->len;
    dio_controls_add (self->controls, scene, parameter);
    for (; next < self->controls->len; next++)
      gtk_flow_box_append (GTK_FLOW_BOX (section),
                           g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child",
                                         self->controls->pdata[next], "focusable", FALSE, NULL));
  }
  if (parameters->len == 0 && self->host.learn != NULL)
    add_note (self, _ ("To add a parameter, right-click a property in the inspector and choose "
                       "Follow Parameter."));
  else if (parameters->len == 0)
    add_note (self, group != NULL ? _ ("This group has no parameters.")
                                  : _ ("The scene has no parameters."));
  else if (n_shown < parameters->len)
    add_note (self, _ ("There are more than fit here. Divide them into groups, and choose one."));
}

static void reload (DioBoard *self) {
  DioScene *scene = self->host.get_scene (self->host.owner);
  g_autoptr (GPtrArray) loose = list_groups (self, scene);
  const DioObject *group = dio_board_find_object (self, get_shown_id (self), &scene);
  g_autoptr (GPtrArray) parameters =
      group != NULL ? dio_group_list_parameters (group) : g_ptr_array_ref (loose);
  g_autoptr (GString) contents = g_string_new (get_shown_id (self));
  DIO_POINTER_FOREACH (const DioObject, parameter, parameters) {
    const DioObject *owner = dio_object_get_owner (parameter);
    g_string_append_printf (contents, "\n%s\t%s\t%p\t%s", dio_object_get_id (parameter),
                            dio_object_get_type_name (parameter),
                            (gconstpointer) dio_object_get_type (parameter),
                            owner != NULL ? dio_object_get_id (owner) : "");
  }
  if (g_strcmp0 (contents->str, self->contents) != 0)
    make_controls (self, scene, group, parameters);
  g_free (self->contents);
  self->contents = g_strdup (contents->str);
  dio_preset_bar_show_group (DIO_PRESET_BAR (self->presets), get_shown_id (self));
}

void dio_board_update (DioBoard *self) {
  if (self->host.owner == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (self->is_stale) {
    self->is_stale = FALSE;
    reload (self);
  }
  DIO_POINTER_FOREACH (DioControl, control, self->controls)
    dio_control_update (control);
}

void dio_board_reload (DioBoard *self) {
  self->is_stale = TRUE;
  dio_board_update (self);
}

void dio_board_show_group (DioBoard *self, const char *id) {
  g_free (self->wanted);
  self->wanted = g_strdup (id);
  dio_board_reload (self);
}

static void on_group_chosen (DioBoard *self) {
  if (!self->is_filling)
    dio_board_reload (self);
}

static void dio_board_dispose (GObject *object) {
  DioBoard *self = DIO_BOARD (object);
  dio_board_drag (self, FALSE);
  g_clear_object (&self->host.owner);
  G_OBJECT_CLASS (dio_board_parent_class)->dispose (object);
}

static void dio_board_finalize (GObject *object) {
  DioBoard *self = DIO_BOARD (object);
  g_ptr_array_unref (self->group_ids);
  g_ptr_array_unref (self->controls);
  g_free (self->contents);
  g_free (self->wanted);
  G_OBJECT_CLASS (dio_board_parent_class)->finalize (object);
}

static void dio_board_class_init (DioBoardClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_board_dispose;
  G_OBJECT_CLASS (klass)->finalize = dio_board_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static GtkWidget *new_padded_box (GtkOrientation orientation, int top) {
  return g_object_new (GTK_TYPE_BOX, "orientation", orientation, "spacing", 6, "margin-start", 9,
                       "margin-end", 9, "margin-top", top, "margin-bottom", 6, NULL);
}

static void dio_board_init (DioBoard *self) {
  GtkWidget *widget = GTK_WIDGET (self);
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  dio_set_accessible_name (widget, _ ("Parameter Controls"));
  self->group_ids = g_ptr_array_new_with_free_func (g_free);
  self->controls = g_ptr_array_new ();

  GtkWidget *bar = dio_box_add (widget, new_padded_box (GTK_ORIENTATION_HORIZONTAL, 6));
  self->groups = dio_board_choice_new (_ ("Parameter Group"));
  dio_box_add (bar, GTK_WIDGET (self->groups));
  self->presets = dio_box_add (bar, g_object_new (DIO_TYPE_PRESET_BAR, NULL));
  self->sections = new_padded_box (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *view =
      g_object_new (GTK_TYPE_VIEWPORT, "child", self->sections, "scroll-to-focus", TRUE, NULL);
  dio_box_add (widget, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand", TRUE,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  self->message = dio_box_add (widget, dio_wrapping_label_new ("", NULL));
  g_object_set (self->message, "visible", FALSE, "margin-start", 12, "margin-end", 12, "margin-top",
                6, "margin-bottom", 6, NULL);
  g_signal_connect_object (self->groups, "notify::selected", G_CALLBACK (on_group_chosen), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (dio_board_reload), NULL);
}

GtkWidget *dio_board_new (const DioBoardHost *host) {
  DioBoard *self = g_object_new (DIO_TYPE_BOARD, NULL);
  self->host = *host;
  g_object_ref (host->owner);
  return GTK_WIDGET (self);
}
