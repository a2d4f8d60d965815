/* nap::GeometryFromFile: all triangles of a model as one mesh. As in NAP, the model's nodes, unit
 * and up axis are ignored. */
#include "components/mesh-types.h"

typedef struct {
  const char *path;
  gboolean generate_normals, calculate_tangents;
  float smoothing_angle;
  DioMeshModes modes;
} Geometry;

static const DioProperty properties[] = {
  DIO_MODEL_PATH_PROPERTY (Geometry),
  { .name = "GenerateNormals",
    .label = N_ ("Generate Normals"),
    .blurb = N_ ("Works out normals where the file has none"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Geometry, generate_normals) },
  { .name = "CalculateTangents",
    .label = N_ ("Calculate Tangents"),
    .blurb = N_ ("Makes tangents in NAP; Diorama needs none"),
    DIO_SWITCH (TRUE),
    .flags = DIO_PROPERTY_ADVANCED,
    .offset = offsetof (Geometry, calculate_tangents) },
  { .name = "NormalSmoothingAngle",
    .label = N_ ("Smoothing Angle"),
    .blurb = N_ ("Generated normals keep an edge sharp where faces differ by more than this"),
    DIO_NUMBER (60, 0.5),
    .maximum = 175,
    .unit = "°",
    .offset = offsetof (Geometry, smoothing_angle) },
  DIO_MODE_PROPERTIES (Geometry, DIO_CULL_BACK),
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Geometry *geometry = data;
  if (dio_instance_put_off (scene, self, "Path", geometry->path))
    return TRUE;
  const DioModelOptions options = { DIO_MODEL_FORM_MERGED, geometry->generate_normals,
                                    CLAMP (geometry->smoothing_angle, 0, 175) };
  g_autoptr (DioModel) model = NULL;
  dio_instance_request_model (scene, self, "Path", geometry->path, &options, &model);
  const gboolean found = model != NULL && model->n_parts > 0;
  dio_mesh_state_share (state, found ? model->parts[0].mesh : NULL, &geometry->modes);
  return TRUE;
}

const DioType dio_geometry_from_file_type = {
  .name = "nap::GeometryFromFile",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Geometry from File"),
  .blurb = N_ ("All triangles of a model file as one mesh, without its materials"),
  .icon = "dio-model-symbolic",
  .properties = properties,
  .properties_size = sizeof (Geometry),
  .init = init,
};
