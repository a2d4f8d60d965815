/* Finds and measures the meshes that a collider fits. */
#include "form.h"

#define SHARED_KEY "dio-physics-fitter"

static GHashTable *new_table (GDestroyNotify free_value) {
  return g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                free_value);
}

Fitter fitter_new (DioScene *scene) {
  return (Fitter){ scene, new_table (g_free), new_table ((GDestroyNotify) shape_unref) };
}

void fitter_clear (Fitter *fitter) {
  g_clear_pointer (&fitter->fits, g_hash_table_unref);
  g_clear_pointer (&fitter->shapes, g_hash_table_unref);
  g_clear_pointer (&fitter->apart, g_hash_table_unref);
}

static gboolean is_unused (gpointer key, gpointer shape, gpointer data) {
  return !shape_is_shared (shape);
}

void fitter_prune (Fitter *fitter) {
  const guint most = 2 * fitter->n_kept + 8;
  if (g_hash_table_size (fitter->shapes) <= most && g_hash_table_size (fitter->fits) <= most + 1000)
    return;
  g_hash_table_foreach_remove (fitter->shapes, is_unused, NULL);
  g_hash_table_remove_all (fitter->fits);
  fitter->n_kept = g_hash_table_size (fitter->shapes);
}

static void free_shared (gpointer fitter) {
  fitter_clear (fitter);
  g_free (fitter);
}

Fitter *fitter_get_shared (DioScene *scene) {
  Fitter *fitter = dio_scene_get_data (scene, SHARED_KEY);
  if (fitter == NULL) {
    fitter = g_new (Fitter, 1);
    *fitter = fitter_new (scene);
    dio_scene_set_data (scene, SHARED_KEY, fitter, free_shared);
  }
  fitter_prune (fitter);
  return fitter;
}

static gboolean is_apart (const Fitter *fitter, DioEntity entity, DioEntity top) {
  const DioScene *scene = fitter->scene;
  return dio_entity_is_spawned (scene, entity) != dio_entity_is_spawned (scene, top) ||
         DIO_HANDLE_IS_SET (dio_entity_find_component (scene, entity, DIO_COLLIDER_TYPE_NAME)) ||
         DIO_HANDLE_IS_SET (dio_entity_find_component (scene, entity, DIO_CHARACTER_TYPE_NAME)) ||
         (fitter->apart != NULL &&
          g_hash_table_contains (fitter->apart, GUINT_TO_POINTER (entity.slot)));
}

static void add_piece (GArray *pieces, const DioMesh *mesh, DioInstance source, mat4s matrix) {
  Piece piece = { mesh, source };
  memcpy (piece.matrix, matrix.raw, sizeof piece.matrix);
  g_array_append_val (pieces, piece);
}

static void add_pieces (const Fitter *fitter, DioEntity entity, DioEntity top, Reach reach,
                        GArray *pieces) {
  const DioScene *scene = fitter->scene;
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance source = dio_entity_get_component (scene, entity, i);
    const DioMesh *mesh = dio_renderable_get_mesh (scene, source);
    if (mesh == NULL || mesh->primitive != DIO_PRIMITIVE_TRIANGLES || mesh->n_indices == 0 ||
        !dio_instance_is_active (scene, source))
      continue;
    mat4s skin;
    const DioEntity figure = dio_entity_get_skin_space (scene, entity, (float *) skin.raw);
    add_piece (pieces, mesh, source,
               DIO_HANDLE_IS_SET (figure) ? glms_mat4_mul (get_matrix_to (scene, figure, top), skin)
                                          : get_matrix_to (scene, entity, top));
  }
  for (guint i = 0; reach == REACH_BELOW && i < dio_entity_get_n_children (scene, entity); i++) {
    const DioEntity child = dio_entity_get_child (scene, entity, i);
    if (DIO_HANDLE_IS_SET (child) && !is_apart (fitter, child, top))
      add_pieces (fitter, child, top, reach, pieces);
  }
}

GArray *form_list_points (const Form *form, mat4s outer, gboolean as_triangles) {
  GArray *points = g_array_new (FALSE, FALSE, sizeof (vec3s));
  for (guint i = 0; i < form->pieces->len; i++) {
    const Piece *piece = &g_array_index (form->pieces, Piece, i);
    const DioMesh *mesh = piece->mesh;
    const mat4s matrix = glms_mat4_mul (outer, load_matrix (piece->matrix));
    const gboolean is_reversed = (glms_mat4_det (matrix) < 0) != (mesh->cull == DIO_CULL_FRONT);
    const guint first = points->len, length = as_triangles ? mesh->n_indices : mesh->n_vertices;
    g_array_set_size (points, first + length);
    for (guint j = 0; j < length; j++) {
      const guint index = !as_triangles ? j : mesh->indices[is_reversed ? length - 1 - j : j];
      g_array_index (points, vec3s, first + j) =
          glms_mat4_mulv3 (matrix, load_vector (mesh->vertices[index].position), 1);
    }
  }
  return points;
}

guint64 form_count_triangles (const Form *form) {
  guint64 count = 0;
  for (guint i = 0; i < form->pieces->len; i++)
    count += g_array_index (form->pieces, Piece, i).mesh->n_indices / 3;
  return count;
}

