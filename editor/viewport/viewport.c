#include "viewport/viewport-private.h"

#include "render/effects-internal.h"
#include "setup/setup.h"
#include "viewport/first-view.h"
#include "viewport/overlay.h"
#include "viewport/paint.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define STATS_MILLISECONDS 250

G_DEFINE_FINAL_TYPE (DioViewport, dio_viewport, GTK_TYPE_WIDGET)

DioMarkers *dio_viewport_get_markers (DioViewport *self) {
  return dio_viewport_is_on (self, "show-icons") ? self->markers : NULL;
}

gboolean dio_viewport_get_gizmo (DioViewport *self, DioGizmo *gizmo) {
  return dio_stage_has_tools (&self->stage) &&
         !dio_session_is_picking (dio_stage_get_session (&self->stage)) &&
         self->curves.mode == DIO_CURVE_MODE_EDIT &&
         dio_place_gizmo (&self->stage, dio_viewport_get_tool (self),
                          dio_viewport_is_on (self, "local-axes"), gizmo);
}

gboolean dio_viewport_has_handles (DioViewport *self) {
  return dio_stage_has_tools (&self->stage) && dio_viewport_get_markers (self) != NULL &&
         !dio_session_is_picking (dio_stage_get_session (&self->stage)) &&
         self->curves.mode == DIO_CURVE_MODE_EDIT && !dio_brush_is_ready (self) &&
         self->pointer.manipulation == NULL;
}

/* Not by hiding: GTK 4.8 would give screen readers a hidden card in place of the next one. */
void dio_viewport_show_card (DioViewport *self, GtkWidget *card, gboolean shown) {
  AdwBin *slot = ADW_BIN (self->card_slot);
  if (shown == (adw_bin_get_child (slot) == card))
    return;
  if (gtk_widget_get_focus_child (self->card_slot) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->area));
  adw_bin_set_child (slot, shown ? card : NULL);
}

static char *describe_view (DioViewport *self, const DioView *view) {
  char *picture = dio_viewport_describe_picture (self);
  if (picture != NULL)
    return picture;
  const DioScene *scene = dio_stage_get_scene (&self->stage);
  const DioInstance camera = dio_stage_get_camera (&self->stage);
  if (DIO_HANDLE_IS_SET (camera)) {
    g_autofree char *name = dio_entity_get_step (scene, dio_instance_get_entity (scene, camera));
    return g_strdup_printf (_ ("Through “%s”"), name);
  }
  const DioSide *side = dio_side_of_view (view);
  const char *projection = view->orthographic ? _ ("Orthographic") : _ ("Perspective");
  return side ? g_strdup_printf ("%s · %s", _ (side->label), projection) : g_strdup (projection);
}

static const char *get_hint (DioViewport *self) {
  if (dio_viewport_is_on (self, "fly") ||
      (self->pointer.kind == DIO_DRAG_LOOK && self->pointer.moved))
    return _ ("W A S D to fly, Q and E for down and up, Shift for speed");
  if (dio_stage_scene_has_pointer (&self->stage) && !gtk_widget_is_focus (GTK_WIDGET (self->area)))
    return _ ("Click here to give the scene the keys and the pointer");
  if (dio_stage_is_playing (&self->stage))
    return self->stage.edits_in_play ? _ ("Editing: F6 gives the scene the keys and the pointer")
                                     : NULL;
  if (!dio_stage_has_tools (&self->stage))
    return NULL;
  if (dio_curve_tool_get_hint (self) != NULL)
    return dio_curve_tool_get_hint (self);
  if (dio_brush_get_hint (self) != NULL)
    return dio_brush_get_hint (self);
  if (dio_session_is_isolating (self->session))
    return _ ("Isolated: Ctrl+I shows everything again");
  const DioScene *scene = dio_session_get_scene (self->session);
  if (dio_entity_get_n_children (scene, dio_scene_get_root (scene)) == 0)
    return _ ("Press Add, or drop a model or an image here");
  return NULL;
}

static char *describe_play (DioRunner *runner) {
  if (dio_runner_is_paused (runner))
    return g_strdup_printf (_ ("Paused at Frame %'lu"), (gulong) dio_runner_get_frame (runner));
  return g_strdup (dio_runner_is_replaying (runner) ? _ ("Replaying") : _ ("Playing"));
}

