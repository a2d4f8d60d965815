#include "shaders/preview-internal.h"

#include "document/companion-private.h"
#include "document/document-private.h"
#include "document/replace.h"
#include "scene/host.h"
#include "scene/runtime.h"
#include "shaders/preview-names-private.h"
#include "shaders/shaders-private.h"
#include "types/value-private.h"

#include <errno.h>
#include <glib/gstdio.h>

#define DATA_KEY "dio-preview"
#define VERSION 1
#define UNSAVED_KEY "Renamed"

typedef struct {
  DioCompanion companion;
  DioDocument *document;
  DioValue *settings;
  DioPreviewNames *names;
  char *path;
  DioValue *stored; /* What the file at `path` holds; NULL if there is none, or it has a `fault`. */
  char *fault;
  GPtrArray *scenes;
  DioValue *told; /* The "Uniforms" that their materials have. NULL if all are to start again. */
} Preview;

char *dio_document_get_preview_path (const DioDocument *document) {
  return document->path != NULL ? g_strconcat (document->path, DIO_PREVIEW_SUFFIX, NULL) : NULL;
}

static const DioValue *get_settings (Preview *self) {
  return self->settings = dio_preview_names_follow (self->names, self->settings);
}

static DioValue *swap (DioCompanion *companion, DioValue *settings) {
  Preview *self = (Preview *) companion;
  DioValue *old = (DioValue *) get_settings (self);
  self->settings = settings;
  dio_preview_names_watch (self->names, settings);
  companion->has_news = TRUE;
  return old;
}

static DioValue *copy_uniforms (Preview *self) {
  const DioValue *uniforms = dio_value_get_member (get_settings (self), "Uniforms");
  return uniforms != NULL ? dio_value_copy (uniforms) : dio_value_new_struct ();
}

static gboolean differ (const DioValue *a, const DioValue *b) {
  return a == NULL || b == NULL ? a != b : !dio_value_equal (a, b);
}

/* Any change of a scene has its passes worked out again. */
static void update_scene (DioScene *scene, const DioValue *before, const DioValue *now) {
  for (const char *const *name = DIO_NAMES ("nap::RenderWindow", "nap::RenderTexture2D");
       *name != NULL; name++) {
    g_autoptr (GArray) outputs = dio_scene_list_kind (scene, *name);
    if (outputs->len > 0)
      dio_instance_touch (scene, g_array_index (outputs, DioInstance, 0));
  }
  g_autoptr (GArray) materials = dio_scene_list_kind (scene, "nap::Material");
  DIO_ARRAY_FOREACH (const DioInstance, material, materials) {
    const char *id = dio_object_get_id (dio_instance_get_object (scene, *material));
    if (before == NULL ||
        differ (dio_value_get_member (before, id), dio_value_get_member (now, id)))
      dio_instance_reload (scene, *material);
  }
}

static void tell (DioCompanion *companion) {
  Preview *self = (Preview *) companion;
  g_autoptr (DioValue) before = self->told;
  self->told = copy_uniforms (self);
  for (guint i = 0; i < self->scenes->len; i++)
    update_scene (self->scenes->pdata[i], before, self->told);
}

/* NULL if there is no file, or a `fault`. */
static DioValue *read_file (const char *path, char **fault) {
  if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioValue) value = dio_value_read_file (path, &error);
  if (dio_value_get_number (dio_value_get_member (value, "Version")) == VERSION)
    return g_steal_pointer (&value);
  g_autofree char *name = g_filename_display_basename (path);
  *fault = g_strdup_printf (_ ("the preview settings in “%s” cannot be read: %s"), name,
                            error != NULL ? error->message : _ ("their version is unknown"));
  return NULL;
}

