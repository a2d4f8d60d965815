#pragma once

#include "../merge/merge.h"

DIO_BEGIN_PUBLIC

/* As dio_document_merge (), but the result reads no library, and has stand-ins for what it borrows.
 * While a version control system merges, a library on the disk may be older than both sides. */
DioDocument *dio_document_merge_alone (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                                       guint *n_conflicts, GError **error);

DIO_END_PUBLIC
