/* Caches over a document's templates. Each query first catches up with the document's journal, at a
 * cost that follows what changed, so they may be asked in the middle of an edit. */
#pragma once

#include "document/document-private.h"
#include "structure/check.h"
#include "structure/links.h"
#include "structure/overrides.h"
#include "structure/variants.h"
#include "types/builtin-private.h"
#include "types/shape-private.h"

typedef struct DioEntries DioEntries;

/* The children of an entity or a scene. If it is valid, so are the outlines of all below it. */
typedef struct {
  guint n_children;
  DioObject **children; /* NULL where there is no instance. */
  guint64 size;         /* The instances below it; saturates. */
  guint64 n_components; /* Its own and theirs; likewise. */
  guint height;
  guint n_looping; /* Children that would contain their parent. */
  gboolean valid;
  GHashTable *positions;     /* For long lists, filled on demand: for each ID, a GArray of guint. */
  GHashTable *listings;      /* The same for each child's template. */
  guint visit, lowest_visit; /* While looking for loops. */
  DioEntries *entries;       /* Of a scene. */
} DioOutline;

typedef struct {
  const char *listed; /* The ID that the text has; NULL for a dropped child. */
  const char *step;   /* The ID that paths have. */
} DioChildName;

/* What a variant has, with all that it inherits. */
typedef struct {
  guint serial; /* The structure's `template_serial`, for as long as it holds. */
  guint n_components, n_children, n_inherited;
  gboolean has_sets; /* It or a base has overrides. */
  DioObject **components;
  DioChildName *children;
  guint
      *changed; /* For each of its DioChildChanges the position, or DIO_END if it has no effect. */
} DioHeritage;

/* What is known about one object. */
typedef struct {
  DioData *seen;
  DioOutline *outline;
  DioHeritage *heritage;
  GHashTable *first_sets; /* For a holder of many overrides, made on demand from `seen`. */
  guint base; /* For a variant, stands for its base and whether it is unnamed. Otherwise 0. */
  gboolean unchecked;
} DioFacts;

/* What diorama-types.json says of the members of unknown types. */
typedef struct {
  DioValue *file;
  DioValue *unsaved; /* Shaped like the file: what edits have remembered since the last save. */
  char *folder;      /* Where that was read, or NULL. */
  char *trouble;     /* Why the file could not be used, or NULL. */
} DioCorrections;

typedef struct DioInference DioInference;
typedef struct DioLedger DioLedger;

/* The state of edits/nap-guard.c. */
typedef struct {
  guint mode; /* A DioGuardMode. */
  const char *way_out;
  guint depth;             /* How many edits are open. */
  gboolean keeps, remarks; /* What it does where the outermost one ends. */
} DioGuard;
typedef struct DioHosts DioHosts;

typedef struct {
  GHashTable *objects;
  DioObject *first; /* One in the first node that has any; NULL if that is not known. */
} DioUnknownType;

struct DioStructure {
  DioDocument *document;
  GArray *facts; /* Of DioFacts, by the object's index. */
  gboolean settling;

  GPtrArray *unmeasured; /* Referenced entities and scenes whose outline may be invalid. */
  GHashTable *looping;   /* The entities with looping children. */
  guint loop_serial;     /* Grows whenever a loop may have come or gone. */
  GHashTable *censuses;  /* Emptied by any change of the hierarchy. */
  DioHosts *hosts;       /* Dropped by any change of the hierarchy or of a reference. */

  guint template_serial; /* Grows whenever an entity or an ID has changed. */
  guint base_serial;     /* Grows whenever a variant has got another base, or has been named. */
  GHashTable *families;  /* For each template with variants, a GPtrArray. Emptied likewise. */
  GHashTable *released;  /* The IDs of unnamed variants that have lost a referrer. */

  DioInference *inference;
  DioCorrections corrections;
  GHashTable *unknown_types; /* A DioUnknownType for each name. */
  guint n_own_objects;       /* Those of a dio:: type. */

  GHashTable *spared;      /* The IDs given to dio_variant_spare (). */
  GPtrArray *unchecked;    /* Referenced. */
  GHashTable *doubted_ids; /* All that refer to these are unchecked. */
  GHashTable *problems;    /* For each object that has some, their array. */

  DioLedger *ledger; /* NULL until it is needed. */
  DioGuard guard;
  guint n_item_watches;  /* See edits/follow-items.c. */
  gboolean keeps_inside; /* See edits/keepers.c. */
};

/* structure.c */
DioStructure *dio_document_get_structure (DioDocument *document);
DioFacts *dio_structure_get_facts (DioStructure *structure, const DioObject *object);

