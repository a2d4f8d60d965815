/* Who a file is for, and that a file for NAP stays loadable. */
#include "branches.h"
#include "document/history-internal.h"
#include "edits/nap-internal.h"

#include <glib/gstdio.h>

#define XF(id) "{'Type':'nap::TransformComponent','mID':'" id "Xf'}"
#define ENTITY(id, components, children)                                                           \
  "{'Type':'nap::Entity','mID':'" id "','Components':[" XF (id) components                         \
      "],'Children':[" children "]},"
#define ORBIT(id, link)                                                                            \
  ",{'Type':'nap::OrbitController','mID':'" id "','PerspCameraComponent':'" link "'},"             \
  "{'Type':'nap::PointerInputComponent','mID':'" id "Input'}"
#define MOVED(target, id)                                                                          \
  "[{'TargetComponent':'" target "','TargetAttributes':[{'Path':'Properties/Translate/x',"         \
  "'Value':{'Type':'nap::FloatInstancePropertyValue','mID':'" id "','Value':2.0}}]}]"

/* clang-format off */
static const char yard[] =
    "{'Type':'nap::BoxMesh','mID':'Cube'},"
    "{'Type':'nap::ConstantShader','mID':'Flat'},"
    "{'Type':'nap::Material','mID':'Paint','Shader':'Flat'},"
    "{'Type':'nap::ParameterFloat','mID':'Speed'},"
    ENTITY ("Wheel", ",{'Type':'nap::RenderableMeshComponent','mID':'Rim','Mesh':'Cube',"
                     "'MaterialInstance':{'Material':'Paint'}}", "")
    ENTITY ("Cart", "", "'Wheel','Wheel'")
    ENTITY ("Eye", ",{'Type':'nap::PerspCameraComponent','mID':'Lens'}", "")
    ENTITY ("Hand", ORBIT ("Orbit", "Lens"), "")
    ENTITY ("Shed", "", "'Hand'")
    "{'Type':'nap::Scene','mID':'Scene','Entities':["
    "{'Entity':'Cart','InstanceProperties':" MOVED ("./Wheel:1/WheelXf", "Shift") "},"
    "{'Entity':'Cart'},{'Entity':'Eye'},{'Entity':'Hand'},{'Entity':'Shed'}]}";
/* clang-format on */

