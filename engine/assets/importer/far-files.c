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

/* The offsets of an FBX's morph targets go by the same name as its positions. */
static gboolean is_position (const Shift *self, const double point[3]) {
  double from_origin = 0, from_zero = 0;
  for (guint axis = 0; axis < 3; axis++) {
    from_origin += fabs (point[axis] - self->origin[axis]);
    from_zero += fabs (point[axis]);
  }
  return from_origin < from_zero;
}

static void shift_fbx_text (Shift *self) {
  for (const char *at = self->text;
       (at = strstr (at, "Vertices: *")) != NULL && (at = strstr (at, "a:")) != NULL;) {
    double point[3];
    char *end = (char *) at + 1;
    for (guint axis = 0; axis < 3; axis++)
      point[axis] = *end != '\0' ? g_ascii_strtod (end + 1, &end) : 0;
    const char *next = is_position (self, point) ? at + strlen ("a:") : NULL;
    for (guint axis = 0; next != NULL; axis = (axis + 1) % 3)
      next = shift_number (self, next + strspn (next, SPACES ",\r\n"), axis);
  }
}

/* Takes the converter. Whether the whole result has fitted. */
static gboolean convert (gpointer converter, gconstpointer from, gsize from_size, gpointer to,
                         gsize to_size) {
  g_autoptr (GConverter) owned = converter;
  gsize n_read, n_written;
  return from_size > 0 && to_size > 0 &&
         g_converter_convert (owned, from, from_size, to, to_size, G_CONVERTER_INPUT_AT_END,
                              &n_read, &n_written, NULL) == G_CONVERTER_FINISHED;
}

/* The array keeps its length, since the file holds the offsets of all that follows. Rounded to
 * floats, its numbers compress better than before. */
static gboolean shift_fbx_array (Shift *self, const char *at, gsize count, gboolean is_packed,
                                 gsize size) {
  if (size > (gsize) (self->end - at) || count < 3 ||
      (!is_packed && size != count * sizeof (double)))
    return FALSE;
  g_autofree double *numbers = is_packed ? g_new0 (double, count) : g_memdup2 (at, size);
  if (is_packed && !convert (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB), at, size,
                             numbers, count * sizeof (double)))
    return FALSE;
  if (!is_position (self, numbers))
    return TRUE;
  for (gsize i = 0; i < count; i++)
    numbers[i] = (float) (numbers[i] - self->origin[i % 3]);
  g_autofree char *packed = is_packed ? g_malloc0 (size) : NULL;
  if (is_packed && !convert (g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 9), numbers,
                             count * sizeof (double), packed, size))
    return FALSE;
  replace (self, at, at + size, is_packed ? (gconstpointer) packed : numbers, size);
  return TRUE;
}

/* After a record's name and the letter for doubles come their count, their encoding and their size.
 */
static gboolean shift_fbx_records (Shift *self) {
  static const char mark[] = "\bVerticesd";
  guint32 header[3];
  for (const char *at = self->text;
       (at = memmem (at, self->end - at, mark, strlen (mark))) != NULL;) {
    at += strlen (mark);
    if ((gsize) (self->end - at) < sizeof header)
      return FALSE;
    memcpy (header, at, sizeof header);
    at += sizeof header;
    if (header[0] > 0 && !shift_fbx_array (self, at, header[0], header[1] != 0, header[2]))
      return FALSE;
    at = MAX (at, self->copied);
  }
  return TRUE;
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
  else if (is_text && dio_has_extension (path, ".fbx"))
    shift_fbx_text (&shift);
  else if (dio_has_extension (path, ".fbx"))
    is_whole = shift_fbx_records (&shift);
  else if (is_text)
    shift_lines (&shift, dio_has_extension (path, ".stl") ? "vertex" : "v");
  if (!is_whole || shift.copied == text)
    return NULL;
  replace (&shift, shift.end, shift.end, "", 0);
  return g_steal_pointer (&result);
}
