/* The panel as a whole: what it shows, its tools, and its playing. */
#include "timeline/timeline-panel.h"

#include "setup/setup.h"
#include "timeline/timeline-private.h"
#include "widgets/number-text.h"

#define HEIGHT 190
#define MAX_SOURCES 200

G_DEFINE_FINAL_TYPE (DioTimelinePanel, dio_timeline_panel, GTK_TYPE_BOX)

DioLane *dio_timeline_get_lane (const DioTimelinePanel *self) {
  if (self->score != NULL)
    DIO_POINTER_FOREACH (DioLane, lane, self->score->lanes)
      if (lane->id == self->lane)
        return lane;
  return NULL;
}

/* The picks of a lane follow each other. */
static void mirror_selection (const DioTimelinePanel *self, DioScore *score) {
  const DioLane *lane = NULL;
  DIO_ARRAY_FOREACH (const DioKeyPick, pick, self->picks) {
    for (guint i = 0; i < score->lanes->len && (lane == NULL || lane->id != pick->lane); i++)
      lane = score->lanes->pdata[i];
    /* A sequence holds its times as floats. */
    const double slack = 1e-6 * MAX (fabs (pick->key.time), 1);
    if (lane == NULL || lane->id != pick->lane || lane->keys->len == 0)
      continue;
    const guint last =
        dio_keys_find (dio_lane_get_key (lane, 0), lane->keys->len, pick->key.time + slack);
    for (guint i = last + 1; i-- > 0;) {
      DioKey *key = dio_lane_get_key (lane, i);
      if (fabs (key->time - pick->key.time) > slack)
        break;
      key->is_selected |= dio_lane_has_values (lane) ? key->segment == pick->key.segment
                                                     : key->text == pick->key.text;
    }
  }
}

DioScore *dio_timeline_read (DioTimelinePanel *self, GError **error) {
  const DioScene *scene = dio_session_get_scene (self->session);
  if (!dio_object_has_score (self->head->source))
    return NULL;
  const DioEntity entity = dio_instance_get_entity (scene, self->head->show);
  g_autoptr (DioPlace) place =
      DIO_HANDLE_IS_SET (entity) ? dio_entity_get_place (scene, entity) : NULL;
  DioScore *score =
      dio_score_read (dio_session_get_document (self->session), self->head->source, place, error);
  if (score != NULL) {
    dio_score_label (score);
    mirror_selection (self, score);
  }
  return score;
}

static double get_room (const DioTimelinePanel *self) {
  return MAX (gtk_widget_get_width (self->canvas) - NAMES_WIDTH - 3 * MARGIN, 50);
}

void dio_timeline_fit (DioTimelinePanel *self) {
  const double length = self->score != NULL ? MAX (self->score->length, self->score->loop_end) : 0;
  const gboolean is_curve =
      self->score != NULL && dio_object_is_a (self->score->object, DIO_FCURVE_TYPE_NAME);
  self->view_start = 0;
  self->zoom = get_room (self) / MAX (length, is_curve ? 1 : 10);
  gtk_widget_queue_draw (self->canvas);
}

void dio_timeline_zoom (DioTimelinePanel *self, double factor, double x) {
  const double time = dio_timeline_to_time (self, x);
  self->zoom = CLAMP (self->zoom * factor, 1e-7, 2e4);
  self->view_start = MAX (self->view_start + time - dio_timeline_to_time (self, x), 0);
  gtk_widget_queue_draw (self->canvas);
}

static void fit_values (DioTimelinePanel *self) {
  double low = INFINITY, high = -INFINITY;
  DIO_POINTER_FOREACH (const DioLane, lane, self->score->lanes) {
    const guint length = dio_timeline_has_curve (self, lane) ? lane->keys->len : 0;
    for (guint i = 0; i < length; i++) {
      const DioKey *key = dio_lane_get_key (lane, i), *next = i + 1 < length ? key + 1 : key;
      for (guint part = 0; part < 4; part++) {
        const double value =
            dio_keys_blend (key, next, key->time + (next->time - key->time) * part / 4);
        low = MIN (low, value);
        high = MAX (high, value);
      }
    }
  }
  if (!isfinite (high - low))
    low = 0, high = 1;
  const double margin = high > low ? (high - low) * 0.15 : MAX (fabs (high) / 2, 1);
  self->low = low - margin;
  self->high = high + margin;
}

