#include "passes/corrections.h"

#include "render/passes-internal.h"
#include "shaders/preview-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define MAX_CHOICES 50

static const DioValue *get_section (DioSession *session, const char *name) {
  return dio_value_get_member (dio_document_get_preview (dio_session_get_document (session)), name);
}

/* Takes `value`. */
static void change (DioSession *session, const char *const *keys, DioValue *value) {
  g_autoptr (DioValue) taken = value;
  g_autoptr (GError) error = NULL;
  if (dio_document_is_in_gesture (dio_session_get_document (session)))
    return;
  dio_scene_change_preview (dio_session_get_scene (session), keys, g_steal_pointer (&taken),
                            &error);
  dio_session_report (session, error);
}

void dio_correct_pass (DioSession *session, const char *key, const char *member, DioValue *value) {
  change (session, DIO_NAMES ("Passes", key, member), value);
}

const DioValue *dio_get_correction (DioSession *session, const char *key, const char *member) {
  return dio_value_get_member (dio_value_get_member (get_section (session, "Passes"), key), member);
}

void dio_correct_order (DioSession *session, const char *const *keys) {
  DioValue *order = dio_value_new_array ();
  for (; *keys != NULL; keys++)
    dio_value_append (order, dio_value_new_string (*keys));
  change (session, DIO_NAMES ("Order"), order);
}

gboolean dio_has_corrected_order (DioSession *session) {
  return get_section (session, "Order") != NULL;
}

gboolean dio_has_corrections (DioSession *session) {
  return dio_has_corrected_order (session) || get_section (session, "Passes") != NULL;
}

void dio_reset_corrections (DioSession *session) {
  DioDocument *document = dio_session_get_document (session);
  dio_document_begin (document, _ ("Reset the Passes"));
  change (session, DIO_NAMES ("Order"), NULL);
  change (session, DIO_NAMES ("Passes"), NULL);
  dio_document_end (document, TRUE);
}

/* A NULL `correction` is the automatic choice. */
static void add_choice (GMenu *menu, const char *action, const char *correction,
                        const char *label) {
  g_autofree char *text = dio_hide_tags (label);
  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) < MAX_CHOICES)
    dio_menu_add (menu, action, g_variant_new ("ms", correction), "%s", text);
}

static void add_resources (GMenu *menu, const char *action, const GPtrArray *objects,
                           const char *type_name) {
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (dio_object_is_a (object, type_name) && *dio_object_get_id (object) != '\0')
      add_choice (menu, action, dio_object_get_id (object), dio_object_get_id (object));
}

static void add_cameras (GMenu *menu, const char *action, const DioScene *scene,
                         DioDrawList *list) {
  guint length;
  const DioCamera *cameras = dio_draw_list_get_cameras (list, &length);
  for (guint i = 0; i < MIN (length, MAX_CHOICES); i++) {
    g_autofree char *entity = dio_entity_get_path (scene, cameras[i].entity);
    g_autofree char *path = g_strconcat (
        entity, "/", dio_object_get_id (dio_instance_get_object (scene, cameras[i].instance)),
        NULL);
    add_choice (menu, action, path, entity + 1);
  }
}

GMenu *dio_correction_menu_new (DioSession *session, DioDrawList *list, const char *member,
                                const char *action) {
  GMenu *menu = g_menu_new ();
  add_choice (dio_menu_add_section (menu, NULL), action, NULL, _ ("Automatic"));
  if (g_str_equal (member, "Camera")) {
    add_cameras (dio_menu_add_section (menu, NULL), action,
                 dio_session_get_scene (dio_session_get_shown (session)), list);
    return menu;
  }
  g_autoptr (GPtrArray) objects = dio_document_list_objects (dio_session_get_document (session));
  if (g_str_equal (member, "Tag")) {
    GMenu *tags = dio_menu_add_section (menu, NULL);
    add_choice (tags, action, "", _ ("Everything"));
    add_resources (tags, action, objects, "nap::RenderTag");
    return menu;
  }
  add_resources (dio_menu_add_section (menu, _ ("Windows")), action, objects, DIO_WINDOW_TYPE_NAME);
  add_resources (dio_menu_add_section (menu, _ ("Textures")), action, objects,
                 "nap::RenderTexture2D");
  return menu;
}
