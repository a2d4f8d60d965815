/* nap::MeshFromFile: one of NAP's binary meshes. NAP's build makes NAME.mesh or NAME_PART.mesh from
 * NAME.fbx, so a checkout often has only the latter, and then the mesh is taken from there. */
#include "components/mesh-types.h"
#include "scene/files-internal.h"

typedef struct {
  DioMeshModes modes;
  const char *path;
} MeshFromFile;

static const char *const patterns[] = { "*.mesh", NULL };
static const DioModelOptions as_stored = { DIO_MODEL_FORM_PARTS };

static const DioProperty properties[] = {
  DIO_MODE_PROPERTIES (MeshFromFile, DIO_CULL_BACK),
  { .name = "Path",
    .label = N_ ("File"),
    .blurb = N_ ("The mesh file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = patterns,
    .offset = offsetof (MeshFromFile, path) },
  { 0 },
};

static gboolean exists (const DioDocument *document, const char *written) {
  g_autofree char *path = dio_document_resolve_file (document, written);
  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

/* `stem` with the extension of a model that exists, or NULL. */
static char *find_model (const DioDocument *document, const char *stem) {
  static const char *const extensions[] = { ".fbx",  ".FBX", ".obj", ".dae",
                                            ".gltf", ".glb", ".ply", ".stl" };
  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++) {
    g_autofree char *candidate = g_strconcat (stem, extensions[i], NULL);
    if (exists (document, candidate))
      return g_steal_pointer (&candidate);
  }
  return NULL;
}

char *dio_mesh_find_source (const DioDocument *document, const char *written, char **part) {
  if (!g_str_has_suffix (written, ".mesh"))
    return NULL;
  g_autofree char *whole = g_strndup (written, strlen (written) - strlen (".mesh"));
  g_autofree char *stem = g_strdup (whole);
  char *source;
  while ((source = find_model (document, stem)) == NULL) {
    char *cut = strrchr (stem, '_');
    if (cut == NULL || strchr (cut, '/') != NULL)
      return NULL;
    *cut = '\0';
  }
  if (!g_str_equal (stem, whole))
    *part = g_strdup (whole + strlen (stem) + 1);
  return source;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const MeshFromFile *file = data;
  g_autofree char *name = NULL;
  const DioDocument *document = dio_scene_get_document (scene);
  g_autofree char *source = dio_mesh_find_source (document, file->path, &name);
  const gboolean is_direct = source == NULL || exists (document, file->path);
  if (!is_direct) {
    g_autofree char *awaited = dio_document_resolve_file (document, file->path);
    dio_instance_note_file (scene, self, awaited);
  }
  if (dio_instance_put_off (scene, self, "Path", is_direct ? file->path : source))
    return TRUE;
  g_autoptr (DioModel) model = NULL;
  DioRequestStatus status = DIO_REQUEST_FAILED;
  if (is_direct)
    status = dio_instance_request_model (scene, self, "Path", file->path, &as_stored, &model);
  const gboolean from_source = status == DIO_REQUEST_FAILED && source != NULL;
  if (from_source)
    dio_instance_request_model (scene, self, "Path", source, &as_stored, &model);

  const DioModelPart *part = model != NULL && model->n_parts > 0 ? model->parts : NULL;
  if (model != NULL && from_source && name != NULL) {
    part = dio_model_find_part (model, name);
    if (part == NULL)
      dio_instance_warn (scene, self, "Path", _ ("The model “%s” has no mesh named “%s”."), source,
                         name);
  }
  dio_mesh_state_share (state, part != NULL ? part->mesh : NULL, &file->modes);
  return TRUE;
}

const DioType dio_mesh_from_file_type = {
  .name = "nap::MeshFromFile",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Mesh from File"),
  .blurb = N_ ("A mesh in NAP’s own binary format"),
  .icon = "dio-model-symbolic",
  .properties = properties,
  .properties_size = sizeof (MeshFromFile),
  .init = init,
};
