/* Lifetime, health, projectiles and spawners. */
#include "playing.h"

#define NOBODY ((DioEntity){ 0 })

static void test_lifetime (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Spark", "'UniformScale': 2",
                     STOCK ("Lifetime", "Life", "'Seconds': 0.1, 'Shrink': 0.05"), "'Tail'"),
             ENTITY ("Tail", "", "", ""), SCENE (ENTRY ("Spark") ENTRY ("Spark")));
  play (fixture, 3);
  set_live (fixture, "/Spark:1/Life", "Seconds", "0.2");
  play (fixture, 2);
  g_assert_cmpfloat_with_epsilon (fixture_get_world (fixture, "/Spark:0")[0], 2.0 / 3, 1e-4);
  g_assert_cmpuint (count_instances (fixture, "Tail"), ==, 2);
  play (fixture, 1);
  g_assert_cmpuint (count_instances (fixture, "Tail"), ==, 1);
  play (fixture, 6); /* It kept its age. */
  g_assert_cmpuint (count_instances (fixture, "Spark"), ==, 0);
}

static void test_health (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Orc", AT ("'x': 3"),
                     STOCK ("Health", "Life",
                            "'Bar': './Bar', 'OnDamage': [" ACTION (
                                "Spawn", "Bleed",
                                "'Template': 'Drop'") "], 'OnDeath': [" ACTION ("Kill", "Revenge",
                                                                                "") "]"),
                     "'Bar'"),
             ENTITY ("Bar", "'Scale': {'x': 4}", "", ""), ENTITY ("Drop", "", "", ""),
             ENTITY ("Elf", "", "", ""), SCENE (ENTRY ("Orc") ENTRY ("Elf")));
  DioScene *scene = fixture->scene;
  const DioInstance life = component_at (fixture, "/Orc/Life");
  play (fixture, 1);
  g_assert_true (dio_health_damage (scene, life, 75, NOBODY));
  g_assert_cmpfloat (read_number (fixture, "/Orc/Life", "Health"), ==, 25);
  g_assert_cmpfloat (fixture_get_world (fixture, "/Orc/Bar")[0], ==, 1);
  assert_vector (position_of (fixture, "/Drop"), 3, 0, 0);
  g_assert_true (dio_health_damage (scene, life, -1000, NOBODY));
  g_assert_cmpfloat (dio_health_get (scene, life), ==, 100);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 1);

  /* A link to something dead does not get in the way. */
  dio_entity_kill (scene, entity_at (fixture, "/Orc/Bar"));
  g_assert_false (dio_health_damage (scene, life, NAN, NOBODY));
  g_assert_true (dio_health_damage (scene, life, 500, entity_at (fixture, "/Elf")));
  g_assert_cmpuint (count_instances (fixture, "Orc") + count_instances (fixture, "Elf"), ==, 0);
  g_assert_false (dio_health_damage (scene, life, 1, NOBODY));
}

static void test_health_set_to_zero (Fixture *fixture, gconstpointer data) {
  play_open (fixture, ENTITY ("Orc", "", STOCK ("Health", "Life", ""), ""),
             ENTITY ("Ghost", "", STOCK ("Health", "None", "'Health': 0"), ""),
             SCENE (ENTRY ("Orc") ENTRY ("Ghost")));
  g_assert_cmpuint (count_instances (fixture, "Ghost"), ==, 1);
  play (fixture, 1);
  set_live (fixture, "/Orc/Life", "Health", "0");
  g_assert_cmpuint (count_instances (fixture, "Orc") + count_instances (fixture, "Ghost"), ==, 0);
}

/* The gun is inside the hero, and a friend stands in the line of fire. */
static void test_projectile (Fixture *fixture, gconstpointer speed) {
  play_open_with (
      fixture, DIO_NAMES (speed),
      ENTITY ("Hero", "", STOCK ("Health", "HeroLife", "'Team': 'Good'"), "'Gun'"),
      ENTITY ("Gun", "", STOCK ("Spawner", "Fire", "'Template': 'Shot', 'Key': 'Space'"), ""),
      ENTITY ("Shot", "", STOCK ("Projectile", "Hit", "'Damage': 60, 'Speed': %s"), ""),
      ENTITY ("Friend", AT ("'z': -2"), STOCK ("Health", "FriendLife", "'Team': 'Good'"), ""),
      ENTITY ("Near", AT ("'x': 0.55, 'z': -5"), STOCK ("Health", "NearLife", ""), ""),
      ENTITY ("Wide", AT ("'x': -0.65, 'z': -4"), STOCK ("Health", "WideLife", ""), ""),
      ENTITY ("Far", AT ("'z': -8"), STOCK ("Health", "FarLife", ""), ""),
      SCENE (ENTRY ("Far") ENTRY ("Hero") ENTRY ("Friend") ENTRY ("Wide") ENTRY ("Near")));
  hold (fixture, "space", 60);
  g_assert_cmpfloat (read_number (fixture, "/Near/NearLife", "Health"), ==, 40);
  g_assert_cmpfloat (read_number (fixture, "/Far/FarLife", "Health"), ==, 100);
  g_assert_cmpuint (count_instances (fixture, "Shot"), ==, 0);

  /* Of two at once, the second flies on through the dead. */
  set_live (fixture, "/Hero/Gun/Fire", "Count", "2");
  hold (fixture, "space", 60);
  g_assert_cmpuint (count_instances (fixture, "Near"), ==, 0);
  g_assert_cmpfloat (read_number (fixture, "/Far/FarLife", "Health"), ==, 40);
  g_assert_cmpfloat (read_number (fixture, "/Friend/FriendLife", "Health"), ==, 100);

  set_live (fixture, "/Hero/HeroLife", "Team", "''");
  hold (fixture, "space", 60);
  g_assert_cmpuint (count_instances (fixture, "Friend"), ==, 0);
  g_assert_cmpfloat (read_number (fixture, "/Hero/HeroLife", "Health"), ==, 100);
  g_assert_cmpfloat (read_number (fixture, "/Wide/WideLife", "Health"), ==, 100);
}

