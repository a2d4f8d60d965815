/* Property handles and the driven layer. */
#include "fixtures.h"
#include "support.h"

#include <math.h>

/* More than one part of a parallel update. */
#define MANY 9000

typedef struct {
  float weight;
  gint32 turns;
} Point;

typedef struct {
  float level, live, axes[4], tint[3], bytes[3];
  double exact;
  gint32 count, small, cells[2], mode;
  gint64 large;
  gboolean on;
  const char *text, *friend, *template, *shared;
  DioArray points;
  const DioData *part;
} Dial;

static GString *changes;
static guint n_inits;
static const Dial *latest_given, *latest_told;

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  n_inits++;
  latest_given = data;
  return TRUE;
}

/* A change of Count restarts it. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  latest_told = data;
  g_string_append_printf (changes, "%s%s", changes->len > 0 ? " " : "", property);
  return !g_str_equal (property, "Count");
}

static char *take_changes (void) {
  char *text = g_strdup (changes->str);
  g_string_truncate (changes, 0);
  return text;
}

#define MEMBER(key, member, its_kind, ...)                                                         \
  { .name = key, .kind = DIO_KIND_##its_kind, .offset = offsetof (Dial, member), __VA_ARGS__ }

static const DioProperty point_members[] = {
  { .name = "Weight", .kind = DIO_KIND_FLOAT, .offset = offsetof (Point, weight) },
  { .name = "Turns", .kind = DIO_KIND_INT, .offset = offsetof (Point, turns) },
  { 0 },
};

static const DioProperty dial_properties[] = {
  MEMBER ("Level", level, FLOAT, .flags = DIO_PROPERTY_RANGED, .minimum = -0.1, .maximum = 10),
  MEMBER ("Live", live, FLOAT, .flags = DIO_PROPERTY_LIVE),
  MEMBER ("Axes", axes, VECTOR, .length = 4),
  MEMBER ("Tint", tint, COLOR, .length = 3),
  MEMBER ("Bytes", bytes, COLOR, .length = 3, .flags = DIO_PROPERTY_BYTES),
  MEMBER ("Exact", exact, FLOAT, .bits = 64),
  MEMBER ("Count", count, INT, ),
  MEMBER ("Small", small, INT, .bits = 8, .flags = DIO_PROPERTY_UNSIGNED),
  MEMBER ("Cells", cells, IVECTOR, .length = 2),
  MEMBER ("Mode", mode, ENUM, .choices = DIO_NAMES ("Off", "Slow", "Fast")),
  MEMBER ("Large", large, INT, .bits = 64),
  MEMBER ("On", on, BOOL, ),
  MEMBER ("Text", text, STRING, ),
  MEMBER ("Friend", friend, COMPONENT, ),
  MEMBER ("Template", template, RESOURCE, .target = "nap::Entity"),
  MEMBER ("Shared", shared, RESOURCE, ),
  MEMBER ("Points", points, STRUCT, .flags = DIO_PROPERTY_ARRAY, .members = point_members,
          .size = sizeof (Point)),
  MEMBER ("Part", part, EMBEDDED, ),
  { 0 },
};

static void start_climbing (DioScene *scene, DioInstance self, const void *data, void *state) {
  *(DioPropertyHandle *) state = dio_instance_resolve (scene, self, "Live", NULL);
}

static void climb (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Dial *dial = span->properties[i];
    const float before = dial->live;
    g_assert_true (
        dio_property_drive_number (scene, ((DioPropertyHandle *) span->states)[i], before + 1));
    g_assert_cmpfloat (dial->live, ==, before);
  }
}

static const DioType types[] = {
  { .name = "test::Dial",
    .role = DIO_ROLE_COMPONENT,
    .properties = dial_properties,
    .properties_size = sizeof (Dial),
    .init = init,
    .changed = changed },
  { .name = "test::Knob",
    .properties = dial_properties,
    .properties_size = sizeof (Dial),
    .init = init },
  { .name = "test::Climber",
    .base = "test::Dial",
    .flags = DIO_TYPE_PARALLEL,
    .state_size = sizeof (DioPropertyHandle),
    .start = start_climbing,
    .update = climb },
};

/* clang-format off */
#define DESK \
  "{'Type': 'test::Knob', 'mID': 'Knob'}," \
  ENTITY ("Box", TRANSFORM ("Xf", "'Translate': {'y': 2.0}") "," \
          "{'Type': 'test::Dial', 'mID': 'Dial', 'Level': 1.0, 'Shared': 'Knob', 'Points': [{}, {}], " \
          "'Part': {'Type': 'test::Knob', 'mID': 'Inner'}}", "") \
  ENTITY ("Spare", "{'Type': 'test::Dial', 'mID': 'SpareDial'}", "") \
  ENTITY ("Crowd", "{'Type': 'test::Climber', 'mID': 'Climber'}", "") \
  SCENE (ENTRY ("Box") "," ENTRY ("Box") "," \
         ENTRY_WITH ("Box", OVERRIDE ("./Dial", "Level", "Float", "Seven", "7.0")))
