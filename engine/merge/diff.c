/* Says how two documents differ, in objects and properties. */
#include "document/borrowed-private.h"
#include "merge/diff-private.h"

#define LONGEST_VALUE 120

typedef struct {
  DioComparison *comparison;
  GPtrArray *differences;
} Differ;

static void free_difference (gpointer data) {
  DioDifference *difference = data;
  g_free (difference->subject);
  g_free (difference->property);
  g_free (difference->before);
  g_free (difference->after);
  g_free (difference);
}

void dio_differences_add (GPtrArray *differences, DioDifference difference) {
  if (difference.property == NULL)
    difference.property = g_strdup ("");
  g_ptr_array_add (differences, g_memdup2 (&difference, sizeof difference));
}

static void add (const Differ *self, DioDifference difference) {
  dio_differences_add (self->differences, difference);
}

static void add_at (const Differ *self, const DioPart *part, DioDifference difference) {
  g_autofree char *path = NULL;
  const DioObject *object = dio_part_find_object (part, &path)->object;
  dio_object_describe (object, path, &difference.subject, &difference.property);
  add (self, difference);
}

/* Either may be NULL. */
static void add_values (const Differ *self, const DioPart *old, const DioPart *new) {
  add_at (self, new != NULL &&new->side != DIO_N_SIDES ? new : old,
          (DioDifference){ .kind = old == NULL   ? DIO_DIFFERENCE_ADDED
                                   : new == NULL ? DIO_DIFFERENCE_REMOVED
                                                 : DIO_DIFFERENCE_CHANGED,
                           .before = old != NULL ? dio_part_get_json (old) : NULL,
                           .after = new != NULL ? dio_part_get_json (new) : NULL });
}

static char *describe_position (const DioPart *part) {
  return g_strdup_printf (_ ("position %u"), dio_part_get_index (part));
}

static void compare (const Differ *self, DioPart *old, DioPart *new);

static void add_overrides (const Differ *self, DioPart *attribute) {
  DioPart *value = dio_part_get_member (dio_attribute_get_value (attribute), "Value");
  const DioPart *shown = value != NULL ? value : attribute;
  add_values (self, attribute->side == DIO_BASE ? shown : NULL,
              attribute->side == DIO_BASE ? NULL : shown);
}

/* Something that only one version has. Matched objects and children are listed elsewhere. */
static void add_lone (const Differ *self, DioPart *part) {
  DioPart *attributes =
      dio_part_is (part->parent, DIO_PART_SETS) ? dio_set_get_attributes (part) : NULL;
  if (dio_part_is (part->parent, DIO_PART_ATTRIBUTES))
    add_overrides (self, part);
  else if (attributes != NULL)
    DIO_PART_FOREACH (attribute, attributes)
      add_overrides (self, attribute);
  else if (!dio_part_is (part->parent, DIO_PART_SETS) && part->role != DIO_PART_OBJECT &&
           part->role != DIO_PART_OBJECTS)
    add_values (self, part->side == DIO_BASE ? part : NULL, part->side == DIO_BASE ? NULL : part);
}

/* Members that diff-variants.c tells of by their effect. */
static gboolean is_variation (const DioPart *member) {
  const DioObject *object = member->parent->object;
  if (member->parent->role == DIO_PART_CHILD)
    return dio_part_has_key (member, "Entity");
  return dio_object_as_variant (object) != NULL &&
         (dio_part_has_key (member, DIO_DROPPED_MEMBER) ||
          dio_part_has_key (member, DIO_RESTORED_MEMBER) ||
          dio_part_has_key (member, DIO_CHANGES_MEMBER) ||
          (dio_template_is_unnamed (object) &&
           (dio_part_has_key (member, "Name") || dio_part_has_key (member, "Base"))));
}

