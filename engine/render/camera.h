/* The camera through which a scene is shown. None of this needs GL or a draw list, and none of it
 * is for a parallel `update`. */
#pragma once

#include "../render/view.h"

DIO_BEGIN_PUBLIC

/* The state of every type that derives from this one begins with a DioLens. */
#define DIO_CAMERA_TYPE_NAME "nap::CameraComponent"

/* The camera component that was set, while that is active. Otherwise the first active one in the
 * entity tree, passing over those beside a light if there are others; or { 0 }. */
DioInstance dio_scene_get_camera (DioScene *scene);
/* Acts at once. { 0 } goes back to the first. FALSE for anything but that or a camera. */
gboolean dio_scene_set_camera (DioScene *scene, DioInstance camera);
/* What a camera saw at the end of the last frame, in the picture's shape. { 0 } is the scene's
 * camera. FALSE if there is no such camera. */
gboolean dio_scene_get_camera_view (DioScene *scene, DioInstance camera, DioView *view);

DIO_END_PUBLIC
