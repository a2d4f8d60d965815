/* A glTF's materials, with their textures, samplers and images. */
#include "assets/importer/gltf.h"
#include "assets/paths.h"

enum {
  NEAREST = 9728,
  LINEAR,
  NEAREST_MIPMAP_NEAREST = 9984,
  NEAREST_MIPMAP_LINEAR = 9986,
  LINEAR_MIPMAP_LINEAR,
  CLAMP_TO_EDGE = 33071,
  MIRRORED_REPEAT = 33648,
  REPEAT = 10497,
};

#define GLOSSY "KHR_materials_pbrSpecularGlossiness"
#define USUAL "pbrMetallicRoughness"

static const cJSON *find_image (const DioGltf *gltf, const cJSON *use) {
  const cJSON *texture =
      use != NULL ? dio_gltf_require (gltf, use, "index", DIO_GLTF_TEXTURES) : NULL;
  return dio_gltf_follow (gltf, texture, "source", DIO_GLTF_IMAGES);
}

static gboolean is_embedded (const cJSON *image) {
  return dio_gltf_get (image, "bufferView") != NULL ||
         g_ascii_strncasecmp (dio_gltf_get_text (image, "uri", ""), "data:", strlen ("data:")) == 0;
}

static void number_image (DioGltf *gltf, const cJSON *image) {
  if (image != NULL && is_embedded (image) && !g_hash_table_contains (gltf->image_numbers, image))
    g_hash_table_insert (gltf->image_numbers, (gpointer) image,
                         GUINT_TO_POINTER (g_hash_table_size (gltf->image_numbers)));
}

/* Scenes know an embedded image without a name by its number, so this order may never change. */
void dio_gltf_number_images (DioGltf *gltf, const cJSON *mesh) {
  static const char *const uses[][2] = {
    { USUAL, "baseColorTexture" },
    { USUAL, "metallicRoughnessTexture" },
    { NULL, "normalTexture" },
    { NULL, "occlusionTexture" },
    { NULL, "emissiveTexture" },
    { GLOSSY, "diffuseTexture" },
    { GLOSSY, "specularGlossinessTexture" },
    { "KHR_materials_sheen", "sheenColorTexture" },
    { "KHR_materials_sheen", "sheenRoughnessTexture" },
    { "KHR_materials_clearcoat", "clearcoatTexture" },
    { "KHR_materials_clearcoat", "clearcoatRoughnessTexture" },
    { "KHR_materials_clearcoat", "clearcoatNormalTexture" },
    { "KHR_materials_transmission", "transmissionTexture" },
    { "KHR_materials_volume", "thicknessTexture" },
  };
  g_autoptr (GPtrArray) primitives = dio_gltf_list (mesh, "primitives");
  for (guint i = 0; i < primitives->len; i++) {
    const cJSON *material =
        dio_gltf_follow (gltf, primitives->pdata[i], "material", DIO_GLTF_MATERIALS);
    for (gsize use = 0; use < G_N_ELEMENTS (uses); use++) {
      const char *group = uses[use][0];
      const cJSON *holder = group == NULL                ? material
                            : g_str_equal (group, USUAL) ? dio_gltf_get_object (material, group)
                                                         : dio_gltf_get_extension (material, group);
      number_image (gltf, find_image (gltf, dio_gltf_get_object (holder, uses[use][1])));
    }
  }
}

static DioSourceImage *read_embedded (DioGltf *gltf, const cJSON *item) {
  DioSourceImage *image = g_new0 (DioSourceImage, 1);
  const cJSON *view = dio_gltf_follow (gltf, item, "bufferView", DIO_GLTF_VIEWS);
  image->contents = view != NULL ? dio_gltf_read_view (gltf, view) : dio_gltf_decode_uri (item);
  const char *name = dio_gltf_get_text (item, "name", "");
  image->name = name[0] != '\0'
                    ? dio_path_get_stem (dio_get_file_name (name))
                    : g_strdup_printf (
                          "%u", GPOINTER_TO_UINT (g_hash_table_lookup (gltf->image_numbers, item)));
  return image;
}

