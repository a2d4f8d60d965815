#include "inspector/live-section.h"

#include "inspector/controls.h"
#include "inspector/live-sheet.h"
#include "play/play.h"

#include <glib/gi18n.h>

#define SHEET_KEY "dio-sheet"

static void toggled (GtkCheckButton *check, DioSheet *sheet) {
  if (sheet->frozen)
    return;
  for (guint i = 0; i < sheet->subjects->len; i++)
    dio_instance_set_enabled (dio_session_get_scene (sheet->session),
                              dio_live_sheet_get_instance (sheet, i),
                              gtk_check_button_get_active (check));
  dio_session_refresh (sheet->session);
}

static void remove_all (DioSheet *sheet) {
  for (guint i = 0; i < sheet->subjects->len; i++)
    dio_instance_remove (dio_session_get_scene (sheet->session),
                         dio_live_sheet_get_instance (sheet, i));
  dio_session_refresh (sheet->session);
}

GtkWidget *dio_live_section_new (DioSheet *sheet, const char *kind) {
  GtkWidget *controls = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  g_object_set_data_full (G_OBJECT (controls), SHEET_KEY, dio_sheet_ref (sheet),
                          (GDestroyNotify) dio_sheet_unref);
  GtkWidget *check = dio_box_add (controls, gtk_check_button_new ());
  /* Translators: %s is a type of component. */
  g_autofree char *name = g_strdup_printf (_ ("%s Enabled"), kind);
  dio_name_control (check, name);
  g_signal_connect (check, "toggled", G_CALLBACK (toggled), sheet);
  g_signal_connect_swapped (
      dio_box_add (controls, dio_icon_button_new ("list-remove-symbolic", _ ("Remove %s"), kind)),
      "clicked", G_CALLBACK (remove_all), sheet);
  return controls;
}

void dio_live_section_update (GtkWidget *controls) {
  DioSheet *sheet = g_object_get_data (G_OBJECT (controls), SHEET_KEY);
  const DioInstance instance = dio_live_sheet_get_instance (sheet, 0);
  gtk_widget_set_visible (controls, DIO_HANDLE_IS_SET (instance));
  const gboolean was_frozen = sheet->frozen;
  sheet->frozen = TRUE;
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (gtk_widget_get_first_child (controls)),
      dio_instance_is_enabled (dio_session_get_scene (sheet->session), instance));
  sheet->frozen = was_frozen;
}
