#include "setup/setup.h"

#include "widgets/popups.h"

#include <diorama.h>
#include <epoxy/gl.h>
#include <glib/gi18n.h>
#include <locale.h>

void dio_setup_locale (void) {
  setlocale (LC_ALL, "");
  dio_init ();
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
  dio_popups_init ();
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

/* The one that belongs to this build or installation, which need not be on $XDG_DATA_DIRS. */
static GSettingsSchema *find_own_schema (void) {
  g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
      dio_get_folder (DIO_FOLDER_SCHEMAS), NULL, FALSE, NULL);
  return source != NULL ? g_settings_schema_source_lookup (source, DIO_APP_ID, FALSE) : NULL;
}

GSettings *dio_get_settings (void) {
  static GSettings *settings;
  if (settings == NULL) {
    g_autoptr (GSettingsSchema) own = find_own_schema ();
    settings = own != NULL ? g_settings_new_full (own, NULL, NULL) : g_settings_new (DIO_APP_ID);
  }
  return settings;
}

DioPermissions dio_get_permissions (void) {
  return DIO_ALLOW_DEVICES |
         (g_settings_get_boolean (dio_get_settings (), "allow-network") ? DIO_ALLOW_NETWORK : 0);
}

const char *dio_get_examples_folder (void) {
  return dio_get_folder (DIO_FOLDER_EXAMPLES);
}
