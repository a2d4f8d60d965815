/* A GIO module that the driver loads into a program, to ask what no other process can see: whether
 * all input has been handled and drawn, and where the surfaces and controls are. It also prints the
 * stack of a crash or a warning and, with animations off, keeps toasts from timing out.
 *
 * A client connects to $XDG_RUNTIME_DIR/probe-PID, sends one letter, and reads JSON to the end. */
#include <dlfcn.h>
#include <execinfo.h>
#include <gdk/x11/gdkx.h>
#include <glib-unix.h>
#include <gtk/gtk.h>
#include <sys/socket.h>
#include <sys/un.h>

enum {
  SETTLE = 's',   /* Answers once the input so far has been handled and drawn. */
  REST = 'r',     /* Settles after the problems of the last edit have been listed, too. */
  SURFACES = 'w', /* Lists the surfaces at once. */
  CONTROLS = 'c', /* Settles, then lists the surfaces with their controls. */
  CLOSE = 'q',    /* Closes the newest window, which under Wayland no other program can do. */
  LOSE = 'l',     /* The GL contexts that areas have now are lost for good. */
  STARVE = 'm',   /* GL runs out of memory in every context, or ceases to. */
};

#define POLL_MS 2
/* A program that draws without a pause never gets to its idle work. */
#define FRAMES_WITHOUT_IDLE 2

typedef struct {
  int client;
  char letter;
  guint idle;  /* Zero once the idle work is done. */
  gsize since; /* The `n_frames` after which every window has to draw. */
} Request;

static gsize n_frames;

/* The surfaces. */

static void append_text (GString *json, const char *key, const char *text) {
  g_string_append_printf (json, "\"%s\":\"", key);
  for (const char *at = text != NULL ? text : ""; *at != '\0'; at++)
    if ((guchar) *at < ' ' || *at == '"' || *at == '\\')
      g_string_append_printf (json, "\\u%04x", *at);
    else
      g_string_append_c (json, *at);
  g_string_append (json, "\",");
}

static void close_list (GString *json) {
  if (json->str[json->len - 1] == ',')
    g_string_truncate (json, json->len - 1);
  g_string_append_c (json, ']');
}

static gboolean takes_presses (GtkWidget *widget) {
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_GESTURE (controller))
      return TRUE;
  }
  return FALSE;
}

/* An eyedropper begins a mode, and would rarely be hit as one button among many. */
static const char *get_kind (GtkWidget *widget) {
  const char *icon = GTK_IS_BUTTON (widget) ? gtk_button_get_icon_name (GTK_BUTTON (widget)) : NULL;
  return g_strcmp0 (icon, "dio-eyedropper-symbolic") == 0 ? "eyedropper"
                                                          : G_OBJECT_TYPE_NAME (widget);
}

static void append_controls (GString *json, GtkWidget *widget, GtkWidget *native) {
  graphene_rect_t box;
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) ||
      (GTK_IS_NATIVE (widget) && widget != native) ||
      !gtk_widget_compute_bounds (widget, native, &box))
    return;
  graphene_point_t middle;
  graphene_rect_get_center (&box, &middle);
  if (widget != native && takes_presses (widget)) {
    GtkWidget *hit = gtk_widget_pick (native, middle.x, middle.y, GTK_PICK_DEFAULT);
    double x, y;
    gtk_native_get_surface_transform (GTK_NATIVE (native), &x, &y);
    if (hit == widget || (hit != NULL && gtk_widget_is_ancestor (hit, widget)))
      g_string_append_printf (json, "[\"%s\",%d,%d,%d,%d],", get_kind (widget),
                              (int) (x + box.origin.x), (int) (y + box.origin.y),
                              (int) box.size.width, (int) box.size.height);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    append_controls (json, child, native);
}

static gulong get_x11_window (GdkSurface *surface) {
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  return GDK_IS_X11_SURFACE (surface) ? gdk_x11_surface_get_xid (surface) : 0;
  G_GNUC_END_IGNORE_DEPRECATIONS
}

