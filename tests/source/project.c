#include "project.h"

static const char catalog[] =
    "{'Classes': {'nap::Resource': {}, 'nap::Component': {}, 'nap::Parameter': {},"
    "  'nap::ParameterFloat': {'Base': 'nap::Parameter'},"
    "  'nap::audio::Source': {'Base': 'nap::Component',"
    "    'Members': {'Gain': {'Kind': 'float', 'Default': 0.5}}}},"
    " 'Structs': {'nap::math::Rect': {'Members': {'Min': {'Kind': 'vec2'}, 'Max': {'Kind': "
    "'vec2'}}}},"
    " 'Enums': {'nap::EBlur': {'5x5': 'X5', '9x9': 'X9'}, 'nap::audio::Source::EMode': ['Mono', "
    "'Wide']},"
    " 'Aliases': {'nap::Mask': {'Kind': 'uint64'},"
    "  'nap::Slider': {'Kind': 'embedded', 'Of': 'nap::ParameterFloat'}}}";

static DioValue *learned;
static GString *report;

void write_source (const char *name, const char *text, gssize length) {
  g_autofree char *path = g_build_filename (test_get_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (
      g_file_set_contents_full (path, text, length, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

void learn (void) {
  g_autoptr (DioValue) known = test_parse (catalog);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (dio_source_warning_free);
  g_autoptr (DioSourceFiles) files =
      dio_source_files_new (&(DioSourceFolder){ test_get_folder (), "napdemo" }, 1);
  dio_value_free (learned);
  learned = dio_source_learn (files, known, warnings);
  report = report != NULL ? g_string_truncate (report, 0) : g_string_new (NULL);
  for (guint i = 0; i < warnings->len; i++) {
    const DioSourceWarning *warning = warnings->pdata[i];
    g_string_append_printf (report, "%s:%u: %s\n", strrchr (warning->path, '/') + 1, warning->line,
                            warning->message);
  }
  g_autofree char *json = dio_value_to_json (learned);
  g_assert_true (g_utf8_validate (json, -1, NULL) && g_utf8_validate (report->str, -1, NULL));
}

void learn_from (const char *header, const char *source) {
  write_source ("demo.h", header, -1);
  write_source ("demo.cpp", source, -1);
  learn ();
}

void assert_learned (const char *path, const char *json) {
  const DioValue *actual = dio_value_lookup (learned, path);
  g_autofree char *text = actual != NULL ? dio_value_to_json (actual) : NULL;
  /* Read again, so that a float compares as it is spelled. */
  g_autoptr (DioValue) spelled = text != NULL ? dio_value_parse (text, NULL) : NULL;
  g_autoptr (DioValue) expected = json != NULL ? test_parse (json) : NULL;
  if (spelled == NULL || expected == NULL ? spelled != expected
                                          : !dio_value_equal (spelled, expected))
    g_test_fail_printf ("%s is %s, not %s. %s", path, text != NULL ? text : "absent",
                        json != NULL ? json : "absent", report->str);
}

void assert_names (const char *section, const char *names) {
  g_autoptr (GString) actual = g_string_new (NULL);
  DIO_VALUE_FOREACH (definition, dio_value_lookup (learned, section))
    g_string_append_printf (actual, "%s%s", actual->len > 0 ? " " : "",
                            dio_value_get_key (definition));
  g_assert_cmpstr (actual->str, ==, names);
}

const char *get_warnings (void) {
  return report->str;
}
