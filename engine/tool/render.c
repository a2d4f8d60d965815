/* diorama-tool render: a scene as a PNG file, without a display. */
#include "assets/canvas-internal.h"
#include "render/passes-internal.h"
#include "scene/remarks-internal.h"
#include "tool/run.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
  char *output, *size_text, *camera, *shown;
  gboolean world, transparent, stats;
  guint64 size[2];
  DioPlayOptions run;
} Request;

static void clear_request (Request *request) {
  g_free (request->output);
  g_free (request->size_text);
  g_free (request->camera);
  g_free (request->shown);
  dio_play_options_clear (&request->run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static gboolean parse_size (const char *text, guint64 size[2]) {
  g_auto (GStrv) sides = g_strsplit (text, "x", -1);
  return g_strv_length (sides) == 2 &&
         g_ascii_string_to_unsigned (sides[0], 10, 1, DIO_MAX_IMAGE_SIDE, &size[0], NULL) &&
         g_ascii_string_to_unsigned (sides[1], 10, 1, DIO_MAX_IMAGE_SIDE, &size[1], NULL);
}

static void parse (Request *request, int *argc, char ***argv) {
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output, N_ ("The PNG file to write"),
      N_ ("OUT") },
    { "size", 0, 0, G_OPTION_ARG_STRING, &request->size_text,
      N_ ("In pixels (default: the window’s, or 1280x720)"), "WxH" },
    { "camera", 0, 0, G_OPTION_ARG_STRING, &request->camera,
      N_ ("A camera such as /Rig/Camera (default: the first, or a view of everything)"),
      N_ ("COMPONENT") },
    { "show", 0, 0, G_OPTION_ARG_STRING, &request->shown,
      N_ ("A window or a texture (default: the first window, or else the world)"), N_ ("ID") },
    { "world", 0, 0, G_OPTION_ARG_NONE, &request->world,
      N_ ("Show the world, also if there is a window") },
    DIO_RUN_OPTIONS (request->run),
    { "transparent", 0, 0, G_OPTION_ARG_NONE, &request->transparent,
      N_ ("Leave out the background") },
    { "stats", 0, 0, G_OPTION_ARG_NONE, &request->stats, N_ ("Print what was drawn, as JSON") },
    { 0 },
  };
  dio_tool_parse (&(DioCommand){ _ ("FILE -o OUT"), options, 1, 1 }, argc, argv);
  if (request->output == NULL)
    dio_tool_refuse_call (_ ("name the PNG file to write with -o"));
  if (request->shown != NULL && (request->world || request->camera != NULL))
    dio_tool_refuse_call (_ ("--show cannot go with --world or --camera"));
  if (request->size_text != NULL && !parse_size (request->size_text, request->size))
    dio_tool_refuse_call (
        _ ("--size needs a width and a height from 1 to %u, such as 640x480, not “%s”"),
        DIO_MAX_IMAGE_SIDE, request->size_text);
  g_autoptr (GFile) input = g_file_new_for_path ((*argv)[1]);
  g_autoptr (GFile) output = g_file_new_for_path (request->output);
  if (g_file_equal (input, output))
    dio_tool_refuse_call (_ ("the picture would replace the scene “%s”"), request->output);
  dio_play_options_parse (&request->run);
}

static gboolean choose_view (const Request *request, DioScene *scene, DioDrawList *list,
                             DioView *view, GError **error) {
  if (request->camera == NULL) {
    dio_draw_list_get_default_view (list, request->size[0], request->size[1], view);
    return TRUE;
  }
  const DioInstance camera = dio_scene_find_component (scene, request->camera, error);
  if (!DIO_HANDLE_IS_SET (camera))
    return FALSE;
  if (dio_draw_list_get_camera_view (list, camera, request->size[0], request->size[1], view))
    return TRUE;
  return dio_fail (error, DIO_ERROR_INVALID, _ ("“%s” is a %s, not a camera"), request->camera,
                   dio_object_get_type_name (dio_instance_get_object (scene, camera)));
}

