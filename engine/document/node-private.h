/* The document's text, cut into pieces so that an edit costs what it touches.
 *
 * A node is the root, a top-level object, a member of a group or an entry of a scene. A node's own
 * text leaves out the items of its lists (Objects, Members, Entities …), which are nodes in turn.
 */
#pragma once

#include "document/document.h"
#include "types/arena-private.h"
#include "types/scan-private.h"
#include "types/type-set-internal.h"

typedef struct DioNode DioNode;

/* Borrowed from the file's text until it is first changed. */
typedef struct {
  const char *bytes;
  guint32 length;
  gboolean owned;
} DioText;

typedef struct {
  const char *key;
  GPtrArray *nodes;
} DioNodeList;

/* Where the last search of a long text ended at one level, from which the next goes on. */
typedef struct {
  const char *container;
  guint index; /* In an array. */
  DioScanItem item;
} DioBookmark;

#define DIO_N_BOOKMARKS 6

struct DioNode {
  DioText lead; /* What stands between the item before it and this one, with any comma. */
  DioText text;
  DioNode *parent;
  DioNodeList *lists;
  DioBookmark *bookmarks;     /* DIO_N_BOOKMARKS of them, or NULL. */
  DioObject *object;          /* NULL for the root, and while the node is out of the document. */
  guint position;             /* A hint; see dio_node_get_position (). */
  guint n_lines, last_column; /* For dio_node_advance (); 0 until they are counted. */
  guint8 n_lists, list;
  guint8 oddities; /* For check-text.c; 0 until they are looked for. */
  guint8 stale;    /* The text has changed since it was decoded. */
};

/* Borrows `text`, which is a whole file. `objects` is as in DioScanReport. */
DioNode *dio_node_new_root (const DioTypeSet *types, DioArena *arena, const char *text,
                            gsize length, const GArray *objects);
/* Copies the texts. `parent` tells only whether it is a scene entry. */
DioNode *dio_node_new (const DioTypeSet *types, const DioNode *parent, const char *lead,
                       const char *text);
void dio_node_free (DioNode *node);
/* `key` is borrowed for ever. */
void dio_node_add_list (DioNode *node, const char *key);

gboolean dio_node_is_entry (const DioNode *node);
const char *dio_node_get_start (const DioNode *node);
/* NULL if it has no list of that name. */
DioNodeList *dio_node_find_list (const DioNode *node, const char *key);
guint dio_node_get_position (DioNode *node);
void dio_node_splice (DioNode *node, gsize offset, gsize length, const char *replacement);

/* Gets the text piece by piece. `owner` is the node whose own text it is, or NULL. */
typedef void (*DioPieceFunc) (const char *bytes, gsize length, const DioNode *owner,
                              gpointer user_data);
/* Is asked about each node but the first of a list, and leaves it out with its lead. */
typedef gboolean (*DioSkipFunc) (DioNode *node, gpointer user_data);
/* `skips` may be NULL. */
void dio_node_emit (const DioNode *node, DioPieceFunc func, DioSkipFunc skips, gpointer user_data);
/* As dio_scan_advance (), over such a node that has no lists. It reads the text only once. */
void dio_node_advance (DioNode *node, guint *line, guint *column);
/* With its lists, without its lead. The caller frees it. */
GString *dio_node_assemble (const DioNode *node);
