/* Reads, checks and writes diorama-types.json. */
#include "project/project-private.h"
#include "types/builtin-private.h"
#include "types/text-file-private.h"

#include <glib/gi18n-lib.h>

/* Version 1 has only “Types”. */
#define NEWEST_VERSION 2

static gboolean needs_version_2 (const DioValue *file) {
  for (DioSection i = 0; i < DIO_N_SECTIONS; i++)
    if (dio_value_get_member (file, dio_section_names[i]) != NULL)
      return TRUE;
  return dio_value_get_member (file, DIO_SOURCE_FOLDERS_MEMBER) != NULL;
}

DioValue *dio_types_file_read (const char *folder, GError **error) {
  g_autofree char *path = g_build_filename (folder, DIO_TYPES_FILE_NAME, NULL);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return dio_value_parse ("{\"Version\": 1, \"Types\": {}}", NULL);
  g_autoptr (DioValue) file = dio_value_read_file (path, error);
  if (file == NULL)
    return NULL;
  const double version = dio_value_get_number (dio_value_get_member (file, "Version"));
  if (version > NEWEST_VERSION)
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX,
                         _ ("it is from a later version of Diorama"));
  else if (version < NEWEST_VERSION && !needs_version_2 (file) &&
           !cJSON_IsObject (dio_value_get_member (file, "Types")))
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX, _ ("it has no “Types” object"));
  else
    return g_steal_pointer (&file);
  return NULL;
}

gboolean dio_types_file_write (const char *folder, DioValue *file, GError **error) {
  if (needs_version_2 (file))
    dio_value_set_member (file, "Version", dio_value_new_int (NEWEST_VERSION));
  g_autofree char *path = g_build_filename (folder, DIO_TYPES_FILE_NAME, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  dio_value_print (file, &(DioTextStyle){ "\n", "    ", "" }, text);
  return g_file_set_contents (path, g_string_append_c (text, '\n')->str, -1, error);
}

DioValue *dio_types_file_get_section (DioValue *file, const char *name) {
  if (!cJSON_IsObject (dio_value_get_member (file, name)))
    dio_value_set_member (file, name, dio_value_new_struct ());
  return dio_value_get_child (file, name);
}

char *dio_types_file_describe_trouble (const char *name, const GError *error) {
  return g_strdup_printf (_ ("%s is not used: %s"), name, error->message);
}

typedef struct {
  const char *name;
  DioLayer *const *layers;
  GPtrArray *warnings;
} Checker;

G_GNUC_PRINTF (3, 4)
static void warn (const Checker *self, const char *place, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->warnings, g_strdup_printf ("%s: %s: %s", self->name, place, cause));
}

static void check_keys (const Checker *self, const char *place, const DioValue *value,
                        const char *const *keys) {
  DIO_VALUE_FOREACH (item, value)
    if (!g_strv_contains (keys, item->string))
      warn (self, place, _ ("“%s” means nothing here, and is ignored"), item->string);
}

static gboolean check_struct (const Checker *self, const char *place, const DioValue *value) {
  if (value != NULL && !cJSON_IsObject (value))
    warn (self, place, _ ("this is ignored, since it is no JSON object"));
  return cJSON_IsObject (value);
}

static void check_name (const Checker *self, const char *place, DioSection section,
                        const char *name) {
  const gboolean is_registered = section == DIO_SECTION_CLASSES &&
                                 (dio_type_name_is_root (name) || dio_type_find (name) != NULL);
  if (name != NULL && !is_registered && dio_layers_find (self->layers, section, name) == NULL)
    warn (self, place, _ ("“%s” is not defined in “%s”"), name, dio_section_names[section]);
}

static void check_members (const Checker *self, const char *place, const DioValue *owner);

static void check_member (const Checker *self, const char *place, const DioValue *member) {
  check_keys (self, place, member,
              DIO_NAMES ("Kind", "Of", "Choices", "Members", "Array", "Required", "ReadOnly",
                         "Advanced", "Optional", "Default", "Label", "Description", "Minimum",
                         "Maximum", "OlderNames", "Means", "Links"));
  const char *kind = dio_value_get_text (member, "Kind");
  const char *of = dio_value_find_text (member, "Of");
  const gboolean is_enum = g_str_equal (kind, "enum"), is_struct = g_str_equal (kind, "struct");
  if (!dio_member_kind_exists (kind))
    warn (self, place, _ ("there is no kind “%s”, so it takes any JSON"), kind);
  else if ((is_enum || is_struct) && of == NULL &&
           dio_value_get_member (member, is_enum ? "Choices" : "Members") == NULL)
    warn (self, place, _ ("it needs “Of” or “%s”"), is_enum ? "Choices" : "Members");
  else if (!g_str_equal (kind, "file"))
    check_name (self, place,
                is_enum     ? DIO_SECTION_ENUMS
                : is_struct ? DIO_SECTION_STRUCTS
                            : DIO_SECTION_CLASSES,
                of);
  if (dio_value_get_member (member, "Means") != NULL && dio_member_get_meaning (member) == 0)
    warn (self, place, _ ("a member of the kind “%s” cannot mean “%s”"), kind,
          dio_value_get_text (member, "Means"));
  check_members (self, place, member);
}

static void check_members (const Checker *self, const char *place, const DioValue *owner) {
  const DioValue *members = dio_value_get_member (owner, "Members");
  g_autofree char *list = g_strconcat (place, "/Members", NULL);
  DIO_VALUE_FOREACH (member, check_struct (self, list, members) ? members : NULL) {
    g_autofree char *inner = g_strconcat (list, "/", member->string, NULL);
    if (check_struct (self, inner, member))
      check_member (self, inner, member);
  }
}

static void check_definition (const Checker *self, DioSection section, const DioValue *definition) {
  g_autofree char *place = g_strconcat (dio_section_names[section], "/", definition->string, NULL);
  if (!check_struct (self, place, definition))
    return;
  check_keys (self, place, definition,
              DIO_NAMES ("Base", "Members", "Module", "Abstract", "Embedded", "Unverified",
                         "Treated", "Label", "Description", "Category", "Icon"));
  const char *base = dio_value_find_text (definition, "Base");
  check_name (self, place, section, base);
  for (guint i = 0; base != NULL && i < 64 && !g_str_equal (base, definition->string); i++)
    base = dio_value_find_text (dio_layers_find (self->layers, section, base), "Base");
  if (g_strcmp0 (base, definition->string) == 0)
    warn (self, place, _ ("it is its own base"));
  check_members (self, place, definition);
}

void dio_types_file_check (const DioValue *file, const char *name, DioLayer *const *layers,
                           GPtrArray *warnings) {
  const Checker self = { name, layers, warnings };
  for (DioSection i = 0; i < DIO_N_SECTIONS; i++) {
    const DioValue *section = dio_value_get_member (file, dio_section_names[i]);
    if (check_struct (&self, dio_section_names[i], section) && i != DIO_SECTION_ENUMS)
      DIO_VALUE_FOREACH (definition, section)
        check_definition (&self, i, definition);
  }
}