/* outline.c */
/* Borrowed until the document next changes. */
const DioOutline *dio_template_get_outline (const DioObject *parent);
/* Of an entity, a scene, or the scene of an entry. */
void dio_structure_invalidate_outline (DioStructure *structure, DioObject *object);
void dio_outline_free (DioOutline *outline);
/* Brings every outline up to date, and returns how many children loop. */
guint dio_document_count_loops (DioDocument *document);
/* "A → B → A" for a looping child. The caller frees it. */
char *dio_template_describe_loop (const DioObject *parent, guint position);
/* Whether a child names an entity and yet has no instance. */
gboolean dio_template_child_loops (const DioObject *parent, guint position);
gboolean dio_template_check_limits (const DioObject *root, GError **error);
/* The position of the child that is the `index`-th with this ID, or DIO_END; and how many have it.
 */
guint dio_template_find_child (const DioObject *parent, const char *id, guint index, guint *count);
/* How many earlier children have the same ID; and how many have it at all. */
guint dio_template_get_ordinal (const DioObject *parent, guint position, guint *count);

/* Appends the guint positions at which one entity has exactly that other as a child. */
void dio_template_find_listings (const DioObject *parent, const DioObject *entity,
                                 GArray *positions);

/* variants.c */
/* The entity that its Base names, also in a circle or once it has left `document`; or NULL. */
DioObject *dio_document_find_base (const DioDocument *document, const DioObject *entity);
/* A template and its bases are its *layers*. Lists them, itself last, and returns their number. */
typedef DioObject *DioLayers[DIO_MAX_VARIANT_DEPTH + 1];
guint dio_template_list_layers (const DioObject *entity, DioLayers layers);
/* A template and its variants at any depth, its *heirs*, are its *family*. Each comes after its
 * base. Any other object is alone in its family. The caller unreferences the array, which is
 * shared. */
GPtrArray *dio_template_list_family (const DioObject *entity);
/* The layer whose own Children have that position. */
DioObject *dio_template_find_origin (const DioObject *parent, guint position);
/* The layer that an edit of "the parent's template" changes: the named one, but for a child that an
 * instance has added. */
DioObject *dio_template_find_lister (const DioObject *parent, guint position);
/* What its differences are counted from, or NULL. */
DioObject *dio_template_get_standard (const DioObject *entity);

/* heritage.c */
/* NULL unless it is a variant. Borrowed until the document next changes. */
const DioHeritage *dio_template_get_heritage (const DioObject *entity);
void dio_heritage_free (DioHeritage *heritage);
/* The index of its DioChildChange for that position, or DIO_END. */
guint dio_variant_find_change (const DioObject *variant, guint position);

/* entries.c */
void dio_entries_free (DioEntries *entries);
void dio_outline_doubt_entry (DioOutline *outline, DioObject *entry);
void dio_outline_measure_scene (DioOutline *outline, const DioObject *scene);
/* Which of its entries have not changed since the document's listeners last heard. */
DioSameEnds dio_scene_object_get_same_ends (const DioObject *scene);
/* The guint positions of the entries of that ID, in order. The caller frees the array. */
GArray *dio_scene_object_list_positions (const DioObject *scene, const char *id);

/* template.c */
/* The entry object at a position of a scene. */
DioObject *dio_scene_object_get_entry (const DioObject *scene, guint position);
/* The ID that the text has for a child, which for an unnamed variant is not the one in paths. NULL
 * if it is dropped. */
const char *dio_template_get_listed_id (const DioObject *parent, guint position);
/* The ID in paths of a child that is listed so. */
const char *dio_document_get_step_id (const DioDocument *document, const char *listed);
/* Those in its own text, which lead its embedded objects. */
guint dio_template_count_own_components (const DioObject *entity);
/* All of them, borrowed until the document next changes. */
DioObject *const *dio_template_peek_components (const DioObject *entity, guint *length);
/* Where it is among those, or DIO_END. */
guint dio_template_index_component (const DioObject *entity, const DioObject *component);
/* The entity that a holder's paths start at, or NULL. */
DioObject *dio_holder_get_entity (const DioObject *holder);
/* The entity whose text holds a component, or NULL. */
DioObject *dio_component_get_entity (const DioObject *component);
/* Whether one is of that type, or of an unknown one that may derive from it. */
gboolean dio_template_may_have_component (const DioObject *entity, const char *name);
DioObject *dio_template_find_component_by_id (const DioObject *entity, const char *id);

