/* What two or three versions of a document have in common. Both the diff and the merge start
 * here.
 *
 * A file keeps no history, so dio_comparison_new () works out, in this order:
 * 1. which objects of the versions are one *matched object*, whatever their IDs are;
 * 2. which new entities are copies that Make Unique has made of old ones;
 * 3. which items of each entity's Children, and which scene entries, are one *matched child*;
 * 4. the *meaning* of each reference: the matched objects and children that it names, so that a
 *    link that has only followed a rename or a shifted index counts as unchanged. */
#pragma once

#include "merge/parts-private.h"
#include "structure/conflicts-private.h"

typedef struct DioSiblings DioSiblings;

/* Whether something that one side has removed is in the merged file. */
typedef struct {
  gboolean gone;
  gboolean rescued;     /* It would be gone, but the other side has changed it or needs it. */
  const DioPart *cause; /* What needs it; NULL if it is only rescued along with something else. */
} DioOutcome;

/* One object, in each version that has it. */
struct DioMatchedObject {
  DioTriple in;
  guint serial;
  const char *id;             /* In the merged file. */
  DioMatchedObject *original; /* What Make Unique has copied it from, or NULL. */
  DioMatchedObject *family;   /* The template that its bases and originals go back to. */
  /* For an unnamed variant, the parts that hold it in any version: children and changes. May be
   * NULL. */
  GPtrArray *slots;
  gboolean is_hidden[DIO_N_SIDES]; /* For a component: some variant drops it. */
  GPtrArray *listed_in;            /* Of DioSiblings, one for each parent; may be NULL. */
  gboolean index_matters;          /* Some version of a parent lists it other than once. */
  GArray *children; /* Of DioTriple: its own children in their merged order; may be NULL. */
  gboolean order_disputed;
  /* For each side, another object that it may have been renamed to, leaving its ID behind. */
  const DioPart *alternatives[DIO_N_SIDES];
  const DioMatchedObject *disputed_by; /* One of those, if the other side has touched this. */

  DioOutcome outcome;
  gboolean
      is_hollow; /* An unnamed variant that one side has reverted, and the other still needs. */
  DioSide place_side; /* The side whose place it takes. */
  gboolean place_disputed;
  const char *wanted_id; /* If another object has that. */
  gboolean written;
};

/* One child of an entity or a scene, in each version that has it. */
struct DioMatchedChild {
  DioTriple in;
  DioSiblings *siblings;
  DioMatchedObject *listed[DIO_N_SIDES]; /* The siblings' entity, or an unnamed variant of that. */
  guint rank;                            /* Among its equal siblings that either side has. */
  guint ordinal;                         /* Among those that are not gone. */
  DioOutcome outcome;
  /* For each side, whether it has equal siblings there that cannot be told from it; and if that
   * side has added some, one that it may be. */
  gboolean doubted[DIO_N_SIDES];
  DioPart *alternatives[DIO_N_SIDES];
  gboolean is_choice_visible[DIO_N_SIDES]; /* A link or an override there reaches one of the two. */
  DioPart *replacements[DIO_N_SIDES]; /* A copy or a wrapper that a side has put in its place. */
  /* One more than the number of an instance of it that a side has made another child; or 0. */
  guint displaced[DIO_N_SIDES];
};

/* One of equal siblings in one version, with what its references tell of it. */
typedef struct {
  DioPart *part;
  guint64 signature;               /* Of the overrides and the links that reach it. */
  guint index_in[DIO_N_SIDES];     /* For the base: its index in each side, as far as known. */
  guint alternatives[DIO_N_SIDES]; /* And one that it may have swapped places with. */
  gboolean is_sure[DIO_N_SIDES];   /* An override has told that index, and not just a link. */
} DioSibling;

/* Equal siblings: the children of one parent that are the same entity, as in "Wheel:0, Wheel:1". */
struct DioSiblings {
  DioMatchedObject *parent;
  DioMatchedObject *entity; /* NULL if the ID names nothing. */
  guint64 key;
  GArray *in[DIO_N_SIDES]; /* Of DioSibling; NULL for none. */
  guint n_ranks, n_ordinals;
  gboolean is_hidden[DIO_N_SIDES]; /* Some variant drops or switches one of them. */
};

/* A name in a reference. A step after ".." may lie in several parents, and then stands once for
 * each. The scene entry of an override is a step without text. */
typedef struct {
  DioMatchedObject *matched; /* NULL if the ID names nothing. */
  DioSiblings *siblings;     /* NULL unless it is a child. */
  guint index;               /* Among those. */
  guint32 start, id_length, length;
  /* For a child: the template that it was looked up in, which may be an heir of the siblings'
   * parent; its index there; and whether that template is the child of the step before. */
  DioMatchedObject *parent;
  guint written;
  gboolean descends;
} DioStep;

