/* Giving an instance differences of its own, and reverting them. */
#include "edits/variations-private.h"

static gboolean require_entity (const DioPlace *place, GError **error) {
  return dio_require_place (place, place != NULL && place->root->role != DIO_ROLE_ENTITY, error);
}

static gboolean require_template (const DioObject *entity, GError **error) {
  return dio_require_alive (entity, error) &&
         ((entity->role == DIO_ROLE_ENTITY &&
           dio_document_find (entity->document, entity->data->id) == entity) ||
          dio_refuse (error, _ ("“%s” is not an entity with an ID of its own"), entity->data->id));
}

/* The depth of the template that keeps a change of the instance: `most`, or one further out. */
static guint find_keeper (const DioPlace *place, DioScope scope, guint most) {
  const gboolean goes_inside =
      scope == DIO_SCOPE_AUTO || dio_document_keeps_inside (place->root->document);
  guint level = 0;
  while (goes_inside && level < most && !dio_place_is_shared_at (place, level + 1))
    level++;
  return level;
}

static DioObject *find_layer (const DioPlace *place, DioScope scope, guint most, GError **error) {
  if (scope == DIO_SCOPE_TEMPLATE)
    return dio_template_get_named (dio_place_get_object (place));
  return dio_place_ensure_own (place, find_keeper (place, scope, most), FALSE, error);
}

DioObject *dio_place_prepare_list (const DioPlace *place, DioScope scope, GError **error) {
  return find_layer (place, scope, place->depth, error);
}

/* The same for a change of the instance itself, which DIO_SCOPE_INSTANCE keeps out of its template.
 */
static DioObject *prepare_instance (const DioPlace *place, DioScope scope, GError **error) {
  return find_layer (place, scope, place->depth - (scope == DIO_SCOPE_INSTANCE && place->depth > 0),
                     error);
}

DioObject *dio_edit_make_variant (DioObject *given, const char *given_id, GError **error) {
  if (!require_template (given, error))
    return NULL;
  DioObject *base = dio_template_get_named (given);
  DioLayers layers;
  if (dio_template_list_layers (base, layers) > DIO_MAX_VARIANT_DEPTH)
    return dio_refuse_null (error,
                            _ ("variants of “%s” would go deeper than the limit of %d levels"),
                            layers[0]->data->id, DIO_MAX_VARIANT_DEPTH);
  g_autofree char *id =
      dio_document_settle_id (base->document, given_id, base->data->id, DIO_ROLE_ENTITY, error);
  if (id == NULL)
    return NULL;
  const DioEdit edit = dio_edit_begin (base->document, _ ("Make a variant of %s"), base->data->id);
  g_autoptr (DioValue) value = dio_variant_new_value (base, id);
  DioObject *variant = dio_document_add_object (edit.document, NULL, value, NULL);
  return dio_edit_end (&edit, TRUE, error) ? variant : NULL;
}

DioObject *dio_edit_add_own_component (const DioPlace *place, DioScope scope, const char *type_name,
                                       const char *id, GError **error) {
  if (!require_entity (place, error))
    return NULL;
  const DioType *type = dio_document_find_type (place->root->document, type_name);
  const DioEdit edit = dio_edit_begin (place->root->document, _ ("Add %s to %s"),
                                       type != NULL ? dio_type_get_label (type) : type_name,
                                       dio_template_get_name (dio_place_get_object (place)));
  DioObject *layer = prepare_instance (place, scope, error);
  DioObject *component =
      layer != NULL ? dio_edit_add_component (layer, type_name, id, error) : NULL;
  return dio_edit_end (&edit, component != NULL, error) ? component : NULL;
}

gboolean dio_edit_add_own_child (const DioPlace *place, DioScope scope, DioObject *entity,
                                 GError **error) {
  if (!dio_require_place (place, FALSE, error) || !require_template (entity, error))
    return FALSE;
  const DioEdit edit =
      dio_edit_begin (entity->document, _ ("Add %s to %s"), dio_template_get_name (entity),
                      dio_template_get_name (dio_place_get_object (place)));
  DioObject *layer = prepare_instance (place, scope, error);
  return dio_edit_end (&edit, layer != NULL && dio_edit_add_child (layer, entity, DIO_END, error),
                       error);
}

typedef struct {
  const DioObject *variant, *component;
} Drop;

