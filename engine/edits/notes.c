#include "edits/notes-internal.h"

#include "edits/edits-private.h"

void dio_object_add_note (const DioObject *object, const char *property, const char *cause) {
  dio_note (object->document, DIO_PROBLEM_OTHER, object, property, "%s", cause);
}
