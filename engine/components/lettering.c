#include "components/lettering.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Pixels in an em, unless that would make the picture larger than the limits. */
#define EM 128
#define LONGEST_SIDE 4096.0
#define MOST_PIXELS 4e6
/* Clear pixels around the ink, into which smaller levels can blur. */
#define MARGIN 6
#define WIDEST_WRAP 4000

G_LOCK_DEFINE_STATIC (letterings);
static GHashTable *letterings;

static PangoLayout *lay_out (const char *text, const char *font, DioAlign align, float wrap) {
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_t *options = cairo_font_options_create ();
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);

  PangoLayout *layout = pango_layout_new (context);
  g_object_unref (context);
  g_autoptr (PangoFontDescription) description = pango_font_description_from_string (font);
  pango_font_description_set_absolute_size (description, EM * PANGO_SCALE);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_text (layout, text, -1);
  pango_layout_set_alignment (layout, (PangoAlignment) align);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  if (wrap > 0)
    pango_layout_set_width (layout, (int) (MIN (wrap, WIDEST_WRAP) * EM * PANGO_SCALE));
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

static void paint (DioLettering *lettering, PangoLayout *layout) {
  PangoRectangle ink, lines;
  pango_layout_get_pixel_extents (layout, &ink, &lines);
  lettering->n_missing = pango_layout_get_unknown_glyphs_count (layout);
  if (ink.width <= 0 || ink.height <= 0)
    return;
  const double fitting = (LONGEST_SIDE - 2 * MARGIN - 1) / MAX (ink.width, ink.height);
  const double scale = MIN (MIN (fitting, sqrt (MOST_PIXELS / ink.width / ink.height)), 1);
  const guint width = (guint) ceil (ink.width * scale) + 2 * MARGIN;
  const guint height = (guint) ceil (ink.height * scale) + 2 * MARGIN;
  const double left = ink.x - MARGIN / scale, top = ink.y - MARGIN / scale;

  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cairo = cairo_create (surface);
  cairo_scale (cairo, scale, scale);
  cairo_move_to (cairo, -left, -top);
  cairo_set_source_rgb (cairo, 1, 1, 1);
  pango_cairo_show_layout (cairo, layout);
  cairo_destroy (cairo);
  lettering->image = take_pixels (surface, width, height);
  cairo_surface_destroy (surface);

  lettering->corner[0] = (left - lines.x) / EM;
  lettering->corner[1] = (top - lines.y) / EM;
  lettering->size[0] = width / scale / EM;
  lettering->size[1] = height / scale / EM;
  lettering->block[0] = (float) lines.width / EM;
  lettering->block[1] = (float) lines.height / EM;
}

DioLettering *dio_lettering_acquire (const char *text, const char *font, DioAlign align,
                                     float wrap) {
  g_autofree char *key = g_strdup_printf ("%d %a %zu %s%s", align, wrap, strlen (font), font, text);
  G_LOCK (letterings);
  if (letterings == NULL)
    letterings = g_hash_table_new (g_str_hash, g_str_equal);
  DioLettering *lettering = g_hash_table_lookup (letterings, key);
  if (lettering == NULL) {
    g_autoptr (PangoLayout) layout = lay_out (text, font, align, wrap);
    lettering = g_new0 (DioLettering, 1);
    lettering->key = g_steal_pointer (&key);
    paint (lettering, layout);
    g_hash_table_insert (letterings, lettering->key, lettering);
  }
  lettering->users++;
  G_UNLOCK (letterings);
  return lettering;
}

void dio_lettering_release (DioLettering *lettering) {
  G_LOCK (letterings);
  if (--lettering->users == 0) {
    g_hash_table_remove (letterings, lettering->key);
    dio_image_unref (lettering->image);
    g_free (lettering->key);
    g_free (lettering);
  }
  G_UNLOCK (letterings);
}
