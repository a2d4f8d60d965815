/* Applies a list of operations, each one undo step, and writes only if all succeed. */
#include "shaders/preview-internal.h"
#include "tool/tool.h"

#include "edits/edits-internal.h"
#include "edits/files-internal.h"
#include "edits/nap-internal.h"
#include "render/effects-internal.h"
#include "structure/audience-internal.h"

static char *join_words (char **words, guint length) {
  GString *text = g_string_new (words[0]);
  for (guint i = 1; i < length; i++)
    g_string_append (g_string_append_c (text, ' '), words[i]);
  return g_string_free (text, FALSE);
}

/* Problems count as the same by their object and property, since IDs and paths may change. */
static gboolean share_a_place (gconstpointer a, gconstpointer b) {
  const DioProblem *first = a, *second = b;
  return first->object == second->object && first->kind == second->kind &&
         g_str_equal (first->property, second->property);
}

static guint hash_place (gconstpointer problem) {
  return g_direct_hash (((const DioProblem *) problem)->object) ^
         g_str_hash (((const DioProblem *) problem)->property);
}

/* An edit names the component whose link it has broken, and a check the override with the text. */
static gboolean is_known_override (GHashTable *places, const DioProblem *problem) {
  g_autoptr (DioOverride) override =
      problem->kind == DIO_PROBLEM_BROKEN_LINK ? dio_override_new (problem->object) : NULL;
  return override != NULL &&
         g_hash_table_contains (places, &(DioProblem){ .kind = problem->kind,
                                                       .object = override->component,
                                                       .property = override->property });
}

/* An edit may leave a file that does not load, as a step on the way, but never in silence. */
static void warn_of_new_errors (DioDocument *document, const GPtrArray *known) {
  g_autoptr (GHashTable) places = g_hash_table_new (hash_place, share_a_place);
  for (guint i = 0; i < known->len; i++)
    g_hash_table_add (places, known->pdata[i]);
  g_autoptr (GPtrArray) problems = dio_tool_list_all_problems (document, FALSE, FALSE);
  for (guint i = problems->len; i-- > 0;) {
    DioProblem *problem = problems->pdata[i];
    const gboolean stops_a_load = problem->severity == DIO_SEVERITY_ERROR ||
                                  problem->kind == DIO_PROBLEM_NAP ||
                                  problem->kind == DIO_PROBLEM_NAP_UNFINISHED;
    if (stops_a_load && !g_hash_table_contains (places, problem) &&
        !is_known_override (places, problem))
      problem->severity = DIO_SEVERITY_WARNING;
    else
      g_ptr_array_remove_index (problems, i);
  }
  dio_tool_print_problems (problems, document);
}

/* Whether any scene shows a light, which is much cheaper to know than what one scene has. */
static gboolean has_light (const DioDocument *document) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (dio_object_is_a (object, DIO_LIGHT_TYPE_NAME) && dio_object_get_owner (object) != NULL &&
        dio_template_count_instances (dio_object_get_owner (object)) > 0)
      return TRUE;
  return FALSE;
}

static gboolean has_default_sun (DioDocument *document, DioObject *chosen) {
  if (!has_light (document))
    return TRUE;
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (document);
  g_autoptr (DioScene) scene = scenes->len > 1 ? dio_scene_new (document, chosen) : NULL;
  DioInstance lamp;
  return scene != NULL && dio_scene_get_sunlight (scene, &lamp) == DIO_SUNLIGHT_DEFAULT;
}

/* NAP has no such sun. */
static void warn_if_sun_is_out (DioDocument *document, DioObject *chosen) {
  if (dio_document_get_audience (document) == DIO_AUDIENCE_NAP || !has_light (document))
    return;
  g_autoptr (DioScene) scene = dio_scene_new (document, chosen);
  DioInstance lamp;
  if (dio_scene_get_sunlight (scene, &lamp) != DIO_SUNLIGHT_PUT_OUT)
    return;
  dio_object_add_note (dio_instance_get_object (scene, lamp), DIO_KEEP_DEFAULT_LIGHT,
                       _ ("this light has put out the default sun; set this to true to keep both"));
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  dio_tool_print_problems (notes, document);
}

/* Beyond NAP, commands still write its form where it has one, but a value is set as it is typed. */
static DioGuardMode choose_guard (const DioToolOperation *operation, gboolean beyond_nap) {
  if (!beyond_nap)
    return DIO_GUARD_ON;
  return g_str_equal (operation->name, "set") ? DIO_GUARD_OFF : DIO_GUARD_LENIENT;
}

