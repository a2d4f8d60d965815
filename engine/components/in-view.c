/* Whether an entity shows in a camera's view. `sides` are the view's six planes, facing inwards. */
#include "components/drawing.h"

#include <cglm/cglm.h>

/* `box` is in the space of `world`. May say yes to one just outside an edge of the view. */
static gboolean touches (vec4 sides[6], const float world[16], const DioBounds *box) {
  for (guint side = 0; side < 6; side++) {
    float *plane = sides[side];
    float inside = glm_vec3_dot (plane, (float *) world + 12) + plane[3];
    for (gsize axis = 0; axis < 3; axis++) {
      const float slope = glm_vec3_dot (plane, (float *) world + 4 * axis);
      inside += MAX (slope * box->min[axis], slope * box->max[axis]);
    }
    if (!(inside >= 0))
      return FALSE;
  }
  return TRUE;
}

static DioBounds make_cube (float reach) {
  return (DioBounds){ { -reach, -reach, -reach }, { reach, reach, reach } };
}

static DioBounds measure_flat (const DioFlat *flat, const DioFlatState *state) {
  DioBounds box = { 0 };
  for (guint axis = 0; axis < 2; axis++) {
    box.min[axis] = state->corner[axis] + MIN (state->size[axis], 0);
    box.max[axis] = state->corner[axis] + MAX (state->size[axis], 0);
  }
  if (flat->facing == DIO_FACING_WORLD)
    return box;
  return make_cube (hypotf (MAX (-box.min[0], box.max[0]), MAX (-box.min[1], box.max[1])));
}

static gboolean measure (const DioScene *scene, DioInstance component, DioBounds *box) {
  const DioType *type = dio_instance_get_type (scene, component);
  if (type == NULL || type->draw == NULL)
    return FALSE;
  const DioSpan span = dio_instance_get_span (scene, component);
  if (span.length == 0)
    return FALSE;
  const DioMesh *mesh = dio_renderable_get_mesh (scene, component);
  if (type->get_reach != NULL)
    *box = make_cube (type->get_reach (span.properties[0], span.states));
  else if (mesh != NULL)
    *box = mesh->bounds;
  else if (dio_type_is_a (type, "dio::FlatComponent"))
    *box = measure_flat (span.properties[0], span.states);
  else
    return FALSE;
  return TRUE;
}

static gboolean shows (const DioScene *scene, vec4 sides[6], DioEntity entity) {
  const guint n_components = dio_entity_get_n_components (scene, entity);
  for (guint i = 0; i < n_components; i++) {
    DioBounds box;
    if (measure (scene, dio_entity_get_component (scene, entity, i), &box) &&
        touches (sides, dio_entity_get_world (scene, entity), &box))
      return TRUE;
  }
  const guint n_children = dio_entity_get_n_children (scene, entity);
  for (guint i = 0; i < n_children; i++)
    if (shows (scene, sides, dio_entity_get_child (scene, entity, i)))
      return TRUE;
  return FALSE;
}

gboolean dio_entity_is_in_view (DioScene *scene, DioEntity entity, DioInstance camera) {
  DioView view;
  if (!dio_entity_is_alive (scene, entity))
    return FALSE;
  if (!dio_scene_get_camera_view (scene, camera, &view))
    return !DIO_HANDLE_IS_SET (camera);
  mat4 to_clip;
  vec4 sides[6];
  memcpy (to_clip, view.to_clip, sizeof to_clip);
  glm_frustum_planes (to_clip, sides);
  return touches (sides, dio_entity_get_world (scene, entity), &(DioBounds){ 0 }) ||
         shows (scene, sides, entity);
}
