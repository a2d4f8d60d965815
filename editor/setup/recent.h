/* The files that were opened or saved last, kept in the settings. */
#pragma once

#include <gio/gio.h>

/* The detailed signal of dio_get_settings () that tells of a change. */
#define DIO_RECENT_CHANGED "changed::recent-files"

void dio_recent_add (const char *path);
void dio_recent_remove (const char *path);
/* Paths, the latest first. The caller frees them. */
GStrv dio_recent_list (void);

/* The folder of `path` as UTF-8, with "~" for the home folder. The caller frees it. */
char *dio_describe_folder (const char *path);
/* The name of its file as UTF-8, or for NULL that of an untitled scene. The caller frees it. */
char *dio_name_document (const char *path);
