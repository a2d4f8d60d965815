/* What a viewport shows and from where: the session's scene, through the editor's eye or one of the
 * scene's cameras. */
#pragma once

#include "play/play.h"
#include "player/main-camera.h"
#include "player/scene-area.h"
#include "viewport/eye.h"

typedef struct {
  DioSession *session; /* Borrowed, as is the area. */
  DioSceneArea *area;
  DioDrawList *edited_list, *playing_list;
  DioEye eye;
  gboolean flattened; /* An axis view made the eye orthographic, and turning undoes that. */
  gboolean untouched; /* Still the first view, which follows the area's size and late assets. */
  /* What is looked through in each scene; { 0 } for the eye. */
  DioInstance edited_camera, playing_camera;
  gboolean follows_main; /* In Play, whichever camera the scene has chosen stands for the latter. */
  DioMainCamera main_camera;
  gboolean edits_in_play; /* The switch between Interact and Edit. */
  /* The two above `main_camera` as they were when Edit began, for Interact to go back to. */
  DioInstance interacting_camera;
  gboolean interacting_follows_main;
  /* The window or texture that is shown in place of the world, as the edited document has it; and
   * the one to go back to at Stop, and from Edit to Interact. Referenced, or NULL. */
  DioObject *picture, *edited_picture, *interacting_picture;
  DioExtent extent; /* Of the edited scene, for the clipping planes. */
  gboolean extent_known;
} DioStage;

void dio_stage_init (DioStage *stage, DioSession *session, DioSceneArea *area);
void dio_stage_clear (DioStage *stage);
/* Each follows the session's signal of that name. */
void dio_stage_scene_changed (DioStage *stage, const DioSceneChange *change);
void dio_stage_playing_changed (DioStage *stage);

gboolean dio_stage_is_playing (const DioStage *stage);
/* Whether a playing scene gets the keys: on Interact, unless the eyedropper is on. */
gboolean dio_stage_scene_has_keys (const DioStage *stage);
/* And the pointer, unless it is paused. The editor then draws nothing over it. */
gboolean dio_stage_scene_has_pointer (const DioStage *stage);
void dio_stage_set_edits_in_play (DioStage *stage, gboolean edits);
/* These four answer for the playing scene while there is one. */
DioSession *dio_stage_get_session (const DioStage *stage);
DioScene *dio_stage_get_scene (const DioStage *stage);
DioDrawList *dio_stage_get_list (const DioStage *stage);
DioInstance dio_stage_get_camera (const DioStage *stage);
void dio_stage_set_camera (DioStage *stage, DioInstance camera);

/* { 0 } while the world is shown. Anything that moves the eye or chooses a camera shows that. */
DioInstance dio_stage_get_picture (const DioStage *stage);
gboolean dio_stage_get_picture_size (const DioStage *stage, guint *width, guint *height);
/* By its ID; "" is the world. */
void dio_stage_set_picture (DioStage *stage, const char *id);
/* Whether the world is shown, and the editor's tools have the pointer in it. */
gboolean dio_stage_has_tools (const DioStage *stage);
/* Tells the area which size a playing scene's pointer counts in. */
void dio_stage_fit_input (const DioStage *stage);
/* Call it when the session's shaders have been turned on. */
void dio_stage_prepare_lists (const DioStage *stage);

/* In the area's logical pixels. */
DioView dio_stage_get_view (DioStage *stage);
/* The axis that the grid faces. */
guint dio_stage_get_grid_axis (const DioStage *stage);
/* The eye, about to be moved by the user: it takes over from a camera, where that stands. */
DioEye *dio_stage_take_eye (DioStage *stage);
void dio_stage_turn (DioStage *stage, vec2s pixels, gboolean about_pivot);
void dio_stage_look_from (DioStage *stage, vec3s direction);
/* `entities` holds DioEntity; NULL is the whole scene. */
void dio_stage_frame (DioStage *stage, const GArray *entities);

/* The DioEntity of each selected instance, the primary one last. With `templates`, a template or
 * component that was selected as a resource counts for all its instances. The caller frees it. */
GArray *dio_stage_list_selected (const DioStage *stage, gboolean templates);
