/* A scene keeps its card until it ends, so that sounds that come and go do not open it anew. */
#include "sound.h"

#define DATA_KEY "dio-sound-card"

typedef struct {
  Card *card;
  DioPort *port; /* NULL for a capture. */
  gboolean lost, told_shortage;
} SceneCard;

static void free_scene_card (gpointer data) {
  SceneCard *self = data;
  g_clear_pointer (&self->port, dio_port_remove);
  g_clear_pointer (&self->card, card_close);
  g_free (self);
}

static void open_card (SceneCard *self, DioScene *scene, DioInstance owner) {
  DioSoundCapture *capture = dio_scene_get_data (scene, DIO_SOUND_CAPTURE_KEY);
  if (capture != NULL) {
    capture->card = self->card = card_open (MAX (capture->rate, 1), NULL);
    capture->render = self->card != NULL ? card_render : NULL;
    return;
  }
  if ((dio_scene_get_permissions (scene) & DIO_ALLOW_DEVICES) == 0)
    return;
  g_autoptr (GError) error = NULL;
  self->card = card_open (0, &error);
  self->port = dio_scene_add_port (scene, &(DioPortDescription){
                                              .owner = owner,
                                              .name = _ ("Sound card"),
                                              .pause = self->card != NULL ? card_pause : NULL,
                                              .user_data = self->card,
                                          });
  if (self->card == NULL) {
    dio_port_set_state (self->port, DIO_PORT_FAILED, error->message);
    return;
  }
  g_autofree char *name = g_utf8_make_valid (card_get_name (self->card), -1);
  g_autofree char *detail = g_strdup_printf (_ ("Playing through “%s”."), name);
  dio_port_set_state (self->port, DIO_PORT_OPEN, detail);
}

Card *scene_get_card (DioScene *scene, DioInstance owner) {
  SceneCard *self = dio_scene_get_data (scene, DATA_KEY);
  if (self == NULL) {
    self = g_new0 (SceneCard, 1);
    dio_scene_set_data (scene, DATA_KEY, self, free_scene_card);
    open_card (self, scene, owner);
  }
  if (self->card != NULL && self->port != NULL && !self->lost && !card_is_connected (self->card)) {
    self->lost = TRUE;
    dio_port_set_state (self->port, DIO_PORT_FAILED,
                        _ ("The sound card has gone, so nothing is heard."));
  }
  return self->lost ? NULL : self->card;
}

Card *scene_peek_card (const DioScene *scene) {
  const SceneCard *self = dio_scene_get_data (scene, DATA_KEY);
  return self != NULL ? self->card : NULL;
}

void scene_warn_of_shortage (DioScene *scene, DioInstance owner) {
  SceneCard *self = dio_scene_get_data (scene, DATA_KEY);
  if (!self->told_shortage)
    dio_instance_log (scene, owner, DIO_LOG_WARNING,
                      _ ("The sound card has no room for more sounds, so some are not heard."));
  self->told_shortage = TRUE;
}
