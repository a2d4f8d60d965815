#pragma once

#include "document/borrowed-private.h"
#include "edits/edits-private.h"
#include "libraries/libraries-internal.h"
#include "models/held-private.h"

/* roster.c
 *
 * A *roster* gives objects, and the children of entities, identities that outlast their names and
 * positions. A library keeps one of its objects, and a dio::Library one of what it has borrowed, as
 * last seen. Both are JSON with these sections, each a struct by identity:
 *
 * Objects: *rows* with ID, Children, ChildIdentities, and ByName if the library did not vouch for
 *   them. What is borrowed also has Kind, Components, Items, Name if its ID in the library is
 * another, and Used if it was asked for. A variant's row has only what the variant adds, and if it
 * is borrowed, the members that say what it inherits. Moves: in the order in which they were made,
 * From and To. Each is a way from the template around both ends: identities of children and perhaps
 * of a component, with slashes between them. In is the identity of that template, if it is a
 * variant and so shares its ways with others. Outside: the ID here of each object that a borrowed
 * link names, but that is not borrowed. */
typedef struct {
  DioValue *rows, *moves, *outside;
  GHashTable *by_identity, *by_id; /* Of rows. */
  GHashTable *known_moves;
} DioRoster;

DioRoster *dio_roster_new (void);
/* From a member of the node's text. What is malformed is left out. */
DioRoster *dio_roster_read (const DioNode *node, const char *member);
DioRoster *dio_roster_parse (const char *text, const char *member);
void dio_roster_free (DioRoster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioRoster, dio_roster_free)
/* Needs an open step. A NULL `object` is the root. Nothing is written if it is there already. */
void dio_roster_write (const DioRoster *roster, DioDocument *document, DioObject *object,
                       const char *member);
/* Takes `row`, and drops it if another has its ID. */
void dio_roster_add (DioRoster *roster, const char *identity, DioValue *row);
/* Copies `move`, unless it is malformed or has that one already. */
void dio_roster_add_move (DioRoster *roster, const char *identity, const DioValue *move);
void dio_roster_add_moves (DioRoster *roster, const DioRoster *other);
/* Adds all that `other` has, with the IDs in `renames` changed. That may be NULL. */
void dio_roster_add_all (DioRoster *roster, const DioRoster *other, GHashTable *renames);

static inline const char *dio_row_get_id (const DioValue *row) {
  return dio_value_get_text (row, "ID");
}

#define DIO_INHERITING_MEMBERS                                                                     \
  DIO_NAMES ("Base", "Unnamed", DIO_DROPPED_MEMBER, DIO_RESTORED_MEMBER, DIO_CHANGES_MEMBER)
/* Copies those members from a variant or a row, with the IDs in `renames` changed. */
void dio_value_copy_inheritance (DioValue *to, const DioValue *from, GHashTable *renames);
void dio_row_copy_members (DioValue *to, const DioValue *from, const char *const *keys);
/* The name of a model's node, or NULL. The caller frees it. */
char *dio_row_dup_title (const DioValue *row);
/* Its ID in the library. */
const char *dio_row_get_name (const DioValue *row);
/* With the IDs in `renames` changed, which may be NULL. The caller owns it. */
DioValue *dio_row_copy (const DioValue *row, GHashTable *renames);
/* The strings of one of its arrays, borrowed. The caller frees the array. */
GPtrArray *dio_row_list (const DioValue *row, const char *key);
void dio_row_set_list (DioValue *row, const char *key, const GPtrArray *texts);
/* For each of the IDs, a GPtrArray of the identities beside it, in order. The caller frees it. */
GHashTable *dio_identities_group (const GPtrArray *ids, const GPtrArray *identities);
/* Adds a stand-in for each row whose ID is neither the document's own nor in the set `done` yet. */
void dio_loans_add_stand_ins (GPtrArray *loans, GHashTable *done, DioObject *library,
                              const char *file, const DioRoster *roster);

/* identities.c */
/* One that follows from the two. The caller frees it. */
char *dio_identity_derive (const char *text, guint64 seed);
gboolean dio_object_can_have_identity (const DioObject *object);
/* A row with the entity's own children, if it is one, but without their identities. */
DioValue *dio_row_new (const DioObject *object);
/* For each of the IDs, the identity that the row has for the n-th child of that name, if it has as
 * many; otherwise NULL. `row` may be NULL. The caller frees the array. */
GPtrArray *dio_row_match_children (const DioValue *row, const GPtrArray *ids);
/* The identities of all its children, or NULL for those of a layer that has no row. They are
 * borrowed from the roster; the caller frees the array. */
