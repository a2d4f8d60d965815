/* The types that a document uses and nothing describes. */
#include "project/project-private.h"
#include "structure/structure-private.h"
#include "structure/unknown-internal.h"
#include "types/paths-internal.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

/* A message names no more types than this. */
#define MOST_NAMED 60

static DioObject *find_first (DioUnknownType *type) {
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, type->objects);
  const gboolean is_known = type->first != NULL;
  for (gpointer object; !is_known && g_hash_table_iter_next (&iter, &object, NULL);)
    if (type->first == NULL || dio_object_compare (object, type->first) < 0)
      type->first = object;
  if (type->first == NULL)
    return NULL;
  /* Within a node, objects may change places without changing. */
  g_autoptr (GPtrArray) neighbors = g_ptr_array_new ();
  dio_object_collect (dio_object_get_top (type->first), neighbors);
  guint first = 0;
  while (!g_hash_table_contains (type->objects, neighbors->pdata[first]))
    first++;
  return neighbors->pdata[first];
}

DioObject *dio_document_find_first_unknown (DioDocument *document, const char *type_name) {
  DioUnknownType *type =
      g_hash_table_lookup (dio_document_get_structure (document)->unknown_types, type_name);
  return type != NULL ? find_first (type) : NULL;
}

static guint count_objects (GHashTable *unknown_types, const char *name) {
  return g_hash_table_size (
      ((const DioUnknownType *) g_hash_table_lookup (unknown_types, name))->objects);
}

static char *describe_one (const DioDocument *document, const char *name, guint count) {
  const DioType *similar = dio_type_guess (document->types, name);
  if (similar != NULL)
    return g_strdup_printf (_ ("unknown type “%s”; did you mean “%s”?"), name, similar->name);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "unknown type “%s”: its %u object is kept, but does nothing here",
                   "unknown type “%s”: its %u objects are kept, but do nothing here", count),
      name, count);
}

static char *describe_several (const DioDocument *document, const GPtrArray *names) {
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < MIN (names->len, MOST_NAMED); i++) {
    const DioType *similar = dio_type_guess (document->types, names->pdata[i]);
    g_string_append_printf (list, "%s“%s”", i > 0 ? ", " : "", (const char *) names->pdata[i]);
    if (similar != NULL)
      g_string_append_printf (g_string_append_c (list, ' '), _ ("(did you mean “%s”?)"),
                              similar->name);
  }
  if (names->len > MOST_NAMED)
    g_string_append (list, ", …");
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "%u unknown type, whose objects are kept but do nothing here: %s",
                   "%u unknown types, whose objects are kept but do nothing here: %s", names->len),
      names->len, list->str);
}

static void add_unknown_types (DioDocument *document, GPtrArray *problems) {
  GHashTable *unknown_types = dio_document_get_structure (document)->unknown_types;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const DioObject *first = NULL;
  DIO_TABLE_FOREACH (name, type, unknown_types) {
    const DioObject *object = find_first (type);
    if (object != NULL)
      g_ptr_array_add (names, name);
    if (object != NULL && (first == NULL || dio_object_compare (object, first) < 0))
      first = object;
  }
  if (first == NULL)
    return;
  g_ptr_array_sort (names, dio_compare_strings);
  g_autofree char *what = names->len > 1
                              ? describe_several (document, names)
                              : describe_one (document, names->pdata[0],
                                              count_objects (unknown_types, names->pdata[0]));
  const DioProject *project = dio_document_get_project (document);
  g_autofree char *missing =
      project != NULL ? g_strjoinv (", ", (GStrv) dio_project_get_missing_modules (project)) : NULL;
  if (missing != NULL && *missing != '\0')
    dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_UNKNOWN_TYPE, first, "Type",
                      _ ("%s. The source of these modules was not found: %s"), what, missing);
  else
    dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_UNKNOWN_TYPE, first, "Type", "%s",
                      what);
}

void dio_document_check_types (DioDocument *document, GPtrArray *problems) {
  add_unknown_types (document, problems);
  for (const char *const *warning = dio_type_sources_get_warnings (document->type_sources);
       *warning != NULL; warning++)
    dio_problems_add (problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, NULL, "", "%s", *warning);
}

GPtrArray *dio_document_list_type_problems (DioDocument *document) {
  GPtrArray *problems = dio_problems_new ();
  dio_document_check_types (document, problems);
  dio_problems_locate (problems, document);
  return problems;
}
