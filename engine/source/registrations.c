/* Reads NAP's registration macros. */
#include "source/source-private.h"

#define MAX_ENTRIES 2000

gboolean dio_cpp_takes_service (DioTokens parameters) {
  DioTokens first = dio_tokens_read_item (&parameters);
  for (; first.at != first.end && dio_tokens_are_empty (parameters); first.at++)
    if (dio_tokens_peek (&first, 1) == '&')
      return DIO_TOKEN_IS (first.at, "Core") ||
             memmem (first.at->text, first.at->length, "Service", 7) != NULL;
  return FALSE;
}

static void warn (DioCppReader *reader, DioCppFile *file, const DioToken *token,
                  const char *message) {
  dio_source_warn (reader->warnings, file->entry->path, dio_cpp_file_get_line (file, token->offset),
                   "%s", message);
}

/* A bracket that was left open ends at the next of NAP's macros. */
static DioTokens read_arguments (DioTokens *tokens) {
  DioTokens line = { tokens->at, tokens->at };
  if (dio_tokens_peek (tokens, 0) != '(')
    return line;
  for (gint depth = 0; line.end != tokens->end && (depth > 0 || line.end == line.at) &&
                       !DIO_TOKEN_STARTS_WITH (line.end, "RTTI_");
       line.end++)
    depth += (line.end->kind == '(') - (line.end->kind == ')');
  const DioTokens arguments = dio_tokens_read_group (&line);
  tokens->at = line.end;
  return arguments;
}

static void read_entries (DioCppReader *reader, DioCppFile *file, DioRegistration *registration,
                          DioTokens *tokens) {
  DioRegistered **tail = &registration->entries;

  while (tokens->at != tokens->end && !dio_token_begins_registration (tokens->at) &&
         !DIO_TOKEN_IS (tokens->at, "namespace")) {
    const DioToken *word = tokens->at++;
    if (DIO_TOKEN_STARTS_WITH (word, "RTTI_END_"))
      return;
    if (!dio_token_is_capitals (word) || dio_tokens_peek (tokens, 0) != '(')
      continue;
    const DioTokens arguments = read_arguments (tokens);
    const gboolean is_file_link = DIO_TOKEN_IS (word, "RTTI_PROPERTY_FILELINK");
    if (dio_token_ends_with (word, "_CONSTRUCTOR")) {
      registration->has_constructor = TRUE;
      registration->is_loadable |=
          dio_tokens_are_empty (arguments) || dio_cpp_takes_service (arguments);
    } else if (is_file_link || DIO_TOKEN_IS (word, "RTTI_PROPERTY") ||
               DIO_TOKEN_IS (word, "RTTI_ENUM_VALUE")) {
      if (registration->n_entries++ == MAX_ENTRIES)
        warn (reader, file, word, _ ("The registration is read only up to here: it is too long"));
      if (registration->n_entries > MAX_ENTRIES)
        continue;
      *tail = DIO_CPP_NEW (reader, DioRegistered);
      **tail = (DioRegistered){ NULL, arguments, dio_cpp_file_get_line (file, word->offset),
                                is_file_link };
      tail = &(*tail)->next;
    } else if (!dio_token_ends_with (word, "_FUNCTION")) {
      warn (reader, file, word, _ ("What this macro registers could not be read"));
    }
  }
  DIO_CPP_WARN (reader, registration, _ ("The registration of %s does not end"),
                registration->name);
}

void dio_cpp_read_registration (DioCppReader *reader, DioCppFile *file, DioCppSymbol *scope,
                                DioTokens *tokens) {
  const DioToken *word = tokens->at++;
  DioTokens arguments = read_arguments (tokens), spelling = { 0 }, description = { 0 };
  dio_tokens_next_item (&arguments, &spelling);
  dio_tokens_next_item (&arguments, &description);
  if (dio_tokens_are_empty (spelling) || dio_tokens_get_size (spelling) > DIO_CPP_MAX_NAME) {
    warn (reader, file, word, _ ("This registration names no type"));
    return;
  }
  g_autofree char *name = dio_tokens_spell (spelling);
  const gboolean is_base = DIO_TOKEN_IS (word, "RTTI_DEFINE_BASE");
  const gboolean has_constructor = !is_base && !dio_token_ends_with (word, "_CONSTRUCTOR");
  DioRegistration *registration = DIO_CPP_NEW (reader, DioRegistration);
  *registration = (DioRegistration){
    .scope = scope,
    .file = file,
    .line = dio_cpp_file_get_line (file, word->offset),
    .name = dio_cpp_keep (reader, name),
    .spelling = spelling,
    .description = description,
    .is_enum = dio_token_ends_with (word, "_ENUM"),
    .is_struct = memmem (word->text, word->length, "_STRUCT", 7) != NULL,
    .is_base = is_base,
    .has_constructor = has_constructor,
    .is_loadable = has_constructor,
  };
  g_ptr_array_add (reader->registrations, registration);
  if (DIO_TOKEN_STARTS_WITH (word, "RTTI_BEGIN_"))
    read_entries (reader, file, registration, tokens);
}

