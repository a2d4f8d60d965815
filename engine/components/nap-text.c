/* nap::Font, and NAP's two components that draw a line of text in one. */
#include "components/drawing.h"
#include "components/lettering.h"
#include "render/effects-internal.h"
#include "scene/demand-internal.h"

#define FONT_TYPE_NAME "nap::Font"
#define TEXT_TYPE_NAME "nap::RenderableTextComponent"
/* NAP's sizes are in points, at 96 pixels an inch. */
#define PIXELS_PER_POINT (96.0F / 72)
/* Text in pixels is painted at this many times its size, for screens of that scale. */
#define OVERSAMPLING 2

typedef struct {
  gint32 size;
} FontProperties;

typedef struct {
  FontProperties properties;
  const char *file;
} Font;

typedef struct {
  const DioFont *font; /* NULL while it is being read, and after a failure. */
  float em;            /* In pixels. */
} FontState;

static const DioProperty font_members[] = {
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("The size of the font, in points"),
    .kind = DIO_KIND_INT,
    .initial = { 12 },
    .minimum = 1,
    .maximum = 1000,
    .step = 0.2,
    .offset = offsetof (FontProperties, size) },
  { 0 },
};

static const DioProperty font_properties[] = {
  { "Properties", .kind = DIO_KIND_STRUCT, .members = font_members,
    .size = sizeof (FontProperties) },
  { .name = "Font",
    .label = N_ ("File"),
    .blurb = N_ ("The font file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = DIO_FONT_PATTERNS,
    .offset = offsetof (Font, file) },
  { 0 },
};

static gboolean font_init (DioScene *scene, DioInstance self, const void *data, void *state,
                           GError **error) {
  const Font *font = data;
  if (!dio_instance_put_off (scene, self, "Font", font->file))
    *(FontState *) state = (FontState){ dio_instance_request_font (scene, self, "Font", font->file),
                                        CLAMP (font->properties.size, 1, 4096) * PIXELS_PER_POINT };
  return TRUE;
}

static void font_finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
}

const DioType dio_font_type = {
  .name = FONT_TYPE_NAME,
  .label = N_ ("Font"),
  .blurb = N_ ("A font file at one size, for NAP’s text components"),
  .category = N_ ("Drawing"),
  .icon = "dio-text-symbolic",
  .properties = font_properties,
  .properties_size = sizeof (Font),
  .state_size = sizeof (FontState),
  .init = font_init,
  .finish = font_finish,
};

/* Both components share it, and each describes the members that it has. */
typedef struct {
  DioRenderable renderable;
  const char *text, *font;
  float color[3];
  gboolean normalize, ignore_transform, dpi_aware;
  gint32 depth_mode, location[2], align;
} Text;

typedef struct {
  DioLettering *lettering;
  float em;
} State;

/* In the order of DIO_NAP_DEPTH_MODES. */
enum {
  DEPTH_INHERIT = 1,
  DEPTH_WRITE_ONLY = 4,
  DEPTH_NONE
};

