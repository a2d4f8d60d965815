/* Plays and scrubs a clip of an animator in the edited scene. The document does not change. */
#pragma once

#include "inspector/sheet.h"

/* Brings `*preview` in line with the sheet. It starts as NULL, and is appended to `box` once there
 * are clips to show. */
void dio_clip_preview_follow (GtkWidget **preview, GtkWidget *box, const DioSheet *sheet,
                              gboolean shown);
