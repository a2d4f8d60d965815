/* Finds the shader of a nap::Shader: a pair of files, one of NAP's own, or a project's class. */
#include "document/document-internal.h"
#include "document/file-names.h"
#include "project/project-internal.h"
#include "scene/remarks-internal.h"
#include "scene/runtime.h"
#include "shaders/shaders-private.h"

static const char *const stage_properties[DIO_N_STAGES] = { "VertShader", "FragShader" };

/* Each type, with its name in engine/shaders/glsl. */
static const char *const built_ins[][2] = {
  { "nap::ConstantShader", "CONSTANT" },
  { "nap::TextureShader", "TEXTURE" },
  { "nap::BlinnPhongColorShader", "BLINN_PHONG_COLOR" },
  { "nap::BlinnPhongTextureShader", "BLINN_PHONG_TEXTURE" },
  { "nap::FontShader", "FONT" },
  { "nap::GnomonShader", "GNOMON" },
  { "nap::SkyBoxShader", "SKY_BOX" },
  { "nap::CubeMapShader", "PANORAMA" },
  { "nap::FadeShader", "FADE" },
  { "nap::ColorAdjustmentShader", "COLOR_ADJUSTMENT" },
  { "nap::Blur5x5Shader", "BLUR_5" },
  { "nap::Blur9x9Shader", "BLUR_9" },
  { "nap::Blur13x13Shader", "BLUR_13" },
};

static void add_module_folders (GPtrArray *folders, const DioProject *project) {
  const char *const *modules = project != NULL ? dio_project_get_known_modules (project) : NULL;
  for (guint i = 0; modules != NULL && modules[i] != NULL; i++) {
    const char *folder = dio_project_get_module_folder (project, modules[i]);
    if (folder != NULL && dio_project_uses_module (project, modules[i]) != DIO_MODULE_NOT_REQUIRED)
      g_ptr_array_add (folders, g_build_filename (folder, "data", "shaders", NULL));
  }
}

/* Where NAP looks for shaders, in its order. The caller owns the array. */
static GPtrArray *list_folders (const DioScene *scene, char *const *paths, gboolean with_modules) {
  const DioDocument *document = dio_scene_get_document (scene);
  GPtrArray *folders = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_ptr_array_add (folders, dio_document_resolve_file (document, "shaders"));
  for (guint stage = 0; paths != NULL && stage < DIO_N_STAGES; stage++)
    g_ptr_array_add (folders, g_path_get_dirname (paths[stage]));
  if (with_modules)
    add_module_folders (folders, dio_document_get_project (document));
  return folders;
}

static void report (DioScene *scene, DioInstance self, const GError *error, gboolean has_files) {
  DioShaderStage stage;
  g_autofree char *path = NULL;
  guint line;
  const char *cause = dio_shader_error_split (error, &stage, &path, &line);
  const char *property = has_files ? stage_properties[stage] : "";
  if (path != NULL)
    dio_instance_warn_in_file (scene, self, property, path, line, cause);
  else
    dio_instance_warn (scene, self, property, "%s", cause);
}

static const DioShader *request (DioScene *scene, DioInstance self, char *const *paths,
                                 gboolean with_modules, gboolean has_files) {
  g_autoptr (GPtrArray) folders = list_folders (scene, paths, with_modules);
  g_ptr_array_insert (folders, 0, g_canonicalize_filename (paths[DIO_STAGE_FRAGMENT], NULL));
  g_autofree char *vertex = g_canonicalize_filename (paths[DIO_STAGE_VERTEX], NULL);
  g_autofree char *extra = g_strjoinv ("\n", (char **) folders->pdata);
  g_autoptr (GError) error = NULL;
  const DioShader *shader = dio_instance_request_asset (
      scene, self, &dio_shader_kind, &(DioAssetOrder){ vertex, .extra = extra }, &error);
  if (error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    report (scene, self, error, has_files);
  return shader;
}

static const DioShader *request_files (DioScene *scene, DioInstance self, const DioValue *value,
                                       gboolean is_wanted) {
  g_auto (GStrv) paths = g_new0 (char *, DIO_N_STAGES + 1);
  gboolean is_chosen = TRUE;
  for (guint stage = 0; stage < DIO_N_STAGES; stage++) {
    const char *written = dio_value_find_text (value, stage_properties[stage]);
    g_autofree char *older = g_strconcat ("m", stage_properties[stage], NULL);
    written = written != NULL ? written : dio_value_find_text (value, older);
    written = written != NULL ? written : "";
    paths[stage] = dio_instance_find_file (scene, self, stage_properties[stage], written);
    is_chosen &= paths[stage] != NULL;
    if (paths[stage] == NULL)
      paths[stage] = g_strdup ("");
  }
  const gboolean restricts =
      dio_value_get_bool (dio_value_get_member (value, "RestrictModuleIncludes"));
  return is_chosen && is_wanted ? request (scene, self, paths, !restricts, TRUE) : NULL;
}

/* By NAP's custom, a class HomographyShader loads homography.vert and homography.frag. */
static const DioShader *request_by_name (DioScene *scene, DioInstance self, const char *type_name) {
  const char *colon = strrchr (type_name, ':');
  g_autofree char *stem = g_ascii_strdown (colon != NULL ? colon + 1 : type_name, -1);
  if (g_str_has_suffix (stem, "shader"))
    stem[strlen (stem) - strlen ("shader")] = '\0';
  g_autoptr (GPtrArray) folders = list_folders (scene, NULL, TRUE);
  DIO_POINTER_FOREACH (const char, folder, folders) {
    g_autofree char *vertex = g_strdup_printf ("%s/%s.vert", folder, stem);
    g_autofree char *fragment = g_strdup_printf ("%s/%s.frag", folder, stem);
    if (g_file_test (vertex, G_FILE_TEST_IS_REGULAR) &&
        g_file_test (fragment, G_FILE_TEST_IS_REGULAR))
      return request (scene, self, (char *const[]){ vertex, fragment }, TRUE, FALSE);
  }
  dio_instance_warn (
      scene, self, "",
      _ ("only the application has the code of a %s, so its materials get a stand-in"), type_name);
  return NULL;
}

gboolean dio_shader_resource_init (DioScene *scene, DioInstance self, const void *data,
                                   void *memory, GError **unused) {
  DioShaderState *state = memory;
  const DioType *type = dio_instance_get_type (scene, self);
  const gboolean is_wanted = !dio_instance_put_off (scene, self, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (built_ins); i++) {
    if (!dio_type_is_a (type, built_ins[i][0]))
      continue;
    g_autoptr (GError) error = NULL;
    const DioShader *shader = is_wanted ? dio_shader_get_built_in (built_ins[i][1], &error) : NULL;
    state->shader = shader != NULL ? dio_shader_ref (shader) : NULL;
    if (error != NULL)
      report (scene, self, error, FALSE);
    return TRUE;
  }
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  if (dio_type_is_a (type, "nap::ShaderFromFile") ||
      dio_value_find_text (value, "mVertShader") != NULL)
    state->shader = request_files (scene, self, value, is_wanted);
  else if (is_wanted)
    state->shader = request_by_name (scene, self, type->name);
  return TRUE;
}

void dio_shader_resource_finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
  dio_shader_unref (((DioShaderState *) state)->shader);
}
