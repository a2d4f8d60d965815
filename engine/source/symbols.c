/* The table of declared names, and the memory and the steps that the reader spends. */
#include "source/source-private.h"

#define BLOCK_SIZE ((gsize) 64 * 1024)
#define TOTAL_STEPS 10000000
/* A question gets this part of what is left, so that thousands must run away before others suffer.
 */
#define SHARE 500

gpointer dio_cpp_alloc (DioCppReader *reader, gsize size) {
  size = (size + 15) & ~(gsize) 15;
  if (size > reader->n_free) {
    reader->n_free = MAX (size, BLOCK_SIZE);
    reader->free_space = g_malloc0 (reader->n_free);
    g_ptr_array_add (reader->blocks, reader->free_space);
  }
  reader->n_free -= size;
  reader->free_space += size;
  return reader->free_space - size;
}

const char *dio_cpp_keep (DioCppReader *reader, const char *text) {
  g_autofree char *mended = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  return g_string_chunk_insert (reader->texts, mended != NULL ? mended : text);
}

void dio_cpp_begin_question (DioCppReader *reader) {
  reader->reserve += MAX (reader->fuel, 0);
  reader->fuel = reader->reserve / SHARE;
  reader->reserve -= reader->fuel;
}

gboolean dio_cpp_enter (DioCppReader *reader) {
  if (reader->depth >= DIO_CPP_MAX_DEPTH)
    reader->fuel = MIN (reader->fuel, 0);
  if (--reader->fuel < 0)
    return FALSE;
  reader->depth++;
  return TRUE;
}

void dio_cpp_leave (DioCppReader *reader) {
  reader->depth--;
}

gboolean dio_cpp_spend (DioCppReader *reader, DioTokens tokens) {
  reader->fuel -= 1 + (tokens.end - tokens.at) / DIO_CPP_BYTES_PER_STEP;
  return reader->fuel > 0;
}

static guint hash_symbol (gconstpointer data) {
  const DioCppSymbol *symbol = data;
  return dio_token_hash (&symbol->name) + GPOINTER_TO_UINT (symbol->parent) * 31 +
         GPOINTER_TO_UINT (symbol->only_in);
}

static gboolean is_same_symbol (gconstpointer a, gconstpointer b) {
  const DioCppSymbol *first = a, *second = b;
  return first->parent == second->parent && first->only_in == second->only_in &&
         dio_token_equal (&first->name, &second->name);
}

DioCppSymbol *dio_cpp_find_symbol (const DioCppReader *reader, DioCppSymbol *parent,
                                   const DioToken *name, const DioCppFile *file) {
  DioCppSymbol key;
  key.parent = parent;
  key.name = *name;
  key.only_in = NULL;
  DioCppSymbol *first = g_hash_table_lookup (reader->symbols, &key);
  if (first == NULL || !first->is_repeated)
    return first;
  key.only_in = file;
  DioCppSymbol *own = g_hash_table_lookup (reader->symbols, &key);
  return own != NULL ? own : first;
}

DioCppSymbol *dio_cpp_declare (DioCppReader *reader, DioCppSymbol *parent, const DioToken *name,
                               DioCppSymbolKind kind, const DioCppFile *file) {
  DioCppSymbol *earlier = dio_cpp_find_symbol (reader, parent, name, file), *symbol = earlier;
  if (earlier != NULL && kind == DIO_CPP_SCOPE)
    return earlier;
  /* An `extern` constant gets its value later. */
  const gboolean is_open =
      earlier != NULL && (earlier->kind == DIO_CPP_SCOPE ||
                          (kind == DIO_CPP_VARIABLE && earlier->kind == kind &&
                           !earlier->is_field && dio_tokens_are_empty (earlier->value)));
  if (!is_open) {
    symbol = DIO_CPP_NEW (reader, DioCppSymbol);
    symbol->parent = parent;
    symbol->name = *name;
    symbol->only_in = earlier != NULL ? file : NULL;
    if (earlier != NULL)
      earlier->is_repeated = TRUE;
    if (earlier == NULL || earlier->file != file)
      g_hash_table_add (reader->symbols, symbol);
  }
  symbol->kind = kind;
  symbol->file = file;
  return symbol;
}

DioCppSymbol *dio_cpp_declare_path (DioCppReader *reader, const char *path) {
  DioCppSymbol *symbol = reader->root;
  for (const char *end;; path = end + 2) {
    end = strstr (path, "::");
    const DioToken name = { path,
                            .length = (guint) (end != NULL ? (gsize) (end - path) : strlen (path)),
                            .kind = DIO_TOKEN_NAME };
    symbol = dio_cpp_declare (reader, symbol, &name, DIO_CPP_SCOPE, NULL);
    if (end == NULL)
      return symbol;
  }
}

static void add_known (DioCppReader *reader, DioCppKnown known) {
  DioCppSymbol *symbol = dio_cpp_declare_path (reader, known.name);
  if (symbol->known != NULL)
    return;
  DioCppKnown *copy = DIO_CPP_NEW (reader, DioCppKnown);
  *copy = known;
  symbol->known = copy;
}

void dio_cpp_reader_init (DioCppReader *reader, const DioValue *known, GPtrArray *warnings) {
  static const char *const sections[] = { NULL, "Classes", "Structs", "Enums", "Aliases" };
  static const char *const roots[] = { "nap::Resource", "nap::Component",
                                       "nap::Entity",   "nap::Device",
                                       "nap::IGroup",   "nap::ServiceConfiguration" };
  *reader = (DioCppReader){ .warnings = warnings,
                            .blocks = g_ptr_array_new_with_free_func (g_free),
                            .texts = g_string_chunk_new (BLOCK_SIZE),
                            .symbols = g_hash_table_new (hash_symbol, is_same_symbol),
                            .types = g_hash_table_new (g_str_hash, g_str_equal),
                            .registrations = g_ptr_array_new (),
                            .outside = g_ptr_array_new (),
                            .reserve = TOTAL_STEPS };
  reader->root = DIO_CPP_NEW (reader, DioCppSymbol);
  reader->root->name.text = "";
  add_known (reader, (DioCppKnown){ DIO_CPP_KNOWN_CLASS, "nap::rtti::Object" });
  for (DioCppSection section = DIO_CPP_KNOWN_CLASS; section <= DIO_CPP_KNOWN_ALIAS; section++)
    DIO_VALUE_FOREACH (definition, dio_value_get_member (known, sections[section]))
      if (dio_value_get_key (definition) != NULL)
        add_known (reader, (DioCppKnown){ section, dio_value_get_key (definition), definition });
  for (guint i = 0; i < G_N_ELEMENTS (roots); i++)
    add_known (reader, (DioCppKnown){ DIO_CPP_KNOWN_CLASS, roots[i] });
}

void dio_cpp_reader_clear (DioCppReader *reader) {
  g_hash_table_unref (reader->symbols);
  g_hash_table_unref (reader->types);
  g_ptr_array_unref (reader->registrations);
  g_ptr_array_unref (reader->outside);
  g_string_chunk_free (reader->texts);
  g_ptr_array_unref (reader->blocks);
}
