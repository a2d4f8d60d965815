#include "document/batch-private.h"
#include "document/borrowed-private.h"

#include <glib/gi18n-lib.h>

/* The nearest ID that a person gave, since an entry has none and an override's is generated. */
static char *describe_subject (const DioObject *object, const char *property) {
  const DioObject *named = object;
  while (named != NULL && (*named->data->id == '\0' || named->role == DIO_ROLE_VALUE))
    named = dio_object_get_owner (named);
  const char *name = named != NULL ? named->data->id : object->data->type_name;
  g_autofree char *borrowed = NULL;
  if (dio_object_get_library_file (object) != NULL) {
    g_autofree char *file = g_filename_display_basename (dio_object_get_library_file (object));
    /* Translators: an object's ID, then the name of the file that it comes from. */
    name = borrowed = g_strdup_printf (_ ("%s of %s"), name, file);
  }
  if (*property == '\0' || object->role == DIO_ROLE_VALUE)
    return g_strdup (name);
  if (*name == '\0')
    return g_strdup (property);
  /* Translators: an object's ID, then a property of it. */
  return g_strdup_printf (_ ("%s, %s"), name, property);
}

DioProblem *dio_problem_new (DioSeverity severity, DioProblemKind kind, const DioObject *object,
                             const char *property, const char *cause) {
  DioProblem *problem = g_new (DioProblem, 1);
  *problem = (DioProblem){ .severity = severity, .kind = kind, .line = 1, .column = 1 };
  problem->cause = g_strdup (cause);
  problem->property = g_strdup (property != NULL ? property : "");
  problem->object = object != NULL ? dio_object_ref ((DioObject *) object) : NULL;
  g_autofree char *subject = object != NULL ? describe_subject (object, problem->property) : NULL;
  /* Translators: what a problem is about, then its cause. */
  problem->message = subject != NULL && *subject != '\0'
                         ? g_strdup_printf (_ ("%s: %s"), subject, cause)
                         : g_strdup (cause);
  return problem;
}

DioProblem *dio_problem_copy (const DioProblem *problem) {
  DioProblem *copy = g_memdup2 (problem, sizeof *problem);
  copy->message = g_strdup (problem->message);
  copy->cause = g_strdup (problem->cause);
  copy->property = g_strdup (problem->property);
  if (copy->object != NULL)
    dio_object_ref (copy->object);
  return copy;
}

void dio_problem_free (DioProblem *problem) {
  g_clear_pointer (&problem->object, dio_object_unref);
  g_free (problem->message);
  g_free (problem->cause);
  g_free (problem->property);
  g_free (problem);
}

GPtrArray *dio_problems_new (void) {
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dio_problem_free);
}

DioProblem *dio_problems_add (GPtrArray *problems, DioSeverity severity, DioProblemKind kind,
                              const DioObject *object, const char *property, const char *format,
                              ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  DioProblem *problem = dio_problem_new (severity, kind, object, property, cause);
  g_ptr_array_add (problems, problem);
  return problem;
}

guint dio_problems_count (const GPtrArray *problems, DioSeverity severity) {
  guint count = 0;
  for (guint i = 0; i < problems->len; i++)
    count += ((const DioProblem *) problems->pdata[i])->severity == severity;
  return count;
}

char *dio_format_line (const char *path, guint line, guint column, const char *word,
                       const char *cause) {
  g_autofree char *name = path != NULL ? g_filename_display_name (path) : g_strdup (_ ("Untitled"));
  /* Scripts match the severity, so it is never translated, and a report is always one line. */
  return g_strdelimit (g_strdup_printf ("%s:%u:%u: %s: %s", name, line, column, word, cause),
                       "\r\n\033", ' ');
}

char *dio_format_report (const char *path, guint line, guint column, DioSeverity severity,
                         const char *cause) {
  return dio_format_line (path, line, column, severity == DIO_SEVERITY_ERROR ? "error" : "warning",
                          cause);
}

