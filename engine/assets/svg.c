/* librsvg knows all of SVG, but hands out no geometry. So it draws each shape as a stroke into
 * Cairo's SVG writer, whose paths have only straight and cubic pieces and one matrix. */
#include "assets/svg-internal.h"

#include "assets/image-private.h"

#include <cairo-svg.h>
#include <librsvg/rsvg.h>

#define MAX_FILE_SIZE (16 * 1024 * 1024)
#define MAX_WRITTEN_SIZE (64 * 1024 * 1024)
/* Cairo counts in 256ths, so the page is drawn this large, with room for what lies beside it. */
#define PAGE_SIDE 16384.0
#define PAPER_SIDE (128 * PAGE_SIDE)

static const char style[] =
    "* { fill: none !important; stroke: black !important; stroke-width: 1 !important;"
    "  stroke-opacity: 1 !important; stroke-dasharray: none !important; opacity: 1 !important;"
    "  marker: none !important; clip-path: none !important; mask: none !important;"
    "  filter: none !important; overflow: visible !important; vector-effect: none !important;"
    "  mix-blend-mode: normal !important; isolation: auto !important }"
    "text, image { display: none !important }";

typedef struct {
  DioSvg *svg;
  cairo_matrix_t to_pixels; /* From the paper. */
} Reading;

static void clear_svg (gpointer data) {
  DioSvg *svg = data;
  g_array_unref (svg->points);
  g_array_unref (svg->paths);
}

void dio_svg_unref (DioSvg *svg) {
  g_atomic_rc_box_release_full (svg, clear_svg);
}

static cairo_status_t append_text (void *data, const guchar *text, guint length) {
  GString *written = data;
  if (written->len + length > MAX_WRITTEN_SIZE)
    return CAIRO_STATUS_WRITE_ERROR;
  g_string_append_len (written, (const char *) text, length);
  return CAIRO_STATUS_SUCCESS;
}

static RsvgRectangle measure_page (RsvgHandle *handle) {
  RsvgRectangle page = { 0 }, box;
  gboolean has_box;
  rsvg_handle_get_intrinsic_dimensions (handle, NULL, NULL, NULL, NULL, &has_box, &box);
  if (!rsvg_handle_get_intrinsic_size_in_pixels (handle, &page.width, &page.height) && has_box)
    page = (RsvgRectangle){ 0, 0, box.width, box.height };
  return page.width > 0 && page.height > 0 ? page : (RsvgRectangle){ 0, 0, 1024, 1024 };
}

static gboolean rewrite (RsvgHandle *handle, GString *written, cairo_matrix_t *to_pixels,
                         GError **error) {
  const RsvgRectangle page = measure_page (handle);
  const double scale = PAGE_SIDE / MAX (page.width, page.height);
  cairo_surface_t *surface =
      cairo_svg_surface_create_for_stream (append_text, written, PAPER_SIDE, PAPER_SIDE);
  cairo_t *cairo = cairo_create (surface);
  cairo_translate (cairo, PAPER_SIDE / 2, PAPER_SIDE / 2);
  cairo_scale (cairo, scale, scale);
  cairo_get_matrix (cairo, to_pixels);
  cairo_matrix_invert (to_pixels);
  gboolean done = rsvg_handle_render_document (handle, cairo, &page, error);
  cairo_destroy (cairo);
  cairo_surface_finish (surface);
  if (done && cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    done = dio_fail (error, DIO_ERROR_LIMIT, _ ("The file is too large."));
  cairo_surface_destroy (surface);
  return done;
}

static double read_number (const char **text) {
  return g_ascii_strtod (*text + strspn (*text, " ,"), (char **) text);
}

static void read_point (const char **text, const cairo_matrix_t *matrix, double point[2]) {
  point[0] = read_number (text);
  point[1] = read_number (text);
  cairo_matrix_transform_point (matrix, &point[0], &point[1]);
}

static void add_piece (DioSvg *svg, char command, const char **text, const cairo_matrix_t *matrix) {
  double points[3][2];
  const double *last = (const double *) svg->points->data + 2 * ((gsize) svg->points->len - 1);
  for (guint i = command == 'C' ? 0 : 2; i < 3; i++)
    read_point (text, matrix, points[i]);
  for (guint i = 0; command == 'L' && i < 4; i++)
    points[i / 2][i % 2] = i < 2 ? last[i] : points[2][i % 2];
  g_array_append_vals (svg->points, points, 3);
}

/* A path that only moves, as one does after each that is closed, is left out. */
static void read_paths (DioSvg *svg, const char *text, const cairo_matrix_t *matrix) {
  while (*text == 'M') {
    DioSvgPath path = { svg->points->len };
    double start[2];
    text++;
    read_point (&text, matrix, start);
    g_array_append_vals (svg->points, start, 1);
    while (*(text += strspn (text, " ")) != 'M' && *text != '\0') {
      const char command = *text++;
      path.closed |= command == 'Z';
      if (command != 'L' && command != 'C')
        continue;
      add_piece (svg, command, &text, matrix);
      path.n_curves++;
    }
    if (path.n_curves > 0)
      g_array_append_val (svg->paths, path);
  }
}

static const char *find_attribute (const char **names, const char **values, const char *name) {
  for (; *names != NULL; names++, values++)
    if (g_str_equal (*names, name))
      return *values;
  return "";
}

static void start_element (GMarkupParseContext *context, const char *element, const char **names,
                           const char **values, gpointer data, GError **error) {
  const Reading *reading = data;
  const GSList *parent = g_markup_parse_context_get_element_stack (context)->next;
  if (!g_str_equal (element, "path") || parent == NULL || g_str_equal (parent->data, "clipPath"))
    return;
  const char *transform = find_attribute (names, values, "transform");
  double numbers[6] = { 1, 0, 0, 1, 0, 0 };
  if (g_str_has_prefix (transform, "matrix(")) {
    transform += strlen ("matrix(");
    for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
      numbers[i] = read_number (&transform);
  }
  cairo_matrix_t matrix = {
    numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]
  };
  cairo_matrix_multiply (&matrix, &matrix, &reading->to_pixels);
  read_paths (reading->svg, find_attribute (names, values, "d"), &matrix);
}

