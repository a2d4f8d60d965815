#include "project/project-dialog.h"

#include "commands/chooser.h"
#include "document/document-internal.h"
#include "edits/project-edits-internal.h"
#include "setup/recent.h"
#include "widgets/compat.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioProjectDialog {
  AdwWindow parent_instance;
  AdwWindowTitle *heading;
  GtkEditable *title_row, *version_row;
  GtkListBox *data_files, *service_config, *modules, *source_folders;

  DioSession *session; /* Referenced. */
  GPtrArray *steps;    /* Of DioProjectStep, for Undo. */
  guint refresh;
};

G_DEFINE_FINAL_TYPE (DioProjectDialog, dio_project_dialog, ADW_TYPE_WINDOW)

static DioDocument *get_document (DioProjectDialog *self) {
  return dio_session_get_document (self->session);
}

/* NULL once an edit has taken the file out of the project. */
static const DioProject *get_project (DioProjectDialog *self) {
  return self->session != NULL ? dio_document_get_project (get_document (self)) : NULL;
}

/* As UTF-8, from the project's folder. */
static char *describe_path (const DioProject *project, const char *path) {
  g_autofree char *folder = g_path_get_dirname (dio_project_get_path (project));
  g_autofree char *relative = dio_path_make_relative (path, folder);
  return g_filename_display_name (g_str_has_prefix (relative, "../../../") ? path : relative);
}

static GtkWidget *add_row (GtkListBox *list, const char *title, const char *subtitle) {
  GtkWidget *row = dio_action_row_new (title, subtitle);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), FALSE);
  gtk_widget_set_focusable (row, FALSE);
  gtk_list_box_append (list, row);
  return row;
}

/* Without a label it is a button that removes. Takes `name` and `target`. */
static void add_button (GtkWidget *row, const char *label, char *name, const char *action,
                        GVariant *target) {
  g_autofree char *own_name = name;
  GtkWidget *button = label != NULL ? gtk_button_new_with_label (label)
                                    : dio_flat_button_new ("user-trash-symbolic", name);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  dio_name_control (button, name);
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
}

static void add_edit_button (GtkWidget *row, const char *label, char *name, DioProjectEdit edit,
                             const char *argument) {
  add_button (row, label, name, "project.edit", g_variant_new ("(u^ay)", edit, argument));
}

static void add_open_button (GtkWidget *row, const char *name, const char *path, gboolean beside) {
  add_button (row, _ ("Open"), g_strdup_printf (_ ("Open “%s”"), name),
              beside ? "project.open-beside" : "project.open", g_variant_new_bytestring (path));
}

static gboolean is_shown (DioProjectDialog *self, const char *path) {
  g_autofree char *own =
      g_canonicalize_filename (dio_document_get_path (get_document (self)), NULL);
  return g_str_equal (own, path);
}

static void show_data_files (DioProjectDialog *self, const DioProject *project) {
  g_auto (GStrv) paths = dio_project_list_data_files (project);
  for (GStrv path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    const gboolean is_default = g_str_equal (*path, dio_project_get_data_file (project));
    const gboolean is_open = is_shown (self, *path);
    GtkWidget *row = add_row (self->data_files, name,
                              is_default && is_open ? _ ("The default, shown in this window")
                              : is_default          ? _ ("The default")
                              : is_open             ? _ ("Shown in this window")
                                                    : NULL);
    if (!is_default)
      add_edit_button (row, _ ("Make Default"), g_strdup_printf (_ ("Make “%s” the Default"), name),
                       DIO_PROJECT_MAKE_DEFAULT, *path);
    if (!is_open)
      add_open_button (row, name, *path, FALSE);
  }
}

static void show_service_config (DioProjectDialog *self, const DioProject *project) {
  const char *named = dio_project_get_service_config (project);
  g_autofree char *folder = g_path_get_dirname (dio_project_get_path (project));
  g_autofree char *path =
      named != NULL ? g_strdup (named) : g_build_filename (folder, "config.json", NULL);
  g_autofree char *name = describe_path (project, path);
  const gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);
  GtkWidget *row = add_row (self->service_config, named != NULL ? name : _ ("None"),
                            named == NULL ? _ ("NAP’s services use their defaults")
                            : !exists     ? _ ("The file is missing")
                                          : NULL);
  if (named != NULL && exists && !is_shown (self, path))
    add_open_button (row, name, path, TRUE);
  else if (named == NULL || !exists)
    add_edit_button (row, exists ? _ ("Use") : _ ("Create"),
                     g_strdup_printf (exists ? _ ("Use “%s”") : _ ("Create “%s”"), name),
                     DIO_PROJECT_SET_SERVICE_CONFIG, path);
  if (named != NULL && !is_shown (self, path))
    add_edit_button (row, NULL, g_strdup_printf (_ ("Stop Using “%s”"), name),
                     DIO_PROJECT_SET_SERVICE_CONFIG, "");
}

