/* The one parser and printer of paths to instances, such as "../Cart/Wheel:1/Tire". */
#pragma once

#include "types/base.h"

/* Put before a link whose instance was removed, or a property path whose item was. No entity can
 * have this ID, so it never resolves again, and the rest still tells what it reached. */
#define DIO_REMOVED_PREFIX "dio::Removed/"

typedef enum {
  DIO_PATH_STEP_EMPTY, /* Before a first slash, between two, or after a last. */
  DIO_PATH_STEP_HERE,  /* "." */
  DIO_PATH_STEP_UP,    /* ".." */
  DIO_PATH_STEP_CHILD,
  DIO_PATH_STEP_COMPONENT,
} DioPathStepKind;

typedef struct {
  DioPathStepKind kind;
  const char *id;      /* Without the index. */
  guint index;         /* Of a child, among those with its ID; DIO_END if none is written. */
  gsize start, length; /* In the text, with the index. */
} DioPathStep;

/* Where a link with this text starts. */
typedef enum {
  DIO_PATH_BARE,     /* Anywhere: it is an ID alone. */
  DIO_PATH_RELATIVE, /* At its owner: it begins with dots. */
  DIO_PATH_ABSOLUTE, /* At the scene. */
} DioPathForm;

typedef struct {
  const char *text; /* Borrowed. */
  DioPathForm form;
  guint length; /* At least 1. */
  DioPathStep steps[];
} DioInstancePath;

/* Any text is a path. With `to_component` its last step is a component's ID. The caller owns it. */
DioInstancePath *dio_instance_path_parse (const char *text, gboolean to_component);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioInstancePath, g_free)

static inline const DioPathStep *dio_instance_path_get_last (const DioInstancePath *path) {
  return &path->steps[path->length - 1];
}

static inline gboolean dio_path_step_is_named (const DioPathStep *step) {
  return step->kind == DIO_PATH_STEP_CHILD || step->kind == DIO_PATH_STEP_COMPONENT;
}

/* Whether it is "." and then only names, as the target of an override is. */
gboolean dio_instance_path_only_descends (const DioInstancePath *path);

/* How one layer takes a step. Each returns FALSE, with the cause, if there is nothing there. */
typedef struct {
  gboolean (*ascend) (gpointer cursor, const DioInstancePath *path, GError **error);
  gboolean (*descend) (gpointer cursor, const DioPathStep *step, GError **error);
  gboolean (*find_component) (gpointer cursor, const char *id, GError **error);
} DioPathWalker;

/* Takes every step, from wherever `cursor` stands. */
gboolean dio_instance_path_walk (const DioInstancePath *path, const DioPathWalker *walker,
                                 gpointer cursor, GError **error);

/* Appends a child's ID, with its index if `indexed` or if the ID could be taken to hold one. */
void dio_instance_path_print_child (GString *out, const char *id, guint index, gboolean indexed);
/* The text with each ID that is a key of `map` replaced, or NULL if there is none. The caller frees
 * it. */
char *dio_instance_path_rename (const DioInstancePath *path, GHashTable *map);