/* Brings the widgets around the picture up to date, once for any number of changes. */
static gboolean refresh (gpointer user_data) {
  DioViewport *self = user_data;
  self->refresh_source = 0;
  dio_curve_tool_update (self);
  dio_brush_update (self);
  dio_breadcrumb_update (self);
  dio_viewport_update_pictures (self);
  dio_set_css_class (GTK_WIDGET (self->readout), "raised",
                     gtk_widget_get_visible (self->curves.bar));
  const DioView view = dio_stage_get_view (&self->stage);
  g_autofree char *description = describe_view (self, &view);
  gtk_label_set_text (self->view_label, description);
  /* It would cover a game's score. */
  gtk_widget_set_visible (GTK_WIDGET (self->view_label),
                          !dio_stage_scene_has_pointer (&self->stage) ||
                              !dio_draw_list_has_screen (dio_stage_get_list (&self->stage)));
  DioRunner *runner = dio_session_get_runner (self->session);
  g_autofree char *play = runner != NULL ? describe_play (runner) : g_strdup ("");
  gtk_label_set_text (GTK_LABEL (self->playing_badge), play);
  dio_compass_follow (self->compass, &view);
  gtk_widget_set_visible (GTK_WIDGET (self->compass), dio_viewport_can_navigate (self));

  g_autofree char *readout =
      self->pointer.manipulation != NULL  ? dio_manipulation_describe (self->pointer.manipulation)
      : self->pointer.handle_drag != NULL ? dio_handle_drag_describe (self->pointer.handle_drag)
                                          : g_strdup (get_hint (self));
  gtk_label_set_text (self->readout, readout != NULL ? readout : "");
  gtk_widget_set_visible (GTK_WIDGET (self->readout), readout != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->stats_label), dio_viewport_is_on (self, "show-stats"));
  dio_scene_area_set_measuring (self->area, dio_viewport_is_on (self, "show-stats"));
  gtk_button_set_icon_name (self->axes_button, dio_viewport_is_on (self, "local-axes")
                                                   ? "dio-axes-local-symbolic"
                                                   : "dio-axes-world-symbolic");
  dio_viewport_update_actions (self);
  dio_viewport_update_cursor (self);
  return G_SOURCE_REMOVE;
}

static void queue_refresh (DioViewport *self) {
  if (self->refresh_source == 0 && self->session != NULL)
    self->refresh_source = g_idle_add_full (G_PRIORITY_DEFAULT, refresh, self, NULL);
}

void dio_viewport_redraw (DioViewport *self) {
  gtk_widget_queue_draw (GTK_WIDGET (self->area));
  gtk_widget_queue_draw (self->overlay);
  dio_scene_area_mute_input (self->area, !dio_stage_scene_has_keys (&self->stage) ||
                                             self->pointer.manipulation != NULL ||
                                             self->pointer.handle_drag != NULL);
  queue_refresh (self);
}

/* The root draws the scenery around an open template. */
static gboolean is_dimmed (DioScene *scene, DioEntity entity, gpointer session) {
  DioObject *template = dio_entity_get_object (scene, entity);
  return template == NULL ||
         (dio_session_is_picking (session) && !dio_session_pick_fits (session, template, entity));
}

static void describe_frame (DioFrame *frame, gpointer user_data) {
  static const DioGrid grids[] = { DIO_GRID_YZ, DIO_GRID_XZ, DIO_GRID_XY };
  DioViewport *self = user_data;
  DioStage *stage = &self->stage;
  frame->list = dio_stage_get_list (stage);
  frame->view = dio_stage_get_view (stage);
  dio_viewport_choose_picture (self, frame);
  dio_draw_list_limit_screen (frame->list, dio_stage_has_tools (stage) &&
                                               !dio_stage_is_playing (stage) &&
                                               !DIO_HANDLE_IS_SET (dio_stage_get_camera (stage)));
  if (!dio_stage_has_tools (stage))
    return;
  g_clear_pointer (&self->outlined, g_array_unref);
  self->outlined = dio_stage_list_selected (stage, TRUE);
  const GdkRGBA selected = DIO_COLOR_SELECTED, hovered = DIO_COLOR_HOVERED;
  const gboolean grid = dio_viewport_is_on (self, "show-grid") && !dio_stage_is_playing (stage) &&
                        !DIO_HANDLE_IS_SET (dio_stage_get_camera (stage));
  frame->options = (DioRenderOptions){
    .grid = grid ? grids[dio_stage_get_grid_axis (stage)] : DIO_GRID_NONE,
    .selected = (const DioEntity *) self->outlined->data,
    .n_selected = self->outlined->len,
    .selection_color = { selected.red, selected.green, selected.blue },
    .hovered = self->pointer.hovered,
    .hover_color = { hovered.red, hovered.green, hovered.blue },
    .is_dimmed = dio_session_is_picking (dio_stage_get_session (stage)) || self->openings->len > 0
                     ? is_dimmed
                     : NULL,
    .user_data = dio_stage_get_session (stage),
  };
}

