/* A generated mesh is made when it is first asked for, so that one that nothing draws is free. */
#pragma once

#include "../assets/mesh.h"

DIO_BEGIN_PUBLIC

/* In place of a number of divisions: as many as the properties say. */
#define DIO_FULL_DETAIL G_MAXUINT

/* A type puts this first in a struct with what else `make` needs. */
typedef struct DioMeshRecipe DioMeshRecipe;
struct DioMeshRecipe {
  guint64 n_vertices, n_indices;
  /* With at most `detail` divisions each way. The caller owns the mesh. */
  DioMesh *(*make) (const DioMeshRecipe *recipe, const DioScene *scene, guint detail,
                    GError **error);
  DioInstance source; /* A mesh that it is made from, or { 0 }. */
  gboolean claimed;
};

/* For `init`, in place of storing a mesh. Copies the `size` bytes of the struct. Fails if one mesh
 * may not be that large. */
gboolean dio_mesh_state_defer (DioMeshState *state, const DioMeshRecipe *recipe, gsize size,
                               GError **error);
/* Drops its mesh or its recipe. */
void dio_mesh_state_clear (DioMeshState *state);

/* For the `init` of what will ask for the mesh: counts it against the budget without making it, so
 * that a scene that is too large is refused before the memory is spent. */
gboolean dio_instance_claim_mesh (const DioScene *scene, DioInstance instance, GError **error);
/* Without making it; 0 if it is no mesh. */
guint64 dio_instance_count_vertices (const DioScene *scene, DioInstance instance);
/* The mesh if it has been made, and otherwise one with at most `detail` divisions, which is not
 * kept. NULL if it is no mesh. The caller owns it. */
DioMesh *dio_instance_sketch_mesh (const DioScene *scene, DioInstance instance, guint detail);

/* Whether all numbers of the vertex are finite. */
gboolean dio_vertex_check (const DioVertex *vertex, GError **error);

DIO_END_PUBLIC
