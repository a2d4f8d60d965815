#include "assets/image.h"

#include <string.h>

static const DioImage *make_chequer (void) {
  enum {
    SIDE = 128,
    SQUARE = 16
  };
  static const guint8 colors[2][4] = { { 214, 92, 196, 255 }, { 226, 222, 228, 255 } };
  guint8 *pixels = g_malloc (SIDE * SIDE * 4);
  for (guint i = 0; i < SIDE * SIDE; i++)
    memcpy (pixels + 4 * i, colors[(i % SIDE / SQUARE + i / SIDE / SQUARE) % 2], 4);
  return dio_image_new_take (pixels, SIDE, SIDE);
}

const DioImage *dio_image_get_stand_in (void) {
  static const DioImage *chequer;
  if (g_once_init_enter (&chequer))
    g_once_init_leave (&chequer, make_chequer ());
  return chequer;
}
