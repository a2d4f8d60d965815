/* Images and drawings mean what their files declare. */
#include "stage.h"

#include <ImfCRgbaFile.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#define BYTES(text) text, sizeof (text) - 1

static DioImage *load (const Stage *stage, const char *name, GError **error) {
  g_autofree char *path = g_build_filename (stage->folder, name, NULL);
  return dio_image_load (path, error);
}

static DioImage *decode (const Stage *stage, gconstpointer bytes, gssize size, GError **error) {
  stage_write_bytes (stage, "image", bytes, size);
  return load (stage, "image", error);
}

/* 32 × 16 pixels of blue, with a top left quarter of this color. The caller frees the text. */
static GString *encode (const char *format, guint32 corner) {
  g_autoptr (GdkPixbuf) whole =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, (corner & 255U) < 255, 8, 32, 16);
  g_autoptr (GdkPixbuf) quarter = gdk_pixbuf_new_subpixbuf (whole, 0, 0, 16, 8);
  gdk_pixbuf_fill (whole, 0x0000ffff);
  gdk_pixbuf_fill (quarter, corner);
  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true (gdk_pixbuf_save_to_buffer (whole, &bytes, &size, format, NULL, NULL));
  return g_string_new_len (bytes, size);
}

static GString *encode_turned (gboolean png, guint8 orientation) {
  GString *file = encode (png ? "png" : "jpeg", 0xff0000ff);
  g_autoptr (GString) tag = png ? g_string_new_len (BYTES ("\0\0\0\x1a"
                                                           "eXIf"))
                                : g_string_new_len (BYTES ("\xff\xe1\0\x22"
                                                           "Exif\0\0"));
  g_string_append_len (tag, BYTES ("MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"));
  g_string_append_len (g_string_append_c (tag, orientation), BYTES ("\0\0\0\0\0\0"));
  guint32 sum = G_MAXUINT32;
  for (gsize i = 4; i < tag->len; i++)
    for (guint bit = 0; bit < 8; bit++)
      sum = sum >> 1U ^ ((sum ^ (guint8) tag->str[i] >> bit) & 1U ? 0xedb88320 : 0);
  sum = GUINT32_TO_BE (~sum);
  g_string_append_len (tag, (const char *) &sum, png ? 4 : 0);
  return g_string_insert_len (file, png ? 33 : 2, tag->str, tag->len);
}

static gboolean is_red (guint32 color) {
  return color >> 16U > 200 && (color & 255U) < 60;
}

static void test_orientation (Stage *stage) {
  /* Clockwise from the top left: where the stored top left corner belongs. */
  static const guint corners[] = { 0, 1, 2, 3, 0, 1, 2, 3 };
  for (guint i = 0; i < 16; i++) {
    g_autoptr (GString) file = encode_turned (i >= 8, i % 8 + 1);
    g_autoptr (DioImage) image = decode (stage, file->str, file->len, NULL);
    g_assert_cmpuint (image->width, ==, i % 8 < 4 ? 32 : 16);
    for (guint corner = 0; corner < 4; corner++)
      g_assert_cmpint (is_red (get_pixel (image, corner % 3 ? image->width - 1 : 0,
                                          corner > 1 ? image->height - 1 : 0)),
                       ==, corner == corners[i % 8]);
  }
}

static void test_texture_of_a_model (Stage *stage) {
  g_autoptr (GString) file = encode_turned (FALSE, 6);
  stage_write_bytes (stage, "photo.jpg", file->str, file->len);
  stage_write_bytes (stage, "skin.jpg", file->str, file->len);
  g_autofree char *model = g_strdup (
      "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
      "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
      "'textures': [{'source': 0}], 'images': [{'uri': 'skin.jpg'}],"
      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
      "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri':"
      "'data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}");
  stage_write_bytes (stage, "model.gltf", g_strdelimit (model, "'", '"'), -1);
  stage_add (stage, "'Type': 'dio::Model', 'mID': 'Model', 'Path': 'model.gltf'");
  stage_add (stage, "'Type': 'nap::ImageFromFile', 'mID': 'Photo', 'ImagePath': 'photo.jpg'");
  stage_add (stage, "'Type': 'nap::ImageFromFile', 'mID': 'Skin', 'ImagePath': 'skin.jpg'");
  stage_place (stage, "Left", AT (-2, 0, 0), SPRITE ", 'Image': 'Photo', 'PixelsPerUnit': 8");
  stage_place (stage, "Right", AT (2, 0, 0), SPRITE ", 'Image': 'Skin', 'PixelsPerUnit': 8");
  stage_render (stage);
  g_assert_true (is_red (stage_get_color (stage, -1.2, 1.6, 0)));
  g_assert_true (is_red (stage_get_color (stage, 0.4, 0.8, 0)));
}

