/* Reads the conflicts that a merge has left in a file, and puts them into words. */
#include "structure/conflicts-private.h"

#include "document/text-private.h"
#include "structure/structure-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

#define LONGEST_VALUE 200
#define DEEPEST_PATH 256

static const char *const kind_names[] = {
  "Other",  "Value",      "Removal", "Place", "Sibling",  "Loop",
  "SameID", "AddedTwice", "Order",   "Error", "Instance",
};
static const char *const trouble_names[] = { "Missed", "Twice",     "Lost",   "Unsure",
                                             "Link",   "Unchecked", "Varied", "Which" };

const char *dio_instance_trouble_get_name (DioInstanceTrouble trouble) {
  return trouble_names[trouble];
}

const char *dio_conflict_kind_get_name (DioConflictKind kind) {
  return kind_names[kind];
}

DioValue *dio_conflict_record_new (DioConflictKind kind, const char *property) {
  DioValue *record = dio_value_new_struct ();
  dio_value_set_text (record, "Kind", kind_names[kind]);
  dio_value_set_text (record, "Property", property);
  return record;
}

static char *describe_child (const DioObject *parent, guint position, guint depth);

/* An unnamed variant goes by the first instance that it is a layer of. */
static char *describe_template (const DioObject *template, guint depth) {
  g_autoptr (GPtrArray) family = dio_template_is_unnamed (template) && depth < DEEPEST_PATH
                                     ? dio_template_list_family (template)
                                     : NULL;
  for (guint i = 0; family != NULL && i < family->len; i++) {
    g_autoptr (GArray) listings = dio_template_list_parents (family->pdata[i]);
    const DioListing *first = NULL;
    DIO_ARRAY_FOREACH (const DioListing, listing, listings)
      if (first == NULL || (listing->parent == first->parent
                                ? listing->position < first->position
                                : dio_template_inherits (first->parent, listing->parent)))
        first = listing;
    if (first != NULL)
      return describe_child (first->parent, first->position, depth + 1);
  }
  return g_strdup (template->data->id);
}

static char *describe_child (const DioObject *parent, guint position, guint depth) {
  g_autofree char *outer = describe_template (parent, depth);
  if (position >= dio_template_get_n_children (parent))
    return g_steal_pointer (&outer);
  guint count = 0;
  const guint ordinal = dio_template_get_ordinal (parent, position, &count);
  const gboolean is_only_scene =
      parent->role == DIO_ROLE_SCENE && parent->document->scenes->len == 1;
  return g_strdup_printf (count > 1 ? "%s/%s:%u" : "%s/%s", is_only_scene ? "" : outer,
                          dio_template_get_child_id (parent, position), ordinal);
}

char *dio_template_describe_child (const DioObject *parent, guint position) {
  return describe_child (parent, position, 0);
}

void dio_object_describe (const DioObject *object, const char *path, char **subject,
                          char **property) {
  DioPatch patch;
  if (object != NULL && dio_value_object_get_patch (object, &patch)) {
    g_autofree char *holder = NULL, *none = NULL;
    dio_object_describe (patch.holder, "", &holder, &none);
    const char *inside = dio_property_path_inside ("Value", path);
    *subject = g_strconcat (holder, patch.target + (*patch.target == '.'), NULL);
    *property = dio_property_path_join (patch.path, inside != NULL ? inside : path);
  } else if (object != NULL && *object->data->id == '\0' && object->holder != NULL) {
    g_autofree char *outer = dio_property_path_join (object->path, path);
    dio_object_describe (object->holder, outer, subject, property);
  } else {
    *subject =
        object == NULL                     ? g_strdup ("")
        : dio_template_is_unnamed (object) ? describe_template (object, 0)
        : object->role == DIO_ROLE_ENTRY && dio_object_get_owner (object) != NULL
            ? dio_template_describe_child (dio_object_get_owner (object),
                                           dio_node_get_position (object->node))
            : g_strdup (*object->data->id != '\0' ? object->data->id : object->data->type_name);
    *property = g_strdup (path);
  }
}