DioCppContext dio_registration_get_context (DioCppReader *reader,
                                            const DioRegistration *registration) {
  return (DioCppContext){ dio_cpp_get_type (reader, registration->scope), registration->file };
}

static void merge (DioRegistration *first, const DioRegistration *later) {
  if (first->file->entry->module != later->file->entry->module ||
      first->is_enum != later->is_enum || first->n_entries + later->n_entries > MAX_ENTRIES)
    return;
  /* An entry's line counts in its registration's file. */
  if (first->entries == NULL) {
    first->file = later->file;
    first->line = later->line;
    first->entries = later->entries;
  } else if (first->file == later->file && later->entries != NULL) {
    DioRegistered *last = first->entries;
    while (last->next != NULL)
      last = last->next;
    last->next = later->entries;
  }
  first->n_entries += later->n_entries;
  first->has_constructor |= later->has_constructor;
  first->is_loadable |= later->is_loadable;
  if (dio_tokens_are_empty (first->description))
    first->description = later->description;
}

void dio_cpp_resolve_registrations (DioCppReader *reader) {
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (DioRegistration, registration, reader->registrations) {
    DioRegistration *first = g_hash_table_lookup (by_name, registration->name);
    if (first != NULL) {
      merge (first, registration);
      continue;
    }
    g_hash_table_insert (by_name, (char *) registration->name, registration);
    dio_cpp_begin_question (reader);
    DioTokens spelling = registration->spelling;
    DioCppType *type =
        dio_cpp_read_type (reader, dio_registration_get_context (reader, registration), &spelling);
    if (type == NULL || !dio_tokens_are_empty (spelling)) {
      DIO_CPP_WARN (reader, registration,
                    _ ("%s is left out: its name could not be followed to a type"),
                    registration->name);
      continue;
    }
    /* An add-on may register an enum of NAP's, which other namespaces must then find. */
    if (type->symbol == NULL && strchr (type->name, '<') == NULL)
      dio_cpp_get_type (reader, dio_cpp_declare_path (reader, type->name));
    registration->type = type;
    if (type->registration == NULL)
      type->registration = registration;
  }
}

static const char *evaluate_name (DioCppReader *reader, const DioRegistration *registration,
                                  DioTokens tokens) {
  const char *name =
      dio_cpp_evaluate_text (reader, dio_registration_get_context (reader, registration), tokens);
  return name != NULL && *name != '\0' && strlen (name) <= DIO_CPP_MAX_NAME ? name : NULL;
}

const char *dio_registration_read_property (DioCppReader *reader,
                                            const DioRegistration *registration,
                                            DioTokens *arguments, DioCppNamed *field) {
  const DioCppContext context = dio_registration_get_context (reader, registration);
  DioTokens name = { 0 }, member = { 0 };
  dio_tokens_next_item (arguments, &name);
  dio_tokens_next_item (arguments, &member);
  while (dio_tokens_take (&member, '&') || dio_tokens_take (&member, '('))
    continue;
  if (!dio_cpp_read_name (reader, context, &member, field))
    *field = (DioCppNamed){ 0 };
  if (field->value != NULL && field->value->kind != DIO_CPP_VARIABLE)
    field->value = NULL;
  return evaluate_name (reader, registration, name);
}

const char *dio_registration_read_choice (DioCppReader *reader, const DioRegistration *registration,
                                          const DioRegistered *entry, const DioToken **enumerator) {
  DioTokens arguments = entry->arguments, value = { 0 }, name = { 0 };
  dio_tokens_next_item (&arguments, &value);
  dio_tokens_next_item (&arguments, &name);
  if (dio_tokens_are_empty (value))
    return NULL;
  *enumerator = value.end - 1;
  return evaluate_name (reader, registration, name);
}
