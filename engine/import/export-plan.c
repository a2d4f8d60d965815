/* Decides what an export copies. A scene may come from anyone, and its copy may go to anyone, so
 * nothing is taken on a guess or through a symbolic link that leaves the folder. */
#include "components/mesh-types.h"
#include "document/borrowed-internal.h"
#include "document/document-internal.h"
#include "document/resolve-private.h"
#include "document/side-files-private.h"
#include "import/export-private.h"
#include "import/move-file-internal.h"
#include "import/parts-private.h"
#include "presets/presets-internal.h"
#include "project/project-private.h"
#include "shaders/preview-internal.h"
#include "types/module.h"
#include "types/paths-internal.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define MOST_IN_A_FOLDER 20000U
#define DEEPEST_FOLDER 32

static GPtrArray *new_strings (void) {
  return g_ptr_array_new_with_free_func (g_free);
}

static void planned_free (gpointer data) {
  DioPlanned *planned = data;
  g_free (planned->item.path);
  g_free (planned->item.name);
  g_free (planned->item.reason);
  g_ptr_array_unref (planned->item.files);
  g_ptr_array_unref (planned->together);
  g_ptr_array_unref (planned->held);
  g_ptr_array_unref (planned->warnings);
  g_free (planned);
}

static char *display (const DioExportPlan *self, const char *path) {
  g_autofree char *relative =
      dio_path_is_inside (path, self->home) ? dio_path_make_relative (path, self->home) : NULL;
  g_autofree char *name = g_filename_display_name (relative != NULL ? relative : path);
  return g_strconcat (name, g_file_test (path, G_FILE_TEST_IS_DIR) ? "/" : "", NULL);
}

static gboolean really_lies_in (const char *real, const char *folder) {
  g_autofree char *real_folder = folder != NULL ? realpath (folder, NULL) : NULL;
  return dio_path_is_inside (real, real_folder);
}

/* A path that plainly leaves the scene's folder is shown as it is, so there it is enough that it
 * leads where it seems to. */
static gboolean leaves_by_link (const DioExportPlan *self, const char *path) {
  g_autofree char *real = realpath (path, NULL);
  if (real == NULL || dio_path_is_inside (real, self->real_home))
    return FALSE;
  if (dio_path_is_inside (path, self->home))
    return TRUE;
  g_autofree char *folder = g_path_get_dirname (path);
  if (!really_lies_in (real, folder))
    return TRUE;
  while (self->home != NULL && !dio_path_is_inside (self->home, folder)) {
    g_autofree char *inner = folder;
    folder = g_path_get_dirname (inner);
  }
  return !really_lies_in (real, folder);
}

static char *describe_link (const char *path) {
  g_autofree char *real = realpath (path, NULL);
  g_autofree char *name = g_filename_display_name (real != NULL ? real : path);
  return g_strdup_printf (_ ("A symbolic link leads out of the folder, to “%s”."), name);
}

/* Takes `reason`. */
static void judge (DioPlanned *planned, DioExportStatus status, char *reason) {
  g_free (planned->item.reason);
  planned->item.status = status;
  planned->item.reason = reason;
}

static DioPlanned *add (DioExportPlan *self, const char *path, const char *partner,
                        DioExportStatus status, char *reason);

static void take_file (DioPlanned *planned, const char *path) {
  GStatBuf status;
  g_ptr_array_add (planned->item.files, g_strdup (path));
  planned->item.size += g_stat (path, &status) == 0 ? status.st_size : 0;
}

