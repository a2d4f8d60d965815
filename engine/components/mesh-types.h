/* What the stock mesh types share. */
#pragma once

#include "assets/recipe-internal.h"
#include "components/stock-private.h"
#include "scene/demand-internal.h"

/* The most divisions along one side of a generated mesh. */
#define DIO_MAX_DIVISIONS 2048

extern const char *const dio_usage_names[], *const dio_cull_names[], *const dio_polygon_names[];

typedef struct {
  gint32 usage, cull, polygon;
} DioMeshModes;

#define DIO_USAGE_PROPERTY(Struct, member)                                                         \
  {                                                                                                \
    .name = "Usage", .label = N_ ("Usage"),                                                        \
    .blurb = N_ ("Whether NAP lets a program change it while it runs"), .kind = DIO_KIND_ENUM,     \
    .flags = DIO_PROPERTY_ADVANCED, .choices = dio_usage_names,                                    \
    .offset = offsetof (Struct, member)                                                            \
  }

/* These two are for a struct with a DioMeshModes named `modes`. */
#define DIO_CULL_PROPERTY(Struct, usual)                                                           \
  {                                                                                                \
    .name = "CullMode", .label = N_ ("Cull Mode"),                                                 \
    .blurb = N_ ("Which sides of its triangles are not drawn"), .kind = DIO_KIND_ENUM,             \
    .choices = dio_cull_names, .initial = { usual }, .offset = offsetof (Struct, modes.cull)       \
  }

#define DIO_POLYGON_PROPERTY(Struct)                                                               \
  {                                                                                                \
    .name = "PolygonMode", .label = N_ ("Polygon Mode"),                                           \
    .blurb = N_ ("Draws its triangles filled, as their edges or as their corners"),                \
    .kind = DIO_KIND_ENUM, .choices = dio_polygon_names,                                           \
    .offset = offsetof (Struct, modes.polygon)                                                     \
  }

#define DIO_MODE_PROPERTIES(Struct, usual_cull)                                                    \
  DIO_USAGE_PROPERTY (Struct, modes.usage), DIO_CULL_PROPERTY (Struct, usual_cull),                \
      DIO_POLYGON_PROPERTY (Struct)

#define DIO_COLOR_PROPERTY(Struct)                                                                 \
  {                                                                                                \
    .name = "Color", .label = N_ ("Color"), .blurb = N_ ("The color of its vertices"),             \
    .kind = DIO_KIND_COLOR, .length = 4, .initial = { 1, 1, 1, 1 },                                \
    .offset = offsetof (Struct, color)                                                             \
  }

#define DIO_CENTRE_PROPERTY(Struct, axes)                                                          \
  {                                                                                                \
    .name = "Position", .label = N_ ("Center"),                                                    \
    .blurb = N_ ("Where its center lies, relative to the entity that shows it"),                   \
    .kind = DIO_KIND_VECTOR, .length = (axes), .step = 0.01, .offset = offsetof (Struct, position) \
  }

#define DIO_MODEL_PATH_PROPERTY(Struct)                                                            \
  {                                                                                                \
    .name = "Path", .label = N_ ("File"), .blurb = N_ ("The model file, relative to the scene"),   \
    .kind = DIO_KIND_FILE, .flags = DIO_PROPERTY_REQUIRED, .choices = dio_model_patterns,          \
    .offset = offsetof (Struct, path)                                                              \
  }

/* The rest of a description: how many divisions. */
#define DIO_DIVISIONS(usual, least, more_flags)                                                    \
  .kind = DIO_KIND_INT, .flags = DIO_PROPERTY_RANGED | (more_flags), .initial = { usual },         \
  .minimum = (least), .maximum = DIO_MAX_DIVISIONS, .step = 0.2

/* Sets the position and normal of the vertex at `vertex->uv` on one sheet. */
typedef void (*DioSheetFunc) (const void *properties, guint sheet, DioVertex *vertex);

/* A surface made of grids, whose fronts are where u runs to the right and v upwards. */
typedef struct {
  DioSheetFunc place;
  guint sheets, columns, rows; /* Of quads. */
  gboolean inside_out;
  const float *color;
  const DioMeshModes *modes;
} DioSheets;

/* For `init`. The sheets are made when they are first asked for, so `properties` and what `surface`
 * points to must last until `finish`. */
gboolean dio_mesh_state_set_sheets (DioMeshState *state, const DioSheets *surface,
                                    const void *properties, GError **error);
/* Shares a mesh from a file; with NULL, the stand-in. */
void dio_mesh_state_share (DioMeshState *state, const DioMesh *mesh, const DioMeshModes *modes);

/* That of a dio::Model, borrowed until the scene next changes. NULL until it has been read. */
const DioModel *dio_instance_get_model (const DioScene *scene, DioInstance resource);

/* The model that one of NAP's .mesh files was made from, or NULL; and in `part` the mesh's name
 * there, unless it is the model's only one. The caller frees both. */
char *dio_mesh_find_source (const DioDocument *document, const char *written, char **part);
