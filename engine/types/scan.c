#include "types/scan-private.h"

#include "types/value-private.h"

const char *dio_scan_skip_space (const char *at) {
  for (;;) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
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

char *dio_scan_copy_plain (const char *text, gsize length) {
  char *copy = g_strndup (text, length);
  for (char *at = copy, *end; *at != '\0'; at = end) {
    const gboolean is_number = *at == '-' || g_ascii_isdigit (*at);
    end = (char *) (*at == '/'                ? dio_scan_skip_space (at)
                    : *at == '"' || is_number ? dio_scan_skip_value (at)
                                              : at + 1);
    if (*at == '/' || is_number || (*at == ',' && strchr ("]}", *dio_scan_skip_space (end))))
      memset (at, ' ', end - at);
    if (is_number)
      *at = '0';
  }
  return copy;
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
  g_autoptr (DioValue) value = dio_value_decode (at, length);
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