static void describe (DioTimelinePanel *self) {
  const DioLane *lane = dio_timeline_get_lane (self);
  const DioKeyPick *pick =
      self->picks->len == 1 ? &g_array_index (self->picks, DioKeyPick, 0) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);
  if (lane != NULL)
    g_string_append_printf (text, "%s %s. ", lane->owner,
                            lane->kind == DIO_LANE_MARKERS ? _ ("Markers") : lane->label);
  if (pick != NULL && pick->key.text != NULL && *pick->key.text != '\0')
    g_string_append_printf (text, "%g s: %s", pick->key.time, pick->key.text);
  else if (pick != NULL)
    g_string_append_printf (text, "%g s: %g", pick->key.time, pick->key.value);
  else
    g_string_append_printf (text, _ ("Selected keys: %u"), self->picks->len);
  g_autofree char *plain = dio_hide_tags (text->str);
  dio_set_accessible_description (self->canvas, plain);
}

void dio_timeline_refresh (DioTimelinePanel *self) {
  if (self->session == NULL)
    return;
  self->chosen = dio_timeline_get_lane (self);
  if (gtk_widget_get_width (self->canvas) > 0 &&
      (self->fitted != self->head->source || self->zoom == 1)) {
    self->fitted = self->head->source;
    dio_timeline_fit (self);
  }
  const guint n_lanes = self->score != NULL ? self->score->lanes->len : 0;
  const double page = MAX (dio_timeline_get_bottom (self) - HEAD_HEIGHT, 0);
  const double value = gtk_adjustment_get_value (self->scroll);
  const double all =
      n_lanes > 0 ? dio_timeline_get_row_top (self, n_lanes) + value - HEAD_HEIGHT : 0;
  gtk_adjustment_configure (self->scroll, value, 0, MAX (all, page), ROW_HEIGHT, page, page);
  gtk_widget_set_child_visible (self->scrollbar, all > page);
  if (self->score != NULL && self->drag.grip == DIO_GRIP_NONE)
    fit_values (self);
  describe (self);
  dio_timeline_enable_actions (self);
  gtk_widget_queue_draw (self->canvas);
}

static void show_time (DioTimelinePanel *self) {
  g_autofree char *text = g_strdup_printf ("%.2f", dio_timeline_get_time (self));
  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->time_entry))))
    gtk_editable_set_text (GTK_EDITABLE (self->time_entry), text);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "timeline.end", self->head->is_shown);
  gtk_widget_queue_draw (self->canvas);
}

static void keep_playhead_in_view (DioTimelinePanel *self) {
  const double time = dio_timeline_get_time (self), span = get_room (self) / self->zoom;
  if (self->drag.grip == DIO_GRIP_NONE &&
      (time < self->view_start || time > self->view_start + span + MARGIN / self->zoom))
    self->view_start = MAX (time - span / 10, 0);
}

/* The running instances of the source. The caller frees the array. */
static GArray *list_live_shows (const DioTimelinePanel *self) {
  const DioScene *scene = dio_session_get_playing_scene (self->session);
  GArray *shows = dio_scene_list_shows (scene);
  for (guint i = shows->len; i-- > 0;)
    if (self->head->source == NULL ||
        !g_str_equal (dio_object_get_id (
                          dio_instance_get_object (scene, g_array_index (shows, DioInstance, i))),
                      dio_object_get_id (self->head->source)))
      g_array_remove_index_fast (shows, i);
  return shows;
}

