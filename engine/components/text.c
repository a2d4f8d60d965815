/* dio::TextComponent: text in any script, in a font file or the fonts of the system. */
#include "components/drawing.h"
#include "components/lettering.h"

typedef struct {
  DioFlat flat;
  const char *text, *font, *font_file;
  float size, wrap_width, outline_width, outline_color[4];
  gint32 align, anchor;
} Text;

typedef struct {
  DioFlatState flat;
  DioLettering *lettering;
} State;

static const DioProperty properties[] = {
  { .name = "Text",
    .label = N_ ("Text"),
    .blurb = N_ ("What it says"),
    .kind = DIO_KIND_STRING,
    .initial_text = "Text",
    .offset = offsetof (Text, text) },
  { .name = "Font",
    .label = N_ ("Font"),
    .blurb = N_ ("A family and a style, such as “Serif Bold Italic”"),
    .kind = DIO_KIND_STRING,
    .initial_text = "Sans",
    .offset = offsetof (Text, font) },
  { .name = "FontFile",
    .label = N_ ("Font File"),
    .blurb = N_ ("A font that travels with the scene, and takes the place of the one above"),
    .kind = DIO_KIND_FILE,
    .choices = DIO_FONT_PATTERNS,
    .offset = offsetof (Text, font_file) },
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("The size of the font, in the scene’s units"),
    DIO_NUMBER (0.5, 0.005),
    .flags = DIO_PROPERTY_RANGED,
    .maximum = 1e6,
    .offset = offsetof (Text, size) },
  { .name = "Align",
    .label = N_ ("Align"),
    .blurb = N_ ("Which side of the lines lies at the entity’s origin"),
    DIO_CHOICE ("Left", "Center", "Right"),
    .initial = { DIO_ALIGN_CENTER },
    .offset = offsetof (Text, align) },
  { .name = "Anchor",
    .label = N_ ("Anchor"),
    .blurb = N_ ("Which height of the text lies at the entity’s origin"),
    DIO_CHOICE ("Top", "Middle", "Bottom"),
    .initial = { 1 },
    .offset = offsetof (Text, anchor) },
  { .name = "WrapWidth",
    .label = N_ ("Wrap Width"),
    .blurb = N_ ("Longer lines are broken. 0 breaks none"),
    DIO_NUMBER (0, 0.02),
    .maximum = 1e6,
    .offset = offsetof (Text, wrap_width) },
  { .name = "OutlineWidth",
    .label = N_ ("Outline Width"),
    .blurb = N_ ("How far an outline reaches past the letters, as a share of their size"),
    DIO_NUMBER (0, 0.001),
    .flags = DIO_PROPERTY_RANGED,
    .maximum = 0.5,
    .offset = offsetof (Text, outline_width) },
  { .name = "OutlineColor",
    .label = N_ ("Outline Color"),
    .blurb = N_ ("The color of the outline, which fades with the letters"),
    .kind = DIO_KIND_COLOR,
    .flags = DIO_PROPERTY_LIVE,
    .length = 4,
    .initial = { 0, 0, 0, 1 },
    .offset = offsetof (Text, outline_color) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const Text *text = data;
  State *state = memory;
  const DioLetteringOrder order = {
    .text = text->text,
    .file = *text->font_file != '\0'
                ? dio_instance_request_font (scene, self, "FontFile", text->font_file)
                : NULL,
    .font = text->font,
    .align = text->align,
    .wrap = text->size > 0 && text->wrap_width > 0 ? text->wrap_width / text->size : 0,
    .outline = text->outline_width,
  };
  const DioLettering *lettering = state->lettering = dio_lettering_acquire (scene, self, &order);
  if (lettering->image == NULL)
    return TRUE;
  const float left = lettering->corner[0] - lettering->block[0] * text->align / 2;
  const float top = lettering->block[1] * text->anchor / 2 - lettering->corner[1];
  state->flat = (DioFlatState){
    .image = lettering->image,
    .corner = { left * text->size, (top - lettering->size[1]) * text->size },
    .size = { lettering->size[0] * text->size, lettering->size[1] * text->size },
    .cell = { 0, 0, 1, 1 },
    .solid = TRUE,
  };
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
  dio_lettering_release (((State *) state)->lettering);
}

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++) {
    const Text *text = span->properties[i];
    const State *state = dio_span_get_state (span, i);
    const float *color = text->outline_color;
    if (state->lettering != NULL && state->lettering->outline != NULL)
      dio_flat_draw_image (
          span, i, state->lettering->outline,
          (float[]){ color[0], color[1], color[2], color[3] * text->flat.color[3] }, list);
    dio_flat_draw_image (span, i, state->flat.image, text->flat.color, list);
  }
}

const DioType dio_text_type = {
  .name = "dio::TextComponent",
  .base = "dio::FlatComponent",
  .label = N_ ("Text"),
  .blurb = N_ ("Draws text in any script"),
  .icon = "dio-text-symbolic",
  .properties = properties,
  .properties_size = sizeof (Text),
  .state_size = sizeof (State),
  .init = init,
  .finish = finish,
  .draw = draw,
};
