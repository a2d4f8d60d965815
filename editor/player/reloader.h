/* Keeps a running scene up to date with its files. A changed scene file gives a new scene; a
 * changed asset is read again in place. What fails to load is reported, and changes nothing. */
#pragma once

#include <diorama.h>

typedef struct DioReloader DioReloader;

/* Takes `scene`, which has not started, in place of the one before. */
typedef void (*DioReloadFunc) (DioScene *scene, gpointer user_data);

typedef struct {
  const char *path;     /* What the scene was opened as; NULL if it has no file. */
  const char *scene_id; /* Both strings are borrowed. */
  gboolean unsaved;     /* The scene is not what the file holds. */
  DioReloadFunc func;
  gpointer user_data;
} DioReloadSetup;

/* Borrows `scene`, and then each one that it hands to `func`. */
DioReloader *dio_reloader_new (DioScene *scene, const DioReloadSetup *setup);
void dio_reloader_free (DioReloader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioReloader, dio_reloader_free)
