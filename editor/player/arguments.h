/* The player's command line. */
#pragma once

#include <glib.h>

/* What is not given is zero. */
typedef struct {
  char *path, *scene_id, *input_path, *record_path, *side_files_path;
  char **modules, **fixed_modules, **monitors;
  gboolean limited;
  guint64 frames;
  gboolean fullscreen, kiosk, parameters, allow_network, dump, from_stdin, json_log, version;
} DioPlayerArguments;

gboolean dio_player_arguments_parse (DioPlayerArguments *arguments, int argc, char **argv,
                                     GError **error);
void dio_player_arguments_clear (DioPlayerArguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioPlayerArguments, dio_player_arguments_clear)
