/* A searchable list of the types that can be created. */
#pragma once

#include "session/session.h"

/* In every member, zero is the usual case. */
typedef struct {
  const char *title;   /* Translated. */
  const char *note;    /* Plain text above the list, such as how many instances this reaches. */
  DioRole role;        /* DIO_ROLE_RESOURCE also lists entities, scenes and groups. */
  const char *base;    /* Only this type and those derived from it. */
  gboolean known_only; /* For what an unknown type is treated as: of exactly `role`. */
  gboolean embedded; /* Whatever the role, and also types that only make sense inside an object. */
} DioTypeQuery;

typedef void (*DioTypeChosenFunc) (const char *type_name, gpointer user_data);

/* The DioChoices that the dialog lists, in their order. The caller owns the array. */
GPtrArray *dio_list_type_choices (DioDocument *document, const DioTypeQuery *query);

/* Opens a modal dialog over the window of `anchor`. The project's own types come first,
 * and unknown types that the document uses are listed too. `func` runs at most once; `destroy`,
 * which may be NULL, runs in any case. */
void dio_type_chooser_present (DioSession *session, GtkWidget *anchor, const DioTypeQuery *query,
                               DioTypeChosenFunc func, gpointer user_data, GDestroyNotify destroy);