static void test_fast_target (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Mine", "",
                     STOCK ("Projectile", "Hit",
                            "'Speed': 0, 'OnHit': [" ACTION ("Disable", "Stun", "") "]"),
                     ""),
             ENTITY ("Jet", AT ("'x': -50"),
                     STOCK ("Health", "Hull", "")
                         STOCK ("Velocity", "Fly", "'Velocity': {'x': 6000}"),
                     ""),
             SCENE (ENTRY ("Mine") ENTRY ("Jet")));
  play (fixture, 3);
  g_assert_cmpfloat (read_number (fixture, "/Jet/Hull", "Health"), ==, 90);
  assert_vector (position_of (fixture, "/Jet"), 50, 0, 0);
}

static void open_spawner (Fixture *fixture, const char *members) {
  play_open_with (fixture, DIO_NAMES (members),
                  ENTITY ("Well", AT ("'y': 5") ", 'Rotate': {'y': 90}",
                          STOCK ("Spawner", "Make", "'Template': 'Drop', %s"), ""),
                  ENTITY ("Drop", AT ("'x': 99") ", 'Rotate': {'z': 90}", "", ""),
                  ENTITY ("Tray", AT ("'x': 1") ", 'Rotate': {'x': 30}, 'UniformScale': 2", "", ""),
                  SCENE (ENTRY ("Well") ENTRY ("Tray")));
}

static void test_rate (Fixture *fixture, gconstpointer data) {
  open_spawner (fixture, "'Rate': 10");
  play (fixture, 59);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 9);
  set_live (fixture, "/Well/Make", "Limit", "12");
  play (fixture, 1);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 10);
  assert_vector (position_of (fixture, "/Drop:9"), 0, 5, 0);
  assert_vector (fixture_get_world (fixture, "/Drop:9"), 0, 0, -1);
  play (fixture, 60);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 12);
  dio_entity_kill (fixture->scene, entity_at (fixture, "/Drop:0"));
  play (fixture, 6);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 12);
}

static void test_burst (Fixture *fixture, gconstpointer data) {
  float last[3];
  for (guint run = 0; run < 2; run++) {
    open_spawner (fixture, "'Burst': 5000, 'Area': {'x': 10, 'y': 2}");
    play (fixture, 2);
    g_assert_true (run == 0 || distance_between (last, position_of (fixture, "/Drop:4999")) == 0);
    memcpy (last, position_of (fixture, "/Drop:4999"), sizeof last);
  }
  g_autoptr (GArray) drops = list_instances (fixture, "Drop");
  g_assert_cmpuint (drops->len, ==, 5000);
  guint quarter = 0;
  for (guint i = 0; i < drops->len; i++) {
    const float *at =
        dio_entity_get_world (fixture->scene, g_array_index (drops, DioEntity, i)) + 12;
    g_assert_true (fabsf (at[0]) < 1e-4 && fabsf (at[1] - 5) <= 1 && fabsf (at[2]) <= 5);
    quarter += at[1] > 5 && at[2] > 0;
  }
  g_assert_cmpfloat_with_epsilon (quarter, 1250, 100);
  set_live (fixture, "/Well/Make", "Burst", "3");
  play (fixture, 1);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 5000);
  dio_entity_set_enabled (fixture->scene, entity_at (fixture, "/Well"), FALSE);
  dio_entity_set_enabled (fixture->scene, entity_at (fixture, "/Well"), TRUE);
  play (fixture, 1);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 5003);
}

static void test_key (Fixture *fixture, gconstpointer data) {
  open_spawner (fixture, "'Key': 'F', 'Count': 2, 'Repeat': 4");
  hold (fixture, "g", 5);
  hold (fixture, "f", 0); /* A tap within one frame. */
  play (fixture, 30);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 2);
  hold (fixture, "f", 31);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 8);
  set_live (fixture, "/Well/Make", "Key", "'LeftButton'");
  drag (fixture, 0, 0);
  g_assert_cmpuint (count_instances (fixture, "Drop"), ==, 10);
}

