#include "import/asset-files-internal.h"

#include "diorama.h"
#include "document/resolve-private.h"
#include "edits/edits-private.h"
#include "import/recipes-internal.h"
#include "libraries/libraries-internal.h"
#include "models/writer-private.h"

#define SHADER_MATERIAL_TYPE "nap::Material"

static const char *const shader_patterns[] = { "*.vert", "*.frag", NULL };

/* A resource that does nothing but name files. */
typedef struct {
  DioAssetSort sort;
  const char *type_name, *suffix;
  const char *properties[2];
} Naming;

static const Naming image = { DIO_ASSET_IMAGE, "nap::ImageFromFile", "Image", { "ImagePath" } };
static const Naming sound = {
  DIO_ASSET_SOUND, "nap::audio::AudioFileResource", "Sound", { "AudioFilePath" }
};
static const Naming video = {
  DIO_ASSET_VIDEO, "nap::VideoPlayer", "Player", { "VideoFiles/0/Path" }
};
static const Naming shader = {
  DIO_ASSET_SHADER, "nap::ShaderFromFile", "Shader", { "VertShader", "FragShader" }
};
static const Naming geometry = { DIO_ASSET_MODEL, "nap::GeometryFromFile", "Mesh", { "Path" } };
static const Naming *const namings[] = { &image, &sound, &video, &shader, &geometry };

DioAssetSort dio_path_get_asset_sort (const char *path) {
  const char *const *const patterns[] = { dio_model_patterns, dio_image_patterns,
                                          dio_sound_patterns, dio_video_patterns,
                                          shader_patterns,    DIO_NAMES ("*.json") };
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    if (dio_path_matches (patterns[i], path))
      return DIO_ASSET_MODEL + i;
  return DIO_ASSET_NONE;
}

GStrv dio_asset_list_patterns (void) {
  const char *const *const all[] = { dio_model_patterns, dio_image_patterns, dio_sound_patterns,
                                     dio_video_patterns, shader_patterns };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    g_strv_builder_addv (builder, (const char **) all[i]);
  return g_strv_builder_end (builder);
}

gboolean dio_path_is_vertex_shader (const char *path) {
  return dio_path_matches (DIO_NAMES ("*.vert"), path);
}

char *dio_shader_name_partner (const char *path) {
  const char *end = strrchr (path, '.') + 1;
  const gboolean is_upper = g_ascii_isupper (*end);
  return g_strdup_printf ("%.*s%s", (int) (end - path), path,
                          dio_path_is_vertex_shader (path) ? (is_upper ? "FRAG" : "frag")
                                                           : (is_upper ? "VERT" : "vert"));
}

char *dio_document_spell_path (const DioDocument *document, const char *path, GError **error) {
  g_autofree char *written = dio_path_to_written (document, path);
  g_autofree char *name = g_filename_display_name (path);
  return g_utf8_validate (written, -1, NULL)
             ? g_steal_pointer (&written)
             : dio_fail_null (error, DIO_ERROR_INVALID,
                              _ ("A scene cannot name “%s”, because its path is not valid UTF-8."),
                              name);
}

static gboolean names_files (const DioObject *object, const Naming *naming,
                             const char *const *paths) {
  if (!g_str_equal (object->data->type_name, naming->type_name))
    return FALSE;
  g_autoptr (DioValue) value = dio_object_read (object);
  for (guint i = 0; i < 2 && naming->properties[i] != NULL; i++) {
    g_autofree char *wanted = g_canonicalize_filename (paths[i], NULL);
    const char *written = dio_value_get_string (dio_value_lookup (value, naming->properties[i]));
    g_autofree char *found =
        dio_document_resolve_file (object->document, written != NULL ? written : "");
    if (!g_str_equal (found, wanted))
      return FALSE;
  }
  return TRUE;
}

/* Not a borrowed one, which would go when its model no longer needs it. */
static DioObject *find (const DioDocument *document, const Naming *naming,
                        const char *const *paths) {
  g_autoptr (GPtrArray) resources = dio_document_list_resources (document);
  DIO_POINTER_FOREACH (DioObject, object, resources)
    if (!dio_object_is_borrowed (object) && names_files (object, naming, paths))
      return object;
  return NULL;
}

DioObject *dio_document_find_image (const DioDocument *document, const char *path) {
  return find (document, &image, &path);
}

/* Takes `value`. */
static gboolean set (DioObject *object, const char *property, DioValue *value, GError **error) {
  g_autoptr (DioValue) owned = value;
  return dio_edit_set (&(DioSubject){ object }, property, owned, error);
}

