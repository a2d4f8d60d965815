/* diorama-tool render: a scene as a PNG file or a video, without a display. */
#include "assets/canvas-internal.h"
#include "import/asset-files-internal.h"
#include "render/passes-internal.h"
#include "scene/remarks-internal.h"
#include "tool/run.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
  char *output, *size_text, *camera, *shown, *first_text;
  gboolean world, transparent, stats, is_video;
  gboolean has_size; /* It was given, or a video has begun with it. */
  guint64 size[2], first;
  DioPlayOptions run;
} Request;

static void clear_request (Request *request) {
  g_free (request->output);
  g_free (request->size_text);
  g_free (request->camera);
  g_free (request->shown);
  g_free (request->first_text);
  dio_play_options_clear (&request->run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, clear_request)

static gboolean parse_size (const char *text, guint64 size[2]) {
  g_auto (GStrv) sides = g_strsplit (text, "x", -1);
  return g_strv_length (sides) == 2 &&
         g_ascii_string_to_unsigned (sides[0], 10, 1, DIO_MAX_IMAGE_SIDE, &size[0], NULL) &&
         g_ascii_string_to_unsigned (sides[1], 10, 1, DIO_MAX_IMAGE_SIDE, &size[1], NULL);
}

static void parse_range (Request *request) {
  request->is_video = dio_path_get_asset_sort (request->output) == DIO_ASSET_VIDEO;
  if (!request->is_video && request->first_text != NULL)
    dio_tool_refuse_call (_ ("--from needs a video to write"));
  if (request->is_video && request->run.frames == 0)
    dio_tool_refuse_call (_ ("a video needs --frames, which says how many it has"));
  if (request->first_text != NULL &&
      !g_ascii_string_to_unsigned (request->first_text, 10, 1, request->run.frames, &request->first,
                                   NULL))
    dio_tool_refuse_call (_ ("--from needs a frame from 1 to %u, not “%s”"),
                          (guint) request->run.frames, request->first_text);
}

static void parse (Request *request, int *argc, char ***argv) {
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
      N_ ("The PNG file to write, or a .webm, .mkv, .mp4 or .mov video"), N_ ("OUT") },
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
    { "from", 0, 0, G_OPTION_ARG_STRING, &request->first_text,
      N_ ("The first frame of a video, which ends with --frames (default: 1)"), "N" },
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
  request->has_size = request->size_text != NULL;
  if (request->has_size && !parse_size (request->size_text, request->size))
    dio_tool_refuse_call (
        _ ("--size needs a width and a height from 1 to %u, such as 640x480, not “%s”"),
        DIO_MAX_IMAGE_SIDE, request->size_text);
  g_autoptr (GFile) input = g_file_new_for_path ((*argv)[1]);
  g_autoptr (GFile) output = g_file_new_for_path (request->output);
  if (g_file_equal (input, output))
    dio_tool_refuse_call (_ ("the picture would replace the scene “%s”"), request->output);
  dio_play_options_parse (&request->run);
  parse_range (request);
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
  for (guint axis = 0; axis < 2 && !request->has_size; axis++)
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

/* What takes the pictures of a scene, and of those that it changes to. */
typedef struct {
  Request *request;
  DioDrawList *list; /* Made for the first picture of each scene. */
  DioPicture picture;
  DioOffscreen *offscreen;
  DioRenderStats stats; /* Of the last picture. */
  const DioVideoBackend *video;
  DioVideoWriter *writer;
  GError *error;
} Studio;

static void clear_studio (Studio *studio) {
  g_clear_pointer (&studio->offscreen, dio_offscreen_free);
  g_clear_pointer (&studio->list, dio_draw_list_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Studio, clear_studio)

static DioImage *take_picture (Studio *studio, DioScene *scene, GError **error) {
  Request *request = studio->request;
  if (studio->list == NULL && !choose_picture (request, scene, &studio->picture, error))
    return NULL;
  if (studio->list == NULL)
    studio->list = dio_draw_list_new (scene);
  DioView view;
  if (!choose_view (request, scene, studio->list, &view, error))
    return NULL;
  if (studio->offscreen == NULL)
    studio->offscreen = dio_offscreen_new (DIO_GL_ANY, error);
  if (studio->offscreen == NULL)
    return NULL;
  const DioPicture *picture = DIO_HANDLE_IS_SET (studio->picture.source) ? &studio->picture : NULL;
  const DioRenderOptions options = { .clear_background = request->transparent, .picture = picture };
  return dio_offscreen_render (studio->offscreen, studio->list, &view, &options, &studio->stats,
                               error);
}

static gboolean write_picture (Studio *studio, DioScene **scene, GError **error) {
  dio_play_options_play (&studio->request->run, scene);
  g_autoptr (DioImage) image = take_picture (studio, *scene, error);
  print_remarks (*scene);
  return image != NULL && save_png (image, studio->request->output, error);
}

static void enter_scene (DioScene *scene, gpointer data) {
  Studio *studio = data;
  g_clear_pointer (&studio->list, dio_draw_list_free);
  studio->video->listen (studio->writer, scene);
}

static gboolean add_frame (DioScene *scene, guint64 frame, double seconds, gpointer data) {
  Studio *studio = data;
  g_autoptr (DioImage) image =
      frame >= studio->request->first ? take_picture (studio, scene, &studio->error) : NULL;
  return studio->error == NULL &&
         studio->video->add_picture (studio->writer, image, seconds, &studio->error);
}

static gboolean write_video (Studio *studio, DioScene **scene, GError **error) {
  Request *request = studio->request;
  const DioVideoBackend *video = studio->video = dio_video_get_backend (error);
  studio->writer = video != NULL
                       ? video->begin_writing (*scene, request->output, request->size[0],
                                               request->size[1], request->run.seconds, error)
                       : NULL;
  if (studio->writer == NULL)
    return FALSE;
  request->has_size = TRUE;
  request->run.observer = (DioPlayObserver){ enter_scene, add_frame, studio };
  dio_play_options_play (&request->run, scene);
  request->run.observer = (DioPlayObserver){ 0 };
  if (studio->error == NULL)
    return video->end_writing (studio->writer, TRUE, error);
  video->end_writing (studio->writer, FALSE, NULL);
  g_propagate_error (error, studio->error);
  return FALSE;
}

static gboolean render (Request *request, DioScene **scene, GError **error) {
  g_auto (Studio) studio = { request };
  if (!choose_picture (request, *scene, &studio.picture, error))
    return FALSE;
  /* Recorded input has the size at which it was made. */
  if (request->run.input_path == NULL)
    dio_scene_send_input (*scene, &(DioInputEvent){ DIO_INPUT_RESIZE, 0, (float) request->size[0],
                                                    (float) request->size[1] });
  if (!(request->is_video ? write_video : write_picture) (&studio, scene, error))
    return FALSE;
  if (request->stats)
    print_stats (&studio.stats, studio.offscreen);
  return TRUE;
}

int dio_command_render (int argc, char **argv) {
  g_auto (Request) request = { .size = { 1280, 720 }, .first = 1 };
  parse (&request, &argc, &argv);
  g_autoptr (DioScene) scene = dio_tool_load (argv[1]);
  if (scene == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GError) error = NULL;
  return render (&request, &scene, &error) ? DIO_EXIT_SUCCESS
                                           : dio_tool_fail (argv[1], error->message);
}
