#include "outline/row-view.h"

#include "commands/rename.h"
#include "document/borrowed-internal.h"
#include "thumbnails/thumbnail.h"
#include "widgets/icons.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define INDENT 14
#define MAX_INDENTS 9 /* Deeper rows would leave no room for the name. */
#define EXPANDER_WIDTH 20
#define ICON_SIZE 22

struct _DioRowView {
  GtkBox parent_instance;
  DioSession *session; /* The outline holds it. */
  DioOutlineRow *row;
  GtkWidget *expander, *icon, *label, *marks; /* NULL until it is first filled. */
  GtkWidget *thumbnail, *entry, *detail, *override, *inherited, *varied, *problem, *lock,
      *hide; /* Until one is needed. */
  gboolean has_marks, renaming;
};

G_DEFINE_FINAL_TYPE (DioRowView, dio_row_view, GTK_TYPE_BOX)

void dio_row_look_set_missing (DioRowLook *look, const DioRowKey *key) {
  const char *id =
      dio_object_is_alive (key->object) && key->index < dio_template_get_n_children (key->object)
          ? dio_template_get_child_id (key->object, key->index)
          : NULL;
  look->text = g_strdup (id != NULL && *id != '\0' ? id : _ ("(empty)"));
  look->icon = "dio-unknown-symbolic";
  look->problem = g_strdup (_ ("Names no entity that can be here"));
}

void dio_row_look_mark_stand_in (DioRowLook *look, const DioObject *object) {
  if (look->problem == NULL && dio_object_is_stand_in (dio_template_get_named (object)))
    look->problem = g_strdup (_ ("Stands in for what its library or model lacks"));
}

static void set_icon (GtkWidget *image, const char *name) {
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (image)), name) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (image), name);
}

static GtkWidget *new_image (GtkAccessibleRole role, const char *css_class) {
  return dio_widget_with_class (g_object_new (GTK_TYPE_IMAGE, "accessible-role", role, NULL),
                                css_class);
}

/* A NULL label hides the mark. */
static void show_mark (DioRowView *self, GtkWidget **mark, GtkAccessibleRole role, const char *icon,
                       const char *css_class, const char *label) {
  if (*mark == NULL && label == NULL)
    return;
  if (*mark == NULL) {
    *mark = new_image (role, css_class);
    (role == GTK_ACCESSIBLE_ROLE_BUTTON ? gtk_box_append : gtk_box_prepend) (GTK_BOX (self->marks),
                                                                             *mark);
  }
  gtk_widget_set_visible (*mark, label != NULL);
  if (label == NULL || g_strcmp0 (dio_get_tooltip (*mark), label) == 0)
    return;
  set_icon (*mark, icon);
  dio_name_control (*mark, label);
}

static void show_toggles (DioRowView *self) {
  const DioRowKey *key = &self->row->key;
  gboolean is_instance =
      key->kind == DIO_ROW_OBJECT && dio_object_get_role (key->object) == DIO_ROLE_ENTITY;
  DioMark own = dio_session_get_marks (self->session, key->entity);
  DioMark effective = dio_session_get_effective_marks (self->session, key->entity);
  gboolean locked = own & DIO_MARK_LOCKED, hidden = own & DIO_MARK_HIDDEN;
  show_mark (self, &self->lock, GTK_ACCESSIBLE_ROLE_BUTTON,
             locked ? "changes-prevent-symbolic" : "changes-allow-symbolic", "toggle-mark",
             !is_instance ? NULL
             : locked     ? _ ("Unlock")
                          : _ ("Lock"));
  show_mark (self, &self->hide, GTK_ACCESSIBLE_ROLE_BUTTON,
             hidden ? "view-conceal-symbolic" : "view-reveal-symbolic", "toggle-mark",
             !is_instance ? NULL
             : hidden     ? _ ("Show")
                          : _ ("Hide"));
  if (is_instance) {
    dio_set_css_class (self->lock, "on", locked);
    dio_set_css_class (self->hide, "on", hidden);
  }
  dio_set_css_class (GTK_WIDGET (self), "concealed", (effective & DIO_MARK_HIDDEN) != 0);
}

