#include "widgets/opening-dialog.h"

#include "widgets/compat.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

/* A dialog that is gone sooner than this would only flash. */
#define PATIENCE_SECONDS 0.2
#define POLL_MS 40
#define KEY "dio-opening"

DIO_DEFINE_BOX (DioOpeningProgress, dio_opening_progress, "widgets/opening-progress.ui", *stage,
                *bar)

typedef struct {
  DioOpening *opening;
  DioOpenedFunc func;
  gpointer user_data;
  GtkWindow *window; /* Referenced. */
  GtkWidget *dialog;
  DioOpeningProgress *progress;
  guint poll_source;
} Follower;

static void show_progress (Follower *self) {
  static const char *const stages[] = {
    [DIO_OPENING_READING] = N_ ("Reading the file…"),
    [DIO_OPENING_INSTANTIATING] = N_ ("Making the entities…"),
    [DIO_OPENING_CHECKING] = N_ ("Looking for problems…"),
  };
  double fraction = 0;
  gtk_label_set_text (GTK_LABEL (self->progress->stage),
                      _ (stages[dio_opening_get_progress (self->opening, &fraction)]));
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress->bar), fraction);
}

static gboolean on_poll (gpointer user_data) {
  Follower *self = user_data;
  show_progress (self);
  if (!dio_opening_wait (self->opening, 0))
    return G_SOURCE_CONTINUE;
  self->poll_source = 0;
  dio_question_answer (self->dialog, "done");
  return G_SOURCE_REMOVE;
}

static void on_answered (const char *response, gpointer user_data) {
  g_autofree Follower *self = user_data;
  g_autoptr (DioOpening) opening = self->opening;
  g_autoptr (GtkWindow) window = self->window;
  if (g_object_get_data (G_OBJECT (window), KEY) == self)
    g_object_set_data (G_OBJECT (window), KEY, NULL);
  g_clear_handle_id (&self->poll_source, g_source_remove);
  self->func (g_str_equal (response, "done") ? opening : NULL, self->user_data);
}

gboolean dio_is_following_opening (GtkWindow *window) {
  return g_object_get_data (G_OBJECT (window), KEY) != NULL;
}

void dio_follow_opening (GtkWindow *window, DioOpening *opening, const char *heading,
                         DioOpenedFunc func, gpointer user_data) {
  const Follower *earlier = g_object_get_data (G_OBJECT (window), KEY);
  if (earlier != NULL)
    dio_question_answer (earlier->dialog, "cancel");
  Follower *self =
      g_memdup2 (&(Follower){ opening, func, user_data, g_object_ref (window) }, sizeof *self);
  if (dio_opening_wait (opening, PATIENCE_SECONDS)) {
    on_answered ("done", self);
    return;
  }
  self->progress = dio_opening_progress_new ();
  show_progress (self);
  const DioResponse responses[] = { { "cancel", _ ("_Cancel") }, { 0 } };

  self->poll_source = g_timeout_add (POLL_MS, on_poll, self);
  self->dialog = dio_ask (GTK_WIDGET (window),
                          &(DioQuestion){ heading, NULL, GTK_WIDGET (self->progress), responses },
                          on_answered, self);
  g_object_set_data (G_OBJECT (window), KEY, self);
}
