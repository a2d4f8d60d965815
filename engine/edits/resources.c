/* Creating objects, and keeping them in groups. */
#include "edits/edits-private.h"
#include "structure/audience-internal.h"
#include "types/type-private.h"

static DioValue *copy_first_of_type (DioDocument *document, const char *type_name, const char *id) {
  const DioObject *first = dio_document_find_first_unknown (document, type_name);
  DioValue *value = first != NULL ? dio_object_read (first) : NULL;
  if (value != NULL)
    dio_value_refresh_ids (value, document, id, NULL, NULL);
  return value;
}

DioValue *dio_document_new_value (DioDocument *document, const char *type_name, const char *id,
                                  GError **error) {
  const DioType *type = dio_type_set_find_concrete (document->types, type_name);
  if (type != NULL)
    return dio_type_new_value (type, id);
  const DioType *similar = dio_type_guess (document->types, type_name);
  DioValue *value = copy_first_of_type (document, type_name, id);
  if (value == NULL && dio_document_find_type (document, type_name) != NULL)
    dio_refuse (error, _ ("“%s” is only a base for other types"), type_name);
  else if (value == NULL && similar != NULL)
    dio_refuse (error, _ ("unknown type “%s”; did you mean “%s”?"), type_name, similar->name);
  else if (value == NULL)
    dio_refuse (error, _ ("unknown type “%s”, and the file has no object of it to copy"),
                type_name);
  return value;
}

static int compare_with (const DioObject *object, const char *type_name, const char *id) {
  const int order = strcmp (object->data->type_name, type_name);
  return order != 0 ? order : strcmp (object->data->id, id);
}

/* Napkin sorts the top level, which also keeps two people's additions apart. */
static guint find_sorted_position (const DioDocument *document, const char *type_name,
                                   const char *id) {
  const guint length = dio_document_get_n_objects (document);
  guint position = 0;
  for (guint i = 0; i < length; i++) {
    const DioObject *object = dio_document_get_object (document, i);
    if (i > 0 && compare_with (dio_document_get_object (document, i - 1), object->data->type_name,
                               object->data->id) > 0)
      return length;
    if (position == i && compare_with (object, type_name, id) <= 0)
      position++;
  }
  return position;
}

DioObject *dio_document_add_object (DioDocument *document, DioObject *group, const DioValue *value,
                                    const char *text) {
  g_autoptr (DioValue) parsed = value == NULL ? dio_value_parse (text, NULL) : NULL;
  const char *type_name = dio_value_get_text (value != NULL ? value : parsed, "Type");
  const char *id = dio_value_find_text (value != NULL ? value : parsed, "mID");
  if (group == NULL) {
    const guint position = find_sorted_position (document, type_name, id != NULL ? id : "");
    dio_document_insert (document, NULL, "", position, value, text);
    return dio_document_get_object (document, position);
  }
  guint n_lists = 0;
  const DioProperty *const *lists = dio_type_get_properties (group->data->type, &n_lists);
  const char *list = lists[g_str_equal (type_name, group->data->type_name) ? 1 : 0]->name;
  dio_document_insert (document, group, list, DIO_END, value, text);
  return id != NULL ? dio_document_find (document, id) : NULL;
}

static gboolean require_group (const DioObject *group, GError **error) {
  if (group == NULL)
    return TRUE;
  return dio_require_alive (group, error) &&
         (group->role == DIO_ROLE_GROUP ||
          dio_refuse (error, _ ("“%s” is not a group"), group->data->id));
}

static gboolean require_added (const DioObject *object, GError **error) {
  return object != NULL || dio_refuse (error, _ ("the list that should hold it is not an array"));
}

DioObject *dio_edit_create (DioDocument *document, const char *type_name, const char *given_id,
                            DioObject *group, GError **error) {
  const DioType *type = dio_document_find_type (document, type_name);
  const DioObject *example = dio_document_find_first_unknown (document, type_name);
  const DioRole role = type != NULL      ? type->role
                       : example != NULL ? example->role
                                         : DIO_ROLE_RESOURCE;
  if (role == DIO_ROLE_COMPONENT || role == DIO_ROLE_VALUE)
    return dio_refuse_null (error,
                            role == DIO_ROLE_COMPONENT
                                ? _ ("“%s” is a component; add it to an entity")
                                : _ ("“%s” exists only inside an override"),
                            type_name);
  g_autofree char *stem = dio_type_name_get_stem (type_name);
  g_autofree char *id = require_group (group, error)
                            ? dio_document_settle_id (document, given_id, stem, role, error)
                            : NULL;
  g_autoptr (DioValue) value =
      id != NULL ? dio_document_new_value (document, type_name, id, error) : NULL;
  if (value == NULL)
    return NULL;
  const DioEdit edit = dio_edit_begin (document, _ ("Create %s"), id);
  DioObject *object = dio_document_add_object (document, group, value, NULL);
  return dio_edit_end (&edit, require_added (object, error), error) ? object : NULL;
}

