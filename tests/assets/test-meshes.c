/* The meshes that are made from numbers, and images. */
#include "fixture.h"

#include <math.h>

typedef struct {
  const char *name, *members;
  guint n_vertices, n_indices;
  DioBounds bounds;
  double volume; /* NAN for lines. */
} Shape;

static const Shape shapes[] = {
  { "plane",
    "'nap::PlaneMesh', 'Size': {'x': 4, 'y': 2}, 'Position': {'x': 1}, 'Rows': 2, 'Columns': 3",
    12,
    36,
    { { -1, -1, 0 }, { 3, 1, 0 } },
    0 },
  { "box",
    "'nap::BoxMesh', 'Size': {'x': 1, 'y': 2, 'z': 3}, 'Position': {'y': 1}",
    24,
    36,
    { { -0.5F, 0, -1.5F }, { 0.5F, 2, 1.5F } },
    6 },
  { "room",
    "'nap::BoxMesh', 'FlipNormals': true",
    24,
    36,
    { { -0.5F, -0.5F, -0.5F }, { 0.5F, 0.5F, 0.5F } },
    -1 },
  { "sphere",
    "'nap::SphereMesh', 'Radius': 2, 'Rings': 49.0, 'Sectors': 65, 'Position': {'z': 1}",
    49 * 65,
    48 * 64 * 6,
    { { -2, -2, -1 }, { 2, 2, 3 } },
    32 * G_PI / 3 },
  { "torus",
    "'nap::TorusMesh'",
    65 * 65,
    64 * 64 * 6,
    { { -1, -1, -0.25F }, { 1, 1, 0.25F } },
    2 * G_PI *G_PI * 0.75 * 0.0625 },
  { "tube",
    "'dio::TubeMesh', 'Sides': 64, 'Points': [{'x': 0}, {'x': 10}]",
    65 * 8,
    64 * 7 * 6,
    { { -0.1F, -0.1F, -0.1F }, { 10.1F, 0.1F, 0.1F } },
    G_PI *(0.1 + 0.004 / 3) },
  { "gnomon",
    "'nap::GnomonMesh', 'Size': 2, 'Position': {'x': 1}",
    6,
    6,
    { { 1, 0, 0 }, { 3, 2, 2 } },
    NAN },
  { "line",
    "'nap::Line', 'End': {'x': 1, 'y': 2}, 'Vertices': 5",
    5,
    8,
    { { -0.5F, 0, 0 }, { 1, 2, 0 } },
    NAN },
  { "closed-line",
    "'nap::Line', 'Vertices': 3, 'Closed': true",
    3,
    6,
    { { -0.5F, 0, 0 }, { 0.5F, 0, 0 } },
    NAN },
  { "rectangle",
    "'nap::Rectangle', 'Dimensions': {'x': 4, 'y': 2}",
    4,
    8,
    { { -2, -1, 0 }, { 2, 1, 0 } },
    NAN },
  { "circle", "'nap::Circle', 'Radius': 3", 100, 200, { { -3, -3, 0 }, { 3, 3, 0 } }, NAN },
  { "hexagon", "'nap::Hexagon'", 6, 12, { { -0.86603F, -1, 0 }, { 0.86603F, 1, 0 } }, NAN },
  { "triangle", "'nap::TriangleLine'", 3, 6, { { -0.86603F, -0.5F, 0 }, { 0.86603F, 1, 0 } }, NAN },
};

static void test_shape (Fixture *fixture, gconstpointer data) {
  const Shape *shape = data;
  fixture_open (fixture, "{'mID': 'Shape', 'Type': %s}", shape->members);
  fixture_assert_no_problems (fixture);
  const DioMesh *mesh = fixture_get_mesh (fixture, "Shape");
  g_assert_cmpuint (mesh->n_vertices, ==, shape->n_vertices);
  g_assert_cmpuint (mesh->n_indices, ==, shape->n_indices);
  for (guint axis = 0; axis < 3; axis++) {
    g_assert_cmpfloat_with_epsilon (mesh->bounds.min[axis], shape->bounds.min[axis], 1e-4);
    g_assert_cmpfloat_with_epsilon (mesh->bounds.max[axis], shape->bounds.max[axis], 1e-4);
  }
  if (isnan (shape->volume))
    g_assert_cmpint (mesh->primitive, ==, DIO_PRIMITIVE_LINES);
  else
    g_assert_cmpfloat_with_epsilon (measure_volume (mesh), shape->volume,
                                    0.01 * fabs (shape->volume) + 1e-6);
}

