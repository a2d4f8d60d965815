#include "viewport/placing.h"

#include "commands/overrides.h"
#include "document/borrowed-internal.h"
#include "edits/edits-internal.h"
#include "edits/placing-internal.h"
#include "import/recipes-internal.h"
#include "render/draw-list-internal.h"
#include "session/purposes.h"
#include "viewport/curves.h"

#include <glib/gi18n.h>
#include <string.h>

DioSite dio_site_at (DioStage *stage, vec2s pixel, DioSnap snap) {
  const DioView view = dio_stage_get_view (stage);
  DioSpot spot = dio_pick_spot (stage, pixel);
  if (snap.target == DIO_SNAP_GRID)
    spot = dio_spot_round (spot, snap.step);
  const gboolean is_exact =
      snap.target == DIO_SNAP_GRID ||
      (snap.target == DIO_SNAP_VERTEX && dio_pick_vertex (stage, pixel, NULL, NULL, &spot.point));
  const float height = view.height * dio_view_get_pixel_size (&view, spot.point.raw);
  return (DioSite){ spot, dio_screen_get_forward (&view),
                    height > 1 && height < 80 ? 1 : dio_decimal_step (height / 3), is_exact };
}

/* The way of entities into the scene. It takes several steps, because the scene must have drawn one
 * before it can be set down on a surface; a gesture makes one undo step of them. */
typedef struct {
  DioSession *session;
  DioDocument *document;
  const DioSite *site;
  char *label;
  GError *error;
  GPtrArray *places;      /* Of those that have arrived. */
  DioScope scope;         /* Of their placing. */
  float taken;            /* How far to the side of the site they reach. */
  gboolean has_resources; /* The step is kept even without any entity. */
} Arrival;

/* Takes the label. */
static Arrival begin_arrivals (DioSession *session, const DioSite *site, char *label) {
  const Arrival arrival = { .session = session,
                            .document = dio_session_get_document (session),
                            .site = site,
                            .label = label,
                            .places =
                                g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free) };
  dio_document_begin_gesture (arrival.document);
  return arrival;
}

static char *make_label (const char *name) {
  return g_strdup_printf (_ ("Add “%s”"), name);
}

static Arrival begin_arrival (DioSession *session, const DioSite *site, const char *name) {
  const Arrival arrival = begin_arrivals (session, site, make_label (name));
  dio_document_begin (arrival.document, arrival.label);
  return arrival;
}

static vec3s point_z_along (vec3s direction, double step) {
  DioEye eye = { 0 };
  dio_eye_look_from (&eye, direction);
  return DIO_VEC3 (dio_round_to_step (-glm_deg (eye.pitch), step),
                   dio_round_to_step (glm_deg (eye.yaw), step), 0);
}

static vec3s choose_angles (DioTurn turn, const DioSite *site) {
  const vec3s back = glms_vec3_negate (site->forward);
  switch (turn) {
  case DIO_TURN_LIE:
    return point_z_along (site->spot.normal, 0.1);
  case DIO_TURN_FACE:
    return point_z_along (fabsf (back.y) > 0.99f ? back : DIO_VEC3 (back.x, 0, back.z), 90);
  case DIO_TURN_AHEAD:
    return point_z_along (back, 0.1);
  case DIO_TURN_DOWN:
    return DIO_VEC3 (-90, 0, 0);
  case DIO_TURN_SUN:
    return DIO_VEC3 (-50, -30, 0);
  default:
    return glms_vec3_zero ();
  }
}

static vec3s choose_normal (const DioSite *site, const DioRecipe *recipe) {
  const gboolean lies = recipe != NULL && recipe->turn == DIO_TURN_LIE;
  return lies ? site->spot.normal : dio_spot_get_up (&site->spot);
}

/* Along the surface, and to the right on the screen. */
static vec3s choose_side (const DioSite *site, vec3s normal) {
  const vec3s right = glms_vec3_cross (site->forward, GLMS_YUP);
  vec3s one, other;
  dio_vec3_span_plane (normal, &one, &other);
  const vec3s side =
      fabsf (glms_vec3_dot (one, right)) >= fabsf (glms_vec3_dot (other, right)) ? one : other;
  return glms_vec3_dot (side, right) < 0 ? glms_vec3_negate (side) : side;
}

