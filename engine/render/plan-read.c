/* Finds the targets, windows and effects of a scene. A project's own types count too, by the
 * members that NAP's have: a component with an “OutputTexture” is a pass. */
#include "render/plan-private.h"

#include "assets/canvas-internal.h"
#include "document/document-private.h"
#include "scene/runtime.h"
#include "shaders/preview-internal.h"
#include "shaders/settings-internal.h"
#include "shaders/shaders-private.h"
#include "signals/video.h"
#include "structure/audience-internal.h"
#include "types/type-private.h"

#define MOST_BLURS 14

typedef struct {
  DioPlan *plan;
  DioDrawList *list;
  DioScene *scene;
  DioInstance camera; /* The one that the world is seen through, unless it is corrected. */
} Reader;

void dio_render_pass_clear (DioRenderPass *pass) {
  g_free (pass->key);
  g_free (pass->tag);
  g_ptr_array_unref (pass->reads);
  g_ptr_array_unref (pass->shunned);
  dio_shading_unref (pass->shading);
}

static int compare_instances (gconstpointer a, gconstpointer b, gpointer scene) {
  const DioInstance one = *(const DioInstance *) a, other = *(const DioInstance *) b;
  if (DIO_HANDLE_IS_SET (dio_instance_get_entity (scene, one)))
    return dio_component_compare (a, b, scene);
  return dio_object_compare (dio_instance_get_object (scene, one),
                             dio_instance_get_object (scene, other));
}

GArray *dio_scene_list_kind_in_order (const DioScene *scene, const char *type_name) {
  GArray *instances = dio_scene_list_kind (scene, type_name);
  g_array_sort_with_data (instances, compare_instances, (gpointer) scene);
  return instances;
}

static DioInstance follow (const Reader *self, const DioValue *value, const char *key) {
  return dio_scene_find_resource_by_id (self->scene, dio_value_find_text (value, key));
}

static const DioImage *get_canvas (const Reader *self, DioInstance texture) {
  const DioImageState *state = dio_instance_get_texture (self->scene, texture);
  const DioImage *image = state != NULL ? state->image : NULL;
  return image != NULL && image->canvas != NULL && !image->canvas->cube ? image : NULL;
}

static void read_color (const DioValue *value, float scale, float color[4]) {
  double numbers[16] = { 0, 0, 0, scale };
  dio_value_get_numbers (dio_value_get_member (value, "ClearColor"), numbers);
  for (guint i = 0; i < 4; i++)
    color[i] = (float) numbers[i] / scale;
}

static guint read_samples (const DioValue *value) {
  return 1U << dio_value_find_choice (
             value, "Samples", DIO_NAMES ("One", "Two", "Four", "Eight", "Sixteen", "Max"), 0);
}

static gboolean is_not_false (const DioValue *value, const char *key) {
  return dio_value_get_member (value, key) == NULL ||
         dio_value_get_bool (dio_value_get_member (value, key));
}

static guint rank_camera (const DioScene *scene, const DioCamera *camera) {
  const char *id = dio_object_get_id (dio_entity_get_object (scene, camera->entity));
  g_autofree char *lower = g_ascii_strdown (id, -1);
  if (DIO_HANDLE_IS_SET (dio_entity_find_component (scene, camera->entity, "nap::LightComponent")))
    return 0;
  if (camera->lens.kind == DIO_LENS_PERSPECTIVE)
    return 3;
  const DioInstance controller =
      dio_entity_find_component (scene, camera->entity, "nap::OrthoController");
  return DIO_HANDLE_IS_SET (controller) || strstr (lower, "render") == NULL ? 2 : 1;
}

/* A scene for Diorama may change its camera as it plays. */
static DioInstance choose_camera (const DioDrawList *list) {
  const DioCamera *best = NULL;
  if (dio_document_get_audience (dio_scene_get_document (list->scene)) == DIO_AUDIENCE_DIORAMA)
    return (DioInstance){ 0 };
  DIO_ARRAY_FOREACH (const DioCamera, camera, list->cameras)
    if (best == NULL || rank_camera (list->scene, camera) > rank_camera (list->scene, best))
      best = camera;
  return best != NULL ? best->instance : (DioInstance){ 0 };
}

