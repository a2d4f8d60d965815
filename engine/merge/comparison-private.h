/* What two or three versions of a document have in common: which objects are the same, which
 * children, and what each reference means. Both the diff and the merge start from this. */
#pragma once

#include "merge/parts-private.h"
#include "structure/conflicts-private.h"

typedef struct DioRun DioRun;

/* Whether something that one side has removed is in the merged file. */
typedef struct {
  gboolean gone;
  gboolean spared;      /* It would be gone, but the other side needs it. */
  const DioPart *cause; /* What needs it; NULL if it is only spared along with something else. */
} DioFate;

/* One object, in each version that has it. */
struct DioThing {
  DioTriple in;
  guint serial;
  const char *id;     /* In the merged file. */
  DioThing *original; /* What a side has copied to give an instance a template of its own. */
  GPtrArray *runs;    /* Those in which it is the child; may be NULL. */
  gboolean restive;   /* One of those has changed, or lists it more than once. */
  GArray *seats;      /* Of DioTriple: its own children in their merged order; may be NULL. */
  gboolean seats_disputed;
  /* For each side, another object that it may have been renamed to, leaving its ID behind. */
  const DioPart *rivals[DIO_N_SIDES];
  const DioThing *disputed_by; /* One of those, if the other side has changed or used this. */

  DioFate fate;
  DioSide home; /* The side whose place it takes. */
  gboolean home_disputed;
  const char *wanted_id; /* If another object has that. */
  gboolean written;
};

/* One child of an entity or a scene, in each version that has it. */
struct DioSeat {
  DioTriple in;
  DioRun *run;
  guint rank;    /* Among the seats of its run that either side has. */
  guint ordinal; /* Among those that are not gone. */
  DioFate fate;
  /* For each side, whether it has equal siblings there that cannot be told from it; and if that
   * side has added some, one that it may be. */
  gboolean doubted[DIO_N_SIDES];
  DioPart *rivals[DIO_N_SIDES];
  gboolean is_rivalry_marked[DIO_N_SIDES]; /* A link or an override there reaches one of the two. */
  DioPart *substitutes[DIO_N_SIDES]; /* A copy or a wrapper that a side has put in its place. */
};

/* A seat as one version has it. */
typedef struct {
  DioPart *part;
  guint64 signature;             /* Of the overrides and the links that reach it. */
  guint successors[DIO_N_SIDES]; /* For the base: its index in each side, as far as known. */
  guint rivals[DIO_N_SIDES];     /* And one that it may have swapped places with. */
  gboolean is_sure[DIO_N_SIDES]; /* An override has told the successor, and not just a link. */
} DioCell;

/* All the children of one parent that are the same entity, which paths tell apart by index. */
struct DioRun {
  DioThing *parent;
  DioThing *entity; /* NULL if the ID names nothing. */
  guint64 symbol;
  GArray *cells[DIO_N_SIDES]; /* Of DioCell; NULL for none. */
  guint n_ranks, n_ordinals;
};

/* A name in a reference. A step after ".." may lie in several parents, and then stands once for
 * each. The scene entry of an override is a step without text. */
typedef struct {
  DioThing *thing; /* NULL if the ID names nothing. */
  DioRun *run;     /* NULL unless it is a child. */
  guint index;     /* In the run. */
  guint32 start, id_length, length;
} DioStep;

struct DioMergeReference {
  DioPart *part;
  const char *text;
  GArray *steps;
  gboolean broken;  /* In its own version. */
  gboolean removed; /* An orphan, or a link that is marked as removed. */
  gboolean is_target;
  const DioThing *inside; /* For a path to a property: what has that. */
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
  GArray *uses;          /* Made on demand. */
} DioVersion;

typedef struct {
  DioSide n_sides;
  DioVersion versions[DIO_N_SIDES];
  GPtrArray *things, *seats; /* Owned. */
  GHashTable *runs;          /* Owned. */
  GHashTable *defaults, *item_arrays;
  gboolean has_relisted; /* A side has changed a list of children. */
} DioComparison;

