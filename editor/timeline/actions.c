/* The panel's commands, and their keys. */
#include "timeline/timeline-private.h"

static int get_number (GVariant *parameter) {
  return g_variant_get_int32 (parameter);
}

static void choose (GtkWidget *widget, const char *action, GVariant *index) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  if (dio_object_has_score (self->sources->pdata[get_number (index)]))
    dio_session_choose_score (self->session, self->sources->pdata[get_number (index)],
                              (DioEntity){ 0 });
}

static void add_timeline (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const GPtrArray *selection = dio_session_get_selection (self->session);
  DioItem *item = selection->len > 0 ? selection->pdata[selection->len - 1] : NULL;
  if (item == NULL || dio_object_get_role (dio_item_get_object (item)) != DIO_ROLE_ENTITY) {
    dio_session_say (self->session, _ ("Select an entity first."));
    return;
  }
  const DioEntity entity = dio_item_get_entity (item);
  g_autoptr (GError) error = NULL;
  g_autofree char *id =
      dio_document_suggest_id (dio_session_get_document (self->session), "Timeline");
  DioObject *timeline = dio_edit_add_component (dio_template_get_named (dio_item_get_object (item)),
                                                DIO_TIMELINE_TYPE_NAME, id, &error);
  if (dio_session_report (self->session, error) && dio_object_has_score (timeline))
    dio_session_choose_score (self->session, timeline, entity);
}

static void play (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  dio_session_scrub (self->session, self->head->time, FALSE);
  dio_timeline_toggle_play (self);
}

static void end (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  /* The button is about to be disabled. */
  gtk_widget_grab_focus (self->canvas);
  dio_session_end_preview (self->session);
}

static void go_to_end (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  dio_timeline_seek (self, g_str_has_suffix (action, "rewind") ? 0 : self->score->length);
}

static void step (GtkWidget *widget, const char *action, GVariant *way) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const double size = dio_timeline_get_step (self);
  dio_timeline_seek (self, (round (dio_timeline_get_time (self) / size) + get_number (way)) * size);
}

/* Twice the way adds to the selection. */
static void go_to_key (GtkWidget *widget, const char *action, GVariant *way) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const DioLane *lane = dio_timeline_get_lane (self);
  const double now = dio_timeline_get_time (self);
  const int sign = get_number (way) > 0 ? 1 : -1;
  for (guint i = 0; i < lane->keys->len; i++) {
    DioKey *key = dio_lane_get_key (lane, sign > 0 ? i : lane->keys->len - 1 - i);
    if (sign * (key->time - now) < (key->is_selected ? DIO_MOMENT : -DIO_MOMENT))
      continue;
    if (ABS (get_number (way)) == 1)
      dio_timeline_select_all (self, FALSE);
    key->is_selected = TRUE;
    dio_timeline_take_selection (self, self->score);
    dio_timeline_seek (self, key->time);
    break;
  }
  dio_timeline_refresh (self);
}

static void go_to_lane (GtkWidget *widget, const char *action, GVariant *way) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const GPtrArray *lanes = self->score->lanes;
  guint index = 0;
  g_ptr_array_find (self->score->lanes, dio_timeline_get_lane (self), &index);
  index = CLAMP ((int) index + get_number (way), 0, (int) lanes->len - 1);
  self->lane = ((const DioLane *) lanes->pdata[index])->id;
  const double top = dio_timeline_get_row_top (self, index) - HEAD_HEIGHT +
                     gtk_adjustment_get_value (self->scroll);
  gtk_adjustment_clamp_page (self->scroll, top, top + ROW_HEIGHT);
  dio_timeline_refresh (self);
}

static void nudge (GtkWidget *widget, const char *action, GVariant *way) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  if (g_str_has_suffix (action, "time"))
    dio_timeline_move_keys (self, get_number (way) * dio_timeline_get_step (self), 0);
  else
    dio_timeline_move_keys (
        self, 0, get_number (way) * pow (10, round (log10 ((self->high - self->low) / 30))));
}

static void zoom (GtkWidget *widget, const char *action, GVariant *way) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  dio_timeline_zoom (self, pow (1.5, get_number (way)),
                     dio_timeline_to_x (self, dio_timeline_get_time (self)));
}

static void fit (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_timeline_fit (DIO_TIMELINE_PANEL (widget));
}

