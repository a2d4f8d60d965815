/* dio::Material, and the base that it shares with nap::Material. */
#include "assets/model.h"
#include "components/drawing.h"
#include "scene/demand-internal.h"

typedef struct {
  float color[3], metallic, roughness, emission[3], emission_strength, opacity;
  const char *maps[DIO_N_MAPS];
  float normal_strength, tiling[2];
  gint32 filter, blend;
  gboolean unlit, two_sided, cast_shadows, flat;
  const char *occlusion;
  float occlusion_strength, cutoff;
  DioMapSampling samplings[DIO_N_MAPS], occlusion_sampling;
} Material;

#define HALF 0.5F

#define SHARE(key, title, help, member, start)                                                     \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_FLOAT,                            \
    .flags = DIO_PROPERTY_RANGED, .initial = { start }, .maximum = 1, .step = 0.005,               \
    .offset = offsetof (Material, member)                                                          \
  }

#define MAP(key, title, help, map)                                                                 \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_RESOURCE,                         \
    .target = DIO_IMAGE_TYPE_NAME, .offset = offsetof (Material, maps[map])                        \
  }

#define WRAP(key, title, axis)                                                                     \
  {                                                                                                \
    .name = key, .label = title, .blurb = N_ ("What shows past the edges of the image"),           \
    DIO_CHOICE ("Repeat", "Clamp", "Mirror"), .offset = offsetof (DioMapSampling, wrap[axis])      \
  }