/* An address may come again. */
static gsize get_number (GdkSurface *surface) {
  static gsize n_surfaces;
  if (g_object_get_data (G_OBJECT (surface), "probe-number") == NULL)
    g_object_set_data (G_OBJECT (surface), "probe-number", GSIZE_TO_POINTER (++n_surfaces));
  return GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (surface), "probe-number"));
}

/* A popup follows its parent, from whose corner its position counts. */
static void append_surface (GString *json, GtkWidget *native, gboolean controls) {
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (native));
  double left, top;
  gtk_native_get_surface_transform (GTK_NATIVE (native), &left, &top);
  g_string_append_printf (json, "{\"id\":%zu,\"x11\":%lu,\"size\":[%d,%d],\"inset\":[%d,%d],",
                          get_number (surface), get_x11_window (surface),
                          gdk_surface_get_width (surface), gdk_surface_get_height (surface),
                          (int) left, (int) top);
  g_string_append_printf (json, "\"content\":[%d,%d],", gtk_widget_get_width (native),
                          gtk_widget_get_height (native));
  append_text (json, "type", G_OBJECT_TYPE_NAME (native));
  if (GTK_IS_WINDOW (native)) {
    GdkSeat *seat = gdk_display_get_default_seat (gdk_surface_get_display (surface));
    double x, y;
    if (get_x11_window (surface) == 0 && gdk_seat_get_pointer (seat) != NULL &&
        gdk_surface_get_device_position (surface, gdk_seat_get_pointer (seat), &x, &y, NULL))
      g_string_append_printf (json, "\"pointer\":[%d,%d],", (int) x, (int) y);
    append_text (json, "title", gtk_window_get_title (GTK_WINDOW (native)));
    g_string_append_printf (json, "\"active\":%d,\"modal\":%d,",
                            gtk_window_is_active (GTK_WINDOW (native)),
                            gtk_window_get_modal (GTK_WINDOW (native)));
  } else {
    GdkPopup *popup = GDK_POPUP (surface);
    g_string_append_printf (json, "\"parent\":%zu,\"position\":[%d,%d],",
                            get_number (gdk_popup_get_parent (popup)),
                            gdk_popup_get_position_x (popup), gdk_popup_get_position_y (popup));
  }
  g_string_append (json, "\"controls\":[");
  if (controls)
    append_controls (json, native, native);
  close_list (json);
  g_string_append (json, "},");
}

static void append_surfaces (GString *json, GtkWidget *widget, gboolean controls) {
  if (!gtk_widget_get_mapped (widget))
    return;
  if (GTK_IS_NATIVE (widget))
    append_surface (json, widget, controls);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    append_surfaces (json, child, controls);
}

static void answer (Request *request) {
  g_autoptr (GString) json = g_string_new ("[");
  GListModel *windows = gtk_window_get_toplevels ();
  const gboolean lists = request->letter == SURFACES || request->letter == CONTROLS;
  for (guint i = 0; lists && i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
    append_surfaces (json, window, request->letter == CONTROLS);
  }
  close_list (json);
  send (request->client, json->str, json->len, MSG_NOSIGNAL);
  close (request->client);
  g_free (request);
}

/* Failures of GL, as glGetError () reports them. */

#define GL_OUT_OF_MEMORY 0x505
#define GL_CONTEXT_LOST 0x507

static guint (*get_true_error) (void);
static gboolean starving;

static guint get_error (void) {
  GdkGLContext *context = gdk_gl_context_get_current ();
  if (context == NULL || !g_main_context_is_owner (NULL))
    return get_true_error ();
  if (g_object_get_data (G_OBJECT (context), "probe-lost") != NULL)
    return GL_CONTEXT_LOST;
  return starving ? GL_OUT_OF_MEMORY : get_true_error ();
}

static void disturb_areas (GtkWidget *widget, char letter) {
  if (GTK_IS_GL_AREA (widget) && gtk_widget_get_realized (widget)) {
    g_object_set_data (G_OBJECT (gtk_gl_area_get_context (GTK_GL_AREA (widget))), "probe-lost",
                       letter == LOSE ? widget : NULL);
    gtk_widget_queue_draw (widget);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    disturb_areas (child, letter);
}

/* libepoxy calls through pointers, which it has resolved by the first frame. */
static void disturb_gl (char letter) {
  guint (**pointer) (void) = dlsym (RTLD_DEFAULT, "epoxy_glGetError");
  if (get_true_error == NULL)
    get_true_error = *pointer;
  *pointer = get_error;
  starving ^= letter == STARVE;
  GListModel *windows = gtk_window_get_toplevels ();
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
    disturb_areas (window, letter);
  }
}

