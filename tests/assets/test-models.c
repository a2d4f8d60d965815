/* Reading model files in the child process, and the resources that show them. */
#include "sample-models.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

#define MODEL_WITH_TWO_MESHES                                                                      \
  "{'Type': 'nap::Entity', 'mID': 'User', 'Components': [{'Type': 'nap::TransformComponent'},"     \
  " {'Type': 'nap::RenderableMeshComponent', 'Mesh': 'Two'}]},"                                    \
  "{'Type': 'dio::Model', 'mID': 'Model', 'Path': '%s'}, "                                         \
  "{'Type': 'dio::ModelMesh', 'mID': 'One', 'Model': 'Model'}, "                                   \
  "{'Type': 'dio::ModelMesh', 'mID': 'Two', 'Model': 'Model', 'CullMode': 'None'}"

typedef struct {
  const char *name;
  const char *(*write) (Fixture *fixture);
} Format;

static const Format formats[] = {
  { "obj", write_obj_cube },
  { "ply", write_ply_cube },
  { "stl", write_stl_cube },
  { "gltf", write_gltf_cube },
  { "glb", write_glb_cube },
  { "fbx", write_fbx_cube },
  { "fbx-from-blender", write_blender_fbx_cube },
  { "collada", write_collada_cube },
};

/* Of the last node's only part, in the model's space. */
static DioBounds measure_last_node (const DioModel *model) {
  const DioModelNode *last = &model->nodes[model->n_nodes - 1];
  g_assert_cmpuint (last->n_parts, ==, 1);
  const DioMesh *mesh = model->parts[last->parts[0]].mesh;
  DioBounds bounds = { { 1e9F, 1e9F, 1e9F }, { -1e9F, -1e9F, -1e9F } };
  for (guint i = 0; i < mesh->n_vertices; i++) {
    DioVertex vertex = mesh->vertices[i];
    for (guint32 node = model->n_nodes - 1; node != DIO_MODEL_NONE;
         node = model->nodes[node].parent) {
      const DioVertex inner = vertex;
      float matrix[16];
      dio_pose_to_matrix (&model->nodes[node].pose, matrix);
      for (guint axis = 0; axis < 3; axis++)
        vertex.position[axis] = matrix[axis] * inner.position[0] +
                                matrix[4 + axis] * inner.position[1] +
                                matrix[8 + axis] * inner.position[2] + matrix[12 + axis];
    }
    for (guint axis = 0; axis < 3; axis++) {
      bounds.min[axis] = MIN (bounds.min[axis], vertex.position[axis]);
      bounds.max[axis] = MAX (bounds.max[axis], vertex.position[axis]);
    }
  }
  return bounds;
}

static void test_cube (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model = load_model (((const Format *) data)->write (fixture));
  const DioBounds bounds = measure_last_node (model);
  assert_vector (bounds.min, 2, 4, 6);
  assert_vector (bounds.max, 3, 5, 7);
  g_assert_cmpuint (model->n_nodes, <=, 2);
  g_assert_cmpuint (model->parts[0].mesh->n_vertices, ==, 24);
  g_assert_cmpfloat_with_epsilon (measure_volume (model->parts[0].mesh), 1, 1e-4);
  for (guint i = 0; i < model->n_nodes; i++)
    assert_vector (model->nodes[i].pose.scale, 1, 1, 1);
}

/* The cube is turned by 45 degrees about Z, and then stretched along X, within one node. */
static void test_shear (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model =
      load_model (write_gltf (fixture, "shear.gltf",
                              "{'matrix': [2,1,0,0, -2,1,0,0, 0,0,1,0, 0,0,0,1], 'children': [1]}, "
                              "{'mesh': 0, 'translation': [1, 0, 0]}"));
  const DioBounds bounds = measure_last_node (model);
  assert_vector (bounds.min, 0, 1, 0);
  assert_vector (bounds.max, 4, 3, 1);
}