static DioSourceImage *read_image (DioGltf *gltf, const cJSON *item) {
  DioSourceImage *image = g_hash_table_lookup (gltf->made, item);
  if (image != NULL)
    return image;
  const char *uri = dio_gltf_get_text (item, "uri", "");
  if (is_embedded (item))
    image = read_embedded (gltf, item);
  else if (uri[0] != '\0')
    image = dio_source_image_new_for_file (gltf->source, uri);
  else
    dio_gltf_reject (item, "uri");
  g_hash_table_insert (gltf->made, (gpointer) item, image);
  return image;
}

static DioModelWrap read_wrap (const cJSON *sampler, const char *name) {
  const guint32 code = dio_gltf_get_count (sampler, name, REPEAT);
  return code == CLAMP_TO_EDGE     ? DIO_MODEL_WRAP_CLAMP
         : code == MIRRORED_REPEAT ? DIO_MODEL_WRAP_MIRROR
                                   : DIO_MODEL_WRAP_REPEAT;
}

static DioModelShrink read_shrink (const cJSON *sampler, gboolean nearest) {
  const guint32 usual = nearest ? NEAREST_MIPMAP_LINEAR : LINEAR_MIPMAP_LINEAR;
  const guint32 code = dio_gltf_get_count (sampler, "minFilter", usual);
  if (code == NEAREST || code == LINEAR)
    return DIO_MODEL_SHRINK_NEAREST + (code - NEAREST);
  if (code != usual && code >= NEAREST_MIPMAP_NEAREST && code <= LINEAR_MIPMAP_LINEAR)
    return DIO_MODEL_SHRINK_NEAREST_MIPMAP_NEAREST + (code - NEAREST_MIPMAP_NEAREST);
  return DIO_MODEL_SHRINK_AUTO;
}

/* The extension scales, turns and moves coordinates whose V is down. */
static DioSourceUvs read_uvs (const cJSON *use) {
  const cJSON *transform = dio_gltf_get_extension (use, "KHR_texture_transform");
  float offset[2] = { 0, 0 }, scale[2] = { 1, 1 };
  dio_gltf_get_floats (transform, "offset", offset, 2);
  dio_gltf_get_floats (transform, "scale", scale, 2);
  const double angle = dio_gltf_get_number (transform, "rotation", 0);
  const float cosine = (float) cos (angle), sine = (float) sin (angle);
  return (DioSourceUvs){
    dio_gltf_get_count (transform, "texCoord", dio_gltf_get_count (use, "texCoord", 0)),
    { { cosine * scale[0], -sine * scale[1], sine * scale[1] + offset[0] },
      { sine * scale[0], cosine * scale[1], 1 - cosine * scale[1] - offset[1] } }
  };
}

/* Returns the member, for its strength. */
static const cJSON *read_map (DioGltf *gltf, const cJSON *holder, const char *name,
                              DioSourceMap *map) {
  const cJSON *use = dio_gltf_get_object (holder, name), *image = find_image (gltf, use);
  if (image == NULL)
    return use;
  const cJSON *texture = dio_gltf_require (gltf, use, "index", DIO_GLTF_TEXTURES);
  const cJSON *sampler = dio_gltf_follow (gltf, texture, "sampler", DIO_GLTF_SAMPLERS);
  const gboolean nearest = dio_gltf_get_count (sampler, "magFilter", LINEAR) == NEAREST;
  *map = (DioSourceMap){ read_image (gltf, image),
                         read_uvs (use),
                         { .wrap = { read_wrap (sampler, "wrapS"), read_wrap (sampler, "wrapT") },
                           .nearest = nearest,
                           .shrink = read_shrink (sampler, nearest) } };
  return use;
}

static float read_share (const cJSON *object, const char *name) {
  return glm_clamp_zo ((float) dio_gltf_get_number (object, name, 1));
}

