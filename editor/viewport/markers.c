#include "viewport/markers.h"

#include "icons.h"

#include <string.h>

struct DioMarkers {
  GArray *all; /* NULL when outdated. */
};

DioMarkers *dio_markers_new (void) {
  return g_new0 (DioMarkers, 1);
}

void dio_markers_invalidate (DioMarkers *markers) {
  g_clear_pointer (&markers->all, g_array_unref);
}

void dio_markers_free (DioMarkers *markers) {
  dio_markers_invalidate (markers);
  g_free (markers);
}

/* Types of other applications are told by their names. */
DioMarkerKind dio_marker_classify (const DioObject *component) {
  if (component == NULL)
    return DIO_MARKER_EMPTY;
  const char *name = dio_object_get_type_name (component);
  const DioType *type = dio_object_get_type (component);
  if (type != NULL && g_str_has_suffix (name, "CameraComponent"))
    return DIO_MARKER_CAMERA;
  if (g_str_has_suffix (name, "LightComponent"))
    return DIO_MARKER_LIGHT;
  if (strstr (name, "Sound") != NULL || strstr (name, "audio::") != NULL)
    return DIO_MARKER_SOUND;
  if (strstr (name, "Trigger") != NULL)
    return DIO_MARKER_TRIGGER;
  return DIO_MARKER_EMPTY;
}

static const char *get_icon (DioMarkerKind kind, const DioObject *component) {
  switch (kind) {
  case DIO_MARKER_SOUND:
    return "dio-sound-symbolic";
  case DIO_MARKER_TRIGGER:
    return "dio-trigger-symbolic";
  default:
    return dio_object_get_type (component) ? dio_icon_for_object (component)
                                           : "dio-light-point-symbolic";
  }
}

static void collect (GArray *all, DioScene *scene, DioDrawList *list, DioEntity entity,
                     guint depth) {
  DioMarker marker = { .kind = DIO_MARKER_EMPTY, .entity = entity, .icon = "dio-entity-symbolic" };
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance instance = dio_entity_get_component (scene, entity, i);
    const DioObject *component = dio_instance_get_object (scene, instance);
    const DioMarkerKind kind = dio_marker_classify (component);
    if (kind > marker.kind)
      marker = (DioMarker){ kind, entity, instance, get_icon (kind, component) };
  }
  const guint n_children = dio_entity_get_n_children (scene, entity);
  if (marker.kind == DIO_MARKER_EMPTY && n_children > 0)
    marker.kind = DIO_MARKER_GROUP;
  /* An icon on every node of an imported model would bury the model. */
  const gboolean wanted = marker.kind == DIO_MARKER_GROUP ? depth == 1 : depth > 0;
  if (wanted && (marker.kind > DIO_MARKER_EMPTY || !dio_draw_list_draws (list, entity)))
    g_array_append_val (all, marker);

  for (guint i = 0; i < n_children; i++) {
    const DioEntity child = dio_entity_get_child (scene, entity, i);
    if (DIO_HANDLE_IS_SET (child))
      collect (all, scene, list, child, depth + 1);
  }
}

/* Of those in one spot, the one that says most comes first. */
static int compare_markers (gconstpointer first, gconstpointer second) {
  const DioMarker *a = first, *b = second;
  if (a->depth != b->depth)
    return a->depth < b->depth ? -1 : 1;
  return (int) b->kind - (int) a->kind;
}

GArray *dio_markers_place (DioMarkers *markers, DioStage *stage, const DioView *view) {
  DioScene *scene = dio_session_get_scene (stage->session);
  if (markers->all == NULL) {
    markers->all = g_array_new (FALSE, FALSE, sizeof (DioMarker));
    collect (markers->all, scene, stage->edited_list, dio_scene_get_root (scene), 0);
  }
  const vec3s eye = dio_vec3_from_floats (&view->camera[12]);
  const vec3s forward = dio_screen_get_forward (view);
  GArray *placed = g_array_new (FALSE, FALSE, sizeof (DioMarker));
  for (guint i = 0; i < markers->all->len; i++) {
    DioMarker marker = g_array_index (markers->all, DioMarker, i);
    const vec3s position = dio_locate_entity (scene, marker.entity);
    if (!dio_screen_project (view, position, &marker.pixel) || marker.pixel.x < 0 ||
        marker.pixel.y < 0 || marker.pixel.x > view->width || marker.pixel.y > view->height ||
        (dio_session_get_effective_marks (stage->session, marker.entity) & DIO_MARK_HIDDEN))
      continue;
    marker.radius = marker.kind == DIO_MARKER_GROUP ? 5 : 13;
    marker.depth = glms_vec3_dot (glms_vec3_sub (position, eye), forward);
    g_array_append_val (placed, marker);
  }
  g_array_sort (placed, compare_markers);
  return placed;
}
