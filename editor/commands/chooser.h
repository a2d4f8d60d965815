/* A modal list with a search field, from which a person takes one thing. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_CHOICE (dio_choice_get_type ())
G_DECLARE_FINAL_TYPE (DioChoice, dio_choice, DIO, CHOICE, GObject)

/* It owns every member but the icon's name. */
struct _DioChoice {
  GObject parent_instance;
  const char *icon;
  char *title, *subtitle, *aside; /* All three are searched; only the title is needed. */
  char *section; /* Searched too. Until there is a search, it heads each run of its choices. */
  char *warning; /* A few words. A search lists such a choice last. */
  gboolean is_heading; /* Made by the chooser, and not to be chosen. */
  /* What it stands for. `text` is searched too. */
  DioObject *object;
  DioPlace *place;
  DioEntity entity;
  char *text;
};

GPtrArray *dio_choices_new (void);
/* Both return the new choice, borrowed. */
DioChoice *dio_choices_add (GPtrArray *choices, const char *icon, const char *title);
DioChoice *dio_choices_add_object (GPtrArray *choices, DioObject *object);
/* Adds a choice for each instance in the scene that `accepts`, which is not asked about what lies
 * below one that it declines. */
typedef gboolean (*DioInstanceFilter) (DioEntity entity, gpointer user_data);
void dio_choices_add_instances (GPtrArray *choices, const DioScene *scene,
                                DioInstanceFilter accepts, gpointer user_data);

/* `view` is an AdwBin in a row of a list. Setting names that row; filling shows icon and texts. */
void dio_choice_view_set (GtkWidget *view, DioChoice *choice);
void dio_choice_view_fill (GtkWidget *view);

typedef void (*DioChosenFunc) (DioSession *session, GtkWidget *window, const DioChoice *choice,
                               gpointer user_data);

/* Texts are plain and translated. */
typedef struct {
  const char *title;
  const char *note;        /* Above the list, or NULL. */
  const char *placeholder; /* In the search field, or NULL. */
  GPtrArray *choices;
  /* Adds a choice made from what was typed, or is NULL. It leads until there is a search. */
  void (*add_typed) (DioSession *session, GPtrArray *choices, const char *text);
  DioChosenFunc func; /* Runs at most once, after the dialog has closed. */
  gpointer user_data;
  GDestroyNotify destroy; /* Runs in any case, or is NULL. */
} DioChooserRequest;

void dio_chooser_present (DioSession *session, GtkWidget *anchor, const DioChooserRequest *request);