/* Whether a part of an item may go with it. Choosing a link chooses what lies around its target. */
static gboolean admit (DioExportPlan *self, DioPlanned *owner, const char *path) {
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *reason =
      owner->is_folder && *name == '.' ? g_strdup (_ ("It is hidden.")) : NULL;
  if (reason == NULL && leaves_by_link (self, path)) {
    g_autofree char *real = realpath (path, NULL);
    g_autofree char *target = realpath (owner->item.path, NULL);
    g_autofree char *around = target == NULL     ? NULL
                              : owner->is_folder ? g_strdup (target)
                                                 : g_path_get_dirname (target);
    if (real == NULL || !leaves_by_link (self, owner->item.path) ||
        !dio_path_is_inside (real, around))
      reason = describe_link (path);
  }
  if (reason == NULL)
    return TRUE;
  g_autofree char *shown = display (self, path);
  if (owner->item.status == DIO_EXPORT_NEEDED)
    g_ptr_array_add (owner->held,
                     add (self, path, NULL, DIO_EXPORT_DOUBTFUL, g_steal_pointer (&reason)));
  else
    /* Translators: a file's name, and a sentence that says why. */
    g_ptr_array_add (owner->warnings, g_strdup_printf (_ ("“%s” is left out. %s"), shown, reason));
  return FALSE;
}

/* FALSE past the limits, which a loop of links passes too. */
static gboolean take_folder (DioExportPlan *self, DioPlanned *owner, const char *folder,
                             guint depth) {
  g_autoptr (GPtrArray) paths = dio_folder_list (folder);
  DIO_POINTER_FOREACH (const char, path, paths) {
    g_ptr_array_add (owner->together, g_strdup (path));
    if (owner->together->len > MOST_IN_A_FOLDER || depth > DEEPEST_FOLDER)
      return FALSE;
    if (!admit (self, owner, path))
      continue;
    if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
      take_file (owner, path);
    else if (g_file_test (path, G_FILE_TEST_IS_DIR) && !take_folder (self, owner, path, depth + 1))
      return FALSE;
  }
  return g_access (folder, R_OK) == 0;
}

static void take_parts (DioExportPlan *self, DioPlanned *owner, const char *partner) {
  g_auto (DioParts) parts = dio_parts_find (owner->item.path, self->home, partner);
  take_file (owner, owner->item.path);
  for (guint i = 0; i < parts.own->len; i++) {
    g_ptr_array_add (owner->together, g_strdup (parts.own->pdata[i]));
    if (admit (self, owner, parts.own->pdata[i]))
      take_file (owner, parts.own->pdata[i]);
  }
  for (guint i = 0; i < parts.shared->len; i++)
    if (admit (self, owner, parts.shared->pdata[i]))
      take_file (owner, parts.shared->pdata[i]);
  for (guint i = 0; i < parts.missing->len; i++) {
    g_autofree char *name = g_utf8_make_valid (parts.missing->pdata[i], -1);
    g_ptr_array_add (
        owner->warnings,
        g_strdup_printf (_ ("“%s” includes “%s”, which is not among the scene’s files."),
                         owner->item.name, name));
  }
  if (parts.damage != NULL)
    g_ptr_array_add (owner->warnings,
                     /* Translators: a file's name, and a sentence that says why. */
                     g_strdup_printf (_ ("Files that “%s” names may be left out. %s"),
                                      owner->item.name, parts.damage));
}

/* Takes `reason`. The first to name a path decides, so the surest must come first. */
static DioPlanned *add (DioExportPlan *self, const char *path, const char *partner,
                        DioExportStatus status, char *reason) {
  DioPlanned *planned = g_hash_table_lookup (self->by_path, path);
  if (planned != NULL) {
    g_free (reason);
    return planned;
  }
  planned = g_new (DioPlanned, 1);
  *planned = (DioPlanned){
    { g_strdup (path), display (self, path), status, reason, .files = new_strings () },
    g_file_test (path, G_FILE_TEST_IS_DIR),
    .together = new_strings (),
    .held = g_ptr_array_new (),
    .warnings = new_strings (),
  };
  g_ptr_array_add (self->items, planned);
  g_hash_table_insert (self->by_path, planned->item.path, planned);
  g_ptr_array_add (planned->together, g_strdup (path));
  if (!planned->is_folder && !g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    judge (planned, DIO_EXPORT_MISSING, g_strdup (_ ("It is missing.")));
  } else if (planned->is_folder && self->home != NULL &&
             (g_str_equal (path, self->home) || dio_path_is_inside (self->home, path))) {
    judge (planned, DIO_EXPORT_MISSING, g_strdup (_ ("It is a folder that holds the scene.")));
  } else {
    if (leaves_by_link (self, path))
      judge (planned, DIO_EXPORT_DOUBTFUL, describe_link (path));
    if (!planned->is_folder)
      take_parts (self, planned, partner);
    else if (!take_folder (self, planned, path, 0))
      judge (planned, DIO_EXPORT_MISSING,
             g_strdup_printf (_ ("It cannot be read, or holds more than %u files."),
                              MOST_IN_A_FOLDER));
  }
  return planned;
}