/* clang-format on */

typedef struct {
  DioDocument *document;
  DioScene *scene;
  DioInstance dials[3];
} Desk;

static void set_up (Desk *desk, gconstpointer data) {
  desk->document = test_read (DESK);
  desk->scene = dio_scene_load (desk->document, NULL, NULL, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (desk->dials); i++) {
    g_autofree char *path = g_strdup_printf ("/Box:%u/Dial", i);
    desk->dials[i] = dio_scene_find_component (desk->scene, path, NULL);
  }
  g_string_truncate (changes, 0);
  n_inits = 0;
}

static void tear_down (Desk *desk, gconstpointer data) {
  dio_scene_free (desk->scene);
  dio_document_unref (desk->document);
}

static DioPropertyHandle resolve (const Desk *desk, DioInstance instance, const char *path) {
  g_autoptr (GError) error = NULL;
  const DioPropertyHandle handle = dio_instance_resolve (desk->scene, instance, path, &error);
  g_assert_no_error (error);
  return handle;
}

static gboolean drive (const Desk *desk, DioPropertyHandle handle, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  return dio_property_drive (desk->scene, handle, value, NULL);
}

static void edit (const Desk *desk, const char *id, const char *property, const char *json) {
  g_autoptr (DioValue) value = test_parse (json);
  g_assert_true (
      dio_edit_set (&(DioSubject){ test_find (desk->document, id) }, property, value, NULL));
}

static const Dial *get (const Desk *desk, DioInstance instance) {
  return dio_instance_get_properties (desk->scene, instance);
}

static char *show (const Desk *desk, DioPropertyHandle handle) {
  g_autoptr (DioValue) all = dio_instance_read (desk->scene, handle.instance);
  return g_strdelimit (
      dio_value_to_json (dio_value_lookup (all, dio_property_get_path (desk->scene, handle))), "\"",
      '\'');
}

static guint count_driven (const Desk *desk) {
  g_autoptr (GArray) handles = dio_scene_list_driven (desk->scene);
  return handles->len;
}

static void assert_same_numbers (const Dial *a, const Dial *b) {
  g_assert_cmpmem (a, offsetof (Dial, text), b, offsetof (Dial, text));
  g_assert_cmpmem (a->points.items, a->points.length * sizeof (Point), b->points.items,
                   b->points.length * sizeof (Point));
  if (a->part != NULL)
    assert_same_numbers (dio_data_get_properties (a->part), dio_data_get_properties (b->part));
}

/* What is stored in place must be what decoding the same value gives. */
static void test_numbers (Desk *desk, gconstpointer data) {
  static const struct {
    const char *path;
    double number;
    const char *json;
  } cases[] = {
    { "Level", 2.5, "2.5" },
    { "Level", 1e300, "10.0" },
    { "Level", -5, "-0.1" },
    { "Axes/w", 0.1, "0.1" },
    { "Axes/y", -3, "-3.0" },
    { "Tint/Values/2", 0.25, "0.25" },
    { "Bytes/Values/1", 127.6, "128" },
    { "Bytes/Values/2", 300, "255" },
    { "Exact", 0.123456789012345, "0.123456789012345" },
    { "Count", -2.6, "-3" },
    { "Count", 1e30, "2147483647" },
    { "Small", -4, "0" },
    { "Small", 999, "255" },
    { "Cells/y", 4.4, "4" },
    { "Mode", 7, "'Fast'" },
    { "Large", 1e30, "9223372036854774784" },
    { "Large", -1e30, "-9223372036854775808" },
    { "On", 0.4, "false" },
    { "On", 0.5, "true" },
    { "Points/1/Weight", 6, "6.0" },
    { "Points/1/Turns", 8, "8" },
    { "Part/Axes/z", 9, "9.0" },
  };
  const Dial *untouched = get (desk, desk->dials[2]);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    const DioPropertyHandle handle = resolve (desk, desk->dials[0], cases[i].path);
    g_assert_true (dio_property_drive_number (desk->scene, handle, 1));
    g_assert_true (dio_property_drive_number (desk->scene, handle, cases[i].number));
    g_assert_false (dio_property_drive_number (desk->scene, handle, NAN));
    g_assert_false (dio_property_drive_number (desk->scene, handle, INFINITY));
    assert_text (show (desk, handle), cases[i].json);
    g_assert_true (drive (desk, resolve (desk, desk->dials[1], cases[i].path), cases[i].json));
    assert_same_numbers (get (desk, desk->dials[0]), get (desk, desk->dials[1]));
  }
  g_assert_true (get (desk, desk->dials[2]) == untouched && !untouched->on);
  g_assert_false (
      dio_property_drive_number (desk->scene, resolve (desk, desk->dials[0], "Text"), 1));
  g_assert_false (
      dio_property_drive_number (desk->scene, resolve (desk, desk->dials[0], "Axes"), 1));
}

