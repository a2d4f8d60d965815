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
/* The shader's name for an item of the list `key`, in the struct that it calls `outer`, or "". The
 * caller frees it. */
char *dio_settings_name_item (const DioValue *item, const char *key, const char *outer,
                              guint index);
/* NAP's type for a block, a struct or an array of structs with that path. NULL if it is none. */
const char *dio_shader_find_struct_type (const DioShader *shader, const char *name);
/* Whether older releases of NAP declare a built-in shader's uniform with that type. */
gboolean dio_shader_takes_older_type (const DioShader *shader, const char *name, const char *type);

DIO_END_PUBLIC
