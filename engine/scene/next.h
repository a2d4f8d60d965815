/* Going on with another scene. A running scene only asks for that; the program that runs it loads
 * the next one after the frame, frees the old one, and starts the new. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

typedef struct {
  const char *file;     /* As a file property holds it. NULL or "": the scene's own. */
  const char *scene_id; /* NULL or "": the first of that file; or without one, the same again. */
  /* Parameters. Those of the same IDs in the next scene begin with the values that these end with.
   */
  const DioInstance *kept;
  guint n_kept;
  gpointer reserved[4];
} DioNextScene;

/* For any hook but a parallel `update`. `next` is copied. The first request of a frame counts. */
void dio_instance_request_scene (DioScene *scene, DioInstance self, const DioNextScene *next);
/* Call it after each step. Returns the scene that was requested, which has not started and which
 * the caller owns; or NULL. One that cannot be loaded is logged as an error of `scene`, which can
 * go on. No module is loaded for it. `open`, which may be NULL, is used in place of its file.
 * `problems`, if given, gets the warnings of a scene that is returned, and the caller owns that. */
DioScene *dio_scene_load_next (DioScene *scene, DioDocument *open, GPtrArray **problems);

DIO_END_PUBLIC