static void test_layers (Desk *desk, gconstpointer data) {
  g_autofree char *text = test_get_text (desk->document);
  const DioPropertyHandle plain = resolve (desk, desk->dials[0], "Level");
  const DioPropertyHandle overridden = resolve (desk, desk->dials[2], "Level");
  g_assert_cmpuint (resolve (desk, desk->dials[0], "Level").slot, ==, plain.slot);
  g_assert_false (dio_property_is_driven (desk->scene, plain));
  g_assert_false (drive (desk, plain, "11"));
  g_assert_cmpuint (count_driven (desk), ==, 0);
  g_assert_true (drive (desk, plain, "3") && drive (desk, overridden, "4"));
  g_assert_true (dio_property_is_driven (desk->scene, plain));
  g_assert_cmpfloat (get (desk, desk->dials[1])->level, ==, 1);
  assert_text (test_get_text (desk->document), text);

  dio_property_release (desk->scene, overridden);
  g_assert_cmpfloat (get (desk, desk->dials[2])->level, ==, 7);
  g_assert_cmpuint (count_driven (desk), ==, 1);
  dio_scene_release_all (desk->scene);
  g_assert_true (get (desk, desk->dials[0]) == get (desk, desk->dials[1]));
  g_assert_false (dio_entity_is_overridden (desk->scene,
                                            dio_instance_get_entity (desk->scene, desk->dials[0])));
  assert_text (take_changes (), "Level Level Level Level");
  g_assert_cmpuint (n_inits, ==, 0);
}

static void test_nested_paths (Desk *desk, gconstpointer data) {
  const DioPropertyHandle inner = resolve (desk, desk->dials[0], "Points/0/Weight");
  const DioPropertyHandle outer = resolve (desk, desk->dials[0], "Points");
  dio_property_drive_number (desk->scene, inner, 5);
  g_assert_true (dio_property_is_driven (desk->scene, outer));
  g_assert_true (drive (desk, outer, "[{'Weight': 1}, {}, {}]"));
  assert_text (show (desk, inner), "1.0");
  dio_property_drive_number (desk->scene, inner, 6);
  assert_text (show (desk, inner), "6.0");
  dio_property_release (desk->scene, inner);
  assert_text (show (desk, inner), "1.0");

  const DioPropertyHandle added = resolve (desk, desk->dials[0], "Points/2/Turns");
  g_assert_true (dio_property_drive_number (desk->scene, added, 2));
  dio_property_release (desk->scene, outer);
  g_assert_false (dio_property_drive_number (desk->scene, added, 3));
  g_assert_cmpuint (get (desk, desk->dials[0])->points.length, ==, 2);
  g_assert_cmpuint (count_driven (desk), ==, 0);
}

