#include "parameters/parameters-panel.h"

#include "board/board.h"
#include "session/editable.h"

static DioScene *get_scene (gpointer session) {
  return dio_session_get_scene (dio_session_get_shown (session));
}

static gboolean set (gpointer session, const GArray *values, const char *label, GError **error) {
  DioSession *shown = dio_session_get_shown (session);
  gboolean done = TRUE;
  dio_session_begin_step (shown, label);
  DIO_ARRAY_FOREACH (const DioParameterValue, item, values)
    done = done && dio_editable_set (&(DioEditable){ shown, { item->parameter } }, item->property,
                                     item->value, error);
  dio_session_end_step (shown, done);
  if (done && !dio_session_is_in_gesture (shown))
    dio_session_report (shown, NULL);
  return done;
}

/* Play may begin or end in between. */
static void drag (gpointer session, gboolean begins) {
  DioSession *shown = dio_session_get_shown (session);
  if (begins && !dio_session_is_in_gesture (shown))
    dio_session_begin_gesture (shown);
  if (!begins && dio_session_is_in_gesture (shown))
    dio_session_end_gesture (shown, TRUE);
  if (!begins && dio_session_is_in_gesture (session))
    dio_session_end_gesture (session, TRUE);
}

static void say (gpointer session, const char *text) {
  dio_session_say (session, text);
}

static void learn (gpointer session, DioObject *parameter, const char *property) {
  dio_session_begin_learning (session, &(DioSubject){ parameter }, 1, property);
}

static void on_changed (DioBoard *board, const DioChange *change) {
  if (change->outline_changed || change->everything)
    dio_board_reload (board);
  else
    dio_board_update (board);
}

/* Whether it can blend is known only once the playing scene has started. */
static void on_frames (DioSession *live, const DioSceneChange *change, DioBoard *board) {
  const gboolean is_known = g_object_get_data (G_OBJECT (live), "dio-board") != NULL;
  g_object_set_data (G_OBJECT (live), "dio-board", board);
  (is_known ? dio_board_update : dio_board_reload) (board);
}

static void on_selection_changed (DioSession *session, DioBoard *board) {
  const GPtrArray *selection = dio_session_get_selection (session);
  const DioObject *object = selection->len == 1 ? dio_item_get_object (selection->pdata[0]) : NULL;
  if (object != NULL && dio_object_is_a (object, DIO_PARAMETER_GROUP_TYPE_NAME))
    dio_board_show_group (board, dio_object_get_id (object));
}

static void on_playing_changed (DioSession *session, DioBoard *board) {
  DioSession *live = dio_session_get_live (session);
  if (live != NULL) {
    g_signal_connect_object (live, "scene-changed", G_CALLBACK (on_frames), board, 0);
    g_signal_connect_object (live, "selection-changed", G_CALLBACK (on_selection_changed), board,
                             0);
  }
  dio_board_reload (board);
}

GtkWidget *dio_parameters_panel_new (DioSession *session) {
  GtkWidget *board = dio_board_new (&(DioBoardHost){ session, get_scene, set, drag, say, learn });
  g_signal_connect_object (session, "changed", G_CALLBACK (on_changed), board, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "posed", G_CALLBACK (dio_board_update), board,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "file-changed", G_CALLBACK (dio_board_reload), board,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "playing-changed", G_CALLBACK (on_playing_changed), board, 0);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (on_selection_changed), board,
                           0);
  return board;
}

static gboolean has_parameters (const DioScene *scene) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++)
    if (dio_type_is_a (types[i], DIO_PARAMETER_TYPE_NAME) &&
        dio_scene_get_span (scene, types[i]).length > 0)
      return TRUE;
  return FALSE;
}

/* Once shown it stays, so that nothing moves under the pointer. */
static void show_tab (DioSession *session, gpointer change, GtkWidget *tab) {
  if (!gtk_widget_get_visible (tab) && has_parameters (dio_session_get_scene (session)))
    gtk_widget_set_visible (tab, TRUE);
}

static void reveal_tab (GtkWidget *tab) {
  gtk_widget_set_visible (tab, TRUE);
}

void dio_parameters_panel_set_tab (GtkWidget *panel, DioSession *session, GtkWidget *tab) {
  gtk_widget_set_visible (tab, has_parameters (dio_session_get_scene (session)));
  g_signal_connect_object (session, "changed", G_CALLBACK (show_tab), tab, 0);
  g_signal_connect_object (panel, "map", G_CALLBACK (reveal_tab), tab, G_CONNECT_SWAPPED);
}
