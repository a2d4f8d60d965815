#include "stage.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <math.h>

static DioOffscreen *offscreen;

DioOffscreen *stage_get_offscreen (void) {
  if (offscreen != NULL)
    return offscreen;
  g_autoptr (GError) error = NULL;
  offscreen = dio_offscreen_new (DIO_GL_ANY, &error);
  g_assert_no_error (error);
  const char *description = dio_offscreen_get_description (offscreen);
  g_test_message ("%s", description);
  g_assert_cmpint (g_str_has_prefix (description, "OpenGL ES"), ==,
                   g_strcmp0 (g_getenv ("DIORAMA_GL"), "gles") == 0);
  return offscreen;
}

static void remove_folder (const char *folder) {
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_assert_no_errno (g_remove (path));
  }
  g_assert_no_errno (g_rmdir (folder));
}

static void run_test (gconstpointer test) {
  Stage stage = { g_string_new (NULL), g_string_new (NULL),
                  g_dir_make_tmp ("diorama-XXXXXX", NULL) };
  stage_add (&stage, "'Type': 'nap::BoxMesh', 'mID': 'Box'");
  stage_add (&stage, "'Type': 'nap::PlaneMesh', 'mID': 'Plane'");
  stage_add (&stage, "'Type': 'nap::SphereMesh', 'mID': 'Ball', 'Radius': 0.5");
  stage_look_flat (&stage);
  ((StageTest) test) (&stage);
  dio_image_unref (stage.picture);
  dio_draw_list_free (stage.list);
  g_clear_pointer (&stage.scene, dio_scene_free);
  g_clear_pointer (&stage.document, dio_document_unref);
  remove_folder (stage.folder);
  g_free (stage.folder);
  g_string_free (stage.objects, TRUE);
  g_string_free (stage.entries, TRUE);
}

void stage_add_test (const char *path, StageTest test) {
  g_test_add_data_func (path, (gconstpointer) test, run_test);
}

int stage_run_tests (void) {
  dio_init ();
  const int status = g_test_run ();
  g_clear_pointer (&offscreen, dio_offscreen_free);
  return status;
}

void stage_add (Stage *stage, const char *members) {
  g_string_append_printf (stage->objects, "{%s},\n", members);
}

void stage_add_material (Stage *stage, const char *id, const char *members) {
  g_string_append_printf (stage->objects, "{'Type': 'dio::Material', 'mID': '%s', %s},\n", id,
                          members);
}

void stage_add_image (Stage *stage, const char *id, guint width, guint height,
                      const guint32 *pixels) {
  g_autofree guint32 *bytes = g_new (guint32, width * height);
  for (guint i = 0; i < width * height; i++)
    bytes[i] = GUINT32_TO_BE (pixels[i]);
  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data (
      (const guint8 *) bytes, GDK_COLORSPACE_RGB, TRUE, 8, width, height, width * 4, NULL, NULL);
  g_autofree char *path = g_strdup_printf ("%s/%s.png", stage->folder, id);
  g_assert_true (gdk_pixbuf_save (pixbuf, path, "png", NULL, NULL));
  g_string_append_printf (stage->objects,
                          "{'Type': 'nap::ImageFromFile', 'mID': '%s', 'ImagePath': '%s.png'},\n",
                          id, id);
}

void stage_write_bytes (const Stage *stage, const char *name, gconstpointer bytes, gssize size) {
  g_autofree char *path = g_build_filename (stage->folder, name, NULL);
  const gsize length = size < 0 ? strlen (bytes) : (gsize) size;
  FILE *file = fopen (path, "wb");
  g_assert_cmpuint (fwrite (bytes, 1, length, file), ==, length);
  g_assert_no_errno (fclose (file));
}

void stage_place (Stage *stage, const char *id, const char *pose, const char *component) {
  g_string_append_printf (
      stage->objects,
      "{'Type': 'nap::Entity', 'mID': '%s', 'Components': ["
      "{'Type': 'nap::TransformComponent', 'mID': '%sPose', 'Properties': {%s}}",
      id, id, pose);
  if (component != NULL)
    g_string_append_printf (stage->objects, ", {'mID': '%sPart', %s}", id, component);
  g_string_append (stage->objects, "]},\n");
  g_string_append_printf (stage->entries, "%s{'Entity': '%s'}", stage->entries->len > 0 ? ", " : "",
                          id);
}

void stage_darken (Stage *stage, const char *ambient) {
  g_autofree char *environment = g_strconcat (
      "'Type': 'dio::EnvironmentComponent', 'SkyColor': " VALUES (
          0, 0, 0) ", "
                   "'HorizonColor': " VALUES (0, 0, 0) ", 'GroundColor': " VALUES (
                       0, 0, 0) ", "
                                "'AmbientColor': " VALUES (1, 1, 1) ", 'AmbientIntensity': ",
      ambient, NULL);
  stage_place (stage, "Night", "", environment);
}