static void test_materials (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) gltf = load_model (write_glb_cube (fixture));
  const DioModelSurface *brass = &gltf->materials[gltf->parts[0].material].surface;
  assert_vector (brass->color, 1, 0.5, 0);
  assert_vector (brass->emission, 0, 0, 1);
  g_assert_true (brass->metallic == 0.75F && brass->roughness == 0.25F && brass->two_sided);
  g_assert_cmpint (brass->alpha, ==, DIO_MODEL_ALPHA_CUTOUT);
  g_assert_cmpmem (gltf->textures[brass->maps[DIO_MODEL_MAP_COLOR]].image->pixels, 4,
                   "\xff\0\0\xff", 4);

  g_autoptr (DioModel) obj = load_model (write_obj_cube (fixture));
  g_assert_cmpuint (obj->n_materials, ==, 1);
  assert_vector (obj->materials[0].surface.color, 0.5, 0.25, 0.125);
  g_assert_cmpfloat (obj->materials[0].surface.opacity, ==, 0.5);
}

/* The file's U and V are the cube's X and Y. It scales them, turns them and moves them, with V
 * down. */
static void test_texture_transform (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) model = load_model (write_glb_cube (fixture));
  const DioMesh *mesh = model->parts[0].mesh;
  for (guint i = 0; i < mesh->n_vertices; i++) {
    const DioVertex *vertex = &mesh->vertices[i];
    g_assert_cmpfloat_with_epsilon (vertex->uv[0], 3 * vertex->position[1] + 0.25, 1e-5);
    g_assert_cmpfloat_with_epsilon (1 - vertex->uv[1], -2 * vertex->position[0] + 0.5, 1e-5);
  }
}

static void test_lines_and_points (Fixture *fixture, gconstpointer data) {
  g_autoptr (DioModel) mixed = load_model (
      fixture_write (fixture, "mixed.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 5 5 5\nf 1 2 3\nl 1 4\n"));
  g_assert_cmpuint (mixed->n_parts, ==, 2);
  assert_vector (mixed->parts[0].mesh->bounds.max, 1, 1, 0);
  g_assert_cmpint (mixed->parts[1].mesh->primitive, ==, DIO_PRIMITIVE_LINES);
  g_autoptr (DioModel) cloud =
      load_model (fixture_write (fixture, "cloud.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n"));
  g_assert_cmpint (cloud->parts[0].mesh->primitive, ==, DIO_PRIMITIVE_POINTS);
  g_assert_cmpuint (cloud->parts[0].mesh->n_indices, ==, 3);
}

static void test_broken_files (Fixture *fixture, gconstpointer data) {
  assert_refused (fixture_write (fixture, "empty.glb", ""), DIO_ERROR_INVALID, "is empty");
  assert_refused (fixture_write (fixture, "text.fbx", "This is no model."), DIO_ERROR_INVALID, "");
  assert_refused (fixture_write (fixture, "notes.obj", "# Nothing but a long comment.\n"),
                  DIO_ERROR_INVALID, "no mesh");
  assert_refused (fixture_write (fixture, "torn.ply", "ply\nformat ascii 1.0\nelement ver"),
                  DIO_ERROR_INVALID, "cut short");
  assert_refused (fixture_write (fixture, "old.md2", "IDP2"), DIO_ERROR_INVALID, "Only glTF");
  assert_refused (
      fixture_write (fixture, "wild.ply",
                     "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face "
                     "1\nproperty list uchar int vertex_indices\nend_header\n0\n3 0 0 99\n"),
      DIO_ERROR_INVALID, "index");

  fixture_open (fixture, MODEL_WITH_TWO_MESHES, "text.fbx");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "text.fbx");
  g_assert_true (fixture_get_mesh (fixture, "Two")->stand_in);
  fixture_set (fixture, "Model", "Path", "'gone.fbx'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "gone.fbx");
  write_glb_cube (fixture);
  fixture_set (fixture, "Model", "Path", "'models/cube.glb'");
  fixture_assert_no_problems (fixture);
  g_assert_false (fixture_get_mesh (fixture, "Two")->stand_in);
  fixture_set (fixture, "Two", "Part", "'Wing'");
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "Wing");
}

