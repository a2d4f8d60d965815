/* The reader that opening a file uses, against cJSON. */
#include "types/reader-private.h"

#include <math.h>

static void assert_same (const DioValue *tree, const DioValue *plain) {
  for (; plain != NULL; tree = tree->next, plain = plain->next) {
    g_assert_nonnull (tree);
    g_assert_cmpint (tree->type, ==, plain->type);
    g_assert_cmpstr (tree->string, ==, plain->string);
    g_assert_cmpstr (tree->valuestring, ==, plain->valuestring);
    if (tree->valuedouble != plain->valuedouble ||
        signbit (tree->valuedouble) != signbit (plain->valuedouble))
      g_error ("%s reads as %a, not as %a", plain->valuestring, tree->valuedouble,
               plain->valuedouble);
    assert_same (tree->child, plain->child);
  }
  g_assert_null (tree);
}

static void assert_reads (DioReader *reader, const char *text) {
  /* On the heap, so that AddressSanitizer sees a read past its end. */
  g_autofree char *copy = g_strdup (text);
  g_autoptr (DioValue) plain = dio_value_parse (copy, NULL);
  g_assert_nonnull (plain);
  assert_same (dio_reader_read (reader, copy, strlen (copy)), plain);
}

static void test_syntax (void) {
  static const char *const texts[] = {
    "true",
    "false",
    "null",
    "\"\"",
    "{}",
    "[ ]",
    "[[], {}, [[null]], false,true]",
    "{\"\": 1, \"a\": 2, \"a\": 3}",
    "[\"東京\", \"a\\\"b\\\\\", \"\\u00e9\\ud83d\\ude00\\n\", \"/* kept */\"]",
    "{\"k\\tey\" \t:\r\n                  [1,\n                   2]\n        }       ",
    "/* a */ { // b\n \"x\" /* c */ : /* d */ [1 /* e */ , /* ] */ 2, ], /* f */ }",
    "[0, -0, -0.0, 1E3, 1e-3, -2.5e+2, 1e999, 5e-324, 0.10000000149011612, 0.20000000298023225]",
    "[9007199254740992, 9007199254740993, 9007199254740995, 9999999999999999999]",
    "[18446744073709551615, 4503599627370496.5, 4503599627370497.5, 0.000000000000000001]",
    "[0.1000000000000000000000000000000000000000000000000000000000000000000000001]",
  };
  DioReader *reader = dio_reader_new ();
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_reads (reader, texts[i]);
  dio_reader_free (reader);
}

static void test_numbers (void) {
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  DioReader *reader = dio_reader_new ();
  for (guint round = 0; round < 20; round++) {
    g_autoptr (GString) text = g_string_new ("[0");
    for (guint i = 0; i < 5000; i++) {
      const int n_digits = g_rand_int_range (random, 1, 22);
      const int point = g_rand_int_range (random, 1, n_digits + 1);
      g_string_append (text, g_rand_boolean (random) ? ",-" : ",");
      for (int j = 0; j < n_digits; j++) {
        if (j == point)
          g_string_append_c (text, '.');
        g_string_append_c (text, (char) ('0' + g_rand_int_range (random, j == 0 && point > 1, 10)));
      }
    }
    assert_reads (reader, g_string_append_c (text, ']')->str);
  }
  dio_reader_free (reader);
}

static void test_long_string (void) {
  g_autofree char *filling = g_strnfill (100000, 'x');
  g_autofree char *text = g_strdup_printf ("[1, \"%s\", {\"%s\": 2}]", filling, filling);
  DioReader *reader = dio_reader_new ();
  assert_reads (reader, text);
  assert_reads (reader, "[3]");
  dio_reader_free (reader);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reader/syntax", test_syntax);
  g_test_add_func ("/reader/numbers", test_numbers);
  g_test_add_func ("/reader/long-string", test_long_string);
  return g_test_run ();
}
