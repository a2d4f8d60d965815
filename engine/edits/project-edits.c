#include "edits/project-edits-internal.h"

#include "document/replace.h"
#include "edits/edits-private.h"
#include "project/project-private.h"
#include "types/paths-internal.h"

#include <errno.h>
#include <glib/gstdio.h>

#define SERVICE_CONFIG_TYPE "nap::ServiceConfiguration"
/* Only NAP before 2024 has it. A later one ignores a whole configuration that names it. */
#define RETIRED_CONFIG_TYPE "nap::audio::AudioServiceConfiguration"
#define MODULES_MEMBER "RequiredModules"

typedef struct {
  char *path;
  GBytes *before, *after; /* NULL where there is no file. */
} Change;

struct DioProjectStep {
  GArray *changes;
};

static void clear_change (gpointer data) {
  Change *change = data;
  g_free (change->path);
  g_clear_pointer (&change->before, g_bytes_unref);
  g_clear_pointer (&change->after, g_bytes_unref);
}

void dio_project_step_free (DioProjectStep *step) {
  g_array_unref (step->changes);
  g_free (step);
}

static void begin_change (DioProjectStep *step, const char *path) {
  const Change change = { g_strdup (path), dio_file_read (path, NULL) };
  g_array_append_val (step->changes, change);
}

static gboolean bytes_equal (GBytes *a, GBytes *b) {
  return a == NULL || b == NULL ? a == b : g_bytes_equal (a, b);
}

static gboolean name_file (const char *path, GError **error) {
  g_autofree char *name = g_filename_display_name (path);
  g_prefix_error (error, "%s: ", name);
  return FALSE;
}

static gboolean write_bytes (const char *path, GBytes *bytes, GError **error) {
  if (bytes == NULL)
    return g_unlink (path) == 0 || dio_refuse (error, "%s", g_strerror (errno)) ||
           name_file (path, error);
  const GOutputVector piece = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  return dio_file_replace (path, &piece, 1, error) || name_file (path, error);
}

gboolean dio_project_step_undo (const DioProjectStep *step, GError **error) {
  const Change *changes = (const Change *) step->changes->data;
  for (guint i = 0; i < step->changes->len; i++) {
    g_autoptr (GBytes) now = dio_file_read (changes[i].path, NULL);
    if (!bytes_equal (now, changes[i].after))
      return dio_refuse (error, _ ("the file has changed since, so this cannot be undone")) ||
             name_file (changes[i].path, error);
  }
  for (guint i = step->changes->len; i-- > 0;)
    if (!bytes_equal (changes[i].before, changes[i].after) &&
        !write_bytes (changes[i].path, changes[i].before, error))
      return FALSE;
  return TRUE;
}

/* The line break and the indentation before a member, or "" if it does not start a line. */
static char *copy_lead (const DioScanItem *member) {
  const char *start = member->start;
  while (start > member->lead && (start[-1] == ' ' || start[-1] == '\t'))
    start--;
  if (start == member->lead || start[-1] != '\n')
    return g_strdup ("");
  start -= start - 1 > member->lead && start[-2] == '\r' ? 2 : 1;
  return g_strndup (start, member->start - start);
}

/* `text` is a JSON object with at least one member. */
static GString *replace_member (const char *text, const char *key, const DioValue *value) {
  const char *root = dio_scan_skip_space (text);
  DioScanItem member;
  const gboolean exists = dio_scan_find (root, key, &member);
  if (!exists) {
    dio_scan_first (root, &member);
    for (DioScanItem next = member; dio_scan_next (root, &next, NULL);)
      member = next;
  }
  const char *end = dio_scan_skip_value (member.value);
  g_autofree char *lead = copy_lead (&member);
  const char *margin = lead + strspn (lead, "\r\n");
  g_autofree char *newline = g_strndup (lead, margin - lead);
  const gboolean was_one_line = exists && memchr (member.value, '\n', end - member.value) == NULL &&
                                end - member.value > (gssize) strlen ("[]");
  GString *result = g_string_new_len (text, (exists ? member.value : end) - text);
  if (!exists)
    g_string_append_printf (result, ",%s\"%s\": ", *lead != '\0' ? lead : " ", key);
  dio_value_print (
      value, &(DioTextStyle){ *lead == '\0' || was_one_line ? NULL : newline, margin, margin },
      result);
  return g_string_append (result, end);
}

typedef struct {
  const char *path;
  GBytes *text;
  DioEncoding encoding;
  gboolean has_bom;
  DioValue *info;
} ProjectFile;

