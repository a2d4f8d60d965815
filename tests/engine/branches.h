/* Versions of a document for the tests of merging, made by the operations of `diorama-tool edit`
 * and of window-operations.c. */
#pragma once

#include "support.h"
#include "tool/tool.h"

const DioToolOperation *branch_find_operation (const char *name);

/* A copy, which has no history. */
DioDocument *branch_new (const DioDocument *base);
/* Words are separated by spaces, with ' for ". Stops at the first operation that fails. */
gboolean branch_try (DioDocument *document, const char *script, GError **error);
DioDocument *branch_edit (const DioDocument *base, const char *script);
/* The merged file, read afresh. */
DioDocument *branch_merge (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                           guint *n_conflicts);
/* Takes that option of each conflict, or else what is there, until none is left. */
void branch_resolve (DioDocument *merged, guint option);
/* One line for each difference. */
char *branch_diff (DioDocument *before, DioDocument *after);
/* Each instance with its values and what its links reach, without lines of the file. */
char *branch_describe (DioDocument *document);
