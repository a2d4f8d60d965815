#include "widgets.h"

GtkWidget *dio_label_new (PangoEllipsizeMode ellipsize, const char *css_class) {
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", ellipsize, NULL);
  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

GtkWidget *dio_flat_button_new (const char *icon, const char *name) {
  GtkWidget *button = gtk_button_new_from_icon_name (icon);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  dio_name_control (button, name);
  return button;
}

void dio_set_accessible_name (GtkWidget *widget, const char *name) {
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void dio_name_control (GtkWidget *widget, const char *name) {
  gtk_widget_set_tooltip_text (widget, name);
  dio_set_accessible_name (widget, name);
}

void dio_set_css_class (GtkWidget *widget, const char *css_class, gboolean on) {
  if (on)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

GtkWidget *dio_action_row_new (const char *title, const char *subtitle) {
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  g_object_set (row, "title", title, "subtitle", subtitle != NULL ? subtitle : "", NULL);
  return row;
}

AdwPreferencesGroup *dio_preferences_page_add_group (AdwPreferencesPage *page, const char *title) {
  g_autofree char *markup = g_markup_escape_text (title, -1);
  AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);
  adw_preferences_page_add (page, group);
  return group;
}
