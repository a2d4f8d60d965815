/* Keeps a running scene up to date with its files. What has changed in them starts again, and the
 * rest plays on. What fails to load is reported, and changes nothing. */
#pragma once

#include <diorama.h>

typedef struct DioReloader DioReloader;

/* Takes `scene`, which has not started, in place of one that cannot follow its file. */
typedef void (*DioReloadFunc) (DioScene *scene, gpointer user_data);

typedef struct {
  const char *path;     /* What the scene was opened as; NULL if it has no file. */
  const char *scene_id; /* Both strings are borrowed. */
  gboolean unsaved;     /* The scene is not what the file holds. */
  DioReloadFunc func;
  gpointer user_data;
  void (*followed) (gpointer user_data); /* After either way. May be NULL. */
} DioReloadSetup;

/* Borrows `scene`, and then each one that it hands to `func`. */
DioReloader *dio_reloader_new (DioScene *scene, const DioReloadSetup *setup);
void dio_reloader_free (DioReloader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioReloader, dio_reloader_free)
