#include "browser/browser.h"

#include "browser/listing.h"
#include "browser/previews.h"
#include "commands/importing.h"
#include "document/document-internal.h"
#include "project/project-internal.h"
#include "setup/last-view.h"
#include "widgets/compat.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

#define PICTURE_SIZE 64
#define PAUSE_MS 100
#define ITEM_KEY "dio-list-item"
#define FOLDER_SETTING "assets"

struct _DioBrowser {
  AdwBin parent_instance;
  DioSession *session;
  GtkWidget *tools, *search, *sort, *folder_button, *scroller, *grid, *placeholder, *notice;
  DioListing *listing;
  GtkFilter *filter;
  GtkSelectionModel *selection;
  char *chosen,
      *root;        /* The folder that the person chose, and the one shown. Either may be NULL. */
  GPtrArray *cells; /* The GtkListItems that are bound. */
  GCancellable *preview; /* While one is being made. */
  guint preview_source;
};

G_DEFINE_FINAL_TYPE (DioBrowser, dio_browser, ADW_TYPE_BIN)

DIO_DEFINE_BOX (DioAssetCell, dio_asset_cell, "browser/cell.ui", *image, *name)

static void show_picture (GtkWidget *image, const DioAsset *asset) {
  if (asset->picture != NULL)
    gtk_image_set_from_paintable (GTK_IMAGE (image), GDK_PAINTABLE (asset->picture));
  else
    gtk_image_set_from_icon_name (GTK_IMAGE (image), dio_asset_get_icon (asset));
  gtk_image_set_pixel_size (GTK_IMAGE (image), PICTURE_SIZE / (asset->picture != NULL ? 1 : 2));
  dio_set_css_class (image, "dim-label", asset->picture == NULL);
}

static void fill_cell (GtkListItem *item) {
  const DioAsset *asset = gtk_list_item_get_item (item);
  DioAssetCell *cell = (DioAssetCell *) gtk_list_item_get_child (item);
  show_picture (cell->image, asset);
  g_autofree char *stem = dio_path_get_stem (asset->path);
  gtk_label_set_text (GTK_LABEL (cell->name), stem);
  g_autofree char *path = g_build_filename (asset->folder, asset->name, NULL);
  g_autofree char *tooltip = g_strjoin ("\n", path, asset->trouble, NULL);
  dio_set_tooltip (GTK_WIDGET (cell), tooltip);
  dio_set_accessible_name (gtk_widget_get_parent (GTK_WIDGET (cell)), asset->name);
  dio_set_accessible_description (gtk_widget_get_parent (GTK_WIDGET (cell)), tooltip);
}

static gboolean is_in_view (DioBrowser *self, GtkWidget *cell) {
  graphene_rect_t bounds;
  return gtk_widget_get_mapped (cell) &&
         gtk_widget_compute_bounds (cell, self->scroller, &bounds) && bounds.size.height > 0 &&
         bounds.origin.y + bounds.size.height > 0 &&
         bounds.origin.y < (float) gtk_widget_get_height (self->scroller);
}

static void make_next_preview (DioBrowser *self);

static void on_preview_made (gpointer user_data) {
  DioBrowser *self = user_data;
  g_clear_object (&self->preview);
  DIO_POINTER_FOREACH (GtkListItem, item, self->cells)
    if (is_in_view (self, gtk_list_item_get_child (item)))
      fill_cell (item);
  make_next_preview (self);
}

/* One at a time, and only of what is in view. */
static void make_next_preview (DioBrowser *self) {
  GtkListItem *first = NULL;
  DIO_POINTER_FOREACH (GtkListItem, item, self->cells) {
    const DioAsset *asset = gtk_list_item_get_item (item);
    if (!asset->is_tried && dio_asset_has_preview (asset) &&
        (first == NULL || gtk_list_item_get_position (item) < gtk_list_item_get_position (first)) &&
        is_in_view (self, gtk_list_item_get_child (item)))
      first = item;
  }
  if (first == NULL || self->preview != NULL)
    return;
  self->preview = g_cancellable_new ();
  dio_asset_make_preview (gtk_list_item_get_item (first),
                          PICTURE_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (self)),
                          self->preview, on_preview_made, self);
}

static gboolean on_pause (gpointer user_data) {
  DioBrowser *self = user_data;
  self->preview_source = 0;
  DIO_POINTER_FOREACH (GtkListItem, item, self->cells)
    if (is_in_view (self, gtk_list_item_get_child (item)))
      fill_cell (item);
  make_next_preview (self);
  return G_SOURCE_REMOVE;
}

