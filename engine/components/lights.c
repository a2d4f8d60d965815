/* NAP's directional, point and spot lights. */
#include "components/stock-private.h"
#include "render/effects-internal.h"

#define HINT_PIXELS 46.0F /* Of the ray that shows which way an icon faces. */

/* All three share it, and each describes the members that it has. */
typedef struct {
  gboolean enabled, cast_shadows, keep_default;
  float color[3], intensity, shadow_strength;
  float attenuation, range, angle, falloff;
  float projection_size, field_of_view_clip, clipping_planes[2];
  gint32 shadow_size;
} Light;

/* Older files hold a parameter entry where newer ones hold a value. */
#define ENTRY "Default"

static const DioProperty shared_properties[] = {
  { .name = "Enabled",
    .label = N_ ("Enabled"),
    .blurb = N_ ("Whether it shines"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Light, enabled) },
  { .name = "CastShadows",
    .label = N_ ("Cast Shadows"),
    .blurb = N_ ("Whether things block its light"),
    DIO_LIVE_SWITCH (FALSE),
    .older_names = DIO_NAMES ("Enable Shadows"),
    .offset = offsetof (Light, cast_shadows) },
  { .name = "Color",
    .label = N_ ("Color"),
    .blurb = N_ ("The color of its light"),
    .kind = DIO_KIND_COLOR,
    .flags = DIO_PROPERTY_LIVE,
    .length = 3,
    .initial = { 1, 1, 1 },
    .older_wrapper = ENTRY,
    .offset = offsetof (Light, color) },
  { .name = "Intensity",
    .label = N_ ("Intensity"),
    .blurb = N_ ("At 1, a surface that faces the light shows its own color"),
    DIO_LIVE_NUMBER (1, 0.01),
    .maximum = 1000,
    .older_wrapper = ENTRY,
    .offset = offsetof (Light, intensity) },
  { .name = "ShadowStrength",
    .label = N_ ("Shadow Strength"),
    .blurb = N_ ("How much of its light a shadow takes away"),
    DIO_LIVE_NUMBER (1, 0.005),
    .maximum = 1,
    .offset = offsetof (Light, shadow_strength) },
  { .name = DIO_KEEP_DEFAULT_LIGHT,
    .label = N_ ("Keep Default Sun"),
    .blurb = N_ ("Whether the sun of a scene without lights goes on shining beside this light"),
    DIO_SWITCH (FALSE),
    .flags = DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_SPARSE | DIO_PROPERTY_LIVE,
    .offset = offsetof (Light, keep_default) },
  { 0 },
};

#define ATTENUATION                                                                                \
  {                                                                                                \
    .name = "Attenuation", .label = N_ ("Attenuation"),                                            \
    .blurb = N_ ("How quickly it fades with distance"), .kind = DIO_KIND_FLOAT,                    \
    .flags = DIO_PROPERTY_LIVE, .initial = { 0.1 }, .maximum = 100, .step = 0.002,                 \
    .older_wrapper = ENTRY, .offset = offsetof (Light, attenuation)                                \
  }

#define RANGE                                                                                      \
  {                                                                                                \
    .name = "Range", .label = N_ ("Range"),                                                        \
    .blurb = N_ ("The distance at which it has faded out, or 0 for no limit"),                     \
    .kind = DIO_KIND_FLOAT,                                                                        \
    .flags = DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_SPARSE | DIO_PROPERTY_LIVE, .maximum = 10000,     \
    .step = 0.05, .offset = offsetof (Light, range)                                                \
  }

#define SHADOW_PLANES(near)                                                                        \
  {                                                                                                \
    .name = "ClippingPlanes", .label = N_ ("Shadow Planes"),                                       \
    .blurb =                                                                                       \
        N_ ("What is nearer to a point or spot light than the first of these casts no shadow"),    \
    .kind = DIO_KIND_VECTOR, .flags = DIO_PROPERTY_ADVANCED | DIO_PROPERTY_LIVE, .length = 2,      \
    .initial = { near, 1000 }, .step = 0.01, .offset = offsetof (Light, clipping_planes)           \
  }

