/* What each node of a model is as an entity with components. */
#include "assets/node-keys-internal.h"
#include "models/writer-private.h"
#include "scene/transform-internal.h"
#include "types/builtin-private.h"

#define MODEL_NODE_TYPE "dio::ModelNodeComponent"
#define ANIMATOR_TYPE "dio::AnimatorComponent"

/* A light falls off as 1 / (1 + this × distance²), which past a few centimeters is the inverse
 * square that the formats mean. */
#define STEEP_ATTENUATION 100.0F
#define FAR_WITHOUT_LIMIT 10000.0F

/* Its ID is that of the entity, then `suffix`. Borrowed from the entity. */
static DioValue *add_component (DioModelWriter *writer, DioValue *entity, const char *type_name,
                                const char *suffix) {
  g_autofree char *name = g_strconcat (dio_value_get_text (entity, "mID"), suffix, NULL);
  DioValue *component = dio_model_writer_create (writer, type_name, name, "");
  dio_value_append (dio_value_get_child (entity, "Components"), component);
  return component;
}

static void add_transform (DioModelWriter *writer, DioValue *entity, const DioPose *pose) {
  const DioTransformNumbers numbers = dio_transform_from_pose (pose, &DIO_TRANSFORM_IDENTITY, 0);
  DioValue *transform = add_component (writer, entity, DIO_TRANSFORM_TYPE, "Transform");
  dio_value_put (transform, "Properties/Translate", dio_value_new_vector (numbers.translate, 3));
  dio_value_put (transform, "Properties/Rotate", dio_value_new_vector (numbers.rotate, 3));
  dio_value_put (transform, "Properties/Scale", dio_value_new_vector (numbers.scale, 3));
}

/* One of several is named after its material. */
static void add_renderer (DioModelWriter *writer, DioValue *entity, const DioModelNode *node,
                          guint32 part) {
  const guint32 material = writer->model->parts[part].material;
  const gboolean tells = node->n_parts > 1 && material != DIO_MODEL_NONE;
  g_autofree char *suffix =
      g_strconcat (tells ? writer->model->materials[material].name : "", "Renderer", NULL);
  DioValue *renderer = add_component (writer, entity, "nap::RenderableMeshComponent", suffix);
  dio_value_set_text (renderer, "Mesh", writer->meshes[part]);
  if (material != DIO_MODEL_NONE)
    dio_value_put (renderer, "MaterialInstance/Material",
                   dio_value_new_string (writer->materials[material]));
}

static void add_camera (DioModelWriter *writer, DioValue *entity, const DioModelCamera *from) {
  DioValue *camera = add_component (
      writer, entity,
      from->orthographic ? "nap::OrthoCameraComponent" : "nap::PerspCameraComponent", "Camera");
  DioValue *lens = dio_value_get_child (camera, "Properties");
  dio_value_put (lens, "NearClippingPlane", dio_value_new_float (from->near));
  dio_value_put (lens, "FarClippingPlane",
                 dio_value_new_float (from->far > 0 ? from->far : from->near + FAR_WITHOUT_LIMIT));
  if (!from->orthographic) {
    dio_value_put_number (lens, "FieldOfView", from->field_of_view);
    return;
  }
  dio_value_set_text (lens, "Mode", "Custom");
  dio_value_put_number (lens, "LeftPlane", -from->half_size[0]);
  dio_value_put_number (lens, "RightPlane", from->half_size[0]);
  dio_value_put_number (lens, "BottomPlane", -from->half_size[1]);
  dio_value_put_number (lens, "TopPlane", from->half_size[1]);
}

/* An intensity of 1 shows a surface's own color, for which it takes π lux. */
static void add_light (DioModelWriter *writer, DioValue *entity, const DioModelLight *from) {
  static const char *const types[] = { "nap::DirectionalLightComponent", "nap::PointLightComponent",
                                       "nap::SpotLightComponent" };
  DioValue *light = add_component (writer, entity, types[from->kind], "Light");
  const gboolean fades = from->kind != DIO_MODEL_LIGHT_DIRECTIONAL;
  dio_value_put_color (light, "Color", from->color);
  dio_value_put_number (light, "Intensity",
                        MIN (from->intensity, 1e30F) / (float) G_PI *
                            (fades ? STEEP_ATTENUATION : 1));
  if (fades)
    dio_value_put_number (light, "Attenuation", STEEP_ATTENUATION);
  if (fades && from->range > 0)
    dio_value_put_number (light, "Range", from->range);
  if (from->kind == DIO_MODEL_LIGHT_SPOT && from->outer_angle > 0) {
    dio_value_put_number (light, "Angle", 2 * from->outer_angle);
    dio_value_put_number (light, "Falloff", 1 - from->inner_angle / from->outer_angle);
  }
}