static gboolean restores (const DioObject *variant, const DioObject *component) {
  return dio_template_has_component (variant, component) &&
         !dio_template_has_component (dio_template_get_base (variant), component);
}

static gboolean map_drop (DioAddress *address, gconstpointer data) {
  const Drop *self = data;
  if (g_strcmp0 (address->component, self->component->data->id) != 0 ||
      !dio_place_has (address->place, self->variant))
    return TRUE;
  for (const DioObject *heir = dio_place_get_object (address->place); heir != self->variant;
       heir = dio_template_get_base (heir))
    if (restores (heir, self->component))
      return TRUE;
  return FALSE;
}

static void write_presence (DioObject *variant, const DioObject *component, gboolean present) {
  const gboolean inherited =
      dio_template_has_component (dio_template_get_base (variant), component);
  dio_variant_mention (variant, DIO_DROPPED_MEMBER, component->data->id, inherited && !present);
  dio_variant_mention (variant, DIO_RESTORED_MEMBER, component->data->id, present && !inherited);
}

gboolean dio_template_drop_component (const DioEdit *edit, DioObject *template,
                                      DioObject *component, GError **error) {
  if (!dio_template_has_component (template, component))
    return dio_refuse (error, _ ("“%s” has no component “%s”"), dio_template_get_name (template),
                       component->data->id);
  if (component->holder == template)
    return dio_edit_delete (component, NULL, error);
  dio_object_ensure_id (component);
  if (dio_document_get_twins (edit->document, component->data->id) != NULL)
    return dio_refuse (error, _ ("several objects are called “%s”; rename one first"),
                       component->data->id);
  const Drop drop = { template, component };
  g_autoptr (DioRelink) relink =
      dio_relink_new (edit->document, &(DioRestructuring){ map_drop, NULL, &drop, .drops = TRUE });
  dio_relink_watch_id (relink, component->data->id);
  write_presence (template, component, FALSE);
  g_autoptr (GPtrArray) family = dio_template_list_family (template);
  for (guint i = 1; i < family->len; i++)
    write_presence (family->pdata[i], component,
                    dio_template_has_component (family->pdata[i], component));
  return dio_relink_finish (relink, edit, error);
}

gboolean dio_template_drop_child (const DioEdit *edit, DioObject *template, guint position,
                                  GError **error) {
  if (position >= dio_template_get_n_children (template))
    return dio_refuse (error, _ ("“%s” does not have that child"),
                       dio_template_get_name (template));
  g_autofree gboolean *marked = g_new0 (gboolean, dio_template_get_n_children (template));
  marked[position] = TRUE;
  return dio_template_remove_children (edit, template, marked, NULL, NULL, error);
}

gboolean dio_edit_remove_own (const DioPlace *place, DioScope scope, DioObject *component,
                              GError **error) {
  if (!dio_require_place (place, component == NULL, error) ||
      (component != NULL && !dio_require_alive (component, error)))
    return FALSE;
  g_autoptr (DioPlace) owner = dio_place_new_ancestor (place, place->depth - (component == NULL));
  const DioEdit edit = dio_edit_begin (
      place->root->document, _ ("Remove %s"),
      dio_template_get_name (component != NULL ? component : dio_place_get_object (place)));
  DioObject *layer =
      (component != NULL ? prepare_instance : dio_place_prepare_list) (owner, scope, error);
  const gboolean done =
      layer != NULL &&
      (component != NULL
           ? dio_template_drop_component (&edit, layer, component, error)
           : dio_template_drop_child (&edit, layer, dio_place_get_position (place), error));
  if (done)
    dio_place_tidy (owner);
  return dio_edit_end (&edit, done, error);
}

void dio_variant_write_name (DioObject *variant, const char *name) {
  const char *wanted = *name != '\0' ? name : dio_template_get_named (variant)->data->id;
  if (!g_str_equal (wanted, dio_template_get_name (dio_template_get_base (variant))))
    dio_object_write_string (variant, "Name", wanted);
  else if (dio_object_locate (variant, "Name").n_missing == 0)
    dio_object_erase (variant, "Name");
}

static gboolean give_name (const DioPlace *place, DioScope scope, const char *name,
                           GError **error) {
  DioObject *layer = dio_place_ensure_own (
      place,
      scope == DIO_SCOPE_TEMPLATE ? place->depth - 1 : find_keeper (place, scope, place->depth - 1),
      FALSE, error);
  if (layer == NULL)
    return FALSE;
  dio_variant_write_name (layer, name);
  dio_place_tidy (place);
  return TRUE;
}

