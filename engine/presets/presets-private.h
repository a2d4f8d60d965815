#pragma once

#include "presets/presets-internal.h"
#include "types/value-private.h"

/* Where the presets of the group with that ID are, or would be. The caller frees it. */
char *dio_presets_find_folder (const DioDocument *document, const char *id, GError **error);

/* The members of a group that list its parameters and its subgroups. */
#define DIO_PRESET_LIST(member)                                                                    \
  (dio_object_get_role (member) == DIO_ROLE_GROUP ? "Groups" : "Parameters")

/* An object in a preset's file. */
typedef struct {
  DioValue *value;
  DioValue *container; /* The array or struct that holds it. */
} DioStored;

/* A DioStored for each ID at or below `value`; of two, the first. The caller owns the table. */
GHashTable *dio_stored_index_new (DioValue *value);
/* Adds those at or below an item of `container`. */
void dio_stored_index_add (GHashTable *index, DioValue *container, DioValue *value);
/* Whether the file gives it that type. */
gboolean dio_stored_is_like (const DioStored *stored, const DioObject *object);
/* Puts the file's name before the message. */
void dio_preset_name_error (GError **error, const char *path);
