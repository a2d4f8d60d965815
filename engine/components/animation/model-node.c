/* dio::ModelNodeComponent: makes its entity a part of a figure, and gives its meshes their skin. */
#include "components/animation/figure.h"
#include "components/mesh-types.h"
#include "render/deformers-internal.h"
#include "scene/drive-pose-internal.h"

#include <cglm/cglm.h>

typedef struct {
  const char *model, *key;
} Node;

typedef struct {
  DioFigure *figure; /* NULL while there is no such model or node. */
  guint32 node;
  GList *link; /* Its own in the figure's `skinned`, or NULL. */
} State;

static const DioProperty properties[] = {
  { .name = "Model",
    .label = N_ ("Model"),
    .blurb = N_ ("The model that holds it"),
    .kind = DIO_KIND_RESOURCE,
    .target = "dio::Model",
    .offset = offsetof (Node, model) },
  { .name = "Node",
    .label = N_ ("Node"),
    .blurb = N_ ("The name of the node in the model; empty for its root"),
    .kind = DIO_KIND_STRING,
    .offset = offsetof (Node, key) },
  { 0 },
};

static DioInstance find_component (const DioScene *scene, DioEntity entity) {
  return dio_entity_find_component (scene, entity, DIO_MODEL_NODE_TYPE_NAME);
}

DioFigure *dio_entity_get_figure (const DioScene *scene, DioEntity entity, guint32 *node) {
  const State *state = dio_instance_get_state (scene, find_component (scene, entity));
  if (state != NULL && node != NULL)
    *node = state->node;
  return state != NULL ? state->figure : NULL;
}

/* The nearest entity upwards that stands for the model's root, or else the highest that stands for
 * any of its nodes. It goes by properties, since those above may not be initialized yet. */
static DioEntity find_top (const DioScene *scene, DioEntity entity, const char *model) {
  DioEntity top = entity;
  for (; DIO_HANDLE_IS_SET (entity); entity = dio_entity_get_parent (scene, entity)) {
    const Node *node = dio_instance_get_properties (scene, find_component (scene, entity));
    if (node == NULL || !g_str_equal (node->model, model))
      continue;
    top = entity;
    if (*node->key == '\0')
      break;
  }
  return top;
}

static gboolean hangs_as_in_model (const DioFigure *figure, guint32 node, DioEntity entity) {
  const DioScene *scene = figure->rig->scene;
  const Node *parent = dio_instance_get_properties (
      scene, find_component (scene, dio_entity_get_parent (scene, entity)));
  return parent != NULL && node > 0 &&
         g_str_equal (parent->key, figure->rig->keys[figure->rig->model->nodes[node].parent]);
}

/* Of a node's entity and a copy of it, the one counts that hangs where the node does, and then the
 * first. */
static gboolean outranks (const DioFigure *figure, guint32 node, DioEntity entity) {
  const DioEntity rival = figure->entities[node];
  if (!DIO_HANDLE_IS_SET (rival))
    return TRUE;
  const gboolean hangs_right = hangs_as_in_model (figure, node, entity);
  return hangs_right != hangs_as_in_model (figure, node, rival)
             ? hangs_right
             : dio_entity_compare (figure->rig->scene, entity, rival) < 0;
}

