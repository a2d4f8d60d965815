/* diorama-tool new-module: a Meson project with one component, from the files in template/. */
#include "building/building-internal.h"
#include "tool/tool.h"

static gboolean write_file (const char *template_name, const char *folder, const char *file_name,
                            const char *name, GError **error) {
  g_autofree char *resource =
      g_strconcat ("/org/diorama/Diorama/template/", template_name, ".in", NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, 0, error);
  if (bytes == NULL)
    return FALSE;
  g_autoptr (GString) text = g_string_new (g_bytes_get_data (bytes, NULL));
  g_autofree char *type_prefix = g_strdelimit (g_strdup (name), "-", '_');
  g_string_replace (text, "@NAME@", name, 0);
  g_string_replace (text, "@NAMESPACE@", type_prefix, 0);
  g_autofree char *path = g_build_filename (folder, file_name, NULL);
  return g_file_set_contents (path, text->str, (gssize) text->len, error);
}

static gboolean write_project (const char *folder, const char *name, GError **error) {
  if (!dio_make_empty_folder (folder, error))
    return FALSE;
  g_autofree char *source = g_strconcat (name, ".c", NULL);
  return write_file ("module.c", folder, source, name, error) &&
         write_file ("meson.build", folder, "meson.build", name, error) &&
         write_file ("example.json", folder, "example.json", name, error) &&
         write_file ("README.md", folder, "README.md", name, error);
}

static void print_next_steps (const char *folder) {
  g_autofree char *quoted = g_shell_quote (folder);
  printf ("%s\n  cd %s\n", _ ("To build the module and try it:"), quoted);
  g_autofree char *pc_files = dio_get_pkg_config_folder ();
  /* pkg-config looks there by itself. */
  if (!g_str_has_prefix (pc_files, "/usr/lib") && !g_str_has_prefix (pc_files, "/usr/local/lib")) {
    g_autofree char *quoted_pc_files = g_shell_quote (pc_files);
    printf ("  export PKG_CONFIG_PATH=%s\n", quoted_pc_files);
  }
  puts ("  meson setup build\n  meson compile -C build\n  diorama example.json");
}

int dio_command_new_module (int argc, char **argv) {
  const char *description = _ ("NAME is the folder to make. Its last part names the module.");
  dio_tool_parse (&(DioCommand){ _ ("NAME"), NULL, 0, 1, description }, &argc, &argv);
  if (argc < 2)
    dio_tool_refuse_call (_ ("a name is needed"));
  g_autofree char *folder = g_canonicalize_filename (argv[1], NULL);
  g_autofree char *name = g_filename_display_basename (folder);
  if (!g_regex_match_simple ("^[A-Za-z][A-Za-z0-9_-]*\\z", name, 0, 0))
    dio_tool_refuse_call (
        _ ("a module’s name is a letter from A to Z, then letters, digits, - and _; not “%s”"),
        name);
  /* Meson keeps the last of these for itself. */
  if (g_strv_contains (DIO_NAMES ("nap", "dio"), name) || g_str_has_prefix (name, "meson-"))
    dio_tool_refuse_call (_ ("the name “%s” is reserved"), name);
  g_autoptr (GError) error = NULL;
  if (!write_project (folder, name, &error))
    return dio_tool_fail (argv[1], error->message);
  print_next_steps (argv[1]);
  return DIO_EXIT_SUCCESS;
}
