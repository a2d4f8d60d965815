/* Learns a project's types from its C++ source, which is read and never compiled. */
#pragma once

#include "../types/value.h"

DIO_BEGIN_PUBLIC

/* A module's src folder, and the module's name. */
typedef struct {
  const char *path;
  const char *module;
} DioSourceFolder;

typedef struct {
  char *path;
  guint line; /* 0: the whole file. */
  char *message;
} DioSourceWarning;

typedef struct DioSourceFiles DioSourceFiles;

/* Lists the C++ files below the folders, in a fixed order, without reading them. Where two folders
 * declare the same name, the earlier one counts. A folder that does not exist is empty. */
DioSourceFiles *dio_source_files_new (const DioSourceFolder *folders, guint length);
void dio_source_files_free (DioSourceFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioSourceFiles, dio_source_files_free)
/* Of names, sizes and change times: equal while nothing has changed. */
guint64 dio_source_files_get_stamp (const DioSourceFiles *files);

/* The definitions (Classes, Structs and Enums), which the caller owns. `known` is the catalog, for
 * names that the source uses but does not declare, or NULL. `warnings` gets DioSourceWarnings.
 * Any thread may call it. */
DioValue *dio_source_learn (const DioSourceFiles *files, const DioValue *known,
                            GPtrArray *warnings);
/* Takes a DioSourceWarning. */
void dio_source_warning_free (gpointer warning);

DIO_END_PUBLIC
