#include "shaders/shading-internal.h"

#include "shaders/shaders-private.h"

#define USUAL_POINT_SIZE 8

static const char *get_usual_stream (const char *input) {
  if (g_str_equal (input, "in_Normals"))
    return "Normal";
  const gboolean is_usual = g_regex_match_simple (
      "^in_(Position|Tangent|Bitangent|UV[0-3]|Color[0-3])$", input, G_REGEX_RAW, 0);
  return is_usual ? g_intern_string (input + strlen ("in_")) : NULL;
}

static void write_usual_value (const DioUniform *uniform, guint8 *values) {
  const guint rows = uniform->type.rows;
  double numbers[16];
  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    numbers[i] = uniform->feed == DIO_FEED_POINT_SIZE
                     ? USUAL_POINT_SIZE
                     : uniform->type.columns == 1 || i % rows == i / rows;
  for (guint item = 0; item < MAX (uniform->length, 1); item++)
    dio_uniform_write (uniform, item, numbers, values);
}

DioShading *dio_shading_new (const DioShader *shader) {
  DioShading *self = g_atomic_rc_box_new (DioShading);
  *self = (DioShading){ dio_shader_ref (shader),
                        g_malloc0 (shader->size),
                        g_malloc0 (shader->n_uniforms),
                        g_new (DioBoundTexture, shader->n_textures),
                        g_new (guint32, shader->n_constants),
                        g_malloc0_n (shader->n_buffers, sizeof (gpointer)),
                        g_malloc_n (shader->n_inputs, sizeof (gpointer)),
                        .reshapes = shader->reshapes };
  for (guint i = 0; i < shader->n_uniforms; i++)
    if (shader->uniforms[i].feed == DIO_FEED_ONE || shader->uniforms[i].feed == DIO_FEED_POINT_SIZE)
      write_usual_value (&shader->uniforms[i], self->values);
  for (guint i = 0; i < shader->n_textures; i++)
    self->textures[i] = (DioBoundTexture){ NULL, DIO_SAMPLING_DEFAULT };
  for (guint i = 0; i < shader->n_constants; i++)
    self->constants[i] = shader->constants[i].initial;
  for (guint i = 0; i < shader->n_inputs; i++)
    self->streams[i] = get_usual_stream (shader->inputs[i].name);
  return self;
}

DioShading *dio_shading_new_for_image (const char *built_in, const DioImage *image) {
  const DioShader *shader = dio_shader_get_built_in (built_in, NULL);
  DioShading *self = shader != NULL ? dio_shading_new (shader) : NULL;
  if (self != NULL)
    dio_shading_set_texture (self, 0, image, DIO_SAMPLING_DEFAULT);
  return self;
}

DioShading *dio_shading_copy (const DioShading *shading) {
  const DioShader *shader = dio_shader_ref (shading->shader);
  DioShading *self = g_atomic_rc_box_dup (sizeof *self, (DioShading *) shading);
  self->values = g_memdup2 (self->values, shader->size);
  self->origins = g_memdup2 (self->origins, shader->n_uniforms);
  self->textures = g_memdup2 (self->textures, shader->n_textures * sizeof *self->textures);
  self->constants = g_memdup2 (self->constants, shader->n_constants * sizeof *self->constants);
  self->buffers = g_memdup2 (self->buffers, shader->n_buffers * sizeof (gpointer));
  self->streams = g_memdup2 (self->streams, shader->n_inputs * sizeof (gpointer));
  for (guint i = 0; i < shader->n_textures; i++)
    if (self->textures[i].image != NULL)
      dio_image_ref (self->textures[i].image);
  for (guint i = 0; i < shader->n_buffers; i++)
    if (self->buffers[i] != NULL)
      self->buffers[i] = g_atomic_rc_box_acquire ((gpointer) self->buffers[i]);
  return self;
}

DioShading *dio_shading_ref (const DioShading *shading) {
  return shading != NULL ? g_atomic_rc_box_acquire ((DioShading *) shading) : NULL;
}

static void clear (gpointer data) {
  const DioShading *self = data;
  for (guint i = 0; i < self->shader->n_textures; i++)
    dio_image_unref (self->textures[i].image);
  for (guint i = 0; i < self->shader->n_buffers; i++)
    if (self->buffers[i] != NULL)
      g_atomic_rc_box_release ((gpointer) self->buffers[i]);
  void *arrays[] = { self->values,    self->origins, self->textures,
                     self->constants, self->buffers, self->streams };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_free (arrays[i]);
  dio_shader_unref (self->shader);
}

