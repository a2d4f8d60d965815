#include "assets/model.h"

#include "assets/model-private.h"

static void clear_part (gpointer data) {
  dio_mesh_unref (((DioModelPart *) data)->mesh);
}

static void clear_texture (gpointer data) {
  dio_image_unref (((DioModelTexture *) data)->image);
}

DioModelBuilder *dio_model_builder_new (const char *path) {
  DioModelBuilder *builder = g_atomic_rc_box_new0 (DioModelBuilder);
  builder->nodes = dio_array_new_full (sizeof (DioModelNode), NULL);
  builder->parts = dio_array_new_full (sizeof (DioModelPart), clear_part);
  builder->materials = dio_array_new_full (sizeof (DioModelMaterial), NULL);
  builder->textures = dio_array_new_full (sizeof (DioModelTexture), clear_texture);
  builder->depths = dio_array_new_full (sizeof (guint), NULL);
  builder->joints_needed = dio_array_new_full (sizeof (guint), NULL);
  builder->skins = dio_array_new_full (sizeof (DioModelSkin), NULL);
  builder->clips = dio_array_new_full (sizeof (DioModelClip), NULL);
  builder->cameras = dio_array_new_full (sizeof (DioModelCamera), NULL);
  builder->lights = dio_array_new_full (sizeof (DioModelLight), NULL);
  builder->omissions = g_ptr_array_new ();
  builder->blocks = g_ptr_array_new_with_free_func (g_free);
  builder->skin_of_node = g_hash_table_new (NULL, NULL);
  builder->clip_names = g_hash_table_new (g_str_hash, g_str_equal);
  builder->part_names = g_hash_table_new (g_str_hash, g_str_equal);
  builder->texture_names = g_hash_table_new (g_str_hash, g_str_equal);
  builder->strings = g_string_chunk_new (1024);
  builder->model.path = g_string_chunk_insert (builder->strings, path);
  return builder;
}

static void clear (gpointer data) {
  const DioModelBuilder *builder = data;
  GArray *const arrays[] = { builder->nodes,    builder->parts,  builder->materials,
                             builder->textures, builder->depths, builder->joints_needed,
                             builder->skins,    builder->clips,  builder->cameras,
                             builder->lights };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_ptr_array_unref (builder->omissions);
  g_ptr_array_unref (builder->blocks);
  g_hash_table_unref (builder->skin_of_node);
  g_hash_table_unref (builder->clip_names);
  g_hash_table_unref (builder->part_names);
  g_hash_table_unref (builder->texture_names);
  g_string_chunk_free (builder->strings);
}

void dio_model_builder_free (DioModelBuilder *builder) {
  dio_model_unref (&builder->model);
}

gpointer dio_model_builder_keep (DioModelBuilder *builder, gconstpointer bytes, gsize size) {
  gpointer block = g_memdup2 (bytes, size);
  g_ptr_array_add (builder->blocks, block);
  return block;
}

gboolean dio_wire_reject (GError **error) {
  return dio_fail (error, DIO_ERROR_INVALID, _ ("Its data is not consistent."));
}

gconstpointer dio_wire_get_array (GVariant *message, gsize member, gsize item_size, gsize *length) {
  g_autoptr (GVariant) array = g_variant_get_child_value (message, member);
  return g_variant_get_fixed_array (array, length, item_size);
}

gboolean dio_wire_get_struct (GVariant *message, gsize member, gpointer out, gsize size) {
  gsize length;
  gconstpointer bytes = dio_wire_get_array (message, member, 1, &length);
  if (length == size)
    memcpy (out, bytes, size);
  return length == size;
}

guint32 dio_wire_get_number (GVariant *message, gsize member) {
  guint32 number;
  g_variant_get_child (message, member, "u", &number);
  return number;
}

gboolean dio_wire_all_within (const float *numbers, guint length, float minimum, float maximum) {
  for (guint i = 0; i < length; i++)
    if (!(numbers[i] >= minimum && numbers[i] <= maximum))
      return FALSE;
  return TRUE;
}

static gboolean is_optional_index (guint32 index, const GArray *array) {
  return index == DIO_MODEL_NONE || index < array->len;
}

static gboolean claim_name (GHashTable *names, const char *name, const GArray *array) {
  return g_hash_table_insert (names, (gpointer) name, GUINT_TO_POINTER (array->len + 1));
}