static void test_fire (Fixture *fixture, gconstpointer data) {
  open_spawner (fixture, "'Parent': '../Tray'");
  g_autoptr (GArray) spawned = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  const DioInstance make = component_at (fixture, "/Well/Make");
  play (fixture, 1);
  g_assert_cmpuint (dio_spawner_fire (fixture->scene, make, 3, spawned), ==, 3);
  assert_vector (position_of (fixture, "/Tray/Drop:2"), 0, 5, 0);
  assert_vector (fixture_get_world (fixture, "/Tray/Drop:2"), 0, 0, -2);
  const DioEntity origin =
      dio_entity_get_spawned_by (fixture->scene, g_array_index (spawned, DioEntity, 2));
  g_assert_true (DIO_HANDLE_EQUAL (origin, entity_at (fixture, "/Well")));

  set_live (fixture, "/Well/Make", "Parent", "''");
  set_live (fixture, "/Well/Make", "Aim", "false");
  dio_spawner_fire (fixture->scene, make, 1, NULL);
  assert_vector (fixture_get_world (fixture, "/Drop"), 0, 1, 0);

  /* Past the instance limit it says so once. */
  g_assert_cmpuint (dio_spawner_fire (fixture->scene, make, G_MAXUINT, NULL), ==, 0);
  g_assert_true (g_str_has_prefix (take_log (fixture), "It cannot spawn: "));
  dio_spawner_fire (fixture->scene, make, G_MAXUINT, NULL);
  g_assert_cmpstr (take_log (fixture), ==, "");
}

/* Outside hooks a projectile starts as it is spawned, before anything is known of its spawner. */
static void test_fire_from_outside (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Hero", "",
                     STOCK ("Health", "Life", "") STOCK ("Spawner", "Fire", "'Template': 'Shot'"),
                     ""),
             ENTITY ("Shot", "", STOCK ("Projectile", "Hit", ""), ""), SCENE (ENTRY ("Hero")));
  play (fixture, 1);
  dio_spawner_fire (fixture->scene, component_at (fixture, "/Hero/Fire"), 1, NULL);
  play (fixture, 6);
  g_assert_cmpfloat (read_number (fixture, "/Hero/Life", "Health"), ==, 100);
  assert_vector (position_of (fixture, "/Shot"), 0, 0, -1);
}

static void test_template_links_to_the_scene (Fixture *fixture, gconstpointer data) {
  play_open (fixture,
             ENTITY ("Den", "", STOCK ("Spawner", "Make", "'Template': 'Wolf', 'Burst': 1"), ""),
             ENTITY ("Wolf", "", STOCK ("MoveToTarget", "Hunt", ""), ""),
             ENTITY ("Sheep", AT ("'x': 1"), "", ""), ENTITY ("Tree", "", "", ""),
             SCENE (ENTRY ("Den") ENTRY ("Sheep") ENTRY ("Tree") ENTRY ("Tree")));
  DioDocument *document = fixture->document;
  const DioSubject hunt = { dio_document_find (document, "Hunt") };
  g_assert_true (dio_edit_link (&hunt, "Target", dio_document_find (document, "Tree"), NULL, NULL));
  g_autoptr (DioValue) linked = dio_object_read (hunt.object);
  g_assert_cmpstr (dio_value_get_string (dio_value_get_member (linked, "Target")), ==, "../Tree:0");
  g_assert_true (
      dio_edit_link (&hunt, "Target", dio_document_find (document, "Sheep"), NULL, NULL));
  g_assert_true (dio_edit_rename (dio_document_find (document, "Sheep"), "Lamb", NULL));
  play (fixture, 40);
  assert_vector (position_of (fixture, "/Wolf"), 1, 0, 0);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/combat/lifetime", test_lifetime, NULL);
  fixture_add ("/combat/health", test_health, NULL);
  fixture_add ("/combat/health-set-to-zero", test_health_set_to_zero, NULL);
  fixture_add ("/combat/projectile/slow", test_projectile, "10");
  fixture_add ("/combat/projectile/fast", test_projectile, "10000000");
  fixture_add ("/combat/fast-target", test_fast_target, NULL);
  fixture_add ("/combat/spawner/rate", test_rate, NULL);
  fixture_add ("/combat/spawner/burst", test_burst, NULL);
  fixture_add ("/combat/spawner/key", test_key, NULL);
  fixture_add ("/combat/spawner/fire", test_fire, NULL);
  fixture_add ("/combat/spawner/fire-from-outside", test_fire_from_outside, NULL);
  fixture_add ("/combat/spawner/template-links-to-the-scene", test_template_links_to_the_scene,
               NULL);
  return g_test_run ();
}
