/* Parameters of any type: NAP's, also those that only a definition describes, and a project's own.
 */
#pragma once

#include "../scene/scene.h"
#include "../structure/field.h"

DIO_BEGIN_PUBLIC

#define DIO_PARAMETER_TYPE_NAME "nap::Parameter"
#define DIO_PARAMETER_GROUP_TYPE_NAME "nap::ParameterGroup"
#define DIO_MAX_PARAMETER_NUMBERS 4

/* One of an unknown type counts if it is in a parameter group. */
gboolean dio_object_is_parameter (const DioObject *object);
/* Those in a group and in all groups below it, in file order. The caller frees the array alone. */
GPtrArray *dio_group_list_parameters (const DioObject *group);
/* The whole object as it is now in `scene`, which may be NULL for what the file says. The caller
 * owns it. */
DioValue *dio_parameter_read_whole (const DioScene *scene, const DioObject *parameter);
/* The member of that which is its value, borrowed; NULL for a button. */
const DioValue *dio_parameter_find_value (const DioValue *whole);

/* A snapshot. */
typedef struct {
  DioField *root;
  const DioField *field; /* Its value, or NULL. */
  const char *name;      /* Its Name, or else its ID. */
  /* The number, switch, axes or channels, in the file's units. Text has none. */
  guint length;
  const DioField *parts[DIO_MAX_PARAMETER_NUMBERS];
  double numbers[DIO_MAX_PARAMETER_NUMBERS];
  double minimum, maximum; /* The ends of its slider. */
  gboolean clamps;         /* NAP keeps what it is given between these. */
} DioParameter;

/* `scene` is as above. Clear the result. */
DioParameter dio_parameter_read (const DioScene *scene, const DioObject *parameter);
void dio_parameter_clear (DioParameter *parameter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioParameter, dio_parameter_clear)
/* The nearest that it takes. */
double dio_parameter_fit (const DioParameter *parameter, double number);
/* What the file would hold for one of its parts. The caller owns it. */
DioValue *dio_parameter_spell (const DioParameter *parameter, guint part, double number);

DIO_END_PUBLIC