static void show_picture (DioRowView *self, const DioRowLook *look) {
  DioObject *object = self->row->key.object;
  gboolean pictured = look->thumbnail && dio_object_has_thumbnail (object);
  if (pictured && self->thumbnail == NULL) {
    self->thumbnail = dio_thumbnail_new (self->session, ICON_SIZE);
    gtk_box_insert_child_after (GTK_BOX (self), self->thumbnail, self->icon);
  }
  if (self->thumbnail != NULL) {
    dio_thumbnail_set_object (DIO_THUMBNAIL (self->thumbnail), pictured ? object : NULL);
    gtk_widget_set_visible (self->thumbnail, pictured);
  }
  gtk_widget_set_visible (self->icon, !pictured && object != NULL);
  if (!pictured && object != NULL)
    set_icon (self->icon, look->icon != NULL ? look->icon : dio_icon_for_object (object));
}

static void show_detail (DioRowView *self, const char *text) {
  if (self->detail == NULL && text != NULL) {
    self->detail = gtk_label_new (NULL);
    gtk_widget_add_css_class (self->detail, "detail");
    gtk_box_insert_child_after (GTK_BOX (self), self->detail,
                                gtk_widget_get_prev_sibling (self->marks));
  }
  if (self->detail != NULL) {
    if (g_strcmp0 (gtk_label_get_text (GTK_LABEL (self->detail)), text) != 0)
      gtk_label_set_text (GTK_LABEL (self->detail), text);
    gtk_widget_set_visible (self->detail, text != NULL);
  }
}

static void build (DioRowView *self) {
  GtkWidget *box = GTK_WIDGET (self);
  self->expander = dio_box_add (box, new_image (GTK_ACCESSIBLE_ROLE_BUTTON, "expander"));
  self->icon = dio_box_add (box, new_image (GTK_ACCESSIBLE_ROLE_PRESENTATION, "picture"));
  self->label = dio_box_add (box, dio_label_new (PANGO_ELLIPSIZE_MIDDLE, "name"));
  self->marks = dio_box_add (box, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  gtk_widget_set_size_request (self->expander, EXPANDER_WIDTH, -1);
  gtk_widget_set_size_request (self->icon, ICON_SIZE, -1);
  gtk_widget_set_hexpand (self->label, TRUE);
  gtk_widget_add_css_class (self->marks, "marks");
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

void dio_row_view_fill (DioRowView *self, const DioRowLook *look, const DioRowState *state) {
  GtkWidget *widget = GTK_WIDGET (self);
  if (self->label == NULL)
    build (self);
  gboolean expanded = state->expandable && self->row->children != NULL;
  gtk_widget_set_margin_start (self->expander,
                               dio_row_view_get_indent (self->row->depth) - EXPANDER_WIDTH);
  set_icon (self->expander, !state->expandable ? NULL
                            : expanded         ? "pan-down-symbolic"
                                               : "pan-end-symbolic");
  dio_set_accessible_name (self->expander, !state->expandable ? ""
                                           : expanded         ? _ ("Collapse")
                                                              : _ ("Expand"));
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->expander), GTK_ACCESSIBLE_STATE_HIDDEN,
                               !state->expandable, -1);
  show_picture (self, look);
  dio_label_show_id (self->label, look->text);
  show_detail (self, look->detail);
  if (self->has_marks)
    show_toggles (self);
  show_mark (self, &self->override, GTK_ACCESSIBLE_ROLE_IMG, "dio-override-symbolic", "accent",
             look->overridden ? _ ("Overridden") : NULL);
  show_mark (self, &self->inherited, GTK_ACCESSIBLE_ROLE_IMG, "dio-inherited-symbolic", "dim-label",
             look->inherits && !look->overridden ? _ ("Inherits Overrides") : NULL);
  show_mark (self, &self->varied, GTK_ACCESSIBLE_ROLE_IMG, "dio-variant-symbolic", "accent",
             !look->varies                                     ? NULL
             : dio_template_is_unnamed (self->row->key.object) ? _ ("Differs From Its Template")
                                                               : _ ("Variant"));
  show_mark (self, &self->problem, GTK_ACCESSIBLE_ROLE_IMG, "dio-link-broken-symbolic", "error",
             look->problem);
  dio_set_css_class (widget, "section", self->row->key.kind == DIO_ROW_SECTION);
  dio_set_css_class (widget, "missing", self->row->key.kind == DIO_ROW_MISSING);
  dio_set_css_class (widget, "dimmed", state->dimmed || state->cut || look->inactive);
  dio_set_css_class (widget, "fits", state->fits);
}

