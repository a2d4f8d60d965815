/* One value that was changed in Play, in terms that outlast the playing scene. */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

typedef struct {
  char *object; /* Its ID. */
  char *entity; /* The path of an authored instance. NULL for a resource or a template. */
  char *property, *label;
  DioValue *before, *after;
} DioTweak;

void dio_tweak_clear (DioTweak *tweak);
/* An empty array that owns its DioTweaks. */
GPtrArray *dio_tweak_array_new (void);
/* Adds a copy of a later tweak, so that no two in the array overlap and each changes something. */
void dio_tweak_fold (GPtrArray *tweaks, const DioTweak *later);

/* Makes one undo step of them, each as the inspector would edit it. One that fails is left out, and
 * the first failure is the error. */
gboolean dio_edit_keep_tweaks (DioDocument *document, DioObject *scene, const GPtrArray *tweaks,
                               GError **error);

G_END_DECLS
