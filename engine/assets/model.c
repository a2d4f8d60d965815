#include "assets/model.h"

#include "assets/assets-private.h"
#include "assets/wire-private.h"

/* A model is its own builder; `model` points into the arrays once it is finished. */
struct DioModelBuilder {
  DioModel model;
  GArray *nodes, *parts, *materials, *textures;
  GArray *depths;                         /* Of each node. */
  GHashTable *part_names, *texture_names; /* To 1 more than the index. */
  GStringChunk *strings;
};

static void clear_node (gpointer data) {
  g_free ((gpointer) ((DioModelNode *) data)->parts);
}

static void clear_part (gpointer data) {
  dio_mesh_unref (((DioModelPart *) data)->mesh);
}

static void clear_texture (gpointer data) {
  dio_image_unref (((DioModelTexture *) data)->image);
}

DioModelBuilder *dio_model_builder_new (const char *path) {
  DioModelBuilder *builder = g_atomic_rc_box_new0 (DioModelBuilder);
  builder->nodes = dio_array_new_full (sizeof (DioModelNode), clear_node);
  builder->parts = dio_array_new_full (sizeof (DioModelPart), clear_part);
  builder->materials = dio_array_new_full (sizeof (DioModelMaterial), NULL);
  builder->textures = dio_array_new_full (sizeof (DioModelTexture), clear_texture);
  builder->depths = dio_array_new_full (sizeof (guint), NULL);
  builder->part_names = g_hash_table_new (g_str_hash, g_str_equal);
  builder->texture_names = g_hash_table_new (g_str_hash, g_str_equal);
  builder->strings = g_string_chunk_new (1024);
  builder->model.path = g_string_chunk_insert (builder->strings, path);
  return builder;
}

static void clear (gpointer data) {
  const DioModelBuilder *builder = data;
  g_array_unref (builder->nodes);
  g_array_unref (builder->parts);
  g_array_unref (builder->materials);
  g_array_unref (builder->textures);
  g_array_unref (builder->depths);
  g_hash_table_unref (builder->part_names);
  g_hash_table_unref (builder->texture_names);
  g_string_chunk_free (builder->strings);
}

void dio_model_builder_free (DioModelBuilder *builder) {
  dio_model_unref (&builder->model);
}

gboolean dio_wire_reject (GError **error) {
  return dio_fail (error, DIO_ERROR_INVALID, _ ("Its data is not consistent."));
}

/* These borrow from `message`, which is serialised. */
static gconstpointer get_array (GVariant *message, gsize member, gsize item_size, gsize *length) {
  g_autoptr (GVariant) array = g_variant_get_child_value (message, member);
  return g_variant_get_fixed_array (array, length, item_size);
}

static gboolean get_struct (GVariant *message, gsize member, gpointer out, gsize size) {
  gsize length;
  gconstpointer bytes = get_array (message, member, 1, &length);
  if (length == size)
    memcpy (out, bytes, size);
  return length == size;
}

static guint32 get_number (GVariant *message, gsize member) {
  guint32 number;
  g_variant_get_child (message, member, "u", &number);
  return number;
}

static gboolean all_within (const float *numbers, guint length, float minimum, float maximum) {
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
  const char *path = get_array (message, 1, 1, &path_length);
  const guint32 width = get_number (message, 2), height = get_number (message, 3);
  const guint8 *pixels = get_array (message, 4, 1, &size);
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

static gboolean add_material (DioModelBuilder *builder, const char *name, GVariant *message,
                              GError **error) {
  static const DioModelDetails usual = { 1, 1, 0.5F, 1, DIO_MODEL_NONE };
  DioModelMaterial material = { name, .details = &usual };
  const DioModelSurface *surface = &material.surface;
  gboolean valid = get_struct (message, 1, &material.surface, sizeof material.surface);
  const float factors[] = { surface->opacity, surface->metallic, surface->roughness };
  valid = valid && all_within (surface->color, 3, 0, 1) &&
          all_within (surface->emission, 3, 0, 1) && all_within (factors, 3, 0, 1) &&
          (guint) surface->alpha <= DIO_MODEL_ALPHA_CUTOUT;
  for (guint map = 0; map < DIO_MODEL_N_MAPS; map++)
    valid = valid && is_optional_index (surface->maps[map], builder->textures);
  if (!valid)
    return dio_wire_reject (error);
  g_array_append_val (builder->materials, material);
  return TRUE;
}

static gboolean add_part (DioModelBuilder *builder, const char *name, GVariant *message,
                          GError **error) {
  const gsize words_in_vertex = sizeof (DioVertex) / sizeof (guint32);
  gsize n_words, n_indices;
  DioMesh mesh = { .primitive = get_number (message, 2),
                   .vertices = get_array (message, 3, sizeof (guint32), &n_words),
                   .indices = get_array (message, 4, sizeof (guint32), &n_indices) };
  mesh.n_vertices = n_words / words_in_vertex;
  mesh.n_indices = n_indices;
  DioModelPart part = { .name = name, .material = get_number (message, 1) };
  if (n_words % words_in_vertex != 0 || !is_optional_index (part.material, builder->materials) ||
      !claim_name (builder->part_names, name, builder->parts))
    return dio_wire_reject (error);
  part.mesh = dio_mesh_new (&mesh, error);
  if (part.mesh == NULL)
    return FALSE;
  g_array_append_val (builder->parts, part);
  return TRUE;
}

static gboolean add_node (DioModelBuilder *builder, const char *name, GVariant *message,
                          GError **error) {
  gsize n_parts;
  const guint32 *parts = get_array (message, 3, sizeof (guint32), &n_parts);
  DioModelNode node = { .name = name, .parent = get_number (message, 1), .n_parts = n_parts };
  const guint n_before = builder->nodes->len;
  gboolean valid = n_before < DIO_MAX_MODEL_NODES &&
                   (n_before == 0 ? node.parent == DIO_MODEL_NONE : node.parent < n_before) &&
                   get_struct (message, 2, &node.pose, sizeof node.pose) &&
                   all_within (node.pose.rotation, 4, -1.001F, 1.001F) &&
                   all_within (node.pose.translation, 3, -G_MAXFLOAT, G_MAXFLOAT) &&
                   all_within (node.pose.scale, 3, -G_MAXFLOAT, G_MAXFLOAT);
  for (gsize i = 0; i < n_parts; i++)
    valid = valid && parts[i] < builder->parts->len;
  const guint depth =
      valid && n_before > 0 ? g_array_index (builder->depths, guint, node.parent) + 1 : 0;
  if (!valid || depth > DIO_MAX_MODEL_DEPTH)
    return dio_wire_reject (error);
  node.parts = g_memdup2 (parts, n_parts * sizeof *parts);
  g_array_append_val (builder->nodes, node);
  g_array_append_val (builder->depths, depth);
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
                               .n_textures = builder->textures->len };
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
  for (guint i = 0; i < model->n_clips; i++)
    if (g_str_equal (model->clips[i].name, name))
      return &model->clips[i];
  return NULL;
}