/* Without a base, librsvg reads no other file that this one names. */
static RsvgHandle *open_file (const char *path, GError **error) {
  g_autoptr (GBytes) contents = dio_asset_read_file (path, error);
  if (contents == NULL)
    return NULL;
  if (g_bytes_get_size (contents) > MAX_FILE_SIZE)
    return dio_fail_null (error, DIO_ERROR_LIMIT, _ ("The file is too large."));
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (contents);
  return rsvg_handle_new_from_stream_sync (stream, NULL, RSVG_HANDLE_FLAGS_NONE, NULL, error);
}

static gpointer read_svg (const DioAssetOrder *order, gsize *size, GPtrArray *sources,
                          GError **error) {
  static const GMarkupParser parser = { start_element };
  RsvgHandle *handle = open_file (order->path, error);
  g_autoptr (GObject) owner = G_OBJECT (handle);
  if (owner == NULL ||
      !rsvg_handle_set_stylesheet (handle, (const guint8 *) style, strlen (style), error))
    return NULL;
  rsvg_handle_set_dpi (handle, g_ascii_strtod (order->extra, NULL));
  g_autoptr (GString) written = g_string_new (NULL);
  g_autoptr (DioSvg) svg = g_atomic_rc_box_new (DioSvg);
  *svg = (DioSvg){ g_array_new (FALSE, FALSE, sizeof (double[2])),
                   g_array_new (FALSE, FALSE, sizeof (DioSvgPath)) };
  Reading reading = { svg };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &reading, NULL);
  if (!rewrite (handle, written, &reading.to_pixels, error) ||
      !g_markup_parse_context_parse (context, written->str, (gssize) written->len, error))
    return NULL;
  if (svg->paths->len == 0)
    return dio_fail_null (error, DIO_ERROR_INVALID, _ ("It has no shapes."));
  *size = svg->points->len * sizeof (double[2]);
  return g_steal_pointer (&svg);
}

DioSvg *dio_instance_request_svg (DioScene *scene, DioInstance self, const char *property,
                                  const char *written, double dpi) {
  static const DioAssetKind kind = { "svg", read_svg, g_atomic_rc_box_acquire,
                                     (GDestroyNotify) dio_svg_unref };
  g_autofree char *found = dio_instance_find_file (scene, self, property, written);
  if (found == NULL)
    return NULL;
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *path = g_canonicalize_filename (found, NULL);
  const DioAssetOrder order = { path, .extra = g_ascii_dtostr (number, sizeof number, dpi) };
  g_autoptr (GError) error = NULL;
  DioSvg *svg = dio_instance_request_asset (scene, self, &kind, &order, &error);
  if (error != NULL)
    dio_instance_warn (scene, self, property,
                       /* Translators: the first is a file's name and the second the reason. */
                       _ ("The drawing “%s” could not be read. %s"), written, error->message);
  return svg;
}
