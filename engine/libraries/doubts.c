/* The nodes of a model that are in doubt: saying so, and taking the answer. */
#include "libraries/models-private.h"

/* The rows of its candidates. The caller frees the array. */
static GPtrArray *list_candidates (const DioRoster *roster, const DioValue *row) {
  GPtrArray *rows = dio_row_list (row, "Doubt");
  for (guint i = rows->len; i-- > 0;)
    if ((rows->pdata[i] = g_hash_table_lookup (roster->by_identity, rows->pdata[i])) == NULL)
      g_ptr_array_remove_index (rows, i);
  return rows;
}

/* Not of one that only stays for those below it. */
static gboolean is_asked_about (const DioValue *row) {
  const DioValue *doubt = dio_value_get_member (row, "Doubt");
  if (doubt == NULL || dio_value_get_member (row, "Answer") != NULL)
    return FALSE;
  return doubt->child != NULL || dio_value_get_member (row, "Children") == NULL;
}

void dio_revision_report_doubts (const DioRevision *revision, GPtrArray *problems) {
  DIO_VALUE_FOREACH (row, revision->after->rows) {
    /* A new one may turn out to have nothing of this file's left. */
    const DioValue *old = g_hash_table_lookup (revision->before->by_identity, row->string);
    if (!is_asked_about (row) || dio_value_get_member (old, "Doubt") == NULL)
      continue;
    g_autoptr (GPtrArray) candidates = list_candidates (revision->after, row);
    if (candidates->len == 0) {
      dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, revision->library, "",
                        _ ("the model no longer has the node “%s”; a stand-in keeps what was added "
                           "to it until you match it"),
                        dio_row_get_id (row));
      continue;
    }
    g_autoptr (GString) ids = g_string_new (NULL);
    DIO_POINTER_FOREACH (const DioValue, candidate, candidates)
      g_string_append (g_string_append (ids, ids->len > 0 ? ", " : ""), dio_row_get_id (candidate));
    dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, revision->library, "",
                      _ ("it is not clear what has become of the node “%s”; a stand-in keeps its "
                         "overrides, links and children until you match it. It may be: %s"),
                      dio_row_get_id (row), ids->str);
  }
}

gboolean dio_problem_is_doubt (const DioProblem *problem) {
  return problem->kind == DIO_PROBLEM_OTHER && problem->severity == DIO_SEVERITY_WARNING &&
         dio_object_is_alive (problem->object) &&
         dio_object_is_a (problem->object, DIO_IMPORTED_MODEL_TYPE) && *problem->property == '\0';
}

static void clear_doubt (gpointer doubt) {
  g_ptr_array_unref (((DioDoubt *) doubt)->candidates);
}

static void add_doubts (GArray *doubts, DioDocument *document, const DioRoster *seen) {
  DIO_VALUE_FOREACH (row, seen->rows) {
    DioObject *node = dio_document_find (document, dio_row_get_id (row));
    if (node == NULL || !is_asked_about (row))
      continue;
    g_autoptr (GPtrArray) rows = list_candidates (seen, row);
    const DioDoubt doubt = { node, g_ptr_array_new () };
    DIO_POINTER_FOREACH (const DioValue, candidate, rows) {
      DioObject *object = dio_document_find (document, dio_row_get_id (candidate));
      if (object != NULL && !dio_object_is_stand_in (object))
        g_ptr_array_add (doubt.candidates, object);
    }
    g_array_append_val (doubts, doubt);
  }
}

GArray *dio_document_list_doubts (DioDocument *document) {
  GArray *doubts = dio_array_new_full (sizeof (DioDoubt), clear_doubt);
  g_autoptr (GPtrArray) libraries = dio_document_list_libraries (document);
  DIO_POINTER_FOREACH (const DioObject, library, libraries) {
    g_autoptr (DioRoster) seen = dio_roster_read (library->node, DIO_SEEN_MEMBER);
    add_doubts (doubts, document, seen);
  }
  return doubts;
}

/* Following keeps what was added to a lost instance as a variant, which would have no base. */
static gboolean delete_variants (DioDocument *document, const char *base, GError **error) {
  g_autoptr (GPtrArray) variants =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  DIO_REFERRER_FOREACH (referrer, document, base) {
    const DioVariantProperties *variant = dio_object_as_variant (referrer->object);
    if (variant != NULL && g_str_equal (variant->entity.base, base) &&
        dio_template_count_instances (referrer->object) == 0)
      g_ptr_array_add (variants, dio_object_ref (referrer->object));
  }
  DIO_POINTER_FOREACH (DioObject, variant, variants)
    if (dio_object_is_alive (variant) && !dio_edit_delete (variant, NULL, error))
      return FALSE;
  dio_document_grant (document, NULL);
  return TRUE;
}

gboolean dio_edit_match_node (DioObject *node, DioObject *now, GError **error) {
  if (!dio_require_alive (node, error) || (now != NULL && !dio_require_alive (now, error)))
    return FALSE;
  DioDocument *document = node->document;
  DioObject *library = dio_object_get_library (node);
  g_autoptr (DioRoster) seen =
      library != NULL ? dio_roster_read (library->node, DIO_SEEN_MEMBER) : dio_roster_new ();
  DioValue *row = g_hash_table_lookup (seen->by_id, node->data->id);
  const DioValue *chosen = now != NULL ? g_hash_table_lookup (seen->by_id, now->data->id) : NULL;
  if (dio_value_get_member (row, "Doubt") == NULL)
    return dio_refuse (error, _ ("“%s” is no node that is in doubt"), node->data->id);
  if (now != NULL && (dio_value_get_member (chosen, "Node") == NULL ||
                      dio_value_says (chosen, "Root") || dio_object_is_stand_in (now)))
    return dio_refuse (error, _ ("“%s” is no node below the root of that model"), now->data->id);
  const DioEdit edit = dio_edit_begin (document, _ ("Match %s"), node->data->id);
  dio_value_set_text (row, "Answer", chosen != NULL ? chosen->string : "");
  dio_roster_write (seen, document, library, DIO_SEEN_MEMBER);
  dio_document_grant (document, NULL);
  return dio_edit_end (
      &edit, now != NULL || delete_variants (document, dio_row_get_id (row), error), error);
}