static void toggle_curves (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  gtk_toggle_button_set_active (self->curves_button, !dio_timeline_shows_curves (self));
}

static void select_all (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  if (dio_timeline_cancel_drag (self))
    return;
  dio_timeline_select_all (self, g_str_has_suffix (action, "all"));
  dio_timeline_refresh (self);
}

static void insert (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  dio_timeline_insert_key (self, dio_timeline_get_lane (self), self->head->time);
}

static void reveal_source (DioTimelinePanel *self, const char *property) {
  g_autoptr (DioPlace) place = dio_place_copy (self->score->place);
  dio_session_reveal (self->session, self->head->source, place, property);
}

/* An event is a marker whose actions are then added in the inspector. */
static void mark (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const DioLane *markers = self->score->lanes->pdata[0];
  g_autofree char *actions = g_strdup_printf ("Markers/%u/Actions", markers->keys->len);
  dio_timeline_insert_key (self, markers, self->head->time);
  if (g_str_has_suffix (action, "event") && self->score != NULL)
    reveal_source (self, actions);
}

static void show_details (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_timeline_show_details (DIO_TIMELINE_PANEL (widget));
}

static void show_menu (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_timeline_show_menu (DIO_TIMELINE_PANEL (widget));
}

static void ease_key (DioLane *lane, DioKey *key, gconstpointer easing) {
  DioKey *keys = dio_lane_get_key (lane, 0);
  const guint index = key - keys;
  if (lane->kind != DIO_LANE_NUMBER)
    return;
  key->easing = *(const int *) easing;
  if (key->easing != DIO_EASING_BEZIER)
    return;
  dio_keys_smooth (keys, lane->keys->len, index);
  if (index + 1 < lane->keys->len && key[1].in[0] == 0)
    dio_keys_smooth (keys, lane->keys->len, index + 1);
}

static void ease (GtkWidget *widget, const char *action, GVariant *easing) {
  dio_timeline_edit_keys (DIO_TIMELINE_PANEL (widget), _ ("Change Curve"), ease_key,
                          &(int){ get_number (easing) });
}

static void break_key (DioLane *lane, DioKey *key, gconstpointer is_broken) {
  key->is_broken = *(const gboolean *) is_broken;
  if (key->out[0] != 0)
    dio_key_move_handle (key, DIO_GRIP_OUT, key->out[0], key->out[1]);
}

static void break_handles (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  dio_timeline_edit_keys (self, _ ("Change Curve"), break_key,
                          &(gboolean){ !g_array_index (self->picks, DioKeyPick, 0).key.is_broken });
}

static gboolean delete_keys (DioScore *score, gconstpointer data, GError **error) {
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes) {
    guint length = 0;
    DIO_ARRAY_FOREACH (const DioKey, key, lane->keys)
      if (!key->is_selected)
        *dio_lane_get_key (lane, length++) = *key;
    lane->is_changed = length < lane->keys->len;
    g_array_set_size (lane->keys, length);
  }
  return TRUE;
}

static void delete_selected (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_timeline_edit (DIO_TIMELINE_PANEL (widget), _ ("Delete Keys"), delete_keys, NULL);
}

static void copy (GtkWidget *widget, const char *action, GVariant *parameter) {
  g_autofree char *text = dio_score_copy (DIO_TIMELINE_PANEL (widget)->score);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  if (g_str_has_suffix (action, "cut"))
    delete_selected (widget, action, NULL);
}

typedef struct {
  const DioTimelinePanel *panel;
  const char *text;
} Pasted;

static gboolean paste_keys (DioScore *score, gconstpointer data, GError **error) {
  const Pasted *pasted = data;
  return dio_score_paste (score, pasted->text, pasted->panel->lane, pasted->panel->head->time,
                          error);
}

static void on_text_read (GObject *clipboard, GAsyncResult *result, gpointer user_data) {
  g_autoptr (DioTimelinePanel) self = user_data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  dio_timeline_edit (self, _ ("Paste Keys"), paste_keys, &(Pasted){ self, text });
}

/* What this program has copied is pasted at once, before any key that is pressed next. */
static void paste (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  GdkClipboard *clipboard = gtk_widget_get_clipboard (widget);
  GdkContentProvider *own = gdk_clipboard_get_content (clipboard);
  g_auto (GValue) text = G_VALUE_INIT;
  if (own != NULL &&
      gdk_content_provider_get_value (own, g_value_init (&text, G_TYPE_STRING), NULL))
    dio_timeline_edit (self, _ ("Paste Keys"), paste_keys,
                       &(Pasted){ self, g_value_get_string (&text) });
  else
    gdk_clipboard_read_text_async (clipboard, NULL, on_text_read, g_object_ref (self));
}

