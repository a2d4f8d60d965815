/* Which modules a project uses, and where their source lies. */
#include "project/project-private.h"
#include "types/paths-internal.h"
#include "types/text-file-private.h"

/* Older releases of NAP put this before each name. */
static const char *strip_prefix (const char *name) {
  return g_str_has_prefix (name, "mod_") ? name + strlen ("mod_") : name;
}

static const DioValue *get_system_modules (void) {
  return dio_value_get_member (dio_layer_get_definitions (dio_layer_get_catalog ()), "Modules");
}

static const DioValue *find_system_module (const char *name) {
  return dio_value_get_member (get_system_modules (), strip_prefix (name));
}

static void free_module (gpointer data) {
  DioProjectModule *module = data;
  g_free (module->name);
  g_free (module->folder);
  g_strfreev (module->requires);
  g_clear_error (&module->error);
  g_free (module);
}

static DioProjectModule *find_at_hand (const DioProject *project, const char *name) {
  DIO_POINTER_FOREACH (DioProjectModule, module, project->at_hand)
    if (g_ascii_strcasecmp (strip_prefix (module->name), strip_prefix (name)) == 0)
      return module;
  return NULL;
}

static gboolean has_file (const char *folder, const char *name, GFileTest test) {
  g_autofree char *path = g_build_filename (folder, name, NULL);
  return g_file_test (path, test);
}

/* NULL unless the folder is a module. Without `needs_info`, its source is enough to make it one. */
static DioProjectModule *add_module (DioProject *project, const char *folder, gboolean needs_info) {
  g_autofree char *path = g_build_filename (folder, "module.json", NULL);
  g_autofree char *name = g_filename_display_basename (folder);
  if (!has_file (folder, "src", G_FILE_TEST_IS_DIR) || find_at_hand (project, name) != NULL)
    return NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioValue) info =
      g_file_test (path, G_FILE_TEST_EXISTS) ? dio_value_read_file (path, &error) : NULL;
  if (needs_info && !g_str_equal (dio_value_get_text (info, "Type"), "nap::ModuleInfo"))
    return NULL;
  DioProjectModule *module = g_new (DioProjectModule, 1);
  *module =
      (DioProjectModule){ g_steal_pointer (&name), g_strdup (folder),
                          dio_value_list_strings (dio_value_get_member (info, "RequiredModules")),
                          g_steal_pointer (&error) };
  g_ptr_array_add (project->at_hand, module);
  return module;
}

static void add_modules_in (DioProject *project, const char *folder, gboolean needs_info) {
  g_autoptr (GPtrArray) paths = dio_folder_list (folder);
  for (guint i = 0; i < paths->len; i++)
    if (!g_str_has_suffix (paths->pdata[i], "/module"))
      add_module (project, paths->pdata[i], needs_info);
}

/* The project's folder and those above it, the nearest first. The caller frees them. */
static GStrv list_levels (const DioProject *project) {
  GStrv levels = g_new0 (char *, DIO_SEARCHED_LEVELS + 1);
  for (guint i = 0; i < DIO_SEARCHED_LEVELS; i++)
    levels[i] = i == 0 ? g_strdup (project->folder) : g_path_get_dirname (levels[i - 1]);
  return levels;
}

static void add_modules_around (DioProject *project, const GStrv levels) {
  for (GStrv named = project->source_folders; *named != NULL; named++) {
    g_autofree char *modules = g_build_filename (*named, "modules", NULL);
    if (add_module (project, *named, FALSE) == NULL)
      add_modules_in (project, *named, FALSE);
    add_modules_in (project, modules, FALSE);
  }
  for (GStrv level = levels; *level != NULL; level++)
    add_module (project, *level, TRUE);
  for (guint i = 0; levels[i] != NULL; i++) {
    g_autofree char *modules = g_build_filename (levels[i], "modules", NULL);
    add_modules_in (project, modules, TRUE);
    /* Beside the project, or beside the add-on whose demo it is. */
    if (i == 1 || (i > 1 && has_file (levels[i - 1], "module.json", G_FILE_TEST_EXISTS)))
      add_modules_in (project, levels[i], TRUE);
  }
}

/* A download's folder is called “napwarp-main”. */
static DioProjectModule *find_renamed (const DioProject *project, const char *name) {
  const gsize length = strlen (name);
  DIO_POINTER_FOREACH (DioProjectModule, module, project->at_hand)
    if (g_ascii_strncasecmp (module->name, name, length) == 0 &&
        !g_ascii_isalnum (module->name[length]) &&
        !g_hash_table_contains (project->used, strip_prefix (module->name)))
      return module;
  return NULL;
}

static void rename_module (DioProjectModule *module, const char *name) {
  g_autofree char *old = module->name;
  module->name = g_strdup (name);
}

