/* A *figure* is one instance of a model: for each of the model's nodes, the entity that stands for
 * it. Entities say so themselves, by a dio::ModelNodeComponent, so nothing depends on their IDs,
 * names or order. A *rig* is what all figures of one model share. */
#pragma once

#include "components/animation/animation-internal.h"
#include "components/stock-private.h"

#define DIO_N_MODEL_TARGETS (DIO_MODEL_WEIGHTS + 1)

/* What one clip does to one node. */
typedef struct {
  guint32 node;
  const DioModelChannel *channels[DIO_N_MODEL_TARGETS]; /* By their target; each may be NULL. */
} DioMotion;

typedef struct {
  DioScene *scene;
  DioModel *model;
  GStrv keys;
  GHashTable *node_of_key; /* 1 more than its index. */
  DioClip *clips;
  GArray **motions;    /* For each clip its DioMotions, in the order of the nodes. */
  GHashTable *figures; /* By the slot of their top entity. */
  guint n_figures;
} DioRig;

typedef struct {
  DioRig *rig;
  DioEntity top;
  GList *skinned;    /* The slots of the instances that draw a skin from `entities`. */
  gboolean is_drawn; /* One of them has done so since that last changed. */
  guint n_users;
  DioEntity entities[]; /* { 0 } for a node that it lacks. */
} DioFigure;

/* figure.c. That of the model below `top`, which the caller releases. */
DioFigure *dio_figure_acquire (DioScene *scene, const DioModel *model, DioEntity top);
DioFigure *dio_figure_ref (DioFigure *figure);
void dio_figure_release (DioFigure *figure);
void dio_figure_set_entity (DioFigure *figure, guint32 node, DioEntity entity);

/* model-node.c. The figure that the entity is a part of, borrowed, or NULL. `node` may be NULL. */
DioFigure *dio_entity_get_figure (const DioScene *scene, DioEntity entity, guint32 *node);

/* morph.c. These serve the morph component of an entity, if it has one. The weights are in the
 * order of its node's targets. The first gives those that releasing would show. */
void dio_morph_get_weights_below (const DioScene *scene, DioEntity entity, float *weights);
/* NULL releases them. */
void dio_morph_drive (DioScene *scene, DioEntity entity, const float *weights);

/* sampling.c. `value` gets the channel's `width` numbers. */
void dio_channel_sample (const DioModelChannel *channel, double time, float *value);
/* Moves a value of that kind a share of the way to another. */
void dio_blend_towards (DioModelTarget target, guint width, float *value, const float *other,
                        float share);