static void read_base (DioGltf *gltf, const cJSON *item, DioSourceMaterial *material) {
  DioModelSurface *surface = &material->surface;
  const cJSON *usual = dio_gltf_get_object (item, USUAL),
              *glossy = dio_gltf_get_extension (item, GLOSSY);
  float color[4] = { 1, 1, 1, 1 };
  dio_gltf_get_floats (usual, "baseColorFactor", color, 4);
  dio_gltf_get_floats (glossy, "diffuseFactor", color, 4);
  for (guint i = 0; i < 3; i++)
    surface->color[i] = dio_encode_srgb (color[i]);
  surface->opacity = surface->alpha == DIO_MODEL_ALPHA_IGNORE ? 1 : glm_clamp_zo (color[3]);
  surface->metallic = glossy != NULL ? 0 : read_share (usual, "metallicFactor");
  surface->roughness = glossy != NULL ? 1 - read_share (glossy, "glossinessFactor")
                                      : read_share (usual, "roughnessFactor");
  DioSourceMap *maps = material->maps;
  read_map (gltf, usual, "baseColorTexture", &maps[DIO_MODEL_MAP_COLOR]);
  if (maps[DIO_MODEL_MAP_COLOR].image == NULL)
    read_map (gltf, glossy, "diffuseTexture", &maps[DIO_MODEL_MAP_COLOR]);
  read_map (gltf, usual, "metallicRoughnessTexture", &maps[DIO_MODEL_MAP_METALLIC_ROUGHNESS]);
  if (glossy != NULL)
    dio_output_omission (_ ("The specular color and map of the material “%s” are not shown."),
                         material->name);
}

static void read_emission (DioGltf *gltf, const cJSON *item, DioSourceMaterial *material) {
  float color[3] = { 0, 0, 0 };
  dio_gltf_get_floats (item, "emissiveFactor", color, 3);
  /* Before there was a strength, exporters wrote colors above 1. */
  const float excess = MAX (glm_vec3_max (color), 1);
  for (guint i = 0; i < 3; i++)
    material->surface.emission[i] = dio_encode_srgb (color[i] / excess);
  const double strength = dio_gltf_get_number (
      dio_gltf_get_extension (item, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
  material->details.emission_strength = (float) CLAMP (strength * excess, 0, G_MAXFLOAT);
  read_map (gltf, item, "emissiveTexture", &material->maps[DIO_MODEL_MAP_EMISSION]);
}

static void read_material (DioGltf *gltf, const cJSON *item, DioSourceMaterial *material) {
  static const char *const modes[] = { "BLEND", "OPAQUE", "MASK", NULL };
  DioModelDetails *details = &material->details;
  DioSourceMap *maps = material->maps;
  material->surface.alpha = dio_gltf_get_choice (item, "alphaMode", modes, DIO_MODEL_ALPHA_IGNORE);
  material->surface.two_sided = dio_gltf_get_flag (item, "doubleSided");
  material->surface.unlit = dio_gltf_get_extension (item, "KHR_materials_unlit") != NULL;
  details->cutoff = fmaxf ((float) dio_gltf_get_number (item, "alphaCutoff", 0.5), 0);
  read_base (gltf, item, material);
  read_emission (gltf, item, material);
  details->normal_strength = (float) dio_gltf_get_number (
      read_map (gltf, item, "normalTexture", &maps[DIO_MODEL_MAP_NORMAL]), "scale", 1);
  details->occlusion_strength = read_share (
      read_map (gltf, item, "occlusionTexture", &maps[DIO_SOURCE_OCCLUSION]), "strength");
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++)
    material->named_first[map] = maps[map].image;
  if (maps[DIO_MODEL_MAP_COLOR].image != NULL)
    material->vertex_uvs = maps[DIO_MODEL_MAP_COLOR].uvs;
}

DioSourceMaterial *dio_gltf_read_material (DioGltf *gltf, const cJSON *item, gboolean flat) {
  GHashTable *made = flat ? gltf->flat_materials : gltf->made;
  DioSourceMaterial *material = g_hash_table_lookup (made, item);
  if (material != NULL || (item == NULL && !flat))
    return material;
  material = dio_source_material_new (dio_gltf_get_text (item, "name", item == NULL ? "Flat" : ""));
  material->details.flat = flat;
  if (item != NULL)
    read_material (gltf, item, material);
  g_hash_table_insert (made, (gpointer) item, material);
  return material;
}
