#include "viewport/stage.h"

#include "assets/canvas-internal.h"
#include "session/shaders.h"
#include "session/templates.h"
#include "viewport/first-view.h"

static gboolean is_hidden (DioScene *scene, DioEntity entity, gpointer user_data) {
  return (dio_session_get_effective_marks (user_data, entity) & DIO_MARK_HIDDEN) != 0;
}

/* `object` may be NULL. */
static void set_object (DioObject **slot, DioObject *object) {
  G_GNUC_UNUSED g_autoptr (DioObject) old = *slot;
  *slot = object != NULL ? dio_object_ref (object) : NULL;
}

void dio_stage_prepare_lists (const DioStage *stage) {
  DioDrawList *const lists[] = { stage->edited_list, stage->playing_list };
  for (gsize i = 0; i < G_N_ELEMENTS (lists) && lists[i] != NULL; i++) {
    dio_draw_list_set_shaders_off (lists[i], dio_session_has_shaders_off (stage->session));
    dio_draw_list_set_shape_func (lists[i], dio_scene_area_find_shapes, stage->area);
  }
}

void dio_stage_init (DioStage *stage, DioSession *session, DioSceneArea *area) {
  *stage =
      (DioStage){ .session = session, .area = area, .eye = dio_eye_make (), .untouched = TRUE };
  dio_stage_scene_changed (stage, &(DioSceneChange){ .reset = TRUE });
}

void dio_stage_clear (DioStage *stage) {
  set_object (&stage->picture, NULL);
  set_object (&stage->edited_picture, NULL);
  set_object (&stage->interacting_picture, NULL);
  g_clear_pointer (&stage->edited_list, dio_draw_list_free);
  g_clear_pointer (&stage->playing_list, dio_draw_list_free);
}

void dio_stage_scene_changed (DioStage *stage, const DioSceneChange *change) {
  stage->extent_known = FALSE;
  if (!change->reset)
    return;
  g_clear_pointer (&stage->edited_list, dio_draw_list_free);
  stage->edited_list = dio_draw_list_new (dio_session_get_scene (stage->session));
  stage->edited_camera = (DioInstance){ 0 };
  dio_draw_list_set_hidden_func (stage->edited_list, is_hidden, stage->session);
  dio_stage_prepare_lists (stage);
  if (!dio_stage_is_playing (stage))
    set_object (&stage->picture, NULL);
}

/* The camera that is looked through already, or else the one that the player would take. */
static DioInstance choose_playing_camera (DioStage *stage, DioScene *playing) {
  DioScene *edited = dio_session_get_scene (stage->session);
  if (!dio_instance_is_alive (edited, stage->edited_camera))
    return dio_main_camera_get (&stage->main_camera, stage->playing_list);
  g_autofree char *entity =
      dio_entity_get_path (edited, dio_instance_get_entity (edited, stage->edited_camera));
  g_autofree char *path = g_strconcat (
      entity, "/", dio_object_get_id (dio_instance_get_object (edited, stage->edited_camera)),
      NULL);
  return dio_scene_find_component (playing, path, NULL);
}

void dio_stage_playing_changed (DioStage *stage) {
  DioScene *playing = dio_session_get_playing_scene (stage->session);
  const gboolean begins = !dio_stage_is_playing (stage);
  g_clear_pointer (&stage->playing_list, dio_draw_list_free);
  stage->edits_in_play = FALSE;
  if (playing != NULL) {
    guint width, height;
    dio_scene_area_get_size (stage->area, &width, &height);
    stage->playing_list = dio_draw_list_new (playing);
    dio_stage_prepare_lists (stage);
    if (begins)
      set_object (&stage->edited_picture, stage->picture);
    stage->main_camera = dio_main_camera_choose (stage->playing_list, width, height);
    dio_stage_set_camera (stage,
                          begins ? choose_playing_camera (stage, playing)
                                 : dio_main_camera_get (&stage->main_camera, stage->playing_list));
    const DioObject *window = dio_instance_get_object (
        playing, dio_draw_list_get_first_window (stage->playing_list, &width, &height));
    dio_stage_set_picture (stage, window != NULL ? dio_object_get_id (window) : "");
  } else {
    set_object (&stage->picture, stage->edited_picture);
  }
  dio_stage_fit_input (stage);
  dio_scene_area_play (stage->area, dio_session_get_runner (stage->session));
}

gboolean dio_stage_scene_has_keys (const DioStage *stage) {
  return dio_stage_is_playing (stage) && !stage->edits_in_play &&
         !dio_session_is_picking (dio_stage_get_session (stage));
}

