/* A version's text as a tree of parts, one for each JSON value, and ways of pairing the items of
 * two or three lists. */
#pragma once

#include "edits/edits-private.h"
#include "merge/merge.h"

typedef enum {
  DIO_BASE,
  DIO_OURS, /* In a diff, the newer one. */
  DIO_THEIRS,
  DIO_N_SIDES, /* Also the side of a default, which stands in no file. */
} DioSide;

#define DIO_OTHER_SIDE(side) ((side) == DIO_OURS ? DIO_THEIRS : DIO_OURS)

typedef enum {
  DIO_PART_PLAIN,
  DIO_PART_OBJECT,    /* A matched object, which keeps its identity wherever it goes. */
  DIO_PART_OBJECTS,   /* An array of nothing else. */
  DIO_PART_CHILD,     /* An item of an entity's Children, or a scene's entry. */
  DIO_PART_CHILDREN,  /* Their array. */
  DIO_PART_CHANGES,   /* A variant's ChangedChildren. */
  DIO_PART_REFERENCE, /* A link, or the target of overrides. */
  DIO_PART_SETS,      /* A holder's overrides, whose items hold ATTRIBUTES. */
  DIO_PART_ORPHANS,
  DIO_PART_ATTRIBUTES,
  DIO_PART_VALUE, /* The value object of an override, whose ID means nothing. */
} DioPartRole;

/* These hold for all that a part lies in too. */
typedef enum {
  DIO_PART_DIRTY = 1 << 0,   /* The merge cannot just copy its text. */
  DIO_PART_RESCUED = 1 << 1, /* It stays although the other side has removed it. */
} DioPartFlags;

typedef struct DioMatchedObject DioMatchedObject;
typedef struct DioMatchedChild DioMatchedChild;
typedef struct DioMergeReference DioMergeReference;

/* One JSON value. */
typedef struct DioPart DioPart;
struct DioPart {
  const char *start;
  guint32 length;
  guint32 key_length;  /* Before `start`, with the colon; 0 in an array. */
  guint32 lead_length; /* Before the key: spacing, comments and the comma. */
  guint32 n_children;
  DioPart *parent, *children; /* The children are found on demand. */
  DioObject *object;
  union {
    DioMatchedObject *matched;
    DioMatchedChild *as_child;
    DioMergeReference *reference;
  };
  guint8 side, role, flags;
  guint8 expanded;
  guint8 quoted;      /* A conflict holds its text. */
  guint32 last_found; /* The member that was found last. */
};

/* Over the members or the items of a part, which may be NULL. */
#define DIO_PART_FOREACH(item, part)                                                               \
  for (DioPart *item = dio_part_count (part) > 0 ? (part)->children : NULL;                        \
       item != NULL && item < (part)->children + (part)->n_children; item++)

/* parts.c */
/* The tree borrows `text`. */
DioPart *dio_part_new (const char *text, DioSide side);
void dio_part_free (DioPart *part);
/* Makes `children` readable, and counts them: 0 for what is no container. */
guint dio_part_expand (DioPart *part);
/* The same, and 0 for NULL. */
static inline guint dio_part_count (DioPart *part) {
  return part != NULL ? dio_part_expand (part) : 0;
}
/* NULL for NULL, and where the key or the path leads nowhere. */
DioPart *dio_part_get_member (DioPart *part, const char *key);
DioPart *dio_part_lookup (DioPart *part, const char *path);
guint dio_part_get_index (const DioPart *part);
gboolean dio_part_has_key (const DioPart *part, const char *key);
/* The caller frees these. The first is the index of an array's item. */
char *dio_part_get_key (const DioPart *part);
char *dio_part_get_json (const DioPart *part);
/* The nearest object at or around it, or else the root, and the way from there. */
const DioPart *dio_part_find_object (const DioPart *part, char **path);
/* The nearest matched object around it, or NULL. */
DioPart *dio_part_get_owner (const DioPart *part);
void dio_part_flag (DioPart *part, DioPartFlags flags);
/* Whether a conflict holds its text, or that of something around it. */
gboolean dio_part_is_quoted (const DioPart *part);
gboolean dio_parts_have_same_text (const DioPart *a, const DioPart *b);

static inline gboolean dio_part_is (const DioPart *part, DioPartRole role) {
  return part != NULL && part->role == role;
}

static inline gboolean dio_part_is_container (const DioPart *part) {
  return *part->start == '{' || *part->start == '[';
}

static inline gboolean dio_part_is_number (const DioPart *part) {
  return *part->start == '-' || g_ascii_isdigit (*part->start);
}

static inline guint64 dio_hash_pointer (gconstpointer pointer, guint64 hash) {
  return dio_hash_number (GPOINTER_TO_SIZE (pointer), hash);
}

