#include "app/scene-switcher.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioSceneSwitcher {
  AdwBin parent_instance;
  DioSession *session;
  GtkDropDown *drop_down;
  GPtrArray *scenes; /* Borrowed objects, in the order of the rows. */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (DioSceneSwitcher, dio_scene_switcher, ADW_TYPE_BIN)

static void mark_shown (DioSceneSwitcher *self) {
  const DioObject *shown = dio_scene_get_object (dio_session_get_scene (self->session));
  guint position;
  self->updating = TRUE;
  if (g_ptr_array_find (self->scenes, shown, &position))
    gtk_drop_down_set_selected (self->drop_down, position);
  self->updating = FALSE;
}

static void list_scenes (DioSceneSwitcher *self) {
  g_clear_pointer (&self->scenes, g_ptr_array_unref);
  self->scenes = dio_document_list_scenes (dio_session_get_document (self->session));
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  for (guint i = 0; i < self->scenes->len; i++)
    gtk_string_list_append (names, dio_object_get_id (g_ptr_array_index (self->scenes, i)));
  self->updating = TRUE;
  gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (names));
  gtk_widget_set_visible (GTK_WIDGET (self), self->scenes->len > 1);
  mark_shown (self);
}

static void on_changed (DioSceneSwitcher *self, const DioChange *change) {
  if (change->outline_changed)
    list_scenes (self);
}

static void on_selected (DioSceneSwitcher *self) {
  const guint position = gtk_drop_down_get_selected (self->drop_down);
  if (!self->updating && position < self->scenes->len)
    dio_session_show_scene (self->session, g_ptr_array_index (self->scenes, position));
}

static void set_up_name (GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *label = dio_label_new (PANGO_ELLIPSIZE_MIDDLE, NULL);
  /* The header bar keeps its title centered, at the cost of whatever can shrink. */
  gtk_label_set_width_chars (GTK_LABEL (label), 6);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 24);
  gtk_list_item_set_child (item, label);
}

static void bind_name (GtkListItemFactory *factory, GtkListItem *item) {
  dio_label_show_id (gtk_list_item_get_child (item),
                     gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void dio_scene_switcher_dispose (GObject *object) {
  DioSceneSwitcher *self = DIO_SCENE_SWITCHER (object);
  self->updating = TRUE;
  g_clear_pointer (&self->scenes, g_ptr_array_unref);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_scene_switcher_parent_class)->dispose (object);
}

static void dio_scene_switcher_class_init (DioSceneSwitcherClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_scene_switcher_dispose;
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("app/scene-switcher.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioSceneSwitcher, drop_down);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
  gtk_widget_class_bind_template_callback (widget_class, set_up_name);
  gtk_widget_class_bind_template_callback (widget_class, bind_name);
}

static void dio_scene_switcher_init (DioSceneSwitcher *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  dio_name_control (GTK_WIDGET (self->drop_down), _ ("Shown Scene"));
}

GtkWidget *dio_scene_switcher_new (DioSession *session) {
  DioSceneSwitcher *self = g_object_new (DIO_TYPE_SCENE_SWITCHER, NULL);
  self->session = g_object_ref (session);
  list_scenes (self);
  g_signal_connect_object (session, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "scene-changed", G_CALLBACK (mark_shown), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
