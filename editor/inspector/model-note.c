#include "inspector/model-note.h"

#include "libraries/models-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

GtkWidget *dio_model_note_new (void) {
  GtkWidget *note = dio_widget_with_class (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6), "model-note");
  dio_box_add (note, dio_wrapping_label_new ("", NULL));
  dio_box_add (note,
               g_object_new (GTK_TYPE_BUTTON, "label", _ ("Make Material Editable"), "action-name",
                             "edit.own-material", "halign", GTK_ALIGN_START, NULL));
  gtk_widget_set_visible (note, FALSE);
  return note;
}

static gulong count_triangles (const DioModel *model) {
  gulong count = 0;
  for (guint i = 0; i < model->n_nodes; i++) {
    for (guint j = 0; j < model->nodes[i].n_parts; j++) {
      const DioMesh *mesh = model->parts[model->nodes[i].parts[j]].mesh;
      count += mesh->primitive == DIO_PRIMITIVE_TRIANGLES ? mesh->n_indices / 3 : 0;
    }
  }
  return count;
}

void dio_model_note_update (GtkWidget *note, DioSheet *sheet) {
  DioObject *object = sheet->subjects->len == 1 ? dio_sheet_get_subject (sheet, 0)->object : NULL;
  const DioModel *model = dio_object_get_imported_model (object);
  const gboolean is_material =
      dio_object_is_model_material (object) && dio_session_can (sheet->session, DIO_CAN_AUTHOR);
  GtkLabel *label = GTK_LABEL (gtk_widget_get_first_child (note));
  gtk_widget_set_visible (note, model != NULL || is_material);
  gtk_widget_set_visible (gtk_widget_get_last_child (note), is_material);
  if (is_material)
    gtk_label_set_text (label,
                        _ ("It follows its model. A copy that you can edit can take its place."));
  if (model == NULL)
    return;
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, _ ("Nodes: %'u · Triangles: %'lu · Clips: %'u"), model->n_nodes,
                   count_triangles (model), model->n_clips);
  for (guint i = 0; i < model->n_omissions; i++)
    g_string_append_printf (text, "\n\n%s", model->omissions[i]);
  gtk_label_set_text (label, text->str);
}
