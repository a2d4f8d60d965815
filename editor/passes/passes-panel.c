#include "passes/passes-panel.h"

#include "passes/corrections.h"
#include "render/passes-internal.h"
#include "widgets/popups.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

#define PICTURE_WIDTH 80 /* In logical pixels, as in the style sheet. */
#define PICTURE_HEIGHT 45
#define PAINT_MILLISECONDS 200
/* After slow pictures, the window runs undisturbed for this multiple of their time. */
#define REST_FACTOR 4

/* One pass. It has no handles, since its scene may go before the next reload. */
typedef struct {
  char *key, *name, *summary;
  char *output; /* The ID of what shows it, or NULL. */
  char *output_label, *camera, *tag;
  gboolean is_world, is_stand_in, fills_window, is_off, is_corrected;
} Pass;

struct _DioPassesPanel {
  DioListPanel parent_instance;
  DioSceneArea *area; /* Weak, as is the tab. */
  GtkWidget *tab, *order_note, *reset_all;
  GHashTable *views; /* The set of the rows that are in view. */
  guint paint_source, rest_milliseconds;
};

G_DEFINE_FINAL_TYPE (DioPassesPanel, dio_passes_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioPassesRow, dio_passes_row, "passes/passes-row.ui", *picture, *name, *summary,
                *output, *output_icon, *output_label, *camera, *camera_label, *tag, *tag_label, *up,
                *down, *reset, *on)

#define POSITION_KEY "dio-position"
#define MEMBER_KEY "dio-member"

/* Reading. */

static void free_pass (gpointer data) {
  Pass *pass = data;
  char *texts[] = { pass->key,          pass->name,   pass->summary, pass->output,
                    pass->output_label, pass->camera, pass->tag };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
  g_free (pass);
}

static DioScene *get_scene (DioPassesPanel *self) {
  return dio_session_get_scene (dio_session_get_shown (dio_list_panel_get_session (self)));
}

static char *dup_id (const DioScene *scene, DioInstance instance) {
  const DioObject *object = dio_instance_get_object (scene, instance);
  return object != NULL ? g_strdup (dio_object_get_id (object)) : NULL;
}

static const char *describe_kind (const DioRenderPass *pass) {
  switch (pass->kind) {
  case DIO_RENDER_WORLD:
    return _ ("Draws the world");
  case DIO_RENDER_MATERIAL:
    return _ ("Draws a material");
  case DIO_RENDER_BLOOM:
    return _ ("Blurs its input");
  case DIO_RENDER_VIDEO:
    return _ ("Draws a video");
  default:
    return pass->shading != NULL ? _ ("Stand-in: passes its input on")
                                 : _ ("Stand-in: draws nothing");
  }
}

static Pass *read_pass (const DioScene *scene, const DioRenderPass *from, DioInstance window) {
  const gboolean fills_all = from->fills_window && !DIO_HANDLE_IS_SET (from->output);
  const DioEntity camera = dio_instance_get_entity (scene, from->camera);
  Pass pass = { g_strdup (from->key),
                dup_id (scene, from->instance),
                g_strdup (describe_kind (from)),
                dup_id (scene, fills_all ? window : from->output),
                .camera = DIO_HANDLE_IS_SET (camera) ? dio_entity_get_step (scene, camera)
                                                     : g_strdup (_ ("Main Camera")),
                .tag = g_strdup (from->tag != NULL ? from->tag : _ ("Everything")),
                .is_world = from->kind == DIO_RENDER_WORLD,
                .is_stand_in = from->kind == DIO_RENDER_COPY,
                .fills_window = from->fills_window,
                .is_off = from->is_off,
                .is_corrected = from->is_corrected };
  pass.output_label = g_strdup (fills_all             ? _ ("Every Window")
                                : pass.output != NULL ? pass.output
                                                      : _ ("None"));
  return g_memdup2 (&pass, sizeof pass);
}

static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  DioPassesPanel *self = DIO_PASSES_PANEL (panel);
  GPtrArray *rows = g_ptr_array_new_with_free_func (free_pass);
  if (self->area == NULL)
    return rows;
  DioDrawList *list = dio_scene_area_get_list (self->area);
  guint length, width, height;
  const DioInstance window = dio_draw_list_get_first_window (list, &width, &height);
  const DioRenderPass *passes = dio_draw_list_get_passes (list, &length);
  for (guint i = 0; i < length; i++)
    g_ptr_array_add (rows, read_pass (get_scene (self), &passes[i], window));
  gtk_label_set_text (GTK_LABEL (self->order_note),
                      dio_has_corrected_order (session) ? _ ("Order corrected") : "");
  gtk_widget_set_sensitive (self->reset_all, dio_has_corrections (session));
  return rows;
}

