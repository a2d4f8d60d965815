/* Where the editor looks when a scene opens. */
#pragma once

#include "viewport/eye.h"

DioEye dio_choose_first_view (DioScene *scene, DioDrawList *list, guint width, guint height);
/* Around the origins of the scene's entries: something to look at where nothing is drawn. */
DioExtent dio_measure_origins (const DioScene *scene);