static char *make_key (const DioScene *scene, DioInstance instance) {
  const DioEntity entity = dio_instance_get_entity (scene, instance);
  const char *id = dio_object_get_id (dio_instance_get_object (scene, instance));
  g_autofree char *path = DIO_HANDLE_IS_SET (entity) ? dio_entity_get_path (scene, entity) : NULL;
  return path != NULL ? g_strconcat (path, "/", id, NULL) : g_strdup (id);
}

static DioRenderPass begin_pass (const Reader *self, DioRenderKind kind, DioInstance instance,
                                 const DioValue *value) {
  return (DioRenderPass){ kind,
                          instance,
                          make_key (self->scene, instance),
                          .camera = kind == DIO_RENDER_WORLD ? self->camera : (DioInstance){ 0 },
                          .reads = g_ptr_array_new (),
                          .shunned = g_ptr_array_new (),
                          .clear_depth = 1,
                          .clears = is_not_false (value, "Clear"),
                          .is_visible = is_not_false (value, "Visible"),
                          .samples = kind == DIO_RENDER_WORLD ? read_samples (value) : 1 };
}

static void set_output (const Reader *self, DioRenderPass *pass, DioInstance output) {
  pass->output = output;
  pass->fills_window =
      dio_type_is_a (dio_instance_get_type (self->scene, output), DIO_WINDOW_TYPE_NAME);
  pass->color = get_canvas (self, output);
  if (pass->color != NULL && pass->color->canvas->format == DIO_CANVAS_DEPTH)
    pass->depth = g_steal_pointer (&pass->color);
}

static void remark_stale (const Reader *self, const DioRenderPass *pass, const char *name) {
  dio_plan_remark (self->plan, self->scene, pass->instance,
                   _ ("its correction in the preview settings names “%s”, which is not there"),
                   name);
}

static void correct (const Reader *self, DioRenderPass *pass) {
  const DioValue *all = dio_value_get_member (dio_scene_get_preview (self->scene), "Passes");
  const DioValue *own = dio_value_get_member (all, pass->key);
  const char *camera = dio_value_find_text (own, "Camera"), *tag = dio_value_find_text (own, "Tag");
  const char *output = dio_value_find_text (own, "Output");
  const DioInstance seeing =
      camera != NULL ? dio_scene_find_component (self->scene, camera, NULL) : (DioInstance){ 0 };
  pass->is_corrected = own != NULL;
  pass->is_off = dio_value_get_bool (dio_value_get_member (own, "Off"));
  if (DIO_HANDLE_IS_SET (seeing))
    pass->camera = seeing;
  else if (camera != NULL)
    remark_stale (self, pass, camera);
  if (DIO_HANDLE_IS_SET (follow (self, own, "Output")))
    set_output (self, pass, follow (self, own, "Output"));
  else if (output != NULL)
    remark_stale (self, pass, output);
  if (tag != NULL && (*tag == '\0' || DIO_HANDLE_IS_SET (follow (self, own, "Tag")))) {
    g_free (pass->tag);
    pass->tag = *tag != '\0' ? g_strdup (tag) : NULL;
  } else if (tag != NULL) {
    remark_stale (self, pass, tag);
  }
}

static gboolean have_one_size (const DioImage *a, const DioImage *b) {
  return a->canvas->width == b->canvas->width && a->canvas->height == b->canvas->height;
}

static void add_pass (const Reader *self, DioRenderPass *pass) {
  correct (self, pass);
  if (pass->color != NULL && pass->depth != NULL && !have_one_size (pass->color, pass->depth)) {
    dio_plan_remark (
        self->plan, self->scene, pass->instance,
        _ ("its depth texture has another size than its color texture, and stays empty"));
    pass->depth = NULL;
  }
  if (self->plan->passes->len < DIO_MAX_PASSES) {
    g_array_append_vals (self->plan->passes, pass, 1);
    return;
  }
  if (self->plan->remarks->len < DIO_MAX_PASSES / 16)
    dio_plan_remark (self->plan, self->scene, pass->instance,
                     _ ("a scene may have at most %d passes, so this one is not drawn"),
                     DIO_MAX_PASSES);
  dio_render_pass_clear (pass);
}

