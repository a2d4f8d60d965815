/* The older formats have a gray image each for opacity, height, roughness and metal. These become
 * the images that a dio::Material takes, and are then embedded in the model. */
#include "assets/importer/assimp.h"

/* A height map spans so much of its width from black to white. */
#define DEPTH (1 / 64.0F)
/* JPEG tints a gray a little. */
#define GRAY_SLACK 12

/* A slot that is being read. */
typedef struct {
  const DioSlotMap *slot;
  const DioImage *pixels; /* NULL for an empty one. */
} Input;

float dio_shininess_to_roughness (float shininess) {
  return powf (2 / (shininess + 2), 0.25F);
}

static Input open_slot (const DioSourceMaterial *material, const DioSlotMap *slot) {
  DioSourceImage *image = slot->map.image;
  const Input input = { slot, image != NULL ? dio_source_image_get_pixels (image) : NULL };
  if (image != NULL && input.pixels == NULL)
    dio_output_omission (_ ("The map “%s” of the material “%s” is missing or damaged."),
                         image->name, material->name);
  return input;
}

/* The texel at that place of an image of another size. */
static const guint8 *get_texel (const DioImage *image, gsize x, gsize y, const guint size[2]) {
  return image->pixels +
         4 * (y * image->height / size[1] * image->width + x * image->width / size[0]);
}

static float get_value (const Input *input, gsize x, gsize y, const guint size[2]) {
  static const char channels[] = "rgbm";
  const guint8 *texel = get_texel (input->pixels, x, y, size);
  const char *named = input->slot->channel != '\0' ? strchr (channels, input->slot->channel) : NULL;
  const float value = named != NULL ? (float) texel[named - channels]
                                    : (float) (texel[0] + texel[1] + texel[2]) / 3;
  return input->slot->base + input->slot->gain * value / 255;
}

static guint8 to_byte (float share) {
  return (guint8) lroundf (255 * glm_clamp_zo (dio_finite_or_zero (share)));
}

/* White, and as large as both. One may be empty. */
static guint8 *new_pixels (const Input *one, const Input *other, guint size[2]) {
  const DioImage *first = one->pixels != NULL ? one->pixels : other->pixels;
  const DioImage *second = other->pixels != NULL ? other->pixels : first;
  size[0] = MAX (first->width, second->width);
  size[1] = MAX (first->height, second->height);
  return memset (g_malloc_n ((gsize) size[0] * size[1], 4), 255, (gsize) size[0] * size[1] * 4);
}

/* Takes the pixels. It lies as the first input that is not empty does. Materials that make the same
 * image share it. */
static DioSourceMap finish (const DioSourceMaterial *material, const Input *one, const Input *other,
                            const char *suffix, guint8 *pixels, const guint size[2]) {
  static GHashTable *made;
  if (made == NULL)
    made = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  DioSourceMap map = (one->pixels != NULL ? one : other)->slot->map;
  if (other->pixels != NULL && !dio_source_uvs_equal (&map.uvs, &other->slot->map.uvs))
    dio_output_omission (_ ("The maps of the material “%s” lie in too many different ways."),
                         material->name);
  g_autofree char *sum =
      g_compute_checksum_for_data (G_CHECKSUM_MD5, pixels, (gsize) size[0] * size[1] * 4);
  char *key = g_strdup_printf ("%u %s", size[0], sum);
  DioSourceImage *image = g_hash_table_lookup (made, key);
  if (image == NULL) {
    image = g_new0 (DioSourceImage, 1);
    image->name = g_strjoin (" ", map.image->name, suffix, NULL);
    image->pixels = dio_image_new_take (g_steal_pointer (&pixels), size[0], size[1]);
  }
  g_hash_table_insert (made, key, image);
  g_free (pixels);
  map.image = image;
  return map;
}

static gboolean changes_range (const DioSlotMap *slot) {
  return slot->map.image != NULL && (slot->base != 0 || slot->gain != 1);
}

static void make_color (DioSourceMaterial *material, const DioSlotMap slots[DIO_N_SLOTS]) {
  DioSlotMap mask = slots[DIO_SLOT_OPACITY];
  const DioSlotMap *paint = &slots[DIO_MODEL_MAP_COLOR];
  /* Writers name the color map twice to say that its alpha counts, which it does anyway. */
  if (mask.map.image == paint->map.image && mask.channel == '\0')
    mask.map.image = NULL;
  const Input opacity = open_slot (material, &mask);
  if (opacity.pixels == NULL && !changes_range (paint))
    return;
  const Input color = open_slot (material, paint);
  if (paint->map.image != NULL && color.pixels == NULL)
    return;
  if (mask.channel == '\0' && opacity.pixels != NULL && opacity.pixels->translucent)
    mask.channel = 'm';
  guint size[2];
  guint8 *pixels = new_pixels (&color, &opacity, size);
  for (gsize i = 0; i < (gsize) size[0] * size[1]; i++) {
    const gsize x = i % size[0], y = i / size[0];
    const guint8 *texel = color.pixels != NULL ? get_texel (color.pixels, x, y, size) : NULL;
    for (guint channel = 0; texel != NULL && channel < 3; channel++)
      pixels[4 * i + channel] = to_byte (paint->base + paint->gain * (float) texel[channel] / 255);
    pixels[4 * i + 3] = opacity.pixels != NULL ? to_byte (get_value (&opacity, x, y, size))
                        : texel != NULL        ? texel[3]
                                               : 255;
  }
  material->maps[DIO_MODEL_MAP_COLOR] = finish (material, &color, &opacity, "color", pixels, size);
}

