/* dio::ColliderComponent. */
#include "world.h"

static const DioProperty properties[] = {
  { .name = "Shape",
    .label = N_ ("Shape"),
    .blurb = N_ ("Auto follows the meshes as closely as it can. A hull wraps them without hollows"),
    CHOICE ("Auto", "Box", "Sphere", "Capsule", "Hull", "Mesh"),
    .offset = offsetof (Collider, shape) },
  { .name = "Fit",
    .label = N_ ("Fit Meshes"),
    .blurb = N_ ("Starts from the meshes on and below its entity, and not from a unit cube"),
    SWITCH (TRUE),
    .offset = offsetof (Collider, fits) },
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("Multiplies the size that it starts from"),
    LIVE_VECTOR (1, 1, 1),
    .offset = offsetof (Collider, size) },
  { .name = "Offset",
    .label = N_ ("Offset"),
    .blurb = N_ ("Shifts it along its entity’s axes"),
    LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Collider, offset) },
  { .name = "Solid",
    .label = N_ ("Solid"),
    .blurb = N_ ("Whether it stops others. If not, it only notices them"),
    SWITCH (TRUE),
    .offset = offsetof (Collider, is_solid) },
  { .name = "Friction",
    .label = N_ ("Friction"),
    .blurb = N_ ("0 is ice, and 1 is rubber"),
    AMOUNT (USUAL_FRICTION, 0.005, 100),
    .offset = offsetof (Collider, friction) },
  { .name = "Bounce",
    .label = N_ ("Bounce"),
    .blurb = N_ ("The share of its speed that an impact gives back"),
    AMOUNT (0, 0.005, 1),
    .offset = offsetof (Collider, bounce) },
  PRESENCE_PROPERTIES,
  { 0 },
};

static void add_layer (const DioSpan *span, guint row, gpointer names) {
  const char *layer = ((const Presence *) span->properties[row])->layer;
  if (*layer != '\0')
    dio_value_set_member (names, layer, dio_value_new_string (layer));
}

DioValue *suggest_layers (DioScene *scene, DioInstance self) {
  DioValue *names = dio_value_new_struct ();
  for_each_instance (scene, DIO_COLLIDER_TYPE_NAME, add_layer, names);
  for_each_instance (scene, DIO_CHARACTER_TYPE_NAME, add_layer, names);
  return names;
}

static gboolean has_zero (const float *numbers) {
  return numbers[0] == 0 || numbers[1] == 0 || numbers[2] == 0;
}

void check_presence (DioScene *scene, DioInstance self, const Presence *presence) {
  dio_check_actions (scene, self, "OnTouch", &presence->on_touch);
  dio_check_actions (scene, self, "OnLeave", &presence->on_leave);
  /* An edit further up would not bring this here again, so that is left to play. */
  const DioPose pose = dio_entity_get_pose (scene, dio_instance_get_entity (scene, self));
  if (has_zero (pose.scale))
    warn_of (scene, self, "", COMPLAINT_NO_SIZE);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Collider *collider = data;
  check_presence (scene, self, &collider->presence);
  if (has_zero (collider->size.raw))
    warn_of (scene, self, "Size", COMPLAINT_NO_SIZE);
  return TRUE;
}

/* The last body has gone, and what it touched has yet to hear of that. */
static void update (DioScene *scene, const DioSpan *span, double seconds) {
  const World *world = world_peek (scene);
  if (world != NULL && (world->moving->len > 0 || world->events->len > 0))
    world_update (scene, span, seconds);
}

static void draw_hull (DioGuide *guide, const Shape *hull) {
  guint length;
  const vec3s *ends = shape_get_outline (hull, &length);
  for (guint i = 0; i < length; i += 2)
    dio_guide_add_line (guide, ends[i].raw, ends[i + 1].raw);
}

static void set_space (DioGuide *guide, mat4s outer, mat4s inner) {
  const mat4s space = glms_mat4_mul (outer, inner);
  dio_guide_set_space (guide, (const float *) space.raw);
}