/* The tag whose name begins the ID, and the longest of several. */
static char *choose_tag (const DioPlan *plan, const char *id) {
  const char *chosen = dio_plan_find_tag (plan, "Default");
  gsize longest = 0;
  DIO_POINTER_FOREACH (const DioValue, tag, plan->tags) {
    const char *name = dio_value_find_text (tag, "Name");
    if (name != NULL && strlen (name) > longest &&
        g_ascii_strncasecmp (id, name, strlen (name)) == 0) {
      chosen = dio_value_find_text (tag, "mID");
      longest = strlen (name);
    }
  }
  return g_strdup (chosen);
}

static void read_target (const Reader *self, DioInstance target, const DioValue *value) {
  DioRenderPass pass = begin_pass (self, DIO_RENDER_WORLD, target, value);
  const DioInstance color = follow (self, value, "ColorTexture");
  const DioInstance depth = follow (self, value, "DepthTexture");
  double clear_depth[16] = { 1 };
  pass.depth = get_canvas (self, depth);
  if (pass.depth != NULL && pass.depth->canvas->format != DIO_CANVAS_DEPTH)
    pass.depth = NULL;
  set_output (self, &pass, DIO_HANDLE_IS_SET (color) ? color : depth);
  read_color (value, 1, pass.clear);
  dio_value_get_numbers (dio_value_get_member (value, "ClearDepth"), clear_depth);
  dio_value_get_numbers (dio_value_get_member (value, "ClearValue"), clear_depth);
  pass.clear_depth = (float) clear_depth[0];
  pass.tag = choose_tag (self->plan, pass.key);
  add_pass (self, &pass);
}

/* Clears `fits` if it does not. */
static guint read_side (const DioValue *value, const char *key, gboolean *fits) {
  const double side = dio_value_get_number (dio_value_get_member (value, key));
  if (side >= 1 && side <= DIO_MAX_IMAGE_SIDE / 2.0)
    return (guint) side;
  *fits = FALSE;
  return 512;
}

static void read_window (const Reader *self, DioInstance instance, const DioValue *value) {
  gboolean fits = TRUE;
  const guint width = read_side (value, "Width", &fits),
              height = read_side (value, "Height", &fits);
  if (!fits)
    dio_plan_remark (self->plan, self->scene, instance,
                     _ ("a side of a window has from 1 to %u pixels"), DIO_MAX_IMAGE_SIDE / 2);
  DioRenderWindow window = { instance, g_strdup (dio_value_find_text (value, "Title")), width,
                             height, read_samples (value) };
  read_color (value, 1, window.clear);
  g_array_append_val (self->plan->windows, window);
  DioRenderPass pass = begin_pass (self, DIO_RENDER_WORLD, instance, value);
  set_output (self, &pass, instance);
  pass.tag = choose_tag (self->plan, pass.key);
  add_pass (self, &pass);
}

/* NULL unless it has a NAP material whose shader runs. */
static DioShading *read_material (const Reader *self, const DioValue *settings) {
  const DioSurface *surface =
      dio_instance_get_surface (self->scene, follow (self, settings, "Material"));
  if (surface == NULL || surface->shading == NULL ||
      (self->list->shaders_off && !surface->shading->shader->is_built_in))
    return NULL;
  DioShading *shading = dio_shading_copy (surface->shading);
  dio_settings_apply (&(DioSettings){ shading, self->scene }, settings, "MaterialInstance");
  return shading;
}

/* The first texture that it or its material gives a sampler. */
static DioInstance find_sampled (const Reader *self, const DioValue *settings) {
  g_autoptr (DioValue) material =
      dio_instance_read (self->scene, follow (self, settings, "Material"));
  const DioValue *holders[] = { settings, material };
  const char *id = NULL;
  for (guint i = 0; i < 2 * G_N_ELEMENTS (holders) && id == NULL; i++)
    id = dio_value_get_string (dio_value_lookup (
        holders[i / 2], i % 2 == 0 ? "Samplers/0/Texture" : "Samplers/0/Textures/0"));
  return dio_scene_find_resource_by_id (self->scene, id);
}

