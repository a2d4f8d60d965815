/* A mesh is a vertex buffer and an index buffer. It never changes once it is made. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_MAX_MESH_VERTICES (16U * 1024 * 1024)
#define DIO_MAX_MESH_INDICES (96U * 1024 * 1024)

/* The type that a link to a mesh targets. */
#define DIO_MESH_TYPE_NAME "nap::IMesh"

typedef struct {
  float position[3];
  float color[4];  /* sRGB and straight alpha, 0 to 1, like every color in a scene file. */
  float normal[3]; /* Of unit length, or zero where there is none: lines and points. */
  float uv[2];     /* (0, 0) is the bottom left of an image. */
} DioVertex;

typedef struct {
  float min[3], max[3];
} DioBounds;

typedef enum {
  DIO_PRIMITIVE_TRIANGLES, /* Three indices each, anticlockwise seen from the front. */
  DIO_PRIMITIVE_LINES,     /* Two indices each. */
  DIO_PRIMITIVE_POINTS,
} DioPrimitive;

typedef enum {
  DIO_CULL_BACK,
  DIO_CULL_NONE,
  DIO_CULL_FRONT,
  DIO_CULL_ALL,
} DioCullMode;

typedef enum {
  DIO_POLYGON_FILL,
  DIO_POLYGON_LINE,
  DIO_POLYGON_POINT,
} DioPolygonMode;

#define DIO_MAX_MESH_STREAMS 1024

/* One more value for each vertex, under the name that NAP's shaders know it by, such as "Tangent",
 * "UV1" or "Color1". */
typedef struct {
  const char *name; /* NULL ends a list. */
  guint length;     /* Numbers for each vertex, from 1 to 4. */
  const float *values;
} DioStream;

/* Read its members freely. It is also the descriptor that dio_mesh_new () takes. */
typedef struct {
  const DioVertex *vertices;
  const guint32 *indices; /* Each is below `n_vertices`. */
  guint n_vertices, n_indices;
  DioPrimitive primitive;
  DioCullMode cull;
  DioPolygonMode polygon;
  gboolean stand_in; /* It takes the place of a mesh that could not be had. */

  /* dio_mesh_new () fills in these three. */
  DioBounds bounds;         /* Finite; all zero for a mesh without vertices. */
  gboolean translucent;     /* Some vertex has an alpha below 1. */
  guint64 serial;           /* Never 0 and never reused: a key for caches. */
  const DioStream *streams; /* Given with the description, or NULL. */
  gpointer reserved[1];
} DioMesh;

/* Whether a mesh of this size may be made. Ask before filling buffers from numbers in a file. */
gboolean dio_mesh_check_size (guint64 n_vertices, guint64 n_indices, GError **error);
/* Copies the buffers. Fails on an index out of range, a broken last primitive, a number that is
 * not finite, or a size past the limits. References may be taken on any thread. The caller owns the
 * mesh. */
DioMesh *dio_mesh_new (const DioMesh *description, GError **error);
/* The same buffers, shared, drawn in another way. The caller owns it. */
DioMesh *dio_mesh_new_variant (const DioMesh *mesh, DioCullMode cull, DioPolygonMode polygon);
/* Borrowed from the mesh, or NULL. */
const DioStream *dio_mesh_find_stream (const DioMesh *mesh, const char *name);
/* Takes another reference. */
DioMesh *dio_mesh_ref (const DioMesh *mesh);
/* Takes NULL. */
void dio_mesh_unref (const DioMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioMesh, dio_mesh_unref)

/* A chequered unit cube that is marked `stand_in`. It lasts for ever. */
const DioMesh *dio_mesh_get_stand_in (void);

/* The state of every type that derives from nap::IMesh begins with this. Its `init` stores a
 * reference in `mesh`, and the `finish` that it inherits drops it. */
typedef struct {
  const DioMesh *mesh;
  gpointer reserved[2];
} DioMeshState;

/* The mesh of a resource, borrowed until the scene next changes. NULL for an unknown type, a dead
 * handle and a resource that is not an initialized mesh. */
const DioMesh *dio_instance_get_mesh (const DioScene *scene, DioInstance instance);

DIO_END_PUBLIC
