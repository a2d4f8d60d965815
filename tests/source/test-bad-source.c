/* Source that is half written, odd or endless gives a warning, and the types that could be read. */
#include "project.h"

#include <sys/stat.h>
#include <unistd.h>

#define GOOD                                                                                       \
  "namespace nap { struct Good : Resource {\n int mSize = 2; // Größe\n}; }\n"                   \
  "RTTI_BEGIN_CLASS (nap::Good)\nRTTI_PROPERTY (\"Size\", &nap::Good::mSize, 0)\nRTTI_END_CLASS\n"
#define BAD(member)                                                                                \
  "struct Bad : nap::Resource { " member " };\n"                                                   \
  "RTTI_BEGIN_CLASS (Bad) RTTI_PROPERTY (\"X\", &Bad::mX, 0) RTTI_END_CLASS\n"

static void assert_good (const char *warning) {
  assert_learned ("Classes/nap::Good/Members/Size",
                  "{'Kind': 'integer', 'Default': 2, 'Description': 'Größe'}");
  if (*warning == '\0' ? *get_warnings () != '\0' : strstr (get_warnings (), warning) == NULL)
    g_test_fail_printf ("“%s” is not in: %.500s", warning, get_warnings ());
}

static void learn_beside_good (const char *text, const char *warning) {
  write_source ("good.cpp", GOOD, -1);
  write_source ("bad.cpp", text, -1);
  learn ();
  assert_good (warning);
}

