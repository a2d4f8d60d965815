/* What NAP would refuse or ignore. It follows from the definitions of types, and from these keys,
 * which only the catalog has:
 *
 * Of a class    Creatable     It is a base here, but some release of NAP makes objects of it.
 *               Requires      The components that it needs on its entity.
 *               Attributes    A mesh's vertex attributes.
 *               Inputs        A shader's vertex inputs, each with the attribute that feeds it.
 *               Uniforms,     What a shader declares, each with the types that give it a value:
 *               Samplers      the newest release's first.
 *               ChannelCount  The members that tell how many channels its sound has; the first that
 *                             is not empty counts.
 * Of a member   Least, Most   The limits of a number.
 *               NotEmpty      The text must not be empty.
 *               ChannelOf     Its numbers are channels of what the link of that name reaches.
 */
#pragma once

#include "structure/nap-check-internal.h"
#include "structure/structure-private.h"

/* Adds the problems of one object, but not those of the objects embedded in it, without lines. Each
 * is a DIO_PROBLEM_NAP or a DIO_PROBLEM_NAP_UNFINISHED. It is quick, and so leaves out what takes
 * reading a mesh or a sound, or a visit to each instance. */
void dio_object_check_nap (const DioObject *object, GPtrArray *problems);
/* The same for how the text is encoded. */
void dio_nap_check_encoding (const DioDocument *document, GPtrArray *problems);
/* One edit of the project mends all objects of a module, so the first stands for them. */
void dio_problems_keep_first_of_modules (GPtrArray *problems);

/* The rest is what the files of the check share. */

typedef struct {
  GPtrArray *problems;
  const DioObject *object;
  const DioTypeSet *types; /* NAP's. */
  const DioType *type;     /* The object's among those, or NULL. */
  const DioValue *value;
  gboolean is_thorough; /* It may take time. */
} DioNapCheck;

#define dio_nap_add(check, severity, kind, ...)                                                    \
  dio_problems_add ((check)->problems, DIO_SEVERITY_##severity, kind, (check)->object, __VA_ARGS__)
#define dio_nap_refused(check, ...) dio_nap_add (check, ERROR, DIO_PROBLEM_NAP, __VA_ARGS__)
#define dio_nap_ignored(check, ...) dio_nap_add (check, WARNING, DIO_PROBLEM_NAP, __VA_ARGS__)
#define dio_nap_unfinished(check, ...)                                                             \
  dio_nap_add (check, ERROR, DIO_PROBLEM_NAP_UNFINISHED, __VA_ARGS__)
#define dio_nap_unsure(check, ...)                                                                 \
  dio_nap_add (check, WARNING, DIO_PROBLEM_NAP_UNFINISHED, __VA_ARGS__)

/* nap-check.c */
/* As NAP has it. NULL if it has none such, or `object` is NULL. */
const DioType *dio_object_get_nap_type (const DioObject *object);
/* A key of that type's definition, or NULL. Borrowed. */
const DioValue *dio_object_get_nap_fact (const DioObject *object, const char *key);
/* Those for which NAP refuses a value that was decoded with its types. */
void dio_nap_check_faults (const DioNapCheck *check, const DioData *data);
/* Those that were set. */
const DioNapFiles *dio_nap_get_files (void);

/* nap-check-links.c */
void dio_nap_check_link (const DioNapCheck *check, const char *path, DioKind kind,
                         const char *target_type, const char *text);

/* nap-check-overrides.c */
void dio_nap_check_override (const DioNapCheck *check, const DioPatch *patch);
/* Whether NAP's type for the component has, or may have, the member that `path` starts with. */
gboolean dio_nap_has_property (const DioObject *component, const char *path);
/* The type with which NAP overrides that property, borrowed for ever; NULL if it cannot. `value` is
 * the component's, with defaults. Where no description tells, the `given` type is taken on trust.
 */
const char *dio_nap_choose_value_type (const DioObject *component, const DioValue *value,
                                       const char *path, const char *given);

/* nap-check-values.c */
/* What NAP reads without complaint, but then cannot initialize. */
void dio_nap_check_values (const DioNapCheck *check);

/* nap-check-shaders.c */
/* `value` is a material or a material instance, at `path`. `mesh` is what it draws, or NULL. */
void dio_nap_check_material (const DioNapCheck *check, const char *path, const DioValue *value,
                             const DioObject *mesh);

/* Whether a file for NAP has it among its ordinary problems. Doubts are not, and all unknown types
 * have one problem there already. */
gboolean dio_nap_problem_is_always_told (const DioProblem *problem);