static void test_alpha (Stage *stage) {
  g_autoptr (GString) tiff = encode ("tiff", 0xc8643280);
  g_autoptr (DioImage) straight = decode (stage, tiff->str, tiff->len, NULL);
  assert_color (get_pixel (straight, 0, 0), 0xc86432);
  g_assert_cmpuint (straight->pixels[3], ==, 0x80);

  /* A TGA of 32 bits, of which the header gives none or eight to alpha. */
  guint8 tga[] = { 0, 0, 2, [12] = 1, 0, 1, 0, 32, 0, 10, 20, 30, 0 };
  for (; tga[17] <= 8; tga[17] += 8) {
    g_autoptr (DioImage) image = decode (stage, tga, sizeof tga, NULL);
    g_assert_cmpuint (image->pixels[3], ==, tga[17] == 0 ? 255 : 0);
  }
}

static void test_radiance (Stage *stage) {
  /* Packed, and from the bottom: a black row, then one that is half red at the left. */
  static const char packed[] = "#?RGBE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n+Y 2 +X 8\n"
                               "\2\2\0\10\x88\0\x88\0\x88\0\x88\0"
                               "\2\2\0\10\1\x80\x87\0\x88\0\x88\0\x88\x80";
  g_autoptr (DioImage) image = decode (stage, BYTES (packed), NULL);
  assert_color (get_pixel (image, 0, 0), grey_of (0.5) & 0xff0000U);
  g_assert_cmpuint (count_pixels (image, 0), ==, 15);
  for (gsize size = 0; size < sizeof packed - 1; size++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (decode (stage, packed, size, &error));
    g_assert_error (error, DIO_ERROR, DIO_ERROR_INVALID);
  }
  g_autoptr (GError) error = NULL;
  g_assert_null (decode (stage, "#?RADIANCE\n\n-Y 99999999999 +X 5\n", -1, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_LIMIT);
}

static void test_openexr (Stage *stage) {
  ImfRgba row[16] = { 0 };
  for (gsize x = 0; x < G_N_ELEMENTS (row); x++) {
    ImfFloatToHalf (8, &row[x].r);
    ImfFloatToHalf (4, &row[x].g);
  }
  g_autofree char *path = g_build_filename (stage->folder, "sky.exr", NULL);
  ImfHeader *header = ImfNewHeader ();
  ImfHeaderSetDataWindow (header, -3, 5, 12, 12);
  ImfOutputFile *file = ImfOpenOutputFile (path, header, IMF_WRITE_RGB);
  g_assert_true (ImfOutputSetFrameBuffer (file, row + 3, 1, 0) && ImfOutputWritePixels (file, 8));
  ImfCloseOutputFile (file);
  ImfDeleteHeader (header);
  stage_add (stage, "'Type': 'nap::ImageFromFile', 'mID': 'Sky', 'ImagePath': 'sky.exr'");
  stage_place (stage, "Day", "",
               "'Type': 'dio::EnvironmentComponent', 'Image': 'Sky', 'ImageIntensity': 0.1");
  stage_look_from (stage, 0, 0, 5);
  stage_render (stage);
  assert_color_at (stage, 0, 0, 0, (grey_of (0.8) & 0xff0000U) | (grey_of (0.4) & 0x00ff00U));

  g_autofree char *bytes = NULL;
  gsize size;
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_autoptr (GError) error = NULL;
  g_assert_null (decode (stage, bytes, size - 4, &error));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_INVALID);
}

static const DioMesh *get_mesh (const Stage *stage, const char *id) {
  return dio_instance_get_mesh (
      stage->scene,
      dio_scene_find_resource (stage->scene, dio_document_find (stage->document, id)));
}

static void assert_pair (const float pair[2], double first, double second) {
  g_assert_cmpfloat_with_epsilon (pair[0], first, 1e-3);
  g_assert_cmpfloat_with_epsilon (pair[1], second, 1e-3);
}

