/* What a person typed into a search field. */
#pragma once

#include <glib.h>

typedef struct DioSearch DioSearch;

/* NULL for a text without words, which matches everything. */
DioSearch *dio_search_new (const char *text);
void dio_search_free (DioSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioSearch, dio_search_free)
/* Whether each word occurs, in any case, in one of the texts. NULL ends them. */
gboolean dio_search_matches (const DioSearch *search, const char *const *texts);
/* Whether one of its words holds `part`. */
gboolean dio_search_has (const DioSearch *search, const char *part);
gboolean dio_search_equal (const DioSearch *a, const DioSearch *b);