static void paint_overlay (DioViewport *self, GtkSnapshot *snapshot) {
  DioStage *stage = &self->stage;
  if (!dio_stage_has_tools (stage))
    return;
  const DioView view = dio_stage_get_view (stage);
  const DioMouse *pointer = &self->pointer;
  g_autoptr (GArray) selected = dio_stage_list_selected (stage, TRUE);
  g_autoptr (GArray) detailed = dio_list_detailed (stage, TRUE);
  DioPen pen = { self->overlay, snapshot, &view };
  if (dio_viewport_get_markers (self) != NULL) {
    dio_paint_guides (&pen, stage, detailed);
    g_autoptr (GArray) placed = dio_markers_place (self->markers, stage, &view);
    dio_paint_markers (&pen, stage, placed, selected, pointer->hovered);
  }
  if (dio_viewport_is_on (self, "show-links"))
    dio_paint_links (&pen, dio_stage_get_scene (stage), detailed);
  if (!dio_stage_is_playing (stage))
    dio_paint_curves (self, &pen);
  DioGizmo gizmo;
  if (pointer->manipulation != NULL)
    dio_paint_gizmo_drag (&pen, dio_manipulation_get_drag (pointer->manipulation));
  else if (pointer->handle_drag == NULL && dio_viewport_get_gizmo (self, &gizmo))
    dio_paint_gizmo (&pen, &gizmo, pointer->on_vertex ? DIO_GRIP_NONE : pointer->grip);
  if (dio_viewport_has_handles (self))
    dio_paint_handles (&pen, stage, &pointer->handle);
  vec2s vertex;
  if (pointer->on_vertex && pointer->manipulation == NULL &&
      dio_screen_project (&view, pointer->vertex, &vertex))
    dio_pen_disc (&pen, vertex, 5, DIO_COLOR_HOVERED);
  dio_paint_brush (self, &pen);
  if (pointer->kind == DIO_DRAG_SELECT && pointer->moved)
    dio_paint_selection_box (&pen, pointer->start, pointer->position);
  dio_pen_lift (&pen);
}

static gboolean show_stats (gpointer user_data) {
  DioViewport *self = user_data;
  self->stats_source = 0;
  double milliseconds;
  const DioRenderStats *stats = dio_scene_area_get_stats (self->area, &milliseconds);
  g_autofree char *text = g_strdup_printf (
      _ ("Frame time: %.1f ms\nInstances: %u of %u\nTriangles: %.0f\nDraw calls: %u"), milliseconds,
      stats->instances, stats->instances + stats->culled, (double) stats->triangles,
      stats->draw_calls);
  gtk_label_set_text (self->stats_label, text);
  return G_SOURCE_REMOVE;
}

static void drawn (DioViewport *self) {
  if (self->stats_source == 0 && dio_viewport_is_on (self, "show-stats"))
    self->stats_source = g_timeout_add (STATS_MILLISECONDS, show_stats, self);
}

static void failed (DioViewport *self, const char *reason) {
  g_autofree char *text = g_markup_printf_escaped (
      _ ("The viewport needs OpenGL 3.3 or OpenGL ES 3.0. The rest of the editor works without "
         "it.\n\n%s"),
      reason);
  adw_status_page_set_description (self->failure_page, text);
  gtk_widget_set_visible (GTK_WIDGET (self->failure_page), TRUE);
  gtk_widget_set_visible (self->frame, FALSE);
}

static void renew_first_view (DioViewport *self) {
  DioStage *stage = &self->stage;
  if (!stage->untouched)
    return;
  guint width, height;
  dio_scene_area_get_size (self->area, &width, &height);
  stage->eye = dio_choose_first_view (dio_session_get_scene (self->session), stage->edited_list,
                                      width, height);
  stage->flattened = stage->eye.orthographic;
}

static void resized (DioViewport *self) {
  renew_first_view (self);
  queue_refresh (self);
}

