#include "assets/recipe-internal.h"

#include "assets/assets-private.h"

static DioMeshRecipe *get_recipe (const DioMeshState *state) {
  return state != NULL ? state->reserved[0] : NULL;
}

static guint64 count_bytes (const DioMeshRecipe *recipe) {
  return dio_mesh_count_bytes (recipe->n_vertices, recipe->n_indices);
}

static DioMeshState *get_state (const DioScene *scene, DioInstance instance) {
  dio_instance_demand (scene, instance);
  return dio_instance_get_state_as (scene, instance, DIO_MESH_TYPE_NAME);
}

gboolean dio_mesh_state_defer (DioMeshState *state, const DioMeshRecipe *recipe, gsize size,
                               GError **error) {
  if (!dio_mesh_check_counts (recipe->n_vertices, recipe->n_indices, error))
    return FALSE;
  state->reserved[0] = g_memdup2 (recipe, size);
  return TRUE;
}

static void release_claim (DioMeshRecipe *recipe) {
  if (recipe != NULL && recipe->claimed) {
    dio_budget_refund (count_bytes (recipe));
    recipe->claimed = FALSE;
  }
}

void dio_mesh_state_clear (DioMeshState *state) {
  release_claim (get_recipe (state));
  g_clear_pointer (&state->reserved[0], g_free);
  g_clear_pointer (&state->mesh, dio_mesh_unref);
}

gboolean dio_instance_claim_mesh (const DioScene *scene, DioInstance instance, GError **error) {
  DioMeshRecipe *recipe = get_recipe (get_state (scene, instance));
  if (recipe == NULL || recipe->claimed)
    return TRUE;
  if (!dio_instance_claim_mesh (scene, recipe->source, error) ||
      !dio_budget_check (count_bytes (recipe), error))
    return FALSE;
  dio_budget_spend (count_bytes (recipe));
  recipe->claimed = TRUE;
  return TRUE;
}

guint64 dio_instance_count_vertices (const DioScene *scene, DioInstance instance) {
  const DioMeshState *state = get_state (scene, instance);
  if (get_recipe (state) != NULL)
    return get_recipe (state)->n_vertices;
  return state != NULL && state->mesh != NULL ? state->mesh->n_vertices : 0;
}

DioMesh *dio_instance_sketch_mesh (const DioScene *scene, DioInstance instance, guint detail) {
  const DioMeshState *state = get_state (scene, instance);
  const DioMeshRecipe *recipe = get_recipe (state);
  if (recipe != NULL)
    return recipe->make (recipe, scene, detail, NULL);
  return state != NULL && state->mesh != NULL ? dio_mesh_ref (state->mesh) : NULL;
}

const DioMesh *dio_instance_get_mesh (const DioScene *scene, DioInstance instance) {
  DioMeshState *state = get_state (scene, instance);
  DioMeshRecipe *recipe = get_recipe (state);
  if (recipe == NULL)
    return state != NULL ? state->mesh : NULL;
  release_claim (recipe);
  const DioMesh *made = recipe->make (recipe, scene, DIO_FULL_DETAIL, NULL);
  dio_mesh_state_clear (state);
  state->mesh = made != NULL ? made : dio_mesh_ref (dio_mesh_get_stand_in ());
  return state->mesh;
}