static gboolean add_texture (DioModelBuilder *builder, const char *name, GVariant *message,
                             GError **error) {
  gsize path_length, size;
  const char *path = dio_wire_get_array (message, 1, 1, &path_length);
  const guint32 width = dio_wire_get_number (message, 2), height = dio_wire_get_number (message, 3);
  const guint8 *pixels = dio_wire_get_array (message, 4, 1, &size);
  DioModelTexture texture = { name };
  if (!claim_name (builder->texture_names, name, builder->textures))
    return dio_wire_reject (error);
  if (path_length > 0 && path[0] == '/') {
    texture.path = g_string_chunk_insert_len (builder->strings, path, path_length);
  } else if (size > 0) {
    if (MAX (width, height) > DIO_MAX_IMAGE_SIDE || size != (gsize) width * height * 4)
      return dio_wire_reject (error);
    if (!dio_budget_check (size, error))
      return FALSE;
    texture.image = dio_image_new_take (g_memdup2 (pixels, size), width, height);
  }
  g_array_append_val (builder->textures, texture);
  return TRUE;
}

static gboolean is_valid_sampling (const DioModelSampling *sampling) {
  return sampling->uv_set < DIO_MAX_MODEL_UV_SETS &&
         (guint) sampling->shrink <= DIO_MODEL_SHRINK_LINEAR_MIPMAP_LINEAR &&
         MAX ((guint) sampling->wrap[0], (guint) sampling->wrap[1]) <= DIO_MODEL_WRAP_MIRROR;
}

static gboolean are_valid_details (const DioModelBuilder *builder, const DioModelDetails *details) {
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++)
    if (!is_valid_sampling (&details->samplings[map]))
      return FALSE;
  return is_valid_sampling (&details->occlusion_sampling) &&
         is_optional_index (details->occlusion, builder->textures) &&
         dio_wire_all_within ((float[]){ details->emission_strength, details->cutoff }, 2, 0,
                              G_MAXFLOAT) &&
         dio_wire_all_within (&details->occlusion_strength, 1, 0, 1) &&
         isfinite (details->normal_strength);
}

static gboolean add_material (DioModelBuilder *builder, const char *name, GVariant *message,
                              GError **error) {
  DioModelMaterial material = { name };
  DioModelDetails details;
  const DioModelSurface *surface = &material.surface;
  gboolean valid = dio_wire_get_struct (message, 1, &material.surface, sizeof material.surface) &&
                   dio_wire_get_struct (message, 2, &details, sizeof details) &&
                   are_valid_details (builder, &details);
  const float factors[] = { surface->opacity, surface->metallic, surface->roughness };
  valid = valid && dio_wire_all_within (surface->color, 3, 0, 1) &&
          dio_wire_all_within (surface->emission, 3, 0, 1) &&
          dio_wire_all_within (factors, 3, 0, 1) &&
          (guint) surface->alpha <= DIO_MODEL_ALPHA_CUTOUT;
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++)
    valid = valid && is_optional_index (surface->maps[map], builder->textures);
  if (!valid)
    return dio_wire_reject (error);
  material.details = dio_model_builder_keep (builder, &details, sizeof details);
  g_array_append_val (builder->materials, material);
  return TRUE;
}

/* The list borrows from `message`. NULL if a stream has not one value for each vertex. */
static DioStream *read_streams (GVariant *message, gsize n_vertices) {
  g_autoptr (GVariant) list = g_variant_get_child_value (message, 5);
  const gsize n_streams = g_variant_n_children (list);
  if (n_streams > DIO_MAX_MESH_STREAMS)
    return NULL;
  g_autofree DioStream *streams = g_new0 (DioStream, n_streams + 1);
  for (gsize i = 0; i < n_streams; i++) {
    g_autoptr (GVariant) stream = g_variant_get_child_value (list, i);
    gsize n_numbers;
    g_variant_get_child (stream, 0, "&s", &streams[i].name);
    streams[i].length = dio_wire_get_number (stream, 1);
    streams[i].values = dio_wire_get_array (stream, 2, sizeof (float), &n_numbers);
    if (n_numbers != (guint64) n_vertices * streams[i].length)
      return NULL;
  }
  return g_steal_pointer (&streams);
}

