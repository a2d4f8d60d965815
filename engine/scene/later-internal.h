/* Work that a component leaves for a later frame, which it need not live to see. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_MAX_WAITING 100000

/* An array that keeps each DioData that is added with the second. The caller frees it. */
GPtrArray *dio_data_array_new (void);
void dio_data_array_add (GPtrArray *array, const DioData *data);

typedef void (*DioLaterFunc) (DioScene *scene, DioInstance self, const GPtrArray *objects,
                              DioEntity other);
/* Calls `func` at the start of the first frame to come by whose end `seconds` have passed. Even if
 * `self` is dead by then, its links can be followed during that call. It takes `objects`, an array
 * as above. FALSE if DIO_MAX_WAITING are waiting already. */
gboolean dio_instance_call_later (DioScene *scene, DioInstance self, double seconds,
                                  DioLaterFunc func, GPtrArray *objects, DioEntity other);

/* For the scene itself: makes the calls that are due; and gives what a link of a dead instance
 * reached, during such a call. `link` stays as it is if there is none. */
void dio_scene_call_due (DioScene *scene);
void dio_scene_recall_link (const DioScene *scene, DioInstance self, const char *text,
                            DioKind unwanted, DioLink *link);

DIO_END_PUBLIC
