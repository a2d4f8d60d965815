/* What the types that derive from nap::PolyLine share. Not part of the public API. */
#pragma once

#include "components/mesh-types.h"

#define DIO_POLYLINE_TYPE_NAME "nap::PolyLine"

/* Their properties begin with these. */
typedef struct {
  float color[4];
  gint32 usage;
} DioPolyLine;
