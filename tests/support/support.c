#include "probe-types.h"
#include "types/paths-internal.h"

#include <ftw.h>
#include <stdio.h>

void test_init (int *argc, char ***argv) {
  g_test_init (argc, argv, NULL);
  dio_init ();
  g_assert_true (dio_module_register (NULL));
}

void test_read_seeds (guint *first, guint *count) {
#ifdef __SANITIZE_ADDRESS__
  /* A seed takes ten times as long here, and the plain build tries them all. */
  *count = MAX (*count / 4, MIN (*count, 8));
#endif
  const char *seeds = g_getenv ("DIORAMA_SEEDS");
  if (seeds != NULL && strchr (seeds, ':') != NULL) {
    *first = (guint) g_ascii_strtoull (seeds, NULL, 10);
    *count = (guint) g_ascii_strtoull (strchr (seeds, ':') + 1, NULL, 10);
  }
}

DioDocument *test_read_text (const char *text) {
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;
  DioDocument *document = dio_document_read (bytes, NULL, &error);
  g_assert_no_error (error);
  dio_document_seed_ids (document, "");
  return document;
}

DioDocument *test_read (const char *objects) {
  g_autofree char *text =
      g_strdelimit (g_strconcat ("{'Objects': [", objects, "]}", NULL), "'", '"');
  /* Fixtures are easier to put together if a list may end in a comma. */
  g_autoptr (GString) strict = g_string_new (text);
  g_string_replace (strict, ", }", "}", 0);
  g_string_replace (strict, ",]", "]", 0);
  return test_read_text (strict->str);
}

DioValue *test_parse (const char *json) {
  g_autofree char *text = g_strdelimit (g_strdup (json), "'", '"');
  DioValue *value = dio_value_parse (text, NULL);
  g_assert_nonnull (value);
  return value;
}

char *test_get_text (const DioDocument *document) {
  g_autoptr (GBytes) bytes = dio_document_to_bytes (document);
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

DioObject *test_find (const DioDocument *document, const char *id) {
  DioObject *object = dio_document_find (document, id);
  if (object == NULL)
    g_error ("No object is called %s", id);
  return object;
}

static DioPlace *parse_place (DioDocument *document, const char *path, DioObject **component) {
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (document);
  g_autoptr (GError) error = NULL;
  DioPlace *place = dio_place_parse (scenes->pdata[0], path, component, &error);
  g_assert_no_error (error);
  return place;
}

DioPlace *test_place (DioDocument *document, const char *path) {
  return parse_place (document, path, NULL);
}

GPtrArray *test_places (DioDocument *document, const char *paths) {
  GPtrArray *places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  g_auto (GStrv) each = g_strsplit (paths, " ", -1);
  for (guint i = 0; each[i] != NULL; i++)
    g_ptr_array_add (places, test_place (document, each[i]));
  return places;
}

char *test_get (DioDocument *document, const char *subject, const char *property) {
  DioObject *object = *subject != '/' ? test_find (document, subject) : NULL;
  g_autoptr (DioPlace) place = object == NULL ? parse_place (document, subject, &object) : NULL;
  g_autoptr (DioValue) value = dio_object_read_effective (object, place);
  const DioValue *found = dio_value_lookup (value, property);
  return found != NULL ? g_strdelimit (dio_value_to_json (found), "\"", '\'') : g_strdup ("(none)");
}

static void append_target (GString *out, const DioScene *scene, const DioLink *link) {
  g_autofree char *path = dio_entity_get_path (scene, link->entity);
  const DioObject *object = dio_instance_get_object (scene, link->instance);
  g_string_append (out, *path != '\0' || object != NULL ? path : "?");
  if (object != NULL)
    g_string_append_printf (out, "%s%s", *path != '\0' ? "/" : "", dio_object_get_id (object));
}

char *test_follow (DioDocument *document, const char *component, const char *property) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) links =
      dio_instance_list_links (scene, dio_scene_find_component (scene, component, &error));
  g_assert_no_error (error);
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < links->len; i++)
    if (dio_property_path_contains (property, g_array_index (links, DioLink, i).property))
      append_target (g_string_append (out, out->len > 0 ? " " : ""), scene,
                     &g_array_index (links, DioLink, i));
  return g_string_free (out, FALSE);
}

