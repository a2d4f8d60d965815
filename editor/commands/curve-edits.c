#include "commands/curve-edits.h"

#include "commands/crowd.h"
#include "commands/selection.h"
#include "types/idioms-internal.h"

#include <glib/gi18n.h>

static gboolean end_step (DioSession *session, const GError *error) {
  dio_document_end (dio_session_get_document (session), error == NULL);
  return dio_session_report (session, error);
}

static gboolean write_point (DioObject *curve, guint index, const float point[3], GError **error) {
  g_autofree char *path = g_strdup_printf ("Points/%u", index);
  /* Adding zero keeps "-0.0" out of the file. */
  g_autoptr (DioValue) value =
      dio_value_new_vector ((float[]){ point[0] + 0, point[1] + 0, point[2] + 0 }, 3);
  return dio_edit_set (&(DioSubject){ curve }, path, value, error);
}

static gboolean insert_point (DioObject *curve, guint index, const float point[3], GError **error) {
  return dio_edit_insert_item (&(DioSubject){ curve }, "Points", index, NULL, error) &&
         write_point (curve, index, point, error);
}

void dio_put_curve (DioSession *session, const float point[3]) {
  DioDocument *document = dio_session_get_document (session);
  g_autofree char *id = dio_document_suggest_id (document, _ ("Curve"));
  g_autoptr (GError) error = NULL;
  dio_document_begin (document, _ ("Add Curve"));
  DioObject *curve = dio_edit_create (document, DIO_CURVE_TYPE_NAME, id, NULL, &error);
  if (curve != NULL)
    insert_point (curve, 0, point, &error);
  if (end_step (session, error))
    dio_session_select (session, curve, (DioEntity){ 0 });
}

gboolean dio_curve_insert_point (DioSession *session, DioObject *curve, guint index,
                                 const float point[3]) {
  g_autoptr (GError) error = NULL;
  dio_document_begin (dio_session_get_document (session), _ ("Add Curve Point"));
  insert_point (curve, index, point, &error);
  return end_step (session, error);
}

gboolean dio_curve_move_point (DioSession *session, DioObject *curve, guint index,
                               const float point[3]) {
  g_autoptr (GError) error = NULL;
  dio_document_begin (dio_session_get_document (session), _ ("Move Curve Point"));
  write_point (curve, index, point, &error);
  return end_step (session, error);
}

void dio_curve_delete_point (DioSession *session, DioObject *curve, guint index) {
  g_autoptr (GError) error = NULL;
  dio_document_begin (dio_session_get_document (session), _ ("Delete Curve Point"));
  dio_edit_remove_item (&(DioSubject){ curve }, "Points", index, &error);
  end_step (session, error);
}

void dio_curve_set (DioSession *session, DioObject *curve, const char *property, DioValue *value) {
  g_autoptr (GError) error = NULL;
  dio_edit_set (&(DioSubject){ curve }, property, value, &error);
  dio_value_free (value);
  dio_session_report (session, error);
}

static char *name_part (DioDocument *document, const DioObject *entity, const char *suffix) {
  g_autofree char *stem = g_strconcat (dio_object_get_id (entity), suffix, NULL);
  return dio_document_suggest_id (document, stem);
}

DioObject *dio_make_crowd (DioDocument *document, const char *stem, DioCrowdLayout layout,
                           DioObject **group, GError **error) {
  static const char *const layouts[] = { "dio::CurveLayoutModule", "dio::GridLayoutModule",
                                         "dio::RingLayoutModule" };
  g_autofree char *id = dio_document_suggest_id (document, stem);
  DioObject *entity = dio_edit_create (document, "nap::Entity", id, NULL, error);
  if (entity == NULL || !dio_edit_add_component (entity, "nap::TransformComponent", NULL, error))
    return NULL;
  g_autofree char *group_id = name_part (document, entity, "Group");
  g_autofree char *layout_id = name_part (document, entity, "Layout");
  *group = dio_edit_add_component (entity, DIO_AGENT_GROUP_TYPE_NAME, group_id, error);
  const gboolean made =
      *group != NULL &&
      dio_edit_insert_item (&(DioSubject){ *group }, "Modules", DIO_END, layouts[layout], error) &&
      dio_edit_rename (dio_object_get_embedded (*group, 0), layout_id, error);
  return made ? entity : NULL;
}

static DioObject *make_crowd (DioDocument *document, DioObject *curve, GError **error) {
  DioSubject group = { 0 };
  DioObject *entity =
      dio_make_crowd (document, _ ("Crowd"), DIO_CROWD_ON_CURVE, &group.object, error);
  if (entity == NULL)
    return NULL;
  g_autoptr (DioValue) on = dio_value_new_bool (TRUE);
  return dio_edit_link (&group, "Modules/0/Curve", curve, NULL, error) &&
                 dio_edit_set (&group, "Modules/0/EvenSpacing", on, error)
             ? entity
             : NULL;
}

gboolean dio_put_crowd (DioSession *session, DioObject *curve, DioEntity space) {
  DioDocument *document = dio_session_get_document (session);
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPlace) parent = NULL;
  dio_document_begin (document, _ ("Add Crowd"));
  DioObject *root = dio_scene_get_object (scene);
  if (root != NULL && !DIO_HANDLE_EQUAL (space, dio_scene_get_root (scene)))
    parent = dio_entity_get_place (scene, space);
  if (root == NULL)
    root = dio_edit_create (document, "nap::Scene", NULL, NULL, &error);
  if (root != NULL && parent == NULL)
    parent = dio_place_new (root);
  DioObject *entity = parent != NULL ? make_crowd (document, curve, &error) : NULL;
  if (entity != NULL)
    dio_edit_add_child (dio_place_get_object (parent), entity, DIO_END, &error);
  if (!end_step (session, error))
    return FALSE;
  dio_select_child (session, parent, DIO_END);
  return TRUE;
}

void dio_group_add_type (DioSession *session, DioInstance group, DioObject *template) {
  const DioScene *scene = dio_session_get_scene (session);
  if (!dio_instance_is_alive (scene, group))
    return;
  if (!dio_can_be_agent (scene, group, template)) {
    dio_session_say (session, _ ("A crowd cannot be its own agent."));
    return;
  }
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, dio_instance_get_entity (scene, group));
  const DioSubject subject = { dio_instance_get_object (scene, group), place };
  g_autoptr (DioValue) value = dio_object_read_effective (subject.object, place);
  const DioValue *types = dio_value_get_member (value, "AgentTypes");
  DIO_VALUE_FOREACH (type, types) {
    if (g_strcmp0 (dio_value_find_text (type, "Entity"), dio_object_get_id (template)) == 0) {
      dio_session_say (session, _ ("The crowd has that agent type already."));
      return;
    }
  }
  g_autofree char *path = g_strdup_printf ("AgentTypes/%u/Entity", dio_value_get_length (types));
  g_autoptr (GError) error = NULL;
  dio_document_begin (dio_session_get_document (session), _ ("Add Agent Type"));
  if (dio_edit_insert_item (&subject, "AgentTypes", DIO_END, NULL, &error))
    dio_edit_link (&subject, path, template, NULL, &error);
  end_step (session, error);
}