/* Opening the pipe would wait for ever. */
static void test_side_file_is_a_pipe (Fixture *fixture, gconstpointer data) {
  const char *path = write_gltf_cube (fixture);
  const char *buffer = fixture_write (fixture, "models/block.bin", "");
  g_assert_no_errno (g_remove (buffer));
  g_assert_no_errno (mkfifo (buffer, 0600));
  assert_refused (path, DIO_ERROR_INVALID, "block.bin");
}

static void test_time_limit (Fixture *fixture, gconstpointer data) {
  g_setenv ("DIORAMA_IMPORT_SECONDS", "0.0001", TRUE);
  assert_refused (write_large_obj (fixture), DIO_ERROR_LIMIT, "longer than 0.0001 seconds");
  g_unsetenv ("DIORAMA_IMPORT_SECONDS");
}

static void test_memory_limit (Fixture *fixture, gconstpointer data) {
  g_setenv ("DIORAMA_IMPORT_MEGABYTES", "4", TRUE);
#if defined __SANITIZE_THREAD__
  g_test_skip ("ThreadSanitizer may hang when it runs out of memory itself");
#elif defined __SANITIZE_ADDRESS__
  /* The sanitizer ends the importer itself when an allocation fails. */
  assert_refused (write_large_obj (fixture), DIO_ERROR_INVALID, "crashed");
#else
  assert_refused (write_large_obj (fixture), DIO_ERROR_LIMIT, "4 MiB");
#endif
  g_unsetenv ("DIORAMA_IMPORT_MEGABYTES");
}

static void cancel_at_once (double fraction, gpointer cancellable) {
  g_cancellable_cancel (cancellable);
}

static void note_progress (double fraction, gpointer fractions) {
  g_array_append_val (fractions, fraction);
}

static void test_progress_and_cancel (Fixture *fixture, gconstpointer data) {
  const char *path = write_large_obj (fixture);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_assert_null (dio_model_load (path, NULL, cancel_at_once, cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_autoptr (GArray) fractions = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (DioModel) model = dio_model_load (path, NULL, note_progress, fractions, NULL, NULL);
  g_assert_cmpuint (model->parts[0].mesh->n_indices, ==, 300000);
  g_assert_cmpuint (fractions->len, >, 2);
  for (guint i = 1; i < fractions->len; i++)
    g_assert_cmpfloat (g_array_index (fractions, double, i), >,
                       g_array_index (fractions, double, i - 1));
  g_assert_cmpfloat (g_array_index (fractions, double, fractions->len - 1), ==, 1);
}

static void test_cache (Fixture *fixture, gconstpointer data) {
  const char *path = write_obj_cube (fixture);
  g_autoptr (DioModel) first = load_model (path);
  fixture_open (fixture, MODEL_WITH_TWO_MESHES, "models/cube.obj");
  g_assert_true (fixture_get_mesh (fixture, "One") == first->parts[0].mesh);
  g_assert_true (fixture_get_mesh (fixture, "Two")->vertices == first->parts[0].mesh->vertices);
  g_assert_cmpint (fixture_get_mesh (fixture, "Two")->cull, ==, DIO_CULL_NONE);

  fixture_write (fixture, "models/cube.mtl", "newmtl Wood\nKd 0 1 0\n");
  g_autoptr (DioModel) second = load_model (path);
  assert_vector (second->materials[0].surface.color, 0, 1, 0);
}

static void note_done (const DioAssetProgress *progress, gpointer done) {
  *(gboolean *) done = progress->n_files == 0;
}

static void wait_for_assets (void) {
  gboolean done = FALSE;
  g_assert_true (dio_assets_are_loading ());
  dio_assets_add_listener (note_done, &done);
  while (!done)
    g_main_context_iteration (NULL, TRUE);
  dio_assets_remove_listener (note_done, &done);
}

static void test_background (Fixture *fixture, gconstpointer data) {
  dio_assets_load_in_background (TRUE);
  fixture_open (fixture, MODEL_WITH_TWO_MESHES, write_stl_cube (fixture));
  g_assert_true (fixture_get_mesh (fixture, "One")->stand_in);
  fixture_assert_no_problems (fixture);
  wait_for_assets ();
  assert_vector (fixture_get_mesh (fixture, "Two")->bounds.min, 2, 4, 6);

  fixture_open (fixture, MODEL_WITH_TWO_MESHES, fixture_write (fixture, "bad.glb", "glTF"));
  wait_for_assets ();
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "bad.glb");

  const char *large = write_large_obj (fixture);
  fixture_open (fixture, MODEL_WITH_TWO_MESHES, large);
  dio_assets_cancel ();
  wait_for_assets ();
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "cancelled");
  g_assert_true (fixture_get_mesh (fixture, "One")->stand_in);

  /* The scene goes while its model is being read. */
  fixture_open (fixture, MODEL_WITH_TWO_MESHES, large);
  g_clear_pointer (&fixture->scene, dio_scene_free);
  wait_for_assets ();
  dio_assets_load_in_background (FALSE);
}