/* How far to move an entity so that what it draws rests on the site, beside earlier arrivals. */
static vec3s find_way_to_rest (Arrival *arrival, DioScene *scene, DioEntity entity,
                               const DioRecipe *recipe) {
  const float lift = recipe != NULL ? recipe->lift : 0;
  const DioSite *site = arrival->site;
  const vec3s origin = dio_locate_entity (scene, entity), normal = choose_normal (site, recipe);
  /* A camera stands back along its line of sight, so that it shows the site. */
  if (recipe != NULL && recipe->turn == DIO_TURN_AHEAD)
    return dio_vec3_along (glms_vec3_sub (site->spot.point, origin), site->forward,
                           -lift * site->size);
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  DioBounds bounds;
  if (!dio_draw_list_measure (list, entity, NULL, &bounds))
    return dio_vec3_along (glms_vec3_sub (site->spot.point, origin), normal, lift * site->size);
  const vec3s min = dio_vec3_from_floats (bounds.min), max = dio_vec3_from_floats (bounds.max);
  const vec3s centre = glms_vec3_center (min, max), half = glms_vec3_sub (max, centre);
  /* Its origin goes under the pointer, unless that lies far from all that it draws. */
  const vec3s anchor =
      glms_vec3_distance (origin, centre) <= 1.5f * glms_vec3_norm (half) ? origin : centre;
  const float thickness = glms_vec3_dot (half, glms_vec3_abs (normal));
  float height = thickness - glms_vec3_dot (glms_vec3_sub (centre, anchor), normal);
  /* Something flat would flicker in the surface. */
  if (DIO_HANDLE_IS_SET (site->spot.instance) && thickness < 0.001f * site->size)
    height += 0.01f * site->size;
  const vec3s side = choose_side (site, normal);
  const float reach = glms_vec3_dot (half, glms_vec3_abs (side));
  const float middle = glms_vec3_dot (glms_vec3_sub (centre, anchor), side);
  const float shift =
      arrival->places->len > 0 ? arrival->taken + site->size / 2 + reach - middle : 0;
  arrival->taken = shift + middle + reach;
  const vec3s goal = dio_vec3_along (site->spot.point, side, shift);
  return dio_vec3_along (glms_vec3_sub (goal, anchor), normal, height);
}

DioPlace *dio_add_instance (DioSession *session, DioObject *template, GError **error) {
  DioObject *scene = dio_scene_get_object (dio_session_get_scene (session));
  if (scene == NULL)
    scene = dio_edit_create (dio_session_get_document (session), "nap::Scene", NULL, NULL, error);
  if (scene == NULL || !dio_edit_add_child (scene, template, DIO_END, error))
    return NULL;
  g_autoptr (DioPlace) root = dio_place_new (scene);
  return dio_place_new_child (root, dio_template_get_n_children (scene) - 1);
}

static gboolean set_down (Arrival *arrival, const DioPlace *place, const DioRecipe *recipe) {
  DioScene *scene = dio_session_get_scene (arrival->session);
  const DioEntity entity = dio_scene_find_entity (scene, place);
  const vec3s way = dio_bring_into_space (scene, dio_entity_get_parent (scene, entity),
                                          find_way_to_rest (arrival, scene, entity, recipe), 0);
  const double step = arrival->site->size / (arrival->site->is_exact ? 1e5 : 1e3);
  DioTransformNumbers pose = dio_place_read_transform (place);
  for (guint axis = 0; axis < 3 && dio_vec3_is_finite (way); axis++)
    if (fabsf (way.raw[axis]) >= step / 2)
      pose.translate[axis] = dio_round_to_step (pose.translate[axis] + way.raw[axis], step);
  dio_document_begin (arrival->document, arrival->label);
  return dio_document_end (arrival->document,
                           dio_edit_place (place, arrival->scope, NULL, &pose, &arrival->error));
}

/* Ends the step that made `entity`, which is NULL if that failed. `recipe` says how a new one is
 * turned and sized. */
static void arrive (Arrival *arrival, DioObject *entity, const DioRecipe *recipe, float size) {
  g_autoptr (DioPlace) place =
      entity != NULL ? dio_add_instance (arrival->session, entity, &arrival->error) : NULL;
  gboolean done = place != NULL;
  if (done && recipe != NULL) {
    const vec3s angles = choose_angles (recipe->turn, arrival->site);
    const DioTransformNumbers after = { .rotate = { angles.x, angles.y, angles.z },
                                        .scale = { 1, 1, 1 },
                                        .uniform_scale = recipe->lift > 0 ? 1 : size };
    done = dio_edit_set_transform (place, DIO_SCOPE_TEMPLATE, &DIO_TRANSFORM_IDENTITY, &after,
                                   &arrival->error);
  }
  dio_document_end (arrival->document, done);
  if (done && set_down (arrival, place, recipe))
    g_ptr_array_add (arrival->places, g_steal_pointer (&place));
  dio_session_report (arrival->session, arrival->error);
  g_clear_error (&arrival->error);
}

static void end_arrivals (Arrival *arrival) {
  dio_document_end_gesture (arrival->document, arrival->places->len > 0 || arrival->has_resources);
  if (arrival->places->len > 0)
    dio_session_select_places (arrival->session, arrival->places);
  g_ptr_array_unref (arrival->places);
  g_free (arrival->label);
}

static void end_arrival (Arrival *arrival, DioObject *entity, const DioRecipe *recipe, float size) {
  arrive (arrival, entity, recipe, size);
  end_arrivals (arrival);
}

void dio_put_new (DioSession *session, const DioSite *site, const char *name) {
  const DioRecipe *recipe = dio_recipe_find (name);
  if (recipe == NULL)
    return;
  Arrival arrival = begin_arrival (session, site, _ (recipe->id));
  end_arrival (&arrival, dio_recipe_make (recipe, arrival.document, NULL, &arrival.error), recipe,
               site->size);
}

