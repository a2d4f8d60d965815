/* The targets that fit a link, as the lines of an unfolded tree.
 *
 * It is worked out over templates and makes a line only when asked for it, so its cost follows the
 * number of templates and not that of instances. It is a snapshot: an edit outdates it. */
#pragma once

#include <diorama.h>
#include <gio/gio.h>

#define DIO_TYPE_TARGET_LINE (dio_target_line_get_type ())
G_DECLARE_FINAL_TYPE (DioTargetLine, dio_target_line, DIO, TARGET_LINE, GObject)

struct _DioTargetLine {
  GObject parent;
  DioObject *object; /* Referenced. */
  DioPlace *place;   /* Of the entity, or the component's; NULL for a resource. */
  guint depth;
  gboolean fits; /* Or else it only leads to something that does. */
  /* The list's own. */
  GHashTable *listed_in;
  guint position;
};

#define DIO_TYPE_TARGET_LIST (dio_target_list_get_type ())
G_DECLARE_FINAL_TYPE (DioTargetList, dio_target_list, DIO, TARGET_LIST, GObject)

typedef struct {
  DioDocument *document;
  DioKind kind;
  const char *target_type; /* May be NULL. */
  DioObject *root;         /* For components and entities: a scene or a template. */
} DioTargetQuery;

/* A GListModel of DioTargetLine: what fits and has `search` in its ID or type, or lies in an entity
 * or a group that has. */
DioTargetList *dio_target_list_new (const DioTargetQuery *query, const char *search);
/* The position of a target, or of the nearest line above it in the tree. FALSE if there is none. */
gboolean dio_target_list_find (DioTargetList *self, const DioObject *object, const DioPlace *place,
                               guint *position);