static const DioModelSkin *get_skin (const State *state) {
  return state->figure != NULL ? state->figure->rig->model->nodes[state->node].skin : NULL;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const Node *node = data;
  State *state = memory;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  const DioModel *model =
      dio_instance_get_model (scene, dio_instance_follow (scene, self, node->model));
  const DioInstance first = find_component (scene, entity);
  if (*node->model == '\0')
    dio_instance_warn (scene, self, "Model", "%s",
                       _ ("it names no model; importing one that has clips sets all this up"));
  if (model == NULL || !DIO_HANDLE_EQUAL (first, self))
    return TRUE;
  DioFigure *figure = dio_figure_acquire (scene, model, find_top (scene, entity, node->model));
  const guint found = GPOINTER_TO_UINT (g_hash_table_lookup (figure->rig->node_of_key, node->key));
  if (found == 0) {
    dio_instance_warn (scene, self, "Node", _ ("The model “%s” has no node named “%s”."),
                       node->model, node->key);
    dio_figure_release (figure);
    return TRUE;
  }
  *state = (State){ figure, found - 1 };
  if (outranks (figure, state->node, entity)) {
    dio_entity_drive_pose (scene, figure->entities[state->node], 0, NULL);
    dio_figure_set_entity (figure, state->node, entity);
  }
  if (get_skin (state) != NULL)
    state->link = figure->skinned = g_list_prepend (figure->skinned, GUINT_TO_POINTER (self.slot));
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *memory) {
  const State *state = memory;
  DioFigure *figure = state->figure;
  if (figure == NULL)
    return;
  const DioEntity entity = dio_instance_get_entity (scene, self);
  figure->skinned = g_list_delete_link (figure->skinned, state->link);
  if (DIO_HANDLE_EQUAL (figure->entities[state->node], entity)) {
    dio_entity_drive_pose (scene, entity, 0, NULL);
    dio_figure_set_entity (figure, state->node, (DioEntity){ 0 });
  }
  dio_figure_release (figure);
}

/* A joint that the figure lacks stays at rest in the nearest node above it that is there. */
static DioJoint find_joint (const DioFigure *figure, guint32 node, const float inverse_bind[16]) {
  const DioModelNode *nodes = figure->rig->model->nodes;
  mat4 from_mesh, pose;
  memcpy (from_mesh, inverse_bind, sizeof from_mesh);
  for (; node > 0 && !DIO_HANDLE_IS_SET (figure->entities[node]); node = nodes[node].parent) {
    dio_pose_to_matrix (&nodes[node].pose, (float *) pose);
    glm_mat4_mul (pose, from_mesh, from_mesh);
  }
  DioJoint joint = { node > 0 ? figure->entities[node] : figure->top };
  memcpy (joint.from_mesh, from_mesh, sizeof joint.from_mesh);
  return joint;
}

DioEntity dio_entity_get_skin_space (const DioScene *scene, DioEntity entity, float from_mesh[16]) {
  const State *state = dio_instance_get_state (scene, find_component (scene, entity));
  const DioModelSkin *skin = state != NULL ? get_skin (state) : NULL;
  if (skin == NULL || skin->n_joints == 0)
    return (DioEntity){ 0 };
  /* At rest all joints agree. */
  const DioModelNode *nodes = state->figure->rig->model->nodes;
  mat4 matrix, pose;
  memcpy (matrix, skin->inverse_binds, sizeof matrix);
  for (guint32 node = skin->joints[0]; node > 0; node = nodes[node].parent) {
    dio_pose_to_matrix (&nodes[node].pose, (float *) pose);
    glm_mat4_mul (pose, matrix, matrix);
  }
  memcpy (from_mesh, matrix, sizeof matrix);
  return state->figure->top;
}

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint row = 0; row < span->length; row++) {
    const State *state = dio_span_get_state (span, row);
    const DioModelSkin *skin = get_skin (state);
    if (skin == NULL)
      continue;
    g_autofree DioJoint *joints = g_new (DioJoint, skin->n_joints);
    for (gsize i = 0; i < skin->n_joints; i++)
      joints[i] = find_joint (state->figure, skin->joints[i], skin->inverse_binds + 16 * i);
    state->figure->is_drawn = TRUE;
    dio_draw_list_add_skin (list, span->entities[row], joints, skin->n_joints);
  }
}

const DioType dio_model_node_type = {
  .name = DIO_MODEL_NODE_TYPE_NAME,
  .label = N_ ("Model Node"),
  .blurb = N_ ("Says which node of a model the entity is, so that clips and skins find it"),
  .category = N_ ("Animation"),
  .icon = "dio-joint-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Node),
  .state_size = sizeof (State),
  .init = init,
  .finish = finish,
  .draw = draw,
};