struct DioMergeReference {
  DioPart *part;
  const char *text;
  GArray *steps;
  gboolean broken;  /* In its own version. */
  gboolean removed; /* An orphan, or a link that is marked as removed. */
  gboolean is_target;
  const DioMatchedObject *inside; /* For a path to a property: what has that. */
  guint64 meaning;
  /* For a side's link: whether it reaches from some instance what the base's did, and whether from
   * some other instance it does not. */
  gboolean has_followed, retargeted;
};

typedef struct {
  DioDocument *document;
  GString *text;
  DioPart *root;
  DioPart **parts;       /* By the object's index. */
  GPtrArray *objects;    /* The parts of all objects, in file order. */
  GPtrArray *references; /* Owned. */
  GArray *id_references; /* Made on demand. */
} DioVersion;

typedef struct {
  DioSide n_sides;
  DioVersion versions[DIO_N_SIDES];
  GPtrArray *objects, *children; /* Owned. */
  GHashTable *siblings;          /* Owned. */
  GHashTable *defaults, *item_arrays;
  GHashTable *leaves[DIO_N_SIDES][2]; /* For each side, all and the distinctive ones, by part. */
  gboolean has_borrowed;
  gboolean is_restructured; /* A side has changed a list of children, or moved a component. */
  gboolean has_variants;
  GHashTable *partners;  /* NULL, or what dio_comparison_pair_unnamed () has found. */
  gboolean has_given_up; /* There were too many copies or moves to follow them all. */
} DioComparison;

/* comparison.c */
/* `theirs` is NULL for a diff. The documents must not change while it lasts. */
DioComparison *dio_comparison_new (DioDocument *base, DioDocument *ours, DioDocument *theirs);
void dio_comparison_free (DioComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioComparison, dio_comparison_free)
/* The text of a version holds what it borrows as if that were its own, in this member of the root.
 */
#define DIO_BORROWED_MEMBER "dio::Borrowed"
DioVersion dio_version_new (DioDocument *document, DioSide side, gboolean with_borrowed);
void dio_version_clear (DioVersion *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioVersion, dio_version_clear)
/* The part of the first object with this ID if that is a matched object, or NULL. */
DioPart *dio_version_find (const DioVersion *version, const char *id);
/* What a side means by an ID: its own object, or one of the base that it has deleted. */
DioMatchedObject *dio_comparison_find (const DioComparison *self, DioSide side, const char *id);
/* The matched object around a part; NULL at the top level. */
DioMatchedObject *dio_part_get_matched_owner (const DioPart *part);
gboolean dio_parts_share_place (const DioPart *a, const DioPart *b);
/* The value object of an override's attribute, or NULL. */
DioPart *dio_attribute_get_value (DioPart *attribute);
/* The parts of an override set; either may be NULL. */
DioPart *dio_set_get_attributes (DioPart *set);
DioMergeReference *dio_set_get_target (DioPart *set);

/* match-objects.c */
void dio_comparison_match_objects (DioComparison *self);
void dio_matched_add (DioMatchedObject *matched, DioPart *part);
gboolean dio_matched_is_moved_component (const DioMatchedObject *matched, DioSide side);

/* fingerprints.c */
/* One ID in a link, a child or the target of an override. */
typedef struct {
  DioPart *target;
  const DioPart *referrer; /* A matched object, or NULL. */
  guint64 property, position;
} DioIdReference;

/* Of DioIdReference. */
const GArray *dio_version_get_id_references (DioVersion *version);
/* Of guint64, sorted: a hash of each scalar with its path, for comparing the base with `side`.
 * The distinctive ones are those that a new object does not start with. */
const GArray *dio_part_get_leaves (DioComparison *self, DioPart *part, DioSide side,
                                   gboolean only_distinctive);
guint64 dio_leaves_hash (const GArray *leaves);
guint dio_leaves_count_shared (const GArray *a, const GArray *b);
int dio_compare_hashes (gconstpointer a, gconstpointer b);

/* What holds an embedded object of `old` in a side, by preference a new object; or NULL. */
DioPart *dio_part_find_later_holder (const DioComparison *self, const DioPart *old, DioSide side);

/* reused-ids.c: for IDs that a side has given to other objects. */
/* Before additions are matched. TRUE if it has changed which objects are the same. */
gboolean dio_comparison_find_reused_ids (DioComparison *self, DioSide side);
/* For a merge: finds the doubts that matter. */
void dio_comparison_dispute_reused_ids (DioComparison *self);

/* renames.c: for the objects that the base and a side do not share by ID. */
void dio_comparison_find_renames (DioComparison *self, DioSide side);

/* copies.c: once the siblings are listed. */
void dio_comparison_find_copies (DioComparison *self, DioSide side);

static inline DioMatchedObject *dio_matched_get_original (DioMatchedObject *matched) {
  return matched->original != NULL ? matched->original : matched;
}

/* variants.c */
/* It may be NULL. */
gboolean dio_matched_is_unnamed (const DioMatchedObject *matched);
/* As dio_template_get_named (). */
DioMatchedObject *dio_comparison_get_named (const DioComparison *self, DioSide side,
                                            DioMatchedObject *matched);
