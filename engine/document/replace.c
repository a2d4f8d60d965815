/* GLib's own replacement loses the group and access lists, sets permissions only after the rename,
 * turns a dangling link into a file, and leaves its draft behind after a kill. */
#include "document/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <linux/limits.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MOST_LINKS 40

/* The new file before it takes the old one's place. */
typedef struct {
  char *folder;
  char *path; /* NULL while it has no name. */
  int fd;
} Draft;

static void draft_clear (Draft *draft) {
  if (draft->fd >= 0)
    close (draft->fd);
  if (draft->path != NULL)
    unlink (draft->path);
  g_free (draft->path);
  g_free (draft->folder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Draft, draft_clear)

/* Where a chain of links ends, whether or not there is a file. */
static char *follow_links (const char *path) {
  char *current = g_strdup (path);
  for (guint i = 0; i < MOST_LINKS; i++) {
    g_autofree char *next = g_file_read_link (current, NULL);
    if (next == NULL)
      break;
    g_autofree char *folder = g_path_get_dirname (current);
    g_free (current);
    current = g_path_is_absolute (next) ? g_strdup (next) : g_build_filename (folder, next, NULL);
  }
  return current;
}

static char *make_up_path (const Draft *draft) {
  return g_strdup_printf ("%s/.diorama-%08x%08x", draft->folder, g_random_int (), g_random_int ());
}

/* Without a name where the file system allows, so that nothing is left of it after a kill. */
static gboolean open_draft (Draft *draft, mode_t mode) {
  if (access ("/proc/self/fd", X_OK) == 0)
    draft->fd = open (draft->folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (draft->fd >= 0)
    return TRUE;
  g_autofree char *path = make_up_path (draft);
  draft->fd = open (path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
  if (draft->fd >= 0)
    draft->path = g_steal_pointer (&path);
  return draft->fd >= 0;
}

static gboolean name_draft (Draft *draft) {
  if (draft->path != NULL)
    return TRUE;
  g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", draft->fd);
  g_autofree char *path = make_up_path (draft);
  if (linkat (AT_FDCWD, handle, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0)
    draft->path = g_steal_pointer (&path);
  return draft->path != NULL;
}

static gboolean write_piece (int fd, const GOutputVector *piece) {
  for (gsize done = 0; done < piece->size;) {
    const gssize written = write (fd, (const char *) piece->buffer + done, piece->size - done);
    if (written < 0 && errno != EINTR)
      return FALSE;
    done += MAX (written, 0);
  }
  return TRUE;
}

/* Access control lists are among them. */
static void copy_attributes (const char *path, int fd) {
  g_autofree char *names = g_malloc (XATTR_LIST_MAX);
  g_autofree char *value = g_malloc (XATTR_SIZE_MAX);
  const gssize length = listxattr (path, names, XATTR_LIST_MAX);
  for (gssize at = 0; at < length; at += (gssize) strlen (names + at) + 1) {
    const gssize size = getxattr (path, names + at, value, XATTR_SIZE_MAX);
    if (size >= 0)
      fsetxattr (fd, names + at, value, size, 0);
  }
}

/* Only root may give a file away, and some file systems have no owners or permissions at all. */
static gboolean copy_access (const char *path, const GStatBuf *old, int fd) {
  if (fchown (fd, old->st_uid, old->st_gid) != 0 && fchown (fd, (uid_t) -1, old->st_gid) != 0)
    g_debug ("%s does not keep its group: %s", path, g_strerror (errno));
  copy_attributes (path, fd);
  return fchmod (fd, old->st_mode & 07777) == 0 || errno == EPERM || errno == ENOTSUP ||
         errno == ENOSYS;
}

static gboolean finish_draft (Draft *draft) {
  /* Network file systems tell of a full disk only now. */
  return (fsync (draft->fd) == 0 || errno == EINVAL) && name_draft (draft) &&
         close (g_steal_fd (&draft->fd)) == 0;
}

/* Makes the rename last. The file is whole either way, so a failure is none of the save's. */
static void sync_folder (const char *folder) {
  const int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd >= 0) {
    fsync (fd);
    close (fd);
  }
}

static gboolean fail (GError **error, const char *cause) {
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_IO, cause);
  return FALSE;
}

gboolean dio_file_replace (const char *path, const GOutputVector *pieces, gsize n_pieces,
                           GError **error) {
  g_autofree char *real = follow_links (path);
  GStatBuf old;
  const gboolean exists = g_stat (real, &old) == 0;
  if (exists && !S_ISREG (old.st_mode))
    return fail (error, _ ("it is not a regular file"));
  /* A rename would go through even where the file itself is read-only. */
  if (exists ? access (real, W_OK) != 0 : errno != ENOENT)
    return fail (error, g_strerror (errno));

  g_auto (Draft) draft = { g_path_get_dirname (real), NULL, -1 };
  gboolean good = open_draft (&draft, exists ? 0600 : 0666);
  for (gsize i = 0; good && i < n_pieces; i++)
    good = write_piece (draft.fd, &pieces[i]);
  if (!good || (exists && !copy_access (real, &old, draft.fd)) || !finish_draft (&draft) ||
      rename (draft.path, real) != 0)
    return fail (error, g_strerror (errno));
  g_clear_pointer (&draft.path, g_free);
  sync_folder (draft.folder);
  return TRUE;
}