static char *write_file (const char *name, const char *quoted) {
  char *path = g_build_filename (test_get_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = g_strdelimit (g_strdup (quoted), "'", '"');
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static DioDocument *open_in_project (const char *objects, const char *module) {
  g_autofree char *info = g_strdup_printf (
      "{'Type':'nap::ProjectInfo','mID':'Info','Title':'Yard','Version':'1','PathMapping':'',"
      "'Data':'data/yard.json','RequiredModules':['napcameracontrol','napparameter','%s']}",
      module);
  g_autofree char *text = g_strdup_printf ("{'Objects':[%s]}", objects);
  g_free (write_file ("app.json", info));
  g_autofree char *path = write_file ("data/yard.json", text);
  return dio_document_open (path, NULL);
}

static DioDocument *open_yard (void) {
  return open_in_project (yard, "naprenderadvanced");
}

static DioDocument *read_again (const DioDocument *document) {
  g_autoptr (GBytes) bytes = dio_document_to_bytes (document);
  return dio_document_read (bytes, dio_document_get_path (document), NULL);
}

static void run (DioDocument *document, const char *script) {
  g_autoptr (GError) error = NULL;
  branch_try (document, script, &error);
  g_assert_no_error (error);
}

static void run_unguarded (DioDocument *document, const char *script) {
  dio_document_set_guard (document, DIO_GUARD_OFF, NULL);
  run (document, script);
  dio_document_set_guard (document, DIO_GUARD_ON, NULL);
}

static char *refusal_of (DioDocument *document, const char *script) {
  g_autofree char *before = test_get_text (document);
  const guint n_steps = dio_document_get_n_steps (document);
  g_autoptr (GError) error = NULL;
  g_assert_false (branch_try (document, script, &error));
  assert_text (test_get_text (document), before);
  g_assert_cmpuint (dio_document_get_n_steps (document), ==, n_steps);
  return g_strdup (error->message);
}

static char *list_beyond (DioDocument *document) {
  g_autoptr (GPtrArray) problems = dio_document_list_nap_problems (document);
  for (guint i = problems->len; i-- > 0;)
    if (((const DioProblem *) problems->pdata[i])->kind != DIO_PROBLEM_NAP)
      g_ptr_array_remove_index (problems, i);
  return test_format_problems (problems, document);
}

static char *list_for_nap (DioDocument *document) {
  g_autoptr (GPtrArray) problems = dio_document_list_nap_problems (document);
  return test_format_problems (problems, document);
}

static void test_table (void) {
  g_autoptr (DioDocument) loose = test_read (yard);
  g_assert_cmpint (dio_document_get_audience (loose), ==, DIO_AUDIENCE_UNDECIDED);
  run (loose, "create dio::Material Own");
  g_assert_cmpint (dio_document_get_audience (loose), ==, DIO_AUDIENCE_DIORAMA);
  dio_document_undo (loose);
  g_assert_cmpint (dio_document_get_audience (loose), ==, DIO_AUDIENCE_UNDECIDED);

  g_autoptr (DioDocument) fresh = dio_document_new_for_diorama ();
  g_assert_cmpint (dio_document_get_audience (fresh), ==, DIO_AUDIENCE_DIORAMA);
  g_assert_false (dio_document_is_modified (fresh));

  g_autoptr (DioDocument) named = open_in_project ("{'Type':'dio::Material','mID':'M'}", "napapp");
  g_assert_cmpint (dio_document_get_audience (named), ==, DIO_AUDIENCE_NAP);
  g_autofree char *path = write_file ("data/other.json", "{'Objects':[]}");
  g_autoptr (DioDocument) beside = dio_document_open (path, NULL);
  g_assert_cmpint (dio_document_get_audience (beside), ==, DIO_AUDIENCE_NAP);
}

static void count_change (DioDocument *document, const DioChange *change, gpointer count) {
  ++*(guint *) count;
}

static void test_marker (void) {
  g_autoptr (DioDocument) base = open_yard ();
  g_autoptr (DioDocument) left = read_again (base);
  g_autofree char *original = test_get_text (base);
  guint n_changes = 0;
  dio_document_add_listener (left, count_change, &n_changes);
  run (left, "leave-nap undo");
  g_assert_cmpuint (n_changes, ==, 2);
  g_assert_cmpint (dio_document_get_audience (left), ==, DIO_AUDIENCE_NAP);
  run (left, "leave-nap return-to-nap");
  assert_text (test_get_text (left), original);
  run (left, "leave-nap");
  assert_text (list_for_nap (left), "");
  run (left, "create dio::Material Own");

  g_autoptr (GBytes) delta = dio_document_make_delta (left);
  g_autoptr (DioDocument) restored =
      dio_document_restore (dio_document_get_source (left), delta, NULL, NULL);
  g_assert_true (dio_document_has_marker (restored));

  g_autoptr (DioDocument) other = branch_edit (base, "rename Cube Block");
  for (guint side = 0; side < 2; side++) {
    guint n_conflicts = 0;
    g_autoptr (DioDocument) merged =
        branch_merge (base, side ? left : other, side ? other : left, &n_conflicts);
    g_assert_cmpuint (n_conflicts, ==, 0);
    g_assert_true (dio_document_has_marker (merged));
    g_assert_nonnull (dio_document_find (merged, "Block"));
  }
  dio_document_reload (base, left);
  g_assert_cmpint (dio_document_get_audience (base), ==, DIO_AUDIENCE_DIORAMA);
}

static void test_refusals (void) {
  g_autoptr (DioDocument) document = open_yard ();
  assert_contains (refusal_of (document, "create dio::Material Own"), "“dio::Material”");
  assert_contains (refusal_of (document, "add-component Eye dio::SpriteComponent S"), "leave NAP");
  assert_contains (refusal_of (document, "set Rim Color/Values/0 0.5"), "leave NAP");
  assert_contains (
      refusal_of (document, "override /Cart:0/Wheel:0/Rim MaterialInstance/BlendMode 'Additive'"),
      "Make Unique");
  assert_contains (refusal_of (document, "override /Cart:0/Wheel:0/Rim Color/Values/0 0.5"),
                   "all the same");
  dio_document_set_guard (document, DIO_GUARD_LENIENT, NULL);
  run (document, "create dio::Material Own");
}

static void test_unfinished_work (void) {
  g_autoptr (DioDocument) document = open_in_project (yard, "napapp");
  run (document, "add-component Eye nap::RenderableMeshComponent Bare "
                 "add-component Eye nap::PointLightComponent Lamp "
                 "create nap::ImageFromFile Photo set Photo ImagePath 'gone.png' "
                 "set Orbit PerspCameraComponent 'No/Such' set Rim Mesh 'Nothing' "
                 "delete Paint remove /Cart:0/Wheel:1 delete Eye");
  assert_contains (test_list_problems (document), "Nothing");
}

static void test_what_was_beyond (void) {
  g_autoptr (DioDocument) document = open_yard ();
  run_unguarded (document, "add-component Wheel dio::SpriteComponent Sticker "
                           "create dio::Material Own set Rim Color/Values/0 0.5 "
                           "override /Cart:1/Wheel:0/Rim MaterialInstance/BlendMode 'Additive'");
  g_autoptr (DioDocument) edited = document;
  document = read_again (edited);
  run (document, "set Own Roughness 0.1 set Rim Color/Values/1 0.5 rename Own Mine "
                 "override /Cart:1/Wheel:0/Rim MaterialInstance/BlendMode 'AlphaBlend' "
                 "override /Cart:1/Wheel:0/Sticker Filter 'Nearest' rename Wheel Tire "
                 "create nap::ResourceGroup Box group Mine Box move /Cart:1 /Shed");
  assert_contains (refusal_of (document, "duplicate Mine Second"), "for NAP");
  run (document, "delete Mine delete Sticker");
}

static void test_overrides_stay_on_entries (void) {
  g_autoptr (DioDocument) document = open_yard ();
  run (document, "make-template /Cart:0 Train");
  assert_text (list_for_nap (document), "");
  assert_text (test_get (document, "/Train/Cart/Wheel:1/WheelXf", "Properties/Translate/x"), "2.0");

  g_autoptr (DioPlace) wheel = test_place (document, "/Train/Cart/Wheel:1");
  g_assert_true (dio_edit_apply (wheel, NULL, "", test_find (document, "Cart"), NULL));
  assert_text (list_for_nap (document), "");
  assert_text (test_get (document, "/Cart/Wheel:1/WheelXf", "Properties/Translate/x"), "2.0");
}

static void test_bake (void) {
  g_autoptr (DioDocument) document = open_yard ();
  run_unguarded (document,
                 "add-component Shed dio::AgentGroupComponent Crowd "
                 "set Crowd AgentTypes [{'Entity':'Wheel'}] "
                 "set Crowd Modules [{'Type':'dio::GridLayoutModule','mID':'Grid'}] repeat /Shed");
  g_autoptr (DioDocument) twin = branch_edit (document, "bake /Shed:1 bake /Shed");
  g_autofree char *expected = branch_describe (twin);
  run (document, "bake /Shed:1 bake /Shed");
  assert_text (list_beyond (document), "");
  assert_text (branch_describe (document), expected);
  g_assert_cmpuint (dio_template_get_n_children (test_find (document, "Shed")), >, 2);
}

static void test_links (void) {
  g_autoptr (DioDocument) document = open_yard ();
  run (document, "override /Eye/Lens Properties/FieldOfView 30");
  assert_text (list_for_nap (document), "");
  assert_text (test_follow (document, "/Hand/Orbit", "PerspCameraComponent"), "/Eye/Lens");
  assert_text (test_follow (document, "/Shed/Hand/Orbit", "PerspCameraComponent"), "/Eye/Lens");
  dio_document_undo (document);
  assert_text (test_get (document, "Orbit", "PerspCameraComponent"), "'Lens'");
  run (document, "remove /Shed set Orbit PerspCameraComponent 'Eye/Lens'");
  assert_text (test_get (document, "Orbit", "PerspCameraComponent"), "'../Eye/Lens'");
}

/* Until its owner is in a scene, a link stands in the way of nothing. */
static void test_links_of_unused_templates (void) {
  g_autoptr (DioDocument) document = open_yard ();
  run (document, "remove /Shed remove /Hand override /Eye/Lens Properties/FieldOfView 30");
  assert_text (test_get (document, "Orbit", "PerspCameraComponent"), "'Lens'");
  run (document, "add-child Scene Shed end");
  assert_text (test_get (document, "Orbit", "PerspCameraComponent"), "'../../Eye/Lens'");
}

static void test_uniforms (void) {
  g_autoptr (DioDocument) document = open_yard ();
  const char *const places[][2] = { { "Paint", "Uniforms" },
                                    { "Rim", "MaterialInstance/Uniforms" } };
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    const DioSubject subject = { test_find (document, places[i][0]) };
    for (const char *const *type = DIO_NAMES ("nap::UniformFloat", "nap::UniformVec3"); *type;
         type++)
      g_assert_true (dio_edit_insert_item (&subject, places[i][1], DIO_END, *type, NULL));
    g_autoptr (DioValue) value = dio_object_read (subject.object);
    const DioValue *list = dio_value_lookup (value, places[i][1]);
    g_assert_cmpuint (dio_value_get_length (list), ==, 1);
    g_assert_cmpstr (dio_value_get_string (dio_value_lookup (list, "0/Name")), ==, "UBO");
    g_assert_cmpuint (dio_value_get_length (dio_value_lookup (list, "0/Uniforms")), ==, 2);
  }
}

static void test_groups (void) {
  g_autoptr (DioDocument) document = open_yard ();
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_ptr_array_add (objects, test_find (document, "Speed"));
  DioObject *knobs = dio_edit_group (objects, "Knobs", NULL);
  g_assert_cmpstr (dio_object_get_type_name (knobs), ==, "nap::ParameterGroup");
  assert_contains (refusal_of (document, "group Cube Knobs"), "for NAP");
}

static guint count_objects (DioDocument *document, const char *type_name) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  guint count = 0;
  for (guint i = 0; i < objects->len; i++)
    count += g_str_equal (dio_object_get_type_name (objects->pdata[i]), type_name);
  return count;
}

