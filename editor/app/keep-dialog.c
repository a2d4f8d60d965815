#include "app/keep-dialog.h"

#include "play/keeping.h"
#include "play/play.h"
#include "widgets/number-text.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define MAX_LIST_HEIGHT 280
/* Changes of a large selection are too many for a row each; the rest share the last. */
#define MAX_ROWS 200

typedef struct {
  DioSession *session;
  GPtrArray *offers, *checks;
  DioAnswerFunc func;
  gpointer user_data;
} Question;

static void answered (const char *response, gpointer user_data) {
  g_autofree Question *question = user_data;
  g_autoptr (DioSession) session = question->session;
  g_autoptr (GPtrArray) offers = question->offers;
  g_autoptr (GPtrArray) checks = question->checks;
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  for (guint i = 0; i < offers->len; i++)
    if (gtk_check_button_get_active (checks->pdata[MIN (i, checks->len - 1)]))
      g_ptr_array_add (chosen, offers->pdata[i]);
  if (g_str_equal (response, "keep") && chosen->len > 0)
    dio_session_keep (session, chosen);
  if (question->func != NULL)
    question->func (response, question->user_data);
}

static char *describe_change (const DioTweak *tweak) {
  g_autofree char *before = dio_value_summarize (tweak->before);
  g_autofree char *after = dio_value_summarize (tweak->after);
  return g_str_equal (before, after)
             ? g_strdup (tweak->label)
             /* Translators: a property, its old value and its new one. */
             : g_strdup_printf (_ ("%s: %s → %s"), tweak->label, before, after);
}

/* Its path, with the names that the tree shows. */
static char *describe_place (const DioPlace *place) {
  GString *text = g_string_new (NULL);
  gsize known = 0;
  for (guint depth = 1; depth <= dio_place_get_depth (place); depth++) {
    g_autoptr (DioPlace) level = dio_place_new_ancestor (place, depth);
    g_autofree char *path = dio_place_to_string (level);
    const DioObject *entity = dio_place_get_object (level);
    const char *name = dio_template_get_name (entity);
    const gboolean has_name =
        !g_str_equal (name, dio_object_get_id (dio_template_get_named (entity)));
    g_string_append_printf (text, "/%s", has_name ? name : path + known + 1);
    known = strlen (path);
  }
  return g_string_free (text, FALSE);
}

static char *describe_site (const DioTweakSite *site) {
  const char *id = dio_object_get_id (site->object);
  if (site->place != NULL) {
    g_autofree char *path = describe_place (site->place);
    return g_strjoin ("/", path, id, NULL);
  }
  if (dio_object_get_role (site->object) != DIO_ROLE_COMPONENT)
    return g_strdup (id);
  return g_strdup_printf (_ ("%s in the template “%s”"), id,
                          dio_object_get_id (dio_object_get_owner (site->object)));
}

static char *describe_loss (const DioTweak *tweak) {
  g_autofree char *subject = tweak->entity != NULL
                                 ? g_strjoin ("/", tweak->entity, tweak->object, NULL)
                                 : g_strdup (tweak->object);
  return g_strdup_printf (_ ("%s can no longer be found"), subject);
}

static void toggle_row (GtkListBox *list, GtkListBoxRow *row) {
  gtk_widget_activate (gtk_widget_get_first_child (gtk_list_box_row_get_child (row)));
}

/* `subject` may be NULL. */
static void add_row (Question *question, GtkWidget *list, const char *change, const char *subject,
                     gboolean can_keep) {
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);
  GtkWidget *check = dio_box_add (
      line, g_object_new (GTK_TYPE_CHECK_BUTTON, "active", can_keep, "sensitive", can_keep, NULL));
  dio_set_accessible_name (check, change);
  g_ptr_array_add (question->checks, g_object_ref (check));
  GtkWidget *texts = dio_box_add (line, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  dio_box_add (texts, dio_id_label_new (change, NULL));
  if (subject != NULL) {
    dio_set_accessible_description (check, subject);
    GtkWidget *label =
        dio_box_add (texts, dio_short_label_new (subject, can_keep ? "dim-label" : "warning"));
    gtk_label_set_ellipsize (GTK_LABEL (dio_widget_with_class (label, "caption")),
                             PANGO_ELLIPSIZE_START);
  }
  gtk_list_box_append (GTK_LIST_BOX (list),
                       g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "focusable", FALSE,
                                     "activatable", can_keep, NULL));
}

static GtkWidget *build_list (Question *question) {
  GtkWidget *list =
      g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "valign",
                    GTK_ALIGN_START, "css-classes", DIO_NAMES ("boxed-list", "tweaks"), NULL);
  dio_set_accessible_name (list, _ ("Changes From Play"));
  g_signal_connect (list, "row-activated", G_CALLBACK (toggle_row), NULL);
  const guint length = question->offers->len;
  for (guint i = 0; i < MIN (length, MAX_ROWS); i++) {
    const DioOffer *offer = question->offers->pdata[i];
    g_auto (DioTweakSite) site = { 0 };
    const gboolean is_there = dio_offer_locate (
        offer, dio_scene_get_object (dio_session_get_scene (question->session)), &site);
    g_autofree char *change = describe_change (offer->tweak);
    g_autofree char *subject = is_there ? describe_site (&site) : describe_loss (offer->tweak);
    add_row (question, list, change, subject, is_there);
  }
  if (length > MAX_ROWS) {
    const guint rest = length - MAX_ROWS;
    g_autofree char *more =
        g_strdup_printf (ngettext ("%'u more change", "%'u more changes", rest), rest);
    add_row (question, list, more, NULL, TRUE);
  }
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                       MAX_LIST_HEIGHT, "width-request", 360, NULL);
}

void dio_keep_dialog_present (DioSession *session, GtkWidget *parent, DioAnswerFunc func,
                              gpointer user_data) {
  Question *question = g_new (Question, 1);
  *question = (Question){ g_object_ref (session),
                          g_ptr_array_ref ((GPtrArray *) dio_session_get_unkept (session)),
                          g_ptr_array_new_with_free_func (g_object_unref), func, user_data };
  const DioResponse responses[] = {
    { "cancel", _ ("_Cancel") },
    { "discard", _ ("_Discard") },
    { "keep", _ ("_Keep"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  dio_ask (parent,
           &(DioQuestion){ .heading = _ ("Keep Changes From Play?"),
                           .body = _ ("The checked values go into the document."),
                           .extra = build_list (question),
                           .responses = func != NULL ? responses : responses + 1,
                           .default_response = "keep" },
           answered, question);
}
