/* What follows edits piece by piece, against the same made anew: the rows of both outlines, the
 * viewport's icons and what it hides, the steps and counts of a long scene, and the lines of
 * problems. */
#include "outline/outline-private.h"
#include "resources/resource-panel.h"
#include "session/session-private.h"
#include "tree/tree-panel.h"
#include "viewport/markers.h"

#include <adwaita.h>

#define N_EDITS 150

static DioDocument *make_document (void) {
  GString *text = g_string_new ("{\"Objects\": [{\"Type\": \"nap::BoxMesh\", \"mID\": \"Box\"}");
  for (guint i = 0; i < 30; i++)
    g_string_append_printf (
        text,
        ",%s{\"Type\": \"nap::Entity\", \"mID\": \"É%u\", \"Components\": "
        "[{\"Type\": \"nap::TransformComponent\", \"mID\": \"T%u\"}%s]}",
        i % 4 == 0 ? "\n" : " ", i, i,
        i % 3 == 1 ? "" : ", {\"Type\": \"nap::RenderableMeshComponent\", \"Mesh\": \"Box\"}");
  g_string_append (text, ", {\"Type\": \"nap::Scene\", \"mID\": \"Scene\", \"Entities\": [");
  for (guint i = 0; i < 200; i++)
    g_string_append_printf (text, "{\"Entity\": \"É%u\"},%s", i % 2 ? 0 : i / 2 % 31,
                            i % 7 ? "" : "\n");
  g_string_append (text,
                   "{\"Entity\": \"É1\"}]}, {\"Type\": \"app::Stranger\", \"mID\": \"Last\"}]}");
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  return dio_document_read (bytes, NULL, NULL);
}

/* It may be refused. */
static void edit_at_random (DioDocument *document, GRand *random, guint number) {
  DioObject *scene = dio_document_find (document, "Scene");
  g_autoptr (DioPlace) root = dio_place_new (scene);
  const guint position = g_rand_int_range (random, 0, dio_template_get_n_children (scene));
  g_autoptr (GPtrArray) places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  g_ptr_array_add (places, dio_place_new_child (root, position));
  DioObject *entity = dio_template_get_child (scene, position);
  g_autofree char *id = g_strdup_printf ("New%u", number);
  g_autoptr (DioValue) value = dio_value_new_int (g_rand_int_range (random, -30, 30));
  const int kind = g_rand_int_range (random, 0, 11);
  if (kind == 0 || entity == NULL)
    dio_edit_remove (places, NULL, NULL);
  else if (kind == 1)
    dio_edit_add_child (scene, dio_edit_create (document, "nap::Entity", id, NULL, NULL), position,
                        NULL);
  else if (kind == 2)
    dio_edit_rename (entity, id, NULL);
  else if (kind == 3 && dio_template_count_instances (entity) < 20)
    dio_edit_delete (entity, NULL, NULL);
  else if (kind == 4)
    dio_edit_add_child (entity, dio_edit_duplicate (entity, id, NULL), DIO_END, NULL);
  else if (kind == 5)
    dio_edit_add_component (entity, "nap::PointLightComponent", id, NULL);
  else if (kind == 6 && dio_template_get_n_components (entity) > 0)
    dio_edit_delete (
        dio_template_get_component (entity, dio_template_get_n_components (entity) - 1), NULL,
        NULL);
  else if (kind == 7 && dio_template_get_n_components (entity) > 0)
    dio_edit_set (&(DioSubject){ dio_template_get_component (entity, 0), places->pdata[0] },
                  "Properties/Translate/x", value, NULL);
  else if (kind == 8)
    dio_edit_create (document, "nap::SphereMesh", id, NULL, NULL);
  else
    dio_document_undo (document);
}

