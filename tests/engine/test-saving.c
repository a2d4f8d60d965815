/* Every system call of a save is made to fail in turn, and to be the one at which the process is
 * killed. The functions below take the place of the C library's. */
#undef _FORTIFY_SOURCE

#include "fixtures.h"
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define KILL (-1)
#define MODE 0664
#define LONGEST_WRITE 1000

static struct {
  gboolean armed;
  gboolean only_named_files; /* As on file systems without O_TMPFILE. */
  int fault;                 /* An errno, or KILL. */
  guint n_calls;
  guint renaming_call;
  guint first_bad, last_bad; /* Calls count from 1. */
} disk;

static gboolean strikes (void) {
  if (!disk.armed || ++disk.n_calls < disk.first_bad || disk.n_calls > disk.last_bad)
    return FALSE;
  if (disk.fault == KILL)
    raise (SIGKILL);
  errno = disk.fault;
  return TRUE;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int open (const char *path, int flags, ...) {
  const gboolean unnamed = (flags & O_TMPFILE) == O_TMPFILE;
  va_list arguments;
  va_start (arguments, flags);
  const int mode = unnamed || (flags & O_CREAT) != 0 ? va_arg (arguments, int) : 0;
  va_end (arguments);
  if (unnamed && disk.only_named_files) {
    errno = EOPNOTSUPP;
    return -1;
  }
  return (flags & O_WRONLY) != 0 && strikes ()
             ? -1
             : (int) syscall (SYS_openat, AT_FDCWD, path, flags, mode);
}

ssize_t write (int fd, const void *bytes, size_t size) {
  return strikes () ? -1 : syscall (SYS_write, fd, bytes, MIN (size, LONGEST_WRITE));
}

int fchown (int fd, uid_t owner, gid_t group) {
  return strikes () ? -1 : (int) syscall (SYS_fchown, fd, owner, group);
}

int fchmod (int fd, mode_t mode) {
  return strikes () ? -1 : (int) syscall (SYS_fchmod, fd, mode);
}

int fsync (int fd) {
  return strikes () ? -1 : 0;
}

int linkat (int from_folder, const char *from, int to_folder, const char *to, int flags) {
  return strikes () ? -1 : (int) syscall (SYS_linkat, from_folder, from, to_folder, to, flags);
}

int close (int fd) {
  const int result = (int) syscall (SYS_close, fd);
  return strikes () ? -1 : result;
}

int rename (const char *from, const char *to) {
  if (disk.armed)
    disk.renaming_call = disk.n_calls + 1;
  return strikes () ? -1 : (int) syscall (SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* An edited document whose file is reached through a link. */
typedef struct {
  char *folder, *real, *link, *old_text, *new_text;
  DioDocument *document;
} Desk;

static Desk set_up_desk (void) {
  Desk desk = { g_mkdtemp (g_build_filename (test_get_folder (), "XXXXXX", NULL)) };
  desk.real = g_build_filename (desk.folder, "real.json", NULL);
  desk.link = g_build_filename (desk.folder, "link.json", NULL);
  g_autoptr (DioDocument) garage = test_read (GARAGE);
  desk.old_text = test_get_text (garage);
  g_assert_true (g_file_set_contents (desk.real, desk.old_text, -1, NULL));
  g_assert_cmpint (g_chmod (desk.real, MODE) | symlink ("real.json", desk.link), ==, 0);
  desk.document = dio_document_open (desk.link, NULL);
  g_assert_true (dio_edit_rename (test_find (desk.document, "Steel"), "Titanium", NULL));
  desk.new_text = test_get_text (desk.document);
  return desk;
}

static void desk_clear (Desk *desk) {
  dio_document_unref (desk->document);
  g_free (desk->folder);
  g_free (desk->real);
  g_free (desk->link);
  g_free (desk->old_text);
  g_free (desk->new_text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Desk, desk_clear)

static guint count_files (const char *folder) {
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  guint count = 0;
  while (g_dir_read_name (listing) != NULL)
    count++;
  return count;
}

/* Returns whether it is the new one. */
static gboolean assert_whole (const Desk *desk) {
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (desk->real, &text, NULL, NULL));
  if (!g_str_equal (text, desk->old_text))
    g_assert_cmpstr (text, ==, desk->new_text);
  GStatBuf status;
  g_assert_cmpint (g_stat (desk->real, &status), ==, 0);
  g_assert_cmpuint (status.st_mode & 07777, ==, MODE);
  g_assert_true (g_file_test (desk->link, G_FILE_TEST_IS_SYMLINK));
  return g_str_equal (text, desk->new_text);
}

static gboolean save_with_fault (const Desk *desk, int fault, guint first, guint last,
                                 GError **error) {
  disk.fault = fault;
  disk.n_calls = 0;
  disk.first_bad = first;
  disk.last_bad = last;
  disk.armed = TRUE;
  const gboolean saved = dio_document_save (desk->document, NULL, error);
  disk.armed = FALSE;
  return saved;
}

static guint count_calls (void) {
  g_auto (Desk) desk = set_up_desk ();
  g_assert_true (save_with_fault (&desk, 0, 0, 0, NULL) && assert_whole (&desk));
  g_assert_cmpuint (disk.n_calls, >=, 9);
  return disk.n_calls;
}

static gboolean try_fault (int fault, guint first, guint last) {
  g_auto (Desk) desk = set_up_desk ();
  g_autoptr (GError) error = NULL;
  const gboolean saved = save_with_fault (&desk, fault, first, last, &error);
  g_assert_cmpint (assert_whole (&desk), ==, saved);
  g_assert_cmpint (dio_document_is_modified (desk.document), ==, !saved);
  g_assert_cmpuint (count_files (desk.folder), ==, 2);
  if (!saved) {
    assert_contains (g_strdup (error->message), "link.json");
    assert_contains (g_strdup (error->message), g_strerror (fault));
    g_assert_true (dio_document_save (desk.document, NULL, NULL) && assert_whole (&desk));
  }
  return saved;
}

static void test_failures (gconstpointer only_named_files) {
  disk.only_named_files = GPOINTER_TO_INT (only_named_files);
  const guint n_calls = count_calls (), n_until_renamed = disk.renaming_call;
  const int faults[] = { ENOSPC, EROFS, EACCES, EIO };
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    guint n_failed = 0;
    for (guint call = 1; call <= n_calls; call++) {
      try_fault (faults[i], call, call);
      n_failed += !try_fault (faults[i], call, G_MAXUINT);
    }
    g_assert_cmpuint (n_failed, ==, n_until_renamed);
  }
}

static void test_kills (gconstpointer only_named_files) {
  disk.only_named_files = GPOINTER_TO_INT (only_named_files);
  const guint n_calls = count_calls ();
  guint n_new = 0;
  for (guint call = 1; call <= n_calls; call++) {
    g_auto (Desk) desk = set_up_desk ();
    const pid_t child = fork ();
    if (child == 0)
      _exit (save_with_fault (&desk, KILL, call, call, NULL));
    int status = 0;
    g_assert_cmpint (waitpid (child, &status, 0), ==, child);
    g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL);
    n_new += assert_whole (&desk);
  }
  g_assert_cmpuint (n_new, ==, n_calls - disk.renaming_call);
}

static void test_links_and_names (void) {
  g_auto (Desk) desk = set_up_desk ();
  g_assert_cmpint (g_unlink (desk.real), ==, 0);
  g_autofree char *chain = g_build_filename (desk.folder, "chain.json", NULL);
  g_assert_cmpint (symlink (desk.link, chain), ==, 0);
  const mode_t mask = umask (0777 & ~MODE);
  g_assert_true (dio_document_save (desk.document, chain, NULL));
  umask (mask);
  g_assert_true (assert_whole (&desk) && g_file_test (chain, G_FILE_TEST_IS_SYMLINK));

  g_autofree char *longest = g_strdup_printf ("%s/%0255d", desk.folder, 0);
  g_assert_true (dio_document_save (desk.document, longest, NULL));
  g_autofree char *loop = g_build_filename (desk.folder, "loop.json", NULL);
  g_assert_cmpint (symlink ("loop.json", loop), ==, 0);
  g_assert_false (dio_document_save (desk.document, loop, NULL));
  g_assert_false (dio_document_save (desk.document, desk.folder, NULL));
}

static void test_owner_and_attributes (void) {
  g_auto (Desk) desk = set_up_desk ();
  if (chown (desk.real, 1234, 5678) != 0 || setxattr (desk.real, "user.note", "kept", 4, 0) != 0) {
    g_test_skip ("This needs root, and a file system with extended attributes");
    return;
  }
  g_assert_true (dio_document_save (desk.document, NULL, NULL) && assert_whole (&desk));
  GStatBuf status;
  g_assert_cmpint (g_stat (desk.real, &status), ==, 0);
  g_assert_true (status.st_uid == 1234 && status.st_gid == 5678);
  char note[8] = "";
  g_assert_cmpint (getxattr (desk.real, "user.note", note, sizeof note - 1), ==, 4);
  g_assert_cmpstr (note, ==, "kept");
}

static void test_save_as_keeps_every_kind_of_path (void) {
  g_autofree char *art = g_build_filename (test_get_folder (), "Art", NULL);
  g_autofree char *picture = g_build_filename (art, "x.png", NULL);
  g_assert_true (g_mkdir (art, 0700) == 0 && g_file_set_contents (picture, "", 0, NULL));
  /* clang-format off */
  g_autoptr (DioDocument) document = test_read (
      THING ("Windows", "'File': 'art\\\\X.PNG'")
      ENTITY ("Lamp", "{'Type': 'app::Shade', 'mID': 'Shade', 'Files': ['Art/x.png']},"
                      PROBE ("Bulb", "'Part': {'Type': 'test::Thing', 'File': 'Art/x.png'}"), "")
      SCENE (ENTRY_WITH ("Lamp", OVERRIDE ("./Shade", "Files/0", "String", "Own", "'./Art/x.png'"))));
  /* clang-format on */
  g_autofree char *first = g_build_filename (test_get_folder (), "scene.json", NULL);
  g_autofree char *second = g_build_filename (art, "scene.json", NULL);
  g_assert_true (dio_document_save (document, first, NULL));
  g_assert_true (dio_edit_save_as (document, second, NULL));
  g_autoptr (DioDocument) saved = dio_document_open (second, NULL);
  assert_text (test_get (saved, "Windows", "File"), "'x.png'");
  assert_text (test_get (saved, "Shade", "Files/0"), "'x.png'");
  assert_text (test_get (saved, "Bulb", "Part/File"), "'x.png'");
  assert_text (test_get (saved, "/Lamp/Shade", "Files/0"), "'x.png'");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_data_func ("/saving/failures", GINT_TO_POINTER (FALSE), test_failures);
  g_test_add_data_func ("/saving/failures-with-a-named-draft", GINT_TO_POINTER (TRUE),
                        test_failures);
  g_test_add_data_func ("/saving/kills", GINT_TO_POINTER (FALSE), test_kills);
  g_test_add_data_func ("/saving/kills-with-a-named-draft", GINT_TO_POINTER (TRUE), test_kills);
  g_test_add_func ("/saving/links-and-names", test_links_and_names);
  g_test_add_func ("/saving/owner-and-attributes", test_owner_and_attributes);
  g_test_add_func ("/saving/save-as-keeps-every-kind-of-path",
                   test_save_as_keeps_every_kind_of_path);
  return g_test_run ();
}
