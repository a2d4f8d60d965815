/* Builds a module from the source beside it. FOLDER/build/NAME.so is made by FOLDER/meson.build or,
 * without one, from FOLDER/NAME.c. */
#pragma once

#include "../document/problem.h"

#include <gio/gio.h>

DIO_BEGIN_PUBLIC

/* source.c. All paths that these give are the caller's, absolute, and without symbolic links. */

/* Where the library is, or will be once it is built; NULL if not even its module folder exists. The
 * other functions take this. */
char *dio_module_locate (const char *path);
/* Its *module folder*: the one above a build folder, and otherwise the one that it lies in. */
char *dio_module_get_folder (const char *library);
/* Its meson.build or its C file; NULL if it has no source. */
char *dio_module_find_recipe (const char *library);
/* Each file that a build may read, with a pointer to its change time, for dio_watches_update (). */
GHashTable *dio_module_list_sources (const char *library);
/* Whether one of `sources` has changed since the library was made, or it never was. */
gboolean dio_module_is_outdated (const char *library, GHashTable *sources);

/* build.c */

/* Runs whatever the folder says, so call it only for one that the user named or agreed to. Adds to
 * `problems` what the compiler has said, with at least one error if it fails. Any thread may call
 * it. */
gboolean dio_module_build (const char *library, GPtrArray *problems, GCancellable *cancellable);
/* The folder with this Diorama's .pc file, which the caller frees. */
char *dio_get_pkg_config_folder (void);

/* diagnostics.c */

/* Adds a DioProblem about a line of that file, which is 0 for all of it. */
void dio_problems_add_in_file (GPtrArray *problems, DioSeverity severity, const char *path,
                               guint line, guint column, const char *cause);
/* Adds those that a compiler, a linker or Meson has printed while it ran in `folder`. */
void dio_problems_add_printed (GPtrArray *problems, const char *output, const char *folder);
/* A line as a compiler would print it, which the caller frees. */
char *dio_problem_format_in_file (const DioProblem *problem);
/* Lists copies of them among the scene's problems, in place of those that it was given before. */
void dio_scene_remark_on_modules (DioScene *scene, const GPtrArray *problems);

DIO_END_PUBLIC