static void test_drawing (Stage *stage) {
  stage_write_bytes (
      stage, "logo.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' width='2in' height='1in' viewBox='0 0 96 48'>"
      "<g transform='translate(10 5)' opacity='0.5'><path fill='red' d='m0 0h40v20h-40z'/></g>"
      "<circle cx='30' cy='15' r='10' style='fill:none;stroke:none'/>"
      "<line x1='10' y1='5' x2='50' y2='25'/><text x='5' y='40'>Not a line</text></svg>",
      -1);
  stage_write_bytes (stage, "empty.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>", -1);
  stage_add (
      stage,
      "'Type': 'nap::LineFromFile', 'mID': 'Logo', 'File': 'logo.svg', 'FlipVertical': true, "
      "'Tolerance': 0.05, 'Properties': {'Color': {'x': 1, 'y': 0, 'z': 0, 'w': 1}}");
  stage_open (stage);
  const DioMesh *mesh = get_mesh (stage, "Logo");
  g_assert_cmpuint (mesh->n_indices / 2, ==, mesh->n_vertices - 1);
  assert_pair (mesh->bounds.max, 0.5, 0.25);
  assert_pair (mesh->vertices[0].position, -0.5, 0.25);
  assert_pair (mesh->vertices[0].uv, 0, 0.75);
  assert_pair (mesh->vertices[0].normal, -G_SQRT2 / 2, G_SQRT2 / 2);
  assert_pair (mesh->vertices[0].color, 1, 0);
  g_assert_cmpuint (mesh->n_vertices, >, 4 + 32 + 2);
  for (guint i = 4; i < mesh->n_vertices - 2; i++)
    g_assert_cmpfloat_with_epsilon (
        hypotf (mesh->vertices[i].position[0], mesh->vertices[i].position[1]), 0.25, 1e-3);

  stage_set (stage, "Logo", "Normalize", "false");
  stage_set (stage, "Logo", "Units", "'mm'");
  assert_pair (get_mesh (stage, "Logo")->bounds.max, 50 * 25.4 / 48, 25 * 25.4 / 48);
  stage_set (stage, "Logo", "File", "'empty.svg'");
  g_assert_true (get_mesh (stage, "Logo")->stand_in);
  stage_assert_some_problem (stage, "no shapes");
}

static void test_attributes_of_lines (Stage *stage) {
  stage_add (stage, "'Type': 'nap::Line', 'mID': 'Line', 'Start': " XYZ (1, 1, 0) ", 'End': " XYZ (
                        4, 5, 0));
  stage_add (stage, "'Type': 'nap::Rectangle', 'mID': 'Frame', 'Dimensions': {'x': 8, 'y': 6}");
  stage_add (stage, "'Type': 'nap::Circle', 'mID': 'Ring', 'Radius': 3");
  stage_add (stage, "'Type': 'nap::BoxFrameMesh', 'mID': 'Cage'");
  stage_add (stage, "'Type': 'nap::ConeMesh', 'mID': 'Cone', 'Height': 2");
  stage_place (stage, "Hat", AT (0, 0, 0), MESH ("Cone", "") COLORED (1, 0, 0, 1));
  stage_render (stage);
  assert_pair (get_mesh (stage, "Line")->vertices[1].uv, 0.6, 0.8);
  assert_pair (get_mesh (stage, "Line")->vertices[1].normal, -0.8, 0.6);
  assert_pair (get_mesh (stage, "Frame")->vertices[0].uv, 0, 0.875);
  assert_pair (get_mesh (stage, "Frame")->vertices[0].normal, -0.8, 0.6);
  assert_pair (get_mesh (stage, "Ring")->vertices[25].normal, 1, 0);
  g_assert_cmpuint (get_mesh (stage, "Cage")->n_indices, ==, 24);
  assert_pair (get_mesh (stage, "Cage")->bounds.min, -0.5, -0.5);
  assert_pair (get_mesh (stage, "Cone")->bounds.max, 1, 2);
  g_autoptr (GArray) hits =
      dio_draw_list_pick (stage->list, &stage->view, SIDE / 2.0F + 1, SIDE / 2.0F - 6, 0);
  g_assert_cmpfloat (g_array_index (hits, DioHit, 0).point[2], >, 0.7);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  stage_add_test ("/files/orientation", test_orientation);
  stage_add_test ("/files/texture-of-a-model", test_texture_of_a_model);
  stage_add_test ("/files/alpha", test_alpha);
  stage_add_test ("/files/radiance", test_radiance);
  stage_add_test ("/files/openexr", test_openexr);
  stage_add_test ("/files/drawing", test_drawing);
  stage_add_test ("/files/attributes-of-lines", test_attributes_of_lines);
  return stage_run_tests ();
}
