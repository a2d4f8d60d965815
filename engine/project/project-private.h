#pragma once

#include "project/project-internal.h"
#include "types/layer-private.h"
#include "types/value-private.h"

#define DIO_TYPES_FILE_NAME "diorama-types.json"
#define DIO_SOURCE_FOLDERS_MEMBER "SourceFolders"
/* How many folders, from a file's own upwards, are searched for its project and for modules: as far
 * as from a demo to the folder that holds its add-on's neighbors. */
#define DIO_SEARCHED_LEVELS 4

/* A module whose source is at hand. */
typedef struct {
  char *name, *folder;
  GStrv requires;
  GError *error; /* Why its module.json, which is there, could not be read; or NULL. */
} DioProjectModule;

struct DioProject {
  char *path, *folder, *title, *data_file, *service_config;
  DioValue *info;
  GStrv modules;
  /* Filled by dio_project_find_modules (). */
  GPtrArray *at_hand; /* Of DioProjectModule: its own first. */
  GHashTable *used;   /* The names of all that it requires. */
  GStrv missing_modules, known_modules, source_folders;
};

/* project.c */
/* The project that names the file or has it in its data folder, or NULL. The caller owns it. */
DioProject *dio_project_find (const char *path);
/* Lets dio_project_find () know of a project file that may lie far from its data. */
void dio_project_remember (const char *project_path);
void dio_project_free (DioProject *project);
/* The strings of an array, and a path as NAP reads it. The caller frees both. */
GStrv dio_value_list_strings (const DioValue *array);
char *dio_project_resolve (const char *folder, const char *written);

/* modules.c */
/* `named` is what diorama-types.json has as its source folders, made absolute. It is taken. */
void dio_project_find_modules (DioProject *project, GStrv named);

/* learned.c */
/* What the source of the modules that it uses declares, or else that of the others at hand. NULL if
 * there are none. The caller owns the layer. `warnings` gets strings, and may be NULL. */
DioLayer *dio_project_learn (const DioProject *project, gboolean used, GPtrArray *warnings);

/* types-file.c */
/* The whole file in that folder, or an empty one if there is none. The caller owns it. */
DioValue *dio_types_file_read (const char *folder, GError **error);
/* Gives it the oldest version that can hold what it has. */
gboolean dio_types_file_write (const char *folder, DioValue *file, GError **error);
/* A struct that the file has under this name, made if need be. Borrowed. */
DioValue *dio_types_file_get_section (DioValue *file, const char *name);
/* Adds a string for each thing in its definitions that makes no sense. */
void dio_types_file_check (const DioValue *file, const char *name, DioLayer *const *layers,
                           GPtrArray *warnings);
/* The caller frees it. */
char *dio_types_file_describe_trouble (const char *name, const GError *error);

/* type-sources.c */
/* NULL if there are none but the catalog. */
DioLayer *const *dio_type_sources_get_layers (const DioTypeSources *sources);
/* NULL ends them. */
const char *const *dio_type_sources_get_warnings (const DioTypeSources *sources);
gboolean dio_type_sources_equal (const DioTypeSources *a, const DioTypeSources *b);
