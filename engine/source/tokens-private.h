/* A C++ file as tokens, from which function bodies and dead branches of #if are left out. */
#pragma once

#include "source/files-private.h"

/* How deep scopes, brackets, macros, aliases and bases may lie in each other. */
#define DIO_CPP_MAX_DEPTH 200
/* In bytes: of a type's full name, or of a property's. */
#define DIO_CPP_MAX_NAME 1000

/* Punctuation of one character is its own kind. */
enum {
  DIO_TOKEN_END = 0,
  DIO_TOKEN_NAME = 'a',
  DIO_TOKEN_NUMBER = '0',
  DIO_TOKEN_STRING = '"',
  DIO_TOKEN_CHAR = '\'',
  DIO_TOKEN_SCOPE = 'S', /* :: */
  DIO_TOKEN_PASTE = 'P', /* ## */
  DIO_TOKEN_BODY = 'B',  /* A function's whole body. */
};

typedef struct {
  const char *text;   /* Not terminated. */
  guint offset : 30;  /* In the file; for what a macro gave, that of the macro's name. */
  guint spaced : 1;   /* White space stands before it. */
  guint expanded : 1; /* A macro gave it. */
  guint length : 24;
  guint kind : 8;
} DioToken;

/* A run of tokens. Functions that take a pointer to one move `at` past what they read. */
typedef struct {
  const DioToken *at, *end;
} DioTokens;

typedef struct {
  GArray *tokens;   /* Its name, parameters and body. */
  guint position;   /* How many of the file's tokens stand before it. */
  gboolean removes; /* It is an #undef. */
} DioMacro;

typedef struct {
  const DioSourceEntry *entry; /* NULL for the prelude. */
  char *text;
  gsize length;
  GArray *tokens;   /* DioToken */
  GArray *macros;   /* DioMacro, or NULL */
  char *problem;    /* The first thing that is wrong with it. */
  gsize problem_at; /* An offset. */
  gsize counted_to; /* dio_cpp_file_get_line () has counted `n_lines` up to here. */
  guint n_lines;
  struct DioCppUsing *usings;
} DioCppFile;

/* tokenizer.c: fills in `tokens` and `macros`, and returns how many tokens that took. */
guint dio_cpp_tokenize (DioCppFile *file);

/* tokens.c */
void dio_cpp_file_clear (DioCppFile *file);
/* Quick where the offsets of successive calls lie near each other. */
guint dio_cpp_file_get_line (DioCppFile *file, gsize offset);
/* Keeps the message unless the file has a problem already. */
void dio_cpp_file_complain (DioCppFile *file, gsize offset, const char *message);

#define DIO_TOKEN_IS(token, word)                                                                  \
  ((token)->length == sizeof (word) - 1 && memcmp ((token)->text, word, sizeof (word) - 1) == 0)
#define DIO_TOKEN_STARTS_WITH(token, word)                                                         \
  ((token)->length >= sizeof (word) - 1 && memcmp ((token)->text, word, sizeof (word) - 1) == 0)
#define DIO_TOKENS_TAKE_WORD(tokens, word)                                                         \
  ((tokens)->at < (tokens)->end && DIO_TOKEN_IS ((tokens)->at, word) && ++(tokens)->at)

static inline DioTokens dio_tokens_of (const GArray *array) {
  const DioToken *first = (const DioToken *) array->data;
  return (DioTokens){ first, array->len > 0 ? first + array->len : first };
}

static inline gboolean dio_tokens_are_empty (DioTokens tokens) {
  return tokens.at == tokens.end;
}

/* The kind of the token so many ahead, or DIO_TOKEN_END. */
static inline guint dio_tokens_peek (const DioTokens *tokens, guint ahead) {
  return tokens->at != NULL && tokens->end - tokens->at > ahead ? tokens->at[ahead].kind
                                                                : DIO_TOKEN_END;
}

static inline gboolean dio_tokens_take (DioTokens *tokens, guint kind) {
  return dio_tokens_peek (tokens, 0) == kind && ++tokens->at;
}

/* By text, for hash tables. */
guint dio_token_hash (gconstpointer token);
gboolean dio_token_equal (gconstpointer a, gconstpointer b);
/* `words` ends in NULL. */
gboolean dio_token_is_one_of (const DioToken *token, const char *const *words);
gboolean dio_token_ends_with (const DioToken *token, const char *suffix);
/* Whether it is a name without small letters, as those of macros are. */
gboolean dio_token_is_capitals (const DioToken *token);
/* RTTI_BEGIN_CLASS and its like. No bracket that was left open reaches past one. */
gboolean dio_token_begins_registration (const DioToken *token);

/* Reads from an opening bracket to its partner, and returns what lies between them. */
DioTokens dio_tokens_read_group (DioTokens *tokens);
/* The same for <…>. FALSE, with nothing read, where the sign means "less than". */
gboolean dio_tokens_read_angles (DioTokens *tokens, DioTokens *inside);
/* Reads up to a comma, semicolon or closing bracket that lies in no brackets, and leaves that. */
DioTokens dio_tokens_read_item (DioTokens *tokens);
/* Reads one item of a list with its comma. FALSE at the end of the list. */
gboolean dio_tokens_next_item (DioTokens *list, DioTokens *item);
/* The bytes of their text. */
gsize dio_tokens_get_size (DioTokens tokens);
/* As the preprocessor's # spells them. The caller frees it. */
char *dio_tokens_spell (DioTokens tokens);

/* comments.c: the caller frees these. NULL where there is nothing to say. */
char *dio_cpp_describe_member (const DioCppFile *file, DioTokens declaration);
char *dio_cpp_describe_class (const DioCppFile *file, DioTokens declaration);

/* macros.c: replaces the macros in the tokens of every file. The last one is the prelude. `texts`
 * keeps the text of the tokens that this makes. */
void dio_cpp_expand_macros (DioCppFile *files, guint n_files, GStringChunk *texts);
