/* Warnings that come from elsewhere than a scene's own file and instances. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* As dio_instance_warn (), for a line of another file, which is 0 for the whole of it. */
void dio_instance_warn_in_file (DioScene *scene, DioInstance self, const char *property,
                                const char *path, guint line, const char *cause);

/* Remarks are problems that drawing or building finds. Each source replaces its own. */
typedef enum {
  DIO_REMARKS_PASSES,
  DIO_REMARKS_DRIVER,
  DIO_REMARKS_MODULES,
  DIO_N_REMARK_SOURCES,
} DioRemarkSource;

/* Takes `problems`, an array that owns its DioProblems. */
void dio_scene_set_remarks (DioScene *scene, DioRemarkSource source, GPtrArray *problems);
/* Nobody lists the problems of a scene that plays, so it logs each remark once. */
void dio_scene_log_remarks (DioScene *scene);
/* Grows whenever they have changed, which no listener hears of. */
guint dio_scene_get_remarks_serial (const DioScene *scene);
/* With their lines. dio_scene_list_problems () has them too. The caller owns the array. */
GPtrArray *dio_scene_list_remarks (const DioScene *scene);

DIO_END_PUBLIC
