#include "video.h"

const guint dio_module_abi = DIO_MODULE_ABI;

static const DioVideoBackend backend = {
  .probe = video_probe,
  .read_still = video_read_still,
  .is_player = video_is_player,
  .get_frame = video_get_frame,
  .get_soundtrack = video_get_soundtrack,
  .preview = video_preview,
  .begin_writing = video_begin_writing,
  .listen = video_listen,
  .add_picture = video_add_picture,
  .end_writing = video_end_writing,
};

gboolean dio_module_register (GError **error) {
  const DioType *const types[] = { &video_file_type, &video_player_type, &advanced_player_type };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (dio_type_register (types[i], error) == NULL)
      return FALSE;
  dio_video_set_backend (&backend);
  return TRUE;
}