static void test_edits_beneath (Desk *desk, gconstpointer data) {
  const DioPropertyHandle level = resolve (desk, desk->dials[0], "Level");
  const DioPropertyHandle same = resolve (desk, desk->dials[1], "Level");
  const DioPropertyHandle item = resolve (desk, desk->dials[0], "Points/1/Weight");
  dio_property_drive_number (desk->scene, level, 3);
  dio_property_drive_number (desk->scene, item, 4);
  g_assert_true (drive (desk, same, "1"));
  edit (desk, "Dial", "Level", "2");
  edit (desk, "Dial", "Live", "8");
  g_assert_cmpfloat (get (desk, desk->dials[0])->level, ==, 3);
  g_assert_cmpfloat (get (desk, desk->dials[0])->live, ==, 8);
  g_assert_cmpfloat (get (desk, desk->dials[1])->level, ==, 1);
  for (guint i = 5; i <= 6; i++) {
    dio_property_drive_number (desk->scene, level, i);
    g_assert_cmpfloat (get (desk, desk->dials[0])->level, ==, i);
  }

  edit (desk, "Dial", "Points", "[{}]");
  g_assert_false (dio_property_is_driven (desk->scene, item));
  g_assert_false (dio_property_drive_number (desk->scene, item, 1));
  dio_property_release (desk->scene, level);
  g_assert_cmpfloat (get (desk, desk->dials[0])->level, ==, 2);
}

static void test_moved_items (Desk *desk, gconstpointer data) {
  DioScene *scene = desk->scene;
  const DioSubject dial = { test_find (desk->document, "Dial") };
  edit (desk, "Dial", "Points", "[{'Turns': 1}, {'Turns': 2}, {'Turns': 3}]");
  const DioPropertyHandle first = resolve (desk, desk->dials[0], "Points/0/Weight");
  const DioPropertyHandle second = resolve (desk, desk->dials[0], "Points/1/Weight");
  const DioPropertyHandle idle = resolve (desk, desk->dials[1], "Points/2/Turns");
  const DioPropertyHandle covered = resolve (desk, desk->dials[2], "Points/0/Turns");
  dio_property_drive_number (scene, first, 10);
  dio_property_drive_number (scene, second, 20);
  g_assert_true (drive (desk, resolve (desk, desk->dials[2], "Points"), "[{'Turns': 9}]"));

  g_assert_true (dio_edit_move_item (&dial, "Points", 0, 2, NULL));
  g_assert_cmpstr (dio_property_get_path (scene, first), ==, "Points/2/Weight");
  dio_property_drive_number (scene, second, 21);
  const Point moved[] = { { 21, 2 }, { 0, 3 }, { 10, 1 } };
  g_assert_cmpmem (get (desk, desk->dials[0])->points.items, sizeof moved, moved, sizeof moved);
  assert_text (show (desk, idle), "3");
  assert_text (show (desk, covered), "9");

  edit (desk, "Dial", "Points/2/Turns", "4");
  g_assert_true (dio_edit_remove_item (&dial, "Points", 0, NULL));
  g_assert_true (dio_property_drive_number (scene, resolve (desk, desk->dials[0], "Level"), 2));
  g_assert_false (dio_property_drive_number (scene, second, 22));
  const Point left[] = { { 0, 3 }, { 10, 4 } };
  g_assert_cmpmem (get (desk, desk->dials[0])->points.items, sizeof left, left, sizeof left);
  assert_text (show (desk, idle), "3");
}

static void test_told_properties_last (Desk *desk, gconstpointer data) {
  g_assert_true (drive (desk, resolve (desk, desk->dials[0], "Text"), "'Kept'"));
  const char *kept = latest_told->text;
  g_assert_true (drive (desk, resolve (desk, desk->dials[0], "Live"), "1"));
  g_assert_true (drive (desk, resolve (desk, desk->dials[0], "Live"), "2"));
  assert_text (take_changes (), "Text");
  g_assert_cmpstr (kept, ==, "Kept");
  g_assert_cmpfloat (latest_told->live, ==, 0);
}

static DioInstance get_friend (const Desk *desk, DioInstance instance) {
  return dio_instance_follow (desk->scene, instance, get (desk, instance)->friend);
}