static char *describe_module (const DioProject *project, const char *name) {
  const char *folder = dio_project_get_module_folder (project, name);
  if (folder == NULL)
    return g_strdup (g_strv_contains (dio_project_get_missing_modules (project), name)
                         ? _ ("Its source was not found, so its types are unknown")
                         : _ ("Part of NAP"));
  g_autofree char *where = describe_path (project, folder);
  return g_strdup_printf (_ ("Its types are learned from the folder “%s”"), where);
}

static void show_modules (DioProjectDialog *self, const DioProject *project) {
  const char *const *listed = dio_project_get_modules (project);
  for (const char *const *name = listed; *name != NULL; name++) {
    g_autofree char *subtitle = describe_module (project, *name);
    add_edit_button (add_row (self->modules, *name, subtitle), NULL,
                     g_strdup_printf (_ ("Remove “%s”"), *name), DIO_PROJECT_REMOVE_MODULE, *name);
  }
  for (const char *const *name = dio_project_get_missing_modules (project); *name != NULL; name++)
    if (!g_strv_contains (listed, *name))
      add_row (
          self->modules, *name,
          _ ("Another module requires it. Its source was not found, so its types are unknown"));
}

static void show_source_folders (DioProjectDialog *self, const DioProject *project) {
  const char *const *folders = dio_project_get_source_folders (project);
  for (const char *const *folder = folders; *folder != NULL; folder++) {
    g_autofree char *name = describe_path (project, *folder);
    GtkWidget *row =
        add_row (self->source_folders, name,
                 g_file_test (*folder, G_FILE_TEST_IS_DIR) ? NULL : _ ("The folder is missing"));
    add_edit_button (row, NULL, g_strdup_printf (_ ("Remove “%s”"), name),
                     DIO_PROJECT_REMOVE_SOURCE_FOLDER, *folder);
  }
}

static gboolean has_focus (DioProjectDialog *self, gpointer widget) {
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  return focus != NULL && gtk_widget_is_ancestor (focus, widget);
}

static void show_text (DioProjectDialog *self, GtkEditable *row, const char *text) {
  if (!has_focus (self, row) && !g_str_equal (gtk_editable_get_text (row), text))
    gtk_editable_set_text (row, text);
}

static void show_project (DioProjectDialog *self, const DioProject *project) {
  g_autofree char *folder = dio_describe_folder (dio_project_get_path (project));
  adw_window_title_set_subtitle (self->heading, folder);
  show_text (self, self->title_row, dio_project_get_title (project));
  show_text (self, self->version_row, dio_project_get_version (project));
  GtkListBox *const lists[] = { self->data_files, self->service_config, self->modules,
                                self->source_folders };
  GtkListBox *focused = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++) {
    if (has_focus (self, lists[i])) {
      focused = lists[i];
      gtk_window_set_focus (GTK_WINDOW (self), NULL);
    }
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (lists[i], 0)) != NULL;)
      gtk_list_box_remove (lists[i], GTK_WIDGET (row));
  }
  show_data_files (self, project);
  show_service_config (self, project);
  show_modules (self, project);
  show_source_folders (self, project);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (gtk_list_box_get_row_at_index (lists[i], 0) == NULL)
      gtk_widget_add_css_class (add_row (lists[i], _ ("None"), NULL), "dim-label");
  if (focused != NULL)
    gtk_widget_child_focus (GTK_WIDGET (focused), GTK_DIR_TAB_FORWARD);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "project.undo", self->steps->len > 0);
}

static gboolean refresh (gpointer data) {
  DioProjectDialog *self = data;
  self->refresh = 0;
  if (get_project (self) != NULL)
    show_project (self, get_project (self));
  else
    gtk_window_destroy (GTK_WINDOW (self));
  return G_SOURCE_REMOVE;
}