/* Settling. */

static void count_frame (GObject *clock) {
  g_object_set_data (clock, "probe-frame", GSIZE_TO_POINTER (++n_frames));
}

/* A frame delivers the motion that GDK holds back, and then lays out and paints. */
static gboolean have_windows_drawn (gsize since) {
  gboolean drawn = TRUE;
  GListModel *windows = gtk_window_get_toplevels ();
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);
    GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));
    if (!gtk_widget_get_mapped (window) ||
        (gdk_toplevel_get_state (GDK_TOPLEVEL (surface)) & GDK_TOPLEVEL_STATE_MINIMIZED))
      continue;
    /* A Wayland compositor lets a covered window draw no frames. */
    if (get_x11_window (surface) == 0 && !gtk_window_is_active (GTK_WINDOW (window)))
      continue;
    GdkFrameClock *clock = gdk_surface_get_frame_clock (surface);
    if (GPOINTER_TO_SIZE (g_object_get_data (G_OBJECT (clock), "probe-frame")) > since)
      continue;
    if (g_signal_handler_find (clock, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, count_frame, NULL) == 0)
      g_signal_connect_after (clock, "after-paint", G_CALLBACK (count_frame), NULL);
    gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_FLUSH_EVENTS |
                                              GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    drawn = FALSE;
  }
  return drawn;
}

static gboolean end_idle_work (gpointer data) {
  Request *request = data;
  g_clear_handle_id (&request->idle, g_source_remove);
  request->since = n_frames;
  have_windows_drawn (request->since);
  return G_SOURCE_REMOVE;
}

static gboolean answer_when_settled (gpointer data) {
  Request *request = data;
  if (request->idle != 0 && n_frames >= request->since + FRAMES_WITHOUT_IDLE)
    end_idle_work (request);
  if (request->idle != 0 || !have_windows_drawn (request->since))
    return G_SOURCE_CONTINUE;
  gdk_display_sync (gdk_display_get_default ());
  answer (request);
  return G_SOURCE_REMOVE;
}

static void close_last_window (void) {
  GListModel *windows = gtk_window_get_toplevels ();
  for (guint i = g_list_model_get_n_items (windows); i-- > 0;) {
    g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);
    if (gtk_widget_get_mapped (GTK_WIDGET (window))) {
      gtk_window_close (window);
      return;
    }
  }
}

static gboolean begin_settling (gpointer data) {
  Request *request = data;
  request->since = n_frames;
  have_windows_drawn (request->since);
  request->idle = g_idle_add (end_idle_work, request);
  g_timeout_add (POLL_MS, answer_when_settled, request);
  return G_SOURCE_REMOVE;
}

/* The editor lists problems a moment after an edit, and their notes then move the inspector's rows.
 * This begins to settle when that moment comes. */
static void await_problems (gpointer request) {
  static guint first = 1; /* No source before it is such a timer. */
  GSource *timer = g_timeout_source_new (0);
  g_source_set_callback (timer, begin_settling, request, NULL);
  const guint last = g_source_attach (timer, NULL);
  gboolean found = FALSE;
  for (guint id = first; id < last; id++) {
    GSource *source = g_main_context_find_source_by_id (NULL, id);
    if (source != NULL && g_strcmp0 (g_source_get_name (source), "[diorama] list problems") == 0) {
      g_source_set_ready_time (timer, g_source_get_ready_time (source));
      found = TRUE;
    } else if (!found) {
      first = id;
    }
  }
  g_source_unref (timer);
}

