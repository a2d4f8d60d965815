#include "gltf-sketch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
  GString *text, *accessors, *views, *bytes;
  guint n_accessors;
} Sketch;

GBytes *make_png_row (const char *pixels) {
  g_autoptr (GArray) row = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (char *end;; pixels = end) {
    const guint32 pixel = GUINT32_TO_BE (g_ascii_strtoull (pixels, &end, 16));
    if (end == pixels)
      break;
    g_array_append_val (row, pixel);
  }
  const int width = (int) row->len;
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data (
      (const guint8 *) row->data, GDK_COLORSPACE_RGB, TRUE, 8, width, 1, 4 * width, NULL, NULL);
  char *contents;
  gsize size;
  g_assert_true (gdk_pixbuf_save_to_buffer (pixbuf, &contents, &size, "png", NULL, NULL));
  return g_bytes_new_take (contents, size);
}

static void append_base64 (GString *text, const char *type, gconstpointer bytes, gsize size) {
  g_autofree char *encoded = g_base64_encode (bytes, size);
  g_string_append_printf (text, "'data:%s;base64,%s'", type, encoded);
}

static void add_accessor (Sketch *self, const char *tag) {
  static const char letters[] = "bBhH-If";
  const guint kind = strchr (letters, tag[0]) - letters, size = kind < 2 ? 1 : kind < 4 ? 2 : 4;
  char *at, *end;
  const guint width = g_ascii_strtoull (tag + 1, &at, 10);
  const gboolean normalized = *at == 'n';
  const gsize start = self->bytes->len;
  for (at += normalized;; at = end) {
    const union {
      float number;
      guint32 bits;
    } word = { (float) g_ascii_strtod (at, &end) };
    if (end == at)
      break;
    const guint32 bits = GUINT32_TO_LE (tag[0] == 'f' ? word.bits : (guint32) (gint64) word.number);
    g_string_append_len (self->bytes, (const char *) &bits, size);
  }
  const guint length = self->bytes->len - start;
  const char *comma = self->n_accessors > 0 ? ", " : "";
  static const char *const types[] = { [1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" };
  g_string_append_printf (self->views, "%s{'buffer': 0, 'byteOffset': %u, 'byteLength': %u}", comma,
                          (guint) start, length);
  g_string_append_printf (
      self->accessors,
      "%s{'bufferView': %u, 'componentType': %u, 'count': %u, 'type': '%s', 'normalized': %s}",
      comma, self->n_accessors, 5120 + kind, length / size / width, types[width],
      normalized ? "true" : "false");
  while (self->bytes->len % 4 != 0)
    g_string_append_c (self->bytes, '\0');
  g_string_append_printf (self->text, "%u", self->n_accessors++);
}

char *expand_gltf (const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *members = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autoptr (GString) accessors = g_string_new (NULL), views = g_string_new (NULL),
                      bytes = g_string_new (NULL);
  Sketch sketch = { g_string_new ("{'asset': {'version': '2.0'}, "), accessors, views, bytes };
  g_auto (GStrv) pieces = g_strsplit_set (members, "<>", -1);
  for (guint i = 0; pieces[i] != NULL; i++) {
    if (i % 2 == 0) {
      g_string_append (sketch.text, pieces[i]);
    } else if (g_str_has_prefix (pieces[i], "png")) {
      g_autoptr (GBytes) png = make_png_row (pieces[i] + strlen ("png"));
      append_base64 (sketch.text, "image/png", g_bytes_get_data (png, NULL),
                     g_bytes_get_size (png));
    } else {
      add_accessor (&sketch, pieces[i]);
    }
  }
  if (sketch.n_accessors > 0) {
    g_string_append_printf (
        sketch.text,
        ", 'accessors': [%s], 'bufferViews': [%s], 'buffers': [{'byteLength': %u, 'uri': ",
        accessors->str, views->str, (guint) bytes->len);
    append_base64 (sketch.text, "application/octet-stream", bytes->str, bytes->len);
    g_string_append (sketch.text, "}]");
  }
  return g_strdelimit (g_string_free (g_string_append_c (sketch.text, '}'), FALSE), "'", '"');
}
