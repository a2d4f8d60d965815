/* Builds a small scene from fragments of JSON, in which ' stands for ", and takes its picture. */
#pragma once

#include "diorama.h"

/* Pictures are squares of this many pixels. */
#define SIDE 96

/* Fragments. The meshes Box, Plane and Ball, each one unit across, are always there. */
#define XYZ(x, y, z) "{'x': " #x ", 'y': " #y ", 'z': " #z "}"
#define AT(x, y, z) "'Translate': " XYZ (x, y, z)
#define TURNED(x, y, z) ", 'Rotate': " XYZ (x, y, z)
#define SCALED(x, y, z) ", 'Scale': " XYZ (x, y, z)
#define VALUES(...) "{'Values': [" #__VA_ARGS__ "]}"
#define MESH(mesh, material)                                                                       \
  "'Type': 'nap::RenderableMeshComponent', 'Mesh': '" mesh "', "                                   \
  "'MaterialInstance': {'Material': '" material "'}"
#define COLORED(...) ", 'Color': " VALUES (__VA_ARGS__)
#define SPRITE "'Type': 'dio::SpriteComponent'"

typedef struct {
  GString *objects, *entries;
  char *folder;
  DioDocument *document;
  DioScene *scene;
  DioDrawList *list;
  DioView view; /* At first that of stage_look_flat (). */
  DioRenderOptions options;
  const DioImage *picture;
  DioRenderStats stats;
} Stage;

typedef void (*StageTest) (Stage *stage);

void stage_add_test (const char *path, StageTest test);
int stage_run_tests (void);
/* Made on first use, for the flavour that DIORAMA_GL names. */
DioOffscreen *stage_get_offscreen (void);

/* A top-level object, without its braces. */
void stage_add (Stage *stage, const char *members);
void stage_add_material (Stage *stage, const char *id, const char *members);
/* An image resource from rows of 0xRRGGBBAA, the top one first. */
void stage_add_image (Stage *stage, const char *id, guint width, guint height,
                      const guint32 *pixels);
/* A file beside the scene, written in place. With a `size` of -1, `bytes` is text. */
void stage_write_bytes (const Stage *stage, const char *name, gconstpointer bytes, gssize size);
/* An entity in the scene, whose components are IDPose and, if one is given, IDPart. */
void stage_place (Stage *stage, const char *id, const char *pose, const char *component);
/* A black background, and that much white ambient light. */
void stage_darken (Stage *stage, const char *ambient);
/* Fails the test if the scene has an error. */
void stage_open (Stage *stage);
/* Fails the test unless the scene has a problem whose message holds `text`. */
void stage_assert_some_problem (const Stage *stage, const char *text);
DioEntity stage_find (const Stage *stage, const char *path);
void stage_set (Stage *stage, const char *id, const char *property, const char *json);

/* From +Z without perspective, with -4 to 4 in sight; and from `eye` towards the origin. */
void stage_look_flat (Stage *stage);
void stage_look_from (Stage *stage, float x, float y, float z);

/* Opens the scene if need be. */
void stage_render (Stage *stage);
/* As 0xRRGGBB: a pixel of an image, and the one that shows a point of the world. */
guint32 get_pixel (const DioImage *image, guint x, guint y);
guint32 stage_get_color (const Stage *stage, float x, float y, float z);
guint count_pixels (const DioImage *image, guint32 color);
/* Whether no channel differs by more than 2. */
gboolean colors_match (guint32 a, guint32 b);
/* The sRGB grey of a linear amount of light. */
guint32 grey_of (double light);

#define assert_color(actual, expected)                                                             \
  G_STMT_START {                                                                                   \
    if (!colors_match (actual, expected))                                                          \
      g_assert_cmphex (actual, ==, expected);                                                      \
  }                                                                                                \
  G_STMT_END
#define assert_color_at(stage, x, y, z, expected)                                                  \
  assert_color (stage_get_color (stage, x, y, z), expected)
