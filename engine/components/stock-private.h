/* What the file of every stock type needs. */
#pragma once

#include "diorama.h"
#include "scene/stock-internal.h"

#include <glib/gi18n-lib.h>

/* For a type of NAP's that keeps all of its values in one struct. */
#define DIO_NESTED_PROPERTIES(nested, Struct)                                                      \
  ((const DioProperty[]){                                                                          \
      { "Properties", .kind = DIO_KIND_STRUCT, .members = (nested), .size = sizeof (Struct) },     \
      { 0 } })
