#include "commands/chooser.h"

#include "commands/search.h"
#include "widgets/array-model.h"
#include "widgets/list-view.h"
#include "widgets/widgets.h"

#define PAGE_LENGTH 8

#define DIO_TYPE_CHOOSER (dio_chooser_get_type ())
G_DECLARE_FINAL_TYPE (DioChooser, dio_chooser, DIO, CHOOSER, AdwWindow)

struct _DioChooser {
  AdwWindow parent_instance;
  GtkWidget *note, *entry, *stack, *scroller, *list, *empty;
  DioSession *session;
  DioChooserRequest request; /* Its texts are not kept. */
  DioArrayModel *shown;
  GtkSingleSelection *selection;
};

G_DEFINE_FINAL_TYPE (DioChooser, dio_chooser, ADW_TYPE_WINDOW)

typedef enum {
  RANK_EXACT,
  RANK_PREFIX,
  RANK_TITLE,
  RANK_ELSEWHERE,
  N_RANKS,
} Rank;

#define NO_MATCH (2 * N_RANKS)

static const char *or_empty (const char *text) {
  return text != NULL ? text : "";
}

/* Whether `text` is the choice's own, with or without its namespace. */
static gboolean is_named (const DioChoice *choice, const char *text) {
  const char *colons = choice->text != NULL ? g_strrstr (choice->text, "::") : NULL;
  return colons != NULL &&
         (g_ascii_strcasecmp (choice->text, text) == 0 ||
          (g_ascii_strcasecmp (colons + 2, text) == 0 && choice->warning == NULL));
}

static Rank rank_texts (const DioChoice *choice, const DioSearch *search, const char *text) {
  if (g_ascii_strcasecmp (choice->title, text) == 0)
    return RANK_EXACT;
  if (g_ascii_strncasecmp (choice->title, text, strlen (text)) == 0)
    return RANK_PREFIX;
  if (dio_search_matches (search, DIO_NAMES (choice->title)))
    return RANK_TITLE;
  return dio_search_matches (search, DIO_NAMES (choice->title, or_empty (choice->subtitle),
                                                or_empty (choice->aside), or_empty (choice->text),
                                                or_empty (choice->section)))
             ? RANK_ELSEWHERE
             : N_RANKS;
}

/* Choices with a warning have ranks of their own, after all others. */
static guint rank_choice (const DioChoice *choice, const DioSearch *search, const char *text) {
  if (search == NULL || is_named (choice, text))
    return RANK_EXACT;
  const Rank rank = rank_texts (choice, search, text);
  return rank == N_RANKS ? NO_MATCH : rank + (choice->warning != NULL ? N_RANKS : 0);
}

static void add_heading (GPtrArray *shown, const DioChoice *choice) {
  const DioChoice *last = shown->len > 0 ? shown->pdata[shown->len - 1] : NULL;
  if (choice->section != NULL && (last == NULL || g_strcmp0 (last->section, choice->section) != 0))
    dio_choices_add (shown, NULL, choice->section)->is_heading = TRUE;
}

static gboolean is_heading (DioChooser *self, guint position) {
  const DioChoice *choice = dio_array_model_get (self->shown, position);
  return choice != NULL && choice->is_heading;
}

/* A heading is passed over, but comes into view with the choice below it. */
static void go_to (DioChooser *self, guint position, gboolean upwards) {
  if (is_heading (self, position))
    position = upwards && position > 0 ? position - 1 : position + 1;
  gtk_single_selection_set_selected (self->selection, position);
  const gboolean shows_heading = upwards && position > 0 && is_heading (self, position - 1);
  dio_list_scroll_to (self->list, position - shows_heading);
}

static void filter (DioChooser *self) {
  g_autofree char *text =
      g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
  g_autoptr (DioSearch) search = dio_search_new (text);
  const GPtrArray *choices = self->request.choices;
  g_autofree guint8 *ranks = g_new (guint8, choices->len + 1);
  for (guint i = 0; i < choices->len; i++)
    ranks[i] = rank_choice (choices->pdata[i], search, text);

  g_autoptr (GPtrArray) shown = dio_choices_new ();
  if (self->request.add_typed != NULL && search == NULL)
    self->request.add_typed (self->session, shown, text);
  for (guint rank = 0; rank < NO_MATCH; rank++) {
    for (guint i = 0; i < choices->len; i++) {
      if (ranks[i] != rank)
        continue;
      if (search == NULL)
        add_heading (shown, choices->pdata[i]);
      g_ptr_array_add (shown, g_object_ref (choices->pdata[i]));
    }
  }
  if (self->request.add_typed != NULL && search != NULL)
    self->request.add_typed (self->session, shown, text);

  dio_array_model_set (self->shown, shown, g_direct_equal);
  gtk_stack_set_visible_child (GTK_STACK (self->stack),
                               shown->len > 0 ? self->scroller : self->empty);
  if (shown->len > 0)
    go_to (self, 0, TRUE);
}

