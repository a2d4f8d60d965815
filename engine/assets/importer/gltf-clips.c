/* A glTF's animations. */
#include "assets/importer/gltf.h"

static void read_channel (DioGltf *gltf, const cJSON *channel, const GPtrArray *samplers,
                          DioSourceClip *clip) {
  static const char *const paths[] = { "translation", "rotation", "scale", "weights", NULL };
  static const char *const interpolations[] = { "STEP", "LINEAR", "CUBICSPLINE", NULL };
  const cJSON *target = dio_gltf_get_object (channel, "target");
  const cJSON *item = dio_gltf_follow (gltf, target, "node", DIO_GLTF_NODES);
  DioSourceNode *node = item != NULL ? g_hash_table_lookup (gltf->made, item) : NULL;
  const char *path = dio_gltf_get_text (target, "path", "");
  if (node == NULL || !g_strv_contains (paths, path) ||
      (g_str_equal (path, "weights") && node->morphs.n_targets == 0)) {
    dio_source_clip_leave_out (clip);
    return;
  }
  const cJSON *sampler = dio_gltf_pick (samplers, dio_gltf_get (channel, "sampler"));
  if (sampler == NULL)
    dio_gltf_reject (channel, "sampler");
  const guint widths[] = { 3, 4, 3, node->morphs.n_targets };
  DioModelChannel keys = { .target = dio_gltf_get_choice (target, "path", paths, DIO_GLTF_REQUIRED),
                           .interpolation = dio_gltf_get_choice (
                               sampler, "interpolation", interpolations, DIO_MODEL_LINEAR) };
  keys.width = widths[keys.target];
  const guint stored = keys.target == DIO_MODEL_WEIGHTS ? 1 : keys.width;
  const DioGltfNumbers times = dio_gltf_read_numbers (
      gltf, dio_gltf_require (gltf, sampler, "input", DIO_GLTF_ACCESSORS), 1, 1);
  const DioGltfNumbers values = dio_gltf_read_numbers (
      gltf, dio_gltf_require (gltf, sampler, "output", DIO_GLTF_ACCESSORS), stored, stored);
  keys.n_keys = times.count;
  keys.times = times.values;
  keys.values = values.values;
  if (times.count == 0 ||
      (gsize) values.count * stored != dio_channel_count_values (&keys) * keys.width)
    dio_gltf_fail (sampler, times.count == 0 ? "input" : "output",
                   _ ("It does not have the right number of values."));
  dio_source_clip_add_channel (clip, node, &keys);
}

void dio_gltf_read_clips (DioGltf *gltf) {
  g_autoptr (GPtrArray) animations = dio_gltf_list (gltf->root, "animations");
  for (guint i = 0; i < animations->len; i++) {
    const cJSON *animation = animations->pdata[i];
    g_autoptr (GPtrArray) channels = dio_gltf_list (animation, "channels");
    g_autoptr (GPtrArray) samplers = dio_gltf_list (animation, "samplers");
    DioSourceClip *clip =
        dio_source_add_clip (gltf->source, dio_gltf_get_text (animation, "name", ""));
    for (guint channel = 0; channel < channels->len; channel++)
      read_channel (gltf, channels->pdata[channel], samplers, clip);
  }
}