static gboolean set_member (const ProjectFile *file, const char *key, DioValue *taken,
                            GError **error) {
  g_autoptr (DioValue) value = taken;
  if (dio_value_equal (dio_value_get_member (file->info, key), value))
    return TRUE;
  g_autoptr (GBytes) bytes =
      dio_text_encode (replace_member (g_bytes_get_data (file->text, NULL), key, value),
                       file->encoding, file->has_bom);
  return write_bytes (file->path, bytes, error);
}

static DioValue *new_relative (const DioProject *project, const char *path) {
  g_autofree char *relative = dio_path_make_relative (path, project->folder);
  return dio_value_new_string (relative);
}

static gboolean require_objects (const char *path, GError **error) {
  g_autoptr (GBytes) bytes = dio_file_read (path, error);
  if (bytes == NULL)
    return name_file (path, error);
  g_autoptr (DioDocument) document = dio_document_read (bytes, path, error);
  return document != NULL;
}

/* As Napkin does, with the configuration of each service that the project's modules have. */
static gboolean create_service_config (const char *path, GError **error) {
  static const char empty[] = "{\n    \"Objects\": []\n}";
  g_autoptr (GBytes) text = g_bytes_new_static (empty, sizeof empty - 1);
  g_autoptr (DioDocument) document = dio_document_read (text, path, error);
  const DioProject *project = dio_document_get_project (document);
  guint length = 0;
  const DioType *const *types = dio_document_list_types (document, &length);
  for (guint i = 0; project != NULL && i < length; i++) {
    if (!dio_type_is_a (types[i], SERVICE_CONFIG_TYPE) ||
        (types[i]->flags & DIO_TYPE_ABSTRACT) != 0 ||
        g_str_equal (types[i]->name, RETIRED_CONFIG_TYPE) ||
        dio_project_uses_module (project, dio_type_get_module (types[i])) != DIO_MODULE_REQUIRED)
      continue;
    g_autofree char *id = dio_type_name_get_stem (types[i]->name);
    if (dio_edit_create (document, types[i]->name,
                         dio_document_find (document, id) == NULL ? id : NULL, NULL, error) == NULL)
      return FALSE;
  }
  return dio_document_save (document, path, error);
}

static gboolean set_service_config (DioProjectStep *step, const DioProject *project,
                                    const ProjectFile *file, const char *path, GError **error) {
  if (path == NULL)
    return set_member (file, "ServiceConfig", dio_value_new_string (""), error);
  const gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);
  if ((exists && !require_objects (path, error)) ||
      !set_member (file, "ServiceConfig", new_relative (project, path), error))
    return FALSE;
  if (!exists)
    begin_change (step, path);
  return exists || create_service_config (path, error);
}

static gboolean is_module_name (const char *name) {
  return *name != '\0' &&
         strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.") == strlen (name);
}

static gboolean edit_modules (const ProjectFile *file, const char *name, gboolean adds,
                              GError **error) {
  const DioValue *old = dio_value_get_member (file->info, MODULES_MEMBER);
  g_autoptr (DioValue) modules = dio_value_new_array ();
  gboolean has_it = FALSE;
  DIO_VALUE_FOREACH (item, cJSON_IsArray (old) ? old : NULL) {
    const gboolean is_it = g_strcmp0 (dio_value_get_string (item), name) == 0;
    if (adds || !is_it)
      dio_value_append (modules, dio_value_copy (item));
    has_it |= is_it;
  }
  if (adds && !is_module_name (name))
    return dio_refuse (error, _ ("“%s” cannot be the name of a module"), name);
  if (!adds && !has_it)
    return dio_refuse (error, _ ("the project does not list the module “%s”"), name);
  if (adds && !has_it)
    dio_value_append (modules, dio_value_new_string (name));
  return set_member (file, MODULES_MEMBER, g_steal_pointer (&modules), error);
}

static gboolean edit_source_folders (DioProjectStep *step, const DioProject *project,
                                     const char *folder, gboolean adds, GError **error) {
  g_autofree char *path = g_build_filename (project->folder, DIO_TYPES_FILE_NAME, NULL);
  g_autoptr (DioValue) file = dio_types_file_read (project->folder, error);
  if (file == NULL)
    return name_file (path, error);
  g_auto (GStrv) old =
      dio_value_list_strings (dio_value_get_member (file, DIO_SOURCE_FOLDERS_MEMBER));
  g_autoptr (DioValue) folders = dio_value_new_array ();
  for (GStrv written = old; *written != NULL; written++) {
    g_autofree char *absolute = dio_project_resolve (project->folder, *written);
    if (!g_str_equal (absolute, folder))
      dio_value_append (folders, dio_value_new_string (*written));
  }
  if (adds && !g_file_test (folder, G_FILE_TEST_IS_DIR))
    return dio_refuse (error, _ ("“%s” is not a folder"), folder);
  if (!adds && dio_value_get_length (folders) == g_strv_length (old))
    return dio_refuse (error, _ ("“%s” does not name the folder “%s”"), path, folder);
  if (adds)
    dio_value_append (folders, new_relative (project, folder));
  dio_value_set_member (file, DIO_SOURCE_FOLDERS_MEMBER, g_steal_pointer (&folders));
  begin_change (step, path);
  return dio_types_file_write (project->folder, file, error);
}