void dio_shading_unref (const DioShading *shading) {
  if (shading != NULL)
    g_atomic_rc_box_release_full ((gpointer) shading, clear);
}

typedef union {
  float real;
  gint32 integer;
  guint32 bits;
} Word;

/* By the rules of std140, each column of a matrix takes 16 bytes. */
static gsize locate (const DioUniform *uniform, guint item, guint number) {
  const guint rows = uniform->type.rows;
  return uniform->offset + (gsize) item * uniform->stride + (gsize) 16 * (number / rows) +
         (gsize) 4 * (number % rows);
}

void dio_uniform_write (const DioUniform *uniform, guint item, const double *numbers,
                        guint8 *values) {
  for (guint i = 0; i < (guint) uniform->type.rows * uniform->type.columns; i++) {
    const double whole = numbers[i] >= G_MININT32 ? MIN (numbers[i], G_MAXUINT32) : 0;
    const Word word = uniform->type.scalar == DIO_SCALAR_FLOAT
                          ? (Word){ .real = (float) numbers[i] }
                          : (Word){ .bits = (guint32) (gint64) whole };
    memcpy (values + locate (uniform, item, i), &word, sizeof word);
  }
}

void dio_shading_get (const DioShading *shading, const DioUniform *uniform, guint item,
                      double numbers[16]) {
  for (guint i = 0; i < (guint) uniform->type.rows * uniform->type.columns; i++) {
    Word word;
    memcpy (&word, shading->values + locate (uniform, item, i), sizeof word);
    numbers[i] = uniform->type.scalar == DIO_SCALAR_FLOAT ? (double) word.real
                 : uniform->type.scalar == DIO_SCALAR_INT ? (double) word.integer
                                                          : (double) word.bits;
  }
}

void dio_shading_set (DioShading *shading, const DioUniform *uniform, guint item,
                      const double *numbers, DioValueOrigin origin) {
  const DioUniform *all = shading->shader->uniforms;
  for (guint i = uniform - all; i != DIO_END; i = all[i].twin) {
    if (memcmp (&all[i].type, &uniform->type, sizeof uniform->type) != 0 ||
        item >= MAX (all[i].length, 1))
      continue;
    dio_uniform_write (&all[i], item, numbers, shading->values);
    shading->origins[i] = origin;
  }
}

void dio_shading_set_named (DioShading *shading, const char *path, const double numbers[4]) {
  const DioUniform *uniform = dio_shader_find_uniform (shading->shader, path);
  if (uniform != NULL && uniform->type.columns == 1)
    dio_shading_set (shading, uniform, 0, numbers, DIO_ORIGIN_FILE);
}

void dio_shading_set_texture (DioShading *shading, guint index, const DioImage *image,
                              DioSampling sampling) {
  const DioImage *old = shading->textures[index].image;
  shading->textures[index] =
      (DioBoundTexture){ image != NULL ? dio_image_ref (image) : NULL, sampling };
  dio_image_unref (old);
}

/* Vulkan writes no depth where it tests none, so “WriteOnly” does neither. */
gboolean dio_shading_tests_depth (const DioShading *shading) {
  return shading->depth <= DIO_NAP_DEPTH_READ_ONLY;
}

gboolean dio_shading_writes_depth (const DioShading *shading) {
  return shading->depth == DIO_NAP_DEPTH_READ_WRITE ||
         (shading->depth == DIO_NAP_DEPTH_OF_BLEND && shading->blend == DIO_NAP_OPAQUE);
}

DioMesh *dio_mesh_new_blank (guint n_vertices, DioPrimitive primitive) {
  if (!dio_mesh_check_size (n_vertices, n_vertices, NULL))
    return NULL;
  g_autofree DioVertex *vertices = g_new0 (DioVertex, n_vertices);
  g_autofree guint32 *indices = g_new (guint32, n_vertices);
  for (guint i = 0; i < n_vertices; i++)
    indices[i] = i;
  return dio_mesh_new (
      &(DioMesh){ vertices, indices, n_vertices, n_vertices, primitive, DIO_CULL_NONE }, NULL);
}
