#include "inspector/clip-preview.h"

#include "components/animation/animation-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define DIO_TYPE_CLIP_PREVIEW (dio_clip_preview_get_type ())
G_DECLARE_FINAL_TYPE (DioClipPreview, dio_clip_preview, DIO, CLIP_PREVIEW, GtkBox)

struct _DioClipPreview {
  GtkBox parent_instance;
  DioSession *session;
  GtkDropDown *chooser;
  GtkStringList *names;
  GtkAdjustment *time;
  GtkWidget *play_button, *caption;
  DioInstance animator; /* In the session's scene, or { 0 }. */
  guint named;          /* The clip that its Clip named when it was last followed. */
  gboolean is_shown;    /* The scene shows a moment of the clip. */
  gboolean frozen;      /* The controls are being set, so their signals are not a person's doing. */
  guint tick;           /* Not 0 while it plays. */
  gint64 last_frame;    /* In microseconds, or 0 before the first. */
};

G_DEFINE_FINAL_TYPE (DioClipPreview, dio_clip_preview, GTK_TYPE_BOX)

static void show_state (DioClipPreview *self) {
  gtk_button_set_icon_name (GTK_BUTTON (self->play_button), self->tick != 0
                                                                ? "media-playback-pause-symbolic"
                                                                : "media-playback-start-symbolic");
  dio_name_control (self->play_button, self->tick != 0 ? _ ("Pause Clip") : _ ("Preview Clip"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "preview.end", self->is_shown);
}

static void set_time (DioClipPreview *self, double seconds) {
  self->frozen = TRUE;
  gtk_adjustment_set_value (self->time, seconds);
  self->frozen = FALSE;
  /* Translators: a time in a clip, and the clip's length. */
  g_autofree char *text =
      g_strdup_printf (_ ("%.2f / %.2f s"), gtk_adjustment_get_value (self->time),
                       gtk_adjustment_get_upper (self->time));
  gtk_label_set_text (GTK_LABEL (self->caption), text);
}

static void pose (DioClipPreview *self, gboolean shown) {
  if (!shown && !self->is_shown)
    return;
  self->is_shown = shown;
  dio_animator_preview (dio_session_get_scene (self->session), self->animator,
                        shown ? gtk_drop_down_get_selected (self->chooser) : DIO_END,
                        gtk_adjustment_get_value (self->time));
  g_signal_emit_by_name (self->session, "posed");
}

static void pause_clip (DioClipPreview *self) {
  if (self->tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick);
  self->tick = 0;
}

static void end (DioClipPreview *self) {
  pause_clip (self);
  pose (self, FALSE);
  set_time (self, 0);
  show_state (self);
}

/* The handle would mean something else in the next scene. */
static void leave (DioClipPreview *self) {
  end (self);
  self->animator = (DioInstance){ 0 };
}

static gboolean advance (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
  DioClipPreview *self = DIO_CLIP_PREVIEW (widget);
  const gint64 now = gdk_frame_clock_get_frame_time (clock);
  const double duration = gtk_adjustment_get_upper (self->time);
  const double seconds =
      self->last_frame != 0 ? (double) (now - self->last_frame) / G_USEC_PER_SEC : 0;
  const double time =
      gtk_adjustment_get_value (self->time) +
      seconds * dio_animator_get_speed (dio_session_get_scene (self->session), self->animator);
  self->last_frame = now;
  set_time (self, duration > 0 ? time - duration * floor (time / duration) : 0);
  pose (self, TRUE);
  return G_SOURCE_CONTINUE;
}

static void toggle (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioClipPreview *self = DIO_CLIP_PREVIEW (widget);
  if (self->tick != 0)
    pause_clip (self);
  else
    self->tick = gtk_widget_add_tick_callback (widget, advance, NULL, NULL);
  self->last_frame = 0;
  pose (self, TRUE);
  show_state (self);
}

static void end_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioClipPreview *self = DIO_CLIP_PREVIEW (widget);
  /* The button is about to be disabled. */
  gtk_widget_grab_focus (self->play_button);
  end (self);
}

static void scrubbed (DioClipPreview *self) {
  if (self->frozen)
    return;
  pause_clip (self);
  set_time (self, gtk_adjustment_get_value (self->time));
  pose (self, TRUE);
  show_state (self);
}

static void fit_time_to_clip (DioClipPreview *self) {
  guint length = 0;
  const DioClip *clips =
      dio_animator_get_clips (dio_session_get_scene (self->session), self->animator, &length);
  const guint clip = gtk_drop_down_get_selected (self->chooser);
  gtk_adjustment_set_upper (self->time, clip < length ? clips[clip].duration : 0);
  set_time (self, gtk_adjustment_get_value (self->time));
}

static void clip_chosen (DioClipPreview *self) {
  if (self->frozen)
    return;
  fit_time_to_clip (self);
  set_time (self, 0);
  pose (self, TRUE);
  show_state (self);
}

