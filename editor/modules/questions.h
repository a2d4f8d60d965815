/* The two questions about modules. */
#pragma once

#include "modules/crashes.h"

#include <gtk/gtk.h>

/* Nobody agrees to more than a dialog can show. */
#define DIO_MAX_FOLDERS_ASKED 8

void dio_ask_to_trust (GtkWidget *window, const GPtrArray *folders);
/* If the person turns it on, it is forgiven before `answered` runs. */
void dio_ask_about_crash (GtkWidget *window, const char *library, DioBlame blame,
                          void (*answered) (void));
