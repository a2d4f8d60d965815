/* The instances of each version, and which of them are the same. Matched children cannot say
 * that alone: after a move, Make Unique or Make Template an instance is another child of another
 * template. So each version is unfolded into a tree of instances, and the same instance has the
 * same *number* in every tree. */
#pragma once

#include "merge/comparison-private.h"

#define DIO_MERGED DIO_N_SIDES

/* One instance in one version. Its children stand together, later in the same array. */
typedef struct {
  DioObject *template;             /* NULL for a child that has no instance. */
  DioMatchedObject *matched;       /* Of the named template; may be NULL. */
  const DioMatchedChild *as_child; /* NULL for a root. */
  guint parent;                    /* DIO_END for a root. */
  guint first_child, n_children;
  guint number; /* The same in each version that has the instance. The base's go by their index. */
  gboolean is_dropped; /* It only keeps a position, and is the same as no other. */
  gboolean displaced;  /* It, or one around it, is another child than in the base. */
  /* For the base: it is a guess what that side has done with it. For a side, under its own index:
   * it may be another one that has moved here. */
  gboolean doubted[DIO_N_SIDES];
} DioInstanceNode;

typedef struct {
  DioComparison *comparison;
  /* The roots are the scenes, and the templates that no version lists. */
  GArray *trees[DIO_MERGED + 1];
  GArray *indices[DIO_MERGED + 1]; /* For each number, its index in the tree or DIO_END. */
  GHashTable *roots;               /* For each one's template, one more than its index. */
  GHashTable *by_id; /* The matched objects by their merged IDs, once those are known. Borrowed. */
  guint n_numbers;
  /* What is made at run time is in no tree: its place by its number, the reverse, which owns the
   * places, and what each number stands for. */
  GHashTable *hosted[DIO_MERGED + 1], *numbers_by_place[DIO_MERGED + 1], *hosted_numbers;
} DioInstances;

/* instances.c */
/* In a version, or in `merged`; NULL if that lacks it. */
DioObject *dio_matched_get_object (const DioMatchedObject *matched, DioSide side,
                                   const DioDocument *merged);
/* Fills `children` with the matched children of a template and its bases, in order. FALSE if they
 * are not one for each position. */
gboolean dio_instances_list_children (const DioInstances *self, DioSide side,
                                      const DioObject *template, GPtrArray *children);
DioInstances *dio_instances_new (DioComparison *comparison);
void dio_instances_free (DioInstances *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioInstances, dio_instances_free)
/* Adds the tree of DIO_MERGED, by the children that stay. Of several with one number, the first is
 * the one that dio_instances_find () gives. */
void dio_instances_add_merged (DioInstances *self, DioDocument *merged);
/* NULL if the version lacks it, and for DIO_END. */
DioInstanceNode *dio_instances_find (const DioInstances *self, DioSide side, guint number);

/* What an object of any version is; and that, or what it is a copy of. May be NULL. */
DioMatchedObject *dio_instances_get_matched (const DioInstances *self, DioSide side,
                                             const DioObject *object);
DioMatchedObject *dio_instances_get_original (const DioInstances *self, DioSide side,
                                              const DioObject *object);

/* The caller owns these. */
DioPlace *dio_instances_get_place (const DioInstances *self, DioSide side,
                                   const DioInstanceNode *instance);
/* "/Cart/Wheel:1", with the root's ID before it unless that is the only scene. */
char *dio_place_describe (const DioPlace *place);
char *dio_instances_describe (const DioInstances *self, DioSide side,
                              const DioInstanceNode *instance);
/* Gives an instance of a side the number of one of the base, and the same for all below them that
 * are still the same children. */
void dio_instances_pair (DioInstances *self, DioSide side, guint old, guint new,
                         gboolean displaced);

/* NULL for DIO_END. */
static inline DioInstanceNode *dio_instances_get (const DioInstances *self, DioSide side,
                                                  guint index) {
  return index != DIO_END ? &g_array_index (self->trees[side], DioInstanceNode, index) : NULL;
}

/* hosted.c */
/* Again whenever links or numbers have changed. The rest need it, and take any instance. */
void dio_instances_add_hosted (DioInstances *self, DioSide side, DioDocument *merged);
/* DIO_END if it has none. */
guint dio_instances_get_number (const DioInstances *self, DioSide side, const DioPlace *place);
/* NULL if the version lacks it. The caller owns the place. */
DioObject *dio_instances_find_template (const DioInstances *self, DioSide side, guint number);
DioPlace *dio_instances_find_place (const DioInstances *self, DioSide side, guint number);

/* moves.c: pairs the instances that a side has moved. */
void dio_instances_follow_moves (DioInstances *self, DioSide side);
