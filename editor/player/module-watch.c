#include "player/module-watch.h"

#include "document/document-internal.h"
#include "player/report.h"
#include "types/module-internal.h"

#include <glib/gi18n.h>

struct DioModuleWatch {
  DioScene *const *scene;
  GPtrArray *watches;
};

gboolean dio_player_load_module (const char *path) {
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = dio_module_read (path, &error);
  if (contents == NULL || !dio_module_reload (path, contents, &error))
    dio_report (DIO_LOG_ERROR, path, "%s", error->message);
  return error == NULL;
}

static void on_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  const DioModuleWatch *self = user_data;
  const char *path = dio_watch_get_path (watch);
  /* A linker removes the file before it writes the next. */
  if (!exists)
    return;
  if (!dio_player_load_module (path))
    dio_report (DIO_LOG_WARNING, path, "%s", _ ("not reloaded; the scene runs on as it was"));
  else if (dio_document_follow_modules (dio_scene_get_document (*self->scene)))
    dio_report (DIO_LOG_INFO, path, "%s", _ ("reloaded"));
}

static gboolean is_among (const DioModule *module, const char *const *paths) {
  for (; paths != NULL && *paths != NULL; paths++) {
    g_autofree char *real = realpath (*paths, NULL);
    if (g_strcmp0 (real != NULL ? real : *paths, module->path) == 0)
      return TRUE;
  }
  return FALSE;
}

DioModuleWatch *dio_module_watch_new (DioScene *const *scene, const char *const *fixed) {
  DioModuleWatch *self = g_new (DioModuleWatch, 1);
  *self =
      (DioModuleWatch){ scene, g_ptr_array_new_with_free_func ((GDestroyNotify) dio_watch_free) };
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  for (guint i = 0; i < length; i++) {
    GBytes *contents = dio_module_get_contents (modules[i]);
    if (contents != NULL && !is_among (modules[i], fixed))
      g_ptr_array_add (self->watches, dio_watch_new (modules[i]->path, contents, on_changed, self));
  }
  return self;
}

void dio_module_watch_free (DioModuleWatch *self) {
  g_ptr_array_unref (self->watches);
  g_free (self);
}
