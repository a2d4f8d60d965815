/* Lays what a material says, or one instance of it, over a shading. */
#pragma once

#include "../shaders/shading-internal.h"

DIO_BEGIN_PUBLIC

typedef struct {
  DioShading *shading;
  DioScene *scene;
  DioInstance self; /* Gets a warning for each value that does not fit, unless it is { 0 }. */
} DioSettings;

/* `value` is a nap::Material or a MaterialInstance as dio_instance_read () gives it, and `path`
 * leads to it from `self`. */
void dio_settings_apply (const DioSettings *settings, const DioValue *value, const char *path);
/* The preview values of the material `id`, for the uniforms that have no value yet. */
void dio_settings_apply_preview (const DioSettings *settings, const char *id);

DIO_END_PUBLIC
