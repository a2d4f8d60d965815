#include "render/thumbnail.h"

#include "assets/assets-private.h"
#include "assets/recipe-internal.h"
#include "libraries/models-internal.h"
#include "render/deformers-private.h"
#include "render/passes-internal.h"

#define FIELD_OF_VIEW 18
#define LEAST_DETAIL 64
/* Above this many vertices in all, the picture is fitted to boxes. */
#define MOST_VERTICES 500000

gboolean dio_object_has_thumbnail (const DioObject *object) {
  return dio_object_get_role (object) == DIO_ROLE_ENTITY ||
         dio_object_get_model_root (object) != NULL ||
         dio_object_is_a (object, DIO_MESH_TYPE_NAME) ||
         dio_object_is_a (object, DIO_MATERIAL_TYPE_NAME) ||
         dio_object_is_a (object, DIO_IMAGE_TYPE_NAME);
}

static DioImage *refuse (const DioObject *object, GError **error) {
  return dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("“%s” has nothing to show"),
                        dio_object_get_id (object));
}

static DioImage *frame_image (const DioImage *image, guint size) {
  const guint longest = MAX (image->width, image->height);
  g_autoptr (DioImage) fitted = dio_image_resize (image, MAX (image->width * size / longest, 1),
                                                  MAX (image->height * size / longest, 1));
  const gsize left = (size - fitted->width) / 2, top = (size - fitted->height) / 2;
  guint8 *pixels = g_malloc0_n ((gsize) size * size, 4);
  for (gsize y = 0; y < fitted->height; y++)
    memcpy (pixels + ((top + y) * size + left) * 4, fitted->pixels + y * fitted->width * 4,
            (gsize) fitted->width * 4);
  return dio_image_new_take (pixels, size, size);
}

/* What a material is shown on. */
static DioMesh *make_ball (void) {
  enum {
    SIDE = 33
  };
  g_autofree DioVertex *vertices = g_new (DioVertex, SIDE * SIDE);
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 i = 0; i < SIDE * SIDE; i++) {
    const guint row = i / SIDE, column = i % SIDE;
    const float u = column / (SIDE - 1.0F), v = row / (SIDE - 1.0F), ring = sinf (GLM_PIf * v);
    const float x = -ring * sinf (2 * GLM_PIf * u), z = -ring * cosf (2 * GLM_PIf * u);
    const float y = -cosf (GLM_PIf * v);
    const guint32 quad[] = { i, i + 1, i + SIDE, i + SIDE, i + 1, i + SIDE + 1 };
    vertices[i] = (DioVertex){ { x, y, z }, { 1, 1, 1, 1 }, { x, y, z }, { 2 * u, v } };
    if (row < SIDE - 1 && column < SIDE - 1)
      g_array_append_vals (indices, quad, G_N_ELEMENTS (quad));
  }
  return dio_mesh_new (
      &(DioMesh){ vertices, (const guint32 *) indices->data, SIDE * SIDE, indices->len }, NULL);
}

/* Around everything, along the axes of the camera of `view`. */
static DioBounds measure (const DioDrawList *list, const DioView *view) {
  float inverse[16];
  DioBounds bounds = DIO_BOUNDS_EMPTY;
  guint64 budget = MOST_VERTICES;
  dio_matrix_invert_rigid (view->camera, inverse);
  const DioAffine to_camera = dio_affine_from_matrix (inverse);
  for (guint i = 0; i < list->items->len; i++) {
    const DioBatch *batch = dio_draw_list_get_item (list, i)->batch;
    if (batch == NULL)
      continue;
    const DioMesh *mesh = batch->look.mesh;
    const DioPlacement placement = dio_draw_list_place (list, i, view);
    const DioAffine seen = dio_affine_multiply (&to_camera, &placement.world);
    const DioDeformation *deformation = dio_draw_list_get_deformation (list, i);
    const DioBounds own = deformation != NULL
                              ? dio_deformable_measure (batch->deformable, deformation)
                              : mesh->bounds;
    const DioBounds box = dio_bounds_transform (&own, &seen);
    if (mesh->n_vertices > budget || dio_bounds_is_empty (&box)) {
      dio_bounds_add (&bounds, &box);
      continue;
    }
    budget -= mesh->n_vertices;
    const DioVertex *vertices = dio_draw_list_get_vertices (list, i);
    for (guint vertex = 0; vertex < mesh->n_vertices; vertex++) {
      float point[3];
      dio_affine_apply (&seen, vertices[vertex].position, point);
      dio_bounds_add_point (&bounds, point);
    }
  }
  return bounds;
}

