/* dio::TextComponent: text in any script, in a font file or the fonts of the system, which
 * may show a property of something else. */
#include "components/behaviors/action-parts.h"
#include "components/drawing.h"
#include "components/lettering.h"

#include <float.h>

#define PLACEHOLDER "{}"
#define MOST_PLACEHOLDERS 100
#define LONGEST_VALUE 5000
#define MOST_DECIMALS 9

typedef struct {
  DioFlat flat;
  const char *text, *font, *font_file;
  float size, wrap_width, outline_width, outline_color[4];
  gint32 align, anchor;
  DioActionTarget source;
  gint32 decimals;
} Text;

typedef struct {
  DioFlatState flat;
  DioLettering *lettering;
  const DioFont *font;
  char *value; /* As it is shown, or NULL. */
} State;

static const DioProperty properties[] = {
  { .name = "Text",
    .label = N_ ("Text"),
    .blurb = N_ ("What it says. “{}” stands for the value that it shows"),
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
  { .name = "Component",
    .label = N_ ("Show Component"),
    .blurb = N_ ("A component whose property it shows"),
    .kind = DIO_KIND_COMPONENT,
    .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (Text, source.component) },
  { .name = "Resource",
    .label = N_ ("Show Resource"),
    .blurb = N_ ("A resource whose property it shows, such as a parameter"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_SPARSE,
    .offset = offsetof (Text, source.resource) },
  { .name = "Property",
    .label = N_ ("Show Property"),
    .blurb = N_ ("The number, switch or text that it shows"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_PATH | DIO_PROPERTY_SPARSE,
    .links = DIO_NAMES ("Component", "Resource"),
    .initial_text = "Value",
    .offset = offsetof (Text, source.property) },
  { .name = "Decimals",
    .label = N_ ("Decimals"),
    .blurb = N_ ("How many digits of a number it shows after the point"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_RANGED | DIO_PROPERTY_SPARSE,
    .maximum = MOST_DECIMALS,
    .step = 0.05,
    .offset = offsetof (Text, decimals) },
  { 0 },
};

static char *spell_number (const DioValue *number, gint32 decimals) {
  if (decimals == 0 && dio_value_is_integer (number))
    return g_strdup (dio_value_get_spelling (number));
  char format[] = "%.0f", digits[DBL_MAX_10_EXP + MOST_DECIMALS + 4];
  format[2] = (char) ('0' + CLAMP (decimals, 0, MOST_DECIMALS));
  g_ascii_formatd (digits, sizeof digits, format, dio_value_get_number (number));
  const gboolean is_minus_zero = *digits == '-' && strpbrk (digits, "123456789") == NULL;
  return g_strdup (digits + is_minus_zero);
}

/* NULL also where nothing is linked. The caller frees it. */
static char *read_value (DioScene *scene, DioInstance self, const Text *text, GError **error) {
  const DioInstance target = dio_action_find_target (scene, self, &text->source);
  const char *property = text->source.property;
  g_autoptr (DioValue) value =
      DIO_HANDLE_IS_SET (target) ? dio_read_property (scene, target, property, error) : NULL;
  if (value == NULL)
    return NULL;
  switch (dio_value_get_kind (value)) {
  case DIO_VALUE_NUMBER:
    return spell_number (value, text->decimals);
  case DIO_VALUE_STRING:
    return g_strdup (dio_value_get_string (value));
  case DIO_VALUE_BOOL:
    return dio_value_to_json (value);
  default:
    return dio_fail_null (error, DIO_ERROR_NOT_FOUND,
                          _ ("“%s” has no number, switch or text called “%s”"),
                          dio_instance_get_name (scene, target), property);
  }
}

static void fit_to_lettering (const Text *text, State *state) {
  const DioLettering *lettering = state->lettering;
  state->flat = (DioFlatState){ 0 };
  if (lettering->image == NULL)
    return;
  const float size = text->size, *block = lettering->block;
  const float left = -block[0] * (float) text->align / 2, top = block[1] * (float) text->anchor / 2;
  state->flat = (DioFlatState){
    .image = lettering->image,
    .corner = { (left + lettering->corner[0]) * size,
                (top - lettering->corner[1] - lettering->size[1]) * size },
    .size = { lettering->size[0] * size, lettering->size[1] * size },
    .block = { left * size, (top - block[1]) * size, block[0] * size, block[1] * size },
    .cell = { 0, 0, 1, 1 },
    .solid = TRUE,
  };
}

/* The first time is in `init`, which alone may warn. */
static void letter (DioScene *scene, DioInstance self, const Text *text, State *state) {
  g_autoptr (GString) shown = g_string_new (text->text);
  g_autofree char *value =
      state->value != NULL ? dio_text_shorten (state->value, LONGEST_VALUE) : NULL;
  if (value != NULL)
    g_string_replace (shown, PLACEHOLDER, value, MOST_PLACEHOLDERS);
  const DioLetteringOrder order = {
    .text = shown->str,
    .file = state->font,
    .font = text->font,
    .align = text->align,
    .wrap = text->size > 0 && text->wrap_width > 0 ? text->wrap_width / text->size : 0,
    .outline = text->outline_width,
  };
  DioLettering *old = state->lettering;
  state->lettering =
      old == NULL ? dio_lettering_acquire (scene, self, &order) : dio_lettering_share (&order);
  dio_lettering_release (old);
  fit_to_lettering (text, state);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const Text *text = data;
  State *state = memory;
  g_autoptr (GError) cause = NULL;
  if (*text->font_file != '\0')
    state->font = dio_instance_request_font (scene, self, "FontFile", text->font_file);
  state->value = read_value (scene, self, text, &cause);
  if (cause != NULL)
    dio_instance_warn (scene, self, "Property", "%s", cause->message);
  else if (state->value != NULL && strstr (text->text, PLACEHOLDER) == NULL)
    dio_instance_warn (scene, self, "Text", _ ("Write “{}” where the value is to stand."));
  letter (scene, self, text, state);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  dio_instance_drop_requests (scene, self);
  dio_lettering_release (((State *) state)->lettering);
  g_free (((State *) state)->value);
}

/* What has died leaves its last value standing. */
static void follow_value (DioScene *scene, DioInstance self, const void *text, void *memory) {
  State *state = memory;
  g_autofree char *value = state->value != NULL ? read_value (scene, self, text, NULL) : NULL;
  if (value == NULL || g_str_equal (value, state->value))
    return;
  g_free (state->value);
  state->value = g_steal_pointer (&value);
  letter (scene, self, text, state);
  dio_instance_touch (scene, self);
}

static void toggled (DioScene *scene, DioInstance self, const void *text, void *state,
                     gboolean active) {
  follow_value (scene, self, text, state);
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++)
    follow_value (scene, span->instances[i], span->properties[i], dio_span_get_state (span, i));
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
  .start = follow_value,
  .late_update = late_update,
  .toggled = toggled,
  .draw = draw,
};
