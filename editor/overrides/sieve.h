/* The overrides that a search finds. Putting 100,000 into words takes most of a second, so it goes
 * through them a few milliseconds at a time, and keeps the words for the next search. */
#pragma once

#include <diorama.h>

typedef struct DioSieve DioSieve;

DioSieve *dio_sieve_new (DioDocument *document);
void dio_sieve_free (DioSieve *self);

/* Both start over. After an edit, what was found before stays until the search is done again. */
void dio_sieve_follow_edit (DioSieve *self);
void dio_sieve_set_search (DioSieve *self, const char *text, gboolean with_placements);
/* Returns whether there is more to do. */
gboolean dio_sieve_advance (DioSieve *self);

/* Value objects, which may have left the document. Borrowed until the next call above. */
const GPtrArray *dio_sieve_get_found (const DioSieve *self);
guint dio_sieve_count_all (const DioSieve *self);
