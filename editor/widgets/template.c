#include "widgets/template.h"

void dio_box_class_set_template (GtkBoxClass *klass, const char *resource, const char *members) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class, resource);
  g_auto (GStrv) words = g_strsplit_set (members, "*, ", -1);
  gssize offset = sizeof (GtkBox);
  for (char **id = words; *id != NULL; id++) {
    if (**id == '\0')
      continue;
    gtk_widget_class_bind_template_child_full (widget_class, *id, FALSE, offset);
    offset += sizeof (GtkWidget *);
  }
}