static void test_links (Desk *desk, gconstpointer data) {
  DioScene *scene = desk->scene;
  const DioInstance dial = desk->dials[0];
  DioObject *spare = test_find (desk->document, "Spare");
  edit (desk, "Dial", "Friend", "'./Xf'");
  const DioInstance authored = get_friend (desk, dial);
  const DioInstance spawned =
      dio_entity_get_component (scene, dio_scene_spawn (scene, spare, NULL, NULL), 0);
  const DioPropertyHandle friend = resolve (desk, dial, "Friend");
  g_assert_false (drive (desk, friend, "'../Nobody/Dial'"));
  g_assert_true (drive (desk, friend, "'../Spare/SpareDial'"));
  g_assert_true (drive (desk, resolve (desk, dial, "Template"), "'Spare'"));
  edit (desk, "Dial", "Level", "2");
  g_assert_true (dio_edit_rename (spare, "Reserve", NULL));
  g_assert_true (DIO_HANDLE_EQUAL (get_friend (desk, dial), spawned));
  g_assert_true (dio_instance_follow_template (scene, dial, get (desk, dial)->template) == spare);

  g_assert_true (dio_edit_delete (spare, NULL, NULL));
  g_assert_false (DIO_HANDLE_IS_SET (get_friend (desk, dial)));
  g_assert_null (dio_instance_follow_template (scene, dial, get (desk, dial)->template));
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
  g_assert_cmpuint (problems->len, ==, 2);
  assert_contains (test_format_problems (problems, desk->document), "has lost its target");

  dio_scene_release_all (scene);
  g_assert_true (DIO_HANDLE_EQUAL (get_friend (desk, dial), authored));
  g_autoptr (GPtrArray) left = dio_scene_list_problems (scene);
  g_assert_cmpuint (left->len, ==, 0);
}

static void test_reactions (Desk *desk, gconstpointer data) {
  DioScene *scene = desk->scene;
  const DioPropertyHandle level = resolve (desk, desk->dials[0], "Level");
  const DioPropertyHandle count = resolve (desk, desk->dials[0], "Count");
  dio_scene_start (scene);
  for (guint i = 2; i <= 4; i++)
    dio_property_drive_number (scene, level, i);
  assert_text (take_changes (), "");
  dio_scene_step (scene, 0.25);
  assert_text (take_changes (), "Level");
  dio_property_drive_number (scene, level, 4);
  g_assert_true (drive (desk, level, "4"));
  assert_text (take_changes (), "");

  for (guint i = 1; i <= 2; i++) {
    dio_property_drive_number (scene, count, i);
    /* What `init` was given holds until the restart. */
    g_assert_cmpint (latest_given->count, ==, i - 1);
    dio_scene_apply_poses (scene);
    g_assert_cmpuint (n_inits, ==, i);
  }
  /* A resource takes what links to it along. */
  const DioInstance knob = dio_scene_find_resource (scene, test_find (desk->document, "Knob"));
  dio_property_drive_number (scene, resolve (desk, knob, "Level"), 1);
  dio_scene_apply_poses (scene);
  g_assert_cmpuint (n_inits, ==, 2 + 1 + G_N_ELEMENTS (desk->dials));
}

static guint count_stamped (const Desk *desk, DioPropertyHandle handle, double number) {
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (guint32));
  const guint64 serial = dio_scene_get_content_serial (desk->scene);
  dio_property_drive_number (desk->scene, handle, number);
  dio_scene_apply_poses (desk->scene);
  dio_scene_list_changed (desk->scene, serial, slots);
  return slots->len;
}

static void test_stamps (Desk *desk, gconstpointer data) {
  const DioInstance knob =
      dio_scene_find_resource (desk->scene, test_find (desk->document, "Knob"));
  for (guint i = 1; i <= 2; i++) {
    g_assert_cmpuint (count_stamped (desk, resolve (desk, desk->dials[0], "Live"), i), ==, 1);
    g_assert_cmpuint (count_stamped (desk, resolve (desk, knob, "Live"), i), ==, 4);
  }
  g_assert_cmpuint (count_stamped (desk, resolve (desk, knob, "Live"), 2), ==, 0);
  g_assert_cmpuint (n_inits, ==, 0);
}

static void test_transform (Desk *desk, gconstpointer data) {
  DioScene *scene = desk->scene;
  const DioEntity box = dio_instance_get_entity (scene, desk->dials[0]);
  const DioInstance transform = dio_entity_get_component (scene, box, 0);
  const DioPropertyHandle y = resolve (desk, transform, "Properties/Translate/y");
  for (guint i = 0; i < 3; i++) {
    /* The same number again takes the entity back. */
    dio_entity_set_position (scene, box, DIO_SPACE_LOCAL, (const float[]){ 1, 1, 1 });
    dio_property_drive_number (scene, y, 5);
    dio_scene_apply_poses (scene);
    assert_near (dio_entity_get_world (scene, box) + 12, (const float[]){ 1, 5, 1 }, 3);
  }
  for (guint i = 1; i <= 3; i++) {
    dio_property_drive_number (scene, resolve (desk, transform, "Properties/Rotate/z"), 30 * i);
    dio_property_drive_number (scene, resolve (desk, transform, "Properties/Scale/x"), i);
    dio_property_drive_number (scene, resolve (desk, transform, "Properties/UniformScale"), i + 1);
  }
  dio_scene_apply_poses (scene);
  assert_near (dio_entity_get_world (scene, box), (const float[]){ 0, 12, 0, 0, -4, 0, 0 }, 7);
  dio_scene_release_all (scene);
  assert_near (dio_entity_get_world (scene, box) + 10, (const float[]){ 1, 0, 1, 2, 1 }, 5);
}

