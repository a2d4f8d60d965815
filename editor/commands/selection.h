/* The selection as the commands see it. */
#pragma once

#include "session/session.h"

/* Which of a template's children an item stands for, where it has no instance to tell. */
typedef struct {
  /* The item's object is listed in `parent` for the `index`th time. Without a parent, it is the
   * object's own child at `index`, which names no entity. */
  DioObject *parent;
  guint index;
  DioEntity entity; /* For the latter, the instance under which it is shown, if any. */
} DioSlot;

void dio_item_set_slot (DioItem *item, const DioSlot *slot);
const DioSlot *dio_item_get_slot (DioItem *item);

/* Places lie in the edited scene, or one level below a template. */
void dio_select_places (DioSession *session, const GPtrArray *places);
void dio_select_child (DioSession *session, const DioPlace *parent, guint position);
/* `place` is the instance of their entity, if they are components, or NULL. */
void dio_select_objects (DioSession *session, const GPtrArray *objects, const DioPlace *place);
void dio_select_targets (DioSession *session, const GPtrArray *targets);
/* The last one selected, or NULL. */
DioItem *dio_get_primary_item (DioSession *session);

/* What an item stands for. */
typedef enum {
  DIO_SORT_INSTANCE = 1 << 0,  /* An entity in the scene. */
  DIO_SORT_CHILD = 1 << 1,     /* A child of a template. */
  DIO_SORT_MISSING = 1 << 2,   /* A child that names no entity. */
  DIO_SORT_TEMPLATE = 1 << 3,  /* An entity in the resource panel. */
  DIO_SORT_COMPONENT = 1 << 4, /* Of an instance or a template. */
  DIO_SORT_RESOURCE = 1 << 5,  /* Also a group or a scene. */
  DIO_SORT_GENERATED = 1 << 6, /* An agent, or an entity inside one. It has no place. */
} DioSort;

#define DIO_SORT_SHOWN (DIO_SORT_INSTANCE | DIO_SORT_GENERATED)
#define DIO_SORT_PLACE (DIO_SORT_INSTANCE | DIO_SORT_CHILD)
#define DIO_SORT_LISTED (DIO_SORT_TEMPLATE | DIO_SORT_RESOURCE)
#define DIO_SORT_OBJECT (DIO_SORT_LISTED | DIO_SORT_COMPONENT)

/* 0 for an item that is gone. */
DioSort dio_item_get_sort (DioItem *item);
DioSort dio_items_get_sorts (const GPtrArray *items);
/* Of an instance, a child or a component's instance; a template is the root of its own. The caller
 * owns it. NULL for anything else. */
DioPlace *dio_item_find_place (DioItem *item);

/* The caller frees these. Each leaves out what lies inside another of the items. Places are of the
 * instances and children, siblings in their order; objects are of the items of these `sorts`. */
GPtrArray *dio_items_list_places (const GPtrArray *items);
GPtrArray *dio_items_list_objects (const GPtrArray *items, DioSort sorts);

/* The named templates of those items, each once. The array owns them. */
GPtrArray *dio_items_list_templates (const GPtrArray *items, DioSort sorts);
/* All that the document has. The caller frees the array, but not the objects. */
GPtrArray *dio_list_templates (DioSession *session);

GPtrArray *dio_place_array_new (void);
DioPlace *dio_place_new_parent (const DioPlace *place);
/* The group that holds a resource, or NULL. */
DioObject *dio_object_get_group (const DioObject *object);
guint dio_component_get_position (const DioObject *component);