#define SHADOW_SIZE(size)                                                                          \
  {                                                                                                \
    .name = "ShadowMapSize", .label = N_ ("Shadow Map Size"),                                      \
    .blurb = N_ ("A larger map gives sharper shadows, and takes longer"), .kind = DIO_KIND_INT,    \
    .flags = DIO_PROPERTY_UNSIGNED | DIO_PROPERTY_LIVE, .initial = { size }, .minimum = 64,        \
    .maximum = 4096, .step = 8, .offset = offsetof (Light, shadow_size)                            \
  }

static const DioProperty directional_properties[] = {
  { .name = "ProjectionSize",
    .label = N_ ("Projection Size"),
    .blurb = N_ ("The width of the shadows’ area in NAP. Diorama fits it to the view"),
    DIO_NUMBER (20, 0.1),
    .flags = DIO_PROPERTY_ADVANCED | DIO_PROPERTY_LIVE,
    .offset = offsetof (Light, projection_size) },
  SHADOW_PLANES (1),
  SHADOW_SIZE (1024),
  { 0 },
};

static const DioProperty point_properties[] = {
  ATTENUATION, RANGE, SHADOW_PLANES (0.1), SHADOW_SIZE (512), { 0 },
};

static const DioProperty spot_properties[] = {
  ATTENUATION,
  RANGE,
  { .name = "Angle",
    .label = N_ ("Angle"),
    .blurb = N_ ("The width of the whole cone"),
    DIO_LIVE_NUMBER (90, 0.25),
    .minimum = 1,
    .maximum = 180,
    .unit = "°",
    .older_wrapper = ENTRY,
    .offset = offsetof (Light, angle) },
  { .name = "FieldOfViewClip",
    .label = N_ ("Field of View Clip"),
    .blurb = N_ ("The share of the cone that has shadows in NAP. In Diorama all of it has"),
    DIO_NUMBER (1, 0.005),
    .flags = DIO_PROPERTY_ADVANCED | DIO_PROPERTY_LIVE,
    .maximum = 1,
    .offset = offsetof (Light, field_of_view_clip) },
  { .name = "Falloff",
    .label = N_ ("Falloff"),
    .blurb = N_ ("From a hard rim at 0 to fading from the middle at 1"),
    DIO_LIVE_NUMBER (0.5, 0.005),
    .maximum = 1,
    .older_names = DIO_NAMES ("FallOff"),
    .older_wrapper = ENTRY,
    .offset = offsetof (Light, falloff) },
  SHADOW_PLANES (1),
  SHADOW_SIZE (1024),
  { 0 },
};

static void add_lights (const DioSpan *span, DioLightKind kind, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++) {
    const Light *light = span->properties[i];
    const DioLight added = { .instance = span->instances[i],
                             .entity = span->entities[i],
                             .kind = kind,
                             .disabled = !light->enabled,
                             .color = { light->color[0], light->color[1], light->color[2] },
                             .intensity = light->intensity,
                             .attenuation = light->attenuation,
                             .range = light->range,
                             .angle = light->angle,
                             .falloff = light->falloff,
                             .shadow_strength =
                                 light->cast_shadows ? CLAMP (light->shadow_strength, 0, 1) : 0,
                             .shadow_size = MAX (light->shadow_size, 0),
                             .shadow_near = light->clipping_planes[0] };
    dio_draw_list_add_light (list, &added);
    if (light->keep_default)
      dio_draw_list_add_default_light (list);
  }
}

static void draw_directional (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  add_lights (span, DIO_LIGHT_DIRECTIONAL, list);
}

static void draw_point (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  add_lights (span, DIO_LIGHT_POINT, list);
}

static void draw_spot (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  add_lights (span, DIO_LIGHT_SPOT, list);
}

