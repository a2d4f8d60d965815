#include "process/process-internal.h"

#include "types/memory-internal.h"

#include <diorama.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* With less than this left, a crash is taken for an allocation that failed. */
#define LAST_MEMORY ((gsize) 16 * 1024 * 1024)

/* Written beforehand, since nothing can be allocated by then. */
static char last_words[256];

static void give_up (void) {
  G_GNUC_UNUSED const gssize written = write (STDERR_FILENO, last_words, strlen (last_words));
  _exit (EXIT_FAILURE);
}

static void on_error (const char *domain, GLogLevelFlags level, const char *message,
                      gpointer data) {
  if (strstr (message, "failed to allocate") != NULL || strstr (message, "creating thread") != NULL)
    give_up ();
  g_log_default_handler (domain, level, message, data);
}

/* GLib, GTK, cJSON and the GL driver each have their own way to die when malloc () fails. Any other
 * crash stays one. */
static void on_crash (int number) {
  /* NOLINTNEXTLINE(bugprone-signal-handler): it is a bare system call. */
  if (mmap (NULL, LAST_MEMORY, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) ==
      MAP_FAILED)
    give_up ();
  raise (number);
}

static void catch_crashes (void) {
  /* The stack may be what cannot grow. */
  static char stack[64 * 1024];
  sigaltstack (&(stack_t){ .ss_sp = stack, .ss_size = sizeof stack }, NULL);
  const struct sigaction action = { .sa_handler = on_crash, .sa_flags = SA_RESETHAND | SA_ONSTACK };
  static const int numbers[] = { SIGABRT, SIGBUS, SIGSEGV, SIGTRAP };
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    sigaction (numbers[i], &action, NULL);
}

static void respect_limits (void) {
  signal (SIGXFSZ, SIG_IGN);
  g_snprintf (last_words, sizeof last_words, "%s: error: %s\n", program_invocation_short_name,
              _ ("out of memory"));
  const GLogLevelFlags levels = G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION;
  g_log_set_handler ("GLib", levels, on_error, NULL);
  g_log_set_handler (G_LOG_DOMAIN, levels, on_error, NULL);
  if (dio_memory_get_ulimit () == G_MAXUINT64)
    return;
#ifdef M_ARENA_MAX
  /* Each further one takes 64 MiB of addresses, for each thread. */
  mallopt (M_ARENA_MAX, 2);
#endif
  catch_crashes ();
}

/* llvmpipe allocates and frees megabytes for each frame. Left alone, glibc returns them to the
 * system and faults them in again. These are the highest values that it would choose itself. */
static void keep_freed_memory (void) {
#ifdef M_TRIM_THRESHOLD
  mallopt (M_MMAP_THRESHOLD, 32 << 20);
  mallopt (M_TRIM_THRESHOLD, 64 << 20);
#endif
}

void dio_process_set_up (void) {
  setlocale (LC_ALL, "");
  /* Without a locale, GLib would print each quotation mark as a question mark. */
  if (g_strcmp0 (setlocale (LC_CTYPE, NULL), "C") == 0)
    setlocale (LC_CTYPE, "C.UTF-8");
  dio_init ();
  textdomain (GETTEXT_PACKAGE);
  respect_limits ();
  keep_freed_memory ();
}
