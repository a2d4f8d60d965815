/* Where Diorama's own files are. They are found from the place of the library, so a build tree
 * works as it is and an installation may be moved. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_FOLDER_PROGRAMS, /* diorama, diorama-player and diorama-tool. */
  DIO_FOLDER_HELPERS,  /* Programs that the library runs by itself. */
  DIO_FOLDER_MODULES,  /* The modules that come with Diorama. */
  DIO_FOLDER_EXAMPLES,
  DIO_FOLDER_TRANSLATIONS,
  DIO_FOLDER_SCHEMAS,      /* For GSettings. */
  DIO_FOLDER_USER_MODULES, /* diorama/modules in $XDG_DATA_HOME. */
} DioFolder;

/* An absolute path, which need not exist. Borrowed for ever. */
const char *dio_get_folder (DioFolder folder);
/* FALSE when the library lies in a build tree. */
gboolean dio_is_installed (void);

DIO_END_PUBLIC