static void loop (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  if (g_str_has_suffix (action, "loop"))
    dio_timeline_set (self, "Loop", dio_value_new_bool (!self->score->loops));
  else
    dio_timeline_set_loop (
        self, g_str_has_suffix (action, "from") ? DIO_GRIP_LOOP_START : DIO_GRIP_LOOP_END,
        self->head->time);
}

static void reveal (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const DioLane *lane = dio_timeline_get_lane (self);
  g_autofree char *track = g_strdup_printf ("Tracks/%u", lane->track);
  g_autoptr (DioPlace) place = dio_place_copy (lane->target_place);
  if (g_str_has_suffix (action, "settings") || !dio_lane_has_values (lane))
    reveal_source (self, "");
  else if (lane->target == NULL || lane->is_broken)
    reveal_source (self, track);
  else
    dio_session_reveal (self->session, lane->target, place, lane->property);
}

static void mute (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  const DioLane *lane = dio_timeline_get_lane (self);
  g_autofree char *path = g_strdup_printf ("Tracks/%u/Muted", lane->track);
  dio_timeline_set (self, path, dio_value_new_bool (!lane->is_muted));
}

static void remove_track (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioTimelinePanel *self = DIO_TIMELINE_PANEL (widget);
  g_autoptr (GError) error = NULL;
  g_autoptr (DioScore) score = dio_timeline_read (self, &error);
  for (guint i = 0; score != NULL && i < score->lanes->len; i++)
    if (((const DioLane *) score->lanes->pdata[i])->id == self->lane) {
      dio_score_remove_track (dio_session_get_document (self->session), score,
                              score->lanes->pdata[i], &error);
      break;
    }
  dio_session_report (self->session, error);
}

typedef enum {
  NEEDS_SCORE = 1 << 0,
  NEEDS_REST = 1 << 1, /* The scene is not playing. */
  NEEDS_KEYS = 1 << 2,
  NEEDS_TIMELINE = 1 << 3,
  NEEDS_MARKERS = 1 << 4,
  NEEDS_TRACK = 1 << 5,
  EDITS = NEEDS_SCORE | NEEDS_REST,
} Needs;

static const struct {
  const char *name, *parameter;
  GtkWidgetActionActivateFunc activate;
  guint needs;
  const char *keys; /* With a parameter, for -1 and then after a space for 1. */
} actions[] = {
  { "timeline.choose", "i", choose },
  { "timeline.add", NULL, add_timeline, NEEDS_REST },
  { "timeline.play", NULL, play, EDITS, "space" },
  { "timeline.rewind", NULL, go_to_end, 0, "Home" },
  { "timeline.forward", NULL, go_to_end, NEEDS_SCORE, "End" },
  { "timeline.step", "i", step, 0, "Left Right" },
  { "timeline.go-to-key", "i", go_to_key, NEEDS_SCORE, "<Control>Left <Control>Right" },
  { "timeline.go-to-lane", "i", go_to_lane, NEEDS_SCORE, "Up Down" },
  { "timeline.nudge-time", "i", nudge, EDITS | NEEDS_KEYS, "<Alt>Left <Alt>Right" },
  { "timeline.nudge-value", "i", nudge, EDITS | NEEDS_KEYS, "<Alt>Down <Alt>Up" },
  { "timeline.zoom", "i", zoom, 0, "minus|KP_Subtract plus|equal|KP_Add" },
  { "timeline.fit", NULL, fit, 0, "f" },
  { "timeline.curves", NULL, toggle_curves, 0, "c" },
  { "timeline.select-all", NULL, select_all, NEEDS_SCORE, "<Control>a" },
  { "timeline.select-none", NULL, select_all, NEEDS_SCORE, "Escape" },
  { "timeline.insert", NULL, insert, EDITS, "k|Insert" },
  { "timeline.mark", NULL, mark, EDITS | NEEDS_MARKERS, "m" },
  { "timeline.event", NULL, mark, EDITS | NEEDS_TIMELINE, "e" },
  { "timeline.details", NULL, show_details, EDITS | NEEDS_KEYS, "Return|KP_Enter" },
  { "timeline.menu", NULL, show_menu, 0, "Menu|<Shift>F10" },
  { "timeline.ease", "i", ease, EDITS | NEEDS_KEYS },
  { "timeline.break", NULL, break_handles, EDITS | NEEDS_KEYS, "b" },
  { "timeline.delete", NULL, delete_selected, EDITS | NEEDS_KEYS, "Delete|KP_Delete" },
  { "timeline.cut", NULL, copy, EDITS | NEEDS_KEYS, "<Control>x" },
  { "timeline.copy", NULL, copy, NEEDS_SCORE | NEEDS_KEYS, "<Control>c" },
  { "timeline.paste", NULL, paste, EDITS, "<Control>v" },
  { "timeline.loop", NULL, loop, EDITS | NEEDS_TIMELINE },
  { "timeline.loop-from", NULL, loop, EDITS | NEEDS_TIMELINE, "i" },
  { "timeline.loop-to", NULL, loop, EDITS | NEEDS_TIMELINE, "o" },
  { "timeline.reveal", NULL, reveal, EDITS | NEEDS_TRACK },
  { "timeline.settings", NULL, reveal, EDITS },
  { "timeline.mute", NULL, mute, EDITS | NEEDS_TRACK | NEEDS_TIMELINE },
  { "timeline.remove-track", NULL, remove_track, EDITS | NEEDS_TRACK },
};

