/* Carries out a person's choice in a conflict. */
#include "merge/merge.h"

#include "edits/edits-private.h"
#include "edits/unnamed-private.h"
#include "edits/variations.h"
#include "structure/conflicts-private.h"

static gboolean refuse_outdated (GError **error) {
  return dio_refuse (error, _ ("what the conflict is about has changed since the merge"));
}

/* A NULL value is a member that the side has removed. */
static gboolean take_value (DioObject *object, const char *path, const DioValue *value,
                            GError **error) {
  if (*path == '\0')
    return refuse_outdated (error);
  if (g_str_equal (path, "mID") && cJSON_IsString (value))
    return dio_edit_rename (object, value->valuestring, error);
  if (value == NULL)
    dio_object_erase (object, path);
  return value == NULL || dio_object_write (object, path, value) || refuse_outdated (error);
}

static gboolean remove_child (DioObject *parent, guint position, GError **error) {
  g_autoptr (DioPlace) root = dio_place_new (parent);
  g_autoptr (GPtrArray) places = dio_places_new ();
  g_ptr_array_add (places, dio_place_new_child (root, position));
  return dio_edit_remove (places, NULL, error);
}

static guint read_position (const DioValue *record) {
  const char *index =
      dio_property_path_inside ("Children", dio_value_get_text (record, "Property"));
  guint position = 0;
  return index != NULL && dio_parse_index (index, &position) ? position : DIO_END;
}

/* Other conflicts of the entity name their children by position too. */
static void shift_positions (DioObject *entity, guint removed) {
  g_autoptr (DioValue) records = dio_object_read_conflicts (entity);
  guint index = 0;
  DIO_VALUE_FOREACH (record, records) {
    const guint position = read_position (record);
    g_autofree char *path = g_strdup_printf (DIO_CONFLICTS_MEMBER "/%u/Property", index++);
    g_autofree char *shifted = g_strdup_printf ("Children/%u", position - 1);
    if (position != DIO_END && position > removed)
      dio_object_write_string (entity, path, shifted);
  }
}

static gboolean drop_child (DioObject *variant, const char *path, GError **error) {
  g_autoptr (DioPlace) place = dio_place_parse (variant, path + (*path == '.'), NULL, NULL);
  return place != NULL && dio_place_get_depth (place) == 1
             ? dio_edit_remove_own (place, DIO_SCOPE_AUTO, NULL, error)
             : refuse_outdated (error);
}

/* Its instances stay, without its differences. Its own children go first, since their removal moves
 * the paths of others. */
static gboolean dissolve (DioObject *variant, GError **error) {
  while (dio_template_get_n_children (variant) > dio_template_get_n_inherited (variant))
    if (!remove_child (variant, dio_template_get_n_children (variant) - 1, error))
      return FALSE;
  return !dio_object_is_alive (variant) || dio_variant_dissolve (variant) ||
         refuse_outdated (error);
}

static gboolean carry_out_removal (DioObject *object, const DioValue *record, GError **error) {
  if (object->role == DIO_ROLE_VALUE)
    return dio_edit_remove_override (object, error);
  if (object->role == DIO_ROLE_ENTRY)
    return remove_child (dio_object_get_owner (object), dio_node_get_position (object->node),
                         error);
  if (dio_value_get_member (record, "Child") != NULL)
    return drop_child (object, dio_value_get_text (record, "Child"), error);
  if (*dio_value_get_text (record, "Property") == '\0')
    return dio_template_is_unnamed (object) ? dissolve (object, error)
                                            : dio_edit_delete (object, NULL, error);
  const guint index = read_position (record),
              position = index + dio_template_get_n_inherited (object);
  if (index == DIO_END || position >= dio_template_get_n_children (object) ||
      !g_str_equal (dio_template_get_child_id (object, position),
                    dio_value_get_text (record, "ID")))
    return refuse_outdated (error);
  shift_positions (object, index);
  return remove_child (object, position, error);
}

static gboolean move_into (DioObject *object, const char *id, GError **error) {
  DioObject *owner = *id != '\0' ? dio_document_find (object->document, id) : NULL;
  if (owner == NULL && *id != '\0')
    return refuse_outdated (error);
  if (owner == dio_object_get_owner (object))
    return TRUE;
  return owner != NULL && owner->role == DIO_ROLE_ENTITY
             ? dio_edit_move_component (object, owner, error) != NULL
             : dio_edit_move_to_group (object, owner, error);
}

