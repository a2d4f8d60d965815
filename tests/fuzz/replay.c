/* Stands in for libFuzzer in the ordinary builds: runs a target once on each file in a folder. */
#include "fuzz.h"

static void replay (gconstpointer path) {
  g_autofree char *bytes = NULL;
  gsize length = 0;
  g_assert_true (g_file_get_contents (path, &bytes, &length, NULL));
  LLVMFuzzerTestOneInput ((const guint8 *) bytes, length);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  LLVMFuzzerInitialize (&argc, &argv);
  g_autoptr (GDir) listing = argc > 1 ? g_dir_open (argv[1], 0, NULL) : NULL;
  g_assert_nonnull (listing);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *test = g_strconcat ("/", name, NULL);
    g_test_add_data_func_full (test, g_build_filename (argv[1], name, NULL), replay, g_free);
  }
  return g_test_run ();
}