static DioImage *photograph (DioOffscreen *offscreen, DioDrawList *list, const DioObject *object,
                             guint size, float turn, GError **error) {
  dio_draw_list_update (list);
  if (offscreen == NULL || dio_bounds_is_empty (&list->bounds))
    return refuse (object, error);
  DioView view = dio_view_new_framing (&list->bounds, NULL, size, size);
  vec3 direction = { -view.camera[8], -view.camera[9], -view.camera[10] };
  glm_vec3_rotate (direction, glm_rad (-turn), GLM_YUP);
  dio_matrix_look (GLM_VEC3_ZERO, direction, view.camera);
  const DioBounds bounds = measure (list, &view);
  if (dio_bounds_is_empty (&bounds))
    return refuse (object, error);
  view = dio_view_new_fitted (&bounds, view.camera, FIELD_OF_VIEW, size, size);
  DioEnvironment studio = dio_environment_get_default ();
  studio.ambient_intensity = 0.36F;
  const DioRenderOptions options = { .environment = &studio,
                                     .clear_background = TRUE,
                                     .no_shadows = TRUE };
  return dio_offscreen_render (offscreen, list, &view, &options, NULL, error);
}

static DioDrawList *list_resource (const DioScene *scene, DioInstance resource, guint size,
                                   gboolean shaders_off) {
  g_autoptr (DioMesh) mesh = dio_instance_sketch_mesh (scene, resource, MAX (size, LEAST_DETAIL));
  const DioSurface *surface = dio_instance_get_surface (scene, resource);
  DioDrawList *list = dio_draw_list_new (NULL);
  dio_draw_list_set_shaders_off (list, shaders_off);
  if (mesh != NULL) {
    /* A grey that shows on light and on dark. */
    DioSurface plain = DIO_SURFACE_DEFAULT;
    glm_vec3_fill (plain.color, mesh->primitive == DIO_PRIMITIVE_TRIANGLES ? 0.8F : 0.62F);
    plain.line_width = MAX (size / 48.0F, 1.5F);
    plain.flags = DIO_SURFACE_TWO_SIDED;
    dio_draw_list_add (list, &(DioDrawable){ .mesh = mesh, .surface = &plain });
  } else if (surface != NULL) {
    g_autoptr (DioMesh) ball = make_ball ();
    DioSurface repeated = *surface;
    repeated.flags &= ~DIO_SURFACE_CLAMP;
    dio_draw_list_add (list, &(DioDrawable){ .mesh = ball, .surface = &repeated });
  }
  return list;
}

/* An instance that the scene has already spares making another scene. */
static DioEntity find_plain_instance (const DioScene *scene, const DioObject *template) {
  g_autoptr (GArray) entities = dio_scene_list_entities (scene, template);
  for (guint i = 0; i < entities->len; i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    if (!dio_entity_is_overridden (scene, entity))
      return entity;
  }
  return (DioEntity){ 0 };
}

static DioImage *render (DioOffscreen *offscreen, DioScene *scene, DioObject *object, guint size,
                         float turn, gboolean shaders_off, GError **error) {
  g_return_val_if_fail (size > 0 && size <= DIO_MAX_IMAGE_SIDE, NULL);
  DioObject *root = dio_object_get_model_root (object);
  object = root != NULL ? root : object;
  if (dio_object_get_role (object) != DIO_ROLE_ENTITY) {
    const DioInstance resource = dio_scene_find_resource (scene, object);
    const DioImage *image = dio_instance_get_image (scene, resource);
    if (image != NULL)
      return frame_image (image, size);
    g_autoptr (DioDrawList) list = list_resource (scene, resource, size, shaders_off);
    return photograph (offscreen, list, object, size, turn, error);
  }
  DioEntity entity = find_plain_instance (scene, object);
  g_autoptr (DioScene) alone = NULL;
  if (!DIO_HANDLE_IS_SET (entity)) {
    scene = alone = dio_scene_new (dio_scene_get_document (scene), object);
    entity = dio_scene_get_root (scene);
  }
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  list->only = entity;
  dio_draw_list_set_shaders_off (list, shaders_off);
  return photograph (offscreen, list, object, size, turn, error);
}

DioImage *dio_thumbnail_render (DioOffscreen *offscreen, DioScene *scene, DioObject *object,
                                guint size, float turn, GError **error) {
  return render (offscreen, scene, object, size, turn, FALSE, error);
}

DioImage *dio_thumbnail_render_shaders_off (DioOffscreen *offscreen, DioScene *scene,
                                            DioObject *object, guint size) {
  return render (offscreen, scene, object, size, 0, TRUE, NULL);
}
