/* Instances worked out over templates, without a scene. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

/* One instance of an entity: a scene (or a template), and the position taken at each level below
 * it. With no levels it is that root itself. An edit of the hierarchy outdates it. */
typedef struct DioPlace DioPlace;

/* The caller owns every place that these return. */
DioPlace *dio_place_new (DioObject *root);
DioPlace *dio_place_new_child (const DioPlace *parent, guint position);
DioPlace *dio_place_new_ancestor (const DioPlace *place, guint depth);
DioPlace *dio_place_copy (const DioPlace *place);
/* Reads "/Bicycle/Frame/Wheel:1"; "/" is the root. With `component`, the path ends in the ID of a
 * component, which is returned there, borrowed. The caller owns the place. */
DioPlace *dio_place_parse (DioObject *root, const char *path, DioObject **component,
                           GError **error);
/* Frees a place that the caller owns. */
void dio_place_free (DioPlace *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioPlace, dio_place_free)

/* The caller frees it. It reads as dio_place_parse () takes it. */
char *dio_place_to_string (const DioPlace *place);
/* The scene or template that it starts from, borrowed. */
DioObject *dio_place_get_root (const DioPlace *place);
/* Its number of levels below the root. */
guint dio_place_get_depth (const DioPlace *place);
/* Its position in its parent's Children or Entities. */
guint dio_place_get_position (const DioPlace *place);
/* The template that it is an instance of; the root at depth 0. Borrowed. */
DioObject *dio_place_get_object (const DioPlace *place);
/* Whether both are the same instance below the same root. */
gboolean dio_place_equal (const DioPlace *a, const DioPlace *b);
/* Whether `place` is `outer` or lies below it. */
gboolean dio_place_contains (const DioPlace *outer, const DioPlace *place);

/* At least so many of a list's first and last items are as they were before a change. Either may be
 * more than the list has. */
typedef struct {
  guint head, tail;
} DioSameEnds;

#define DIO_ALL_THE_SAME ((DioSameEnds){ G_MAXUINT, G_MAXUINT })

/* An entity's Children, or a scene's entries. A child is NULL where the ID names no entity, or one
 * that would contain itself. Children and their IDs are borrowed. */
guint dio_template_get_n_children (const DioObject *parent);
DioObject *dio_template_get_child (const DioObject *parent, guint position);
const char *dio_template_get_child_id (const DioObject *parent, guint position);
/* An entity's components in file order, borrowed. */
guint dio_template_get_n_components (const DioObject *entity);
DioObject *dio_template_get_component (const DioObject *entity, guint index);
/* Its first component of that type or one derived from it, or NULL. Borrowed. */
DioObject *dio_template_find_component (const DioObject *entity, const char *type_name);
/* How often an entity, or a component's entity, is instantiated in all scenes. */
guint64 dio_template_count_instances (const DioObject *object);

DIO_END_PUBLIC
