/* A window as opening and saving see it: it holds at most one session, keeps that session's
 * journal, and follows its file. A subclass shows the session. */
#pragma once

#include "files/file-follower.h"
#include "recovery/store.h"
#include "widgets/compat.h"

#define DIO_TYPE_FILE_WINDOW (dio_file_window_get_type ())
G_DECLARE_DERIVABLE_TYPE (DioFileWindow, dio_file_window, DIO, FILE_WINDOW, AdwApplicationWindow)

struct _DioFileWindowClass {
  AdwApplicationWindowClass parent_class;
  /* The session's signal "closed" says when it goes again. */
  void (*show_session) (DioFileWindow *self, DioSession *session);
  /* Before the document is left. FALSE if Play has changed nothing that could be kept. Otherwise
   * `func` gets "cancel" to stay, or another response to go on. */
  gboolean (*ask_about_play) (DioFileWindow *self, DioAnswerFunc func, gpointer user_data);
};

/* Another window of the same kind, which is presented. */
DioFileWindow *dio_file_window_new_beside (DioFileWindow *self);

/* All three are NULL without a document, and the path also before the first save. Borrowed. */
DioSession *dio_file_window_get_session (DioFileWindow *self);
DioFileFollower *dio_file_window_get_follower (DioFileWindow *self);
const char *dio_file_window_get_path (DioFileWindow *self);
/* Closes the current session without asking. Takes the new one, and the store that it was recovered
 * from. Both may be NULL. */
void dio_file_window_take_session (DioFileWindow *self, DioSession *session, DioStore *recovered);
/* As dio_session_settle (). */
gboolean dio_file_window_settle (DioFileWindow *self);

/* The application's window that shows this file, which may be `self`; or NULL. */
DioFileWindow *dio_file_window_find_showing (DioFileWindow *self, const char *path);
/* `other_path` may be NULL. */
gboolean dio_is_same_file (const char *path, const char *other_path);
