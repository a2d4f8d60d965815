/* nap::RenderableMeshComponent and nap::RenderGnomonComponent, and the base of all that draws. */
#include "components/drawing.h"

typedef struct {
  const char *material;
  DioNapSettings settings;
} MaterialInstance;

/* A gnomon describes only some of these. */
typedef struct {
  DioRenderable renderable;
  const char *mesh;
  MaterialInstance material;
  float color[4], line_width;
} RenderableMesh;

typedef struct {
  DioInstance mesh; /* Not the DioMesh, which its resource may replace in play. */
  DioSurface surface;
} State;

static const DioProperty renderable_properties[] = {
  { .name = "Visible",
    .label = N_ ("Visible"),
    .blurb = N_ ("Whether it is drawn"),
    .kind = DIO_KIND_BOOL,
    .initial = { TRUE },
    .offset = offsetof (DioRenderable, visible) },
  { 0 },
};

static const DioProperty material_members[] = {
  { .name = "Material",
    .label = N_ ("Material"),
    .blurb = N_ ("How it looks. Without one it is plain white"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_NAP_REQUIRED,
    .target = DIO_MATERIAL_TYPE_NAME,
    .offset = offsetof (MaterialInstance, material) },
  DIO_NAP_UNIFORMS_PROPERTY (MaterialInstance, DIO_PROPERTY_ADVANCED),
  DIO_NAP_SAMPLERS_PROPERTY (MaterialInstance, DIO_PROPERTY_ADVANCED),
  DIO_NAP_BLEND_PROPERTY (MaterialInstance, DIO_PROPERTY_ADVANCED, 0),
  DIO_NAP_DEPTH_PROPERTY (MaterialInstance, DIO_PROPERTY_ADVANCED, 0),
  { 0 },
};

#define LINE_WIDTH                                                                                 \
  {                                                                                                \
    .name = "LineWidth", .label = N_ ("Line Width"),                                               \
    .blurb = N_ ("The width of lines and points"), .kind = DIO_KIND_FLOAT, .initial = { 1 },       \
    .minimum = 1, .maximum = 64, .step = 0.05, .unit = "px",                                       \
    .offset = offsetof (RenderableMesh, line_width)                                                \
  }

static const DioProperty mesh_properties[] = {
  { .name = "Mesh",
    .label = N_ ("Mesh"),
    .blurb = N_ ("The shape that is drawn"),
    .kind = DIO_KIND_RESOURCE,
    .target = DIO_MESH_TYPE_NAME,
    .offset = offsetof (RenderableMesh, mesh) },
  { .name = "Color",
    .label = N_ ("Color"),
    .blurb = N_ ("Its own color in place of the material’s. White leaves the material’s"),
    .kind = DIO_KIND_COLOR,
    .flags = DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_SPARSE,
    .length = 4,
    .initial = { 1, 1, 1, 1 },
    .offset = offsetof (RenderableMesh, color) },
  { .name = "MaterialInstance",
    .label = N_ ("Material"),
    .blurb = N_ ("The material, and what this component changes of it"),
    .kind = DIO_KIND_STRUCT,
    .members = material_members,
    .size = sizeof (MaterialInstance),
    .offset = offsetof (RenderableMesh, material) },
  LINE_WIDTH,
  { 0 },
};

static const DioProperty gnomon_properties[] = {
  { .name = "Gnomon",
    .label = N_ ("Gnomon"),
    .blurb = N_ ("The three axes that are drawn"),
    .kind = DIO_KIND_RESOURCE,
    .target = "nap::GnomonMesh",
    .offset = offsetof (RenderableMesh, mesh) },
  LINE_WIDTH,
  { .name = "DepthMode",
    .label = N_ ("Depth Mode"),
    .blurb = N_ ("Whether it is hidden by what is in front, and hides what is behind"),
    .kind = DIO_KIND_ENUM,
    .initial = { 2 },
    .choices = DIO_NAP_DEPTH_MODES,
    .offset = offsetof (RenderableMesh, material.settings.depth_mode) },
  { 0 },
};

static DioNapPreview get_material (const DioScene *scene, DioInstance self, const char *link) {
  const DioInstance material =
      link != NULL ? dio_instance_follow (scene, self, link) : (DioInstance){ 0 };
  const DioSurface *surface = dio_instance_get_surface (scene, material);
  if (surface != NULL && dio_type_is_a (dio_instance_get_type (scene, material), "nap::Material"))
    return *(const DioNapPreview *) surface;
  return (DioNapPreview){ surface != NULL ? *surface : DIO_SURFACE_DEFAULT };
}

static void apply_color (DioSurface *surface, const float color[4]) {
  if (color[0] != 1 || color[1] != 1 || color[2] != 1)
    memcpy (surface->color, color, 3 * sizeof (float));
  if (color[3] < 1 && surface->blend == DIO_BLEND_OPAQUE) {
    surface->blend = DIO_BLEND_AUTO;
    surface->color[3] = 1;
  }
  surface->color[3] *= color[3];
}

static gboolean init_plain (DioScene *scene, DioInstance self, const void *data, void *memory,
                            GError **error) {
  const RenderableMesh *renderable = data;
  State *state = memory;
  DioNapPreview preview = get_material (scene, self, renderable->material.material);
  dio_nap_preview_apply (&preview, scene, self, &renderable->material.settings);
  state->mesh = dio_instance_follow (scene, self, renderable->mesh);
  state->surface = preview.surface;
  state->surface.line_width = renderable->line_width;
  return TRUE;
}

static gboolean init_mesh (DioScene *scene, DioInstance self, const void *data, void *state,
                           GError **error) {
  init_plain (scene, self, data, state, error);
  apply_color (&((State *) state)->surface, ((const RenderableMesh *) data)->color);
  return TRUE;
}

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  const State *states = span->states;
  const DioMesh *mesh = NULL;
  DioInstance resource = { 0 };
  for (guint i = 0; i < span->length; i++) {
    const RenderableMesh *renderable = span->properties[i];
    if (!renderable->renderable.visible || *renderable->mesh == '\0')
      continue;
    if (mesh == NULL || !DIO_HANDLE_EQUAL (resource, states[i].mesh)) {
      resource = states[i].mesh;
      mesh = dio_instance_get_mesh (scene, resource);
      mesh = mesh != NULL ? mesh : dio_mesh_get_stand_in ();
    }
    /* A stand-in keeps its own chequer, so that no material can hide that it is one. */
    const DioDrawable drawable = { span->instances[i], span->entities[i], mesh,
                                   mesh->stand_in ? NULL : &states[i].surface };
    dio_draw_list_add (list, &drawable);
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
  .properties = renderable_properties,
  .properties_size = sizeof (DioRenderable),
  .requires = DIO_NAMES ("nap::TransformComponent"),
};

const DioType dio_renderable_mesh_type = {
  .name = "nap::RenderableMeshComponent",
  .base = DIO_RENDERABLE_TYPE_NAME,
  .label = N_ ("Renderable Mesh"),
  .blurb = N_ ("Draws a mesh with a material"),
  .properties = mesh_properties,
  .properties_size = sizeof (RenderableMesh),
  .state_size = sizeof (State),
  .init = init_mesh,
  .draw = draw,
};

const DioType dio_render_gnomon_type = {
  .name = "nap::RenderGnomonComponent",
  .base = DIO_RENDERABLE_TYPE_NAME,
  .label = N_ ("Renderable Gnomon"),
  .blurb = N_ ("Draws its entity’s axes in red, green and blue"),
  .icon = "dio-axes-local-symbolic",
  .properties = gnomon_properties,
  .properties_size = sizeof (RenderableMesh),
  .state_size = sizeof (State),
  .init = init_plain,
  .draw = draw,
};
