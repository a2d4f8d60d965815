/* The files on disk, and warnings about them. */
#pragma once

#include "source/source-internal.h"
#include "types/idioms-internal.h"
#include "types/type.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  char *path;
  const char *module;
  gint64 size;
  gboolean is_header;
} DioSourceEntry;

struct DioSourceFiles {
  GArray *entries;     /* DioSourceEntry */
  GPtrArray *warnings; /* What listing them has left out. */
  GStringChunk *modules;
  guint64 stamp;
};

/* The text, which ends in a NUL and holds no other. The caller frees it. If there is none,
 * `problem` gets a message, which the caller frees. */
char *dio_source_read (const DioSourceEntry *entry, gsize *length, char **problem);
/* Past a limit, one last warning says that there are more. */
void dio_source_warn (GPtrArray *warnings, const char *path, guint line, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
