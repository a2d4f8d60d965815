#include "inspector/sound-preview.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define N_PEAKS 1024
#define FOLLOW_INTERVAL_MS 40

#define DIO_TYPE_SOUND_PREVIEW (dio_sound_preview_get_type ())
G_DECLARE_FINAL_TYPE (DioSoundPreview, dio_sound_preview, DIO, SOUND_PREVIEW, GtkBox)

typedef struct {
  DioSound *sound;
  float peaks[N_PEAKS];
} Waveform;

struct _DioSoundPreview {
  GtkBox parent_instance;
  DioSession *session;
  GtkWidget *button, *wave, *caption;
  char *path;
  GCancellable *reading;
  Waveform *waveform;
  DioAudition *audition;
  double position; /* In seconds. */
  guint follow_source;
};

G_DEFINE_FINAL_TYPE (DioSoundPreview, dio_sound_preview, GTK_TYPE_BOX)

static void free_waveform (gpointer waveform) {
  dio_sound_unref (((Waveform *) waveform)->sound);
  g_free (waveform);
}

static double get_length (const DioSoundPreview *self) {
  return (double) self->waveform->sound->n_frames / self->waveform->sound->rate;
}

static void show_state (DioSoundPreview *self) {
  const gboolean playing = self->audition != NULL;
  gtk_button_set_icon_name (GTK_BUTTON (self->button), playing ? "media-playback-stop-symbolic"
                                                               : "media-playback-start-symbolic");
  dio_name_control (self->button, playing ? _ ("Stop Sound") : _ ("Play Sound"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sound.toggle", self->waveform != NULL);
  gtk_widget_queue_draw (self->wave);
}

static void stop (DioSoundPreview *self) {
  if (self->audition == NULL)
    return;
  g_clear_handle_id (&self->follow_source, g_source_remove);
  dio_sound_get_backend ()->stop (g_steal_pointer (&self->audition));
  show_state (self);
}

static gboolean follow_audition (gpointer user_data) {
  DioSoundPreview *self = user_data;
  if (!dio_sound_get_backend ()->tell (self->audition, &self->position))
    stop (self);
  gtk_widget_queue_draw (self->wave);
  return G_SOURCE_CONTINUE;
}

static void play (DioSoundPreview *self, double seconds) {
  stop (self);
  g_autoptr (GError) error = NULL;
  self->position = seconds;
  self->audition = dio_sound_get_backend ()->play (self->waveform->sound, seconds, &error);
  if (self->audition != NULL)
    self->follow_source = g_timeout_add (FOLLOW_INTERVAL_MS, follow_audition, self);
  else
    dio_session_say (self->session, error->message);
  show_state (self);
}

static void toggle (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioSoundPreview *self = DIO_SOUND_PREVIEW (widget);
  if (self->audition != NULL)
    stop (self);
  else
    play (self, 0);
}

static void wave_clicked (DioSoundPreview *self, int presses, double x) {
  if (self->waveform != NULL)
    play (self, x / MAX (gtk_widget_get_width (self->wave), 1) * get_length (self));
}

static void draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data) {
  const DioSoundPreview *self = user_data;
  if (self->waveform == NULL)
    return;
  GdkRGBA color;
  dio_widget_get_color (GTK_WIDGET (area), &color);
  const double played = self->audition != NULL ? self->position / get_length (self) * width : width;
  for (int x = 0; x < width; x++) {
    float peak = 0;
    for (int i = x * N_PEAKS / width; i <= ((x + 1) * N_PEAKS - 1) / width; i++)
      peak = MAX (peak, self->waveform->peaks[i]);
    const double reach = MAX (MIN (peak, 1) * height / 2, 0.5);
    cairo_set_source_rgba (cr, color.red, color.green, color.blue, x < played ? 1 : 0.35);
    cairo_rectangle (cr, x, height / 2.0 - reach, 1, 2 * reach);
    cairo_fill (cr);
  }
}

static void read_in_thread (GTask *task, gpointer source, gpointer path,
                            GCancellable *cancellable) {
  GError *error = NULL;
  DioSound *sound = dio_sound_get_backend ()->read (path, cancellable, &error);
  if (sound == NULL) {
    g_task_return_error (task, error);
    return;
  }
  Waveform *waveform = g_new (Waveform, 1);
  waveform->sound = sound;
  dio_sound_get_peaks (sound, waveform->peaks, N_PEAKS);
  g_task_return_pointer (task, waveform, free_waveform);
}

/* The task does not hold the widget, which its thread might otherwise be the last to let go of. */
static void on_read (GObject *source, GAsyncResult *result, gpointer user_data) {
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;
  DioSoundPreview *self = user_data;
  self->waveform = g_task_propagate_pointer (G_TASK (result), NULL);
  const DioSound *sound = self->waveform != NULL ? self->waveform->sound : NULL;
  g_autofree char *caption =
      sound == NULL ? g_strdup (_ ("The file cannot be read"))
                    : g_strdup_printf (ngettext ("%'.2f s, %g kHz, %u channel",
                                                 "%'.2f s, %g kHz, %u channels", sound->n_channels),
                                       get_length (self), sound->rate / 1000.0, sound->n_channels);
  gtk_label_set_text (GTK_LABEL (self->caption), caption);
  show_state (self);
}

static void forget (DioSoundPreview *self) {
  stop (self);
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  g_clear_pointer (&self->waveform, free_waveform);
  g_clear_pointer (&self->path, g_free);
}

static void set_path (DioSoundPreview *self, const char *path) {
  if (g_strcmp0 (path, self->path) == 0)
    return;
  forget (self);
  show_state (self);
  if (path == NULL)
    return;
  self->path = g_strdup (path);
  self->reading = g_cancellable_new ();
  gtk_label_set_text (GTK_LABEL (self->caption), _ ("Reading…"));
  g_autoptr (GTask) task = g_task_new (NULL, self->reading, on_read, self);
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, read_in_thread);
}

