/* The Draco library, which has only a C++ interface, for C. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct DioDracoMesh DioDracoMesh;

/* NULL where the bytes are damaged, or where memory has run out. */
DioDracoMesh *dio_draco_decode (const void *bytes, gsize size, gboolean *out_of_memory);
void dio_draco_free (DioDracoMesh *mesh);
guint dio_draco_count_vertices (const DioDracoMesh *mesh);
guint dio_draco_count_triangles (const DioDracoMesh *mesh);
void dio_draco_get_triangle (const DioDracoMesh *mesh, guint index, guint32 corners[3]);
/* Gives `width` numbers for each vertex, as they are stored: integers are not normalized. FALSE
 * where it has no such attribute. */
gboolean dio_draco_read (const DioDracoMesh *mesh, guint32 id, guint width, float *values,
                         gboolean *are_integers);

G_END_DECLS
