#include "modules/unit.h"

#include "building/building-internal.h"
#include "document/watch-internal.h"
#include "modules/consent.h"
#include "types/idioms-internal.h"
#include "types/module-internal.h"

#include <glib/gi18n.h>

/* One at a time, since modules may share a build folder. */
static gboolean is_building;

const DioModule *dio_unit_get_module (const DioUnit *self) {
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  for (guint i = 0; i < length; i++)
    if (modules[i]->problem == NULL && g_str_equal (modules[i]->path, self->library))
      return modules[i];
  return NULL;
}

gboolean dio_unit_is_trusted (const DioUnit *self) {
  return dio_consent_has (DIO_TRUST_FOLDER, self->folder);
}

static gboolean has_source (const DioUnit *self) {
  return g_hash_table_size (self->source_watches) > 0;
}

gboolean dio_unit_wants_trust (const DioUnit *self, gboolean now) {
  const gboolean exists = g_file_test (self->library, G_FILE_TEST_IS_REGULAR);
  if (dio_unit_is_trusted (self) || !(has_source (self) || (exists && !self->is_named)))
    return FALSE;
  if (!now || dio_unit_get_module (self) == NULL)
    return !now || dio_module_find (self->library) == NULL;
  return !self->is_named && (self->source_is_newer || self->library_is_newer);
}

static void on_source_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  DioUnit *self = user_data;
  self->source_is_newer = TRUE;
  self->func (self, DIO_UNIT_DUE);
}

static void on_library_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  DioUnit *self = user_data;
  self->library_is_newer = exists;
  /* Its build folder was cleaned. */
  self->source_is_newer |= !exists && has_source (self);
  self->func (self, DIO_UNIT_DUE);
}

/* Returns whether the library is older than its sources. */
static gboolean watch_sources (DioUnit *self) {
  g_autoptr (GHashTable) sources = dio_module_list_sources (self->library);
  /* A file that has gone may come back, as when git changes the branch. */
  if (g_hash_table_size (sources) > 0)
    dio_watches_update (self->source_watches, sources, on_source_changed, self);
  return dio_module_is_outdated (self->library, sources);
}

static GPtrArray *new_problems (void) {
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dio_problem_free);
}

DioUnit *dio_unit_new (const char *library, DioUnitFunc func) {
  DioUnit *self = g_new (DioUnit, 1);
  *self = (DioUnit){ .library = g_strdup (library),
                     .folder = dio_module_get_folder (library),
                     .func = func,
                     .source_watches = dio_watches_new (),
                     .library_is_newer = TRUE,
                     .problems = new_problems () };
  return self;
}

static void stop_building (DioUnit *self) {
  self->source_is_newer |= self->build != NULL;
  g_cancellable_cancel (self->build);
  g_clear_object (&self->build);
}

static void unload (DioUnit *self) {
  dio_module_unload (dio_unit_get_module (self));
  dio_crashes_guard_modules ();
  self->library_is_newer = TRUE;
}

/* One in the user's own folder is loaded whether or not a scene names it. */
static gboolean is_granted (const DioUnit *self) {
  const DioModule *module = dio_unit_get_module (self);
  return self->is_named || (module != NULL && module->origin != DIO_MODULE_NAMED);
}

void dio_unit_free (DioUnit *self) {
  stop_building (self);
  if (!is_granted (self) && dio_unit_get_module (self) != NULL)
    unload (self);
  g_clear_pointer (&self->library_watch, dio_watch_free);
  g_hash_table_unref (self->source_watches);
  g_ptr_array_unref (self->problems);
  g_free (self->load_error);
  g_free (self->library);
  g_free (self->folder);
  g_free (self);
}

static gboolean load (DioUnit *self, GBytes *contents, GError **error) {
  const DioModule *module = dio_unit_get_module (self);
  GBytes *before = module != NULL ? dio_module_get_contents (module) : NULL;
  self->library_is_newer = FALSE;
  /* One without contents was loaded at the start, and stays as it is. */
  if (module != NULL && (before == NULL || g_bytes_equal (before, contents)))
    return TRUE;
  /* The first hooks run as the scenes follow. */
  dio_crashes_begin_loading (self->library);
  const gboolean loaded = dio_module_reload (self->library, contents, error);
  dio_crashes_guard_modules ();
  /* A copy of it may be loaded from elsewhere. */
  if (loaded && dio_unit_get_module (self) != NULL)
    self->func (self, DIO_UNIT_TYPES);
  dio_crashes_end_loading ();
  if (loaded && module != NULL)
    self->func (self, DIO_UNIT_RELOADED);
  return loaded;
}

gboolean dio_unit_load_named (DioUnit *self, GError **error) {
  self->is_named = TRUE;
  if (dio_crashes_get_blame (self->library) != DIO_BLAME_NONE)
    return TRUE;
  g_autoptr (GBytes) contents = dio_module_read (self->library, error);
  return contents != NULL && load (self, contents, error);
}