gboolean dio_stage_scene_has_pointer (const DioStage *stage) {
  DioRunner *runner = dio_session_get_runner (stage->session);
  return runner != NULL && !dio_runner_is_paused (runner) && dio_stage_scene_has_keys (stage);
}

void dio_stage_set_edits_in_play (DioStage *stage, gboolean edits) {
  if (edits == stage->edits_in_play)
    return;
  stage->edits_in_play = edits;
  if (edits) {
    stage->interacting_camera = stage->playing_camera;
    stage->interacting_follows_main = stage->follows_main;
    set_object (&stage->interacting_picture, stage->picture);
  } else {
    stage->playing_camera = stage->interacting_camera;
    stage->follows_main = stage->interacting_follows_main;
  }
  set_object (&stage->picture, edits ? NULL : stage->interacting_picture);
}

gboolean dio_stage_is_playing (const DioStage *stage) {
  return stage->playing_list != NULL;
}

DioSession *dio_stage_get_session (const DioStage *stage) {
  return dio_session_get_shown (stage->session);
}

DioScene *dio_stage_get_scene (const DioStage *stage) {
  return dio_session_get_scene (dio_stage_get_session (stage));
}

DioDrawList *dio_stage_get_list (const DioStage *stage) {
  return dio_stage_is_playing (stage) ? stage->playing_list : stage->edited_list;
}

DioInstance dio_stage_get_camera (const DioStage *stage) {
  if (dio_stage_is_playing (stage) && stage->follows_main)
    return dio_main_camera_get (&stage->main_camera, stage->playing_list);
  const DioInstance camera =
      dio_stage_is_playing (stage) ? stage->playing_camera : stage->edited_camera;
  return dio_instance_is_alive (dio_stage_get_scene (stage), camera) ? camera : (DioInstance){ 0 };
}

void dio_stage_set_camera (DioStage *stage, DioInstance camera) {
  set_object (&stage->picture, NULL);
  *(dio_stage_is_playing (stage) ? &stage->playing_camera : &stage->edited_camera) = camera;
  if (!dio_stage_is_playing (stage))
    return;
  const DioInstance main = dio_main_camera_get (&stage->main_camera, stage->playing_list);
  stage->follows_main = DIO_HANDLE_EQUAL (camera, main);
}

DioInstance dio_stage_get_picture (const DioStage *stage) {
  return dio_object_is_alive (stage->picture)
             ? dio_scene_find_resource_by_id (dio_stage_get_scene (stage),
                                              dio_object_get_id (stage->picture))
             : (DioInstance){ 0 };
}

static const DioRenderWindow *find_window (const DioStage *stage) {
  const DioInstance picture = dio_stage_get_picture (stage);
  guint length = 0;
  const DioRenderWindow *windows =
      DIO_HANDLE_IS_SET (picture) ? dio_draw_list_get_windows (dio_stage_get_list (stage), &length)
                                  : NULL;
  for (guint i = 0; i < length; i++)
    if (DIO_HANDLE_EQUAL (windows[i].instance, picture))
      return &windows[i];
  return NULL;
}

gboolean dio_stage_get_picture_size (const DioStage *stage, guint *width, guint *height) {
  const DioInstance picture = dio_stage_get_picture (stage);
  if (!DIO_HANDLE_IS_SET (picture))
    return FALSE;
  const DioRenderWindow *window = find_window (stage);
  const DioImage *image = dio_instance_get_image (dio_stage_get_scene (stage), picture);
  const DioCanvas *canvas = image != NULL ? image->canvas : NULL;
  *width = window != NULL ? window->width : canvas != NULL ? canvas->width : 0;
  *height = window != NULL ? window->height : canvas != NULL ? canvas->height : 0;
  return TRUE;
}

/* Play may have gone on to another file. */
void dio_stage_set_picture (DioStage *stage, const char *id) {
  DioObject *edited = dio_document_find (dio_session_get_document (stage->session), id);
  DioObject *shown = dio_document_find (dio_scene_get_document (dio_stage_get_scene (stage)), id);
  set_object (&stage->picture, *id == '\0' ? NULL : edited != NULL ? edited : shown);
}

gboolean dio_stage_has_tools (const DioStage *stage) {
  return !dio_stage_scene_has_pointer (stage) && !DIO_HANDLE_IS_SET (dio_stage_get_picture (stage));
}

void dio_stage_fit_input (const DioStage *stage) {
  const DioRenderWindow *window = find_window (stage);
  dio_scene_area_set_picture_size (stage->area, window != NULL ? window->width : 0,
                                   window != NULL ? window->height : 0);
}

