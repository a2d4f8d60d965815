/* Keeps a list's plan up with its scene. Passes are few, so any change makes it anew. */
#include "render/plan-private.h"

#include "scene/remarks-internal.h"
#include "scene/scene-private.h"
#include "shaders/preview-internal.h"
#include "shaders/shaders-private.h"
#include "types/type-private.h"

static void clear_window (gpointer window) {
  g_free (((DioRenderWindow *) window)->title);
}

void dio_plan_free (DioPlan *plan) {
  g_array_unref (plan->passes);
  g_array_unref (plan->windows);
  g_ptr_array_unref (plan->tags);
  g_hash_table_unref (plan->layers);
  g_hash_table_unref (plan->taggings);
  g_ptr_array_unref (plan->shown);
  g_free (plan);
}

void dio_plan_remark (const DioPlan *plan, const DioScene *scene, DioInstance instance,
                      const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dio_problems_add (plan->remarks, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER,
                    dio_instance_get_object (scene, instance), "", "%s", cause);
}

const char *dio_plan_find_tag (const DioPlan *plan, const char *name) {
  DIO_POINTER_FOREACH (const DioValue, tag, plan->tags)
    if (g_strcmp0 (dio_value_find_text (tag, "Name"), name) == 0)
      return dio_value_find_text (tag, "mID");
  return NULL;
}

static void read_chains (DioPlan *plan, const DioScene *scene, const char *type_name) {
  g_autoptr (GArray) chains = dio_scene_list_kind (scene, type_name);
  DIO_ARRAY_FOREACH (const DioInstance, chain, chains) {
    g_autoptr (DioValue) value = dio_instance_read (scene, *chain);
    guint place = 0;
    DIO_VALUE_FOREACH (layer, dio_value_get_member (value, "Layers"))
      if (dio_value_find_text (layer, "mID") != NULL)
        g_hash_table_insert (plan->layers, g_strdup (dio_value_find_text (layer, "mID")),
                             GUINT_TO_POINTER (place++));
  }
}

static void fill_plan (DioPlan *plan, DioDrawList *list) {
  DioScene *scene = list->scene;
  plan->remarks = dio_problems_new ();
  g_autoptr (GArray) tags = dio_scene_list_kind_in_order (scene, "nap::RenderTag");
  DIO_ARRAY_FOREACH (const DioInstance, tag, tags)
    g_ptr_array_add (plan->tags, dio_instance_read (scene, *tag));
  read_chains (plan, scene, "nap::RenderChain");
  read_chains (plan, scene, "nap::RenderLayerRegistry");
  if (dio_scene_may_have_passes (scene)) {
    for (guint i = 0; i < list->batches->len; i++)
      dio_look_list_canvases (&dio_draw_list_get_batch (list, i)->look, plan->shown);
    dio_draw_list_add_screen_canvases (list, plan->shown);
    dio_plan_read_passes (plan, list);
    dio_plan_order_passes (plan, list);
  }
  dio_scene_set_remarks (scene, DIO_REMARKS_PASSES, g_steal_pointer (&plan->remarks));
}

DioPlan *dio_draw_list_get_plan (DioDrawList *list) {
  dio_draw_list_update (list);
  if (list->plan != NULL && list->plan->content_serial == list->content_serial)
    return list->plan;
  g_clear_pointer (&list->plan, dio_plan_free);
  list->plan = g_new (DioPlan, 1);
  *list->plan = (DioPlan){
    list->content_serial,
    dio_array_new_full (sizeof (DioRenderPass), (GDestroyNotify) dio_render_pass_clear),
    dio_array_new_full (sizeof (DioRenderWindow), clear_window),
    g_ptr_array_new_with_free_func ((GDestroyNotify) dio_value_free),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    g_hash_table_new_full (NULL, NULL, NULL, g_free),
    g_ptr_array_new (),
  };
  if (list->scene != NULL && !DIO_HANDLE_IS_SET (list->only))
    fill_plan (list->plan, list);
  return list->plan;
}

const DioRenderPass *dio_draw_list_get_passes (DioDrawList *list, guint *length) {
  const GArray *passes = dio_draw_list_get_plan (list)->passes;
  *length = passes->len;
  return (const DioRenderPass *) passes->data;
}