static DioObject *add_component (DioObject *entity, const char *type_name, const char *id,
                                 GSList *adding, GError **error);

/* `adding` holds the types that are waiting for this one, which may require each other. */
static gboolean add_requirements (DioObject *entity, const DioType *type, GSList *adding,
                                  GError **error) {
  GSList chain = { (gpointer) type, adding };
  for (const char *const *name = type != NULL ? type->requires : NULL;
       name != NULL && *name != NULL; name++) {
    const DioType *needed = dio_type_set_find_provider (entity->document->types, *name);
    if (dio_template_find_component (entity, *name) == NULL &&
        g_slist_find (&chain, needed) == NULL &&
        add_component (entity, needed != NULL ? needed->name : *name, NULL, &chain, error) == NULL)
      return FALSE;
  }
  return TRUE;
}

gboolean dio_entity_add_requirements (DioObject *entity, const DioType *type, GError **error) {
  return add_requirements (entity, type, NULL, error);
}

/* A link that has to be set starts at the sibling that fits it, as an orbit controller's camera. */
static void link_siblings (const DioObject *entity, const DioType *type, DioValue *value) {
  guint length = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &length) : NULL;
  for (guint i = 0; i < length; i++) {
    const DioProperty *property = properties[i];
    const gboolean is_needed =
        property->kind == DIO_KIND_COMPONENT && property->target != NULL &&
        (property->flags & (DIO_PROPERTY_REQUIRED | DIO_PROPERTY_ARRAY)) == DIO_PROPERTY_REQUIRED;
    const DioObject *sibling =
        is_needed ? dio_template_find_component (entity, property->target) : NULL;
    g_autofree char *path = sibling != NULL ? g_strconcat ("./", sibling->data->id, NULL) : NULL;
    if (path != NULL)
      dio_value_set_text (value, property->name, path);
  }
}

static DioObject *add_component (DioObject *entity, const char *type_name, const char *given_id,
                                 GSList *adding, GError **error) {
  DioDocument *document = entity->document;
  const DioType *type = dio_document_find_type (document, type_name);
  const DioObject *example = dio_document_find_first_unknown (document, type_name);
  if ((type != NULL      ? type->role
       : example != NULL ? example->role
                         : DIO_ROLE_COMPONENT) != DIO_ROLE_COMPONENT)
    return dio_refuse_null (error, _ ("“%s” is not a component"), type_name);
  g_autofree char *word = dio_type_name_get_stem (type_name);
  g_autofree char *stem =
      g_strdelimit (g_strconcat (dio_template_get_named (entity)->data->id, word, NULL), "/", '_');
  /* The typed ID of an entity that no other branch can have yet does the work of a tag. */
  if (given_id == NULL && entity->index >= document->n_shared_indices &&
      !dio_template_is_unnamed (entity) && *dio_id_find_tag (entity->data->id) == '\0' &&
      dio_document_find (document, stem) == NULL)
    given_id = stem;
  g_autofree char *id =
      dio_document_settle_id (document, given_id, stem, DIO_ROLE_COMPONENT, error);
  g_autoptr (DioValue) value =
      id != NULL ? dio_document_new_value (document, type_name, id, error) : NULL;
  if (value == NULL)
    return NULL;
  /* It takes its ID before a sibling can, and then goes behind what it requires. */
  const guint position = dio_template_count_own_components (entity);
  dio_document_insert (document, entity, "Components", DIO_END, value, NULL);
  DioObject *component = dio_document_find (document, id);
  if (!require_added (component, error) || !add_requirements (entity, type, adding, error))
    return NULL;
  const guint last = dio_template_count_own_components (entity) - 1;
  if (last > position)
    dio_object_move_item (entity, "Components", position, last);
  link_siblings (entity, type, value);
  dio_object_write (component, "", value);
  return component;
}

