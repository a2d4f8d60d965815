/* Keeps a document's unsaved edits in a store, so that they outlive a crash. An edit only starts a
 * timer, and another thread does the writing. */
#pragma once

#include "recovery/store.h"

typedef struct DioJournal DioJournal;

/* Called from the main loop when writing begins to fail. */
typedef void (*DioJournalFunc) (const char *cause, gpointer user_data);

DioJournal *dio_journal_new (DioDocument *document, DioJournalFunc on_failure, gpointer user_data);
/* Removes what it kept, so only for a document that was saved or given up. */
void dio_journal_free (DioJournal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioJournal, dio_journal_free)

/* Takes the store that the document was restored from, and removes it once its own is written. */
void dio_journal_succeed (DioJournal *journal, DioStore *old);
/* After a save, which the document tells no listener of. */
void dio_journal_update (DioJournal *journal);
/* Whether anything is still to be written. */
gboolean dio_journal_is_behind (DioJournal *journal);
