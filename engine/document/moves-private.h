/* Files that an edit has moved on the disk, which undo moves back. No move replaces a file. */
#pragma once

#include "document/document-private.h"

typedef struct {
  char *from, *to; /* Absolute. */
} DioFileMove;

/* An array of them, which owns their paths. */
GArray *dio_file_moves_new (void);
void dio_file_moves_add (GArray *moves, const char *from, const char *to);
/* Makes all the moves or none, and adds them to `log`. With `backwards` it makes
 * their opposites, from the last. A file that is gone is passed over. */
gboolean dio_file_moves_make (const GArray *moves, gboolean backwards, GArray *log, GError **error);
/* Undoes as many as it can of those from `first` on, and drops them. `log` may be NULL. */
void dio_file_moves_take_back (GArray *moves, guint first, GArray *log);

/* history.c */
/* Makes the moves as a part of the open step, which must also change the text. */
gboolean dio_document_move_files (DioDocument *document, const GArray *moves, GError **error);
/* Every move since the last save, undos and redos included. Borrowed. */
GArray *dio_history_get_unsaved_moves (DioHistory *history);
