/* A NAP project: a nap::ProjectInfo file, with its data files and its modules. And all that a
 * file's types are read from. Both are snapshots, and any thread may make them. Paths are absolute,
 * and what the getters return is borrowed. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

typedef struct DioProject DioProject;

/* Of the project file, such as app.json. */
const char *dio_project_get_path (const DioProject *project);
/* Its folder's name if it has none. */
const char *dio_project_get_title (const DioProject *project);
const char *dio_project_get_version (const DioProject *project);
/* The default one. */
const char *dio_project_get_data_file (const DioProject *project);
/* NULL if it has none. */
const char *dio_project_get_service_config (const DioProject *project);

/* NULL ends each of these lists. */
/* RequiredModules as written. */
const char *const *dio_project_get_modules (const DioProject *project);
/* The modules that it needs, itself or through others, and that are neither NAP's nor at hand. */
const char *const *dio_project_get_missing_modules (const DioProject *project);
/* All that it could require: NAP's and those at hand, sorted. */
const char *const *dio_project_get_known_modules (const DioProject *project);
/* Where the person has said that add-on modules lie. */
const char *const *dio_project_get_source_folders (const DioProject *project);
/* Of its own module or an add-on; NULL for any other. */
const char *dio_project_get_module_folder (const DioProject *project, const char *module);

typedef enum {
  DIO_MODULE_REQUIRED,
  DIO_MODULE_NOT_REQUIRED,
  DIO_MODULE_UNSURE, /* A module that is missing may require it. */
} DioModuleUse;

/* Also through other modules. NULL is NAP's core. */
DioModuleUse dio_project_uses_module (const DioProject *project, const char *module);

typedef struct DioTypeSources DioTypeSources;

/* For the data file at `path`, which may be NULL. Source is read only if it has changed since it
 * was last read. The caller owns the result. */
DioTypeSources *dio_type_sources_read (const char *path);
void dio_type_sources_free (DioTypeSources *sources);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioTypeSources, dio_type_sources_free)
/* NULL if the file is in no project. A project file is in its own. */
DioProject *dio_type_sources_get_project (const DioTypeSources *sources);
/* The folders in which a change may change them. The caller frees the list. */
GStrv dio_type_sources_list_folders (const DioTypeSources *sources);

DIO_END_PUBLIC
