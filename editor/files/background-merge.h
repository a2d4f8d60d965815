/* Merges a changed file with a copy of the open document on another thread, behind a dialog that
 * can cancel it. */
#pragma once

#include <adwaita.h>
#include <diorama.h>

typedef struct {
  GBytes *ours;        /* The document's text when the merge began. */
  DioDocument *merged; /* NULL after an error. Its file bytes are those of the changed file. */
  guint n_conflicts;
  GError *error;
} DioMergeOutcome;

/* `outcome` lasts for the call; it is NULL if the merge was cancelled. */
typedef void (*DioMergedFunc) (const DioMergeOutcome *outcome, gpointer user_data);

/* Takes `file`, which nothing else may hold. `func` runs exactly once, after this has returned.
 * Returns the dialog, as dio_ask () does. */
GtkWidget *dio_merge_in_background (GtkWidget *parent, const DioDocument *document,
                                    DioDocument *file, DioMergedFunc func, gpointer user_data);
