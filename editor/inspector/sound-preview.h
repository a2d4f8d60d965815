/* The waveform of the sound file that an object names, itself or through a resource, and a button
 * that plays it. */
#pragma once

#include "inspector/sheet.h"

/* Brings `*preview` in line with the sheet. It starts as NULL, and is appended to `box` once there
 * is a sound to show. */
void dio_sound_preview_follow (GtkWidget **preview, GtkWidget *box, const DioSheet *sheet,
                               gboolean shown);
