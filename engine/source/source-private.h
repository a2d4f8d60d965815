/* What the reader knows of a project. Declarations are kept as runs of tokens, and only those that
 * a registration leads to are ever worked out. All of it lives until the reader is cleared. */
#pragma once

#include "source/tokens-private.h"

/* Making this much text, or passing this many tokens, counts as a step. */
#define DIO_CPP_BYTES_PER_STEP 16

typedef struct DioCppSymbol DioCppSymbol;
typedef struct DioCppType DioCppType;
typedef struct DioRegistration DioRegistration;

typedef struct {
  GPtrArray *warnings;
  GPtrArray *blocks; /* Of dio_cpp_alloc () */
  char *free_space;
  gsize n_free;
  GStringChunk *texts;
  GHashTable *symbols; /* A set, by parent, name and `only_in`. */
  GHashTable *types;   /* By name. */
  DioCppSymbol *root;
  struct DioCppUsing *usings; /* Those of headers. */
  GPtrArray *registrations;
  GPtrArray *outside; /* DioCppOutside */
  guint depth;
  gssize fuel, reserve; /* Steps that are left for the present question, and for all others. */
} DioCppReader;

typedef enum {
  DIO_CPP_SCOPE, /* A namespace, or a type whose definition the source lacks. */
  DIO_CPP_CLASS,
  DIO_CPP_ENUM,
  DIO_CPP_ALIAS,
  DIO_CPP_VARIABLE,
  DIO_CPP_ENUMERATOR,
} DioCppSymbolKind;

/* Where in the catalog a name stands. */
typedef enum {
  DIO_CPP_NOT_KNOWN,
  DIO_CPP_KNOWN_CLASS,
  DIO_CPP_KNOWN_STRUCT,
  DIO_CPP_KNOWN_ENUM,
  DIO_CPP_KNOWN_ALIAS,
} DioCppSection;

typedef struct {
  DioCppSection section;
  const char *name;
  const DioValue *definition; /* NULL for the classes that every catalog implies. */
} DioCppKnown;

typedef struct DioCppConstructor {
  struct DioCppConstructor *next;
  const DioCppFile *file;
  DioTokens parameters;
  DioTokens initializers;
  gboolean is_defined;
  const DioCppType *only_for; /* Of a specialization. */
} DioCppConstructor;

struct DioCppSymbol {
  DioCppSymbol *parent;
  DioToken name;
  const DioCppFile *only_in; /* Set where an earlier file has declared the same name. */
  gboolean is_repeated;      /* Some later file has. */
  DioCppSymbolKind kind;
  const DioCppFile *file;
  DioTokens declaration; /* To find its comments by. */
  DioTokens parameters;  /* Of a template. */
  DioTokens type;        /* Of a variable or an alias; a class's bases. */
  DioTokens rtti_bases;  /* Those that RTTI_ENABLE names, if it `has_rtti`. */
  DioTokens value;       /* The initializer. An enumerator has the last that its enum gave. */
  DioTokens extent;      /* […] after a variable's name. */
  guint increment;       /* What an enumerator adds to `value`. */
  gboolean is_field, has_rtti, has_pure_function;
  gboolean is_function; /* One that only returns `value`, and so counts as a variable. */
  DioCppSymbol *fields, *last_field, *next_field;
  DioCppConstructor *constructors;
  const DioCppKnown *known;
  DioCppType *plain; /* It as a type, where no template is involved. */
};

/* A `using namespace`. */
typedef struct DioCppUsing {
  struct DioCppUsing *next;
  DioCppSymbol *within, *target;
  DioTokens name;
} DioCppUsing;

/* A constructor or a static member that is defined outside its class. */
typedef struct {
  DioCppSymbol *scope;
  const DioCppFile *file;
  DioTokens name; /* With its qualifiers. */
  DioTokens value;
  DioCppConstructor *constructor;
  gboolean is_specialization;
} DioCppOutside;