void dio_row_view_name (DioRowView *self, const DioRowLook *look, const DioRowState *state) {
  GtkAccessible *list_item = GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self)));
  const char *description = state->fits      ? _ ("Can be picked")
                            : state->dimmed  ? _ ("Cannot be picked")
                            : state->cut     ? _ ("Cut")
                            : look->inactive ? _ ("Disabled")
                                             : "";
  g_autofree char *name = dio_hide_tags (look->text);
  gtk_accessible_update_property (list_item, GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description,
                                  GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) self->row->depth, -1);
  gtk_accessible_update_state (
      list_item, GTK_ACCESSIBLE_STATE_EXPANDED,
      state->expandable ? self->row->children != NULL : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
}

void dio_row_view_cancel_rename (DioRowView *self) {
  if (!self->renaming)
    return;
  self->renaming = FALSE;
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == self->entry)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)),
                        gtk_widget_get_parent (GTK_WIDGET (self)));
  gtk_widget_set_visible (self->entry, FALSE);
  gtk_widget_set_visible (self->label, TRUE);
  gtk_widget_set_visible (self->marks, TRUE);
}

/* The entry leaves out the tag, so the name that it began with stands for the whole ID. */
static char *read_entry (const DioRowView *self) {
  const char *id =
      dio_get_renamed_text (self->session, self->row->key.object, self->row->key.entity);
  const char *typed = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  g_autofree char *shown = dio_hide_tags (id);
  return g_strdup (g_str_equal (typed, shown) ? id : typed);
}

static void entry_activate_cb (DioRowView *self) {
  g_autoptr (DioRowView) held = g_object_ref (self);
  if (!self->renaming)
    return;
  g_autofree char *id = read_entry (self);
  if (dio_rename (self->session, GTK_WIDGET (self), self->row->key.object, self->row->key.entity,
                  id))
    dio_row_view_cancel_rename (self);
  else
    gtk_widget_add_css_class (self->entry, "error");
}

static gboolean close_entry (gpointer user_data) {
  DioRowView *self = user_data;
  if (!self->renaming) {
    self->renaming = TRUE;
    dio_row_view_cancel_rename (self);
  }
  return G_SOURCE_REMOVE;
}

/* The name is taken at once, so that Save has it; the focus must not be moved from in here. */
static void take_name (GtkWidget *widget) {
  DioRowView *self = DIO_ROW_VIEW (widget);
  GtkRoot *root = gtk_widget_get_root (widget);
  if (!self->renaming || root == NULL || !gtk_window_is_active (GTK_WINDOW (root)))
    return;
  self->renaming = FALSE;
  g_idle_add_full (G_PRIORITY_HIGH_IDLE, close_entry, g_object_ref (self), g_object_unref);
  g_autofree char *id = read_entry (self);
  dio_rename (self->session, GTK_WIDGET (self), self->row->key.object, self->row->key.entity, id);
}

static void entry_left_cb (GtkWidget *widget) {
  dio_after_focus_move (widget, take_name);
}

/* The list would take the keys that the entry has no use for. */
static gboolean entry_key_cb (DioRowView *self, guint key) {
  if (key == GDK_KEY_Escape)
    dio_row_view_cancel_rename (self);
  return key == GDK_KEY_Escape || key == GDK_KEY_Up || key == GDK_KEY_Down;
}

