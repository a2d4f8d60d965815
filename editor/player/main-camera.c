#include "player/main-camera.h"

DioMainCamera dio_main_camera_choose (DioDrawList *list, guint width, guint height) {
  DioView view;
  const DioInstance seeing = dio_draw_list_get_default_view (list, width, height, &view);
  const DioMainCamera any = { 0 };
  return DIO_HANDLE_IS_SET (seeing) ? any : (DioMainCamera){ dio_main_camera_get (&any, list) };
}

DioInstance dio_main_camera_get (const DioMainCamera *choice, DioDrawList *list) {
  const DioCamera *camera = dio_draw_list_get_main_camera (list);
  return camera != NULL && !DIO_HANDLE_EQUAL (camera->instance, choice->blind) ? camera->instance
                                                                               : (DioInstance){ 0 };
}