static void test_dead_handles (Desk *desk, gconstpointer data) {
  DioScene *scene = desk->scene;
  g_autoptr (GError) error = NULL;
  g_assert_false (
      DIO_HANDLE_IS_SET (dio_instance_resolve (scene, desk->dials[0], "Levle", &error).instance));
  g_assert_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND);

  const DioPropertyHandle old = resolve (desk, desk->dials[0], "Level");
  dio_property_drive_number (scene, old, 3);
  dio_entity_kill (scene, dio_instance_get_entity (scene, desk->dials[0]));
  const DioPropertyHandle newcomer = resolve (desk, desk->dials[1], "Level");
  g_assert_cmpuint (newcomer.slot, ==, old.slot);
  dio_property_drive_number (scene, newcomer, 4);
  const DioPropertyHandle dead[] = { old, { { 0 } } };
  for (gsize i = 0; i < G_N_ELEMENTS (dead); i++) {
    g_assert_false (dio_property_drive_number (scene, dead[i], 5));
    drive (desk, dead[i], "6");
    dio_property_release (scene, dead[i]);
    g_assert_false (dio_property_is_driven (scene, dead[i]));
    g_assert_null (dio_property_get_path (scene, dead[i]));
  }
  g_assert_cmpfloat (get (desk, desk->dials[1])->level, ==, 4);
}

static void test_settings_lie_below (Desk *desk, gconstpointer data) {
  g_autoptr (DioValue) value = dio_value_new_float (6);
  const DioSpawn how = { .settings = &(DioSetting){ "SpareDial", "Level", value },
                         .n_settings = 1 };
  const DioInstance dial = dio_entity_get_component (
      desk->scene, dio_scene_spawn (desk->scene, test_find (desk->document, "Spare"), &how, NULL),
      0);
  g_assert_cmpuint (count_driven (desk), ==, 0);
  dio_property_drive_number (desk->scene, resolve (desk, dial, "Level"), 9);
  dio_scene_release_all (desk->scene);
  g_assert_cmpfloat (get (desk, dial)->level, ==, 6);
}

static void test_parallel_update (Desk *desk, gconstpointer data) {
  for (guint i = 0; i < MANY; i++)
    dio_scene_spawn (desk->scene, test_find (desk->document, "Crowd"), NULL, NULL);
  dio_scene_set_threads (desk->scene, 2);
  for (guint i = 0; i < 3; i++)
    dio_scene_step (desk->scene, 0.25);
  const DioSpan span = dio_scene_get_span (desk->scene, dio_type_find ("test::Climber"));
  g_assert_cmpuint (span.length, ==, MANY);
  for (guint i = 0; i < span.length; i++)
    g_assert_cmpfloat (((const Dial *) span.properties[i])->live, ==, 3);
}

static void add (const char *name, void (*test) (Desk *desk, gconstpointer data)) {
  g_test_add (name, Desk, NULL, set_up, test, tear_down);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  changes = g_string_new (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    g_assert_nonnull (dio_type_register (&types[i], NULL));
  add ("/drive/numbers", test_numbers);
  add ("/drive/layers", test_layers);
  add ("/drive/nested-paths", test_nested_paths);
  add ("/drive/edits-beneath", test_edits_beneath);
  add ("/drive/moved-items", test_moved_items);
  add ("/drive/told-properties-last", test_told_properties_last);
  add ("/drive/links", test_links);
  add ("/drive/reactions", test_reactions);
  add ("/drive/stamps", test_stamps);
  add ("/drive/transform", test_transform);
  add ("/drive/dead-handles", test_dead_handles);
  add ("/drive/settings-lie-below", test_settings_lie_below);
  add ("/drive/parallel-update", test_parallel_update);
  return g_test_run ();
}