static gboolean add_part (DioModelBuilder *builder, const char *name, GVariant *message,
                          GError **error) {
  const gsize words_in_vertex = sizeof (DioVertex) / sizeof (guint32);
  gsize n_words, n_indices;
  DioMesh mesh = { .primitive = dio_wire_get_number (message, 2),
                   .vertices = dio_wire_get_array (message, 3, sizeof (guint32), &n_words),
                   .indices = dio_wire_get_array (message, 4, sizeof (guint32), &n_indices) };
  mesh.n_vertices = n_words / words_in_vertex;
  mesh.n_indices = n_indices;
  DioModelPart part = { .name = name, .material = dio_wire_get_number (message, 1) };
  g_autofree DioStream *streams = read_streams (message, mesh.n_vertices);
  mesh.streams = streams;
  guint joints_needed;
  if (n_words % words_in_vertex != 0 || streams == NULL ||
      !dio_mesh_check_motion (&mesh, &joints_needed) ||
      !is_optional_index (part.material, builder->materials) ||
      !claim_name (builder->part_names, name, builder->parts))
    return dio_wire_reject (error);
  part.mesh = dio_mesh_new (&mesh, error);
  if (part.mesh == NULL)
    return FALSE;
  g_array_append_val (builder->parts, part);
  g_array_append_val (builder->joints_needed, joints_needed);
  return TRUE;
}

static gboolean add_node (DioModelBuilder *builder, const char *name, GVariant *message,
                          GError **error) {
  gsize n_parts;
  const guint32 *parts = dio_wire_get_array (message, 3, sizeof (guint32), &n_parts);
  DioModelNode node = { .name = name,
                        .parent = dio_wire_get_number (message, 1),
                        .n_parts = n_parts };
  const guint n_before = builder->nodes->len;
  gboolean valid = n_before < DIO_MAX_MODEL_NODES &&
                   (n_before == 0 ? node.parent == DIO_MODEL_NONE : node.parent < n_before) &&
                   dio_wire_get_struct (message, 2, &node.pose, sizeof node.pose) &&
                   dio_wire_all_within (node.pose.rotation, 4, -1.001F, 1.001F) &&
                   dio_wire_all_within (node.pose.translation, 3, -G_MAXFLOAT, G_MAXFLOAT) &&
                   dio_wire_all_within (node.pose.scale, 3, -G_MAXFLOAT, G_MAXFLOAT);
  for (gsize i = 0; i < n_parts; i++)
    valid = valid && parts[i] < builder->parts->len;
  const guint depth =
      valid && n_before > 0 ? g_array_index (builder->depths, guint, node.parent) + 1 : 0;
  if (!valid || depth > DIO_MAX_MODEL_DEPTH)
    return dio_wire_reject (error);
  node.parts = dio_model_builder_keep (builder, parts, n_parts * sizeof *parts);
  g_array_append_val (builder->nodes, node);
  g_array_append_val (builder->depths, depth);
  return TRUE;
}

static gboolean add_camera (DioModelBuilder *builder, const char *name, GVariant *message,
                            GError **error) {
  DioModelCamera camera;
  if (!dio_wire_get_struct (message, 1, &camera, sizeof camera) ||
      camera.node >= builder->nodes->len ||
      !dio_wire_all_within (&camera.field_of_view, 1, 0, 180) ||
      !dio_are_finite (camera.half_size, 2) ||
      !dio_wire_all_within ((float[]){ camera.near, camera.far }, 2, 0, G_MAXFLOAT))
    return dio_wire_reject (error);
  g_array_append_val (builder->cameras, camera);
  return TRUE;
}

static gboolean add_light (DioModelBuilder *builder, const char *name, GVariant *message,
                           GError **error) {
  DioModelLight light;
  if (!dio_wire_get_struct (message, 1, &light, sizeof light) ||
      light.node >= builder->nodes->len || (guint) light.kind > DIO_MODEL_LIGHT_SPOT ||
      !dio_wire_all_within (light.color, 3, 0, 1) ||
      !dio_wire_all_within ((float[]){ light.intensity, light.range }, 2, 0, G_MAXFLOAT) ||
      !dio_wire_all_within ((float[]){ light.inner_angle, light.outer_angle }, 2, 0, 90))
    return dio_wire_reject (error);
  g_array_append_val (builder->lights, light);
  return TRUE;
}

static gboolean add_omission (DioModelBuilder *builder, const char *sentence, GVariant *message,
                              GError **error) {
  g_ptr_array_add (builder->omissions, (gpointer) sentence);
  return TRUE;
}