static void clear_context (DioOperationContext *context) {
  g_clear_pointer (&context->instances, dio_scene_free);
  g_string_free (context->losses, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioOperationContext, clear_context)

static gboolean run_all (DioDocument *document, DioObject *scene, char **words, guint length,
                         gboolean beyond_nap) {
  g_autoptr (GArray) positions = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);
  g_autoptr (GPtrArray) known =
      length > 0 ? dio_tool_list_all_problems (document, FALSE, FALSE) : NULL;
  g_auto (DioOperationContext) context = { document, scene, positions,
                                           .losses = g_string_new (NULL) };
  const gboolean had_sun = length > 0 && has_default_sun (document, scene);
  for (guint at = 0; at < length;) {
    const DioToolOperation *operation = dio_operation_find (words[at]);
    g_autoptr (GError) error = NULL;
    g_autofree char *text = join_words (words + at, operation->n_arguments + 1);
    /* The same script gives the same bytes, and another one other IDs. */
    dio_document_seed_ids (document, text);
    dio_document_set_guard (document, choose_guard (operation, beyond_nap),
                            _ ("pass --beyond-nap"));
    if (!dio_operation_run (operation, &context, words + at + 1, &error)) {
      g_prefix_error (&error, "%s: ", text);
      return dio_tool_report (document, context.subject, context.property, error->message);
    }
    g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
    dio_tool_print_problems (notes, document);
    if (notes->len > 0)
      fputs (context.losses->str, stderr);
    g_string_truncate (context.losses, 0);
    g_ptr_array_extend_and_steal (known, g_steal_pointer (&notes));
    at += operation->n_arguments + 1;
  }
  if (dio_document_is_modified (document))
    warn_of_new_errors (document, known);
  if (had_sun && (scene == NULL || dio_object_is_alive (scene)))
    warn_if_sun_is_out (document, scene);
  return TRUE;
}

static gboolean save (DioDocument *document, const char *output) {
  g_autoptr (GError) error = NULL;
  if (output != NULL                        ? !dio_edit_save_as (document, output, &error)
      : dio_document_is_modified (document) ? !dio_document_save (document, NULL, &error)
                                            : !dio_document_store_preview (document, &error))
    return dio_tool_report (document, NULL, NULL, error->message);
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  dio_tool_print_problems (notes, document);
  return TRUE;
}

/* A wrong call is found before any file is read. */
static void check_operations (char **words, guint length) {
  for (guint at = 0; at < length;) {
    const DioToolOperation *operation = dio_operation_find (words[at]);
    if (operation == NULL)
      dio_tool_refuse_call (_ ("unknown operation “%s”"), words[at]);
    at += operation->n_arguments + 1;
    if (at > length)
      dio_tool_refuse_call (_ ("“%s” needs %s"), operation->name, operation->arguments);
  }
}

static char *describe_operations (void) {
  GString *text = g_string_new (_ ("Operations:"));
  for (const DioToolOperation *operation = dio_operations; operation->name != NULL; operation++)
    g_string_append_printf (text, "\n  %s %s\n      %s", operation->name, operation->arguments,
                            _ (operation->summary));
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

int dio_command_edit (int argc, char **argv) {
  g_autofree char *output = NULL;
  gboolean beyond_nap = FALSE;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write here instead of in place"),
      N_ ("OUT") },
    { "beyond-nap", 0, 0, G_OPTION_ARG_NONE, &beyond_nap,
      N_ ("In a file for NAP, allow what NAP cannot express") },
    { 0 },
  };
  g_autofree char *description = describe_operations ();
  dio_tool_parse (&(DioCommand){ _ ("FILE [OPERATION]…"), options, 1, G_MAXUINT, description },
                  &argc, &argv);
  check_operations (argv + 2, argc - 2);
  g_autoptr (DioDocument) document = dio_tool_open (argv[1]);
  DioObject *named;
  if (document == NULL || !dio_tool_find_scene (document, &named))
    return DIO_EXIT_BAD_INPUT;
  /* From here on they follow renames. */
  dio_document_get_preview (document);
  g_autoptr (DioObject) scene = named != NULL ? dio_object_ref (named) : NULL;
  if (run_all (document, scene, argv + 2, argc - 2, beyond_nap) && save (document, output))
    return DIO_EXIT_SUCCESS;
  dio_document_put_files_back (document);
  return DIO_EXIT_BAD_INPUT;
}
