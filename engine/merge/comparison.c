/* Lays each document's objects over the tree of its text. */
#include "document/borrowed-private.h"
#include "merge/comparison-private.h"

static void mark_array (DioPart *part, DioPartRole role) {
  if (part != NULL && *part->start == '[')
    part->role = role;
}

static void mark_lists (DioPart *part) {
  const DioObject *object = part->object;
  if (part->role == DIO_PART_OBJECT &&
      (object->role == DIO_ROLE_ENTITY || (object->role == DIO_ROLE_SCENE && !object->holder))) {
    DioPart *children = dio_part_get_member (part, dio_template_get_list_name (object));
    mark_array (children, DIO_PART_CHILDREN);
    for (guint i = 0; dio_part_is (children, DIO_PART_CHILDREN) && i < dio_part_count (children);
         i++)
      children->children[i].role = DIO_PART_CHILD;
  }
  if (part->role == DIO_PART_OBJECT && dio_object_as_variant (object) != NULL)
    mark_array (dio_part_get_member (part, DIO_CHANGES_MEMBER), DIO_PART_CHANGES);
  if (!dio_object_is_holder (object))
    return;
  for (guint orphaned = 0; orphaned < 2; orphaned++) {
    DioPart *sets =
        dio_part_get_member (part, orphaned ? DIO_ORPHANS_MEMBER : DIO_OVERRIDES_MEMBER);
    mark_array (sets, orphaned ? DIO_PART_ORPHANS : DIO_PART_SETS);
    for (guint i = 0; !orphaned && dio_part_is (sets, DIO_PART_SETS) && i < dio_part_count (sets);
         i++)
      mark_array (dio_part_get_member (&sets->children[i], "TargetAttributes"),
                  DIO_PART_ATTRIBUTES);
  }
}

static void mark_objects (DioPart *list) {
  if (list->role != DIO_PART_PLAIN || *list->start != '[')
    return;
  for (guint i = 0; i < list->n_children; i++)
    if (list->children[i].role != DIO_PART_OBJECT)
      return;
  list->role = DIO_PART_OBJECTS;
}

static void attach (DioVersion *version, DioPart *part, DioObject *object, gboolean may_be_matched);

static void attach_lists (DioVersion *version, DioPart *part, const DioNode *node) {
  for (guint i = 0; i < node->n_lists; i++) {
    const GPtrArray *nodes = node->lists[i].nodes;
    const char *key = g_str_equal (node->lists[i].key, DIO_BORROWED_LIST) ? DIO_BORROWED_MEMBER
                                                                          : node->lists[i].key;
    DioPart *list = nodes->len > 0 ? dio_part_get_member (part, key) : NULL;
    for (guint j = 0; j < MIN (nodes->len, dio_part_count (list)); j++)
      attach (version, &list->children[j], ((const DioNode *) nodes->pdata[j])->object, TRUE);
    if (list != NULL)
      mark_objects (list);
  }
}

/* What lies in a list of children or of overrides goes by its place there, whatever it is. */
static gboolean stands_free (const DioPart *part) {
  for (; part->object == NULL; part = part->parent)
    if (part->role != DIO_PART_PLAIN)
      return FALSE;
  return part->role == DIO_PART_OBJECT;
}

static void attach (DioVersion *version, DioPart *part, DioObject *object,
                    gboolean may_be_matched) {
  part->object = object;
  if (part->role == DIO_PART_PLAIN && may_be_matched)
    part->role = DIO_PART_OBJECT;
  else if (part->role == DIO_PART_PLAIN && object->role == DIO_ROLE_VALUE)
    part->role = DIO_PART_VALUE;
  version->parts[object->index] = part;
  g_ptr_array_add (version->objects, part);
  mark_lists (part);
  if (object->holder == NULL)
    attach_lists (version, part, object->node);
  for (guint i = 0; i < object->data->n_embedded; i++) {
    DioPart *inner = dio_part_lookup (part, object->embedded[i]->path);
    if (inner == NULL || inner->object != NULL)
      continue;
    attach (version, inner, object->embedded[i], stands_free (inner));
    if (dio_part_get_index (inner) + 1 == inner->parent->n_children)
      mark_objects (inner->parent);
  }
}

static GString *assemble_with_borrowed (const DioDocument *document) {
  GString *text = dio_node_assemble (document->root);
  g_autoptr (GString) member = g_string_new (",\"" DIO_BORROWED_MEMBER "\":[");
  for (guint i = 0; i < dio_document_get_n_borrowed (document); i++) {
    g_autoptr (GString) one = dio_node_assemble (dio_document_get_borrowed (document, i)->node);
    g_string_append (g_string_append (member, i > 0 ? "," : ""), one->str);
  }
  g_string_append_c (member, ']');
  const char *root = dio_scan_skip_space (text->str);
  DioScanItem last;
  for (gboolean more = dio_scan_first (root, &last); more;)
    more = dio_scan_next (root, &last, NULL);
  return g_string_insert (text, last.lead - text->str, member->str);
}

DioVersion dio_version_new (DioDocument *document, DioSide side, gboolean with_borrowed) {
  DioVersion version = {
    .document = document,
    .text = with_borrowed ? assemble_with_borrowed (document) : dio_node_assemble (document->root),
    .parts = g_new0 (DioPart *, document->n_indices + 1),
    .objects = g_ptr_array_new (),
    .references = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_merge_reference_free),
  };
  version.root = dio_part_new (version.text->str, side);
  attach_lists (&version, version.root, document->root);
  return version;
}

