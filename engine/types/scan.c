#include "types/scan-private.h"

#include "types/value-private.h"

#include <string.h>

#define IS_VERBATIM(c) ((c) >= ' ' && (c) != '"' && (c) != '\\')
#define CLASSES(c)                                                                                 \
  (((c) == ' ' || (c) == '\n' || (c) == '\r' || (c) == '\t' ? DIO_CHAR_BLANK : 0) |                \
   (IS_VERBATIM (c) ? DIO_CHAR_VERBATIM : 0) |                                                     \
   (IS_VERBATIM (c) && (c) < 128 ? DIO_CHAR_PLAIN : 0))
#define CLASSES_4(c) CLASSES (c), CLASSES ((c) + 1), CLASSES ((c) + 2), CLASSES ((c) + 3)
#define CLASSES_16(c) CLASSES_4 (c), CLASSES_4 ((c) + 4), CLASSES_4 ((c) + 8), CLASSES_4 ((c) + 12)
#define CLASSES_64(c)                                                                              \
  CLASSES_16 (c), CLASSES_16 ((c) + 16), CLASSES_16 ((c) + 32), CLASSES_16 ((c) + 48)

const guint8 dio_scan_classes[256] = { CLASSES_64 (0), CLASSES_64 (64), CLASSES_64 (128),
                                       CLASSES_64 (192) };

const char *dio_scan_skip_space (const char *at) {
  for (;;) {
    while (dio_scan_is (*at, DIO_CHAR_BLANK))
      at++;
    if (*at != '/')
      return at;
    const char *close = at[1] == '*' ? strstr (at + 2, "*/") : NULL;
    if (close != NULL)
      at = close + 2;
    else if (at[1] == '/')
      at += strcspn (at, "\r\n");
    else
      return at;
  }
}

static const char *skip_string (const char *at) {
  for (at++; *at != '"'; at++)
    if (*at == '\\')
      at++;
  return at + 1;
}

const char *dio_scan_skip_value (const char *at) {
  if (*at == '"')
    return skip_string (at);
  if (*at != '{' && *at != '[') {
    while (g_ascii_isalnum (*at) || *at == '-' || *at == '+' || *at == '.')
      at++;
    return at;
  }
  for (guint depth = 0;;) {
    at += strcspn (at, "\"/[]{}");
    if (*at == '"') {
      at = skip_string (at);
    } else if (*at == '/') {
      at = dio_scan_skip_space (at);
    } else {
      depth += *at == '{' || *at == '[' ? 1 : -1;
      at++;
      if (depth == 0)
        return at;
    }
  }
}

const char *dio_scan_find_number (const char *at) {
  for (;;) {
    at += strcspn (at, "\"/-0123456789");
    if (*at == '"')
      at = skip_string (at);
    else if (*at == '/')
      at = dio_scan_skip_space (at);
    else
      return at;
  }
}

static gboolean read_item (const char *container, const char *lead, DioScanItem *item) {
  const char *at = dio_scan_skip_space (lead);
  if (*at == ',')
    at = dio_scan_skip_space (at + 1);
  *item = (DioScanItem){ .lead = lead, .start = at, .value = at };
  if (*at == '}' || *at == ']')
    return FALSE;
  if (*container == '{')
    item->value = dio_scan_skip_space (dio_scan_skip_space (skip_string (at)) + 1);
  return TRUE;
}

gboolean dio_scan_first (const char *container, DioScanItem *item) {
  return read_item (container, container + 1, item);
}

gboolean dio_scan_next (const char *container, DioScanItem *item, const char *end) {
  return read_item (container, end != NULL ? end : dio_scan_skip_value (item->value), item);
}

char *dio_scan_read_string (const char *at) {
  const gsize length = skip_string (at) - at;
  if (memchr (at, '\\', length) == NULL)
    return g_strndup (at + 1, length - 2);
  g_autoptr (DioValue) value = dio_value_decode (at, length, FALSE);
  return g_strdup (dio_value_get_string (value));
}

gboolean dio_scan_string_equals (const char *at, const char *text) {
  if (*at != '"')
    return FALSE;
  const char *next = at + 1;
  gsize matched = 0;
  for (; *next != '"' && *next != '\\'; next++)
    if (*next != text[matched++])
      return FALSE;
  if (*next == '"')
    return text[matched] == '\0';
  g_autofree char *decoded = dio_scan_read_string (at);
  return g_str_equal (decoded, text);
}

gboolean dio_scan_find (const char *container, const char *key, DioScanItem *item) {
  guint index = 0;
  if (*container != '{' && (*container != '[' || !dio_parse_index (key, &index)))
    return FALSE;
  for (gboolean more = dio_scan_first (container, item); more;
       more = dio_scan_next (container, item, NULL))
    if (*container == '{' ? dio_scan_string_equals (item->start, key) : index-- == 0)
      return TRUE;
  return FALSE;
}

void dio_scan_advance (const char *text, gsize length, guint *line, guint *column) {
  const char *end = text + length;
  for (const char *next; (next = memchr (text, '\n', end - text)) != NULL; text = next + 1) {
    ++*line;
    *column = 1;
  }
  for (; text < end; text++)
    *column += (*text & 0xC0) != 0x80;
}
