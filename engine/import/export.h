/* A folder with a scene and every file that it uses, which plays wherever it is moved. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* Only the engine makes these, so members may be added at the end. */
typedef struct {
  char *path;    /* Of the scene in the new folder. */
  guint n_files; /* With the scene. */
  /* Of sentences: what is left out, or came from outside the scene's folder. */
  GPtrArray *warnings;
} DioExport;

/* Takes nothing on a guess, or through a symbolic link that leaves the scene's folder.
 * `text` is from dio_document_to_bytes (), and `path` is that document's, or NULL. `folder` must be
 * new or empty, and is so again after a failure. It blocks, and may be called on any thread. The
 * caller owns the result. */
DioExport *dio_export (GBytes *text, const char *path, const char *folder, GError **error);
/* Takes NULL. */
void dio_export_free (DioExport *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioExport, dio_export_free)

/* Makes the folder and those above it. Fails if it is there already with something in it. */
gboolean dio_make_empty_folder (const char *folder, GError **error);

DIO_END_PUBLIC
