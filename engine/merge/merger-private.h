/* The three-way merge. On top of the comparison it:
 * 1. decides what stays, and where (outcomes.c);
 * 2. chooses IDs and indices, and marks the parts whose text they change as dirty (spelling.c);
 * 3. writes the text, copying from one side wherever no part is dirty (combine*.c, writer.c). A
 *    reference may turn out to need something removed; that is rescued, and 2 and 3 are done
 *    again;
 * 4. reads the text as a document and checks it (finish.c, audit*.c, new-errors.c).
 *
 * A conflict is kept as a *record* inside the object that it is about. */
#pragma once

#include "merge/instances-private.h"

/* writer.c: text from any version, in our indentation and line ending. */
typedef struct {
  const DioComparison *comparison;
  GString *out;
  gsize line;           /* Where the last line starts. */
  gboolean is_one_line; /* Ours is, so the result will be. */
} DioWriter;

typedef struct {
  DioWriter *writer;
  DioTriple lists;
  DioPart *frame; /* The one whose layout it follows. */
  gsize line;     /* The one on which it opens. */
  guint n_items;
  /* For each side, the list whose first line was last looked for, and that line. */
  const DioPart *indented[DIO_N_SIDES];
  const char *margins[DIO_N_SIDES];
} DioListWriter;

/* The caller frees its `out`. */
DioWriter dio_writer_new (const DioComparison *comparison);
void dio_writer_copy (DioWriter *self, const DioPart *part);
/* What stands before the root, or after it. */
void dio_writer_copy_surroundings (DioWriter *self, gboolean after);
/* For an array or a struct. */
DioListWriter dio_list_writer_open (DioWriter *writer, const DioTriple *lists);
/* Writes all that comes before the item's value. */
void dio_list_writer_begin_item (DioListWriter *self, const DioTriple *item);
void dio_list_writer_close (DioListWriter *self);

typedef struct {
  gsize object; /* Where it starts in the text. */
  DioValue *value;
} DioRecord;

typedef struct DioLinkLists DioLinkLists;

typedef struct {
  DioComparison *comparison;
  DioInstances *instances; /* NULL unless a side has restructured. */
  DioLinkLists *links;     /* Likewise. */
  GQueue needs;            /* Of what is to be rescued. */
  gboolean unsettled;      /* Something has been rescued since the text was begun. */
  GPtrArray *fresh_ids;    /* Owned. */
  GHashTable *lineups;     /* For each variant, made on demand: a DioSeat by the matched child. */
  GHashTable *restored;    /* The identities of overrides whose target is rescued. */

  DioWriter writer;
  GArray *records;    /* Of DioRecord. */
  GPtrArray *queued;  /* Of DioValue: records for the object that is written next. */
  gsize object;       /* Where the innermost object starts. */
  GString *path;      /* From that object on. */
  gboolean is_twice;  /* Inside an object that both sides have added. */
  GArray *attributes; /* Those that the override set being written keeps; borrowed. */
  guint n_conflicts;  /* In the merged document. */
} DioMerger;

/* outcomes.c */
void dio_merger_decide_outcomes (DioMerger *self);
/* Rescues whatever this reference or child needs. */
void dio_merger_need (DioMerger *self, const DioPart *referrer);
gboolean dio_reference_is_rescued (const DioMergeReference *reference);
gboolean dio_reference_target_is_gone (const DioMergeReference *reference);

/* lineups.c */
/* What a child is in one template of the merged file. */
typedef struct {
  DioMatchedObject *entity; /* NULL if it is dropped, or names nothing. */
  DioMatchedObject *named;  /* What paths call it. */
  guint ordinal;
  gboolean has_equals;
} DioSeat;

/* Whether it is an unnamed variant that stays although a side lacks it. It may be NULL. */
gboolean dio_matched_is_revived (const DioMatchedObject *matched);
DioMatchedObject *dio_child_choose_entity (const DioMatchedChild *child);
/* NULL for what is no variant, and for NULL. */
DioMatchedObject *dio_matched_choose_base (const DioMatchedObject *variant);
/* Whether its child or its unnamed variant stays although a side lacks that. */
gboolean dio_change_is_revived (DioPart *change);
gboolean dio_change_stays (DioComparison *comparison, const DioTriple *change);
/* `parent` is the child's own, an heir of that, or NULL. */
DioSeat dio_merger_find_seat (DioMerger *self, const DioMatchedObject *parent,
                              const DioMatchedChild *child);