/* A vertex and a fragment shader each look for includes beside the other too. */
static const char *find_partner (const GArray *references, guint index) {
  const DioObject *object = g_array_index (references, DioFileReference, index).object;
  for (guint i = index > 0 ? index - 1 : 0; i < MIN (index + 2, references->len); i++) {
    const DioFileReference *other = &g_array_index (references, DioFileReference, i);
    if (i != index && other->object == object && dio_path_is_shader (other->path))
      return other->path;
  }
  return NULL;
}

static const char *name_user (const DioObject *object) {
  while (*dio_object_get_id (object) == '\0' && dio_object_get_owner (object) != NULL)
    object = dio_object_get_owner (object);
  return dio_object_get_id (object);
}

static char *describe_need (const DioObject *user) {
  return g_strdup_printf (_ ("“%s” uses it."), name_user (user));
}

static void add_use (DioExportPlan *self, const DioFileReference *reference, const char *partner) {
  const gboolean is_guess = reference->certainty != DIO_FILE_DECLARED;
  g_autofree char *model = dio_file_reference_find_model (reference, NULL);
  const gboolean is_wanted =
      g_file_test (reference->path, G_FILE_TEST_EXISTS) || (!is_guess && model == NULL);
  const char *const paths[] = { is_wanted ? reference->path : NULL, model };
  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++) {
    if (paths[i] == NULL || g_hash_table_contains (self->by_path, paths[i]) ||
        g_strcmp0 (paths[i], self->path) == 0)
      continue;
    if (!is_guess)
      add (self, paths[i], partner, DIO_EXPORT_NEEDED, describe_need (reference->reader));
    else
      add (self, paths[i], partner, DIO_EXPORT_DOUBTFUL,
           g_strdup_printf (_ ("“%s” has this name in “%s”, which may be only text."),
                            name_user (reference->object), reference->property))
          ->is_guess = TRUE;
  }
}

static void add_uses (DioExportPlan *self, const GArray *references, gboolean declared) {
  for (guint i = 0; i < references->len; i++) {
    const DioFileReference *reference = &g_array_index (references, DioFileReference, i);
    if ((reference->certainty == DIO_FILE_DECLARED) == declared)
      add_use (self, reference, find_partner (references, i));
  }
}

/* A folder that NAP reads by itself for a scene with an object of that type. */
static DioPlanned *add_implied (DioExportPlan *self, const GPtrArray *objects,
                                const char *type_name, const char *written) {
  g_autofree char *folder = dio_path_resolve (written, self->home, NULL);
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    return NULL;
  for (guint i = 0; i < objects->len; i++)
    if (dio_object_is_a (objects->pdata[i], type_name))
      return add (self, folder, NULL, DIO_EXPORT_NEEDED, describe_need (objects->pdata[i]));
  return NULL;
}

static DioPlanned *add_types_file (DioExportPlan *self, const char *folder) {
  g_autofree char *path = g_build_filename (folder, DIO_TYPES_FILE_NAME, NULL);
  return g_file_test (path, G_FILE_TEST_IS_REGULAR)
             ? add (self, path, NULL, DIO_EXPORT_NEEDED,
                    g_strdup (_ ("It describes the scene’s types.")))
             : NULL;
}

static DioPlanned *add_preview (DioExportPlan *self, const char *path) {
  return g_file_test (path, G_FILE_TEST_IS_REGULAR)
             ? add (self, path, NULL, DIO_EXPORT_NEEDED,
                    g_strdup (_ ("It holds the scene’s preview values and corrected passes.")))
             : NULL;
}