/* Returns whether the file is not as it was last seen. */
static gboolean look_at_file (Preview *self) {
  g_autoptr (DioValue) old = self->stored;
  g_autofree char *old_fault = g_steal_pointer (&self->fault);
  g_free (self->path);
  self->path = dio_document_get_preview_path (self->document);
  self->stored = read_file (self->path, &self->fault);
  if (g_strcmp0 (old_fault, self->fault) != 0)
    g_clear_pointer (&self->told, dio_value_free);
  return self->told == NULL || differ (old, self->stored);
}

static void take_stored (Preview *self) {
  DioValue *settings = dio_value_new_struct ();
  DIO_VALUE_FOREACH (member, self->stored)
    if (!g_strv_contains (DIO_NAMES ("Version", UNSAVED_KEY), member->string))
      dio_value_set_member (settings, member->string, dio_value_copy (member));
  get_settings (self);
  settings = dio_preview_names_restore (self->names, settings,
                                        dio_value_get_member (self->stored, UNSAVED_KEY));
  dio_value_free (self->settings);
  self->settings = settings;
  dio_preview_names_watch (self->names, settings);
  self->companion.has_news = TRUE;
}

/* What the file is to hold, or NULL. The caller owns it. */
static DioValue *compose (Preview *self) {
  if (dio_value_get_first (get_settings (self)) == NULL)
    return NULL;
  DioValue *file = dio_value_new_struct ();
  dio_value_set_member (file, "Version", dio_value_new_int (VERSION));
  DIO_VALUE_FOREACH (member, self->settings)
    dio_value_set_member (file, member->string, dio_value_copy (member));
  g_autoptr (DioValue) unsaved = dio_preview_names_list_unsaved (self->names);
  if (dio_value_get_first (unsaved) != NULL)
    dio_value_set_member (file, UNSAVED_KEY, g_steal_pointer (&unsaved));
  return file;
}

static gboolean write_file (const char *path, const DioValue *file, GError **error) {
  if (file == NULL)
    return g_unlink (path) == 0 || errno == ENOENT ||
           dio_fail (error, DIO_ERROR_IO, "%s", g_strerror (errno));
  g_autoptr (GString) text = g_string_new (NULL);
  dio_value_print (file, &(DioTextStyle){ "\n", "  ", "" }, text);
  g_string_append_c (text, '\n');
  return dio_file_replace (path, &(GOutputVector){ text->str, text->len }, 1, error);
}

static gboolean store (Preview *self, GError **error) {
  g_autoptr (DioValue) file = compose (self);
  if (self->path == NULL || self->fault != NULL || !differ (file, self->stored))
    return TRUE;
  g_autoptr (GError) cause = NULL;
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *fault = NULL;
  g_autoptr (DioValue) now = read_file (self->path, &fault);
  if (fault != NULL || (differ (now, self->stored) && differ (now, file)))
    return dio_fail (error, DIO_ERROR_CHANGED,
                     _ ("cannot save “%s”: something else has changed it since it was read"), name);
  if (!write_file (self->path, file, &cause))
    return dio_fail (error, DIO_ERROR_IO, _ ("cannot save “%s”: %s"), name, cause->message);
  dio_value_free (self->stored);
  self->stored = g_steal_pointer (&file);
  return TRUE;
}

/* Under a new name, a document without settings takes those that lie there. */
static void save (DioCompanion *companion) {
  Preview *self = (Preview *) companion;
  g_autofree char *path = dio_document_get_preview_path (self->document);
  const gboolean is_empty = dio_value_get_first (get_settings (self)) == NULL;
  if (g_strcmp0 (path, self->path) != 0 && look_at_file (self) && is_empty)
    take_stored (self);
  dio_preview_names_mark_saved (self->names);
  g_autoptr (GError) error = NULL;
  if (!store (self, &error))
    dio_problems_add (self->document->notes, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, NULL, "",
                      "%s", error->message);
  if (companion->has_news)
    dio_document_notify (self->document);
}