char *test_format_problems (const GPtrArray *problems, const DioDocument *document) {
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *report = dio_problem_format (problems->pdata[i], document);
    g_string_append_printf (out, "%s\n", strchr (report, ':') + 1);
  }
  return g_string_free (out, FALSE);
}

char *test_list_problems (DioDocument *document) {
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  return test_format_problems (problems, document);
}

static void describe_instance (GString *out, const DioScene *scene, DioInstance instance) {
  const DioType *type = dio_instance_get_type (scene, instance);
  const void *state = dio_instance_get_state (scene, instance);
  g_string_append_printf (out, "  %s %s",
                          dio_object_get_id (dio_instance_get_object (scene, instance)),
                          state != NULL ? "ready" : "inert");
  if (type != NULL && g_str_equal (type->name, "test::Probe")) {
    const TestProbe *probe = dio_instance_get_properties (scene, instance);
    const TestThing *part = dio_data_get_properties (probe->part);
    g_string_append_printf (out, " %g %d %g part %g saw %g", probe->value, probe->mode,
                            probe->color[1], part != NULL ? part->size : -1,
                            state != NULL ? ((const TestState *) state)->seen : -1);
    for (guint i = 0; i < probe->numbers.length; i++)
      g_string_append_printf (out, " %g", ((const float *) probe->numbers.items)[i]);
  }
  g_autoptr (GArray) links = dio_instance_list_links (scene, instance);
  for (guint i = 0; i < links->len; i++) {
    const DioLink *link = &g_array_index (links, DioLink, i);
    g_string_append_printf (out, " %s=%s→", link->property, link->text);
    append_target (out, scene, link);
  }
  g_string_append_c (out, '\n');
}

static void describe_entity (GString *out, const DioScene *scene, DioEntity entity) {
  g_autofree char *path = dio_entity_get_path (scene, entity);
  g_autoptr (GArray) incoming = dio_entity_list_incoming (scene, entity);
  g_string_append_printf (out, "%s in %u%s", path, incoming->len,
                          dio_entity_is_overridden (scene, entity) ? " overridden" : "");
  for (guint i = 0; i < 15; i++)
    g_string_append_printf (out, " %g", dio_entity_get_world (scene, entity)[i] + 0.0);
  g_string_append_c (out, '\n');
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++)
    describe_instance (out, scene, dio_entity_get_component (scene, entity, i));
  for (guint i = 0; i < dio_entity_get_n_children (scene, entity); i++)
    describe_entity (out, scene, dio_entity_get_child (scene, entity, i));
}

char *test_describe_scene (DioScene *scene) {
  GString *out = g_string_new (NULL);
  DioDocument *document = dio_scene_get_document (scene);
  describe_entity (out, scene, dio_scene_get_root (scene));
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++)
    if (DIO_HANDLE_IS_SET (dio_scene_find_resource (scene, objects->pdata[i])))
      describe_instance (out, scene, dio_scene_find_resource (scene, objects->pdata[i]));
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  g_autofree char *reports = test_format_problems (problems, document);
  return g_string_free (g_string_append (out, reports), FALSE);
}

GPtrArray *test_list_corpus (void) {
  g_autofree char *folder = test_locate_corpus (NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  if (listing == NULL) {
    g_test_skip_printf ("There is no corpus in %s", folder);
    return NULL;
  }
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
    if (g_str_has_suffix (name, ".json"))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_assert_cmpuint (paths->len, >, 0);
  g_ptr_array_sort (paths, dio_compare_strings);
  return paths;
}

static int remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk) {
  return remove (path);
}

static void remove_folder (gpointer data) {
  char **folder = data;
  nftw (*folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  g_clear_pointer (folder, g_free);
}

const char *test_get_folder (void) {
  static char *folder;
  if (folder == NULL) {
    folder = g_dir_make_tmp ("diorama-test-XXXXXX", NULL);
    g_test_queue_destroy (remove_folder, &folder);
  }
  return folder;
}

void assert_loads (DioDocument *document) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioScene) scene = dio_scene_load (document, NULL, NULL, &error);
  g_assert_no_error (error);
}

void assert_near (const float *actual, const float *expected, guint length) {
  for (guint i = 0; i < length; i++)
    g_assert_cmpfloat_with_epsilon (actual[i], expected[i], 1e-4);
}
