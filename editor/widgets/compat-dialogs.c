/* Questions, About and the list of shortcuts, before and after libadwaita had dialogs. */
#include "widgets/compat.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

#if ADW_CHECK_VERSION(1, 5, 0)
#define QUESTION_TYPE ADW_TYPE_ALERT_DIALOG
#define ABOUT_TYPE ADW_TYPE_ABOUT_DIALOG
#define LIST_TYPE ADW_TYPE_PREFERENCES_DIALOG
#define LIST_ADD(list, page) adw_preferences_dialog_add (ADW_PREFERENCES_DIALOG (list), page)
#define QUESTION_CALL(name, dialog, ...)                                                           \
  adw_alert_dialog_##name (ADW_ALERT_DIALOG (dialog), __VA_ARGS__)
#else
#define QUESTION_TYPE ADW_TYPE_MESSAGE_DIALOG
#define ABOUT_TYPE ADW_TYPE_ABOUT_WINDOW
#define LIST_TYPE ADW_TYPE_PREFERENCES_WINDOW
#define LIST_ADD(list, page) adw_preferences_window_add (ADW_PREFERENCES_WINDOW (list), page)
#define QUESTION_CALL(name, dialog, ...)                                                           \
  adw_message_dialog_##name (ADW_MESSAGE_DIALOG (dialog), __VA_ARGS__)
#endif

static void present (GtkWidget *dialog, GtkWidget *parent) {
#if ADW_CHECK_VERSION(1, 5, 0)
  if (ADW_IS_DIALOG (dialog)) {
    adw_dialog_present (ADW_DIALOG (dialog), parent);
    return;
  }
#endif
  GtkWindow *window = GTK_WINDOW (dialog);
  gtk_window_set_transient_for (window, GTK_WINDOW (gtk_widget_get_root (parent)));
  gtk_window_set_destroy_with_parent (window, TRUE);
  gtk_window_set_modal (window, TRUE);
  gtk_window_present (window);
}

typedef struct {
  DioAnswerFunc func; /* NULL once it has run. */
  gpointer user_data;
  char *cancel;
} Answer;

static void give_answer (Answer *answer, const char *response) {
  const DioAnswerFunc func = answer->func;
  answer->func = NULL;
  if (func != NULL)
    func (response, answer->user_data);
}

static void on_response (GtkWidget *dialog, const char *response, Answer *answer) {
  /* The answer may close the parent, which GTK 4.8 still touches when the dialog goes. */
  GtkWindow *parent =
      GTK_IS_WINDOW (dialog) ? gtk_window_get_transient_for (GTK_WINDOW (dialog)) : NULL;
  if (parent != NULL)
    g_object_set_data_full (G_OBJECT (dialog), "parent", g_object_ref (parent), g_object_unref);
  give_answer (answer, response);
}

static void drop_answer (gpointer data, GClosure *closure) {
  Answer *answer = data;
  give_answer (answer, answer->cancel);
  g_free (answer->cancel);
  g_free (answer);
}

GtkWidget *dio_ask (GtkWidget *parent, const DioQuestion *question, DioAnswerFunc func,
                    gpointer user_data) {
  const DioResponse only_close[] = { { "close", _ ("_Close") }, { 0 } };
  const DioResponse *responses = question->responses != NULL ? question->responses : only_close;
  const char *usual =
      question->default_response != NULL ? question->default_response : responses[0].id;
  /* A cause may quote a file. */
  g_autofree char *body = g_utf8_make_valid (question->body != NULL ? question->body : "", -1);
  GtkWidget *dialog =
      g_object_new (QUESTION_TYPE, "heading", question->heading, "body", body, "extra-child",
                    question->extra, "close-response", responses[0].id, NULL);
  for (const DioResponse *response = responses; response->id != NULL; response++) {
    QUESTION_CALL (add_response, dialog, response->id, response->label);
    QUESTION_CALL (set_response_appearance, dialog, response->id, response->appearance);
  }
  QUESTION_CALL (set_default_response, dialog, usual);

  Answer *answer = g_new (Answer, 1);
  *answer = (Answer){ func, user_data, g_strdup (responses[0].id) };
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_response), answer, drop_answer, 0);
  present (dialog, parent);
  return dialog;
}