static void add_entry (DioRowView *self) {
  self->entry = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 3, "valign",
                              GTK_ALIGN_CENTER, NULL);
  dio_set_accessible_name (self->entry, _ ("New Name"));
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (entry_activate_cb), self);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (entry_left_cb), self);
  gtk_widget_add_controller (self->entry, focus);
  GtkEventController *keys = gtk_event_controller_key_new ();
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (entry_key_cb), self);
  gtk_widget_add_controller (self->entry, keys);
  gtk_box_insert_child_after (GTK_BOX (self), self->entry, self->label);
}

void dio_row_view_begin_rename (DioRowView *self) {
  if (self->entry == NULL)
    add_entry (self);
  g_autofree char *name = dio_hide_tags (
      dio_get_renamed_text (self->session, self->row->key.object, self->row->key.entity));
  gtk_editable_set_text (GTK_EDITABLE (self->entry), name);
  gtk_widget_remove_css_class (self->entry, "error");
  gtk_widget_set_visible (self->entry, TRUE);
  gtk_widget_set_visible (self->label, FALSE);
  gtk_widget_set_visible (self->marks, FALSE);
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  self->renaming = TRUE;
}

gboolean dio_row_view_is_renaming (DioRowView *self) {
  return self->renaming;
}

DioRowPart dio_row_view_get_part (DioRowView *self, GtkWidget *widget) {
  if (widget == self->expander)
    return DIO_ROW_PART_EXPANDER;
  if (widget == self->hide)
    return DIO_ROW_PART_HIDE;
  if (widget == self->lock)
    return DIO_ROW_PART_LOCK;
  return self->renaming ? DIO_ROW_PART_NAME_ENTRY : DIO_ROW_PART_BODY;
}

const char *dio_row_view_get_text (DioRowView *self) {
  return gtk_label_get_text (GTK_LABEL (self->label));
}

int dio_row_view_get_indent (guint depth) {
  return (int) MIN (depth - 1, MAX_INDENTS) * INDENT + EXPANDER_WIDTH;
}

void dio_row_view_set_row (DioRowView *self, DioOutlineRow *row) {
  dio_row_view_cancel_rename (self);
  dio_outline_row_set (&self->row, row);
  if (row == NULL && self->thumbnail != NULL)
    dio_thumbnail_set_object (DIO_THUMBNAIL (self->thumbnail), NULL);
}

DioOutlineRow *dio_row_view_get_row (DioRowView *self) {
  return self->row;
}

/* Only for a name that is cut short, since a tooltip covers the next rows. */
static gboolean query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                               GtkTooltip *tooltip) {
  DioRowView *self = DIO_ROW_VIEW (widget);
  if (self->row == NULL || self->row->key.object == NULL ||
      self->row->key.kind == DIO_ROW_MISSING || self->renaming)
    return FALSE;
  const char *id =
      dio_get_renamed_text (self->session, self->row->key.object, self->row->key.entity);
  const gboolean has_tag = *dio_id_find_tag (id) != '\0';
  if (!has_tag && !pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (self->label))))
    return FALSE;
  g_autofree char *text = g_strdup_printf ("%s\n%s", has_tag ? id : dio_row_view_get_text (self),
                                           dio_object_get_type_name (self->row->key.object));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void dio_row_view_dispose (GObject *object) {
  DioRowView *self = DIO_ROW_VIEW (object);
  self->renaming = FALSE;
  dio_outline_row_set (&self->row, NULL);
  G_OBJECT_CLASS (dio_row_view_parent_class)->dispose (object);
}

static void dio_row_view_class_init (DioRowViewClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_row_view_dispose;
  GTK_WIDGET_CLASS (klass)->query_tooltip = query_tooltip;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "outlinerow");
}

static void dio_row_view_init (DioRowView *self) {
}

GtkWidget *dio_row_view_new (DioSession *session, gboolean has_marks) {
  DioRowView *self = g_object_new (DIO_TYPE_ROW_VIEW, NULL);
  self->session = session;
  self->has_marks = has_marks;
  return GTK_WIDGET (self);
}