/* Returns the position of the one that was chosen, by its name. */
static guint list_clips (DioClipPreview *self, const DioClip *clips, guint length) {
  const guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (self->names));
  const char *chosen =
      gtk_string_list_get_string (self->names, gtk_drop_down_get_selected (self->chooser));
  g_autofree const char **names = g_new0 (const char *, length + 1);
  gboolean same = length == n_listed;
  guint position = 0;
  for (guint i = 0; i < length; i++) {
    names[i] = *clips[i].name != '\0' ? clips[i].name : _ ("Whole Sheet");
    same = same && g_str_equal (names[i], gtk_string_list_get_string (self->names, i));
    position = g_strcmp0 (names[i], chosen) == 0 ? i : position;
  }
  if (!same)
    gtk_string_list_splice (self->names, 0, n_listed, names);
  return position;
}

/* An edit may have initialized the animator again, which releases its pose. */
static void set_animator (DioClipPreview *self, DioInstance animator) {
  const DioScene *scene = dio_session_get_scene (self->session);
  if (!DIO_HANDLE_EQUAL (animator, self->animator)) {
    end (self);
    self->animator = animator;
    self->named = DIO_END;
  }
  guint length = 0;
  const DioClip *clips = dio_animator_get_clips (scene, animator, &length);
  const guint named = dio_animator_get_named_clip (scene, animator);
  self->frozen = TRUE;
  const guint chosen = list_clips (self, clips, length);
  gtk_drop_down_set_selected (self->chooser,
                              named != self->named && named != DIO_END ? named : chosen);
  self->frozen = FALSE;
  self->named = named;
  fit_time_to_clip (self);
  pose (self, self->is_shown);
  show_state (self);
}

static void dio_clip_preview_finalize (GObject *object) {
  g_object_unref (DIO_CLIP_PREVIEW (object)->session);
  G_OBJECT_CLASS (dio_clip_preview_parent_class)->finalize (object);
}

static void dio_clip_preview_dispose (GObject *object) {
  DioClipPreview *self = DIO_CLIP_PREVIEW (object);
  self->frozen = TRUE;
  gtk_widget_dispose_template (GTK_WIDGET (self), DIO_TYPE_CLIP_PREVIEW);
  G_OBJECT_CLASS (dio_clip_preview_parent_class)->dispose (object);
}

static void dio_clip_preview_class_init (DioClipPreviewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_clip_preview_dispose;
  G_OBJECT_CLASS (klass)->finalize = dio_clip_preview_finalize;
  gtk_widget_class_install_action (widget_class, "preview.toggle", NULL, toggle);
  gtk_widget_class_install_action (widget_class, "preview.end", NULL, end_activated);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("inspector/clip-preview.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioClipPreview, chooser);
  gtk_widget_class_bind_template_child (widget_class, DioClipPreview, names);
  gtk_widget_class_bind_template_child (widget_class, DioClipPreview, time);
  gtk_widget_class_bind_template_child (widget_class, DioClipPreview, play_button);
  gtk_widget_class_bind_template_child (widget_class, DioClipPreview, caption);
  gtk_widget_class_bind_template_callback (widget_class, end);
  gtk_widget_class_bind_template_callback (widget_class, scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, clip_chosen);
}

static void dio_clip_preview_init (DioClipPreview *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* { 0 } unless it has clips. */
static DioInstance find_animator (const DioSheet *sheet) {
  const DioScene *scene = dio_session_get_scene (sheet->session);
  const DioSheetSubject *subject = dio_sheet_get_subject (sheet, 0);
  if (sheet->subjects->len > 1 || dio_scene_is_playing (scene) ||
      !dio_type_is_a (subject->type, DIO_BASE_ANIMATOR_TYPE_NAME))
    return (DioInstance){ 0 };
  const DioInstance animator = dio_sheet_find_instance (sheet);
  guint length = 0;
  dio_animator_get_clips (scene, animator, &length);
  return length > 0 ? animator : (DioInstance){ 0 };
}

void dio_clip_preview_follow (GtkWidget **preview, GtkWidget *box, const DioSheet *sheet,
                              gboolean shown) {
  const DioInstance animator = shown ? find_animator (sheet) : (DioInstance){ 0 };
  if (*preview == NULL && DIO_HANDLE_IS_SET (animator)) {
    *preview = dio_box_add (box, g_object_new (DIO_TYPE_CLIP_PREVIEW, NULL));
    DIO_CLIP_PREVIEW (*preview)->session = g_object_ref (sheet->session);
    g_signal_connect_object (sheet->session, "leaving-scene", G_CALLBACK (leave), *preview,
                             G_CONNECT_SWAPPED);
  }
  if (*preview == NULL)
    return;
  gtk_widget_set_visible (*preview, DIO_HANDLE_IS_SET (animator));
  set_animator (DIO_CLIP_PREVIEW (*preview), animator);
}
