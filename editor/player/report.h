/* What the player says on standard error: as text, or for a program as one JSON object a line. */
#pragma once

#include <diorama.h>

/* As the JSON spells them, by DioLogLevel. */
extern const char *const dio_report_levels[DIO_LOG_ERROR + 1];

void dio_report_use_json (void);

/* `subject` is a file or the program, or NULL where the message is a whole line already. */
void dio_report (DioLogLevel level, const char *subject, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void dio_report_problem (const DioProblem *problem, const DioDocument *document);
/* Loads as the runtime does, and reports the scene's problems, and from then on its log. NULL after
 * an error. */
DioScene *dio_report_load (DioDocument *document, const char *scene_id);

/* Of the authored entity that a component belongs to. NULL for a resource and for what was spawned.
 * The caller frees it. */
char *dio_instance_get_authored_path (const DioScene *scene, DioInstance instance);
/* The same for a scene that has been loaded, with its problems. */
void dio_report_adopt (DioScene *scene, const GPtrArray *problems);