/* A table whose keys are hashes. `free_value` may be NULL. */
static inline GHashTable *dio_hash_table_new (GDestroyNotify free_value) {
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_value);
}

/* TRUE if the key is new. */
static inline gboolean dio_hash_table_put (GHashTable *table, guint64 key, gpointer value) {
  return g_hash_table_insert (table, g_memdup2 (&key, sizeof key), value);
}

static inline gpointer dio_hash_table_get (GHashTable *table, guint64 key) {
  return g_hash_table_lookup (table, &key);
}

/* As a float, since Napkin writes 0.1 as 0.10000000149011612. */
guint64 dio_hash_float (double exact);
/* Spelling counts for neither. */
guint64 dio_part_hash_key (const DioPart *part);
guint64 dio_part_hash_scalar (const DioPart *part);
/* The member names on the way from its owner, without the indices. */
guint64 dio_part_hash_place (const DioPart *part);

/* align.c: pairs the items of an old list (0) with those of a new one (1). */
#define DIO_UNPAIRED DIO_END
#define DIO_EXCLUDED (DIO_END - 1) /* Takes no part. */

typedef struct {
  guint lengths[2];
  guint *partners[2];
  guint64 *keys[2]; /* For the caller to fill before each pairing. Key 0 pairs with nothing. */
  /* For an old item that is one of several equal ones: another new item that it may be, or
   * DIO_EXCLUDED if it may have gone or stayed. DIO_UNPAIRED if there is no doubt. */
  guint *doubts;
} DioAlignment;

DioAlignment dio_alignment_new (guint old_length, guint new_length);
void dio_alignment_clear (DioAlignment *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioAlignment, dio_alignment_clear)
void dio_alignment_pair (DioAlignment *self, guint old, guint new);
/* All of these pair only what is still unpaired, in order. */
/* Equal keys, wherever they stand. */
void dio_alignment_pair_anywhere (DioAlignment *self);
/* Keys that both lists have equally often between the same two pairs. */
void dio_alignment_pair_surely (DioAlignment *self);
/* Equal keys, between the same two pairs or else anywhere; this leaves doubts. */
void dio_alignment_guess (DioAlignment *self, gboolean anywhere);
/* For each new item, whether it is paired and has kept its place among the others. The caller frees
 * it. */
guint8 *dio_alignment_find_unmoved (const DioAlignment *self);

/* triples.c */
/* The same item in the base, ours and theirs; any may be NULL. */
typedef struct {
  DioPart *parts[DIO_N_SIDES];
} DioTriple;

typedef guint64 (*DioKeyFunc) (DioPart *item);
void dio_alignment_set_keys (DioAlignment *self, DioPart *old, DioPart *new, DioKeyFunc func);

/* Called for the base and each side, and then for what the two sides have added. Either list may be
 * NULL. */
typedef void (*DioMatchFunc) (DioAlignment *alignment, DioPart *old, DioPart *new, DioSide old_side,
                              DioSide new_side, gpointer data);
/* Of DioTriple: the base's items, then ours, then theirs. The caller frees it. */
GArray *dio_triples_match (const DioTriple *lists, DioMatchFunc func, gpointer data);
GArray *dio_triples_match_by_key (const DioTriple *lists, DioKeyFunc func);
/* For each item of a side's list, whether it has been moved. The caller frees it. */
guint8 *dio_triples_find_moves (const GArray *triples, const DioTriple *lists, DioSide side);

typedef enum {
  DIO_ORDER_MATTERS,
  DIO_ORDER_OURS,   /* Their moves do not count. */
  DIO_ORDER_SORTED, /* Likewise, and additions at one place go by type and ID. */
} DioOrder;

/* Puts those that either side has in their merged order, and drops the rest. FALSE if the two moved
 * one item to different places, or one side's move undoes the other's. */
gboolean dio_triples_merge_order (GArray *triples, const DioTriple *lists, DioOrder order);

/* Ours, or else theirs, or else the base's. */
static inline DioPart *dio_triple_get_any (const DioTriple *triple) {
  DioPart *const *parts = triple->parts;
  return parts[DIO_OURS] != NULL
             ? parts[DIO_OURS]
             : (parts[DIO_THEIRS] != NULL ? parts[DIO_THEIRS] : parts[DIO_BASE]);
}

static inline gboolean dio_triple_is_shared (const DioTriple *triple) {
  return triple->parts[DIO_OURS] != NULL && triple->parts[DIO_THEIRS] != NULL;
}

static inline DioTriple *dio_triples_get (const GArray *triples, guint index) {
  return &g_array_index (triples, DioTriple, index);
}
