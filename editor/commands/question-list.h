/* A list in a question, of what the answer is about. */
#pragma once

#include <adwaita.h>

/* Each row is a widget, so a question shows no more than this. */
#define DIO_MOST_QUESTION_ROWS 200

/* It scrolls once it is long. `rows` gets the box to append to, borrowed. */
GtkWidget *dio_question_list_new (const char *name, GtkListBox **rows);
/* Says so in a last row, if there are more than DIO_MOST_QUESTION_ROWS things. */
void dio_question_list_count_rest (GtkListBox *rows, guint n_things);
/* An AdwActionRow of plain text. `subtitle` may be NULL. */
GtkWidget *dio_question_row_new (const char *title, const char *subtitle);