/* place.c */
struct DioPlace {
  DioObject *root; /* Referenced. */
  guint depth, capacity;
  guint *positions;
  /* A *hosted* place starts at a template that is spawned, or made as an agent, at run time. */
  DioPlace *host;   /* The parent that it gets. Owned; NULL for any other place. */
  DioObject *group; /* For an agent, the host's component that makes it. Referenced. */
  guint which;      /* A DioWhich. */
};

/* Which of the instances that are made in one host a place means. */
typedef enum {
  DIO_WHICH_OWN,   /* The one whose link is being followed. */
  DIO_WHICH_ONLY,  /* Another, named without an index. */
  DIO_WHICH_FIRST, /* The first; the later ones count on from here. */
} DioWhich;

/* The host of its host, and so on; itself if it has none. */
const DioPlace *dio_place_get_top (const DioPlace *place);
/* Whether both start at the same instance. */
gboolean dio_places_share_start (const DioPlace *a, const DioPlace *b);
/* Appends the steps down from `outer`, which is the place itself or one of its hosts, and from that
 * one's level `skip` on. */
void dio_place_write_way (const DioPlace *place, const DioPlace *outer, guint skip, GString *out);

void dio_place_push (DioPlace *place, guint position);
/* `outer`, then the levels of `inner` from `skip` on. The caller owns it. */
DioPlace *dio_place_join (const DioPlace *outer, const DioPlace *inner, guint skip);
/* The template at one of its levels; NULL if the place is outdated. */
DioObject *dio_place_get_object_at (const DioPlace *place, guint depth);
/* Whether it is an instance of that entity or an heir, or has that component. */
gboolean dio_place_has (const DioPlace *place, const DioObject *object);
/* The deepest level before `end` whose position lies in `parent` or an heir, or DIO_END. There may
 * be several, since a variant can have its base as a child. */
guint dio_place_find_level_before (const DioPlace *place, const DioObject *parent, guint end);
/* From the deepest up, so that the body may change the level's position. */
#define DIO_LEVEL_FOREACH(level, place, parent)                                                    \
  for (guint level = (place)->depth;                                                               \
       ((level) = dio_place_find_level_before (place, parent, level)) != DIO_END;)
/* Whether the template at `level` is `base` or an heir, and has kept each child on the way down as
 * `base` has it, or as a variant of that. Only then do the overrides of `base` reach the place. */
gboolean dio_place_follows (const DioPlace *place, guint level, const DioObject *base);
/* The same instance as `template` has it, which is taken to stand at `level`. The caller owns it.
 */
DioPlace *dio_place_reroot (const DioPlace *place, guint level, DioObject *template);
guint dio_place_count_shared_levels (const DioPlace *a, const DioPlace *b);
int dio_place_compare (const DioPlace *a, const DioPlace *b);
/* In the order of the hierarchy. */
void dio_places_sort (GPtrArray *places);
guint dio_place_hash (gconstpointer place);
GPtrArray *dio_places_new (void);
/* Takes a path's steps from `place`, which it changes. Returns the component or the template that
 * it ends at, or NULL. `in_play`, a step may also name what is made at run time. */
DioObject *dio_place_walk (DioPlace *place, const DioInstancePath *path, gboolean in_play,
                           GError **error);
/* Appends each level from `skip` on, with a "/" before it. */
void dio_place_write_steps (const DioPlace *place, guint skip, gboolean always_index, GString *out);

/* census.c */
typedef struct {
  DioObject *parent;
  guint position;
} DioListing;

/* Every DioListing that instantiates exactly that entity, in no order. The caller frees the array.
 */
GArray *dio_template_list_parents (const DioObject *entity);
/* The rest take in the instances of its heirs. For `entity` they also take a component, which
 * leaves out those that have dropped it. */
/* Below one root, or with NULL below all scenes and all templates that nothing lists. Roots past
 * the limits do not count. The array owns its places, which are in the order of the hierarchy. */
guint64 dio_template_count_places (const DioObject *entity, const DioObject *root);
GPtrArray *dio_template_list_places (const DioObject *entity, const DioObject *root);
/* The first of those, in a scene if there is one; NULL if there is none. The caller owns it. */
DioPlace *dio_template_get_first_place (const DioObject *entity, const DioObject *root);
/* Its instance that shares the most levels with `near`, or NULL. The caller owns it. */
DioPlace *dio_template_find_nearest (const DioObject *entity, const DioPlace *near);
/* Where one of two places starts at a template that occurs below the other's root, or both do below
 * some root, replaces them by instances there. Returns whether they then have one root. */
gboolean dio_places_share_root (DioPlace **a, DioPlace **b);

/* hosts.c */
void dio_hosts_free (DioHosts *hosts);