static void test_half_written (void) {
  static const char *const cases[][2] = {
    { "namespace nap {\nclass A {", "bad.cpp:2: This brace is not closed" },
    { "}\nnap::A a;", "bad.cpp:1: This brace closes nothing" },
    { "nap::A a;\n/* RTTI_", "bad.cpp:2: This comment does not end" },
    { "auto a = R\"(RTTI_", "bad.cpp:1: This string does not end" },
    { "#if 0\nRTTI_DEFINE_CLASS (A)", "An #if does not end" },
    { "RTTI_BEGIN_CLASS (", "bad.cpp:1: This registration names no type" },
    { "RTTI_DEFINE_CLASS (nap::Lamp)", "nap::Lamp is left out: its declaration was not found" },
    { "DEFINE_LAMP (nap::Lamp)", "bad.cpp:1: What DEFINE_LAMP registers here could not be read" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    learn_beside_good (cases[i][0], cases[i][1]);

  learn_beside_good ("struct A : nap::Resource { int mA, mB; };\nvoid f () { if (a) {\n"
                     "RTTI_BEGIN_CLASS (A)\nRTTI_PROPERTY (\"A\", &A::mA, 0\n"
                     "RTTI_PROPERTY (\"B\", &A::mB, 0)",
                     "bad.cpp:3: The registration of A does not end");
  assert_names ("Classes/A/Members", "A B");
}

/* Whatever a save in the middle of typing leaves. */
static void test_every_beginning (void) {
  static const char text[] =
      "#define N(a) a##1\n" BAD ("enum { A = N (2) }; Bad () : mX { A } {} std::vector<int> mX;");
  write_source ("good.cpp", GOOD, -1);
  for (gssize length = 0; length < (gssize) sizeof text; length++) {
    write_source ("bad.cpp", text, length);
    learn ();
    assert_learned ("Classes/nap::Good/Members/Size/Default", "2");
  }
  assert_learned ("Classes/Bad/Members/X/Default", "[21]");
}

static void test_encodings (void) {
  static const char *const encodings[] = { "UTF-16", "UTF-16LE", "UTF-16BE" };
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++) {
    gsize length = 0;
    g_autofree char *bytes = g_convert (GOOD, -1, encodings[i], "UTF-8", NULL, &length, NULL);
    write_source ("caf\xE9.cpp", bytes, (gssize) length);
    learn ();
    assert_good ("");
  }
  static const char *const line_ends[] = { "\r\n", "\r" };
  for (guint i = 0; i < G_N_ELEMENTS (line_ends); i++) {
    g_autoptr (GString) text = g_string_new ("\xEF\xBB\xBF#define A \\\n }\n" GOOD);
    g_string_replace (text, "\n", line_ends[i], 0);
    write_source ("caf\xE9.cpp", text->str, -1);
    learn ();
    assert_good ("");
  }
}

static void test_other_encodings (void) {
  learn_beside_good (BAD ("int mX = 3; // Gr\xF6\xDF\n"), "");
  assert_learned ("Classes/Bad/Members/X/Default", "3");
  learn_beside_good (BAD ("std::string mX = \"caf\xE9\";"), "The default of “X”");
}

static void test_circles (void) {
  static const char *const cases[][2] = {
    { "#include \"bad.cpp\"\n#define A B\n#define B A\nint A;", "" },
    { "using A = B; using B = A;" BAD ("A mX;"), "“X” of Bad takes any value" },
    { "const int a = b + 1, b = a + 1;" BAD ("int mX = a;"), "The default of “X”" },
    { "struct A : B {}; struct B : A {}; RTTI_DEFINE_CLASS (A)", "its bases lead in a circle" },
    { "template <class T> struct A : A<A<T>> {}; RTTI_DEFINE_CLASS (A<int>)",
      "A<int> is left out" },
    { "template <class T> using A = std::pair<A<T *>, A<T>>;" BAD ("A<int> mX;"),
      "takes any value" },
    { BAD ("Bad () : Bad () {} int mX;"), "The default of “X”" },
    { BAD ("std::vector<int> mX = std::vector<int> (2000000000, 1);"), "The default of “X”" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    learn_beside_good (cases[i][0], cases[i][1]);

  g_autoptr (GString) text = g_string_new ("#define LEVEL0 nap::A\n");
  for (guint i = 1; i < 60; i++)
    g_string_append_printf (text, "#define LEVEL%u LEVEL%u LEVEL%u\n", i, i - 1, i - 1);
  learn_beside_good (g_string_append (text, "LEVEL59")->str,
                     "bad.cpp:61: Macros are expanded only");
}

static void test_depth (void) {
  static const char *const cases[][4] = {
    { "nap::A a;", "namespace a {", "", "too deep" },
    { "nap::A a;", "struct a {", "", "too deep" },
    { "struct Bad : nap::Resource { int mX = ", "(", "1", "This brace is not closed" },
    { "struct Bad : nap::Resource { int mX = ", "-", "1; };", "The default of" },
    { "struct Bad : nap::Resource { ", "a<", "b mX; };", "takes any value" },
    { "#define CALL(a) a\nnap::A a = ", "CALL (", "", "Macros are expanded only" },
    { "nap::A a;\n", "#if 0\n", "", "An #if does not end" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GString) text = g_string_new (cases[i][0]);
    for (guint level = 0; level < 20000; level++)
      g_string_append (text, cases[i][1]);
    g_string_append (text, cases[i][2]);
    g_string_append (text,
                     " RTTI_BEGIN_CLASS (Bad) RTTI_PROPERTY (\"X\", &Bad::mX, 0) RTTI_END_CLASS");
    learn_beside_good (text->str, cases[i][3]);
  }
}

static void test_odd_files (void) {
  write_source ("binary.h", "\177ELF\2\1\1\0\0", 9);
  write_source ("huge.h", "", 0);
  g_autofree char *huge = g_build_filename (test_get_folder (), "huge.h", NULL);
  g_autofree char *fifo = g_build_filename (test_get_folder (), "fifo.h", NULL);
  g_autofree char *loop = g_build_filename (test_get_folder (), "loop", NULL);
  g_autofree char *self = g_build_filename (test_get_folder (), "self.h", NULL);
  g_assert_cmpint (truncate (huge, 9 << 20), ==, 0);
  g_assert_cmpint (mkfifo (fifo, 0600), ==, 0);
  g_assert_cmpint (symlink (".", loop), ==, 0);
  g_assert_cmpint (symlink ("self.h", self), ==, 0);
  learn_beside_good ("", "binary.h:0: It is not a text file");
  assert_good ("huge.h:0: Source files of more than 8 MB are not read");
  assert_good ("fifo.h:0: It is not a regular file");
  assert_good ("self.h:0: It cannot be read");
  g_assert_cmpint (unlink (loop), ==, 0);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/bad-source/half-written", test_half_written);
  g_test_add_func ("/bad-source/every-beginning", test_every_beginning);
  g_test_add_func ("/bad-source/encodings", test_encodings);
  g_test_add_func ("/bad-source/other-encodings", test_other_encodings);
  g_test_add_func ("/bad-source/circles", test_circles);
  g_test_add_func ("/bad-source/depth", test_depth);
  g_test_add_func ("/bad-source/odd-files", test_odd_files);
  return g_test_run ();
}
