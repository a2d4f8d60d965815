/* The names of asset files. */
#pragma once

#include "../document/document.h"
#include "../document/file-names.h"

DIO_BEGIN_PUBLIC

/* How a document names a file: relative to its folder, or absolute until it is first saved. The
 * caller frees it. */
char *dio_path_to_written (const DioDocument *document, const char *path);
/* The name without its folder and extension, as UTF-8. The caller frees it. */
char *dio_path_get_stem (const char *path);

DIO_END_PUBLIC
