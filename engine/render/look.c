/* What follows from a mesh and its surface, for drawing and picking alike. */
#include "render/draw-list-private.h"

#include "shaders/shading-internal.h"

#define HALF 0.5F

DioPrimitive dio_mesh_get_drawn_primitive (const DioMesh *mesh) {
  if (mesh->primitive != DIO_PRIMITIVE_TRIANGLES || mesh->polygon == DIO_POLYGON_FILL)
    return mesh->primitive;
  return mesh->polygon == DIO_POLYGON_LINE ? DIO_PRIMITIVE_LINES : DIO_PRIMITIVE_POINTS;
}

guint32 *dio_mesh_list_edges (const DioMesh *mesh) {
  if (mesh->primitive != DIO_PRIMITIVE_TRIANGLES || mesh->polygon != DIO_POLYGON_LINE)
    return NULL;
  guint32 *indices = g_new (guint32, 2 * (gsize) mesh->n_indices);
  for (gsize i = 0; i < mesh->n_indices; i++) {
    indices[2 * i] = mesh->indices[i];
    indices[2 * i + 1] = mesh->indices[i % 3 == 2 ? i - 2 : i + 1];
  }
  return indices;
}

gboolean dio_look_is_reshaped (const DioLook *look) {
  return look->surface.shading != NULL && look->surface.shading->reshapes;
}

DioCullMode dio_look_get_cull (const DioLook *look) {
  if (look->surface.flags & DIO_SURFACE_TWO_SIDED ||
      dio_mesh_get_drawn_primitive (look->mesh) != DIO_PRIMITIVE_TRIANGLES)
    return DIO_CULL_NONE;
  return look->mesh->cull;
}

gboolean dio_look_is_lit (const DioLook *look) {
  return look->surface.shading == NULL && !(look->surface.flags & DIO_SURFACE_UNLIT) &&
         dio_mesh_get_drawn_primitive (look->mesh) == DIO_PRIMITIVE_TRIANGLES;
}

gboolean dio_look_casts_shadow (const DioLook *look) {
  if (look->surface.shading != NULL)
    return !(look->surface.flags & DIO_SURFACE_NO_SHADOW) &&
           dio_shading_writes_depth (look->surface.shading);
  return !(look->surface.flags & (DIO_SURFACE_NO_SHADOW | DIO_SURFACE_NO_DEPTH_TEST)) &&
         look->surface.blend != DIO_BLEND_ADDITIVE && look->facing == DIO_FACING_WORLD &&
         dio_mesh_get_drawn_primitive (look->mesh) == DIO_PRIMITIVE_TRIANGLES;
}

const DioSurfaceDetails *dio_look_get_details (const DioLook *look) {
  static const DioSurfaceDetails usual = { .occlusion_strength = 1, .cutoff = HALF };
  return look->surface.details != NULL ? look->surface.details : &usual;
}

float dio_look_get_cutoff (const DioLook *look) {
  return look->surface.blend == DIO_BLEND_CUTOUT ? dio_look_get_details (look)->cutoff : HALF;
}

const DioStream *dio_mesh_find_uv_set (const DioMesh *mesh, gint32 set) {
  static const char *const names[DIO_N_UV_STREAMS] = { "UV1", "UV2", "UV3", "UV4" };
  const DioStream *stream =
      set >= 1 && set <= DIO_N_UV_STREAMS ? dio_mesh_find_stream (mesh, names[set - 1]) : NULL;
  return stream != NULL && stream->length >= 2 ? stream : NULL;
}

const DioStream *dio_mesh_find_tangents (const DioMesh *mesh) {
  const DioStream *stream = dio_mesh_find_stream (mesh, "Tangent");
  return stream != NULL && stream->length == 4 ? stream : NULL;
}
