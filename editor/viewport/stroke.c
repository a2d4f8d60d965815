#include "viewport/stroke.h"

#include "commands/selection.h"
#include "edits/edits-internal.h"
#include "edits/placing-internal.h"
#include "session/editable.h"
#include "session/templates.h"
#include "types/idioms-internal.h"
#include "viewport/curves.h"
#include "viewport/placing.h"

#include <glib/gi18n.h>

#define DAB_PIXELS 3.0f /* Between two dabs, so that a fast stroke leaves no gaps. */

struct DioStroke {
  DioStage *stage;
  GPtrArray *templates;
  DioExtent *extents; /* One for each template. */
  float largest;      /* The longest diagonal among them. */
  DioBrushSettings settings;
  GArray *instances; /* The DioEntity of each that the templates have. NULL after an edit. */
  DioSpot first;
  vec2s pixel;
  vec3s last_tried; /* Where it last painted, or found no room. */
  gboolean has_failed;
};

DioExtent dio_measure_template (DioDocument *document, DioObject *template) {
  g_autoptr (DioScene) scene = dio_scene_new (document, template);
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  const DioEntity entity = dio_entity_get_child (scene, dio_scene_get_root (scene), 0);
  const DioExtent extent = dio_measure_entity (list, scene, entity);
  const vec3s origin = dio_locate_entity (scene, entity);
  return (DioExtent){ glms_vec3_sub (extent.min, origin), glms_vec3_sub (extent.max, origin) };
}

/* The instance of one of the templates that an entity is or lies in, or { 0 }. */
static DioEntity find_painted (const DioScene *scene, DioEntity entity, GPtrArray *templates) {
  while (DIO_HANDLE_IS_SET (entity) &&
         !g_ptr_array_find (templates,
                            dio_template_get_named (dio_entity_get_object (scene, entity)), NULL))
    entity = dio_entity_get_parent (scene, entity);
  return entity;
}

static gboolean is_painted (DioScene *scene, DioEntity entity, gpointer templates) {
  return DIO_HANDLE_IS_SET (find_painted (scene, entity, templates));
}

/* A surface's height comes out of a ray with digits that mean nothing. */
static DioSpot tidy (DioSpot spot, const DioBrushSettings *settings) {
  const double fine = dio_decimal_step (settings->spacing / 100);
  spot = dio_spot_round (spot, settings->on_grid ? settings->spacing : fine);
  for (guint axis = 0; axis < 3; axis++)
    if (fabsf (spot.normal.raw[axis]) > 1e-3f)
      spot.point.raw[axis] = dio_round_to_step (spot.point.raw[axis], fine / 100);
  return spot;
}

DioSpot dio_aim_brush (DioStage *stage, const GPtrArray *templates,
                       const DioBrushSettings *settings, vec2s pixel) {
  DioSpot spot = dio_pick_spot_past (stage, pixel, is_painted, (gpointer) templates);
  if (settings->on_grid)
    spot.normal = dio_vec3_axis (dio_stage_get_grid_axis (stage));
  return tidy (spot, settings);
}

static gboolean aim (DioStroke *self, vec2s pixel, DioSpot *spot) {
  if (!self->settings.on_grid) {
    *spot = dio_aim_brush (self->stage, self->templates, &self->settings, pixel);
    return TRUE;
  }
  const DioView view = dio_stage_get_view (self->stage);
  *spot = self->first;
  if (!dio_ray_meet_plane (dio_screen_get_ray (&view, pixel), self->first.point, spot->normal,
                           &spot->point))
    return FALSE;
  *spot = tidy (*spot, &self->settings);
  /* Near the horizon, cells are too small to be meant. */
  return dio_view_get_pixel_size (&view, spot->point.raw) < self->settings.spacing;
}

/* An instance that stands within `radius` of the spot along its surface, or { 0 }. */
static DioEntity find_neighbor (DioStroke *self, const DioSpot *spot, float radius) {
  const DioScene *scene = dio_stage_get_scene (self->stage);
  if (self->instances == NULL) {
    self->instances = g_array_new (FALSE, FALSE, sizeof (DioEntity));
    DIO_POINTER_FOREACH (const DioObject, template, self->templates) {
      g_autoptr (GArray) own = dio_scene_list_entities (scene, template);
      g_array_append_vals (self->instances, own->data, own->len);
    }
  }
  const vec3s up = dio_spot_get_up (spot);
  DIO_ARRAY_FOREACH (const DioEntity, entity, self->instances) {
    const vec3s way = glms_vec3_sub (dio_locate_entity (scene, *entity), spot->point);
    const float height = glms_vec3_dot (way, up);
    if (glms_vec3_norm (dio_vec3_along (way, up, -height)) < radius &&
        fabsf (height) <= MAX (self->largest, radius))
      return *entity;
  }
  return (DioEntity){ 0 };
}

static void end_step (DioStroke *self, const GError *error) {
  dio_document_end (dio_session_get_document (self->stage->session), error == NULL);
  g_clear_pointer (&self->instances, g_array_unref);
  self->has_failed = error != NULL;
  if (error != NULL)
    dio_session_report (self->stage->session, error);
}

