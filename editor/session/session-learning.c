/* Learn: opens the ports without playing, and binds a property to the first number that comes. */
#include "import/declared-internal.h"
#include "scene/parameter-internal.h"
#include "session/session-private.h"
#include "session/shaders.h"
#include "setup/setup.h"

#include <glib/gi18n.h>

#define LISTEN_INTERVAL_MS 30

struct DioLearning {
  DioScene *listening;
  guint source;
  GArray *subjects; /* Of DioSubject, whose objects it references and whose places it owns. */
  char *property, *label;
  char *uniform; /* One that first needs a value, in which `property` then lies; or NULL. */
};

static void clear_subject (gpointer data) {
  const DioSubject *subject = data;
  dio_object_unref (subject->object);
  if (subject->place != NULL)
    dio_place_free ((DioPlace *) subject->place);
}

static void free_learning (DioLearning *learning) {
  g_clear_handle_id (&learning->source, g_source_remove);
  dio_scene_free (learning->listening);
  g_array_unref (learning->subjects);
  g_free (learning->property);
  g_free (learning->label);
  g_free (learning->uniform);
  g_free (learning);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioLearning, free_learning)

void dio_session_cancel_learning (DioSession *self) {
  g_autoptr (DioLearning) learning = g_steal_pointer (&self->learning);
  if (learning != NULL)
    g_signal_emit_by_name (self, "learning-changed");
}

static DioObject *add_binding (DioSession *self, const DioLearning *learning,
                               const DioSubject *subject, const DioSignal *signal, GError **error) {
  g_autofree char *value =
      learning->uniform != NULL
          ? dio_edit_give_value (self->scene, subject, learning->uniform, error)
          : g_strdup ("");
  g_autofree char *property =
      value != NULL ? g_build_path ("/", value, learning->property, NULL) : NULL;
  return property != NULL ? dio_edit_bind (self->document, dio_scene_get_object (self->scene),
                                           subject, property, learning->listening, signal, error)
                          : NULL;
}

/* As one undo step. Returns the binding of the first, borrowed. */
static DioObject *bind_all (DioSession *self, const DioLearning *learning, const DioSignal *signal,
                            GError **error) {
  /* Translators: an undo step; a property, then an OSC address or a MIDI control. */
  g_autofree char *label = g_strdup_printf (_ ("Bind %s to %s"), learning->label, signal->name);
  DioObject *first = NULL;
  gboolean done = TRUE;
  dio_document_begin (self->document, label);
  for (guint i = 0; done && i < learning->subjects->len; i++) {
    DioObject *binding = add_binding (
        self, learning, &g_array_index (learning->subjects, DioSubject, i), signal, error);
    done = binding != NULL;
    first = i == 0 ? binding : first;
  }
  return dio_document_end (self->document, done) ? first : NULL;
}

static void bind_to (DioSession *self, const DioSignal *signal) {
  g_autoptr (DioLearning) learning = g_steal_pointer (&self->learning);
  g_autoptr (GError) error = NULL;
  const DioObject *object = g_array_index (learning->subjects, DioSubject, 0).object;
  DioObject *binding = bind_all (self, learning, signal, &error);
  g_signal_emit_by_name (self, "learning-changed");
  if (!dio_session_report (self, error))
    return;
  if (learning->subjects->len > 1) {
    /* Translators: a property, and an OSC address or a MIDI control. */
    g_autofree char *text = g_strdup_printf (
        _ ("In Play, %s of all that is selected now follows %s."), learning->label, signal->name);
    dio_session_say (self, text);
    return;
  }
  /* Its ranges are guesses, and it may be far down in the inspector. */
  if (dio_object_get_owner (binding) == dio_object_get_owner (object))
    g_signal_emit_by_name (self, "reveal", "Maximum", binding);
  /* Translators: a property, an OSC address or a MIDI control, and an entity. */
  g_autofree char *text =
      g_strdup_printf (_ ("In Play, %s now follows %s. The binding is on “%s”."), learning->label,
                       signal->name, dio_object_get_id (dio_object_get_owner (binding)));
  dio_session_say (self, text);
}

static gboolean listen_once (gpointer user_data) {
  DioSession *self = user_data;
  if (dio_document_is_in_gesture (self->document))
    return G_SOURCE_CONTINUE;
  dio_scene_step (self->learning->listening, LISTEN_INTERVAL_MS / 1000.0);
  const GPtrArray *signals = dio_scene_list_signals (self->learning->listening);
  for (guint i = 0; i < signals->len; i++) {
    if (((const DioSignal *) signals->pdata[i])->n_values == 0)
      continue;
    self->learning->source = 0;
    g_signal_emit_by_name (self, "learning-changed");
    bind_to (self, signals->pdata[i]);
    return G_SOURCE_REMOVE;
  }
  return G_SOURCE_CONTINUE;
}

/* The banner and the monitor show the ports' states. */
static void ignore_log (DioScene *scene, DioInstance source, DioLogLevel level, const char *message,
                        gpointer user_data) {
}

/* A parameter goes by its own name. The caller frees it. */
static char *name_property (const DioSubject *subjects, guint n_subjects, const char *property) {
  g_auto (DioParameter) parameter = n_subjects == 1 && dio_object_is_parameter (subjects->object)
                                        ? dio_parameter_read (NULL, subjects->object)
                                        : (DioParameter){ 0 };
  return parameter.field != NULL && g_str_equal (parameter.field->path, property)
             ? g_strdup (parameter.name)
             : dio_object_label_property (subjects->object, property);
}

static void begin (DioSession *self, const DioSubject *subjects, guint n_subjects, const char *name,
                   const char *inside, const char *label) {
  dio_session_cancel_picking (self);
  dio_session_cancel_learning (self);
  self->learning = g_new (DioLearning, 1);
  *self->learning = (DioLearning){
    .listening = dio_scene_new_listening (self->document),
    .source = g_timeout_add (LISTEN_INTERVAL_MS, listen_once, self),
    .subjects = dio_array_new_full (sizeof (DioSubject), clear_subject),
    .property = g_strdup (inside),
    .label = g_strdup (label),
    .uniform = g_strdup (name),
  };
  for (const DioSubject *it = subjects; it < subjects + n_subjects; it++) {
    const DioSubject copy = { dio_object_ref (it->object),
                              it->place != NULL ? dio_place_copy (it->place) : NULL, it->scope };
    g_array_append_val (self->learning->subjects, copy);
  }
  dio_scene_set_log_func (self->learning->listening, ignore_log, NULL);
  dio_scene_set_permissions (self->learning->listening, dio_get_permissions ());
  dio_scene_start (self->learning->listening);
  g_signal_emit_by_name (self, "learning-changed");
}

void dio_session_begin_learning (DioSession *self, const DioSubject *subjects, guint n_subjects,
                                 const char *property) {
  g_autofree char *label = name_property (subjects, n_subjects, property);
  begin (self, subjects, n_subjects, NULL, property, label);
}

void dio_session_begin_learning_uniform (DioSession *self, const DioSubject *subject,
                                         const char *name, const char *inside, const char *label) {
  begin (self, subject, 1, name, inside, label);
}

const char *dio_session_get_learning (DioSession *self) {
  return self->learning != NULL ? self->learning->label : NULL;
}

DioScene *dio_session_get_listening_scene (DioSession *self) {
  return self->learning != NULL ? self->learning->listening : dio_session_get_playing_scene (self);
}
