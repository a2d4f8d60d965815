/* What the library and diorama-translate say to each other: one GVariant each way.
 *
 * The request is the text of the two stages, with their includes in place and without comments. */
#pragma once

#include "shaders/shader-internal.h"

#define DIO_REQUEST_FORMAT "(ss)"

/* A failure has the stage, the line in its text or 0, and the cause. */
#define DIO_FAILURE_FORMAT "(uus)"

/* Each member of the translation, in order. */
#define DIO_TEXTS_FORMAT "as"          /* By flavor, then by stage. */
#define DIO_BLOCK_FORMAT "(su)"        /* Name and size. */
#define DIO_UNIFORM_FORMAT "(sau)"     /* The path, and a DioUniformWords. */
#define DIO_SAMPLER_FORMAT "(sbbu)"    /* Of a DioSamplerSlot. */
#define DIO_INPUT_FORMAT "(syy)"       /* Of a DioShaderInput. */
#define DIO_CONSTANT_FORMAT "(sybu)"   /* Of a DioShaderConstant. */
#define DIO_BUFFER_FORMAT "(sa(syyy))" /* Of a DioBufferSlot, with its fields. */
#define DIO_TRANSLATION_FORMAT                                                                     \
  "(" DIO_TEXTS_FORMAT "a" DIO_BLOCK_FORMAT "a" DIO_UNIFORM_FORMAT "a" DIO_SAMPLER_FORMAT          \
  "a" DIO_INPUT_FORMAT "a" DIO_CONSTANT_FORMAT "a" DIO_BUFFER_FORMAT "b)"

/* One array reads much faster than as many members, and a shader with lights has hundreds. */
typedef struct {
  guint32 block, scalar, rows, columns, length, offset, stride;
} DioUniformWords;

/* The exit status that says that the answer is a failure. */
#define DIO_EXIT_REFUSED 3
#define DIO_TRANSLATION_SECONDS 20

/* Stands in each text where the renderer puts its own declarations. */
#define DIO_PRELUDE_MARK "// prelude"

#define DIO_MAX_BLOCKS 12
#define DIO_MAX_BLOCK_SIZE 65536
#define DIO_MAX_SAMPLER_LENGTH 32
/* The other four attributes that every driver has are the instance's. */
#define DIO_MAX_SHADER_INPUTS 12