static gboolean accept_request (int listener, GIOCondition condition, gpointer user_data) {
  Request *request = g_new0 (Request, 1);
  request->client = accept4 (listener, NULL, NULL, SOCK_CLOEXEC);
  if (recv (request->client, &request->letter, 1, 0) != 1 || request->letter == SURFACES) {
    answer (request);
    return G_SOURCE_CONTINUE;
  }
  if (request->letter == CLOSE)
    close_last_window ();
  if (request->letter == LOSE || request->letter == STARVE)
    disturb_gl (request->letter);
  /* After this round trip all earlier input waits in the queue, and goes before idle work. */
  gdk_display_sync (gdk_display_get_default ());
  if (request->letter == REST)
    await_problems (request);
  else
    begin_settling (request);
  return G_SOURCE_CONTINUE;
}

/* The module. */

static void clear_timeout (GObject *toast) {
  guint seconds;
  g_object_get (toast, "timeout", &seconds, NULL);
  if (seconds != 0)
    g_object_set (toast, "timeout", 0, NULL);
}

/* A toast stays, as it does under the pointer, so that a slow machine sees what a fast one does. */
static gboolean hold_toast (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                            gpointer user_data) {
  GtkWidget *widget = g_value_get_object (values);
  if (!g_str_equal (G_OBJECT_TYPE_NAME (widget), "AdwToastWidget"))
    return TRUE;
  g_autoptr (GObject) toast = NULL;
  g_object_get (widget, "toast", &toast, NULL);
  g_signal_connect (toast, "notify::timeout", G_CALLBACK (clear_timeout), NULL);
  clear_timeout (toast);
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_MOTION (controller))
      g_signal_emit_by_name (controller, "enter", 0.0, 0.0);
  }
  return TRUE;
}

static void print_stack (void) {
  void *frames[48];
  backtrace_symbols_fd (frames, backtrace (frames, G_N_ELEMENTS (frames)), STDERR_FILENO);
}

static void end_with_stack (int number) {
  print_stack ();
  raise (number);
}

static GLogWriterOutput write_with_stack (GLogLevelFlags level, const GLogField *fields,
                                          gsize n_fields, gpointer user_data) {
  const GLogWriterOutput output = g_log_writer_default (level, fields, n_fields, user_data);
  if (level & G_LOG_LEVEL_WARNING)
    print_stack ();
  return output;
}

/* Where no sanitizer does it. A fatal warning raises SIGTRAP. */
static void print_stack_of_a_crash (void) {
  const int numbers[] = { SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGTRAP };
  const struct sigaction once = { .sa_handler = end_with_stack, .sa_flags = (int) SA_RESETHAND };
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++) {
    struct sigaction old;
    if (sigaction (numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
      sigaction (numbers[i], &once, NULL);
  }
  void *frame;
  backtrace (&frame, 1); /* The first call loads a library, which a handler may not do. */
}

static gboolean start_listening (gpointer user_data) {
  if (!gtk_is_initialized ())
    return G_SOURCE_REMOVE;
  print_stack_of_a_crash ();
  g_log_set_writer_func (write_with_stack, NULL, NULL);
  gboolean animations;
  g_object_get (gtk_settings_get_default (), "gtk-enable-animations", &animations, NULL);
  if (!animations)
    g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, hold_toast, NULL,
                                NULL);
  struct sockaddr_un address = { .sun_family = AF_UNIX };
  g_snprintf (address.sun_path, sizeof address.sun_path, "%s/probe-%d", g_get_user_runtime_dir (),
              getpid ());
  unlink (address.sun_path);
  const int listener = socket (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (bind (listener, (struct sockaddr *) &address, sizeof address) < 0 || listen (listener, 8) < 0)
    g_error ("Cannot listen at %s: %s", address.sun_path, g_strerror (errno));
  g_unix_fd_add (listener, G_IO_IN, accept_request, NULL);
  return G_SOURCE_REMOVE;
}

void g_io_module_load (GIOModule *module) {
  /* GIO keeps no pointer to a module that registers no type, which would look like a leak. */
  static GIOModule *volatile self;
  self = module;
  g_type_module_use (G_TYPE_MODULE (self));
  g_idle_add_full (G_PRIORITY_HIGH, start_listening, NULL, NULL);
}

void g_io_module_unload (GIOModule *module) {
}
