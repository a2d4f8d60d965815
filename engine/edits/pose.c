/* World poses, worked out over templates, and written back as the numbers that a person would type.
 */
#include "edits/edits-internal.h"
#include "edits/keepers-private.h"
#include "edits/placing-internal.h"
#include "types/numbers-internal.h"

#include <cglm/cglm.h>

/* What rounding in a few products of float matrices does to a position, as a part of its distance.
 */
#define POSITION_NOISE 5e-7

DioTransformNumbers dio_place_read_transform (const DioPlace *place) {
  const DioObject *transform =
      dio_template_find_component (dio_place_get_object (place), DIO_TRANSFORM_TYPE);
  g_autoptr (DioValue) value =
      transform != NULL ? dio_object_read_effective (transform, place) : NULL;
  return dio_transform_read (value);
}

/* The product of the poses from level `first` to level `depth`. */
static void compute_world (const DioPlace *place, guint first, guint depth, mat4 world) {
  glm_mat4_identity (world);
  for (guint level = first; level <= depth; level++) {
    g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (place, level);
    const DioTransformNumbers numbers = dio_place_read_transform (ancestor);
    const DioPose pose = dio_transform_to_pose (&numbers);
    mat4 local;
    dio_pose_to_matrix (&pose, (float *) local);
    glm_mat4_mul (world, local, world);
  }
}

void dio_place_compute_world (const DioPlace *place, float world[16]) {
  mat4 result;
  compute_world (place, 0, place->depth, result);
  memcpy (world, result, sizeof result);
}

void dio_places_find_pivot (const GPtrArray *places, guint depth, float pivot[3]) {
  vec3 min = { INFINITY, INFINITY, INFINITY }, max = { -INFINITY, -INFINITY, -INFINITY };
  DIO_POINTER_FOREACH (const DioPlace, place, places) {
    mat4 local;
    compute_world (place, depth + 1, place->depth, local);
    glm_vec3_minv (min, local[3], min);
    glm_vec3_maxv (max, local[3], max);
  }
  max[1] = min[1];
  for (guint axis = 0; axis < 3; axis++) {
    const double middle = ((double) min[axis] + max[axis]) / 2;
    const double noise = POSITION_NOISE * fabs (middle) + ((double) max[axis] - min[axis]) / 1000;
    pivot[axis] = !isfinite (middle) ? 0
                  : places->len == 1 ? min[axis]
                                     : dio_float_tidy (middle, 0, noise);
  }
}

/* FALSE if the result is only the nearest that a transform can say. */
static gboolean solve (mat4 parent, mat4 world, const DioTransformNumbers *old,
                       DioTransformNumbers *numbers) {
  *numbers = *old;
  const float volume =
      glm_vec3_norm (parent[0]) * glm_vec3_norm (parent[1]) * glm_vec3_norm (parent[2]);
  if (!(fabsf (glm_mat4_det (parent)) > 1e-6F * volume))
    return FALSE;
  mat4 inverse, local;
  glm_mat4_inv (parent, inverse);
  glm_mat4_mul (inverse, world, local);
  const DioPose near = dio_transform_to_pose (old);
  DioPose pose;
  const gboolean exact = dio_pose_from_matrix ((float *) local, &near, &pose);
  const float shrink = MAX (glm_vec3_norm (inverse[0]),
                            MAX (glm_vec3_norm (inverse[1]), glm_vec3_norm (inverse[2])));
  const double reach = (glm_vec3_norm (world[3]) + glm_vec3_norm (parent[3])) * shrink;
  *numbers = dio_transform_from_pose (&pose, old, POSITION_NOISE * reach);
  return exact;
}