/* By how much of their bounds the triangles enclose or cover, so a room seen from within is no box.
 */
static ShapeKind find_likeness (const Form *form, Fit *fit) {
  g_autoptr (GArray) points = form_list_points (form, GLMS_MAT4_IDENTITY, TRUE);
  const float longest = glms_vec3_max (fit->half);
  vec3s scale;
  for (guint axis = 0; axis < 3; axis++)
    scale.raw[axis] = fit->half.raw[axis] > 1e-5F * longest ? 1 / fit->half.raw[axis] : 0;
  double volume = 0, area[3] = { 0 };
  gboolean is_round = TRUE;
  for (guint i = 0; i < points->len; i += 3) {
    vec3s corners[3];
    for (guint j = 0; j < 3; j++) {
      corners[j] =
          glms_vec3_mul (glms_vec3_sub (g_array_index (points, vec3s, i + j), fit->center), scale);
      is_round &= fabsf (glms_vec3_norm (corners[j]) - 1) < 0.04F;
    }
    const vec3s normal = glms_vec3_cross (glms_vec3_sub (corners[1], corners[0]),
                                          glms_vec3_sub (corners[2], corners[0]));
    volume += glms_vec3_dot (normal, corners[0]) / 6;
    for (guint axis = 0; axis < 3; axis++)
      area[axis] += normal.raw[axis] / 2;
  }
  for (guint axis = 0; axis < 3; axis++) {
    if (scale.raw[axis] != 0)
      continue;
    fit->front.raw[axis] = area[axis] < 0 ? -1 : 1;
    return fabs (fabs (area[axis]) - 4) < 0.001 ? SHAPE_BOX : SHAPE_AUTO;
  }
  return fabs (volume - 8) < 0.001  ? SHAPE_BOX
         : is_round && volume > 3.8 ? SHAPE_SPHERE
                                    : SHAPE_AUTO;
}

static Fit measure (const Form *form) {
  vec3s min = glms_vec3_broadcast (INFINITY), max = glms_vec3_broadcast (-INFINITY);
  gboolean is_finite = TRUE;
  for (guint i = 0; i < form->pieces->len; i++) {
    const Piece *piece = &g_array_index (form->pieces, Piece, i);
    const mat4s matrix = load_matrix (piece->matrix);
    for (guint j = 0; j < piece->mesh->n_vertices; j++) {
      const vec3s point =
          glms_mat4_mulv3 (matrix, load_vector (piece->mesh->vertices[j].position), 1);
      is_finite &= are_finite (point.raw, 3);
      min = glms_vec3_minv (min, point);
      max = glms_vec3_maxv (max, point);
    }
  }
  if (!is_finite)
    return (Fit){ .half = glms_vec3_broadcast (INFINITY) };
  Fit fit = { glms_vec3_center (min, max), glms_vec3_scale (glms_vec3_sub (max, min), 0.5F) };
  if (form_count_triangles (form) <= MOST_TRIANGLES)
    fit.likeness = find_likeness (form, &fit);
  return fit;
}

GBytes *form_make_key (const Form *form, gconstpointer more, gsize size) {
  GByteArray *key = g_byte_array_append (g_byte_array_new (), more, size);
  for (guint i = 0; form != NULL && i < form->pieces->len; i++) {
    const Piece *piece = &g_array_index (form->pieces, Piece, i);
    g_byte_array_append (key, (const guint8 *) &piece->mesh->serial, sizeof piece->mesh->serial);
    g_byte_array_append (key, (const guint8 *) piece->matrix, sizeof piece->matrix);
  }
  return g_byte_array_free_to_bytes (key);
}

Form form_new (Fitter *fitter, DioEntity entity, Reach reach) {
  Form form = { g_array_new (FALSE, FALSE, sizeof (Piece)) };
  if (reach != REACH_NOTHING)
    add_pieces (fitter, entity, entity, reach, form.pieces);
  form.is_bare = form.pieces->len == 0;
  if (form.is_bare)
    add_piece (form.pieces, dio_mesh_get_stand_in (), (DioInstance){ 0 }, GLMS_MAT4_IDENTITY);
  g_autoptr (GBytes) key = form_make_key (&form, NULL, 0);
  const Fit *known = g_hash_table_lookup (fitter->fits, key);
  form.fit = known != NULL ? *known : measure (&form);
  if (known == NULL)
    g_hash_table_insert (fitter->fits, g_steal_pointer (&key),
                         g_memdup2 (&form.fit, sizeof form.fit));
  return form;
}

void form_clear (Form *form) {
  g_clear_pointer (&form->pieces, g_array_unref);
}

gboolean form_of_collider (Fitter *fitter, DioEntity entity, const Collider *collider, Form *form) {
  *form = form_new (fitter, entity, collider->fits ? REACH_BELOW : REACH_NOTHING);
  if (!form->is_bare || !collider->fits)
    return TRUE;
  for (guint i = 0; i < dio_entity_get_n_children (fitter->scene, entity); i++) {
    const DioEntity child = dio_entity_get_child (fitter->scene, entity, i);
    if (DIO_HANDLE_IS_SET (child) && DIO_HANDLE_IS_SET (dio_entity_find_component_below (
                                         fitter->scene, child, DIO_COLLIDER_TYPE_NAME)))
      return FALSE;
  }
  return TRUE;
}