static void compare_items (const Differ *self, DioPart *old, DioPart *new) {
  DioPart *any = new != NULL ? new : old;
  g_assert (any != NULL);
  if (is_variation (any) || (dio_part_is_id (any) && (any->parent->role == DIO_PART_OBJECT ||
                                                      any->parent->role == DIO_PART_VALUE)))
    return;
  DioPart *initial = (old == NULL || new == NULL) && any->key_length > 0
                         ? dio_part_get_default (self->comparison, any)
                         : NULL;
  old = old != NULL ? old : initial;
  new = new != NULL ? new : initial;
  if (old == NULL || new == NULL)
    add_lone (self, any);
  else if (old->role != DIO_PART_OBJECT && new->role != DIO_PART_OBJECT)
    compare (self, old, new);
}

static void compare_lists (const Differ *self, DioPart *old, DioPart *new) {
  const DioTriple lists = { { old, new } };
  const DioPartRole role = dio_lists_get_role (&lists);
  if (role == DIO_PART_CHILDREN)
    return;
  g_autoptr (GArray) pairs = dio_lists_match (&lists);
  g_autofree guint8 *moved = dio_triples_find_moves (pairs, &lists, DIO_OURS);
  const gboolean is_top_level =
      new->parent != NULL &&new->parent->parent == NULL &&dio_part_has_key (new, "Objects");
  const gboolean order_counts =
      *new->start == '[' && !is_top_level && (role == DIO_PART_PLAIN || role == DIO_PART_OBJECTS);
  DIO_ARRAY_FOREACH (const DioTriple, item, pairs) {
    DioPart *const *parts = item->parts;
    if (order_counts && parts[DIO_OURS] != NULL && moved[dio_part_get_index (parts[DIO_OURS])])
      add_at (self, parts[DIO_OURS],
              (DioDifference){ .kind = DIO_DIFFERENCE_MOVED,
                               .before = describe_position (parts[DIO_BASE]),
                               .after = describe_position (parts[DIO_OURS]) });
    compare_items (self, parts[DIO_BASE], parts[DIO_OURS]);
  }
}

static void compare (const Differ *self, DioPart *old, DioPart *new) {
  if (!dio_part_is_container (old) || *old->start != *new->start) {
    if (!dio_parts_equal (self->comparison, old, new))
      add_values (self, old, new);
  } else if (old->expanded || new->expanded || !dio_parts_have_same_text (old, new)) {
    compare_lists (self, old, new);
  }
}

static char *describe_object (const DioPart *part) {
  char *subject = NULL;
  g_autofree char *property = NULL;
  dio_object_describe (part->object, "", &subject, &property);
  g_autofree char *owner = subject;
  return dio_property_path_join (owner, property);
}

static char *describe_owner (const DioPart *part) {
  const DioPart *owner = dio_part_get_owner (part);
  return owner != NULL ? describe_object (owner) : g_strdup (_ ("the top level"));
}

static char *describe_type (const DioPart *part) {
  g_autofree char *owner = dio_part_get_owner (part) != NULL ? describe_owner (part) : NULL;
  const char *type = part->object->data->type_name;
  /* Translators: a type, and the ID of what the object is in. */
  return owner != NULL ? g_strdup_printf (_ ("%s in %s"), type, owner) : g_strdup (type);
}

static gboolean is_in_same_instance (const DioPart *old, const DioPart *new) {
  g_autofree char *before = describe_owner (old), *after = describe_owner (new);
  return dio_matched_is_unnamed (dio_part_get_matched_owner (new)) && g_str_equal (before, after);
}

static void add_sets (const Differ *self, DioPart *holder) {
  DioPart *sets = dio_part_get_member (holder, DIO_OVERRIDES_MEMBER);
  for (guint i = 0; dio_part_is (sets, DIO_PART_SETS) && i < dio_part_count (sets); i++)
    add_lone (self, &sets->children[i]);
}

static gboolean is_lone_unnamed (const DioMatchedObject *matched) {
  return dio_matched_is_unnamed (matched) &&
         (matched->in.parts[DIO_BASE] == NULL || matched->in.parts[DIO_OURS] == NULL);
}

