/* Two lines of text, each tried as an instance path, a link, a property path and a file name. */
#include "fixtures.h"
#include "fuzz.h"
#include "probe-types.h"

/* The scene and the templates answer by separate code, and must agree. */
static void try_instance_path (const DioScene *scene, const char *text) {
  DioObject *root = dio_scene_get_object (scene), *component = NULL;
  g_autoptr (DioPlace) place = dio_place_parse (root, text, NULL, NULL);
  const DioEntity entity = dio_scene_find_path (scene, text, NULL);
  g_assert_cmpint (place != NULL, ==, DIO_HANDLE_IS_SET (entity));
  if (place != NULL) {
    g_autofree char *printed = dio_place_to_string (place);
    g_autoptr (DioPlace) again = dio_place_parse (root, printed, NULL, NULL);
    g_assert_true (again != NULL && dio_place_equal (place, again));
    g_assert_cmpuint (dio_scene_find_entity (scene, place).slot, ==, entity.slot);
  }
  g_autoptr (DioPlace) owner = dio_place_parse (root, text, &component, NULL);
  g_assert_true (dio_instance_get_object (scene, dio_scene_find_component (scene, text, NULL)) ==
                 (owner != NULL ? component : NULL));
}

static void try_link (const DioScene *scene, DioKind kind, const char *property, const char *text) {
  DioDocument *document = dio_scene_get_document (scene);
  g_autoptr (DioPlace) from = test_place (document, "/Bike:1/Frame/Wheel:0");
  g_autoptr (DioPlace) reached = NULL;
  g_autoptr (GError) error = NULL;
  const DioObject *target = dio_link_resolve (document, from, kind, text, &reached, &error);
  g_assert_true (target != NULL || error != NULL);
  g_ptr_array_unref (dio_link_suggest (document, from, kind, NULL, text));

  g_autoptr (DioValue) value = dio_value_new_string (text);
  const DioSubject subject = { test_find (document, "WheelProbe"), from, DIO_SCOPE_INSTANCE };
  if (!dio_edit_set (&subject, property, value, NULL))
    return;
  const DioInstance owner =
      dio_entity_find_component (scene, dio_scene_find_entity (scene, from), "test::Probe");
  const TestProbe *probe = dio_instance_get_properties (scene, owner);
  const DioEntity followed =
      kind == DIO_KIND_ENTITY
          ? dio_instance_follow_entity (scene, owner, probe->entity)
          : dio_instance_get_entity (scene, dio_instance_follow (scene, owner, probe->target));
  if (DIO_HANDLE_IS_SET (followed))
    g_assert_cmpuint (followed.slot, ==, dio_scene_find_entity (scene, reached).slot);
}

static void try_property_path (DioDocument *document, const char *path) {
  g_autoptr (DioValue) value = dio_object_read (test_find (document, "Wheel"));
  if (*path != '\0' && dio_value_put (value, path, dio_value_new_int (7)))
    g_assert_cmpfloat (dio_value_get_number (dio_value_lookup (value, path)), ==, 7);
  g_autofree char *escaped = dio_property_path_append ("", path);
  dio_value_set_member (value, path, dio_value_new_int (8));
  g_assert_true (*path == '\0' || dio_value_get_number (dio_value_lookup (value, escaped)) == 8);

  g_autoptr (DioPlace) place = test_place (document, "/Bike:0/Frame/Wheel:1");
  g_autoptr (DioValue) number = dio_value_new_float (3);
  for (guint i = 0; i < 2; i++) {
    DioObject *component = dio_template_get_component (dio_place_get_object (place), i);
    g_free (dio_object_label_property (component, path));
    dio_edit_set (&(DioSubject){ component, place, DIO_SCOPE_INSTANCE }, path, number, NULL);
    dio_edit_apply (place, component, path, NULL, NULL);
  }
}

static void try_file_names (const DioDocument *document, const char *first, const char *second) {
  g_free (dio_document_resolve_file (document, first));
  g_autofree char *file = g_canonicalize_filename (first + strspn (first, "/"), "/");
  g_autofree char *folder = g_canonicalize_filename (second + strspn (second, "/"), "/");
  g_autofree char *relative = dio_path_make_relative (file, folder);
  assert_text (g_canonicalize_filename (relative, folder), file);
}

static void try_override (DioDocument *document, const char *target, const char *path) {
  g_autoptr (DioValue) file = test_parse ("{'Objects': []}");
  DioValue *objects = dio_value_new_array ();
  for (guint i = 0; i < dio_document_get_n_objects (document); i++)
    dio_value_append (objects, dio_object_read (dio_document_get_object (document, i)));
  dio_value_put (objects, "3/InstanceProperties/0/TargetComponent", dio_value_new_string (target));
  dio_value_put (objects, "3/InstanceProperties/0/TargetAttributes/0/Path",
                 dio_value_new_string (path));
  dio_value_set_member (file, "Objects", objects);
  g_autofree char *text = dio_value_to_json (file);
  g_autoptr (DioDocument) changed = test_read_text (text);
  g_free (test_list_problems (changed));
}

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size) {
  if (!g_utf8_validate_len ((const char *) data, size, NULL))
    return 0;
  g_autofree char *first = g_strndup (size > 0 ? (const char *) data : "", size);
  char *second = strchrnul (first, '\n');
  if (*second != '\0')
    *second++ = '\0';
  g_autoptr (DioDocument) document = test_read (GARAGE);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  try_instance_path (scene, first);
  try_file_names (document, first, second);
  try_override (document, first, second);
  try_link (scene, DIO_KIND_COMPONENT, "Target", first);
  try_link (scene, DIO_KIND_ENTITY, "Entity", first);
  try_property_path (document, second);
  dio_document_unref (fuzz_reread (document));
  return 0;
}
