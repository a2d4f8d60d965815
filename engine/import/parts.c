#include "import/parts-private.h"

#include "assets/assets-private.h"
#include "document/file-names.h"
#include "document/resolve-private.h"
#include "shaders/shaders-private.h"

gboolean dio_path_is_shader (const char *path) {
  return g_regex_match_simple ("\\.(vert|frag|comp|geom|vs|fs|[vf]sh|glsl|glslinc)$", path,
                               G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static void add_once (GPtrArray *texts, const char *text) {
  if (!g_ptr_array_find_with_equal_func (texts, text, g_str_equal, NULL))
    g_ptr_array_add (texts, g_strdup (text));
}

static void find_model_parts (DioParts *parts, const char *path) {
  g_autoptr (GPtrArray) tried = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) damage = NULL;
  gsize size;
  dio_model_unref (dio_model_kind.read (&(DioAssetOrder){ path }, &size, tried, &damage));
  for (guint i = 0; i < tried->len; i++) {
    g_autofree char *part = g_canonicalize_filename (tried->pdata[i], NULL);
    if (g_file_test (part, G_FILE_TEST_IS_REGULAR) && !g_str_equal (part, path))
      add_once (parts->own, part);
  }
  parts->damage = damage != NULL ? g_strdup (damage->message) : NULL;
}

typedef struct {
  DioParts *parts;
  const char *path;
  char *common, *own, *partner; /* The folders that NAP searches, in its order. */
  GPtrArray *found;
} Search;

static void find_include (const Search *self, const char *name, const char *includer) {
  g_autofree char *beside = g_path_get_dirname (includer);
  const gboolean includer_is_own =
      g_str_equal (includer, self->path) ||
      g_ptr_array_find_with_equal_func (self->parts->own, includer, g_str_equal, NULL);
  const char *const folders[] = { self->common, self->own, self->partner, beside };
  gboolean is_found = FALSE;
  /* All of them, since NAP's versions differ in which comes first. */
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *path = folders[i] != NULL ? dio_path_resolve (name, folders[i], NULL) : NULL;
    if (path == NULL || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
      continue;
    is_found = TRUE;
    if (g_ptr_array_find_with_equal_func (self->found, path, g_str_equal, NULL))
      continue;
    const gboolean is_own = folders[i] == self->own || (folders[i] == beside && includer_is_own);
    add_once (is_own ? self->parts->own : self->parts->shared, path);
    add_once (self->found, path);
  }
  if (!is_found && !dio_shader_include_is_shipped (name))
    add_once (self->parts->missing, name);
}

static void find_includes (DioParts *parts, const char *path, const char *home,
                           const char *partner) {
  g_autofree char *common = home != NULL ? dio_path_resolve ("shaders", home, NULL) : NULL;
  g_autofree char *own = g_path_get_dirname (path);
  g_autofree char *other = partner != NULL ? g_path_get_dirname (partner) : NULL;
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  const Search search = { parts, path, common, own, other, found };
  add_once (found, path);
  for (guint i = 0; i < found->len && parts->damage == NULL; i++) {
    g_autoptr (GPtrArray) names = dio_shader_file_list_includes (found->pdata[i]);
    for (guint j = 0; names != NULL && j < names->len; j++)
      find_include (&search, names->pdata[j], found->pdata[i]);
    g_autofree char *name = g_filename_display_basename (found->pdata[i]);
    if (names == NULL)
      parts->damage =
          g_strdup_printf (_ ("The shader “%s” is too large, or cannot be read."), name);
    else if (MAX (names->len, found->len + parts->missing->len) > DIO_MAX_INCLUDES)
      parts->damage =
          g_strdup_printf (_ ("A shader may include at most %u files."), DIO_MAX_INCLUDES);
  }
}

DioParts dio_parts_find (const char *path, const char *home, const char *partner) {
  DioParts parts = { g_ptr_array_new_with_free_func (g_free),
                     g_ptr_array_new_with_free_func (g_free),
                     g_ptr_array_new_with_free_func (g_free) };
  if (dio_path_is_model (path))
    find_model_parts (&parts, path);
  else if (dio_path_is_shader (path))
    find_includes (&parts, path, home, partner);
  return parts;
}

void dio_parts_clear (DioParts *parts) {
  g_clear_pointer (&parts->own, g_ptr_array_unref);
  g_clear_pointer (&parts->shared, g_ptr_array_unref);
  g_clear_pointer (&parts->missing, g_ptr_array_unref);
  g_clear_pointer (&parts->damage, g_free);
}
