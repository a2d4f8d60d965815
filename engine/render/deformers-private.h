/* Skins and morph targets. The vertex shader bends the meshes, so instances in different poses are
 * still one draw call. The processor does the same only for the few that a query looks at, and for
 * a scene's own shaders. */
#pragma once

#include "render/draw-list-private.h"

typedef struct {
  float joint, weight;
} DioInfluence;

typedef struct {
  const float *positions, *normals; /* Three for each vertex, or NULL. */
  DioBounds reach;                  /* Around `positions`. */
} DioMorphTarget;

/* What a mesh's streams say of how it bends. It borrows from the mesh. */
struct DioDeformable {
  const DioMesh *mesh;
  guint n_joints;           /* One more than the highest that has weight; 0 without a skin. */
  guint n_influences;       /* For each vertex. */
  DioInfluence *influences; /* The weights of a vertex add up to 1, and those of 0 come last. */
  DioBounds *joint_bounds;  /* Around the vertices that each joint moves. */
  guint n_targets;
  DioMorphTarget *targets;
};

/* One texel, as the shader reads it. */
typedef struct {
  float target, weight, unused[2];
} DioMorph;

/* How one entity bends its meshes at present. */
typedef struct {
  DioMorph *morphs;  /* Those whose weight is not 0. */
  DioAffine *joints; /* From the mesh to where its items are placed. */
  guint n_morphs, n_joints;
  guint first_texel;
} DioDeformation;

/* deformable.c. A quick answer by the names of its streams. */
gboolean dio_mesh_may_bend (const DioMesh *mesh);
/* The caller owns it. NULL for a mesh that does not bend. */
DioDeformable *dio_deformable_new (const DioMesh *mesh);
void dio_deformable_free (DioDeformable *deformable);
/* Whether the mesh has a skin, and the deformation all of its joints. */
gboolean dio_deformable_is_skinned (const DioDeformable *deformable,
                                    const DioDeformation *deformation);
/* Around the bent mesh, at a cost that does not depend on its vertices. */
DioBounds dio_deformable_measure (const DioDeformable *deformable,
                                  const DioDeformation *deformation);
/* Bends the positions and normals in a copy of the mesh's vertices. */
void dio_deformable_bend (const DioDeformable *deformable, const DioDeformation *deformation,
                          DioVertex *vertices);

/* deformers.c. The first three need a list that has `deformers`. */
void dio_deformers_free (DioDeformers *deformers);
void dio_draw_list_drop_deformers (DioDrawList *list, guint32 instance_slot);
/* Brings the deformations up to date, and places their items. */
void dio_draw_list_deform (DioDrawList *list);
/* For an item that has a deformable. TRUE if the next dio_draw_list_deform () will place it. */
gboolean dio_draw_list_doubt_deformation (DioDrawList *list, guint item);
/* NULL for an item that is not bent. Borrowed until the list next changes. */
const DioDeformation *dio_draw_list_get_deformation (const DioDrawList *list, guint item);
/* Bends an item for good, by a copy of the deformation. */
void dio_draw_list_freeze (DioDrawList *list, guint item, const DioDeformation *deformation);
/* Those of the item's mesh, bent. Borrowed until the next call. */
const DioVertex *dio_draw_list_get_vertices (const DioDrawList *list, guint item);
/* For the shader: four floats for each texel of all deformations, which `texels` gets unless it is
 * NULL. Returns their number. */
guint dio_draw_list_write_deformations (const DioDrawList *list, float *texels);
/* For an item that has a deformable: what the shader gets in place of its cell. */
void dio_draw_list_locate_deformation (const DioDrawList *list, guint item, guint16 numbers[4]);
/* The bent vertices of the item that has those numbers, or NULL if it is not bent. Borrowed as for
 * dio_draw_list_get_vertices (). */
const DioVertex *dio_draw_list_find_vertices (const DioDrawList *list,
                                              const DioDeformable *deformable,
                                              const guint16 numbers[4]);
