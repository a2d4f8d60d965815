/* The editor as a whole: its windows, and the commands that need no document. */
#pragma once

#include <adwaita.h>

/* Starts with a window for each of `files`, or with the welcome page. Both may be NULL. */
GApplication *dio_application_new (const char *const *files, const char *scene_id);
