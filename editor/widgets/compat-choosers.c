/* Choosing a file or a colour, before and after GTK 4.10. */
#include "widgets/compat.h"

#include <glib/gi18n.h>

typedef struct {
  DioFileFunc func; /* Either this or the next is NULL. */
  DioFilesChosenFunc several;
  gpointer user_data;
  gboolean save, wants_folder;
  GtkWindow *window;
  gulong close_handler;
  GObject *pending; /* The chooser, or from GTK 4.10 what cancels it. */
} FileChoice;

static void free_choice (FileChoice *choice) {
  g_object_unref (choice->pending);
  g_object_unref (choice->window);
  g_free (choice);
}

/* `chosen` may be NULL. */
static void finish_several (FileChoice *choice, GListModel *chosen) {
  g_signal_handler_disconnect (choice->window, choice->close_handler);
  GSList *files = NULL;
  for (guint i = chosen != NULL ? g_list_model_get_n_items (chosen) : 0; i-- > 0;)
    files = g_slist_prepend (files, g_list_model_get_item (chosen, i));
  choice->several (files, choice->user_data);
  g_slist_free_full (files, g_object_unref);
  free_choice (choice);
}

static void finish_choice (FileChoice *choice, GFile *file) {
  g_signal_handler_disconnect (choice->window, choice->close_handler);
  g_autofree char *path = file != NULL ? g_file_get_path (file) : NULL;
  if (file != NULL && path == NULL)
    dio_ask (GTK_WIDGET (choice->window),
             &(DioQuestion){ .heading = _ ("Not a Local File"),
                             .body = _ ("Diorama can only use files on this computer.") },
             NULL, NULL);
  choice->func (path, choice->user_data);
  free_choice (choice);
}

static GListStore *list_filters (const DioFileRequest *request) {
  GListStore *filters = g_list_store_new (GTK_TYPE_FILE_FILTER);
  if (request->patterns != NULL) {
    g_autoptr (GtkFileFilter) fitting = gtk_file_filter_new ();
    gtk_file_filter_set_name (fitting, request->filter_name != NULL ? request->filter_name
                                                                    : _ ("Supported Files"));
    for (const char *const *pattern = request->patterns; *pattern != NULL; pattern++) {
      /* Unlike a pattern, a suffix also matches in capitals. */
      if (g_str_has_prefix (*pattern, "*."))
        gtk_file_filter_add_suffix (fitting, *pattern + 2);
      else
        gtk_file_filter_add_pattern (fitting, *pattern);
    }
    g_list_store_append (filters, fitting);
  }
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  g_list_store_append (filters, all);
  return filters;
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void on_chosen (GObject *dialog, GAsyncResult *result, gpointer user_data) {
  FileChoice *choice = user_data;
  if (choice->several != NULL) {
    g_autoptr (GListModel) files =
        gtk_file_dialog_open_multiple_finish (GTK_FILE_DIALOG (dialog), result, NULL);
    finish_several (choice, files);
    return;
  }
  g_autoptr (GFile) file =
      choice->save ? gtk_file_dialog_save_finish (GTK_FILE_DIALOG (dialog), result, NULL)
      : choice->wants_folder
          ? gtk_file_dialog_select_folder_finish (GTK_FILE_DIALOG (dialog), result, NULL)
          : gtk_file_dialog_open_finish (GTK_FILE_DIALOG (dialog), result, NULL);
  finish_choice (choice, file);
}

static void cancel_choice (FileChoice *choice) {
  g_cancellable_cancel (G_CANCELLABLE (choice->pending));
}

static void show_chooser (FileChoice *choice, const DioFileRequest *request, GFile *folder,
                          GListModel *filters) {
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();
  GCancellable *cancellable = g_cancellable_new ();
  choice->pending = G_OBJECT (cancellable);
  gtk_file_dialog_set_title (dialog, request->title);
  gtk_file_dialog_set_filters (dialog, filters);
  gtk_file_dialog_set_initial_folder (dialog, folder);
  if (request->save) {
    gtk_file_dialog_set_initial_name (dialog, request->name);
    gtk_file_dialog_save (dialog, choice->window, cancellable, on_chosen, choice);
  } else if (request->wants_folder) {
    gtk_file_dialog_select_folder (dialog, choice->window, cancellable, on_chosen, choice);
  } else if (choice->several != NULL) {
    gtk_file_dialog_open_multiple (dialog, choice->window, cancellable, on_chosen, choice);
  } else {
    gtk_file_dialog_open (dialog, choice->window, cancellable, on_chosen, choice);
  }
}

#else

static void on_chosen (GtkFileChooser *chooser, int response, FileChoice *choice) {
  if (choice->several != NULL) {
    g_autoptr (GListModel) files =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
    finish_several (choice, files);
    return;
  }
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  finish_choice (choice, file);
}

static void cancel_choice (FileChoice *choice) {
  gtk_native_dialog_hide (GTK_NATIVE_DIALOG (choice->pending));
  on_chosen (NULL, GTK_RESPONSE_CANCEL, choice);
}

static void show_chooser (FileChoice *choice, const DioFileRequest *request, GFile *folder,
                          GListModel *filters) {
  GtkFileChooserNative *native =
      gtk_file_chooser_native_new (request->title, choice->window,
                                   request->save           ? GTK_FILE_CHOOSER_ACTION_SAVE
                                   : request->wants_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                           : GTK_FILE_CHOOSER_ACTION_OPEN,
                                   NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);
  choice->pending = G_OBJECT (native);
  for (guint i = 0; i < g_list_model_get_n_items (filters); i++) {
    g_autoptr (GtkFileFilter) filter = g_list_model_get_item (filters, i);
    gtk_file_chooser_add_filter (chooser, filter);
  }
  gtk_file_chooser_set_select_multiple (chooser, choice->several != NULL);
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (request->save && request->name != NULL)
    gtk_file_chooser_set_current_name (chooser, request->name);
  g_signal_connect (native, "response", G_CALLBACK (on_chosen), choice);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (native), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (native));
}

#endif

static void choose (GtkWidget *parent, const DioFileRequest *request, DioFileFunc func,
                    DioFilesChosenFunc several, gpointer user_data) {
  FileChoice *choice = g_new (FileChoice, 1);
  *choice = (FileChoice){ func,
                          several,
                          user_data,
                          request->save,
                          request->wants_folder,
                          g_object_ref (GTK_WINDOW (gtk_widget_get_root (parent))) };
  choice->close_handler =
      g_signal_connect_swapped (choice->window, "unrealize", G_CALLBACK (cancel_choice), choice);
  g_autoptr (GFile) folder = request->folder != NULL ? g_file_new_for_path (request->folder) : NULL;
  g_autoptr (GListStore) filters = list_filters (request);
  show_chooser (choice, request, folder, G_LIST_MODEL (filters));
}

void dio_choose_file (GtkWidget *parent, const DioFileRequest *request, DioFileFunc func,
                      gpointer user_data) {
  choose (parent, request, func, NULL, user_data);
}

void dio_choose_files (GtkWidget *parent, const DioFileRequest *request, DioFilesChosenFunc func,
                       gpointer user_data) {
  choose (parent, request, NULL, func, user_data);
}

GtkWidget *dio_color_editor_new (gboolean with_alpha) {
  /* Deprecated in GTK 4.10, but no other widget edits a colour in place. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  const GType type = GTK_TYPE_COLOR_CHOOSER_WIDGET;
  G_GNUC_END_IGNORE_DEPRECATIONS
  return g_object_new (type, "use-alpha", with_alpha, "show-editor", TRUE, NULL);
}