GPtrArray *dio_roster_list_children (const DioRoster *roster, const DioObject *entity);
/* What all its libraries have last seen. The caller owns it. */
DioRoster *dio_document_read_seen (const DioDocument *document);
/* A row for each object that can have an identity, borrowed ones too. Where the text has none, it
 * follows from the names. The caller owns it. */
DioRoster *dio_document_list_identities (DioDocument *document);
/* Writes the identities that the text lacks, as one step. */
void dio_document_settle_identities (DioDocument *document);

/* upkeep.c: keeps a library's identities through its edits. */
typedef struct DioUpkeep DioUpkeep;
/* Replaces `*upkeep` unless it still fits the document. It stays NULL for one that is no library.
 */
void dio_upkeep_begin (DioUpkeep **upkeep, DioDocument *document);
void dio_upkeep_end (const DioUpkeep *upkeep, DioDocument *document, const GPtrArray *shifts);
void dio_upkeep_free (DioUpkeep *upkeep);

/* shelf.c: the libraries that one document has read, at any depth. */
typedef struct DioShelf DioShelf;

typedef struct {
  char *path;
  GBytes *bytes;         /* NULL if it cannot be read. */
  DioDocument *document; /* NULL if there is `trouble`. */
  DioRoster *identities;
  char *trouble;
  char *loop; /* Names a loop of files that it is or leads into, or NULL. */

  /* A model has none of the first three on the shelf. It may have `trouble` and yet an older
   * version. */
  DioHeldModel *model;
  GHashTable *sources; /* Its files, each with a pointer to its change time. */
  gboolean is_missing;
  /* Once it is spelled as a library, by the IDs there: */
  char *root;
  GHashTable *origins;  /* What each shared object is. */
  GHashTable *steady;   /* The objects that keep their IDs here, whatever they are there. */
  GHashTable *replaced; /* For each ID that it only links to, the user's material that is meant. */
  gboolean has_new_doubts;
} DioShelved;

void dio_shelved_free (DioShelved *shelved);

DioShelf *dio_shelf_new (void);
void dio_shelf_free (DioShelf *shelf);
/* Between these, libraries are read for the file at `path`, which may be NULL. */
void dio_shelf_enter (DioShelf *shelf, const char *path);
void dio_shelf_leave (DioShelf *shelf);
/* Reads it unless it has already. `path` is absolute. Borrowed from the shelf. */
const DioShelved *dio_shelf_take (DioShelf *shelf, const char *path);
const DioShelved *dio_shelf_take_model (DioShelf *shelf, const char *path);
/* Counts one more import of a model, unless that is one too many. */
gboolean dio_shelf_admit_model (DioShelf *shelf, const DioModel *model, GError **error);
/* All DioShelveds, and a number that changes with them. */
const GPtrArray *dio_shelf_list (const DioShelf *shelf);
guint dio_shelf_get_serial (const DioShelf *shelf);
/* NULL if it has not been asked for. */
const DioShelved *dio_shelf_peek (const DioShelf *shelf, const char *path);

/* successors.c: where each instance goes when the borrowed objects change from those of one roster
 * to those of another. Both have the new IDs, so a row of each with one ID is the same object. */
typedef struct DioSuccession DioSuccession;

/* The document holds the new objects. The rosters must outlast it. */
DioSuccession *dio_succession_new (DioDocument *document, const DioRoster *before,
                                   const DioRoster *after);
void dio_succession_free (DioSuccession *succession);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioSuccession, dio_succession_free)
/* These two are for when it holds the old ones. The second is DioRestructuring's `map`. */
void dio_succession_find_followers (DioSuccession *succession);
gboolean dio_succession_map (DioAddress *address, gconstpointer succession);
/* With the new ones again: gives the differences of single children the base that they now lie on.
 * Returns whether there are any. */
gboolean dio_succession_rebase_followers (const DioSuccession *succession);
/* Their IDs. The caller frees the array. */
GPtrArray *dio_succession_list_followers (const DioSuccession *succession);
/* Warns of the children that could not be told apart, where that has cost a reference. */
void dio_succession_report_doubts (const DioSuccession *succession, GPtrArray *problems);

/* items.c */
void dio_row_add_items (DioValue *row, const DioObject *component, const DioRoster *identities);
/* The arrays whose items have other indices. It borrows from `before`; the caller frees it. */
GArray *dio_rosters_list_item_changes (const DioRoster *before, const DioRoster *after);
/* While the document holds the old stand-ins. */
gboolean dio_document_follow_item_changes (const DioEdit *edit, const GArray *changes,
                                           GError **error);

