/* What an image file declares about its pixels, where GdkPixbuf does not tell. */
#include "assets/image-private.h"

#define EXIF_ORIENTATION 0x112
#define EXIF_ENTRY_SIZE 12
#define PNG_SIGNATURE_SIZE 8
#define TGA_HEADER_SIZE 18

typedef struct {
  const guint8 *bytes;
  gsize size;
  gboolean big_endian;
} Block;

/* 0 past the end. */
static guint32 read_number (const Block *block, guint64 at, guint size) {
  guint32 number = 0;
  for (guint i = 0; i < size && at + size <= block->size; i++)
    number = number << 8U | block->bytes[at + (block->big_endian ? i : size - 1 - i)];
  return number;
}

static guint read_orientation (const Block *exif) {
  const guint64 folder = read_number (exif, 4, 4);
  for (guint64 i = 0; i < read_number (exif, folder, 2); i++) {
    const guint64 entry = folder + 2 + i * EXIF_ENTRY_SIZE;
    const guint value = read_number (exif, entry + 8, 2);
    if (read_number (exif, entry, 2) == EXIF_ORIENTATION && value >= 1 && value <= 8)
      return value;
  }
  return 1;
}

guint dio_png_get_orientation (GBytes *contents) {
  const Block file = { g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), TRUE };
  /* A chunk is its length, its name, its data and a checksum. */
  for (guint64 at = PNG_SIGNATURE_SIZE, length; at + 8 < file.size; at += length + 12) {
    length = read_number (&file, at, 4);
    if (memcmp (file.bytes + at + 4, "eXIf", 4) == 0)
      return read_orientation (&(Block){ file.bytes + at + 8, MIN (length, file.size - at - 8),
                                         file.bytes[at + 8] == 'M' });
  }
  return 1;
}

gboolean dio_tga_has_alpha (GBytes *contents) {
  const Block file = { g_bytes_get_data (contents, NULL), g_bytes_get_size (contents) };
  return (read_number (&file, TGA_HEADER_SIZE - 1, 1) & 0xFU) != 0;
}
