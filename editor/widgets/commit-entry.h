/* An entry that shows a value of the document, and reports text only once it was changed and
 * confirmed by Enter or by leaving. Escape brings the value back.
 *
 * Signals:
 *   commit (const char *text) */
#pragma once

#include <gtk/gtk.h>

#define DIO_TYPE_COMMIT_ENTRY (dio_commit_entry_get_type ())
G_DECLARE_DERIVABLE_TYPE (DioCommitEntry, dio_commit_entry, DIO, COMMIT_ENTRY, GtkEntry)

struct _DioCommitEntryClass {
  GtkEntryClass parent_class;
};

GtkWidget *dio_commit_entry_new (const char *label);
/* `exact` is shown for editing, and otherwise `brief` if there is one. A NULL `exact` stands for
 * several values that differ. What is being typed stays. */
void dio_commit_entry_set_value (DioCommitEntry *self, const char *exact, const char *brief);
gboolean dio_commit_entry_is_changed (DioCommitEntry *self);
void dio_commit_entry_commit (DioCommitEntry *self);
