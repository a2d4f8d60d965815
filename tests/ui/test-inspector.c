/* The inspector's arithmetic and its tree of targets, and its rows for real files. */
#include "../support/corpus.h"
#include "commands/chooser.h"
#include "commands/type-chooser.h"
#include "inspector/inspector.h"
#include "inspector/row.h"
#include "inspector/target-picker.h"
#include "widgets/number-text.h"

#include <glib/gstdio.h>
#include <math.h>

#define MAX_WIDTH 320

static char *type_over (const char *old_json, const char *text) {
  DioNumberChange change;
  if (!dio_number_change_parse (text, "°", &(DioRank){ 3, 7 }, &change))
    return g_strdup ("refused");
  g_autoptr (DioValue) old = dio_value_parse (old_json, NULL);
  const long double number = dio_number_change_apply (&change, dio_number_from_value (old));
  g_autoptr (DioValue) value = dio_value_is_integer (old) ? dio_number_to_integer_value (number)
                                                          : dio_number_to_decimal_value (number);
  return value != NULL ? dio_value_to_json (value) : g_strdup ("too large");
}

static void test_typed_numbers (void) {
  static const char *const cases[][3] = {
    { "0.0", "80,5", "80.5" },
    { "0.0", " -(1 + 2) * 4 / 8° ", "-1.5" },
    { "0.10000000149011612", "*=2", "0.2" },
    { "3.0", "-=-1", "4.0" },
    { "0", "9007199254740993", "9007199254740993" },
    { "-9223372036854775807", "-=1", "-9223372036854775808" },
    { "18446744073709551615", "+=1", "too large" },
    { "1e308", "*=10", "too large" },
    { "0.0", "10*i + n°", "37.0" },
    { "1.0", "+=t", "1.5" },
    { "0", "i % 2 + floor(i/2) * abs(-10)", "11" },
    { "1.0", "sin(60*i) + cos(20*i) * sqrt(i + 1)", "1.0" },
    { "1.0", "-2*(i - 3)", "0.0" },
    { "1.0", "floor(rand)", "0.0" },
    { "1.0", "1/(i - 3)", "refused" },
    { "1.0", "i % 0", "refused" },
    { "1.0", "in", "refused" },
    { "1.0", "sin 30", "refused" },
    { "1.0", "nan", "refused" },
    { "1.0", "inf", "refused" },
    { "1.0", "1e999", "refused" },
    { "1.0", "/=0", "refused" },
    { "1.0", "1,000.5", "refused" },
    { "1.0", "2 cats", "refused" },
    { "1.0", "(2", "refused" },
    { "1.0", "", "refused" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *result = type_over (cases[i][0], cases[i][1]);
    g_assert_cmpstr (result, ==, cases[i][2]);
  }
}

static void test_typed_hues (void) {
  static const char *const cases[][2] = {
    { "hsv(360*i/n)", "0 1 0 varies" },
    { "hsv(-120, 50 %, 0.5)", "0.25 0.25 0.5" },
    { "hsv(720, 1, t)", "0.5 0 0 varies" },
    { "hsv()", "refused" },
    { "hsv(0, 2)", "refused" },
    { "hsv(0, 1, 1, 1)", "refused" },
    { "hsv(1/0)", "refused" },
    { "hsv(0", "refused" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    float rgb[3];
    gboolean varies = FALSE;
    g_autofree char *result =
        dio_hsv_parse (cases[i][0], &(DioRank){ 1, 3 }, rgb, &varies)
            ? g_strdup_printf ("%g %g %g%s", round (rgb[0] * 1e4) / 1e4, round (rgb[1] * 1e4) / 1e4,
                               round (rgb[2] * 1e4) / 1e4, varies ? " varies" : "")
            : g_strdup ("refused");
    g_assert_cmpstr (result, ==, cases[i][1]);
  }
}

static char *describe_line (DioTargetList *list, guint position) {
  g_autoptr (DioTargetLine) line = g_list_model_get_item (G_LIST_MODEL (list), position);
  g_autofree char *path = dio_target_to_string (line->object, line->place);
  return g_strdup_printf ("%u %s%s", line->depth, path, line->fits ? " fits" : "");
}

static void assert_line (DioTargetList *list, guint position, const char *expected) {
  g_autofree char *line = describe_line (list, position);
  g_assert_cmpstr (line, ==, expected);
}

static void test_targets_of_a_million_instances (void) {
  GString *text =
      g_string_new ("{\"Objects\": [{\"Type\": \"nap::Entity\", \"mID\": \"E20\","
                    "\"Components\": [{\"Type\": \"nap::TransformComponent\", "
                    "\"mID\": \"Pose\"}, {\"Type\": \"nap::KeyInputComponent\", "
                    "\"mID\": \"Keys\"}]}, {\"Type\": \"nap::Entity\", \"mID\": \"Bare\"}");
  for (guint i = 0; i < 20; i++)
    g_string_append_printf (text,
                            ",{\"Type\": \"nap::Entity\", \"mID\": \"E%u\", \"Children\": "
                            "[\"E%u\", \"Bare\", \"E%u\"]}",
                            i, i + 1, i + 1);
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (g_string_append (text, "]}"));
  g_autoptr (DioDocument) document = dio_document_read (bytes, NULL, NULL);
  DioTargetQuery query = { document, DIO_KIND_COMPONENT, "nap::TransformComponent",
                           dio_document_find (document, "E0") };
  g_autoptr (DioTargetList) all = dio_target_list_new (&query, "");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (all)), ==, (3U << 20) - 1);
  g_autoptr (DioTargetList) none = dio_target_list_new (&query, "keys");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (none)), ==, 0);

  query.root = dio_document_find (document, "E18");
  g_autoptr (DioTargetList) few = dio_target_list_new (&query, "POSE");
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (few)), ==, 11);
  assert_line (few, 0, "0 E18");
  assert_line (few, 6, "1 /E19:1");
  assert_line (few, 10, "3 /E19:1/E20:1/Pose fits");
}

