/* Kinds of property, a type's user data, and types that change while a document is open. */
#include "document/document-internal.h"
#include "support.h"

typedef struct {
  double fine;
  gint64 large, seed;
  gint32 small;
  float basis[9];
} Numbers;

static const DioProperty number_properties[] = {
  { .name = "Fine", .kind = DIO_KIND_FLOAT, .bits = 64, .offset = offsetof (Numbers, fine) },
  { .name = "Large", .kind = DIO_KIND_INT, .bits = 64, .offset = offsetof (Numbers, large) },
  { .name = "Seed",
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_UNSIGNED,
    .bits = 64,
    .offset = offsetof (Numbers, seed) },
  { .name = "Small", .kind = DIO_KIND_INT, .bits = 8, .offset = offsetof (Numbers, small) },
  { .name = "Basis", .kind = DIO_KIND_MATRIX, .length = 3, .offset = offsetof (Numbers, basis) },
  { 0 },
};

static void count_frames (DioScene *scene, const DioSpan *span, double seconds) {
  *(guint *) span->type->user_data += span->length;
}

static guint n_counted;

static void register_types (void) {
  const DioType types[] = {
    { .name = "test::Numbers",
      .properties = number_properties,
      .properties_size = sizeof (Numbers) },
    { .name = "test::Counter",
      .role = DIO_ROLE_COMPONENT,
      .update = count_frames,
      .user_data = &n_counted },
    /* A module may give one of NAP's types behavior. */
    { .name = "nap::RenderTag", .state_size = sizeof (int) },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    g_assert_nonnull (dio_type_register (&types[i], NULL));
}

static void test_kinds (void) {
  g_autoptr (DioDocument) document =
      test_read ("{'Type': 'test::Numbers', 'mID': 'A', 'Fine': 0.1, 'Large': -9007199254740993,"
                 " 'Seed': 18446744073709551615, 'Small': -128, 'Basis': {'Column1': {'z': 5}}}");
  DioObject *object = test_find (document, "A");
  const Numbers *numbers = dio_object_get_properties (object);
  assert_text (test_list_problems (document), "");
  g_assert_cmpfloat (numbers->fine, ==, 0.1);
  g_assert_cmpint (numbers->large, ==, G_GINT64_CONSTANT (-9007199254740993));
  g_assert_cmpuint ((guint64) numbers->seed, ==, G_MAXUINT64);
  g_assert_cmpint (numbers->small, ==, -128);
  assert_near (numbers->basis, (const float[]){ 1, 0, 0, 0, 1, 5, 0, 0, 1 }, 9);

  static const struct {
    const char *property, *json;
    gboolean fits;
  } edits[] = {
    { "Fine", "0.10000000001", TRUE }, { "Large", "9223372036854775807", TRUE },
    { "Small", "128", FALSE },         { "Large", "9223372036854775808", FALSE },
    { "Seed", "-1", FALSE },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_autoptr (DioValue) value = test_parse (edits[i].json);
    g_assert_cmpint (dio_edit_set (&(DioSubject){ object }, edits[i].property, value, NULL), ==,
                     edits[i].fits);
  }
  numbers = dio_object_get_properties (object);
  g_assert_cmpfloat (numbers->fine, ==, 0.10000000001);
  g_assert_cmpint (numbers->large, ==, G_MAXINT64);
}

static void test_registered_over_catalog (void) {
  const DioType *tag = dio_type_find ("nap::RenderTag");
  guint length = 0;
  g_assert_cmpuint (tag->state_size, ==, sizeof (int));
  g_assert_cmpstr (dio_type_get_properties (tag, &length)[0]->name, ==, "Name");
  g_assert_null (dio_type_register (&(DioType){ .name = "nap::RenderTag" }, NULL));
}

static DioDocument *read_in (const char *folder, const char *objects) {
  g_autoptr (DioDocument) unnamed = test_read (objects);
  g_autoptr (GBytes) text = dio_document_to_bytes (unnamed);
  g_autofree char *path = g_build_filename (folder, "scene.json", NULL);
  return dio_document_read (text, path, NULL);
}

static void write_types (const char *folder, const char *json) {
  g_autofree char *path = g_build_filename (folder, "diorama-types.json", NULL);
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void assert_follows (DioScene *scene) {
  g_autoptr (DioScene) fresh = dio_scene_new (dio_scene_get_document (scene), NULL);
  g_autofree char *expected = test_describe_scene (fresh);
  assert_text (test_describe_scene (scene), expected);
}

#define OBJECTS                                                                                    \
  "{'Type': 'nap::Entity', 'mID': 'E', 'Components': [{'Type': 'app::Own', 'mID': 'C', 'N': 1}]}," \
  "{'Type': 'app::Bin', 'mID': 'B', 'In': [{'Type': 'test::Thing', 'mID': 'T'}], 'Bins': []},"     \
  "{'Type': 'nap::Scene', 'mID': 'S', 'Entities': [{'Entity': 'E'}, {'Entity': 'E'}]}"

static void test_treating (void) {
  g_autoptr (DioDocument) document = read_in (test_get_folder (), OBJECTS);
  g_autoptr (DioDocument) other = test_read (OBJECTS);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_assert_false (dio_document_treat_type_as (document, "app::Own", "test::Thing", NULL));
  g_assert_false (dio_document_treat_type_as (other, "app::Own", "test::Counter", NULL));
  g_assert_true (dio_document_treat_type_as (document, "app::Own", "test::Counter", NULL));
  assert_follows (scene);
  g_assert_false (dio_document_is_modified (document));
  g_assert_null (dio_document_find_type (other, "app::Own"));

  g_autoptr (DioScene) playing = dio_scene_load (document, NULL, NULL, NULL);
  n_counted = 0;
  dio_scene_step (playing, 0.1);
  g_assert_cmpuint (n_counted, ==, 2);
  g_clear_pointer (&playing, dio_scene_free);

  g_assert_true (dio_document_treat_type_as (document, "app::Own", NULL, NULL));
  g_assert_null (dio_object_get_type (test_find (document, "C")));
  assert_follows (scene);
}

static void test_layer_comes_and_goes (void) {
  const char *folder = test_get_folder ();
  g_autoptr (DioDocument) document = read_in (folder, OBJECTS);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autofree char *before = test_get_text (document);
  g_autoptr (DioValue) half = test_parse ("2.5");
  g_assert_true (dio_edit_delete (test_find (document, "B"), NULL, NULL));
  g_assert_false (dio_document_reload_project (document));

  write_types (folder, "{'Version': 2, 'Classes': {"
                       "'app::Own': {'Base': 'test::Counter', 'Members': {'N': {'Kind': 'int8'}}},"
                       "'app::Bin': {'Base': 'nap::IGroup', 'Members': {"
                       " 'In': {'Kind': 'embedded', 'Array': true},"
                       " 'Bins': {'Kind': 'embedded', 'Array': true}}}}}");
  g_assert_true (dio_document_reload_project (document));
  assert_follows (scene);
  g_assert_false (dio_edit_set (&(DioSubject){ test_find (document, "C") }, "N", half, NULL));
  /* A group is one from the time that the file is opened. */
  g_autoptr (DioDocument) reopened = read_in (folder, OBJECTS);
  g_assert_cmpint (dio_object_get_role (test_find (reopened, "B")), ==, DIO_ROLE_GROUP);

  write_types (folder, "{'Version': 1, 'Types': {}}");
  g_assert_true (dio_document_reload_project (document));
  g_assert_true (dio_document_reload_project (reopened));
  g_assert_nonnull (
      dio_edit_create (reopened, "test::Thing", "U", test_find (reopened, "B"), NULL));
  g_assert_true (dio_edit_set (&(DioSubject){ test_find (document, "C") }, "N", half, NULL));
  while (dio_document_undo (document))
    assert_follows (scene);
  assert_text (test_get_text (document), before);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  register_types ();
  g_test_add_func ("/types/kinds", test_kinds);
  g_test_add_func ("/types/registered-over-catalog", test_registered_over_catalog);
  g_test_add_func ("/types/treating", test_treating);
  g_test_add_func ("/types/layer-comes-and-goes", test_layer_comes_and_goes);
  return g_test_run ();
}
