/* A glTF's scene: its nodes, with their cameras, lights and skins. */
#include "assets/importer/gltf.h"
#include "types/idioms-internal.h"

static const char *const known_extensions[] = {
  "KHR_draco_mesh_compression",
  "KHR_lights_punctual",
  "KHR_materials_emissive_strength",
  "KHR_materials_pbrSpecularGlossiness",
  "KHR_materials_unlit",
  "KHR_mesh_quantization",
  "KHR_texture_transform",
  NULL,
};

typedef struct {
  DioGltf *gltf;
  GHashTable *parents; /* From each child's item to its parent's. */
  GHashTable *open;    /* The items of the nodes that are being read. */
  GPtrArray *skinned;  /* The item and the DioSourceNode of each, in turn. */
  float light_unit;
  gboolean joints_only; /* The nodes that are being read are not in the scene. */
} Reader;

static void check_extensions (const DioGltf *gltf, const char *list, gboolean required) {
  const cJSON *names = dio_gltf_get_array (gltf->root, list), *name;
  cJSON_ArrayForEach (name, names) {
    if (!cJSON_IsString (name))
      dio_gltf_reject (name, NULL);
    if (g_strv_contains (known_extensions, name->valuestring))
      continue;
    if (required)
      dio_output_fail (g_strdup_printf (
          _ ("It requires the extension “%s”, which Diorama does not have."), name->valuestring));
    dio_output_omission (_ ("What the extension “%s” adds is not shown."), name->valuestring);
  }
}

static void read_transform (const cJSON *item, DioSourceNode *node) {
  double numbers[16];
  if (dio_gltf_get_doubles (item, "matrix", numbers, 16)) {
    for (guint i = 0; i < 9; i++)
      node->axes[i / 3][i % 3] = (float) numbers[i / 3 * 4 + i % 3];
    memcpy (node->translation, numbers + 12, sizeof node->translation);
    return;
  }
  DioPose pose = DIO_POSE_IDENTITY;
  dio_gltf_get_floats (item, "scale", pose.scale, 3);
  if (dio_gltf_get_doubles (item, "rotation", numbers, 4)) {
    const double length = hypot (hypot (numbers[0], numbers[1]), hypot (numbers[2], numbers[3]));
    for (guint i = 0; length > 0 && i < 4; i++)
      pose.rotation[i] = (float) (numbers[i] / length);
  }
  mat4 matrix;
  dio_pose_to_matrix (&pose, (float *) matrix);
  dio_source_node_set_matrix (node, matrix);
  dio_gltf_get_doubles (item, "translation", node->translation, 3);
  node->pose = g_memdup2 (&pose, sizeof pose);
}

static float read_length (const cJSON *object, const char *name, double usual) {
  const double number = dio_gltf_get_number (object, name, usual);
  if (!(number >= 0))
    dio_gltf_reject (object, name);
  return (float) number;
}

static float read_angle (const cJSON *object, const char *name, double usual, float widest) {
  return fminf (glm_deg (read_length (object, name, usual)), widest);
}

static const DioModelCamera *read_camera (const cJSON *item) {
  static const char *const types[] = { "perspective", "orthographic", NULL };
  DioModelCamera camera = { .orthographic = (gboolean) dio_gltf_get_choice (item, "type", types,
                                                                            DIO_GLTF_REQUIRED) };
  const cJSON *lens = dio_gltf_get_object (item, types[camera.orthographic]);
  if (lens == NULL)
    dio_gltf_reject (item, types[camera.orthographic]);
  camera.near = read_length (lens, "znear", 0.01);
  camera.far = read_length (lens, "zfar", 0);
  camera.field_of_view = camera.orthographic ? 0 : read_angle (lens, "yfov", NAN, 180);
  camera.half_size[0] = (float) dio_gltf_get_number (lens, "xmag", camera.orthographic);
  camera.half_size[1] = (float) dio_gltf_get_number (lens, "ymag", camera.orthographic);
  return g_memdup2 (&camera, sizeof camera);
}

/* Exporters write either what the artist typed or true photometric units, as Blender does by
 * default, and no file says which. Only the latter gives lights as strong as these. */
static float find_light_unit (const DioGltf *gltf) {
  const float lumens_per_watt = 683, most_lux = 50, most_candela = 500;
  DIO_POINTER_FOREACH (const cJSON, item, gltf->lists[DIO_GLTF_LIGHTS]) {
    const gboolean is_sun = g_str_equal (dio_gltf_get_text (item, "type", ""), "directional");
    if (read_length (item, "intensity", 1) > (is_sun ? most_lux : most_candela))
      return lumens_per_watt;
  }
  return 1;
}