static void add_hint (DioGuide *guide) {
  dio_guide_add_line (guide, (float[3]){ 0 },
                      (float[]){ 0, 0, -HINT_PIXELS * dio_guide_get_pixel_size (guide) });
}

static float get_reach (const Light *light) {
  return light->range > 0 ? light->range
                          : dio_light_get_reach (&(DioLight){ .attenuation = light->attenuation });
}

static void guide_directional (DioScene *scene, DioInstance self, const void *data, void *state,
                               DioGuide *guide) {
  const float pixel = dio_guide_get_pixel_size (guide);
  dio_guide_drop_scale (guide);
  if (dio_guide_is_selected (guide))
    dio_guide_add_cone (guide, NULL, 24 * pixel, (float[]){ 0, 0, -130 * pixel }, 24 * pixel);
  else
    add_hint (guide);
}

static void guide_point (DioScene *scene, DioInstance self, const void *data, void *state,
                         DioGuide *guide) {
  if (!dio_guide_is_selected (guide))
    return;
  dio_guide_drop_scale (guide);
  dio_guide_add_sphere (guide, NULL, get_reach (data));
  dio_guide_add_radius_handles (guide, "Range", NULL, get_reach (data), NULL);
}

static void guide_spot (DioScene *scene, DioInstance self, const void *data, void *state,
                        DioGuide *guide) {
  const Light *light = data;
  dio_guide_drop_scale (guide);
  if (!dio_guide_is_selected (guide)) {
    add_hint (guide);
    return;
  }
  const float reach = get_reach (light), half = light->angle * (float) G_PI / 360;
  const float depth = reach * cosf (half), rim = reach * sinf (half);
  dio_guide_add_cone (guide, NULL, 0, (float[]){ 0, 0, -depth }, rim);
  dio_guide_add_handle (guide, &(DioGuideHandle){ .property = "Range",
                                                  .position = { 0, 0, -depth },
                                                  .value = reach,
                                                  .direction = { 0, 0, -cosf (half) } });
  static const float sides[][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++) {
    const float x = sides[i][0], y = sides[i][1];
    dio_guide_add_handle (guide, &(DioGuideHandle){ .motion = DIO_GUIDE_TURN,
                                                    .property = "Angle",
                                                    .position = { x * rim, y * rim, -depth },
                                                    .value = light->angle,
                                                    .direction = { y / 2, -x / 2, 0 } });
  }
}

const DioType dio_light_type = {
  .name = DIO_LIGHT_TYPE_NAME,
  .label = N_ ("Light"),
  .blurb = N_ ("Lights the scene, in place of the default sun unless it keeps that"),
  .category = N_ ("Lights"),
  .icon = "dio-light-point-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_ABSTRACT,
  .properties = shared_properties,
  .properties_size = sizeof (Light),
  .requires = DIO_NEEDS_TRANSFORM,
  .marker = DIO_MARKER_LIGHT,
};

const DioType dio_directional_light_type = {
  .name = "nap::DirectionalLightComponent",
  .base = "nap::LightComponent",
  .label = N_ ("Directional Light"),
  .blurb = N_ ("Parallel rays along its entity’s −Z, like the sun’s"),
  .icon = "dio-light-directional-symbolic",
  .properties = directional_properties,
  .draw = draw_directional,
  .guide = guide_directional,
};

const DioType dio_point_light_type = {
  .name = "nap::PointLightComponent",
  .base = "nap::LightComponent",
  .label = N_ ("Point Light"),
  .blurb = N_ ("Shines in all directions, like a bulb"),
  .properties = point_properties,
  .draw = draw_point,
  .guide = guide_point,
};

const DioType dio_spot_light_type = {
  .name = "nap::SpotLightComponent",
  .base = "nap::LightComponent",
  .label = N_ ("Spot Light"),
  .blurb = N_ ("A cone of light along its entity’s −Z"),
  .icon = "dio-light-spot-symbolic",
  .properties = spot_properties,
  .draw = draw_spot,
  .guide = guide_spot,
};
