/* One model on its way in: reads it off the UI thread, shows progress and Cancel, and places it. */
#pragma once

#include "viewport/placing.h"

G_BEGIN_DECLS

#define DIO_TYPE_IMPORT_ROW (dio_import_row_get_type ())
G_DECLARE_FINAL_TYPE (DioImportRow, dio_import_row, DIO, IMPORT_ROW, GtkBox)

/* Adds a row to `rows`, which removes itself when it is done. Destroying it cancels. */
void dio_import_row_start (GtkBox *rows, DioSession *session, const DioSite *site,
                           const char *path);

G_END_DECLS
