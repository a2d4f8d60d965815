/* A model as a library. Its file has no identities, so each time that it is read, its nodes and
 * parts are matched with those that the document saw last, and take over their identities. All the
 * rest is as for any library.
 *
 * The rows of a model's roster therefore have these members too:
 *
 * Node: the name of an entity's node. Pose: its transform's nine numbers. Root: it is the model's.
 * Print: two hashes of what a part or a resource is, the more telling one first.
 * Shared: an image or a material that other models may bring too. Its identity is its content.
 * Doubt: the identities of the nodes that a lost node may have become. Such a node stays in its
 *   place as a stand-in, with all that the document has given it, until there is an Answer: one of
 *   those identities, or "".
 * Answers: how many of those a node has had, if any. */
#pragma once

#include "libraries/libraries-private.h"
#include "libraries/models-internal.h"

#define DIO_MODEL_MEMBERS DIO_NAMES ("Node", "Root", "Pose", "Print", "Shared", "Doubt", "Answers")

/* What a later roster says of a node does not hold once an answer about it has been undone. */
static inline gboolean dio_rows_have_same_answers (const DioValue *a, const DioValue *b) {
  return dio_value_get_number (dio_value_get_member (a, "Answers")) ==
         dio_value_get_number (dio_value_get_member (b, "Answers"));
}

/* pieces.c: the rows of a roster, as they are matched. */
typedef enum {
  DIO_TRAIT_KIND,
  DIO_TRAIT_NAME,
  DIO_TRAIT_SHAPE, /* The first hash of a print. For a node, all that it shows. */
  DIO_TRAIT_LOOK,  /* The second. */
  DIO_TRAIT_POSE,
  DIO_TRAIT_CHILDREN,
  DIO_TRAIT_BUILD, /* The shapes and poses of all below it, whatever their names. */
  DIO_N_TRAITS,
} DioTrait;

typedef enum {
  DIO_MATE_PARTNER, /* The same piece in the other version. */
  DIO_MATE_NAMESAKE,
  DIO_MATE_TWIN, /* It shows the same in the same pose. */
  DIO_N_MATES,
} DioMate;

typedef struct DioPiece DioPiece;
struct DioPiece {
  const DioValue *row;
  guint64 traits[DIO_N_TRAITS]; /* Hashes; 0 where there is nothing to tell. */
  DioPiece *parent;             /* Of a node or a component. */
  GPtrArray *children, *components;
  DioPiece *mates[DIO_N_MATES];
  gboolean is_stand_in;  /* It was in doubt already. */
  gboolean is_contested; /* Its name and its content point different ways. */
  GPtrArray *candidates; /* The new nodes that a lost one may be. NULL unless it is to stay. */
  const char *identity;  /* Of a new one, once it has one. */
};

typedef struct {
  GPtrArray *all;   /* Owns them. */
  GPtrArray *nodes; /* The root first, and each after its parent. */
  GPtrArray *resources;
  GHashTable *by_identity;
} DioPieces;

/* They borrow from the roster. */
DioPieces dio_pieces_read (const DioRoster *roster);
void dio_pieces_clear (DioPieces *pieces);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioPieces, dio_pieces_clear)

static inline DioPiece *dio_piece_get_partner (const DioPiece *piece) {
  return piece != NULL ? piece->mates[DIO_MATE_PARTNER] : NULL;
}

/* A model with one node at the top has that for its root. This is the child of `root` that
 * is the root of the other version, given its name and whether it shows anything; or NULL. */
DioPiece *dio_piece_find_promoted (const DioPiece *root, const char *name, gboolean shows);

/* model-match.c: gives the pieces their partners, and the lost nodes that `user` refers to their
 * candidates. */
void dio_pieces_match (const DioPieces *old, const DioPieces *new, const DioDocument *user);
/* Before that: pairs those whose identities a later roster, `between`, leads to. So an editor that
 * has seen each export need not span them all at once. `rows` is what `new` was read from. */
void dio_pieces_match_through (const DioPieces *old, const DioRoster *between,
                               const DioRoster *rows, const DioPieces *new);

/* model-moves.c: adds a move for each node and component that has another parent now. */
void dio_roster_add_model_moves (DioRoster *roster, const DioPieces *old, const DioPieces *new);

/* model-library.c: the library that a shelved model is to one of the user's dio::ImportedModels.
 * The caller frees it. */
DioShelved *dio_shelved_spell_model (const DioShelved *file, const DioRevision *revision);

/* own-materials.c: the ID of each, by that of what it replaces in the spelled model. The caller
 * frees the table. */
GHashTable *dio_library_read_own_materials (const DioObject *library);

/* model-paste.c: see DioLibraryHooks. */
DioValue *dio_document_describe_models (const DioDocument *document, const GPtrArray *objects);
DioObject *dio_document_adopt_model (DioDocument *document, const DioValue *model, GHashTable *ids);

/* doubts.c: warns of the nodes that are still in doubt afterwards. */
void dio_revision_report_doubts (const DioRevision *revision, GPtrArray *problems);
