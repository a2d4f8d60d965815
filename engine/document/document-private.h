#pragma once

#include "document/document-internal.h"
#include "document/instance-path-private.h"
#include "document/node-private.h"
#include "document/problem.h"
#include "types/builtin-private.h"
#include "types/data-private.h"
#include "types/text-file-private.h"
#include "types/type-private.h"

typedef struct DioSymbol DioSymbol;

/* An ID has a list of referrers for each of these, so that a search for links need not pass the
 * 100,000 entries that list a template. An object is in one of them at most. */
typedef enum {
  DIO_REFERRER_LINK,   /* By anything but an entity or a scene entry. */
  DIO_REFERRER_HOLDER, /* By one of those two. */
  DIO_REFERRER_ENTRY,  /* By an entry, but only as its entity. */
  DIO_N_REFERRER_RANKS,
} DioReferrerRank;

/* One object that refers to one ID. */
typedef struct DioReferrer DioReferrer;
struct DioReferrer {
  DioObject *object;
  DioSymbol *symbol;
  DioReferrer *previous, *next;
  DioReferrerRank rank;
};

struct DioObject {
  guint n_users;
  guint index; /* Dense and never reused, for side tables. */
  DioRole role;
  guint n_referrers;
  guint position;        /* In `holder->embedded`. */
  DioDocument *document; /* NULL while it is out of it. */
  DioNode *node;
  DioObject *holder; /* What it is embedded in within its node, or NULL. */
  const char *path;  /* In `holder`. */
  DioData *data;
  DioObject **embedded; /* Owned; one for each of `data->embedded`. */
  DioReferrer *referrers;
  guint8 in_journals; /* A bit for each journal. */
  guint8 was_alive;   /* When the listeners last heard. */
};

/* What changed since a reader last looked. */
typedef struct {
  GPtrArray *objects; /* Referenced: added, removed or changed. */
  GHashTable *ids;    /* Those that may name another object now. */
} DioJournal;

enum {
  DIO_JOURNAL_LISTENERS,
  DIO_JOURNAL_STRUCTURE,
  DIO_N_JOURNALS,
};

#define DIO_TAG_LENGTH 6 /* With its underscore. */

typedef struct DioBorrowing DioBorrowing;
typedef struct DioHistory DioHistory;
typedef struct DioStructure DioStructure;

struct DioDocument {
  guint n_users;
  char *path;
  char *token;    /* Made on demand; tells its clipboard text from that of others. */
  GBytes *source; /* What unchanged nodes borrow from. */
  GBytes *file_bytes;
  DioNode *root;

  DioEncoding encoding;
  gboolean has_bom;
  gboolean irregular; /* As in DioScanReport. */
  const char *newline;
  char *indent;
  gboolean tight;

  char tag[DIO_TAG_LENGTH + 1]; /* Ends the IDs that it generates; chosen on demand. */
  GHashTable *tagged_names;     /* Made on demand. */
  guint n_shared_indices;       /* Objects with a lower index have been in the file. */

  DioTypeSources *type_sources;
  DioTypeSet *types;
  DioDecoder *decoder;
  GHashTable *symbols;
  GArray *new_referrers; /* Empty but while an object is registered. */
  GHashTable *departed;  /* By ID: objects that an undo may bring back. */
  GPtrArray *scenes;     /* In no order. */
  GHashTable *resources; /* The set of objects with that role. */
  guint n_indices;
  guint n_twins;               /* Objects whose ID an earlier one has. */
  guint n_variants, n_unnamed; /* Most files have none, and need not look for any. */

  guint n_holds;
  GPtrArray *stale_nodes;
  gboolean journalling;
  DioJournal journals[DIO_N_JOURNALS];
  gboolean outline_changed, everything_changed;
  GPtrArray *replaced_code; /* Set while it follows modules: the DioCodes that it lets go of. */
  GHookList listeners;
  guint n_notified; /* How often the listeners have heard. */
  DioHistory *history;
  GPtrArray *notes;
  DioBorrowing *borrowing;

  /* The next layer's caches. `settle` brings them up to date before listeners run. */
  DioStructure *structure;
  void (*settle) (DioDocument *document);
  void (*after_save) (
      DioDocument *document); /* Writes what it keeps beside the file. May be NULL. */
  void (*free_structure) (DioStructure *structure);

  DioArena *arena; /* Only while a long file is read. */
};

/* document.c */
/* Takes `source`, which is validated UTF-8 followed by a NUL that its size does not count. */
DioDocument *dio_document_new_from_source (GBytes *source, const char *path,
                                           const DioScanReport *report);
void dio_document_touch (DioDocument *document, DioObject *object);
void dio_document_touch_id (DioDocument *document, const char *id);
/* Swaps in an empty journal; the caller clears the one that it gets. */
DioJournal dio_document_take_journal (DioDocument *document, guint reader);
void dio_journal_clear (DioJournal *journal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioJournal, dio_journal_clear)
void dio_document_notify (DioDocument *document);

/* The listeners' DioChange, with what only the engine needs. */
typedef struct {
  DioChange change;
  GHashTable *ids;
} DioFullChange;

/* naming.c */
/* Where the "_" before a generated suffix is, or NULL. */
const char *dio_id_find_suffix (const char *id);
/* What an ID and those of its copies begin with. The caller frees it. */
char *dio_id_get_stem (const char *id);
/* "Wheel" gives "Wheel2", and that "Wheel3"; a tag stays. The caller frees it. */
char *dio_id_increment (const char *id);
const char *dio_document_get_tag (DioDocument *document);
/* For when the text and the file agree again: what follows may go to another branch. */
void dio_document_forget_tag (DioDocument *document);

