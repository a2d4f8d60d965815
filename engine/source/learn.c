/* Reads the files, and writes a definition for each registered type that data can hold. */
#include "source/source-private.h"

#include "types/workers-private.h"

#define FILES_PER_CHUNK 8
#define MAX_TOTAL_TOKENS 5000000

typedef struct {
  DioCppFile *files; /* The last is the prelude. */
  guint length;
  gint n_tokens; /* So far. */
} FileList;

static void read_file (FileList *list, DioCppFile *file) {
  if (file->entry == NULL) {
    file->text = g_strjoinv ("", (char **) dio_cpp_prelude);
    file->length = strlen (file->text);
  } else if (g_atomic_int_get (&list->n_tokens) > MAX_TOTAL_TOKENS) {
    file->problem = g_strdup (_ ("It is not read: the files before it declare too much"));
  } else {
    file->text = dio_source_read (file->entry, &file->length, &file->problem);
  }
  if (file->text != NULL)
    g_atomic_int_add (&list->n_tokens, (gint) dio_cpp_tokenize (file));
}

static void read_chunk (guint chunk, gpointer data) {
  FileList *list = data;
  for (guint i = chunk * FILES_PER_CHUNK; i < MIN ((chunk + 1) * FILES_PER_CHUNK, list->length);
       i++)
    read_file (list, &list->files[i]);
}

/* Much of a module may be other people's code, in which nothing is lost. */
static gboolean matters (const DioCppFile *file) {
  return file->text == NULL || strstr (file->text, "RTTI_") != NULL ||
         strstr (file->text, "namespace nap") != NULL || strstr (file->text, "nap::") != NULL;
}

static void read_source (DioCppReader *reader, FileList list) {
  dio_run_chunks (0, (list.length + FILES_PER_CHUNK - 1) / FILES_PER_CHUNK, read_chunk, &list);
  dio_cpp_expand_macros (list.files, list.length, reader->texts);
  for (DioCppFile *file = list.files; file < list.files + list.length; file++) {
    if (file->tokens != NULL)
      dio_cpp_read_declarations (reader, file);
    if (file->problem != NULL && file->entry != NULL && matters (file))
      dio_source_warn (reader->warnings, file->entry->path,
                       file->text != NULL ? dio_cpp_file_get_line (file, file->problem_at) : 0,
                       "%s", file->problem);
  }
  dio_cpp_link (reader, list.files, list.length);
}

static gboolean is_abstract (const DioRegistration *registration) {
  const DioCppSymbol *symbol = registration->type->symbol;
  if (registration->has_constructor || registration->is_base || symbol->has_pure_function)
    return !registration->has_constructor;
  /* A service may make it, which no registration shows. */
  for (const DioCppConstructor *each = symbol->constructors; each != NULL; each = each->next)
    if (dio_cpp_takes_service (each->parameters))
      return FALSE;
  return TRUE;
}

static gboolean is_class (DioCppReader *reader, const DioRegistration *registration) {
  DioCppType *type = registration->type;
  if (type == NULL || registration->is_enum)
    return FALSE;
  const gboolean may_be_loaded = !registration->is_struct &&
                                 !dio_cpp_is_runtime_name (type->name) &&
                                 (registration->is_loadable || !registration->has_constructor);
  if (type->symbol == NULL || type->symbol->kind != DIO_CPP_CLASS) {
    if (may_be_loaded && type->known == NULL)
      DIO_CPP_WARN (reader, registration, _ ("%s is left out: its declaration was not found"),
                    registration->name);
    return FALSE;
  }
  const DioCppLineage lineage = dio_cpp_get_lineage (reader, type);
  if (lineage == DIO_LINEAGE_BROKEN)
    DIO_CPP_WARN (reader, registration,
                  _ ("%s is left out: its bases lead in a circle, or too far"), registration->name);
  return lineage == DIO_LINEAGE_OBJECT || (lineage == DIO_LINEAGE_UNSURE && may_be_loaded);
}

static void set_text (DioCppReader *reader, DioValue *definition, const char *key,
                      const char *text) {
  if (text != NULL && *text != '\0')
    dio_value_set_text (definition, key, dio_cpp_keep (reader, text));
}