static const DioProperty sampling_members[] = {
  { .name = "UVSet",
    .label = N_ ("UV Set"),
    .blurb = N_ ("Which of the mesh’s texture coordinates it follows"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_RANGED,
    .maximum = DIO_MAX_MODEL_UV_SETS - 1,
    .offset = offsetof (DioMapSampling, uv_set) },
  WRAP ("WrapU", N_ ("Wrap U"), 0),
  WRAP ("WrapV", N_ ("Wrap V"), 1),
  { .name = "Nearest",
    .label = N_ ("Sharp Pixels"),
    .blurb = N_ ("Keeps the pixels of this map sharp, whatever the filter"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (DioMapSampling, nearest) },
  { .name = "MinFilter",
    .label = N_ ("Far Filter"),
    .blurb = N_ ("How the map is read where it is drawn smaller. Auto smooths it with mipmaps"),
    DIO_CHOICE ("Auto", "Nearest", "Linear", "NearestMipmapNearest", "LinearMipmapNearest",
                "NearestMipmapLinear", "LinearMipmapLinear"),
    .offset = offsetof (DioMapSampling, shrink) },
  { 0 },
};

#define SELDOM (DIO_PROPERTY_ADVANCED | DIO_PROPERTY_SPARSE)

#define SAMPLING(key, title, member)                                                               \
  {                                                                                                \
    .name = key, .label = title, .blurb = N_ ("How that map lies on the mesh"),                    \
    .kind = DIO_KIND_STRUCT, .flags = SELDOM, .members = sampling_members,                         \
    .size = sizeof (DioMapSampling), .offset = offsetof (Material, member)                         \
  }

static const DioProperty properties[] = {
  { .name = "BaseColor",
    .label = N_ ("Base Color"),
    .blurb = N_ ("Its color in white light"),
    .kind = DIO_KIND_COLOR,
    .length = 3,
    .initial = { 1, 1, 1 },
    .offset = offsetof (Material, color) },
  SHARE ("Metallic", N_ ("Metallic"), N_ ("0 for paint, wood or stone, and 1 for bare metal"),
         metallic, 0),
  SHARE ("Roughness", N_ ("Roughness"), N_ ("From a mirror at 0 to chalk at 1"), roughness, 0.6),
  SHARE ("Opacity", N_ ("Opacity"), N_ ("Below 1, what is behind it shows through"), opacity, 1),
  { .name = "Emission",
    .label = N_ ("Emission"),
    .blurb = N_ ("The color in which it glows. It lights nothing else"),
    .kind = DIO_KIND_COLOR,
    .length = 3,
    .offset = offsetof (Material, emission) },
  { .name = "EmissionStrength",
    .label = N_ ("Emission Strength"),
    .blurb = N_ ("Multiplies the glow"),
    DIO_NUMBER (1, 0.02),
    .maximum = 100,
    .offset = offsetof (Material, emission_strength) },
  MAP ("BaseColorTexture", N_ ("Color Texture"), N_ ("Multiplies the base color and the opacity"),
       DIO_MAP_COLOR),
  MAP ("NormalTexture", N_ ("Normal Map"), N_ ("Bumps, in tangent space with green pointing up"),
       DIO_MAP_NORMAL),
  { .name = "NormalStrength",
    .label = N_ ("Normal Strength"),
    .blurb = N_ ("Multiplies the slopes of the normal map"),
    DIO_NUMBER (1, 0.01),
    .flags = DIO_PROPERTY_ADVANCED,
    .offset = offsetof (Material, normal_strength) },
  MAP ("MetallicRoughnessTexture", N_ ("Metal and Roughness Map"),
       N_ ("Its green multiplies the roughness, and its blue the metallic"),
       DIO_MAP_METALLIC_ROUGHNESS),
  MAP ("EmissionTexture", N_ ("Emission Texture"), N_ ("Multiplies the emission"),
       DIO_MAP_EMISSION),
  { .name = "OcclusionTexture",
    .label = N_ ("Occlusion Map"),
    .blurb = N_ ("Its red multiplies the ambient light"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_SPARSE,
    .target = DIO_IMAGE_TYPE_NAME,
    .offset = offsetof (Material, occlusion) },
  { .name = "OcclusionStrength",
    .label = N_ ("Occlusion Strength"),
    .blurb = N_ ("How much the occlusion map counts"),
    DIO_NUMBER (1, 0.005),
    .flags = SELDOM | DIO_PROPERTY_RANGED,
    .maximum = 1,
    .offset = offsetof (Material, occlusion_strength) },
  { .name = "Tiling",
    .label = N_ ("Tiling"),
    .blurb = N_ ("How often the textures repeat across and up"),
    .kind = DIO_KIND_VECTOR,
    .length = 2,
    .initial = { 1, 1 },
    .step = 0.02,
    .offset = offsetof (Material, tiling) },
  DIO_FILTER_PROPERTY (Material),
  { .name = "Blend",
    .label = N_ ("Blend"),
    .blurb = N_ (
        "Auto mixes by opacity, Opaque ignores it, Cutout leaves holes, and Additive adds light"),
    DIO_CHOICE ("Auto", "Opaque", "Cutout", "Additive"),
    .offset = offsetof (Material, blend) },
  { .name = "AlphaCutoff",
    .label = N_ ("Cutoff"),
    .blurb = N_ ("With Cutout, a lower opacity than this leaves a hole"),
    DIO_NUMBER (HALF, 0.005),
    .flags = SELDOM,
    .maximum = 1,
    .offset = offsetof (Material, cutoff) },
  { .name = "Unlit",
    .label = N_ ("Unlit"),
    .blurb = N_ ("Shows exactly its base color, whatever the light"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Material, unlit) },
  { .name = "TwoSided",
    .label = N_ ("Two-Sided"),
    .blurb = N_ ("Draws the backs of faces too"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Material, two_sided) },
  { .name = "CastShadows",
    .label = N_ ("Cast Shadows"),
    .blurb = N_ ("Whether it blocks light"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (Material, cast_shadows) },
  { .name = "FlatShading",
    .label = N_ ("Flat Shading"),
    .blurb = N_ ("Shows each face as flat, whatever the mesh’s normals"),
    DIO_SWITCH (FALSE),
    .flags = SELDOM,
    .offset = offsetof (Material, flat) },
  SAMPLING ("BaseColorSampling", N_ ("Color Sampling"), samplings[DIO_MAP_COLOR]),
  SAMPLING ("NormalSampling", N_ ("Normal Sampling"), samplings[DIO_MAP_NORMAL]),
  SAMPLING ("MetallicRoughnessSampling", N_ ("Roughness Sampling"),
            samplings[DIO_MAP_METALLIC_ROUGHNESS]),
  SAMPLING ("EmissionSampling", N_ ("Emission Sampling"), samplings[DIO_MAP_EMISSION]),
  SAMPLING ("OcclusionSampling", N_ ("Occlusion Sampling"), occlusion_sampling),
  { 0 },
};

const DioImage *dio_follow_color_map (const DioScene *scene, DioInstance self, const char *link,
                                      DioSurfaceFlags *flags) {
  if (*link == '\0')
    return NULL;
  const DioInstance target = dio_instance_follow (scene, self, link);
  const DioImage *image = dio_instance_get_image (scene, target);
  if (image == NULL)
    return dio_image_get_stand_in ();
  const DioImageState *state = dio_instance_get_state (scene, target);
  if (!state->mipmaps)
    *flags |= DIO_SURFACE_NO_MIPMAPS;
  return image;
}

/* Returns whether any of them is not the usual. */
static gboolean find_details (const DioScene *scene, DioInstance self, const Material *material,
                              DioSurfaceDetails *details) {
  *details = (DioSurfaceDetails){
    dio_instance_get_image (scene, dio_instance_follow (scene, self, material->occlusion)),
    material->occlusion_strength, material->cutoff,
    .occlusion_sampling = material->occlusion_sampling
  };
  memcpy (details->samplings, material->samplings, sizeof details->samplings);
  static const DioMapSampling usual[DIO_N_MAPS];
  return details->occlusion != NULL || details->cutoff != HALF ||
         memcmp (details->samplings, usual, sizeof usual) != 0;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Material *material = data;
  if (dio_instance_put_off (scene, self, NULL, NULL))
    return TRUE;
  DioSurface *surface = state;
  *surface = (DioSurface){
    .color = { material->color[0], material->color[1], material->color[2], material->opacity },
    .emission = { material->emission[0], material->emission[1], material->emission[2] },
    .emission_strength = material->emission_strength,
    .metallic = material->metallic,
    .roughness = material->roughness,
    .normal_strength = material->normal_strength,
    .tiling = { material->tiling[0], material->tiling[1] },
    .line_width = 1,
    .blend = material->blend,
    .flags = (material->unlit ? DIO_SURFACE_UNLIT : 0) |
             (material->two_sided ? DIO_SURFACE_TWO_SIDED : 0) |
             (material->cast_shadows ? 0 : DIO_SURFACE_NO_SHADOW) |
             (material->flat ? DIO_SURFACE_FLAT : 0) |
             (material->filter == DIO_FILTER_NEAREST ? DIO_SURFACE_NEAREST : 0),
  };
  surface->maps[DIO_MAP_COLOR] =
      dio_follow_color_map (scene, self, material->maps[DIO_MAP_COLOR], &surface->flags);
  for (guint map = DIO_MAP_COLOR + 1; map < DIO_N_MAPS; map++)
    surface->maps[map] =
        dio_instance_get_image (scene, dio_instance_follow (scene, self, material->maps[map]));
  DioSurfaceDetails details;
  if (find_details (scene, self, material, &details))
    surface->details = g_memdup2 (&details, sizeof details);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_free ((gpointer) ((DioSurface *) state)->details);
}

const DioType dio_base_material_type = {
  .name = DIO_MATERIAL_TYPE_NAME,
  .label = N_ ("Material"),
  .blurb = N_ ("How a mesh looks"),
  .category = N_ ("Materials"),
  .icon = "dio-material-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .state_size = sizeof (DioSurface),
};

const DioType dio_material_type = {
  .name = "dio::Material",
  .base = DIO_MATERIAL_TYPE_NAME,
  .label = N_ ("Material"),
  .blurb = N_ ("Color, metal, roughness, glow, opacity and textures"),
  .properties = properties,
  .properties_size = sizeof (Material),
  .init = init,
  .finish = finish,
};