/* At low priority, so that the cells have been laid out by then. */
static void request_previews (DioBrowser *self) {
  g_clear_handle_id (&self->preview_source, g_source_remove);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->preview_source = g_timeout_add_full (G_PRIORITY_LOW, PAUSE_MS, on_pause, self, NULL);
}

static void free_files (GSList *files) {
  g_slist_free_full (files, g_object_unref);
}

/* The selection if that position is a part of it, and otherwise that one alone. */
static GSList *list_files (DioBrowser *self, guint position) {
  g_autoptr (GtkBitset) chosen = gtk_selection_model_is_selected (self->selection, position)
                                     ? gtk_selection_model_get_selection (self->selection)
                                     : gtk_bitset_new_range (position, 1);
  GSList *files = NULL;
  for (guint i = (guint) gtk_bitset_get_size (chosen); i-- > 0;) {
    g_autoptr (DioAsset) asset =
        g_list_model_get_item (G_LIST_MODEL (self->selection), gtk_bitset_get_nth (chosen, i));
    files = g_slist_prepend (files, g_file_new_for_path (asset->path));
  }
  return files;
}

static void on_activate (DioBrowser *self, guint position) {
  GSList *files = list_files (self, position);
  dio_import_files (self->session, GTK_WIDGET (self), files, (DioImportOrder){ 0 });
  free_files (files);
}

static GtkListItem *get_dragged (GtkDragSource *source) {
  return g_object_get_data (
      G_OBJECT (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (source))), ITEM_KEY);
}

static GdkContentProvider *on_drag_prepare (DioBrowser *self, double x, double y,
                                            GtkDragSource *source) {
  GtkListItem *item = get_dragged (source);
  if (item == NULL)
    return NULL;
  GSList *files = list_files (self, gtk_list_item_get_position (item));
  GdkContentProvider *forms[] = { gdk_content_provider_new_typed (GDK_TYPE_FILE_LIST, files),
                                  gdk_content_provider_new_typed (G_TYPE_FILE, files->data) };
  free_files (files);
  return gdk_content_provider_new_union (forms, G_N_ELEMENTS (forms));
}

static void on_drag_begin (GtkDragSource *source, GdkDrag *drag) {
  GtkWidget *image = gtk_image_new ();
  if (get_dragged (source) != NULL)
    show_picture (image, gtk_list_item_get_item (get_dragged (source)));
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), image);
  /* Beside the pointer, so that it does not cover the place of the drop. */
  gdk_drag_set_hotspot (drag, -14, -12);
}

static void on_setup (DioBrowser *self, GtkListItem *item) {
  GtkWidget *cell = dio_asset_cell_new ();
  GtkDragSource *source = gtk_drag_source_new ();
  g_signal_connect_object (source, "prepare", G_CALLBACK (on_drag_prepare), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (source, "drag-begin", G_CALLBACK (on_drag_begin), NULL);
  gtk_widget_add_controller (cell, GTK_EVENT_CONTROLLER (source));
  gtk_list_item_set_child (item, cell);
}

static void on_bind (DioBrowser *self, GtkListItem *item) {
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), ITEM_KEY, item);
  g_ptr_array_add (self->cells, item);
  fill_cell (item);
  request_previews (self);
}

static void on_unbind (DioBrowser *self, GtkListItem *item) {
  g_object_set_data (G_OBJECT (gtk_list_item_get_child (item)), ITEM_KEY, NULL);
  g_ptr_array_remove_fast (self->cells, item);
}

/* Each word must be in its name or its folder. */
static gboolean matches (gpointer item, gpointer user_data) {
  const DioBrowser *self = user_data;
  const DioAsset *asset = item;
  const guint sort = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->sort));
  const char *search = gtk_editable_get_text (GTK_EDITABLE (self->search));
  if (sort != DIO_ASSET_NONE && sort != asset->sort)
    return FALSE;
  if (*search == '\0')
    return TRUE;
  g_autofree char *path = g_build_filename (asset->folder, asset->name, NULL);
  g_autofree char *text = g_utf8_casefold (path, -1), *wanted = g_utf8_casefold (search, -1);
  g_auto (GStrv) words = g_strsplit (wanted, " ", -1);
  for (char **word = words; *word != NULL; word++)
    if (strstr (text, *word) == NULL)
      return FALSE;
  return TRUE;
}

