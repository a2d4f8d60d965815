#include "sound.h"

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  const DioType *const types[] = { &buffer_type,
                                   &file_type,
                                   &voice_type,
                                   &playback_type,
                                   &output_type,
                                   &meter_type,
                                   &listener_type,
                                   &emitter_type,
                                   &play_sound_action_type,
                                   &sequence_output_type,
                                   &sequence_source_type,
                                   &video_audio_type };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (dio_type_register (types[i], error) == NULL)
      return FALSE;
  dio_sound_set_backend (&sound_backend);
  return TRUE;
}
