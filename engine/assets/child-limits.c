#include "assets/child-limits.h"

#include <glib.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

/* On top of what the loaded libraries have mapped already. */
static void limit_memory (double megabytes) {
  g_autofree char *usage = NULL;
  guint64 mapped = 0;
  if (g_file_get_contents ("/proc/self/statm", &usage, NULL, NULL))
    mapped = g_ascii_strtoull (usage, NULL, 10) * sysconf (_SC_PAGESIZE);
  struct rlimit limit = { RLIM_INFINITY, RLIM_INFINITY };
  getrlimit (RLIMIT_AS, &limit);
  limit.rlim_cur = limit.rlim_max =
      MIN (limit.rlim_cur, mapped + (guint64) (megabytes * 1024 * 1024));
  setrlimit (RLIMIT_AS, &limit);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
}

/* The signal ends the process, also where its parent is gone. */
static void limit_time (double seconds) {
  sigset_t none;
  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  signal (SIGALRM, SIG_DFL);
  const gint64 microseconds = MAX (1, (gint64) (seconds * G_USEC_PER_SEC));
  const struct itimerval timer = { .it_value = { microseconds / G_USEC_PER_SEC,
                                                 microseconds % G_USEC_PER_SEC } };
  setitimer (ITIMER_REAL, &timer, NULL);
}

void dio_child_limit (double seconds, double megabytes) {
  limit_time (seconds);
  limit_memory (megabytes);
}
