#include "viewport/copies.h"

#include "commands/curve-edits.h"
#include "commands/selection.h"
#include "edits/edits-internal.h"
#include "edits/placing-internal.h"
#include "render/draw-list-internal.h"
#include "structure/audience-internal.h"
#include "types/idioms-internal.h"
#include "viewport/manipulation.h"

#include <glib/gi18n.h>

/* Below an entity, each plain copy rewrites that entity's text. */
#define MOST_PLAIN_COPIES 10000
#define MOST_PLAIN_CHILDREN 400

static mat4s rotation_from_degrees (const float degrees[3]) {
  versors rotation;
  dio_rotation_from_degrees (degrees, rotation.raw);
  return glms_quat_mat4 (rotation);
}

DioCopies dio_suggest_copies (DioStage *stage, DioEntity original) {
  const DioStance stance = dio_read_stance (stage->session, original);
  const guint axis = dio_stage_get_grid_axis (stage);
  DioCopies copies = { .columns = 5, .rows = 5, .spacing = { 1, 1 } };
  /* On the ground, a row of walls runs along the wall. */
  const vec3s right = dio_mat4_get_column (rotation_from_degrees (stance.rotate.raw), 0);
  if (axis != 1)
    copies.plane = DIO_VEC3 (-90, axis == 0 ? 90 : 0, 0);
  else if (fabsf (right.y) < 0.99f)
    copies.plane.y = dio_round_to_step (glm_deg (atan2f (-right.z, right.x)), 0.001);
  const mat4s to_plane =
      glms_mat4_inv (glms_mat4_mul (stance.parent, rotation_from_degrees (copies.plane.raw)));
  DioBounds bounds;
  if (!dio_draw_list_measure (stage->edited_list, original, (const float *) to_plane.raw, &bounds))
    return copies;
  const float sizes[] = { bounds.max[0] - bounds.min[0], bounds.max[2] - bounds.min[2] };
  const float larger = MAX (sizes[0], sizes[1]);
  for (guint i = 0; i < 2 && larger > 0; i++)
    copies.spacing[i] = dio_round_to_step (sizes[i] > larger / 1000 ? sizes[i] : larger,
                                           dio_decimal_step (larger / 5000));
  return copies;
}

static gboolean lies_outside (const DioScene *scene, DioEntity entity, const DioPlace *top) {
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, entity);
  return place != NULL && !dio_place_contains (top, place);
}

static gboolean has_link_across (const DioScene *scene, DioEntity entity, const DioPlace *top) {
  g_autoptr (GArray) links = dio_entity_list_incoming (scene, entity);
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    g_autoptr (GArray) own =
        dio_instance_list_links (scene, dio_entity_get_component (scene, entity, i));
    g_array_append_vals (links, own->data, own->len);
  }
  DIO_ARRAY_FOREACH (const DioLink, link, links)
    if (link->kind != DIO_KIND_RESOURCE &&
        (lies_outside (scene, link->entity, top) ||
         lies_outside (scene, dio_instance_get_entity (scene, link->owner), top)))
      return TRUE;
  for (guint i = 0; i < dio_entity_get_n_children (scene, entity); i++)
    if (has_link_across (scene, dio_entity_get_child (scene, entity, i), top))
      return TRUE;
  return FALSE;
}

/* `own` is the same part in the template by itself. An agent has a position and a turn of its own.
 */
static gboolean differs_from_template (const DioPlace *place, const DioPlace *own) {
  const DioObject *template = dio_place_get_object (own);
  if (template == NULL)
    return FALSE;
  const DioObject *posed = dio_place_get_depth (own) == 0
                               ? dio_template_find_component (template, DIO_TRANSFORM_TYPE_NAME)
                               : NULL;
  const DioTransformNumbers mine = dio_place_read_transform (place),
                            usual = dio_place_read_transform (own);
  gboolean differs =
      mine.uniform_scale != usual.uniform_scale ||
      !glms_vec3_eqv (dio_vec3_from_floats (mine.scale), dio_vec3_from_floats (usual.scale));
  for (guint i = 0; !differs && i < dio_template_get_n_components (template); i++) {
    const DioObject *component = dio_template_get_component (template, i);
    g_autoptr (DioValue) here = dio_object_read_effective (component, place);
    g_autoptr (DioValue) there = dio_object_read_effective (component, own);
    differs = component != posed && !dio_value_equal (here, there);
  }
  for (guint i = 0; !differs && i < dio_template_get_n_children (template); i++) {
    g_autoptr (DioPlace) child = dio_place_new_child (place, i);
    g_autoptr (DioPlace) own_child = dio_place_new_child (own, i);
    differs = differs_from_template (child, own_child);
  }
  return differs;
}