static guint count_shown (DioBrowser *self) {
  return g_list_model_get_n_items (G_LIST_MODEL (self->selection));
}

static void update_texts (DioBrowser *self) {
  const gboolean has_any = g_list_model_get_n_items (dio_listing_get_assets (self->listing)) > 0;
  g_autofree char *folder = self->root != NULL ? g_filename_display_name (self->root) : NULL;
  g_autofree char *text =
      folder == NULL ? g_strdup (_ ("Save the scene or choose a folder to see its assets"))
      : has_any      ? g_strdup (_ ("No Results"))
      : dio_listing_is_busy (self->listing)
          ? g_strdup ("")
          : g_strdup_printf (_ ("“%s” has no models, images, sounds, videos, shaders or libraries"),
                             folder);
  gtk_label_set_text (GTK_LABEL (self->placeholder), text);
  gtk_widget_set_visible (self->placeholder, count_shown (self) == 0);
  gtk_widget_set_visible (self->notice, dio_listing_is_cut_short (self->listing));
  g_autofree char *name = self->root != NULL ? g_filename_display_basename (self->root) : NULL;
  adw_button_content_set_label (
      ADW_BUTTON_CONTENT (gtk_button_get_child (GTK_BUTTON (self->folder_button))),
      name != NULL ? name : "");
}

static void refilter (DioBrowser *self) {
  gtk_filter_changed (self->filter, GTK_FILTER_CHANGE_DIFFERENT);
  update_texts (self);
  request_previews (self);
}

/* The search may not have been carried out yet. */
static void on_search_activate (DioBrowser *self) {
  refilter (self);
  if (count_shown (self) > 0)
    on_activate (self, 0);
}

static gboolean enter_grid (GtkWidget *widget, GVariant *arguments, gpointer user_data) {
  DioBrowser *self = user_data;
  refilter (self);
  if (count_shown (self) == 0)
    return FALSE;
  gtk_selection_model_select_item (self->selection, 0, TRUE);
  DIO_POINTER_FOREACH (GtkListItem, item, self->cells)
    if (gtk_list_item_get_position (item) == 0)
      return gtk_widget_grab_focus (gtk_widget_get_parent (gtk_list_item_get_child (item)));
  return gtk_widget_child_focus (self->grid, GTK_DIR_TAB_FORWARD);
}

static void clear_search (DioBrowser *self) {
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
}

/* That of its NAP project or its repository, or else its own. The caller frees it. */
static char *find_project_folder (DioDocument *document) {
  if (dio_document_get_path (document) == NULL)
    return NULL;
  if (dio_document_get_project (document) != NULL)
    return g_path_get_dirname (dio_project_get_path (dio_document_get_project (document)));
  char *own = dio_document_resolve_file (document, ".");
  g_autoptr (GFile) folder = g_file_new_for_path (own);
  while (folder != NULL && g_strcmp0 (g_file_peek_path (folder), g_get_home_dir ()) != 0) {
    g_autoptr (GFile) inner = folder;
    g_autofree char *mark = g_build_filename (g_file_peek_path (inner), ".git", NULL);
    folder = g_file_get_parent (inner);
    if (g_file_test (mark, G_FILE_TEST_EXISTS)) {
      g_free (own);
      return g_file_get_path (inner);
    }
  }
  return own;
}

static void follow_folder (DioBrowser *self) {
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  DioDocument *document = dio_session_get_document (self->session);
  g_free (self->root);
  self->root = self->chosen != NULL && g_file_test (self->chosen, G_FILE_TEST_IS_DIR)
                   ? g_strdup (self->chosen)
                   : find_project_folder (document);
  dio_listing_follow (self->listing, self->root, dio_document_get_path (document));
  update_texts (self);
}

static void on_folder_chosen (const char *path, gpointer user_data) {
  g_autoptr (DioBrowser) self = user_data;
  if (path == NULL || self->session == NULL)
    return;
  g_free (self->chosen);
  self->chosen = g_strdup (path);
  dio_last_view_set (dio_document_get_path (dio_session_get_document (self->session)),
                     FOLDER_SETTING, g_variant_new_bytestring (path));
  follow_folder (self);
}