static DioObject *create (DioDocument *document, const Naming *naming, const char *const *paths,
                          DioObject *group, GError **error) {
  g_autofree char *name = dio_path_get_stem (paths[naming == &shader]);
  g_autofree char *stem = dio_id_from_name (name, naming->suffix);
  g_autofree char *id = dio_document_suggest_id (document, stem);
  DioObject *object = dio_edit_create (document, naming->type_name, id, group, error);
  if (object != NULL && naming == &video &&
      !(dio_edit_insert_item (&(DioSubject){ object }, "VideoFiles", 0, "nap::VideoFile", error) &&
        set (object, "Loop", dio_value_new_bool (TRUE), error)))
    return NULL;
  for (guint i = 0; object != NULL && i < 2 && naming->properties[i] != NULL; i++) {
    g_autofree char *written = dio_document_spell_path (document, paths[i], error);
    if (written == NULL ||
        !set (object, naming->properties[i], dio_value_new_string (written), error))
      return NULL;
  }
  return object == NULL || naming != &geometry ||
                 set (object, "GenerateNormals", dio_value_new_bool (TRUE), error)
             ? object
             : NULL;
}

static DioObject *ensure (DioDocument *document, const Naming *naming, const DioAssetFile *file,
                          DioObject *group, GError **error) {
  const gboolean is_second = naming == &shader && !dio_path_is_vertex_shader (file->path);
  const char *const paths[] = { is_second ? file->partner : file->path,
                                is_second ? file->path : file->partner };
  g_autofree char *name = g_filename_display_basename (file->path);
  if (naming == &shader && file->partner == NULL)
    return dio_refuse_null (error, _ ("a shader needs a .vert and a .frag file, and “%s” is alone"),
                            name);
  DioObject *object = find (document, naming, paths);
  g_autofree char *label = g_strdup_printf (_ ("Import “%s”"), name);
  dio_document_begin (document, label);
  object = object != NULL ? object : create (document, naming, paths, group, error);
  return dio_document_end (document, object != NULL) ? object : NULL;
}

DioObject *dio_edit_import_image (DioDocument *document, const char *path, DioObject *group,
                                  GError **error) {
  return ensure (document, &image, &(DioAssetFile){ (char *) path }, group, error);
}

DioObject *dio_edit_import_file (DioDocument *document, const DioAssetFile *file, DioObject *group,
                                 GError **error) {
  const DioAssetSort sort = dio_path_get_asset_sort (file->path);
  if (sort == DIO_ASSET_MODEL)
    return dio_make_model_entity (document, file->path, error);
  if (sort == DIO_ASSET_LIBRARY && file->id != NULL)
    return dio_edit_use (document, file->path, file->id, error);
  for (guint i = 0; i < G_N_ELEMENTS (namings); i++)
    if (namings[i]->sort == sort)
      return ensure (document, namings[i], file, group, error);
  g_autofree char *name = g_filename_display_basename (file->path);
  return dio_refuse_null (error, _ ("“%s” is no model, image, sound, video or shader"), name);
}

DioObject *dio_edit_make_shader_material (DioObject *shader_object, GError **error) {
  DioDocument *document = shader_object->document;
  g_autofree char *name = dio_id_get_stem (shader_object->data->id);
  if (g_str_has_suffix (name, shader.suffix))
    name[strlen (name) - strlen (shader.suffix)] = '\0';
  g_autofree char *stem = dio_id_from_name (name, "Material");
  g_autofree char *id = dio_document_suggest_id (document, stem);
  dio_document_begin (document, stem);
  DioObject *material = dio_edit_create (document, SHADER_MATERIAL_TYPE, id, NULL, error);
  const gboolean done = material != NULL && dio_edit_link (&(DioSubject){ material }, "Shader",
                                                           shader_object, NULL, error);
  return dio_document_end (document, done) ? material : NULL;
}

static gboolean gives (const DioDocument *document, const char *own, const char *wanted) {
  return dio_type_is_a (dio_document_find_type (document, own), wanted);
}

gboolean dio_document_takes_files_for (const DioDocument *document, const char *type_name) {
  gboolean takes = type_name != NULL && (gives (document, DIO_ENTITY_TYPE, type_name) ||
                                         gives (document, SHADER_MATERIAL_TYPE, type_name));
  for (guint i = 0; type_name != NULL && i < G_N_ELEMENTS (namings); i++)
    takes |= gives (document, namings[i]->type_name, type_name);
  return takes;
}

DioObject *dio_edit_import_file_as (DioDocument *document, const DioAssetFile *file,
                                    const char *type_name, GError **error) {
  const DioAssetSort sort = dio_path_get_asset_sort (file->path);
  dio_document_begin (document, NULL);
  DioObject *object = sort == DIO_ASSET_MODEL && gives (document, geometry.type_name, type_name)
                          ? ensure (document, &geometry, file, NULL, error)
                          : dio_edit_import_file (document, file, NULL, error);
  if (object != NULL && sort == DIO_ASSET_SHADER && !dio_object_is_a (object, type_name))
    object = dio_edit_make_shader_material (object, error);
  g_autofree char *name = g_filename_display_basename (file->path);
  if (object != NULL && !dio_object_is_a (object, type_name))
    object = dio_refuse_null (error, _ ("“%s” does not fit here"), name);
  return dio_document_end (document, object != NULL) ? object : NULL;
}
