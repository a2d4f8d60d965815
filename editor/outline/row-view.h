/* The widget of one row. The outline handles its clicks, so that a row needs no controllers. */
#pragma once

#include "outline/outline.h"

#define DIO_TYPE_ROW_VIEW (dio_row_view_get_type ())
G_DECLARE_FINAL_TYPE (DioRowView, dio_row_view, DIO, ROW_VIEW, GtkBox)

typedef struct {
  gboolean expandable, cut;
  gboolean fits, dimmed; /* Under the eyedropper. */
} DioRowState;

typedef enum {
  DIO_ROW_PART_BODY,
  DIO_ROW_PART_EXPANDER,
  DIO_ROW_PART_HIDE,
  DIO_ROW_PART_LOCK,
  DIO_ROW_PART_NAME_ENTRY,
} DioRowPart;

GtkWidget *dio_row_view_new (DioSession *session, gboolean has_marks);
void dio_row_view_set_row (DioRowView *self, DioOutlineRow *row);
DioOutlineRow *dio_row_view_get_row (DioRowView *self);
/* For a screen reader, which costs little. */
void dio_row_view_name (DioRowView *self, const DioRowLook *look, const DioRowState *state);
/* Until this is first called it is empty, though as high as any row. */
void dio_row_view_fill (DioRowView *self, const DioRowLook *look, const DioRowState *state);
/* Which part `widget`, a descendant, belongs to. */
DioRowPart dio_row_view_get_part (DioRowView *self, GtkWidget *widget);
const char *dio_row_view_get_text (DioRowView *self);
/* Where the icon of a row of that depth begins. */
int dio_row_view_get_indent (guint depth);

void dio_row_view_begin_rename (DioRowView *self);
void dio_row_view_cancel_rename (DioRowView *self);
gboolean dio_row_view_is_renaming (DioRowView *self);
