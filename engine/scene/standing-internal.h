/* Where a show stands: what is driven in its parameters and timelines. It outlasts a change that
 * makes all instances anew. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* The caller owns it. */
DioValue *dio_scene_note_standing (const DioScene *scene);
/* Drives those values again, where they still fit and others do not stand in their place. */
void dio_scene_restore_standing (DioScene *scene, const DioValue *standing);

DIO_END_PUBLIC