static void load_if_allowed (DioUnit *self, gboolean may_load_any) {
  if (!may_load_any && !dio_consent_has (DIO_TRUST_FILE, self->library))
    return;
  g_autoptr (GBytes) contents = dio_module_read (self->library, NULL);
  if (contents == NULL || !(may_load_any || dio_consent_covers_file (self->library, contents)))
    return;
  g_autofree char *before = g_steal_pointer (&self->load_error);
  g_autoptr (GError) error = NULL;
  if (!load (self, contents, &error))
    self->load_error = g_strdup (error->message);
  self->awaits_base = g_error_matches (error, DIO_ERROR, DIO_ERROR_NOT_FOUND);
  if (self->load_error != NULL && g_strcmp0 (before, self->load_error) != 0)
    self->func (self, DIO_UNIT_FAILED);
}

static void build_in_thread (GTask *task, gpointer source, gpointer library,
                             GCancellable *cancellable) {
  GPtrArray *problems = new_problems ();
  dio_module_build (library, problems, cancellable);
  g_task_return_pointer (task, problems, (GDestroyNotify) g_ptr_array_unref);
}

typedef struct {
  DioUnit *unit; /* May be gone once the build is cancelled. */
  DioUnitFunc func;
} Builder;

static void on_built (GObject *source, GAsyncResult *task, gpointer user_data) {
  g_autofree Builder *builder = user_data;
  GPtrArray *problems = g_task_propagate_pointer (G_TASK (task), NULL);
  DioUnit *self = problems != NULL ? builder->unit : NULL;
  is_building = FALSE;
  if (self != NULL) {
    g_clear_object (&self->build);
    g_ptr_array_unref (self->problems);
    self->problems = problems;
    self->library_is_newer = TRUE;
    if (dio_problems_count (problems, DIO_SEVERITY_ERROR) > 0)
      self->func (self, DIO_UNIT_FAILED);
  }
  builder->func (self, DIO_UNIT_DUE);
}

static void build (DioUnit *self) {
  is_building = TRUE;
  self->source_is_newer = FALSE;
  watch_sources (self);
  self->build = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (
      NULL, self->build, on_built, g_memdup2 (&(Builder){ self, self->func }, sizeof (Builder)));
  g_task_set_task_data (task, g_strdup (self->library), g_free);
  g_task_run_in_thread (task, build_in_thread);
}

void dio_unit_update (DioUnit *self) {
  if (self->library_watch == NULL) {
    self->library_watch = dio_watch_new (self->library, NULL, on_library_changed, self);
    dio_watch_report_after (self->library_watch, dio_file_get_change_time (self->library));
  }
  const gboolean trusted = dio_unit_is_trusted (self);
  if (!has_source (self) || (trusted && !self->was_trusted))
    self->source_is_newer = watch_sources (self) || (self->source_is_newer && has_source (self));
  self->was_trusted = trusted;
  const DioModule *module = dio_unit_get_module (self);
  self->blame = module == NULL ? dio_crashes_get_blame (self->library) : DIO_BLAME_NONE;
  const gboolean may_load_any = trusted || is_granted (self);
  if (module != NULL && !may_load_any &&
      !dio_consent_covers_file (self->library, dio_module_get_contents (module))) {
    unload (self);
    self->func (self, DIO_UNIT_TYPES);
    self->func (self, DIO_UNIT_BARRED);
  }
  if (!trusted) {
    stop_building (self);
    self->source_is_newer |= dio_problems_count (self->problems, DIO_SEVERITY_ERROR) > 0;
    g_ptr_array_set_size (self->problems, 0);
  }
  if (trusted && self->source_is_newer) {
    if (!is_building)
      build (self);
  } else if (self->blame == DIO_BLAME_NONE && self->build == NULL &&
             (self->library_is_newer || self->awaits_base ||
              (module == NULL && self->load_error == NULL))) {
    load_if_allowed (self, may_load_any);
  }
}

gboolean dio_unit_retry (DioUnit *self) {
  const gboolean has_failed =
      self->load_error != NULL || dio_problems_count (self->problems, DIO_SEVERITY_ERROR) > 0;
  self->library_is_newer |= has_failed;
  self->source_is_newer |= has_failed && has_source (self);
  return has_failed;
}

void dio_unit_add_problems (const DioUnit *self, GPtrArray *problems) {
  DIO_POINTER_FOREACH (const DioProblem, problem, self->problems)
    dio_problems_add_in_file (problems, problem->severity, problem->file, problem->file_line,
                              problem->column, problem->cause);
  g_autofree char *recipe = dio_module_find_recipe (self->library);
  const char *file = recipe != NULL ? recipe : self->library;
  if (self->load_error != NULL)
    dio_problems_add_in_file (problems, DIO_SEVERITY_ERROR, file, 0, 0, self->load_error);
  const char *hindrance = NULL;
  if (self->blame != DIO_BLAME_NONE)
    hindrance = _ ("it is off since Diorama crashed; choose Load Modules to turn it on");
  else if (dio_unit_get_module (self) != NULL && !dio_unit_is_trusted (self) &&
           (self->source_is_newer || self->library_is_newer))
    hindrance =
        _ ("it has changed, but its old code runs; choose Load Modules to trust its folder");
  if (hindrance != NULL)
    dio_problems_add_in_file (problems, DIO_SEVERITY_WARNING, file, 0, 0, hindrance);
}
