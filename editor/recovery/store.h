/* One document's unsaved edits, in a folder of their own below the user's state folder. Whoever has
 * a DioStore holds its lock, which the system lets go when the process dies. One thread at a time.
 */
#pragma once

#include <diorama.h>

typedef struct DioStore DioStore;

/* All that brings a document back. */
typedef struct {
  char *path; /* Absolute; NULL if it was never saved. */
  GBytes *source, *delta;
  GBytes *saved;      /* What its file held; NULL without one. */
  GBytes *side_files; /* As JSON; NULL if none has unsaved changes. */
} DioSnapshot;

DioSnapshot *dio_snapshot_new (DioDocument *document);
void dio_snapshot_free (DioSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioSnapshot, dio_snapshot_free)

/* Nothing is on disk until the first write. */
DioStore *dio_store_new (void);
/* Leaves the files, for the next editor to find. */
void dio_store_free (DioStore *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioStore, dio_store_free)
/* Removes the files, and frees it. */
void dio_store_discard (DioStore *store);

/* All snapshots that one store gets are of the same document. */
gboolean dio_store_write (DioStore *store, const DioSnapshot *snapshot, GError **error);
/* For when there are no unsaved edits. */
void dio_store_clear (DioStore *store);

/* The stores that hold edits and that no living editor has, the newest first. The array owns them.
 */
GPtrArray *dio_stores_claim (void);
/* These three are for a claimed store. The path is borrowed, and NULL as in a snapshot. */
const char *dio_store_get_path (const DioStore *store);
/* When it was last written, in seconds since 1970. */
gint64 dio_store_get_time (const DioStore *store);
/* Reads what the store in `folder` holds; that may take long. */
DioDocument *dio_store_restore (const char *folder, GError **error);
const char *dio_store_get_folder (const DioStore *store);
