/* The names by which files speak of keys. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* The code of a DioInputEvent for one character such as "w", for an X name such as "space", "Left"
 * or "F1" in any case, or for a keysym such as "0xff51". 0 for anything else. */
guint32 dio_key_from_name (const char *name);
/* The name that gives this code. The caller frees it. */
char *dio_key_get_name (guint32 key);

DIO_END_PUBLIC
