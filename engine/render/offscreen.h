/* Pictures without a display. GL runs on a thread of its own while the caller waits, so the
 * caller's current context is never touched. */
#pragma once

#include "../render/renderer.h"

DIO_BEGIN_PUBLIC

typedef struct DioOffscreen DioOffscreen;

typedef enum {
  DIO_GL_ANY, /* As DIORAMA_GL says ("gl" or "gles"), or else the first of the two that works. */
  DIO_GL_DESKTOP,
  DIO_GL_ES,
} DioGlApi;

/* Makes a context, which is slow: keep it for all pictures. The caller owns it. */
DioOffscreen *dio_offscreen_new (DioGlApi api, GError **error);
/* Frees the context, and ends its thread. */
void dio_offscreen_free (DioOffscreen *offscreen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioOffscreen, dio_offscreen_free)
/* GL's names for its version and its device. Borrowed. */
const char *dio_offscreen_get_description (const DioOffscreen *offscreen);

/* As dio_renderer_draw (). The caller owns the image. */
DioImage *dio_offscreen_render (DioOffscreen *offscreen, DioDrawList *list, const DioView *view,
                                const DioRenderOptions *options, DioRenderStats *stats,
                                GError **error);

DIO_END_PUBLIC
