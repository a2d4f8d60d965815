/* The lines of an imported model's section that say what it holds and what of that is not shown,
 * and those of one of its materials. */
#pragma once

#include "inspector/sheet.h"

GtkWidget *dio_model_note_new (void);
/* After each refresh of the sheet. It hides itself for any other subject. */
void dio_model_note_update (GtkWidget *note, DioSheet *sheet);