gboolean dio_edit_set_transform (const DioPlace *place, DioScope scope,
                                 const DioTransformNumbers *before,
                                 const DioTransformNumbers *after, GError **error) {
  DioObject *entity = dio_place_get_object (place);
  DioSubject subject = { dio_template_find_component (entity, DIO_TRANSFORM_TYPE), place, scope };
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++) {
    if (after->all[i] == before->all[i] || !isfinite (after->all[i]))
      continue;
    if (subject.object == NULL)
      subject.object = dio_edit_add_component (entity, DIO_TRANSFORM_TYPE, NULL, error);
    g_autoptr (DioValue) value = dio_value_new_float (after->all[i]);
    if (subject.object == NULL ||
        !dio_edit_set (&subject, dio_transform_get_path (i), value, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean shows_model (const DioObject *component) {
  for (guint i = 0; i < component->data->n_references; i++) {
    const DioObject *mesh =
        dio_document_find (component->document, component->data->references[i].text);
    if (mesh != NULL && (dio_object_is_a (mesh, "dio::ModelMesh") ||
                         dio_object_is_a (mesh, "nap::GeometryFromFile")))
      return TRUE;
  }
  return FALSE;
}

/* An import leaves no mark on its templates but the meshes at or below them. */
static gboolean is_imported (DioObject *entity, GHashTable *seen) {
  if (entity == NULL || !g_hash_table_add (seen, entity))
    return FALSE;
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (shows_model (dio_template_get_component (entity, i)))
      return TRUE;
  for (guint i = 0; i < dio_template_get_n_children (entity); i++)
    if (is_imported (dio_template_get_child (entity, i), seen))
      return TRUE;
  return FALSE;
}

static gboolean takes_placement (const DioPlace *place, DioScope scope) {
  if (place->depth == 0 || scope != DIO_SCOPE_AUTO)
    return place->depth > 0 && scope == DIO_SCOPE_INSTANCE;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DioObject *named = dio_template_get_named (dio_place_get_object (place));
  return dio_place_shares_holder (place, named) || dio_template_get_base (named) != NULL ||
         is_imported (named, seen);
}

static gboolean write_placement (const DioPlace *place, const DioTransformNumbers *before,
                                 const DioTransformNumbers *after, gboolean is_new,
                                 GError **error) {
  DioObject *entity = dio_place_get_object (place);
  DioSubject subject = { dio_template_find_component (entity, DIO_TRANSFORM_TYPE), place,
                         DIO_SCOPE_INSTANCE };
  for (guint first = 0; first < DIO_N_TRANSFORM_NUMBERS; first += 3) {
    const guint length = MIN (3, DIO_N_TRANSFORM_NUMBERS - first);
    gboolean changes = is_new && first == 0;
    for (guint i = first; i < first + length; i++)
      changes |= after->all[i] != before->all[i];
    if (!changes)
      continue;
    if (subject.object == NULL)
      subject.object = dio_edit_add_component (entity, DIO_TRANSFORM_TYPE, NULL, error);
    const char *number = dio_transform_get_path (first);
    g_autofree char *path = length > 1 ? dio_property_path_pop (number, NULL) : g_strdup (number);
    g_autoptr (DioValue) value = length > 1 ? dio_value_new_vector (after->all + first, length)
                                            : dio_value_new_float (after->all[first]);
    if (subject.object == NULL || !dio_edit_set (&subject, path, value, error))
      return FALSE;
  }
  return TRUE;
}

gboolean dio_edit_place (const DioPlace *place, DioScope scope, const DioTransformNumbers *before,
                         const DioTransformNumbers *after, GError **error) {
  g_return_val_if_fail (place != NULL, FALSE);
  if (!dio_require_place (place, place->root->role == DIO_ROLE_SCENE, error))
    return FALSE;
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++)
    if (!isfinite (after->all[i]))
      return dio_refuse (error, _ ("%s: the value must not be null or infinite"),
                         dio_transform_get_path (i));
  const DioTransformNumbers old = before != NULL ? *before : dio_place_read_transform (place);
  const DioObject *entity = dio_place_get_object (place);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Place %s"), entity->data->id);
  const gboolean done = takes_placement (place, scope)
                            ? write_placement (place, &old, after, before == NULL, error)
                            : dio_edit_set_transform (place, scope, &old, after, error);
  return dio_edit_end (&edit, done, error);
}

typedef gboolean WriteFunc (const DioPlace *place, DioScope scope,
                            const DioTransformNumbers *before, const DioTransformNumbers *after,
                            GError **error);

static gboolean write_world (const DioPlace *place, DioScope scope, const float world[16],
                             WriteFunc *write, GError **error) {
  g_return_val_if_fail (place != NULL, FALSE);
  if (!dio_require_place (place, place->root->role == DIO_ROLE_SCENE, error))
    return FALSE;
  mat4 parent = GLM_MAT4_IDENTITY_INIT, wanted;
  memcpy (wanted, world, sizeof wanted);
  if (place->depth > 0)
    compute_world (place, 0, place->depth - 1, parent);
  const DioTransformNumbers old = dio_place_read_transform (place);
  DioTransformNumbers numbers;
  const gboolean exact = solve (parent, wanted, &old, &numbers);
  const DioObject *entity = dio_place_get_object (place);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Place %s"), entity->data->id);
  if (!exact)
    dio_note (entity->document, DIO_PROBLEM_OTHER, entity, "",
              _ ("its pose cannot be kept exactly here, because that would need shear or a scale "
                 "is zero"));
  return dio_edit_end (&edit, write (place, scope, &old, &numbers, error), error);
}

gboolean dio_edit_set_world (const DioPlace *place, DioScope scope, const float world[16],
                             GError **error) {
  return write_world (place, scope, world, dio_edit_set_transform, error);
}

gboolean dio_edit_place_world (const DioPlace *place, DioScope scope, const float world[16],
                               GError **error) {
  return write_world (place, scope, world, dio_edit_place, error);
}
