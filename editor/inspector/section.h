/* A card with the rows of one sheet, and for an entity's component a heading with its commands. */
#pragma once

#include "inspector/row.h"

#define DIO_TYPE_SECTION (dio_section_get_type ())
G_DECLARE_FINAL_TYPE (DioSection, dio_section, DIO, SECTION, GtkBox)

/* It is empty until its first update. */
GtkWidget *dio_section_new (DioSheet *sheet, gboolean in_entity);
/* Or a heading: FALSE if it names its type at most. */
gboolean dio_section_has_rows (DioSection *self);
DioSheet *dio_section_get_sheet (DioSection *self);
/* Reads the document again. */
void dio_section_update (DioSection *self);
/* Unfolds what hides a property and focuses it. Returns the widget to bring into view. */
GtkWidget *dio_section_uncover (DioSection *self, const char *path);
