/* Shows what an export would copy, and lets the person add what is doubtful. */
#pragma once

#include "import/export-internal.h"
#include "widgets/compat.h"

/* It lasts until the answer. */
typedef struct DioExportDialog DioExportDialog;

/* The person has asked for plain NAP data, or no longer does. */
typedef void (*DioExportKindFunc) (gboolean for_nap, gpointer user_data);

/* Answers "export" or "cancel". */
DioExportDialog *dio_export_dialog_present (GtkWidget *parent, const char *scene_name,
                                            DioExportKindFunc on_kind, DioAnswerFunc func,
                                            gpointer user_data);
/* The ticks go into `plan`. `problems` is what flattening has said, or NULL. Both must last until
 * the answer. Without a plan there is nothing to export: not yet, or else because of `problems`. */
void dio_export_dialog_show (DioExportDialog *question, DioExportPlan *plan,
                             const GPtrArray *problems);
/* Says why there is nothing to export. */
void dio_export_dialog_fail (DioExportDialog *question, const char *cause);