DioObject *dio_edit_add_component (DioObject *entity, const char *type_name, const char *id,
                                   GError **error) {
  if (!dio_require_alive (entity, error))
    return NULL;
  if (entity->role != DIO_ROLE_ENTITY)
    return dio_refuse_null (error, _ ("“%s” is not an entity"), entity->data->id);
  const DioType *type = dio_document_find_type (entity->document, type_name);
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Add %s to %s"),
                                       type != NULL ? dio_type_get_label (type) : type_name,
                                       dio_template_get_name (entity));
  DioObject *component = add_component (entity, type_name, id, NULL, error);
  return dio_edit_end (&edit, component != NULL, error) ? component : NULL;
}

gboolean dio_edit_reorder_component (DioObject *component, guint position, GError **error) {
  if (!dio_require_alive (component, error))
    return FALSE;
  DioObject *entity = dio_component_get_entity (component);
  if (entity == NULL)
    return dio_refuse (error, _ ("“%s” is not a component"), component->data->id);
  const guint length = dio_template_get_n_components (entity),
              n_inherited = length - dio_template_count_own_components (entity);
  position = CLAMP (position, n_inherited, length - 1) - n_inherited;
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Reorder %s"), component->data->id);
  if (position != component->position)
    dio_object_move_item (entity, "Components", component->position, position);
  return dio_edit_end (&edit, TRUE, error);
}

gboolean dio_edit_move_to_group (DioObject *object, DioObject *group, GError **error) {
  if (!dio_require_alive (object, error) || !require_group (group, error))
    return FALSE;
  const DioObject *owner = dio_object_get_owner (object);
  if (owner == group)
    return TRUE;
  if ((owner != NULL && owner->role != DIO_ROLE_GROUP) || *object->data->id == '\0')
    return dio_refuse (error, _ ("“%s” is part of another object, and cannot be moved on its own"),
                       object->data->id);
  if (group != NULL && dio_object_is_within (group, object))
    return dio_refuse (error, _ ("the group “%s” would contain itself"), object->data->id);
  if (group != NULL && group->holder != NULL && object->role == DIO_ROLE_SCENE)
    return dio_refuse (error, _ ("a scene is instantiated only at the top level or in a group"));
  DioDocument *document = object->document;
  const DioEdit edit = dio_edit_begin (document, group != NULL ? _ ("Group %s") : _ ("Ungroup %s"),
                                       object->data->id);
  g_autofree char *text = dio_object_copy_text (object, "");
  dio_object_erase (object, "");
  return dio_edit_end (
      &edit, require_added (dio_document_add_object (document, group, NULL, text), error), error);
}

/* NAP's groups are typed, and what links to a group of parameters or of tags takes no other. */
static const char *choose_group_type (DioDocument *document, const GPtrArray *objects) {
  static const struct {
    const char *group, *member;
  } kinds[] = {
    { "nap::ParameterGroup", "nap::Parameter" },
    { "nap::RenderTagGroup", "nap::RenderTag" },
  };
  for (gsize i = 0;
       i < G_N_ELEMENTS (kinds) && dio_document_get_audience (document) == DIO_AUDIENCE_NAP; i++) {
    gboolean all_fit = TRUE;
    for (guint j = 0; j < objects->len; j++)
      all_fit &= dio_object_is_a (objects->pdata[j], kinds[i].member) ||
                 dio_object_is_a (objects->pdata[j], kinds[i].group);
    if (all_fit)
      return kinds[i].group;
  }
  return DIO_GROUP_TYPE;
}

DioObject *dio_edit_group (const GPtrArray *given, const char *given_id, GError **error) {
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  for (guint i = 0; i < given->len; i++) {
    if (!dio_require_alive (given->pdata[i], error))
      return NULL;
    g_ptr_array_add (objects, given->pdata[i]);
  }
  if (objects->len == 0)
    return dio_refuse_null (error, _ ("nothing is selected"));
  dio_objects_sort (objects);
  DioObject *first = objects->pdata[0], *owner = dio_object_get_owner (first);
  DioDocument *document = first->document;
  owner = owner != NULL && owner->role == DIO_ROLE_GROUP ? owner : NULL;
  g_autofree char *id = dio_document_settle_id (document, given_id, "Group", DIO_ROLE_GROUP, error);
  if (id == NULL)
    return NULL;
  const DioEdit edit = dio_edit_begin (document, _ ("Group into %s"), id);
  DioObject *group = dio_edit_create (
      document, owner != NULL ? owner->data->type_name : choose_group_type (document, objects), id,
      owner, error);
  gboolean done = group != NULL;
  for (guint i = 0; done && i < objects->len; i++)
    if (!dio_object_is_within (objects->pdata[i], group))
      done = dio_edit_move_to_group (objects->pdata[i], group, error);
  return dio_edit_end (&edit, done, error) ? group : NULL;
}
