/* nap::RenderableComponent, the base of all that draws. Its hooks serve the types that only a
 * definition describes: NAP's sky box, the passes that have a material, and a project's own. */
#include "assets/canvas-internal.h"
#include "components/drawing.h"
#include "shaders/instances-internal.h"
#include "shaders/settings-internal.h"
#include "types/type-set-internal.h"

#define MOST_LINKS 16U

static const DioProperty properties[] = {
  { .name = "Visible",
    .label = N_ ("Visible"),
    .blurb = N_ ("Whether it is drawn"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (DioRenderable, visible) },
  { 0 },
};

static const DioSurface *get_surface (const DioScene *scene, const DioValue *value) {
  const char *id = dio_value_get_string (dio_value_lookup (value, "MaterialInstance/Material"));
  return dio_instance_get_surface (scene, dio_scene_find_resource_by_id (scene, id));
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  if (!dio_type_is_described (dio_instance_get_type (scene, self)))
    return TRUE;
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  const DioSurface *surface = get_surface (scene, value);
  if (surface != NULL && surface->shading != NULL)
    dio_instance_check_shading (scene, self, surface->shading);
  return TRUE;
}

/* A type that has no hooks of its own reads its properties anew. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  const DioType *type = dio_instance_get_type (scene, self);
  return type->init == init && type->start == NULL;
}

static void draw_sky_box (DioScene *scene, DioInstance self, DioDrawList *list) {
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  const DioImageState *cube = dio_instance_get_texture (
      scene, dio_scene_find_resource_by_id (scene, dio_value_find_text (value, "CubeTexture")));
  const DioShader *shader = dio_shader_get_built_in ("SKY", NULL);
  if (shader == NULL || cube == NULL || cube->image == NULL || cube->image->canvas == NULL ||
      !cube->image->canvas->cube)
    return;
  g_autoptr (DioShading) shading = dio_shading_new (shader);
  double color[16] = { 1, 1, 1 }, opacity[16] = { 1 };
  dio_value_get_numbers (dio_value_get_member (value, "Color"), color);
  dio_value_get_numbers (dio_value_get_member (value, "Opacity"), opacity);
  dio_shading_set_named (shading, "UBO/color", color);
  dio_shading_set_named (shading, "UBO/alpha", opacity);
  DioSampling sampling = DIO_SAMPLING_DEFAULT;
  sampling.mipmaps = cube->mipmaps;
  dio_shading_set_texture (shading, 0, cube->image, sampling);
  shading->blend = dio_value_find_choice (value, "BlendMode", DIO_NAP_BLEND_NAMES, DIO_NAP_OPAQUE);
  shading->depth = DIO_NAP_DEPTH_READ_WRITE;
  shading->is_backdrop = TRUE;
  g_autoptr (DioMesh) triangle = dio_mesh_new_blank (3, DIO_PRIMITIVE_TRIANGLES);
  DioSurface surface = DIO_SURFACE_DEFAULT;
  surface.flags = DIO_SURFACE_NO_SHADOW;
  surface.shading = shading;
  dio_draw_list_add (
      list, &(DioDrawable){ self, dio_instance_get_entity (scene, self), triangle, &surface });
}

/* Follows only what does nothing here, such as the compute component that would bend a line. */
static const DioMesh *find_linked_mesh (const DioScene *scene, DioInstance from, guint steps) {
  g_autoptr (GArray) links = dio_instance_list_links (scene, from);
  const DioMesh *mesh = NULL;
  const guint n_links = MIN (links->len, MOST_LINKS);
  for (guint i = 0; i < 2 * n_links && mesh == NULL; i++) {
    const DioInstance target =
        g_array_index (links, DioLink, i < n_links ? i : i - n_links).instance;
    const DioType *type = dio_instance_get_type (scene, target);
    if (i < n_links)
      mesh = dio_instance_get_mesh (scene, target);
    else if (steps > 1 && type != NULL && dio_type_is_described (type) &&
             dio_type_get_behavior (type) == NULL)
      mesh = find_linked_mesh (scene, target, steps - 1);
  }
  return mesh;
}

/* A project's own renderable stands in as the nearest mesh that it leads to, with its material. */
static void draw_stand_in (DioScene *scene, DioInstance self, DioDrawList *list) {
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  const DioSurface *material =
      dio_value_get_member (value, "OutputTexture") == NULL ? get_surface (scene, value) : NULL;
  const DioMesh *mesh = material != NULL ? find_linked_mesh (scene, self, 3) : NULL;
  if (mesh == NULL)
    return;
  DioSurface surface = *material;
  g_autoptr (DioShading) shading =
      surface.shading != NULL ? dio_shading_copy (surface.shading) : NULL;
  if (shading != NULL)
    dio_settings_apply (&(DioSettings){ shading, scene },
                        dio_value_get_member (value, "MaterialInstance"), "MaterialInstance");
  surface.shading = shading;
  surface.line_width =
      (float) MAX (dio_value_get_number (dio_value_get_member (value, "LineWidth")), 1);
  dio_draw_list_add (list,
                     &(DioDrawable){ self, dio_instance_get_entity (scene, self), mesh, &surface });
}

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  for (guint i = 0; i < span->length; i++) {
    if (!((const DioRenderable *) span->properties[i])->visible)
      continue;
    if (dio_type_is_a (span->type, "nap::RenderSkyBoxComponent"))
      draw_sky_box (scene, span->instances[i], list);
    else if (dio_type_get_source (span->type) != NULL)
      draw_stand_in (scene, span->instances[i], list);
  }
}

const DioType dio_renderable_type = {
  .name = DIO_RENDERABLE_TYPE_NAME,
  .label = N_ ("Renderable"),
  .blurb = N_ ("Something that is drawn"),
  .category = N_ ("Drawing"),
  .icon = "dio-mesh-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_ABSTRACT,
  .properties = properties,
  .properties_size = sizeof (DioRenderable),
  .init = init,
  .changed = changed,
  .draw = draw,
};