/* A row keeps its widgets, and so the focus, whichever pass comes to stand there. */
static gboolean is_same (gconstpointer a, gconstpointer b) {
  return TRUE;
}

/* Pictures. */

static guint get_position (gpointer row) {
  return GPOINTER_TO_UINT (g_object_get_data (row, POSITION_KEY));
}

static void paint_row (DioPassesPanel *self, DioPassesRow *row) {
  const Pass *pass = dio_list_panel_get_row (self, get_position (row));
  const guint scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  g_autoptr (GdkTexture) texture =
      pass != NULL && pass->output != NULL && !pass->is_off
          ? dio_scene_area_paint (self->area,
                                  dio_scene_find_resource_by_id (get_scene (self), pass->output),
                                  PICTURE_WIDTH * scale, PICTURE_HEIGHT * scale)
          : NULL;
  gtk_picture_set_paintable (GTK_PICTURE (row->picture), GDK_PAINTABLE (texture));
}

static gboolean paint (gpointer user_data) {
  DioPassesPanel *self = user_data;
  const gint64 start = g_get_monotonic_time ();
  self->paint_source = 0;
  if (self->area == NULL)
    return G_SOURCE_REMOVE;
  DIO_KEY_FOREACH (row, self->views)
    paint_row (self, row);
  self->rest_milliseconds =
      MAX ((g_get_monotonic_time () - start) * REST_FACTOR / G_TIME_SPAN_MILLISECOND,
           PAINT_MILLISECONDS);
  return G_SOURCE_REMOVE;
}

static void queue_painting (DioPassesPanel *self) {
  if (self->paint_source == 0 && g_hash_table_size (self->views) > 0)
    self->paint_source = g_timeout_add (self->rest_milliseconds, paint, self);
}

static DioPassesPanel *get_panel (gpointer widget) {
  return DIO_PASSES_PANEL (gtk_widget_get_ancestor (widget, DIO_TYPE_PASSES_PANEL));
}

static void row_shown (DioPassesRow *row) {
  g_hash_table_add (get_panel (row)->views, row);
  queue_painting (get_panel (row));
}

static void row_hidden (DioPassesRow *row) {
  g_hash_table_remove (get_panel (row)->views, row);
}

/* Correcting. */

static DioPassesRow *get_row (GtkWidget *control) {
  return (DioPassesRow *) gtk_widget_get_ancestor (control, dio_passes_row_get_type ());
}

static const Pass *get_pass (GtkWidget *control) {
  return dio_list_panel_get_row (get_panel (control), get_position (get_row (control)));
}

static DioSession *get_session (GtkWidget *control) {
  return dio_list_panel_get_session (get_panel (control));
}

static void choice_taken (GtkWidget *button, GVariant *choice) {
  const char *text = NULL;
  g_variant_get (choice, "m&s", &text);
  if (get_panel (button) != NULL && get_pass (button) != NULL)
    dio_correct_pass (get_session (button), get_pass (button)->key,
                      g_object_get_data (G_OBJECT (button), MEMBER_KEY),
                      text != NULL ? dio_value_new_string (text) : NULL);
}

static void offer_choices (GtkWidget *button) {
  const char *member = g_object_get_data (G_OBJECT (button), MEMBER_KEY);
  DioSession *session = get_session (button);
  const char *now =
      dio_value_get_string (dio_get_correction (session, get_pass (button)->key, member));
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful ("take", G_VARIANT_TYPE ("ms"), g_variant_new ("ms", now));
  g_signal_connect_object (action, "activate", G_CALLBACK (choice_taken), button,
                           G_CONNECT_SWAPPED);
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
  gtk_widget_insert_action_group (button, "choice", G_ACTION_GROUP (group));
  g_autoptr (GMenu) menu = dio_correction_menu_new (
      session, dio_scene_area_get_list (get_panel (button)->area), member, "choice.take");
  GtkWidget *popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_TOP);
  dio_popover_show_once (popover, button);
}

/* The focus goes with the pass: to the same control, unless that has no use there. */
static void focus_row (DioPassesPanel *self, guint position, gboolean is_last, gboolean up) {
  DIO_KEY_FOREACH (view, self->views) {
    const DioPassesRow *row = view;
    if (get_position (view) == position)
      gtk_widget_grab_focus ((up && position > 0) || is_last ? row->up : row->down);
  }
}