/* An instance may have got another unnamed variant, which holds the same overrides. */
static void add_lone_sets (const Differ *self) {
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->comparison->objects)
    if (is_lone_unnamed (matched) &&
        !dio_object_is_borrowed (dio_triple_get_any (&matched->in)->object))
      add_sets (&(Differ){ self->comparison, found }, dio_triple_get_any (&matched->in));
  g_autoptr (GHashTable) removed = dio_hash_table_new (NULL);
  DIO_POINTER_FOREACH (DioDifference, difference, found) {
    const guint64 key =
        dio_hash_text (difference->property, dio_hash_text (difference->subject, 1));
    DioDifference *old = difference->after != NULL ? dio_hash_table_get (removed, key) : NULL;
    if (old != NULL && old->after == NULL) {
      old->kind = DIO_DIFFERENCE_CHANGED;
      old->after = g_strdup (difference->after);
      difference->before = g_strdup (difference->after);
    } else if (difference->after == NULL) {
      dio_hash_table_put (removed, key, difference);
    }
  }
  DIO_POINTER_FOREACH (DioDifference, difference, found)
    if (g_strcmp0 (difference->before, difference->after) != 0)
      g_ptr_array_add (self->differences, difference);
    else
      free_difference (difference);
}

static void compare_object (const Differ *self, const DioMatchedObject *matched) {
  DioPart *old = matched->in.parts[DIO_BASE], *new = matched->in.parts[DIO_OURS];
  if (old == NULL || new == NULL) {
    const DioPart *part = old != NULL ? old : new;
    add (self,
         (DioDifference){ old != NULL ? DIO_DIFFERENCE_REMOVED : DIO_DIFFERENCE_ADDED,
                          describe_object (part), NULL, old != NULL ? describe_type (part) : NULL,
                          old != NULL ? NULL : describe_type (part) });
    return;
  }
  if (!g_str_equal (old->object->data->id, new->object->data->id) &&
      !dio_matched_is_unnamed (matched))
    add (self, (DioDifference){ DIO_DIFFERENCE_RENAMED, describe_object (new), NULL,
                                describe_object (old), describe_object (new) });
  if (!dio_parts_share_place (old, new) && !is_in_same_instance (old, new))
    add (self, (DioDifference){ DIO_DIFFERENCE_MOVED, describe_object (new), NULL,
                                describe_owner (old), describe_owner (new) });
  compare (self, old, new);
}

/* For each entity, a queue of the children that list it and are gone. One of them and a new one
 * make a move. */
static GHashTable *list_vacated (const DioComparison *comparison) {
  GHashTable *vacated = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_queue_free);
  DIO_POINTER_FOREACH (DioMatchedChild, child, comparison->children) {
    if (child->in.parts[DIO_BASE] == NULL || child->in.parts[DIO_OURS] != NULL)
      continue;
    GQueue *queue = g_hash_table_lookup (vacated, child->siblings->entity);
    if (queue == NULL) {
      queue = g_queue_new ();
      g_hash_table_insert (vacated, child->siblings->entity, queue);
    }
    g_queue_push_tail (queue, child);
  }
  return vacated;
}

static void add_new_child (const Differ *self, DioPart *new, GHashTable *vacated,
                           GHashTable *moves) {
  const DioSiblings *siblings = new->as_child->siblings;
  GQueue *queue = siblings->entity != NULL ? g_hash_table_lookup (vacated, siblings->entity) : NULL;
  DioMatchedChild *left = queue != NULL ? g_queue_peek_head (queue) : NULL;
  if (left != NULL && left->siblings != siblings) {
    g_hash_table_insert (moves, new->as_child, left);
    g_hash_table_insert (moves, g_queue_pop_head (queue), new->as_child);
    add (self, (DioDifference){ DIO_DIFFERENCE_MOVED, dio_part_describe_child (new), NULL,
                                describe_owner (left->in.parts[DIO_BASE]), describe_owner (new) });
  } else {
    add (self, (DioDifference){ DIO_DIFFERENCE_ADDED, dio_part_describe_child (new) });
  }
  add_sets (self, new);
}