DioValue *dio_object_read_conflicts (const DioObject *object) {
  const DioSpot spot = dio_object_locate (object, DIO_CONFLICTS_MEMBER);
  g_autofree char *text = spot.n_missing == 0 && *spot.at == '['
                              ? g_strndup (spot.at, dio_scan_skip_value (spot.at) - spot.at)
                              : NULL;
  return text != NULL ? dio_value_parse (text, NULL) : NULL;
}

static char *show_value (const DioValue *record, const char *key) {
  const DioValue *value = dio_value_get_member (record, key);
  if (value == NULL)
    return g_strdup (_ ("Removed"));
  /* NAP writes the float 0.95 as 0.949999988079071. */
  const double number = dio_value_get_number (value);
  const gboolean is_float = dio_value_get_kind (value) == DIO_VALUE_NUMBER &&
                            !dio_value_is_integer (value) && ABS (number) <= G_MAXFLOAT &&
                            (double) (float) number == number;
  g_autoptr (DioValue) meant = is_float ? dio_value_new_float ((float) number) : NULL;
  return is_float ? g_strdup (dio_value_get_spelling (meant)) : dio_value_to_json (value);
}

static char *show_place (const DioValue *record, const char *key) {
  return g_strdup (*dio_value_get_text (record, key) != '\0' ? dio_value_get_text (record, key)
                                                             : _ ("the top level"));
}

/* Takes the values. */
static void offer_sides (DioConflict *conflict, char *ours, char *theirs) {
  conflict->n_options = 2;
  /* Translators: the two sides of a merge, as git calls them. */
  conflict->options[0] = (DioConflictOption){ g_strdup (_ ("Ours")), ours };
  conflict->options[1] = (DioConflictOption){ g_strdup (_ ("Theirs")), theirs };
}

static char *explain_options (const DioConflict *conflict) {
  g_autofree char *first = dio_text_shorten (conflict->options[0].value, LONGEST_VALUE);
  g_autofree char *second = dio_text_shorten (conflict->options[1].value, LONGEST_VALUE);
  if (conflict->kind == DIO_CONFLICT_SIBLING)
    return g_strdup_printf (
        _ ("the files cannot tell equal siblings apart, so this may be meant for %s or for %s"),
        first, second);
  return g_strdup_printf (conflict->kind == DIO_CONFLICT_PLACE
                              ? _ ("both sides moved it: ours to %s, theirs to %s")
                              : _ ("both sides changed it: ours is %s, theirs is %s"),
                          first, second);
}

static char *explain_removal (DioConflict *conflict, const DioValue *record) {
  const gboolean by_us = g_str_equal (dio_value_get_text (record, "RemovedBy"), "Ours");
  const char *need = dio_value_get_text (record, "NeededBy");
  const char *became = dio_value_get_text (record, "Became");
  char *removed = g_strdup (*became != '\0' ? became : _ ("Removed")),
       *kept = g_strdup_printf (_ ("Kept, with %s"), need);
  offer_sides (conflict, by_us ? removed : kept, by_us ? kept : removed);
  if (*became != '\0')
    return g_strdup_printf (by_us ? _ ("ours moved it or gave it another template, so it is now "
                                       "%s, but theirs changed or uses it here: %s")
                                  : _ ("theirs moved it or gave it another template, so it is now "
                                       "%s, but ours changed or uses it here: %s"),
                            became, need);
  return g_strdup_printf (by_us ? _ ("ours removed it, but theirs changed or uses it: %s")
                                : _ ("theirs removed it, but ours changed or uses it: %s"),
                          need);
}

static char *explain_sibling (DioConflict *conflict, const DioValue *record) {
  const char *other = dio_value_get_text (record, "Or");
  const gboolean may_be_gone = *other == '\0' || g_str_has_prefix (other, DIO_REMOVED_PREFIX);
  conflict->n_options = 2;
  conflict->options[0] = (DioConflictOption){ g_strdup (_ ("Either")),
                                              g_strdup (dio_value_get_text (record, "Either")) };
  conflict->options[1] =
      (DioConflictOption){ g_strdup (_ ("Or")),
                           g_strdup (may_be_gone ? _ ("a sibling that was removed") : other) };
  return explain_options (conflict);
}

