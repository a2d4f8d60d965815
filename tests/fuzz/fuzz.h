/* What the fuzz targets share. Each target is one file that defines LLVMFuzzerTestOneInput (). */
#pragma once

#include "support.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* NULL if the bytes are refused, which must come with a whole report. */
DioDocument *fuzz_read (const guint8 *data, gsize size);
/* Whether a scene of it has few enough instances to be made thousands of times a minute. */
gboolean fuzz_is_small (const DioDocument *document);
/* What the document would save, read afresh. That must succeed. */
DioDocument *fuzz_reread (const DioDocument *document);

/* What a document that was just read is to save: the same, unless it has had to follow a library,
 * as where an ID is taken. */
GBytes *fuzz_get_original (const DioDocument *document, const void *data, gsize size);
/* Fails unless it would save exactly these bytes. */
void fuzz_assert_bytes (const DioDocument *document, const void *data, gsize size);

/* script.c: edits that bytes choose, one byte for the operation and one for each argument. */
#define FUZZ_SCRIPT_SIZE 32

/* Called after each edit, whether or not it succeeded. Returns whether to go on. */
typedef gboolean (*FuzzEditFunc) (DioDocument *document, gpointer user_data);
/* Reads FUZZ_SCRIPT_SIZE bytes. `func` may be NULL. With DIORAMA_FUZZ_TRACE set, it prints each
 * edit as the words of `diorama-tool edit`. */
void fuzz_run_script (DioDocument *document, const guint8 *script, FuzzEditFunc func,
                      gpointer user_data);
