/* Learn: opens the ports without playing, and binds a property to the first number that comes. */
#include "import/declared-internal.h"
#include "session/session-private.h"
#include "session/shaders.h"
#include "setup/setup.h"

#include <glib/gi18n.h>

#define LISTEN_INTERVAL_MS 30

struct DioLearning {
  DioScene *listening;
  guint source;
  DioObject *object; /* Referenced. */
  DioPlace *place;
  DioScope scope;
  char *property, *label;
  char *uniform; /* One that first needs a value, in which `property` then lies; or NULL. */
};

static void free_learning (DioLearning *learning) {
  g_clear_handle_id (&learning->source, g_source_remove);
  dio_scene_free (learning->listening);
  dio_object_unref (learning->object);
  g_clear_pointer (&learning->place, dio_place_free);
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
                               const DioSignal *signal, GError **error) {
  const DioSubject subject = { learning->object, learning->place, learning->scope };
  g_autofree char *label = g_strdup_printf (_ ("Bind %s to %s"), learning->label, signal->name);
  dio_document_begin (self->document, label);
  g_autofree char *value =
      learning->uniform != NULL
          ? dio_edit_give_value (self->scene, &subject, learning->uniform, error)
          : g_strdup ("");
  g_autofree char *property =
      value != NULL ? g_build_path ("/", value, learning->property, NULL) : NULL;
  DioObject *binding = property != NULL
                           ? dio_edit_bind (self->document, dio_scene_get_object (self->scene),
                                            &subject, property, learning->listening, signal, error)
                           : NULL;
  dio_document_end (self->document, binding != NULL);
  return binding;
}

static void bind_to (DioSession *self, const DioSignal *signal) {
  g_autoptr (DioLearning) learning = g_steal_pointer (&self->learning);
  g_autoptr (GError) error = NULL;
  DioObject *binding = add_binding (self, learning, signal, &error);
  g_signal_emit_by_name (self, "learning-changed");
  if (!dio_session_report (self, error))
    return;
  /* Its ranges are guesses, and it may be far down in the inspector. */
  if (dio_object_get_owner (binding) == dio_object_get_owner (learning->object))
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

void dio_session_begin_learning_uniform (DioSession *self, const DioSubject *subject,
                                         const char *name, const char *inside, const char *label) {
  dio_session_cancel_picking (self);
  dio_session_cancel_learning (self);
  self->learning = g_new (DioLearning, 1);
  *self->learning = (DioLearning){
    .listening = dio_scene_new_listening (self->document),
    .source = g_timeout_add (LISTEN_INTERVAL_MS, listen_once, self),
    .object = dio_object_ref (subject->object),
    .place = subject->place != NULL ? dio_place_copy (subject->place) : NULL,
    .scope = subject->scope,
    .property = g_strdup (inside),
    .label = g_strdup (label),
    .uniform = g_strdup (name),
  };
  dio_scene_set_log_func (self->learning->listening, ignore_log, NULL);
  dio_scene_set_permissions (self->learning->listening, dio_get_permissions ());
  dio_scene_start (self->learning->listening);
  g_signal_emit_by_name (self, "learning-changed");
}

void dio_session_begin_learning (DioSession *self, const DioSubject *subject,
                                 const char *property) {
  g_autofree char *label = dio_object_label_property (subject->object, property);
  dio_session_begin_learning_uniform (self, subject, NULL, property, label);
}

const char *dio_session_get_learning (DioSession *self) {
  return self->learning != NULL ? self->learning->label : NULL;
}

DioScene *dio_session_get_listening_scene (DioSession *self) {
  return self->learning != NULL ? self->learning->listening : dio_session_get_playing_scene (self);
}