static void choose_folder (DioBrowser *self) {
  const DioFileRequest request = { _ ("Show the Assets of a Folder"), .folder = self->root,
                                   .wants_folder = TRUE };
  dio_choose_file (GTK_WIDGET (self), &request, on_folder_chosen, g_object_ref (self));
}

static void stop_previews (DioBrowser *self) {
  g_clear_handle_id (&self->preview_source, g_source_remove);
  g_cancellable_cancel (self->preview);
  g_clear_object (&self->preview);
}

static void dio_browser_map (GtkWidget *widget) {
  GTK_WIDGET_CLASS (dio_browser_parent_class)->map (widget);
  follow_folder (DIO_BROWSER (widget));
  request_previews (DIO_BROWSER (widget));
}

static void dio_browser_unmap (GtkWidget *widget) {
  GTK_WIDGET_CLASS (dio_browser_parent_class)->unmap (widget);
  stop_previews (DIO_BROWSER (widget));
  dio_listing_follow (DIO_BROWSER (widget)->listing, NULL, NULL);
}

static void dio_browser_dispose (GObject *object) {
  DioBrowser *self = DIO_BROWSER (object);
  stop_previews (self);
  if (self->grid != NULL)
    gtk_grid_view_set_model (GTK_GRID_VIEW (self->grid), NULL);
  self->grid = NULL;
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_browser_parent_class)->dispose (object);
}

static void dio_browser_finalize (GObject *object) {
  DioBrowser *self = DIO_BROWSER (object);
  g_object_unref (self->selection);
  g_object_unref (self->listing);
  g_ptr_array_unref (self->cells);
  g_free (self->chosen);
  g_free (self->root);
  G_OBJECT_CLASS (dio_browser_parent_class)->finalize (object);
}

static void dio_browser_class_init (DioBrowserClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_browser_dispose;
  G_OBJECT_CLASS (klass)->finalize = dio_browser_finalize;
  widget_class->map = dio_browser_map;
  widget_class->unmap = dio_browser_unmap;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("browser/browser.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, tools);
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, search);
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, sort);
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, folder_button);
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, scroller);
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, grid);
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, placeholder);
  gtk_widget_class_bind_template_child (widget_class, DioBrowser, notice);
  gtk_widget_class_bind_template_callback (widget_class, refilter);
  gtk_widget_class_bind_template_callback (widget_class, clear_search);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
}

static void follow (DioBrowser *self, gpointer source, const char *signal, GCallback handler) {
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

static void dio_browser_init (DioBrowser *self) {
  self->cells = g_ptr_array_new ();
  self->listing = dio_listing_new ();
  self->filter = GTK_FILTER (gtk_custom_filter_new (matches, self, NULL));
  self->selection =
      GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (gtk_filter_list_model_new (
          g_object_ref (dio_listing_get_assets (self->listing)), self->filter))));
  gtk_widget_init_template (GTK_WIDGET (self));
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  follow (self, factory, "setup", G_CALLBACK (on_setup));
  follow (self, factory, "bind", G_CALLBACK (on_bind));
  follow (self, factory, "unbind", G_CALLBACK (on_unbind));
  g_object_set (self->grid, "factory", factory, "model", self->selection, NULL);
  GtkAdjustment *place = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  follow (self, place, "value-changed", G_CALLBACK (request_previews));
  follow (self, place, "changed", G_CALLBACK (request_previews));
  follow (self, self->listing, "listed", G_CALLBACK (update_texts));
  follow (self, self->listing, "listed", G_CALLBACK (request_previews));
  GtkEventController *keys = gtk_shortcut_controller_new ();
  dio_add_shortcut (keys, "Down|Up", gtk_callback_action_new (enter_grid, self, NULL));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->search, keys);
  gtk_search_entry_set_key_capture_widget (GTK_SEARCH_ENTRY (self->search), self->scroller);
}

DioBrowser *dio_browser_new (DioSession *session) {
  DioBrowser *self = g_object_new (DIO_TYPE_BROWSER, NULL);
  self->session = g_object_ref (session);
  dio_last_view_get (dio_document_get_path (dio_session_get_document (session)), FOLDER_SETTING,
                     "^ay", &self->chosen);
  follow (self, session, "file-changed", G_CALLBACK (follow_folder));
  return self;
}

GtkWidget *dio_browser_get_tools (DioBrowser *self) {
  return self->tools;
}

void dio_browser_focus_search (DioBrowser *self) {
  gtk_widget_grab_focus (self->search);
}
