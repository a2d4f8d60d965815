#include "components/lettering.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <pango/pangocairo.h>

/* Pixels in an em, unless that would make the picture larger than the limits. */
#define EM 128
#define LONGEST_SIDE 4096.0
#define MOST_PIXELS 4e6
/* Clear pixels around the ink, into which smaller levels can blur. */
#define MARGIN 6
#define WIDEST_WRAP 4000
#define MOST_CHARACTERS 5000

G_LOCK_DEFINE_STATIC (letterings);
static GHashTable *letterings;

static PangoLayout *lay_out (const DioLetteringOrder *order, const char *text) {
  PangoContext *context = pango_font_map_create_context (
      order->file != NULL ? order->file->map : pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);

  PangoLayout *layout = pango_layout_new (context);
  g_object_unref (context);
  g_autoptr (PangoFontDescription) description =
      order->file != NULL ? pango_font_description_copy (order->file->description)
                          : pango_font_description_from_string (order->font);
  pango_font_description_set_absolute_size (description, EM * PANGO_SCALE);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_text (layout, text, -1);
  pango_layout_set_alignment (layout, (PangoAlignment) order->align);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  if (order->wrap > 0)
    pango_layout_set_width (layout, (int) (MIN (order->wrap, WIDEST_WRAP) * EM * PANGO_SCALE));
  if (order->plain) {
    g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("kern=0, liga=0, clig=0"));
    pango_layout_set_attributes (layout, attributes);
    pango_layout_set_single_paragraph_mode (layout, TRUE);
  }
  return layout;
}

/* Cairo's pixels are premultiplied words. */
static const DioImage *take_pixels (cairo_surface_t *surface, guint width, guint height) {
  cairo_surface_flush (surface);
  const guint8 *rows = cairo_image_surface_get_data (surface);
  if (rows == NULL)
    return NULL;
  guint8 *pixels = g_malloc_n ((gsize) width * height, 4), *pixel = pixels;
  for (gsize y = 0; y < height; y++) {
    const guint32 *words = (const guint32 *) (rows + y * cairo_image_surface_get_stride (surface));
    for (guint x = 0; x < width; x++, pixel += 4) {
      pixel[3] = words[x] >> 24U;
      for (guint channel = 0; channel < 3; channel++)
        pixel[channel] =
            pixel[3] == 0 ? 255 : (words[x] >> (16 - 8 * channel) & 255U) * 255 / pixel[3];
    }
  }
  return dio_image_new_take (pixels, width, height);
}

/* The part of a layout that an image shows. */
typedef struct {
  double left, top, scale;
  guint width, height;
} Frame;

/* With an outline of that reach in the layout's pixels, unless it is 0. */
static const DioImage *paint_layer (PangoLayout *layout, const Frame *frame, double outline) {
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) frame->width, (int) frame->height);
  cairo_t *cairo = cairo_create (surface);
  cairo_scale (cairo, frame->scale, frame->scale);
  cairo_move_to (cairo, -frame->left, -frame->top);
  cairo_set_source_rgb (cairo, 1, 1, 1);
  if (outline > 0) {
    pango_cairo_layout_path (cairo, layout);
    cairo_set_line_width (cairo, 2 * outline);
    cairo_set_line_join (cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve (cairo);
    cairo_fill (cairo);
  } else {
    pango_cairo_show_layout (cairo, layout);
  }
  cairo_destroy (cairo);
  const DioImage *image = take_pixels (surface, frame->width, frame->height);
  cairo_surface_destroy (surface);
  return image;
}

static Frame choose_frame (const DioLetteringOrder *order, const PangoRectangle *ink,
                           double baseline) {
  const double outline = order->outline * EM;
  const double width = ink->width + 2 * outline, height = ink->height + 2 * outline;
  const double fitting = (LONGEST_SIDE - 2 * MARGIN - 1) / MAX (width, height);
  const double scale =
      MIN (MIN (fitting, sqrt (MOST_PIXELS / width / height)), order->em > 0 ? order->em / EM : 1);
  Frame frame = { ink->x - outline - MARGIN / scale, ink->y - outline - MARGIN / scale, scale,
                  (guint) ceil (width * scale) + 2 * MARGIN,
                  (guint) ceil (height * scale) + 2 * MARGIN };
  if (order->em > 0) {
    /* The baseline then falls between pixels, also at half the size. */
    frame.top = baseline - 2 * round ((baseline - frame.top) * scale / 2) / scale;
    frame.width += frame.width % 2;
    frame.height += frame.height % 2;
  }
  return frame;
}

