#include "signals/video.h"

#include "types/idioms-internal.h"

#include <glib/gi18n-lib.h>

const char *const dio_video_patterns[] = { "*.mp4", "*.m4v", "*.mov", "*.mkv",  "*.webm",
                                           "*.avi", "*.ogv", "*.mpg", "*.mpeg", NULL };

static const DioVideoBackend *backend;

void dio_video_set_backend (const DioVideoBackend *new_backend) {
  backend = new_backend;
}

const DioVideoBackend *dio_video_get_backend (GError **error) {
  return backend != NULL
             ? backend
             : dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("this Diorama has no video module"));
}
