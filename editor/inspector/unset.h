/* Fields for what a shader declares and the subject gives no value. They have paths of their own,
 * which are no property's, and an edit of one changes a preview value. */
#pragma once

#include "inspector/sheet.h"

static inline gboolean dio_path_is_unset (const char *path) {
  return *path == '\n';
}

/* Reads the sheet's `declarations`, and makes its `unset`. */
void dio_sheet_read_declarations (DioSheet *sheet);
void dio_sheet_clear_declarations (DioSheet *sheet);
/* The field of one of those without a value, and the item around it. Both are borrowed. */
const DioField *dio_sheet_find_unset (const DioSheet *sheet, const DioDeclared *declared,
                                      const DioField **item);
/* Its uniform if no file gives that a value, not even the material's; otherwise NULL. */
const DioUniform *dio_sheet_find_previewed (const DioSheet *sheet, const DioDeclared *declared);
/* Whether its field holds its numbers. */
gboolean dio_sheet_has_numbers (const DioSheet *sheet, const DioDeclared *declared);
/* What dio_sheet_edit () does for such a path. A NULL `func` resets the preview value. */
gboolean dio_sheet_edit_preview (DioSheet *sheet, const char *label, const char *path,
                                 DioSheetFunc func, gconstpointer data);
