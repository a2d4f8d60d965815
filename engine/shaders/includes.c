/* Puts a shader's includes in place, since glslang's C interface has no way to ask for them. An
 * include that cannot be had becomes an #error, so that the preprocessor decides if it matters. */
#include "document/resolve-private.h"
#include "shaders/shader-resources.h"
#include "shaders/shaders-private.h"
#include "types/paths-internal.h"
#include "types/text-file-private.h"

#include <errno.h>

#define DEEPEST_INCLUDE 32

typedef struct {
  guint file, line;
  char *refusal; /* Why the line is an #error in place of an include, or NULL. Owned. */
} Origin;

typedef struct {
  DioStageSource *source;
  const char *const *folders;
  GPtrArray *tried;
  const char *open[DEEPEST_INCLUDE]; /* The files that are being included. */
  guint depth;
} Expansion;

static GBytes *find_shipped (const char *name, GError **error) {
  g_autofree char *path = g_strconcat ("/org/diorama/engine/glsl/", name, NULL);
  return g_resource_lookup_data (dio_shader_get_resource (), path, 0, error);
}

gboolean dio_shader_include_is_shipped (const char *name) {
  g_autoptr (GBytes) text = g_str_has_suffix (name, ".glslinc") ? find_shipped (name, NULL) : NULL;
  return text != NULL;
}

static GBytes *read_file (const char *path, GError **error) {
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return dio_fail_null (error, DIO_ERROR_NOT_FOUND, "%s", g_strerror (ENOENT));
  FILE *stream = fopen (path, "rbe");
  GBytes *bytes = stream != NULL ? dio_stream_read (stream, DIO_MAX_SHADER_SIZE) : NULL;
  if (bytes == NULL)
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_IO, g_strerror (errno));
  if (stream != NULL)
    fclose (stream);
  return bytes;
}

/* Comments may be in any encoding, and GLSL itself is ASCII. */
static void blank_comments (char *text) {
  for (char *at = text; (at = strchr (at, '/')) != NULL; at++) {
    const char *end = g_str_has_prefix (at, "//") ? at + strcspn (at, "\n") : NULL;
    if (g_str_has_prefix (at, "/*")) {
      end = strstr (at + 2, "*/");
      if (end == NULL)
        return;
      end += 2;
    }
    for (; end != NULL && at < end; at++)
      *at = *at == '\n' ? '\n' : ' ';
    at -= end != NULL;
  }
}

/* The caller frees them. */
static GStrv read_lines (const char *path, GError **error) {
  g_autoptr (GBytes) file =
      g_path_is_absolute (path) ? read_file (path, error) : find_shipped (path, error);
  g_autoptr (GBytes) ended = file != NULL ? dio_text_terminate (file, error) : NULL;
  g_autoptr (GBytes) decoded = ended != NULL ? dio_text_decode (ended, NULL, NULL, error) : NULL;
  if (decoded == NULL)
    return NULL;
  g_autoptr (GString) text =
      g_string_new_len (g_bytes_get_data (decoded, NULL), (gssize) g_bytes_get_size (decoded));
  for (gsize i = 0; i < text->len; i++)
    if (text->str[i] == '\r')
      text->str[i] = text->str[i + 1] == '\n' ? ' ' : '\n';
  blank_comments (text->str);
  g_autofree char *valid = g_utf8_make_valid (text->str, -1);
  return g_strsplit (valid, "\n", -1);
}

/* The caller frees it; NULL if the line is no #include. */
static char *get_included_name (const char *line) {
  line += strspn (line, " \t");
  if (*line != '#' || !g_str_has_prefix (line + 1 + strspn (line + 1, " \t"), "include"))
    return NULL;
  line += strcspn (line, "\"<");
  return *line != '\0' ? g_strndup (line + 1, strcspn (line + 1, "\">")) : NULL;
}

GPtrArray *dio_shader_file_list_includes (const char *path) {
  g_auto (GStrv) lines = read_lines (path, NULL);
  GPtrArray *names = lines != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;
  for (guint i = 0; names != NULL && lines[i] != NULL && names->len <= DIO_MAX_INCLUDES; i++) {
    char *name = get_included_name (lines[i]);
    if (name != NULL)
      g_ptr_array_add (names, name);
  }
  return names;
}

