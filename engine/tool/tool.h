/* What the commands of diorama-tool share. */
#pragma once

#include "diorama.h"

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
int dio_command_new_module (int argc, char **argv);
int dio_command_project (int argc, char **argv);
int dio_command_render (int argc, char **argv);
int dio_command_types (int argc, char **argv);

typedef struct {
  const char *parameters; /* For --help, such as "FILE". */
  const char *summary;
  const char *description;
  const GOptionEntry *options; /* May be NULL. */
  guint least, most;           /* How many arguments that are no options it takes. */
} DioCommand;

/* Parses the options, --module and --scene among them, loads the modules, and leaves the other
 * arguments from `argv[1]` on. On anything but success it has printed why. */
DioExit dio_tool_parse (const DioCommand *command, int *argc, char ***argv);
/* What --scene gave, or NULL. */
const char *dio_tool_get_scene_id (void);
/* Prints the message, and returns DIO_EXIT_BAD_CALL. */
DioExit dio_tool_refuse_call (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* These print why they return NULL, and any warnings. */
DioDocument *dio_tool_open (const char *path);
/* Also takes a pipe. */
DioDocument *dio_tool_open_or_read (const char *path);
/* `name` is where the scene belongs, or NULL. Git gives an empty file for one that is not there. */
DioDocument *dio_tool_read (const char *path, const char *name, gboolean may_be_empty);
DioScene *dio_tool_load (const char *path);
/* Reports an error at the start of a file. Returns DIO_EXIT_BAD_INPUT. */
DioExit dio_tool_fail (const char *path, const char *cause);
void dio_tool_print_problems (const GPtrArray *problems, const DioDocument *document);
/* The problems of the document and of all its scenes, each once. With `others_warn`, those that
 * only a later scene has are warnings. With `reads_unused`, it also reads the models and images
 * that nothing uses. The caller owns the array. */
GPtrArray *dio_tool_list_all_problems (DioDocument *document, gboolean others_warn,
                                       gboolean reads_unused);
/* One line to standard error, as UTF-8 whatever the locale. */
void dio_tool_print_error (const char *line);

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
  DioScene
      *instances;  /* Of `scene`. NULL until an operation needs them; then it follows the edits. */
  GString *losses; /* Unless NULL, gets a line for each instance that a delete affects. */
} DioOperationContext;

typedef struct {
  const char *name;
  guint n_arguments;
  const char *arguments, *summary;
  gboolean (*run) (DioOperationContext *context, char **words, GError **error);
} DioOperation;

/* A NULL name ends them. */
extern const DioOperation dio_operations[];
const DioOperation *dio_operation_find (const char *name);
gboolean dio_operation_run (const DioOperation *operation, DioOperationContext *context,
                            char **words, GError **error);
