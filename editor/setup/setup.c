#include "setup/setup.h"

#include "render/driver-internal.h"
#include "widgets/popups.h"

#include <diorama.h>
#include <sys/wait.h>
#include <unistd.h>

static gboolean has_software_gl (void) {
  GdkGLContext *context =
      gtk_init_check () ? gdk_display_create_gl_context (gdk_display_get_default (), NULL) : NULL;
  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return FALSE;
  gdk_gl_context_make_current (context);
  return dio_gl_is_software ();
}

/* Without a GPU, Cairo draws widgets several times as fast as GL does. Asking the driver starts
 * threads, after which the environment cannot be changed safely, so a child process asks. */
void dio_setup_renderer (void) {
  /* A connection that was handed down serves only one process. */
  if (g_getenv ("GSK_RENDERER") != NULL || g_getenv ("WAYLAND_SOCKET") != NULL)
    return;
  const pid_t child = fork ();
  if (child == 0) {
    /* What it has to warn of, the parent will find too. */
    const gboolean is_quiet = freopen ("/dev/null", "w", stderr) != NULL;
    _exit (is_quiet && has_software_gl () ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  int status = 0;
  if (child > 0 && waitpid (child, &status, 0) == child && status == 0)
    g_setenv ("GSK_RENDERER", "cairo", FALSE);
}

void dio_setup_display (void) {
  GdkDisplay *display = gdk_display_get_default ();
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (display),
                                    "/org/diorama/Diorama/icons");
  gtk_window_set_default_icon_name (DIO_APP_ID);
  dio_popups_init ();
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