static void test_shapes (void) {
  for (guint lit = 0; lit < 2; lit++) {
    g_autoptr (DioDocument) document = open_in_project (yard, lit ? "naprenderadvanced" : "napapp");
    run (document, "make box A make sphere B make plane C make torus D make camera E");
    assert_text (list_for_nap (document), "");
    g_assert_cmpuint (count_objects (document, "nap::Material"), ==, 5);
    g_assert_cmpuint (count_objects (document, "nap::ConstantShader"), ==, 1);
    g_assert_cmpuint (count_objects (document, "nap::BlinnPhongColorShader"), ==, lit);
    g_autofree char *text = test_get_text (document);
    g_assert_nonnull (strstr (text, lit ? "\"diffuse\"" : "\"color\""));
    g_assert_nonnull (strstr (text, "\"alpha\""));
    assert_contains (refusal_of (document, "make sprite F"), "dio::SpriteComponent");
  }
}

static void test_model (void) {
  g_autoptr (DioDocument) document = open_yard ();
  g_free (write_file ("data/roof.mtl", "newmtl tile\nKd 1 0 0\n"));
  g_autofree char *path = write_file (
      "data/roof.obj", "mtllib roof.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl tile\nf 1 2 3\n");
  g_autoptr (DioModel) model = dio_model_load (path, NULL, NULL, NULL, NULL, NULL);
  g_assert_nonnull (dio_edit_import_model (document, model, NULL));
  assert_text (list_for_nap (document), "");
  assert_contains (test_get_text (document), "\"GenerateNormals\":true");
  assert_contains (test_get_text (document), "\"diffuse\",\"Value\":{\"x\":1.0,\"y\":0.0");
}