/* Apostrophes stand for quotes. */
static DioDocument *read_objects (const char *objects) {
  char *text = g_strdelimit (g_strconcat ("{'Objects': [", objects, "]}", NULL), "'", '"');
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  return dio_document_read (bytes, NULL, NULL);
}

static void test_main_members (void) {
  static const char *const cases[][2] = {
    { "'Type': 'nap::UniformVec3', 'Name': 'a'", "Value" },
    { "'Type': 'nap::UniformMat4', 'Name': 'a'", "Value" },
    { "'Type': 'nap::UniformStruct', 'Name': 'a'", "Uniforms" },
    { "'Type': 'nap::UniformStructArray', 'Name': 'a'", "Structs" },
    { "'Type': 'nap::Sampler2D', 'Name': 'a', 'Novelty': 1", "Texture" },
    { "'Type': 'nap::Sampler2DArray', 'Name': 'a'", "Textures" },
    { "'Type': 'nap::ShaderConstant', 'Name': 'a'", "Value" },
    { "'Type': 'nap::BufferBindingVec4', 'Name': 'a'", "Buffer" },
    { "'Type': 'nap::ParameterFloat', 'Name': 'a'", "Value" },
    { "'Type': 'my::Knob', 'Name': 'a', 'Turn': 1", "Turn" },
    { "'Type': 'my::Knob', 'Name': 'a', 'Turn': 1, 'Push': 2", NULL },
    { "'Type': 'my::Knob', 'Name': 3, 'Turn': 1", NULL },
    { "'Type': 'my::Knob', 'Value': 1", NULL },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *holder = g_strdup_printf (
        "{'Type': 'my::Holder', 'mID': 'H', 'Items': [{'mID': 'I', %s}]}", cases[i][0]);
    g_autoptr (DioDocument) document = read_objects (holder);
    g_autoptr (DioField) root = dio_field_new (dio_document_find (document, "H"), NULL);
    const DioField *member = dio_field_find_main (dio_field_find (root, "Items/0"));
    g_assert_cmpstr (member != NULL ? member->path + strlen ("Items/0/") : NULL, ==, cases[i][1]);
  }
}

static const DioChoice *find_choice (const GPtrArray *choices, const char *type_name) {
  for (guint i = 0; i < choices->len; i++)
    if (g_str_equal (((const DioChoice *) choices->pdata[i])->text, type_name))
      return choices->pdata[i];
  return NULL;
}

static gboolean offers (const char *objects, const char *base, const char *type_name) {
  g_autoptr (DioDocument) document = read_objects (objects);
  g_autoptr (GPtrArray) choices = dio_list_type_choices (document, &(DioTypeQuery){ .base = base });
  return find_choice (choices, type_name) != NULL;
}