static gboolean advance (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const gint64 now = gdk_frame_clock_get_frame_time (clock);
  self->running += self->last_frame != 0 ? (double) (now - self->last_frame) / G_USEC_PER_SEC : 0;
  self->last_frame = now;
  if (dio_timeline_is_live (self)) {
    g_autoptr (GArray) shows = list_live_shows (self);
    self->live_time = 0;
    DIO_ARRAY_FOREACH (const DioInstance, show, shows)
      self->live_time =
          MAX (self->live_time,
               dio_show_get_time (dio_session_get_playing_scene (self->session), *show));
    show_time (self);
  } else if (self->score != NULL && (self->score->loops || self->running < self->score->length)) {
    dio_session_scrub (self->session, self->running, TRUE);
  } else {
    dio_timeline_seek (self, self->score != NULL ? self->score->length : 0);
  }
  keep_playhead_in_view (self);
  return G_SOURCE_CONTINUE;
}

static void set_ticking (DioTimelinePanel *self, gboolean ticks) {
  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = ticks ? gtk_widget_add_tick_callback (GTK_WIDGET (self), advance, NULL, NULL) : 0;
  self->last_frame = 0;
  gtk_button_set_icon_name (GTK_BUTTON (self->play_button), ticks
                                                                ? "media-playback-pause-symbolic"
                                                                : "media-playback-start-symbolic");
  dio_name_control (self->play_button, ticks ? _ ("Pause Timeline") : _ ("Preview Timeline"));
}

void dio_timeline_toggle_play (DioTimelinePanel *self) {
  self->running =
      self->score != NULL && self->head->time < self->score->length ? self->head->time : 0;
  set_ticking (self, self->tick == 0);
}

void dio_timeline_seek (DioTimelinePanel *self, double seconds) {
  if (dio_timeline_is_live (self)) {
    g_autoptr (GArray) shows = list_live_shows (self);
    g_autoptr (DioValue) time = dio_value_new_double (MAX (seconds, 0));
    DIO_ARRAY_FOREACH (const DioInstance, show, shows)
      dio_instance_set (dio_session_get_playing_scene (self->session), *show, "Position", time,
                        NULL);
    return;
  }
  if (self->tick != 0)
    set_ticking (self, FALSE);
  dio_session_scrub (self->session, seconds, FALSE);
  keep_playhead_in_view (self);
}

static void time_entered (DioTimelinePanel *self) {
  DioNumberChange change;
  if (dio_number_change_parse (gtk_editable_get_text (GTK_EDITABLE (self->time_entry)), "s", NULL,
                               &change))
    dio_timeline_seek (self,
                       (double) dio_number_change_apply (&change, dio_timeline_get_time (self)));
  show_time (self);
  gtk_widget_grab_focus (self->canvas);
}

static void record_toggled (DioTimelinePanel *self) {
  if (gtk_toggle_button_get_active (self->record_button) != self->head->records)
    dio_session_set_recording (self->session, !self->head->records);
}

/* The curves of a sequence are shown with it. */
static void list_sources (DioTimelinePanel *self) {
  const DioScene *scene = dio_session_get_scene (self->session);
  g_autoptr (GArray) shows = dio_scene_list_shows (scene);
  g_autoptr (GPtrArray) objects =
      dio_document_list_objects (dio_session_get_document (self->session));
  g_ptr_array_set_size (self->sources, 0);
  DIO_ARRAY_FOREACH (const DioInstance, show, shows) {
    DioObject *object = dio_instance_get_object (scene, *show);
    if (self->sources->len < MAX_SOURCES && !g_ptr_array_find (self->sources, object, NULL))
      g_ptr_array_add (self->sources, dio_object_ref (object));
  }
  gboolean has_sequence = FALSE;
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    const char *type = dio_object_get_type_name (object);
    const gboolean is_sequence = g_str_equal (type, DIO_SEQUENCE_TYPE_NAME);
    has_sequence |= is_sequence;
    if (self->sources->len < MAX_SOURCES &&
        (is_sequence || (!has_sequence && g_str_equal (type, DIO_FCURVE_TYPE_NAME))))
      g_ptr_array_add (self->sources, dio_object_ref (object));
  }
}

static char *name_source (const DioObject *source) {
  return dio_hide_tags (dio_object_get_role (source) == DIO_ROLE_COMPONENT &&
                                g_str_has_prefix (dio_object_get_id (source), "Timeline")
                            ? dio_template_get_name (dio_object_get_owner (source))
                            : dio_object_get_id (source));
}

