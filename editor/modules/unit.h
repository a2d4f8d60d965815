/* A unit keeps one module as new as its source, as far as the person has agreed. It is the only
 * place in the editor that builds or loads one. */
#pragma once

#include "modules/crashes.h"

#include <diorama.h>

typedef struct DioUnit DioUnit;

typedef enum {
  DIO_UNIT_DUE,      /* It needs dio_unit_update (). */
  DIO_UNIT_TYPES,    /* The registered types have changed. */
  DIO_UNIT_BARRED,   /* After that, if it has lost the trust that it was loaded with. */
  DIO_UNIT_RELOADED, /* After that, if a build has taken the place of another. */
  DIO_UNIT_FAILED,   /* It could not be built or loaded. */
} DioUnitNews;

/* With DIO_UNIT_DUE, `unit` is NULL after a build that was cancelled. */
typedef void (*DioUnitFunc) (DioUnit *unit, DioUnitNews news);

/* Only unit.c writes to it. */
struct DioUnit {
  char *library, *folder;
  gboolean is_named; /* The person has named the file, which covers loading it. */
  DioBlame blame;    /* None while it is loaded. */
  DioUnitFunc func;
  DioWatch *library_watch;
  GHashTable *source_watches;
  gboolean source_is_newer, library_is_newer, was_trusted;
  GCancellable *build;  /* NULL unless it is being built. */
  GPtrArray *problems;  /* Those of the last build. */
  char *load_error;     /* NULL unless the library that is there cannot be loaded. */
  gboolean awaits_base; /* That is so for lack of another module's type. */
};

/* `library` is as dio_module_locate () gives it. Nothing happens before the first update. */
DioUnit *dio_unit_new (const char *library, DioUnitFunc func);
/* Unloads the module unless it is named, and tells nobody. */
void dio_unit_free (DioUnit *self);
/* Marks it as named, and loads it at once unless it has the blame for a crash. */
gboolean dio_unit_load_named (DioUnit *self, GError **error);
/* Does what is due and allowed, and unloads what is allowed no longer. */
void dio_unit_update (DioUnit *self);
/* Makes what has failed due again, and returns whether anything had. */
gboolean dio_unit_retry (DioUnit *self);

/* NULL unless it is loaded from this very file. Borrowed. */
const DioModule *dio_unit_get_module (const DioUnit *self);
gboolean dio_unit_is_trusted (const DioUnit *self);
/* Whether there is anything that trusting its folder would build or load; and with `now`, whether
 * that would make a difference at once. */
gboolean dio_unit_wants_trust (const DioUnit *self, gboolean now);
/* Adds DioProblems. */
void dio_unit_add_problems (const DioUnit *self, GPtrArray *problems);