gboolean dio_edit_name (const DioPlace *place, DioScope scope, const char *name, GError **error) {
  if (!dio_require_place (place, TRUE, error))
    return FALSE;
  if (!g_utf8_validate (name, -1, NULL) || strpbrk (name, "\r\n") != NULL)
    return dio_refuse (error, _ ("a name must be one line of valid text"));
  const DioObject *entity = dio_place_get_object (place);
  const char *wanted = *name != '\0' ? name : dio_template_get_named (entity)->data->id;
  if (g_str_equal (wanted, dio_template_get_name (entity)))
    return TRUE;
  const DioEdit edit = dio_edit_begin (entity->document, _ ("Rename %s to %s"),
                                       dio_template_get_name (entity), wanted);
  return dio_edit_end (&edit, give_name (place, scope, name, error), error);
}

/* The instance as the layer has it that is to list its new template. The caller owns it. */
static DioPlace *prepare_parent (const DioPlace *place, DioScope scope, GError **error) {
  g_autoptr (DioPlace) above = dio_place_new_ancestor (place, place->depth - 1);
  DioObject *parent =
      scope == DIO_SCOPE_TEMPLATE
          ? dio_template_find_lister (dio_place_get_object (above), dio_place_get_position (place))
          : dio_place_prepare_list (above, scope, error);
  if (parent == NULL)
    return NULL;
  return parent == dio_place_get_object (above) ? dio_place_copy (place)
                                                : dio_place_reroot (place, above->depth, parent);
}

gboolean dio_edit_switch (const DioPlace *place, DioScope scope, DioObject *entity,
                          GError **error) {
  if (!dio_require_place (place, TRUE, error) || !require_template (entity, error))
    return FALSE;
  entity = dio_template_get_named (entity);
  if (dio_template_get_named (dio_place_get_object (place)) == entity)
    return TRUE;
  const DioEdit edit =
      dio_edit_begin (entity->document, _ ("Switch %s to %s"),
                      dio_template_get_name (dio_place_get_object (place)), entity->data->id);
  g_autoptr (DioPlace) listed = prepare_parent (place, scope, error);
  const gboolean done = listed != NULL && dio_require_place (listed, TRUE, error) &&
                        dio_place_switch (&edit, listed, entity, error);
  if (done)
    dio_place_tidy (place);
  return dio_edit_end (&edit, done, error);
}

DioObject *dio_edit_keep_as_variant (const DioPlace *place, const char *given_id, GError **error) {
  if (!dio_require_place (place, TRUE, error))
    return NULL;
  const DioObject *named = dio_template_get_named (dio_place_get_object (place));
  g_autofree char *id =
      dio_document_settle_id (named->document, given_id, named->data->id, DIO_ROLE_ENTITY, error);
  if (id == NULL)
    return NULL;
  const DioEdit edit =
      dio_edit_begin (named->document, _ ("Make a variant of %s"), named->data->id);
  g_autofree char *name = g_strdup (dio_template_get_name (dio_place_get_object (place)));
  DioObject *variant = dio_place_ensure_own (
      place, find_keeper (place, DIO_SCOPE_AUTO, place->depth - 1), FALSE, error);
  if (variant == NULL || !dio_edit_rename (variant, id, error)) {
    dio_edit_end (&edit, FALSE, error);
    return NULL;
  }
  g_autoptr (DioRelink) relink = dio_relink_new (edit.document, &(DioRestructuring){ 0 });
  dio_relink_watch_id (relink, named->data->id);
  if (dio_object_locate (variant, "Name").n_missing == 0)
    dio_object_erase (variant, "Name");
  dio_object_erase (variant, "Unnamed");
  gboolean done = dio_relink_finish (relink, &edit, error);
  if (done)
    dio_place_take_overrides (place, place->depth, variant, FALSE);
  done = done && (g_str_equal (name, named->data->id) ||
                  dio_edit_name (place, DIO_SCOPE_AUTO, name, error));
  return dio_edit_end (&edit, done, error) ? variant : NULL;
}

