/* The messages to the parent process; see assets/wire-private.h. */
#pragma once

#include "assets/wire-private.h"

#include <glib/gi18n-lib.h>

/* Takes standard output for itself, so that nothing a parser prints gets in between. */
void dio_output_open (void);
void dio_output_progress (double fraction);
void dio_output_source (const char *path);
/* Names something that the file holds and the model lacks. Each sentence is sent once. */
void dio_output_omission (const char *format, ...) G_GNUC_PRINTF (1, 2);
G_NORETURN void dio_output_fail (const char *reason);
G_NORETURN void dio_output_fail_for_memory (void);

/* These return the index of what they sent. They make names UTF-8, and unique where need be. */
guint32 dio_output_texture (const DioModelTexture *texture);
guint32 dio_output_material (const DioModelMaterial *material);
guint32 dio_output_part (const DioModelPart *part);
guint32 dio_output_node (const DioModelNode *node);

/* These name nodes that have been sent. `users` holds the guint32 of those that have the skin. */
void dio_output_skin (const DioModelSkin *skin, const GArray *users);
void dio_output_morphs (guint32 node, const DioModelMorphs *morphs);
void dio_output_clip (const DioModelClip *clip);
void dio_output_camera (const DioModelCamera *camera);
void dio_output_light (const DioModelLight *light);