static void test_types_that_keep_to_their_files (void) {
  const char *mesh = "{'Type': 'nap::BoxMesh', 'mID': 'A'}";
  const char *service = "{'Type': 'nap::RenderServiceConfiguration', 'mID': 'A'}";
  g_assert_true (offers ("", NULL, "nap::IMGuiServiceConfiguration"));
  g_assert_true (offers (service, NULL, "nap::IMGuiServiceConfiguration"));
  g_assert_false (offers (mesh, NULL, "nap::IMGuiServiceConfiguration"));
  g_assert_false (offers (service, NULL, "nap::Sequence"));
  g_assert_true (offers (mesh, "nap::Sequence", "nap::Sequence"));
  g_assert_true (offers (mesh, NULL, "nap::SequencePlayer"));
  g_assert_true (offers (mesh, "nap::Texture", "nap::RenderTexture2D"));
  g_assert_false (offers (mesh, "nap::Texture", "nap::ParameterFloat"));
}

static void test_types_that_nap_lacks_come_last (void) {
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *project = g_build_filename (folder, "app.json", NULL);
  g_autofree char *path = g_build_filename (folder, "scene.json", NULL);
  g_file_set_contents (project, "{\"Type\": \"nap::ProjectInfo\", \"Data\": \"scene.json\"}", -1,
                       NULL);
  g_file_set_contents (path, "{\"Objects\": []}", -1, NULL);
  g_autoptr (DioDocument) document = dio_document_open (path, NULL);
  g_autoptr (GPtrArray) choices = dio_list_type_choices (document, &(DioTypeQuery){ 0 });
  g_assert_nonnull (find_choice (choices, "dio::Material")->warning);
  g_assert_null (find_choice (choices, "nap::Material")->warning);
  for (guint i = 1; i < choices->len; i++)
    g_assert_true (((const DioChoice *) choices->pdata[i - 1])->warning == NULL ||
                   ((const DioChoice *) choices->pdata[i])->warning != NULL);
  g_assert_cmpint (g_remove (project) + g_remove (path) + g_rmdir (folder), ==, 0);

  g_autoptr (DioDocument) undecided = read_objects ("");
  g_autoptr (GPtrArray) all = dio_list_type_choices (undecided, &(DioTypeQuery){ 0 });
  g_assert_null (find_choice (all, "dio::Material")->warning);
}

static guint count_rows (GtkWidget *widget) {
  guint count = DIO_IS_ROW (widget) && DIO_ROW (widget)->line != NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    count += count_rows (child);
  return count;
}

/* Shows the first object of each type that `seen` lacks. Warnings are fatal. */
static void inspect_file (const char *path, GHashTable *seen) {
  g_autoptr (DioDocument) document = dio_document_open (path, NULL);
  g_autoptr (DioSession) session = dio_session_new (document, NULL);
  g_autoptr (GtkWidget) inspector = g_object_ref_sink (dio_inspector_new (session));
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    DioObject *object = g_ptr_array_index (objects, i);
    if (dio_object_get_role (object) > DIO_ROLE_COMPONENT ||
        !g_hash_table_add (seen, g_strdup (dio_object_get_type_name (object))))
      continue;
    dio_session_select (session, object, (DioEntity){ 0 });
    while (g_main_context_iteration (NULL, FALSE))
      continue;
    g_autoptr (DioField) fields = dio_field_new (object, NULL);
    g_assert_cmpint (count_rows (inspector) > 0, ==, fields->children->len > 0);
    int width = 0;
    gtk_widget_measure (inspector, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
    g_assert_cmpint (width, <=, MAX_WIDTH);
  }
  g_assert_cmpuint (dio_document_get_n_steps (document), ==, 0);
}

static void test_corpus (void) {
  g_autofree char *folder = test_locate_corpus (NULL);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  if (files == NULL) {
    g_test_skip ("There is no corpus");
    return;
  }
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (const char *name; (name = g_dir_read_name (files)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    inspect_file (path, seen);
  }
  g_test_message ("%u types", g_hash_table_size (seen));
  g_assert_cmpuint (g_hash_table_size (seen), >, 0);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  dio_init ();
  g_setenv ("GTK_A11Y", "none", TRUE);
  g_setenv ("GDK_DEBUG", "gl-disable", TRUE); /* Nothing is drawn. */
  adw_init ();
  g_test_add_func ("/inspector/typed-numbers", test_typed_numbers);
  g_test_add_func ("/inspector/typed-hues", test_typed_hues);
  g_test_add_func ("/inspector/targets-of-a-million-instances",
                   test_targets_of_a_million_instances);
  g_test_add_func ("/inspector/main-members", test_main_members);
  g_test_add_func ("/inspector/types-that-keep-to-their-files",
                   test_types_that_keep_to_their_files);
  g_test_add_func ("/inspector/types-that-nap-lacks-come-last",
                   test_types_that_nap_lacks_come_last);
  g_test_add_func ("/inspector/corpus", test_corpus);
  return g_test_run ();
}