GArray *dio_template_choose_variations (const DioObject *entity, const DioVariation *given,
                                        GError **error) {
  g_autoptr (GArray) variations = dio_template_list_variations (entity);
  for (guint i = variations->len; given != NULL && i-- > 0;) {
    const DioVariation *found = &g_array_index (variations, DioVariation, i);
    if (found->kind != given->kind || found->object != given->object ||
        found->position != given->position)
      g_array_remove_index (variations, i);
  }
  if (variations->len == 0)
    return dio_refuse_null (error, _ ("“%s” has no such difference"),
                            dio_template_get_name (entity));
  return g_steal_pointer (&variations);
}

static gboolean restore_component (const DioEdit *edit, DioObject *variant, DioObject *component,
                                   GError **error) {
  g_autoptr (DioRelink) relink =
      dio_relink_new (edit->document, &(DioRestructuring){ .restores = TRUE });
  dio_relink_watch_id (relink, component->data->id);
  write_presence (variant, component, TRUE);
  return dio_relink_finish (relink, edit, error) &&
         dio_component_welcome (edit, NULL, component, error);
}

static gboolean restore_child (const DioEdit *edit, DioObject *variant, guint position,
                               GError **error) {
  DioObject *child = NULL;
  for (const DioObject *base = dio_template_get_base (variant); base != NULL && child == NULL;
       base = dio_template_get_base (base))
    child = dio_template_get_child (base, position);
  if (child == NULL)
    return dio_refuse (error, _ ("“%s” does not have that child"),
                       dio_template_get_name (dio_template_get_standard (variant)));
  g_autoptr (DioRelink) relink = dio_relink_new (
      edit->document, &(DioRestructuring){ .new_parent = variant, position, .restores = TRUE });
  dio_template_watch_position (variant, position, relink, FALSE);
  dio_relink_watch_child (relink, child);
  dio_template_put_child (variant, position, child);
  return dio_relink_finish (relink, edit, error) &&
         dio_template_welcome_children (edit, NULL, variant, &position, 1, error);
}

static gboolean revert (const DioEdit *edit, const DioPlace *place, DioScope scope,
                        const DioVariation *variation, GError **error) {
  DioObject *layer = dio_place_get_object (place);
  if (dio_template_is_unnamed (layer) &&
      (layer = dio_place_ensure_own (place, find_keeper (place, scope, place->depth), FALSE,
                                     error)) == NULL)
    return FALSE;
  g_autoptr (DioPlace) child = dio_place_new_child (place, variation->position);
  DioObject *usual =
      dio_template_get_child (dio_template_get_standard (layer), variation->position);
  switch (variation->kind) {
  case DIO_VARIATION_NAME:
    dio_variant_write_name (layer, "");
    return TRUE;
  case DIO_VARIATION_ADDED_COMPONENT:
    return dio_template_drop_component (edit, layer, variation->object, error);
  case DIO_VARIATION_DROPPED_COMPONENT:
    return restore_component (edit, layer, variation->object, error);
  case DIO_VARIATION_DROPPED_CHILD:
    return restore_child (edit, layer, variation->position, error);
  case DIO_VARIATION_SWITCHED_CHILD:
    if (usual != NULL && variation->object != NULL)
      return dio_place_switch (edit, child, usual, error);
    break;
  case DIO_VARIATION_ADDED_CHILD:
    break;
  }
  return usual != NULL ? restore_child (edit, layer, variation->position, error)
                       : dio_template_drop_child (edit, layer, variation->position, error);
}

gboolean dio_edit_revert_variation (const DioPlace *given, DioScope scope,
                                    const DioVariation *variation, GError **error) {
  if (!require_entity (given, error))
    return FALSE;
  g_autoptr (DioPlace) place =
      scope == DIO_SCOPE_TEMPLATE
          ? dio_place_new (dio_template_get_named (dio_place_get_object (given)))
          : dio_place_copy (given);
  g_autoptr (GArray) variations =
      dio_template_choose_variations (dio_place_get_object (place), variation, error);
  if (variations == NULL)
    return FALSE;
  const DioEdit edit = dio_edit_begin (place->root->document, _ ("Revert %s"),
                                       dio_template_get_name (dio_place_get_object (place)));
  gboolean done = TRUE;
  /* From the back, so that the positions of the rest hold. */
  for (guint i = variations->len; done && i-- > 0;)
    done = revert (&edit, place, scope, &g_array_index (variations, DioVariation, i), error);
  if (done)
    dio_place_tidy (place);
  return dio_edit_end (&edit, done, error);
}
