/* nap::IMesh: the base of every mesh. */
#include "components/mesh-types.h"

#define QUARTERS 4

const char *const dio_usage_names[] = { "Static", "DynamicRead", "DynamicWrite", NULL };
/* In the order of DioCullMode and DioPolygonMode. */
const char *const dio_cull_names[] = { "Back", "None", "Front", "FrontAndBack", NULL };
const char *const dio_polygon_names[] = { "Fill", "Line", "Point", NULL };

typedef struct {
  DioMeshRecipe base;
  DioSheets surface;
  const void *properties;
} SheetsRecipe;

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

static guint64 count_vertices (const DioSheets *surface) {
  return ((guint64) surface->columns + 1) * ((guint64) surface->rows + 1) * surface->sheets;
}

static guint64 count_indices (const DioSheets *surface) {
  return (guint64) surface->columns * surface->rows * 6 * surface->sheets;
}

static DioSheets coarsen (DioSheets surface, guint detail) {
  surface.columns = MIN (surface.columns, detail);
  surface.rows = MIN (surface.rows, detail);
  return surface;
}

static DioMesh *make_sheets (const DioMeshRecipe *base, const DioScene *scene, guint detail,
                             GError **error) {
  const SheetsRecipe *recipe = (const SheetsRecipe *) base;
  const DioSheets surface = coarsen (recipe->surface, detail);
  const guint64 n_vertices = count_vertices (&surface), n_indices = count_indices (&surface);
  if (!dio_mesh_check_size (n_vertices, n_indices, error))
    return NULL;
  g_autofree DioVertex *vertices = g_new (DioVertex, n_vertices);
  g_autofree guint32 *indices = g_new (guint32, n_indices);
  for (guint sheet = 0; sheet < surface.sheets; sheet++) {
    const guint64 first = n_vertices / surface.sheets * sheet;
    place_sheet (&surface, recipe->properties, sheet, vertices + first);
    join_sheet (&surface, first, indices + n_indices / surface.sheets * sheet);
  }
  const DioMeshModes *modes = surface.modes;
  return dio_mesh_new (&(DioMesh){ vertices, indices, n_vertices, n_indices, .cull = modes->cull,
                                   .polygon = modes->polygon },
                       error);
}

/* The corners and the quarters of a sheet are where it reaches farthest. */
static gboolean check_extremes (const SheetsRecipe *recipe, GError **error) {
  const DioSheets surface = coarsen (recipe->surface, QUARTERS);
  DioVertex vertices[(QUARTERS + 1) * (QUARTERS + 1)];
  for (guint sheet = 0; sheet < surface.sheets; sheet++) {
    place_sheet (&surface, recipe->properties, sheet, vertices);
    for (guint i = 0; i < (surface.columns + 1) * (surface.rows + 1); i++)
      if (!dio_vertex_check (&vertices[i], error))
        return FALSE;
  }
  return TRUE;
}

gboolean dio_mesh_state_set_sheets (DioMeshState *state, const DioSheets *surface,
                                    const void *properties, GError **error) {
  const SheetsRecipe recipe = { { count_vertices (surface), count_indices (surface), make_sheets },
                                *surface,
                                properties };
  return check_extremes (&recipe, error) &&
         dio_mesh_state_defer (state, &recipe.base, sizeof recipe, error);
}

void dio_mesh_state_share (DioMeshState *state, const DioMesh *mesh, const DioMeshModes *modes) {
  state->mesh = mesh != NULL ? dio_mesh_new_variant (mesh, modes->cull, modes->polygon)
                             : dio_mesh_ref (dio_mesh_get_stand_in ());
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
  dio_mesh_state_clear (state);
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