static void test_geometry_from_file (Fixture *fixture, gconstpointer data) {
  write_collada_cube (fixture);
  fixture_write (fixture, "two.obj",
                 "o A\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no B\nv 0 0 9\nf 1 2 4\no C\nl 1 2\n");
  fixture_open (fixture,
                "{'Type': 'nap::GeometryFromFile', 'mID': 'Cube', 'Path': 'models/cube.dae', "
                "'GenerateNormals': true}, "
                "{'Type': 'nap::GeometryFromFile', 'mID': 'Round', 'Path': 'models/cube.dae', "
                "'GenerateNormals': true, 'NormalSmoothingAngle': 100}, "
                "{'Type': 'nap::GeometryFromFile', 'mID': 'Two', 'Path': 'two.obj'}");
  fixture_assert_no_problems (fixture);
  const DioMesh *cube = fixture_get_mesh (fixture, "Cube"),
                *two = fixture_get_mesh (fixture, "Two");
  assert_vector (cube->bounds.min, 0, 0, 0);
  assert_vector (cube->bounds.max, 100, 100, 100);
  g_assert_cmpfloat_with_epsilon (measure_volume (cube), 1e6, 1);
  assert_vector (fixture_get_mesh (fixture, "Round")->vertices[0].normal, -0.57735, -0.57735,
                 -0.57735);
  g_assert_cmpuint (two->n_indices, ==, 6);
  assert_vector (two->bounds.max, 1, 1, 9);
  assert_vector (two->vertices[0].normal, 0, 0, 0);
}

static void put_number (GString *bytes, guint64 number, gsize size) {
  number = GUINT64_TO_LE (number);
  g_string_append_len (bytes, (const char *) &number, size);
}

static void put_string (GString *bytes, const char *text) {
  put_number (bytes, strlen (text), 8);
  g_string_append (bytes, text);
}

static void put_object (GString *bytes, const char *type, const char *id) {
  put_string (bytes, type);
  put_number (bytes, 0x1234567890U, 8);
  put_string (bytes, id);
}

