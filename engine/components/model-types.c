/* dio::Model, and the meshes and images that are taken from one. */
#include "components/mesh-types.h"
#include "libraries/models-internal.h"

#define MODEL_TYPE_NAME "dio::Model"

typedef struct {
  const char *path, *revision;
} Model;

typedef struct {
  DioModel *model; /* NULL until it has been read. */
} ModelState;

static const DioProperty model_properties[] = {
  DIO_MODEL_PATH_PROPERTY (Model),
  /* A borrowed one gets another with each export, and so is initialized again. */
  { .name = "Revision",
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_HIDDEN | DIO_PROPERTY_SPARSE,
    .offset = offsetof (Model, revision) },
  { 0 },
};

static gboolean model_init (DioScene *scene, DioInstance self, const void *data, void *state,
                            GError **error) {
  const Model *model = data;
  /* The parts must be those that the borrowed entities were made for. */
  const DioModel *lent = dio_object_get_lent_model (dio_instance_get_object (scene, self));
  if (lent != NULL) {
    ((ModelState *) state)->model = dio_model_ref (lent);
    return TRUE;
  }
  if (dio_instance_put_off (scene, self, "Path", model->path))
    return TRUE;
  dio_instance_request_model (scene, self, "Path", model->path, NULL,
                              &((ModelState *) state)->model);
  return TRUE;
}

static void model_finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
  dio_model_unref (((ModelState *) state)->model);
}

const DioType dio_model_type = {
  .name = MODEL_TYPE_NAME,
  .label = N_ ("Model"),
  .blurb = N_ ("A glTF, OBJ, FBX, COLLADA, PLY or STL file that holds meshes and images"),
  .category = N_ ("Meshes"),
  .icon = "dio-model-symbolic",
  .properties = model_properties,
  .properties_size = sizeof (Model),
  .state_size = sizeof (ModelState),
  .init = model_init,
  .finish = model_finish,
};

/* The properties of both a mesh and an image. */
typedef struct {
  const char *model, *name;
  DioMeshModes modes;
} Piece;

#define MODEL_PROPERTY                                                                             \
  {                                                                                                \
    .name = "Model", .label = N_ ("Model"), .blurb = N_ ("The model that holds it"),               \
    .kind = DIO_KIND_RESOURCE, .target = MODEL_TYPE_NAME, .offset = offsetof (Piece, model)        \
  }

const DioModel *dio_instance_get_model (const DioScene *scene, DioInstance resource) {
  dio_instance_demand (scene, resource);
  const ModelState *state = dio_instance_get_state_as (scene, resource, MODEL_TYPE_NAME);
  return state != NULL ? state->model : NULL;
}

static const DioModel *follow_model (const DioScene *scene, DioInstance self, const Piece *piece) {
  return dio_instance_get_model (scene, dio_instance_follow (scene, self, piece->model));
}

static const DioProperty mesh_properties[] = {
  MODEL_PROPERTY,
  { .name = "Part",
    .label = N_ ("Part"),
    .blurb = N_ ("The name of the mesh in the model; leave it empty for the first"),
    .kind = DIO_KIND_STRING,
    .offset = offsetof (Piece, name) },
  DIO_CULL_PROPERTY (Piece, DIO_CULL_BACK),
  DIO_POLYGON_PROPERTY (Piece),
  { 0 },
};

static gboolean mesh_init (DioScene *scene, DioInstance self, const void *data, void *state,
                           GError **error) {
  const Piece *piece = data;
  if (dio_instance_put_off (scene, self, NULL, NULL))
    return TRUE;
  const DioModel *model = follow_model (scene, self, piece);
  const DioModelPart *part = NULL;
  if (model != NULL) {
    const gboolean first = piece->name[0] == '\0' && model->n_parts > 0;
    part = first ? model->parts : dio_model_find_part (model, piece->name);
    if (part == NULL)
      dio_instance_warn (scene, self, "Part", _ ("The model “%s” has no mesh named “%s”."),
                         piece->model, piece->name);
  }
  dio_mesh_state_share (state, part != NULL ? part->mesh : NULL, &piece->modes);
  return TRUE;
}

const DioType dio_model_mesh_type = {
  .name = "dio::ModelMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Model Mesh"),
  .blurb = N_ ("One mesh of a model, in meters with Y up"),
  .properties = mesh_properties,
  .properties_size = sizeof (Piece),
  .init = mesh_init,
};

static const DioProperty image_properties[] = {
  MODEL_PROPERTY,
  { .name = "Texture",
    .label = N_ ("Texture"),
    .blurb = N_ ("The name of the texture in the model"),
    .kind = DIO_KIND_STRING,
    .offset = offsetof (Piece, name) },
  { 0 },
};

static gboolean image_init (DioScene *scene, DioInstance self, const void *data, void *state,
                            GError **error) {
  const Piece *piece = data;
  if (dio_instance_put_off (scene, self, NULL, NULL))
    return TRUE;
  const DioModel *model = follow_model (scene, self, piece);
  const DioModelTexture *texture =
      model != NULL ? dio_model_find_texture (model, piece->name) : NULL;
  if (texture != NULL && texture->image != NULL)
    *(DioImageState *) state = (DioImageState){ dio_image_ref (texture->image), TRUE };
  else if (model != NULL)
    dio_instance_warn (scene, self, "Texture",
                       _ ("The model “%s” has no readable texture named “%s”."), piece->model,
                       piece->name);
  return TRUE;
}

const DioType dio_model_image_type = {
  .name = "dio::ModelImage",
  .base = DIO_IMAGE_TYPE_NAME,
  .label = N_ ("Model Image"),
  .blurb = N_ ("A texture that is embedded in a model"),
  .properties = image_properties,
  .properties_size = sizeof (Piece),
  .init = image_init,
};