static void choose (DioChooser *self, guint position) {
  const DioChoice *choice = dio_array_model_get (self->shown, position);
  if (choice == NULL || choice->is_heading)
    return;
  g_autoptr (DioArrayModel) owner = g_object_ref (self->shown);
  GtkWidget *window = GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self)));
  DioChosenFunc func = self->request.func;
  self->request.func = NULL;
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  /* `func` may close that window, which would take this one along. */
  gtk_window_set_transient_for (GTK_WINDOW (self), NULL);
  if (func != NULL)
    func (self->session, window, choice, self->request.user_data);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void entry_activate_cb (DioChooser *self) {
  choose (self, gtk_single_selection_get_selected (self->selection));
}

/* The focus stays in the search field while the arrows go through the list. */
static gboolean key_pressed_cb (DioChooser *self, guint key) {
  int step;
  switch (key) {
  case GDK_KEY_Escape:
    gtk_window_destroy (GTK_WINDOW (self));
    return GDK_EVENT_STOP;
  case GDK_KEY_Up:
  case GDK_KEY_Down:
    step = key == GDK_KEY_Up ? -1 : 1;
    break;
  case GDK_KEY_Page_Up:
  case GDK_KEY_Page_Down:
    step = key == GDK_KEY_Page_Up ? -PAGE_LENGTH : PAGE_LENGTH;
    break;
  default:
    return GDK_EVENT_PROPAGATE;
  }
  int last = (int) g_list_model_get_n_items (G_LIST_MODEL (self->shown)) - 1;
  int position = (int) gtk_single_selection_get_selected (self->selection) + step;
  if (last >= 0)
    go_to (self, CLAMP (position, 0, last), step < 0);
  gtk_widget_grab_focus (self->entry);
  return GDK_EVENT_STOP;
}

/* With "single-click-activate", a pointer that merely rests on the list would change what Enter
 * takes. */
static void row_released_cb (GtkGesture *click, int n_press, double x, double y,
                             GtkListItem *item) {
  GtkWidget *row = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (click));
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  choose (DIO_CHOOSER (gtk_widget_get_root (row)), gtk_list_item_get_position (item));
}

static void setup_cb (GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *view = adw_bin_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  g_signal_connect_object (click, "released", G_CALLBACK (row_released_cb), item, 0);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, view);
}

static void bind_cb (GtkListItemFactory *factory, GtkListItem *item) {
  DioChoice *choice = dio_array_item_get (gtk_list_item_get_item (item));
  gtk_list_item_set_selectable (item, !choice->is_heading);
  gtk_list_item_set_activatable (item, !choice->is_heading);
  gtk_widget_set_can_target (gtk_widget_get_parent (gtk_list_item_get_child (item)),
                             !choice->is_heading);
  dio_choice_view_set (gtk_list_item_get_child (item), choice);
}

static void dio_chooser_dispose (GObject *object) {
  DioChooser *self = DIO_CHOOSER (object);
  if (self->request.destroy != NULL)
    self->request.destroy (self->request.user_data);
  self->request.destroy = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (self), DIO_TYPE_CHOOSER);
  g_clear_pointer (&self->request.choices, g_ptr_array_unref);
  g_clear_object (&self->selection);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_chooser_parent_class)->dispose (object);
}

static void dio_chooser_class_init (DioChooserClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_chooser_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_DIALOG);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("commands/chooser.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioChooser, note);
  gtk_widget_class_bind_template_child (widget_class, DioChooser, entry);
  gtk_widget_class_bind_template_child (widget_class, DioChooser, stack);
  gtk_widget_class_bind_template_child (widget_class, DioChooser, scroller);
  gtk_widget_class_bind_template_child (widget_class, DioChooser, list);
  gtk_widget_class_bind_template_child (widget_class, DioChooser, empty);
  gtk_widget_class_bind_template_callback (widget_class, filter);
  gtk_widget_class_bind_template_callback (widget_class, choose);
  gtk_widget_class_bind_template_callback (widget_class, entry_activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, key_pressed_cb);
}

static void dio_chooser_init (DioChooser *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (setup_cb), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cb), NULL);
  self->shown = g_object_new (DIO_TYPE_ARRAY_MODEL, NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->shown));
  gtk_list_view_set_factory (GTK_LIST_VIEW (self->list), factory);
  dio_list_set_model (self->list, GTK_SELECTION_MODEL (self->selection));
  dio_list_fill_lazily (self->list, dio_choice_view_fill);
}

void dio_chooser_present (DioSession *session, GtkWidget *anchor,
                          const DioChooserRequest *request) {
  g_autofree char *title = dio_hide_tags (request->title);
  DioChooser *self = g_object_new (DIO_TYPE_CHOOSER, "title", title, "transient-for",
                                   gtk_widget_get_root (anchor), NULL);
  /* After a reload, the choices and the caller's places may stand for other things. */
  if (g_set_object (&self->session, session))
    g_signal_connect_object (session, "file-changed", G_CALLBACK (gtk_window_destroy), self,
                             G_CONNECT_SWAPPED);
  self->request = *request;
  g_ptr_array_ref (request->choices);
  dio_label_show_id (self->note, request->note);
  gtk_widget_set_visible (self->note, request->note != NULL);
  if (request->placeholder != NULL)
    g_object_set (self->entry, "placeholder-text", request->placeholder, NULL);
  filter (self);
  gtk_window_set_focus (GTK_WINDOW (self), self->entry);
  gtk_widget_grab_focus (self->entry);
  gtk_window_present (GTK_WINDOW (self));
}