static void assert_lists (DioOutline *outline, const DioOutlineRow *row) {
  if (row->children == NULL)
    return;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  DIO_OUTLINE_GET_CLASS (outline)->tree.list_children (outline, &row->key, keys);
  g_assert_cmpuint (row->children->len, ==, keys->len);
  for (guint i = 0; i < keys->len; i++) {
    const DioOutlineRow *child = row->children->pdata[i];
    g_assert_true (dio_row_key_equal (&child->key, &g_array_index (keys, DioRowKey, i)));
    assert_lists (outline, child);
  }
}

static void assert_rows (GtkWidget *panel, DioOutline *expected) {
  assert_lists (expected, dio_outline_model_find (
                              dio_outline_get_private (DIO_OUTLINE (panel))->model, DIO_ROOT_KEY));
}

static void assert_markers (DioMarkers *markers, DioStage *stage) {
  const DioView view =
      dio_view_new_framing (&(DioBounds){ { -5, -5, -5 }, { 5, 5, 5 } }, NULL, 640, 480);
  DioMarkers *fresh = dio_markers_new ();
  g_autoptr (GArray) expected = dio_markers_place (fresh, stage, &view);
  g_autoptr (GArray) placed = dio_markers_place (markers, stage, &view);
  dio_markers_free (fresh);
  g_assert_cmpuint (expected->len, >, 0);
  g_assert_cmpuint (placed->len, ==, expected->len);
  for (guint i = 0; i < placed->len; i++) {
    const DioMarker *a = &g_array_index (placed, DioMarker, i),
                    *b = &g_array_index (expected, DioMarker, i);
    g_assert_true (a->rank == b->rank && DIO_HANDLE_EQUAL (a->entity, b->entity));
  }
}

static void mark_at_random (DioSession *session, GRand *random) {
  const DioScene *scene = dio_session_get_scene (session);
  const DioEntity entity = dio_scene_get_entity_at (scene, g_rand_int_range (random, 1, 40));
  const int kind = g_rand_int_range (random, 0, 12);
  if (!dio_entity_is_alive (scene, entity) || kind > 8) {
    dio_session_set_isolating (session, FALSE);
  } else if (kind == 0) {
    dio_session_select (session, dio_entity_get_object (scene, entity), entity);
    dio_session_set_isolating (session, TRUE);
  } else {
    dio_session_set_mark (session, entity, DIO_MARK_HIDDEN, kind % 2);
  }
}

/* Returns how many it draws. */
static guint assert_drawn (DioStage *stage) {
  const DioScene *scene = dio_session_get_scene (stage->session);
  DioStage fresh;
  dio_stage_init (&fresh, stage->session, NULL);
  guint count = 0;
  for (guint32 slot = 1; slot < 2 * dio_scene_get_n_entities (scene); slot++) {
    const DioEntity entity = dio_scene_get_entity_at (scene, slot);
    if (!DIO_HANDLE_IS_SET (entity))
      continue;
    const gboolean expected = dio_draw_list_draws (fresh.edited_list, entity);
    g_assert_cmpint (dio_draw_list_draws (stage->edited_list, entity), ==, expected);
    count += expected;
  }
  dio_stage_clear (&fresh);
  return count;
}

static void assert_entries (const DioScene *scene) {
  const DioObject *object = dio_scene_get_object (scene);
  const guint length = dio_template_get_n_children (object);
  g_assert_cmpuint (dio_entity_get_n_children (scene, dio_scene_get_root (scene)), ==, length);
  for (guint i = 0; i < length; i++) {
    const char *id = dio_template_get_child_id (object, i);
    const DioEntity entity = dio_entity_get_child (scene, dio_scene_get_root (scene), i);
    const DioObject *template = dio_document_find (dio_scene_get_document (scene), id);
    g_assert_true (dio_entity_get_object (scene, entity) == template);
    if (template == NULL)
      continue;
    guint ordinal = 0, count = 0;
    for (guint j = 0; j < length; j++)
      if (g_str_equal (dio_template_get_child_id (object, j), id))
        ordinal += j < i, count++;
    g_autofree char *expected = count > 1 ? g_strdup_printf ("%s:%u", id, ordinal) : g_strdup (id);
    g_autofree char *step = dio_entity_get_step (scene, entity);
    g_assert_cmpstr (step, ==, expected);
    g_autoptr (GArray) instances = dio_scene_list_entities (scene, template);
    g_assert_cmpuint (dio_template_count_instances (template), ==, instances->len);
  }
}

