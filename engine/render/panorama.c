/* An equirectangular image of the surroundings, made ready to light with. Reflections read a
 * texture whose levels are ever more blurred, and diffuse light is nine spherical harmonics.
 *
 * The middle of the image lies towards +X, and its first quarter ends towards -Z. */
#include "render/effects-private.h"

#include "assets/image-private.h"

/* Widths of levels. Those past the widest blurred one are only for mirrors, and so only shrunk. */
#define NARROWEST_FIRST 512U
#define WIDEST_FIRST 4096U
#define WIDEST_BLURRED 256U
#define HARMONICS_WIDTH 64U
#define NARROWEST 16U
/* The deviation of a level's blur in its own texels, as read_panorama () in the shader expects. */
#define BLUR_TEXELS 2.0F
/* A weight that counts as nothing, where the middle has 1. */
#define FAINTEST 1e-3F

/* Linear RGB, twice as wide as high, from the top. */
typedef struct {
  float *texels;
  guint width;
} Level;

/* What one texel of a new size takes from one of the old. */
typedef struct {
  guint from, to;
  float weight;
} Share;

static Level level_new (guint width) {
  return (Level){ g_new0 (float, (gsize) 3 * width * (width / 2)), width };
}

static float *get_row (const Level *level, guint y) {
  return level->texels + (gsize) 3 * level->width * y;
}

/* From straight up. */
static float get_polar_angle (guint width, guint y) {
  return 2 * GLM_PIf * (y + 0.5F) / width;
}

static void add_scaled (const float from[3], float weight, float to[3]) {
  for (guint channel = 0; channel < 3; channel++)
    to[channel] += from[channel] * weight;
}

/* A tent filter, in the order of `to`. The caller frees the array. */
static GArray *list_shares (guint old_length, guint new_length, gboolean wraps) {
  GArray *shares = g_array_new (FALSE, FALSE, sizeof (Share));
  const float ratio = (float) old_length / new_length, reach = MAX (ratio, 1);
  const int length = (int) old_length;
  for (guint to = 0; to < new_length; to++) {
    const float middle = (to + 0.5F) * ratio - 0.5F;
    const guint first = shares->len;
    float sum = 0;
    for (int at = (int) floorf (middle - reach) + 1; (float) at < middle + reach; at++) {
      const Share share = { wraps ? (at + length) % length : CLAMP (at, 0, length - 1), to,
                            1 - fabsf (at - middle) / reach };
      g_array_append_val (shares, share);
      sum += share.weight;
    }
    for (guint i = first; i < shares->len; i++)
      g_array_index (shares, Share, i).weight /= sum;
  }
  return shares;
}

static int compare_sources (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const Share *) a)->from, ((const Share *) b)->from);
}

/* Row by row, since the whole image in floats could take gigabytes. */
static Level resample (const DioImage *image, guint width) {
  const Level level = level_new (width);
  g_autoptr (GArray) across = list_shares (image->width, width, TRUE);
  g_autoptr (GArray) down = list_shares (image->height, width / 2, FALSE);
  g_autofree float *source = g_new (float, (gsize) 3 * image->width);
  g_autofree float *row = g_new0 (float, (gsize) 3 * width);
  g_array_sort (down, compare_sources);
  guint held = DIO_END;
  DIO_ARRAY_FOREACH (const Share, vertical, down) {
    if (vertical->from != held) {
      held = vertical->from;
      dio_image_read_light (image, held, source);
      memset (row, 0, sizeof (float) * 3 * width);
      DIO_ARRAY_FOREACH (const Share, share, across)
        add_scaled (source + (gsize) 3 * share->from, share->weight, row + (gsize) 3 * share->to);
    }
    float *target = get_row (&level, vertical->to);
    for (guint i = 0; i < 3 * width; i++)
      target[i] += row[i] * vertical->weight;
  }
  return level;
}

static void halve (Level *level) {
  const Level half = level_new (level->width / 2);
  for (guint y = 0; y < level->width / 2; y++) {
    /* Of two rows, that nearer to the pole covers less of the sphere. */
    const float area = sinf (get_polar_angle (level->width, y));
    const float weight = area / (area + sinf (get_polar_angle (level->width, y ^ 1U))) / 2;
    const float *from = get_row (level, y);
    float *to = get_row (&half, y / 2);
    for (gsize x = 0; x < level->width; x++)
      add_scaled (from + 3 * x, weight, to + 3 * (x / 2));
  }
  g_free (level->texels);
  *level = half;
}

/* Adds a row that is turned by `shift` texels to another. */
static void add_turned (const float *from, guint width, guint shift, float weight, float *to) {
  const guint length = 3 * width, split = 3 * (width - shift);
  for (guint i = 0; i < split; i++)
    to[i] += from[i + length - split] * weight;
  for (guint i = split; i < length; i++)
    to[i] += from[i - split] * weight;
}