/* NULL if it has none. */
static DioShading *read_input (const Reader *self, const DioValue *value) {
  g_autoptr (DioValue) target =
      dio_instance_read (self->scene, follow (self, value, "InputTarget"));
  DioInstance input = follow (self, value, "InputTexture");
  if (!DIO_HANDLE_IS_SET (input))
    input = target != NULL ? follow (self, target, "ColorTexture")
                           : find_sampled (self, dio_value_get_member (value, "MaterialInstance"));
  const DioImage *image = dio_instance_get_image (self->scene, input);
  return image != NULL ? dio_shading_new_for_image ("TEXTURE", image) : NULL;
}

static float read_aspect (const DioRenderPass *pass, const DioValue *value) {
  double ratio[16] = { 1, 1 };
  const guint mode =
      dio_value_find_choice (value, "ScaleMode", DIO_NAMES ("Window", "Square", "CustomRatio"), 0);
  if (mode == 2)
    dio_value_get_numbers (dio_value_get_member (value, "Ratio"), ratio);
  if (pass->color != NULL && dio_value_get_bool (dio_value_get_member (value, "PreserveAspect")))
    return (float) pass->color->canvas->width / (float) pass->color->canvas->height;
  return mode > 0 && ratio[0] > 0 && ratio[1] > 0 ? (float) (ratio[0] / ratio[1]) : 0;
}

/* Makes it a video's pass if it links to a player. Of several it takes the first, since only the
 * application's code knows how they are mixed. */
static gboolean read_video (const Reader *self, DioRenderPass *pass, const DioValue *value) {
  const char *first = dio_value_get_string (dio_value_lookup (value, "VideoPlayers/0"));
  const DioInstance player = first != NULL ? dio_scene_find_resource_by_id (self->scene, first)
                                           : follow (self, value, "VideoPlayer");
  if (!DIO_HANDLE_IS_SET (player))
    return FALSE;
  g_autoptr (GError) error = NULL;
  const DioVideoBackend *backend = dio_video_get_backend (&error);
  if (backend == NULL)
    dio_plan_remark (self->plan, self->scene, pass->instance, "%s", error->message);
  if (backend == NULL || !backend->is_player (self->scene, player))
    return FALSE;
  if (first != NULL)
    dio_plan_remark (
        self->plan, self->scene, pass->instance,
        _ ("only the application has the code of a %s, so its first video is shown unchanged"),
        dio_instance_get_type (self->scene, pass->instance)->name);
  pass->kind = DIO_RENDER_VIDEO;
  pass->video = player;
  return TRUE;
}

static void read_effect (const Reader *self, DioInstance component, const DioValue *value) {
  const DioType *type = dio_instance_get_type (self->scene, component);
  const gboolean blooms = dio_type_is_a (type, "nap::RenderBloomComponent");
  DioRenderPass pass =
      begin_pass (self, blooms ? DIO_RENDER_BLOOM : DIO_RENDER_MATERIAL, component, value);
  const gboolean has_texture = dio_value_get_member (value, "OutputTexture") != NULL;
  set_output (self, &pass, follow (self, value, has_texture ? "OutputTexture" : "Window"));
  read_color (value, G_MAXUINT8, pass.clear);
  if (read_video (self, &pass, value)) {
    add_pass (self, &pass);
    return;
  }
  pass.aspect = read_aspect (&pass, value);
  pass.n_blurs = (guint) CLAMP (dio_value_get_number (dio_value_get_member (value, "PassCount")), 1,
                                MOST_BLURS);
  pass.kernel = dio_value_find_choice (value, "Kernel", DIO_NAMES ("5x5", "9x9", "13x13"), 0);
  pass.shading = read_material (self, dio_value_get_member (value, "MaterialInstance"));
  if (pass.shading == NULL) {
    pass.kind = blooms ? DIO_RENDER_BLOOM : DIO_RENDER_COPY;
    pass.shading = read_input (self, value);
  }
  if (pass.shading != NULL)
    dio_shading_list_canvases (pass.shading, pass.reads);
  if (pass.kind == DIO_RENDER_COPY && pass.shading != NULL && !dio_type_is_rendered (type))
    dio_plan_remark (
        self->plan, self->scene, component,
        _ ("only the application has the code of a %s, so its input is passed on unchanged"),
        type->name);
  add_pass (self, &pass);
}

