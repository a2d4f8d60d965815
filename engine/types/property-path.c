#include "types/value-private.h"

gboolean dio_parse_index (const char *text, guint *index) {
  guint64 number = 0;
  const char *at = text;
  for (; g_ascii_isdigit (*at) && number < G_MAXINT; at++)
    number = number * 10 + (*at - '0');
  *index = (guint) number;
  return at != text && *at == '\0' && number < G_MAXINT;
}

static char *unescape (char *key) {
  char *out = key;
  for (const char *at = key; *at != '\0'; at++) {
    if (at[0] == '~' && (at[1] == '0' || at[1] == '1'))
      *out++ = *++at == '0' ? '~' : '/';
    else
      *out++ = *at;
  }
  *out = '\0';
  return key;
}

GStrv dio_property_path_split (const char *path) {
  GStrv keys = g_strsplit (path, "/", -1);
  for (guint i = 0; keys[i] != NULL; i++)
    unescape (keys[i]);
  return keys;
}

void dio_property_path_push (GString *path, const char *key) {
  if (path->len > 0)
    g_string_append_c (path, '/');
  for (const char *special; (special = strpbrk (key, "/~")) != NULL; key = special + 1)
    g_string_append (g_string_append_len (path, key, special - key), *special == '/' ? "~1" : "~0");
  g_string_append (path, key);
}

char *dio_property_path_append (const char *path, const char *key) {
  GString *longer = g_string_new (path);
  dio_property_path_push (longer, key);
  return g_string_free (longer, FALSE);
}

char *dio_property_path_join (const char *outer, const char *inner) {
  return g_strconcat (outer, *outer != '\0' && *inner != '\0' ? "/" : "", inner, NULL);
}

const char *dio_property_path_inside (const char *outer, const char *path) {
  const gsize length = strlen (outer);
  if (length == 0)
    return path;
  if (strncmp (outer, path, length) != 0 || (path[length] != '\0' && path[length] != '/'))
    return NULL;
  return path + length + (path[length] == '/');
}

gboolean dio_property_path_contains (const char *outer, const char *path) {
  return dio_property_path_inside (outer, path) != NULL;
}

gboolean dio_property_paths_overlap (const char *a, const char *b) {
  return dio_property_path_contains (a, b) || dio_property_path_contains (b, a);
}

char *dio_property_path_pop (const char *path, char **key) {
  const char *slash = strrchr (path, '/');
  if (key != NULL)
    *key = unescape (g_strdup (slash != NULL ? slash + 1 : path));
  return g_strndup (path, slash != NULL ? slash - path : 0);
}
