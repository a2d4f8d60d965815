/* For commands, and for edits that are made of the public ones. */
#pragma once

#include "../edits/edits.h"
#include "../scene/transform-internal.h"

DIO_BEGIN_PUBLIC

/* Leaves a warning about a property of the object for dio_document_take_notes (). */
void dio_object_add_note (const DioObject *object, const char *property, const char *cause);

/* Those of the instance's transform, with overrides; the identity if it has none. */
DioTransformNumbers dio_place_read_transform (const DioPlace *place);
/* Writes the numbers that differ, and adds a transform if that is needed. Call it inside a step. */
gboolean dio_edit_set_transform (const DioPlace *place, DioScope scope,
                                 const DioTransformNumbers *before,
                                 const DioTransformNumbers *after, GError **error);

/* Where a rename rests on a guess: an undescribed string that reads as the ID. */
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
/* The same, and with an entity the generated components and resources that are named after it:
 * "BoxMesh" follows "Box". A part that other entities use, or that a guess names, keeps its ID. */
gboolean dio_edit_rename_with_parts (DioObject *object, const char *id, const GPtrArray *guesses,
                                     GError **error);

DIO_END_PUBLIC
