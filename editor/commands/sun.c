/* Says when a lamp has put out the default sun, however it came in, and offers to keep the sun. */
#include "commands/commands-private.h"
#include "document/borrowed-internal.h"
#include "render/effects-internal.h"
#include "structure/audience-internal.h"
#include "widgets/toast.h"

#include <glib/gi18n.h>

#define KEY "dio-sun"

typedef struct {
  DioSession *session; /* Owns this. */
  DioObject *scene;    /* The one last looked at. */
  DioSunlight sunlight;
  guint source;
} Watch;

static void free_watch (gpointer data) {
  Watch *watch = data;
  g_clear_handle_id (&watch->source, g_source_remove);
  g_clear_pointer (&watch->scene, dio_object_unref);
  g_free (watch);
}

static gboolean look (gpointer data) {
  Watch *watch = data;
  const DioScene *scene = dio_session_get_scene (watch->session);
  DioObject *shown = dio_scene_get_object (scene);
  watch->source = 0;
  /* An open template always has the sun, so the news waits for its scene. */
  if (shown == NULL || dio_object_get_role (shown) != DIO_ROLE_SCENE)
    return G_SOURCE_REMOVE;
  DioInstance lamp;
  const DioSunlight sunlight = dio_scene_get_sunlight (scene, &lamp);
  if (shown == watch->scene && watch->sunlight == DIO_SUNLIGHT_DEFAULT &&
      sunlight == DIO_SUNLIGHT_PUT_OUT) {
    const char *text = _ ("The scene now has a light of its own, so the default sun has gone out.");
    if (dio_document_get_audience (dio_scene_get_document (scene)) == DIO_AUDIENCE_NAP)
      dio_session_say (watch->session, text);
    else
      g_signal_emit_by_name (watch->session, "offer", text,
                             &(DioOffer){ _ ("Keep the Sun"), "edit.keep-sun" });
  }
  g_clear_pointer (&watch->scene, dio_object_unref);
  watch->scene = dio_object_ref (shown);
  watch->sunlight = sunlight;
  return G_SOURCE_REMOVE;
}

/* By then the command has selected what it made, which would take the offer away. */
static void look_later (Watch *watch) {
  if (watch->source == 0)
    watch->source = g_idle_add (look, watch);
}

static void keep_sun (DioSession *session) {
  const DioScene *scene = dio_session_get_scene (session);
  DioInstance lamp;
  if (dio_scene_get_sunlight (scene, &lamp) != DIO_SUNLIGHT_PUT_OUT)
    return;
  DioObject *light = dio_instance_get_object (scene, lamp);
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, dio_instance_get_entity (scene, lamp));
  g_autoptr (DioValue) yes = dio_value_new_bool (TRUE);
  g_autoptr (GError) error = NULL;
  dio_step_begin (session, "%s", _ ("Keep the Sun"));
  dio_edit_set (
      &(DioSubject){ light, place,
                     dio_object_is_borrowed (light) ? DIO_SCOPE_INSTANCE : DIO_SCOPE_TEMPLATE },
      DIO_KEEP_DEFAULT_LIGHT, yes, &error);
  dio_step_end (session, error);
}

void dio_watch_sun (DioSession *session, GActionMap *actions) {
  if (!dio_session_can (session, DIO_CAN_AUTHOR))
    return;
  g_autoptr (GSimpleAction) action = g_simple_action_new ("keep-sun", NULL);
  g_signal_connect_object (action, "activate", G_CALLBACK (keep_sun), session, G_CONNECT_SWAPPED);
  g_action_map_add_action (actions, G_ACTION (action));
  if (g_object_get_data (G_OBJECT (session), KEY) != NULL)
    return;
  Watch *watch = g_new0 (Watch, 1);
  watch->session = session;
  g_object_set_data_full (G_OBJECT (session), KEY, watch, free_watch);
  g_signal_connect_swapped (session, "scene-changed", G_CALLBACK (look_later), watch);
  look (watch);
}
