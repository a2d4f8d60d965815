#include "commands/used-by.h"

#include "commands/chooser.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define MAX_ROWS 5
/* The inspector lists them again after every edit, so past this many it only takes a sample. */
#define MAX_COUNTED_USERS 2000

/* An embedded object may have no ID of its own. */
static const char *find_name (const DioObject *object) {
  while (*dio_object_get_id (object) == '\0' && dio_object_get_owner (object) != NULL)
    object = dio_object_get_owner (object);
  return dio_template_get_name (object);
}

static char *describe (const DioUse *use) {
  if (use->kind == DIO_USE_CHILD && g_str_equal (use->property, "Base"))
    return g_strdup (dio_template_is_unnamed (use->object) ? _ ("An instance with differences")
                                                           : _ ("Is a variant of it"));
  if (use->kind == DIO_USE_CHILD && dio_object_get_role (use->object) == DIO_ROLE_ENTITY &&
      !g_str_has_prefix (use->property, "Children"))
    return g_strdup (_ ("Drops or changes it"));
  if (use->kind == DIO_USE_CHILD)
    return g_strdup (dio_object_get_role (use->object) == DIO_ROLE_ENTITY
                         ? _ ("Has it as a child")
                         : _ ("Has it in the scene"));
  if (use->kind == DIO_USE_OVERRIDE)
    /* Translators: %s is a property, such as “Properties/Translate/x”. */
    return g_strdup_printf (_ ("Override of %s"), use->property);
  /* Translators: %s is a property, such as “Mesh”. */
  return g_strdup_printf (use->inferred ? _ ("Inferred link in %s") : _ ("Link in %s"),
                          use->property);
}

/* As a choice whose `object`, `place` and property `text` say where it is written. */
static void add_use (GPtrArray *references, const DioUse *use) {
  DioChoice *choice = dio_choices_add_object (references, use->object);
  g_free (choice->title);
  choice->title = g_strdup (find_name (use->object));
  choice->subtitle = describe (use);
  choice->text = g_strdup (use->property);
  const DioObject *owner = dio_object_get_owner (use->object);
  if (use->place != NULL) {
    choice->place = dio_place_copy (use->place);
    g_autofree char *path = dio_place_to_string (use->place);
    const DioObject *root = dio_place_get_root (use->place);
    choice->aside = g_strconcat (
        dio_object_get_role (root) == DIO_ROLE_ENTITY ? dio_object_get_id (root) : "", path, NULL);
  } else if (owner != NULL && dio_object_get_role (owner) != DIO_ROLE_GROUP) {
    choice->aside = g_strdup (find_name (owner));
  }
}

static GPtrArray *describe_uses (const GPtrArray *uses) {
  GPtrArray *references = dio_choices_new ();
  for (guint i = 0; i < uses->len; i++)
    add_use (references, uses->pdata[i]);
  return references;
}

static void go_to (DioSession *session, GtkWidget *window, const DioChoice *choice,
                   gpointer user_data) {
  dio_session_reveal (session, choice->object, choice->place, choice->text);
}

static void present (DioSession *session, GtkWidget *anchor, const char *title,
                     GPtrArray *references) {
  dio_chooser_present (
      session, anchor,
      &(DioChooserRequest){ .title = title, .choices = references, .func = go_to });
}

typedef struct {
  DioSession *session;
  char *title;
  GPtrArray *references;
  DioObject *sampled; /* Referenced. Set if those are only some of the references to it. */
} List;

static void list_free (gpointer data, GClosure *closure) {
  List *list = data;
  g_object_unref (list->session);
  g_ptr_array_unref (list->references);
  g_clear_pointer (&list->sampled, dio_object_unref);
  g_free (list->title);
  g_free (list);
}

static void row_activated_cb (GtkWidget *box, GtkListBoxRow *row, List *list) {
  guint index = gtk_list_box_row_get_index (row);
  if (index < MIN (list->references->len, MAX_ROWS))
    go_to (list->session, NULL, list->references->pdata[index], NULL);
  else if (list->sampled == NULL)
    present (list->session, box, list->title, list->references);
  else if (dio_object_is_alive (list->sampled))
    dio_used_by_present (list->session, box, list->sampled);
}

static void append_row (GtkWidget *box, GtkWidget *child, gboolean activatable) {
  gtk_widget_set_margin_start (child, 8);
  gtk_widget_set_margin_end (child, 8);
  gtk_list_box_append (GTK_LIST_BOX (box), g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", child,
                                                         "activatable", activatable, NULL));
}

static char *describe_rest (guint count, gboolean is_sample) {
  if (is_sample)
    return g_strdup (_ ("Show All References…"));
  return count == 0 ? g_strdup (_ ("Nothing refers to it"))
                    : g_strdup_printf (
                          ngettext ("Show %u Reference…", "Show All %u References…", count), count);
}

static GtkWidget *new_list (DioSession *session, const char *title, const GPtrArray *uses,
                            DioObject *sampled) {
  g_autoptr (GPtrArray) references = describe_uses (uses);
  GtkWidget *box = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class (box, "boxed-list");
  dio_set_accessible_name (box, title);
  for (guint i = 0; i < MIN (references->len, MAX_ROWS); i++) {
    GtkWidget *view = adw_bin_new ();
    append_row (box, view, TRUE);
    dio_choice_view_set (view, references->pdata[i]);
    dio_choice_view_fill (view);
  }
  if (references->len == 0 || references->len > MAX_ROWS || sampled != NULL) {
    g_autofree char *text = describe_rest (references->len, sampled != NULL);
    GtkWidget *label =
        g_object_new (GTK_TYPE_LABEL, "label", text, "margin-top", 8, "margin-bottom", 8, NULL);
    append_row (box, label, references->len > 0 || sampled != NULL);
    dio_set_accessible_name (gtk_widget_get_parent (label), text);
  }
  List *list = g_new (List, 1);
  *list = (List){ g_object_ref (session), g_strdup (title), g_ptr_array_ref (references),
                  sampled != NULL ? dio_object_ref (sampled) : NULL };
  g_signal_connect_data (box, "row-activated", G_CALLBACK (row_activated_cb), list, list_free, 0);
  return box;
}

GtkWidget *dio_use_list_new (DioSession *session, const char *title, const GPtrArray *uses) {
  return new_list (session, title, uses, NULL);
}

static char *make_title (const DioObject *object) {
  g_autofree char *name = dio_hide_tags (dio_object_get_id (object));
  return g_strdup_printf (_ ("“%s” Is Used By"), name);
}

GtkWidget *dio_used_by_new (DioSession *session, DioObject *object) {
  gboolean complete;
  g_autoptr (GPtrArray) uses = dio_object_sample_uses (object, MAX_COUNTED_USERS, &complete);
  g_autofree char *title = make_title (object);
  return new_list (session, title, uses, complete ? NULL : object);
}

void dio_used_by_present (DioSession *session, GtkWidget *anchor, DioObject *object) {
  g_autoptr (GPtrArray) uses = dio_object_list_uses (object);
  g_autoptr (GPtrArray) references = describe_uses (uses);
  if (references->len == 0) {
    g_autofree char *text =
        g_strdup_printf (_ ("Nothing refers to “%s”."), dio_object_get_id (object));
    dio_session_say (session, text);
    return;
  }
  g_autofree char *title = make_title (object);
  present (session, anchor, title, references);
}
