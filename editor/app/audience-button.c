#include "app/audience-button.h"

#include "document/document-internal.h"
#include "edits/nap-internal.h"
#include "session/settling.h"
#include "structure/audience-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioAudienceButton {
  AdwBin parent_instance;
  GtkWindow *window;
  DioSession *session;
  GtkWidget *button;
  GtkLabel *label, *heading, *body;
};

G_DEFINE_FINAL_TYPE (DioAudienceButton, dio_audience_button, ADW_TYPE_BIN)

/* The caller frees it. */
static char *explain (DioDocument *document, DioAudience audience) {
  const DioProject *project = dio_document_get_project (document);
  if (audience == DIO_AUDIENCE_NAP)
    return g_strdup_printf (_ ("It belongs to the project “%s”. Commands write what NAP loads, and "
                               "an edit that NAP cannot express is refused.\n\nLeave NAP to use "
                               "all of Diorama. NAP may then refuse the file."),
                            dio_project_get_title (project));
  if (audience == DIO_AUDIENCE_UNDECIDED)
    return g_strdup (
        _ ("It is in no NAP project, and has none of Diorama’s own types. Diorama asks "
           "before the first edit that NAP cannot express.\n\nIn the data folder of a "
           "NAP project, it would be kept loadable for NAP."));
  if (project != NULL)
    return g_strdup_printf (_ ("It lies in the NAP project “%s”, but has left NAP: any edit goes, "
                               "and NAP may refuse the file.\n\nReturn to NAP to keep it loadable. "
                               "What is beyond NAP then shows in Problems."),
                            dio_project_get_title (project));
  return g_strdup (_ ("Any edit goes, and NAP may refuse the file. NAP Compatibility in the "
                      "Problems panel lists what is beyond NAP."));
}

static void describe (DioAudienceButton *self, DioDocument *document) {
  static const struct {
    const char *label, *heading;
  } words[] = {
    [DIO_AUDIENCE_UNDECIDED] = { N_ ("Undecided"), N_ ("This File May Be for NAP") },
    [DIO_AUDIENCE_NAP] = { N_ ("For NAP"), N_ ("This File Is for NAP") },
    [DIO_AUDIENCE_DIORAMA] = { N_ ("For Diorama"), N_ ("This File Is for Diorama") },
  };
  const DioAudience audience = dio_document_get_audience (document);
  g_autofree char *body = explain (document, audience);
  if (g_str_equal (body, gtk_label_get_text (self->body)))
    return;
  gtk_label_set_text (self->body, body);
  gtk_label_set_text (self->heading, _ (words[audience].heading));
  gtk_label_set_text (self->label, _ (words[audience].label));
  dio_set_accessible_name (self->button, _ (words[audience].label));
  dio_set_css_class (self->button, "for-nap", audience == DIO_AUDIENCE_NAP);
}

void dio_audience_button_show (DioAudienceButton *self, DioSession *session) {
  self->session = session;
  DioDocument *document = session != NULL ? dio_session_get_document (session) : NULL;
  const gboolean edits = document != NULL && dio_session_get_playing_scene (session) == NULL;
  dio_enable_action (self->window, "show-audience", document != NULL);
  dio_enable_action (self->window, "leave-nap",
                     edits && dio_document_get_audience (document) != DIO_AUDIENCE_DIORAMA);
  dio_enable_action (self->window, "return-to-nap",
                     edits && dio_document_has_marker (document) &&
                         dio_document_get_audience_without_marker (document) !=
                             DIO_AUDIENCE_DIORAMA);
  if (document != NULL)
    describe (self, document);
}

static void set_marker (DioAudienceButton *self, gboolean marked) {
  gtk_menu_button_popdown (GTK_MENU_BUTTON (self->button));
  if (dio_session_settle (self->session, self->window))
    dio_edit_set_marker (dio_session_get_document (self->session), marked);
}

static void on_leave (GSimpleAction *action, GVariant *parameter, gpointer self) {
  set_marker (self, TRUE);
}

static void on_return (GSimpleAction *action, GVariant *parameter, gpointer self) {
  set_marker (self, FALSE);
}

static void on_show (GSimpleAction *action, GVariant *parameter, gpointer self) {
  gtk_menu_button_popup (GTK_MENU_BUTTON (DIO_AUDIENCE_BUTTON (self)->button));
}

void dio_audience_button_add_actions (DioAudienceButton *self, GtkWindow *window) {
  static const GActionEntry actions[] = {
    { "show-audience", on_show },
    { "leave-nap", on_leave },
    { "return-to-nap", on_return },
  };
  self->window = window;
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
}

static void dio_audience_button_class_init (DioAudienceButtonClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("app/audience-button.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioAudienceButton, button);
  gtk_widget_class_bind_template_child (widget_class, DioAudienceButton, label);
  gtk_widget_class_bind_template_child (widget_class, DioAudienceButton, heading);
  gtk_widget_class_bind_template_child (widget_class, DioAudienceButton, body);
}

static void dio_audience_button_init (DioAudienceButton *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}