/* As in NAP, the triangles still face outwards, so that culling their fronts shows the inside. */
static void test_flipped_normals (Fixture *fixture, gconstpointer data) {
  fixture_open (fixture, "{'Type': 'nap::BoxMesh', 'mID': 'Box'}, "
                         "{'Type': 'nap::BoxMesh', 'mID': 'Room', 'FlipNormals': true, "
                         "'CullMode': 'Front'}");
  const DioMesh *box = fixture_get_mesh (fixture, "Box"),
                *room = fixture_get_mesh (fixture, "Room");
  g_assert_cmpint (room->cull, ==, DIO_CULL_FRONT);
  g_assert_cmpmem (room->indices, room->n_indices * sizeof (guint32), box->indices,
                   box->n_indices * sizeof (guint32));
  for (guint i = 0; i < box->n_vertices; i++) {
    const float *normal = box->vertices[i].normal;
    assert_vector (room->vertices[i].normal, -normal[0], -normal[1], -normal[2]);
  }
}

#define BACK_CULLED "{'Type': 'nap::BoxMesh', 'mID': 'Room', 'FlipNormals': true}"

static gboolean is_wound_like_a_box (Fixture *fixture) {
  const DioMesh *box = fixture_get_mesh (fixture, "Box"),
                *room = fixture_get_mesh (fixture, "Room");
  return memcmp (room->indices, box->indices, box->n_indices * sizeof (guint32)) == 0;
}

/* A room that culls its back faces is seen from inside, unless NAP loads the file. */
static void test_room_in_a_nap_project (Fixture *fixture, gconstpointer data) {
  fixture_write (fixture, "app.json",
                 "{'Type': 'nap::ProjectInfo', 'Data': 'scene.json', 'RequiredModules': []}");
  fixture_open (fixture, "{'Type': 'nap::BoxMesh', 'mID': 'Box'}, " BACK_CULLED);
  g_assert_true (is_wound_like_a_box (fixture));
  fixture_open (fixture, "{'Type': 'nap::BoxMesh', 'mID': 'Box'}, " BACK_CULLED
                         ", {'Type': 'dio::Material', 'mID': 'Paint'}");
  g_assert_false (is_wound_like_a_box (fixture));
}

static void test_follows_edits (Fixture *fixture, gconstpointer data) {
  fixture_open (fixture, "{'Type': 'nap::PlaneMesh', 'mID': 'Plane', 'PolygonMode': 'Line', "
                         "'Color': {'Values': [0.25, 0.5, 1.0, 0.5]}}");
  g_autoptr (DioMesh) before = dio_mesh_ref (fixture_get_mesh (fixture, "Plane"));
  g_assert_cmpint (before->cull, ==, DIO_CULL_NONE);
  g_assert_cmpint (before->polygon, ==, DIO_POLYGON_LINE);
  g_assert_true (before->translucent);
  assert_vector (before->vertices[0].color, 0.25, 0.5, 1);
  assert_vector (before->vertices[0].position, -0.5, -0.5, 0);
  g_assert_true (before->vertices[0].uv[0] == 0 && before->vertices[0].uv[1] == 0);

  fixture_set (fixture, "Plane", "CullMode", "'Front'");
  const DioMesh *after = fixture_get_mesh (fixture, "Plane");
  g_assert_cmpint (after->cull, ==, DIO_CULL_FRONT);
  g_assert_cmpuint (after->serial, !=, before->serial);
}

