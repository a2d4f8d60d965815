/* What a model's material is as a dio::Material. */
#include "models/writer-private.h"

typedef struct {
  const char *texture_property, *sampling_property;
  guint32 texture;
  const DioModelSampling *sampling;
} Map;

/* Only where it is not the usual one. */
static void put_sampling (DioValue *material, const Map *map, gboolean all_nearest) {
  static const char *const wraps[] = { "Repeat", "Clamp", "Mirror" };
  static const char *const shrinks[] = { "Auto",
                                         "Nearest",
                                         "Linear",
                                         "NearestMipmapNearest",
                                         "LinearMipmapNearest",
                                         "NearestMipmapLinear",
                                         "LinearMipmapLinear" };
  const DioModelSampling *from = map->sampling;
  const gboolean nearest = from->nearest && !all_nearest;
  if (from->uv_set == 0 && from->wrap[0] == DIO_MODEL_WRAP_REPEAT &&
      from->wrap[1] == DIO_MODEL_WRAP_REPEAT && !nearest && from->shrink == DIO_MODEL_SHRINK_AUTO)
    return;
  DioValue *sampling = dio_value_new_struct ();
  dio_value_put (sampling, "UVSet", dio_value_new_int (from->uv_set));
  dio_value_set_text (sampling, "WrapU", wraps[from->wrap[0]]);
  dio_value_set_text (sampling, "WrapV", wraps[from->wrap[1]]);
  dio_value_put (sampling, "Nearest", dio_value_new_bool (nearest));
  dio_value_set_text (sampling, "MinFilter", shrinks[from->shrink]);
  dio_value_put (material, map->sampling_property, sampling);
}

static void put_maps (DioValue *material, const DioModelMaterial *from, const char *const *images) {
  const guint32 *textures = from->surface.maps;
  const DioModelSampling *samplings = from->details->samplings;
#define MAP(stem, map)                                                                             \
  { stem "Texture", stem "Sampling", textures[map], &samplings[map] }
  const Map maps[] = {
    MAP ("BaseColor", DIO_MODEL_MAP_COLOR),
    MAP ("Normal", DIO_MODEL_MAP_NORMAL),
    MAP ("MetallicRoughness", DIO_MODEL_MAP_METALLIC_ROUGHNESS),
    MAP ("Emission", DIO_MODEL_MAP_EMISSION),
    { "OcclusionTexture", "OcclusionSampling", from->details->occlusion,
      &from->details->occlusion_sampling },
  };
  gboolean all_nearest = from->surface.nearest;
  for (const Map *map = maps; map < maps + G_N_ELEMENTS (maps); map++)
    all_nearest = all_nearest && (map->texture == DIO_MODEL_NONE || map->sampling->nearest);
  dio_value_set_text (material, "Filter", all_nearest ? "Nearest" : "Linear");
  for (const Map *map = maps; map < maps + G_N_ELEMENTS (maps); map++)
    if (map->texture != DIO_MODEL_NONE) {
      dio_value_set_text (material, map->texture_property, images[map->texture]);
      put_sampling (material, map, all_nearest);
    }
}

void dio_material_fill (DioValue *material, const DioModelMaterial *from,
                        const char *const *images) {
  static const char *const blends[] = { "Auto", "Opaque", "Cutout" };
  const DioModelSurface *surface = &from->surface;
  const DioModelDetails *details = from->details;
  dio_value_put_color (material, "BaseColor", surface->color);
  dio_value_put_color (material, "Emission", surface->emission);
  dio_value_put_number (material, "EmissionStrength", details->emission_strength);
  dio_value_put_number (material, "Metallic", surface->metallic);
  dio_value_put_number (material, "Roughness", surface->roughness);
  dio_value_put_number (material, "Opacity", surface->opacity);
  dio_value_put_number (material, "NormalStrength", details->normal_strength);
  dio_value_put (material, "Unlit", dio_value_new_bool (surface->unlit));
  dio_value_put (material, "TwoSided", dio_value_new_bool (surface->two_sided));
  /* Without a texture, "Auto" draws the same as "Opaque" and lets the opacity be changed later. */
  if (surface->maps[DIO_MODEL_MAP_COLOR] != DIO_MODEL_NONE ||
      surface->alpha == DIO_MODEL_ALPHA_CUTOUT)
    dio_value_set_text (material, "Blend", blends[surface->alpha]);
  if (surface->alpha == DIO_MODEL_ALPHA_CUTOUT)
    dio_value_put_number (material, "AlphaCutoff", details->cutoff);
  if (details->occlusion != DIO_MODEL_NONE)
    dio_value_put_number (material, "OcclusionStrength", details->occlusion_strength);
  if (details->flat)
    dio_value_put (material, "FlatShading", dio_value_new_bool (TRUE));
  put_maps (material, from, images);
}
