/* The GL area in which both the editor and the player show a scene, and play it.
 *
 * Signals:
 *   drawn ()                a frame was drawn; emitted while painting, so change no widget in it
 *   failed (const char *)   there is no usable GL; the reason is plain text
 *   faltered (const char *) frames fail, also in new contexts; it shows why, and goes on trying
 *   finished ()             the last of a limited number of frames was drawn */
#pragma once

#include "player/runner.h"
#include "render/passes-internal.h"

#include <gtk/gtk.h>

#define DIO_TYPE_SCENE_AREA (dio_scene_area_get_type ())
G_DECLARE_FINAL_TYPE (DioSceneArea, dio_scene_area, DIO, SCENE_AREA, GtkGLArea)

typedef struct {
  DioDrawList *list; /* Borrowed for the frame, as is what `options` points to. */
  DioView view;      /* Of the size that dio_scene_area_get_size () gives. */
  DioRenderOptions options;
  DioPicture picture; /* With a source, it is shown in place of the world. */
} DioFrame;

/* Asked before each frame. gtk_widget_queue_draw () requests one. */
typedef void (*DioFrameFunc) (DioFrame *frame, gpointer user_data);
void dio_scene_area_set_frame_func (DioSceneArea *self, DioFrameFunc func, gpointer user_data);
/* In logical pixels, and never zero. */
void dio_scene_area_get_size (DioSceneArea *self, guint *width, guint *height);

typedef enum {
  DIO_STEPS_WHILE_SEEN,
  DIO_STEPS_ALWAYS, /* Also while the display gives it no frames, as when it is hidden. */
  DIO_STEPS_NEVER,  /* Another area does, and the scene hears of that one's size. */
} DioStepping;

/* Before it plays. */
void dio_scene_area_set_stepping (DioSceneArea *self, DioStepping stepping);
/* Advances `runner` with the display's clock, which rests while it is paused, and hands it keys,
 * the pointer and the picture's size, until this is called with NULL. */
void dio_scene_area_play (DioSceneArea *self, DioRunner *runner);
/* For a picture that keeps this size: the scene hears of it, and of the pointer within it. Zero is
 * the area's own size. */
void dio_scene_area_set_picture_size (DioSceneArea *self, guint width, guint height);
/* Keeps the keys and the pointer from the scene, or gives them back. */
void dio_scene_area_mute_input (DioSceneArea *self, gboolean muted);

/* What the next frame would draw. Borrowed until the scene next changes. */
DioDrawList *dio_scene_area_get_list (DioSceneArea *self);
/* A small picture of a window or a texture of that. The caller owns it; NULL without GL. */
GdkTexture *dio_scene_area_paint (DioSceneArea *self, DioInstance source, guint width,
                                  guint height);
/* A DioShapeFunc, whose `self` is a DioSceneArea. */
gboolean dio_scene_area_find_shapes (DioShapeQuery *query, gpointer self);

/* While measuring, each frame of play waits for the GPU, so that its time is the whole time. */
void dio_scene_area_set_measuring (DioSceneArea *self, gboolean measuring);
/* Of the last frame; the time includes its update. */
const DioRenderStats *dio_scene_area_get_stats (DioSceneArea *self, double *milliseconds);
