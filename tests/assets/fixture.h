/* A folder of files and the scene made from them. JSON is written with ' for ". */
#pragma once

#include "../support/tag.h"
#include "diorama.h"

typedef struct {
  char *folder;
  DioDocument *document;
  DioScene *scene;
} Fixture;

typedef void (*FixtureTest) (Fixture *fixture, gconstpointer data);
void fixture_add (const char *name, FixtureTest test, gconstpointer data);

/* These return the file's path, which lasts for ever. */
const char *fixture_write_bytes (Fixture *fixture, const char *name, gconstpointer bytes,
                                 gsize size);
const char *fixture_write (Fixture *fixture, const char *name, const char *text);
/* Replaces the scene with one of these objects, saved in the folder. */
void fixture_open (Fixture *fixture, const char *format, ...) G_GNUC_PRINTF (2, 3);

DioInstance fixture_find (const Fixture *fixture, const char *id);
const DioMesh *fixture_get_mesh (const Fixture *fixture, const char *id);
const float *fixture_get_world (const Fixture *fixture, const char *path);
void fixture_set (Fixture *fixture, const char *id, const char *property, const char *json);
void send_input (Fixture *fixture, DioInputKind kind, guint32 code, float x, float y);
void fixture_assert_no_problems (const Fixture *fixture);
/* That it has exactly one problem, and that its message holds `text`. */
void fixture_assert_problem (const Fixture *fixture, DioSeverity severity, const char *text);

/* A PNG file of two pixels: red above blue that is half transparent. */
GBytes *make_png (void);
/* Positive where the triangles face outwards. It asserts that the normals agree with them. */
double measure_volume (const DioMesh *mesh);

#define assert_vector(vector, x, y, z)                                                             \
  G_STMT_START {                                                                                   \
    const float *axes_ = (vector);                                                                 \
    g_assert_cmpfloat_with_epsilon (axes_[0], x, 1e-4);                                            \
    g_assert_cmpfloat_with_epsilon (axes_[1], y, 1e-4);                                            \
    g_assert_cmpfloat_with_epsilon (axes_[2], z, 1e-4);                                            \
  }                                                                                                \
  G_STMT_END
