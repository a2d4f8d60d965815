/* dio::CharacterComponent: its size, its keys and its facing. */
#include "walker.h"

#define USUAL_HEIGHT 1.8F
#define USUAL_RADIUS 0.3F

enum {
  KEYS_BOTH,
  KEYS_LETTERS,
  KEYS_ARROWS,
  KEYS_NONE
};

static const char *const jump_keys[] = { "Space", "Enter", "Shift", "Control", "None", NULL };

static const DioProperty properties[] = {
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("Distance each second"),
    AMOUNT (4, 0.02, 1e9),
    .offset = offsetof (Character, speed) },
  { .name = "Acceleration",
    .label = N_ ("Acceleration"),
    .blurb = N_ ("The speed that it gains or loses each second. With 0 it does so at once"),
    AMOUNT (40, 0.2, 1e9),
    .offset = offsetof (Character, acceleration) },
  { .name = "TurnSpeed",
    .label = N_ ("Turn Speed"),
    .blurb = N_ ("How fast it turns to where it walks"),
    AMOUNT (720, 2, 1e9),
    .unit = "°/s",
    .offset = offsetof (Character, turn_speed) },
  { .name = "Keys",
    .label = N_ ("Keys"),
    .blurb = N_ ("Which keys it hears"),
    CHOICE ("Both", "WASD", "Arrows", "None"),
    .offset = offsetof (Character, keys) },
  { .name = "JumpKey",
    .label = N_ ("Jump Key"),
    .blurb = N_ ("The key that makes it jump"),
    .kind = DIO_KIND_ENUM,
    .flags = DIO_PROPERTY_LIVE,
    .choices = jump_keys,
    .offset = offsetof (Character, jump_key) },
  { .name = "JumpHeight",
    .label = N_ ("Jump Height"),
    .blurb = N_ ("How high one jump takes it"),
    AMOUNT (1.2, 0.01, 1e9),
    .offset = offsetof (Character, jump_height) },
  { .name = "Jumps",
    .label = N_ ("Jumps"),
    .blurb = N_ ("How often it can jump before it lands. 2 is a double jump"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_RANGED,
    .initial = { 1 },
    .maximum = 1000000,
    .step = 0.05,
    .offset = offsetof (Character, jumps) },
  GRAVITY_SCALE_PROPERTY (Character, 2),
  { .name = "StepHeight",
    .label = N_ ("Step Height"),
    .blurb = N_ ("The highest step that it walks up"),
    AMOUNT (0.3, 0.005, MOST_SIZE),
    .offset = offsetof (Character, step_height) },
  { .name = "SlopeLimit",
    .label = N_ ("Slope Limit"),
    .blurb = N_ ("The steepest slope that it stands on"),
    AMOUNT (45, 0.2, 89),
    .unit = "°",
    .offset = offsetof (Character, slope_limit) },
  { .name = "Height",
    .label = N_ ("Height"),
    .blurb = N_ ("Of its capsule. With 0 it fits its meshes"),
    AMOUNT (0, 0.01, 1e9),
    .offset = offsetof (Character, height) },
  { .name = "Radius",
    .label = N_ ("Radius"),
    .blurb = N_ ("Of its capsule. With 0 it fits its meshes"),
    AMOUNT (0, 0.005, 1e9),
    .offset = offsetof (Character, radius) },
  { .name = "Mass",
    .label = N_ ("Mass"),
    .blurb = N_ ("How hard it pushes bodies, and weighs on them"),
    AMOUNT (70, 0.2, MOST_MASS),
    .unit = "kg",
    .offset = offsetof (Character, mass) },
  { .name = "Forward",
    .label = N_ ("Forward"),
    .blurb = N_ ("Which way its front points, in its own axes"),
    LIVE_VECTOR (0, 0, 1),
    .offset = offsetof (Character, forward) },
  PRESENCE_PROPERTIES,
  { .name = "OnJump",
    .label = N_ ("On Jump"),
    .blurb = N_ ("What happens when it jumps"),
    DIO_ACTIONS,
    .offset = offsetof (Character, on_jump) },
  { .name = "OnLand",
    .label = N_ ("On Land"),
    .blurb = N_ ("What happens when it lands"),
    DIO_ACTIONS,
    .offset = offsetof (Character, on_land) },
  { 0 },
};

/* In the world's units, from the entity's origin. */
typedef struct {
  float bottom, height, radius;
  float up_scale, side_scale;
  Complaint complaint;
} Build;