static char *try_folder (const Expansion *self, const char *name, const char *folder) {
  /* Most shaders include ours, so no folder is searched for another spelling of those. */
  g_autofree char *path = dio_shader_include_is_shipped (name)
                              ? g_canonicalize_filename (name, folder)
                              : dio_path_resolve (name, folder, NULL);
  if (!g_ptr_array_find_with_equal_func (self->tried, path, g_str_equal, NULL))
    g_ptr_array_add (self->tried, g_strdup (path));
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

/* A project's own file of a name wins over ours, as it does over NAP's. */
static char *find_include (const Expansion *self, const char *name) {
  const char *includer = self->open[self->depth - 1];
  char *path = NULL;
  for (guint i = 0; path == NULL && self->folders[i] != NULL; i++)
    path = try_folder (self, name, self->folders[i]);
  if (path == NULL && g_path_is_absolute (includer)) {
    g_autofree char *beside = g_path_get_dirname (includer);
    path = try_folder (self, name, beside);
  }
  return path == NULL && dio_shader_include_is_shipped (name) ? g_strdup (name) : path;
}

static gboolean has_guard (const char *path) {
  g_auto (GStrv) lines = read_lines (path, NULL);
  for (guint i = 0; lines != NULL && lines[i] != NULL; i++)
    if (*g_strstrip (lines[i]) != '\0')
      return g_regex_match_simple ("^#\\s*if(ndef|\\s*!)", lines[i], G_REGEX_RAW, 0);
  return FALSE;
}

static gboolean expand (Expansion *self, const char *path, GError **error);

/* Returns why it could not, which the caller frees, or NULL. */
static char *include (Expansion *self, const char *name) {
  if (self->source->files->len > DIO_MAX_INCLUDES || self->depth == DEEPEST_INCLUDE ||
      self->source->text->len > DIO_MAX_SHADER_SIZE)
    return g_strdup_printf (_ ("a shader may include at most %u files, of %u MiB in all"),
                            DIO_MAX_INCLUDES, (guint) (DIO_MAX_SHADER_SIZE >> 20U));
  g_autofree char *path = find_include (self, name);
  if (path == NULL)
    return g_strdup_printf (_ ("the included file “%s” is missing"), name);
  guint n_open = 0;
  for (guint i = 0; i < self->depth; i++)
    n_open += g_str_equal (self->open[i], path);
  /* The second time, its guard may leave out the include that leads back to it. */
  if (n_open > 1 || (n_open == 1 && !has_guard (path)))
    return g_strdup_printf (_ ("“%s” includes itself"), name);
  g_autoptr (GError) error = NULL;
  return expand (self, path, &error) ? NULL : g_strdup_printf ("%s: %s", name, error->message);
}

static void add_line (DioStageSource *source, const char *line, Origin origin) {
  g_string_append (source->text, line);
  g_string_append_c (source->text, '\n');
  g_array_append_val (source->origins, origin);
}

static gboolean expand (Expansion *self, const char *path, GError **error) {
  DioStageSource *source = self->source;
  const guint file = source->files->len;
  g_ptr_array_add (source->files, g_strdup (path));
  g_auto (GStrv) lines = read_lines (path, error);
  if (lines == NULL)
    return FALSE;
  self->open[self->depth++] = path;
  for (guint i = 0; lines[i] != NULL; i++) {
    g_autofree char *name = get_included_name (lines[i]);
    char *refusal = name != NULL ? include (self, name) : NULL;
    if (name == NULL || refusal != NULL)
      add_line (source, name == NULL ? lines[i] : "#error include",
                (Origin){ file, i + 1, refusal });
  }
  self->depth--;
  return TRUE;
}

static void clear_origin (gpointer origin) {
  g_free (((Origin *) origin)->refusal);
}

gboolean dio_stage_source_read (DioStageSource *source, const char *path, const char *preamble,
                                const char *const *folders, GPtrArray *tried, GError **error) {
  *source =
      (DioStageSource){ g_string_new (NULL), dio_array_new_full (sizeof (Origin), clear_origin),
                        g_ptr_array_new_with_free_func (g_free) };
  g_auto (GStrv) lines = g_strsplit (preamble, "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    add_line (source, lines[i], (Origin){ 0 });
  return expand (&(Expansion){ source, folders, tried }, path, error);
}

void dio_stage_source_clear (DioStageSource *source) {
  if (source->text == NULL)
    return;
  g_string_free (source->text, TRUE);
  g_array_unref (source->origins);
  g_ptr_array_unref (source->files);
}

const char *dio_stage_source_locate (const DioStageSource *source, guint *line,
                                     const char **cause) {
  const guint index = MIN (*line, source->origins->len);
  const Origin origin =
      index > 0 ? g_array_index (source->origins, Origin, index - 1) : (Origin){ 0 };
  *line = origin.line;
  if (origin.refusal != NULL)
    *cause = origin.refusal;
  return source->files->pdata[origin.file];
}
