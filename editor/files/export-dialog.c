#include "files/export-dialog.h"

#include "widgets/template.h"

#include <diorama.h>
#include <glib/gi18n.h>

/* A longer list grows by this many rows when it is asked to. */
#define ROWS_AT_ONCE 100
#define MOST_NAMED_PARTS 4

DIO_DEFINE_BOX (DioExportLists, dio_export_lists, "files/export-dialog.ui", *for_nap, *sections,
                *notes)
DIO_DEFINE_BOX (DioExportSection, dio_export_section, "files/export-section.ui", *title, *all,
                *list, *more)
DIO_DEFINE_BOX (DioExportRow, dio_export_row, "files/export-row.ui", *check, *name, *reason, *parts,
                *size)

struct DioExportDialog {
  DioExportPlan *plan;
  GtkWidget *dialog, *notes, *lists;
  GtkWidget *content; /* Referenced. */
  guint summary_source;
  DioExportKindFunc on_kind;
  DioAnswerFunc func;
  gpointer user_data;
};

/* The items of one status, or problems. Its list box owns it. */
typedef struct Section Section;
typedef void (*RowFunc) (Section *section, gconstpointer item);

struct Section {
  DioExportDialog *question;
  GPtrArray *items;
  guint n_shown;
  GtkWidget *list, *more;
  RowFunc add_row;
};

static void section_free (gpointer data) {
  g_ptr_array_unref (((Section *) data)->items);
  g_free (data);
}

static gboolean summarize (gpointer user_data) {
  DioExportDialog *question = user_data;
  question->summary_source = 0;
  guint64 bytes = 0;
  g_autoptr (GPtrArray) files = dio_export_plan_list_files (question->plan, &bytes);
  g_autofree char *size = g_format_size (bytes);
  g_autofree char *body =
      files->len == 0
          ? g_strdup (_ ("Only the scene itself will be copied."))
          /* Translators: %s is a size, such as "2.1 MB". */
          : g_strdup_printf (ngettext ("The scene and %u more file (%s) will be copied.",
                                       "The scene and %u more files (%s) will be copied.",
                                       files->len),
                             files->len, size);
  g_object_set (question->dialog, "body", body, NULL);
  g_autoptr (GPtrArray) warnings = dio_export_plan_list_warnings (question->plan, FALSE);
  g_ptr_array_add (warnings, NULL);
  g_autofree char *notes = g_strjoinv ("\n", (char **) warnings->pdata);
  gtk_label_set_text (GTK_LABEL (question->notes), notes);
  gtk_widget_set_visible (question->notes, *notes != '\0');
  return G_SOURCE_REMOVE;
}

static void queue_summary (DioExportDialog *question) {
  if (question->summary_source == 0)
    question->summary_source = g_idle_add (summarize, question);
}

static void on_toggled (GtkCheckButton *check, Section *section) {
  const int index = gtk_list_box_row_get_index (
      GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (GTK_WIDGET (check), GTK_TYPE_LIST_BOX_ROW)));
  ((DioExportItem *) section->items->pdata[index])->chosen = gtk_check_button_get_active (check);
  queue_summary (section->question);
}

static GtkWidget *get_check (GtkListBoxRow *row) {
  return ((DioExportRow *) gtk_list_box_row_get_child (row))->check;
}

static void tick_all (Section *section) {
  for (guint i = 0; i < section->items->len; i++)
    ((DioExportItem *) section->items->pdata[i])->chosen = TRUE;
  for (guint i = 0; i < section->n_shown; i++)
    g_object_set (get_check (gtk_list_box_get_row_at_index (GTK_LIST_BOX (section->list), (int) i)),
                  "active", TRUE, NULL);
  queue_summary (section->question);
}

static void toggle_row (GtkListBox *list, GtkListBoxRow *row) {
  gtk_widget_activate (get_check (row));
}

/* What comes with it, or NULL. */
static char *describe_parts (const DioExportItem *item) {
  const gboolean is_folder = g_str_has_suffix (item->name, "/");
  const guint count = item->files->len - (is_folder || item->files->len == 0 ? 0 : 1);
  if (item->status == DIO_EXPORT_MISSING || count == 0)
    return NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < MIN (count, MOST_NAMED_PARTS); i++) {
    g_autofree char *name =
        g_filename_display_basename (item->files->pdata[item->files->len - count + i]);
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
  }
  g_string_append (names, count > MOST_NAMED_PARTS ? ", …" : "");
  /* Translators: %s lists their names. */
  return g_strdup_printf (ngettext ("With %u file: %s", "With %u files: %s", count), count,
                          names->str);
}

static void add_problem_row (Section *section, gconstpointer data) {
  const DioProblem *problem = data;
  DioExportRow *line = dio_export_row_new ();
  g_autofree char *place = g_strdup_printf (_ ("Line %u"), problem->line);
  gtk_label_set_text (GTK_LABEL (line->name), problem->message);
  gtk_label_set_text (GTK_LABEL (line->size), place);
  gtk_widget_set_visible (line->check, FALSE);
  gtk_widget_set_visible (line->reason, FALSE);
  gtk_widget_set_visible (line->parts, FALSE);
  gtk_list_box_append (
      GTK_LIST_BOX (section->list),
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "activatable", FALSE, NULL));
}

