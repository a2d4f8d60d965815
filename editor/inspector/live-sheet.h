/* What a sheet does differently in a live session: it shows running instances and sets those. */
#pragma once

#include "inspector/sheet.h"

G_BEGIN_DECLS

/* { 0 } for a template's component, and once the instance is gone. */
DioInstance dio_live_sheet_get_instance (const DioSheet *sheet, guint index);
/* The caller owns them. */
DioField *dio_live_sheet_read_fields (const DioSheet *sheet, const DioSheetSubject *subject);

/* As dio_sheet_edit (). Without `func`, `data` is the new DioValue. */
gboolean dio_live_sheet_edit (DioSheet *sheet, const char *path, DioSheetFunc func,
                              gconstpointer data);
void dio_live_sheet_begin_drag (DioSheet *sheet);
void dio_live_sheet_end_drag (DioSheet *sheet, gboolean keep);

/* What the primary subject's link at `path` reaches now, borrowed, and on which entity. */
DioObject *dio_live_sheet_follow (const DioSheet *sheet, const char *path, DioEntity *entity);

G_END_DECLS