static void add_unnamed (DioExportPlan *self, const DioProject *project, const GPtrArray *objects) {
  g_autofree char *presets = dio_presets_get_root (project);
  const DioPlanned *folder = add_implied (self, objects, "nap::ParameterGroup", presets);
  self->presets = g_ascii_strcasecmp (presets, DIO_PRESETS_FOLDER) != 0 ? folder : NULL;
  add_implied (self, objects, "nap::SequencePlayer", DIO_SEQUENCES_FOLDER);
  add_types_file (self, self->home);
  g_autofree char *preview = g_strconcat (self->path, DIO_PREVIEW_SUFFIX, NULL);
  self->preview = add_preview (self, preview);
  if (project != NULL && !g_str_equal (project->folder, self->home))
    self->project_types = add_types_file (self, project->folder);
}

static void add_beside_next (DioExportPlan *self, DioDocument *next, const GPtrArray *objects) {
  g_autofree char *folder = g_path_get_dirname (dio_document_get_path (next));
  g_autofree char *root = dio_presets_get_root (dio_document_get_project (next));
  g_autofree char *presets = dio_document_resolve_file (next, root);
  g_autofree char *sequences = dio_document_resolve_file (next, "sequences");
  g_autofree char *preview = dio_document_get_preview_path (next);
  add_implied (self, objects, "nap::ParameterGroup", presets);
  add_implied (self, objects, "nap::SequencePlayer", sequences);
  add_types_file (self, folder);
  add_preview (self, preview);
}

/* The set of the paths that are copied, borrowed from the plan. */
static GHashTable *collect_files (const DioExportPlan *self) {
  GHashTable *files = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioPlanned, planned, self->items)
    for (guint j = 0; dio_planned_is_taken (planned) && j < planned->item.files->len; j++)
      g_hash_table_add (files, planned->item.files->pdata[j]);
  return files;
}

/* There is nothing to ask about a guess that goes along in any case. */
static void settle_guesses (DioExportPlan *self) {
  g_autoptr (GHashTable) needed = collect_files (self);
  DIO_POINTER_FOREACH (DioPlanned, planned, self->items) {
    const GPtrArray *files = planned->item.files;
    gboolean is_covered =
        planned->is_guess && planned->item.status == DIO_EXPORT_DOUBTFUL && files->len > 0;
    for (guint j = 0; is_covered && j < files->len; j++)
      is_covered = g_hash_table_contains (needed, files->pdata[j]);
    if (is_covered)
      judge (planned, DIO_EXPORT_NEEDED, g_strdup (_ ("It is a part of what the scene needs.")));
  }
}

/* The player elsewhere has only the shipped modules, and loads none unasked. */
static void warn_of_modules (DioExportPlan *self, const GPtrArray *objects) {
  g_autoptr (GHashTable) types = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < objects->len; i++)
    g_hash_table_add (types, (gpointer) dio_object_get_type (objects->pdata[i]));
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  for (guint i = 0; i < length; i++) {
    g_autofree char *name = g_filename_display_basename (modules[i]->path);
    for (const DioType *const *type = modules[i]->types; *type != NULL; type++)
      if (modules[i]->origin != DIO_MODULE_SHIPPED && g_hash_table_contains (types, *type))
        g_ptr_array_add (
            self->warnings,
            g_strdup_printf (
                _ ("The scene needs the module “%s”: give it to the player with --module."), name));
  }
}

static void add_document (DioExportPlan *self, DioDocument *document, const GArray *references) {
  add_uses (self, references, TRUE);
  /* Of a library's own files, those of what is borrowed are among the references. */
  DIO_POINTER_FOREACH (const char, file, dio_document_get_library_files (document)) {
    if (g_strcmp0 (file, self->path) == 0)
      continue;
    add (self, file, NULL, DIO_EXPORT_NEEDED, g_strdup (_ ("A library uses it.")));
    if (!g_ptr_array_find_with_equal_func (self->documents, file, g_str_equal, NULL))
      g_ptr_array_add (self->documents, g_strdup (file));
  }
}

