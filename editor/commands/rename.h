/* Renaming: in place where a list shows the item, and otherwise in a dialog. */
#pragma once

#include "session/session.h"

/* Returns whether `list` shows the item, and has begun to edit its name. */
typedef gboolean (*DioRenameFunc) (GtkWidget *list, DioItem *item);
/* For as long as `list` lives. */
void dio_rename_offer (DioSession *session, GtkWidget *list, DioRenameFunc func);

/* What renaming would change: the name of the instance, or else an ID. `entity` may be { 0 }. */
const char *dio_get_renamed_text (DioSession *session, const DioObject *object, DioEntity entity);
/* Shows a refusal, and then returns FALSE. Where it is a guess what refers to the object, it first
 * asks, over the window of `anchor`. */
gboolean dio_rename (DioSession *session, GtkWidget *anchor, DioObject *object, DioEntity entity,
                     const char *typed);
