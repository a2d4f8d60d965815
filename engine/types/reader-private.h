/* Reads JSON into a tree that is only looked at and then dropped, as each object of a file is. It
 * gives what dio_value_decode () and dio_value_spell () do, but faster, because all
 * the tree lies in memory that is used again. */
#pragma once

#include "types/value-private.h"

typedef struct DioReader DioReader;

DioReader *dio_reader_new (void);
void dio_reader_free (DioReader *reader);
/* Of validated text. It lasts until the next call, and cannot be changed. */
const DioValue *dio_reader_read (DioReader *reader, const char *text, gsize length);
