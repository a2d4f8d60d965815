/* Which guides the viewport shows, and where their handles lie in the picture. */
#pragma once

#include "render/guide-internal.h"
#include "viewport/stage.h"

/* Of a larger selection, only the primary entity shows its icon, its guides and its links. */
#define DIO_MOST_DETAILED 6

/* It stays the same handle for as long as the guide does not change. { 0 } is none. */
typedef struct {
  DioInstance instance;
  guint index; /* Among the handles of its guide. */
  vec2s pixel;
} DioShownHandle;

/* The DioEntity of each selected instance that shows its details. `templates` is as for
 * dio_stage_list_selected (). The caller frees the array. */
GArray *dio_list_detailed (const DioStage *stage, gboolean templates);
/* The DioInstance of each whose type has DIO_TYPE_ALWAYS_GUIDES. The caller frees the array. */
GArray *dio_list_always_guided (const DioScene *scene);
/* NULL if it is hidden, or is the camera that is looked through. The caller owns it. */
DioGuide *dio_stage_make_guide (DioStage *stage, const DioView *view, DioInstance instance,
                                gboolean is_selected);
/* The DioShownHandle of each that can be dragged. The caller frees the array. */
GArray *dio_list_handles (DioStage *stage, const DioView *view);
/* The nearest to a pixel, if one is near. */
DioShownHandle dio_find_handle (DioStage *stage, vec2s pixel);
/* In the world. */
vec3s dio_placed_handle_locate (const DioPlacedHandle *placed);
