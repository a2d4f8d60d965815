/* A scene's state as text, for tests and for comparing runs. */
#pragma once

#include "../types/base.h"

#include <stdio.h>

DIO_BEGIN_PUBLIC

/* Writes every entity as JSON, with its world matrix and its components' values and links. Equal
 * states give equal bytes. FALSE if the stream has an error. */
gboolean dio_scene_dump (const DioScene *scene, FILE *stream);

DIO_END_PUBLIC