static void add_file_row (Section *section, gconstpointer data) {
  const DioExportItem *item = data;
  DioExportRow *line = dio_export_row_new ();
  const gboolean is_doubtful = item->status == DIO_EXPORT_DOUBTFUL;
  g_object_set (line->check, "visible", is_doubtful, "active", item->chosen, NULL);
  dio_set_accessible_name (line->check, item->name);
  dio_set_accessible_description (line->check, item->reason);
  g_signal_connect (line->check, "toggled", G_CALLBACK (on_toggled), section);
  gtk_label_set_text (GTK_LABEL (line->name), item->name);
  gtk_label_set_text (GTK_LABEL (line->reason), item->reason);
  g_autofree char *parts = describe_parts (item);
  g_object_set (line->parts, "label", parts, "visible", parts != NULL, NULL);
  g_autofree char *size = g_format_size (item->size);
  g_object_set (line->size, "label", size, "visible", item->status != DIO_EXPORT_MISSING, NULL);
  gtk_list_box_append (GTK_LIST_BOX (section->list),
                       g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", line, "activatable",
                                     is_doubtful, "focusable", !is_doubtful, NULL));
}

static void show_more (Section *section) {
  const guint end = MIN (section->n_shown + ROWS_AT_ONCE, section->items->len);
  while (section->n_shown < end)
    section->add_row (section, section->items->pdata[section->n_shown++]);
  gtk_widget_set_visible (section->more, end < section->items->len);
}

static void add_section (DioExportDialog *question, GPtrArray *items, RowFunc add_row,
                         gboolean has_ticks, const char *title) {
  if (items->len == 0)
    return;
  Section *section = g_new (Section, 1);
  DioExportSection *view = dio_export_section_new ();
  *section = (Section){ question, g_ptr_array_ref (items), 0, view->list, view->more, add_row };
  gtk_box_append (GTK_BOX (question->lists), GTK_WIDGET (view));
  gtk_label_set_text (GTK_LABEL (view->title), title);
  gtk_widget_set_visible (view->all, has_ticks && items->len > 1);
  g_signal_connect_swapped (view->all, "clicked", G_CALLBACK (tick_all), section);
  dio_set_accessible_name (section->list, title);
  g_object_set_data_full (G_OBJECT (section->list), "dio-section", section, section_free);
  g_signal_connect (section->list, "row-activated", G_CALLBACK (toggle_row), NULL);
  g_signal_connect_swapped (section->more, "clicked", G_CALLBACK (show_more), section);
  show_more (section);
}

static void add_files (DioExportDialog *question, DioExportStatus status, const char *title) {
  const GPtrArray *all = dio_export_plan_get_items (question->plan);
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  for (guint i = 0; i < all->len; i++)
    if (((const DioExportItem *) all->pdata[i])->status == status)
      g_ptr_array_add (items, all->pdata[i]);
  add_section (question, items, add_file_row, status == DIO_EXPORT_DOUBTFUL, title);
}

void dio_export_dialog_show (DioExportDialog *question, DioExportPlan *plan,
                             const GPtrArray *problems) {
  g_clear_handle_id (&question->summary_source, g_source_remove);
  for (GtkWidget *section; (section = gtk_widget_get_next_sibling (question->notes)) != NULL;)
    gtk_box_remove (GTK_BOX (question->lists), section);
  question->plan = plan;
  dio_question_enable (question->dialog, "export", plan != NULL);
  if (problems != NULL)
    add_section (question, (GPtrArray *) problems, add_problem_row, FALSE,
                 plan != NULL ? _ ("What NAP Cannot Hold") : _ ("Errors"));
  if (plan == NULL) {
    gtk_widget_set_visible (question->notes, FALSE);
    g_object_set (question->dialog, "body",
                  problems != NULL ? _ ("Only a scene without errors can be flattened.")
                                   : _ ("Flattening…"),
                  NULL);
    return;
  }
  add_files (question, DIO_EXPORT_DOUBTFUL, _ ("Copied Only if Checked"));
  add_files (question, DIO_EXPORT_MISSING, _ ("Left Out"));
  add_files (question, DIO_EXPORT_NEEDED, _ ("Copied"));
  summarize (question);
}

void dio_export_dialog_fail (DioExportDialog *question, const char *cause) {
  dio_export_dialog_show (question, NULL, NULL);
  g_object_set (question->dialog, "body", cause, NULL);
}

static void on_kind_toggled (GtkCheckButton *check, DioExportDialog *question) {
  question->on_kind (gtk_check_button_get_active (check), question->user_data);
}

static void answered (const char *response, gpointer user_data) {
  g_autofree DioExportDialog *question = user_data;
  g_clear_handle_id (&question->summary_source, g_source_remove);
  /* The dialog may take a moment to fade. */
  gtk_widget_set_sensitive (question->content, FALSE);
  g_object_unref (question->content);
  question->func (response, question->user_data);
}

DioExportDialog *dio_export_dialog_present (GtkWidget *parent, const char *scene_name,
                                            DioExportKindFunc on_kind, DioAnswerFunc func,
                                            gpointer user_data) {
  DioExportDialog *question = g_new (DioExportDialog, 1);
  DioExportLists *lists = dio_export_lists_new ();
  *question = (DioExportDialog){ .notes = lists->notes,
                                 .lists = lists->sections,
                                 .content = g_object_ref (GTK_WIDGET (lists)),
                                 .on_kind = on_kind,
                                 .func = func,
                                 .user_data = user_data };
  g_signal_connect (lists->for_nap, "toggled", G_CALLBACK (on_kind_toggled), question);
  g_autofree char *heading = g_strdup_printf (_ ("Export “%s”"), scene_name);
  question->dialog = dio_confirm (parent, heading, NULL, GTK_WIDGET (lists),
                                  (DioResponse){ "export", _ ("_Export…"), ADW_RESPONSE_SUGGESTED },
                                  answered, question);
  return question;
}
