/* Reads a model through diorama-import, so that a parser's crash or runaway ends only that. */
#include "assets/assets-private.h"
#include "assets/wire-private.h"
#include "types/folders.h"

#include <signal.h>

#define PROGRAM_NAME "diorama-import"
#define MAX_SOURCES 16384

typedef struct {
  const DioAssetOrder *order;
  double seconds;
  guint64 megabytes;
  DioModelBuilder *builder;
  GPtrArray *sources;
  guint64 received; /* Bytes. */
} Import;

static double get_limit (const char *variable, double usual) {
  const char *text = g_getenv (variable);
  const double number = text != NULL ? g_ascii_strtod (text, NULL) : 0;
  return number > 0 && number <= 1e6 ? number : usual;
}

static GSubprocess *spawn (const Import *import, GError **error) {
  const DioModelOptions *options = &import->order->options;
  const double numbers[] = { options->form,
                             options->generate_normals ? options->smoothing_angle : -1,
                             import->seconds, import->megabytes };
  char texts[G_N_ELEMENTS (numbers)][G_ASCII_DTOSTR_BUF_SIZE];
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    g_ascii_dtostr (texts[i], sizeof texts[i], numbers[i]);
  g_autofree char *program =
      g_build_filename (dio_get_folder (DIO_FOLDER_HELPERS), PROGRAM_NAME, NULL);
  return g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                           error, program, import->order->path, texts[0], texts[1], texts[2],
                           texts[3], NULL);
}

static gboolean handle (Import *import, DioWireKind kind, GBytes *message, GError **error) {
  gsize length;
  const char *bytes = g_bytes_get_data (message, &length);
  double fraction;
  switch (kind) {
  case DIO_WIRE_PROGRESS:
    if (length != sizeof fraction)
      return dio_wire_reject (error);
    memcpy (&fraction, bytes, sizeof fraction);
    if (import->order->progress != NULL && fraction >= 0 && fraction <= 1)
      import->order->progress (fraction, import->order->user_data);
    return TRUE;
  case DIO_WIRE_SOURCE:
    if (import->sources->len < MAX_SOURCES)
      g_ptr_array_add (import->sources, g_strndup (bytes, length));
    return TRUE;
  case DIO_WIRE_FAILURE: {
    g_autofree char *reason = g_utf8_make_valid (bytes, (gssize) MIN (length, 500));
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID,
                         g_strdelimit (reason, "\r\n\033", ' '));
    return FALSE;
  }
  default:
    return dio_model_builder_add (import->builder, kind, message, error);
  }
}

static gboolean fail_for_memory (const Import *import, GError **error) {
  return dio_fail (error, DIO_ERROR_LIMIT, _ ("It needs more than %u MiB of memory."),
                   (guint) import->megabytes);
}

/* Until the output ends, also in the middle of a message: the exit status then tells why. */
static gboolean read_messages (Import *import, GInputStream *stream, GError **error) {
  GCancellable *cancellable = import->order->cancellable;
  for (;;) {
    DioWireHeader header;
    gsize length;
    if (!g_input_stream_read_all (stream, &header, sizeof header, &length, cancellable, error))
      return FALSE;
    if (length < sizeof header)
      return TRUE;
    if (header.length == 0)
      return dio_wire_reject (error);
    import->received += header.length;
    gpointer bytes =
        import->received >> 20 <= import->megabytes ? g_try_malloc (header.length) : NULL;
    if (bytes == NULL)
      return fail_for_memory (import, error);
    g_autoptr (GBytes) message = g_bytes_new_take (bytes, header.length);
    if (!g_input_stream_read_all (stream, bytes, header.length, &length, cancellable, error))
      return FALSE;
    if (length < header.length)
      return TRUE;
    if (!handle (import, header.kind, message, error))
      return FALSE;
  }
}

static gboolean check_ending (const Import *import, GSubprocess *process, GError **error) {
  if (g_subprocess_get_successful (process))
    return TRUE;
  if (g_subprocess_get_if_exited (process)) {
    if (g_subprocess_get_exit_status (process) == DIO_WIRE_EXIT_MEMORY)
      return fail_for_memory (import, error);
  } else if (g_subprocess_get_term_sig (process) == SIGALRM) {
    return dio_fail (error, DIO_ERROR_LIMIT, _ ("It takes longer than %g seconds."),
                     import->seconds);
  }
  return dio_fail (error, DIO_ERROR_INVALID,
                   _ ("The importer crashed on it; the file is probably damaged."));
}

static DioModel *run (Import *import, GError **error) {
  g_autoptr (GSubprocess) process = spawn (import, error);
  if (process == NULL)
    return NULL;
  const gboolean read = read_messages (import, g_subprocess_get_stdout_pipe (process), error);
  if (!read)
    g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
  if (!read || !check_ending (import, process, error))
    return NULL;
  return dio_model_builder_finish (import->builder, error);
}

static gpointer read_model (const DioAssetOrder *order, gsize *size, GPtrArray *sources,
                            GError **error) {
  g_autoptr (DioModelBuilder) builder = dio_model_builder_new (order->path);
  Import import = { .order = order,
                    .seconds = get_limit ("DIORAMA_IMPORT_SECONDS", 60),
                    .megabytes = (guint64) get_limit ("DIORAMA_IMPORT_MEGABYTES", 4096),
                    .builder = builder,
                    .sources = sources };
  g_autoptr (GError) failure = NULL;
  DioModel *model = run (&import, &failure);
  if (model != NULL) {
    *size = import.received;
  } else if (!g_cancellable_set_error_if_cancelled (order->cancellable, error)) {
    g_autofree char *name = g_filename_display_basename (order->path);
    g_set_error (error, DIO_ERROR, failure->domain == DIO_ERROR ? failure->code : DIO_ERROR_IO,
                 /* Translators: the first is a file's name and the second the reason. */
                 _ ("The model “%s” could not be read. %s"), name, failure->message);
  }
  return model;
}

const DioAssetKind dio_model_kind = {
  .name = "model",
  .read = read_model,
  .ref = (GBoxedCopyFunc) dio_model_ref,
  .unref = (GDestroyNotify) dio_model_unref,
};

DioModel *dio_model_load (const char *path, const DioModelOptions *options,
                          DioProgressFunc progress, gpointer user_data, GCancellable *cancellable,
                          GError **error) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  const DioAssetOrder order = { absolute, options != NULL ? *options : (DioModelOptions){ 0 },
                                progress, user_data, cancellable };
  return dio_cache_load (&dio_model_kind, &order, error);
}