/* tidy-unnamed.c. `by_id` has the matched objects by their merged IDs. */
/* Puts what one side has given an instance on top of what the other has given it further in. */
void dio_merger_stack_unnamed (const DioMerger *self, DioDocument *merged, GHashTable *by_id);
/* Takes away those that the merge has left empty or unused. */
void dio_merger_tidy_unnamed (const DioMerger *self, DioDocument *merged);

/* spelling.c */
/* Chooses IDs and indices, and marks all text that they change as dirty. */
void dio_merger_prepare (DioMerger *self);
/* Whether the two sides have given it different IDs. */
gboolean dio_matched_id_is_disputed (const DioMatchedObject *matched);

typedef enum {
  DIO_SPELL_ALTERNATIVE = 1 << 0, /* With the other child that a doubtful step may mean. */
  DIO_SPELL_ENTRY = 1 << 1,       /* From the scene, for an override in an entry. */
} DioSpelling;

/* Its text in the merged file; NULL if there is no alternative. The caller frees it. */
char *dio_merger_spell (DioMerger *self, const DioMergeReference *reference, DioSpelling how);
/* Whether the other side has made it uncertain which instance this means. */
gboolean dio_reference_is_doubtful (const DioMergeReference *reference);

/* item-paths.c */
/* After any change of what stays. */
void dio_comparison_forget_item_positions (DioComparison *self);
/* With DIO_REMOVED_PREFIX if an item on the way is gone. The caller frees it. */
char *dio_item_path_spell (DioComparison *self, const DioMergeReference *reference);

/* records.c. The caller fills in the record that it gets, and does not own it. */
/* At the property being written. */
DioValue *dio_merger_add_conflict (DioMerger *self, DioConflictKind kind);
/* On the object that is written next. */
DioValue *dio_merger_queue_conflict (DioMerger *self, DioConflictKind kind);
void dio_merger_place_queued (DioMerger *self);
/* What a record calls a side. */
const char *dio_side_get_key (DioSide side);
/* In an object of the merged document. NULL, for a document without any, only counts it. */
void dio_merger_store_conflict (DioMerger *self, DioObject *object, const DioValue *record);
/* Nothing for NULL. References are spelled as in the merged file. */
void dio_merger_quote (DioMerger *self, DioValue *record, const char *key, DioPart *part);
void dio_merger_quote_sides (DioMerger *self, DioValue *record, const DioTriple *values);
void dio_record_set_removal (DioValue *record, const DioTriple *removed, const DioPart *cause);
void dio_merger_queue_object_conflicts (DioMerger *self, const DioMatchedObject *matched);

/* combine.c */
/* Writes the merged value. At least one side has it. */
void dio_merger_combine (DioMerger *self, const DioTriple *values);
/* The same as an item of a list; `values` may be other than the list's own `item`. */
void dio_merger_combine_item (DioMerger *self, DioListWriter *list, const DioTriple *item,
                              const DioTriple *values);
/* Whether one side's text will do as it is. */
gboolean dio_triple_can_be_copied (const DioTriple *values);
gboolean dio_comparison_has_changed (DioComparison *self, const DioTriple *values, DioSide side);

/* combine-lists.c and combine-overrides.c */
/* Whether an object is written in the list that this part of it stands in. */
gboolean dio_part_is_written_here (const DioPart *part);
/* Whether arrays of plain values are a conflict as a whole, so that ours is written. */
gboolean dio_lists_clash (DioComparison *comparison, const DioTriple *lists);
void dio_merger_combine_array (DioMerger *self, const DioTriple *lists);
void dio_merger_combine_overrides (DioMerger *self, const DioTriple *lists, DioPartRole role);

/* new-errors.c: the errors and broken links that only the merged document has. The caller owns the
 * array, which owns its DioProblems. */
GPtrArray *dio_comparison_list_new_errors (const DioComparison *self, DioDocument *merged);

/* The set of components that have a path to an instance, of their own or by an override. The caller
 * frees it. */
GHashTable *dio_document_list_linking (DioDocument *document);

/* audit-links.c: before the text is written, lists what the links of each instance reach, and tells
 * those that a side has only spelled anew from those that it has pointed elsewhere. */
DioLinkLists *dio_link_lists_new (DioInstances *instances);
void dio_link_lists_free (DioLinkLists *self);

/* audit.c */
void dio_merger_audit (DioMerger *self, DioDocument *merged);

/* finish.c */
/* Writes the records into the merged document, and adds one for each error that neither side has.
 */
void dio_merger_finish (DioMerger *self, DioDocument *merged);
