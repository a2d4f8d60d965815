#include "app/audience-button.h"

#include "document/document-internal.h"
#include "structure/audience-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define PARTS_KEY "dio-parts"

typedef struct {
  GtkLabel *heading, *body;
} Parts;

static GtkLabel *add_text (GtkWidget *box, const char *css_class) {
  GtkWidget *label = dio_box_add (box, dio_label_new (PANGO_ELLIPSIZE_NONE, css_class));
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "width-chars", 36,
                "max-width-chars", 36, NULL);
  return GTK_LABEL (label);
}

static void add_button (GtkWidget *box, GtkWidget *popover, const char *label, const char *action) {
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "use-underline", TRUE,
                                    "action-name", action, "margin-top", 6, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (gtk_popover_popdown), popover);
  /* Only one of the two applies. */
  g_object_bind_property (button, "sensitive", button, "visible", G_BINDING_SYNC_CREATE);
  gtk_box_append (GTK_BOX (box), button);
}

GtkMenuButton *dio_audience_button_new (void) {
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                    "margin-top", 6, "margin-bottom", 6, "margin-start", 6, "margin-end", 6, NULL);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", box, NULL);
  Parts *parts = g_new (Parts, 1);
  parts->heading = add_text (box, "heading");
  parts->body = add_text (box, NULL);
  add_button (box, popover, _ ("_Leave NAP"), "win.leave-nap");
  add_button (box, popover, _ ("_Return to NAP"), "win.return-to-nap");
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "focus-on-click", FALSE, "valign",
                    GTK_ALIGN_CENTER, "tooltip-text", _ ("Who This File Is For"), NULL);
  /* A child instead of a label, which would bring an arrow. */
  gtk_menu_button_set_child (GTK_MENU_BUTTON (button), gtk_label_new (NULL));
  gtk_widget_add_css_class (button, "audience");
  g_object_set_data_full (G_OBJECT (button), PARTS_KEY, parts, g_free);
  return GTK_MENU_BUTTON (button);
}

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

void dio_audience_button_update (GtkMenuButton *button, DioDocument *document) {
  static const struct {
    const char *label, *heading;
  } words[] = {
    [DIO_AUDIENCE_UNDECIDED] = { N_ ("Undecided"), N_ ("This File May Be for NAP") },
    [DIO_AUDIENCE_NAP] = { N_ ("For NAP"), N_ ("This File Is for NAP") },
    [DIO_AUDIENCE_DIORAMA] = { N_ ("For Diorama"), N_ ("This File Is for Diorama") },
  };
  const Parts *parts = g_object_get_data (G_OBJECT (button), PARTS_KEY);
  const DioAudience audience = dio_document_get_audience (document);
  g_autofree char *body = explain (document, audience);
  if (g_str_equal (body, gtk_label_get_text (parts->body)))
    return;
  gtk_label_set_text (parts->body, body);
  gtk_label_set_text (parts->heading, _ (words[audience].heading));
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), _ (words[audience].label));
  dio_set_accessible_name (GTK_WIDGET (button), _ (words[audience].label));
  dio_set_css_class (GTK_WIDGET (button), "for-nap", audience == DIO_AUDIENCE_NAP);
}
