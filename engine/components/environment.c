/* dio::EnvironmentComponent: the background, ambient light, fog and effects. */
#include "components/stock-private.h"
#include "render/effects-internal.h"

typedef struct {
  DioEnvironment environment;
  DioEffects effects; /* Without its panorama, which `image` links to. */
  const char *image;
} Environment;

/* The rest of the description of an effect's amount. */
#define AMOUNT(usual, drag, most, member)                                                          \
  DIO_LIVE_NUMBER (usual, drag), .maximum = (most), .offset = offsetof (Environment, effects.member)

#define COLOR(key, title, help, member, ...)                                                       \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_COLOR, .length = 3,               \
    .initial = { __VA_ARGS__ }, .offset = offsetof (DioEnvironment, member)                        \
  }

static const DioProperty properties[] = {
  COLOR ("SkyColor", N_ ("Sky"), N_ ("The background straight up"), sky, DIO_DEFAULT_SKY),
  COLOR ("HorizonColor", N_ ("Horizon"),
         N_ ("The background at eye level, all of it without perspective, and the fog"), horizon,
         DIO_DEFAULT_HORIZON),
  COLOR ("GroundColor", N_ ("Ground"), N_ ("The background straight down"), ground,
         DIO_DEFAULT_GROUND),
  COLOR ("AmbientColor", N_ ("Ambient Color"), N_ ("The light that comes from everywhere"), ambient,
         DIO_DEFAULT_AMBIENT),
  { .name = "AmbientIntensity",
    .label = N_ ("Ambient Intensity"),
    .blurb = N_ ("How bright things are in shadow"),
    DIO_NUMBER (DIO_DEFAULT_AMBIENT_INTENSITY, 0.005),
    .maximum = 10,
    .offset = offsetof (DioEnvironment, ambient_intensity) },
  { .name = "Fog",
    .label = N_ ("Fog"),
    .blurb = N_ ("How much each unit of distance fades things into the horizon"),
    DIO_NUMBER (0, 0.0002),
    .maximum = 1,
    .offset = offsetof (DioEnvironment, fog) },
  { .name = "Exposure",
    .label = N_ ("Exposure"),
    .blurb = N_ ("Multiplies all light"),
    DIO_NUMBER (1, 0.005),
    .maximum = 100,
    .offset = offsetof (DioEnvironment, exposure) },
  { .name = "Image",
    .label = N_ ("Image"),
    .blurb = N_ (
        "A panorama that lights the scene in place of the ambient light, and is mirrored in it"),
    .kind = DIO_KIND_RESOURCE,
    .target = DIO_IMAGE_TYPE_NAME,
    .offset = offsetof (Environment, image) },
  { .name = "ImageIntensity",
    .label = N_ ("Image Intensity"),
    .blurb = N_ ("Multiplies the light of the panorama"),
    AMOUNT (1, 0.005, 100, intensity) },
  { .name = "ImageRotation",
    .label = N_ ("Image Rotation"),
    .blurb = N_ ("Turns the panorama about Y"),
    DIO_LIVE_NUMBER (0, 0.5),
    .unit = "°",
    .offset = offsetof (Environment, effects.rotation) },
  { .name = "ImageAsBackground",
    .label = N_ ("Image as Background"),
    .blurb = N_ ("Shows the panorama in place of the sky, the horizon and the ground"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Environment, effects.shown) },
  { .name = "BackgroundBlur",
    .label = N_ ("Background Blur"),
    .blurb = N_ ("Blurs the panorama behind the scene, from 0 to 1"),
    AMOUNT (0, 0.002, 1, blur) },
  { .name = "ToneMapping",
    .label = N_ ("Tone Mapping"),
    .blurb = N_ ("How bright light is fitted to the screen. Neutral keeps colors, Filmic adds "
                 "contrast, and AgX is soft"),
    DIO_LIVE_CHOICE ("None", "Neutral", "Filmic", "AgX"),
    .offset = offsetof (Environment, effects.tone_mapping) },
  { .name = "Bloom",
    .label = N_ ("Bloom"),
    .blurb = N_ ("How much very bright things glow into what is around them"),
    AMOUNT (0, 0.005, 10, bloom) },
  { .name = "BloomThreshold",
    .label = N_ ("Bloom Threshold"),
    .blurb = N_ ("Only light above this glows. White is 1"),
    AMOUNT (1, 0.005, 100, bloom_threshold) },
  { .name = "AmbientOcclusion",
    .label = N_ ("Ambient Occlusion"),
    .blurb = N_ ("How much ambient light is kept out of corners and creases"),
    AMOUNT (0, 0.005, 10, occlusion) },
  { .name = "OcclusionRadius",
    .label = N_ ("Occlusion Radius"),
    .blurb = N_ ("How near things must be to darken each other"),
    AMOUNT (0.5, 0.005, 1000, occlusion_radius) },
  { 0 },
};

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++) {
    const Environment *given = span->properties[i];
    DioEffects effects = given->effects;
    effects.panorama = dio_instance_get_image (
        scene, dio_instance_follow (scene, span->instances[i], given->image));
    dio_draw_list_add_effects (list, &given->environment, &effects);
  }
}

const DioType dio_environment_type = {
  .name = "dio::EnvironmentComponent",
  .label = N_ ("Environment"),
  .blurb = N_ ("The background, ambient light, fog and effects. The first in the scene counts"),
  .category = N_ ("Lights"),
  .icon = "dio-environment-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Environment),
  .draw = draw,
};
