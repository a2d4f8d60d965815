/* What a material's shader declares, beside the values that the material, or a component with a
 * MaterialInstance, gives it; and the changes that bring the two into line. */
#pragma once

#include "../edits/operation-internal.h"
#include "../shaders/shading-internal.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_DECLARED_UNIFORM,
  DIO_DECLARED_SAMPLER,
  DIO_DECLARED_CONSTANT,
  DIO_DECLARED_BUFFER,
  DIO_N_DECLARED_KINDS,
} DioDeclaredKind;

/* The member that lists the values of each kind. */
#define DIO_DECLARED_LISTS DIO_NAMES ("Uniforms", "Samplers", "Constants", "Buffers")

typedef enum {
  DIO_FIT_GOOD,
  DIO_FIT_UNUSED, /* The shader has no such name, NAP sets it, or a later value counts instead. */
  DIO_FIT_TYPE,
  DIO_FIT_LENGTH,
} DioFit;

/* One thing that the shader declares, or one value that it has no use for. */
typedef struct {
  DioDeclaredKind kind;
  char *name;     /* For a uniform its path, such as "UBO/lamps/2/color". */
  char *label;    /* As in GLSL, and without the usual block: "lamps[2].color". */
  char *spelling; /* Its type in GLSL. NULL if it is unused, as is the next. */
  char *nap_type; /* Of a value for it; also NULL if NAP has none. */
  guint index;    /* Among those of its kind in the shader. */
  guint length;   /* Of an array, and otherwise 0. */
  char *path;     /* The property that gives it a value, or NULL. */
  DioFit fit;
} DioDeclared;

/* A snapshot. */
typedef struct {
  DioDocument *document;
  DioObject *object, *material; /* Referenced; they may be the same. */
  const DioShading *shading;    /* The material's. Referenced. */
  const char *base;             /* The property that holds the lists: "" or "MaterialInstance". */
  DioValue *value;              /* Of `object`. */
  GArray *items;                /* Of DioDeclared, without what NAP sets; the unused come last. */
} DioDeclarations;

/* Whether it has read a shader that is not one of ours. */
gboolean dio_scene_has_own_shaders (const DioScene *scene);

/* `value` is the object's, with defaults and overrides. NULL unless it is or has a material whose
 * shader runs in `scene`. The caller owns the result. */
DioDeclarations *dio_declarations_new (DioScene *scene, DioObject *object, const DioValue *value);
/* The same for what an edit of the subject would start from. */
DioDeclarations *dio_declarations_new_for (DioScene *scene, const DioSubject *subject);
void dio_declarations_free (DioDeclarations *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioDeclarations, dio_declarations_free)
/* By its name, or else by its label. Borrowed, or NULL. */
const DioDeclared *dio_declarations_find (const DioDeclarations *self, const char *name);
/* NULL for another kind. Borrowed. */
const DioUniform *dio_declarations_get_uniform (const DioDeclarations *self,
                                                const DioDeclared *declared);
/* The member of an item of that kind which holds its value, such as "Textures". */
const char *dio_declared_get_member (const DioDeclared *declared);
/* One item of a uniform as NAP's files spell it. The caller owns it. */
DioValue *dio_uniform_new_value (const DioUniform *uniform, const double numbers[16]);
/* What it is without a value of the object's own, as such a value would be written. The caller owns
 * it. */
DioValue *dio_declarations_read_beneath (const DioDeclarations *self, const DioDeclared *declared);

/* One operation on a property of the object, for the document or for Play. */
typedef struct {
  char *property; /* NULL if there is nothing to do. */
  DioOperation operation;
  char *path; /* Of the item afterwards, unless it is removed. */
} DioDeclaredChange;

void dio_declared_change_clear (DioDeclaredChange *change);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioDeclaredChange, dio_declared_change_clear)

/* Writes the value that it has now, with the structs around it. Where it has one that does not fit,
 * that gets the right type and length. It needs a `nap_type`. */
DioDeclaredChange dio_declarations_plan_giving (const DioDeclarations *self,
                                                const DioDeclared *declared);
/* Removes its value, with the structs that hold nothing else. It needs a `path`. */
DioDeclaredChange dio_declarations_plan_removal (const DioDeclarations *self,
                                                 const DioDeclared *declared);
/* One of these two. The label is for a button, and translated; NULL if it fits. */
const char *dio_declared_get_repair (const DioDeclared *declared);
DioDeclaredChange dio_declarations_plan_repair (const DioDeclarations *self,
                                                const DioDeclared *declared);

/* Gives a value to `name` unless it has one that fits, and returns the property that holds it, such
 * as "Uniforms/0/Uniforms/2/Value". The caller frees that. */
char *dio_edit_give_value (DioScene *scene, const DioSubject *subject, const char *name,
                           GError **error);
/* As dio_problem_get_repair () and dio_edit_repair (), for a value that does not fit its shader. */
const char *dio_problem_get_value_repair (const DioProblem *problem, DioScene *scene);
gboolean dio_edit_repair_value (const DioProblem *problem, DioScene *scene, GError **error);
/* All of an object's. `count` gets how many there were. */
gboolean dio_edit_repair_values (DioScene *scene, DioObject *object, guint *count, GError **error);

/* Sets a uniform's preview value in the material; NULL resets it. `value` is one item of it. */
gboolean dio_edit_preview_uniform (DioScene *scene, const char *material, const DioUniform *uniform,
                                   const DioValue *value, GError **error);
/* The same for the material that an object is or has, and by a uniform's name or label. */
gboolean dio_edit_preview_value (DioScene *scene, DioObject *object, const char *name,
                                 const DioValue *value, GError **error);

DIO_END_PUBLIC