char *dio_problem_format (const DioProblem *problem, const DioDocument *document) {
  return dio_format_report (document->path, problem->line, problem->column, problem->severity,
                            problem->message);
}

typedef struct {
  GHashTable *pins; /* For each node, the DioHits of its problems, the last in the text first. */
  guint n_left;
  guint line, column;
} Locator;

static void pass_piece (const char *bytes, gsize length, const DioNode *owner, gpointer data) {
  Locator *self = data;
  const char *end = bytes + length;
  GArray *pins = owner != NULL ? g_hash_table_lookup (self->pins, owner) : NULL;
  while (pins != NULL && pins->len > 0 && g_array_index (pins, DioHit, pins->len - 1).at < end) {
    const DioHit pin = g_array_index (pins, DioHit, pins->len - 1);
    g_array_set_size (pins, pins->len - 1);
    dio_scan_advance (bytes, pin.at - bytes, &self->line, &self->column);
    bytes = pin.at;
    DioProblem *problem = pin.payload;
    problem->line = self->line;
    problem->column = self->column;
    self->n_left--;
  }
  dio_scan_advance (bytes, end - bytes, &self->line, &self->column);
}

static gboolean pass_node (DioNode *node, gpointer data) {
  Locator *self = data;
  if (self->n_left == 0)
    return TRUE;
  if (node->n_lists > 0 || g_hash_table_contains (self->pins, node))
    return FALSE;
  dio_node_advance (node, &self->line, &self->column);
  return TRUE;
}

static int compare_problems (gconstpointer a, gconstpointer b) {
  const DioProblem *first = *(const DioProblem *const *) a,
                   *second = *(const DioProblem *const *) b;
  if (first->line != second->line)
    return first->line < second->line ? -1 : 1;
  if (first->column != second->column)
    return first->column < second->column ? -1 : 1;
  return g_strcmp0 (first->message, second->message);
}

static void keep_pins (DioNode *node, const GArray *hits, gpointer pins_by_node) {
  GArray *pins = g_array_sized_new (FALSE, FALSE, sizeof (DioHit), hits->len);
  for (guint i = hits->len; i-- > 0;)
    g_array_append_val (pins, g_array_index (hits, DioHit, i));
  g_hash_table_insert (pins_by_node, node, pins);
}

void dio_problems_locate (GPtrArray *problems, const DioDocument *document) {
  g_autoptr (GHashTable) pins_by_node =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (DioBatch) batch = dio_batch_new (NULL);
  Locator locator = { pins_by_node, .line = 1, .column = 1 };
  DIO_POINTER_FOREACH (DioProblem, problem, problems) {
    /* A borrowed object has no place in the text but that of its library. */
    const DioObject *library = dio_object_get_library (problem->object);
    const DioObject *object = library != NULL ? library : problem->object;
    if (!dio_object_is_alive (object))
      continue;
    dio_batch_add (batch, object, library != NULL ? "" : problem->property, problem);
    locator.n_left++;
  }
  dio_batch_find (batch, keep_pins, pins_by_node);
  if (locator.n_left > 0)
    dio_node_emit (document->root, pass_piece, pass_node, &locator);
  g_ptr_array_sort (problems, compare_problems);
}

GPtrArray *dio_document_take_notes (DioDocument *document) {
  GPtrArray *notes = document->notes;
  document->notes = dio_problems_new ();
  dio_problems_locate (notes, document);
  return notes;
}

char *dio_document_format_error (const DioDocument *document, const DioObject *object,
                                 const char *property, const char *cause) {
  g_autoptr (GPtrArray) problems = dio_problems_new ();
  const DioProblem *problem = dio_problems_add (problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER,
                                                object, property, "%s", cause);
  dio_problems_locate (problems, document);
  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  return dio_format_report (document->path, problem->line, problem->column, DIO_SEVERITY_ERROR,
                            valid);
}