static void add_morph (DioModelWriter *writer, DioValue *entity, const DioModelMorphs *morphs) {
  DioValue *morph = add_component (writer, entity, "dio::MorphComponent", "Morph");
  for (guint i = 0; i < morphs->n_targets; i++) {
    DioValue *target = dio_value_new_struct ();
    dio_value_set_text (target, "Name", morphs->names[i]);
    dio_value_set_member (target, "Weight", dio_value_new_float (morphs->weights[i]));
    dio_value_append (dio_value_get_child (morph, "Targets"), target);
  }
}

static void add_model_node (DioModelWriter *writer, DioValue *entity, const char *key) {
  DioValue *node = add_component (writer, entity, MODEL_NODE_TYPE, "Node");
  dio_value_set_text (node, "Model", writer->file);
  dio_value_set_text (node, "Node", key);
}

/* Where nothing moves or bends, entities need not say which nodes they are. */
static void add_animation (DioModelWriter *writer, DioValue *const *entities) {
  const DioModel *model = writer->model;
  gboolean moves = model->n_clips + model->n_skins > 0;
  for (guint i = 0; i < model->n_nodes; i++)
    moves |= model->nodes[i].morphs != NULL;
  g_auto (GStrv) keys = moves ? dio_model_list_node_keys (model) : NULL;
  for (guint i = 0; moves && i < model->n_nodes; i++) {
    add_model_node (writer, entities[i], keys[i]);
    if (model->nodes[i].morphs != NULL)
      add_morph (writer, entities[i], model->nodes[i].morphs);
  }
  if (model->n_clips > 0)
    add_component (writer, entities[0], ANIMATOR_TYPE, "Animator");
}

void dio_model_lift_animation (DioModelWriter *writer, DioValue *root, DioValue *above) {
  DioValue *components = dio_value_get_child (root, "Components"), *animator = NULL;
  DIO_VALUE_FOREACH (component, components) {
    const char *type_name = dio_value_get_text (component, "Type");
    if (g_str_equal (type_name, ANIMATOR_TYPE))
      animator = (DioValue *) component;
    if (!g_str_equal (type_name, MODEL_NODE_TYPE))
      continue;
    dio_value_set_text ((DioValue *) component, "Node", DIO_LOWERED_ROOT_KEY);
    add_model_node (writer, above, "");
  }
  if (animator == NULL)
    return;
  dio_value_free (dio_value_detach (components, animator));
  add_component (writer, above, ANIMATOR_TYPE, "Animator");
}

DioValue *dio_model_write_node (DioModelWriter *writer, const DioModelNode *node) {
  const gboolean named = node->name[0] != '\0';
  DioValue *entity = dio_model_writer_create (writer, DIO_ENTITY_TYPE,
                                              named ? node->name : writer->model->nodes[0].name,
                                              named ? "" : "Node");
  add_transform (writer, entity, &node->pose);
  for (guint i = 0; i < node->n_parts; i++)
    add_renderer (writer, entity, node, node->parts[i]);
  return entity;
}

DioValue *dio_model_write_entities (DioModelWriter *writer) {
  const DioModel *model = writer->model;
  DioValue *all = dio_value_new_array ();
  g_autofree DioValue **entities = g_new0 (DioValue *, model->n_nodes);
  for (guint i = 0; i < model->n_nodes; i++) {
    dio_value_append (all, entities[i] = dio_model_write_node (writer, &model->nodes[i]));
    if (i > 0)
      dio_value_append (dio_value_get_child (entities[model->nodes[i].parent], "Children"),
                        dio_value_new_string (dio_value_get_text (entities[i], "mID")));
  }
  for (guint i = 0; i < model->n_cameras; i++)
    add_camera (writer, entities[model->cameras[i].node], &model->cameras[i]);
  for (guint i = 0; i < model->n_lights; i++)
    add_light (writer, entities[model->lights[i].node], &model->lights[i]);
  add_animation (writer, entities);
  return all;
}