static DioValue *define_class (DioCppReader *reader, const DioRegistration *registration,
                               GPtrArray *used) {
  DioValue *definition = dio_value_new_struct ();
  const DioCppSymbol *symbol = registration->type->symbol;
  const DioSourceEntry *entry = registration->file->entry;
  const DioCppType *base =
      dio_cpp_skip_unregistered (reader, dio_cpp_get_main_base (reader, registration->type));
  if (base != NULL)
    set_text (reader, definition, "Base",
              g_str_equal (base->name, "nap::rtti::Object") ? NULL : dio_cpp_get_data_name (base));
  set_text (reader, definition, "Module", entry->module);
  if (is_abstract (registration))
    dio_value_set_member (definition, "Abstract", dio_value_new_bool (TRUE));
  const char *description = dio_cpp_evaluate_text (
      reader, dio_registration_get_context (reader, registration), registration->description);
  g_autofree char *comment =
      description == NULL ? dio_cpp_describe_class (symbol->file, symbol->declaration) : NULL;
  set_text (reader, definition, "Description", description != NULL ? description : comment);
  g_autofree char *source = g_strdup_printf ("%s:%u", entry->path, registration->line);
  set_text (reader, definition, "Source", source);
  dio_value_set_member (definition, "Members",
                        dio_cpp_describe_members (reader, registration, used));
  return definition;
}

static DioValue *define_struct (DioCppReader *reader, const DioRegistration *registration,
                                GPtrArray *used) {
  DioValue *definition = dio_value_new_struct ();
  const DioCppSymbol *symbol = registration->type->symbol;
  /* Without RTTI_ENABLE, NAP does not know of a base. */
  DioCppType *base =
      symbol != NULL && symbol->has_rtti
          ? dio_cpp_skip_unregistered (reader, dio_cpp_get_main_base (reader, registration->type))
          : NULL;
  if (base != NULL && (base->registration != NULL || base->known != NULL)) {
    set_text (reader, definition, "Base", dio_cpp_get_data_name (base));
    dio_cpp_use (base, used);
  }
  dio_value_set_member (definition, "Members",
                        dio_cpp_describe_members (reader, registration, used));
  return definition;
}

static DioValue *define_enum (DioCppReader *reader, const DioRegistration *registration) {
  DioValue *definition = dio_value_new_struct ();
  for (const DioRegistered *entry = registration->entries; entry != NULL; entry = entry->next) {
    dio_cpp_begin_question (reader);
    const DioToken *enumerator;
    const char *name = dio_registration_read_choice (reader, registration, entry, &enumerator);
    if (name == NULL) {
      dio_source_warn (reader->warnings, registration->file->entry->path, entry->line,
                       _ ("A value of %s is left out: its name could not be worked out"),
                       registration->name);
    } else if (dio_value_find_member (definition, name) == NULL) {
      g_autofree char *text = g_strndup (enumerator->text, MIN (enumerator->length, 200));
      set_text (reader, definition, name, text);
    }
  }
  return definition;
}

static DioValue *define_all (DioCppReader *reader) {
  DioValue *classes = dio_value_new_struct (), *structs = dio_value_new_struct ();
  DioValue *enums = dio_value_new_struct (), *definitions = dio_value_new_struct ();
  g_autoptr (GPtrArray) used = g_ptr_array_new ();
  /* The names differ, so they are added without a search. */
  DIO_POINTER_FOREACH (const DioRegistration, registration, reader->registrations) {
    dio_cpp_begin_question (reader);
    if (is_class (reader, registration) && !g_str_equal (registration->name, "nap::rtti::Object"))
      cJSON_AddItemToObject (classes, registration->name,
                             define_class (reader, registration, used));
  }
  for (guint i = 0; i < used->len; i++) {
    const DioRegistration *registration = ((const DioCppType *) used->pdata[i])->registration;
    dio_cpp_begin_question (reader);
    if (registration->is_enum)
      cJSON_AddItemToObject (enums, registration->name, define_enum (reader, registration));
    else
      cJSON_AddItemToObject (structs, registration->name,
                             define_struct (reader, registration, used));
  }
  dio_value_set_member (definitions, "Version", dio_value_new_int (2));
  dio_value_set_member (definitions, "Classes", classes);
  dio_value_set_member (definitions, "Structs", structs);
  dio_value_set_member (definitions, "Enums", enums);
  return definitions;
}

DioValue *dio_source_learn (const DioSourceFiles *files, const DioValue *known,
                            GPtrArray *warnings) {
  DIO_POINTER_FOREACH (const DioSourceWarning, warning, files->warnings)
    dio_source_warn (warnings, warning->path, 0, "%s", warning->message);
  const FileList list = { g_new0 (DioCppFile, files->entries->len + 1), files->entries->len + 1 };
  for (guint i = 0; i < files->entries->len; i++)
    list.files[i].entry = &g_array_index (files->entries, DioSourceEntry, i);
  DioCppReader reader;
  dio_cpp_reader_init (&reader, known, warnings);
  read_source (&reader, list);
  dio_cpp_resolve_registrations (&reader);
  DioValue *definitions = define_all (&reader);
  dio_cpp_reader_clear (&reader);
  for (guint i = 0; i < list.length; i++)
    dio_cpp_file_clear (&list.files[i]);
  g_free (list.files);
  return definitions;
}
