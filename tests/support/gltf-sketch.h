/* Writes glTF for tests from a sketch: the members of its JSON, with ' for ", and with these:
 *
 * - <f3 0 0 1 ...> is the index of an accessor with those numbers. The letter is the type of a
 *   number (f float, b and B byte, h and H short, I int; capitals are unsigned), then comes how
 * many make an element, and then `n` if they are normalized.
 * - <png FF0000FF 00FF00FF> is the data URI of an image with one row of those pixels. */
#pragma once

#include <glib.h>

#define ONE_NODE "'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'Thing', 'mesh': 0}], "

/* The caller frees the text. */
char *expand_gltf (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* From pixels written as above. The caller owns it. */
GBytes *make_png_row (const char *pixels);
