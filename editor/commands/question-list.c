#include "commands/question-list.h"

#include "widgets/widgets.h"

GtkWidget *dio_question_list_new (const char *name, GtkListBox **rows) {
  /* The margins leave room for the list's shadow. */
  GtkWidget *box = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                 "margin-top", 2, "margin-bottom", 4, "margin-start", 4,
                                 "margin-end", 4, "valign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (box, "boxed-list");
  dio_set_accessible_name (box, name);
  *rows = GTK_LIST_BOX (box);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                       320, "width-request", 420, NULL);
}

GtkWidget *dio_question_row_new (const char *title, const char *subtitle) {
  /* A subtitle is always markup in libadwaita 1.2, so both are escaped. */
  g_autofree char *first = g_markup_escape_text (title, -1);
  g_autofree char *second = g_markup_escape_text (subtitle != NULL ? subtitle : "", -1);
  return g_object_new (ADW_TYPE_ACTION_ROW, "title", first, "subtitle", second, "title-lines", 2,
                       "subtitle-lines", 2, NULL);
}
