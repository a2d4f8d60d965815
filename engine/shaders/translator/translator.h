/* The parts of diorama-translate. It handles one shader and ends, so it frees little. */
#pragma once

#include "shaders/wire-private.h"
#include "types/idioms-internal.h"

#include <glib/gi18n-lib.h>
#include <spirv_cross_c.h>

/* What the output calls the things that the renderer looks for. */
#define DIO_SAMPLER_PREFIX "dio_sampler_"
#define DIO_BUFFER_PREFIX "dio_buffer_"

typedef struct {
  DioShaderStage index;
  const char *source;
  GArray *words; /* SPIR-V. */

  /* The rest is made anew for each flavor of GL. */
  spvc_compiler compiler;
  spvc_resources resources;
  GString *text;
} DioStage;

/* What both stages declare, as arrays of the GVariants that wire-private.h describes. */
typedef struct {
  GPtrArray *blocks, *uniforms, *samplers, *inputs, *constants, *buffers;
  GPtrArray *layouts;  /* For each block, a string that is equal for equal declarations. */
  GHashTable *readers; /* For the name of a buffer's variable, the GLSL function that reads it. */
} DioDeclarations;

/* main.c. These end the process with a failure: at a line, and at the first line that has `word`.
 */
G_NORETURN void dio_refuse (const DioStage *stage, guint line, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
guint dio_stage_find_line (const DioStage *stage, const char *word);

/* compile.c. Makes `words`. */
void dio_stage_compile (DioStage *stage);

/* reflect.c. Lists what the stage declares, and renames it for the renderer. */
void dio_stage_reflect (const DioStage *stage, DioDeclarations *declarations);
const spvc_reflected_resource *dio_stage_list (const DioStage *stage, spvc_resource_type type,
                                               size_t *length);
DioGlslType dio_stage_get_type (const DioStage *stage, spvc_type type, const char *name);
/* 0 if it is no array. */
guint dio_stage_get_length (const DioStage *stage, spvc_type type, const char *name);
/* The index of the GVariant whose first member is `name`, or the array's length. */
guint dio_find_named (const GPtrArray *list, const char *name);

/* storage.c */
void dio_stage_reflect_buffers (const DioStage *stage, DioDeclarations *declarations);
void dio_stage_rewrite_buffers (const DioStage *stage, const DioDeclarations *declarations);

/* varyings.c. Gives the fragment stage's inputs the names of the outputs that feed them. */
void dio_stages_join (const DioStage stages[DIO_N_STAGES]);

/* rewrite.c. From what SPIRV-Cross wrote to what both flavors allow and the renderer expects. */
void dio_stage_rewrite (const DioStage *stage, const DioDeclarations *declarations);
gboolean dio_stages_reshape (const DioStage stages[DIO_N_STAGES]);
/* `replacement` may have references such as \1. Returns whether anything matched. */
gboolean dio_text_replace (GString *text, const char *pattern, const char *replacement);
/* The offset of the bracket that closes the one at `open`. */
gsize dio_text_find_closing (const GString *text, gsize open);