/* One RTTI_PROPERTY or RTTI_ENUM_VALUE. */
typedef struct DioRegistered {
  struct DioRegistered *next;
  DioTokens arguments;
  guint line;
  gboolean is_file_link;
} DioRegistered;

struct DioRegistration {
  DioCppSymbol *scope;
  const DioCppFile *file;
  guint line;
  const char *name; /* As a data file spells it. */
  DioTokens spelling, description;
  gboolean is_enum, is_struct, is_base;
  gboolean has_constructor;
  gboolean is_loadable; /* A constructor takes nothing, the core or a service. */
  DioRegistered *entries;
  guint n_entries;
  DioCppType *type;
};

/* Whether a class is an object, which has a Type and an ID. Of several bases the greatest counts.
 */
typedef enum {
  DIO_LINEAGE_NOT_ASKED,
  DIO_LINEAGE_PLAIN,
  DIO_LINEAGE_UNSURE, /* It comes from a class that nothing declares. */
  DIO_LINEAGE_OBJECT,
  DIO_LINEAGE_BROKEN, /* It comes from itself, or from too many. */
} DioCppLineage;

/* A type or a namespace, with the arguments of every template that it is or lies in. There is one
 * for each name. */
struct DioCppType {
  const char *name;     /* In full, and free of aliases: "nap::Group<nap::Entity>". */
  const char *template; /* The same without its own arguments. */
  DioCppSymbol *symbol; /* NULL if nothing declares it, and `name` is a guess. */
  DioCppType *outer;
  DioCppType **arguments;
  guint n_arguments;
  DioCppType **bases, **rtti_bases; /* Once they were asked for. Each ends in NULL. */
  const DioCppKnown *known;
  const DioRegistration *registration;
  DioCppLineage lineage; /* See dio_cpp_get_lineage (). */
  gboolean is_used;      /* By a member. */
};

typedef enum {
  DIO_CONSTANT_NUMBER,
  DIO_CONSTANT_TEXT,
  DIO_CONSTANT_NAME, /* An enumerator, or a name that nothing declares. */
  DIO_CONSTANT_LIST, /* In braces, or the arguments of a constructor. */
} DioConstantKind;

typedef struct DioConstant {
  DioConstantKind kind;
  long double number; /* Exact for 64-bit integers. Enumerators may have one too. */
  gboolean has_number, is_integer;
  const char *text;
  double full; /* Of a color: the value of a channel at full strength. */
  struct DioConstant *items, *next;
  guint n_items;
  gboolean is_call;      /* The items stood in round brackets. */
  const DioToken *label; /* The member that it is for, or the parameter that it is given to. */
} DioConstant;

/* Where a run of tokens stands. */
typedef struct {
  DioCppType *scope;
  const DioCppFile *file;
  const DioConstant *arguments; /* Within a constructor. */
} DioCppContext;

/* What a name stands for: a type, or else a variable or enumerator of `owner`. */
typedef struct {
  DioCppType *type;
  const DioCppSymbol *value;
  DioCppType *owner;
  const DioToken *last; /* Its last part. */
} DioCppNamed;

typedef enum {
  DIO_FORM_BOOL,
  DIO_FORM_NUMBER,
  DIO_FORM_TEXT,
  DIO_FORM_VECTOR,
  DIO_FORM_COLOR,
  DIO_FORM_ENUM,
  DIO_FORM_STRUCT,
  DIO_FORM_LINK,
  DIO_FORM_OTHER,
} DioCppForm;

/* A Kind of the definitions. */
typedef struct {
  const char *name;
  const char *cpp_name;
  DioCppForm form;
  int bits; /* Of an integer, or of a vector's or color's; negative if it has a sign. */
  guint length;
} DioCppKind;

/* How data holds a C++ type. */
typedef struct {
  const DioCppKind *kind; /* NULL: it cannot. */
  DioCppType *of;
  gboolean is_array;
  guint length; /* Of an array whose size is fixed. */
} DioCppShape;

