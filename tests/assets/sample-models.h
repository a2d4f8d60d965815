/* Model files, written from each format's specification rather than by assimp. */
#pragma once

#include "fixture.h"

/* Each writes a cube of 1 m that reaches from (2, 4, 6) to (3, 5, 7) in a scene, and returns its
 * path. FBX and COLLADA are in centimetres with Z up. */
const char *write_obj_cube (Fixture *fixture);
const char *write_ply_cube (Fixture *fixture);
const char *write_stl_cube (Fixture *fixture);
const char *write_gltf_cube (Fixture *fixture);
const char *write_glb_cube (Fixture *fixture);
const char *write_fbx_cube (Fixture *fixture);
/* With the mesh in metres below a node that is scaled by 100, as Blender writes it. */
const char *write_blender_fbx_cube (Fixture *fixture);
const char *write_collada_cube (Fixture *fixture);

/* A glTF file with these nodes, of which the first is the top one. Its mesh is a unit cube named
 * "Block", with the material "Brass" and an embedded texture. */
const char *write_gltf (Fixture *fixture, const char *name, const char *nodes);
/* An OBJ file that takes a while to read. */
const char *write_large_obj (Fixture *fixture);

/* The caller owns it. */
DioModel *load_model (const char *path);
/* That the error names the file, and holds `reason`. */
void assert_refused (const char *path, DioError code, const char *reason);
void assert_omission (const DioModel *model, const char *words);
/* Of the first part. */
const float *get_stream (const DioModel *model, const char *name);

/* That an array of floats begins with these. */
#define assert_numbers(numbers, ...)                                                               \
  G_STMT_START {                                                                                   \
    const float expected_[] = { __VA_ARGS__ };                                                     \
    for (gsize at_ = 0; at_ < G_N_ELEMENTS (expected_); at_++)                                     \
      g_assert_cmpfloat_with_epsilon ((numbers)[at_], expected_[at_], 1e-4);                       \
  }                                                                                                \
  G_STMT_END
