/* One value that was changed in Play, in terms that outlast the playing scene. */
#pragma once

#include <diorama.h>

/* Its ID and paths are those of the document that Play started with. */
typedef struct {
  char *object; /* Its ID. */
  char *entity; /* The path of an authored instance. NULL for a resource or a template. */
  char *property, *label;
  DioValue *before, *after;
} DioTweak;

void dio_tweak_clear (DioTweak *tweak);
void dio_tweak_free (DioTweak *tweak);
/* Adds a copy of a later tweak, so that no two in the array overlap and each changes something. */
void dio_tweak_fold (GPtrArray *tweaks, const DioTweak *later);
