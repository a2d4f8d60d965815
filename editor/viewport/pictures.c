/* What the viewport shows of a scene's shaders and passes: the switch between the world and the
 * windows' pictures, the time of shaders while editing, and the banner while they are off. */
#include "viewport/viewport-private.h"

#include "render/passes-internal.h"
#include "session/shaders.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

/* The key and the Passes panel reach the others. */
#define MAX_WINDOW_BUTTONS 3
#define BUTTON_CHARACTERS 14
#define MARGIN 8 /* In pixels, as is the next. */
#define BAR_HEIGHT 34

static const char *get_id (DioViewport *self, DioInstance instance) {
  const DioObject *object = dio_instance_get_object (dio_stage_get_scene (&self->stage), instance);
  return object != NULL ? dio_object_get_id (object) : "";
}

static void show_picture (DioViewport *self, const char *id) {
  dio_viewport_cancel_drag (self);
  dio_viewport_switch (self, "fly", FALSE);
  dio_stage_set_picture (&self->stage, id);
  dio_viewport_redraw (self);
}

static void change_picture (GSimpleAction *action, GVariant *id, gpointer self) {
  show_picture (self, g_variant_get_string (id, NULL));
}

/* From the world through each window, and back. */
static void next_picture (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  guint length, next = 0;
  const DioRenderWindow *windows =
      dio_draw_list_get_windows (dio_stage_get_list (&self->stage), &length);
  const DioInstance shown = dio_stage_get_picture (&self->stage);
  while (DIO_HANDLE_IS_SET (shown) && next < length &&
         !DIO_HANDLE_EQUAL (windows[next].instance, shown))
    next++;
  next += DIO_HANDLE_IS_SET (shown);
  g_autofree char *id = g_strdup (next < length ? get_id (self, windows[next].instance) : "");
  show_picture (self, id);
}

static gboolean is_animating (DioViewport *self) {
  return dio_viewport_is_on (self, "animate-shaders") &&
         g_action_group_get_action_enabled (G_ACTION_GROUP (self->actions), "animate-shaders");
}

static gboolean advance (gpointer user_data) {
  DioViewport *self = user_data;
  DioAnimation *animation = &self->animation;
  const gint64 now = g_get_monotonic_time ();
  animation->source = 0;
  if (animation->last_time != 0)
    animation->seconds += (double) (now - animation->last_time) / G_USEC_PER_SEC;
  animation->last_time = is_animating (self) ? now : 0;
  if (is_animating (self))
    gtk_widget_queue_draw (GTK_WIDGET (self->area));
  return G_SOURCE_REMOVE;
}

/* The next frame waits for all other work, so that slow ones leave the window usable. */
static void drawn (DioViewport *self) {
  dio_session_follow_remarks (self->session);
  if (!is_animating (self))
    self->animation.last_time = 0;
  else if (self->animation.source == 0)
    self->animation.source = g_idle_add_full (G_PRIORITY_LOW, advance, self, NULL);
}

void dio_viewport_choose_picture (DioViewport *self, DioFrame *frame) {
  if (!dio_stage_is_playing (&self->stage))
    dio_draw_list_set_extra_time (frame->list, self->animation.seconds);
  if (dio_draw_list_has_own_shaders (frame->list))
    dio_session_announce_shaders (self->session);
  frame->picture = (DioPicture){ dio_stage_get_picture (&self->stage), .keeps_size = TRUE };
}

char *dio_viewport_describe_picture (DioViewport *self) {
  guint width, height;
  return dio_stage_get_picture_size (&self->stage, &width, &height)
             ? g_strdup_printf ("%u × %u", width, height)
             : NULL;
}

static void add_button (GtkWidget *box, const char *id, const char *label, const char *name) {
  GtkWidget *text = dio_id_label_new (label, NULL);
  g_object_set (text, "max-width-chars", BUTTON_CHARACTERS, "hexpand", FALSE, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", text, "focus-on-click", FALSE, "action-target",
                    g_variant_new_string (id), "action-name", "viewport.picture", NULL);
  g_autofree char *tooltip = g_strdup_printf ("%s (F4)", name);
  gtk_widget_set_tooltip_text (button, tooltip);
  dio_set_accessible_name (dio_box_add (box, button), name);
}