static void paint (DioLettering *lettering, const DioLetteringOrder *order, PangoLayout *layout) {
  PangoRectangle ink, lines;
  pango_layout_get_pixel_extents (layout, &ink, &lines);
  lettering->n_missing = pango_layout_get_unknown_glyphs_count (layout);
  if (ink.width <= 0 || ink.height <= 0)
    return;
  const double baseline = pango_units_to_double (pango_layout_get_baseline (layout));
  const Frame frame = choose_frame (order, &ink, baseline);
  lettering->image = paint_layer (layout, &frame, 0);
  if (order->outline > 0)
    lettering->outline = paint_layer (layout, &frame, order->outline * EM);

  lettering->corner[0] = (frame.left - lines.x) / EM;
  lettering->corner[1] = (frame.top - lines.y) / EM;
  lettering->size[0] = frame.width / frame.scale / EM;
  lettering->size[1] = frame.height / frame.scale / EM;
  lettering->block[0] = (float) lines.width / EM;
  lettering->block[1] = (float) lines.height / EM;
  lettering->ink[0] = (float) ink.width / EM;
  lettering->ink[1] = (float) ink.height / EM;
  lettering->baseline = (baseline - lines.y) / EM;
}

static DioLettering *share (const DioLetteringOrder *order, const char *text) {
  g_autofree char *key = g_strdup_printf (
      "%d %a %a %d %a %p %zu %s%s", order->align, order->wrap, order->outline, order->plain,
      order->em, (const void *) order->file, strlen (order->font), order->font, text);
  G_LOCK (letterings);
  if (letterings == NULL)
    letterings = g_hash_table_new (g_str_hash, g_str_equal);
  DioLettering *lettering = g_hash_table_lookup (letterings, key);
  if (lettering == NULL) {
    g_autoptr (PangoLayout) layout = lay_out (order, text);
    lettering = g_new0 (DioLettering, 1);
    lettering->key = g_steal_pointer (&key);
    paint (lettering, order, layout);
    g_hash_table_insert (letterings, lettering->key, lettering);
  }
  lettering->users++;
  G_UNLOCK (letterings);
  return lettering;
}

DioLettering *dio_lettering_share (const DioLetteringOrder *order) {
  g_autofree char *shown = g_utf8_make_valid (order->text, -1);
  if (g_utf8_strlen (shown, -1) > MOST_CHARACTERS)
    *g_utf8_offset_to_pointer (shown, MOST_CHARACTERS) = '\0';
  return share (order, shown);
}

DioLettering *dio_lettering_acquire (DioScene *scene, DioInstance self,
                                     const DioLetteringOrder *order) {
  g_autofree char *text = g_utf8_make_valid (order->text, -1);
  if (g_utf8_strlen (text, -1) > MOST_CHARACTERS)
    dio_instance_warn (scene, self, "Text", _ ("Only the first %d characters are drawn"),
                       MOST_CHARACTERS);
  DioLettering *lettering = dio_lettering_share (order);
  if (lettering->n_missing > 0)
    dio_instance_warn (scene, self, "Text",
                       _ ("Some of the text is in a script that no installed font has"));
  return lettering;
}

void dio_lettering_release (DioLettering *lettering) {
  G_LOCK (letterings);
  if (lettering != NULL && --lettering->users == 0) {
    g_hash_table_remove (letterings, lettering->key);
    dio_image_unref (lettering->image);
    dio_image_unref (lettering->outline);
    g_free (lettering->key);
    g_free (lettering);
  }
  G_UNLOCK (letterings);
}
