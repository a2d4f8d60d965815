/* A change of one property, whichever layer takes it: the document, or a scene that plays. */
#pragma once

#include "edits/edits.h"

DIO_BEGIN_PUBLIC

/* Each is explained at the dio_edit_ function of the same name. */
typedef enum {
  DIO_OPERATION_SET,         /* To `value`. */
  DIO_OPERATION_LINK,        /* To `target` at `target_place`. */
  DIO_OPERATION_EMBED,       /* A new `type_name`. */
  DIO_OPERATION_INSERT_ITEM, /* At `to`; of `type_name` in an array of embedded objects. */
  DIO_OPERATION_REMOVE_ITEM, /* At `from`. */
  DIO_OPERATION_MOVE_ITEM,   /* From `from` to `to`. */
} DioOperationKind;

/* It borrows everything. */
typedef struct {
  DioOperationKind kind;
  const DioValue *value;
  DioObject *target;
  const DioPlace *target_place;
  const char *type_name;
  guint from, to;
  /* For an empty array that nothing describes: what it is to hold. Otherwise NULL. */
  const DioKind *item_kind;
} DioOperation;

/* Edits the document. */
gboolean dio_edit_operate (const DioSubject *subject, const char *property,
                           const DioOperation *operation, GError **error);
/* Edits nothing, and returns what `property` becomes if the subject's value is `whole`. It refuses
 * the values that an edit would refuse. The objects that it makes get IDs from `serial`, which
 * must differ between calls. The caller owns the result. */
DioValue *dio_operation_evaluate (const DioOperation *operation, DioDocument *document,
                                  const DioSubject *subject, const DioValue *whole,
                                  const char *property, guint serial, GError **error);

/* The absolute path of a link's target, or its ID if it has no place. The caller frees it. */
char *dio_target_to_string (const DioObject *object, const DioPlace *place);

DIO_END_PUBLIC