static GString *make_nap_mesh (guint n_enums, guint first_index) {
  static const float positions[9] = { 0, 0, 0, 2, 0, 0, 0, 3, 0 };
  GString *bytes = g_string_new ("RTTIBinary-1.1");
  put_number (bytes, 8, 8);
  put_number (bytes, 0, 8);
  put_object (bytes, "nap::Mesh", "sail");
  put_number (bytes, 3, 4);
  for (guint i = 0; i < n_enums; i++)
    put_number (bytes, i + 1, 8);
  put_number (bytes, 1, 4);
  put_string (bytes, "sail_Position");
  put_number (bytes, 1, 4);
  put_number (bytes, 4, n_enums == 0 ? 8 : 0);
  put_number (bytes, 3, 4);
  for (guint i = 0; i < 3; i++)
    put_number (bytes, first_index + i, 4);
  put_object (bytes, "nap::Vec3VertexAttribute", "sail_Position");
  put_string (bytes, "Position");
  put_number (bytes, 3, 4);
  return g_string_append_len (bytes, (const char *) positions, sizeof positions);
}

static const DioMesh *open_nap_mesh (Fixture *fixture, const char *name) {
  fixture_open (fixture, "{'Type': 'nap::MeshFromFile', 'mID': 'Mesh', 'Path': '%s'}", name);
  return fixture_get_mesh (fixture, "Mesh");
}

static void test_mesh_from_file (Fixture *fixture, gconstpointer data) {
  for (guint n_enums = 0; n_enums <= 4; n_enums++) {
    g_autoptr (GString) bytes = make_nap_mesh (n_enums, 0);
    fixture_write_bytes (fixture, "sail.mesh", bytes->str, bytes->len);
    assert_vector (open_nap_mesh (fixture, "sail.mesh")->bounds.max, 2, 3, 0);
    fixture_assert_no_problems (fixture);
    fixture_write_bytes (fixture, "torn.mesh", bytes->str, bytes->len - 1 - 40 * n_enums);
    g_assert_true (open_nap_mesh (fixture, "torn.mesh")->stand_in);
    fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "cut short");
  }
  /* The child passes these indices on as they are, so it is the parent that must refuse them. */
  g_autoptr (GString) wild = make_nap_mesh (4, 1);
  fixture_write_bytes (fixture, "wild.mesh", wild->str, wild->len);
  g_assert_true (open_nap_mesh (fixture, "wild.mesh")->stand_in);
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "names a vertex");
  g_assert_true (open_nap_mesh (fixture, "models/cube.mesh")->stand_in);
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "cube.mesh");

  write_fbx_cube (fixture);
  assert_vector (open_nap_mesh (fixture, "models/cube.mesh")->bounds.max, 100, 100, 100);
  fixture_assert_no_problems (fixture);
  g_assert_false (open_nap_mesh (fixture, "models/cube_Cube.mesh")->stand_in);
  g_assert_true (open_nap_mesh (fixture, "models/cube_Lid.mesh")->stand_in);
  fixture_assert_problem (fixture, DIO_SEVERITY_WARNING, "Lid");
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autofree char *name = g_strconcat ("/models/one-metre-cube/", formats[i].name, NULL);
    fixture_add (name, test_cube, &formats[i]);
  }
  fixture_add ("/models/shear", test_shear, NULL);
  fixture_add ("/models/materials", test_materials, NULL);
  fixture_add ("/models/texture-transform", test_texture_transform, NULL);
  fixture_add ("/models/lines-and-points", test_lines_and_points, NULL);
  fixture_add ("/models/broken-files", test_broken_files, NULL);
  fixture_add ("/models/side-file-is-a-pipe", test_side_file_is_a_pipe, NULL);
  fixture_add ("/models/time-limit", test_time_limit, NULL);
  fixture_add ("/models/memory-limit", test_memory_limit, NULL);
  fixture_add ("/models/progress-and-cancel", test_progress_and_cancel, NULL);
  fixture_add ("/models/cache", test_cache, NULL);
  fixture_add ("/models/background", test_background, NULL);
  fixture_add ("/models/geometry-from-file", test_geometry_from_file, NULL);
  fixture_add ("/models/mesh-from-file", test_mesh_from_file, NULL);
  return g_test_run ();
}
