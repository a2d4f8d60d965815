/* Reads and changes the text by property path, in the file's own style. */
#pragma once

#include "document/document-private.h"

/* Where a path leads. It lasts until the text next changes. */
typedef struct {
  DioNode *node;
  const char *at;        /* The value, or the deepest one on the way that exists. */
  const char *container; /* What holds it; NULL if it is the node itself. */
  DioScanItem item;      /* Its item in `container`. */
  DioNodeList *list;     /* Set if the value is one of the node's lists. */
  guint n_missing;       /* The steps at the end of the path that lead nowhere. */
  gboolean on_lines;     /* Whether the items around it stand on lines of their own. */
} DioSpot;

DioSpot dio_object_locate (const DioObject *object, const char *path);

/* The functions below need an open step. Texts are JSON whose first line has no indentation and
 * whose others are indented relative to that. */

/* The text at `path`, which exists. The caller frees it. */
char *dio_object_copy_text (const DioObject *object, const char *path);
/* Changes only what differs, and adds missing struct members on the way. FALSE where the path runs
 * past an array's end or into a number, string or boolean. */
gboolean dio_object_write (DioObject *object, const char *path, const DioValue *value);
void dio_object_write_string (DioObject *object, const char *path, const char *text);
/* Removes a member or an item, or with "" the object itself. */
void dio_object_erase (DioObject *object, const char *path);
/* Into the array at `path`, which is added if it is missing. A NULL `object` is the top level.
 * Give either `value` or `text`. FALSE if something else than an array is there. */
gboolean dio_document_insert (DioDocument *document, DioObject *object, const char *path,
                              guint position, const DioValue *value, const char *text);
/* `to` is the item's position afterwards. */
void dio_object_move_item (DioObject *object, const char *path, guint from, guint to);
/* Sets a member beside “Objects”, as the first, or with NULL removes it. */
void dio_document_write_root_member (DioDocument *document, const char *key, const DioValue *value);
/* Sets a member of an object, or with NULL of the root, as the last. It is a struct of structs, and
 * each member of those gets one line. */
void dio_document_write_table (DioDocument *document, DioObject *object, const char *key,
                               const DioValue *table);
