/* Turns assimp's materials into metallic-roughness ones. */
#include "assets/importer/assimp.h"
#include "assets/paths.h"

#include <assimp/material.h>

/* "*N" is the n-th; FBX goes by the name of the file that was embedded. */
static const struct aiTexture *find_embedded (const struct aiScene *scene, const char *reference) {
  if (reference[0] == '*') {
    const guint64 index = g_ascii_strtoull (reference + 1, NULL, 10);
    return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
  }
  for (guint i = 0; i < scene->mNumTextures; i++)
    if (g_str_equal (dio_get_file_name (scene->mTextures[i]->mFilename.data),
                     dio_get_file_name (reference)))
      return scene->mTextures[i];
  return NULL;
}

static void read_embedded (const struct aiTexture *texture, DioSourceImage *image) {
  const guint width = texture->mWidth, height = texture->mHeight;
  if (texture->pcData == NULL || width == 0)
    return;
  if (height == 0) {
    image->contents = g_bytes_new_static (texture->pcData, width);
    return;
  }
  if (MAX (width, height) > DIO_MAX_IMAGE_SIDE)
    return;
  guint8 *pixels = g_malloc_n ((gsize) width * height, 4);
  for (gsize i = 0; i < (gsize) width * height; i++) {
    const struct aiTexel *texel = &texture->pcData[i];
    memcpy (pixels + 4 * i, (guint8[]){ texel->r, texel->g, texel->b, texel->a }, 4);
  }
  image->pixels = dio_image_new_take (pixels, width, height);
}

static DioSourceImage *read_image (DioAssimp *self, const char *reference) {
  DioSourceImage *image = g_hash_table_lookup (self->images, reference);
  if (image != NULL)
    return image;
  const struct aiTexture *embedded = find_embedded (self->scene, reference);
  if (embedded == NULL && reference[0] != '*') {
    image = dio_source_image_new_for_file (self->source, reference);
  } else {
    const char *file =
        embedded != NULL && embedded->mFilename.length > 0 ? embedded->mFilename.data : reference;
    image = g_new0 (DioSourceImage, 1);
    image->name =
        file[0] == '*' ? g_strdup (file + 1) : dio_path_get_stem (dio_get_file_name (file));
    if (embedded != NULL)
      read_embedded (embedded, image);
  }
  g_hash_table_insert (self->images, g_strdup (reference), image);
  return image;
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

static gboolean get_color (const DioAssimp *self, const struct aiMaterial *material, float color[3],
                           const char *key, guint type, guint index) {
  struct aiColor4D found;
  if (aiGetMaterialColor (material, key, type, index, &found) != aiReturn_SUCCESS)
    return FALSE;
  const float channels[3] = { found.r, found.g, found.b };
  for (guint i = 0; i < 3; i++) {
    const float channel = channels[i] > 0 ? MIN (channels[i], 1) : 0;
    color[i] = self->is_gltf ? dio_encode_srgb (channel) : channel;
  }
  return TRUE;
}

static DioModelWrap to_wrap (int mode) {
  return mode == aiTextureMapMode_Wrap     ? DIO_MODEL_WRAP_REPEAT
         : mode == aiTextureMapMode_Mirror ? DIO_MODEL_WRAP_MIRROR
                                           : DIO_MODEL_WRAP_CLAMP;
}

static gboolean get_reference (const struct aiMaterial *from, enum aiTextureType type, guint layer,
                               struct aiString *reference) {
  return aiGetMaterialString (from, AI_MATKEY_TEXTURE (type, layer), reference) ==
             aiReturn_SUCCESS &&
         reference->length > 0;
}

static void read_slot (DioAssimp *self, const struct aiMaterial *from, enum aiTextureType type,
                       DioSlotMap *slot) {
  struct aiString reference;
  if (slot->map.image != NULL || type == aiTextureType_NONE ||
      !get_reference (from, type, 0, &reference))
    return;
  *slot = DIO_SLOT_MAP (MAX (get_int (from, AI_MATKEY_UVWSRC (type, 0)), 0));
  slot->map.image = read_image (self, reference.data);
  slot->map.sampling.wrap[0] = to_wrap (get_int (from, AI_MATKEY_MAPPINGMODE_U (type, 0)));
  slot->map.sampling.wrap[1] = to_wrap (get_int (from, AI_MATKEY_MAPPINGMODE_V (type, 0)));
}

static void read_slots (DioAssimp *self, const struct aiMaterial *from, const char *name,
                        DioSlotMap slots[DIO_N_SLOTS]) {
  static const enum aiTextureType types[DIO_N_SLOTS][2] = {
    [DIO_MODEL_MAP_COLOR] = { aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE },
    [DIO_MODEL_MAP_NORMAL] = { aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA },
    [DIO_MODEL_MAP_EMISSION] = { aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR },
    [DIO_SOURCE_OCCLUSION] = { aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP },
    [DIO_SLOT_OPACITY] = { aiTextureType_OPACITY },
    [DIO_SLOT_BUMP] = { aiTextureType_HEIGHT },
    [DIO_SLOT_ROUGHNESS] = { aiTextureType_DIFFUSE_ROUGHNESS },
    [DIO_SLOT_METALLIC] = { aiTextureType_METALNESS },
    [DIO_SLOT_SHININESS] = { aiTextureType_SHININESS },
  };
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < 2 * DIO_N_SLOTS; i++) {
    read_slot (self, from, types[i / 2][i % 2], &slots[i / 2]);
    g_hash_table_add (shown, slots[i / 2].map.image);
  }
  for (guint type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; type++) {
    struct aiString reference;
    for (guint layer = 0; get_reference (from, type, layer, &reference); layer++) {
      gpointer image = g_hash_table_lookup (self->images, reference.data);
      if (image == NULL || !g_hash_table_contains (shown, image))
        dio_output_omission (_ ("The map “%s” of the material “%s” is not shown."),
                             dio_get_file_name (reference.data), name);
    }
  }
}

