/* What a person has agreed to. Trust in a module folder covers building and loading whatever that
 * holds, now and later, but no other folder below it. Trust in a single file covers loading it for
 * as long as it stays the same, and nothing else. */
#pragma once

#include <gio/gio.h>

typedef enum {
  DIO_TRUST_FOLDER,
  DIO_TRUST_FILE,
} DioTrust;

gboolean dio_consent_has (DioTrust trust, const char *path);
gboolean dio_consent_covers_file (const char *library, GBytes *contents);
void dio_consent_give (const char *folder);
/* With a folder go the files of which it is the module folder. */
void dio_consent_withdraw (const char *path);
/* The paths, which the caller frees. */
GStrv dio_consent_list (DioTrust trust);
/* Calls `func` whenever any of it changes, also in another editor. */
void dio_consent_watch (void (*func) (void));
