#pragma once

#include "scene/scene.h"

/* Meson's option "validate". The code is compiled either way, so that it stays up to date. */
#ifndef DIO_VALIDATES
#define DIO_VALIDATES FALSE
#endif

/* Aborts if the tables of a settled scene disagree. `reset`: it was just instantiated anew. */
void dio_scene_validate (const DioScene *scene, gboolean reset);
