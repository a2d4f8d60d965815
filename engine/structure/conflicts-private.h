#pragma once

#include "document/problem.h"
#include "structure/conflicts.h"

/* What is wrong, for DIO_CONFLICT_INSTANCE. */
typedef enum {
  DIO_INSTANCE_MISSED, /* A change of the other side does not reach it. */
  DIO_INSTANCE_TWICE,
  DIO_INSTANCE_LOST,
  DIO_INSTANCE_UNSURE, /* Whether both sides mean the same of several equal ones. */
  DIO_INSTANCE_LINK,
  DIO_INSTANCE_UNCHECKED, /* There were too many copies or moves to follow. */
  DIO_INSTANCE_VARIED,    /* It lacks a name or a component that a side gave it, or has one more. */
  DIO_INSTANCE_WHICH,     /* Which of several equal ones a side has given differences. */
} DioInstanceTrouble;

/* As in the file. */
const char *dio_instance_trouble_get_name (DioInstanceTrouble trouble);
const char *dio_conflict_kind_get_name (DioConflictKind kind);
/* An item of a "dio::Conflicts" member. The caller owns it. */
DioValue *dio_conflict_record_new (DioConflictKind kind, const char *property);
/* That member, or NULL. The caller owns it. */
DioValue *dio_object_read_conflicts (const DioObject *object);
void dio_object_check_conflicts (DioObject *object, GPtrArray *problems);

/* What a person knows a property by: an ID, or the instance path of an entry or of an overridden
 * component, and the way from there. `object` may be NULL. The caller frees both. */
void dio_object_describe (const DioObject *object, const char *path, char **subject,
                          char **property);
/* "/Bike:1" or "Frame/Wheel:0". The caller frees it. */
char *dio_template_describe_child (const DioObject *parent, guint position);
