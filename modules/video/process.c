#include "video.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* Seconds. Finishing a file, or decoding a long sound, may take many. */
#define PATIENCE 20
#define LONG_PATIENCE 300

struct Process {
  GSubprocess *child;
  GSocketConnection *connection;
  gboolean is_lost;
  int memory_fd;
  guint8 *memory;
  gsize mapped;
};

static gboolean refuse (GError **error) {
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_IO, g_strerror (errno));
  return FALSE;
}

static gboolean spawn (Process *self, GError **error) {
  int ends[2];
  /* Sealed, since reading a part that was cut off would be a crash. */
  self->memory_fd = memfd_create ("diorama-video", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (self->memory_fd < 0 || fcntl (self->memory_fd, F_ADD_SEALS, F_SEAL_SHRINK) != 0 ||
      socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return refuse (error);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_take_stdin_fd (launcher, ends[1]);
  g_subprocess_launcher_take_fd (launcher, fcntl (self->memory_fd, F_DUPFD_CLOEXEC, 0), MEMORY_FD);
  g_subprocess_launcher_unsetenv (launcher, "G_DEBUG");
  g_autoptr (GSocket) socket = g_socket_new_from_fd (ends[0], error);
  if (socket == NULL)
    return FALSE;
  self->connection = g_socket_connection_factory_create_connection (socket);
  g_autofree char *program =
      g_build_filename (dio_get_folder (DIO_FOLDER_MODULES), "diorama-video", NULL);
  self->child = g_subprocess_launcher_spawn (launcher, error, program, NULL);
  return self->child != NULL;
}

Process *process_start (GError **error) {
  Process *self = g_new0 (Process, 1);
  if (!spawn (self, error))
    g_clear_pointer (&self, process_end);
  return self;
}

void process_end (Process *self) {
  if (self->child != NULL) {
    g_subprocess_force_exit (self->child);
    g_subprocess_wait (self->child, NULL, NULL);
  }
  g_clear_object (&self->child);
  g_clear_object (&self->connection);
  if (self->memory != NULL)
    munmap (self->memory, self->mapped);
  if (self->memory_fd >= 0)
    close (self->memory_fd);
  g_free (self);
}

gboolean process_is_lost (const Process *self) {
  return self->is_lost;
}

static gboolean lose (Process *self, const GError *cause, GError **error) {
  self->is_lost = TRUE;
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_IO,
                       g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_TIMED_OUT)
                           ? _ ("GStreamer has stopped answering")
                           : _ ("GStreamer has crashed"));
  return FALSE;
}

static gboolean write_all (Process *self, gconstpointer bytes, gsize size, GError **error) {
  g_autoptr (GError) cause = NULL;
  return g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (self->connection)),
                                    bytes, size, NULL, NULL, &cause) ||
         lose (self, cause, error);
}

gboolean process_read (Process *self, gpointer bytes, gsize size, GError **error) {
  g_autoptr (GError) cause = NULL;
  gsize count = 0;
  g_input_stream_read_all (g_io_stream_get_input_stream (G_IO_STREAM (self->connection)), bytes,
                           size, &count, NULL, &cause);
  return count == size || lose (self, cause, error);
}

static char *explain (const Answer *answer) {
  g_autofree char *detail =
      g_utf8_make_valid (answer->detail, (gssize) strnlen (answer->detail, sizeof answer->detail));
  switch (answer->trouble) {
  case TROUBLE_NO_CODEC:
    /* Translators: %s is the name of a codec, such as H.264. */
    return g_strdup_printf (_ ("no GStreamer plugin for %s is installed"), detail);
  case TROUBLE_NO_VIDEO:
    return g_strdup (_ ("it is damaged, or no video file"));
  case TROUBLE_TOO_LARGE:
    return g_strdup_printf (_ ("a side may have at most %u pixels"), DIO_MAX_VIDEO_SIDE);
  case TROUBLE_CUT_SHORT:
    return g_strdup (_ ("its end is missing"));
  case TROUBLE_NO_SEEKING:
    return g_strdup (_ ("it can only be played from start to end"));
  default:
    return g_steal_pointer (&detail);
  }
}

gboolean process_ask (Process *self, const Question *question, gconstpointer following,
                      Answer *answer, GError **error) {
  g_socket_set_timeout (g_socket_connection_get_socket (self->connection),
                        question->ask <= ASK_FRAME ? PATIENCE : LONG_PATIENCE);
  if (!write_all (self, question, sizeof *question, error) ||
      (question->size > 0 && !write_all (self, following, question->size, error)) ||
      !process_read (self, answer, sizeof *answer, error))
    return FALSE;
  if (answer->trouble == TROUBLE_NONE)
    return TRUE;
  g_autofree char *cause = explain (answer);
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, cause);
  return FALSE;
}

const guint8 *process_get_memory (Process *self, gsize size) {
  struct stat status;
  if (size <= self->mapped)
    return self->memory;
  guint8 *larger = fstat (self->memory_fd, &status) == 0 && (guint64) status.st_size >= size
                       ? mmap (NULL, size, PROT_READ, MAP_SHARED, self->memory_fd, 0)
                       : MAP_FAILED;
  if (larger == MAP_FAILED)
    return NULL;
  if (self->memory != NULL)
    munmap (self->memory, self->mapped);
  self->mapped = size;
  return self->memory = larger;
}
