/* The camera through which a playing scene is shown, which the scene may change as it plays. */
#pragma once

#include <diorama.h>

typedef struct {
  DioInstance blind; /* Saw nothing when play began, and is passed over. */
} DioMainCamera;

DioMainCamera dio_main_camera_choose (DioDrawList *list, guint width, guint height);
/* { 0 } where the scene has to be shown from elsewhere. */
DioInstance dio_main_camera_get (const DioMainCamera *choice, DioDrawList *list);