const DioRenderWindow *dio_draw_list_get_windows (DioDrawList *list, guint *length) {
  const GArray *windows = dio_draw_list_get_plan (list)->windows;
  *length = windows->len;
  return (const DioRenderWindow *) windows->data;
}

gboolean dio_scene_may_have_passes (const DioScene *scene) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++)
    if (dio_type_is_any_of (types[i],
                            DIO_NAMES (DIO_WINDOW_TYPE_NAME, "nap::RenderTexture2D",
                                       "nap::DepthRenderTexture2D", "nap::RenderTextureCube")))
      return TRUE;
  return FALSE;
}

gboolean dio_type_is_rendered (const DioType *type) {
  static const char *const bases[] = {
    DIO_SHADER_TYPE_NAME,
    DIO_WINDOW_TYPE_NAME,
    "nap::RenderTexture2D",
    "nap::DepthRenderTexture2D",
    "nap::CubeMapFromFile",
    "nap::RenderTarget",
    "nap::ColorDepthRenderTarget",
    "nap::DepthRenderTarget",
    "nap::RenderToTextureComponent",
    "nap::RenderToWindowComponent",
    "nap::RenderBloomComponent",
    "nap::RenderVideoComponent",
    "nap::RenderSkyBoxComponent",
    "nap::RenderTag",
    "nap::RenderChain",
    "nap::RenderLayerRegistry",
    "nap::RenderLayer",
    "nap::Uniform",
    "nap::Sampler",
    "nap::ShaderConstant",
    "nap::BufferBinding",
    "nap::GPUBuffer",
    "nap::BaseFillPolicy",
    "nap::StructFillPolicy",
    NULL,
  };
  return dio_type_is_any_of (type, bases);
}

void dio_draw_list_set_shaders_off (DioDrawList *list, gboolean off) {
  if (off == list->shaders_off)
    return;
  list->shaders_off = off;
  list->collected = FALSE;
  g_clear_pointer (&list->plan, dio_plan_free);
}

void dio_draw_list_set_extra_time (DioDrawList *list, double seconds) {
  list->extra_time = seconds;
}

static gboolean any_shading (DioDrawList *list, gboolean (*test) (const DioShading *shading)) {
  DIO_ARRAY_FOREACH (const DioRenderPass, pass, dio_draw_list_get_plan (list)->passes)
    if (pass->shading != NULL && test (pass->shading))
      return TRUE;
  DIO_POINTER_FOREACH (const DioBatch, batch, list->batches)
    if (batch->look.surface.shading != NULL && test (batch->look.surface.shading))
      return TRUE;
  return FALSE;
}

static gboolean is_own (const DioShading *shading) {
  return !shading->shader->is_built_in;
}

gboolean dio_draw_list_has_own_shaders (DioDrawList *list) {
  return any_shading (list, is_own);
}

static gboolean reads_time (const DioShading *shading) {
  for (guint i = 0; i < shading->shader->n_uniforms; i++)
    if (shading->shader->uniforms[i].feed == DIO_FEED_TIME &&
        shading->origins[i] == DIO_ORIGIN_FEED)
      return TRUE;
  return FALSE;
}

gboolean dio_draw_list_shows_time (DioDrawList *list) {
  return any_shading (list, reads_time);
}

DioInstance dio_draw_list_get_first_window (DioDrawList *list, guint *width, guint *height) {
  guint length;
  const DioRenderWindow *windows = dio_draw_list_get_windows (list, &length);
  if (length == 0)
    return (DioInstance){ 0 };
  *width = windows->width;
  *height = windows->height;
  return windows->instance;
}

DioDrawList *dio_draw_list_new_bare (DioScene *scene) {
  DioDrawList *list = dio_draw_list_new (scene);
  list->collected = TRUE;
  list->content_serial = dio_scene_get_content_serial (scene);
  list->motion_serial = dio_scene_get_motion_serial (scene);
  list->time = dio_scene_get_time (scene);
  return list;
}

void dio_scene_check_passes (DioScene *scene) {
  g_autoptr (DioDrawList) list = dio_draw_list_new_bare (scene);
  dio_draw_list_get_plan (list);
}