static void compare_children (const Differ *self, const DioMatchedObject *parent,
                              GHashTable *vacated, GHashTable *moves) {
  const DioTriple lists = dio_matched_get_child_lists (parent);
  g_autofree guint8 *moved = dio_triples_find_moves (parent->children, &lists, DIO_OURS);
  for (guint i = 0; i < dio_part_count (lists.parts[DIO_OURS]); i++) {
    DioPart *new = &lists.parts[DIO_OURS]->children[i], *old = new->as_child->in.parts[DIO_BASE];
    if (moved[i])
      add (self, (DioDifference){ DIO_DIFFERENCE_MOVED, dio_part_describe_child (new), NULL,
                                  describe_position (old), describe_position (new) });
    if (old == NULL)
      add_new_child (self, new, vacated, moves);
    else if (dio_part_is_container (new))
      compare (self, old, new);
  }
}

/* What a library holds is no difference of the file that uses it. */
static gboolean is_borrowed (const DioMatchedObject *matched) {
  const DioPart *old = matched->in.parts[DIO_BASE], *new = matched->in.parts[DIO_OURS];
  return (old == NULL || dio_object_is_borrowed (old->object)) &&
         (new == NULL || dio_object_is_borrowed (new->object));
}

/* Nor is what only follows from the objects. */
static void drop_rosters (GPtrArray *differences) {
  guint length = 0;
  for (guint i = 0; i < differences->len; i++) {
    DioDifference *difference = g_steal_pointer (&differences->pdata[i]);
    if (dio_property_path_contains (DIO_SEEN_MEMBER, difference->property) ||
        dio_property_path_contains (DIO_IDENTITIES_MEMBER, difference->property))
      free_difference (difference);
    else
      differences->pdata[length++] = difference;
  }
  differences->len = length;
}

GPtrArray *dio_document_diff (DioDocument *before, DioDocument *after) {
  g_autoptr (DioComparison) comparison = dio_comparison_new (before, after, NULL);
  const Differ self = { comparison, g_ptr_array_new_with_free_func (free_difference) };
  g_autoptr (GHashTable) vacated = list_vacated (comparison);
  g_autoptr (GHashTable) moves = g_hash_table_new (NULL, NULL);
  compare (&self, comparison->versions[DIO_BASE].root, comparison->versions[DIO_OURS].root);
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, comparison->objects) {
    if (is_borrowed (matched) || is_lone_unnamed (matched))
      continue;
    compare_object (&self, matched);
    if (matched->children != NULL)
      compare_children (&self, matched, vacated, moves);
  }
  DIO_POINTER_FOREACH (const DioMatchedChild, child, comparison->children)
    if (child->outcome.gone && !g_hash_table_contains (moves, child) &&
        !dio_object_is_borrowed (child->in.parts[DIO_BASE]->parent->parent->object))
      add (&self, (DioDifference){ DIO_DIFFERENCE_REMOVED,
                                   dio_part_describe_child (child->in.parts[DIO_BASE]) });
  if (comparison->has_variants) {
    dio_comparison_diff_variants (comparison, moves, self.differences);
    add_lone_sets (&self);
  }
  drop_rosters (self.differences);
  return self.differences;
}

static void append_value (GString *line, const char *before, const char *value) {
  g_autofree char *shortened = dio_text_shorten (value, LONGEST_VALUE);
  g_string_append (g_string_append (line, before), shortened);
}

char *dio_difference_format (const DioDifference *difference) {
  /* Scripts match these, as they do "error" and "warning". */
  static const char *const words[] = { "added", "removed", "renamed", "moved", "changed" };
  const gboolean is_rename = difference->kind == DIO_DIFFERENCE_RENAMED;
  GString *line = g_string_new (NULL);
  g_string_printf (line, "%-8s%s", words[difference->kind], is_rename ? "" : difference->subject);
  if (*difference->property != '\0')
    g_string_append_printf (line, "%s%s", *difference->subject != '\0' ? ", " : "",
                            difference->property);
  if (difference->before != NULL)
    append_value (line, is_rename ? "" : ": ", difference->before);
  if (difference->after != NULL)
    append_value (line, difference->before != NULL ? " → " : ": ", difference->after);
  return g_strdelimit (g_string_free (line, FALSE), "\r\n\033", ' ');
}
