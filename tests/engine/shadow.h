/* A plain model of a scene's instances, which knows nothing of paths. A test takes one before an
 * edit, does to it what the edit should do, and then compares it with the scene. */
#pragma once

#include "support.h"

typedef struct Shadow Shadow;

/* The DioEntities that were not spawned, from the root on. The model holds these. */
GArray *test_list_authored (const DioScene *scene);

Shadow *shadow_new (DioScene *scene);
void shadow_free (Shadow *shadow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Shadow, shadow_free)

/* Call these before the edit. Each reaches every instance of the parent. */
void shadow_insert (Shadow *shadow, const DioObject *parent, guint position);
void shadow_repeat (Shadow *shadow, DioEntity entity);
void shadow_remove (Shadow *shadow, DioEntity entity);
void shadow_delete (Shadow *shadow, const DioObject *entity);
void shadow_move (Shadow *shadow, DioEntity entity, DioEntity parent, guint position);
void shadow_wrap (Shadow *shadow, DioEntity entity);
/* These reach one instance alone. A switched child may be anything afterwards. */
void shadow_vary (Shadow *shadow, DioEntity entity, DioVariationKind kind,
                  const DioObject *component, guint position);
void shadow_name (Shadow *shadow, DioEntity entity, const char *name);
/* Broken links may come to reach something. */
void shadow_mend (Shadow *shadow);
/* The other instances of its bases may be anything afterwards. */
void shadow_open_others (Shadow *shadow, DioEntity entity);
gboolean shadow_is_open (const Shadow *shadow, DioEntity entity);
/* Whether that has been called, which also opens the instances that are spawned. */
gboolean shadow_has_opened_others (const Shadow *shadow);
/* One copy of the instance, at the end of the root. */
void shadow_paste (Shadow *shadow, DioEntity entity);
/* The component may change: in that instance, or with { 0 } in all. */
void shadow_release (Shadow *shadow, const DioObject *component, DioEntity entity);

/* NULL if every link, value and pose is as it should be; otherwise what is not. */
char *shadow_compare (Shadow *shadow, gboolean poses_are_exact);
/* After that: what an entity from before the edit is now, and what its template or one of its
 * components is; { 0 } and NULL for what is gone. */
DioEntity shadow_follow_entity (const Shadow *shadow, DioEntity entity);
const DioObject *shadow_follow_object (const Shadow *shadow, DioEntity entity,
                                       const DioObject *object);
/* Whether it may have changed, in any instance. */
gboolean shadow_is_released (const Shadow *shadow, const DioObject *component);
/* The links that the comparisons so far have followed to their targets. */
guint shadow_count_links (void);
