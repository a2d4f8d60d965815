/* Keeps what was learned from source for as long as the source stays the same, since Play, merges
 * and reloads all read the same project's files again. */
#include "project/project-private.h"
#include "source/source-internal.h"

#define MOST_KEPT 16

typedef struct {
  guint64 stamp;
  DioLayer *layer;
  GPtrArray *warnings;
} Lesson;

G_LOCK_DEFINE_STATIC (lessons);
static GHashTable *lessons; /* By the folders and their modules' names. */

static void clear_lesson (gpointer data) {
  Lesson *lesson = data;
  dio_layer_unref (lesson->layer);
  g_ptr_array_unref (lesson->warnings);
}

static void unref_lesson (gpointer lesson) {
  g_atomic_rc_box_release_full (lesson, clear_lesson);
}

static const char *shorten (const DioProject *project, const char *path) {
  const gsize length = strlen (project->folder);
  return g_str_has_prefix (path, project->folder) && path[length] == '/' ? path + length + 1 : path;
}

static Lesson *learn (const DioProject *project, const DioSourceFiles *files) {
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (dio_source_warning_free);
  DioValue *definitions =
      dio_source_learn (files, dio_layer_get_definitions (dio_layer_get_catalog ()), warnings);
  DIO_VALUE_FOREACH (class, dio_value_get_member (definitions, "Classes"))
    dio_value_set_text ((DioValue *) class, "Source",
                        shorten (project, dio_value_get_text (class, "Source")));
  Lesson *lesson = g_atomic_rc_box_new (Lesson);
  *lesson = (Lesson){ dio_source_files_get_stamp (files), dio_layer_new (definitions),
                      g_ptr_array_new_with_free_func (g_free) };
  DIO_POINTER_FOREACH (const DioSourceWarning, warning, warnings) {
    g_autofree char *name = g_filename_display_name (shorten (project, warning->path));
    g_ptr_array_add (lesson->warnings,
                     warning->line > 0
                         ? g_strdup_printf ("%s:%u: %s", name, warning->line, warning->message)
                         : g_strdup_printf ("%s: %s", name, warning->message));
  }
  return lesson;
}

/* The caller owns a reference. */
static Lesson *recall (const char *key, guint64 stamp) {
  G_LOCK (lessons);
  Lesson *lesson = lessons != NULL ? g_hash_table_lookup (lessons, key) : NULL;
  lesson = lesson != NULL && lesson->stamp == stamp ? g_atomic_rc_box_acquire (lesson) : NULL;
  G_UNLOCK (lessons);
  return lesson;
}

static void keep (const char *key, Lesson *lesson) {
  G_LOCK (lessons);
  if (lessons == NULL)
    lessons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, unref_lesson);
  if (g_hash_table_size (lessons) >= MOST_KEPT)
    g_hash_table_remove_all (lessons);
  g_hash_table_insert (lessons, g_strdup (key), g_atomic_rc_box_acquire (lesson));
  G_UNLOCK (lessons);
}

static void clear_folder (gpointer folder) {
  g_free ((char *) ((DioSourceFolder *) folder)->path);
}

static void add_folder (GArray *folders, GString *key, const char *folder, const char *module) {
  const DioSourceFolder source = { g_build_filename (folder, "src", NULL), module };
  g_array_append_val (folders, source);
  g_string_append_printf (key, "\n%s\n%s", folder, module != NULL ? module : "");
}

/* Without it, what the module requires would silently count as not required. */
static void check_module_files (const DioProject *project, GPtrArray *warnings) {
  DIO_POINTER_FOREACH (const DioProjectModule, module, project->at_hand) {
    if (module->error == NULL)
      continue;
    g_autofree char *path = g_build_filename (module->folder, "module.json", NULL);
    g_autofree char *name = g_filename_display_name (shorten (project, path));
    g_ptr_array_add (warnings, dio_types_file_describe_trouble (name, module->error));
  }
}

DioLayer *dio_project_learn (const DioProject *project, gboolean used, GPtrArray *warnings) {
  if (warnings != NULL)
    check_module_files (project, warnings);
  g_autoptr (GArray) folders = dio_array_new_full (sizeof (DioSourceFolder), clear_folder);
  g_autoptr (GString) key = g_string_new (project->folder);
  DIO_POINTER_FOREACH (const DioProjectModule, module, project->at_hand)
    if (used == (dio_project_uses_module (project, module->name) == DIO_MODULE_REQUIRED))
      add_folder (folders, key, module->folder, module->name);
  /* The application itself may register types too. */
  if (used)
    add_folder (folders, key, project->folder, NULL);
  if (folders->len == 0)
    return NULL;
  g_autoptr (DioSourceFiles) files =
      dio_source_files_new ((const DioSourceFolder *) folders->data, folders->len);
  Lesson *lesson = recall (key->str, dio_source_files_get_stamp (files));
  if (lesson == NULL)
    keep (key->str, lesson = learn (project, files));
  for (guint i = 0; warnings != NULL && i < lesson->warnings->len; i++)
    g_ptr_array_add (warnings, g_strdup (lesson->warnings->pdata[i]));
  DioLayer *layer = dio_layer_ref (lesson->layer);
  unref_lesson (lesson);
  return layer;
}