static char *explain_missed (const DioValue *record, const char *instance) {
  if (dio_value_get_member (record, "Ours") != NULL && dio_value_get_member (record, "Theirs")) {
    g_autofree char *ours = show_value (record, "Ours"), *theirs = show_value (record, "Theirs");
    return g_strdup_printf (
        _ ("one side moved %s or made it unique; there ours is %s, theirs is %s"), instance, ours,
        theirs);
  }
  if (dio_value_get_member (record, "ID") != NULL)
    return g_strdup_printf (_ ("one side made %s unique, so it lacks the other’s change of “%s”"),
                            instance, dio_value_get_text (record, "ID"));
  return g_strdup_printf (
      _ ("one side moved %s or made it unique, so it lacks what the other changed here"), instance);
}

static char *explain_instance (const DioValue *record) {
  const char *instance = dio_value_get_text (record, "Instance");
  DioInstanceTrouble trouble = DIO_INSTANCE_MISSED;
  for (guint i = 0; i < G_N_ELEMENTS (trouble_names); i++)
    trouble = g_str_equal (dio_value_get_text (record, "Why"), trouble_names[i]) ? i : trouble;
  switch (trouble) {
  case DIO_INSTANCE_TWICE:
    return g_strdup_printf (
        _ ("both sides moved one instance or made it unique, so it is there as %s and as %s"),
        instance, dio_value_get_text (record, "Other"));
  case DIO_INSTANCE_LOST:
    return g_strdup_printf (
        _ ("one side’s %s is missing, since the other removed its parent or made that unique"),
        instance);
  case DIO_INSTANCE_UNSURE:
    return g_strdup_printf (_ ("both sides removed or moved an instance like %s, and the files "
                               "cannot tell whether it is the same one"),
                            instance);
  case DIO_INSTANCE_LINK:
    return g_strdup_printf (_ ("the two sides do not agree on what this link reaches from %s"),
                            instance);
  case DIO_INSTANCE_UNCHECKED:
    return g_strdup (
        _ ("one side replaced too many instances to tell whether they lack a change of the other"));
  case DIO_INSTANCE_VARIED:
    return g_strdup_printf (_ ("%s does not have the name or the components that one side gave it"),
                            instance);
  case DIO_INSTANCE_WHICH:
    return g_strdup_printf (
        _ ("the files cannot tell equal siblings apart, so what one side changed "
           "in %s may be meant for another"),
        instance);
  default:
    return explain_missed (record, instance);
  }
}

static char *explain (DioConflict *conflict, const DioValue *record) {
  switch (conflict->kind) {
  case DIO_CONFLICT_VALUE:
    offer_sides (conflict, show_value (record, "Ours"), show_value (record, "Theirs"));
    return explain_options (conflict);
  case DIO_CONFLICT_REMOVAL:
    return explain_removal (conflict, record);
  case DIO_CONFLICT_PLACE:
    offer_sides (conflict, show_place (record, "Ours"), show_place (record, "Theirs"));
    return explain_options (conflict);
  case DIO_CONFLICT_SIBLING:
    return explain_sibling (conflict, record);
  case DIO_CONFLICT_LOOP:
    offer_sides (conflict, g_strdup_printf (_ ("Without “%s”"), dio_value_get_text (record, "ID")),
                 g_strdup_printf (_ ("With “%s”"), dio_value_get_text (record, "ID")));
    return g_strdup_printf (_ ("their child “%s” is left out, since it would now make a loop"),
                            dio_value_get_text (record, "ID"));
  case DIO_CONFLICT_SAME_ID:
    if (dio_value_get_member (record, "Or") != NULL)
      return g_strdup_printf (_ ("one side may have renamed it to “%s” and reused its ID; check "
                                 "which of the two the other side’s change or link is meant for"),
                              dio_value_get_text (record, "Or"));
    return g_strdup_printf (_ ("each side called another object “%s”, so this one was renamed"),
                            dio_value_get_text (record, "ID"));
  case DIO_CONFLICT_ADDED_TWICE:
    if (dio_value_get_member (record, "Key") != NULL)
      return g_strdup_printf (_ ("each side gave an item of this list the same “%s”; it has both"),
                              dio_value_get_text (record, "Key"));
    return g_strdup (_ ("both sides added this object; this list now has the items of both"));
  case DIO_CONFLICT_ORDER:
    return g_strdup (_ ("both sides changed the order of this list; ours was taken"));
  case DIO_CONFLICT_ERROR:
    return g_strdup (_ ("each side is right by itself, but together they make an error here"));
  case DIO_CONFLICT_INSTANCE:
    return explain_instance (record);
  default: {
    g_autofree char *json = dio_value_to_json (record);
    return g_strdup_printf (_ ("this has to be merged by hand: %s"), json);
  }
  }
}

