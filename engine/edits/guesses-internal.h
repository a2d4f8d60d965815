/* Where a rename rests on a guess: strings that no description covers, and that read as the ID. */
#pragma once

#include "edits/edits.h"

DIO_BEGIN_PUBLIC

typedef struct {
  DioObject *object; /* Whose text holds the string. Referenced. */
  char *property;
  char *text;
  gboolean follows; /* Whether it is taken for a link, and so is to get the new ID. */
} DioGuess;

/* In file order. The array owns its DioGuesses. */
GPtrArray *dio_object_list_guesses (DioObject *object);
/* As dio_edit_rename (), which leaves a note for each guess; but `guesses` says which follow. One
 * whose string has changed since it was listed is left alone. */
gboolean dio_edit_rename_as_told (DioObject *object, const char *id, const GPtrArray *guesses,
                                  GError **error);

DIO_END_PUBLIC
