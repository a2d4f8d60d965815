/* A file does not say whether an entity is a bicycle with wheels or a level with coins, so this
 * goes by what the entity holds and by how that lies. */
#include "viewport/wholes.h"

#include "render/draw-list-internal.h"
#include "session/purposes.h"
#include "session/templates.h"

/* A thing has a mesh that spans at least this much of it. */
#define MAIN_PART 0.2f
/* More children than this are not compared with each other. */
#define MOST_COMPARED 64

typedef struct {
  const DioScene *scene;
  DioDrawList *list;
  DioExtent extent;
  float largest; /* The diagonal of the largest mesh. */
  gboolean has_floor;
} Survey;

static DioExtent get_extent (DioDrawList *list, DioEntity entity) {
  DioExtent extent = DIO_EXTENT_EMPTY;
  DioBounds bounds;
  if (dio_draw_list_get_bounds (list, entity, &bounds))
    dio_extent_add_bounds (&extent, &bounds);
  return extent;
}

/* Flat, at the bottom, and under nearly all of something that is wider than it is tall. */
static gboolean is_floor (const DioExtent *mesh, const DioExtent *all) {
  const vec3s size = glms_vec3_sub (mesh->max, mesh->min),
              whole = glms_vec3_sub (all->max, all->min);
  return size.x >= 0.8f * whole.x && size.z >= 0.8f * whole.z &&
         size.y < 0.2f * MIN (size.x, size.z) && whole.y < MIN (whole.x, whole.z) &&
         mesh->min.y - all->min.y <= 0.25f * whole.y && size.y < 0.75f * whole.y;
}

static void survey_meshes (Survey *survey, DioEntity entity) {
  DioBounds bounds;
  if (dio_draw_list_get_own_bounds (survey->list, entity, &bounds)) {
    const DioExtent mesh = { dio_vec3_from_floats (bounds.min), dio_vec3_from_floats (bounds.max) };
    survey->largest = MAX (survey->largest, dio_extent_get_diagonal (&mesh));
    survey->has_floor |= is_floor (&mesh, &survey->extent);
  }
  for (guint i = 0; i < dio_entity_get_n_children (survey->scene, entity); i++)
    survey_meshes (survey, dio_entity_get_child (survey->scene, entity, i));
}

static gboolean are_close (const DioExtent *a, const DioExtent *b) {
  const vec3s gap = glms_vec3_maxv (glms_vec3_sub (a->min, b->max), glms_vec3_sub (b->min, a->max));
  return glms_vec3_max (gap) <= MAX (dio_extent_get_diagonal (a), dio_extent_get_diagonal (b)) / 4;
}

static gboolean children_stand_apart (const Survey *survey, DioEntity entity) {
  const guint n_children = dio_entity_get_n_children (survey->scene, entity);
  if (n_children > MOST_COMPARED || dio_draw_list_draws (survey->list, entity))
    return FALSE;
  DioExtent extents[MOST_COMPARED];
  guint length = 0;
  for (guint i = 0; i < n_children; i++) {
    extents[length] = get_extent (survey->list, dio_entity_get_child (survey->scene, entity, i));
    if (dio_extent_is_empty (&extents[length]))
      continue;
    for (guint other = 0; other < length; other++)
      if (are_close (&extents[other], &extents[length]))
        return FALSE;
    length++;
  }
  return length > 1;
}

/* As in a row of houses. A character also has parts that nothing else uses. */
static gboolean holds_only_repeats (const Survey *survey, DioEntity entity) {
  guint n_drawn = 0;
  for (guint i = 0; i < dio_entity_get_n_children (survey->scene, entity); i++) {
    const DioEntity child = dio_entity_get_child (survey->scene, entity, i);
    const DioExtent extent = get_extent (survey->list, child);
    if (dio_extent_is_empty (&extent))
      continue;
    if (dio_template_count_instances (
            dio_template_get_named (dio_entity_get_object (survey->scene, child))) <= 1)
      return FALSE;
    n_drawn++;
  }
  return n_drawn > 1 && !dio_draw_list_draws (survey->list, entity);
}

static gboolean is_level (const DioStage *stage, DioEntity entity) {
  const DioScene *scene = dio_stage_get_scene (stage);
  g_autoptr (GArray) instances =
      dio_scene_list_entities (scene, dio_entity_get_object (scene, entity));
  if (instances->len > 1)
    return FALSE;
  Survey survey = { scene, dio_stage_get_list (stage) };
  survey.extent = get_extent (survey.list, entity);
  const DioExtent all = get_extent (survey.list, dio_scene_get_root (scene));
  const float diagonal = dio_extent_get_diagonal (&survey.extent);
  /* A character may carry a camera, but is then not all that there is to see. */
  if (dio_entity_holds_scenery (scene, entity) ||
      (dio_entity_holds_camera (scene, entity) && diagonal >= dio_extent_get_diagonal (&all)))
    return TRUE;
  survey_meshes (&survey, entity);
  return survey.has_floor || survey.largest <= MAIN_PART * diagonal ||
         children_stand_apart (&survey, entity) || holds_only_repeats (&survey, entity);
}

GHashTable *dio_level_cache_new (void) {
  return g_hash_table_new (NULL, NULL);
}

DioEntity dio_find_whole (const DioStage *stage, DioEntity part, GHashTable *cache) {
  DioSession *session = dio_stage_get_session (stage);
  const DioScene *scene = dio_session_get_scene (session);
  const DioEntity parent = dio_entity_get_parent (scene, part);
  /* The parent of what is isolated counts as hidden. */
  if (dio_entity_get_object (scene, parent) == NULL ||
      DIO_HANDLE_EQUAL (parent, dio_session_get_top (session)) ||
      dio_session_get_effective_marks (session, parent) != 0 ||
      dio_entity_is_spawned (scene, part) != dio_entity_is_spawned (scene, parent))
    return part;
  const DioEntity outer = dio_find_whole (stage, parent, cache);
  if (!DIO_HANDLE_EQUAL (outer, parent))
    return outer;
  DioObject *template = dio_entity_get_object (scene, parent);
  if (!g_hash_table_contains (cache, template))
    g_hash_table_insert (cache, template, GINT_TO_POINTER (is_level (stage, parent)));
  return g_hash_table_lookup (cache, template) != NULL ? part : parent;
}
