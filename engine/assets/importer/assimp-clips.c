/* Assimp's animations. A node's pose is worked out anew at each key of any of its pivots, in metres
 * with Y up. */
#include "assets/importer/assimp.h"
#include "types/idioms-internal.h"

#define USUAL_TICKS 25

typedef struct {
  DioAssimp *reader;
  DioSourceClip *clip;
  double ticks;       /* In a second. */
  GHashTable *tracks; /* From a node's name to its aiNodeAnim. */
} Animation;

/* Assimp's kinds of key all begin with their time. */
typedef struct {
  gconstpointer first;
  guint length;
  gsize size;
} Keys;

#define KEYS(array, length) ((Keys){ array, length, sizeof *(array) })

static double get_time (Keys keys, gsize index) {
  return *(const double *) ((const char *) keys.first + index * keys.size);
}

/* The two keys around a time, and how far it is from the first to the second. */
static float find_keys (Keys keys, double time, guint around[2]) {
  guint low = 0, high = keys.length;
  while (high - low > 1) {
    const guint middle = (low + high) / 2;
    if (get_time (keys, middle) <= time)
      low = middle;
    else
      high = middle;
  }
  around[0] = low;
  around[1] = MIN (low + 1, keys.length - 1);
  const double span = get_time (keys, around[1]) - get_time (keys, low);
  return span > 0 ? glm_clamp_zo ((float) ((time - get_time (keys, low)) / span)) : 0;
}

static void sample_vector (const struct aiVectorKey *keys, guint length, double time,
                           float result[3]) {
  if (length == 0)
    return;
  guint around[2];
  const float share = find_keys (KEYS (keys, length), time, around);
  const struct aiVector3D *from = &keys[around[0]].mValue, *to = &keys[around[1]].mValue;
  glm_vec3_lerp ((vec3){ from->x, from->y, from->z }, (vec3){ to->x, to->y, to->z }, share, result);
}

static void sample_rotation (const struct aiQuatKey *keys, guint length, double time,
                             float result[4]) {
  if (length == 0)
    return;
  guint around[2];
  const float share = find_keys (KEYS (keys, length), time, around);
  versor ends[2], mixed;
  for (guint i = 0; i < 2; i++) {
    const struct aiQuaternion *turn = &keys[around[i]].mValue;
    glm_quat_init (ends[i], turn->x, turn->y, turn->z, turn->w);
    glm_quat_normalize (ends[i]);
  }
  if (glm_quat_dot (ends[0], ends[1]) < 0)
    glm_vec4_negate (ends[1]);
  glm_quat_slerp (ends[0], ends[1], share, mixed);
  glm_quat_normalize (mixed);
  memcpy (result, mixed, sizeof mixed);
}

static const struct aiNodeAnim *find_track (const Animation *self, const struct aiNode *link) {
  return g_hash_table_lookup (self->tracks, link->mName.data);
}

static void sample_chain (const Animation *self, const DioChain *chain, double time, mat4 matrix) {
  const struct aiNode *own = chain->links->pdata[chain->links->len - 1];
  g_autofree char *own_pivots =
      find_track (self, own) != NULL ? g_strconcat (own->mName.data, "_$", NULL) : NULL;
  glm_mat4_identity (matrix);
  for (guint i = 0; i < chain->links->len; i++) {
    const struct aiNode *link = chain->links->pdata[i];
    /* Keys on the node itself hold its pivots already. */
    if (own_pivots != NULL && g_str_has_prefix (link->mName.data, own_pivots))
      continue;
    const struct aiNodeAnim *track = find_track (self, link);
    mat4 local;
    dio_assimp_read_matrix (&link->mTransformation, local);
    if (track != NULL) {
      DioPose pose;
      dio_pose_from_matrix ((const float *) local, NULL, &pose);
      sample_vector (track->mPositionKeys, track->mNumPositionKeys, time, pose.translation);
      sample_rotation (track->mRotationKeys, track->mNumRotationKeys, time, pose.rotation);
      sample_vector (track->mScalingKeys, track->mNumScalingKeys, time, pose.scale);
      dio_pose_to_matrix (&pose, (float *) local);
    }
    glm_mat4_mul (matrix, local, matrix);
  }
  dio_assimp_convert (self->reader, chain->is_top, matrix);
}

static int compare_times (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (*(const double *) a, *(const double *) b);
}

static void add_times (const Animation *self, const DioSourceNode *node, Keys keys, GArray *times) {
  for (guint i = 0; i < keys.length; i++) {
    const double time = get_time (keys, i);
    if (!isfinite (time) || (i > 0 && time < get_time (keys, i - 1)))
      dio_source_clip_reject_times (self->clip, node);
    g_array_append_val (times, time);
  }
}

static void sort_times (GArray *times) {
  g_array_sort (times, compare_times);
  double *ticks = (double *) times->data;
  guint n_kept = 0;
  for (guint i = 0; i < times->len; i++)
    if (i == 0 || ticks[i] > ticks[n_kept - 1])
      ticks[n_kept++] = ticks[i];
  g_array_set_size (times, n_kept);
}

/* Takes the values. Of equal ones it keeps the last, whose time may be the clip's length. */
static void add_channel (const Animation *self, DioSourceNode *node, DioModelTarget target,
                         guint width, const GArray *times, float *values) {
  gboolean changes = FALSE;
  for (gsize i = width; i < (gsize) width * times->len; i++)
    changes |= !(fabsf (values[i] - values[i % width]) <= 1e-6F);
  const guint n_keys = changes ? times->len : 1;
  float *seconds = g_new (float, n_keys);
  for (guint i = 0; i < n_keys; i++)
    seconds[i] = (float) (g_array_index (times, double, times->len - n_keys + i) / self->ticks);
  dio_source_clip_add_channel (
      self->clip, node,
      &(DioModelChannel){ 0, target, DIO_MODEL_LINEAR, n_keys, width, seconds, values });
}