GtkWidget *dio_confirm (GtkWidget *parent, const char *heading, const char *body, GtkWidget *extra,
                        DioResponse action, DioAnswerFunc func, gpointer user_data) {
  const DioResponse responses[] = { { "cancel", _ ("_Cancel") }, action, { 0 } };
  return dio_ask (parent, &(DioQuestion){ heading, body, extra, responses, action.id }, func,
                  user_data);
}

void dio_question_enable (GtkWidget *dialog, const char *response, gboolean enabled) {
  QUESTION_CALL (set_response_enabled, dialog, response, enabled);
}

void dio_question_answer (GtkWidget *dialog, const char *response) {
  QUESTION_CALL (set_close_response, dialog, response);
#if ADW_CHECK_VERSION(1, 5, 0)
  adw_dialog_close (ADW_DIALOG (dialog));
#else
  gtk_window_close (GTK_WINDOW (dialog));
#endif
}

void dio_show_about (GtkWidget *parent) {
  present (g_object_new (ABOUT_TYPE, "application-name", _ ("Diorama"), "application-icon",
                         DIO_APP_ID, "version", DIO_VERSION, "license-type", GTK_LICENSE_MIT_X11,
                         "comments", _ ("Build, preview and play scenes in NAP’s file format"),
                         "translator-credits", _ ("translator-credits"), NULL),
           parent);
}

/* libadwaita 1.2 gives its search button only a tooltip. */
static void name_by_tooltips (GtkWidget *widget) {
  if (GTK_IS_TOGGLE_BUTTON (widget) && gtk_widget_get_tooltip_text (widget) != NULL)
    dio_set_accessible_name (widget, gtk_widget_get_tooltip_text (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    name_by_tooltips (child);
}

void dio_show_pages (GtkWidget *parent, const char *title, AdwPreferencesPage *const *pages) {
  GtkWidget *list = g_object_new (LIST_TYPE, "title", title, "search-enabled", TRUE, NULL);
  name_by_tooltips (list);
  for (; *pages != NULL; pages++)
    LIST_ADD (list, *pages);
  present (list, parent);
}

#if ADW_CHECK_VERSION(1, 8, 0)

void dio_show_shortcuts (GtkWidget *parent, const DioShortcutHelp *items) {
  AdwDialog *dialog = adw_shortcuts_dialog_new ();
  for (const DioShortcutHelp *item = items; item->title != NULL;) {
    AdwShortcutsSection *section = adw_shortcuts_section_new (_ (item->title));
    for (item++; item->accelerator != NULL; item++)
      adw_shortcuts_section_add (section,
                                 adw_shortcuts_item_new (_ (item->title), item->accelerator));
    adw_shortcuts_dialog_add (ADW_SHORTCUTS_DIALOG (dialog), section);
  }
  present (GTK_WIDGET (dialog), parent);
}

#else

static GtkWidget *new_shortcut_row (const DioShortcutHelp *item) {
  GtkWidget *row = dio_action_row_new (_ (item->title), NULL);
  /* GTK 4.18 deprecates it, but its successor needs libadwaita 1.8. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  GtkWidget *keys = gtk_shortcut_label_new (item->accelerator);
  G_GNUC_END_IGNORE_DEPRECATIONS
  gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), keys);
  return row;
}

/* A searchable list, as in libadwaita 1.8. GtkShortcutsWindow cannot scroll on a small screen. */
void dio_show_shortcuts (GtkWidget *parent, const DioShortcutHelp *items) {
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  for (const DioShortcutHelp *item = items; item->title != NULL;) {
    AdwPreferencesGroup *group = dio_preferences_page_add_group (page, _ (item->title));
    for (item++; item->accelerator != NULL; item++)
      adw_preferences_group_add (group, new_shortcut_row (item));
  }
  dio_show_pages (parent, _ ("Keyboard Shortcuts"), (AdwPreferencesPage *const[]){ page, NULL });
}

#endif