#define DIO_CPP_WARN(reader, registration, ...)                                                    \
  dio_source_warn ((reader)->warnings, (registration)->file->entry->path, (registration)->line,    \
                   __VA_ARGS__)

/* symbols.c */
void dio_cpp_reader_init (DioCppReader *reader, const DioValue *known, GPtrArray *warnings);
void dio_cpp_reader_clear (DioCppReader *reader);
/* Zeroed. */
gpointer dio_cpp_alloc (DioCppReader *reader, gsize size);
#define DIO_CPP_NEW(reader, type) ((type *) dio_cpp_alloc (reader, sizeof (type)))
/* A copy in valid UTF-8. */
const char *dio_cpp_keep (DioCppReader *reader, const char *text);
/* `file`'s own declaration of the name if it has one, else the first, else NULL. */
DioCppSymbol *dio_cpp_find_symbol (const DioCppReader *reader, DioCppSymbol *parent,
                                   const DioToken *name, const DioCppFile *file);
/* A DIO_CPP_SCOPE is whatever has the name already. Any other kind gives a symbol to fill in. */
DioCppSymbol *dio_cpp_declare (DioCppReader *reader, DioCppSymbol *parent, const DioToken *name,
                               DioCppSymbolKind kind, const DioCppFile *file);
/* The symbol of a full name such as "nap::Resource", which must outlive the reader. */
DioCppSymbol *dio_cpp_declare_path (DioCppReader *reader, const char *path);
/* Aliases, bases and constants may lead in circles, or multiply. So each question, such as the type
 * of one property, gets a number of steps. dio_cpp_enter () spends one, and goes a level deeper
 * unless it returns FALSE. */
void dio_cpp_begin_question (DioCppReader *reader);
gboolean dio_cpp_enter (DioCppReader *reader);
void dio_cpp_leave (DioCppReader *reader);
/* Pays for passing over tokens. FALSE if no steps are left. */
gboolean dio_cpp_spend (DioCppReader *reader, DioTokens tokens);

/* prelude.c: what projects use of C++ and NAP that the catalog cannot say, as C++. */
extern const char *const dio_cpp_prelude[];

/* declarations.c */
void dio_cpp_read_declarations (DioCppReader *reader, DioCppFile *file);
/* The name that a parameter of a function or template declares, or NULL; and its default. */
const DioToken *dio_cpp_split_parameter (DioTokens parameter, DioTokens *fallback);

/* registrations.c: reads from RTTI_BEGIN_… to its end. */
void dio_cpp_read_registration (DioCppReader *reader, DioCppFile *file, DioCppSymbol *scope,
                                DioTokens *tokens);
/* Whether these are one reference to a service or the core, which NAP's loader can pass. */
gboolean dio_cpp_takes_service (DioTokens parameters);
/* Gives each registration its type. Several for one name in one module become one. */
void dio_cpp_resolve_registrations (DioCppReader *reader);

/* names.c */
/* Once all files are read: resolves `using namespace`, and what is defined outside its class. */
void dio_cpp_link (DioCppReader *reader, DioCppFile *files, guint n_files);
DioCppType *dio_cpp_get_type (DioCppReader *reader, DioCppSymbol *symbol);
DioCppType *dio_cpp_get_known_type (DioCppReader *reader, const char *name);
/* Those that RTTI_ENABLE names, or else those of C++. Ends in NULL. */
DioCppType *const *dio_cpp_get_bases (DioCppReader *reader, DioCppType *type);
/* FALSE, or NULL, if the tokens are no name or no type. */
gboolean dio_cpp_read_name (DioCppReader *reader, DioCppContext context, DioTokens *tokens,
                            DioCppNamed *named);
DioCppType *dio_cpp_read_type (DioCppReader *reader, DioCppContext context, DioTokens *tokens);

/* shapes.c */
DioCppShape dio_cpp_get_shape (DioCppReader *reader, DioCppType *type);
DioCppShape dio_cpp_get_variable_shape (DioCppReader *reader, const DioCppNamed *variable);
/* Of a member or an alias in the catalog. */
DioCppShape dio_cpp_get_known_shape (DioCppReader *reader, const DioValue *member);