static gboolean apply (DioProjectStep *step, const DioProject *project, const ProjectFile *file,
                       DioProjectEdit edit, const char *argument, GError **error) {
  g_autofree char *path = g_canonicalize_filename (argument, NULL);
  switch (edit) {
  case DIO_PROJECT_SET_TITLE:
    return set_member (file, "Title", dio_value_new_string (argument), error);
  case DIO_PROJECT_SET_VERSION:
    return set_member (file, "Version", dio_value_new_string (argument), error);
  case DIO_PROJECT_MAKE_DEFAULT:
    return require_objects (path, error) &&
           set_member (file, "Data", new_relative (project, path), error);
  case DIO_PROJECT_SET_SERVICE_CONFIG:
    return set_service_config (step, project, file, *argument != '\0' ? path : NULL, error);
  case DIO_PROJECT_ADD_MODULE:
  case DIO_PROJECT_REMOVE_MODULE:
    return edit_modules (file, argument, edit == DIO_PROJECT_ADD_MODULE, error);
  default:
    return edit_source_folders (step, project, path, edit == DIO_PROJECT_ADD_SOURCE_FOLDER, error);
  }
}

/* From the file as it is now, which may not be what `project` was read from. */
static gboolean read_and_apply (DioProjectStep *step, const DioProject *project,
                                DioProjectEdit edit, const char *argument, GError **error) {
  ProjectFile file = { project->path };
  g_autoptr (GBytes) text = file.text =
      dio_json_file_read (file.path, &file.encoding, &file.has_bom, error);
  if (text == NULL)
    return name_file (file.path, error);
  g_autoptr (DioValue) info = file.info = dio_value_parse (g_bytes_get_data (text, NULL), NULL);
  if (dio_value_get_member (info, "Data") == NULL)
    return dio_refuse (error, _ ("this is no longer a project file")) ||
           name_file (file.path, error);
  begin_change (step, file.path);
  return apply (step, project, &file, edit, argument, error);
}

DioProjectStep *dio_project_edit (const DioProject *project, DioProjectEdit edit,
                                  const char *argument, GError **error) {
  if (!g_utf8_validate (argument, -1, NULL))
    return dio_refuse_null (error, _ ("a project file can hold only valid text"));
  g_autoptr (DioProjectStep) step = g_new (DioProjectStep, 1);
  step->changes = dio_array_new_full (sizeof (Change), clear_change);
  const gboolean done = read_and_apply (step, project, edit, argument, error);
  DIO_ARRAY_FOREACH (Change, change, step->changes)
    change->after = dio_file_read (change->path, NULL);
  if (done)
    return g_steal_pointer (&step);
  dio_project_step_undo (step, NULL);
  return NULL;
}

/* By its start, since a data file may be very large. */
static gboolean has_objects (const char *path) {
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  const gsize length = file != NULL ? MIN (g_mapped_file_get_length (file), 4096) : 0;
  static const char key[] = "\"Objects\"", wide_key[] = "O\0b\0j\0e\0c\0t\0s";
  return length > 0 &&
         (memmem (g_mapped_file_get_contents (file), length, key, sizeof key - 1) != NULL ||
          memmem (g_mapped_file_get_contents (file), length, wide_key, sizeof wide_key - 1) !=
              NULL);
}

GStrv dio_project_list_data_files (const DioProject *project) {
  g_autofree char *folder = g_path_get_dirname (project->data_file);
  g_autoptr (GPtrArray) paths = dio_folder_list (folder);
  g_autoptr (GStrvBuilder) files = g_strv_builder_new ();
  DIO_POINTER_FOREACH (const char, path, paths)
    if (g_str_equal (path, project->data_file) ||
        (g_str_has_suffix (path, ".json") && g_strcmp0 (path, project->service_config) != 0 &&
         has_objects (path)))
      g_strv_builder_add (files, path);
  return g_strv_builder_end (files);
}
