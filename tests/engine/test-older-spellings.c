/* An edit leaves an older light as its release of NAP reads it. */
#include "support.h"

#define ENTRY(type, id, value)                                                                     \
  "{'Type':'nap::ParameterEntry" type "','mID':'" id "','Parameter':'','Default':" value "}"
#define LIGHT(members)                                                                             \
  "{'Type': 'nap::Entity', 'mID': 'E', 'Components': [{'Type': 'nap::TransformComponent', "        \
  "'mID': 'X'}, {'Type': 'nap::SpotLightComponent', 'mID': 'L', " members "}]}"

static void set (DioDocument *document, const char *property, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  g_autoptr (GError) error = NULL;
  dio_edit_set (&(DioSubject){ test_find (document, "L") }, property, value, &error);
  g_assert_no_error (error);
}

static void test_entries_stay (void) {
  g_autoptr (DioDocument) document = test_read (LIGHT (
      "'Enable Shadows': false, 'Intensity': " ENTRY ("Float", "I", "1.0") ", 'FallOff': " ENTRY (
          "Float", "F", "0.5") ", 'Color': " ENTRY ("RGBColorFloat", "C",
                                                    "{'Values': [1.0, 1.0, 1.0]}")));
  set (document, "Intensity", "2");
  set (document, "Falloff", "0.25");
  set (document, "CastShadows", "true");
  set (document, "Color", "{'Values': [0.0, 0.0, 1.0]}");
  set (document, "Color/Values/0", "0.5");
  assert_text (test_get (document, "I", "Default"), "2.0");
  assert_text (test_get (document, "F", "Default"), "0.25");
  assert_text (test_get (document, "L", "Enable Shadows"), "true");
  assert_text (test_get (document, "C", "Default/Values/0"), "0.5");
  assert_text (test_get (document, "C", "Default/Values/1"), "0.0");
  set (document, "Intensity/Default", "3");
  assert_text (test_get (document, "I", "Default"), "3.0");
  g_autofree char *text = test_get_text (document);
  g_assert_null (strstr (text, "CastShadows"));
  g_assert_null (strstr (text, "Falloff"));
}

static void test_new_member_gets_an_entry (void) {
  g_autoptr (DioDocument) document =
      test_read (LIGHT ("'Intensity': " ENTRY ("Float", "I", "1.0")));
  g_autofree char *before = test_get_text (document);
  set (document, "Color/Values/1", "0.5");
  assert_text (test_get (document, "L", "Color/Type"), "'nap::ParameterEntryRGBColorFloat'");
  assert_text (test_get (document, "L", "Color/Default/Values/0"), "1.0");
  assert_text (test_get (document, "L", "Color/Default/Values/1"), "0.5");
  dio_document_undo (document);
  assert_text (test_get_text (document), before);
}

static void test_newer_light_stays_plain (void) {
  g_autoptr (DioDocument) document = test_read (LIGHT ("'Intensity': 1.0"));
  set (document, "Angle", "30");
  assert_text (test_get (document, "L", "Angle"), "30.0");
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/older-spellings/entries-stay", test_entries_stay);
  g_test_add_func ("/older-spellings/new-member-gets-an-entry", test_new_member_gets_an_entry);
  g_test_add_func ("/older-spellings/newer-light-stays-plain", test_newer_light_stays_plain);
  return g_test_run ();
}
