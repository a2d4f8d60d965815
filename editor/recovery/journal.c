#include "recovery/journal.h"

/* From the first edit that is not kept yet. Later ones do not put it off. */
#define DELAY_MS 500
#define RETRY_MS 2000

struct DioJournal {
  DioDocument *document;
  DioJournalFunc on_failure;
  gpointer user_data;
  guint timer;
  gboolean outdated;    /* Edited since the last snapshot. */
  gboolean keeps_edits; /* The last order was to write, and not to clear. */
  gboolean failing;

  GThreadPool *writer; /* One thread, which takes orders in turn. */
  DioStore *store;     /* The writer's. */
  DioStore *old;       /* Atomic. */
  gint n_orders;       /* Atomic. */
  GError *error;       /* Atomic; from the writer to the main loop. */
};

typedef struct {
  DioSnapshot *snapshot; /* NULL to clear the store. */
} Order;

static void carry_out (gpointer data, gpointer user_data) {
  DioJournal *self = user_data;
  g_autofree Order *order = data;
  g_autoptr (DioSnapshot) snapshot = order->snapshot;
  GError *error = NULL;
  if (snapshot == NULL)
    dio_store_clear (self->store);
  else
    dio_store_write (self->store, snapshot, &error);
  DioStore *old = error == NULL ? g_atomic_pointer_exchange (&self->old, NULL) : NULL;
  g_clear_pointer (&old, dio_store_discard);
  error = g_atomic_pointer_exchange (&self->error, error);
  g_clear_error (&error);
  g_atomic_int_add (&self->n_orders, -1);
}

static void give_order (DioJournal *self, DioSnapshot *snapshot) {
  self->outdated = FALSE;
  self->keeps_edits = snapshot != NULL;
  g_atomic_int_inc (&self->n_orders);
  g_thread_pool_push (self->writer, g_memdup2 (&(Order){ snapshot }, sizeof (Order)), NULL);
}

static void start_timer (DioJournal *self, guint milliseconds);

static gboolean on_timer (gpointer user_data) {
  DioJournal *self = user_data;
  self->timer = 0;
  /* On a slow disk, a newer snapshot soon beats a queue of old ones. */
  if (g_atomic_int_get (&self->n_orders) > 0) {
    start_timer (self, DELAY_MS / 5);
    return G_SOURCE_REMOVE;
  }
  g_autoptr (GError) error = g_atomic_pointer_exchange (&self->error, NULL);
  if (error != NULL) {
    self->outdated = self->keeps_edits;
    start_timer (self, RETRY_MS);
    if (!self->failing)
      self->on_failure (error->message, self->user_data);
    self->failing = TRUE;
  } else if (self->outdated) {
    give_order (self, dio_snapshot_new (self->document));
    start_timer (self, DELAY_MS);
  } else {
    self->failing = FALSE;
  }
  return G_SOURCE_REMOVE;
}

/* Ahead of drawing and input, which never pause during a drag in a large scene. */
static void start_timer (DioJournal *self, guint milliseconds) {
  if (self->timer == 0)
    self->timer = g_timeout_add_full (G_PRIORITY_HIGH, milliseconds, on_timer, self, NULL);
}

void dio_journal_update (DioJournal *journal) {
  journal->outdated = dio_document_is_modified (journal->document);
  if (journal->outdated)
    start_timer (journal, DELAY_MS);
  else if (journal->keeps_edits || g_atomic_pointer_get (&journal->old) != NULL)
    give_order (journal, NULL);
}

static void on_changed (DioDocument *document, const DioChange *change, gpointer self) {
  dio_journal_update (self);
}

DioJournal *dio_journal_new (DioDocument *document, DioJournalFunc on_failure, gpointer user_data) {
  DioJournal *self = g_new (DioJournal, 1);
  *self = (DioJournal){ dio_document_ref (document), on_failure, user_data,
                        .writer = g_thread_pool_new (carry_out, self, 1, FALSE, NULL),
                        .store = dio_store_new () };
  dio_document_add_listener (document, on_changed, self);
  dio_journal_update (self);
  return self;
}

void dio_journal_free (DioJournal *journal) {
  dio_document_remove_listener (journal->document, on_changed, journal);
  g_clear_handle_id (&journal->timer, g_source_remove);
  g_thread_pool_free (journal->writer, FALSE, TRUE);
  dio_store_discard (journal->store);
  g_clear_pointer (&journal->old, dio_store_discard);
  g_clear_error (&journal->error);
  dio_document_unref (journal->document);
  g_free (journal);
}

void dio_journal_succeed (DioJournal *journal, DioStore *old) {
  g_atomic_pointer_set (&journal->old, old);
  give_order (journal, dio_snapshot_new (journal->document));
}

gboolean dio_journal_is_behind (DioJournal *journal) {
  return journal->outdated || g_atomic_int_get (&journal->n_orders) > 0 ||
         g_atomic_pointer_get (&journal->error) != NULL;
}
