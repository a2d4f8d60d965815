#include "player/reloader.h"

#include "assets/asset-watch-internal.h"
#include "document/document-internal.h"
#include "libraries/libraries-internal.h"
#include "libraries/models-internal.h"
#include "player/library-watch.h"
#include "player/report.h"
#include "scene/standing-internal.h"
#include "shaders/preview-internal.h"
#include "types/idioms-internal.h"

#include <glib/gi18n.h>

struct DioReloader {
  DioReloadSetup setup;
  DioScene *scene;
  DioWatch *data_watch, *project_watch, *preview_watch; /* Any may be NULL. */
  DioAssetWatch *assets;
  DioLibraryWatch *libraries;
  DioModelWatch *models;
};

static void report_kept (const char *path) {
  dio_report (DIO_LOG_WARNING, path, "%s", _ ("not reloaded; the scene runs on as it was"));
}

static void report_reloaded (const char *path) {
  dio_report (DIO_LOG_INFO, path, "%s", _ ("reloaded"));
}

static GHashTable *list_reports (DioScene *scene) {
  GHashTable *reports = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  for (guint i = 0; i < problems->len; i++)
    g_hash_table_add (reports,
                      dio_problem_format (problems->pdata[i], dio_scene_get_document (scene)));
  return reports;
}

static void report_news (DioScene *scene, GHashTable *known) {
  const DioDocument *document = dio_scene_get_document (scene);
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems) {
    g_autofree char *report = dio_problem_format (problem, document);
    if (!g_hash_table_contains (known, report))
      dio_report_problem (problem, document);
  }
}

static void on_asset_changed (DioScene *scene, const char *path, gpointer unused) {
  g_autoptr (GPtrArray) refusals = dio_scene_try_file (scene, path);
  DIO_POINTER_FOREACH (const DioProblem, problem, refusals)
    dio_report_problem (problem, dio_scene_get_document (scene));
  if (refusals->len > 0) {
    report_kept (path);
    return;
  }
  g_autoptr (GHashTable) known = list_reports (scene);
  dio_scene_reload_file (scene, path);
  report_news (scene, known);
  report_reloaded (path);
}

static void on_models_changed (const GPtrArray *news, gpointer user_data) {
  const DioReloader *self = user_data;
  guint n_read = 0;
  DIO_POINTER_FOREACH (const DioModelNews, one, news)
    n_read += one->error == NULL;
  if (n_read > 0) {
    g_autoptr (GHashTable) known = list_reports (self->scene);
    dio_document_reload_libraries (dio_scene_get_document (self->scene));
    report_news (self->scene, known);
  }
  DIO_POINTER_FOREACH (const DioModelNews, one, news) {
    if (one->error != NULL && n_read == 0)
      dio_report (DIO_LOG_WARNING, one->path, "%s", one->error->message);
    (one->error != NULL ? report_kept : report_reloaded) (one->path);
  }
}

static void watch_all (DioReloader *self, gboolean unsaved);

static const char *get_scene_id (const DioScene *scene) {
  const DioObject *object = dio_scene_get_object (scene);
  return object != NULL ? dio_object_get_id (object) : NULL;
}

/* Makes the running scene what `loaded` is, as an edit would. FALSE if it cannot. */
static gboolean follow (DioScene *scene, const DioScene *loaded, gboolean only_libraries) {
  DioDocument *own = dio_scene_get_document (scene);
  const DioDocument *file = dio_scene_get_document (loaded);
  if (g_strcmp0 (dio_document_get_path (own), dio_document_get_path (file)) != 0)
    return FALSE;
  if (only_libraries) {
    dio_document_reload_libraries (own);
  } else {
    dio_document_reload_project (own);
    dio_document_reload (own, file);
  }
  return g_strcmp0 (get_scene_id (scene), get_scene_id (loaded)) == 0;
}

/* `document` is NULL if there is an `error`. Returns whether it plays now. A second scene, which
 * need never start, finds its errors before the running one is touched. */
