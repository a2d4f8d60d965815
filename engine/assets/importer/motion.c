/* Checks and sends skins and clips. */
#include "assets/importer/importer.h"
#include "types/idioms-internal.h"

DioSourceSkin *dio_source_add_skin (DioSource *source, const char *name) {
  DioSourceSkin *skin = g_new (DioSourceSkin, 1);
  *skin = (DioSourceSkin){ name, g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (float)),
                           g_array_new (FALSE, FALSE, sizeof (guint32)) };
  g_ptr_array_add (source->skins, skin);
  return skin;
}

void dio_source_skin_add_joint (DioSourceSkin *skin, DioSourceNode *joint,
                                const float inverse_bind[16]) {
  if (!dio_are_finite (inverse_bind, 16))
    dio_output_fail (g_strdup_printf (
        _ ("The bind matrix of the joint “%s” has a number that is not finite."), joint->name));
  joint->is_joint = TRUE;
  g_ptr_array_add (skin->joints, joint);
  g_array_append_vals (skin->inverse_binds, inverse_bind, 16);
}

guint dio_limit_morphs (guint n_targets) {
  if (n_targets <= DIO_MAX_MODEL_MORPHS)
    return n_targets;
  dio_output_omission (_ ("The morph targets of a mesh that has more than %u are left out."),
                       DIO_MAX_MODEL_MORPHS);
  return 0;
}

DioSourceClip *dio_source_add_clip (DioSource *source, const char *name) {
  DioSourceClip *clip = g_new (DioSourceClip, 1);
  *clip =
      (DioSourceClip){ name[0] != '\0' ? name : g_strdup_printf ("Clip %u", source->clips->len + 1),
                       g_array_new (FALSE, FALSE, sizeof (DioSourceChannel)) };
  g_ptr_array_add (source->clips, clip);
  return clip;
}

void dio_source_clip_reject_times (const DioSourceClip *clip, const DioSourceNode *node) {
  dio_output_fail (g_strdup_printf (
      _ ("In the clip “%s”, the times of the node “%s” are out of order or not finite."),
      clip->name, node->name));
}

void dio_source_clip_reject_values (const DioSourceClip *clip, const DioSourceNode *node) {
  dio_output_fail (g_strdup_printf (
      _ ("In the clip “%s”, a key of the node “%s” has no valid value."), clip->name, node->name));
}

void dio_source_clip_leave_out (const DioSourceClip *clip) {
  dio_output_omission (
      _ ("A part of the clip “%s” is left out, because what it changes is not shown."), clip->name);
}

/* The key's own value, without its tangents. */
static float *get_value (const DioModelChannel *keys, gsize key) {
  return (float *) keys->values +
         keys->width * (keys->interpolation == DIO_MODEL_CUBIC ? 3 * key + 1 : key);
}

static gboolean make_unit_rotations (const DioModelChannel *keys) {
  for (guint key = 0; key < keys->n_keys; key++) {
    float *turn = get_value (keys, key);
    const double length =
        hypot (hypot ((double) turn[0], turn[1]), hypot ((double) turn[2], turn[3]));
    if (length == 0)
      return FALSE;
    for (guint i = 0; i < 4; i++)
      turn[i] = (float) (turn[i] / length);
  }
  return TRUE;
}

void dio_source_clip_add_channel (DioSourceClip *clip, DioSourceNode *node,
                                  const DioModelChannel *keys) {
  for (guint key = 0; key < keys->n_keys; key++)
    if (!(fabsf (keys->times[key]) < 1e30F) || (key > 0 && keys->times[key] < keys->times[key - 1]))
      dio_source_clip_reject_times (clip, node);
  if (!dio_are_finite (keys->values, dio_channel_count_values (keys) * keys->width) ||
      (keys->target == DIO_MODEL_ROTATION && !make_unit_rotations (keys)))
    dio_source_clip_reject_values (clip, node);
  node->is_animated = TRUE;
  g_array_append_vals (clip->channels, &(DioSourceChannel){ node, *keys }, 1);
}

static void send_skin (const DioSourceSkin *skin) {
  g_autofree guint32 *joints = g_new (guint32, skin->joints->len);
  for (guint i = 0; i < skin->joints->len; i++) {
    const DioSourceNode *joint = skin->joints->pdata[i];
    float *numbers = &g_array_index (skin->inverse_binds, float, (gsize) 16 * i);
    mat4 rest, bind;
    memcpy (rest, joint->rest, sizeof rest);
    memcpy (bind, numbers, sizeof bind);
    glm_mat4_mul (rest, bind, bind);
    memcpy (numbers, bind, sizeof bind);
    joints[i] = joint->index;
  }
  dio_output_skin (&(DioModelSkin){ skin->name, joints, (const float *) skin->inverse_binds->data,
                                    skin->joints->len },
                   skin->users);
}

/* Exporters make a jump of two keys at one time; the second then comes the least bit later. */
static void shift_times (const DioModelChannel *keys, float start) {
  float *times = (float *) keys->times;
  for (guint key = 0; key < keys->n_keys; key++) {
    times[key] -= start;
    if (key > 0 && times[key] <= times[key - 1])
      times[key] = MAX (nextafterf (times[key - 1], INFINITY), 1e-9F);
  }
}

static void send_clip (const DioSourceClip *clip) {
  float start = 0;
  DIO_ARRAY_FOREACH (const DioSourceChannel, channel, clip->channels)
    start = MIN (start, channel->keys.times[0]);
  if (start < -1e-3F)
    dio_output_omission (
        _ ("The clip “%s” has keys at negative times, and was moved to start at 0."), clip->name);
  g_autoptr (GArray) channels = g_array_new (FALSE, FALSE, sizeof (DioModelChannel));
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  DIO_ARRAY_FOREACH (DioSourceChannel, channel, clip->channels) {
    DioModelChannel *keys = &channel->keys;
    keys->node = channel->node->index;
    if (!g_hash_table_add (taken, GUINT_TO_POINTER (4 * keys->node + keys->target))) {
      dio_output_omission (
          _ ("The clip “%s” sets a value of the node “%s” twice, and the second is left out."),
          clip->name, channel->node->name);
      continue;
    }
    shift_times (keys, start);
    for (gsize i = 0; keys->target == DIO_MODEL_TRANSLATION && i < (gsize) 3 * keys->n_keys; i++)
      get_value (keys, i / 3)[i % 3] -= channel->node->parent_center[i % 3];
    g_array_append_val (channels, *keys);
  }
  dio_output_clip (
      &(DioModelClip){ clip->name, 0, (const DioModelChannel *) channels->data, channels->len });
}

void dio_send_skins_and_clips (const DioSource *source) {
  for (guint i = 0; i < source->skins->len; i++)
    if (((const DioSourceSkin *) source->skins->pdata[i])->users->len > 0)
      send_skin (source->skins->pdata[i]);
  for (guint i = 0; i < source->clips->len; i++) {
    const DioSourceClip *clip = source->clips->pdata[i];
    if (clip->channels->len > 0)
      send_clip (clip);
  }
}