void dio_timeline_install_actions (GtkWidgetClass *widget_class) {
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, actions[i].parameter,
                                     actions[i].activate);
  gtk_widget_class_install_action (widget_class, "timeline.end", NULL, end);
}

void dio_timeline_enable_actions (DioTimelinePanel *self) {
  const DioLane *lane = dio_timeline_get_lane (self);
  const gboolean has_tracks =
      lane != NULL && !dio_object_is_a (self->score->object, DIO_FCURVE_TYPE_NAME);
  guint met = dio_timeline_is_live (self) || self->drag.is_editing ? 0 : NEEDS_REST;
  met |= lane != NULL ? NEEDS_SCORE : 0;
  met |= self->picks->len > 0 ? NEEDS_KEYS : 0;
  met |= lane != NULL && dio_object_is_a (self->score->object, DIO_TIMELINE_TYPE_NAME)
             ? NEEDS_TIMELINE
             : 0;
  met |= has_tracks ? NEEDS_MARKERS : 0;
  met |= has_tracks && lane->kind != DIO_LANE_MARKERS ? NEEDS_TRACK : 0;
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), actions[i].name,
                                   (actions[i].needs & ~met) == 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->record_button), !dio_timeline_is_live (self));
}

/* Also where the action is disabled: Delete must not go on to delete an entity. */
static gboolean key_pressed (GtkWidget *canvas, GVariant *number, gpointer action) {
  gtk_widget_activate_action_variant (canvas, action, number);
  return TRUE;
}

static void add_shortcut (GtkEventController *keys, const char *trigger, const char *action,
                          GVariant *number) {
  GtkShortcut *shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                        gtk_callback_action_new (key_pressed, (gpointer) action, NULL));
  gtk_shortcut_set_arguments (shortcut, number);
  gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (keys), shortcut);
}

void dio_timeline_add_shortcuts (DioTimelinePanel *self) {
  GtkEventController *keys = gtk_shortcut_controller_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++) {
    g_auto (GStrv) triggers = g_strsplit (actions[i].keys != NULL ? actions[i].keys : "", " ", 2);
    for (int j = 0; triggers[j] != NULL; j++)
      add_shortcut (keys, triggers[j], actions[i].name,
                    actions[i].parameter != NULL ? g_variant_new_int32 (2 * j - 1) : NULL);
  }
  add_shortcut (keys, "<Control><Shift>Left", "timeline.go-to-key", g_variant_new_int32 (-2));
  add_shortcut (keys, "<Control><Shift>Right", "timeline.go-to-key", g_variant_new_int32 (2));
  add_shortcut (keys, "l", "timeline.ease", g_variant_new_int32 (DIO_EASING_LINEAR));
  add_shortcut (keys, "s", "timeline.ease", g_variant_new_int32 (DIO_EASING_BEZIER));
  add_shortcut (keys, "t", "timeline.ease", g_variant_new_int32 (DIO_EASING_STEPPED));
  gtk_widget_add_controller (self->canvas, keys);
}
