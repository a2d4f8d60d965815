/* Says where each uniform gets its value, by its name. */
#include "shaders/shaders-private.h"

#define LIGHTS_PREFIX "light/lights/"

typedef struct {
  const char *name;
  DioFeed feed;
  guint8 rows, columns;
} Rule;

static const Rule nap_rules[] = {
  { "nap/modelMatrix", DIO_FEED_INSTANCE, 4, 4 },
  { "nap/normalMatrix", DIO_FEED_INSTANCE, 4, 4 },
  { "nap/projectionMatrix", DIO_FEED_PROJECTION, 4, 4 },
  { "nap/viewMatrix", DIO_FEED_VIEW, 4, 4 },
  { "nap/cameraPosition", DIO_FEED_CAMERA, 3, 1 },
  { "light/count", DIO_FEED_N_LIGHTS, 1, 1 },
  { "shadow/count", DIO_FEED_N_LIGHTS, 1, 1 },
  { "shadow/flags", DIO_FEED_SHADOW_FLAGS, 1, 1 },
  { "shadow/lightViewProjectionMatrix", DIO_FEED_SHADOW_MATRIX, 4, 4 },
  { "shadow/nearFar", DIO_FEED_SHADOW_PLANES, 2, 1 },
  { "shadow/strength", DIO_FEED_SHADOW_STRENGTH, 1, 1 },
  { "shadow/spread", DIO_FEED_SHADOW_SPREAD, 1, 1 },
  { 0 },
};

static const Rule light_rules[] = {
  { "/origin", DIO_FEED_LIGHT_ORIGIN, 3, 1 },
  { "/direction", DIO_FEED_LIGHT_DIRECTION, 3, 1 },
  { "/color", DIO_FEED_LIGHT_COLOR, 3, 1 },
  { "/intensity", DIO_FEED_LIGHT_INTENSITY, 1, 1 },
  { "/attenuation", DIO_FEED_LIGHT_ATTENUATION, 1, 1 },
  { "/angle", DIO_FEED_LIGHT_ANGLE, 1, 1 },
  { "/falloff", DIO_FEED_LIGHT_FALLOFF, 1, 1 },
  { "/flags", DIO_FEED_LIGHT_FLAGS, 1, 1 },
  { 0 },
};

/* Patterns for a name in lower case and without underscores. The first that fits counts, and no
 * rows is any shape. */
static const Rule guesses[] = {
  { "t", DIO_FEED_TIME, 1, 1 },
  { "*deltatime", DIO_FEED_ZERO },
  { "*time", DIO_FEED_TIME, 1, 1 },
  { "*seconds", DIO_FEED_TIME, 1, 1 },
  { "*elapsed", DIO_FEED_TIME, 1, 1 },
  { "*cam*pos*", DIO_FEED_EYE, 3, 1 },
  { "*cam*loc*", DIO_FEED_EYE, 3, 1 },
  { "*eye", DIO_FEED_EYE, 3, 1 },
  { "*eyepos*", DIO_FEED_EYE, 3, 1 },
  { "*viewpos*", DIO_FEED_EYE, 3, 1 },
  { "*resolution", DIO_FEED_PICTURE_SIZE, 2, 1 },
  { "*resolution", DIO_FEED_PICTURE_SIZE, 3, 1 },
  { "*texturesize", DIO_FEED_PICTURE_SIZE, 2, 1 },
  { "*screensize", DIO_FEED_PICTURE_SIZE, 2, 1 },
  { "*windowsize", DIO_FEED_PICTURE_SIZE, 2, 1 },
  { "*viewportsize", DIO_FEED_PICTURE_SIZE, 2, 1 },
  { "*pointsize", DIO_FEED_POINT_SIZE, 1, 1 },
  { "*ambient*", DIO_FEED_ZERO },
  { "*specular*", DIO_FEED_ZERO },
  { "*emissi*", DIO_FEED_ZERO },
  { "*alpha", DIO_FEED_ONE },
  { "*opacity", DIO_FEED_ONE },
  /* The first of two colors that are mixed is black, so that the mix shows. */
  { "*colorone", DIO_FEED_ZERO },
  { "*colora", DIO_FEED_ZERO },
  { "*color1", DIO_FEED_ZERO },
  { "*colo*r*", DIO_FEED_ONE, 3, 1 },
  { "*colo*r*", DIO_FEED_ONE, 4, 1 },
  { "*diffuse", DIO_FEED_ONE },
  { "*tint", DIO_FEED_ONE },
  { "*scale", DIO_FEED_ONE },
  { 0 },
};

static const Rule *find_rule (const Rule *rules, const char *name, DioGlslType type) {
  for (const Rule *rule = rules; rule->name != NULL; rule++)
    if ((rule->rows == 0 || (rule->rows == type.rows && rule->columns == type.columns)) &&
        g_pattern_match_simple (rule->name, name))
      return rule;
  return NULL;
}

static DioFeed guess (const DioUniform *uniform) {
  if (uniform->type.columns > 1)
    return DIO_FEED_ONE;
  const char *slash = strrchr (uniform->path, '/');
  g_autoptr (GString) name = g_string_ascii_down (g_string_new (slash != NULL ? slash + 1 : ""));
  g_string_replace (name, "_", "", 0);
  const Rule *rule = find_rule (guesses, name->str, uniform->type);
  return rule != NULL && uniform->type.scalar == DIO_SCALAR_FLOAT ? rule->feed : DIO_FEED_ZERO;
}

void dio_uniform_choose_feed (DioUniform *uniform) {
  const Rule *rule = find_rule (nap_rules, uniform->path, uniform->type);
  if (rule == NULL && g_str_has_prefix (uniform->path, LIGHTS_PREFIX)) {
    char *member;
    uniform->light = (guint) g_ascii_strtoull (uniform->path + strlen (LIGHTS_PREFIX), &member, 10);
    rule = find_rule (light_rules, member, uniform->type);
  }
  uniform->feed = rule != NULL ? rule->feed : guess (uniform);
}