const char *dio_find_crowd_obstacle (DioSession *session, DioEntity original) {
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, original);
  g_autoptr (DioPlace) own = dio_place_new (dio_place_get_object (place));
  if (dio_document_get_audience (dio_session_get_document (session)) == DIO_AUDIENCE_NAP)
    return _ ("NAP has no crowds.");
  if (dio_template_is_unnamed (dio_place_get_object (place)) || differs_from_template (place, own))
    return _ ("A crowd would lose the overrides.");
  return has_link_across (scene, original, place) ? _ ("A crowd would lose the links.") : NULL;
}

/* Without the digits that the turns have added. */
static DioValue *new_direction (mat4s turn, guint column, float sign) {
  vec3s direction = dio_mat4_get_column (turn, column);
  for (guint axis = 0; axis < 3; axis++)
    direction.raw[axis] = dio_round_to_step (sign * direction.raw[axis], 1e-6);
  return dio_value_new_vector (direction.raw, 3);
}

static DioValue *describe_layout (const DioCopies *copies, const DioTransformNumbers *original) {
  const mat4s turn = glms_mat4_mul (glms_mat4_transpose (rotation_from_degrees (copies->plane.raw)),
                                    rotation_from_degrees (original->rotate));
  DioValue *layout = dio_value_new_struct ();
  if (copies->is_ring) {
    dio_value_set_member (layout, "NumberOfAgents", dio_value_new_int (copies->columns));
    dio_value_set_member (layout, "Radius", dio_value_new_float (copies->spacing[0]));
  } else {
    dio_value_set_member (layout, "Columns", dio_value_new_int (copies->columns));
    dio_value_set_member (layout, "Rows", dio_value_new_int (copies->rows));
    dio_value_set_member (layout, "Spacing", dio_value_new_vector (copies->spacing, 2));
    dio_value_set_member (layout, "Centered", dio_value_new_bool (FALSE));
  }
  dio_value_set_member (layout, "Direction", new_direction (turn, 2, -1));
  dio_value_set_member (layout, "UpVector", new_direction (turn, 1, 1));
  return layout;
}

/* It is in no scene yet, and has the original's position. Borrowed. */
static DioObject *make_crowd (DioDocument *document, DioObject *template, const DioCopies *copies,
                              const DioTransformNumbers *original, GError **error) {
  const char *id = dio_object_get_id (template);
  g_autofree char *name = g_strndup (id, dio_id_find_tag (id) - id);
  /* Translators: the ID of an entity that holds copies of the template %s. */
  g_autofree char *stem = g_strdup_printf (_ ("%sCopies"), name);
  DioSubject group = { 0 };
  DioObject *crowd =
      dio_make_crowd (document, stem, copies->is_ring ? DIO_CROWD_IN_RING : DIO_CROWD_IN_GRID,
                      &group.object, error);
  if (crowd == NULL)
    return NULL;
  g_autoptr (DioValue) layout = describe_layout (copies, original);
  DIO_VALUE_FOREACH (member, layout) {
    g_autofree char *path = g_strconcat ("Modules/0/", dio_value_get_key (member), NULL);
    g_autoptr (DioValue) value = dio_value_copy (member);
    if (!dio_edit_set (&group, path, value, error))
      return NULL;
  }
  DioTransformNumbers pose = DIO_TRANSFORM_IDENTITY;
  memcpy (pose.translate, original->translate, sizeof pose.translate);
  memcpy (pose.rotate, copies->plane.raw, sizeof pose.rotate);
  g_autoptr (DioPlace) own = dio_place_new (crowd);
  return dio_edit_insert_item (&group, "AgentTypes", DIO_END, NULL, error) &&
                 dio_edit_link (&group, "AgentTypes/0/Entity", template, NULL, error) &&
                 dio_edit_set_transform (own, DIO_SCOPE_TEMPLATE, &DIO_TRANSFORM_IDENTITY, &pose,
                                         error)
             ? crowd
             : NULL;
}