/* An opacity of 0 is a slip: exporters disagree on which way that number runs. */
static void read_numbers (const DioAssimp *self, const struct aiMaterial *from, float shininess,
                          DioModelSurface *surface) {
  const float roughness =
      shininess > 0 ? dio_shininess_to_roughness (shininess) : surface->roughness;
  const float opacity = glm_clamp_zo (get_float (from, 1, AI_MATKEY_OPACITY));
  surface->opacity = opacity > 0 ? opacity : 1;
  surface->metallic = glm_clamp_zo (get_float (from, 0, AI_MATKEY_METALLIC_FACTOR));
  surface->roughness = glm_clamp_zo (get_float (from, roughness, AI_MATKEY_ROUGHNESS_FACTOR));
  surface->two_sided = get_int (from, AI_MATKEY_TWOSIDED) != 0;
  if (!get_color (self, from, surface->color, AI_MATKEY_COLOR_DIFFUSE))
    get_color (self, from, surface->color, AI_MATKEY_BASE_COLOR);
  get_color (self, from, surface->emission, AI_MATKEY_COLOR_EMISSIVE);
}

static DioSourceMaterial *read_material (DioAssimp *self, const struct aiMaterial *from,
                                         gboolean is_last) {
  struct aiString name = { 0 };
  aiGetMaterialString (from, AI_MATKEY_NAME, &name);
  DioSourceMaterial *material = dio_source_material_new (name.data);
  material->vertex_uvs.set = MAX (get_int (from, AI_MATKEY_UVWSRC_DIFFUSE (0)), 0);
  if (self->source->meshes_only)
    return material;
  const float shininess = get_float (from, 0, AI_MATKEY_SHININESS);
  read_numbers (self, from, shininess, &material->surface);
  DioSlotMap own[DIO_N_SLOTS] = { 0 };
  const DioSlotMap *slots = self->mtl != NULL ? g_hash_table_lookup (self->mtl, name.data) : NULL;
  if (slots == NULL) {
    if (self->mtl != NULL && !g_str_equal (name.data, AI_DEFAULT_MATERIAL_NAME))
      dio_output_omission (_ ("The material “%s” is in no MTL file that could be read."),
                           name.data);
    read_slots (self, from, name.data, own);
    slots = own;
  }
  dio_apply_older_maps (material, slots, shininess);
  const gboolean made_up = material->maps[DIO_MODEL_MAP_COLOR].image == NULL &&
                           (self->is_gltf ? name.length == 0 && is_last
                                          : g_str_equal (name.data, AI_DEFAULT_MATERIAL_NAME));
  return made_up ? NULL : material;
}

DioSourceMaterial *dio_assimp_read_material (DioAssimp *self, guint index) {
  if (index >= self->scene->mNumMaterials)
    return NULL;
  struct aiMaterial *from = self->scene->mMaterials[index];
  if (!g_hash_table_contains (self->materials, from))
    g_hash_table_insert (self->materials, from,
                         read_material (self, from, index + 1 == self->scene->mNumMaterials));
  return g_hash_table_lookup (self->materials, from);
}
