/* What the editor asks of a draw list in order to place things. */
#pragma once

#include "../render/draw-list.h"

DIO_BEGIN_PUBLIC

/* As dio_draw_list_get_bounds (), without those below the entity. */
gboolean dio_draw_list_get_own_bounds (DioDrawList *list, DioEntity entity, DioBounds *bounds);
/* As dio_draw_list_get_bounds (), but tight around what is turned, at the cost of its vertices.
 * `to_space` is 16 floats from the world to the space to measure in, or NULL. */
gboolean dio_draw_list_measure (DioDrawList *list, DioEntity entity, const float *to_space,
                                DioBounds *bounds);

/* The vertex that shows nearest to a pixel, within `reach` pixels. Entities for which `is_passed`
 * says so neither count nor hide others; it may be NULL. */
gboolean dio_draw_list_pick_vertex (DioDrawList *list, const DioView *view, const float pixel[2],
                                    float reach, DioEntityFunc is_passed, gpointer user_data,
                                    float vertex[3]);

/* The light of a scene that has none then also shines beside the scene's own. */
void dio_draw_list_keep_default_light (DioDrawList *list);

/* Scenery is a still copy of what a scene drew, to show around another. This makes it of all but
 * one entity and those below it. The caller owns it, and it needs no scene. */
DioDrawList *dio_draw_list_copy_scenery (DioDrawList *list, const DioView *view,
                                         DioEntity left_out);
/* For as long as the list lasts, its scene's root draws the scenery, moved by `matrix`. */
void dio_draw_list_add_scenery (DioDrawList *list, const DioDrawList *scenery,
                                const float matrix[16]);

DIO_END_PUBLIC