/* The template's own turn and size, varied, where the instance then rests on the spot. */
static DioTransformNumbers choose_pose (const DioStroke *self, guint index, const DioSpot *spot) {
  const DioBrushSettings *settings = &self->settings;
  const DioScene *scene = dio_stage_get_scene (self->stage);
  const DioEntity top = dio_session_get_top (self->stage->session);
  g_autoptr (DioPlace) own = dio_place_new (self->templates->pdata[index]);
  const DioTransformNumbers usual = dio_place_read_transform (own);
  const vec3s up = dio_spot_get_up (spot);
  const float degrees =
      dio_round_to_step (g_random_double_range (-1, 1) * settings->turn, settings->turn_step);
  const float factor = 1 + dio_round_to_step (g_random_double_range (-1, 1) * settings->size, 0.01);
  const float world_factor =
      factor * glms_vec3_norm (glms_mat4_mulv3 (dio_get_world_matrix (scene, top), up, 0));
  const DioExtent extent = { glms_vec3_scale (self->extents[index].min, world_factor),
                             glms_vec3_scale (self->extents[index].max, world_factor) };
  const vec3s position =
      dio_bring_into_space (scene, top, dio_rest_on_spot (spot, &extent, glms_vec3_zero ()), 1);
  DioPose pose = dio_transform_to_pose (&usual);
  versors rotation;
  memcpy (rotation.raw, pose.rotation, sizeof pose.rotation);
  rotation = glms_quat_mul (glms_quatv (glm_rad (degrees), up), rotation);
  memcpy (pose.rotation, rotation.raw, sizeof pose.rotation);
  memcpy (pose.translation, position.raw, sizeof pose.translation);
  DioTransformNumbers numbers = dio_transform_from_pose (
      &pose, &usual, 1e-6 * (glms_vec3_norm (position) + settings->spacing));
  numbers.uniform_scale *= factor;
  return numbers;
}

static void paint (DioStroke *self, vec2s pixel) {
  DioSpot spot;
  const float radius = self->settings.spacing * (self->settings.on_grid ? 0.5 : 1);
  if (!aim (self, pixel, &spot) || glms_vec3_eqv (spot.point, self->last_tried))
    return;
  self->last_tried = spot.point;
  if (DIO_HANDLE_IS_SET (find_neighbor (self, &spot, radius)))
    return;
  DioSession *session = self->stage->session;
  const guint index = g_random_int_range (0, (gint32) self->templates->len);
  const DioTransformNumbers pose = choose_pose (self, index, &spot);
  g_autoptr (GError) error = NULL;
  dio_document_begin (dio_session_get_document (session), _ ("Paint"));
  g_autoptr (DioPlace) place = dio_add_instance (session, self->templates->pdata[index], &error);
  if (place != NULL)
    dio_edit_place (place, DIO_SCOPE_INSTANCE, NULL, &pose, &error);
  end_step (self, error);
}

/* Taking a part out of a shared template would take it from every instance. */
static gboolean can_erase (DioSession *session, DioEntity entity) {
  const DioScene *scene = dio_session_get_scene (session);
  const DioEntity parent = dio_entity_get_parent (scene, entity),
                  top = dio_session_get_top (session);
  return DIO_HANDLE_IS_SET (entity) && !DIO_HANDLE_EQUAL (entity, top) &&
         !dio_entity_is_spawned (scene, entity) &&
         dio_session_get_effective_marks (session, entity) == 0 &&
         (DIO_HANDLE_EQUAL (parent, top) ||
          dio_template_count_instances (dio_entity_get_object (scene, parent)) <= 1);
}

/* What is under the pointer, or else what stands where the brush would paint. */
static void erase (DioStroke *self, vec2s pixel) {
  DioSession *session = self->stage->session;
  const DioScene *scene = dio_session_get_scene (session);
  DioSpot spot = dio_pick_spot (self->stage, pixel);
  DioEntity entity =
      find_painted (scene, dio_instance_get_entity (scene, spot.instance), self->templates);
  if (!DIO_HANDLE_IS_SET (entity) && aim (self, pixel, &spot))
    entity = find_neighbor (self, &spot, self->settings.spacing / 2);
  if (!can_erase (session, entity) ||
      !is_painted (dio_session_get_scene (session), entity, self->templates))
    return;
  g_autoptr (GPtrArray) places = dio_place_array_new ();
  g_ptr_array_add (places, dio_entity_get_place (scene, entity));
  g_autoptr (GError) error = NULL;
  dio_document_begin (dio_session_get_document (session), _ ("Erase"));
  dio_edit_remove (places, NULL, &error);
  end_step (self, error);
}

DioStroke *dio_stroke_begin (DioStage *stage, GPtrArray *templates,
                             const DioBrushSettings *settings, vec2s pixel) {
  DioStroke *self = g_new (DioStroke, 1);
  *self = (DioStroke){ stage,
                       g_ptr_array_ref (templates),
                       g_new (DioExtent, templates->len),
                       .settings = *settings,
                       .first = dio_aim_brush (stage, templates, settings, pixel),
                       .pixel = pixel,
                       .last_tried = DIO_VEC3 (NAN, NAN, NAN) };
  for (guint i = 0; i < templates->len; i++) {
    self->extents[i] =
        dio_measure_template (dio_session_get_document (stage->session), templates->pdata[i]);
    self->largest = MAX (self->largest, dio_extent_get_diagonal (&self->extents[i]));
  }
  dio_session_begin_gesture (stage->session);
  (settings->erases ? erase : paint) (self, pixel);
  return self;
}

void dio_stroke_continue (DioStroke *self, vec2s pixel) {
  const guint n_dabs = (guint) ceilf (glms_vec2_distance (self->pixel, pixel) / DAB_PIXELS);
  for (guint i = 1; i <= n_dabs && !self->has_failed; i++)
    (self->settings.erases ? erase
                           : paint) (self, glms_vec2_lerp (self->pixel, pixel, (float) i / n_dabs));
  self->pixel = pixel;
}

void dio_stroke_end (DioStroke *self, gboolean keep) {
  dio_session_end_gesture (self->stage->session, keep);
  g_clear_pointer (&self->instances, g_array_unref);
  g_ptr_array_unref (self->templates);
  g_free (self->extents);
  g_free (self);
}