static void fill_chooser (GtkMenuButton *button, gpointer data) {
  DioTimelinePanel *self = data;
  g_autoptr (GMenu) menu = g_menu_new ();
  list_sources (self);
  for (guint i = 0; i < self->sources->len; i++) {
    g_autofree char *name = name_source (self->sources->pdata[i]);
    dio_menu_add (menu, "timeline.choose", g_variant_new_int32 ((int) i), "%s", name);
  }
  g_menu_append (dio_menu_add_section (menu, NULL), _ ("Add Timeline to Selected Entity"),
                 "timeline.add");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void reload (DioTimelinePanel *self) {
  if (!self->head->is_open)
    return;
  g_autoptr (GError) error = NULL;
  dio_score_free (self->score);
  self->score = dio_timeline_read (self, &error);
  const DioScore *score = self->score;
  const DioLane *last = score != NULL ? score->lanes->pdata[score->lanes->len - 1] : NULL;
  if (score != NULL && dio_timeline_get_lane (self) == NULL) {
    self->lane = last->id;
    for (guint i = score->lanes->len; i-- > 0;)
      if (dio_lane_has_values (score->lanes->pdata[i]))
        self->lane = ((const DioLane *) score->lanes->pdata[i])->id;
  }
  if (score != NULL && self->fitted != score->object)
    gtk_toggle_button_set_active (self->curves_button,
                                  dio_object_is_a (score->object, DIO_FCURVE_TYPE_NAME));
  g_autofree char *name = self->head->source != NULL ? name_source (self->head->source) : NULL;
  gtk_label_set_text (GTK_LABEL (self->chooser_label), name != NULL ? name : _ ("No Timeline"));
  gtk_label_set_text (
      GTK_LABEL (self->placeholder),
      error != NULL
          ? error->message
          : _ ("Click the diamond beside a property in the inspector to set its first key."));
  gtk_widget_set_visible (self->placeholder, last == NULL || last->kind == DIO_LANE_MARKERS);
  gtk_toggle_button_set_active (self->record_button, self->head->records);
  gtk_toggle_button_set_active (self->loop_button, score != NULL && score->loops);
  if (!self->head->is_shown && !dio_timeline_is_live (self) && self->tick != 0)
    set_ticking (self, FALSE);
  dio_timeline_follow_sound (self);
  dio_timeline_refresh (self);
  show_time (self);
}

static void ensure_source (DioTimelinePanel *self) {
  if (self->head->is_open && self->head->source == NULL) {
    list_sources (self);
    if (self->sources->len > 0)
      dio_session_choose_score (self->session, self->sources->pdata[0], (DioEntity){ 0 });
  }
}

static void document_changed (DioTimelinePanel *self, const DioChange *change) {
  if (change->outline_changed)
    ensure_source (self);
  reload (self);
}

static void scene_changed (DioTimelinePanel *self, const DioSceneChange *change) {
  if (change->reset) {
    ensure_source (self);
    reload (self);
  }
}

/* What has keys is shown once it is selected. */
static void follow_selection (DioTimelinePanel *self) {
  const GPtrArray *selection = dio_session_get_selection (self->session);
  if (!self->head->is_open || selection->len == 0)
    return;
  DioItem *item = selection->pdata[selection->len - 1];
  DioObject *object = dio_item_get_object (item);
  if (dio_object_is_alive (object) && dio_object_get_role (object) == DIO_ROLE_ENTITY)
    object = dio_template_find_component (object, DIO_TIMELINE_TYPE_NAME);
  dio_session_choose_score (self->session,
                            dio_object_has_score (object) ? object : self->head->source,
                            dio_item_get_entity (item));
}

static void playing_changed (DioTimelinePanel *self) {
  if (!self->head->is_open)
    return;
  dio_timeline_cancel_drag (self);
  dio_session_end_preview (self->session);
  set_ticking (self, dio_timeline_is_live (self));
  reload (self);
}

static void dio_timeline_panel_map (GtkWidget *widget) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  GTK_WIDGET_CLASS (dio_timeline_panel_parent_class)->map (widget);
  /* Only while it shows, since the other panels may be lower. */
  gtk_widget_set_size_request (widget, -1, HEIGHT);
  dio_session_open_playhead (self->session, TRUE);
  follow_selection (self);
  ensure_source (self);
  set_ticking (self, dio_timeline_is_live (self));
}

