/* The component reference of the manual, from the type descriptions. */
#include "tool/tool.h"
#include "types/type-set-internal.h"

static const char *get_category (const DioType *type) {
  return type->category != NULL ? type->category : "Other";
}

static int compare_types (gconstpointer first, gconstpointer second) {
  const DioType *a = *(const DioType *const *) first, *b = *(const DioType *const *) second;
  const int order = strcmp (get_category (a), get_category (b));
  return order != 0 ? order : strcmp (a->name, b->name);
}

static void print_cell (const char *text) {
  g_autoptr (GString) cell = g_string_new (text);
  g_string_replace (cell, "|", " \\| ", 0);
  g_string_replace (cell, "\n", " ", 0);
  printf (" %s |", cell->str);
}

static char *describe_default (const DioProperty *property) {
  if (property->kind >= DIO_KIND_STRUCT || property->kind == DIO_KIND_ANY ||
      (property->flags & DIO_PROPERTY_ARRAY) != 0)
    return NULL;
  g_autoptr (DioValue) initial = dio_property_new_value (property);
  if (property->kind < DIO_KIND_VECTOR)
    return dio_value_to_json (initial);
  const DioValue *numbers =
      property->kind == DIO_KIND_COLOR ? dio_value_get_first (initial) : initial;
  GString *text = g_string_new (NULL);
  DIO_VALUE_FOREACH (number, numbers) {
    g_autofree char *json = dio_value_to_json (number);
    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", json);
  }
  return g_string_free (text, FALSE);
}

static char *describe_values (const DioProperty *property) {
  g_autofree char *kind = dio_tool_describe_kind (property);
  GString *text = g_string_new (kind);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  const gboolean ranged = (property->flags & DIO_PROPERTY_RANGED) != 0;
  if (ranged && property->minimum > G_MININT32)
    g_string_append_printf (text, " from %s",
                            g_ascii_formatd (number, sizeof number, "%.7g", property->minimum));
  if (ranged && property->maximum < G_MAXINT32)
    g_string_append_printf (text, " to %s",
                            g_ascii_formatd (number, sizeof number, "%.7g", property->maximum));
  if (property->unit != NULL)
    g_string_append_printf (text, " (%s)", property->unit);
  if ((property->flags & DIO_PROPERTY_REQUIRED) != 0)
    g_string_append (text, ", required");
  if ((property->flags & DIO_PROPERTY_NOT_NAP) != 0)
    g_string_append (text, ", not in NAP");
  return g_string_free (text, FALSE);
}

static void print_property (const DioProperty *property, const char *outer) {
  g_autofree char *path = dio_property_path_append (outer, property->name);
  g_autofree char *values = describe_values (property);
  g_autofree char *initial = describe_default (property);
  printf ("| `%s` |", path);
  print_cell (values);
  print_cell (initial);
  print_cell (property->blurb);
  putchar ('\n');
  g_autofree char *inner =
      g_strconcat (path, (property->flags & DIO_PROPERTY_ARRAY) != 0 ? "/N" : "", NULL);
  for (const DioProperty *it = property->members; it != NULL && it->name != NULL; it++)
    print_property (it, inner);
}

static void print_type (const DioType *type) {
  printf ("\n### %s\n\n", type->name);
  if (type->label != NULL)
    printf ("**%s**, a", type->label);
  else
    putchar ('A');
  printf (" %s", type->role == DIO_ROLE_COMPONENT ? "component" : "resource");
  if (type->base != NULL)
    printf (" derived from `%s`", type->base);
  putchar ('.');
  if (type->blurb != NULL)
    printf (" %s%s", type->blurb, g_str_has_suffix (type->blurb, ".") ? "" : ".");
  for (const char *const *name = type->requires; *name != NULL; name++)
    printf (" Requires `%s`.", *name);
  putchar ('\n');
  guint length;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  if (length > 0)
    puts ("\n| Property | Values | Default | Meaning |\n|---|---|---|---|");
  for (guint i = 0; i < length; i++)
    print_property (properties[i], "");
}

void dio_tool_print_reference (const DioType *const *listed, guint length) {
  g_autoptr (GPtrArray) types = g_ptr_array_new ();
  for (guint i = 0; i < length; i++)
    if ((listed[i]->flags & DIO_TYPE_ABSTRACT) == 0 && listed[i]->role <= DIO_ROLE_COMPONENT &&
        (!dio_type_is_described (listed[i]) || dio_type_find (listed[i]->name) != listed[i]))
      g_ptr_array_add (types, (gpointer) listed[i]);
  g_ptr_array_sort (types, compare_types);
  puts ("# Components and resources\n\nPrinted by `diorama-tool types --markdown`. "
        "`diorama-tool types` also lists\n[those of NAP's types](types.md) that are only edited "
        "here.");
  for (guint i = 0; i < types->len; i++) {
    const char *category = get_category (types->pdata[i]);
    if (i == 0 || !g_str_equal (category, get_category (types->pdata[i - 1])))
      printf ("\n## %s\n", category);
    print_type (types->pdata[i]);
  }
}
