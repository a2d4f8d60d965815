/* Shows what an export would copy, and lets the person add what is doubtful. */
#pragma once

#include "import/export-internal.h"
#include "widgets/compat.h"

/* Answers "export" or "cancel". The ticks go into `plan`, which must last until then. */
void dio_export_dialog_present (GtkWidget *parent, DioExportPlan *plan, const char *scene_name,
                                DioAnswerFunc func, gpointer user_data);
