/* diorama: the editor's command line. */
#include "app/application.h"
#include "modules/modules.h"
#include "process/process-internal.h"
#include "setup/setup.h"

#include <diorama.h>
#include <glib/gi18n.h>

enum {
  EXIT_BAD_INPUT = 1,
  EXIT_WRONG_CALL = 2
};

int main (int argc, char **argv) {
  dio_modules_guard_own_folder ();
  dio_process_set_up ();
  g_set_prgname (DIO_APP_ID);
  g_set_application_name (_ ("Diorama"));

  g_auto (GStrv) modules = NULL;
  g_auto (GStrv) files = NULL;
  g_autofree char *scene_id = NULL;
  gboolean version = FALSE;
  const GOptionEntry options[] = {
    { "module", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &modules,
      N_ ("Load more types from a module; may be repeated"), N_ ("FILE") },
    { "scene", 0, 0, G_OPTION_ARG_STRING, &scene_id, N_ ("Show this scene instead of the first"),
      N_ ("ID") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &version, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, N_ ("[FILE…]") },
    { 0 },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_option_context_set_summary (context, _ ("Edits scenes, each in a window of its own."));
  g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
  g_autoptr (GError) error = NULL;
  if (!g_option_context_parse (context, &argc, &argv, &error)) {
    g_printerr ("diorama: %s\n", error->message);
    return EXIT_WRONG_CALL;
  }
  if (version) {
    g_print ("diorama %s\n", DIO_VERSION);
    return EXIT_SUCCESS;
  }
  dio_setup_renderer ();
  if (!dio_modules_start ((const char *const *) modules, &error)) {
    g_printerr ("%s\n", error->message);
    return EXIT_BAD_INPUT;
  }
  if (!gtk_init_check ()) {
    g_printerr ("diorama: %s\n", _ ("There is no display. diorama-tool works without one."));
    return EXIT_FAILURE;
  }

  g_autoptr (GApplication) application =
      dio_application_new ((const char *const *) files, scene_id);
  return g_application_run (application, 0, NULL);
}