/* Not at once, since the button that was pressed goes. */
static void refresh_soon (DioProjectDialog *self) {
  if (self->refresh == 0 && self->session != NULL)
    self->refresh = g_idle_add (refresh, self);
}

static void finish_change (DioProjectDialog *self, const GError *error) {
  if (error != NULL)
    dio_ask (GTK_WIDGET (self),
             &(DioQuestion){ _ ("Could Not Change the Project"), error->message }, NULL, NULL);
  dio_document_reload_project (get_document (self));
  refresh_soon (self);
}

static void edit (DioProjectDialog *self, DioProjectEdit what, const char *argument) {
  if (get_project (self) == NULL)
    return;
  g_autoptr (GError) error = NULL;
  DioProjectStep *step = dio_project_edit (get_project (self), what, argument, &error);
  if (step != NULL)
    g_ptr_array_add (self->steps, step);
  finish_change (self, error);
}

static void on_edit (GtkWidget *widget, const char *action, GVariant *target) {
  guint what;
  const char *argument;
  g_variant_get (target, "(u^&ay)", &what, &argument);
  edit (DIO_PROJECT_DIALOG (widget), what, argument);
}

static void on_undo (GtkWidget *widget, const char *action, GVariant *target) {
  DioProjectDialog *self = DIO_PROJECT_DIALOG (widget);
  if (self->steps->len == 0)
    return;
  g_autoptr (DioProjectStep) step = g_ptr_array_steal_index (self->steps, self->steps->len - 1);
  g_autoptr (GError) error = NULL;
  dio_project_step_undo (step, &error);
  if (has_focus (self, self->title_row) || has_focus (self, self->version_row))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  finish_change (self, error);
}

static void on_apply (DioProjectDialog *self, GtkEditable *row) {
  edit (self, row == self->title_row ? DIO_PROJECT_SET_TITLE : DIO_PROJECT_SET_VERSION,
        gtk_editable_get_text (row));
}

static void on_open (GtkWidget *widget, const char *action, GVariant *target) {
  GtkWidget *parent = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (widget)));
  const gboolean beside = g_str_equal (action, "project.open-beside");
  g_autoptr (GVariant) path = g_variant_ref (target);
  gtk_window_destroy (GTK_WINDOW (widget));
  gtk_widget_activate_action_variant (parent, beside ? "win.open-file-beside" : "win.open-file",
                                      path);
}

static void on_config_chosen (const char *path, gpointer data) {
  g_autoptr (DioProjectDialog) self = data;
  if (path != NULL)
    edit (self, DIO_PROJECT_SET_SERVICE_CONFIG, path);
}

static void on_folder_chosen (const char *path, gpointer data) {
  g_autoptr (DioProjectDialog) self = data;
  if (path != NULL)
    edit (self, DIO_PROJECT_ADD_SOURCE_FOLDER, path);
}

static void on_choose (GtkWidget *widget, const char *action, GVariant *target) {
  DioProjectDialog *self = DIO_PROJECT_DIALOG (widget);
  if (get_project (self) == NULL)
    return;
  const gboolean is_config = g_str_equal (action, "project.choose-config");
  g_autofree char *folder = g_path_get_dirname (dio_project_get_path (get_project (self)));
  const DioFileRequest request = {
    .title = is_config ? _ ("Choose a Service Configuration") : _ ("Add a Source Folder"),
    .wants_folder = !is_config,
    .folder = folder,
    .patterns = is_config ? DIO_NAMES ("*.json") : NULL,
  };
  dio_choose_file (widget, &request, is_config ? on_config_chosen : on_folder_chosen,
                   g_object_ref (self));
}

static void on_module_chosen (DioSession *session, GtkWidget *window, const DioChoice *choice,
                              gpointer self) {
  edit (self, DIO_PROJECT_ADD_MODULE, choice->text);
}

static void add_typed_module (DioSession *session, GPtrArray *choices, const char *text) {
  const DioProject *project = dio_document_get_project (dio_session_get_document (session));
  if (*text == '\0' || project == NULL ||
      g_strv_contains (dio_project_get_known_modules (project), text))
    return;
  DioChoice *choice = dio_choices_add (choices, "list-add-symbolic", text);
  choice->subtitle = g_strdup (_ ("A module whose source is not at hand"));
  choice->text = g_strdup (text);
}

