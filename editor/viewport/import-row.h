/* Files on their way in: reads the models among them off the UI thread, shows progress and Cancel,
 * and then carries out their order. */
#pragma once

#include "commands/importing.h"

#define DIO_TYPE_IMPORT_ROW (dio_import_row_get_type ())
G_DECLARE_FINAL_TYPE (DioImportRow, dio_import_row, DIO, IMPORT_ROW, GtkBox)

/* Adds a row to `rows`, which removes itself when it is done. Destroying it cancels. Takes the
 * order's members. */
void dio_import_row_start (GtkBox *rows, DioSession *session, DioImportOrder *order);
