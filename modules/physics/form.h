/* From a collider's properties and its entity's meshes to a shape. */
#pragma once

#include "physics.h"

/* fit.c. Keeps what equal colliders share. */
typedef struct {
  DioScene *scene;
  GHashTable *fits, *shapes;
  guint n_kept;      /* Shapes, after they were last pruned. */
  GHashTable *apart; /* The slots of entities whose meshes belong to nothing above; or NULL. */
} Fitter;

Fitter fitter_new (DioScene *scene);
void fitter_clear (Fitter *fitter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fitter, fitter_clear)
/* The one that guides use. */
Fitter *fitter_get_shared (DioScene *scene);
/* Drops unused shapes, once there may be many. */
void fitter_prune (Fitter *fitter);

typedef struct {
  const DioMesh *mesh;
  DioInstance source;
  float matrix[16]; /* To the collider's entity. */
} Piece;

/* The bounds of some pieces, and whether they are just that box, or the ellipsoid in it. */
typedef struct {
  vec3s center, half;
  vec3s front; /* Where flat ones face. */
  ShapeKind likeness;
} Fit;

/* It borrows the meshes until the scene next changes. */
typedef struct {
  GArray *pieces;
  gboolean is_bare; /* It has no meshes, so its one piece is the unit cube. */
  Fit fit;
} Form;

typedef enum {
  REACH_NOTHING,
  REACH_ENTITY,
  REACH_BELOW, /* Up to entities that have colliders or characters of their own. */
} Reach;

Form form_new (Fitter *fitter, DioEntity entity, Reach reach);
void form_clear (Form *form);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Form, form_clear)
/* That of a collider. FALSE if it has no shape, since those below it have taken all meshes. */
gboolean form_of_collider (Fitter *fitter, DioEntity entity, const Collider *collider, Form *form);
/* The vec3s of each vertex, or of each triangle's corners. The caller frees the array. */
GArray *form_list_points (const Form *form, mat4s matrix, gboolean as_triangles);
guint64 form_count_triangles (const Form *form);
/* Equal for equal pieces and equal bytes in `more`. `form` may be NULL. The caller owns it. */
GBytes *form_make_key (const Form *form, gconstpointer more, gsize size);

/* geometry.c. A form in the frame of its solid. */
typedef struct {
  ShapeKind kind; /* SHAPE_AUTO if it cannot be used. */
  Complaint complaint;
  Frame frame;  /* Of its box. A capsule lies along its Y. */
  vec3s half;   /* Of that box. */
  mat4s matrix; /* For the pieces. */
} Geometry;

Geometry form_resolve (const Form *form, const Collider *collider, mat4s to_frame, gboolean falls);
/* The part's shape is borrowed until the fitter is pruned. */
Part form_make_part (Fitter *fitter, const Form *form, const Geometry *geometry);
