/* Paths are absolute. What is read includes the changes that are not saved, and the caller owns it.
 */
#pragma once

#include "document/side-files-internal.h"
#include "types/text-file-private.h"

#define DIO_SEQUENCES_FOLDER "sequences"

/* As dio_file_read (), dio_json_file_read () and dio_folder_list (). */
GBytes *dio_side_file_read (const DioDocument *document, const char *path, GError **error);
GBytes *dio_side_file_read_json (const DioDocument *document, const char *path,
                                 DioEncoding *encoding, gboolean *has_bom, GError **error);
GPtrArray *dio_side_folder_list (const DioDocument *document, const char *folder);

/* Needs an open step. NULL `bytes` remove the file. If the file changes on the disk before the
 * document is saved, a change that `yields` is dropped, and any other keeps it from being saved. */
void dio_side_file_change (DioDocument *document, const char *path, GBytes *bytes, gboolean yields);
/* Whether saving as `target` would change files that the document's present file goes on using. It
 * removes none of those. */
gboolean dio_side_files_change_for_another (const DioDocument *document, const char *target);
/* Writes it now, and makes its folder. The error's message is the bare cause. */
gboolean dio_side_file_write (const char *path, GBytes *bytes, GError **error);