/* An entity that each side has given another parent is a child of both, until one is left. */
static gboolean leave_parent (DioObject *entity, const char *id, const DioValue *index,
                              GError **error) {
  DioObject *parent = dio_document_find (entity->document, id);
  const double number = dio_value_get_number (index);
  guint count = 0;
  if (parent == NULL || (parent->role != DIO_ROLE_ENTITY && parent->role != DIO_ROLE_SCENE) ||
      !(number >= 0 && number < dio_template_get_n_children (parent)))
    return refuse_outdated (error);
  /* The index counts its own children alone. */
  const char *id_in_paths = dio_template_get_named (entity)->data->id;
  const guint n_inherited = dio_template_get_n_inherited (parent);
  guint skipped = 0;
  for (guint i = 0; i < n_inherited; i++)
    skipped += g_str_equal (dio_template_get_child_id (parent, i), id_in_paths);
  const guint position =
      dio_template_find_child (parent, id_in_paths, skipped + (guint) number, &count);
  if (position >= dio_template_get_n_children (parent))
    return refuse_outdated (error);
  shift_positions (parent, position - n_inherited);
  return remove_child (parent, position, error);
}

static gboolean retarget (DioObject *value_object, const char *path, GError **error) {
  DioPatch patch;
  if (!dio_value_object_get_patch (value_object, &patch))
    return refuse_outdated (error);
  if (*path == '\0')
    return dio_edit_remove_override (value_object, error);
  DioObject *root =
      patch.holder->role == DIO_ROLE_ENTRY ? dio_object_get_owner (patch.holder) : patch.holder;
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = dio_place_parse (root, path + (*path == '.'), &component, error);
  g_autoptr (DioPlace) present = NULL;
  if (place == NULL)
    return FALSE;
  return (dio_holder_resolve_rooted (patch.holder, patch.target, &present) == component &&
          dio_place_equal (present, place)) ||
         dio_edit_retarget_override (value_object, place, component, error);
}

static gboolean take_option (DioObject *object, DioConflictKind kind, const DioValue *record,
                             guint option, GError **error) {
  const char *side = option == 0 ? "Ours" : "Theirs", *way = option == 0 ? "Either" : "Or",
             *property = dio_value_get_text (record, "Property");
  switch (kind) {
  case DIO_CONFLICT_VALUE:
    return take_value (object, property, dio_value_get_member (record, side), error);
  case DIO_CONFLICT_REMOVAL:
    return !g_str_equal (dio_value_get_text (record, "RemovedBy"), side) ||
           carry_out_removal (object, record, error);
  case DIO_CONFLICT_PLACE: {
    const DioValue *index =
        dio_value_get_member (record, option == 0 ? "TheirsIndex" : "OursIndex");
    return index != NULL
               ? leave_parent (object, dio_value_get_text (record, option == 0 ? "Theirs" : "Ours"),
                               index, error)
               : move_into (object, dio_value_get_text (record, side), error);
  }
  case DIO_CONFLICT_SIBLING:
    return *property != '\0'
               ? take_value (object, property, dio_value_get_member (record, way), error)
               : retarget (object, dio_value_get_text (record, way), error);
  case DIO_CONFLICT_LOOP: {
    DioObject *child = dio_document_find (object->document, dio_value_get_text (record, "ID"));
    return option == 0 || (child != NULL ? dio_edit_add_child (object, child, DIO_END, error)
                                         : refuse_outdated (error));
  }
  default:
    return TRUE;
  }
}

gboolean dio_edit_resolve_conflict (const DioConflict *conflict, guint option, GError **error) {
  g_return_val_if_fail (option < conflict->n_options || option == DIO_END, FALSE);
  DioObject *object = conflict->object;
  if (!dio_require_alive (object, error))
    return FALSE;
  g_autoptr (DioValue) records = dio_object_read_conflicts (object);
  const DioValue *record = cJSON_GetArrayItem (records, (int) conflict->index);
  if (record == NULL)
    return refuse_outdated (error);
  const DioEdit edit =
      dio_edit_begin (object->document, _ ("Resolve a conflict of %s"), conflict->subject);
  g_autofree char *path = g_strdup_printf (DIO_CONFLICTS_MEMBER "/%u", conflict->index);
  dio_object_erase (object, dio_value_get_length (records) > 1 ? path : DIO_CONFLICTS_MEMBER);
  return dio_edit_end (
      &edit, option == DIO_END || take_option (object, conflict->kind, record, option, error),
      error);
}