static void on_add_module (GtkWidget *widget, const char *action, GVariant *target) {
  DioProjectDialog *self = DIO_PROJECT_DIALOG (widget);
  const DioProject *project = get_project (self);
  if (project == NULL)
    return;
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  for (const char *const *name = dio_project_get_known_modules (project); *name != NULL; name++) {
    if (g_strv_contains (dio_project_get_modules (project), *name))
      continue;
    const char *folder = dio_project_get_module_folder (project, *name);
    DioChoice *choice = dio_choices_add (choices, "dio-component-symbolic", *name);
    choice->subtitle =
        folder != NULL ? describe_path (project, folder) : g_strdup (_ ("Part of NAP"));
    choice->text = g_strdup (*name);
    if (dio_project_uses_module (project, *name) == DIO_MODULE_REQUIRED)
      choice->aside = g_strdup (_ ("Already in use"));
  }
  dio_chooser_present (self->session, widget,
                       &(DioChooserRequest){ .title = _ ("Add a Module"),
                                             .choices = choices,
                                             .add_typed = add_typed_module,
                                             .func = on_module_chosen,
                                             .user_data = g_object_ref (self),
                                             .destroy = g_object_unref });
}

static void dio_project_dialog_dispose (GObject *object) {
  DioProjectDialog *self = DIO_PROJECT_DIALOG (object);
  g_clear_handle_id (&self->refresh, g_source_remove);
  g_clear_object (&self->session);
  g_clear_pointer (&self->steps, g_ptr_array_unref);
  G_OBJECT_CLASS (dio_project_dialog_parent_class)->dispose (object);
}

static void dio_project_dialog_class_init (DioProjectDialogClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_project_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("project/project-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioProjectDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, DioProjectDialog, title_row);
  gtk_widget_class_bind_template_child (widget_class, DioProjectDialog, version_row);
  gtk_widget_class_bind_template_child (widget_class, DioProjectDialog, data_files);
  gtk_widget_class_bind_template_child (widget_class, DioProjectDialog, service_config);
  gtk_widget_class_bind_template_child (widget_class, DioProjectDialog, modules);
  gtk_widget_class_bind_template_child (widget_class, DioProjectDialog, source_folders);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_install_action (widget_class, "project.edit", "(uay)", on_edit);
  gtk_widget_class_install_action (widget_class, "project.undo", NULL, on_undo);
  gtk_widget_class_install_action (widget_class, "project.open", "ay", on_open);
  gtk_widget_class_install_action (widget_class, "project.open-beside", "ay", on_open);
  gtk_widget_class_install_action (widget_class, "project.choose-config", NULL, on_choose);
  gtk_widget_class_install_action (widget_class, "project.add-source", NULL, on_choose);
  gtk_widget_class_install_action (widget_class, "project.add-module", NULL, on_add_module);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "project.undo",
                                       NULL);
}

static void dio_project_dialog_init (DioProjectDialog *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_project_step_free);
  dio_set_accessible_name (GTK_WIDGET (self->data_files), _ ("Data Files"));
  dio_set_accessible_name (GTK_WIDGET (self->service_config), _ ("Service Configuration"));
  dio_set_accessible_name (GTK_WIDGET (self->modules), _ ("Modules"));
  dio_set_accessible_name (GTK_WIDGET (self->source_folders), _ ("Source Folders"));
}

void dio_project_dialog_present (DioSession *session, GtkWindow *parent) {
  DioProjectDialog *self = g_object_new (DIO_TYPE_PROJECT_DIALOG, "transient-for", parent, NULL);
  self->session = g_object_ref (session);
  g_signal_connect_object (session, "changed", G_CALLBACK (refresh_soon), self, G_CONNECT_SWAPPED);
  show_project (self, get_project (self));
  gtk_window_present (GTK_WINDOW (self));
  /* Not in the title, where the first key would change it. */
  gtk_editable_select_region (self->title_row, 0, 0);
  if (!gtk_widget_child_focus (GTK_WIDGET (self->data_files), GTK_DIR_TAB_FORWARD))
    gtk_widget_child_focus (GTK_WIDGET (self->service_config), GTK_DIR_TAB_FORWARD);
}
