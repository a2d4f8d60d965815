#include "types/memory-internal.h"

#include <glib/gi18n-lib.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

/* With room for the arrays to double, and to draw them. */
#define BYTES_FOR_AN_INSTANCE 768
#define BYTES_FOR_A_COMPONENT 384
#define BYTES_FOR_A_BYTE_OF_TEXT 6

guint64 dio_memory_get_ulimit (void) {
  struct rlimit space = { RLIM_INFINITY }, data = { RLIM_INFINITY };
  getrlimit (RLIMIT_AS, &space);
  getrlimit (RLIMIT_DATA, &data);
  const rlim_t least = MIN (space.rlim_cur, data.rlim_cur);
  return least == RLIM_INFINITY ? G_MAXUINT64 : least;
}

/* The least that a control group, or one above it, has in its file `name`. */
static guint64 read_group_limit (const char *mount, const char *group, const char *name) {
  guint64 least = G_MAXUINT64;
  g_autofree char *folder = g_strdup (group);
  for (char *end = folder + strlen (folder); end != NULL; end = strrchr (folder, '/')) {
    *end = '\0';
    g_autofree char *path = g_build_filename (mount, folder, name, NULL);
    g_autofree char *text = NULL;
    if (g_file_get_contents (path, &text, NULL, NULL) && g_ascii_isdigit (*text))
      least = MIN (least, g_ascii_strtoull (text, NULL, 10));
  }
  return least;
}

static guint64 get_group_limit (void) {
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = g_strsplit (
      g_file_get_contents ("/proc/self/cgroup", &text, NULL, NULL) ? text : "", "\n", -1);
  guint64 least = G_MAXUINT64;
  for (char **line = lines; *line != NULL; line++) {
    g_auto (GStrv) fields = g_strsplit (*line, ":", 3);
    guint64 limit = G_MAXUINT64;
    if (g_strv_length (fields) == 3 && *fields[1] == '\0')
      limit = read_group_limit ("/sys/fs/cgroup", fields[2], "memory.max");
    else if (g_strv_length (fields) == 3 && g_str_equal (fields[1], "memory"))
      limit = read_group_limit ("/sys/fs/cgroup/memory", fields[2], "memory.limit_in_bytes");
    least = MIN (least, limit);
  }
  return least;
}

static guint64 find_limit (void) {
  struct sysinfo machine;
  const guint64 installed =
      sysinfo (&machine) == 0 ? ((guint64) machine.totalram + machine.totalswap) * machine.mem_unit
                              : G_MAXUINT64;
  const guint64 own = dio_memory_get_ulimit (), group = get_group_limit ();
  return MIN (installed, MIN (own, group));
}

guint64 dio_memory_get_limit (void) {
  static gsize limit;
  if (g_once_init_enter (&limit)) {
    const guint64 found = find_limit ();
    g_once_init_leave (&limit, (gsize) CLAMP (found, 1, G_MAXSIZE));
  }
  return limit;
}

static guint64 fit (guint64 usual, guint bytes_each) {
  const guint64 most = dio_memory_get_limit () / bytes_each;
  return MIN (usual, most);
}

int dio_memory_get_most_instances (void) {
  return (int) fit (DIO_MAX_INSTANCES, BYTES_FOR_AN_INSTANCE);
}

int dio_memory_get_most_components (void) {
  return (int) fit ((guint64) DIO_MAX_COMPONENTS, BYTES_FOR_A_COMPONENT);
}

gsize dio_memory_get_most_text (void) {
  return (gsize) fit (DIO_MAX_FILE_SIZE, BYTES_FOR_A_BYTE_OF_TEXT);
}

void dio_memory_explain (GError **error, guint64 limit, guint64 usual) {
  if (error == NULL || *error == NULL || limit >= usual)
    return;
  g_autofree char *size = g_format_size_full (dio_memory_get_limit (), G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *message = (*error)->message;
  (*error)->message =
      g_str_has_suffix (message, ".")
          /* Translators: a sentence about a limit, and a size such as "2.0 GiB". */
          ? g_strdup_printf (_ ("%s This program may use %s."), message, size)
          /* Translators: a clause about a limit, and a size such as "2.0 GiB". */
          : g_strdup_printf (_ ("%s; this program may use %s of memory"), message, size);
}