gboolean dio_can_put_object (const DioObject *object) {
  const DioPurpose purpose = dio_object_get_purpose (dio_object_is_alive (object) ? object : NULL);
  return purpose >= DIO_PURPOSE_TEMPLATE && purpose <= DIO_PURPOSE_MATERIAL;
}

/* The mesh renderer at the site and its place, which the caller frees. NULL if there is none, or it
 * is locked. */
static DioObject *find_renderer (DioSession *session, const DioSite *site, DioPlace **place) {
  const DioScene *scene = dio_session_get_scene (session);
  const DioEntity entity = dio_instance_get_entity (scene, site->spot.instance);
  DioObject *renderer = dio_instance_get_object (scene, site->spot.instance);
  if (renderer == NULL || site->is_unaimed ||
      dio_object_get_purpose (renderer) != DIO_PURPOSE_MESH_RENDERER ||
      dio_session_get_effective_marks (session, entity) != 0)
    return NULL;
  *place = dio_entity_get_place (scene, entity);
  return renderer;
}

static void put_material (DioSession *session, const DioSite *site, DioObject *material) {
  g_autoptr (DioPlace) place = NULL;
  DioObject *renderable = find_renderer (session, site, &place);
  if (renderable == NULL) {
    dio_session_say (session, _ ("Drop a material on a mesh that is not locked"));
    return;
  }
  g_autoptr (GError) error = NULL;
  dio_edit_link (&(DioSubject){ renderable, place }, "MaterialInstance/Material", material, NULL,
                 &error);
  dio_session_report (session, error);
}

/* "WheelMesh" gives "Wheel". The caller frees it. */
static char *drop_suffix (const char *id, const char *suffix) {
  char *name = g_strndup (id, dio_id_find_tag (id) - id);
  if (g_str_has_suffix (name, suffix) && strlen (name) > strlen (suffix))
    name[strlen (name) - strlen (suffix)] = '\0';
  return name;
}

void dio_put_object (DioSession *session, const DioSite *site, DioObject *object) {
  if (dio_object_get_purpose (object) == DIO_PURPOSE_MATERIAL) {
    put_material (session, site, object);
    return;
  }
  const char *id = dio_object_get_id (object);
  Arrival arrival = begin_arrival (session, site, id);
  if (dio_object_get_purpose (object) == DIO_PURPOSE_MESH) {
    g_autofree char *stem = drop_suffix (id, "Mesh");
    end_arrival (&arrival, dio_make_mesh_entity (arrival.document, stem, object, &arrival.error),
                 NULL, 1);
  } else if (dio_object_get_purpose (object) == DIO_PURPOSE_IMAGE) {
    g_autofree char *stem = drop_suffix (id, "Image");
    end_arrival (&arrival, dio_make_image_entity (arrival.document, stem, object, &arrival.error),
                 dio_recipe_find ("sprite"), site->size);
  } else {
    arrival.scope = DIO_SCOPE_INSTANCE;
    end_arrival (&arrival, object, NULL, 1);
    dio_offer_outer_overrides (session);
  }
}

/* Returns the resource where it makes no entity. */
static DioObject *put_import (Arrival *arrival, const DioImport *import) {
  GError **error = &arrival->error;
  const DioAssetSort sort = dio_path_get_asset_sort (import->file.path);
  g_autoptr (DioPlace) place = NULL;
  DioObject *renderer = find_renderer (arrival->session, arrival->site, &place);
  dio_document_begin (arrival->document, arrival->label);
  DioObject *object = dio_import_take (arrival->session, import, NULL, error);
  DioObject *entity =
      object != NULL ? dio_import_make_entity (arrival->document, import, object, error) : NULL;
  if (object != NULL && renderer != NULL && sort == DIO_ASSET_SHADER)
    dio_import_shade (&(DioSubject){ renderer, place }, object, error);
  if (entity == NULL && *error == NULL) {
    dio_document_end (arrival->document, TRUE);
    dio_session_report (arrival->session, NULL);
    return object;
  }
  arrival->scope = dio_object_is_borrowed (entity) ? DIO_SCOPE_INSTANCE : DIO_SCOPE_AUTO;
  arrive (arrival, entity,
          sort == DIO_ASSET_IMAGE || sort == DIO_ASSET_VIDEO ? dio_recipe_find ("sprite") : NULL,
          arrival->site->size);
  return NULL;
}

void dio_put_imports (DioSession *session, const DioSite *site, const GArray *imports) {
  Arrival arrival = begin_arrivals (session, site, dio_imports_label (imports));
  g_autoptr (GPtrArray) resources = g_ptr_array_new ();
  DIO_ARRAY_FOREACH (const DioImport, import, imports) {
    DioObject *resource = put_import (&arrival, import);
    if (resource != NULL)
      g_ptr_array_add (resources, resource);
  }
  arrival.has_resources = resources->len > 0;
  const gboolean has_no_entity = arrival.places->len == 0;
  end_arrivals (&arrival);
  if (has_no_entity && resources->len > 0)
    dio_select_objects (session, resources, NULL);
}
