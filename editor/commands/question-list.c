#include "commands/question-list.h"

#include "widgets/template.h"

#include <glib/gi18n.h>

DIO_DEFINE_BOX (DioQuestionBox, dio_question_box, "commands/question-list.ui", *rows)

GtkWidget *dio_question_list_new (const char *name, GtkListBox **rows) {
  DioQuestionBox *box = dio_question_box_new ();
  dio_set_accessible_name (box->rows, name);
  *rows = GTK_LIST_BOX (box->rows);
  return GTK_WIDGET (box);
}

void dio_question_list_count_rest (GtkListBox *rows, guint n_things) {
  if (n_things <= DIO_MOST_QUESTION_ROWS)
    return;
  const guint rest = n_things - DIO_MOST_QUESTION_ROWS;
  g_autofree char *text = g_strdup_printf (ngettext ("And %u more", "And %u more", rest), rest);
  gtk_list_box_append (rows, dio_question_row_new (text, NULL));
}

GtkWidget *dio_question_row_new (const char *title, const char *subtitle) {
  GtkWidget *row = dio_action_row_new (title, subtitle);
  g_object_set (row, "title-lines", 2, "subtitle-lines", 2, NULL);
  return row;
}
