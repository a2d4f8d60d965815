/* Rewrites the positions in a file, in doubles, before assimp makes floats of them. */
#include "assets/importer/assimp.h"

#define SPACES " \t"

typedef struct {
  const char *text, *end; /* There is a zero at the end. */
  const double *origin;
  const char *copied; /* How far the result has come. */
  GString *result;
} Shift;

static void replace (Shift *self, const char *from, const char *to, gconstpointer bytes,
                     gsize size) {
  g_string_append_len (self->result, self->copied, from - self->copied);
  g_string_append_len (self->result, bytes, (gssize) size);
  self->copied = to;
}

/* Returns where the number ends, or NULL if there is none. Past the axes it changes nothing. */
static const char *shift_number (Shift *self, const char *at, guint axis) {
  char *end, text[G_ASCII_DTOSTR_BUF_SIZE];
  const double number = g_ascii_strtod (at, &end);
  if (end == at)
    return NULL;
  if (axis < 3) {
    g_ascii_formatd (text, sizeof text, "%.9g", number - self->origin[axis]);
    replace (self, at + strspn (at, SPACES "\r\n"), end, text, strlen (text));
  }
  return end;
}

/* OBJ and STL: three numbers after a word that starts a line. */
static void shift_lines (Shift *self, const char *word) {
  for (const char *at = self->text; at < self->end; at += strcspn (at, "\r\n") + 1) {
    at += strspn (at, SPACES "\xEF\xBB\xBF");
    if (strncmp (at, word, strlen (word)) != 0 || strspn (at + strlen (word), SPACES) == 0)
      continue;
    at += strlen (word);
    for (guint axis = 0; axis < 3; axis++) {
      /* A backslash joins two lines. */
      at += strspn (at, SPACES);
      const char *end = shift_number (self, at + (*at == '\\'), axis);
      at = end != NULL ? end : at;
    }
  }
}

typedef struct {
  guint size, axis; /* The axis is 3 for another property. */
} Property;

static guint measure_type (const char *type) {
  if (g_str_equal (type, "double") || g_str_has_suffix (type, "64"))
    return 8;
  if (g_str_has_suffix (type, "char") || g_str_has_suffix (type, "8"))
    return 1;
  return g_str_has_suffix (type, "short") || g_str_has_suffix (type, "16") ? 2 : 4;
}

/* The number of vertices, or 0 unless they come first and hold no lists. */
static guint64 read_ply_header (const char *header, GArray *properties) {
  g_autoptr (GRegex) pattern = g_regex_new ("^\\s*(element|property)\\s+(\\S+)\\s+(\\S+)",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  guint64 count = 0;
  for (g_regex_match (pattern, header, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_auto (GStrv) words = g_match_info_fetch_all (match);
    if (words[1][0] == 'e' && (count > 0 || !g_str_equal (words[2], "vertex")))
      break;
    if (g_str_equal (words[2], "list"))
      return 0;
    const gboolean is_axis = strlen (words[3]) == 1 && words[3][0] >= 'x' && words[3][0] <= 'z';
    if (words[1][0] == 'e')
      count = g_ascii_strtoull (words[3], NULL, 10);
    else
      g_array_append_vals (
          properties, &(Property){ measure_type (words[2]), is_axis ? words[3][0] - 'x' : 3 }, 1);
  }
  return properties->len > 0 ? count : 0;
}

/* Returns where it ends, or NULL. */
static const char *shift_binary (Shift *self, const char *at, const Property *property,
                                 gboolean big_endian) {
  if ((gsize) (self->end - at) < property->size ||
      (property->axis < 3 && property->size != sizeof (double)))
    return NULL;
  if (property->axis == 3)
    return at + property->size;
  union {
    guint64 bits;
    double number;
  } word;
  memcpy (&word, at, sizeof word);
  word.bits = big_endian ? GUINT64_FROM_BE (word.bits) : GUINT64_FROM_LE (word.bits);
  word.number -= self->origin[property->axis];
  word.bits = big_endian ? GUINT64_TO_BE (word.bits) : GUINT64_TO_LE (word.bits);
  replace (self, at, at + sizeof word, &word, sizeof word);
  return at + sizeof word;
}

static gboolean shift_ply (Shift *self) {
  const char *mark = strstr (self->text, "end_header"),
             *at = mark != NULL ? strchr (mark, '\n') : NULL;
  if (at++ == NULL)
    return FALSE;
  g_autofree char *header = g_strndup (self->text, mark - self->text);
  g_autoptr (GArray) properties = g_array_new (FALSE, FALSE, sizeof (Property));
  const guint64 count = read_ply_header (header, properties);
  const gboolean big_endian = strstr (header, "format binary_big") != NULL;
  const gboolean is_binary = big_endian || strstr (header, "format binary_little") != NULL;
  for (guint64 i = 0; at != NULL && i < count * properties->len; i++) {
    const Property *property = &g_array_index (properties, Property, i % properties->len);
    at = is_binary ? shift_binary (self, at, property, big_endian)
                   : shift_number (self, at, property->axis);
  }
  return count > 0 && at != NULL;
}

/* The arrays of the sources that some input names as its positions. */
static gboolean shift_collada (Shift *self) {
  g_autoptr (GRegex) inputs = g_regex_new (
      "<input(?=[^>]*semantic=.POSITION.)[^>]*source=.#([^\"']*)", G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) arrays = g_regex_new (
      "<source[^>]*\\sid=.([^\"']*)[^>]*>\\s*<float_array[^>]*>", G_REGEX_RAW, 0, NULL);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GMatchInfo) input = NULL, array = NULL;
  for (g_regex_match (inputs, self->text, 0, &input); g_match_info_matches (input);
       g_match_info_next (input, NULL))
    g_hash_table_add (ids, g_match_info_fetch (input, 1));
  for (g_regex_match (arrays, self->text, 0, &array); g_match_info_matches (array);
       g_match_info_next (array, NULL)) {
    g_autofree char *id = g_match_info_fetch (array, 1);
    int start;
    if (!g_hash_table_remove (ids, id) || !g_match_info_fetch_pos (array, 0, NULL, &start))
      continue;
    const char *at = self->text + start;
    for (guint axis = 0; at != NULL; axis = (axis + 1) % 3)
      at = shift_number (self, at, axis);
  }
  return g_hash_table_size (ids) == 0;
}

GString *dio_shift_file (const char *path, const double origin[3]) {
  g_autofree char *text = NULL;
  gsize size;
  if (!g_file_get_contents (path, &text, &size, NULL))
    return NULL;
  g_autoptr (GString) result = g_string_new (NULL);
  Shift shift = { text, text + size, origin, text, result };
  const gboolean is_text = strlen (text) == size;
  gboolean is_whole = is_text;
  if (dio_has_extension (path, ".ply"))
    is_whole = shift_ply (&shift);
  else if (is_text && dio_has_extension (path, ".dae"))
    is_whole = shift_collada (&shift);
  else if (is_text && !dio_has_extension (path, ".fbx"))
    shift_lines (&shift, dio_has_extension (path, ".stl") ? "vertex" : "v");
  if (!is_whole || shift.copied == text)
    return NULL;
  replace (&shift, shift.end, shift.end, "", 0);
  return g_steal_pointer (&result);
}
