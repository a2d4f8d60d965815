/* Tells whether an edit has taken a file further beyond NAP, without checking the whole file.
 *
 * The ledger holds each object's NAP problems. A change *doubts* the objects whose problems it may
 * alter: those that it touched, and those that NAP judges by them. Only these are checked again,
 * and what they had at the *mark*, where the edit began, is kept. Problems are then counted by
 * category, since an edit may rename or move one that was there before. A category that has grown,
 * both in its object and in all, is a *gain*. */
#include "structure/ledger-private.h"

#include "structure/audience-internal.h"
#include "structure/nap-check-private.h"

struct DioLedger {
  DioDocument *document;
  gboolean is_complete;    /* Otherwise it knows only of the objects checked since the mark. */
  GHashTable *moved;       /* The IDs of entities that have entered or left a list of children. */
  GHashTable *doubted;     /* A set of referenced objects. */
  GHashTable *doubted_ids; /* All that refer to these are among them. */
  GHashTable *problems;    /* For each referenced object that has some, their array. */
  GHashTable *earlier;     /* The same as it was at the mark, for each object checked since. */
};

static GHashTable *new_table (GDestroyNotify free_value) {
  return g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref, free_value);
}

void dio_ledger_free (DioLedger *ledger) {
  g_hash_table_unref (ledger->moved);
  g_hash_table_unref (ledger->doubted);
  g_hash_table_unref (ledger->doubted_ids);
  g_hash_table_unref (ledger->problems);
  g_hash_table_unref (ledger->earlier);
  g_free (ledger);
}

static void doubt_alone (DioLedger *ledger, DioObject *object) {
  if (!g_hash_table_contains (ledger->doubted, object))
    g_hash_table_add (ledger->doubted, dio_object_ref (object));
}

/* With the values of its overrides and with its uniforms, which are judged by what it names. */
void dio_ledger_doubt (DioLedger *ledger, DioObject *object) {
  if (ledger == NULL)
    return;
  doubt_alone (ledger, object);
  for (guint i = 0; dio_object_is_alive (object) && i < object->data->n_embedded; i++)
    if (object->embedded[i]->role != DIO_ROLE_COMPONENT)
      dio_ledger_doubt (ledger, object->embedded[i]);
}

void dio_ledger_doubt_referrers (DioLedger *ledger, const char *id) {
  if (ledger != NULL && g_hash_table_add (ledger->doubted_ids, g_strdup (id)))
    DIO_REFERRER_FOREACH (referrer, ledger->document, id)
      dio_ledger_doubt (ledger, referrer->object);
}

static void doubt_links_to (DioLedger *ledger, const char *id) {
  DIO_REFERRER_FOREACH_UP_TO (referrer, ledger->document, id, DIO_REFERRER_LINK)
    dio_ledger_doubt (ledger, referrer->object);
}

static const DioArray *get_sets (const DioData *holder) {
  static const DioArray none;
  return holder != NULL ? &((const DioHolderProperties *) holder->properties)->sets : &none;
}

static gboolean have_same_targets (const DioArray *a, const DioArray *b) {
  const DioOverrideSet *first = a->items, *second = b->items;
  for (guint i = 0; a->length == b->length && i < a->length; i++) {
    if (!g_str_equal (first[i].target, second[i].target) ||
        first[i].attributes.length != second[i].attributes.length)
      return FALSE;
    for (guint j = 0; j < first[i].attributes.length; j++)
      if (!g_str_equal (((const DioAttribute *) first[i].attributes.items)[j].path,
                        ((const DioAttribute *) second[i].attributes.items)[j].path))
        return FALSE;
  }
  return a->length == b->length;
}

/* In NAP, an override hides its component from links by a bare ID. */
static void doubt_links_to_targets (DioLedger *ledger, const DioArray *sets) {
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < sets->length; i++) {
    char *id =
        dio_link_get_name (DIO_KIND_COMPONENT, ((const DioOverrideSet *) sets->items)[i].target);
    if (g_hash_table_add (done, id))
      doubt_links_to (ledger, id);
  }
}

