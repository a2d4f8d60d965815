/* nap::IMesh: the base of every mesh. */
#include "components/mesh-types.h"

const char *const dio_usage_names[] = { "Static", "DynamicRead", "DynamicWrite", NULL };
/* In the order of DioCullMode and DioPolygonMode. */
const char *const dio_cull_names[] = { "Back", "None", "Front", "FrontAndBack", NULL };
const char *const dio_polygon_names[] = { "Fill", "Line", "Point", NULL };

gboolean dio_mesh_state_set (DioMeshState *state, const DioMesh *description, GError **error) {
  state->mesh = dio_mesh_new (description, error);
  return state->mesh != NULL;
}

static void place_sheet (const DioSheets *surface, const void *properties, guint sheet,
                         DioVertex *vertex) {
  for (guint row = 0; row <= surface->rows; row++)
    for (guint column = 0; column <= surface->columns; column++, vertex++) {
      *vertex =
          (DioVertex){ .uv = { (float) column / surface->columns, (float) row / surface->rows } };
      memcpy (vertex->color, surface->color, sizeof vertex->color);
      surface->place (properties, sheet, vertex);
      for (guint axis = 0; surface->inside_out && axis < 3; axis++)
        vertex->normal[axis] = -vertex->normal[axis];
    }
}

static void join_sheet (const DioSheets *surface, guint32 first, guint32 *index) {
  const guint32 above = surface->columns + 1;
  const guint32 corners[6] = { 0, 1, above + 1, 0, above + 1, above };
  for (guint row = 0; row < surface->rows; row++)
    for (guint column = 0; column < surface->columns; column++)
      for (guint i = 0; i < 6; i++)
        *index++ = first + row * above + column + corners[surface->inside_out ? 5 - i : i];
}

gboolean dio_mesh_state_set_sheets (DioMeshState *state, const DioSheets *surface,
                                    const void *properties, GError **error) {
  const guint64 sheet_vertices = ((guint64) surface->columns + 1) * ((guint64) surface->rows + 1);
  const guint64 sheet_indices = (guint64) surface->columns * surface->rows * 6;
  const guint64 n_vertices = sheet_vertices * surface->sheets;
  const guint64 n_indices = sheet_indices * surface->sheets;
  if (!dio_mesh_check_size (n_vertices, n_indices, error))
    return FALSE;
  g_autofree DioVertex *vertices = g_new (DioVertex, n_vertices);
  g_autofree guint32 *indices = g_new (guint32, n_indices);
  for (guint sheet = 0; sheet < surface->sheets; sheet++) {
    place_sheet (surface, properties, sheet, vertices + sheet * sheet_vertices);
    join_sheet (surface, sheet * sheet_vertices, indices + sheet * sheet_indices);
  }
  const DioMesh mesh = { vertices,
                         indices,
                         n_vertices,
                         n_indices,
                         .cull = surface->modes->cull,
                         .polygon = surface->modes->polygon };
  return dio_mesh_state_set (state, &mesh, error);
}

void dio_mesh_state_share (DioMeshState *state, const DioMesh *mesh, const DioMeshModes *modes) {
  state->mesh = mesh != NULL ? dio_mesh_new_variant (mesh, modes->cull, modes->polygon)
                             : dio_mesh_ref (dio_mesh_get_stand_in ());
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
  dio_mesh_unref (((DioMeshState *) state)->mesh);
}

const DioType dio_mesh_type = {
  .name = DIO_MESH_TYPE_NAME,
  .label = N_ ("Mesh"),
  .blurb = N_ ("A shape that can be drawn"),
  .category = N_ ("Meshes"),
  .icon = "dio-mesh-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .state_size = sizeof (DioMeshState),
  .finish = finish,
};
