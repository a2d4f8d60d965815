/* The least that GL needs to draw each mesh by itself with the shader Own.vert and Own.frag: all
 * matrices lie ready in one buffer, and a mesh takes two calls. */
#pragma once

#include <diorama.h>

typedef struct {
  guint n_meshes, n_indices;
  gsize stride;
  guint matrices; /* The buffer. */
} BenchLoop;

/* All of the scene's renderable meshes must have the same mesh. */
BenchLoop bench_loop_prepare (DioScene *scene, const DioView *view);
void bench_loop_draw (const BenchLoop *loop);