static gboolean put_crowd (const DioPlace *original, const DioCopies *copies, GPtrArray *made,
                           DioDocument *document, GError **error) {
  const DioTransformNumbers numbers = dio_place_read_transform (original);
  g_autoptr (DioPlace) parent = dio_place_new_parent (original);
  DioObject *crowd =
      make_crowd (document, dio_place_get_object (original), copies, &numbers, error);
  g_ptr_array_add (made, dio_place_copy (original));
  return crowd != NULL && dio_edit_remove (made, NULL, error) &&
         dio_edit_add_child (dio_place_get_object (parent), crowd,
                             dio_place_get_position (original), error);
}

/* The DioTransformNumbers of each copy. The layouts work them out in a document of their own, since
 * the real one may not hold a crowd. The caller frees the array. */
static GArray *lay_out (const DioCopies *copies, const DioTransformNumbers *original,
                        GError **error) {
  g_autoptr (DioDocument) scratch = dio_document_new ();
  dio_document_begin (scratch, "");
  DioObject *template = dio_edit_create (scratch, "nap::Entity", NULL, NULL, error);
  DioObject *crowd = template ? make_crowd (scratch, template, copies, original, error) : NULL;
  if (!dio_document_end (scratch, crowd != NULL))
    return NULL;
  g_autoptr (DioScene) scene = dio_scene_new (scratch, crowd);
  const DioEntity group = dio_entity_get_child (scene, dio_scene_get_root (scene), 0);
  const DioPose near = dio_transform_to_pose (original);
  GArray *poses = g_array_new (FALSE, FALSE, sizeof (DioTransformNumbers));
  for (guint i = 0; i < dio_entity_get_n_children (scene, group); i++) {
    const DioEntity agent = dio_entity_get_child (scene, group, i);
    DioPose pose = near;
    dio_entity_get_position (scene, agent, DIO_SPACE_WORLD, pose.translation);
    if (copies->is_ring)
      dio_entity_get_rotation (scene, agent, DIO_SPACE_WORLD, pose.rotation);
    const DioTransformNumbers numbers =
        dio_transform_from_pose (&pose, original,
                                 1e-6 * (glms_vec3_norm (dio_vec3_from_floats (pose.translation)) +
                                         fabsf (copies->spacing[0])));
    g_array_append_val (poses, numbers);
  }
  return poses;
}

static gboolean put_instances (const DioPlace *original, const DioCopies *copies, GPtrArray *made,
                               GError **error) {
  g_autoptr (DioPlace) parent = dio_place_new_parent (original);
  const guint most = dio_object_get_role (dio_place_get_object (parent)) == DIO_ROLE_SCENE
                         ? MOST_PLAIN_COPIES
                         : MOST_PLAIN_CHILDREN;
  if ((guint64) copies->columns * copies->rows > most)
    return dio_fail (error, DIO_ERROR_REFUSED,
                     _ ("At most %u plain instances can be made here at once."), most);
  const DioTransformNumbers before = dio_place_read_transform (original);
  g_autoptr (GArray) poses = lay_out (copies, &before, error);
  if (poses == NULL)
    return FALSE;
  g_ptr_array_add (made, dio_place_copy (original));
  while (made->len < poses->len) {
    g_autoptr (GPtrArray) last = g_ptr_array_new ();
    g_ptr_array_add (last, made->pdata[made->len - 1]);
    GPtrArray *next = dio_edit_repeat (last, error);
    if (next == NULL)
      return FALSE;
    g_ptr_array_extend_and_steal (made, next);
  }
  for (guint i = 0; i < poses->len; i++)
    if (!dio_edit_place (made->pdata[i], DIO_SCOPE_INSTANCE, NULL,
                         &g_array_index (poses, DioTransformNumbers, i), error))
      return FALSE;
  return TRUE;
}

gboolean dio_put_copies (DioSession *session, const DioPlace *original, const DioCopies *copies) {
  DioDocument *document = dio_session_get_document (session);
  g_autofree char *label = g_strdup_printf (
      _ ("Make Copies of “%s”"), dio_template_get_name (dio_place_get_object (original)));
  g_autoptr (GPtrArray) made = dio_place_array_new ();
  g_autoptr (GError) error = NULL;
  dio_document_begin (document, label);
  dio_document_end (document, copies->is_plain
                                  ? put_instances (original, copies, made, &error)
                                  : put_crowd (original, copies, made, document, &error));
  if (error == NULL)
    dio_session_select_places (session, made);
  return dio_session_report (session, error);
}