/* links.c */
/* The path from one instance to an entity or its component. An entity link to the owner or above it
 * ends in a name, as NAP needs, unless `by_dots` asks for "." or "..". The caller frees it. */
char *dio_link_spell (const DioPlace *from, const DioPlace *to, const DioObject *component,
                      gboolean by_dots);
/* The ID that a link ends in. The caller frees it. */
char *dio_link_get_name (DioKind kind, const char *text);
gboolean dio_link_names (DioKind kind, const char *text, const char *id);
/* As dio_link_resolve (), and the target must fit. Without `from`, a path that ends in dots gives
 * NULL and no error. */
DioObject *dio_link_resolve_fitting (DioDocument *document, const DioPlace *from, DioKind kind,
                                     const char *target_type, const char *text, DioPlace **place,
                                     GError **error);
/* Takes `place`. */
DioTarget *dio_target_new (DioObject *object, DioPlace *place);
GPtrArray *dio_targets_new (void);

/* What a string in an object is. */
typedef struct {
  DioKind kind;            /* A link kind, or DIO_KIND_STRING. */
  const char *target_type; /* May be NULL. */
  gboolean inferred;
  gboolean lenient;            /* Only a definition says so, and no hook needs it. */
  const DioProperty *property; /* NULL unless it is described. */
  gboolean corrected;          /* It is not described, but the person has said what it is. */
} DioReferenceKind;

/* An ID held as text follows its object as a link does, but nothing is bound to it. */
static inline gboolean dio_reference_kind_is_text (const DioReferenceKind *kind) {
  return kind->property != NULL && kind->property->kind == DIO_KIND_STRING;
}

/* For a string in `owner`, which may be an overridden copy of an object's data. */
DioReferenceKind dio_data_classify_reference (DioDocument *document, const DioData *owner,
                                              const DioReference *reference);
/* The same for an object's own data; an override's value goes by the property that it sets. */
DioReferenceKind dio_object_classify_reference (const DioObject *object,
                                                const DioReference *reference);
/* Whether nothing says what the string is: no description, no correction, nor the dots that begin
 * a link. */
gboolean dio_object_reference_is_guess (const DioObject *object, const DioReference *reference);
/* A broken link is an error, unless it is lenient or only a guess. */
DioSeverity dio_reference_get_severity (const DioReferenceKind *kind, const char *text);

/* inference.c */
DioInference *dio_inference_new (void);
void dio_inference_free (DioInference *inference);
/* Either data may be NULL. */
void dio_inference_update (DioInference *inference, DioObject *object, const DioData *old,
                           const DioData *data);
/* Touches the objects whose strings now count differently. */
void dio_inference_decide (DioInference *inference, DioDocument *document);
/* Whether the name of the member at `path` ends in one of the words. */
gboolean dio_property_is_named (const char *path, const char *const *words);
/* Whether a member's name, such as Name or Label, says that it is no link. */
gboolean dio_property_is_text (const char *path);
/* What an undescribed string is. `text` decides if the file has no other value there. */
DioKind dio_inference_judge (DioDocument *document, const char *type_name, const char *path,
                             const char *text);

/* corrections.c */
/* Reads the file beside the document. After a move to another folder, it writes there what the old
 * folder's file had. */
void dio_corrections_follow (DioCorrections *corrections, const DioDocument *document);
/* DIO_KIND_ANY if there is none. */
DioKind dio_document_get_correction (DioDocument *document, const char *type_name,
                                     const char *path);
void dio_inference_doubt_all (DioInference *inference);
/* A path with "*" for each index. The caller frees it. */
char *dio_property_path_generalise (const char *path);

/* overrides.c */
/* One attribute of one holder. Borrowed until the document next changes. */
typedef struct {
  DioObject *holder;
  guint set, attribute;
  gboolean orphaned; /* It stands in the holder's list of removed overrides. */
  guint level;       /* For one that reaches a place: the depth of the holder's entity in it. */
  const char *target, *path;
  const DioData *data; /* Of the value object. */
  const DioValue *value;
} DioPatch;

const DioArray *dio_holder_get_sets (const DioObject *holder, gboolean orphaned);

static inline const DioOverrideSet *dio_holder_get_set (const DioObject *holder, gboolean orphaned,
                                                        guint index) {
  return (const DioOverrideSet *) dio_holder_get_sets (holder, orphaned)->items + index;
}

/* Whether it is an entity or a scene entry. It may be NULL. */
static inline gboolean dio_object_is_holder (const DioObject *object) {
  return object != NULL && (object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_ENTRY);
}

/* All but an object's Type and mID. */
gboolean dio_property_can_override (const char *path);
/* As dio_value_put () into an object like `like`, and adds the defaults that `item` leaves out. */
gboolean dio_value_override (DioValue *value, const DioData *like, const char *path,
                             DioValue *item);