/* `sources` has an ID and a title for each. */
static GtkWidget *new_bar (const GPtrArray *sources, gboolean shows_time) {
  GtkWidget *bar =
      dio_widget_with_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2), "picture-bar");
  if (sources->len > 0)
    add_button (bar, "", _ ("World"), _ ("Show the World"));
  for (guint i = 0; i < sources->len; i += 2) {
    g_autofree char *title = dio_hide_tags (sources->pdata[i + 1]);
    g_autofree char *name = g_strdup_printf (_ ("Show the Picture of “%s”"), title);
    add_button (bar, sources->pdata[i], title, name);
  }
  if (!shows_time)
    return bar;
  GtkWidget *animate =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "document-open-recent-symbolic",
                    "focus-on-click", FALSE, "action-name", "viewport.animate-shaders", NULL);
  dio_set_accessible_name (dio_box_add (bar, animate), _ ("Animate Shaders"));
  gtk_widget_set_tooltip_text (animate, _ ("Animate Shaders (Shift+F4)"));
  return bar;
}

static GPtrArray *list_sources (DioViewport *self, const DioRenderWindow *windows, guint length) {
  const DioInstance shown = dio_stage_get_picture (&self->stage);
  GPtrArray *sources = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  gboolean is_listed = !DIO_HANDLE_IS_SET (shown);
  for (guint i = 0; i < MIN (length, MAX_WINDOW_BUTTONS); i++) {
    const char *id = get_id (self, windows[i].instance), *title = windows[i].title;
    g_ptr_array_add (sources, (gpointer) id);
    g_ptr_array_add (sources, (gpointer) (title != NULL && *title != '\0' ? title : id));
    is_listed |= DIO_HANDLE_EQUAL (windows[i].instance, shown);
  }
  for (guint i = 0; !is_listed && i < 2; i++)
    g_ptr_array_add (sources, (gpointer) get_id (self, shown));
  return sources;
}

void dio_viewport_update_pictures (DioViewport *self) {
  DioDrawList *list = dio_stage_get_list (&self->stage);
  const gboolean shows_time =
      !dio_stage_is_playing (&self->stage) && dio_draw_list_shows_time (list);
  guint n_windows;
  const DioRenderWindow *windows = dio_draw_list_get_windows (list, &n_windows);
  g_autoptr (GPtrArray) sources = list_sources (self, windows, n_windows);
  g_autoptr (GString) key = g_string_new (shows_time ? "time" : "");
  DIO_POINTER_FOREACH (const char, text, sources)
    g_string_append_printf (key, "\n%s", text);
  if (g_strcmp0 (key->str, self->picture_names) != 0) {
    g_free (self->picture_names);
    self->picture_names = g_strdup (key->str);
    if (gtk_widget_get_focus_child (self->picture_slot) != NULL)
      gtk_widget_grab_focus (GTK_WIDGET (self->area));
    adw_bin_set_child (ADW_BIN (self->picture_slot),
                       key->len > 0 ? new_bar (sources, shows_time) : NULL);
    gtk_widget_set_margin_top (gtk_widget_get_parent (GTK_WIDGET (self->view_label)),
                               MARGIN + (key->len > 0 ? BAR_HEIGHT : 0));
  }
  dio_enable_action (self->actions, "next-picture", sources->len > 0);
  dio_enable_action (self->actions, "animate-shaders", shows_time);
  dio_viewport_show_state (
      self, "picture", g_variant_new_string (get_id (self, dio_stage_get_picture (&self->stage))));
  dio_stage_fit_input (&self->stage);
}

static void turn_shaders_on (GtkWidget *button, DioViewport *self) {
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  gtk_widget_unparent (gtk_widget_get_parent (button));
  dio_session_turn_shaders_on (self->session);
  dio_stage_prepare_lists (&self->stage);
  dio_viewport_redraw (self);
}

static void add_banner (DioViewport *self) {
  GtkWidget *banner =
      dio_widget_with_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9), "shaders-off");
  dio_box_add (banner, gtk_image_new_from_icon_name ("dialog-warning-symbolic"));
  dio_box_add (banner, dio_wrapping_label_new (_ ("Diorama ended last time while it drew this "
                                                  "scene’s shaders, so they are off."),
                                               NULL));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Turn Shaders On"), "valign",
                                    GTK_ALIGN_CENTER, NULL);
  g_signal_connect (dio_box_add (banner, button), "clicked", G_CALLBACK (turn_shaders_on), self);
  gtk_widget_insert_before (banner, GTK_WIDGET (self), self->breadcrumb);
}

void dio_viewport_add_pictures (DioViewport *self) {
  static const GActionEntry entries[] = {
    { "picture", NULL, "s", "''", change_picture },
    { "next-picture", next_picture },
    { "animate-shaders", NULL, NULL, "false" },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  g_signal_connect_swapped (self->area, "drawn", G_CALLBACK (drawn), self);
  g_signal_connect_swapped (self->session, "show-picture", G_CALLBACK (show_picture), self);
  if (dio_session_has_shaders_off (self->session))
    add_banner (self);
}
