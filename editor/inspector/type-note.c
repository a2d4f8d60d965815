#include "inspector/type-note.h"

#include "inspector/controls.h"

#include <glib/gi18n.h>

#define DIO_TYPE_TYPE_NOTE (dio_type_note_get_type ())
G_DECLARE_FINAL_TYPE (DioTypeNote, dio_type_note, DIO, TYPE_NOTE, GtkBox)

struct _DioTypeNote {
  GtkBox parent;
  DioSheet *sheet; /* Its section's. */
  GtkWidget *name;
};

G_DEFINE_FINAL_TYPE (DioTypeNote, dio_type_note, GTK_TYPE_BOX)

/* NULL where the subjects differ in type, and for an entity, which has no card to name. */
static const DioObject *get_object (const DioTypeNote *self) {
  const DioObject *first = dio_sheet_get_subject (self->sheet, 0)->object;
  for (guint i = 1; i < self->sheet->subjects->len; i++)
    if (!g_str_equal (dio_object_get_type_name (dio_sheet_get_subject (self->sheet, i)->object),
                      dio_object_get_type_name (first)))
      return NULL;
  return dio_object_get_role (first) != DIO_ROLE_ENTITY && *dio_object_get_type_name (first) != '\0'
             ? first
             : NULL;
}

gboolean dio_type_note_update (GtkWidget *note) {
  const DioTypeNote *self = DIO_TYPE_NOTE (note);
  const DioObject *object = get_object (self);
  if (object == NULL)
    return FALSE;
  gtk_label_set_text (GTK_LABEL (self->name), dio_object_get_type_name (object));
  return TRUE;
}

static void dio_type_note_class_init (DioTypeNoteClass *klass) {
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "typenote");
}

static void dio_type_note_init (DioTypeNote *self) {
  self->name = dio_box_add (GTK_WIDGET (self), dio_id_label_new (NULL, "type-name"));
}

GtkWidget *dio_type_note_new (DioSheet *sheet) {
  DioTypeNote *self =
      g_object_new (DIO_TYPE_TYPE_NOTE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->sheet = sheet;
  return GTK_WIDGET (self);
}