/* A Gaussian on the sphere. All texels of a row have the same weights. */
static Level blur (const Level *level) {
  const guint width = level->width;
  const Level blurred = level_new (width);
  const float step = 2 * GLM_PIf / width, sharpness = 1 / glm_pow2 (BLUR_TEXELS * step);
  for (guint y = 0; y < width / 2; y++) {
    const float here = get_polar_angle (width, y);
    float *row = get_row (&blurred, y), sum = 0;
    for (guint other = 0; other < width / 2; other++) {
      const float there = get_polar_angle (width, other);
      for (guint shift = 0; shift <= width / 2; shift++) {
        const float cosine =
            cosf (here) * cosf (there) + sinf (here) * sinf (there) * cosf (shift * step);
        const float weight = (expf (sharpness * (cosine - 1)) - FAINTEST) * sinf (there);
        if (weight <= 0)
          break;
        const gboolean both_ways = shift > 0 && shift < width / 2;
        add_turned (get_row (level, other), width, shift, weight, row);
        if (both_ways)
          add_turned (get_row (level, other), width, width - shift, weight, row);
        sum += both_ways ? 2 * weight : weight;
      }
    }
    for (guint i = 0; i < 3 * width; i++)
      row[i] /= sum;
  }
  return blurred;
}

/* The factors of the polynomials in diffuse_panorama () in the shader, for the light that a white
 * surface gives back (Ramamoorthi and Hanrahan, 2001). */
static void find_harmonics (const Level *level, float harmonics[DIO_N_HARMONICS][4]) {
  static const float gains[DIO_N_HARMONICS] = { 1, 2, 2, 2, 3.75F, 3.75F, 3.75F, 0.3125F, 0.9375F };
  const float step = 2 * GLM_PIf / level->width;
  memset (harmonics, 0, sizeof (float[DIO_N_HARMONICS][4]));
  for (guint row = 0; row < level->width / 2; row++) {
    const float polar = get_polar_angle (level->width, row), y = cosf (polar);
    const float share = sinf (polar) * step * step / (4 * GLM_PIf);
    for (gsize column = 0; column < level->width; column++) {
      const float around = (column + 0.5F) * step - GLM_PIf;
      const float x = sinf (polar) * cosf (around), z = sinf (polar) * sinf (around);
      const float terms[DIO_N_HARMONICS] = {
        1, x, y, z, x * y, y * z, z * x, 3 * y * y - 1, x * x - z * z
      };
      for (guint i = 0; i < DIO_N_HARMONICS; i++)
        add_scaled (get_row (level, row) + 3 * column, terms[i] * gains[i] * share, harmonics[i]);
    }
  }
}

static void send_level (DioRenderer *renderer, const Level *level, GLint index) {
  glTexImage2D (GL_TEXTURE_2D, index, GL_RGB9_E5, level->width, level->width / 2, 0, GL_RGB,
                GL_FLOAT, level->texels);
  renderer->stats.uploaded += (gsize) 6 * level->width * level->width;
}

static void send_panorama (DioRenderer *renderer, const DioImage *image) {
  DioEffectObjects *objects = renderer->effect_objects;
  guint width = NARROWEST_FIRST;
  while (width < image->width && 2 * width <= MIN (WIDEST_FIRST, (guint) renderer->largest_texture))
    width *= 2;
  objects->panorama_width = width;
  glGenTextures (1, &objects->panorama);
  dio_bind_texture (DIO_UNIT_PANORAMA, objects->panorama);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  Level level = resample (image, width);
  GLint index = 0;
  for (; level.width >= NARROWEST; halve (&level), index++) {
    if (level.width == HARMONICS_WIDTH)
      find_harmonics (&level, objects->harmonics);
    const Level blurred = level.width <= WIDEST_BLURRED ? blur (&level) : (Level){ 0 };
    send_level (renderer, blurred.texels != NULL ? &blurred : &level, index);
    g_free (blurred.texels);
  }
  g_free (level.texels);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, index - 1);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void dio_renderer_prepare_panorama (DioRenderer *renderer) {
  const DioEffects *effects = &renderer->effects;
  DioEffectObjects *objects = renderer->effect_objects;
  if (effects->panorama == NULL)
    return;
  if (objects->panorama_serial != effects->panorama->serial) {
    glDeleteTextures (1, &objects->panorama);
    send_panorama (renderer, effects->panorama);
    objects->panorama_serial = effects->panorama->serial;
  }
  renderer->block.panorama = (DioPanoramaBlock){
    .turn = { cosf (glm_rad (effects->rotation)), sinf (glm_rad (effects->rotation)) },
    .gain = CLAMP (effects->intensity * renderer->environment.exposure, 0, DIO_BRIGHTEST),
    .texel = 2 * GLM_PIf / objects->panorama_width,
  };
  memcpy (renderer->block.harmonics, objects->harmonics, sizeof objects->harmonics);
}
