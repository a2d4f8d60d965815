/* From a file to UTF-8 and back. The caller owns what these return. A NUL follows the bytes that
 * they read, and their size does not count it. An error's message is the bare cause. */
#pragma once

#include "types/value.h"

typedef enum {
  DIO_ENCODING_UTF8,
  DIO_ENCODING_UTF16LE,
  DIO_ENCODING_UTF16BE,
} DioEncoding;

#define DIO_BOM "\xEF\xBB\xBF"

GBytes *dio_file_read (const char *path, GError **error);
/* The same for bytes in memory. */
GBytes *dio_text_terminate (GBytes *text, GError **error);
/* To UTF-8 without a byte order mark. A caller that will not write the text back may give NULL for
 * both `encoding` and `has_bom`; half a character at the end is then dropped, and no error. */
GBytes *dio_text_decode (GBytes *file, DioEncoding *encoding, gboolean *has_bom, GError **error);
/* The same, but it refuses a file that has only blanks. */
GBytes *dio_json_decode (GBytes *file, DioEncoding *encoding, gboolean *has_bom, GError **error);
/* Takes `text`. */
GBytes *dio_text_encode (GString *text, DioEncoding encoding, gboolean has_bom);

/* A JSON file as validated UTF-8, and as a value. */
GBytes *dio_json_file_read (const char *path, DioEncoding *encoding, gboolean *has_bom,
                            GError **error);
DioValue *dio_value_read_file (const char *path, GError **error);
