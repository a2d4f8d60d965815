#include "app/welcome.h"

#include "setup/recent.h"
#include "setup/setup.h"
#include "widgets/template.h"

#include <diorama.h>

#define MAX_SHOWN_RECENT 4
#define EXAMPLE_COLUMNS 4

struct _DioWelcome {
  AdwBin parent_instance;
  GtkWidget *examples_section, *recent_section;
  GtkGrid *examples;
  int n_examples;
  GtkListBox *recent;
};

G_DEFINE_FINAL_TYPE (DioWelcome, dio_welcome, ADW_TYPE_BIN)

DIO_DEFINE_BOX (DioExampleCard, dio_example_card, "app/example-card.ui", *picture, *title)
DIO_DEFINE_BOX (DioRecentFile, dio_recent_file, "app/recent-file.ui", *name, *folder)

static void open_on_activate (GtkWidget *widget, const char *path) {
  gtk_actionable_set_action_target (GTK_ACTIONABLE (widget), "^ay", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), "win.open-file");
}

static void add_example (DioWelcome *self, const char *name) {
  g_autofree char *folder = g_build_filename (dio_get_folder (DIO_FOLDER_EXAMPLES), name, NULL);
  g_autofree char *path = g_strdup_printf ("%s/%s.json", folder, name);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return;
  g_autofree char *title = g_strdelimit (g_filename_display_name (name), "-_", ' ');
  for (char *letter = title; *letter != '\0'; letter++)
    if (letter == title || letter[-1] == ' ')
      *letter = g_ascii_toupper (*letter);
  g_autofree char *thumbnail = g_build_filename (folder, "thumbnail.png", NULL);
  DioExampleCard *box = dio_example_card_new ();
  gtk_picture_set_filename (GTK_PICTURE (box->picture), thumbnail);
  gtk_label_set_text (GTK_LABEL (box->title), title);
  GtkWidget *card = g_object_new (GTK_TYPE_BUTTON, "child", box, "overflow", GTK_OVERFLOW_HIDDEN,
                                  "css-classes", DIO_NAMES ("card", "example"), NULL);
  dio_set_accessible_name (card, title);
  open_on_activate (card, path);
  gtk_grid_attach (self->examples, card, self->n_examples % EXAMPLE_COLUMNS,
                   self->n_examples / EXAMPLE_COLUMNS, 1, 1);
  self->n_examples++;
}

static void list_examples (DioWelcome *self) {
  g_autoptr (GDir) folder = g_dir_open (dio_get_folder (DIO_FOLDER_EXAMPLES), 0, NULL);
  GList *names = NULL;
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    names = g_list_insert_sorted (names, g_strdup (name), (GCompareFunc) strcmp);
  for (const GList *name = names; name != NULL; name = name->next)
    add_example (self, name->data);
  g_list_free_full (names, g_free);
  gtk_widget_set_visible (self->examples_section, self->n_examples > 0);
}

static GtkWidget *new_recent_row (const char *path) {
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = dio_describe_folder (path);
  DioRecentFile *box = dio_recent_file_new ();
  gtk_label_set_text (GTK_LABEL (box->name), name);
  gtk_label_set_text (GTK_LABEL (box->folder), folder);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  dio_set_accessible_name (row, name);
  open_on_activate (row, path);
  return row;
}

static void list_recent (DioWelcome *self) {
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->recent, 0)) != NULL;)
    gtk_list_box_remove (self->recent, GTK_WIDGET (row));
  g_auto (GStrv) paths = dio_recent_list ();
  for (guint i = 0; paths[i] != NULL && i < MAX_SHOWN_RECENT; i++)
    gtk_list_box_append (self->recent, new_recent_row (paths[i]));
  gtk_widget_set_visible (self->recent_section, paths[0] != NULL);
}

static void dio_welcome_class_init (DioWelcomeClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("app/welcome.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioWelcome, examples_section);
  gtk_widget_class_bind_template_child (widget_class, DioWelcome, recent_section);
  gtk_widget_class_bind_template_child (widget_class, DioWelcome, examples);
  gtk_widget_class_bind_template_child (widget_class, DioWelcome, recent);
}

static void dio_welcome_init (DioWelcome *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  list_examples (self);
  g_signal_connect_object (dio_get_settings (), DIO_RECENT_CHANGED, G_CALLBACK (list_recent), self,
                           G_CONNECT_SWAPPED);
  list_recent (self);
}
