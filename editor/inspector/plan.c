#include "inspector/plan.h"

static guint count_entities (const GPtrArray *selection) {
  guint count = 0;
  for (guint i = 0; i < selection->len; i++)
    count += dio_object_get_role (dio_item_get_object (selection->pdata[i])) == DIO_ROLE_ENTITY;
  return count;
}

gboolean dio_selection_is_entities (const GPtrArray *selection) {
  return selection->len > 0 && count_entities (selection) == selection->len;
}

/* NULL past the last. In Play, an entity's components need not be its template's. */
static DioObject *get_component (DioItem *item, guint index) {
  const DioScene *scene = dio_session_get_scene (dio_item_get_session (item));
  const DioEntity entity = dio_item_get_entity (item);
  if (DIO_HANDLE_IS_SET (entity))
    return dio_instance_get_object (scene, dio_entity_get_component (scene, entity, index));
  const DioObject *template = dio_item_get_object (item);
  return index < dio_template_get_n_components (template)
             ? dio_template_get_component (template, index)
             : NULL;
}

static DioObject *find_nth (DioItem *item, const char *type_name, guint n) {
  DioObject *component;
  for (guint i = 0; (component = get_component (item, i)) != NULL; i++)
    if (g_str_equal (dio_object_get_type_name (component), type_name) && n-- == 0)
      break;
  return component;
}

/* An entity's second light, say, goes with the second light of each of the others. */
static DioSheet *plan_component (DioSession *session, GHashTable *folds, const DioObject *primary) {
  const GPtrArray *selection = dio_session_get_selection (session);
  const char *type_name = dio_object_get_type_name (primary);
  guint n = 0;
  while (find_nth (selection->pdata[selection->len - 1], type_name, n) != primary)
    n++;
  g_autoptr (DioSheet) sheet = dio_sheet_new (session, folds);
  for (guint i = selection->len; i-- > 0;) {
    DioItem *item = g_ptr_array_index (selection, i);
    DioObject *component = find_nth (item, type_name, n);
    if (component == NULL)
      return NULL;
    dio_sheet_add (sheet, component, dio_item_get_object (item), dio_item_get_entity (item));
  }
  return g_steal_pointer (&sheet);
}

static DioSheet *plan_objects (DioSession *session, GHashTable *folds) {
  const GPtrArray *selection = dio_session_get_selection (session);
  DioSheet *sheet = dio_sheet_new (session, folds);
  for (guint i = selection->len; i-- > 0;)
    dio_sheet_add (sheet, dio_item_get_object (selection->pdata[i]),
                   dio_item_get_object (selection->pdata[i]),
                   dio_item_get_entity (selection->pdata[i]));
  return sheet;
}

GPtrArray *dio_plan_sheets (DioSession *session, GHashTable *folds) {
  const GPtrArray *selection = dio_session_get_selection (session);
  GPtrArray *sheets = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_sheet_unref);
  if (dio_selection_is_entities (selection)) {
    DioItem *primary = selection->pdata[selection->len - 1];
    /* An entity itself has only problems to show, and members that Diorama does not know. */
    if (selection->len == 1 && dio_session_can (session, DIO_CAN_AUTHOR))
      g_ptr_array_add (sheets, plan_objects (session, folds));
    for (guint i = 0; get_component (primary, i) != NULL; i++) {
      DioSheet *sheet = plan_component (session, folds, get_component (primary, i));
      if (sheet != NULL)
        g_ptr_array_add (sheets, sheet);
    }
  } else if (selection->len > 0 && count_entities (selection) == 0) {
    g_ptr_array_add (sheets, plan_objects (session, folds));
  }
  return sheets;
}
