#include "player/outputs.h"

#include "player/awake.h"
#include "player/main-camera.h"
#include "player/player-window.h"
#include "player/report.h"
#include "types/idioms-internal.h"

#include <glib/gi18n.h>

#define MAX_WINDOWS 16

typedef struct {
  DioOutputs *all;
  GtkWindow *window;
  DioSceneArea *area;
  char *id;            /* Of its nap::RenderWindow, or NULL. */
  guint width, height; /* As that last said. */
  gboolean is_fixed;
  GdkMonitor *monitor; /* The one that it was sent to, or NULL. */
  gboolean lacks_monitor;
} Output;

struct DioOutputs {
  const DioPlayerArguments *arguments;
  DioRunner *runner;
  DioOutputFunc func;
  gpointer user_data;
  GPtrArray *outputs;
  GListModel *monitors;
  guint place_source;
  DioDrawList *list;
  /* Both are settled in a scene's first frame, so that the picture does not jump as things move. */
  gboolean settled;
  DioMainCamera camera;
  DioBounds bounds;
};

static void describe_frame (DioFrame *frame, gpointer user_data) {
  const Output *output = user_data;
  DioOutputs *self = output->all;
  const DioScene *scene = dio_runner_get_scene (self->runner);
  guint width, height;
  dio_scene_area_get_size (output->area, &width, &height);
  frame->list = self->list;
  if (!self->settled) {
    self->camera = dio_main_camera_choose (self->list, width, height);
    if (!dio_draw_list_get_bounds (self->list, dio_scene_get_root (scene), &self->bounds))
      self->bounds = (DioBounds){ { -1, -1, -1 }, { 1, 1, 1 } };
  }
  self->settled = TRUE;
  const DioObject *own =
      output->id != NULL ? dio_document_find (dio_scene_get_document (scene), output->id) : NULL;
  if (own != NULL)
    frame->picture.source = dio_scene_find_resource (scene, own);
  const DioInstance camera = dio_main_camera_get (&self->camera, self->list);
  if (!dio_draw_list_get_camera_view (self->list, camera, width, height, &frame->view))
    frame->view = dio_view_new_framing (&self->bounds, NULL, width, height);
}

/* By its connector, its model or its number from 1. The caller owns it; NULL if there is none. */
static GdkMonitor *find_monitor (GListModel *monitors, const char *name) {
  guint64 number = 0;
  g_ascii_string_to_unsigned (name, 10, 1, G_MAXUINT, &number, NULL);
  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++) {
    g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
    if (number == i + 1 || g_strcmp0 (gdk_monitor_get_connector (monitor), name) == 0 ||
        g_strcmp0 (gdk_monitor_get_model (monitor), name) == 0)
      return g_steal_pointer (&monitor);
  }
  return NULL;
}

static void report_missing (GListModel *monitors, const char *name) {
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++) {
    g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
    const char *connector = gdk_monitor_get_connector (monitor);
    g_string_append_printf (names, "%s%u (%s)", i > 0 ? ", " : "", i + 1,
                            connector != NULL ? connector : "?");
  }
  dio_report (DIO_LOG_WARNING, g_get_prgname (),
              _ ("There is no monitor “%s” yet. These are connected: %s"), name, names->str);
}

/* Several windows that fill screens take the monitors in turn. NULL for none in particular. The
 * caller frees it. */
static char *choose_monitor (const DioOutputs *self, guint index) {
  const DioPlayerArguments *arguments = self->arguments;
  if (arguments->monitors != NULL && index < g_strv_length (arguments->monitors))
    return g_strdup (arguments->monitors[index]);
  return arguments->fullscreen && self->outputs->len > 1 ? g_strdup_printf ("%u", index + 1) : NULL;
}

/* In a kiosk, a window whose monitor is missing waits unseen, and so covers no other. */
static void place (DioOutputs *self, guint index) {
  Output *output = self->outputs->pdata[index];
  g_autofree char *name = choose_monitor (self, index);
  g_autoptr (GdkMonitor) monitor = name != NULL ? find_monitor (self->monitors, name) : NULL;
  const gboolean lacks = name != NULL && monitor == NULL;
  const gboolean shows = !lacks || !self->arguments->kiosk || self->arguments->limited;
  const gboolean appears = shows && !gtk_widget_get_visible (GTK_WIDGET (output->window));
  if (lacks && !output->lacks_monitor)
    report_missing (self->monitors, name);
  if (monitor != NULL && (monitor != output->monitor || self->arguments->kiosk))
    gtk_window_fullscreen_on_monitor (output->window, monitor);
  else if (lacks && output->monitor != NULL)
    gtk_window_unfullscreen (output->window);
  else if (name == NULL && appears && self->arguments->fullscreen)
    gtk_window_fullscreen (output->window);
  /* A window of a fixed size cannot fill a screen. */
  gtk_window_set_resizable (output->window,
                            !output->is_fixed || monitor != NULL || self->arguments->fullscreen);
  output->lacks_monitor = lacks;
  g_set_object (&output->monitor, monitor);
  if (appears) {
    gtk_window_present (output->window);
    gtk_widget_grab_focus (GTK_WIDGET (output->area));
  } else if (!shows) {
    gtk_widget_set_visible (GTK_WIDGET (output->window), FALSE);
  }
}