static void test_paste (void) {
  g_autoptr (DioDocument) source = dio_document_new_for_diorama ();
  run (source, "make box Crate add-child Scene Crate end");
  g_autoptr (GPtrArray) crate = test_places (source, "/Crate");
  g_autofree char *text = dio_copy_instances (crate);
  g_autoptr (DioDocument) document = open_yard ();
  g_autoptr (DioPlace) cart = test_place (document, "/Cart:0");
  g_autoptr (GPtrArray) pasted = dio_edit_paste (document, text, cart, NULL, NULL);
  g_assert_cmpuint (pasted->len, ==, 1);
  assert_text (list_for_nap (document), "");
  g_assert_cmpuint (count_objects (document, "nap::Material"), ==, 2);
}

static void test_every_type (void) {
  g_autoptr (DioDocument) document = open_yard ();
  guint length = 0, n_made = 0;
  const DioType *const *types = dio_document_list_types (document, &length);
  for (guint i = 0; i < length; i++) {
    const DioType *type = types[i];
    if (!g_str_has_prefix (type->name, "nap::") ||
        (type->flags & (DIO_TYPE_ABSTRACT | DIO_TYPE_EMBEDDED)) != 0)
      continue;
    g_autoptr (GError) error = NULL;
    DioObject *object =
        type->role == DIO_ROLE_COMPONENT
            ? dio_edit_add_component (test_find (document, "Eye"), type->name, NULL, &error)
            : dio_edit_create (document, type->name, NULL, NULL, &error);
    if (object == NULL) {
      g_test_message ("%s", error->message);
      assert_contains (g_strdup (error->message), type->name);
      continue;
    }
    n_made++;
    g_autoptr (DioValue) value = dio_object_read (object);
    guint n_properties = 0;
    const DioProperty *const *properties = dio_type_get_properties (type, &n_properties);
    for (guint j = 0; j < n_properties; j++)
      if ((properties[j]->flags & (DIO_PROPERTY_REQUIRED | DIO_PROPERTY_NAP_REQUIRED)) != 0)
        g_assert_nonnull (dio_value_get_member (value, properties[j]->name));
    dio_document_undo (document);
  }
  g_assert_cmpuint (n_made, >, 50);
}

