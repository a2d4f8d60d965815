#include "scene/settling.h"

static DioSettleFunc settle_func;

void dio_set_settle_func (DioSettleFunc func) {
  settle_func = func;
}

DioSettleFunc dio_get_settle_func (void) {
  return settle_func;
}
