#include "draw-loop.h"

#include "measure.h"

#include <cglm/cglm.h>
#include <epoxy/gl.h>

static void use_program (const DioScene *scene) {
  const GLuint program = glCreateProgram ();
  for (guint i = 0; i < 2; i++) {
    g_autofree char *path = dio_document_resolve_file (dio_scene_get_document (scene),
                                                       i == 0 ? "Own.vert" : "Own.frag");
    g_autofree char *text = NULL;
    GError *error = NULL;
    bench_require (g_file_get_contents (path, &text, NULL, &error), &error);
    const GLuint stage = glCreateShader (i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource (stage, 2, (const char *const[]){ "#version 330 core", strchr (text, '\n') },
                    NULL);
    glCompileShader (stage);
    glAttachShader (program, stage);
  }
  glBindAttribLocation (program, 0, "in_Position");
  glBindAttribLocation (program, 1, "in_Normals");
  glLinkProgram (program);
  glUseProgram (program);
}

static void bind_mesh (const DioMesh *mesh) {
  GLuint array, buffers[2];
  glGenVertexArrays (1, &array);
  glBindVertexArray (array);
  glGenBuffers (2, buffers);
  glBindBuffer (GL_ARRAY_BUFFER, buffers[0]);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) (mesh->n_vertices * sizeof (DioVertex)),
                mesh->vertices, GL_STATIC_DRAW);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr) (mesh->n_indices * sizeof (guint32)),
                mesh->indices, GL_STATIC_DRAW);
  for (guint i = 0; i < 2; i++) {
    glEnableVertexAttribArray (i);
    glVertexAttribPointer (i, 3, GL_FLOAT, GL_FALSE, sizeof (DioVertex),
                           GSIZE_TO_POINTER (i == 0 ? 0 : offsetof (DioVertex, normal)));
  }
}

BenchLoop bench_loop_prepare (DioScene *scene, const DioView *view) {
  const DioSpan span = dio_scene_get_span (scene, dio_type_find (DIO_RENDERABLE_MESH_TYPE_NAME));
  const DioMesh *mesh = dio_renderable_get_mesh (scene, span.instances[0]);
  GLint alignment;
  glGetIntegerv (GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
  BenchLoop loop = { span.length, mesh->n_indices, MAX (4 * sizeof (mat4), (gsize) alignment) };
  g_autofree char *blocks = g_malloc0_n (span.length, loop.stride);
  for (guint i = 0; i < span.length; i++) {
    mat4 block[4];
    memcpy (block[0], view->projection, sizeof (mat4));
    memcpy (block[1], view->camera, sizeof (mat4));
    glm_mat4_inv (block[1], block[1]);
    memcpy (block[2], dio_entity_get_world (scene, span.entities[i]), sizeof (mat4));
    glm_mat4_inv (block[2], block[3]);
    glm_mat4_transpose (block[3]);
    memcpy (blocks + i * loop.stride, block, sizeof block);
  }
  use_program (scene);
  bind_mesh (mesh);
  glGenBuffers (1, &loop.matrices);
  glBindBuffer (GL_UNIFORM_BUFFER, loop.matrices);
  glBufferData (GL_UNIFORM_BUFFER, (GLsizeiptr) (span.length * loop.stride), blocks,
                GL_STATIC_DRAW);
  glEnable (GL_DEPTH_TEST);
  glEnable (GL_CULL_FACE);
  return loop;
}

void bench_loop_draw (const BenchLoop *loop) {
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  for (guint i = 0; i < loop->n_meshes; i++) {
    glBindBufferRange (GL_UNIFORM_BUFFER, 0, loop->matrices, (GLintptr) (i * loop->stride),
                       4 * sizeof (mat4));
    glDrawElements (GL_TRIANGLES, (GLsizei) loop->n_indices, GL_UNSIGNED_INT, NULL);
  }
}
