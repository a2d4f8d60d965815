#include "app/help.h"

#include "widgets/compat.h"

#include <diorama.h>
#include <glib/gi18n.h>

void dio_help_show (GtkWidget *parent, const char *page) {
  /* data/meson.build builds and installs the pages beside these two. */
  g_autofree char *folder =
      dio_is_installed ()
          ? g_canonicalize_filename ("../../doc/diorama/html", dio_get_folder (DIO_FOLDER_EXAMPLES))
          : g_build_filename (dio_get_folder (DIO_FOLDER_SCHEMAS), "html", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, page, NULL);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (parent));
  g_autoptr (GError) error = NULL;
  if (g_app_info_launch_default_for_uri (uri, G_APP_LAUNCH_CONTEXT (context), &error))
    return;
  g_autofree char *name = g_file_get_parse_name (file);
  /* Translators: the first %s is a file, and the second the system's reason. */
  g_autofree char *body =
      g_strdup_printf (_ ("Open “%s” in a web browser.\n\n%s"), name, error->message);
  dio_ask (parent, &(DioQuestion){ _ ("The Manual Could Not Be Shown"), body }, NULL, NULL);
}
