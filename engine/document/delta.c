/* A delta is a byte for the encoding, one for the byte order mark, and then spans. */
#include "document/delta.h"

#include "document/document-private.h"

#include <glib/gi18n-lib.h>

#define HEAD_SIZE 2
/* As an offset: the bytes follow the span. */
#define OWN_BYTES G_MAXUINT32

/* Little-endian in a delta. */
typedef struct {
  guint32 offset, length;
} Span;

typedef struct {
  guintptr source;
  gsize source_length;
  GString *delta;
  Span run; /* Of the source, and not written yet. */
} Writer;

static void write_span (Writer *self, Span span) {
  const Span stored = { GUINT32_TO_LE (span.offset), GUINT32_TO_LE (span.length) };
  if (span.length > 0)
    g_string_append_len (self->delta, (const char *) &stored, sizeof stored);
}

static void add_piece (const char *bytes, gsize length, const DioNode *owner, gpointer data) {
  Writer *self = data;
  const guintptr offset = (guintptr) bytes - self->source;
  if (offset == self->run.offset + self->run.length && offset < self->source_length) {
    self->run.length += length;
    return;
  }
  write_span (self, self->run);
  if (offset < self->source_length) {
    self->run = (Span){ (guint32) offset, (guint32) length };
  } else {
    self->run.length = 0;
    write_span (self, (Span){ OWN_BYTES, (guint32) length });
    g_string_append_len (self->delta, bytes, (gssize) length);
  }
}

/* What follows on in the source needs no look at its lead, which would be most of the cost. */
static gboolean extend_run (DioNode *node, gpointer data) {
  Writer *self = data;
  const gboolean follows_on =
      self->run.length > 0 && !node->text.owned && !node->lead.owned &&
      (guintptr) node->lead.bytes - self->source == self->run.offset + self->run.length;
  if (follows_on)
    self->run.length += node->lead.length + node->text.length;
  return follows_on;
}

GBytes *dio_document_get_source (const DioDocument *document) {
  return document->source;
}

GBytes *dio_document_make_delta (const DioDocument *document) {
  const char head[HEAD_SIZE] = { (char) document->encoding, (char) document->has_bom };
  Writer self = { (guintptr) g_bytes_get_data (document->source, NULL),
                  g_bytes_get_size (document->source), g_string_new_len (head, sizeof head) };
  dio_node_emit (document->root, add_piece, extend_run, &self);
  write_span (&self, self.run);
  return g_string_free_to_bytes (self.delta);
}

/* NULL if a span leads outside what it is taken from. */
static GBytes *apply (GBytes *source, GBytes *delta) {
  g_autoptr (GString) text = g_string_new (NULL);
  for (gsize at = HEAD_SIZE; at < g_bytes_get_size (delta);) {
    const void *stored = g_bytes_get_region (delta, 1, at, sizeof (Span));
    if (stored == NULL)
      return NULL;
    Span span;
    memcpy (&span, stored, sizeof span);
    at += sizeof span;
    const gsize offset = GUINT32_FROM_LE (span.offset), length = GUINT32_FROM_LE (span.length);
    const char *bytes = offset == OWN_BYTES ? g_bytes_get_region (delta, 1, at, length)
                                            : g_bytes_get_region (source, 1, offset, length);
    if (bytes == NULL || text->len > DIO_MAX_FILE_SIZE)
      return NULL;
    g_string_append_len (text, bytes, (gssize) length);
    at += offset == OWN_BYTES ? length : 0;
  }
  return g_string_free_to_bytes (g_steal_pointer (&text));
}

DioDocument *dio_document_restore (GBytes *source, GBytes *delta, const char *path,
                                   GError **error) {
  const guint8 *head = g_bytes_get_region (delta, 1, 0, HEAD_SIZE);
  g_autoptr (GBytes) text =
      head != NULL && head[0] <= DIO_ENCODING_UTF16BE ? apply (source, delta) : NULL;
  if (text == NULL)
    return dio_fail_null (error, DIO_ERROR_SYNTAX, _ ("the kept edits are damaged"));
  DioDocument *document = dio_document_read (text, path, error);
  if (document == NULL)
    return NULL;
  document->encoding = head[0];
  document->has_bom = head[1] != 0;
  dio_history_mark_unsaved (document->history);
  return document;
}
