#include "setup.h"

#include <diorama.h>
#include <epoxy/gl.h>
#include <glib/gi18n.h>
#include <locale.h>

/* `relative` within the build directory that this program lies in, or NULL if it is installed. */
static char *find_in_build (const char *relative) {
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  if (program == NULL)
    return NULL;
  g_autofree char *bin = g_path_get_dirname (program);
  g_autofree char *build = g_path_get_dirname (bin);
  g_autofree char *marker = g_build_filename (build, "meson-info", NULL);
  return g_file_test (marker, G_FILE_TEST_IS_DIR) ? g_build_filename (build, relative, NULL) : NULL;
}

void dio_setup_locale (void) {
  setlocale (LC_ALL, "");
  dio_init ();
  g_autofree char *built = find_in_build ("po");
  bindtextdomain (GETTEXT_PACKAGE, built != NULL ? built : DIO_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

static gboolean has_software_gl (GdkDisplay *display) {
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);
  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return FALSE;
  gdk_gl_context_make_current (context);
  const char *name = (const char *) glGetString (GL_RENDERER);
  const gboolean software =
      name != NULL && g_regex_match_simple ("llvmpipe|softpipe|swrast|SwiftShader", name, 0, 0);
  gdk_gl_context_clear_current ();
  return software;
}

void dio_setup_display (void) {
  GdkDisplay *display = gdk_display_get_default ();
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (display),
                                    "/org/diorama/Diorama/icons");
  gtk_window_set_default_icon_name (DIO_APP_ID);
  /* Without a GPU, Cairo draws widgets several times as fast as GL does. GTK reads this key like
   * GSK_RENDERER, which cannot be set safely now that other threads run. */
  if (g_getenv ("GSK_RENDERER") == NULL && has_software_gl (display))
    g_object_set_data (G_OBJECT (display), "gsk-renderer", "cairo");
}

void dio_add_stylesheet (const char *resource_path) {
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  gtk_css_provider_load_from_resource (provider, resource_path);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static GSettingsSchema *find_built_schema (void) {
  g_autofree char *folder = find_in_build ("data");
  g_autoptr (GSettingsSchemaSource) source =
      folder != NULL ? g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL)
                     : NULL;
  return source != NULL ? g_settings_schema_source_lookup (source, DIO_APP_ID, FALSE) : NULL;
}

GSettings *dio_get_settings (void) {
  static GSettings *settings;
  if (settings == NULL) {
    g_autoptr (GSettingsSchema) built = find_built_schema ();
    settings =
        built != NULL ? g_settings_new_full (built, NULL, NULL) : g_settings_new (DIO_APP_ID);
  }
  return settings;
}

gboolean dio_is_installed (void) {
  g_autofree char *build = find_in_build (".");
  return build == NULL;
}

const char *dio_get_examples_folder (void) {
  return dio_is_installed () ? DIO_DATA_DIR "/examples" : DIO_SOURCE_EXAMPLES_DIR;
}
