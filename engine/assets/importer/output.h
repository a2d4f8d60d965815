/* The messages to the parent process; see assets/wire-private.h. */
#pragma once

#include "assets/wire-private.h"

#include <glib/gi18n-lib.h>

/* Takes standard output for itself, so that nothing a parser prints gets in between. */
void dio_output_open (void);
void dio_output_progress (double fraction);
void dio_output_source (const char *path);
G_NORETURN void dio_output_fail (const char *reason);
G_NORETURN void dio_output_fail_for_memory (void);

/* These return the index of what they sent. They make names UTF-8, and unique where need be. */
guint32 dio_output_texture (const DioModelTexture *texture);
guint32 dio_output_material (const DioModelMaterial *material);
guint32 dio_output_part (const DioModelPart *part);
guint32 dio_output_node (const DioModelNode *node);
