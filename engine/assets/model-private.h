/* What model.c and model-motion.c share to build a model from the importer's messages. */
#pragma once

#include "assets/assets-private.h"
#include "assets/wire-private.h"

#include <math.h>

/* A model is its own builder; `model` points into the arrays once it is finished. */
struct DioModelBuilder {
  DioModel model;
  GArray *nodes, *parts, *materials, *textures, *skins, *clips, *cameras, *lights;
  GPtrArray *omissions;
  GArray *depths;        /* Of each node. */
  GArray *joints_needed; /* Of each part: 1 more than its highest joint, or 0. */
  GHashTable *part_names, *texture_names, *clip_names,
      *skin_of_node; /* To 1 more than the index. */
  GStringChunk *strings;
  GPtrArray *blocks;
};

/* A copy that lasts as long as the model. */
gpointer dio_model_builder_keep (DioModelBuilder *builder, gconstpointer bytes, gsize size);

/* These borrow from `message`, which is serialised. */
gconstpointer dio_wire_get_array (GVariant *message, gsize member, gsize item_size, gsize *length);
gboolean dio_wire_get_struct (GVariant *message, gsize member, gpointer out, gsize size);
guint32 dio_wire_get_number (GVariant *message, gsize member);
gboolean dio_wire_all_within (const float *numbers, guint length, float minimum, float maximum);

/* model-motion.c */
/* Whether its joints, weights and morph targets are as model.h promises. */
gboolean dio_mesh_check_motion (const DioMesh *mesh, guint *joints_needed);
gboolean dio_model_builder_add_skin (DioModelBuilder *builder, const char *name, GVariant *message,
                                     GError **error);
gboolean dio_model_builder_add_morphs (DioModelBuilder *builder, const char *name,
                                       GVariant *message, GError **error);
gboolean dio_model_builder_add_clip (DioModelBuilder *builder, const char *name, GVariant *message,
                                     GError **error);
