/* The files of a document's sequence players. A change of one is kept in memory as a part of the
 * document's step, and written when the document is saved. */
#include "timeline/score-private.h"

#include "document/companion-private.h"
#include "document/replace.h"
#include "document/resolve-private.h"
#include "types/text-file-private.h"

#include <errno.h>
#include <glib/gstdio.h>

#define FOLDER "sequences"
#define EMPTY "{\n    \"Objects\": []\n}\n"

/* Files are held in Base64, since they may be UTF-16, and "" is one that does not exist. */
typedef struct {
  DioCompanion companion;
  DioValue *now;   /* By name, for each that was ever changed. */
  DioValue *known; /* What the file held when it was read for a change, or written. */
} Sequences;

static Sequences *peek (const DioDocument *document) {
  return (Sequences *) dio_document_get_companion (document, DIO_COMPANION_SEQUENCES);
}

char *dio_sequence_locate (const DioDocument *document, const char *name) {
  g_autofree char *written = g_build_filename (FOLDER, name, NULL);
  return *name != '\0' ? dio_document_resolve_file (document, written) : NULL;
}

static gboolean is_edited (const Sequences *self, const char *name) {
  return self != NULL && g_strcmp0 (dio_value_find_text (self->now, name),
                                    dio_value_find_text (self->known, name)) != 0;
}

gboolean dio_sequence_is_edited (const DioDocument *document, const char *name) {
  return is_edited (peek (document), name);
}

static char *encode (GBytes *bytes) {
  return bytes != NULL ? g_base64_encode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
                       : g_strdup ("");
}

static GBytes *decode (const char *text) {
  gsize size = 0;
  guchar *data = g_base64_decode (text, &size);
  return g_bytes_new_take (data, size);
}

static char *read_encoded (const char *path) {
  g_autoptr (GBytes) bytes = dio_file_read (path, NULL);
  return encode (bytes);
}

/* A state is a struct with one member. */
static DioValue *swap (DioCompanion *companion, DioValue *state) {
  Sequences *self = (Sequences *) companion;
  g_autoptr (DioValue) given = state;
  const DioValue *file = dio_value_get_first (given);
  const char *name = dio_value_get_key (file);
  DioValue *old = dio_value_new_struct ();
  dio_value_set_text (old, name, dio_value_find_text (self->now, name));
  dio_value_set_member (self->now, name, dio_value_copy (file));
  companion->has_news = TRUE;
  return old;
}

static gboolean write_file (Sequences *self, const char *name, const char *path, GError **error) {
  const char *now = dio_value_find_text (self->now, name);
  g_autofree char *there = read_encoded (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) bytes = decode (now);
  const GOutputVector piece = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
  if (*there != '\0' && !g_str_equal (there, now) &&
      !g_str_equal (there, dio_value_find_text (self->known, name)))
    return dio_fail (error, DIO_ERROR_IO,
                     _ ("something else has changed it; move it away to save this version"));
  /* The step that made it was undone. */
  if (*now == '\0')
    return g_remove (path) == 0 || errno == ENOENT ||
           dio_fail (error, DIO_ERROR_IO, "%s", g_strerror (errno));
  g_mkdir_with_parents (folder, 0777);
  return dio_file_replace (path, &piece, 1, error);
}

static gboolean write_files (DioCompanion *companion, const char *target, GError **error) {
  Sequences *self = (Sequences *) companion;
  g_autofree char *home = dio_path_find_folder (target);
  DIO_VALUE_FOREACH (file, self->now) {
    const char *name = dio_value_get_key (file);
    g_autofree char *written = g_build_filename (FOLDER, name, NULL);
    g_autofree char *path = dio_path_resolve (written, home, NULL);
    g_autoptr (GError) cause = NULL;
    if (is_edited (self, name) && !write_file (self, name, path, &cause))
      return dio_fail (error, DIO_ERROR_IO, _ ("cannot save “%s”: %s"), written, cause->message);
    g_autofree char *there = is_edited (self, name) ? read_encoded (path) : NULL;
    dio_value_set_optional_text (self->known, name, there);
  }
  return TRUE;
}

static void free_sequences (DioCompanion *companion) {
  Sequences *self = (Sequences *) companion;
  dio_value_free (self->now);
  dio_value_free (self->known);
  g_free (self);
}

static Sequences *ensure (DioDocument *document) {
  if (peek (document) == NULL) {
    const Sequences made = { { swap, .write = write_files, .free = free_sequences },
                             dio_value_new_struct (),
                             dio_value_new_struct () };
    dio_document_set_companion (document, DIO_COMPANION_SEQUENCES, g_memdup2 (&made, sizeof made));
  }
  return peek (document);
}

DioDocument *dio_sequence_open (DioDocument *document, const char *name, GError **error) {
  g_autofree char *path = dio_sequence_locate (document, name);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) text = NULL;
  if (dio_sequence_is_edited (document, name))
    text = decode (dio_value_find_text (peek (document)->now, name));
  else if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS) &&
           (text = dio_file_read (path, &cause)) == NULL)
    return dio_fail_null (error, DIO_ERROR_IO, "%s: %s", path, cause->message);
  if (text == NULL || (g_bytes_get_size (text) == 0 && dio_sequence_is_edited (document, name))) {
    g_bytes_unref (text);
    text = g_bytes_new_static (EMPTY, strlen (EMPTY));
  }
  DioDocument *file = dio_document_read (text, NULL, NULL);
  /* With its path, it would read the project's types as well. But an error needs that. */
  if (file == NULL)
    return dio_document_read (text, path, error);
  dio_document_seed_ids (file, name);
  if (dio_document_get_n_objects (file) == 0)
    dio_edit_create (file, DIO_SEQUENCE_TYPE_NAME, "Sequence", NULL, NULL);
  return file;
}

gboolean dio_sequence_store (DioDocument *document, const char *name, const DioDocument *file,
                             GError **error) {
  if (*name == '\0' || strstr (name, "..") != NULL)
    return dio_refuse (error, _ ("the Default Show must name a file in the folder “sequences”"));
  Sequences *self = ensure (document);
  if (!is_edited (self, name)) {
    g_autofree char *path = dio_sequence_locate (document, name);
    g_autofree char *there = read_encoded (path);
    dio_value_set_text (self->known, name, there);
    dio_value_set_text (self->now, name, there);
  }
  g_autoptr (GBytes) bytes = dio_document_to_bytes (file);
  g_autofree char *text = encode (bytes);
  if (g_str_equal (text, dio_value_find_text (self->now, name)))
    return TRUE;
  DioValue *state = dio_value_new_struct ();
  dio_value_set_text (state, name, text);
  dio_document_change_companion (document, DIO_COMPANION_SEQUENCES, state);
  return TRUE;
}

DioValue *dio_document_copy_sequences (const DioDocument *document) {
  const Sequences *self = peek (document);
  DioValue *copy = dio_value_new_struct ();
  DIO_VALUE_FOREACH (file, self != NULL ? self->now : NULL)
    if (is_edited (self, dio_value_get_key (file)))
      dio_value_set_member (copy, dio_value_get_key (file), dio_value_copy (file));
  return copy;
}

void dio_document_lend_sequences (DioDocument *document, const DioValue *sequences) {
  DIO_VALUE_FOREACH (file, sequences)
    dio_value_set_member (ensure (document)->now, dio_value_get_key (file), dio_value_copy (file));
}