static void free_conflict (gpointer data) {
  DioConflict *conflict = data;
  dio_object_unref (conflict->object);
  for (guint i = 0; i < conflict->n_options; i++) {
    g_free (conflict->options[i].title);
    g_free (conflict->options[i].value);
  }
  g_free (conflict->path);
  g_free (conflict->subject);
  g_free (conflict->property);
  g_free (conflict->cause);
  g_free (conflict->base);
  g_free (conflict);
}

static void add_conflicts (DioObject *object, GPtrArray *conflicts) {
  g_autoptr (DioValue) records = dio_object_read_conflicts (object);
  guint index = 0;
  DIO_VALUE_FOREACH (record, records) {
    DioConflict *conflict = g_new (DioConflict, 1);
    *conflict = (DioConflict){ DIO_CONFLICT_OTHER, dio_object_ref (object), index++ };
    for (guint kind = 0; kind < G_N_ELEMENTS (kind_names); kind++)
      if (g_str_equal (dio_value_get_text (record, "Kind"), kind_names[kind]))
        conflict->kind = kind;
    conflict->path = g_strdup (
        conflict->kind != DIO_CONFLICT_OTHER ? dio_value_get_text (record, "Property") : "");
    dio_object_describe (object, conflict->path, &conflict->subject, &conflict->property);
    /* An inherited child has no property of its own. */
    const char *child = dio_value_get_text (record, "Child");
    if (*child == '.') {
      g_autofree char *parent = conflict->subject;
      conflict->subject = g_strconcat (parent, child + 1, NULL);
    }
    conflict->cause = explain (conflict, record);
    if (dio_value_get_member (record, "Base") != NULL)
      conflict->base = show_value (record, "Base");
    g_ptr_array_add (conflicts, conflict);
  }
}

void dio_object_check_conflicts (DioObject *object, GPtrArray *problems) {
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (free_conflict);
  add_conflicts (object, conflicts);
  DIO_POINTER_FOREACH (const DioConflict, conflict, conflicts) {
    DioProblem *problem =
        dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_CONFLICT, object,
                          conflict->path, _ ("merge conflict: %s"), conflict->cause);
    g_free (problem->message);
    problem->message = g_strconcat (conflict->subject, *conflict->property != '\0' ? ", " : "",
                                    conflict->property, ": ", problem->cause, NULL);
  }
}

GPtrArray *dio_document_list_conflicts (DioDocument *document) {
  g_autoptr (GPtrArray) problems = dio_document_gather_problems (document);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    if (problem->kind == DIO_PROBLEM_CONFLICT && g_hash_table_add (seen, problem->object))
      g_ptr_array_add (objects, problem->object);
  dio_objects_sort (objects);
  GPtrArray *conflicts = g_ptr_array_new_with_free_func (free_conflict);
  for (guint i = 0; i < objects->len; i++)
    add_conflicts (objects->pdata[i], conflicts);
  return conflicts;
}
