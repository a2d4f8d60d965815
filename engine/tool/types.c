#include "structure/unknown-internal.h"
#include "tool/tool.h"
#include "types/type-set-internal.h"

char *dio_tool_describe_kind (const DioProperty *property) {
  static const char *const names[] = {
    [DIO_KIND_ANY] = "any",
    [DIO_KIND_BOOL] = "bool",
    [DIO_KIND_INT] = "int",
    [DIO_KIND_FLOAT] = "float",
    [DIO_KIND_STRING] = "string",
    [DIO_KIND_FILE] = "file",
    [DIO_KIND_ENUM] = "enum",
    [DIO_KIND_VECTOR] = "vec",
    [DIO_KIND_IVECTOR] = "ivec",
    [DIO_KIND_COLOR] = "color",
    [DIO_KIND_STRUCT] = "struct",
    [DIO_KIND_EMBEDDED] = "embedded",
    [DIO_KIND_RESOURCE] = "pointer",
    [DIO_KIND_COMPONENT] = "component link",
    [DIO_KIND_ENTITY] = "entity link",
  };
  const gboolean is_matrix = property->kind == DIO_KIND_STRUCT && property->length > 0;
  const gboolean is_double = property->kind == DIO_KIND_FLOAT && property->bits == 64;
  GString *text = g_string_new (is_matrix ? "mat" : is_double ? "double" : names[property->kind]);
  if (property->kind == DIO_KIND_INT && (property->flags & DIO_PROPERTY_UNSIGNED) != 0)
    g_string_prepend_c (text, 'u');
  if (property->kind == DIO_KIND_INT && property->bits > 0)
    g_string_append_printf (text, "%u", (guint) property->bits);
  if (property->length > 0)
    g_string_append_printf (text, "%u", property->length);
  if ((property->flags & DIO_PROPERTY_ARRAY) != 0)
    g_string_append (text, "[]");
  if (property->target != NULL)
    g_string_append_printf (text, " → %s", property->target);
  g_autofree char *choices =
      property->kind == DIO_KIND_ENUM ? g_strjoinv ("|", (GStrv) property->choices) : NULL;
  if (choices != NULL)
    g_string_append_printf (text, " (%s)", choices);
  return g_string_free (text, FALSE);
}

static void print_property (const DioProperty *property, int indent) {
  g_autofree char *kind = dio_tool_describe_kind (property);
  printf ("%*s%s: %s", indent, "", property->name, kind);
  if (property->kind > DIO_KIND_ANY && property->kind < DIO_KIND_STRUCT &&
      (property->flags & DIO_PROPERTY_ARRAY) == 0) {
    g_autoptr (DioValue) initial = dio_property_new_value (property);
    g_autofree char *json = dio_value_to_json (initial);
    printf (" = %s", json);
  }
  if ((property->flags & DIO_PROPERTY_REQUIRED) != 0)
    printf (", %s", _ ("required"));
  if (property->blurb != NULL)
    printf ("  # %s", dio_property_get_blurb (property));
  putchar ('\n');
  for (const DioProperty *member = property->members; member != NULL && member->name != NULL;
       member++)
    print_property (member, indent + 2);
}

static int compare_names (gconstpointer a, gconstpointer b) {
  return g_strcmp0 ((*(const DioType *const *) a)->name, (*(const DioType *const *) b)->name);
}

static void print_fact (const char *what, const char *value) {
  if (value != NULL)
    printf ("  (%s %s)\n", what, value);
}

static void print_types (const DioType *const *listed, guint length) {
  g_autofree const DioType **types = g_memdup2 (listed, length * sizeof *listed);
  qsort (types, length, sizeof *types, compare_names);
  for (guint i = 0; i < length; i++) {
    if ((types[i]->flags & DIO_TYPE_ABSTRACT) != 0)
      continue;
    printf ("%s%s%s\n", types[i]->name, types[i]->blurb != NULL ? "  # " : "",
            dio_type_get_blurb (types[i]));
    const DioType *behavior = dio_type_get_behavior (types[i]);
    print_fact (_ ("is a"), types[i]->base);
    print_fact (_ ("acts as"), behavior != NULL ? behavior->name : NULL);
    print_fact (_ ("in the module"), dio_type_get_module (types[i]));
    print_fact (_ ("learned from"), dio_type_get_source (types[i]));
    for (const char *const *name = types[i]->requires; *name != NULL; name++)
      print_fact (_ ("requires"), *name);
    guint n_properties = 0;
    const DioProperty *const *properties = dio_type_get_properties (types[i], &n_properties);
    for (guint j = 0; j < n_properties; j++)
      print_property (properties[j], 2);
  }
}

int dio_command_types (int argc, char **argv) {
  gboolean as_schema = FALSE, as_markdown = FALSE;
  const GOptionEntry options[] = {
    { "schema", 0, 0, G_OPTION_ARG_NONE, &as_schema, N_ ("Print a JSON Schema of data files") },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &as_markdown, N_ ("Print a reference in Markdown") },
    { 0 },
  };
  const char *description = _ ("With FILE, also the types that its project defines.");
  dio_tool_parse (&(DioCommand){ N_ ("[FILE]"), options, 0, 1, description }, &argc, &argv);
  g_autoptr (DioDocument) document = argc > 1 ? dio_tool_open (argv[1]) : dio_document_new ();
  if (document == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GPtrArray) problems = dio_document_list_type_problems (document);
  dio_tool_print_problems (problems, document);
  guint length = 0;
  const DioType *const *types = dio_document_list_types (document, &length);
  if (as_schema)
    dio_tool_print_json (dio_tool_build_schema (types, length));
  else if (as_markdown)
    dio_tool_print_reference (types, length);
  else
    print_types (types, length);
  return DIO_EXIT_SUCCESS;
}
