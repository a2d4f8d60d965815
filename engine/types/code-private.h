/* A module's *code* is one build of it, as it lies in memory. Each table of types that has one of
 * its types counts as a reference, so no hook is unloaded while a document could still run it. */
#pragma once

#include "types/record-private.h"

#include <gmodule.h>

/* layouts.c: the structs that a build declares itself, from its debugging information. */
typedef struct DioLayouts DioLayouts;
/* Without such information there are none. */
DioLayouts *dio_layouts_read (GBytes *library);
void dio_layouts_free (DioLayouts *layouts);
/* Whether each struct of `size` bytes has the members that it had, as has all that it points to. */
gboolean dio_layouts_agree (const DioLayouts *before, const DioLayouts *after, gsize size);

/* imports.c: what the functions that a build calls may do with pointers into it. */
typedef enum {
  DIO_IMPORTS_HARMLESS,  /* None keeps one. */
  DIO_IMPORTS_UNKNOWN,   /* One might. */
  DIO_IMPORTS_CALL_BACK, /* One takes a function to call later. */
} DioImports;
DioImports dio_imports_judge (GBytes *library);

/* code.c. Any thread may count references. */
struct DioCode {
  GModule *library;
  guintptr start, end;
  const guintptr *globals;
  gsize n_globals;
  guint64 first_pointers; /* A hash of those in `globals`, once it had registered. */
  DioLayouts *layouts;    /* NULL if it was not loaded to be replaced. */
  DioImports imports;
  gboolean stays;
  GPtrArray *records; /* Its types whose descriptions lie outside it. */
};

/* Takes `library`, in which `inside` lies. Without its `contents` it stays for ever. */
DioCode *dio_code_new (GModule *library, gconstpointer inside, GBytes *contents);
DioCode *dio_code_ref (DioCode *code);
void dio_code_unref (DioCode *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioCode, dio_code_unref)
/* An empty array that owns references. */
GPtrArray *dio_codes_new (void);
/* With a reference, unless it is NULL or there already. */
void dio_codes_add (GPtrArray *codes, DioCode *code);
/* It is never unloaded. */
void dio_code_keep (DioCode *code);
gboolean dio_code_contains (const DioCode *code, guintptr address);
/* After it has registered its types. */
void dio_code_note_globals (DioCode *code);
/* That of the hooks which the type runs, or NULL. `type` may be NULL. */
DioCode *dio_type_get_code (const DioType *type);
/* Whether a word of memory may be a pointer. */
gboolean dio_word_may_point (guintptr word);
/* Whether the hooks of `after` can go on with what those of `before` have begun. */
gboolean dio_type_can_continue (const DioType *before, const DioType *after);

/* lasting.c: types that outlast their code, and serve the next build that describes them alike. */
/* Makes `description` point to lasting copies of its texts and properties. Returns what stands for
 * it and its `base`, which is the same for equal ones; or NULL if it cannot do without its code. */
gconstpointer dio_description_detach (DioType *description, const DioTypeRecord *base);
/* For a type whose code has gone. */
void dio_type_record_shelve (DioTypeRecord *record);
/* One that was shelved with that key, or NULL. */
DioTypeRecord *dio_type_record_unshelve (gconstpointer key);

/* registry.c */
/* What is registered between these two belongs to `code`, and is kept whole or not at all. The
 * types of `replaced` are left out. Either may be NULL. They do not nest. */
void dio_types_begin_draft (DioCode *code, const DioCode *replaced);
void dio_types_end_draft (gboolean keep);
/* Changes whenever the registered types do. */
guint dio_types_get_serial (void);
/* What a thread borrows of the registered types between these two stays, whatever another loads. */
void dio_types_begin_reading (void);
void dio_types_end_reading (void);
/* Frees the lists of types that drafts have replaced, unless a thread is reading. */
void dio_types_forget_earlier (void);