static Build measure (Fitter *fitter, DioEntity entity, const Character *character,
                      const Stance *stance) {
  g_auto (Form) form = form_new (fitter, entity, REACH_BELOW);
  /* The bounds stand as the entity is turned, which for a model that is Z up is not as it was made.
   */
  const mat4s matrix = glms_mat4_mul (glms_quat_mat4 (stance->frame.rotation), stance->stretch);
  guint up = 1;
  vec3s scale;
  for (guint axis = 0; axis < 3; axis++)
    scale.raw[axis] = glms_vec4_norm (matrix.col[axis]);
  for (guint axis = 0; axis < 3; axis++)
    if (fabsf (matrix.col[axis].y) * scale.raw[up] > fabsf (matrix.col[up].y) * scale.raw[axis])
      up = axis;
  const vec3s half = glms_vec3_mul (form.fit.half, scale);
  const float one = half.raw[(up + 1) % 3], other = half.raw[(up + 2) % 3];
  Build build = { .up_scale = scale.raw[up],
                  .side_scale = MAX (scale.raw[(up + 1) % 3], scale.raw[(up + 2) % 3]) };
  if (!form.is_bare)
    build.bottom = glms_mat4_mulv3 (matrix, form.fit.center, 0).y - half.raw[up];
  build.height = character->height > 0 ? character->height * build.up_scale
                 : form.is_bare        ? USUAL_HEIGHT * build.up_scale
                                       : 2 * half.raw[up];
  /* The narrower side counts, since arms may be spread; but a picture has no depth at all. */
  build.radius = character->radius > 0 ? character->radius * build.side_scale
                 : form.is_bare        ? USUAL_RADIUS * build.side_scale
                                       : MAX (MIN (one, other), MAX (one, other) / 4);
  build.radius = MIN (build.radius, build.height / 2);
  if (!(fabsf (build.bottom) + build.height + build.radius <= MOST_SIZE))
    build.complaint = COMPLAINT_TOO_LARGE;
  else if (build.radius < 10 * LEAST_SIZE || glms_vec3_min (scale) == 0)
    build.complaint = COMPLAINT_NO_SIZE;
  return build;
}

static void resize (Walker *walker, const Build *build) {
  walker->lift = build->bottom + build->height / 2;
  if (walker->radius == build->radius && walker->half_height == build->height / 2)
    return;
  walker->radius = build->radius;
  walker->half_height = build->height / 2;
  walker->skin = MIN (0.02F, walker->radius / 10);
  g_clear_pointer (&walker->capsule, shape_unref);
  g_clear_pointer (&walker->inner, shape_unref);
  walker->capsule = shape_new_capsule (walker->radius, walker->half_height);
  walker->inner =
      shape_new_capsule (walker->radius - walker->skin, walker->half_height - walker->skin);
}

void character_build (World *world, Thing *thing) {
  DioScene *scene = world->scene;
  const Character *character = dio_instance_get_properties (scene, thing->head);
  const Stance stance = stance_read (scene, thing->entity);
  if (thing->walker == NULL)
    thing->walker = g_aligned_alloc0 (1, sizeof (Walker), G_ALIGNOF (Walker));
  Walker *walker = thing->walker;
  walker->animator =
      dio_entity_find_component_below (scene, thing->entity, "dio::BaseAnimatorComponent");
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Part));
  /* Its clips move its meshes, so it is not measured again without need. */
  if (thing->solid == NULL || walker->asked[0] != character->height ||
      walker->asked[1] != character->radius || !is_same_stretch (stance.stretch, thing->stretch)) {
    const Build build = measure (&world->fitter, thing->entity, character, &stance);
    complain (scene, thing->head, build.complaint);
    walker->has_size = build.complaint == COMPLAINT_NONE;
    walker->asked[0] = character->height;
    walker->asked[1] = character->radius;
    if (walker->has_size)
      resize (walker, &build);
  }
  const Part part = { walker->capsule, { GLMS_QUAT_IDENTITY, VEC3 (0, walker->lift, 0) } };
  if (walker->has_size)
    g_array_append_val (parts, part);
  Matter matter = thing_add_member (world, thing, thing->head);
  matter.family = thing->entity.slot;
  matter.friction = 0;
  complain (scene, thing->head, thing_take (world, thing, &stance, parts, &matter));
}

static float read_key (const DioScene *scene, gint32 keys, guint32 letter, const char *arrow) {
  const gboolean by_letter = keys == KEYS_BOTH || keys == KEYS_LETTERS;
  const gboolean by_arrow = keys == KEYS_BOTH || keys == KEYS_ARROWS;
  return (by_letter && dio_scene_is_key_down (scene, letter)) ||
                 (by_arrow && dio_scene_is_key_down (scene, dio_key_from_name (arrow)))
             ? 1
             : 0;
}

