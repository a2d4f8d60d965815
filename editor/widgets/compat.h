/* Choosers and dialogs whose GTK 4.8 form is deprecated later, behind one interface.
 *
 * Every callback runs exactly once, so it is the place to free `user_data`. If the window of
 * `parent` closes first, it runs as for Cancel. All texts are plain and already translated. */
#pragma once

#include <adwaita.h>

typedef struct {
  const char *title;
  gboolean save;               /* Asks for a file to write, and confirms replacing one. */
  const char *folder;          /* Where to start, or NULL. */
  const char *name;            /* Proposed when saving, or NULL. */
  const char *filter_name;     /* What `patterns` stand for. */
  const char *const *patterns; /* Globs, ended by NULL. NULL offers all files. */
  gboolean wants_folder;       /* Asks for a folder that exists. */
} DioFileRequest;

/* `path` is NULL for Cancel. */
typedef void (*DioFileFunc) (const char *path, gpointer user_data);
void dio_choose_file (GtkWidget *parent, const DioFileRequest *request, DioFileFunc func,
                      gpointer user_data);
/* The same for several files to read. `files` holds GFiles, and is NULL for Cancel. */
typedef void (*DioFilesChosenFunc) (const GSList *files, gpointer user_data);
void dio_choose_files (GtkWidget *parent, const DioFileRequest *request, DioFilesChosenFunc func,
                       gpointer user_data);

/* Sliders to put in a popover. The colour is the GdkRGBA property "rgba": set it, get it and watch
 * "notify::rgba". */
GtkWidget *dio_color_editor_new (gboolean with_alpha);

typedef struct {
  const char *id;    /* NULL ends a list. */
  const char *label; /* With a mnemonic. */
  AdwResponseAppearance appearance;
} DioResponse;

typedef struct {
  const char *heading, *body;
  GtkWidget *extra; /* Shown below the body, or NULL. */
  /* The first one is also what Escape gives. NULL: only Close. */
  const DioResponse *responses;
  const char *default_response; /* For Enter. NULL: the first. */
} DioQuestion;

/* `func` may be NULL. Returns the dialog, borrowed until the answer. */
typedef void (*DioAnswerFunc) (const char *response, gpointer user_data);
GtkWidget *dio_ask (GtkWidget *parent, const DioQuestion *question, DioAnswerFunc func,
                    gpointer user_data);
/* The usual question: Cancel, or `action`, which Enter gives. `body` and `extra` may be NULL. */
GtkWidget *dio_confirm (GtkWidget *parent, const char *heading, const char *body, GtkWidget *extra,
                        DioResponse action, DioAnswerFunc func, gpointer user_data);
void dio_question_enable (GtkWidget *dialog, const char *response, gboolean enabled);
/* Closes the dialog as if by that response's button. */
void dio_question_answer (GtkWidget *dialog, const char *response);

void dio_show_about (GtkWidget *parent);
/* A searchable window, which takes the pages. NULL ends them. */
void dio_show_pages (GtkWidget *parent, const char *title, AdwPreferencesPage *const *pages);

/* Titles are marked with N_(). An item without an accelerator begins a group; { 0 } ends all. */
typedef struct {
  const char *title, *accelerator;
} DioShortcutHelp;

void dio_show_shortcuts (GtkWidget *parent, const DioShortcutHelp *items);
