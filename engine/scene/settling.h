/* Letting entities fall into place while editing. The engine works out no motion itself: a module
 * lends it the means. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* Only the module makes these, and they never grow. */
typedef struct {
  DioEntity entity;
  float world[16];
} DioLanding;

/* Changes nothing. Returns a DioLanding for each entity that would move, parents before their
 * children, in an array that the caller frees. */
typedef GArray *(*DioSettleFunc) (DioScene *scene, const DioEntity *entities, guint length,
                                  GError **error);

/* For a module's dio_module_register (). Without one, the getter gives NULL. */
void dio_set_settle_func (DioSettleFunc func);
DioSettleFunc dio_get_settle_func (void);

DIO_END_PUBLIC
