#pragma once

#include "edits/edits-private.h"
#include "edits/nap-internal.h"

#define DIO_OWN_MATERIAL_TYPE "dio::Material"
/* The block in which the built-in shaders, and by custom all others, keep their uniforms. */
#define DIO_UNIFORM_BLOCK "UBO"

/* nap-repairs.c */
/* Writes in NAP's form what the problem is about, where that loses nothing. FALSE if it has none.
 */
gboolean dio_problem_respell (const DioProblem *problem);
/* Whether giving an instance a template of its own would avoid the problem. */
gboolean dio_problem_is_of_override (const DioProblem *problem);

/* nap-overrides.c */
/* Moves a template's overrides to the scene entries above its instances. */
gboolean dio_template_can_hand_over (const DioObject *entity);
void dio_template_hand_over (DioObject *entity);
/* Writes the link at `path` of a component or an override's value as a relative path. */
gboolean dio_object_can_respell_link (DioObject *object, const char *path);
void dio_object_respell_link (DioObject *object, const char *path);

/* nap-material.c */
/* A uniform, a struct of them or a sampler, with a fresh ID. `owner` and `name` tell it apart. The
 * caller owns it. */
DioValue *dio_document_new_shader_input (DioDocument *document, const char *type_name,
                                         const char *owner, const char *name);
/* The built-in shaders that new materials get. Finding one takes a pass over all resources, so many
 * conversions in a row share this. */
typedef struct {
  gboolean has_lights;
  const DioObject *found[2][2]; /* By whether it is lit, and whether it has a texture. */
} DioShaderChoice;

/* Lit ones only in a project that has NAP's lights. */
DioShaderChoice dio_document_choose_shaders (DioDocument *document);
/* Turns a dio::Material into a nap::Material with the same ID, and notes what is lost. */
gboolean dio_material_convert (DioObject *material, DioShaderChoice *shaders, GError **error);