/* Adds a set's patches where they belong among `patches`, of which a later one wins. `level` is the
 * depth of the holder's entity. */
void dio_holder_add_patches (DioObject *holder, guint set, guint level, GArray *patches);
/* As dio_holder_resolve () for one of its sets, but NULL if an earlier set has the same target. */
DioObject *dio_holder_follow_set (const DioObject *holder, guint set, DioPlace **place);
/* FALSE if the attribute has no usable value. */
gboolean dio_holder_get_patch (DioObject *holder, gboolean orphaned, guint set, guint attribute,
                               DioPatch *patch);
/* FALSE if the object is not the value of an override. */
gboolean dio_value_object_get_patch (const DioObject *value_object, DioPatch *patch);
DioObject *dio_patch_get_value_object (const DioPatch *patch);
/* The component that a target path reaches. `place` may get its instance in the holder's entity. */
DioObject *dio_holder_resolve (const DioObject *holder, const char *target, DioPlace **place,
                               GError **error);
/* The same, but an entry's instance is given from its scene. */
DioObject *dio_holder_resolve_rooted (const DioObject *holder, const char *target,
                                      DioPlace **place);
/* The first of the holder's sets that targets this instance, or DIO_END. `level` is the depth of
 * the holder's entity in `place`. */
guint dio_holder_find_set (const DioObject *holder, const DioPlace *place, guint level,
                           const DioObject *component);
/* The target path for a holder whose entity is at `level`. The caller frees it. */
char *dio_override_spell (const DioPlace *place, guint level, const DioObject *component);
/* The DioPatches that reach an instance, in the order in which they apply. The caller frees it. */
GArray *dio_place_list_patches (const DioPlace *place, const DioObject *component);
/* Those of them that lie further in than the one whose data is `limit`; with NULL, all. */
GArray *dio_place_list_patches_below (const DioPlace *place, const DioObject *component,
                                      const DioData *limit);
/* With defaults. The caller owns it. */
DioValue *dio_object_read_complete (const DioObject *object);
/* With the patches below `limit` too. The caller owns it. */
DioValue *dio_object_read_below (const DioObject *object, const DioPlace *place,
                                 const DioData *limit);
/* These change an object like `like`, and return it. See shape-private.h for the first two. */
DioValue *dio_value_complete (DioValue *value, const DioData *like);
DioValue *dio_value_tidy (DioValue *value, const DioData *like);
DioValue *dio_value_apply_patches (DioValue *value, const DioData *like, const GArray *patches);

/* match-items.c */
/* What `path` becomes in an object whose property `replaced` got another value, or NULL if its item
 * is gone. Sets `is_guess` if it had to go by likeness. The caller frees it. */
char *dio_property_path_follow (const char *path, const char *replaced, const DioShape *before,
                                const DioValue *after, gboolean *is_guess);

/* field.c */
/* The described kind, or else the one that the value looks like. */
DioKind dio_shape_guess_kind (const DioShape *shape);
/* The innermost object on the way along `path`: its type name, and in `rest` the path inside it. */
const char *dio_value_find_owner (const DioValue *object, const char *path, const char **rest);

/* check.c */
/* Brings the structure's `problems` up to date, and returns them. */
GHashTable *dio_document_check_doubted (DioDocument *document);
void dio_structure_doubt (DioStructure *structure, DioObject *object);
/* Whether NAP's kind of value `info` is what `shape` takes. */
gboolean dio_value_kind_fits (const DioValueKindInfo *info, const DioShape *shape);
/* As dio_document_list_problems (), but without lines, and in no order. */
GPtrArray *dio_document_gather_problems (DioDocument *document);
/* Whether `path` is a property of a value with defaults. A file may leave out any member of an
 * unknown type, but no item of an array. */
gboolean dio_shape_can_reach (const DioShape *root, const char *path);

/* check-variants.c */
void dio_variant_check (const DioObject *variant, GPtrArray *problems);

/* value-kinds.c */
#define DIO_VALUE_TYPE_FORMAT "nap::%sInstancePropertyValue"

/* What goes into that format to override a value of this kind, or NULL where NAP has nothing. */
const char *dio_shape_name_value_kind (const DioShape *shape, DioKind kind);

/* unknown.c */
/* Adds one problem for all unknown types, and what went wrong in learning types. */
void dio_document_check_types (DioDocument *document, GPtrArray *problems);
/* The first object of an unknown type, or NULL. */
DioObject *dio_document_find_first_unknown (DioDocument *document, const char *type_name);
