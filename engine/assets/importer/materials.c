/* Turns assimp's materials into metallic-roughness ones, and finds their textures. */
#include "assets/importer/importer.h"
#include "assets/paths.h"
#include "types/paths-internal.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>

#define GLTF_NEAREST 9728
#define USUAL_ROUGHNESS 0.6F

float dio_encode_srgb (float linear) {
  if (linear >= 1)
    return 1;
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf (linear, 1 / 2.4F) - 0.055F;
}

static const char *get_file_name (const char *path) {
  const char *name = path + strlen (path);
  while (name > path && name[-1] != '/' && name[-1] != '\\')
    name--;
  return name;
}

/* "*N" is the n-th; FBX goes by the name of the file that was embedded. */
static const struct aiTexture *find_embedded (const struct aiScene *scene, const char *reference) {
  if (reference[0] == '*') {
    const guint64 index = g_ascii_strtoull (reference + 1, NULL, 10);
    return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
  }
  for (guint i = 0; i < scene->mNumTextures; i++)
    if (g_str_equal (get_file_name (scene->mTextures[i]->mFilename.data),
                     get_file_name (reference)))
      return scene->mTextures[i];
  return NULL;
}

/* NULL where it is damaged. */
static DioImage *decode_embedded (const struct aiTexture *texture) {
  const guint width = texture->mWidth, height = texture->mHeight;
  if (texture->pcData == NULL || width == 0)
    return NULL;
  if (height == 0) {
    g_autoptr (GBytes) contents = g_bytes_new_static (texture->pcData, width);
    return dio_image_decode (contents, NULL);
  }
  if (MAX (width, height) > DIO_MAX_IMAGE_SIDE)
    return NULL;
  guint8 *pixels = g_malloc_n ((gsize) width * height, 4);
  for (gsize i = 0; i < (gsize) width * height; i++) {
    const struct aiTexel *texel = &texture->pcData[i];
    memcpy (pixels + 4 * i, (guint8[]){ texel->r, texel->g, texel->b, texel->a }, 4);
  }
  return dio_image_new_take (pixels, width, height);
}

/* Exporters write the paths of the machine they ran on, so it is also sought beside the model. */
static char *locate_file (const DioSource *source, const char *reference) {
  g_autofree char *folder = g_path_get_dirname (source->path);
  g_autofree char *slashed = g_strstrip (dio_path_with_slashes (reference));
  g_autofree char *unescaped = g_uri_unescape_string (slashed, NULL);
  const char *decoded = unescaped != NULL ? unescaped : slashed;
  g_autofree char *in_textures = g_build_filename ("textures", get_file_name (decoded), NULL);
  const char *const candidates[] = { slashed, decoded, get_file_name (decoded), in_textures };
  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++) {
    g_autofree char *path = g_canonicalize_filename (candidates[i], folder);
    dio_output_source (path);
    if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
      return g_steal_pointer (&path);
  }
  const gboolean foreign = decoded[0] == '/' || strchr (decoded, ':') != NULL;
  return g_canonicalize_filename (foreign ? get_file_name (decoded) : decoded, folder);
}

static guint32 send_texture (DioSource *source, const char *reference) {
  gpointer sent;
  if (g_hash_table_lookup_extended (source->textures, reference, NULL, &sent))
    return GPOINTER_TO_UINT (sent);
  const struct aiTexture *embedded = find_embedded (source->scene, reference);
  g_autoptr (DioImage) image = embedded != NULL ? decode_embedded (embedded) : NULL;
  g_autofree char *path =
      embedded == NULL && reference[0] != '*' ? locate_file (source, reference) : NULL;
  const char *file =
      embedded != NULL && embedded->mFilename.length > 0 ? embedded->mFilename.data : reference;
  g_autofree char *name =
      file[0] == '*' ? g_strdup (file + 1) : dio_path_get_stem (get_file_name (file));
  const guint32 index = dio_output_texture (&(DioModelTexture){ name, image, path });
  g_hash_table_insert (source->textures, g_strdup (reference), GUINT_TO_POINTER (index));
  return index;
}

static void send_maps (DioSource *source, const struct aiMaterial *material,
                       DioModelSurface *surface) {
  static const enum aiTextureType slots[DIO_MODEL_N_MAPS][2] = {
    [DIO_MODEL_MAP_COLOR] = { aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE },
    [DIO_MODEL_MAP_NORMAL] = { aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA },
    [DIO_MODEL_MAP_METALLIC_ROUGHNESS] = { aiTextureType_METALNESS, aiTextureType_UNKNOWN },
    [DIO_MODEL_MAP_EMISSION] = { aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR },
  };
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++) {
    surface->maps[map] = DIO_MODEL_NONE;
    /* Only glTF packs the two into one image. */
    if (map == DIO_MODEL_MAP_METALLIC_ROUGHNESS && !source->is_gltf)
      continue;
    for (guint i = 0; i < 2 && surface->maps[map] == DIO_MODEL_NONE; i++) {
      struct aiString reference;
      if (aiGetMaterialString (material, AI_MATKEY_TEXTURE (slots[map][i], 0), &reference) ==
              aiReturn_SUCCESS &&
          reference.length > 0)
        surface->maps[map] = send_texture (source, reference.data);
    }
  }
}