static void dio_sound_preview_dispose (GObject *object) {
  DioSoundPreview *self = DIO_SOUND_PREVIEW (object);
  forget (self);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_sound_preview_parent_class)->dispose (object);
}

static void dio_sound_preview_class_init (DioSoundPreviewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_sound_preview_dispose;
  gtk_widget_class_install_action (widget_class, "sound.toggle", NULL, toggle);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("inspector/sound-preview.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioSoundPreview, button);
  gtk_widget_class_bind_template_child (widget_class, DioSoundPreview, wave);
  gtk_widget_class_bind_template_child (widget_class, DioSoundPreview, caption);
  gtk_widget_class_bind_template_callback (widget_class, wave_clicked);
  gtk_widget_class_bind_template_callback (widget_class, stop);
}

static void dio_sound_preview_init (DioSoundPreview *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->wave), draw, self, NULL);
}

/* The name of the type's property that holds a sound file, or NULL. */
static const char *find_sound_property (const DioObject *object) {
  const DioType *type = object != NULL ? dio_object_get_type (object) : NULL;
  guint length = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &length) : NULL;
  for (guint i = 0; i < length; i++)
    if (properties[i]->choices == dio_sound_patterns)
      return properties[i]->name;
  return NULL;
}

static char *find_path (const DioSheet *sheet) {
  const DioDocument *document = dio_session_get_document (sheet->session);
  const DioSheetSubject *subject = dio_sheet_get_subject (sheet, 0);
  const DioObject *file = subject->object;
  const GPtrArray *fields = subject->fields->children;
  for (guint i = 0; i < fields->len && find_sound_property (file) == NULL; i++) {
    const DioField *field = fields->pdata[i];
    const char *id = dio_value_get_string (field->value);
    if (field->kind == DIO_KIND_RESOURCE && id != NULL && field->property != NULL &&
        field->property->target != NULL)
      file = dio_document_find (document, id);
  }
  if (find_sound_property (file) == NULL)
    return NULL;
  g_autoptr (DioValue) value = dio_object_read (file);
  const char *written = dio_value_find_text (value, find_sound_property (file));
  g_autofree char *path = written != NULL ? dio_document_resolve_file (document, written) : NULL;
  return path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path)
                                                                    : NULL;
}

void dio_sound_preview_follow (GtkWidget **preview, GtkWidget *box, const DioSheet *sheet,
                               gboolean shown) {
  const gboolean possible = shown && dio_sound_get_backend () != NULL && sheet->subjects->len == 1;
  g_autofree char *path = possible ? find_path (sheet) : NULL;
  if (*preview == NULL && path != NULL) {
    *preview = dio_box_add (box, g_object_new (DIO_TYPE_SOUND_PREVIEW, NULL));
    DIO_SOUND_PREVIEW (*preview)->session = g_object_ref (sheet->session);
  }
  if (*preview == NULL)
    return;
  gtk_widget_set_visible (*preview, path != NULL);
  set_path (DIO_SOUND_PREVIEW (*preview), path);
}