static gboolean is_effect (const DioType *type) {
  return type->role == DIO_ROLE_COMPONENT &&
         (dio_type_find_property (type, "OutputTexture") != NULL ||
          dio_type_is_a (type, "nap::RenderToWindowComponent"));
}

static gboolean is_target (const DioType *type) {
  return dio_type_is_any_of (type, DIO_NAMES ("nap::RenderTarget", "nap::ColorDepthRenderTarget",
                                              "nap::DepthRenderTarget"));
}

static gboolean is_window (const DioType *type) {
  return dio_type_is_a (type, DIO_WINDOW_TYPE_NAME);
}

static void read_all (const Reader *self, gboolean (*is_wanted) (const DioType *type),
                      void (*read) (const Reader *self, DioInstance instance,
                                    const DioValue *value)) {
  g_autoptr (GArray) instances = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  guint n_types;
  const DioType *const *types = dio_scene_list_types (self->scene, &n_types);
  for (guint i = 0; i < n_types; i++) {
    const DioSpan span =
        is_wanted (types[i]) ? dio_scene_get_span (self->scene, types[i]) : (DioSpan){ 0 };
    g_array_append_vals (instances, span.instances, span.length);
  }
  g_array_sort_with_data (instances, compare_instances, self->scene);
  for (guint i = 0; i < MIN (instances->len, DIO_MAX_PASSES + 1); i++) {
    g_autoptr (DioValue) value =
        dio_instance_read (self->scene, g_array_index (instances, DioInstance, i));
    read (self, g_array_index (instances, DioInstance, i), value);
  }
}

/* A window's picture must not lack them without a word. */
static void remark_undrawn (const Reader *self) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (self->scene, &n_types);
  for (guint i = 0; i < n_types && self->plan->windows->len > 0; i++) {
    const DioType *type = types[i];
    if (!dio_type_is_a (type, "nap::RenderableComponent") || !dio_type_is_described (type) ||
        dio_type_get_behavior (type) != NULL || dio_type_is_rendered (type) || is_effect (type))
      continue;
    const DioSpan span = dio_scene_get_span (self->scene, type);
    guint row = 0;
    /* The properties of every renderable begin with “Visible”. */
    while (row < span.length && !*(const gboolean *) span.properties[row])
      row++;
    if (row < span.length)
      dio_plan_remark (
          self->plan, self->scene, span.instances[row],
          _ ("only the application can draw a %s, so the picture has at most a stand-in"),
          type->name);
  }
}

static void remark_outlines (const Reader *self) {
  gboolean has_any = FALSE;
  DIO_POINTER_FOREACH (const DioBatch, batch, self->list->batches)
    has_any |= dio_look_is_outline (&batch->look);
  for (guint i = 0; has_any && self->plan->windows->len > 0 && i < self->list->items->len; i++) {
    const DioItem *item = dio_draw_list_get_item (self->list, i);
    if (item->batch == NULL || !dio_look_is_outline (&item->batch->look))
      continue;
    dio_plan_remark (self->plan, self->scene, item->instance,
                     _ ("only the application can make its mesh, so the picture lacks it"));
    return;
  }
}

void dio_plan_read_passes (DioPlan *plan, DioDrawList *list) {
  const Reader reader = { plan, list, list->scene, choose_camera (list) };
  read_all (&reader, is_window, read_window);
  read_all (&reader, is_target, read_target);
  read_all (&reader, is_effect, read_effect);
  remark_undrawn (&reader);
  remark_outlines (&reader);
  if (plan->passes->len > 0 && dio_scene_get_preview_fault (list->scene) != NULL)
    dio_plan_remark (plan, list->scene, g_array_index (plan->passes, DioRenderPass, 0).instance,
                     "%s", dio_scene_get_preview_fault (list->scene));
}
