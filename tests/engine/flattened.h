/* Whether a file for NAP that is made of a document has the same instances. */
#pragma once

#include <diorama.h>

/* The first difference that flattening has not named, or NULL. A document with an error has none.
 */
char *flattened_compare (DioDocument *document);
/* How many components and links to instances have been compared so far. */
guint flattened_count_components (void);
guint flattened_count_links (void);