static void test_repairs (void) {
  g_autoptr (DioDocument) document = open_yard ();
  run_unguarded (
      document, "set Cart InstanceProperties " MOVED (
                    "./Wheel:0/WheelXf",
                    "Inner") " "
                             "set Orbit PerspCameraComponent 'Eye/Lens' set Rim Color/Values/0 0.5 "
                             "set Paint Uniforms "
                             "[{'Type':'nap::UniformFloat','mID':'U','Name':'alpha','Value':1}] "
                             "create dio::Material Own set Own Metallic 1 set Rim "
                             "MaterialInstance/Material 'Own'");
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  for (guint left = 5; left > 0; left--) {
    g_autoptr (GPtrArray) problems = dio_scene_list_problems (scene);
    g_assert_cmpuint (dio_problems_count (problems, DIO_SEVERITY_ERROR), ==, 0);
    const DioProblem *found = NULL;
    for (guint i = 0; i < problems->len && found == NULL; i++)
      found = dio_problem_get_repair (problems->pdata[i]) != NULL ? problems->pdata[i] : NULL;
    g_assert_nonnull (found);
    g_assert_true (dio_edit_repair (found, NULL));
  }
  assert_text (list_for_nap (document), "");
  g_autoptr (GPtrArray) notes = dio_document_take_notes (document);
  assert_contains (test_format_problems (notes, document), "Metallic");
  assert_text (test_get (document, "/Cart:1/Wheel:0/WheelXf", "Properties/Translate/x"), "2.0");
  assert_text (test_follow (document, "/Shed/Hand/Orbit", "PerspCameraComponent"), "/Eye/Lens");
  assert_text (test_get (document, "Own", "Type"), "'nap::Material'");
}