/* adopt.c */
/* For a node and all below it, as it enters or leaves the document. */
void dio_node_decode (DioDocument *document, DioNode *node);
void dio_node_retire (DioDocument *document, DioNode *node);
/* Decodes again each node in which a name stands for another type now. */
void dio_node_retype (DioDocument *document, DioNode *node);
/* Whether the name of its type, or of an embedded object's, means another type by now. */
gboolean dio_data_has_new_type (const DioData *data);
/* Decodes one changed node again, now or at the last release. */
void dio_node_refresh (DioDocument *document, DioNode *node);
/* Between these, objects go on showing what they were, so that a run of writes decodes once. */
void dio_document_hold (DioDocument *document);
void dio_document_release (DioDocument *document);

/* object.c */
/* Its path within its node. The caller frees it. */
char *dio_object_get_path_in_node (const DioObject *object);
/* The outermost object of its node. */
DioObject *dio_object_get_top (const DioObject *object);
gboolean dio_object_is_within (const DioObject *object, const DioObject *outer);
/* By file order. */
int dio_object_compare (const DioObject *a, const DioObject *b);
void dio_objects_sort (GPtrArray *objects);
/* The objects with that role, in the order of the file. The caller owns the array. */
GPtrArray *dio_document_list_resources (const DioDocument *document);
/* Appends it and all that is embedded in it, at any depth. */
void dio_object_collect (DioObject *object, GPtrArray *objects);
/* Like dio_object_read (), but a group's or a scene's lists are empty. */
DioValue *dio_object_read_own (const DioObject *object);

/* NULL unless it is a variant. The object may be NULL. */
static inline const DioVariantProperties *dio_object_as_variant (const DioObject *object) {
  const DioEntityProperties *entity =
      object != NULL && object->role == DIO_ROLE_ENTITY ? object->data->properties : NULL;
  return entity != NULL && entity->base != NULL ? (const DioVariantProperties *) entity : NULL;
}

/* symbols.c */
GHashTable *dio_symbols_new (void);
void dio_object_register (DioObject *object);
void dio_object_unregister (DioObject *object);
/* Objects with a link, an override path or an undescribed string in which `id` is a step. */
const DioReferrer *dio_document_get_referrers (const DioDocument *document, const char *id,
                                               DioReferrerRank last);
const DioReferrer *dio_referrer_get_next_object (const DioReferrer *referrer, DioReferrerRank last);
#define DIO_REFERRER_FOREACH_UP_TO(referrer, document, id, last)                                   \
  for (const DioReferrer *referrer = dio_document_get_referrers (document, id, last);              \
       referrer != NULL; referrer = dio_referrer_get_next_object (referrer, last))
#define DIO_REFERRER_FOREACH(referrer, document, id)                                               \
  DIO_REFERRER_FOREACH_UP_TO (referrer, document, id, DIO_REFERRER_ENTRY)
/* What a path that ends in "." or ".." refers to. */
#define DIO_UNNAMED_ENTITY "."
/* What an object refers to if it has a property that makes instances at run time, even an empty
 * one.
 */
#define DIO_ANY_TEMPLATE "dio::Template/"
/* The later objects with this ID, or NULL. */
const GPtrArray *dio_document_get_twins (const DioDocument *document, const char *id);

/* history.c: the only ways in which the text changes. All need an open step. */
DioHistory *dio_history_new (void);
void dio_history_free (DioHistory *history);
void dio_history_mark_saved (DioHistory *history);
void dio_history_mark_unsaved (DioHistory *history);
/* Rewrites the paths that start from one folder, or from none, to start from another. */
typedef void (*DioRebaseFunc) (DioDocument *document, const char *from, const char *to);
/* Saves with the paths rebased, and rebases them again after each undo or redo of an older step. */
gboolean dio_history_save_elsewhere (DioDocument *document, const char *path, DioRebaseFunc rebase,
                                     GError **error);
void dio_document_splice (DioDocument *document, DioNode *node, const char *from, const char *to,
                          const char *replacement);
/* For a part of the root's text that no listener reads. */
void dio_document_splice_quietly (DioDocument *document, const char *from, const char *to,
                                  const char *replacement);
/* Takes `node`. */
void dio_document_attach (DioDocument *document, DioNode *parent, const DioNodeList *list,
                          guint position, DioNode *node);
void dio_document_detach (DioDocument *document, DioNode *node);

/* problem.c */
DioProblem *dio_problem_new (DioSeverity severity, DioProblemKind kind, const DioObject *object,
                             const char *property, const char *cause);
DioProblem *dio_problem_copy (const DioProblem *problem);
GPtrArray *dio_problems_new (void);
/* Returns the new problem, whose message names the object and the property before the cause. */
DioProblem *dio_problems_add (GPtrArray *problems, DioSeverity severity, DioProblemKind kind,
                              const DioObject *object, const char *property, const char *format,
                              ...) G_GNUC_PRINTF (6, 7);
/* Fills in lines and columns, and sorts by them. */
void dio_problems_locate (GPtrArray *problems, const DioDocument *document);

/* "FILE:LINE:COLUMN: error: cause" */
char *dio_format_report (const char *path, guint line, guint column, DioSeverity severity,
                         const char *cause);
/* The same with any word for the severity. */
char *dio_format_line (const char *path, guint line, guint column, const char *word,
                       const char *cause);

/* check-text.c: for comments and trailing commas. */
void dio_document_check_text (const DioDocument *document, DioSeverity severity,
                              GPtrArray *problems);
