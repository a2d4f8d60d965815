/* Pango finds fonts through Fontconfig, so each font file gets a configuration of its own. */
#include "assets/font-internal.h"

#include "assets/image-private.h"

#include <errno.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <sys/mman.h>
#include <unistd.h>

#define MAX_FONTS 256
/* No installed font has this name, which it may have another version of. */
#define FAMILY "Diorama Font File"

G_LOCK_DEFINE_STATIC (fonts);
static GHashTable *fonts; /* By the checksum of the file. */

/* FreeType maps a font into memory, and would crash if the file were then overwritten. Cairo knows
 * it by its path from then on, so the copy of a good font is never closed. Returns -1 on failure.
 */
static int make_copy (GBytes *contents, GError **error) {
  const int copy = memfd_create ("font", MFD_CLOEXEC);
  const gsize size = g_bytes_get_size (contents);
  if (copy >= 0 && write (copy, g_bytes_get_data (contents, NULL), size) == (gssize) size)
    return copy;
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_IO, g_strerror (errno));
  if (copy >= 0)
    close (copy);
  return -1;
}

/* NULL if the file holds no font. Of several, the first counts. */
static DioFont *make_font (int copy) {
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", copy);
  FcConfig *config = FcInitLoadConfigAndFonts ();
  DioFont *font = NULL;
  if (config != NULL && FcConfigAppFontAddFile (config, (const FcChar8 *) path) &&
      FcConfigGetFonts (config, FcSetApplication)->nfont > 0) {
    FcPattern *face = FcConfigGetFonts (config, FcSetApplication)->fonts[0];
    FcPatternDel (face, FC_FAMILY);
    FcPatternAddString (face, FC_FAMILY, (const FcChar8 *) FAMILY);
    font = g_new (DioFont, 1);
    *font = (DioFont){ pango_cairo_font_map_new_for_font_type (CAIRO_FONT_TYPE_FT),
                       pango_fc_font_description_from_pattern (face, FALSE) };
    pango_fc_font_map_set_config (PANGO_FC_FONT_MAP (font->map), config);
  }
  g_clear_pointer (&config, FcConfigDestroy);
  return font;
}

static DioFont *add_font_locked (GBytes *contents, const char *checksum, GError **error) {
  if (g_hash_table_size (fonts) == MAX_FONTS)
    return dio_fail_null (error, DIO_ERROR_LIMIT,
                          _ ("At most %d font files can be read until Diorama is started again."),
                          MAX_FONTS);
  const int copy =
      dio_budget_check (g_bytes_get_size (contents), error) ? make_copy (contents, error) : -1;
  if (copy < 0)
    return NULL;
  DioFont *font = make_font (copy);
  if (font == NULL) {
    close (copy);
    return dio_fail_null (error, DIO_ERROR_INVALID, _ ("It is not a TrueType or OpenType font."));
  }
  dio_budget_spend (g_bytes_get_size (contents));
  g_hash_table_insert (fonts, g_strdup (checksum), font);
  return font;
}

static gpointer read_font (const DioAssetOrder *order, gsize *size, GPtrArray *sources,
                           GError **error) {
  g_autoptr (GBytes) contents = dio_asset_read_file (order->path, error);
  if (contents == NULL)
    return NULL;
  g_autofree char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, contents);
  G_LOCK (fonts);
  if (fonts == NULL)
    fonts = g_hash_table_new (g_str_hash, g_str_equal);
  DioFont *font = g_hash_table_lookup (fonts, checksum);
  if (font == NULL)
    font = add_font_locked (contents, checksum, error);
  G_UNLOCK (fonts);
  *size = 0;
  return font;
}

static gpointer keep (gpointer font) {
  return font;
}

static void let_go (gpointer font) {
}

const DioFont *dio_instance_request_font (DioScene *scene, DioInstance self, const char *property,
                                          const char *written) {
  static const DioAssetKind kind = { "font", read_font, keep, let_go };
  g_autofree char *found = dio_instance_find_file (scene, self, property, written);
  if (found == NULL)
    return NULL;
  g_autofree char *path = g_canonicalize_filename (found, NULL);
  g_autoptr (GError) error = NULL;
  const DioFont *font =
      dio_instance_request_asset (scene, self, &kind, &(DioAssetOrder){ path }, &error);
  if (error != NULL)
    dio_instance_warn (scene, self, property,
                       /* Translators: the first is a file's name and the second the reason. */
                       _ ("The font “%s” could not be read. %s"), written, error->message);
  return font;
}