/* comparison.c */
/* `theirs` is NULL for a diff. The documents must not change while it lasts. */
DioComparison *dio_comparison_new (DioDocument *base, DioDocument *ours, DioDocument *theirs);
void dio_comparison_free (DioComparison *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioComparison, dio_comparison_free)
DioVersion dio_version_new (DioDocument *document, DioSide side);
void dio_version_clear (DioVersion *version);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioVersion, dio_version_clear)
/* The part of the first object with this ID if that is a thing, or NULL. */
DioPart *dio_version_find (const DioVersion *version, const char *id);
/* What a side means by an ID: its own object, or one of the base that it has deleted. */
DioThing *dio_comparison_find (const DioComparison *self, DioSide side, const char *id);
/* The thing around a part; NULL at the top level. */
DioThing *dio_part_get_owner_thing (const DioPart *part);
gboolean dio_parts_share_place (const DioPart *a, const DioPart *b);
/* The value object of an override's attribute, or NULL. */
DioPart *dio_attribute_get_value (DioPart *attribute);
/* The parts of an override set; either may be NULL. */
DioPart *dio_set_get_attributes (DioPart *set);
DioMergeReference *dio_set_get_target (DioPart *set);

/* identity.c */
void dio_comparison_identify (DioComparison *self);
void dio_thing_adopt (DioThing *thing, DioPart *part);

/* clues.c */
typedef struct {
  DioPart *target;
  const DioPart *user; /* A thing, or NULL. */
  guint64 property, position;
} DioCitation;

/* Of DioCitation: each name in each link, child and override. */
const GArray *dio_version_get_uses (DioVersion *version);
/* Of guint64, sorted: a hash of each scalar with its path, for comparing the base with `side`.
 * Those that are telling are not what any new object starts with. The caller frees it. */
GArray *dio_part_list_leaves (DioComparison *self, DioPart *part, DioSide side,
                              gboolean only_telling);
guint64 dio_leaves_hash (const GArray *leaves);
guint dio_leaves_count_shared (const GArray *a, const GArray *b);
int dio_compare_hashes (gconstpointer a, gconstpointer b);

/* handovers.c: for IDs that a side has given to other objects. */
/* Before additions become things. TRUE if it has changed which objects are the same. */
gboolean dio_comparison_find_handovers (DioComparison *self, DioSide side);
/* For a merge: finds the doubts that matter. */
void dio_comparison_dispute_handovers (DioComparison *self);

/* renames.c: for the objects that the base and a side do not share by ID. */
void dio_comparison_find_renames (DioComparison *self, DioSide side);

/* copies.c: once the runs are listed. */
void dio_comparison_find_copies (DioComparison *self, DioSide side);

static inline DioThing *dio_thing_get_original (DioThing *thing) {
  return thing->original != NULL ? thing->original : thing;
}

/* seats.c */
void dio_comparison_list_runs (DioComparison *self);
DioRun *dio_comparison_find_run (const DioComparison *self, DioThing *parent, DioThing *entity);
void dio_run_free (DioRun *run);
/* NULL past the end. */
DioCell *dio_run_get_cell (const DioRun *run, DioSide side, guint index);
guint dio_run_count (const DioRun *run, DioSide side);
/* Whether a side has left it open which of equal siblings this is, and that makes a difference. */
gboolean dio_seat_is_in_doubt (const DioSeat *seat, DioSide side);
/* Its Children or Entities in each version. */
DioTriple dio_thing_get_seat_lists (const DioThing *thing);
void dio_comparison_match_seats (DioComparison *self);
/* Gives each its ordinal, after some have been spared. */
void dio_comparison_count_seats (DioComparison *self);
/* "/Bike:1" or "Frame/Wheel:0", as its own version has it. The caller frees it. */
char *dio_seat_describe (const DioPart *part);

/* evidence.c: what links and overrides tell about equal siblings. */
void dio_comparison_gather_evidence (DioComparison *self);
/* What an override is known by, wherever it goes. */
guint64 dio_attribute_hash_identity (DioPart *attribute);

/* references.c */
void dio_comparison_read_references (DioComparison *self, DioSide side);
/* NULL if the part is no string, or is a reference already. It borrows `text`. */
DioMergeReference *dio_comparison_add_reference (DioComparison *self, DioPart *part,
                                                 const char *text);
void dio_merge_reference_free (DioMergeReference *reference);
/* Once the seats are matched. */
void dio_merge_reference_find_meaning (DioMergeReference *reference);
DioSeat *dio_step_get_seat (const DioStep *step, DioSide side);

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
/* The first part in which they differ, `b`'s if it has one there, or NULL. Things inside them count
 * by identity alone, and references by their meaning. */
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
/* Matches the members of structs, or the items of arrays of any role but DIO_PART_SEATS. The caller
 * frees the array of DioTriple. */
GArray *dio_lists_match (const DioTriple *lists);