static gboolean take_document (DioReloader *self, DioDocument *document, const GError *error,
                               const char *path, gboolean only_libraries) {
  if (document == NULL)
    dio_report (DIO_LOG_ERROR, NULL, "%s", error->message);
  g_autoptr (DioScene) loaded =
      document != NULL ? dio_report_load (document, self->setup.scene_id) : NULL;
  if (loaded == NULL) {
    report_kept (path);
    return FALSE;
  }
  /* Some changes make all instances anew, and the show goes on after those too. */
  g_autoptr (DioValue) standing = dio_scene_note_standing (self->scene);
  if (!follow (self->scene, loaded, only_libraries)) {
    self->scene = g_steal_pointer (&loaded);
    self->setup.func (self->scene, self->setup.user_data);
  }
  dio_scene_restore_standing (self->scene, standing);
  if (self->setup.followed != NULL)
    self->setup.followed (self->setup.user_data);
  return TRUE;
}

static void on_scene_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  DioReloader *self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) document = dio_document_open (self->setup.path, &error);
  if (!take_document (self, document, error, self->setup.path, FALSE))
    return;
  watch_all (self, FALSE);
  report_reloaded (self->setup.path);
}

static void on_preview_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  const DioReloader *self = user_data;
  g_autoptr (GHashTable) known = list_reports (self->scene);
  if (!dio_document_reload_preview (dio_scene_get_document (self->scene)))
    return;
  report_news (self->scene, known);
  report_reloaded (dio_watch_get_path (watch));
}

static void watch_preview (DioReloader *self) {
  DioDocument *document = dio_scene_get_document (self->scene);
  g_autofree char *path = dio_document_get_preview_path (document);
  g_clear_pointer (&self->preview_watch, dio_watch_free);
  self->preview_watch = dio_watch_new (path, NULL, on_preview_changed, self);
  /* The editor writes it just after the scene, so it may be newer than what was read. */
  dio_document_reload_preview (document);
}

static void watch_parts (DioReloader *self) {
  dio_asset_watch_add (self->assets, self->scene);
  g_clear_pointer (&self->models, dio_model_watch_free);
  self->models =
      dio_model_watch_new (dio_scene_get_document (self->scene), on_models_changed, self);
  dio_library_watch_update (self->libraries, dio_scene_get_document (self->scene));
}

/* The scene's own text stays, since it may never have been saved. */
static void on_library_changed (const char *path, gpointer user_data) {
  DioReloader *self = user_data;
  const DioDocument *old = dio_scene_get_document (self->scene);
  g_autoptr (GBytes) text = dio_document_to_bytes (old);
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) document = dio_document_read (text, dio_document_get_path (old), &error);
  if (!take_document (self, document, error, path, TRUE))
    return;
  watch_parts (self);
  report_reloaded (path);
}

static void watch_all (DioReloader *self, gboolean unsaved) {
  watch_parts (self);
  if (self->setup.path == NULL)
    return;
  watch_preview (self);
  const DioDocument *document = dio_scene_get_document (self->scene);
  GBytes *known = unsaved ? NULL : dio_document_get_file_bytes (document);
  g_clear_pointer (&self->data_watch, dio_watch_free);
  self->data_watch =
      dio_watch_new (dio_document_get_path (document), known, on_scene_changed, self);
  g_autofree char *named = g_canonicalize_filename (self->setup.path, NULL);
  if (g_str_equal (named, dio_watch_get_path (self->data_watch)))
    g_clear_pointer (&self->project_watch, dio_watch_free);
  else if (self->project_watch == NULL)
    self->project_watch = dio_watch_new (named, NULL, on_scene_changed, self);
}

DioReloader *dio_reloader_new (DioScene *scene, const DioReloadSetup *setup) {
  DioReloader *self = g_new (DioReloader, 1);
  *self = (DioReloader){ .setup = *setup,
                         .scene = scene,
                         .assets = dio_asset_watch_new (on_asset_changed, NULL),
                         .libraries = dio_library_watch_new (on_library_changed, self) };
  watch_all (self, setup->unsaved);
  return self;
}

void dio_reloader_free (DioReloader *self) {
  g_clear_pointer (&self->data_watch, dio_watch_free);
  g_clear_pointer (&self->project_watch, dio_watch_free);
  g_clear_pointer (&self->preview_watch, dio_watch_free);
  dio_asset_watch_free (self->assets);
  dio_model_watch_free (self->models);
  dio_library_watch_free (self->libraries);
  g_free (self);
}