static GHashTable *list_children (const DioData *holder, DioRole role) {
  GHashTable *ids = g_hash_table_new (g_str_hash, g_str_equal);
  if (holder != NULL && role == DIO_ROLE_ENTRY)
    g_hash_table_add (ids, (gpointer) ((const DioEntryProperties *) holder->properties)->entity);
  const DioEntityProperties *entity =
      holder != NULL && role == DIO_ROLE_ENTITY ? holder->properties : NULL;
  for (guint i = 0; entity != NULL && i < entity->children.length; i++)
    g_hash_table_add (ids, ((const gpointer *) entity->children.items)[i]);
  return ids;
}

static void note_missing (DioLedger *ledger, GHashTable *ids, GHashTable *others) {
  DIO_KEY_FOREACH (id, ids)
    if (!g_hash_table_contains (others, id))
      g_hash_table_add (ledger->moved, g_strdup (id));
}

static void follow_children (DioLedger *ledger, DioRole role, const DioData *old,
                             const DioData *data) {
  g_autoptr (GHashTable) before = list_children (old, role);
  g_autoptr (GHashTable) after = list_children (data, role);
  note_missing (ledger, before, after);
  note_missing (ledger, after, before);
}

/* A link by a bare ID is judged by the scenes that hold its two ends, and a path by how many
 * entries an entity has. */
static void doubt_moved (DioLedger *ledger) {
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  DIO_KEY_FOREACH (id, ledger->moved)
    g_ptr_array_add (ids, id);
  for (guint i = 0; i < ids->len; i++) {
    const DioObject *entity = dio_document_find (ledger->document, ids->pdata[i]);
    if (entity == NULL || entity->role != DIO_ROLE_ENTITY)
      continue;
    doubt_links_to (ledger, entity->data->id);
    for (guint j = 0; j < dio_template_count_own_components (entity); j++) {
      dio_ledger_doubt (ledger, entity->embedded[j]);
      doubt_links_to (ledger, entity->embedded[j]->data->id);
    }
    for (guint j = 0; j < dio_template_get_n_children (entity); j++) {
      if (g_hash_table_contains (ledger->moved, dio_template_get_child_id (entity, j)))
        continue;
      char *child = g_strdup (dio_template_get_child_id (entity, j));
      g_hash_table_add (ledger->moved, child);
      g_ptr_array_add (ids, child);
    }
  }
  g_hash_table_remove_all (ledger->moved);
}

void dio_ledger_follow (DioLedger *ledger, DioObject *object, const DioData *old) {
  if (ledger == NULL)
    return;
  const DioData *data = dio_object_is_alive (object) ? object->data : NULL;
  const gboolean same_references =
      old != NULL && data != NULL && dio_data_references_equal (old, data);
  const gboolean same_targets =
      !dio_object_is_holder (object) || have_same_targets (get_sets (old), get_sets (data));
  /* A drag changes one of what may be thousands of values. */
  if (dio_object_is_holder (object) && same_references && same_targets)
    doubt_alone (ledger, object);
  else
    dio_ledger_doubt (ledger, object);
  if (!same_targets) {
    doubt_links_to_targets (ledger, get_sets (old));
    doubt_links_to_targets (ledger, get_sets (data));
  }
  if (dio_object_is_holder (object) && !same_references)
    follow_children (ledger, object->role, old, data);
  /* What draws is judged by the shader of its material, and by the attributes that a mesh lists. */
  if (object->role == DIO_ROLE_RESOURCE &&
      (!same_references || g_str_equal (object->data->type_name, "nap::Mesh")))
    doubt_links_to (ledger, object->data->id);
}

/* A template's overrides are one problem, but each counts, so that one more is a gain. */
static void repeat_for_each_override (const DioObject *entity, GPtrArray *problems) {
  const guint n_values = entity->data->n_embedded - dio_template_count_own_components (entity);
  for (guint i = 0, length = problems->len; i < length; i++) {
    const DioProblem *problem = problems->pdata[i];
    for (guint j = 1; j < n_values && g_str_equal (problem->property, DIO_OVERRIDES_MEMBER); j++)
      g_ptr_array_add (problems, dio_problem_copy (problem));
  }
}

