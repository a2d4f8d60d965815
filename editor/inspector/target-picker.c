#include "inspector/target-picker.h"

#include "edits/operation-internal.h"
#include "structure/links-internal.h"
#include "widgets/icons.h"
#include "widgets/list-view.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define INDENT 12
#define MAX_INDENTS 10

struct _DioTargetPicker {
  GtkPopover parent;
  DioTargetQuery query;
  DioTargetList *list;
  GtkSingleSelection *selection;
  GtkWidget *search, *scroller, *view, *empty, *create;
  char *searched;
};

G_DEFINE_FINAL_TYPE (DioTargetPicker, dio_target_picker, GTK_TYPE_POPOVER)

static guint chosen_signal, create_signal;

static void set_up_line (GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "spacing", 6, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  dio_box_add (box, gtk_image_new ());
  dio_box_add (box, dio_id_label_new (NULL, NULL));
  dio_box_add (box,
               g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                             14, "css-classes", DIO_NAMES ("dim-label", "caption"), NULL));
  gtk_list_item_set_child (item, box);
}

static void bind_line (GtkListItemFactory *factory, GtkListItem *item) {
  const DioTargetLine *line = gtk_list_item_get_item (item);
  GtkWidget *box = gtk_list_item_get_child (item);
  GtkWidget *icon = gtk_widget_get_first_child (box);
  const DioRole role = dio_object_get_role (line->object);
  g_autofree char *path = dio_target_to_string (line->object, line->place);
  const char *slash = role == DIO_ROLE_ENTITY ? strrchr (path, '/') : NULL;
  g_autofree char *kind = role == DIO_ROLE_ENTITY || role == DIO_ROLE_GROUP
                              ? NULL
                              : dio_kind_label_for_object (line->object);
  gtk_widget_set_margin_start (icon, (int) MIN (line->depth, MAX_INDENTS) * INDENT);
  gtk_image_set_from_icon_name (GTK_IMAGE (icon), dio_icon_for_object (line->object));
  dio_label_show_id (gtk_widget_get_next_sibling (icon),
                     slash != NULL ? slash + 1 : dio_object_get_id (line->object));
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (box)), kind);
  dio_set_css_class (box, "dim-label", !line->fits);
  dio_set_accessible_name (box, path);
  g_autofree char *tooltip =
      g_strjoin ("\n", path, kind != NULL ? dio_object_get_type_name (line->object) : NULL, NULL);
  dio_set_tooltip (box, tooltip);
}

static void highlight (DioTargetPicker *self, guint position) {
  if (position >= g_list_model_get_n_items (G_LIST_MODEL (self->list)))
    return;
  gtk_single_selection_set_selected (self->selection, position);
  dio_list_scroll_to (self->view, position);
}

/* The first line that fits, from `position` on. Past either end of the list if there is none. */
static guint find_fit (DioTargetPicker *self, guint position, int direction) {
  for (;; position += direction) {
    g_autoptr (DioTargetLine) line = g_list_model_get_item (G_LIST_MODEL (self->list), position);
    if (line == NULL || line->fits)
      return position;
  }
}

static void fill (DioTargetPicker *self) {
  const char *search = gtk_editable_get_text (GTK_EDITABLE (self->search));
  if (g_strcmp0 (search, self->searched) == 0)
    return;
  g_free (self->searched);
  self->searched = g_strdup (search);
  /* Or the view would look for its old rows among all the new ones. */
  gtk_single_selection_set_model (self->selection, NULL);
  g_clear_object (&self->list);
  self->list = dio_target_list_new (&self->query, search);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->list));
  const gboolean any = g_list_model_get_n_items (G_LIST_MODEL (self->list)) > 0;
  gtk_widget_set_visible (self->scroller, any);
  gtk_widget_set_visible (self->empty, !any);
  gtk_label_set_text (GTK_LABEL (self->empty),
                      *search != '\0' ? _ ("No Results") : _ ("Nothing Fits This Link"));
  highlight (self, find_fit (self, 0, 1));
}

/* A click on an entity means its first component that fits. */
static void choose (DioTargetPicker *self, guint position) {
  g_autoptr (DioTargetLine) clicked = g_list_model_get_item (G_LIST_MODEL (self->list), position);
  g_autoptr (DioTargetLine) line =
      g_list_model_get_item (G_LIST_MODEL (self->list), find_fit (self, position, 1));
  if (line == NULL || (line->object != clicked->object &&
                       (line->place == NULL || !dio_place_equal (line->place, clicked->place))))
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, chosen_signal, 0, line);
}

static void choose_highlighted (DioTargetPicker *self) {
  fill (self); /* The search entry reports late. */
  const guint position = gtk_single_selection_get_selected (self->selection);
  if (position != GTK_INVALID_LIST_POSITION)
    choose (self, position);
}

static gboolean key_pressed (DioTargetPicker *self, guint key) {
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  fill (self);
  const int direction = key == GDK_KEY_Up ? -1 : 1;
  const guint next = gtk_single_selection_get_selected (self->selection) + direction;
  highlight (self, find_fit (self, next, direction));
  return GDK_EVENT_STOP;
}

static void create (DioTargetPicker *self) {
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, create_signal, 0);
}

static void dio_target_picker_finalize (GObject *object) {
  DioTargetPicker *self = DIO_TARGET_PICKER (object);
  g_clear_object (&self->list);
  g_object_unref (self->selection);
  g_free (self->searched);
  G_OBJECT_CLASS (dio_target_picker_parent_class)->finalize (object);
}

static void dio_target_picker_class_init (DioTargetPickerClass *klass) {
  const GType type = G_TYPE_FROM_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_target_picker_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("inspector/target-picker.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioTargetPicker, search);
  gtk_widget_class_bind_template_child (widget_class, DioTargetPicker, scroller);
  gtk_widget_class_bind_template_child (widget_class, DioTargetPicker, view);
  gtk_widget_class_bind_template_child (widget_class, DioTargetPicker, empty);
  gtk_widget_class_bind_template_child (widget_class, DioTargetPicker, create);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, fill);
  gtk_widget_class_bind_template_callback (widget_class, choose_highlighted);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, choose);
  gtk_widget_class_bind_template_callback (widget_class, create);
  chosen_signal = g_signal_new ("chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, DIO_TYPE_TARGET_LINE);
  create_signal =
      g_signal_new ("create", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void dio_target_picker_init (DioTargetPicker *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_line), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_line), NULL);
  self->selection = gtk_single_selection_new (NULL);
  gtk_list_view_set_factory (GTK_LIST_VIEW (self->view), factory);
  dio_list_set_model (self->view, GTK_SELECTION_MODEL (self->selection));
}

GtkWidget *dio_target_picker_new (DioSession *session, const DioTargetQuery *query,
                                  const DioTarget *near) {
  DioTargetPicker *self = g_object_new (DIO_TYPE_TARGET_PICKER, NULL);
  self->query = *query;
  fill (self);
  guint position = 0;
  if (dio_target_list_find (self->list, near->object, near->place, &position))
    highlight (self, position);
  gtk_widget_set_visible (
      self->create, query->kind == DIO_KIND_RESOURCE && dio_session_can (session, DIO_CAN_AUTHOR) &&
                        !dio_link_wants_component (query->document, query->target_type));
  /* An undo would leave the list behind. */
  g_signal_connect_object (session, "changed", G_CALLBACK (gtk_popover_popdown), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