static gboolean is_gray (const DioImage *image) {
  gsize n_tinted = 0;
  const gsize n_texels = (gsize) image->width * image->height;
  for (const guint8 *texel = image->pixels; texel < image->pixels + 4 * n_texels; texel += 4)
    n_tinted += ABS (texel[2] - texel[0]) > GRAY_SLACK || ABS (texel[2] - texel[1]) > GRAY_SLACK;
  return 2 * n_tinted < n_texels;
}

/* A normal's blue is never below the middle. */
static gboolean holds_normals (const DioImage *image) {
  gsize n_low = 0;
  const gsize n_texels = (gsize) image->width * image->height;
  for (gsize i = 0; i < n_texels; i++)
    n_low += image->pixels[4 * i + 2] < 120;
  return 20 * n_low < n_texels && !is_gray (image);
}

/* Most exporters put a normal map where the formats mean heights. */
static void make_normals (DioSourceMaterial *material, const DioSlotMap *bump) {
  if (bump->map.image == NULL || material->maps[DIO_MODEL_MAP_NORMAL].image != NULL)
    return;
  material->details.normal_strength = bump->strength;
  const Input height = { bump, dio_source_image_get_pixels (bump->map.image) };
  if (height.pixels == NULL || holds_normals (height.pixels)) {
    material->maps[DIO_MODEL_MAP_NORMAL] = bump->map;
    return;
  }
  guint size[2];
  guint8 *pixels = new_pixels (&height, &height, size);
  const gsize width = size[0], rows = size[1];
  for (gsize i = 0; i < width * rows; i++) {
    const gsize x = i % width, y = i / width;
    const float across = get_value (&height, (x + 1) % width, y, size) -
                         get_value (&height, (x + width - 1) % width, y, size);
    const float down = get_value (&height, x, (y + 1) % rows, size) -
                       get_value (&height, x, (y + rows - 1) % rows, size);
    vec3 normal = { -across * DEPTH * (float) width / 2, down * DEPTH * (float) rows / 2, 1 };
    dio_normalize (normal);
    for (guint axis = 0; axis < 3; axis++)
      pixels[4 * i + axis] = to_byte (normal[axis] / 2 + 0.5F);
  }
  material->maps[DIO_MODEL_MAP_NORMAL] =
      finish (material, &height, &height, "normals", pixels, size);
}

static void make_finish (DioSourceMaterial *material, const DioSlotMap slots[DIO_N_SLOTS],
                         float shininess) {
  const gboolean is_shine = slots[DIO_SLOT_ROUGHNESS].map.image == NULL;
  const Input rough =
      open_slot (material, &slots[is_shine ? DIO_SLOT_SHININESS : DIO_SLOT_ROUGHNESS]);
  const Input metal = open_slot (material, &slots[DIO_SLOT_METALLIC]);
  if (rough.pixels == NULL && metal.pixels == NULL)
    return;
  guint size[2];
  guint8 *pixels = new_pixels (&rough, &metal, size);
  for (gsize i = 0; i < (gsize) size[0] * size[1]; i++) {
    const gsize x = i % size[0], y = i / size[0];
    if (rough.pixels != NULL) {
      const float value = get_value (&rough, x, y, size);
      pixels[4 * i + 1] =
          to_byte (is_shine ? dio_shininess_to_roughness (value * (shininess > 0 ? shininess : 100))
                            : value);
    }
    if (metal.pixels != NULL)
      pixels[4 * i + 2] = to_byte (get_value (&metal, x, y, size));
  }
  material->surface.roughness = rough.pixels != NULL ? 1 : material->surface.roughness;
  material->surface.metallic = metal.pixels != NULL ? 1 : material->surface.metallic;
  material->maps[DIO_MODEL_MAP_METALLIC_ROUGHNESS] =
      finish (material, &rough, &metal, "finish", pixels, size);
}

void dio_apply_older_maps (DioSourceMaterial *material, const DioSlotMap slots[DIO_N_SLOTS],
                           float shininess) {
  DioSourceMap *maps = material->maps;
  for (guint map = 0; map < DIO_SOURCE_N_MAPS; map++)
    maps[map] = slots[map].map;
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++)
    if (maps[map].image != NULL && maps[map].image->path == NULL)
      material->named_first[map] = maps[map].image;
  /* A texture stands in for its color. An ambient map often only repeats the color map. */
  if (maps[DIO_MODEL_MAP_COLOR].image != NULL)
    glm_vec3_one (material->surface.color);
  if (maps[DIO_MODEL_MAP_EMISSION].image != NULL)
    glm_vec3_one (material->surface.emission);
  if (maps[DIO_MODEL_MAP_NORMAL].image != NULL)
    material->details.normal_strength = slots[DIO_MODEL_MAP_NORMAL].strength;
  if (maps[DIO_SOURCE_OCCLUSION].image == maps[DIO_MODEL_MAP_COLOR].image)
    maps[DIO_SOURCE_OCCLUSION].image = NULL;
  make_color (material, slots);
  make_normals (material, &slots[DIO_SLOT_BUMP]);
  make_finish (material, slots, shininess);
}