static void read_poses (const Animation *self, const DioChain *chain) {
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint i = 0; i < chain->links->len; i++) {
    const struct aiNodeAnim *track = find_track (self, chain->links->pdata[i]);
    if (track == NULL)
      continue;
    add_times (self, chain->node, KEYS (track->mPositionKeys, track->mNumPositionKeys), times);
    add_times (self, chain->node, KEYS (track->mRotationKeys, track->mNumRotationKeys), times);
    add_times (self, chain->node, KEYS (track->mScalingKeys, track->mNumScalingKeys), times);
  }
  if (times->len == 0)
    return;
  sort_times (times);
  const gsize n_keys = times->len;
  float *translations = g_new (float, 3 * n_keys), *rotations = g_new (float, 4 * n_keys),
        *scales = g_new (float, 3 * n_keys);
  DioPose pose = DIO_POSE_IDENTITY;
  for (gsize key = 0; key < n_keys; key++) {
    mat4 matrix;
    sample_chain (self, chain, g_array_index (times, double, key), matrix);
    if (!dio_are_finite ((const float *) matrix, 16))
      dio_source_clip_reject_values (self->clip, chain->node);
    dio_pose_from_matrix ((const float *) matrix, &pose, &pose);
    memcpy (translations + 3 * key, pose.translation, sizeof pose.translation);
    memcpy (rotations + 4 * key, pose.rotation, sizeof pose.rotation);
    memcpy (scales + 3 * key, pose.scale, sizeof pose.scale);
  }
  add_channel (self, chain->node, DIO_MODEL_TRANSLATION, 3, times, translations);
  add_channel (self, chain->node, DIO_MODEL_ROTATION, 4, times, rotations);
  add_channel (self, chain->node, DIO_MODEL_SCALE, 3, times, scales);
}

typedef struct {
  double time, weight;
} Weight;

/* A key may name only some of the targets. */
static void sample_target (const struct aiMeshMorphAnim *track, guint target,
                           const DioModelMorphs *morphs, const GArray *times, float *values) {
  g_autoptr (GArray) list = g_array_new (FALSE, FALSE, sizeof (Weight));
  for (const struct aiMeshMorphKey *key = track->mKeys; key < track->mKeys + track->mNumKeys; key++)
    for (guint i = 0; i < key->mNumValuesAndWeights; i++)
      if (key->mValues[i] == target)
        g_array_append_vals (list, &(Weight){ key->mTime, key->mWeights[i] }, 1);
  if (list->len == 0)
    g_array_append_vals (list, &(Weight){ 0, morphs->weights[target] }, 1);
  const Weight *weights = (const Weight *) list->data;
  for (gsize key = 0; key < times->len; key++) {
    guint around[2];
    const float share =
        find_keys (KEYS (weights, list->len), g_array_index (times, double, key), around);
    values[key * morphs->n_targets + target] =
        glm_lerp ((float) weights[around[0]].weight, (float) weights[around[1]].weight, share);
  }
}

static void read_weights (const Animation *self, const struct aiMeshMorphAnim *track) {
  /* For FBX, a star and the number of the mesh follow the node's name. */
  g_autofree char *name = g_strdup (track->mName.data);
  if (self->reader->is_fbx && strrchr (name, '*') != NULL)
    *strrchr (name, '*') = '\0';
  const DioChain *chain = g_hash_table_lookup (self->reader->chains, name);
  if (chain == NULL || chain->node->morphs.n_targets == 0 || track->mNumKeys == 0) {
    dio_source_clip_leave_out (self->clip);
    return;
  }
  const DioModelMorphs *morphs = &chain->node->morphs;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  add_times (self, chain->node, KEYS (track->mKeys, track->mNumKeys), times);
  sort_times (times);
  float *values = g_new0 (float, (gsize) morphs->n_targets * times->len);
  for (guint target = 0; target < morphs->n_targets; target++)
    sample_target (track, target, morphs, times, values);
  add_channel (self, chain->node, DIO_MODEL_WEIGHTS, morphs->n_targets, times, values);
}

void dio_assimp_read_clips (DioAssimp *self) {
  for (guint i = 0; i < self->scene->mNumAnimations; i++) {
    const struct aiAnimation *from = self->scene->mAnimations[i];
    const char *name = from->mName.data;
    g_autoptr (GHashTable) tracks = g_hash_table_new (g_str_hash, g_str_equal);
    const Animation animation = {
      self,
      dio_source_add_clip (self->source, g_str_has_prefix (name, "combinedAnim_") ? "" : name),
      from->mTicksPerSecond > 0 ? from->mTicksPerSecond : USUAL_TICKS, tracks
    };
    for (guint at = 0; at < from->mNumChannels; at++)
      g_hash_table_insert (tracks, from->mChannels[at]->mNodeName.data, from->mChannels[at]);
    for (guint at = 0; at < self->all_chains->len; at++)
      read_poses (&animation, self->all_chains->pdata[at]);
    for (guint at = 0; at < from->mNumMorphMeshChannels; at++)
      read_weights (&animation, from->mMorphMeshChannels[at]);
    if (from->mNumMeshChannels > 0)
      dio_source_clip_leave_out (animation.clip);
  }
}
