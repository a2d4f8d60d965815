#include "document/instance-path-private.h"

#include "types/value-private.h"

/* Cuts the ":n" off a step and returns n, or DIO_END if it has none. */
static guint take_index (char *step) {
  char *colon = strrchr (step, ':');
  guint index = 0;
  if (colon == NULL || !dio_parse_index (colon + 1, &index))
    return DIO_END;
  *colon = '\0';
  return index;
}

static DioPathStepKind classify (const char *step) {
  if (*step == '\0')
    return DIO_PATH_STEP_EMPTY;
  if (g_str_equal (step, "."))
    return DIO_PATH_STEP_HERE;
  return g_str_equal (step, "..") ? DIO_PATH_STEP_UP : DIO_PATH_STEP_CHILD;
}

DioInstancePath *dio_instance_path_parse (const char *text, gboolean to_component) {
  guint length = 1;
  gsize size = 0;
  for (; text[size] != '\0'; size++)
    length += text[size] == '/';
  /* One block holds the steps, and after them their IDs. */
  DioInstancePath *path = g_malloc (sizeof *path + length * sizeof (DioPathStep) + size + 1);
  char *const ids = memcpy (path->steps + length, text, size + 1);
  path->text = text;
  path->length = length;
  char *id = ids;
  for (guint i = 0; i < length; i++) {
    const gsize end = strcspn (id, "/");
    id[end] = '\0';
    DioPathStep *step = &path->steps[i];
    *step = (DioPathStep){ classify (id), id, DIO_END, id - ids, end };
    if (i == 0)
      path->form = step->kind == DIO_PATH_STEP_HERE || step->kind == DIO_PATH_STEP_UP
                       ? DIO_PATH_RELATIVE
                       : DIO_PATH_ABSOLUTE;
    if (to_component && i == length - 1)
      step->kind = DIO_PATH_STEP_COMPONENT;
    else if (step->kind == DIO_PATH_STEP_CHILD)
      step->index = take_index (id);
    id += end + 1;
  }
  if (length == 1 && path->form == DIO_PATH_ABSOLUTE && path->steps[0].index == DIO_END)
    path->form = DIO_PATH_BARE;
  return path;
}

gboolean dio_instance_path_only_descends (const DioInstancePath *path) {
  for (guint i = 1; i < path->length; i++)
    if (!dio_path_step_is_named (&path->steps[i]))
      return FALSE;
  return path->steps[0].kind == DIO_PATH_STEP_HERE;
}

gboolean dio_instance_path_walk (const DioInstancePath *path, const DioPathWalker *walker,
                                 gpointer cursor, GError **error) {
  gboolean found = TRUE;
  for (const DioPathStep *step = path->steps; found && step < path->steps + path->length; step++) {
    if (step->kind == DIO_PATH_STEP_UP)
      found = walker->ascend (cursor, path, error);
    else if (step->kind == DIO_PATH_STEP_CHILD)
      found = walker->descend (cursor, step, error);
    else if (step->kind == DIO_PATH_STEP_COMPONENT)
      found = walker->find_component (cursor, step->id, error);
  }
  return found;
}

void dio_instance_path_print_child (GString *out, const char *id, guint index, gboolean indexed) {
  g_string_append (out, id);
  if (indexed || strchr (id, ':') != NULL)
    g_string_append_printf (out, ":%u", index);
}

char *dio_instance_path_rename (const DioInstancePath *path, GHashTable *map) {
  GString *out = NULL;
  gsize done = 0;
  for (const DioPathStep *step = path->steps; step < path->steps + path->length; step++) {
    const char *renamed =
        dio_path_step_is_named (step) ? g_hash_table_lookup (map, step->id) : NULL;
    if (renamed == NULL)
      continue;
    out = out != NULL ? out : g_string_new (NULL);
    g_string_append_len (out, path->text + done, (gssize) (step->start - done));
    g_string_append (out, renamed);
    done = step->start + strlen (step->id);
  }
  return out != NULL ? g_string_free (g_string_append (out, path->text + done), FALSE) : NULL;
}
