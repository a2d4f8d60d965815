/* The controls in a component's heading during Play: enabled or not, and Remove. */
#pragma once

#include "inspector/sheet.h"

G_BEGIN_DECLS

/* `kind` is the label of the component's type. */
GtkWidget *dio_live_section_new (DioSheet *sheet, const char *kind);
void dio_live_section_update (GtkWidget *controls);

G_END_DECLS