static void test_sizes_are_bounded (Fixture *fixture, gconstpointer data) {
  static const char *const cases[][2] = {
    { "'nap::PlaneMesh', 'Rows': 2000000000", "Rows" },
    { "'nap::SphereMesh', 'Rings': 2", "Rings" },
    { "'nap::TorusMesh', 'TubeSegments': -1", "TubeSegments" },
    { "'nap::Circle', 'Segments': 2000000000", "Segments" },
    { "'nap::BoxMesh', 'Size': {'x': 3e38}, 'Position': {'x': 3e38}", "too large" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    fixture_open (fixture, "{'mID': 'Shape', 'Type': %s}", cases[i][0]);
    fixture_assert_problem (fixture, DIO_SEVERITY_ERROR, cases[i][1]);
  }
  g_autoptr (GString) points = g_string_new ("{}");
  for (guint i = 0; i < 2000; i++)
    g_string_append (points, ", {}");
  fixture_open (fixture, "{'Type': 'dio::TubeMesh', 'mID': 'Tube', 'Sides': 2048, 'Points': [%s]}",
                points->str);
  fixture_assert_problem (fixture, DIO_SEVERITY_ERROR, "at most");
}

static void test_validation (Fixture *fixture, gconstpointer data) {
  const DioVertex vertices[3] = { 0 };
  const DioMesh faulty[] = {
    { vertices, (guint32[]){ 0, 1, 3 }, 3, 3 },
    { vertices, (guint32[]){ 0, 1 }, 3, 2 },
    { (DioVertex[]){ { .uv = { NAN } } }, (guint32[]){ 0 }, 1, 1, DIO_PRIMITIVE_POINTS },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (faulty); i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (dio_mesh_new (&faulty[i], &error));
    g_assert_error (error, DIO_ERROR, DIO_ERROR_INVALID);
  }
  g_assert_true (dio_mesh_get_stand_in ()->stand_in);
  g_assert_cmpfloat_with_epsilon (measure_volume (dio_mesh_get_stand_in ()), 1, 1e-5);
}

static const DioImage *open_image (Fixture *fixture, const char *name) {
  fixture_open (fixture, "{'Type': 'nap::ImageFromFile', 'mID': 'Image', 'ImagePath': '%s'}", name);
  return dio_instance_get_image (fixture->scene, fixture_find (fixture, "Image"));
}

static void test_image (Fixture *fixture, gconstpointer data) {
  g_autoptr (GBytes) png = make_png ();
  fixture_write_bytes (fixture, "art/two.png", g_bytes_get_data (png, NULL),
                       g_bytes_get_size (png));
  const DioImage *image = open_image (fixture, "art/two.png");
  fixture_assert_no_problems (fixture);
  g_assert_true (image->width == 1 && image->height == 2 && image->translucent);
  g_assert_cmpmem (image->pixels, 8, "\xff\0\0\xff\0\0\xff\x80", 8);
  g_assert_null (fixture_get_mesh (fixture, "Image"));
}

static void test_bad_images (Fixture *fixture, gconstpointer data) {
  static const guint8 huge_bitmap[128] = {
    'B', 'M', [10] = 54, [14] = 40, [19] = 0x7F, [23] = 0x7F, [26] = 1, [28] = 24
  };
  fixture_write_bytes (fixture, "huge.bmp", huge_bitmap, sizeof huge_bitmap);
  fixture_write (fixture, "empty.png", "");
  fixture_write (fixture, "text.png", "This is no picture.");
  static const char *const cases[][2] = { { "gone.png", "gone.png" },
                                          { "empty.png", "is empty" },
                                          { "text.png", "text.png" },
                                          { "huge.bmp", "32512 × 32512" } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_assert_null (open_image (fixture, cases[i][0]));
    fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, cases[i][1]);
  }
}

static void test_unused_files (Fixture *fixture, gconstpointer data) {
  fixture_write (fixture, "text.png", "This is no picture.");
  fixture_write (fixture, "text.glb", "This is no model.");
  static const char resources[] =
      "{'Type': 'nap::ImageFromFile', 'mID': 'Image', 'ImagePath': 'text.png'},"
      "{'Type': 'dio::Material', 'mID': 'Paint', 'BaseColorTexture': 'Image'},"
      "{'Type': 'dio::Model', 'mID': 'Model', 'Path': 'text.glb'},"
      "{'Type': 'dio::ModelMesh', 'mID': 'Part', 'Model': 'Model'},"
      "{'Type': 'nap::GeometryFromFile', 'mID': 'Whole', 'Path': 'text.glb'},"
      "{'Type': 'nap::BoxMesh', 'mID': 'Box'},"
      "{'Type': 'nap::Entity', 'mID': 'Thing', 'Components': ["
      " {'Type': 'nap::TransformComponent', 'mID': 'Place'},"
      " {'Type': 'nap::RenderableMeshComponent', 'mID': 'Look', 'Mesh': '%s'}]}%s";
  static const char scene[] =
      ",{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [{'Entity': 'Thing'}]}";
  /* That the files are broken shows whether they were read. */
  fixture_open (fixture, resources, "Box", scene);
  fixture_assert_no_problems (fixture);
  fixture_set (fixture, "Look", "MaterialInstance/Material", "'Paint'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "text.png");

  fixture_open (fixture, resources, "Box", scene);
  g_assert_true (fixture_get_mesh (fixture, "Whole")->stand_in);
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "text.glb");

  /* A template that is in no scene may be spawned at any time. */
  fixture_open (fixture, resources, "Part", "");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "text.glb");

  fixture_open (fixture, "{'Type': 'dio::Model', 'mID': 'Model', 'Path': 'gone.glb'}");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "gone.glb");
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++) {
    g_autofree char *name = g_strconcat ("/meshes/shape/", shapes[i].name, NULL);
    fixture_add (name, test_shape, &shapes[i]);
  }
  fixture_add ("/meshes/flipped-normals", test_flipped_normals, NULL);
  fixture_add ("/meshes/room-in-a-nap-project", test_room_in_a_nap_project, NULL);
  fixture_add ("/meshes/follows-edits", test_follows_edits, NULL);
  fixture_add ("/meshes/sizes-are-bounded", test_sizes_are_bounded, NULL);
  fixture_add ("/meshes/validation", test_validation, NULL);
  fixture_add ("/meshes/unused-files", test_unused_files, NULL);
  fixture_add ("/images/from-file", test_image, NULL);
  fixture_add ("/images/bad-files-warn", test_bad_images, NULL);
  return g_test_run ();
}
