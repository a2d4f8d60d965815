/* dio::TextComponent: text in any script, in the fonts of the system. */
#include "components/drawing.h"
#include "components/lettering.h"

#define MOST_CHARACTERS 5000

typedef struct {
  DioFlat flat;
  const char *text, *font;
  float size, wrap_width;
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
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const Text *text = data;
  State *state = memory;
  g_autofree char *shown = g_utf8_make_valid (text->text, -1);
  if (g_utf8_strlen (shown, -1) > MOST_CHARACTERS) {
    *g_utf8_offset_to_pointer (shown, MOST_CHARACTERS) = '\0';
    dio_instance_warn (scene, self, "Text", _ ("Only the first %d characters are drawn"),
                       MOST_CHARACTERS);
  }
  const float wrap = text->size > 0 && text->wrap_width > 0 ? text->wrap_width / text->size : 0;
  DioLettering *lettering = state->lettering =
      dio_lettering_acquire (shown, text->font, text->align, wrap);
  if (lettering->n_missing > 0)
    dio_instance_warn (scene, self, "Text",
                       _ ("Some of the text is in a script that no installed font has"));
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
  dio_lettering_release (((State *) state)->lettering);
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
  .draw = dio_flat_draw,
};
