/* What an object is recognized by when its ID has changed: its *leaves*, which are hashes of its
 * values with their paths, and the references to it. */
#include "merge/comparison-private.h"

typedef struct {
  DioComparison *comparison;
  const DioVersion *own, *other;
  gboolean only_distinctive;
  GArray *leaves;
} Lister;

/* IDs that only this version has all read the same. */
static guint64 hash_without_renames (const Lister *self, const DioPart *part) {
  g_autofree char *text = dio_scan_read_string (part->start);
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, FALSE);
  guint64 hash = 0;
  for (const DioPathStep *step = path->steps; step < path->steps + path->length; step++) {
    hash = dio_hash_number (step->index, hash);
    if (dio_version_find (self->own, step->id) == NULL ||
        dio_version_find (self->other, step->id) != NULL)
      hash = dio_hash_text (step->id, hash);
  }
  return hash;
}

/* Whether any new object of its type might have this value. `initial` may be NULL. */
static gboolean is_commonplace (const DioPart *part, const DioPart *initial) {
  if (initial != NULL)
    return dio_part_hash_scalar (part) == dio_part_hash_scalar (initial);
  if (*part->start == '"')
    return part->length == 2 || dio_part_has_key (part, "Type");
  return !dio_part_is_number (part) || g_ascii_strtod (part->start, NULL) == 0;
}

static DioPart *find_initial (const Lister *self, DioPart *part, DioPart *outer) {
  g_autofree char *key = dio_part_get_key (part);
  DioPart *initial = dio_part_get_member (outer, key);
  return initial == NULL && part->key_length > 0 ? dio_part_get_default (self->comparison, part)
                                                 : initial;
}

static void add_leaves (const Lister *self, DioPart *part, DioPart *initial, guint64 path) {
  if (!dio_part_is_container (part) &&
      !(self->only_distinctive && is_commonplace (part, initial))) {
    const guint64 leaf = dio_hash_number (*part->start == '"' ? hash_without_renames (self, part)
                                                              : dio_part_hash_scalar (part),
                                          path);
    g_array_append_val (self->leaves, leaf);
  }
  for (guint i = 0; i < dio_part_count (part); i++) {
    DioPart *child = &part->children[i];
    if (!dio_part_is_id (child))
      add_leaves (self, child, self->only_distinctive ? find_initial (self, child, initial) : NULL,
                  dio_hash_number (child->key_length > 0 ? dio_part_hash_key (child) : i, path));
  }
}

int dio_compare_hashes (gconstpointer a, gconstpointer b) {
  const guint64 first = *(const guint64 *) a, second = *(const guint64 *) b;
  return (first > second) - (first < second);
}

const GArray *dio_part_get_leaves (DioComparison *self, DioPart *part, DioSide side,
                                   gboolean only_distinctive) {
  GArray *leaves = g_hash_table_lookup (self->leaves[side][only_distinctive], part);
  if (leaves != NULL)
    return leaves;
  leaves = g_array_new (FALSE, FALSE, sizeof (guint64));
  const DioVersion *other = &self->versions[part->side == DIO_BASE ? side : DIO_BASE];
  add_leaves (&(Lister){ self, &self->versions[part->side], other, only_distinctive, leaves }, part,
              NULL, 1);
  g_array_sort (leaves, dio_compare_hashes);
  g_hash_table_insert (self->leaves[side][only_distinctive], part, leaves);
  return leaves;
}

DioPart *dio_part_find_later_holder (const DioComparison *self, const DioPart *old, DioSide side) {
  DioPart *first = NULL;
  for (guint i = 0; i < dio_object_get_n_embedded (old->object); i++) {
    const DioPart *inner =
        self->versions[DIO_BASE].parts[dio_object_get_embedded (old->object, i)->index];
    const DioPart *kept =
        dio_part_is (inner, DIO_PART_OBJECT) ? inner->matched->in.parts[side] : NULL;
    DioPart *holder = kept != NULL ? dio_part_get_owner (kept) : NULL;
    if (holder != NULL && holder->matched == NULL)
      return holder;
    first = first != NULL ? first : holder;
  }
  return first;
}

guint64 dio_leaves_hash (const GArray *leaves) {
  guint64 hash = 0;
  for (guint i = 0; i < leaves->len; i++)
    hash += g_array_index (leaves, guint64, i);
  return hash;
}

guint dio_leaves_count_shared (const GArray *a, const GArray *b) {
  guint shared = 0;
  for (guint i = 0, j = 0; i < a->len && j < b->len;) {
    const int order =
        dio_compare_hashes (&g_array_index (a, guint64, i), &g_array_index (b, guint64, j));
    shared += order == 0;
    i += order <= 0;
    j += order >= 0;
  }
  return shared;
}

/* `reference` is NULL for the target of an override. */
static void add_id (GArray *id_references, const DioVersion *version, const DioPart *part,
                    const DioReference *reference, const char *id, guint64 position) {
  DioPart *target = dio_version_find (version, id);
  if (target == NULL ||
      (reference != NULL &&
       !DIO_KIND_IS_LINK (dio_object_classify_reference (part->object, reference).kind)))
    return;
  g_autofree char *general =
      dio_property_path_generalise (reference != NULL ? reference->path : "");
  const DioIdReference found = {
    target, part->role == DIO_PART_OBJECT ? part : dio_part_get_owner (part),
    dio_hash_text (general, 1),
    dio_hash_number (part->role == DIO_PART_CHILD ? dio_part_get_index (part) : 0, position)
  };
  g_array_append_val (id_references, found);
}

static void add_ids (GArray *id_references, const DioVersion *version, const DioPart *part,
                     const DioReference *reference, const char *text, guint64 position) {
  add_id (id_references, version, part, reference, text, position);
  g_autoptr (DioInstancePath) path =
      strpbrk (text, "/:") != NULL ? dio_instance_path_parse (text, FALSE) : NULL;
  for (guint i = 0; path != NULL && i < path->length; i++)
    add_id (id_references, version, part, reference, path->steps[i].id, ++position);
}

const GArray *dio_version_get_id_references (DioVersion *version) {
  if (version->id_references != NULL)
    return version->id_references;
  version->id_references = g_array_new (FALSE, FALSE, sizeof (DioIdReference));
  DIO_POINTER_FOREACH (const DioPart, part, version->objects) {
    const DioObject *object = part->object;
    for (const DioReference *reference = object->data->references;
         reference != NULL && reference < object->data->references + object->data->n_references;
         reference++)
      add_ids (version->id_references, version, part, reference, reference->text,
               dio_hash_text (reference->path, 1));
    for (guint j = 0;
         dio_object_is_holder (object) && j < dio_holder_get_sets (object, FALSE)->length; j++)
      add_ids (version->id_references, version, part, NULL,
               dio_holder_get_set (object, FALSE, j)->target, dio_hash_number (j, 2));
  }
  return version->id_references;
}
