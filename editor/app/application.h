/* The editor as a whole: its windows, and the commands that need no document. */
#pragma once

#include <adwaita.h>

#define DIO_TYPE_APPLICATION (dio_application_get_type ())
G_DECLARE_FINAL_TYPE (DioApplication, dio_application, DIO, APPLICATION, AdwApplication)

/* Starts with a window for each of `files`, or with the welcome page. Both may be NULL. */
DioApplication *dio_application_new (const char *const *files, const char *scene_id);
