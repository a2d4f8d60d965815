/* dio::MorphComponent: the weights of the morph targets of its entity's node. */
#include "components/animation/figure.h"
#include "render/deformers-internal.h"

#define MORPH_TYPE_NAME "dio::MorphComponent"

typedef struct {
  const char *name;
  float weight;
} Item;

/* One of the node's targets. */
typedef struct {
  guint item;  /* DIO_END if none names it. */
  float below; /* Its weight without an item, or before a clip drove that. */
  DioPropertyHandle handle;
} Target;

typedef struct {
  Target *targets;
  guint n_targets;
  gboolean is_driven;
} State;

static const DioModelMorphs *get_morphs (const DioScene *scene, DioInstance self) {
  guint32 node = 0;
  const DioFigure *figure =
      dio_entity_get_figure (scene, dio_instance_get_entity (scene, self), &node);
  return figure != NULL ? figure->rig->model->nodes[node].morphs : NULL;
}

static DioValue *suggest_targets (DioScene *scene, DioInstance self) {
  DioValue *names = dio_value_new_struct ();
  const DioModelMorphs *morphs = get_morphs (scene, self);
  for (guint i = 0; morphs != NULL && i < morphs->n_targets; i++)
    dio_value_set_text (names, morphs->names[i], morphs->names[i]);
  return names;
}

static const DioProperty item_members[] = {
  { .name = "Name",
    .label = N_ ("Name"),
    .blurb = N_ ("The name of the morph target in the model"),
    .kind = DIO_KIND_STRING,
    .suggest = suggest_targets,
    .offset = offsetof (Item, name) },
  { .name = "Weight",
    .label = N_ ("Weight"),
    .blurb = N_ ("How far the mesh takes that shape: 0 not at all, and 1 wholly"),
    DIO_LIVE_NUMBER (0, 0.005),
    .maximum = 1,
    .offset = offsetof (Item, weight) },
  { 0 },
};

static const DioProperty properties[] = {
  { .name = "Targets",
    .label = N_ ("Targets"),
    .blurb = N_ ("The other shapes that the mesh can take"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY,
    .members = item_members,
    .size = sizeof (Item) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const DioArray *items = data;
  State *state = memory;
  const DioModelMorphs *morphs = get_morphs (scene, self);
  if (dio_entity_get_figure (scene, dio_instance_get_entity (scene, self), NULL) == NULL)
    return TRUE;
  state->n_targets = morphs != NULL ? morphs->n_targets : 0;
  state->targets = g_new (Target, state->n_targets);
  for (guint i = 0; i < state->n_targets; i++)
    state->targets[i] = (Target){ DIO_END, morphs->weights[i] };
  for (guint i = 0; i < items->length; i++) {
    const char *name = ((const Item *) items->items)[i].name;
    guint target = i < state->n_targets && g_str_equal (morphs->names[i], name) ? i : 0;
    while (target < state->n_targets && !g_str_equal (morphs->names[target], name))
      target++;
    if (target < state->n_targets) {
      state->targets[target].item = i;
      continue;
    }
    g_autofree char *path = g_strdup_printf ("Targets/%u/Name", i);
    dio_instance_warn (scene, self, path, _ ("its node has no morph target named “%s”"), name);
  }
  return TRUE;
}

static void read_weights (const DioArray *items, const State *state, float *weights) {
  for (guint i = 0; i < state->n_targets; i++) {
    const Target *target = &state->targets[i];
    weights[i] = target->item < items->length ? ((const Item *) items->items)[target->item].weight
                                              : target->below;
  }
}

static void release (DioScene *scene, State *state) {
  for (guint i = 0; state->is_driven && i < state->n_targets; i++)
    dio_property_release (scene, state->targets[i].handle);
  state->is_driven = FALSE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  release (scene, state);
  g_free (((State *) state)->targets);
}

void dio_morph_get_weights_below (const DioScene *scene, DioEntity entity, float *weights) {
  const DioInstance self = dio_entity_find_component (scene, entity, MORPH_TYPE_NAME);
  const State *state = dio_instance_get_state (scene, self);
  if (state != NULL && !state->is_driven)
    read_weights (dio_instance_get_properties (scene, self), state, weights);
  for (guint i = 0; state != NULL && state->is_driven && i < state->n_targets; i++)
    weights[i] = state->targets[i].below;
}

static void prepare_driving (DioScene *scene, DioInstance self, State *state) {
  float weights[DIO_MAX_MODEL_MORPHS];
  read_weights (dio_instance_get_properties (scene, self), state, weights);
  for (guint i = 0; i < state->n_targets; i++) {
    Target *target = &state->targets[i];
    target->below = weights[i];
    if (target->item == DIO_END)
      continue;
    g_autofree char *path = g_strdup_printf ("Targets/%u/Weight", target->item);
    target->handle = dio_instance_resolve (scene, self, path, NULL);
  }
  state->is_driven = TRUE;
}

void dio_morph_drive (DioScene *scene, DioEntity entity, const float *weights) {
  const DioInstance self = dio_entity_find_component (scene, entity, MORPH_TYPE_NAME);
  State *state = dio_instance_get_state (scene, self);
  if (state == NULL)
    return;
  if (weights == NULL)
    release (scene, state);
  else if (!state->is_driven)
    prepare_driving (scene, self, state);
  for (guint i = 0; weights != NULL && i < state->n_targets; i++)
    dio_property_drive_number (scene, state->targets[i].handle, weights[i]);
}

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint row = 0; row < span->length; row++) {
    const State *state = dio_span_get_state (span, row);
    float weights[DIO_MAX_MODEL_MORPHS];
    read_weights (span->properties[row], state, weights);
    dio_draw_list_add_morphs (list, span->entities[row], weights, state->n_targets);
  }
}

const DioType dio_morph_type = {
  .name = MORPH_TYPE_NAME,
  .label = N_ ("Morph"),
  .blurb = N_ ("Blends the meshes of a model’s node into other shapes"),
  .category = N_ ("Animation"),
  .icon = "dio-blend-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (DioArray),
  .state_size = sizeof (State),
  .requires = DIO_NAMES (DIO_MODEL_NODE_TYPE_NAME),
  .init = init,
  .finish = finish,
  .draw = draw,
};
