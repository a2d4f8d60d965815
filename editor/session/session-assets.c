/* DioSession: reads an asset again when it changes on the disk, also in Play. */
#include "session/session-private.h"
#include "types/idioms-internal.h"

static void on_asset_changed (DioScene *scene, const char *path, gpointer unused) {
  /* A sound plays on as it was, rather than fall silent over a file that is half written. */
  if (dio_scene_is_playing (scene) && !dio_scene_keeps_file (scene, path)) {
    g_autoptr (GPtrArray) news = dio_scene_try_file (scene, path);
    DIO_POINTER_FOREACH (const DioProblem, problem, news)
      dio_instance_log (scene, (DioInstance){ 0 }, DIO_LOG_WARNING, "%s", problem->message);
    if (news->len > 0)
      return;
  }
  dio_scene_reload_file (scene, path);
}

void dio_session_watch_assets (DioSession *self, DioScene *scene) {
  if (self->assets == NULL)
    self->assets = dio_asset_watch_new (on_asset_changed, NULL);
  dio_asset_watch_add (self->assets, scene);
}