static void free_preview (DioCompanion *companion) {
  Preview *self = (Preview *) companion;
  dio_value_free (self->settings);
  dio_preview_names_free (self->names);
  g_free (self->path);
  dio_value_free (self->stored);
  g_free (self->fault);
  g_ptr_array_unref (self->scenes);
  dio_value_free (self->told);
  g_free (self);
}

static Preview *get_preview (DioDocument *document) {
  Preview *self = (Preview *) dio_document_get_companion (document, DIO_COMPANION_PREVIEW);
  if (self != NULL)
    return self;
  self = g_new (Preview, 1);
  *self = (Preview){ { swap, tell, save, free_preview },
                     document,
                     dio_value_new_struct (),
                     dio_preview_names_new (document),
                     .scenes = g_ptr_array_new () };
  dio_document_set_companion (document, DIO_COMPANION_PREVIEW, &self->companion);
  look_at_file (self);
  take_stored (self);
  self->companion.has_news = FALSE;
  self->told = copy_uniforms (self);
  return self;
}

static void leave (gpointer scene) {
  g_ptr_array_remove (get_preview (dio_scene_get_document (scene))->scenes, scene);
}

static Preview *join (DioScene *scene) {
  Preview *self = get_preview (dio_scene_get_document (scene));
  if (dio_scene_get_data (scene, DATA_KEY) == NULL) {
    dio_scene_set_data (scene, DATA_KEY, scene, leave);
    g_ptr_array_add (self->scenes, scene);
  }
  return self;
}

const DioValue *dio_document_get_preview (DioDocument *document) {
  return get_settings (get_preview (document));
}

const DioValue *dio_scene_get_preview (DioScene *scene) {
  return get_settings (join (scene));
}

const char *dio_scene_get_preview_fault (DioScene *scene) {
  return join (scene)->fault;
}

gboolean dio_document_store_preview (DioDocument *document, GError **error) {
  return store (get_preview (document), error);
}

gboolean dio_document_reload_preview (DioDocument *document) {
  Preview *self = get_preview (document);
  if (!look_at_file (self))
    return FALSE;
  take_stored (self);
  dio_document_notify (document);
  return TRUE;
}

void dio_document_copy_preview (DioDocument *document, DioDocument *from) {
  if (!differ (dio_document_get_preview (document), dio_document_get_preview (from)))
    return;
  dio_value_free (
      swap (&get_preview (document)->companion, dio_value_copy (dio_document_get_preview (from))));
  dio_document_notify (document);
}

/* Takes `value`, and leaves no struct empty. */
static void put (DioValue *holder, const char *const *keys, DioValue *value) {
  if (keys[1] != NULL) {
    const DioValue *old = dio_value_get_member (holder, *keys);
    DioValue *inner = dio_value_get_kind (old) == DIO_VALUE_STRUCT ? dio_value_copy (old)
                                                                   : dio_value_new_struct ();
    put (inner, keys + 1, value);
    value = inner;
    if (dio_value_get_first (value) == NULL)
      g_clear_pointer (&value, dio_value_free);
  }
  if (value != NULL)
    dio_value_set_member (holder, *keys, value);
  else
    cJSON_DeleteItemFromObjectCaseSensitive (holder, *keys);
}

gboolean dio_scene_change_preview (DioScene *scene, const char *const *keys, DioValue *value,
                                   GError **error) {
  Preview *self = join (scene);
  g_autoptr (DioValue) changed = dio_value_copy (get_settings (self));
  put (changed, keys, value);
  if (self->fault != NULL)
    return dio_fail (error, DIO_ERROR_INVALID, "%s", self->fault);
  dio_document_begin (self->document, g_str_equal (*keys, "Uniforms") ? _ ("Change a Preview Value")
                                                                      : _ ("Correct the Passes"));
  if (differ (changed, self->settings))
    dio_document_change_companion (self->document, DIO_COMPANION_PREVIEW,
                                   g_steal_pointer (&changed));
  return dio_document_end (self->document, TRUE);
}