static void move_pass (GtkWidget *control, gboolean up) {
  DioPassesPanel *self = get_panel (control);
  const guint from = get_position (get_row (control)), to = up ? from - 1 : from + 1;
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  for (const Pass *pass; (pass = dio_list_panel_get_row (self, keys->len)) != NULL;)
    g_ptr_array_add (keys, pass->key);
  if (to >= keys->len || from >= keys->len)
    return;
  g_ptr_array_insert (keys, (gint) to, g_ptr_array_steal_index (keys, from));
  dio_correct_order (get_session (control), (const char *const *) keys->pdata);
  focus_row (self, to, to + 1 == keys->len, up);
}

static void move_up (GtkWidget *button) {
  move_pass (button, TRUE);
}

static void move_down (GtkWidget *button) {
  move_pass (button, FALSE);
}

static void reset_pass (GtkWidget *button) {
  gtk_widget_grab_focus (get_row (button)->on);
  dio_correct_pass (get_session (button), get_pass (button)->key, NULL, NULL);
}

/* Switching it back takes the correction away. */
static void switch_pass (GtkWidget *check) {
  const Pass *pass = get_panel (check) != NULL ? get_pass (check) : NULL;
  const gboolean is_off = !gtk_check_button_get_active (GTK_CHECK_BUTTON (check));
  if (pass == NULL || pass->is_off == is_off)
    return;
  DioSession *session = get_session (check);
  dio_correct_pass (
      session, pass->key, "Off",
      dio_get_correction (session, pass->key, "Off") == NULL ? dio_value_new_bool (is_off) : NULL);
  dio_list_panel_invalidate (DIO_LIST_PANEL (get_panel (check)));
}

/* Rows. */

static gpointer new_view (void) {
  DioPassesRow *row = dio_passes_row_new ();
  GtkWidget *const choices[] = { row->output, row->camera, row->tag };
  for (gsize i = 0; i < G_N_ELEMENTS (choices); i++) {
    g_object_set_data (G_OBJECT (choices[i]), MEMBER_KEY,
                       (gpointer) DIO_NAMES ("Output", "Camera", "Tag")[i]);
    g_signal_connect (choices[i], "clicked", G_CALLBACK (offer_choices), NULL);
  }
  g_signal_connect (row->up, "clicked", G_CALLBACK (move_up), NULL);
  g_signal_connect (row->down, "clicked", G_CALLBACK (move_down), NULL);
  g_signal_connect (row->reset, "clicked", G_CALLBACK (reset_pass), NULL);
  g_signal_connect (row->on, "toggled", G_CALLBACK (switch_pass), NULL);
  g_signal_connect (row, "map", G_CALLBACK (row_shown), NULL);
  g_signal_connect (row, "unmap", G_CALLBACK (row_hidden), NULL);
  return row;
}

G_GNUC_PRINTF (2, 3) static void name_control (GtkWidget *control, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *name = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dio_name_control (control, name);
}

/* One that does not apply keeps its room, so that the columns line up. */
static void fill_choice (DioSession *session, const Pass *pass, GtkWidget *button, GtkWidget *label,
                         const char *text) {
  const char *member = g_object_get_data (G_OBJECT (button), MEMBER_KEY);
  const gboolean applies = pass->is_world || g_str_equal (member, "Output");
  dio_label_show_id (label, applies ? text : "");
  dio_set_accessible_description (button, gtk_label_get_text (GTK_LABEL (label)));
  gtk_widget_set_sensitive (button, applies);
  gtk_widget_set_opacity (button, applies);
  dio_set_css_class (button, "corrected", dio_get_correction (session, pass->key, member) != NULL);
}

