/* The entities that the Add menu and drops make. These edit the document, but put nothing into a
 * scene; call them inside a step. They return the new template, borrowed. In a file for NAP they
 * are made of NAP's types. */
#pragma once

#include "../assets/model.h"

DIO_BEGIN_PUBLIC

#define DIO_MESH_RENDERER_TYPE_NAME "nap::RenderableMeshComponent"

typedef enum {
  DIO_TURN_NONE,
  DIO_TURN_LIE,   /* Its +Z points out of the surface. */
  DIO_TURN_FACE,  /* Its +Z points along the axis that is nearest to the viewer. */
  DIO_TURN_AHEAD, /* It looks where the viewer looks. */
  DIO_TURN_DOWN,
  DIO_TURN_SUN,
} DioTurn;

typedef struct {
  const char *name;
  const char *id;               /* Marked with N_(). */
  const char *mesh, *component; /* Type names, or NULL. */
  struct {
    const char *property, *json;
  } setting;   /* Of the mesh if there is one, or else of the component. */
  float shade; /* How much darker than white the mesh is. */
  DioTurn turn;
  float lift; /* Away from the surface, for what draws nothing. */
} DioRecipe;

const DioRecipe *dio_recipe_find (const char *name);
/* With commas. The caller frees it. */
char *dio_recipes_list_names (void);
gboolean dio_recipe_is_in_nap (const DioRecipe *recipe);
/* `id` is the entity's, or NULL. */
DioObject *dio_recipe_make (const DioRecipe *recipe, DioDocument *document, const char *id,
                            GError **error);

/* An entity named after `stem` that shows a mesh or an image. */
DioObject *dio_make_mesh_entity (DioDocument *document, const char *stem, DioObject *mesh,
                                 GError **error);
DioObject *dio_make_image_entity (DioDocument *document, const char *stem, DioObject *image,
                                  GError **error);
/* One that plays a sound. In a file for NAP, which has no such component, NULL without an error. */
DioObject *dio_make_sound_entity (DioDocument *document, const char *stem, DioObject *sound,
                                  GError **error);
/* A screen that shows and sounds what a player plays, in the shape of the video at `path`. */
DioObject *dio_make_video_entity (DioDocument *document, const char *stem, DioObject *player,
                                  const char *path, GError **error);
/* The root of the model at `path`, as a base. It reads the file unless that was done lately. */
DioObject *dio_make_model_entity (DioDocument *document, const char *path, GError **error);
/* One whose mesh is all of a model file. `model` is what the file holds, or NULL. */
DioObject *dio_make_geometry_entity (DioDocument *document, const char *path, const DioModel *model,
                                     GError **error);

DIO_END_PUBLIC
