/* nap::RenderableMeshComponent and nap::RenderGnomonComponent. */
#include "assets/recipe-internal.h"
#include "components/drawing.h"
#include "shaders/instances-internal.h"
#include "types/type-set-internal.h"

#define BORROWERS_KEY "dio-mesh-borrowers"

typedef struct {
  const char *material;
  DioNapSettings settings;
} MaterialInstance;

/* A gnomon describes only some of these. */
typedef struct {
  DioRenderable renderable;
  const char *mesh;
  MaterialInstance material;
  float color[4], line_width, clip[4];
} RenderableMesh;

typedef struct {
  DioInstance mesh; /* Not the DioMesh, which its resource may replace in play. */
  /* At most one of these two takes the place of `mesh`. */
  const DioMesh *given; /* Referenced. */
  DioInstance borrowed;
} State;

static const DioProperty rectangle_members[] = {
  { .name = "Min", .label = N_ ("Top Left"), DIO_VECTOR2 (0, 0) },
  { .name = "Max", .label = N_ ("Bottom Right"), DIO_VECTOR2 (0, 0), .offset = 2 * sizeof (float) },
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
    .blurb = N_ ("Its own color, in place of the material’s"),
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
  { .name = "ClipRect",
    .label = N_ ("Clip Rectangle"),
    .blurb = N_ ("The pixels of a window or a target that a shader may draw it in. Empty is all"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ADVANCED | DIO_PROPERTY_SPARSE,
    .members = rectangle_members,
    .size = 4 * sizeof (float),
    .offset = offsetof (RenderableMesh, clip) },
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

/* Worked out for each drawing, since keeping it would take an eighth of an entity's memory. */
static DioSurface get_surface (DioScene *scene, DioInstance self, const RenderableMesh *renderable,
                               gboolean has_color) {
  DioNapPreview preview = get_material (scene, self, renderable->material.material);
  dio_nap_preview_apply (&preview, scene, self, &renderable->material.settings);
  /* A shader that is given a picture with holes, and does not blend, mostly discards them. */
  const DioImage *map = preview.surface.maps[DIO_MAP_COLOR];
  if (preview.has_own_shader && preview.surface.blend == DIO_BLEND_OPAQUE && map != NULL &&
      map->translucent) {
    preview.surface.blend = DIO_BLEND_CUTOUT;
    preview.surface.color[3] = 1;
  }
  preview.surface.line_width = renderable->line_width;
  if (has_color)
    apply_color (&preview.surface, renderable->color);
  if (preview.surface.shading == NULL)
    return preview.surface;
  DioOwnSettings own = { renderable->material.settings.blend_mode,
                         renderable->material.settings.depth_mode };
  memcpy (own.clip, renderable->clip, sizeof own.clip);
  memcpy (own.color, renderable->color, sizeof own.color);
  preview.surface.shading = dio_instance_get_shading (scene, self, preview.surface.shading, &own);
  return preview.surface;
}

static gboolean claim_mesh (DioScene *scene, DioInstance self, const void *data, void *state,
                            GError **error) {
  ((State *) state)->mesh =
      dio_instance_follow (scene, self, ((const RenderableMesh *) data)->mesh);
  return dio_instance_claim_mesh (scene, ((State *) state)->mesh, error);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  if (!claim_mesh (scene, self, data, state, error))
    return FALSE;
  const char *link = ((const RenderableMesh *) data)->material.material;
  const DioNapPreview *material =
      link != NULL ? dio_instance_get_state_as (scene, dio_instance_follow (scene, self, link),
                                                "nap::Material")
                   : NULL;
  if (material != NULL && material->surface.shading != NULL) {
    dio_instance_check_shading (scene, self, material->surface.shading);
    dio_instance_check_streams (scene, self, material->surface.shading, ((State *) state)->mesh);
  }
  return TRUE;
}

/* Keeps the mesh that it was given. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  return dio_instance_get_type (scene, self)->init == init &&
         claim_mesh (scene, self, data, state, NULL);
}

/* The renderables that draw a resource without linking to it, so that touching the resource does
 * not reach them: for the slot of each such resource, the set of their slots. */
static GHashTable *get_borrowers (DioScene *scene, DioInstance resource) {
  GHashTable *all = dio_scene_get_data (scene, BORROWERS_KEY);
  if (all == NULL) {
    all = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
    dio_scene_set_data (scene, BORROWERS_KEY, all, (GDestroyNotify) g_hash_table_unref);
  }
  GHashTable *borrowers = g_hash_table_lookup (all, GUINT_TO_POINTER (resource.slot));
  if (borrowers == NULL) {
    borrowers = g_hash_table_new (NULL, NULL);
    g_hash_table_insert (all, GUINT_TO_POINTER (resource.slot), borrowers);
  }
  return borrowers;
}

static void give_back (DioScene *scene, DioInstance self, void *memory) {
  State *state = memory;
  if (DIO_HANDLE_IS_SET (state->borrowed))
    g_hash_table_remove (get_borrowers (scene, state->borrowed), GUINT_TO_POINTER (self.slot));
  state->borrowed = (DioInstance){ 0 };
  g_clear_pointer (&state->given, dio_mesh_unref);
}

static State *get_state (const DioScene *scene, DioInstance renderable) {
  return dio_instance_get_state_as (scene, renderable, DIO_RENDERABLE_MESH_TYPE_NAME);
}

static gboolean replace (DioScene *scene, DioInstance self, const DioMesh *given,
                         DioInstance borrowed) {
  State *state = get_state (scene, self);
  if (state == NULL)
    return FALSE;
  if (given == state->given && DIO_HANDLE_EQUAL (borrowed, state->borrowed))
    return TRUE;
  give_back (scene, self, state);
  state->given = given != NULL ? dio_mesh_ref (given) : NULL;
  state->borrowed = borrowed;
  if (DIO_HANDLE_IS_SET (borrowed))
    g_hash_table_add (get_borrowers (scene, borrowed), GUINT_TO_POINTER (self.slot));
  dio_instance_touch (scene, self);
  return TRUE;
}

gboolean dio_renderable_set_mesh (DioScene *scene, DioInstance renderable, const DioMesh *mesh) {
  return replace (scene, renderable, mesh, (DioInstance){ 0 });
}

gboolean dio_renderable_use_mesh (DioScene *scene, DioInstance renderable, DioInstance resource) {
  return replace (scene, renderable, NULL, resource);
}

gboolean dio_instance_set_mesh (DioScene *scene, DioInstance resource, const DioMesh *mesh) {
  g_return_val_if_fail (mesh != NULL, FALSE);
  DioMeshState *state = dio_instance_get_state_as (scene, resource, DIO_MESH_TYPE_NAME);
  if (state == NULL)
    return FALSE;
  const DioMesh *kept = dio_mesh_ref (mesh);
  dio_mesh_state_clear (state);
  state->mesh = kept;
  dio_instance_touch (scene, resource);
  DIO_KEY_FOREACH (slot, get_borrowers (scene, resource))
    dio_instance_touch (scene, dio_scene_get_instance_at (scene, GPOINTER_TO_UINT (slot)));
  return TRUE;
}

/* The edges of a unit cube, in the pink of every stand-in. */
static const DioMesh *get_outline (void) {
  static const guint32 indices[] = { 0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3,
                                     4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7 };
  static const DioMesh *outline;
  if (g_once_init_enter (&outline)) {
    DioVertex vertices[8];
    for (guint i = 0; i < G_N_ELEMENTS (vertices); i++) {
      vertices[i] = (DioVertex){ .color = { 0.95F, 0.25F, 0.75F, 1 } };
      for (guint axis = 0; axis < 3; axis++)
        vertices[i].position[axis] = (i >> axis & 1) != 0 ? 0.5F : -0.5F;
    }
    const DioMesh description = {
      vertices, indices, 8, G_N_ELEMENTS (indices), DIO_PRIMITIVE_LINES, .stand_in = TRUE
    };
    g_once_init_leave (&outline, dio_mesh_new (&description, NULL));
  }
  return outline;
}

/* Nothing is wrong with a mesh that only its own C++ can make, so its stand-in hides nothing. */
static const DioMesh *choose_stand_in (const DioScene *scene, DioInstance resource) {
  const DioType *type = dio_instance_get_type (scene, resource);
  const gboolean is_made_elsewhere = dio_type_is_a (type, DIO_MESH_TYPE_NAME) &&
                                     type->init == NULL && dio_type_get_behavior (type) == NULL;
  return is_made_elsewhere ? get_outline () : dio_mesh_get_stand_in ();
}

static const DioMesh *choose_mesh (const DioScene *scene, const RenderableMesh *renderable,
                                   const State *state) {
  const gboolean borrows = DIO_HANDLE_IS_SET (state->borrowed);
  if (state->given != NULL || (!borrows && *renderable->mesh == '\0'))
    return state->given;
  const DioInstance resource = borrows ? state->borrowed : state->mesh;
  const DioMesh *mesh = dio_instance_get_mesh (scene, resource);
  return mesh != NULL ? mesh : choose_stand_in (scene, resource);
}

const DioMesh *dio_renderable_get_mesh (const DioScene *scene, DioInstance renderable) {
  const State *state = get_state (scene, renderable);
  if (state == NULL)
    return NULL;
  return choose_mesh (scene, dio_instance_get_properties (scene, renderable), state);
}

/* A shader without inputs needs only the number of a mesh's points, which a project's own type of
 * mesh mostly has as “Count”. The caller owns the mesh; NULL if there is no such number. */
static DioMesh *make_counted_points (const DioScene *scene, DioInstance resource,
                                     const DioShading *shading) {
  if (shading == NULL || shading->shader->n_inputs > 0)
    return NULL;
  g_autoptr (DioValue) value = dio_instance_read (scene, resource);
  const double count = dio_value_get_number (dio_value_get_member (value, "Count"));
  return count >= 1 && count <= DIO_MAX_MESH_VERTICES
             ? dio_mesh_new_blank ((guint) count, DIO_PRIMITIVE_POINTS)
             : NULL;
}

static void draw (DioScene *scene, const DioSpan *span, DioDrawList *list, gboolean has_color) {
  for (guint i = 0; i < span->length; i++) {
    const RenderableMesh *renderable = span->properties[i];
    const State *state = dio_span_get_state (span, i);
    const DioMesh *mesh =
        renderable->renderable.visible ? choose_mesh (scene, renderable, state) : NULL;
    if (mesh == NULL)
      continue;
    const DioSurface surface = get_surface (scene, span->instances[i], renderable, has_color);
    g_autoptr (DioMesh) points =
        mesh->stand_in ? make_counted_points (scene, state->mesh, surface.shading) : NULL;
    mesh = points != NULL ? points : mesh;
    /* A stand-in keeps its own chequer, so that no material can hide that it is one. */
    const DioDrawable drawable = { span->instances[i], span->entities[i], mesh,
                                   mesh->stand_in ? NULL : &surface };
    dio_draw_list_add (list, &drawable);
  }
}

static void draw_mesh (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  draw (scene, span, list, TRUE);
}

static void draw_gnomon (DioScene *scene, const DioSpan *span, DioDrawList *list) {
  draw (scene, span, list, FALSE);
}

const DioType dio_renderable_mesh_type = {
  .name = DIO_RENDERABLE_MESH_TYPE_NAME,
  .base = DIO_RENDERABLE_TYPE_NAME,
  .requires = DIO_NEEDS_TRANSFORM,
  .label = N_ ("Renderable Mesh"),
  .blurb = N_ ("Draws a mesh with a material"),
  .properties = mesh_properties,
  .properties_size = sizeof (RenderableMesh),
  .state_size = sizeof (State),
  .init = init,
  .finish = give_back,
  .changed = changed,
  .draw = draw_mesh,
};

const DioType dio_render_gnomon_type = {
  .name = "nap::RenderGnomonComponent",
  .base = DIO_RENDERABLE_TYPE_NAME,
  .requires = DIO_NEEDS_TRANSFORM,
  .label = N_ ("Renderable Gnomon"),
  .blurb = N_ ("Draws its entity’s axes in red, green and blue"),
  .icon = "dio-axes-local-symbolic",
  .properties = gnomon_properties,
  .properties_size = sizeof (RenderableMesh),
  .state_size = sizeof (State),
  .init = init,
  .draw = draw_gnomon,
};
