/* Where a glTF's bytes come from: the file itself, data URIs and other files. */
#include "assets/importer/gltf.h"
#include "types/paths-internal.h"

#define GLB_HEADER 12
#define CHUNK_HEADER 8

/* A model names its other files, and must not get a device or a pipe opened that way. It is read
 * and not mapped, since an exporter may be writing it. */
static GBytes *read_file (const char *path) {
  dio_output_source (path);
  char *contents;
  gsize size;
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      !g_file_get_contents (path, &contents, &size, NULL))
    return NULL;
  return g_bytes_new_take (contents, size);
}

static guint32 read_word (const char *bytes) {
  guint32 word;
  memcpy (&word, bytes, sizeof word);
  return GUINT32_FROM_LE (word);
}

/* Chunks of other kinds are to be passed over. */
static GBytes *find_chunk (GBytes *file, const char kind[4]) {
  gsize size;
  const char *bytes = g_bytes_get_data (file, &size);
  if (size < GLB_HEADER || read_word (bytes + 8) > size)
    dio_output_fail (_ ("The file is cut short."));
  for (gsize at = GLB_HEADER; at + CHUNK_HEADER <= size;) {
    const gsize length = read_word (bytes + at);
    if (length > size - at - CHUNK_HEADER)
      dio_output_fail (_ ("The file is cut short."));
    if (memcmp (bytes + at + 4, kind, 4) == 0)
      return g_bytes_new_from_bytes (file, at + CHUNK_HEADER, length);
    at += CHUNK_HEADER + length;
  }
  return NULL;
}

gboolean dio_gltf_open (DioGltf *gltf) {
  g_autoptr (GBytes) file = read_file (gltf->source->path);
  if (file == NULL)
    dio_output_fail ("");
  const gboolean is_binary =
      g_bytes_get_size (file) >= 4 && memcmp (g_bytes_get_data (file, NULL), "glTF", 4) == 0;
  if (is_binary && g_bytes_get_size (file) >= GLB_HEADER &&
      read_word ((const char *) g_bytes_get_data (file, NULL) + 4) == 1)
    return FALSE;
  g_autoptr (GBytes) json = is_binary ? find_chunk (file, "JSON") : g_bytes_ref (file);
  if (json == NULL)
    dio_output_fail (_ ("The file is cut short."));
  if (!dio_gltf_parse (gltf, g_bytes_get_data (json, NULL), g_bytes_get_size (json)))
    return FALSE;
  const GPtrArray *buffers = gltf->lists[DIO_GLTF_BUFFERS];
  if (is_binary && buffers->len > 0 && dio_gltf_get (buffers->pdata[0], "uri") == NULL)
    gltf->binary = find_chunk (file, "BIN");
  return TRUE;
}

GBytes *dio_gltf_decode_uri (const cJSON *item) {
  static const char mark[] = ";base64";
  const char *uri = dio_gltf_get_text (item, "uri", "");
  if (g_ascii_strncasecmp (uri, "data:", strlen ("data:")) != 0)
    return NULL;
  const char *comma = strchr (uri, ',');
  GBytes *bytes = comma != NULL ? g_uri_unescape_bytes (comma + 1, -1, NULL, NULL) : NULL;
  if (bytes == NULL)
    dio_gltf_reject (item, "uri");
  if ((gsize) (comma - uri) < strlen (mark) ||
      g_ascii_strncasecmp (comma - strlen (mark), mark, strlen (mark)) != 0)
    return bytes;
  g_autoptr (GBytes) text = bytes;
  const gsize length = g_bytes_get_size (text);
  guchar *decoded = g_malloc (length / 4 * 3 + 6);
  int state = 0;
  guint saved = 0;
  gsize size = length > 0 ? g_base64_decode_step (g_bytes_get_data (text, NULL), length, decoded,
                                                  &state, &saved)
                          : 0;
  /* Some writers leave the padding out. */
  if (ABS (state) >= 2)
    size += g_base64_decode_step ("==", 4 - ABS (state), decoded + size, &state, &saved);
  return g_bytes_new_take (decoded, size);
}

/* Many writers do not escape a name, so it is also tried as it stands. */
static GBytes *read_named_file (const DioGltf *gltf, const cJSON *buffer, const char *uri) {
  g_autofree char *folder = g_path_get_dirname (gltf->source->path);
  g_autofree char *slashed = dio_path_with_slashes (uri);
  g_autofree char *local = g_filename_from_uri (slashed, NULL, NULL);
  g_autofree char *unescaped = g_uri_unescape_string (slashed, NULL);
  const char *const names[] = { local, unescaped, slashed, dio_get_file_name (slashed) };
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = names[i] != NULL ? g_canonicalize_filename (names[i], folder) : NULL;
    GBytes *bytes = path != NULL ? read_file (path) : NULL;
    if (bytes != NULL)
      return bytes;
  }
  dio_gltf_fail (buffer, "uri",
                 g_strdup_printf (_ ("The file “%s” is missing or cannot be read."), uri));
}

/* Borrowed. */
static GBytes *read_buffer (DioGltf *gltf, const cJSON *buffer) {
  GBytes *bytes = g_hash_table_lookup (gltf->made, buffer);
  if (bytes != NULL)
    return bytes;
  const char *uri = dio_gltf_get_text (buffer, "uri", NULL);
  if (uri != NULL)
    bytes = dio_gltf_decode_uri (buffer);
  else if (buffer == gltf->lists[DIO_GLTF_BUFFERS]->pdata[0] && gltf->binary != NULL)
    bytes = gltf->binary;
  else
    dio_gltf_reject (buffer, "uri");
  if (bytes == NULL)
    bytes = read_named_file (gltf, buffer, uri);
  g_hash_table_insert (gltf->made, (gpointer) buffer, bytes);
  return bytes;
}

GBytes *dio_gltf_read_view (DioGltf *gltf, const cJSON *view) {
  GBytes *buffer = read_buffer (gltf, dio_gltf_require (gltf, view, "buffer", DIO_GLTF_BUFFERS));
  const guint64 offset = dio_gltf_get_count (view, "byteOffset", 0);
  const guint64 length = dio_gltf_get_count (view, "byteLength", DIO_GLTF_REQUIRED);
  if (offset + length > g_bytes_get_size (buffer))
    dio_gltf_fail (view, NULL, _ ("It reaches past the end of its data."));
  return g_bytes_new_from_bytes (buffer, offset, length);
}