/* NULL for NULL, and for what is no matched object. */
DioMatchedObject *dio_version_get_matched (const DioVersion *version, const DioObject *object);
/* The item that a position of a template comes from, or NULL; and the reverse. */
DioPart *dio_version_find_child (const DioVersion *version, const DioObject *parent,
                                 guint position);
guint dio_part_get_position (const DioPart *child);
/* What the link in that member names. Either may be NULL. */
DioMatchedObject *dio_part_get_named (DioPart *part, const char *member);
/* A *change* is an item of ChangedChildren. Both are NULL if it names no child. */
const DioStep *dio_change_get_step (DioPart *change);
DioMatchedChild *dio_change_get_child (DioPart *change);
DioTriple dio_matched_get_changes (const DioMatchedObject *variant);
/* NULL if that version of it has none of that child. */
DioPart *dio_matched_find_change (const DioMatchedObject *variant, DioSide side,
                                  const DioMatchedChild *child);
/* Does nothing unless it is an unnamed variant. */
void dio_matched_add_slot (DioMatchedObject *matched, DioPart *slot);
/* Once the copies are found; the last once the references are read too. */
void dio_comparison_list_change_slots (DioComparison *self, DioSide side);
void dio_comparison_find_families (DioComparison *self);
void dio_comparison_read_variants (DioComparison *self, DioSide side);

/* match-unnamed.c: for the object of a side's unnamed variant, the base's or ours that it is. The
 * caller frees it. */
GHashTable *dio_comparison_pair_unnamed (const DioComparison *self);

/* match-children.c */
void dio_comparison_list_siblings (DioComparison *self);
DioSiblings *dio_comparison_find_siblings (const DioComparison *self, DioMatchedObject *parent,
                                           DioMatchedObject *entity);
/* NULL past the end. */
DioSibling *dio_siblings_get (const DioSiblings *siblings, DioSide side, guint index);
guint dio_siblings_count (const DioSiblings *siblings, DioSide side);
/* Whether a side has left it open which of equal siblings this is, and that makes a difference. */
gboolean dio_child_is_in_doubt (const DioMatchedChild *child, DioSide side);
/* Its Children or Entities in each version. */
DioTriple dio_matched_get_child_lists (const DioMatchedObject *matched);
void dio_comparison_match_children (DioComparison *self);
/* Gives each its ordinal, after some have been rescued. */
void dio_comparison_number_children (DioComparison *self);
/* "/Bike:1" or "Frame/Wheel:0", as its own version has it. The caller frees it. */
char *dio_part_describe_child (const DioPart *part);

/* sibling-evidence.c: what links and overrides tell about equal siblings. */
void dio_comparison_gather_evidence (DioComparison *self);
/* What an override is known by, wherever it goes. */
guint64 dio_attribute_hash_identity (DioPart *attribute);

/* references.c */
void dio_comparison_read_references (DioComparison *self, DioSide side);
/* NULL if the part is no string, or is a reference already. It borrows `text`. */
DioMergeReference *dio_comparison_add_reference (DioComparison *self, DioPart *part,
                                                 const char *text);
void dio_merge_reference_free (DioMergeReference *reference);
/* Once the children are matched. */
void dio_merge_reference_find_meaning (DioMergeReference *reference);
DioMatchedChild *dio_step_get_child (const DioStep *step, DioSide side);

static inline const DioStep *dio_reference_get_step (const DioMergeReference *reference,
                                                     guint index) {
  return &g_array_index (reference->steps, DioStep, index);
}

/* item-paths.c: once other references have their meanings. */
GHashTable *dio_item_arrays_new (void);
void dio_comparison_read_item_paths (DioComparison *self, DioSide side);

/* keys.c */
/* The member by which the items of these arrays are looked up, or NULL. */
const char *dio_lists_find_key (const DioTriple *lists);
/* Of an item, and of what a merge makes of one. 0 if it has none. */
guint64 dio_item_hash_key (DioPart *item, const char *name);
guint64 dio_triple_hash_key (const DioTriple *item, const char *name);
/* Sorts an array of guint64. */
gboolean dio_hashes_repeat (GArray *hashes);

/* equality.c */
/* The first part in which they differ, `b`'s if it has one there, or NULL. Objects inside them
 * count by identity alone, and references by their meaning. */
const DioPart *dio_parts_find_difference (DioComparison *self, DioPart *a, DioPart *b);
gboolean dio_parts_equal (DioComparison *self, DioPart *a, DioPart *b);
/* The same for equal parts, unless one leaves out defaults. Never 0. */
guint64 dio_part_hash (DioPart *part);
/* What counts where this member is left out, or NULL. */
DioPart *dio_part_get_default (DioComparison *self, DioPart *member);
GHashTable *dio_defaults_new (void);
gboolean dio_part_is_id (const DioPart *part);
/* The role that the lists agree on. */
DioPartRole dio_lists_get_role (const DioTriple *lists);
/* Matches the members of structs, or the items of arrays of any role but DIO_PART_CHILDREN. The
 * caller frees the array of DioTriple. */
GArray *dio_lists_match (const DioTriple *lists);
