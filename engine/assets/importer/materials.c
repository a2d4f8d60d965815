/* Finds the textures of materials, and sends both. */
#include "assets/importer/importer.h"
#include "assets/paths.h"
#include "types/paths-internal.h"

#define USUAL_ROUGHNESS 0.6F

float dio_encode_srgb (float linear) {
  if (!(linear > 0))
    return 0;
  if (linear >= 1)
    return 1;
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf (linear, 1 / 2.4F) - 0.055F;
}

const char *dio_get_file_name (const char *path) {
  const char *name = path + strlen (path);
  while (name > path && name[-1] != '/' && name[-1] != '\\')
    name--;
  return name;
}

/* Exporters write the paths of the machine they ran on, so it is also sought beside the model. */
static char *locate_file (const DioSource *source, const char *reference) {
  g_autofree char *folder = g_path_get_dirname (source->path);
  g_autofree char *slashed = g_strstrip (dio_path_with_slashes (reference));
  g_autofree char *unescaped = g_uri_unescape_string (slashed, NULL);
  g_autofree char *local = g_filename_from_uri (slashed, NULL, NULL);
  const char *decoded = local != NULL ? local : unescaped != NULL ? unescaped : slashed;
  g_autofree char *in_textures = g_build_filename ("textures", dio_get_file_name (decoded), NULL);
  const char *const candidates[] = { slashed, decoded, dio_get_file_name (decoded), in_textures };
  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++) {
    g_autofree char *path = g_canonicalize_filename (candidates[i], folder);
    dio_output_source (path);
    if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer (&path);
  }
  const gboolean foreign = decoded[0] == '/' || strchr (decoded, ':') != NULL;
  return g_canonicalize_filename (foreign ? dio_get_file_name (decoded) : decoded, folder);
}

DioSourceImage *dio_source_image_new_for_file (const DioSource *source, const char *reference) {
  DioSourceImage *image = g_new0 (DioSourceImage, 1);
  image->path = locate_file (source, reference);
  image->name = dio_path_get_stem (image->path);
  return image;
}

const DioImage *dio_source_image_get_pixels (DioSourceImage *image) {
  if (image->pixels == NULL && image->path != NULL)
    image->pixels = dio_image_load (image->path, NULL);
  else if (image->pixels == NULL && image->contents != NULL)
    image->pixels = dio_image_decode (image->contents, NULL);
  return image->pixels;
}

guint32 dio_send_image (DioSourceImage *image) {
  if (image == NULL)
    return DIO_MODEL_NONE;
  if (image->is_sent)
    return image->index;
  const DioImage *pixels = image->path == NULL ? dio_source_image_get_pixels (image) : NULL;
  if (image->path == NULL && pixels == NULL)
    dio_output_omission (
        _ ("The embedded texture “%s” is damaged, too large or of an unknown format."),
        image->name);
  image->index = dio_output_texture (&(DioModelTexture){ image->name, pixels, image->path });
  image->is_sent = TRUE;
  g_clear_pointer (&image->pixels, dio_image_unref);
  return image->index;
}

DioSourceMaterial *dio_source_material_new (const char *name) {
  DioSourceMaterial *material = g_new (DioSourceMaterial, 1);
  *material = (DioSourceMaterial){
    .name = g_strdup (name),
    .surface = { .color = { 1, 1, 1 }, .opacity = 1, .roughness = USUAL_ROUGHNESS },
    .details = { .emission_strength = 1,
                 .normal_strength = 1,
                 .cutoff = 0.5F,
                 .occlusion_strength = 1 },
    .vertex_uvs = DIO_SOURCE_UVS (0),
  };
  return material;
}

gboolean dio_source_uvs_equal (const DioSourceUvs *one, const DioSourceUvs *other) {
  for (guint i = 0; i < 6; i++)
    if (one->matrix[i / 3][i % 3] != other->matrix[i / 3][i % 3])
      return FALSE;
  return one->set == other->set;
}

/* A set keeps its own number where that is free. Where none is, it gets the vertices' own. */
static guint find_slot (const DioSourceUvs *slots[DIO_MAX_MODEL_UV_SETS], const DioSourceUvs *uvs) {
  for (guint slot = 0; slot < DIO_MAX_MODEL_UV_SETS; slot++)
    if (slots[slot] != NULL && dio_source_uvs_equal (slots[slot], uvs))
      return slot;
  if (uvs->set < DIO_MAX_MODEL_UV_SETS && slots[uvs->set] == NULL)
    return uvs->set;
  guint slot = 1;
  while (slot < DIO_MAX_MODEL_UV_SETS && slots[slot] != NULL)
    slot++;
  return slot % DIO_MAX_MODEL_UV_SETS;
}

void dio_source_material_assign_uvs (DioSourceMaterial *material,
                                     const DioSourceUvs *slots[DIO_MAX_MODEL_UV_SETS]) {
  slots[0] = &material->vertex_uvs;
  for (DioSourceMap *map = material->maps; map < material->maps + DIO_SOURCE_N_MAPS; map++) {
    if (map->image == NULL)
      continue;
    const guint slot = map->sampling.uv_set = find_slot (slots, &map->uvs);
    if (slot > 0)
      slots[slot] = &map->uvs;
    else if (!dio_source_uvs_equal (slots[0], &map->uvs))
      dio_output_omission (_ ("The maps of the material “%s” lie in too many different ways."),
                           material->name);
  }
}

guint32 dio_send_material (DioSourceMaterial *material) {
  if (material == NULL)
    return DIO_MODEL_NONE;
  if (material->is_sent)
    return material->index;
  DioModelSurface *surface = &material->surface;
  DioModelDetails *details = &material->details;
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++) {
    surface->maps[map] = dio_send_image (material->maps[map].image);
    details->samplings[map] = material->maps[map].sampling;
  }
  details->occlusion = dio_send_image (material->maps[DIO_SOURCE_OCCLUSION].image);
  details->occlusion_sampling = material->maps[DIO_SOURCE_OCCLUSION].sampling;
  surface->nearest = material->maps[DIO_MODEL_MAP_COLOR].sampling.nearest;
  material->index = dio_output_material (&(DioModelMaterial){ material->name, *surface, details });
  material->is_sent = TRUE;
  return material->index;
}
