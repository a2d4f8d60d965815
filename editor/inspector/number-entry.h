/* An entry that can also be dragged sideways. A click without a drag selects its text.
 *
 * Signals:
 *   drag-began ()
 *   moved (double steps)      from where the drag began; outside a drag, by an arrow key
 *   drag-ended (gboolean keep) */
#pragma once

#include "widgets/commit-entry.h"

#define DIO_TYPE_NUMBER_ENTRY (dio_number_entry_get_type ())
G_DECLARE_FINAL_TYPE (DioNumberEntry, dio_number_entry, DIO, NUMBER_ENTRY, DioCommitEntry)

GtkWidget *dio_number_entry_new (const char *label);
/* Puts the letter of an axis, from 0 to 3, before the number. */
void dio_number_entry_set_axis (DioNumberEntry *self, guint axis);