/* follow.c */
typedef struct {
  DioObject *library;
  char *file;
  DioRoster *before, *after;
} DioRevision;

/* As it is written. */
const char *dio_library_get_path (const DioObject *library);
/* The file of a dio::Library, if its document were at `path`. The caller frees it. */
char *dio_library_find_file (const DioObject *library, const char *path);
/* The document's dio::Library objects, in the order of the file. The caller frees the array. */
GPtrArray *dio_document_list_libraries (const DioDocument *document);
/* A DioRevision for each, with what it has last seen, and nothing afterwards. The array owns them.
 */
GArray *dio_document_list_revisions (const DioDocument *document, const char *path);
/* Brings the document's references from the rosters before to those after, writes the latter, and
 * sets the loans. `renames` has the new ID of each object that gets one, and a free ID for each
 * that is gone while another takes its ID. Needs an open step. Returns whether the document may
 * now need less than it has borrowed. */
gboolean dio_document_revise (DioDocument *document, const GArray *revisions, GHashTable *renames,
                              const GPtrArray *loans);

/* bundle.c: objects of one document, with all that is embedded in them. */
typedef struct {
  GPtrArray *objects;
  GHashTable *members; /* The same as a set. */
} DioBundle;

DioBundle dio_bundle_new (void);
void dio_bundle_clear (DioBundle *bundle);
static inline gboolean dio_bundle_has (const DioBundle *bundle, const DioObject *object) {
  return g_hash_table_contains (bundle->members, object);
}
/* With the whole node that it lies in. */
void dio_bundle_add (DioBundle *bundle, const DioObject *object);
/* Adds the templates and resources that they need, and sorts them by the file. A link that is
 * broken must not come to reach a stranger, so `broken` gets a mark for each such ID. */
void dio_bundle_complete (DioBundle *bundle, GHashTable *broken);
/* What their links name although it is not among them. The caller frees the array. */
GPtrArray *dio_bundle_list_outside (const DioBundle *bundle);
/* For each object its text with these IDs changed and its files named from `folder`, or NULL for
 * one that lies in another. The caller frees the array. */
GPtrArray *dio_bundle_spell (const DioBundle *bundle, GHashTable *ids, const char *folder);

/* lending.c */
/* An object to borrow besides those that the document has. */
typedef struct {
  const DioObject *library;
  const char *name;
  GHashTable *ids; /* The IDs to give, by those in the library. May be NULL. */
} DioWish;

/* Whether an object of its own names that ID by itself, and not as a step of a path. */
gboolean dio_document_refers_to (const DioDocument *document, const char *id);
/* "Wheel@parts" for the library parts.json, with `number` after it from 2 on. The caller frees it.
 */
char *dio_id_qualify (const char *id, const char *file, guint number);
/* Borrows what the document needs from the libraries as they are, and follows them. `wish` may be
 * NULL. Returns the loop of files that it leads into, or NULL; borrowed from the shelf. Needs an
 * open step. */
const char *dio_document_borrow (DioDocument *document, const char *path, DioShelf *shelf,
                                 const DioWish *wish);

/* use.c */
/* Whether it can be used. */
gboolean dio_shelved_check (const DioShelved *shelved, GError **error);
gboolean dio_object_check_lendable (const DioObject *object, GError **error);
/* The dio::Library or dio::ImportedModel for that absolute path, which is added if there is none.
 * Needs an open step. */
DioObject *dio_document_ensure_library (DioDocument *document, const char *type_name,
                                        const char *file, GError **error);

/* libraries.c */
/* Makes a document that was read alone follow its libraries. Returns it; takes NULL. */
DioDocument *dio_document_start_following (DioDocument *document);
/* From now on its borrowed objects stay as they are. */
void dio_document_stop_following (DioDocument *document);
DioShelf *dio_document_get_shelf (const DioDocument *document);
/* What a dio::ImportedModel saw when it last followed its file, if its text is older than that: as
 * it is after an undo, and before following anew. Otherwise NULL. The caller owns it. */
DioRoster *dio_library_recall (const DioObject *library);
/* Forgets what was read, and returns the empty shelf. */
DioShelf *dio_document_clear_shelf (DioDocument *document);
/* As dio_document_borrow (), with the document's own shelf. */
void dio_document_grant (DioDocument *document, const DioWish *wish);
