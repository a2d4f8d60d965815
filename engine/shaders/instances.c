/* The shading of one renderable mesh: its material's, with what the component changes of it. */
#include "shaders/instances-internal.h"

#include "scene/scene-private.h"
#include "shaders/settings-internal.h"
#include "shaders/shaders-private.h"

#define DATA_KEY "dio-instance-shadings"

/* All that such a shading depends on. It has no padding, and compares as bytes. */
typedef struct {
  const DioShading *material;
  guint64 embedded; /* A hash of the component's uniforms, samplers, buffers and constants. */
  DioOwnSettings own;
} Key;

/* Instances with equal settings share a shading, and so a draw call. */
typedef struct {
  GHashTable *shadings; /* By the GBytes of a Key, as of `serial`. */
  guint64 serial;
  guint64 clean[2]; /* The last shader and `embedded` that had nothing to warn of. */
} Shared;

static void free_shared (gpointer data) {
  g_hash_table_unref (((Shared *) data)->shadings);
  g_free (data);
}

static Shared *get_shared (DioScene *scene) {
  Shared *shared = dio_scene_get_data (scene, DATA_KEY);
  if (shared == NULL) {
    shared = g_new0 (Shared, 1);
    shared->shadings =
        g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                               (GDestroyNotify) dio_shading_unref);
    dio_scene_set_data (scene, DATA_KEY, shared, free_shared);
  }
  if (shared->serial != dio_scene_get_content_serial (scene))
    g_hash_table_remove_all (shared->shadings);
  shared->serial = dio_scene_get_content_serial (scene);
  return shared;
}

/* 0 if there are none. A driven number is changed in place, and so is in no hash. */
static guint64 hash_embedded (const DioScene *scene, DioInstance self) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, self);
  guint64 hash = 0;
  for (guint i = 0; i < instance->data->n_embedded; i++)
    hash = dio_luck_mix (hash, instance->data->embedded[i].data->hash);
  return hash != 0 && dio_record_has_driven (instance) ? dio_luck_mix (hash, self.slot) : hash;
}

static void apply_own_settings (DioScene *scene, DioInstance self, DioShading *shading,
                                gboolean warns) {
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  dio_settings_apply (&(DioSettings){ shading, scene, warns ? self : (DioInstance){ 0 } },
                      dio_value_get_member (value, "MaterialInstance"), "MaterialInstance");
}

void dio_instance_check_shading (DioScene *scene, DioInstance self, const DioShading *material) {
  const guint64 checked[] = { material->shader->serial, hash_embedded (scene, self) };
  if (checked[1] == 0 || memcmp (get_shared (scene)->clean, checked, sizeof checked) == 0)
    return;
  g_autoptr (DioShading) scratch = dio_shading_copy (material);
  apply_own_settings (scene, self, scratch, TRUE);
  if (!dio_instance_peek (scene, self)->troubled)
    memcpy (get_shared (scene)->clean, checked, sizeof checked);
}

void dio_instance_check_streams (DioScene *scene, DioInstance self, const DioShading *material,
                                 DioInstance resource) {
  for (guint i = 0; i < material->shader->n_inputs; i++) {
    const char *stream = material->streams[i];
    if (stream == NULL || g_strv_contains (DIO_USUAL_STREAMS, stream))
      continue;
    const DioMesh *mesh = dio_instance_get_mesh (scene, resource);
    if (mesh != NULL && !mesh->stand_in && dio_mesh_find_stream (mesh, stream) == NULL)
      dio_instance_warn (scene, self, "Mesh",
                         _ ("the shader needs the vertex attribute “%s”, which this mesh lacks"),
                         stream);
  }
}

/* Diorama's own color of a component goes where NAP's built-in shaders have theirs. */
static void apply_color (DioShading *shading, const float color[4]) {
  const double rgb[4] = { color[0], color[1], color[2], color[3] };
  const DioUniform *alpha = dio_shader_find_uniform (shading->shader, "UBO/alpha");
  double opacity[16] = { 1 };
  if (color[0] != 1 || color[1] != 1 || color[2] != 1) {
    dio_shading_set_named (shading, "UBO/color", rgb);
    dio_shading_set_named (shading, "UBO/diffuse", rgb);
  }
  if (color[3] >= 1 || alpha == NULL)
    return;
  if (shading->blend == DIO_NAP_OPAQUE)
    shading->blend = DIO_NAP_ALPHA_BLEND;
  else
    dio_shading_get (shading, alpha, 0, opacity);
  opacity[0] *= color[3];
  dio_shading_set (shading, alpha, 0, opacity, DIO_ORIGIN_FILE);
}

static DioShading *make_shading (DioScene *scene, DioInstance self, const Key *key) {
  DioShading *shading = dio_shading_copy (key->material);
  if (key->embedded != 0)
    apply_own_settings (scene, self, shading, FALSE);

  if (key->own.blend_mode > 0)
    shading->blend = key->own.blend_mode - 1;
  if (key->own.depth_mode > 0)
    shading->depth = key->own.depth_mode - 1;
  memcpy (shading->clip, key->own.clip, sizeof shading->clip);
  apply_color (shading, key->own.color);
  return shading;
}

const DioShading *dio_instance_get_shading (DioScene *scene, DioInstance self,
                                            const DioShading *material, const DioOwnSettings *own) {
  const Key plain = { material, .own.color = { 1, 1, 1, 1 } };
  const Key key = { material, hash_embedded (scene, self), *own };
  if (memcmp ((const char *) &key, (const char *) &plain, sizeof key) == 0)
    return material;
  GHashTable *shadings = get_shared (scene)->shadings;
  g_autoptr (GBytes) bytes = g_bytes_new (&key, sizeof key);
  DioShading *shading = g_hash_table_lookup (shadings, bytes);
  if (shading == NULL)
    g_hash_table_insert (shadings, g_steal_pointer (&bytes),
                         shading = make_shading (scene, self, &key));
  return shading;
}