static gboolean place_all (gpointer user_data) {
  DioOutputs *self = user_data;
  g_clear_handle_id (&self->place_source, g_source_remove);
  /* Backward, so that the first has the focus. */
  for (guint i = self->outputs->len; i-- > 0;)
    place (self, i);
  return G_SOURCE_REMOVE;
}

/* A new monitor gets its name only after it is listed. */
static void on_monitors_changed (DioOutputs *self) {
  if (self->place_source == 0)
    self->place_source = g_timeout_add (250, place_all, self);
}

static void free_output (gpointer data) {
  Output *output = data;
  dio_scene_area_play (output->area, NULL);
  dio_scene_area_set_frame_func (output->area, NULL, NULL);
  gtk_window_destroy (output->window);
  g_clear_object (&output->monitor);
  g_free (output->id);
  g_free (output);
}

static Output *ensure_output (DioOutputs *self, guint index) {
  if (index < self->outputs->len)
    return self->outputs->pdata[index];
  Output *output = g_new (Output, 1);
  *output = (Output){ self, .area = g_object_new (DIO_TYPE_SCENE_AREA, NULL) };
  output->window = dio_player_window_new (output->area, self->arguments->kiosk);
  g_ptr_array_add (self->outputs, output);
  dio_scene_area_set_frame_func (output->area, describe_frame, output);
  dio_scene_area_set_stepping (output->area, index > 0                  ? DIO_STEPS_NEVER
                                             : self->arguments->limited ? DIO_STEPS_WHILE_SEEN
                                                                        : DIO_STEPS_ALWAYS);
  dio_scene_area_play (output->area, self->runner);
  if (self->arguments->kiosk)
    dio_window_keep_awake (output->window);
  self->func (output->window, output->area, index == 0, self->user_data);
  return output;
}

static gboolean is_off (const DioValue *settings, const char *name) {
  const DioValue *value = dio_value_get_member (settings, name);
  return value != NULL && !dio_value_get_bool (value);
}

/* `own` and its `settings` are NULL for a scene without a window. */
static void dress (Output *output, const DioRenderWindow *own, const DioValue *settings) {
  const char *path = output->all->arguments->path;
  g_autofree char *file =
      path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled Scene"));
  const gboolean has_title = own != NULL && own->title != NULL && *own->title != '\0';
  gtk_window_set_title (output->window, has_title ? own->title : file);
  gtk_window_set_decorated (output->window,
                            !dio_value_get_bool (dio_value_get_member (settings, "Borderless")));
  output->is_fixed = is_off (settings, "Resizable");
  g_free (output->id);
  output->id = g_strdup (dio_value_find_text (settings, "mID"));
  gtk_widget_queue_draw (GTK_WIDGET (output->area));
  if (own == NULL || (own->width == output->width && own->height == output->height))
    return;
  output->width = own->width;
  output->height = own->height;
  gtk_window_set_default_size (output->window, (int) own->width, (int) own->height);
}

void dio_outputs_update (DioOutputs *self, DioDrawList *list) {
  const DioScene *scene = dio_runner_get_scene (self->runner);
  self->list = list;
  self->settled = FALSE;
  guint n_windows, n_shown = 0;
  const DioRenderWindow *windows = dio_draw_list_get_windows (list, &n_windows);
  for (guint i = 0; i < n_windows; i++) {
    g_autoptr (DioValue) settings = dio_instance_read (scene, windows[i].instance);
    if (is_off (settings, "Visible"))
      continue;
    if (n_shown == MAX_WINDOWS) {
      dio_report (DIO_LOG_WARNING, g_get_prgname (), _ ("Only the first %u windows are opened."),
                  MAX_WINDOWS);
      break;
    }
    dress (ensure_output (self, n_shown++), &windows[i], settings);
  }
  if (n_shown == 0) {
    g_autoptr (DioValue) settings =
        n_windows > 0 ? dio_instance_read (scene, windows->instance) : NULL;
    dress (ensure_output (self, n_shown++), n_windows > 0 ? windows : NULL, settings);
  }
  g_ptr_array_set_size (self->outputs, (int) n_shown);
  place_all (self);
}

DioOutputs *dio_outputs_new (const DioPlayerArguments *arguments, DioRunner *runner,
                             DioOutputFunc func, gpointer user_data) {
  DioOutputs *self = g_new (DioOutputs, 1);
  *self = (DioOutputs){ arguments,
                        runner,
                        func,
                        user_data,
                        g_ptr_array_new_with_free_func (free_output),
                        gdk_display_get_monitors (gdk_display_get_default ()) };
  g_signal_connect_swapped (self->monitors, "items-changed", G_CALLBACK (on_monitors_changed),
                            self);
  return self;
}

void dio_outputs_free (DioOutputs *self) {
  g_signal_handlers_disconnect_by_data (self->monitors, self);
  g_clear_handle_id (&self->place_source, g_source_remove);
  g_ptr_array_unref (self->outputs);
  g_free (self);
}