/* The last three parameters of these are what an AI_MATKEY_ macro gives. */
static float get_float (const struct aiMaterial *material, float usual, const char *key, guint type,
                        guint index) {
  float number;
  const gboolean found =
      aiGetMaterialFloatArray (material, key, type, index, &number, NULL) == aiReturn_SUCCESS;
  return found && isfinite (number) ? number : usual;
}

static int get_int (const struct aiMaterial *material, const char *key, guint type, guint index) {
  int number = 0;
  aiGetMaterialIntegerArray (material, key, type, index, &number, NULL);
  return number;
}

static gboolean get_color (const DioSource *source, const struct aiMaterial *material,
                           float color[3], const char *key, guint type, guint index) {
  struct aiColor4D found;
  if (aiGetMaterialColor (material, key, type, index, &found) != aiReturn_SUCCESS)
    return FALSE;
  const float channels[3] = { found.r, found.g, found.b };
  for (guint i = 0; i < 3; i++) {
    const float channel = channels[i] > 0 ? MIN (channels[i], 1) : 0;
    color[i] = source->is_gltf ? dio_encode_srgb (channel) : channel;
  }
  return TRUE;
}

static void read_gltf_details (const struct aiMaterial *material, DioModelSurface *surface) {
  struct aiString mode;
  if (aiGetMaterialString (material, AI_MATKEY_GLTF_ALPHAMODE, &mode) == aiReturn_SUCCESS &&
      !g_str_equal (mode.data, "BLEND"))
    surface->alpha =
        g_str_equal (mode.data, "MASK") ? DIO_MODEL_ALPHA_CUTOUT : DIO_MODEL_ALPHA_IGNORE;
  if (surface->alpha == DIO_MODEL_ALPHA_IGNORE)
    surface->opacity = 1;
  surface->unlit = get_int (material, AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading;
  surface->nearest = get_int (material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG (aiTextureType_DIFFUSE,
                                                                          0)) == GLTF_NEAREST;
  const float glossiness = get_float (material, -1, AI_MATKEY_GLOSSINESS_FACTOR);
  if (glossiness >= 0) {
    surface->metallic = 0;
    surface->roughness = glm_clamp_zo (1 - glossiness);
  }
}

/* In the older formats a texture stands in for its colour, and an opacity of 0 is a slip: exporters
 * disagree on which way that number runs. */
static void mend_older_material (DioModelSurface *surface) {
  if (surface->maps[DIO_MODEL_MAP_COLOR] != DIO_MODEL_NONE)
    glm_vec3_one (surface->color);
  if (surface->maps[DIO_MODEL_MAP_EMISSION] != DIO_MODEL_NONE)
    glm_vec3_one (surface->emission);
  if (surface->opacity == 0)
    surface->opacity = 1;
}

static DioModelSurface read_surface (DioSource *source, const struct aiMaterial *material) {
  /* The usual match between a Phong exponent and a roughness. */
  const float shininess = get_float (material, 0, AI_MATKEY_SHININESS);
  const float roughness = shininess > 0 ? powf (2 / (shininess + 2), 0.25F) : USUAL_ROUGHNESS;
  DioModelSurface surface = {
    .color = { 1, 1, 1 },
    .opacity = glm_clamp_zo (get_float (material, 1, AI_MATKEY_OPACITY)),
    .metallic = glm_clamp_zo (get_float (material, 0, AI_MATKEY_METALLIC_FACTOR)),
    .roughness = glm_clamp_zo (get_float (material, roughness, AI_MATKEY_ROUGHNESS_FACTOR)),
    .two_sided = get_int (material, AI_MATKEY_TWOSIDED) != 0,
  };
  if (!get_color (source, material, surface.color, AI_MATKEY_COLOR_DIFFUSE))
    get_color (source, material, surface.color, AI_MATKEY_BASE_COLOR);
  get_color (source, material, surface.emission, AI_MATKEY_COLOR_EMISSIVE);
  send_maps (source, material, &surface);
  if (source->is_gltf)
    read_gltf_details (material, &surface);
  else
    mend_older_material (&surface);
  return surface;
}

guint32 dio_send_material (DioSource *source, guint index) {
  const struct aiScene *scene = source->scene;
  gpointer sent;
  if (index >= scene->mNumMaterials)
    return DIO_MODEL_NONE;
  if (g_hash_table_lookup_extended (source->materials, GUINT_TO_POINTER (index), NULL, &sent))
    return GPOINTER_TO_UINT (sent);
  struct aiString name = { 0 };
  aiGetMaterialString (scene->mMaterials[index], AI_MATKEY_NAME, &name);
  const DioModelMaterial material = { name.data, read_surface (source, scene->mMaterials[index]) };
  const gboolean made_up = material.surface.maps[DIO_MODEL_MAP_COLOR] == DIO_MODEL_NONE &&
                           (source->is_gltf ? name.length == 0 && index + 1 == scene->mNumMaterials
                                            : g_str_equal (name.data, AI_DEFAULT_MATERIAL_NAME));
  const guint32 result = made_up ? DIO_MODEL_NONE : dio_output_material (&material);
  g_hash_table_insert (source->materials, GUINT_TO_POINTER (index), GUINT_TO_POINTER (result));
  return result;
}