static void draw_shape (DioGuide *guide, Fitter *fitter, const Form *form, const Geometry *geometry,
                        mat4s frame) {
  const vec3s size = glms_vec3_scale (geometry->half, 2);
  const gboolean has_points = geometry->kind >= SHAPE_HULL;
  set_space (guide, frame, has_points ? GLMS_MAT4_IDENTITY : frame_to_matrix (&geometry->frame));
  if (geometry->kind == SHAPE_BOX)
    dio_guide_add_box (guide, NULL, size.raw);
  else if (geometry->kind == SHAPE_SPHERE)
    dio_guide_add_sphere (guide, NULL, geometry->half.x);
  else if (geometry->kind == SHAPE_CAPSULE)
    dio_guide_add_capsule (guide, NULL, geometry->half.x, size.y);
  else if (geometry->kind == SHAPE_HULL)
    draw_hull (guide, form_make_part (fitter, form, geometry).shape);
  for (guint i = 0; geometry->kind == SHAPE_MESH && i < form->pieces->len; i++) {
    const Piece *piece = &g_array_index (form->pieces, Piece, i);
    set_space (guide, glms_mat4_mul (frame, geometry->matrix), load_matrix (piece->matrix));
    dio_guide_add_mesh (guide, piece->mesh);
  }
}

void add_size_handle (DioGuide *guide, const char *property, vec3s position, vec3s direction,
                      double value) {
  DioGuideHandle handle = { DIO_GUIDE_SLIDE, property, .value = value, .minimum = 0.01,
                            .maximum = MOST_SIZE };
  memcpy (handle.position, position.raw, sizeof handle.position);
  memcpy (handle.direction, direction.raw, sizeof handle.direction);
  dio_guide_add_handle (guide, &handle);
}

/* None where it is flat, and none at the origin, where it would take the gizmo's drags. */
static void add_size_handles (DioGuide *guide, const Fit *fit, const Collider *collider) {
  static const char *const paths[] = { "Size/x", "Size/y", "Size/z" };
  const vec3s center = glms_vec3_add (fit->center, collider->offset);
  const float least = 0.01F * glms_vec3_max (fit->half);
  for (guint i = 0; i < 6; i++) {
    const guint axis = i / 2;
    vec3s direction = GLMS_VEC3_ZERO;
    direction.raw[axis] = fit->half.raw[axis] * (i % 2 == 0 ? 1 : -1);
    const vec3s position = go_along (center, direction, collider->size.raw[axis]);
    if (fit->half.raw[axis] > least / 10 && glms_vec3_norm (position) > 10 * least)
      add_size_handle (guide, paths[axis], position, direction, collider->size.raw[axis]);
  }
}

static void guide (DioScene *scene, DioInstance self, const void *data, void *state,
                   DioGuide *guide) {
  const Collider *collider = data;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  g_auto (Form) form = { 0 };
  Fitter *fitter = fitter_get_shared (scene);
  if (!form_of_collider (fitter, entity, collider, &form))
    return;
  const Stance stance = stance_read (scene, entity);
  const gboolean falls = DIO_HANDLE_IS_SET (find_falling_body (scene, find_mover (scene, entity)));
  const Geometry geometry = form_resolve (&form, collider, stance.stretch, falls);
  if (geometry.kind == SHAPE_AUTO)
    return;
  const mat4s frame = frame_to_matrix (&stance.frame);
  /* Many lines would hide the model. */
  dio_guide_set_color (guide, GUIDE_COLOR (geometry.kind >= SHAPE_HULL ? 0.4F : 1));
  draw_shape (guide, fitter, &form, &geometry, frame);

  set_space (guide, frame, stance.stretch);
  add_size_handles (guide, &form.fit, collider);
  /* Where it has not been shifted, this handle would lie under the gizmo. */
  if (glms_vec3_eq (collider->offset, 0))
    return;
  DioGuideHandle handle = { DIO_GUIDE_MOVE, "Offset" };
  memcpy (handle.position, collider->offset.raw, sizeof handle.position);
  set_space (guide, frame, glms_translate (stance.stretch, form.fit.center));
  dio_guide_add_handle (guide, &handle);
}

const DioType collider_type = {
  .name = DIO_COLLIDER_TYPE_NAME,
  .label = N_ ("Collider"),
  .blurb = N_ ("Makes its entity solid, so that bodies and characters meet it"),
  .category = N_ ("Physics"),
  .icon = "dio-box-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Collider),
  .state_size = sizeof (Complaints),
  .requires = NEEDS_TRANSFORM,
  .init = init,
  .update = update,
  .guide = guide,
  .user_data = (gpointer) &physics_calls,
};
