/* Changes to a NAP project. They belong to no document, so each is written at once, and the rest of
 * the file keeps its text. Afterwards read the project again. */
#pragma once

#include "../project/project-internal.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_PROJECT_SET_TITLE,
  DIO_PROJECT_SET_VERSION,
  DIO_PROJECT_MAKE_DEFAULT,       /* A data file. */
  DIO_PROJECT_SET_SERVICE_CONFIG, /* Made with defaults if there is no such file; "" is none. */
  DIO_PROJECT_ADD_MODULE,
  DIO_PROJECT_REMOVE_MODULE,
  DIO_PROJECT_ADD_SOURCE_FOLDER, /* These two go to the diorama-types.json of the project. */
  DIO_PROJECT_REMOVE_SOURCE_FOLDER,
} DioProjectEdit;

/* What the files held before and after an edit. */
typedef struct DioProjectStep DioProjectStep;

/* One that fails changes nothing, and returns NULL. The caller owns the step. */
DioProjectStep *dio_project_edit (const DioProject *project, DioProjectEdit edit,
                                  const char *argument, GError **error);
/* Refused if one of the files has changed since. */
gboolean dio_project_step_undo (const DioProjectStep *step, GError **error);
void dio_project_step_free (DioProjectStep *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioProjectStep, dio_project_step_free)

/* The files with objects that lie directly in its data folder, sorted. The caller frees them. */
GStrv dio_project_list_data_files (const DioProject *project);

DIO_END_PUBLIC
