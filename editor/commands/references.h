/* References to something, as choices whose `object`, `place` and property `text` say where each
 * one is written. */
#pragma once

#include "commands/chooser.h"

G_BEGIN_DECLS

void dio_references_add_use (GPtrArray *references, const DioUse *use);
/* A GtkListBox of the first few, each of which goes there, and a row that lists them all. */
GtkWidget *dio_reference_list_new (DioSession *session, const char *title, GPtrArray *references);

G_END_DECLS
