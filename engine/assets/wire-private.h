/* What diorama-import writes to its standard output: messages, each a header and `length` bytes.
 * Both ends are built together, so numbers and structs travel as they lie in memory. */
#pragma once

#include "assets/model.h"

typedef enum {
  DIO_WIRE_PROGRESS, /* A double. */
  DIO_WIRE_SOURCE,   /* The path of a file that it tried to open. */
  DIO_WIRE_FAILURE,  /* Why it gives up, as text. */
  DIO_WIRE_TEXTURE,  /* These four are serialised GVariants. Each names only what came before. */
  DIO_WIRE_MATERIAL,
  DIO_WIRE_PART,
  DIO_WIRE_NODE,
} DioWireKind;

typedef struct {
  guint32 kind, length;
} DioWireHeader;

/* Name, path, width, height, pixels. */
#define DIO_WIRE_TEXTURE_TYPE "(sayuuay)"
/* Name, DioModelSurface. */
#define DIO_WIRE_MATERIAL_TYPE "(say)"
/* Name, material, DioPrimitive, DioVertex array, indices. */
#define DIO_WIRE_PART_TYPE "(suuauau)"
/* Name, parent, DioPose, parts. */
#define DIO_WIRE_NODE_TYPE "(suayau)"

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
