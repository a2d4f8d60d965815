/* A file that is no scene is merged line by line, by git's own merge-file. */
#include "tool/tool.h"

#include <glib/gstdio.h>

#define N_FILES 3
/* The status counts conflicts up to this, and is higher for a failure. */
#define MOST_CONFLICTS 127

/* The files may have been pipes, so git gets copies. */
static GBytes *run_git (const char *folder, GBytes *const *texts, guint *n_conflicts,
                        GError **error) {
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  gboolean done = TRUE;
  for (guint i = 0; i < N_FILES && done; i++) {
    g_ptr_array_add (paths, g_strdup_printf ("%s/%u", folder, i));
    gsize length = 0;
    const char *text = g_bytes_get_data (texts[i], &length);
    done = g_file_set_contents_full (paths->pdata[i], length > 0 ? text : "", (gssize) length,
                                     G_FILE_SET_CONTENTS_NONE, 0600, error);
  }
  g_autoptr (GSubprocess) git =
      done ? g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE,
                               error, "git", "merge-file", "-p", "-L", "ours", "-L", "base", "-L",
                               "theirs", paths->pdata[1], paths->pdata[0], paths->pdata[2], NULL)
           : NULL;
  g_autoptr (GBytes) merged = NULL;
  g_autoptr (GBytes) said = NULL;
  done = git != NULL && g_subprocess_communicate (git, NULL, NULL, &merged, &said, error);
  for (guint i = 0; i < paths->len; i++)
    g_unlink (paths->pdata[i]);
  if (!done)
    return NULL;
  *n_conflicts =
      g_subprocess_get_if_exited (git) ? (guint) g_subprocess_get_exit_status (git) : G_MAXUINT;
  if (*n_conflicts <= MOST_CONFLICTS)
    return g_steal_pointer (&merged);
  gsize length = 0;
  const char *text = g_bytes_get_data (said, &length);
  g_autofree char *cause = g_utf8_make_valid (length > 0 ? text : "", (gssize) length);
  return dio_fail_null (error, DIO_ERROR_IO, "git merge-file: %s", g_strstrip (cause));
}

DioExit dio_tool_merge_text (GBytes *const *texts, const char *name, const char *output) {
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp ("diorama-merge-XXXXXX", &error);
  guint n_conflicts = 0;
  g_autoptr (GBytes) merged = folder != NULL ? run_git (folder, texts, &n_conflicts, &error) : NULL;
  if (folder != NULL)
    g_rmdir (folder);
  GOutputVector piece = { 0 };
  if (merged != NULL)
    piece.buffer = g_bytes_get_data (merged, &piece.size);
  const gboolean done = merged != NULL && dio_file_replace (output, &piece, 1, &error);
  if (done && n_conflicts == 0)
    return DIO_EXIT_SUCCESS;
  g_autofree char *cause =
      done ? g_strdup (_ ("this is no scene, so it was merged as text; its conflicts are marked"))
           : g_strdup_printf (_ ("this is no scene, and cannot be merged as text: %s"),
                              error->message);
  return dio_tool_fail (name, cause);
}