static void scene_changed (DioViewport *self, const DioSceneChange *change) {
  const DioDocument *document = dio_session_get_document (self->session);
  DioObject *shown = dio_scene_get_object (dio_session_get_scene (self->session));
  dio_stage_scene_changed (&self->stage, change);
  dio_markers_follow (self->markers, change);
  if (shown != self->shown_scene) {
    /* The first scene that an empty file gets is no reason to look elsewhere. */
    self->stage.untouched = self->shown_scene != NULL;
    g_clear_pointer (&self->shown_scene, dio_object_unref);
    self->shown_scene = shown != NULL ? dio_object_ref (shown) : NULL;
  } else if (dio_document_get_n_steps (document) > 0 || dio_document_is_in_gesture (document)) {
    self->stage.untouched = FALSE;
  }
  if (change->reset)
    dio_breadcrumb_follow_reset (self);
  renew_first_view (self);
  dio_viewport_redraw (self);
}

static void visibility_changed (DioViewport *self) {
  self->stage.extent_known = FALSE;
  self->stage.untouched = FALSE;
  dio_viewport_redraw (self);
}

static void mode_changed (DioViewport *self) {
  self->pointer.hovered = (DioEntity){ 0 };
  if (dio_session_is_picking (dio_stage_get_session (&self->stage)))
    dio_stage_set_picture (&self->stage, "");
  dio_viewport_cancel_drag (self);
  dio_viewport_switch (self, "fly", FALSE);
  dio_viewport_redraw (self);
}