static const DioModelLight *read_light (const cJSON *item, float unit) {
  static const char *const types[] = { "directional", "point", "spot", NULL };
  const cJSON *spot = dio_gltf_get_object (item, "spot");
  DioModelLight light = { .kind = dio_gltf_get_choice (item, "type", types, DIO_GLTF_REQUIRED),
                          .color = { 1, 1, 1 },
                          .intensity = read_length (item, "intensity", 1) / unit,
                          .range = read_length (item, "range", 0),
                          .outer_angle = read_angle (spot, "outerConeAngle", G_PI / 4, 90) };
  light.inner_angle = read_angle (spot, "innerConeAngle", 0, light.outer_angle);
  dio_gltf_get_floats (item, "color", light.color, 3);
  for (guint i = 0; i < 3; i++)
    light.color[i] = dio_encode_srgb (light.color[i]);
  return g_memdup2 (&light, sizeof light);
}

static void read_contents (Reader *self, const cJSON *item, DioSourceNode *node) {
  DioGltf *gltf = self->gltf;
  const cJSON *camera = dio_gltf_follow (gltf, item, "camera", DIO_GLTF_CAMERAS);
  const cJSON *light = dio_gltf_follow (gltf, dio_gltf_get_extension (item, "KHR_lights_punctual"),
                                        "light", DIO_GLTF_LIGHTS);
  node->camera = camera != NULL ? read_camera (camera) : NULL;
  node->light = light != NULL ? read_light (light, self->light_unit) : NULL;
  dio_gltf_read_mesh (gltf, item, node);
  if (dio_gltf_follow (gltf, item, "skin", DIO_GLTF_SKINS) != NULL) {
    g_ptr_array_add (self->skinned, (gpointer) item);
    g_ptr_array_add (self->skinned, node);
  }
}

/* Children come before a node's own mesh, which decides the numbers of images. */
static void read_node (Reader *self, const cJSON *item, DioSourceNode *parent, guint depth) {
  dio_count_node (depth);
  if (!g_hash_table_add (self->open, (gpointer) item))
    dio_gltf_fail (item, NULL, _ ("The node contains itself."));
  DioSourceNode *node = dio_source_node_new (dio_gltf_get_text (item, "name", ""));
  g_ptr_array_add (parent->children, node);
  g_hash_table_insert (self->gltf->made, (gpointer) item, node);
  read_transform (item, node);
  const cJSON *children = dio_gltf_get_array (item, "children"), *index;
  cJSON_ArrayForEach (index, children)
      read_node (self, dio_gltf_pick (self->gltf->lists[DIO_GLTF_NODES], index), node, depth + 1);
  g_hash_table_remove (self->open, item);
  if (!self->joints_only)
    read_contents (self, item, node);
}

static void find_parents (Reader *self) {
  const GPtrArray *nodes = self->gltf->lists[DIO_GLTF_NODES];
  for (guint i = 0; i < nodes->len; i++) {
    const cJSON *children = dio_gltf_get_array (nodes->pdata[i], "children"), *index;
    cJSON_ArrayForEach (index, children) g_hash_table_insert (
        self->parents, (gpointer) dio_gltf_pick (nodes, index), nodes->pdata[i]);
  }
}

/* A file without scenes is a library, of which all is shown. */
static void read_library (Reader *self) {
  const DioGltf *gltf = self->gltf;
  const GPtrArray *nodes = gltf->lists[DIO_GLTF_NODES], *meshes = gltf->lists[DIO_GLTF_MESHES];
  for (guint i = 0; i < nodes->len; i++)
    if (!g_hash_table_contains (self->parents, nodes->pdata[i]))
      read_node (self, nodes->pdata[i], gltf->source->root, 1);
  for (guint i = 0; nodes->len == 0 && i < meshes->len; i++) {
    cJSON *item = cJSON_CreateObject ();
    cJSON_AddNumberToObject (item, "mesh", i);
    cJSON_AddStringToObject (item, "name", dio_gltf_get_text (meshes->pdata[i], "name", ""));
    read_node (self, item, gltf->source->root, 1);
  }
}

static void read_scene (Reader *self) {
  const DioGltf *gltf = self->gltf;
  const GPtrArray *scenes = gltf->lists[DIO_GLTF_SCENES], *meshes = gltf->lists[DIO_GLTF_MESHES];
  if (scenes->len == 0) {
    read_library (self);
    return;
  }
  const cJSON *chosen = dio_gltf_follow (gltf, gltf->root, "scene", DIO_GLTF_SCENES);
  const cJSON *scene = chosen != NULL ? chosen : scenes->pdata[0];
  const cJSON *tops = dio_gltf_get_array (scene, "nodes"), *index;
  cJSON_ArrayForEach (index, tops)
      read_node (self, dio_gltf_pick (gltf->lists[DIO_GLTF_NODES], index), gltf->source->root, 1);
  for (guint i = 0; i < scenes->len; i++)
    if (scenes->pdata[i] != scene) {
      g_autofree char *number = g_strdup_printf ("%u", i);
      dio_output_omission (_ ("The scene “%s” is not shown, since it is not the file’s main one."),
                           dio_gltf_get_text (scenes->pdata[i], "name", number));
    }
  for (guint i = 0; scenes->len == 1 && i < meshes->len; i++)
    if (!g_hash_table_contains (gltf->made, meshes->pdata[i])) {
      g_autofree char *number = g_strdup_printf ("%u", i);
      dio_output_omission (_ ("The mesh “%s” is not shown, since no node of the scene has it."),
                           dio_gltf_get_text (meshes->pdata[i], "name", number));
    }
}

