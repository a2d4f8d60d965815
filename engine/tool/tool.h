/* What the commands of diorama-tool share. */
#pragma once

#include "diorama.h"
#include "types/idioms-internal.h"

#include <glib/gi18n.h>

typedef enum {
  DIO_EXIT_SUCCESS,
  DIO_EXIT_BAD_INPUT,
  DIO_EXIT_BAD_CALL,
} DioExit;

/* Each gets its own name as `argv[0]`, and returns a DioExit. */
int dio_command_check (int argc, char **argv);
int dio_command_diff (int argc, char **argv);
int dio_command_merge (int argc, char **argv);
int dio_command_dump (int argc, char **argv);
int dio_command_edit (int argc, char **argv);
int dio_command_export (int argc, char **argv);
int dio_command_build_module (int argc, char **argv);
int dio_command_new_module (int argc, char **argv);
int dio_command_project (int argc, char **argv);
int dio_command_render (int argc, char **argv);
int dio_command_types (int argc, char **argv);

typedef struct {
  const char *parameters;      /* For --help, such as "FILE". */
  const GOptionEntry *options; /* May be NULL. */
  guint least, most;           /* How many arguments that are no options it takes. */
  const char *description;
} DioCommand;

/* What the running command does, for --help. Marked with N_(). */
extern const char *dio_tool_summary;

/* Parses the options, --module and --scene among them, loads the modules, and leaves the other
 * arguments from `argv[1]` on. If it cannot, it prints why and exits. */
void dio_tool_parse (const DioCommand *command, int *argc, char ***argv);
/* Prints the message, and exits with DIO_EXIT_BAD_CALL. */
G_NORETURN void dio_tool_refuse_call (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* These print why they return NULL, and any warnings. */
DioDocument *dio_tool_open (const char *path);
DioScene *dio_tool_load (const char *path);
/* The scene that --scene names, or NULL without that. FALSE after printing that there is none. */
gboolean dio_tool_find_scene (DioDocument *document, DioObject **scene);
/* Reports an error at the start of a file. Returns DIO_EXIT_BAD_INPUT. */
DioExit dio_tool_fail (const char *path, const char *cause);
void dio_tool_print_problems (const GPtrArray *problems, const DioDocument *document);
/* The problems of the document and of all its scenes, each once. With `others_warn`, those that
 * only a later scene has are warnings. With `reads_unused`, it also reads the models and images
 * that nothing uses. The caller owns the array. */
GPtrArray *dio_tool_list_all_problems (DioDocument *document, gboolean others_warn,
                                       gboolean reads_unused);
/* These print one line to standard error, as UTF-8 whatever the locale, and return FALSE. The
 * second makes it a report on the document, at an object and a property that may be NULL. */
gboolean dio_tool_print_error (const char *line);
gboolean dio_tool_report (const DioDocument *document, const DioObject *at, const char *property,
                          const char *cause);
/* Takes `value`. */
void dio_tool_print_json (DioValue *value);

/* streams.c: files that may be pipes or git's temporary copies. These print why they return NULL.
 */
DioDocument *dio_tool_open_or_read (const char *path);
/* `name` is where the scene belongs, or NULL. */
DioDocument *dio_tool_read (const char *path, const char *name, gboolean may_be_empty);
GBytes *dio_tool_read_bytes (const char *path);
/* The bytes of `path` as the scene at `name`, which may be NULL. Git gives an empty file for one
 * that is not there. */
DioDocument *dio_tool_parse_bytes (GBytes *bytes, const char *path, const char *name,
                                   gboolean may_be_empty, GError **error);

/* text-merge.c: `texts` are the base, ours and theirs, and `name` is for messages. */
DioExit dio_tool_merge_text (GBytes *const *texts, const char *name, const char *output);

/* types.c: such as "vec3[]" or "pointer → nap::IMesh". The caller frees it. */
char *dio_tool_describe_kind (const DioProperty *property);
/* reference.c: those that a person can add, in English Markdown, but for NAP's that do nothing
 * here. */
void dio_tool_print_reference (const DioType *const *listed, guint length);

/* schema.c: a JSON Schema of data files. The caller owns it. */
DioValue *dio_tool_build_schema (const DioType *const *types, guint length);

/* operations.c */
typedef struct {
  DioDocument *document;
  DioObject *scene;  /* NULL for the first. */
  GArray *positions; /* In the document's history: at the start, and after each operation. */
  guint n_done;
  /* Where in the file a failure is reported. The operation sets them as far as it gets. */
  DioObject *subject;
  const char *property;
  DioScene *instances; /* Of `scene`, from when an operation first needs them. */
  GString *losses;     /* Unless NULL, gets a line for each instance that a delete affects. */
} DioOperationContext;

typedef struct {
  const char *name;
  guint n_arguments;
  const char *arguments, *summary;
  gboolean (*run) (DioOperationContext *context, char **words, GError **error);
} DioToolOperation;

/* A NULL name ends them. */
extern const DioToolOperation dio_operations[];
const DioToolOperation *dio_operation_find (const char *name);
gboolean dio_operation_run (const DioToolOperation *operation, DioOperationContext *context,
                            char **words, GError **error);
