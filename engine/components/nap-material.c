/* nap::Material. Where its shader cannot run, a stand-in has the color and the texture that its
 * uniforms and samplers suggest. */
#include "components/drawing.h"
#include "scene/demand-internal.h"
#include "shaders/settings-internal.h"
#include "types/type-set-internal.h"

typedef struct {
  DioNapSettings settings;
  const char *shader;
} Material;

enum {
  RANK_NONE,
  RANK_LIKELY,
  RANK_CERTAIN
};

static const DioProperty properties[] = {
  DIO_NAP_UNIFORMS_PROPERTY (Material, 0),
  DIO_NAP_SAMPLERS_PROPERTY (Material, 0),
  { .name = "Shader",
    .label = N_ ("Shader"),
    .blurb = N_ ("The program that draws it"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_REQUIRED,
    .target = "nap::Shader",
    .offset = offsetof (Material, shader) },
  DIO_NAP_BLEND_PROPERTY (Material, 0, 1),
  DIO_NAP_DEPTH_PROPERTY (Material, 0, 1),
  { 0 },
};

static gboolean is_a (const DioData *data, const char *name) {
  return data != NULL && dio_type_is_a (dio_data_get_type (data), name);
}

static guint rank_color (const char *name) {
  g_autofree char *lower = g_ascii_strdown (name, -1);
  if (g_str_equal (name, "color") || g_str_equal (name, "diffuse"))
    return RANK_CERTAIN;
  return strstr (lower, "color") != NULL ? RANK_LIKELY : RANK_NONE;
}

typedef struct {
  const DioNapUniform *color, *alpha;
  guint color_length, color_rank;
} Findings;

static void search_uniforms (const DioArray *uniforms, Findings *found) {
  const DioData *const *items = uniforms->items;
  for (guint i = 0; i < uniforms->length; i++) {
    if (!is_a (items[i], "nap::Uniform"))
      continue;
    const DioNapUniform *uniform = dio_data_get_properties (items[i]);
    const guint length = is_a (items[i], "nap::UniformVec3")   ? 3
                         : is_a (items[i], "nap::UniformVec4") ? 4
                                                               : 0;
    if (is_a (items[i], "nap::UniformStruct")) {
      search_uniforms (&uniform->value.items, found);
    } else if (is_a (items[i], "nap::UniformFloat") && g_str_equal (uniform->name, "alpha")) {
      found->alpha = uniform;
    } else if (length > 0 && rank_color (uniform->name) > found->color_rank) {
      found->color = uniform;
      found->color_length = length;
      found->color_rank = rank_color (uniform->name);
    }
  }
}

static void apply_uniforms (DioNapPreview *preview, const DioArray *uniforms) {
  DioSurface *surface = &preview->surface;
  Findings found = { 0 };
  search_uniforms (uniforms, &found);
  if (found.color != NULL && found.color_rank >= preview->color_rank) {
    memcpy (surface->color, found.color->value.numbers, found.color_length * sizeof (float));
    surface->flags |= DIO_SURFACE_NO_VERTEX_COLORS;
    preview->color_rank = found.color_rank;
  }
  if (found.alpha != NULL)
    surface->color[3] = found.alpha->value.numbers[0];
}

static void apply_samplers (DioNapPreview *preview, const DioScene *scene, DioInstance self,
                            const DioArray *samplers) {
  const DioData *const *items = samplers->items;
  const DioNapSampler *best = NULL;
  guint best_rank = RANK_NONE;
  for (guint i = 0; i < samplers->length; i++) {
    if (!is_a (items[i], "nap::Sampler2D"))
      continue;
    const DioNapSampler *sampler = dio_data_get_properties (items[i]);
    const guint rank = g_str_equal (sampler->name, "colorTexture") ? RANK_CERTAIN : RANK_LIKELY;
    if (rank > best_rank) {
      best = sampler;
      best_rank = rank;
    }
  }
  if (best == NULL || best_rank < preview->texture_rank)
    return;
  DioSurface *surface = &preview->surface;
  preview->texture_rank = best_rank;
  surface->flags &= ~(DIO_SURFACE_NEAREST | DIO_SURFACE_CLAMP | DIO_SURFACE_NO_MIPMAPS);
  surface->maps[DIO_MAP_COLOR] = dio_follow_color_map (scene, self, best->texture, &surface->flags);
  if (best->max_filter == DIO_NAP_NEAREST)
    surface->flags |= DIO_SURFACE_NEAREST;
  if (best->horizontal >= DIO_NAP_CLAMP_TO_EDGE && best->vertical >= DIO_NAP_CLAMP_TO_EDGE)
    surface->flags |= DIO_SURFACE_CLAMP;
}

void dio_nap_preview_apply (DioNapPreview *preview, const DioScene *scene, DioInstance self,
                            const DioNapSettings *settings) {
  /* In the order of DIO_NAP_BLEND_MODES and DIO_NAP_DEPTH_MODES, after "NotSet". */
  static const DioBlend blends[] = { DIO_BLEND_OPAQUE, DIO_BLEND_AUTO, DIO_BLEND_ADDITIVE };
  enum {
    NO_WRITE = DIO_SURFACE_NO_DEPTH_WRITE,
    NO_TEST = DIO_SURFACE_NO_DEPTH_TEST
  };
  static const guint depths[] = { 0, 0, NO_WRITE, NO_TEST, NO_WRITE | NO_TEST };
  DioSurface *surface = &preview->surface;
  apply_uniforms (preview, &settings->uniforms);
  apply_samplers (preview, scene, self, &settings->samplers);
  if (settings->blend_mode > 0)
    surface->blend = blends[settings->blend_mode - 1];
  if (settings->depth_mode > 0)
    surface->flags = (surface->flags & ~(NO_WRITE | NO_TEST)) | depths[settings->depth_mode - 1];
}

static const DioShading *make_shading (DioScene *scene, DioInstance self, const DioShader *shader,
                                       gboolean warns) {
  g_autoptr (DioValue) value = dio_instance_read (scene, self);
  const DioSettings settings = { dio_shading_new (shader), scene,
                                 warns ? self : (DioInstance){ 0 } };
  dio_settings_apply (&settings, value, "");
  dio_settings_apply_preview (&settings, dio_object_get_id (dio_instance_get_object (scene, self)));
  return settings.shading;
}

static void prepare (DioScene *scene, DioInstance self, const Material *material,
                     DioNapPreview *preview, gboolean warns) {
  const DioInstance linked = dio_instance_follow (scene, self, material->shader);
  const DioType *type = dio_instance_get_type (scene, linked);
  const DioShader *shader = dio_instance_get_shader (scene, linked);
  *preview = (DioNapPreview){ DIO_SURFACE_DEFAULT };
  if (dio_type_is_a (type, "nap::ConstantShader") || dio_type_is_a (type, "nap::TextureShader"))
    preview->surface.flags = DIO_SURFACE_UNLIT;
  preview->has_own_shader = type == NULL || dio_type_is_described (type);
  dio_nap_preview_apply (preview, scene, self, &material->settings);
  if (shader != NULL)
    preview->surface.shading = make_shading (scene, self, shader, warns);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  if (!dio_instance_put_off (scene, self, NULL, NULL))
    prepare (scene, self, data, state, TRUE);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  dio_shading_unref (((DioNapPreview *) state)->surface.shading);
}

/* A uniform that a fader drives must not start all of the material's meshes again. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  if (!g_str_has_prefix (property, "Uniforms/"))
    return FALSE;
  finish (scene, self, state);
  prepare (scene, self, data, state, FALSE);
  return TRUE;
}

const DioType dio_nap_material_type = {
  .name = "nap::Material",
  .base = DIO_MATERIAL_TYPE_NAME,
  .label = N_ ("NAP Material"),
  .blurb = N_ ("A shader, and the values and textures that it draws with"),
  .properties = properties,
  .properties_size = sizeof (Material),
  .state_size = sizeof (DioNapPreview),
  .init = init,
  .finish = finish,
  .changed = changed,
};
