/* Takes a model's skins, morph targets and clips from the importer, and trusts none of them. */
#include "assets/model-private.h"

#define SLACK 1e-3F
/* Floats hold whole numbers up to here. */
#define HIGHEST_JOINT 16777215

static const DioStream *find_numbered (const DioMesh *mesh, const char *stem, guint number) {
  g_autofree char *name = g_strdup_printf ("%s%u", stem, number);
  return dio_mesh_find_stream (mesh, name);
}

gboolean dio_mesh_check_motion (const DioMesh *mesh, guint *joints_needed) {
  for (const DioStream *stream = mesh->streams; stream->name != NULL; stream++)
    if (g_str_has_prefix (stream->name, "Morph") && stream->length != 3)
      return FALSE;
  *joints_needed = 0;
  g_autofree float *sums = NULL;
  for (guint set = 0;; set++) {
    const DioStream *joints = find_numbered (mesh, "Joints", set);
    const DioStream *weights = find_numbered (mesh, "Weights", set);
    if (joints == NULL && weights == NULL)
      break;
    if (joints == NULL || weights == NULL || joints->length != 4 || weights->length != 4)
      return FALSE;
    if (sums == NULL)
      sums = g_new0 (float, mesh->n_vertices);
    for (gsize i = 0; i < (gsize) 4 * mesh->n_vertices; i++) {
      const float joint = joints->values[i];
      if (!(joint >= 0 && joint <= HIGHEST_JOINT && joint == floorf (joint) &&
            weights->values[i] >= 0))
        return FALSE;
      *joints_needed = MAX (*joints_needed, (guint) joint + 1);
      sums[i / 4] += weights->values[i];
    }
  }
  return sums == NULL || dio_wire_all_within (sums, mesh->n_vertices, 1 - SLACK, 1 + SLACK);
}

static gboolean fits_skin (const DioModelBuilder *builder, guint32 index, guint n_joints) {
  if (index >= builder->nodes->len)
    return FALSE;
  const DioModelNode *node = &g_array_index (builder->nodes, DioModelNode, index);
  for (guint i = 0; i < node->n_parts; i++) {
    const guint needed = g_array_index (builder->joints_needed, guint, node->parts[i]);
    if (needed == 0 || needed > n_joints)
      return FALSE;
  }
  return TRUE;
}

gboolean dio_model_builder_add_skin (DioModelBuilder *builder, const char *name, GVariant *message,
                                     GError **error) {
  gsize n_joints, n_numbers, n_users;
  const guint32 *joints = dio_wire_get_array (message, 1, sizeof (guint32), &n_joints);
  const float *binds = dio_wire_get_array (message, 2, sizeof (float), &n_numbers);
  const guint32 *users = dio_wire_get_array (message, 3, sizeof (guint32), &n_users);
  gboolean valid = n_joints > 0 && n_numbers == 16 * n_joints && dio_are_finite (binds, n_numbers);
  for (gsize i = 0; i < n_joints; i++)
    valid = valid && joints[i] < builder->nodes->len;
  for (gsize i = 0; i < n_users; i++)
    valid = valid && fits_skin (builder, users[i], n_joints) &&
            g_hash_table_insert (builder->skin_of_node, GUINT_TO_POINTER (users[i]),
                                 GUINT_TO_POINTER (builder->skins->len + 1));
  if (!valid)
    return dio_wire_reject (error);
  const DioModelSkin skin = { name,
                              dio_model_builder_keep (builder, joints, n_joints * sizeof *joints),
                              dio_model_builder_keep (builder, binds, n_numbers * sizeof *binds),
                              n_joints };
  g_array_append_val (builder->skins, skin);
  return TRUE;
}

