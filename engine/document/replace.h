/* Writes a file so that a full disk, a power cut or a kill leaves the old one or the new one. */
#pragma once

#include "../types/base.h"

#include <gio/gio.h>

DIO_BEGIN_PUBLIC

/* Makes `path` hold the pieces, one after the other. Symbolic links to it stay links, and it keeps
 * its permissions, and as far as the user may its owner, group and extended attributes. The error's
 * message is the bare cause. Any thread may call it. */
gboolean dio_file_replace (const char *path, const GOutputVector *pieces, gsize n_pieces,
                           GError **error);

DIO_END_PUBLIC