gboolean dio_model_builder_add (DioModelBuilder *builder, DioWireKind kind, GBytes *message,
                                GError **error) {
  static const struct {
    const char *type;
    gboolean (*add) (DioModelBuilder *builder, const char *name, GVariant *message, GError **error);
  } readers[] = {
    [DIO_WIRE_TEXTURE] = { DIO_WIRE_TEXTURE_TYPE, add_texture },
    [DIO_WIRE_MATERIAL] = { DIO_WIRE_MATERIAL_TYPE, add_material },
    [DIO_WIRE_PART] = { DIO_WIRE_PART_TYPE, add_part },
    [DIO_WIRE_NODE] = { DIO_WIRE_NODE_TYPE, add_node },
    [DIO_WIRE_SKIN] = { DIO_WIRE_SKIN_TYPE, dio_model_builder_add_skin },
    [DIO_WIRE_MORPHS] = { DIO_WIRE_MORPHS_TYPE, dio_model_builder_add_morphs },
    [DIO_WIRE_CLIP] = { DIO_WIRE_CLIP_TYPE, dio_model_builder_add_clip },
    [DIO_WIRE_CAMERA] = { DIO_WIRE_STRUCT_TYPE, add_camera },
    [DIO_WIRE_LIGHT] = { DIO_WIRE_STRUCT_TYPE, add_light },
    [DIO_WIRE_OMISSION] = { DIO_WIRE_OMISSION_TYPE, add_omission },
  };
  if ((guint) kind >= G_N_ELEMENTS (readers) || readers[kind].add == NULL)
    return dio_wire_reject (error);
  /* GVariant reads untrusted bytes safely, and gives only strings that are UTF-8. */
  g_autoptr (GVariant) variant = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (readers[kind].type), message, FALSE));
  const char *name;
  g_variant_get_child (variant, 0, "&s", &name);
  return readers[kind].add (builder, g_string_chunk_insert (builder->strings, name), variant,
                            error);
}

DioModel *dio_model_builder_finish (DioModelBuilder *builder, GError **error) {
  if (builder->nodes->len == 0) {
    dio_wire_reject (error);
    return NULL;
  }
  builder->model = (DioModel){ .path = builder->model.path,
                               .nodes = (gconstpointer) builder->nodes->data,
                               .parts = (gconstpointer) builder->parts->data,
                               .materials = (gconstpointer) builder->materials->data,
                               .textures = (gconstpointer) builder->textures->data,
                               .n_nodes = builder->nodes->len,
                               .n_parts = builder->parts->len,
                               .n_materials = builder->materials->len,
                               .n_textures = builder->textures->len,
                               .skins = (gconstpointer) builder->skins->data,
                               .clips = (gconstpointer) builder->clips->data,
                               .cameras = (gconstpointer) builder->cameras->data,
                               .lights = (gconstpointer) builder->lights->data,
                               .omissions = (gconstpointer) builder->omissions->pdata,
                               .n_skins = builder->skins->len,
                               .n_clips = builder->clips->len,
                               .n_cameras = builder->cameras->len,
                               .n_lights = builder->lights->len,
                               .n_omissions = builder->omissions->len };
  for (guint i = 0; i < builder->nodes->len; i++) {
    const guint number =
        GPOINTER_TO_UINT (g_hash_table_lookup (builder->skin_of_node, GUINT_TO_POINTER (i)));
    if (number > 0)
      g_array_index (builder->nodes, DioModelNode, i).skin = &builder->model.skins[number - 1];
  }
  return dio_model_ref (&builder->model);
}

DioModel *dio_model_ref (const DioModel *model) {
  return g_atomic_rc_box_acquire ((DioModel *) model);
}

void dio_model_unref (const DioModel *model) {
  if (model != NULL)
    g_atomic_rc_box_release_full ((gpointer) model, clear);
}

const DioModelPart *dio_model_find_part (const DioModel *model, const char *name) {
  const DioModelBuilder *builder = (const DioModelBuilder *) model;
  const guint number = GPOINTER_TO_UINT (g_hash_table_lookup (builder->part_names, name));
  return number > 0 ? &model->parts[number - 1] : NULL;
}

const DioModelTexture *dio_model_find_texture (const DioModel *model, const char *name) {
  const DioModelBuilder *builder = (const DioModelBuilder *) model;
  const guint number = GPOINTER_TO_UINT (g_hash_table_lookup (builder->texture_names, name));
  return number > 0 ? &model->textures[number - 1] : NULL;
}

const DioModelClip *dio_model_find_clip (const DioModel *model, const char *name) {
  const DioModelBuilder *builder = (const DioModelBuilder *) model;
  const guint number = GPOINTER_TO_UINT (g_hash_table_lookup (builder->clip_names, name));
  return number > 0 ? &model->clips[number - 1] : NULL;
}