gboolean dio_model_builder_add_morphs (DioModelBuilder *builder, const char *name,
                                       GVariant *message, GError **error) {
  const guint32 index = dio_wire_get_number (message, 1);
  g_autoptr (GVariant) list = g_variant_get_child_value (message, 2);
  gsize n_targets;
  const float *weights = dio_wire_get_array (message, 3, sizeof (float), &n_targets);
  if (index >= builder->nodes->len || n_targets == 0 || n_targets > DIO_MAX_MODEL_MORPHS ||
      n_targets != g_variant_n_children (list) || !dio_are_finite (weights, n_targets))
    return dio_wire_reject (error);
  DioModelNode *node = &g_array_index (builder->nodes, DioModelNode, index);
  if (node->morphs != NULL)
    return dio_wire_reject (error);
  const char *names[DIO_MAX_MODEL_MORPHS + 1] = { NULL };
  for (gsize i = 0; i < n_targets; i++) {
    const char *target;
    g_variant_get_child (list, i, "&s", &target);
    if (target[0] == '\0' || g_strv_contains (names, target))
      return dio_wire_reject (error);
    names[i] = g_string_chunk_insert_const (builder->strings, target);
  }
  const DioModelMorphs morphs = {
    dio_model_builder_keep (builder, names, (n_targets + 1) * sizeof *names),
    dio_model_builder_keep (builder, weights, n_targets * sizeof *weights), n_targets
  };
  node->morphs = dio_model_builder_keep (builder, &morphs, sizeof morphs);
  return TRUE;
}

static gboolean are_valid_keys (const DioModelChannel *channel) {
  const gboolean cubic = channel->interpolation == DIO_MODEL_CUBIC;
  for (gsize key = 0; key < channel->n_keys; key++) {
    const float time = channel->times[key];
    if (!(isfinite (time) && (key == 0 ? time >= 0 : time > channel->times[key - 1])))
      return FALSE;
    if (channel->target != DIO_MODEL_ROTATION)
      continue;
    const float *turn = channel->values + 4 * (cubic ? 3 * key + 1 : key);
    if (!(fabsf (hypotf (hypotf (turn[0], turn[1]), hypotf (turn[2], turn[3])) - 1) < SLACK))
      return FALSE;
  }
  return TRUE;
}

static gboolean read_channel (DioModelBuilder *builder, GVariant *message,
                              DioModelChannel *channel) {
  gsize n_keys, n_numbers;
  *channel =
      (DioModelChannel){ .node = dio_wire_get_number (message, 0),
                         .target = dio_wire_get_number (message, 1),
                         .interpolation = dio_wire_get_number (message, 2),
                         .times = dio_wire_get_array (message, 3, sizeof (float), &n_keys),
                         .values = dio_wire_get_array (message, 4, sizeof (float), &n_numbers) };
  if (channel->node == 0 || channel->node >= builder->nodes->len ||
      (guint) channel->target > DIO_MODEL_WEIGHTS ||
      (guint) channel->interpolation > DIO_MODEL_CUBIC)
    return FALSE;
  const DioModelMorphs *morphs = g_array_index (builder->nodes, DioModelNode, channel->node).morphs;
  const guint widths[] = { 3, 4, 3, morphs != NULL ? morphs->n_targets : 0 };
  channel->width = widths[channel->target];
  channel->n_keys = n_keys;
  if (n_numbers == 0 || n_numbers != dio_channel_count_values (channel) * channel->width ||
      !dio_are_finite (channel->values, n_numbers) || !are_valid_keys (channel))
    return FALSE;
  channel->times = dio_model_builder_keep (builder, channel->times, n_keys * sizeof (float));
  channel->values = dio_model_builder_keep (builder, channel->values, n_numbers * sizeof (float));
  return TRUE;
}

gboolean dio_model_builder_add_clip (DioModelBuilder *builder, const char *name, GVariant *message,
                                     GError **error) {
  g_autoptr (GVariant) list = g_variant_get_child_value (message, 1);
  DioModelClip clip = { name, .n_channels = g_variant_n_children (list) };
  if (name[0] == '\0' || clip.n_channels > 4 * builder->nodes->len ||
      !g_hash_table_insert (builder->clip_names, (gpointer) name,
                            GUINT_TO_POINTER (builder->clips->len + 1)))
    return dio_wire_reject (error);
  g_autofree DioModelChannel *channels = g_new (DioModelChannel, clip.n_channels);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < clip.n_channels; i++) {
    g_autoptr (GVariant) item = g_variant_get_child_value (list, i);
    if (!read_channel (builder, item, &channels[i]) ||
        !g_hash_table_add (taken, GUINT_TO_POINTER (4 * channels[i].node + channels[i].target)))
      return dio_wire_reject (error);
    clip.duration = MAX (clip.duration, channels[i].times[channels[i].n_keys - 1]);
  }
  clip.channels = dio_model_builder_keep (builder, channels, clip.n_channels * sizeof *channels);
  g_array_append_val (builder->clips, clip);
  return TRUE;
}