static const DioExtent *get_extent (DioStage *stage) {
  if (!stage->extent_known) {
    const DioEntity root = dio_scene_get_root (dio_session_get_scene (stage->session));
    DioBounds bounds;
    stage->extent = DIO_EXTENT_EMPTY;
    if (dio_draw_list_get_bounds (stage->edited_list, root, &bounds))
      dio_extent_add_bounds (&stage->extent, &bounds);
    stage->extent_known = TRUE;
  }
  return &stage->extent;
}

DioView dio_stage_get_view (DioStage *stage) {
  guint width, height;
  DioView view;
  dio_scene_area_get_size (stage->area, &width, &height);
  if (dio_draw_list_get_camera_view (dio_stage_get_list (stage), dio_stage_get_camera (stage),
                                     width, height, &view))
    return view;
  return dio_eye_get_view (&stage->eye, width, height, get_extent (stage));
}

guint dio_stage_get_grid_axis (const DioStage *stage) {
  const int axis = dio_eye_get_axis (&stage->eye);
  return axis >= 0 && stage->eye.orthographic ? (guint) axis : 1;
}

DioEye *dio_stage_take_eye (DioStage *stage) {
  if (DIO_HANDLE_IS_SET (dio_stage_get_camera (stage))) {
    const DioView view = dio_stage_get_view (stage);
    dio_eye_adopt (&stage->eye, &view);
    stage->flattened = view.orthographic;
    dio_stage_set_camera (stage, (DioInstance){ 0 });
  }
  set_object (&stage->picture, NULL);
  stage->untouched = FALSE;
  return &stage->eye;
}

void dio_stage_turn (DioStage *stage, vec2s pixels, gboolean about_pivot) {
  DioEye *eye = dio_stage_take_eye (stage);
  if (stage->flattened)
    eye->orthographic = FALSE;
  stage->flattened = FALSE;
  if (about_pivot || eye->orthographic)
    dio_eye_orbit (eye, pixels);
  else
    dio_eye_look (eye, pixels);
}

void dio_stage_look_from (DioStage *stage, vec3s direction) {
  DioEye *eye = dio_stage_take_eye (stage);
  dio_eye_look_from (eye, direction);
  stage->flattened |= !eye->orthographic;
  eye->orthographic = TRUE;
}

void dio_stage_frame (DioStage *stage, const GArray *entities) {
  DioScene *scene = dio_stage_get_scene (stage);
  DioExtent extent = DIO_EXTENT_EMPTY;
  DioBounds bounds;
  /* An open template is framed without the scenery around it. */
  if (entities == NULL &&
      dio_draw_list_get_bounds (stage->edited_list, dio_session_get_top (stage->session), &bounds))
    dio_extent_add_bounds (&extent, &bounds);
  for (guint i = 0; entities != NULL && i < entities->len; i++) {
    const DioEntity entity = g_array_index (entities, DioEntity, i);
    if (dio_draw_list_get_bounds (dio_stage_get_list (stage), entity, &bounds))
      dio_extent_add_bounds (&extent, &bounds);
    else
      dio_extent_add (&extent, dio_locate_entity (scene, entity));
  }
  if (dio_extent_is_empty (&extent))
    extent = dio_measure_origins (scene);
  guint width, height;
  dio_scene_area_get_size (stage->area, &width, &height);
  dio_eye_frame (dio_stage_take_eye (stage), &extent, (float) width / height);
}

GArray *dio_stage_list_selected (const DioStage *stage, gboolean templates) {
  const GPtrArray *selection = dio_session_get_selection (dio_stage_get_session (stage));
  GArray *entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  DIO_POINTER_FOREACH (DioItem, item, selection) {
    const DioEntity entity = dio_item_get_entity (item);
    const DioObject *object = dio_item_get_object (item);
    if (dio_object_get_role (object) == DIO_ROLE_COMPONENT)
      object = dio_object_get_owner (object);
    if (object == NULL || dio_object_get_role (object) != DIO_ROLE_ENTITY)
      continue;
    if (dio_entity_is_alive (dio_stage_get_scene (stage), entity)) {
      g_array_append_val (entities, entity);
    } else if (templates && !DIO_HANDLE_IS_SET (entity)) {
      g_autoptr (GArray) all = dio_scene_list_entities (dio_stage_get_scene (stage), object);
      g_array_append_vals (entities, all->data, all->len);
    }
  }
  return entities;
}
