/* The player's windows: one for each visible nap::RenderWindow of the scene, and at least one. They
 * follow the scene's file, and the monitors as those come and go. */
#pragma once

#include "player/arguments.h"
#include "player/scene-area.h"

typedef struct DioOutputs DioOutputs;

/* Is told of each new window, before that shows. The first stays to the end, and steps the scene.
 */
typedef void (*DioOutputFunc) (GtkWindow *window, DioSceneArea *area, gboolean is_first,
                               gpointer user_data);

/* Borrows `arguments` and `runner`. It has no windows until it is updated. */
DioOutputs *dio_outputs_new (const DioPlayerArguments *arguments, DioRunner *runner,
                             DioOutputFunc func, gpointer user_data);
/* Gives them what the runner's scene, which `list` draws, says now. */
void dio_outputs_update (DioOutputs *self, DioDrawList *list);
void dio_outputs_free (DioOutputs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioOutputs, dio_outputs_free)
