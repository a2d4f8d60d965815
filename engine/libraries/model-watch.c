#include "document/watch-internal.h"
#include "libraries/models-private.h"

struct DioModelWatch {
  DioDocument *document;
  DioModelFunc func;
  gpointer user_data;
  guint serial;          /* Of the shelf, when it was last looked at. */
  GHashTable *watches;   /* By path. */
  GPtrArray *waiting;    /* Of DioModelNews. */
  GCancellable *reading; /* NULL between readings. */
};

/* The thread's work. */
typedef struct {
  GPtrArray *news;
  GPtrArray *held; /* So that nothing has left the cache by the time that it is needed. */
} Reading;

static void free_news (gpointer data) {
  DioModelNews *news = data;
  g_free (news->path);
  g_free (news->model);
  g_clear_error (&news->error);
  g_free (news);
}

static void free_reading (gpointer data) {
  Reading *reading = data;
  g_ptr_array_unref (reading->news);
  g_ptr_array_unref (reading->held);
  g_free (reading);
}

static void read_in_thread (GTask *task, gpointer source, gpointer data,
                            GCancellable *cancellable) {
  const Reading *reading = data;
  DIO_POINTER_FOREACH (DioModelNews, news, reading->news) {
    g_clear_error (&news->error);
    DioHeldModel *held = dio_held_model_take (news->model, NULL, cancellable, &news->error);
    if (held != NULL)
      g_ptr_array_add (reading->held, held);
  }
  g_task_return_boolean (task, TRUE);
}

static void on_read (GObject *source, GAsyncResult *result, gpointer user_data);

static void start_reading (DioModelWatch *self) {
  const Reading reading = { self->waiting, g_ptr_array_new_with_free_func (g_object_unref) };
  self->waiting = g_ptr_array_new_with_free_func (free_news);
  self->reading = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, self->reading, on_read, self);
  g_task_set_task_data (task, g_memdup2 (&reading, sizeof reading), free_reading);
  g_task_run_in_thread (task, read_in_thread);
}

static void add_news (DioModelWatch *self, const char *path, const char *model) {
  DIO_POINTER_FOREACH (const DioModelNews, known, self->waiting)
    if (g_str_equal (known->model, model))
      return;
  const DioModelNews news = { g_strdup (path), g_strdup (model) };
  g_ptr_array_add (self->waiting, g_memdup2 (&news, sizeof news));
}

/* The shelf also keeps what the document has ceased to use. */
static gboolean is_used (const DioDocument *document, const char *model) {
  DIO_TABLE_FOREACH (node, loan, document->borrowing->loans)
    if (g_str_equal (((const DioLoan *) loan)->file, model))
      return TRUE;
  return FALSE;
}

static void on_read (GObject *source, GAsyncResult *result, gpointer user_data) {
  /* Cancelled: the watch is gone. */
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  DioModelWatch *self = user_data;
  const Reading *reading = g_task_get_task_data (G_TASK (result));
  g_clear_object (&self->reading);
  if (self->waiting->len == 0) {
    for (guint i = reading->news->len; i-- > 0;)
      if (!is_used (self->document, ((const DioModelNews *) reading->news->pdata[i])->model))
        g_ptr_array_remove_index (reading->news, i);
    self->func (reading->news, self->user_data);
    return;
  }
  /* Following reads all that has changed, and would wait for those that did so meanwhile. */
  DIO_POINTER_FOREACH (const DioModelNews, news, reading->news)
    add_news (self, news->path, news->model);
  start_reading (self);
}

static void on_file_changed (DioWatch *watch, gboolean exists, gpointer user_data) {
  DioModelWatch *self = user_data;
  const char *path = dio_watch_get_path (watch);
  DIO_POINTER_FOREACH (const DioShelved, shelved,
                       dio_shelf_list (dio_document_get_shelf (self->document)))
    if (shelved->sources != NULL && g_hash_table_contains (shelved->sources, path))
      add_news (self, path, shelved->path);
  if (self->reading == NULL && self->waiting->len > 0)
    start_reading (self);
}

void dio_document_gather_model_files (const DioDocument *document, GHashTable *files) {
  DIO_POINTER_FOREACH (const DioShelved, shelved,
                       dio_shelf_list (dio_document_get_shelf (document)))
    if (shelved->sources != NULL)
      DIO_TABLE_FOREACH (path, time, shelved->sources)
        g_hash_table_insert (files, path, time);
}

static void on_document_changed (DioDocument *document, const DioChange *change,
                                 gpointer user_data) {
  DioModelWatch *self = user_data;
  const DioShelf *shelf = dio_document_get_shelf (document);
  if (self->serial == dio_shelf_get_serial (shelf))
    return;
  self->serial = dio_shelf_get_serial (shelf);
  g_autoptr (GHashTable) files = g_hash_table_new (g_str_hash, g_str_equal);
  dio_document_gather_model_files (document, files);
  dio_watches_update (self->watches, files, on_file_changed, self);
}

DioModelWatch *dio_model_watch_new (DioDocument *document, DioModelFunc func, gpointer user_data) {
  DioModelWatch *self = g_new (DioModelWatch, 1);
  *self =
      (DioModelWatch){ dio_document_ref (document), func, user_data, .watches = dio_watches_new (),
                       .waiting = g_ptr_array_new_with_free_func (free_news) };
  on_document_changed (document, NULL, self);
  dio_document_add_listener (document, on_document_changed, self);
  return self;
}

void dio_model_watch_free (DioModelWatch *watch) {
  dio_document_remove_listener (watch->document, on_document_changed, watch);
  dio_document_unref (watch->document);
  g_cancellable_cancel (watch->reading);
  g_clear_object (&watch->reading);
  g_hash_table_unref (watch->watches);
  g_ptr_array_unref (watch->waiting);
  g_free (watch);
}
