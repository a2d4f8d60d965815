/* What one delete would take away, what refers to it, and what those links could point at instead.
 * It changes nothing; dio_edit_remove () and dio_edit_delete () do. */
#pragma once

#include "edits/edits.h"
#include "scene/scene.h"
#include "structure/links.h"

DIO_BEGIN_PUBLIC

typedef struct {
  GPtrArray *places;  /* Instances and children to take out of their parents. */
  GPtrArray *objects; /* Resources, templates and components to delete. */
  GPtrArray *own;     /* DioTargets that one instance alone is to lose: entities, or components. */
  GPtrArray *uses;    /* The DioUses in what stays. */
  GPtrArray *links;   /* Those of them that break unless they point elsewhere, borrowed. */
  gboolean leaves_orphans;
} DioRemoval;

/* Takes both arrays. What reaches the places is looked up in `scene`, which may be NULL if there
 * are none. */
DioRemoval *dio_removal_new (const DioScene *scene, GPtrArray *places, GPtrArray *objects);
/* For DioTargets as dio_edit_remove_own () takes them, which are copied. It has no replacements. */
DioRemoval *dio_removal_new_own (const DioScene *scene, const GArray *targets);
/* Does that as one edit. */
gboolean dio_edit_remove_all_own (const DioRemoval *removal, DioScope scope, GError **error);
/* The named variants that stay and follow a template that is to go, which forbids that. The caller
 * frees the array, but not the objects. */
GPtrArray *dio_removal_list_heirs (const DioRemoval *removal);
void dio_removal_free (DioRemoval *removal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioRemoval, dio_removal_free)

typedef struct {
  DioObject *object;
  DioEntity entity; /* Its instance, or that of its entity; { 0 } for what is linked by its ID. */
} DioReplacement;

/* The DioReplacements that stay and fit the links. The caller frees the array. */
GArray *dio_removal_list_replacements (const DioRemoval *removal, const DioScene *scene);

DIO_END_PUBLIC
