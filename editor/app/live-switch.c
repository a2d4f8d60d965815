#include "app/live-switch.h"

#define DIO_TYPE_LIVE_SWITCH (dio_live_switch_get_type ())
G_DECLARE_FINAL_TYPE (DioLiveSwitch, dio_live_switch, DIO, LIVE_SWITCH, GtkWidget)

struct _DioLiveSwitch {
  GtkWidget parent_instance;
  DioPanelFunc new_panel;
  GtkWidget *edited, *live;
};

G_DEFINE_FINAL_TYPE (DioLiveSwitch, dio_live_switch, GTK_TYPE_WIDGET)

static void on_playing_changed (DioSession *session, DioLiveSwitch *self) {
  DioSession *live = dio_session_get_live (session);
  if (self->edited == NULL)
    return;
  g_clear_pointer (&self->live, gtk_widget_unparent);
  gtk_widget_set_visible (self->edited, live == NULL);
  if (live == NULL)
    return;
  self->live = self->new_panel (live);
  /* First, or GTK 4.8 gives screen readers the hidden panel under the same index. */
  gtk_widget_insert_after (self->live, GTK_WIDGET (self), NULL);
}

static void dio_live_switch_dispose (GObject *object) {
  DioLiveSwitch *self = DIO_LIVE_SWITCH (object);
  g_clear_pointer (&self->live, gtk_widget_unparent);
  g_clear_pointer (&self->edited, gtk_widget_unparent);
  G_OBJECT_CLASS (dio_live_switch_parent_class)->dispose (object);
}

static void dio_live_switch_class_init (DioLiveSwitchClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_live_switch_dispose;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void dio_live_switch_init (DioLiveSwitch *self) {
}

GtkWidget *dio_live_switch_new (DioSession *session, DioPanelFunc new_panel) {
  DioLiveSwitch *self = g_object_new (DIO_TYPE_LIVE_SWITCH, NULL);
  self->new_panel = new_panel;
  self->edited = new_panel (session);
  gtk_widget_set_parent (self->edited, GTK_WIDGET (self));
  /* After the viewport has taken the focus out of the panel that goes. */
  g_signal_connect_object (session, "playing-changed", G_CALLBACK (on_playing_changed), self,
                           G_CONNECT_AFTER);
  return GTK_WIDGET (self);
}
