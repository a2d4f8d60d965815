#include "player/arguments.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

static gboolean is_same_file (const char *one, const char *other) {
  if (one == NULL || other == NULL)
    return FALSE;
  g_autoptr (GFile) first = g_file_new_for_path (one);
  g_autoptr (GFile) second = g_file_new_for_path (other);
  return g_file_equal (first, second);
}

static gboolean check (DioPlayerArguments *arguments, guint n_files, const char *frames,
                       GError **error) {
  if (n_files > 1 || (n_files == 0 && !arguments->version && !arguments->from_stdin))
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("Name exactly one file to play"));
  else if (frames != NULL &&
           !g_ascii_string_to_unsigned (frames, 10, 0, G_MAXUINT64, &arguments->frames, NULL))
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--frames takes a whole number from 0, not “%s”"), frames);
  else if (is_same_file (arguments->record_path, arguments->path))
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                         _ ("The recording would replace the scene"));
  else
    return TRUE;
  return FALSE;
}

gboolean dio_player_arguments_parse (DioPlayerArguments *arguments, int argc, char **argv,
                                     GError **error) {
  g_auto (GStrv) files = NULL;
  g_autofree char *frames = NULL;
  /* The ID is read as a file name, so that its bytes pass unconverted in any locale. */
  const GOptionEntry entries[] = {
    { "fullscreen", 'f', 0, G_OPTION_ARG_NONE, &arguments->fullscreen, N_ ("Fill the screen") },
    { "monitor", 0, 0, G_OPTION_ARG_STRING_ARRAY, &arguments->monitors,
      N_ ("Fill this monitor; once for each window"), N_ ("NAME") },
    { "kiosk", 0, 0, G_OPTION_ARG_NONE, &arguments->kiosk,
      N_ ("Fill the screen, keep it awake and ignore Escape") },
    { "parameters", 0, 0, G_OPTION_ARG_NONE, &arguments->parameters,
      N_ ("Show the parameters and presets") },
    { "frames", 0, 0, G_OPTION_ARG_STRING, &frames,
      N_ ("Quit after N updates of 1/60 second, or as recorded"), "N" },
    { "scene", 0, 0, G_OPTION_ARG_FILENAME, &arguments->scene_id,
      N_ ("Play this scene instead of the first"), "ID" },
    { "module", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->modules,
      N_ ("Load the types of a module"), N_ ("FILE") },
    { "no-reload", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->fixed_modules,
      N_ ("Do not load this module again when it changes"), N_ ("FILE") },
    { "input", 0, 0, G_OPTION_ARG_FILENAME, &arguments->input_path, N_ ("Replay recorded input"),
      N_ ("FILE") },
    { "record", 0, 0, G_OPTION_ARG_FILENAME, &arguments->record_path,
      N_ ("Record the input into a file"), N_ ("FILE") },
    { "dump", 0, 0, G_OPTION_ARG_NONE, &arguments->dump,
      N_ ("Print the instances as JSON when quitting") },
    { "allow-network", 0, 0, G_OPTION_ARG_NONE, &arguments->allow_network,
      N_ ("Let the scene listen and send beyond this computer") },
    { "stdin", 0, 0, G_OPTION_ARG_NONE, &arguments->from_stdin,
      N_ ("Read the scene from standard input, as if it were FILE") },
    /* For the editor: the presets and sequences that it has not saved. */
    { "side-files", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &arguments->side_files_path },
    { "json-log", 0, 0, G_OPTION_ARG_NONE, &arguments->json_log,
      N_ ("Write each message as a line of JSON") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &arguments->version, N_ ("Show the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &files, NULL, N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_option_context_set_summary (context, _ ("Plays a Diorama or NAP scene."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  arguments->path = files != NULL ? g_strdup (files[0]) : NULL;
  arguments->fullscreen |= arguments->kiosk;
  arguments->limited = frames != NULL;
  return check (arguments, files != NULL ? g_strv_length (files) : 0, frames, error);
}

void dio_player_arguments_clear (DioPlayerArguments *arguments) {
  g_free (arguments->path);
  g_free (arguments->scene_id);
  g_free (arguments->input_path);
  g_free (arguments->record_path);
  g_free (arguments->side_files_path);
  g_strfreev (arguments->modules);
  g_strfreev (arguments->fixed_modules);
  g_strfreev (arguments->monitors);
}