/* Some exporters leave a skeleton out of the scene. */
static DioSourceNode *find_joint (Reader *self, const cJSON *item) {
  if (!g_hash_table_contains (self->gltf->made, item)) {
    const cJSON *top = item;
    for (guint i = 0; i <= DIO_MAX_MODEL_DEPTH && g_hash_table_contains (self->parents, top); i++)
      top = g_hash_table_lookup (self->parents, top);
    self->joints_only = TRUE;
    read_node (self, top, self->gltf->source->root, 1);
  }
  return g_hash_table_lookup (self->gltf->made, item);
}

static DioSourceSkin *read_skin (Reader *self, const cJSON *item) {
  DioGltf *gltf = self->gltf;
  DioSourceSkin *skin = g_hash_table_lookup (gltf->made, item);
  if (skin != NULL)
    return skin;
  skin = dio_source_add_skin (gltf->source, dio_gltf_get_text (item, "name", ""));
  g_hash_table_insert (gltf->made, (gpointer) item, skin);
  const cJSON *joints = dio_gltf_get_array (item, "joints"), *index;
  const cJSON *accessor = dio_gltf_follow (gltf, item, "inverseBindMatrices", DIO_GLTF_ACCESSORS);
  const DioGltfNumbers binds =
      accessor != NULL ? dio_gltf_read_numbers (gltf, accessor, 16, 16) : (DioGltfNumbers){ 0 };
  if (cJSON_GetArraySize (joints) == 0)
    dio_gltf_reject (item, "joints");
  if (accessor != NULL && binds.count < (guint) cJSON_GetArraySize (joints))
    dio_gltf_fail (item, "inverseBindMatrices", _ ("It does not have the right number of values."));
  cJSON_ArrayForEach (index, joints) dio_source_skin_add_joint (
      skin, find_joint (self, dio_gltf_pick (gltf->lists[DIO_GLTF_NODES], index)),
      accessor != NULL ? binds.values + (gsize) 16 * skin->joints->len
                       : (const float *) GLM_MAT4_IDENTITY);
  g_free (binds.values);
  return skin;
}

static void attach_skin (Reader *self, const cJSON *item, DioSourceNode *node) {
  DioSourceSkin *skin =
      read_skin (self, dio_gltf_follow (self->gltf, item, "skin", DIO_GLTF_SKINS));
  for (guint i = 0; i < node->meshes->len; i++) {
    const DioSourceMesh *mesh = node->meshes->pdata[i];
    if (mesh->joints_needed > skin->joints->len)
      dio_gltf_fail (
          item, "skin",
          g_strdup_printf (_ ("The mesh “%s” names a joint that its skin does not have."),
                           mesh->name));
    if (mesh->joints_needed == 0) {
      dio_output_omission (_ ("The mesh “%s” has no joints, so its node’s skin is left out."),
                           mesh->name);
      return;
    }
  }
  node->skin = node->meshes->len > 0 ? skin : NULL;
}

gboolean dio_read_gltf (DioSource *source) {
  DioGltf gltf = { source, .made = g_hash_table_new (NULL, NULL),
                   .flat_materials = g_hash_table_new (NULL, NULL),
                   .image_numbers = g_hash_table_new (NULL, NULL) };
  if (!dio_gltf_open (&gltf))
    return FALSE;
  check_extensions (&gltf, "extensionsRequired", TRUE);
  check_extensions (&gltf, "extensionsUsed", FALSE);
  g_autoptr (GHashTable) parents = g_hash_table_new (NULL, NULL),
                         open = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) skinned = g_ptr_array_new ();
  Reader reader = { &gltf, parents, open, skinned, find_light_unit (&gltf) };
  find_parents (&reader);
  read_scene (&reader);
  if (source->meshes_only)
    return TRUE;
  for (guint i = 0; i < skinned->len; i += 2)
    attach_skin (&reader, skinned->pdata[i], skinned->pdata[i + 1]);
  dio_gltf_read_clips (&gltf);
  return TRUE;
}