static DioProjectModule *locate (DioProject *project, const GStrv levels, const char *name) {
  DioProjectModule *module = find_at_hand (project, name);
  const gboolean may_lie_about = find_system_module (name) == NULL && strchr (name, '/') == NULL;
  for (GStrv level = levels; module == NULL && may_lie_about && *level != NULL; level++) {
    g_autofree char *beside = g_build_filename (*level, name, NULL);
    g_autofree char *inside = g_build_filename (*level, "modules", name, NULL);
    module = add_module (project, inside, FALSE);
    /* An application's folder may be named like its module. */
    if (module == NULL && !g_str_equal (beside, project->folder))
      module = add_module (project, beside, FALSE);
  }
  if (module == NULL && may_lie_about)
    module = find_renamed (project, name);
  if (module != NULL)
    rename_module (module, name);
  return module;
}

/* Follows the requirements of `names`, and adds those that it cannot find to `missing`. */
static void use (DioProject *project, const GStrv levels, const GStrv names, GPtrArray *missing) {
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  for (GStrv name = names; *name != NULL; name++)
    g_ptr_array_add (waiting, *name);
  for (guint i = 0; i < waiting->len; i++) {
    const char *name = waiting->pdata[i];
    if (g_hash_table_contains (project->used, strip_prefix (name)))
      continue;
    const DioProjectModule *module = locate (project, levels, name);
    g_hash_table_add (project->used, g_strdup (strip_prefix (name)));
    for (GStrv next = module != NULL ? module->requires : NULL; next != NULL && *next != NULL;
         next++)
      g_ptr_array_add (waiting, *next);
    DIO_VALUE_FOREACH (next, module == NULL ? find_system_module (name) : NULL)
      g_ptr_array_add (waiting, next->valuestring);
    if (module == NULL && find_system_module (name) == NULL)
      g_ptr_array_add (missing, g_strdup (name));
  }
}

/* NAP names it after the application's folder, which a checkout may have renamed. Then it is a
 * required module that is found nowhere else. */
static void name_own_module (DioProject *project, const GStrv levels, DioProjectModule *own) {
  g_autofree char *folder = g_filename_display_basename (project->folder);
  g_autofree char *usual = g_strconcat ("nap", folder, NULL);
  const char *best = NULL;
  for (GStrv name = project->modules; *name != NULL; name++) {
    if (g_ascii_strcasecmp (strip_prefix (*name), usual) == 0 ||
        g_ascii_strcasecmp (strip_prefix (*name), folder) == 0)
      best = find_at_hand (project, *name) == NULL ? *name : best;
    else if (best == NULL && find_system_module (*name) == NULL &&
             !g_strv_contains ((const char *const *) own->requires, *name) &&
             locate (project, levels, *name) == NULL)
      best = *name;
  }
  rename_module (own, best != NULL ? best : usual);
}

static GStrv finish_list (GPtrArray *names) {
  g_ptr_array_sort (names, dio_compare_strings);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static GStrv list_known (const DioProject *project) {
  GPtrArray *names = g_ptr_array_new ();
  for (guint i = 0; i < project->at_hand->len; i++)
    g_ptr_array_add (names, g_strdup (((DioProjectModule *) project->at_hand->pdata[i])->name));
  DIO_VALUE_FOREACH (module, get_system_modules ())
    if (find_at_hand (project, module->string) == NULL)
      g_ptr_array_add (names, g_strdup (module->string));
  return finish_list (names);
}

void dio_project_find_modules (DioProject *project, GStrv named) {
  project->source_folders = named;
  project->at_hand = g_ptr_array_new_with_free_func (free_module);
  project->used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) levels = list_levels (project);
  g_autofree char *own_folder = g_build_filename (project->folder, "module", NULL);
  DioProjectModule *own = add_module (project, own_folder, FALSE);
  add_modules_around (project, levels);
  if (own != NULL)
    name_own_module (project, levels, own);
  GPtrArray *missing = g_ptr_array_new ();
  use (project, levels, project->modules, missing);
  /* NAP's build adds the application's own module, listed or not. */
  if (own != NULL) {
    g_autofree char *name = g_strdup (own->name);
    use (project, levels, (char *[]){ name, NULL }, missing);
  }
  project->missing_modules = finish_list (missing);
  project->known_modules = list_known (project);
}

DioModuleUse dio_project_uses_module (const DioProject *project, const char *module) {
  if (module == NULL || g_hash_table_contains (project->used, strip_prefix (module)))
    return DIO_MODULE_REQUIRED;
  return *project->missing_modules != NULL ? DIO_MODULE_UNSURE : DIO_MODULE_NOT_REQUIRED;
}

const char *dio_project_get_module_folder (const DioProject *project, const char *module) {
  const DioProjectModule *found = find_at_hand (project, module);
  return found != NULL ? found->folder : NULL;
}

const char *const *dio_project_get_missing_modules (const DioProject *project) {
  return (const char *const *) project->missing_modules;
}

const char *const *dio_project_get_known_modules (const DioProject *project) {
  return (const char *const *) project->known_modules;
}

const char *const *dio_project_get_source_folders (const DioProject *project) {
  return (const char *const *) project->source_folders;
}