/* Sets the size too, unless that was given. */
static gboolean choose_picture (Request *request, DioScene *scene, DioPicture *picture,
                                GError **error) {
  g_autoptr (DioDrawList) list = dio_draw_list_new_bare (scene);
  guint size[2] = { request->size[0], request->size[1] }, n_windows;
  if (request->shown != NULL)
    picture->source = dio_scene_find_resource_by_id (scene, request->shown);
  else if (request->camera == NULL && !request->world)
    picture->source = dio_draw_list_get_first_window (list, &size[0], &size[1]);
  const DioRenderWindow *windows = dio_draw_list_get_windows (list, &n_windows);
  const DioImage *image = dio_instance_get_image (scene, picture->source);
  gboolean is_found = image != NULL || request->shown == NULL;
  if (image != NULL) {
    size[0] = dio_image_get_form (image).width;
    size[1] = dio_image_get_form (image).height;
  }
  for (const DioRenderWindow *window = windows; window != NULL && window < windows + n_windows;
       window++)
    if (DIO_HANDLE_EQUAL (window->instance, picture->source)) {
      size[0] = window->width;
      size[1] = window->height;
      is_found = TRUE;
    }
  for (guint axis = 0; axis < 2 && request->size_text == NULL; axis++)
    request->size[axis] = size[axis];
  return is_found || dio_fail (error, DIO_ERROR_NOT_FOUND,
                               _ ("“%s” is no window and no flat texture"), request->shown);
}

/* A scene that plays logs them by itself. */
static void print_remarks (DioScene *scene) {
  g_autoptr (GPtrArray) remarks =
      dio_scene_is_playing (scene) ? NULL : dio_scene_list_remarks (scene);
  if (remarks != NULL)
    dio_tool_print_problems (remarks, dio_scene_get_document (scene));
}

static gboolean save_png (const DioImage *image, const char *path, GError **error) {
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new_from_data (image->pixels, GDK_COLORSPACE_RGB, TRUE, 8, image->width,
                                image->height, image->width * 4, NULL, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *png = NULL;
  gsize length = 0;
  if (!gdk_pixbuf_save_to_buffer (pixbuf, &png, &length, "png", error, NULL))
    return FALSE;
  const gboolean existed = g_file_query_exists (file, NULL);
  if (g_file_replace_contents (file, png, length, NULL, FALSE, 0, NULL, NULL, error))
    return TRUE;
  /* GIO writes a new file in place, and leaves the half of it. */
  if (!existed && g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_file_delete (file, NULL, NULL);
  return FALSE;
}

static void print_stats (const DioRenderStats *stats, const DioOffscreen *offscreen) {
  DioValue *report = dio_value_new_struct ();
  dio_value_set_member (report, "instances", dio_value_new_int (stats->instances));
  dio_value_set_member (report, "culled", dio_value_new_int (stats->culled));
  dio_value_set_member (report, "triangles", dio_value_new_int (stats->triangles));
  dio_value_set_member (report, "draw_calls", dio_value_new_int (stats->draw_calls));
  dio_value_set_member (report, "shadow_draw_calls", dio_value_new_int (stats->shadow_draw_calls));
  dio_value_set_member (report, "lights", dio_value_new_int (stats->lights));
  dio_value_set_text (report, "gl", dio_offscreen_get_description (offscreen));
  dio_tool_print_json (report);
}

static gboolean render (Request *request, DioScene **played, GError **error) {
  DioPicture picture = { 0 };
  if (!choose_picture (request, *played, &picture, error))
    return FALSE;
  /* Recorded input has the size at which it was made. */
  if (request->run.input_path == NULL)
    dio_scene_send_input (*played, &(DioInputEvent){ DIO_INPUT_RESIZE, 0, (float) request->size[0],
                                                     (float) request->size[1] });
  dio_play_options_play (&request->run, played);
  DioScene *scene = *played;
  if (!choose_picture (request, scene, &picture, error))
    return FALSE;
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  DioView view;
  if (!choose_view (request, scene, list, &view, error))
    return FALSE;
  g_autoptr (DioOffscreen) offscreen = dio_offscreen_new (DIO_GL_ANY, error);
  if (offscreen == NULL)
    return FALSE;
  DioRenderStats stats;
  const DioRenderOptions options = { .clear_background = request->transparent,
                                     .picture =
                                         DIO_HANDLE_IS_SET (picture.source) ? &picture : NULL };
  g_autoptr (DioImage) image =
      dio_offscreen_render (offscreen, list, &view, &options, &stats, error);
  print_remarks (scene);
  if (image == NULL || !save_png (image, request->output, error))
    return FALSE;
  if (request->stats)
    print_stats (&stats, offscreen);
  return TRUE;
}

int dio_command_render (int argc, char **argv) {
  g_auto (Request) request = { .size = { 1280, 720 } };
  parse (&request, &argc, &argv);
  g_autoptr (DioScene) scene = dio_tool_load (argv[1]);
  if (scene == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GError) error = NULL;
  return render (&request, &scene, &error) ? DIO_EXIT_SUCCESS
                                           : dio_tool_fail (argv[1], error->message);
}