void stage_open (Stage *stage) {
  g_autoptr (GError) error = NULL;
  char *json = g_strdup_printf (
      "{'Objects': [\n%s{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [%s]}]}",
      stage->objects->str, stage->entries->str);
  g_autoptr (GBytes) text = g_bytes_new_take (g_strdelimit (json, "'", '"'), strlen (json));
  g_autofree char *path = g_build_filename (stage->folder, "scene.json", NULL);
  stage->document = dio_document_read (text, path, &error);
  g_assert_no_error (error);
  stage->scene = dio_scene_new (stage->document, NULL);
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (stage->scene);
  for (guint i = 0; i < problems->len; i++) {
    const DioProblem *problem = g_ptr_array_index (problems, i);
    if (problem->severity == DIO_SEVERITY_ERROR)
      g_error ("%u: %s", problem->line, problem->message);
  }
  stage->list = dio_draw_list_new (stage->scene);
}

void stage_assert_some_problem (const Stage *stage, const char *text) {
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (stage->scene);
  for (guint i = 0; i < problems->len; i++)
    if (strstr (((const DioProblem *) problems->pdata[i])->message, text) != NULL)
      return;
  g_error ("None of %u problems says “%s”", problems->len, text);
}

DioEntity stage_find (const Stage *stage, const char *path) {
  g_autoptr (GError) error = NULL;
  const DioEntity entity = dio_scene_find_path (stage->scene, path, &error);
  g_assert_no_error (error);
  return entity;
}

void stage_set (Stage *stage, const char *id, const char *property, const char *json) {
  g_autoptr (GError) error = NULL;
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  g_autoptr (DioValue) value = dio_value_parse (text, &error);
  g_assert_no_error (error);
  dio_edit_set (&(DioSubject){ dio_document_find (stage->document, id) }, property, value, &error);
  g_assert_no_error (error);
}

void stage_look_flat (Stage *stage) {
  static const float camera[16] = { 1, [5] = 1, [10] = 1, [14] = 10, 1 };
  static const DioLens lens = { DIO_LENS_ORTHO_FIXED, 0, -4, 4, -4, 4, 0.1F, 100 };
  stage->view = dio_view_new (camera, &lens, SIDE, SIDE);
}

void stage_look_from (Stage *stage, float x, float y, float z) {
  const float camera[16] = { [5] = 1, [8] = x, y, z, [12] = x, y, z, 1 };
  static const DioLens lens = { .field_of_view = 60, .near = 0.1F, .far = 500 };
  stage->view = dio_view_new (camera, &lens, SIDE, SIDE);
}

void stage_render (Stage *stage) {
  g_autoptr (GError) error = NULL;
  if (stage->scene == NULL)
    stage_open (stage);
  dio_image_unref (stage->picture);
  stage->picture = dio_offscreen_render (stage_get_offscreen (), stage->list, &stage->view,
                                         &stage->options, &stage->stats, &error);
  g_assert_no_error (error);
}

guint32 get_pixel (const DioImage *image, guint x, guint y) {
  g_assert_true (x < image->width && y < image->height);
  const guint8 *pixel = image->pixels + ((gsize) y * image->width + x) * 4;
  return (guint32) pixel[0] << 16U | (guint32) pixel[1] << 8U | pixel[2];
}

guint32 stage_get_color (const Stage *stage, float x, float y, float z) {
  float pixel[2];
  g_assert_true (dio_view_project (&stage->view, (const float[]){ x, y, z }, pixel));
  g_assert_true (pixel[0] >= 0 && pixel[1] >= 0);
  return get_pixel (stage->picture, (guint) pixel[0], (guint) pixel[1]);
}

gboolean colors_match (guint32 a, guint32 b) {
  for (guint shift = 0; shift < 24; shift += 8)
    if (abs ((int) (a >> shift & 255U) - (int) (b >> shift & 255U)) > 2)
      return FALSE;
  return TRUE;
}

guint count_pixels (const DioImage *image, guint32 color) {
  guint count = 0;
  for (guint i = 0; i < image->width * image->height; i++)
    count += colors_match (get_pixel (image, i % image->width, i / image->width), color);
  return count;
}

guint32 grey_of (double light) {
  const double encoded = light < 0.0031308 ? light * 12.92 : 1.055 * pow (light, 1 / 2.4) - 0.055;
  return (guint32) lround (encoded * 255) * 0x010101U;
}
