/* What follows from a mesh and its surface, for drawing and picking alike. */
#include "render/draw-list-private.h"

DioPrimitive dio_mesh_get_drawn_primitive (const DioMesh *mesh) {
  if (mesh->primitive != DIO_PRIMITIVE_TRIANGLES || mesh->polygon == DIO_POLYGON_FILL)
    return mesh->primitive;
  return mesh->polygon == DIO_POLYGON_LINE ? DIO_PRIMITIVE_LINES : DIO_PRIMITIVE_POINTS;
}

DioCullMode dio_look_get_cull (const DioLook *look) {
  if (look->surface.flags & DIO_SURFACE_TWO_SIDED ||
      dio_mesh_get_drawn_primitive (look->mesh) != DIO_PRIMITIVE_TRIANGLES)
    return DIO_CULL_NONE;
  return look->mesh->cull;
}

gboolean dio_look_is_lit (const DioLook *look) {
  return !(look->surface.flags & DIO_SURFACE_UNLIT) &&
         dio_mesh_get_drawn_primitive (look->mesh) == DIO_PRIMITIVE_TRIANGLES;
}

gboolean dio_look_casts_shadow (const DioLook *look) {
  return !(look->surface.flags & (DIO_SURFACE_NO_SHADOW | DIO_SURFACE_NO_DEPTH_TEST)) &&
         look->surface.blend != DIO_BLEND_ADDITIVE && look->facing == DIO_FACING_WORLD &&
         dio_mesh_get_drawn_primitive (look->mesh) == DIO_PRIMITIVE_TRIANGLES;
}