static void check (DioLedger *ledger, DioObject *object) {
  g_autoptr (GPtrArray) problems = dio_problems_new ();
  if (dio_object_is_alive (object))
    dio_object_check_nap (object, problems);
  if (problems->len > 0 && object->role == DIO_ROLE_ENTITY)
    repeat_for_each_override (object, problems);
  if (problems->len > 0)
    g_hash_table_replace (ledger->problems, dio_object_ref (object), g_steal_pointer (&problems));
  else
    g_hash_table_remove (ledger->problems, object);
}

static void catch_up (DioLedger *ledger) {
  dio_document_get_structure (ledger->document);
  doubt_moved (ledger);
  g_autoptr (GHashTable) doubted = ledger->doubted;
  ledger->doubted = new_table (NULL);
  g_hash_table_remove_all (ledger->doubted_ids);
  DIO_KEY_FOREACH (object, doubted) {
    GPtrArray *old = g_hash_table_lookup (ledger->problems, object);
    if (!g_hash_table_contains (ledger->earlier, object))
      g_hash_table_insert (ledger->earlier, dio_object_ref (object),
                           old != NULL ? g_ptr_array_ref (old) : dio_problems_new ());
    check (ledger, object);
  }
}

DioLedger *dio_document_get_ledger (DioDocument *document) {
  DioStructure *structure = dio_document_get_structure (document);
  if (structure->ledger == NULL) {
    structure->ledger = g_new (DioLedger, 1);
    *structure->ledger = (DioLedger){
      .document = document,
      .moved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
      .doubted = new_table (NULL),
      .doubted_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
      .problems = new_table ((GDestroyNotify) g_ptr_array_unref),
      .earlier = new_table ((GDestroyNotify) g_ptr_array_unref),
    };
  }
  return structure->ledger;
}

void dio_ledger_mark (DioLedger *ledger) {
  dio_document_get_structure (ledger->document);
  if (ledger->is_complete) {
    catch_up (ledger);
  } else {
    g_hash_table_remove_all (ledger->moved);
    g_hash_table_remove_all (ledger->doubted);
    g_hash_table_remove_all (ledger->doubted_ids);
    g_hash_table_remove_all (ledger->problems);
  }
  g_hash_table_remove_all (ledger->earlier);
}

gboolean dio_ledger_is_complete (const DioLedger *ledger) {
  return ledger->is_complete;
}

void dio_ledger_complete (DioLedger *ledger) {
  if (ledger->is_complete)
    return;
  dio_ledger_mark (ledger);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (ledger->document);
  for (guint i = 0; i < objects->len; i++)
    check (ledger, objects->pdata[i]);
  ledger->is_complete = TRUE;
}

static gboolean is_beyond (const DioProblem *problem) {
  return problem->kind == DIO_PROBLEM_NAP;
}

/* The same for a problem whose object was renamed or moved, or whose item has another index. The
 * caller frees it. */
static char *name_category (const DioProblem *problem) {
  g_autofree char *path = dio_property_path_generalise (problem->property);
  return g_strdup_printf ("%d %s %s", problem->severity, problem->object->data->type_name, path);
}

/* Adds `sign` to the count of each one's category. */
static void tally (GHashTable *counts, const GPtrArray *problems, int sign) {
  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    if (!is_beyond (problems->pdata[i]))
      continue;
    char *category = name_category (problems->pdata[i]);
    const int count = GPOINTER_TO_INT (g_hash_table_lookup (counts, category));
    g_hash_table_insert (counts, category, GINT_TO_POINTER (count + sign));
  }
}

static gboolean had_foreign_type (const DioLedger *ledger, const DioObject *object) {
  const GPtrArray *problems = g_hash_table_lookup (ledger->earlier, object);
  if (problems == NULL)
    problems = g_hash_table_lookup (ledger->problems, object);
  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    const DioProblem *problem = problems->pdata[i];
    if (is_beyond (problem) && problem->object == object && g_str_equal (problem->property, "Type"))
      return TRUE;
  }
  return FALSE;
}