static void dio_timeline_panel_unmap (GtkWidget *widget) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  dio_timeline_cancel_drag (self);
  set_ticking (self, FALSE);
  dio_session_open_playhead (self->session, FALSE);
  g_clear_pointer (&self->score, dio_score_free);
  gtk_widget_set_size_request (widget, -1, -1);
  GTK_WIDGET_CLASS (dio_timeline_panel_parent_class)->unmap (widget);
}

static void dio_timeline_panel_dispose (GObject *object) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (object);
  g_cancellable_cancel (self->reading);
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  /* The clipboard may still answer, and then finds nothing to paste into. */
  self->chosen = NULL;
  g_clear_pointer (&self->score, dio_score_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), DIO_TYPE_TIMELINE_PANEL);
  G_OBJECT_CLASS (dio_timeline_panel_parent_class)->dispose (object);
}

static void dio_timeline_panel_finalize (GObject *object) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (object);
  g_ptr_array_unref (self->sources);
  g_array_unref (self->picks);
  g_clear_pointer (&self->peaks, g_array_unref);
  g_clear_object (&self->reading);
  g_free (self->sound_path);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_timeline_panel_parent_class)->finalize (object);
}

static void dio_timeline_panel_class_init (DioTimelinePanelClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_timeline_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = dio_timeline_panel_finalize;
  widget_class->map = dio_timeline_panel_map;
  widget_class->unmap = dio_timeline_panel_unmap;
  dio_add_stylesheet (DIO_RESOURCE ("timeline/timeline.css"));
  gtk_widget_class_set_css_name (widget_class, "timeline");
  dio_timeline_install_actions (widget_class);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("timeline/timeline-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, canvas);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, scroll);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, placeholder);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, chooser);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, chooser_label);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, play_button);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, time_entry);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, record_button);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, loop_button);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, snap_button);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, curves_button);
  gtk_widget_class_bind_template_child (widget_class, DioTimelinePanel, menu);
  gtk_widget_class_bind_template_callback (widget_class, time_entered);
  gtk_widget_class_bind_template_callback (widget_class, record_toggled);
  gtk_widget_class_bind_template_callback (widget_class, dio_timeline_refresh);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_queue_draw);
}

static void dio_timeline_panel_init (DioTimelinePanel *self) {
  self->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  self->picks = g_array_new (FALSE, FALSE, sizeof (DioKeyPick));
  self->zoom = self->high = 1;
  gtk_widget_init_template (GTK_WIDGET (self));
  /* Time runs to the right in every language. */
  gtk_widget_set_direction (self->scrollbar, GTK_TEXT_DIR_LTR);
  gtk_widget_set_direction (self->placeholder, GTK_TEXT_DIR_LTR);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->canvas), dio_timeline_paint, self, NULL);
  gtk_menu_button_set_create_popup_func (self->chooser, fill_chooser, self, NULL);
  dio_timeline_add_pointer (self);
  dio_timeline_add_shortcuts (self);
}

GtkWidget *dio_timeline_panel_new (DioSession *session) {
  DioTimelinePanel *self = g_object_new (DIO_TYPE_TIMELINE_PANEL, NULL);
  self->session = g_object_ref (session);
  self->head = dio_session_get_playhead (session);
  g_signal_connect_swapped (session, "changed", G_CALLBACK (document_changed), self);
  g_signal_connect_swapped (session, "scene-changed", G_CALLBACK (scene_changed), self);
  g_signal_connect_swapped (session, "playhead-changed", G_CALLBACK (reload), self);
  g_signal_connect_swapped (session, "posed", G_CALLBACK (show_time), self);
  g_signal_connect_swapped (session, "selection-changed", G_CALLBACK (follow_selection), self);
  g_signal_connect_swapped (session, "playing-changed", G_CALLBACK (playing_changed), self);
  return GTK_WIDGET (self);
}