static vec3s read_keys (DioScene *scene, gint32 keys) {
  const float right = read_key (scene, keys, 'd', "Right") - read_key (scene, keys, 'a', "Left");
  const float ahead = read_key (scene, keys, 'w', "Up") - read_key (scene, keys, 's', "Down");
  if (right == 0 && ahead == 0)
    return GLMS_VEC3_ZERO;
  /* By the camera's X, which stays level when it looks straight down. */
  versors turn;
  dio_entity_get_rotation (scene, dio_instance_get_entity (scene, dio_scene_get_camera (scene)),
                           DIO_SPACE_WORLD, turn.raw);
  const vec3s side = get_direction (level (glms_quat_rotatev (turn, GLMS_XUP)));
  return get_direction (go_along (glms_vec3_scale (side, right), VEC3 (side.z, 0, -side.x), ahead));
}

void character_listen (World *world, Thing *thing) {
  const Character *character = dio_instance_get_properties (world->scene, thing->head);
  Walker *walker = thing->walker;
  walker->wish =
      shorten (glms_vec3_add (read_keys (world->scene, character->keys), walker->steering), 1);
  guint length;
  const DioInputEvent *events = dio_scene_get_input (world->scene, &length);
  for (guint i = 0; i < length; i++)
    if (events[i].kind == DIO_INPUT_KEY_DOWN && events[i].code != 0 &&
        events[i].code == dio_key_from_name (jump_keys[character->jump_key]))
      walker_ask_jump (walker);
}

void character_show (World *world, Thing *thing, float seconds) {
  DioScene *scene = world->scene;
  const Character *character = dio_instance_get_properties (scene, thing->head);
  const Walker *walker = thing->walker;
  dio_animator_set_pace (scene, walker->animator, walker->pace);
  float angle = walker->ground != NULL ? solid_get_spin (walker->ground->solid).y * seconds : 0;
  if (walker->wish.x != 0 || walker->wish.z != 0) {
    versors rotation;
    dio_entity_get_rotation (scene, thing->entity, DIO_SPACE_WORLD, rotation.raw);
    const vec3s front = glms_quat_rotatev (rotation, get_direction (character->forward));
    const float turn = remainderf (
        atan2f (walker->wish.x, walker->wish.z) - atan2f (front.x, front.z), 2 * GLM_PIf);
    const float most = glm_rad (character->turn_speed) * seconds;
    angle += front.x != 0 || front.z != 0 ? CLAMP (turn, -most, most) : 0;
  }
  if (fabsf (angle) > 1e-6F) {
    const versors turn = glms_quatv (angle, GLMS_YUP);
    dio_entity_offset_rotation (scene, thing->entity, DIO_SPACE_WORLD, turn.raw);
  }
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Character *character = data;
  check_presence (scene, self, &character->presence);
  check_contest (scene, self);
  dio_check_actions (scene, self, "OnJump", &character->on_jump);
  dio_check_actions (scene, self, "OnLand", &character->on_land);
  return TRUE;
}

static void guide (DioScene *scene, DioInstance self, const void *data, void *state,
                   DioGuide *guide) {
  const DioEntity entity = dio_instance_get_entity (scene, self);
  const Stance stance = stance_read (scene, entity);
  const Build build = measure (fitter_get_shared (scene), entity, data, &stance);
  if (build.complaint != COMPLAINT_NONE)
    return;
  const mat4s space = glms_translate_make (stance.frame.position);
  const vec3s center = VEC3 (0, build.bottom + build.height / 2, 0);
  dio_guide_set_space (guide, (const float *) space.raw);
  dio_guide_set_color (guide, GUIDE_COLOR (1));
  dio_guide_add_capsule (guide, center.raw, build.radius, build.height);
  const vec3s foot = VEC3 (0, build.bottom, 0);
  const vec3s front = get_direction (level (glms_quat_rotatev (
      stance.frame.rotation, get_direction (((const Character *) data)->forward))));
  const vec3s tip = go_along (foot, front, 2 * build.radius);
  dio_guide_add_arrow (guide, foot.raw, tip.raw);
  add_size_handle (guide, "Height", go_along (foot, GLMS_YUP, build.height),
                   VEC3 (0, build.up_scale, 0), build.height / build.up_scale);
  for (guint i = 0; i < 4; i++) {
    const vec3s side = glms_vec3_scale (i < 2 ? GLMS_XUP : GLMS_ZUP, i % 2 == 0 ? 1 : -1);
    add_size_handle (guide, "Radius", go_along (center, side, build.radius),
                     glms_vec3_scale (side, build.side_scale), build.radius / build.side_scale);
  }
}

const DioType character_type = {
  .name = DIO_CHARACTER_TYPE_NAME,
  .label = N_ ("Character"),
  .blurb = N_ ("Walks, climbs and jumps among colliders, steered as the camera sees it"),
  .category = N_ ("Physics"),
  .icon = "dio-gamepad-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Character),
  .state_size = sizeof (Complaints),
  .requires = NEEDS_TRANSFORM,
  .init = init,
  .update = world_update,
  .guide = guide,
};
