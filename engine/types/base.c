#include "types/base.h"

G_DEFINE_QUARK (dio - error - quark, dio_error)
