/* A module has the blame while its *mark*, a file in the user's state folder, is there and not
 * locked. A suspect's mark holds a character, and a culprit's nothing. */
#include "modules/crashes.h"

#include "types/module-internal.h"

#include <execinfo.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/file.h>

#define MAX_FRAMES 256

typedef struct {
  char *mark; /* NULL ends a list. */
  guintptr start, end;
} Guarded;

static const int signals[] = { SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP };
static struct sigaction earlier_actions[G_N_ELEMENTS (signals)];
static Guarded *guarded;
static char *loading_mark;
static int loading_lock = -1;

static char *find_mark (const char *library) {
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, library, -1);
  return g_build_filename (g_get_user_state_dir (), "diorama", "modules", name, NULL);
}

static char *prepare_mark (const char *library) {
  char *mark = find_mark (library);
  g_autofree char *folder = g_path_get_dirname (mark);
  g_mkdir_with_parents (folder, 0700);
  return mark;
}

static void write_mark (const char *mark, DioBlame blame) {
  const int descriptor = open (mark, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  G_GNUC_UNUSED const gssize written = write (descriptor, "?", blame == DIO_BLAME_SUSPECT);
  close (descriptor);
}

/* The innermost on the stack of this thread, or NULL. */
static const Guarded *find_culprit (const Guarded *modules) {
  void *frames[MAX_FRAMES];
  const int n_frames = backtrace (frames, MAX_FRAMES);
  for (int i = 0; i < n_frames; i++)
    for (const Guarded *module = modules; module->mark != NULL; module++)
      if ((guintptr) frames[i] >= module->start && (guintptr) frames[i] < module->end)
        return module;
  return NULL;
}

static void on_crash (int number) {
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &earlier_actions[i], NULL);
  const Guarded *modules = g_atomic_pointer_get (&guarded);
  if (g_atomic_int_get (&loading_lock) < 0) {
    /* First, since reading a stack that is damaged may be the last thing that happens. */
    for (const Guarded *module = modules; module->mark != NULL; module++)
      write_mark (module->mark, DIO_BLAME_SUSPECT);
    const Guarded *culprit = find_culprit (modules);
    for (const Guarded *module = modules; culprit != NULL && module->mark != NULL; module++)
      if (module == culprit)
        write_mark (module->mark, DIO_BLAME_CERTAIN);
      else
        unlink (module->mark);
  }
  raise (number);
}

static void catch_crashes (void) {
  /* Its first call loads a library, which a handler may not. */
  void *frame;
  backtrace (&frame, 1);
  /* For a recursion without end. */
  static char room[128 * 1024];
  stack_t stack;
  if (sigaltstack (NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0)
    sigaltstack (&(stack_t){ .ss_sp = room, .ss_size = sizeof room }, NULL);
  const struct sigaction action = { .sa_handler = on_crash, .sa_flags = SA_ONSTACK };
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &action, &earlier_actions[i]);
}

void dio_crashes_guard_modules (void) {
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  g_autoptr (GArray) list = g_array_new (TRUE, TRUE, sizeof (Guarded));
  for (guint i = 0; i < length; i++) {
    if (modules[i]->origin == DIO_MODULE_SHIPPED || modules[i]->problem != NULL)
      continue;
    Guarded module = { prepare_mark (modules[i]->path) };
    dio_module_get_extent (modules[i], &module.start, &module.end);
    g_array_append_val (list, module);
  }
  if (guarded == NULL && list->len == 0)
    return;
  g_autofree Guarded *before = guarded;
  g_atomic_pointer_set (&guarded, (Guarded *) g_array_free (g_steal_pointer (&list), FALSE));
  for (const Guarded *module = before; module != NULL && module->mark != NULL; module++)
    g_free (module->mark);
  if (before == NULL)
    catch_crashes ();
}

void dio_crashes_begin_loading (const char *library) {
  loading_mark = prepare_mark (library);
  const int lock = g_open (loading_mark, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  flock (lock, LOCK_SH | LOCK_NB);
  g_atomic_int_set (&loading_lock, lock);
}

void dio_crashes_end_loading (void) {
  g_autofree char *mark = g_steal_pointer (&loading_mark);
  g_unlink (mark);
  if (loading_lock >= 0)
    close (loading_lock);
  g_atomic_int_set (&loading_lock, -1);
}

DioBlame dio_crashes_get_blame (const char *library) {
  g_autofree char *mark = find_mark (library);
  const int descriptor = g_open (mark, O_RDONLY | O_CLOEXEC, 0);
  if (descriptor < 0)
    return DIO_BLAME_NONE;
  const DioBlame blame = flock (descriptor, LOCK_EX | LOCK_NB) != 0 ? DIO_BLAME_NONE
                         : lseek (descriptor, 0, SEEK_END) > 0      ? DIO_BLAME_SUSPECT
                                                                    : DIO_BLAME_CERTAIN;
  close (descriptor);
  return blame;
}

void dio_crashes_forgive (const char *library) {
  g_autofree char *mark = find_mark (library);
  g_unlink (mark);
}