void dio_version_clear (DioVersion *version) {
  g_clear_pointer (&version->id_references, g_array_unref);
  g_ptr_array_unref (version->references);
  g_ptr_array_unref (version->objects);
  g_free ((gpointer) version->parts);
  dio_part_free (version->root);
  g_string_free (version->text, TRUE);
}

DioPart *dio_version_find (const DioVersion *version, const char *id) {
  const DioObject *object = *id != '\0' ? dio_document_find (version->document, id) : NULL;
  DioPart *part = object != NULL ? version->parts[object->index] : NULL;
  return dio_part_is (part, DIO_PART_OBJECT) ? part : NULL;
}

DioMatchedObject *dio_comparison_find (const DioComparison *self, DioSide side, const char *id) {
  const DioPart *own = dio_version_find (&self->versions[side], id);
  if (own != NULL)
    return own->matched;
  const DioPart *old = dio_version_find (&self->versions[DIO_BASE], id);
  return old != NULL && old->matched->in.parts[side] == NULL ? old->matched : NULL;
}

DioMatchedObject *dio_part_get_matched_owner (const DioPart *part) {
  const DioPart *owner = dio_part_get_owner (part);
  return owner != NULL ? owner->matched : NULL;
}

gboolean dio_parts_share_place (const DioPart *a, const DioPart *b) {
  return dio_part_get_matched_owner (a) == dio_part_get_matched_owner (b) &&
         dio_part_hash_place (a) == dio_part_hash_place (b);
}

DioPart *dio_attribute_get_value (DioPart *attribute) {
  DioPart *value = dio_part_get_member (attribute, "Value");
  return dio_part_is (value, DIO_PART_VALUE) ? value : NULL;
}

DioPart *dio_set_get_attributes (DioPart *set) {
  DioPart *attributes = dio_part_get_member (set, "TargetAttributes");
  return attributes != NULL && *attributes->start == '[' ? attributes : NULL;
}

DioMergeReference *dio_set_get_target (DioPart *set) {
  const DioPart *target = dio_part_get_member (set, "TargetComponent");
  return dio_part_is (target, DIO_PART_REFERENCE) ? target->reference : NULL;
}

static void free_matched (gpointer data) {
  DioMatchedObject *matched = data;
  g_clear_pointer (&matched->listed_in, g_ptr_array_unref);
  g_clear_pointer (&matched->slots, g_ptr_array_unref);
  g_clear_pointer (&matched->children, g_array_unref);
  g_free (matched);
}

/* Takes `partners`. */
static DioComparison *compare (DioDocument *const *documents, GHashTable *partners) {
  DioComparison *self = g_new0 (DioComparison, 1);
  self->partners = partners;
  self->n_sides = documents[DIO_THEIRS] != NULL ? DIO_N_SIDES : DIO_THEIRS;
  self->objects = g_ptr_array_new_with_free_func (free_matched);
  self->children = g_ptr_array_new_with_free_func (g_free);
  self->defaults = dio_defaults_new ();
  self->item_arrays = dio_item_arrays_new ();
  for (DioSide side = DIO_BASE; side < self->n_sides; side++) {
    self->has_borrowed |= dio_document_get_n_borrowed (documents[side]) > 0;
    self->has_variants |= documents[side]->n_variants > 0;
  }
  for (DioSide side = DIO_BASE; side < self->n_sides; side++)
    self->versions[side] = dio_version_new (documents[side], side, self->has_borrowed);
  for (DioSide side = DIO_OURS; side < self->n_sides; side++)
    for (guint i = 0; i < 2; i++)
      self->leaves[side][i] =
          g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  dio_comparison_match_objects (self);
  dio_comparison_list_siblings (self);
  for (DioSide side = DIO_OURS; side < self->n_sides; side++)
    dio_comparison_find_copies (self, side);
  dio_comparison_find_families (self);
  for (DioSide side = DIO_BASE; side < self->n_sides; side++) {
    dio_comparison_list_change_slots (self, side);
    dio_comparison_read_references (self, side);
    dio_comparison_read_variants (self, side);
  }
  dio_comparison_gather_evidence (self);
  dio_comparison_match_children (self);
  for (DioSide side = DIO_BASE; side < self->n_sides; side++)
    for (guint i = 0; i < self->versions[side].references->len; i++)
      dio_merge_reference_find_meaning (self->versions[side].references->pdata[i]);
  for (DioSide side = DIO_BASE; side < self->n_sides; side++)
    dio_comparison_read_item_paths (self, side);
  return self;
}

/* Only matched children tell that two unnamed variants are one, and those rest on the matched
 * objects. So where there are such, all is worked out a second time. */
DioComparison *dio_comparison_new (DioDocument *base, DioDocument *ours, DioDocument *theirs) {
  DioDocument *const documents[] = { base, ours, theirs };
  DioComparison *self = compare (documents, NULL);
  g_autoptr (GHashTable) partners = self->has_variants ? dio_comparison_pair_unnamed (self) : NULL;
  if (partners == NULL || g_hash_table_size (partners) == 0)
    return self;
  dio_comparison_free (self);
  return compare (documents, g_steal_pointer (&partners));
}

void dio_comparison_free (DioComparison *self) {
  g_clear_pointer (&self->partners, g_hash_table_unref);
  for (DioSide side = DIO_BASE; side < self->n_sides; side++)
    dio_version_clear (&self->versions[side]);
  for (DioSide side = DIO_OURS; side < self->n_sides; side++)
    for (guint i = 0; i < 2; i++)
      g_hash_table_unref (self->leaves[side][i]);
  g_hash_table_unref (self->item_arrays);
  g_hash_table_unref (self->defaults);
  g_hash_table_unref (self->siblings);
  g_ptr_array_unref (self->children);
  g_ptr_array_unref (self->objects);
  g_free (self);
}
