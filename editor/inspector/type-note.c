#include "inspector/type-note.h"

#include "commands/type-chooser.h"
#include "document/document-internal.h"
#include "render/passes-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define DIO_TYPE_TYPE_NOTE (dio_type_note_get_type ())
G_DECLARE_FINAL_TYPE (DioTypeNote, dio_type_note, DIO, TYPE_NOTE, GtkBox)

struct _DioTypeNote {
  GtkBox parent;
  DioSheet *sheet; /* Its section's. */
  GtkWidget *name, *standing, *source, *treat;
};

G_DEFINE_FINAL_TYPE (DioTypeNote, dio_type_note, GTK_TYPE_BOX)

typedef struct {
  DioSession *session;
  char *type_name;
} Question;

static void free_question (gpointer data) {
  Question *question = data;
  g_object_unref (question->session);
  g_free (question->type_name);
  g_free (question);
}

static void treat_as (DioSession *session, const char *type_name, const char *known) {
  g_autoptr (GError) error = NULL;
  if (!dio_document_treat_type_as (dio_session_get_document (session), type_name, known, &error))
    dio_session_report (session, error);
}

static void treatment_chosen (const char *known, gpointer data) {
  const Question *question = data;
  treat_as (question->session, question->type_name, known);
}

void dio_treatment_choose (DioSession *session, GtkWidget *anchor, const char *type_name,
                           DioRole role) {
  Question *question = g_new (Question, 1);
  *question = (Question){ g_object_ref (session), g_strdup (type_name) };
  g_autofree char *title = g_strdup_printf (_ ("Treat %s As"), type_name);
  const DioTypeQuery query = {
    .title = title,
    .note =
        _ ("Its objects will act like the type that you choose. The scene file does not change."),
    .role = role,
    .known_only = TRUE,
  };
  dio_type_chooser_present (session, anchor, &query, treatment_chosen, question, free_question);
}

void dio_treatment_stop (DioSession *session, const char *type_name) {
  g_autofree char *kept = g_strdup (type_name); /* Its objects are about to be read anew. */
  treat_as (session, kept, NULL);
}

char *dio_type_describe_standing (const DioType *type) {
  if (type == NULL)
    return g_strdup (_ ("Unknown type"));
  if (dio_type_get_treatment (type) != NULL)
    /* Translators: %s is the name of a type, such as nap::Material. */
    return g_strdup_printf (_ ("Treated as %s"), dio_type_get_treatment (type));
  if (!dio_type_is_described (type) || type->role > DIO_ROLE_COMPONENT)
    return NULL;
  const DioType *behavior = dio_type_get_behavior (type);
  if (dio_type_is_rendered (type))
    return NULL;
  if (behavior == NULL)
    return g_strdup (_ ("Only edited here: it does nothing in Diorama"));
  /* Translators: %s is a type, such as Renderable Mesh. */
  return g_strdup_printf (_ ("Acts as “%s” here"), dio_type_get_label (behavior));
}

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

static void show_source (const DioTypeNote *self, const char *source) {
  gtk_widget_set_visible (self->source, source != NULL);
  if (source == NULL)
    return;
  g_autofree char *whole = g_utf8_make_valid (source, -1);
  g_autofree char *name = g_path_get_basename (whole);
  /* Translators: %s is a file and a line, such as lamp.cpp:12. */
  g_autofree char *text = g_strdup_printf (_ ("Learned from %s"), name);
  gtk_label_set_text (GTK_LABEL (self->source), text);
  dio_set_tooltip (self->source, whole);
}

gboolean dio_type_note_update (GtkWidget *note) {
  const DioTypeNote *self = DIO_TYPE_NOTE (note);
  const DioObject *object = get_object (self);
  if (object == NULL)
    return FALSE;
  gtk_label_set_text (GTK_LABEL (self->name), dio_object_get_type_name (object));
  const DioType *type = dio_object_get_type (object);
  dio_set_tooltip (self->name, type != NULL ? dio_type_get_blurb (type) : NULL);
  g_autofree char *standing = dio_type_describe_standing (type);
  gtk_label_set_text (GTK_LABEL (self->standing), standing);
  gtk_widget_set_visible (self->standing, standing != NULL);
  show_source (self, type != NULL ? dio_type_get_source (type) : NULL);
  gtk_button_set_label (GTK_BUTTON (self->treat),
                        type == NULL ? _ ("Treat As…") : _ ("Stop Treating"));
  gtk_widget_set_visible (self->treat, (type == NULL || dio_type_get_treatment (type) != NULL) &&
                                           dio_object_get_role (object) <= DIO_ROLE_COMPONENT &&
                                           dio_session_can (self->sheet->session, DIO_CAN_AUTHOR));
  return TRUE;
}

static void treat_clicked (DioTypeNote *self) {
  const DioObject *object = dio_sheet_get_subject (self->sheet, 0)->object;
  if (dio_object_get_type (object) == NULL)
    dio_treatment_choose (self->sheet->session, GTK_WIDGET (self),
                          dio_object_get_type_name (object), dio_object_get_role (object));
  else
    dio_treatment_stop (self->sheet->session, dio_object_get_type_name (object));
}

static void dio_type_note_class_init (DioTypeNoteClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_css_name (widget_class, "typenote");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("inspector/type-note.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioTypeNote, name);
  gtk_widget_class_bind_template_child (widget_class, DioTypeNote, standing);
  gtk_widget_class_bind_template_child (widget_class, DioTypeNote, source);
  gtk_widget_class_bind_template_child (widget_class, DioTypeNote, treat);
  gtk_widget_class_bind_template_callback (widget_class, treat_clicked);
}

static void dio_type_note_init (DioTypeNote *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *dio_type_note_new (DioSheet *sheet) {
  DioTypeNote *self = g_object_new (DIO_TYPE_TYPE_NOTE, NULL);
  self->sheet = sheet;
  return GTK_WIDGET (self);
}