/* Whether it is, lies in or overrides an object whose type NAP lacked already. */
static gboolean was_lost_to_nap (const DioLedger *ledger, const DioObject *object) {
  for (; object != NULL; object = object->holder) {
    DioPatch patch;
    g_autofree char *id = dio_value_object_get_patch (object, &patch)
                              ? dio_link_get_name (DIO_KIND_COMPONENT, patch.target)
                              : NULL;
    if (had_foreign_type (ledger, object) ||
        (id != NULL && had_foreign_type (ledger, dio_document_find (ledger->document, id))))
      return TRUE;
  }
  return FALSE;
}

static gboolean has_gained (GHashTable *counts, const char *category) {
  return GPOINTER_TO_INT (g_hash_table_lookup (counts, category)) > 0;
}

static int compare_problems (gconstpointer a, gconstpointer b) {
  const DioProblem *first = *(const DioProblem *const *) a,
                   *second = *(const DioProblem *const *) b;
  return dio_object_compare (first->object, second->object);
}

GPtrArray *dio_ledger_list_gains (DioLedger *ledger) {
  catch_up (ledger);
  /* A move may make an object anew, so one's gain counts only if it is no other's loss. */
  g_autoptr (GHashTable) totals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, ledger->earlier);
  for (gpointer object, old; g_hash_table_iter_next (&iter, &object, &old);) {
    tally (totals, old, -1);
    tally (totals, g_hash_table_lookup (ledger->problems, object), 1);
  }
  GPtrArray *gains = dio_problems_new ();
  g_hash_table_iter_init (&iter, ledger->earlier);
  for (gpointer object, old; g_hash_table_iter_next (&iter, &object, &old);) {
    const GPtrArray *problems = g_hash_table_lookup (ledger->problems, object);
    if (problems == NULL || was_lost_to_nap (ledger, object))
      continue;
    g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    tally (counts, old, -1);
    tally (counts, problems, 1);
    for (guint i = 0; i < problems->len; i++) {
      g_autofree char *category = name_category (problems->pdata[i]);
      if (is_beyond (problems->pdata[i]) && has_gained (counts, category) &&
          has_gained (totals, category))
        g_ptr_array_add (gains, dio_problem_copy (problems->pdata[i]));
    }
  }
  g_ptr_array_sort (gains, compare_problems);
  return gains;
}

static guint hash_problem (gconstpointer problem) {
  return g_direct_hash (((const DioProblem *) problem)->object) ^
         g_str_hash (((const DioProblem *) problem)->property);
}

static gboolean have_same_property (gconstpointer a, gconstpointer b) {
  const DioProblem *first = a, *second = b;
  return first->object == second->object && g_str_equal (first->property, second->property);
}

static void doubt_key (gpointer object, gpointer problems, gpointer ledger) {
  doubt_alone (ledger, object);
}

void dio_document_warn_for_nap (DioDocument *document, GPtrArray *problems) {
  if (dio_document_get_audience (document) != DIO_AUDIENCE_NAP)
    return;
  DioLedger *ledger = dio_document_get_ledger (document);
  /* A file may have arrived, or an owner that a message names may have been renamed. */
  g_hash_table_foreach (ledger->problems, doubt_key, ledger);
  dio_ledger_complete (ledger);
  catch_up (ledger);
  g_autoptr (GHashTable) told = g_hash_table_new (hash_problem, have_same_property);
  for (guint i = 0; i < problems->len; i++)
    g_hash_table_add (told, problems->pdata[i]);
  GPtrArray *warnings = dio_problems_new ();
  DIO_TABLE_FOREACH (key, found, ledger->problems) {
    for (guint i = 0; i < ((const GPtrArray *) found)->len; i++) {
      const DioProblem *problem = ((const GPtrArray *) found)->pdata[i];
      if (!dio_nap_problem_is_always_told (problem) || g_hash_table_contains (told, problem))
        continue;
      g_ptr_array_add (warnings, dio_problem_copy (problem));
      g_hash_table_add (told, (gpointer) problem);
    }
  }
  g_ptr_array_sort (warnings, compare_problems);
  dio_problems_keep_first_of_modules (warnings);
  dio_nap_check_encoding (document, warnings);
  for (guint i = 0; i < warnings->len; i++)
    ((DioProblem *) warnings->pdata[i])->severity = DIO_SEVERITY_WARNING;
  g_ptr_array_extend_and_steal (problems, warnings);
}