/* The file that an action changes to, opened; or NULL if the reference is to something else. */
static DioDocument *open_next (DioExportPlan *self, const DioFileReference *reference) {
  DioPlanned *planned = g_hash_table_lookup (self->by_path, reference->path);
  if (planned == NULL || planned->is_followed || planned->item.status == DIO_EXPORT_MISSING ||
      reference->certainty != DIO_FILE_DECLARED || !g_str_has_suffix (reference->path, ".json") ||
      dio_object_is_a (reference->reader, DIO_LIBRARY_TYPE))
    return NULL;
  planned->is_followed = TRUE;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioDocument) next = dio_document_open (reference->path, &error);
  g_autoptr (GPtrArray) scenes = next != NULL ? dio_document_list_scenes (next) : NULL;
  if (next != NULL && scenes->len == 0)
    return NULL;
  if (next != NULL && planned->item.status == DIO_EXPORT_NEEDED &&
      g_str_equal (dio_document_get_path (next), reference->path))
    return g_steal_pointer (&next);
  if (next != NULL || dio_object_is_a (reference->object, DIO_ACTION_TYPE_NAME))
    g_ptr_array_add (
        planned->warnings,
        g_strdup_printf (_ ("Files that “%s” names may be left out. %s"), planned->item.name,
                         error != NULL ? error->message : _ ("It only leads to another file.")));
  return NULL;
}

/* Appends the references of each file that the scene can change to, which may lead to more. `held`
 * gets the documents, since references borrow from them. */
static void add_next_scenes (DioExportPlan *self, GPtrArray *references, GPtrArray *held) {
  for (guint i = 0; i < references->len; i++) {
    const GArray *known = references->pdata[i];
    DIO_ARRAY_FOREACH (const DioFileReference, reference, known) {
      DioDocument *next = open_next (self, reference);
      if (next == NULL)
        continue;
      GArray *own = dio_document_list_files (next, DIO_FILE_POSSIBLE);
      g_autoptr (GPtrArray) objects = dio_document_list_objects (next);
      g_ptr_array_add (held, next);
      g_ptr_array_add (references, own);
      g_ptr_array_add (self->documents, g_strdup (reference->path));
      add_document (self, next, own);
      add_beside_next (self, next, objects);
      warn_of_modules (self, objects);
    }
  }
}

DioExportPlan *dio_export_plan_new (GBytes *text, const char *path, GError **error) {
  g_return_val_if_fail (text != NULL, NULL);
  g_autoptr (DioDocument) document = dio_document_read (text, path, error);
  if (document == NULL)
    return NULL;
  DioExportPlan *self = g_new (DioExportPlan, 1);
  *self = (DioExportPlan){ .text = g_bytes_ref (text),
                           .path = path != NULL ? g_canonicalize_filename (path, NULL) : NULL,
                           .home = dio_path_find_folder (path),
                           .items = g_ptr_array_new_with_free_func (planned_free),
                           .by_path = g_hash_table_new (g_str_hash, g_str_equal),
                           .warnings = new_strings (),
                           .documents = new_strings () };
  self->real_home = self->home != NULL ? realpath (self->home, NULL) : NULL;
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_document_unref);
  g_autoptr (GPtrArray) references =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_ptr_array_add (references, dio_document_list_files (document, DIO_FILE_POSSIBLE));
  add_document (self, document, references->pdata[0]);
  if (path != NULL)
    add_unnamed (self, dio_document_get_project (document), objects);
  add_next_scenes (self, references, held);
  DIO_POINTER_FOREACH (const GArray, known, references)
    add_uses (self, known, FALSE);
  settle_guesses (self);
  warn_of_modules (self, objects);
  return self;
}

void dio_export_plan_supply (DioExportPlan *plan, GHashTable *files) {
  plan->supplied = g_hash_table_ref (files);
  DIO_TABLE_FOREACH (path, bytes, files) {
    DioPlanned *planned = g_hash_table_lookup (plan->by_path, path);
    if (planned == NULL)
      continue;
    judge (planned, DIO_EXPORT_NEEDED, g_strdup (_ ("It is made from a model.")));
    g_ptr_array_add (planned->item.files, g_strdup (path));
    planned->item.size = g_bytes_get_size (bytes);
  }
}