static void test_remarks (void) {
  g_autoptr (DioDocument) document = test_read (yard);
  run (document, "set Rim Color/Values/0 0.5 undo");
  dio_document_set_guard (document, DIO_GUARD_REMARKS, NULL);
  run (document, "rename Cube Block");
  assert_text (dio_document_take_remark (document), NULL);

  dio_document_begin_gesture (document);
  run (document, "set Rim Color/Values/0 0.5");
  dio_document_rewind_gesture (document);
  run (document, "set Rim LineWidth 2");
  dio_document_end_gesture (document, TRUE);
  assert_text (dio_document_take_remark (document), NULL);

  g_autofree char *before = test_get_text (document);
  run (document, "make box Crate");
  assert_contains (dio_document_take_remark (document), "dio::Material");
  dio_document_continue_step (document);
  dio_edit_set_marker (document, TRUE);
  dio_document_end (document, TRUE);
  dio_document_undo (document);
  assert_text (test_get_text (document), before);
}

static void add_paths (const DioPlace *place, GPtrArray *entities, GPtrArray *components) {
  const DioObject *template = dio_place_get_object (place);
  char *path = dio_place_to_string (place);
  g_ptr_array_add (entities, path);
  for (guint i = 0; i < dio_template_get_n_components (template); i++)
    g_ptr_array_add (components,
                     g_strconcat (path, "/",
                                  dio_object_get_id (dio_template_get_component (template, i)),
                                  NULL));
  for (guint i = 0; i < dio_template_get_n_children (template); i++) {
    g_autoptr (DioPlace) child = dio_place_new_child (place, i);
    add_paths (child, entities, components);
  }
}

static const char *pick (GRand *luck, const GPtrArray *paths, const char *part) {
  const guint start = g_rand_int (luck);
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[(start + i) % paths->len];
    if (strstr (strrchr (path, '/'), part) != NULL)
      return path;
  }
  return "/None";
}

/* In a pattern, @E is an entity's path, @T a template, @N a new ID, and @ with another capital the
 * path of one sort of component. NULL once the scene has grown large or empty. */
static char *choose_script (GRand *luck, DioDocument *document, guint step) {
  static const char *const patterns[] = {
    "repeat @E",
    "move @E @E",
    "move @E @E",
    "reorder @E 0",
    "remove @E",
    "make-unique @E @N",
    "make-template @E @N",
    "make-template @E @N",
    "duplicate @T @N add-child Scene @N end",
    "add-child @T @T 0",
    "rename @T @N",
    "override @X Properties/Translate/y 3",
    "override @X Properties/Scale {'x':2,'y':2,'z':2}",
    "override @L Properties/FieldOfView 30",
    "override @R MaterialInstance/BlendMode 'Additive'",
    "override @R Mesh ''",
    "override @R Color/Values/0 0.5",
    "apply @X Properties",
    "revert @X Properties",
    "link @O PerspCameraComponent @L",
    "add-component @T dio::VelocityComponent @N",
    "make sphere @N add-child @T @N end",
    "paste @E @E",
    "paste @E @E",
  };
  g_autoptr (GPtrArray) entities = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) components = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DioPlace) root = test_place (document, "/");
  add_paths (root, entities, components);
  if (entities->len > 60 || entities->len < 2)
    return NULL;
  const char *pattern = patterns[g_rand_int_range (luck, 0, G_N_ELEMENTS (patterns))];
  GString *script = g_string_new (NULL);
  for (const char *at = pattern; *at; at++) {
    if (*at != '@') {
      g_string_append_c (script, *at);
    } else if (*++at == 'N') {
      g_string_append_printf (script, "New%u", step);
    } else if (*at == 'T') {
      g_autoptr (DioPlace) place = test_place (document, pick (luck, entities, ""));
      g_string_append (script, dio_object_get_id (dio_place_get_object (place)));
    } else {
      const char *part = *at == 'X' ? "Xf" : *at == 'L' ? "Lens" : *at == 'R' ? "Rim" : "Orbit";
      g_string_append (script,
                       *at == 'E' ? pick (luck, entities, "") : pick (luck, components, part));
    }
  }
  return g_string_free (script, FALSE);
}

