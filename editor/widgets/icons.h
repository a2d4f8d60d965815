/* How objects and types are pictured and named, the same in every panel. */
#pragma once

#include <diorama.h>

/* Icon names, never NULL and never to be freed. A NULL type is an unknown one. */
const char *dio_icon_for_type (const DioType *type);
const char *dio_icon_for_object (const DioObject *object);

/* Translated, such as "Box Mesh". The caller frees it. */
char *dio_kind_label_for_object (const DioObject *object);
