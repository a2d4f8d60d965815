/* A frame as a texture for widgets. */
#pragma once

#include <diorama.h>
#include <gtk/gtk.h>

/* As dio_renderer_draw (), without alpha. The caller owns it; NULL if drawing fails. */
GdkTexture *dio_draw_to_texture (DioRenderer *renderer, DioDrawList *list, const DioView *view,
                                 const DioRenderOptions *options);