/* constants.c: NULL stands for what cannot be worked out, and gives NULL in turn. */
DioConstant *dio_constant_new (DioCppReader *reader, DioConstant constant);
DioConstant *dio_constant_new_number (DioCppReader *reader, long double number,
                                      gboolean is_integer);
DioConstant *dio_constant_new_text (DioCppReader *reader, DioConstantKind kind,
                                    const GString *text);
DioConstant *dio_constant_copy (DioCppReader *reader, const DioConstant *constant);
/* `sign` is the operator's first character. '!' compares for equality. */
DioConstant *dio_constant_apply (DioCppReader *reader, guint sign, const DioConstant *a,
                                 const DioConstant *b);
/* What a variable of that shape holds when it is made from `constant`, which this takes. */
DioConstant *dio_cpp_convert (DioCppReader *reader, DioCppShape shape, DioConstant *constant);
/* Of an integer with a DioCppKind's `bits`. */
long double dio_cpp_get_greatest (int bits);

/* literals.c */
DioConstant *dio_cpp_read_number (DioCppReader *reader, const DioToken *token);
/* A character, or strings that follow each other. */
DioConstant *dio_cpp_read_quoted (DioCppReader *reader, DioTokens *tokens);

/* expressions.c: NULL if it cannot be worked out. No tokens are an empty list. */
DioConstant *dio_cpp_evaluate (DioCppReader *reader, DioCppContext context, DioTokens tokens);
/* `is_direct`: no = stands before it, so round brackets hold a constructor's arguments. */
DioConstant *dio_cpp_evaluate_initializer (DioCppReader *reader, DioCppContext context,
                                           DioTokens tokens, gboolean is_direct);
const char *dio_cpp_evaluate_text (DioCppReader *reader, DioCppContext context, DioTokens tokens);

/* defaults.c: what a field holds in a new object, as data spells it; the caller owns it. NULL if
 * nothing sets it, or, with `is_lost`, if it cannot be worked out. */
DioValue *dio_cpp_get_default (DioCppReader *reader, const DioCppNamed *field, DioCppShape shape,
                               gboolean *is_lost);

/* registrations.c: the parts of a property or an enum's value. */
DioCppContext dio_registration_get_context (DioCppReader *reader,
                                            const DioRegistration *registration);
/* Reads the name and the member from a property's arguments. The name is NULL if it cannot be
 * worked out, and `field->value` if no such member is declared. */
const char *dio_registration_read_property (DioCppReader *reader,
                                            const DioRegistration *registration,
                                            DioTokens *arguments, DioCppNamed *field);
/* The name in data, or NULL. */
const char *dio_registration_read_choice (DioCppReader *reader, const DioRegistration *registration,
                                          const DioRegistered *entry, const DioToken **enumerator);

/* lineage.c */
DioCppLineage dio_cpp_get_lineage (DioCppReader *reader, DioCppType *type);
/* The base that makes it an object, or else its first. NULL if it has none. */
DioCppType *dio_cpp_get_main_base (DioCppReader *reader, DioCppType *type);
/* The type itself, or the nearest base that has a name in data. NULL if none has. */
DioCppType *dio_cpp_skip_unregistered (DioCppReader *reader, DioCppType *type);
const char *dio_cpp_get_data_name (const DioCppType *type);
/* Whether it is named like the classes that NAP makes at run time: instances, services, nodes. */
gboolean dio_cpp_is_runtime_name (const char *name);

/* members.c: the Members of a class or struct, which the caller owns. `used` gets the enums and
 * structs that they are the first to need. */
DioValue *dio_cpp_describe_members (DioCppReader *reader, const DioRegistration *registration,
                                    GPtrArray *used);
/* Adds a registered type to `used`, once. */
void dio_cpp_use (DioCppType *type, GPtrArray *used);
