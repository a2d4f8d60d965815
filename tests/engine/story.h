/* Random operations on a copy of a document, with a record of which object and which instance is
 * which. The record is kept here and not in the file, so it knows what a merge has to work out. */
#pragma once

#include "branches.h"

typedef enum {
  BASE,
  OURS,
  THEIRS,
  N_VERSIONS,
} Version;

typedef struct Instance Instance;
struct Instance {
  guint mark; /* The same in each story that has the instance. */
  Instance *parent;
  GPtrArray *children;    /* Without those that a variant has dropped. */
  guint position;         /* Counts those too. */
  DioObject *template;    /* Referenced. */
  gboolean has_lookalike; /* Its move has made a new one, which nothing tells from it. */
};

/* A moved component has gone from one instance to another. */
typedef struct {
  char *component; /* Its original ID. */
  guint from, to;  /* Marks. */
} Transfer;

/* No ID is given twice, so these hold for all stories that share them. */
typedef struct {
  GHashTable *first_ids; /* For the ID that a rename gave, the object's first one. */
  GHashTable *originals; /* For the first ID of a copy by make-unique, that of its original. */
  guint n_marks;
} Names;

Names names_new (void);
void names_clear (Names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Names, names_clear)
const char *names_get_first (const Names *names, const DioObject *object);
/* For a variant, that of its lowest base. */
const char *names_get_original (const Names *names, const DioObject *object);

typedef struct {
  DioDocument *document;
  Names *names;
  Instance *root;
  gboolean is_marked; /* Each instance of the base has an override. */
  /* It also makes variants and differences. Trails then say what has become of each instance. */
  gboolean has_variants;
  gboolean has_deleted_transform;
  char *prefix;          /* Of the IDs that it gives. */
  GPtrArray *operations; /* As branch_try () takes them. */
  /* Sets of original IDs: templates whose children changed, templates that lost an instance or
   * gained one, objects that were copied, and components with a property that was written, by
   * what operation last. That one also has each such key with each operation after it. */
  GHashTable *relisted, *taken, *given, *duplicated, *written;
  GHashTable *handed_on; /* Keys like those, of overrides that went from a template to entries. */
  GHashTable *moved;     /* Likewise, components that went to another entity. */
  GHashTable *replacements; /* And templates of instances that got the links of a removed one. */
  GHashTable *switched; /* The original IDs of templates that an instance of another family got. */
  GHashTable *varied;   /* The marks of instances that were given differences. */
  GArray *transfers;    /* Of Transfer. */
  GHashTable *old;      /* The IDs of the objects and orphans that it started with. */
} Story;

/* Stories that start from one text and one count of marks have the same marks. */
Story *story_new (const DioDocument *base, Names *names, const char *prefix);
void story_free (Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Story, story_free)

/* Gives each instance an override of its own. */
void story_mark (Story *story);

/* The kinds that need `has_variants` come after the others. */
extern const guint story_n_kinds, story_n_variant_kinds;
/* Makes one more operation succeed, and returns the index of its kind. */
guint story_continue (Story *story, GRand *random);

/* The caller owns these. The array is in the order of the hierarchy. */
DioPlace *instance_get_place (const Instance *instance);
GPtrArray *instance_list (Instance *root);
Instance *instance_find (Instance *root, const DioPlace *place);

/* verdict.c: NULL if `merged` has all that both sides did and nothing else; otherwise what is
 * wrong, which the caller frees. `replay` is NULL, or has one side's operations done after the
 * other's: the links of a new instance may lead where they do there. */
char *judge_merge (Story *const stories[N_VERSIONS], const DioDocument *merged,
                   const DioDocument *replay);
