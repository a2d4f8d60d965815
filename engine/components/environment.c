/* dio::EnvironmentComponent: the background, ambient light and fog. */
#include "components/stock-private.h"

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
  { 0 },
};

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++)
    dio_draw_list_add_environment (list, span->properties[i]);
}

const DioType dio_environment_type = {
  .name = "dio::EnvironmentComponent",
  .label = N_ ("Environment"),
  .blurb = N_ ("The background, ambient light and fog. The first in the scene counts"),
  .category = N_ ("Lights"),
  .icon = "dio-environment-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (DioEnvironment),
  .draw = draw,
};
