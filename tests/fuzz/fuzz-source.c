/* A C++ header, then a form feed and a source file. */
#include "fuzz.h"
#include "source/source-internal.h"

#include <glib/gstdio.h>

static const char catalog[] =
    "{\"Classes\": {\"nap::Mesh\": {\"Members\": {\"Size\": {\"Kind\": \"float\"}}}},"
    " \"Structs\": {\"nap::math::Rect\": {\"Members\": {\"Min\": {\"Kind\": \"vec2\"}, \"Max\": "
    "{\"Kind\": \"vec2\"}}}},"
    " \"Enums\": {\"nap::EBlur\": {\"5x5\": \"X5\"}},"
    " \"Aliases\": {\"nap::Mask\": {\"Kind\": \"uint64\"}}}";

static void write_file (const char *path, const char *bytes, gsize size) {
  g_assert_true (
      g_file_set_contents_full (path, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

/* Every chain of bases ends, and every enum or struct that a member names is defined. */
static void check_definitions (const DioValue *learned, const DioValue *known,
                               const char *section) {
  const DioValue *all = dio_value_get_member (learned, section);
  DIO_VALUE_FOREACH (definition, all) {
    guint n_left = dio_value_get_length (all);
    for (const DioValue *each = definition; each != NULL;) {
      g_assert_cmpuint (n_left--, >, 0);
      const char *base = dio_value_get_string (dio_value_get_member (each, "Base"));
      each = base != NULL ? dio_value_get_member (all, base) : NULL;
    }
    DIO_VALUE_FOREACH (member, dio_value_get_member (definition, "Members")) {
      const char *kind = dio_value_get_string (dio_value_get_member (member, "Kind"));
      const char *of = dio_value_get_string (dio_value_get_member (member, "Of"));
      g_assert_nonnull (kind);
      const char *home = g_str_equal (kind, "enum")     ? "Enums"
                         : g_str_equal (kind, "struct") ? "Structs"
                                                        : NULL;
      g_assert_true (home == NULL ||
                     dio_value_get_member (dio_value_get_member (learned, home), of) != NULL ||
                     dio_value_get_member (dio_value_get_member (known, home), of) != NULL);
    }
  }
}

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size) {
  g_autofree char *folder = g_dir_make_tmp ("diorama-fuzz-XXXXXX", NULL);
  g_autofree char *header = g_build_filename (folder, "a.h", NULL);
  g_autofree char *source = g_build_filename (folder, "a.cpp", NULL);
  const char *bytes = size > 0 ? (const char *) data : "", *feed = memchr (bytes, '\f', size);
  const gsize header_size = feed != NULL ? (gsize) (feed - bytes) : 0;
  write_file (header, bytes, header_size);
  write_file (source, bytes + header_size, size - header_size);

  g_autoptr (DioValue) known = dio_value_parse (catalog, NULL);
  g_autoptr (DioSourceFiles) files =
      dio_source_files_new (&(DioSourceFolder){ folder, "napfuzz" }, 1);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (dio_source_warning_free);
  g_autoptr (DioValue) learned = dio_source_learn (files, known, warnings);
  g_assert_true (g_unlink (header) == 0 && g_unlink (source) == 0 && g_rmdir (folder) == 0);

  g_autofree char *json = dio_value_to_json (learned);
  g_autoptr (DioValue) again = dio_value_parse (json, NULL);
  g_assert_true (again != NULL && g_utf8_validate (json, -1, NULL));
  check_definitions (learned, known, "Classes");
  check_definitions (learned, known, "Structs");
  for (guint i = 0; i < warnings->len; i++)
    g_assert_true (
        g_utf8_validate (((const DioSourceWarning *) warnings->pdata[i])->message, -1, NULL));
  return 0;
}
