#include "inspector/live-header.h"

#include "commands/selection.h"
#include "inspector/controls.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

#define DIO_TYPE_LIVE_HEADER (dio_live_header_get_type ())
G_DECLARE_FINAL_TYPE (DioLiveHeader, dio_live_header, DIO, LIVE_HEADER, GtkBox)

struct _DioLiveHeader {
  GtkBox parent;
  GtkWidget *icon, *name, *where, *controls, *kill, *reach;
};

G_DEFINE_FINAL_TYPE (DioLiveHeader, dio_live_header, GTK_TYPE_BOX)

static const char *describe_reach (const DioScene *scene, const DioObject *object,
                                   DioEntity entity) {
  const DioRole role = dio_object_get_role (object);
  if (!DIO_HANDLE_IS_SET (entity) && (role == DIO_ROLE_ENTITY || role == DIO_ROLE_COMPONENT))
    return _ (
        "Changes reach this template’s instances, later ones too. You can keep them on Stop.");
  if (dio_entity_is_spawned (scene, entity))
    return _ ("Spawned in Play. Changes that you keep on Stop go to its template.");
  return _ ("Live values. On Stop you choose which of your changes to keep.");
}

static void update (DioSession *live, DioLiveHeader *self) {
  DioItem *item = dio_get_primary_item (live);
  gtk_widget_set_visible (GTK_WIDGET (self), item != NULL);
  if (item == NULL)
    return;
  const DioScene *scene = dio_session_get_scene (live);
  const DioObject *object = dio_item_get_object (item);
  const DioEntity entity = dio_item_get_entity (item);
  const gboolean in_scene = dio_entity_is_alive (scene, entity);
  const gboolean is_entity = dio_object_get_role (object) == DIO_ROLE_ENTITY;
  const guint length = dio_session_get_selection (live)->len;
  const char *icon = length > 1 ? "edit-select-all-symbolic" : dio_icon_for_object (object);
  if (g_strcmp0 (icon, gtk_image_get_icon_name (GTK_IMAGE (self->icon))) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon);

  g_autofree char *count =
      g_strdup_printf (ngettext ("%'u Selected", "%'u Selected", length), length);
  const char *name =
      in_scene && is_entity ? dio_entity_get_name (scene, entity) : dio_object_get_id (object);
  dio_label_show_id (self->name, length > 1 ? count : name);
  g_autofree char *where =
      in_scene ? dio_entity_get_path (scene, entity) : dio_kind_label_for_object (object);
  gtk_label_set_text (GTK_LABEL (self->where), where);
  gtk_label_set_text (GTK_LABEL (self->reach), describe_reach (scene, object, entity));
  gtk_widget_set_visible (self->controls, in_scene);
  dio_name_control (self->kill, is_entity ? _ ("Kill") : _ ("Remove"));
}

static void on_scene_changed (DioSession *live, const DioSceneChange *change, DioLiveHeader *self) {
  update (live, self);
}

static void dio_live_header_class_init (DioLiveHeaderClass *klass) {
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "heading");
}

static void dio_live_header_init (DioLiveHeader *self) {
  GtkWidget *line = dio_box_add (GTK_WIDGET (self), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  self->icon = dio_box_add (line, dio_widget_with_class (gtk_image_new (), "emblem"));
  gtk_widget_set_valign (self->icon, GTK_ALIGN_CENTER);
  GtkWidget *texts = dio_box_add (line, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  self->name = dio_box_add (texts, dio_id_label_new (NULL, "id"));
  self->where = dio_box_add (texts, dio_id_label_new (NULL, "summary"));

  self->controls = dio_box_add (line, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  dio_name_control (
      dio_box_add (self->controls, g_object_new (GTK_TYPE_SWITCH, "action-name", "live.enabled",
                                                 "valign", GTK_ALIGN_CENTER, NULL)),
      _ ("Enabled"));
  self->kill =
      dio_box_add (self->controls, dio_flat_button_new ("user-trash-symbolic", _ ("Kill")));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->kill), "live.kill");
  self->reach = dio_box_add (GTK_WIDGET (self), dio_wrapping_label_new (NULL, "live-note"));
}

GtkWidget *dio_live_header_new (DioSession *live) {
  DioLiveHeader *self = g_object_new (DIO_TYPE_LIVE_HEADER, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 6, NULL);
  g_signal_connect_object (live, "selection-changed", G_CALLBACK (update), self, 0);
  g_signal_connect_object (live, "scene-changed", G_CALLBACK (on_scene_changed), self, 0);
  update (live, self);
  return GTK_WIDGET (self);
}
