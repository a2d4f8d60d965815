/* What diorama-import writes to its standard output: messages, each a header and `length` bytes.
 * Both ends are built together, so numbers and structs travel as they lie in memory. */
#pragma once

#include "assets/model.h"

typedef enum {
  DIO_WIRE_PROGRESS, /* A double. */
  DIO_WIRE_SOURCE,   /* The path of a file that it tried to open. */
  DIO_WIRE_FAILURE,  /* Why it gives up, as text. */
  DIO_WIRE_TEXTURE,  /* The rest are serialised GVariants. Each names only what came before. */
  DIO_WIRE_MATERIAL,
  DIO_WIRE_PART,
  DIO_WIRE_NODE,
  DIO_WIRE_SKIN,
  DIO_WIRE_MORPHS,
  DIO_WIRE_CLIP,
  DIO_WIRE_CAMERA,
  DIO_WIRE_LIGHT,
  DIO_WIRE_OMISSION,
  DIO_WIRE_N_KINDS,
} DioWireKind;

typedef struct {
  guint32 kind, length;
} DioWireHeader;

/* Name, path, width, height, pixels. */
#define DIO_WIRE_TEXTURE_TYPE "(sayuuay)"
/* Name, DioModelSurface, DioModelDetails. */
#define DIO_WIRE_MATERIAL_TYPE "(sayay)"
/* Name, material, DioPrimitive, DioVertex array, indices, and each stream's name, length and
 * floats. */
#define DIO_WIRE_PART_TYPE "(suuauaua(suau))"
/* Name, parent, DioPose, parts. */
#define DIO_WIRE_NODE_TYPE "(suayau)"
/* Name, joints, the floats of the inverse bind matrices, the nodes that have it. */
#define DIO_WIRE_SKIN_TYPE "(sauauau)"
/* No name, node, the targets' names, the floats of their weights. */
#define DIO_WIRE_MORPHS_TYPE "(suasau)"
/* Name, and each channel's node, DioModelTarget, DioModelInterpolation, times and values. */
#define DIO_WIRE_CLIP_TYPE "(sa(uuuauau))"
/* No name, and a DioModelCamera or a DioModelLight. */
#define DIO_WIRE_STRUCT_TYPE "(say)"
/* The sentence. */
#define DIO_WIRE_OMISSION_TYPE "(s)"

/* Tangents included. */
static inline gsize dio_channel_count_values (const DioModelChannel *channel) {
  return (gsize) channel->n_keys * (channel->interpolation == DIO_MODEL_CUBIC ? 3 : 1);
}

/* The exit status after running out of memory, when there is none left for a message. */
#define DIO_WIRE_EXIT_MEMORY 3

/* Collects a model from messages, and trusts none of them. */
typedef struct DioModelBuilder DioModelBuilder;
DioModelBuilder *dio_model_builder_new (const char *path);
gboolean dio_model_builder_add (DioModelBuilder *builder, DioWireKind kind, GBytes *message,
                                GError **error);
/* Returns a reference, or NULL for a model without a root. */
DioModel *dio_model_builder_finish (DioModelBuilder *builder, GError **error);
void dio_model_builder_free (DioModelBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioModelBuilder, dio_model_builder_free)

/* Sets the error for output that breaks these rules. Returns FALSE. */
gboolean dio_wire_reject (GError **error);
