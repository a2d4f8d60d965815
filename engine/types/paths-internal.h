/* Paths, and the folders and files that they name, apart from any document. */
#pragma once

#include "../types/base.h"

#include <stdio.h>

DIO_BEGIN_PUBLIC

/* For g_ptr_array_sort (), in the order of the bytes. */
int dio_compare_strings (gconstpointer a, gconstpointer b);
/* A path that may have been written on Windows, with slashes. The caller frees it. */
char *dio_path_with_slashes (const char *written);
/* The path of everything in the folder, sorted; none if it cannot be read. The caller owns the
 * array. */
GPtrArray *dio_folder_list (const char *folder);
/* All of a file that may be a pipe, which the caller owns. Or NULL with errno, which is EFBIG past
 * `most` bytes. */
GBytes *dio_stream_read (FILE *stream, gsize most);

DIO_END_PUBLIC
