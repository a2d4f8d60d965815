/* What a model's material is as a dio::Material. */
#include "models/writer-private.h"

void dio_material_fill (DioValue *material, const DioModelMaterial *from,
                        const char *const *images) {
  static const char *const maps[DIO_MODEL_N_MAPS] = { "BaseColorTexture", "NormalTexture",
                                                      "MetallicRoughnessTexture",
                                                      "EmissionTexture" };
  static const char *const blends[] = { "Auto", "Opaque", "Cutout" };
  const DioModelSurface *surface = &from->surface;
  dio_value_put_color (material, "BaseColor", surface->color);
  dio_value_put_color (material, "Emission", surface->emission);
  dio_value_put_number (material, "Metallic", surface->metallic);
  dio_value_put_number (material, "Roughness", surface->roughness);
  dio_value_put_number (material, "Opacity", surface->opacity);
  dio_value_put (material, "Unlit", dio_value_new_bool (surface->unlit));
  dio_value_put (material, "TwoSided", dio_value_new_bool (surface->two_sided));
  /* Without a texture, "Auto" draws the same and lets the opacity be changed later. */
  if (surface->maps[DIO_MODEL_MAP_COLOR] != DIO_MODEL_NONE) {
    dio_value_set_text (material, "Blend", blends[surface->alpha]);
    dio_value_set_text (material, "Filter", surface->nearest ? "Nearest" : "Linear");
  }
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++)
    if (surface->maps[map] != DIO_MODEL_NONE)
      dio_value_set_text (material, maps[map], images[surface->maps[map]]);
}