static const char *describe_off (DioSession *session, const Pass *pass) {
  return pass->is_world && dio_get_correction (session, pass->key, "Off") == NULL
             ? _ ("Off, since another pass fills the window")
             : _ ("Off");
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioPassesRow *row = view;
  const Pass *pass = data;
  DioSession *session = dio_list_panel_get_session (panel);
  g_object_set_data (view, POSITION_KEY, GUINT_TO_POINTER (position));
  g_autofree char *name = dio_hide_tags (pass->name);
  g_autofree char *summary =
      g_strjoin (" · ", pass->is_off ? describe_off (session, pass) : pass->summary,
                 pass->is_corrected ? _ ("Corrected") : NULL, NULL);
  gtk_label_set_text (GTK_LABEL (row->name), name);
  dio_set_tooltip (row->name, pass->key);
  gtk_label_set_text (GTK_LABEL (row->summary), summary);
  const gboolean warns = pass->is_stand_in && !pass->is_off;
  dio_set_css_class (row->summary, "warning", warns);
  dio_set_css_class (row->summary, "accent", !warns && pass->is_corrected);
  dio_set_css_class (row->summary, "dim-label", !warns && !pass->is_corrected);
  gtk_image_set_from_icon_name (GTK_IMAGE (row->output_icon), pass->fills_window
                                                                  ? "video-display-symbolic"
                                                                  : "dio-image-symbolic");
  fill_choice (session, pass, row->output, row->output_label, pass->output_label);
  fill_choice (session, pass, row->camera, row->camera_label, pass->camera);
  fill_choice (session, pass, row->tag, row->tag_label, pass->tag);
  name_control (row->picture, _ ("Picture of %s"), name);
  name_control (row->output, _ ("Output of %s"), name);
  name_control (row->camera, _ ("Camera of %s"), name);
  name_control (row->tag, _ ("Tag of %s"), name);
  name_control (row->up, _ ("Draw %s Earlier"), name);
  name_control (row->down, _ ("Draw %s Later"), name);
  name_control (row->reset, _ ("Reset %s"), name);
  name_control (row->on, _ ("Draw %s"), name);
  gtk_widget_set_sensitive (row->up, position > 0);
  gtk_widget_set_sensitive (row->down, dio_list_panel_get_row (panel, position + 1) != NULL);
  gtk_widget_set_sensitive (row->reset, pass->is_corrected);
  g_signal_handlers_block_by_func (row->on, switch_pass, NULL);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (row->on), !pass->is_off);
  g_signal_handlers_unblock_by_func (row->on, switch_pass, NULL);
  queue_painting (DIO_PASSES_PANEL (panel));
  return g_strjoin (", ", name, summary, NULL);
}

static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  const Pass *pass = dio_list_panel_get_row (panel, position);
  if (pass->output != NULL)
    g_signal_emit_by_name (session, "show-picture", pass->output);
}

/* The panel. */

static void show_tab (DioPassesPanel *self) {
  if (self->tab != NULL)
    gtk_widget_set_visible (self->tab, gtk_widget_get_mapped (GTK_WIDGET (self)) ||
                                           dio_scene_may_have_passes (dio_session_get_scene (
                                               dio_list_panel_get_session (self))));
}

static void follow_play (DioPassesPanel *self) {
  DioSession *live = dio_session_get_live (dio_list_panel_get_session (self));
  if (live != NULL)
    g_signal_connect_object (live, "scene-changed", G_CALLBACK (dio_list_panel_invalidate), self,
                             G_CONNECT_SWAPPED);
  dio_list_panel_invalidate (DIO_LIST_PANEL (self));
}

void dio_passes_panel_attach (DioPassesPanel *self, DioSceneArea *area, GtkWidget *tab) {
  g_set_weak_pointer (&self->area, area);
  g_set_weak_pointer (&self->tab, tab);
  g_signal_connect_object (area, "drawn", G_CALLBACK (queue_painting), self, G_CONNECT_SWAPPED);
  g_object_connect (dio_list_panel_get_session (self), "swapped-object-signal::changed",
                    dio_list_panel_invalidate, self, "swapped-object-signal::shaders-changed",
                    dio_list_panel_invalidate, self, "swapped-object-signal::playing-changed",
                    follow_play, self, "swapped-object-signal::problems-changed", show_tab, self,
                    NULL);
  g_signal_connect_after (self, "map", G_CALLBACK (show_tab), NULL);
  show_tab (self);
}

static void reset_all (DioPassesPanel *self) {
  dio_reset_corrections (dio_list_panel_get_session (self));
}

static void dio_passes_panel_finalize (GObject *object) {
  DioPassesPanel *self = DIO_PASSES_PANEL (object);
  g_clear_handle_id (&self->paint_source, g_source_remove);
  g_clear_weak_pointer (&self->area);
  g_clear_weak_pointer (&self->tab);
  g_hash_table_unref (self->views);
  G_OBJECT_CLASS (dio_passes_panel_parent_class)->finalize (object);
}

static void dio_passes_panel_class_init (DioPassesPanelClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_passes_panel_finalize;
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "scene-changed";
  panel_class->reload = reload;
  panel_class->is_same = is_same;
  panel_class->new_view = new_view;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_passes_panel_init (DioPassesPanel *self) {
  DioListPanel *panel = DIO_LIST_PANEL (self);
  GtkWidget *tools = dio_list_panel_get_tools (panel);
  self->views = g_hash_table_new (NULL, NULL);
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Passes"));
  dio_list_panel_set_placeholder (panel, _ ("This scene has no window, render target or effect"));
  self->order_note = dio_box_add (tools, dio_label_new (PANGO_ELLIPSIZE_END, "accent"));
  self->reset_all =
      dio_box_add (tools, dio_flat_button_new ("edit-undo-symbolic", _ ("Reset the Passes")));
  g_signal_connect_swapped (self->reset_all, "clicked", G_CALLBACK (reset_all), self);
}