void dio_viewport_edit_in_play (DioViewport *self, gboolean edits) {
  dio_stage_set_edits_in_play (&self->stage, edits);
  mode_changed (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
}

static void live_scene_changed (DioViewport *self, const DioSceneChange *change) {
  dio_markers_follow (self->markers, change);
  dio_viewport_redraw (self);
}

static void stepped (DioViewport *self) {
  if (!dio_stage_scene_has_pointer (&self->stage))
    gtk_widget_queue_draw (self->overlay);
}

/* Resuming takes the pointer from the tools. */
static void runner_changed (DioViewport *self) {
  if (dio_stage_scene_has_pointer (&self->stage))
    dio_viewport_cancel_drag (self);
  dio_viewport_redraw (self);
}

static void playing_changed (DioViewport *self) {
  dio_stage_playing_changed (&self->stage);
  dio_markers_follow (self->markers, &(DioSceneChange){ .reset = TRUE });
  mode_changed (self);
  const gboolean playing = dio_stage_is_playing (&self->stage);
  gtk_widget_set_visible (self->playing_badge, playing);
  gtk_widget_set_visible (self->input_switch, playing);
  gtk_widget_set_visible (GTK_WIDGET (self->add_button), !playing);
  dio_set_css_class (self->frame, "playing", playing);
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  if (!playing)
    return;
  g_object_connect (dio_session_get_live (self->session), "swapped-object-signal::scene-changed",
                    live_scene_changed, self, "swapped-object-signal::selection-changed",
                    dio_viewport_redraw, self, NULL);
  /* The runner stays when the scene changes to another. */
  g_signal_handlers_disconnect_by_data (dio_session_get_runner (self->session), self);
  g_object_connect (dio_session_get_runner (self->session), "swapped-object-signal::changed",
                    runner_changed, self, "swapped-object-signal::stepped", stepped, self, NULL);
}

GtkWidget *dio_viewport_new (DioSession *session) {
  static const struct {
    const char *signal;
    GCallback callback;
  } handlers[] = {
    { "scene-changed", G_CALLBACK (scene_changed) },
    { "changed", G_CALLBACK (dio_viewport_redraw) },
    { "changed", G_CALLBACK (dio_viewport_arrange_add_menu) },
    { "selection-changed", G_CALLBACK (dio_viewport_redraw) },
    { "posed", G_CALLBACK (dio_viewport_redraw) },
    { "visibility-changed", G_CALLBACK (visibility_changed) },
    { "picking-changed", G_CALLBACK (mode_changed) },
    { "leaving-scene", G_CALLBACK (dio_viewport_cancel_drag) },
    { "learning-changed", G_CALLBACK (queue_refresh) },
    { "playing-changed", G_CALLBACK (playing_changed) },
  };
  DioViewport *self = g_object_new (DIO_TYPE_VIEWPORT, NULL);
  self->session = g_object_ref (session);
  DioObject *shown = dio_scene_get_object (dio_session_get_scene (session));
  self->shown_scene = shown != NULL ? dio_object_ref (shown) : NULL;
  dio_stage_init (&self->stage, session, self->area);
  dio_viewport_recall_eye (self);
  dio_scene_area_set_frame_func (self->area, describe_frame, self);
  dio_viewport_add_actions (self);
  dio_viewport_add_pictures (self);
  dio_viewport_fill_toolbar (self);
  dio_curve_tool_init (self);
  self->copies = dio_copies_card_new (self);
  self->brush = dio_brush_new (self);
  dio_breadcrumb_init (self);
  dio_viewport_add_keys (self);
  dio_viewport_add_pointer (self);
  dio_viewport_add_navigation (self);
  dio_viewport_add_drop_target (self);
  for (guint i = 0; i < G_N_ELEMENTS (handlers); i++)
    g_signal_connect_object (session, handlers[i].signal, handlers[i].callback, self,
                             G_CONNECT_SWAPPED);
  queue_refresh (self);
  return GTK_WIDGET (self);
}

DioSceneArea *dio_viewport_get_area (DioViewport *self) {
  return self->area;
}

static gboolean grab_focus (GtkWidget *widget) {
  return gtk_widget_grab_focus (GTK_WIDGET (DIO_VIEWPORT (widget)->area));
}

static void unmap (GtkWidget *widget) {
  dio_viewport_cancel_drag (DIO_VIEWPORT (widget));
  dio_viewport_remember_eye (DIO_VIEWPORT (widget));
  GTK_WIDGET_CLASS (dio_viewport_parent_class)->unmap (widget);
}

static void dispose (GObject *object) {
  DioViewport *self = DIO_VIEWPORT (object);
  if (self->session != NULL) {
    g_signal_handlers_disconnect_by_data (self->session, self);
    dio_scene_area_play (self->area, NULL);
    dio_viewport_stop_flight (self);
    dio_curve_tool_clear (self);
    g_clear_pointer (&self->copies, dio_copies_card_free);
  }
  GtkWidget *child;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (child);
  gtk_widget_dispose_template (GTK_WIDGET (self), DIO_TYPE_VIEWPORT);
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->stats_source, g_source_remove);
  g_clear_handle_id (&self->animation.source, g_source_remove);
  g_clear_pointer (&self->picture_names, g_free);
  dio_stage_clear (&self->stage);
  g_clear_pointer (&self->markers, dio_markers_free);
  g_clear_pointer (&self->brush, dio_brush_free);
  g_clear_pointer (&self->openings, g_array_unref);
  g_clear_pointer (&self->crumb_names, g_free);
  g_clear_pointer (&self->outlined, g_array_unref);
  g_clear_pointer (&self->shown_scene, dio_object_unref);
  g_clear_object (&self->actions);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_viewport_parent_class)->dispose (object);
}

static void dio_viewport_class_init (DioViewportClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dispose;
  widget_class->grab_focus = grab_focus;
  widget_class->unmap = unmap;
  g_type_ensure (DIO_TYPE_SCENE_AREA);
  g_type_ensure (DIO_TYPE_OVERLAY);
  g_type_ensure (DIO_TYPE_COMPASS);
  dio_add_stylesheet (DIO_RESOURCE ("viewport/viewport.css"));
  gtk_widget_class_set_css_name (widget_class, "sceneviewport");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("viewport/viewport.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioViewport, frame);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, overlay);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, playing_badge);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, input_switch);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, area);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, compass);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, view_label);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, stats_label);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, readout);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, imports);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, add_button);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, view_button);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, axes_button);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, camera_menu);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, tools_end);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, card_slot);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, picture_slot);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, breadcrumb);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, crumbs);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, scenery_button);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, step_grid);
  gtk_widget_class_bind_template_child (widget_class, DioViewport, failure_page);
  gtk_widget_class_bind_template_callback (widget_class, paint_overlay);
  gtk_widget_class_bind_template_callback (widget_class, drawn);
  gtk_widget_class_bind_template_callback (widget_class, failed);
  gtk_widget_class_bind_template_callback (widget_class, resized);
}

static void dio_viewport_init (DioViewport *self) {
  self->markers = dio_markers_new ();
  self->flight.speed = 1;
  gtk_widget_init_template (GTK_WIDGET (self));
}