static gboolean try_script (DioDocument *document, const char *script, GError **error) {
  dio_document_begin (document, script);
  if (!g_str_has_prefix (script, "paste "))
    return dio_document_end (document, branch_try (document, script, error));
  g_auto (GStrv) words = g_strsplit (script, " ", -1);
  g_autoptr (GPtrArray) copied = test_places (document, words[1][1] != '\0' ? words[1] : "");
  g_autofree char *text = copied->len > 0 ? dio_copy_instances (copied) : g_strdup ("");
  g_autoptr (DioPlace) parent = test_place (document, words[2]);
  dio_document_seed_ids (document, script);
  g_autoptr (GPtrArray) pasted = dio_edit_paste (document, text, parent, NULL, error);
  return dio_document_end (document, pasted != NULL);
}

/* Returns whether the edit was made. Outside its project, the same file gets the same scene. */
static gboolean try_beside_twin (DioDocument *document, const char *script, guint *n_refused) {
  g_autofree char *before = test_get_text (document);
  g_autoptr (DioDocument) twin = branch_new (document);
  g_autoptr (DioDocument) fresh = read_again (document);
  g_autoptr (GError) error = NULL;
  const gboolean twin_did = try_script (twin, script, NULL);
  if (!try_script (document, script, &error)) {
    assert_text (test_get_text (document), before);
    *n_refused += twin_did;
    if (twin_did)
      assert_contains (g_strdup (error->message), "for NAP");
    return FALSE;
  }
  assert_text (list_beyond (document), "");
  /* New IDs depend on what was deleted before, so this one has no history either. */
  g_assert_true (try_script (fresh, script, NULL));
  g_autofree char *expected = branch_describe (twin);
  assert_text (branch_describe (fresh), expected);
  return TRUE;
}

static void test_random_edits (void) {
  guint first = 1, count = 12, n_done = 0, n_refused = 0;
  test_read_seeds (&first, &count);
  for (guint seed = first; seed < first + count; seed++) {
    g_autoptr (GRand) luck = g_rand_new_with_seed (seed);
    g_autoptr (DioDocument) document = open_yard ();
    g_autofree char *original = test_get_text (document);
    /* As in the window, which lists the problems before the first edit. */
    if (seed % 2 == 0)
      assert_text (test_list_problems (document), "");
    for (guint step = 0; step < 30; step++) {
      g_autofree char *script = choose_script (luck, document, step);
      if (script == NULL)
        break;
      g_test_message ("seed %u: %s", seed, script);
      n_done += try_beside_twin (document, script, &n_refused);
    }
    /* What was kept up edit by edit is what a fresh look finds. */
    g_autoptr (DioDocument) fresh = read_again (document);
    g_autofree char *problems = test_list_problems (fresh);
    assert_text (test_list_problems (document), problems);
    while (dio_document_undo (document))
      continue;
    assert_text (test_get_text (document), original);
  }
  g_test_message ("%u edits were made, and %u refused for NAP", n_done, n_refused);
  g_assert_cmpuint (n_refused, >, 0);
  g_assert_cmpuint (n_done, >, 2 * n_refused);
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  g_test_add_func ("/audience/table", test_table);
  g_test_add_func ("/audience/marker", test_marker);
  g_test_add_func ("/audience/refusals", test_refusals);
  g_test_add_func ("/audience/unfinished-work", test_unfinished_work);
  g_test_add_func ("/audience/what-was-beyond", test_what_was_beyond);
  g_test_add_func ("/audience/overrides-stay-on-entries", test_overrides_stay_on_entries);
  g_test_add_func ("/audience/bake", test_bake);
  g_test_add_func ("/audience/links", test_links);
  g_test_add_func ("/audience/links-of-unused-templates", test_links_of_unused_templates);
  g_test_add_func ("/audience/uniforms", test_uniforms);
  g_test_add_func ("/audience/groups", test_groups);
  g_test_add_func ("/audience/shapes", test_shapes);
  g_test_add_func ("/audience/model", test_model);
  g_test_add_func ("/audience/paste", test_paste);
  g_test_add_func ("/audience/every-type", test_every_type);
  g_test_add_func ("/audience/repairs", test_repairs);
  g_test_add_func ("/audience/remarks", test_remarks);
  g_test_add_func ("/audience/random-edits", test_random_edits);
  return g_test_run ();
}