static const DioProperty text_properties[] = {
  { .name = "Text",
    .label = N_ ("Text"),
    .blurb = N_ ("What it says"),
    .kind = DIO_KIND_STRING,
    .offset = offsetof (Text, text) },
  { .name = "Font",
    .label = N_ ("Font"),
    .blurb = N_ ("The font and its size"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_NAP_REQUIRED,
    .target = FONT_TYPE_NAME,
    .offset = offsetof (Text, font) },
  { .name = "TextColor",
    .label = N_ ("Color"),
    .blurb = N_ ("The color of the letters"),
    .kind = DIO_KIND_COLOR,
    .flags = DIO_PROPERTY_LIVE,
    .length = 3,
    .initial = { 1, 1, 1 },
    .offset = offsetof (Text, color) },
  { 0 },
};

/* Without a good font it shows in one of the system's. */
static gboolean letter (DioScene *scene, DioInstance self, const Text *text, State *state,
                        gboolean in_pixels) {
  const DioInstance target = dio_instance_follow (scene, self, text->font);
  dio_instance_demand (scene, target);
  const FontState *font = dio_instance_get_state_as (scene, target, FONT_TYPE_NAME);
  state->em = font != NULL ? font->em : (float) font_members[0].initial[0] * PIXELS_PER_POINT;
  const DioLetteringOrder order = { text->text, font != NULL ? font->font : NULL, "Sans",
                                    .plain = TRUE, .em = in_pixels ? OVERSAMPLING * state->em : 0 };
  state->lettering = dio_lettering_acquire (scene, self, &order);
  return TRUE;
}

static void text_finish (DioScene *scene, DioInstance self, void *state) {
  dio_lettering_release (((State *) state)->lettering);
}

/* The left, bottom, width and height of the image, from where the baseline starts. */
static void measure (const DioLettering *lettering, float em, float area[4]) {
  area[0] = lettering->corner[0] * em;
  area[1] = (lettering->baseline - lettering->corner[1] - lettering->size[1]) * em;
  area[2] = lettering->size[0] * em;
  area[3] = lettering->size[1] * em;
}

static gboolean shows (const Text *text, const State *state) {
  return text->renderable.visible && state->lettering != NULL && state->lettering->image != NULL;
}

const DioType dio_nap_text_type = {
  .name = TEXT_TYPE_NAME,
  .base = DIO_RENDERABLE_TYPE_NAME,
  .label = N_ ("NAP Text"),
  .blurb = N_ ("A line of text in a font file"),
  .icon = "dio-text-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .properties = text_properties,
  .properties_size = sizeof (Text),
  .state_size = sizeof (State),
  .finish = text_finish,
};

static const DioProperty world_properties[] = {
  { .name = "Normalize",
    .label = N_ ("Normalize"),
    .blurb = N_ ("Centers it, and makes its longer side 1"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Text, normalize) },
  { .name = "DepthMode",
    .label = N_ ("Depth Mode"),
    .blurb = N_ ("Whether it is hidden by what is in front, and hides what is behind"),
    .kind = DIO_KIND_ENUM,
    .flags = DIO_PROPERTY_LIVE,
    .initial = { DEPTH_INHERIT },
    .choices = DIO_NAP_DEPTH_MODES,
    .offset = offsetof (Text, depth_mode) },
  { 0 },
};

static gboolean world_init (DioScene *scene, DioInstance self, const void *data, void *state,
                            GError **error) {
  return letter (scene, self, data, state, FALSE);
}

/* NAP shows only the front of its letters. */
static const DioMesh *get_front (void) {
  static const DioMesh *front;
  if (g_once_init_enter (&front))
    g_once_init_leave (
        &front, dio_mesh_new_variant (dio_mesh_get_square (), DIO_CULL_BACK, DIO_POLYGON_FILL));
  return front;
}

static void world_draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++) {
    const Text *text = span->properties[i];
    const State *state = dio_span_get_state (span, i);
    if (!shows (text, state))
      continue;
    const float *ink = state->lettering->ink;
    const float em = text->normalize ? 1 / MAX (ink[0], ink[1]) : state->em;
    float area[4];
    measure (state->lettering, em, area);
    area[0] -= text->normalize ? ink[0] * em / 2 : 0;
    const float local[16] = {
      [0] = area[2], [5] = area[3], [10] = 1, [12] = area[0], [13] = area[1], [15] = 1
    };
    DioSurface surface = DIO_SURFACE_DEFAULT;
    memcpy (surface.color, text->color, sizeof text->color);
    surface.maps[DIO_MAP_COLOR] = state->lettering->image;
    surface.flags = DIO_SURFACE_UNLIT | DIO_SURFACE_NO_SHADOW | DIO_SURFACE_CLAMP |
                    (text->depth_mode >= DEPTH_WRITE_ONLY ? DIO_SURFACE_NO_DEPTH_TEST : 0);
    dio_draw_list_add (list, &(DioDrawable){ span->instances[i], span->entities[i], get_front (),
                                             &surface, local, .layered = TRUE, .solid = TRUE });
  }
}

const DioType dio_nap_world_text_type = {
  .name = "nap::Renderable3DTextComponent",
  .base = TEXT_TYPE_NAME,
  .label = N_ ("NAP 3D Text"),
  .blurb = N_ ("Draws a line of text in the scene"),
  .properties = world_properties,
  .requires = DIO_NEEDS_TRANSFORM,
  .init = world_init,
  .draw = world_draw,
};

static const DioProperty screen_properties[] = {
  { .name = "Location",
    .label = N_ ("Location"),
    .blurb = N_ ("Where its baseline lies, in pixels from the bottom left of the picture"),
    .kind = DIO_KIND_IVECTOR,
    .flags = DIO_PROPERTY_LIVE,
    .length = 2,
    .step = 1,
    .offset = offsetof (Text, location) },
  { .name = "Orientation",
    .label = N_ ("Align"),
    .blurb = N_ ("Which side of the line lies at the location"),
    DIO_LIVE_CHOICE ("Left", "Center", "Right"),
    .offset = offsetof (Text, align) },
  { .name = "IgnoreTransform",
    .label = N_ ("Ignore Transform"),
    .blurb = N_ ("Otherwise its entity’s X and Y are added to the location"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Text, ignore_transform) },
  { .name = "DPI Aware",
    .label = N_ ("DPI Aware"),
    .blurb = N_ ("Whether it grows with the scale of the screen"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Text, dpi_aware) },
  { 0 },
};

static gboolean screen_init (DioScene *scene, DioInstance self, const void *data, void *state,
                             GError **error) {
  return letter (scene, self, data, state, TRUE);
}

static void screen_draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++) {
    const Text *text = span->properties[i];
    const State *state = dio_span_get_state (span, i);
    if (!shows (text, state))
      continue;
    DioCaption caption = { .entity = span->entities[i],
                           .color = { [3] = 1 },
                           .cell = { 0, 0, 1, 1 },
                           .image = state->lettering->image,
                           .location = { text->location[0], text->location[1] },
                           .follows_entity = !text->ignore_transform,
                           .scales = text->dpi_aware };
    memcpy (caption.color, text->color, sizeof text->color);
    measure (state->lettering, state->em, caption.area);
    caption.area[0] -= state->lettering->ink[0] * state->em * text->align / 2;
    dio_draw_list_add_caption (list, &caption);
  }
}

const DioType dio_nap_screen_text_type = {
  .name = "nap::Renderable2DTextComponent",
  .base = TEXT_TYPE_NAME,
  .label = N_ ("NAP 2D Text"),
  .blurb = N_ ("Draws a line of text over the picture, placed in pixels"),
  .properties = screen_properties,
  .init = screen_init,
  .draw = screen_draw,
};
