/* Reads a document, instantiates it for editing and checks it, all on a thread of its own, and then
 * hands them over whole. The `init` hooks run on that thread. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

typedef struct DioOpening DioOpening;

typedef enum {
  DIO_OPENING_READING,
  DIO_OPENING_INSTANTIATING,
  DIO_OPENING_CHECKING,
} DioOpeningStage;

/* Runs on the opening's thread. dio_document_open () is one, with a path as its data. */
typedef DioDocument *(*DioReadFunc) (gpointer data, GError **error);

/* `destroy` frees `data`, on either thread. `scene_id` may be NULL; with one that names no scene
 * the first is instantiated too. The caller owns the opening. */
DioOpening *dio_opening_start (DioReadFunc read, gpointer data, GDestroyNotify destroy,
                               const char *scene_id);
/* Cancels it if it is not done, without waiting. */
void dio_opening_free (DioOpening *opening);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioOpening, dio_opening_free)

/* Whether it is done, after waiting at most this long. */
gboolean dio_opening_wait (DioOpening *opening, double seconds);
/* `fraction` gets how much of the whole is done. */
DioOpeningStage dio_opening_get_progress (const DioOpening *opening, double *fraction);
/* Once, when it is done. The caller owns the scene, which holds its document, and `problems`, which
 * is what dio_scene_list_problems () would give. Models and images are requested as if the scene
 * had been made on the calling thread. */
DioScene *dio_opening_finish (DioOpening *opening, GPtrArray **problems, GError **error);

DIO_END_PUBLIC