void dio_export_plan_lend_side_files (DioExportPlan *plan, const DioValue *changes) {
  plan->side_files = dio_value_new_struct ();
  DIO_VALUE_FOREACH (change, changes) {
    const char *name = dio_value_get_key (change);
    /* Saving the copy would change the original. */
    if (g_path_is_absolute (name))
      g_ptr_array_add (plan->warnings,
                       g_strdup_printf (_ ("“%s” is copied as it was last saved."), name));
    else
      dio_value_set_member (plan->side_files, name, dio_value_copy (change));
  }
}

void dio_export_plan_free (DioExportPlan *plan) {
  dio_value_free (plan->side_files);
  g_clear_pointer (&plan->supplied, g_hash_table_unref);
  g_bytes_unref (plan->text);
  g_free (plan->path);
  g_free (plan->home);
  free (plan->real_home);
  g_hash_table_unref (plan->by_path);
  g_ptr_array_unref (plan->items);
  g_ptr_array_unref (plan->warnings);
  g_ptr_array_unref (plan->documents);
  g_free (plan);
}

void dio_export_plan_drop_preview (DioExportPlan *plan) {
  if (plan->preview == NULL)
    return;
  g_hash_table_remove (plan->by_path, plan->preview->item.path);
  g_ptr_array_remove (plan->items, g_steal_pointer (&plan->preview));
}

const GPtrArray *dio_export_plan_get_items (const DioExportPlan *plan) {
  return plan->items;
}

gboolean dio_export_plan_choose (DioExportPlan *plan, const char *path) {
  gboolean found = FALSE;
  DIO_POINTER_FOREACH (DioExportItem, item, plan->items)
    if (path == NULL || g_str_equal (item->path, path) || dio_path_is_inside (item->path, path))
      item->chosen = found = TRUE;
  return found;
}

GPtrArray *dio_export_plan_list_files (const DioExportPlan *plan, guint64 *size) {
  g_autoptr (GHashTable) files = collect_files (plan);
  GPtrArray *names = new_strings ();
  DIO_KEY_FOREACH (path, files) {
    GStatBuf status;
    g_ptr_array_add (names, display (plan, path));
    if (size != NULL && g_stat (path, &status) == 0)
      *size += status.st_size;
    else if (size != NULL && dio_export_plan_find_supplied (plan, path) != NULL)
      *size += g_bytes_get_size (dio_export_plan_find_supplied (plan, path));
  }
  g_ptr_array_sort (names, dio_compare_strings);
  return names;
}

/* Takes `text`. */
static void warn (GPtrArray *warnings, GHashTable *said, char *text) {
  if (g_hash_table_contains (said, text)) {
    g_free (text);
    return;
  }
  g_hash_table_add (said, text);
  g_ptr_array_add (warnings, text);
}

static void warn_of_copy (const DioExportPlan *self, const DioPlanned *planned, GPtrArray *warnings,
                          GHashTable *said) {
  for (guint i = 0; i < planned->warnings->len; i++)
    warn (warnings, said, g_strdup (planned->warnings->pdata[i]));
  for (guint i = 0; self->home != NULL && i < planned->item.files->len; i++) {
    const char *path = planned->is_folder ? planned->item.path : planned->item.files->pdata[i];
    if (dio_path_is_inside (path, self->home))
      continue;
    g_autofree char *name = display (self, path);
    warn (warnings, said,
          g_strdup_printf (_ ("“%s” lies outside the scene’s folder, and is copied."), name));
  }
}

GPtrArray *dio_export_plan_list_warnings (const DioExportPlan *plan, gboolean of_items) {
  GPtrArray *warnings = new_strings ();
  g_autoptr (GHashTable) said = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioPlanned, planned, plan->items) {
    const DioExportItem *item = &planned->item;
    if (dio_planned_is_taken (planned))
      warn_of_copy (plan, planned, warnings, said);
    else if (of_items)
      warn (warnings, said,
            g_file_test (item->path, G_FILE_TEST_EXISTS)
                ? g_strdup_printf (_ ("“%s” is left out. %s"), item->name, item->reason)
                : g_strdup_printf (_ ("“%s” is missing, and is left out."), item->name));
  }
  for (guint i = 0; i < plan->warnings->len; i++)
    warn (warnings, said, g_strdup (plan->warnings->pdata[i]));
  return warnings;
}
