/* The names of asset files. */
#pragma once

#include "document/document.h"

DIO_BEGIN_PUBLIC

/* Glob patterns in lower case; NULL ends them. */
extern const char *const dio_model_patterns[];
extern const char *const dio_image_patterns[];

/* By the end of the name alone, in any case. */
gboolean dio_path_is_model (const char *path);
gboolean dio_path_is_image (const char *path);

/* How a document names a file: relative to its folder, or absolute until it is first saved. The
 * caller frees it. */
char *dio_path_to_written (const DioDocument *document, const char *path);
/* The name without its folder and extension, as UTF-8. */
char *dio_path_get_stem (const char *path);

DIO_END_PUBLIC
