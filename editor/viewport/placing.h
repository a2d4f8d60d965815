/* Putting new things into the scene. Each call is one undo step, selects what it made, and reports
 * a failure through the session. */
#pragma once

#include "commands/importing.h"
#include "viewport/snapping.h"

/* Where something is to go, as the viewport stood when it was asked for. */
typedef struct {
  DioSpot spot;
  vec3s forward;       /* Of the view. */
  float size;          /* A power of ten at which a new thing can be seen; 1 in most scenes. */
  gboolean is_exact;   /* It has snapped, so all the digits of its point are meant. */
  gboolean is_unaimed; /* It is only the middle of the view, so what lies there is not meant. */
} DioSite;

DioSite dio_site_at (DioStage *stage, vec2s pixel, DioSnap snap);

/* Inside a step: an instance at the end of the scene, which is made if there is none, or of the
 * open template. The caller owns its place. */
DioPlace *dio_add_instance (DioSession *session, DioObject *template, GError **error);

/* `name` is that of a recipe in recipes.c, such as "box" or "spot-light". */
void dio_put_new (DioSession *session, const DioSite *site, const char *name);
/* A template, a mesh or an image; or a material, which goes onto what is at the site. */
gboolean dio_can_put_object (const DioObject *object);
void dio_put_object (DioSession *session, const DioSite *site, DioObject *object);

/* DioImports. Several go side by side, and a shader goes onto what is at the site. */
void dio_put_imports (DioSession *session, const DioSite *site, const GArray *imports);