static void assert_line (DioDocument *document) {
  g_autoptr (GBytes) bytes = dio_document_to_bytes (document);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  *strstr (text, "\"app::Stranger\"") = '\0';
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GPtrArray) problems = dio_document_list_problems (document);
  guint index = 0;
  while (((const DioProblem *) problems->pdata[index])->kind != DIO_PROBLEM_UNKNOWN_TYPE)
    index++;
  const DioProblem *problem = problems->pdata[index];
  g_assert_cmpuint (problem->line, ==, g_strv_length (lines));
  g_assert_cmpuint (problem->column, ==, 1 + g_utf8_strlen (lines[problem->line - 1], -1));
}

static void test_random_edits (void) {
  g_autoptr (DioDocument) document = make_document ();
  g_autoptr (DioSession) session = dio_session_new (document, NULL);
  g_autoptr (GtkWidget) tree = g_object_ref_sink (dio_tree_panel_new (session));
  g_autoptr (GtkWidget) resources = g_object_ref_sink (dio_resource_panel_new (session));
  g_autoptr (DioDrawList) list = dio_draw_list_new (dio_session_get_scene (session));
  DioStage stage = { .session = session, .edited_list = list };
  DioMarkers *markers = dio_markers_new ();
  g_signal_connect_swapped (session, "scene-changed", G_CALLBACK (dio_markers_follow), markers);

  g_autoptr (GRand) random = g_rand_new_with_seed (9);
  for (guint i = 1; i <= N_EDITS; i++) {
    edit_at_random (document, random, i);
    assert_entries (dio_session_get_scene (session));
    assert_line (document);
    assert_markers (markers, &stage);
    assert_rows (tree, DIO_OUTLINE (tree));
    /* The resource panel lists from what it has sorted, so only a new one can check it. */
    g_autoptr (GtkWidget) fresh =
        i % 30 == 0 ? g_object_ref_sink (dio_resource_panel_new (session)) : NULL;
    assert_rows (resources, DIO_OUTLINE (fresh != NULL ? fresh : resources));
  }
  g_assert_cmpuint (dio_document_get_history_position (document), >, N_EDITS / 4);
  g_signal_handlers_disconnect_by_data (session, markers);
  dio_markers_free (markers);
}

static void test_random_hiding (void) {
  g_autoptr (DioDocument) document = make_document ();
  g_autoptr (DioSession) session = dio_session_new (document, NULL);
  DioStage stage;
  dio_stage_init (&stage, session, NULL);
  g_signal_connect_swapped (session, "scene-changed", G_CALLBACK (dio_stage_scene_changed), &stage);
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  guint least = G_MAXUINT, most = 0;
  for (guint i = 1; i <= N_EDITS; i++) {
    mark_at_random (session, random);
    assert_drawn (&stage);
    edit_at_random (document, random, i);
    const guint count = assert_drawn (&stage);
    least = MIN (least, count);
    most = MAX (most, count);
  }
  g_assert_cmpuint (least, <, 10);
  g_assert_cmpuint (most, >, 100);
  dio_session_clear_marks (session);
  assert_drawn (&stage);
  g_signal_handlers_disconnect_by_data (session, &stage);
  dio_stage_clear (&stage);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  dio_init ();
  g_setenv ("GTK_A11Y", "none", TRUE);
  g_setenv ("GDK_DEBUG", "gl-disable", TRUE); /* Nothing is drawn. */
  adw_init ();
  g_test_add_func ("/following/random-edits", test_random_edits);
  g_test_add_func ("/following/random-hiding", test_random_hiding);
  return g_test_run ();
}
