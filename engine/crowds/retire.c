/* What becomes of a group whose agents are baked, and what is lost with it.
 *
 * Its static layouts go. So does the group with all its other modules, unless it has a dynamic
 * layout; but if an action or the like links to it, it stays behind empty, so that the file loads.
 */
#include "crowds/bake-internal.h"
#include "crowds/crowds-private.h"
#include "edits/edits-internal.h"

static void free_loss (gpointer data) {
  DioLoss *loss = data;
  dio_object_unref (loss->object);
  g_free (loss->property);
  g_free (loss->text);
  g_free (loss);
}

/* Takes `text`. */
static void add_loss (GPtrArray *losses, DioObject *object, const char *property, char *text) {
  const DioLoss loss = { dio_object_ref (object), g_strdup (property), text };
  g_ptr_array_add (losses, g_memdup2 (&loss, sizeof loss));
}

static gboolean has_dynamic_layout (const DioCrowd *crowd) {
  DIO_MODULE_FOREACH (module, crowd)
    if (dio_crowd_module_is_dynamic (module))
      return TRUE;
  return FALSE;
}

static gboolean is_baked (const DioCrowdModule *module) {
  return module->layout != NULL && !dio_crowd_module_is_dynamic (module);
}

/* The template's module at that index; NULL if an override has put another there. */
static DioObject *find_module (const DioCrowd *crowd, const DioObject *group, guint index) {
  const DioData *data = ((const DioData *const *) crowd->properties->modules.items)[index];
  DioObject *module =
      index < dio_object_get_n_embedded (group) ? dio_object_get_embedded (group, index) : NULL;
  return module != NULL && data != NULL &&
                 g_str_equal (dio_object_get_type_name (module), dio_data_get_type_name (data))
             ? module
             : NULL;
}

static void add_modules (GPtrArray *losses, const DioCrowd *crowd, DioObject *group) {
  const gboolean stays = has_dynamic_layout (crowd);
  for (guint i = 0; i < crowd->properties->modules.length; i++) {
    const DioData *data = ((const DioData *const *) crowd->properties->modules.items)[i];
    if (data == NULL || crowd->modules[i].layout != NULL)
      continue;
    const DioObject *module = find_module (crowd, group, i);
    const DioType *type = dio_data_get_type (data);
    const char *kind = type != NULL ? dio_type_get_label (type) : dio_data_get_type_name (data);
    const char *id = module != NULL ? dio_object_get_id (module) : "";
    g_autofree char *name = *id != '\0' ? g_strdup_printf ("“%s” (%s)", id, kind) : g_strdup (kind);
    add_loss (losses, group, "",
              g_strdup_printf (stays ? _ ("the module %s does not act on baked agents")
                                     : _ ("the module %s is lost, with all its settings"),
                               name));
  }
}

/* Whether the link only says whose property a path beside it means, as a binding's does. Emptied,
 * such a link does nothing. */
static gboolean serves_path (const DioUse *use) {
  g_autoptr (DioField) root = dio_field_new (use->object, use->place);
  const char *slash = strrchr (use->property, '/');
  g_autofree char *outer = g_strndup (use->property, slash != NULL ? slash - use->property : 0);
  const DioField *holder = slash != NULL ? dio_field_find (root, outer) : root;
  for (guint i = 0; holder != NULL && i < holder->children->len; i++) {
    const DioProperty *property = ((const DioField *) holder->children->pdata[i])->property;
    if (property != NULL && (property->flags & DIO_PROPERTY_PATH) != 0 && property->links != NULL &&
        g_strv_contains (property->links, slash != NULL ? slash + 1 : use->property))
      return TRUE;
  }
  return FALSE;
}

/* The DioUses of what goes. The array owns them. */
static GPtrArray *list_uses (const DioCrowd *crowd, const DioObject *group) {
  if (!has_dynamic_layout (crowd))
    return dio_object_list_uses (group);
  GPtrArray *uses = NULL;
  for (guint i = 0; i < crowd->properties->modules.length; i++) {
    const DioObject *module = is_baked (&crowd->modules[i]) ? find_module (crowd, group, i) : NULL;
    if (module != NULL && uses != NULL)
      g_ptr_array_extend_and_steal (uses, dio_object_list_uses (module));
    else if (module != NULL)
      uses = dio_object_list_uses (module);
  }
  return uses != NULL ? uses : g_ptr_array_new ();
}

static gboolean has_own_phases (const DioCrowd *crowd) {
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  DIO_ARRAY_FOREACH (const DioAgent, agent, crowd->agents) {
    if (!g_hash_table_add (seen, agent->description.type))
      continue;
    g_autoptr (GArray) animators = dio_entity_list_components_below (crowd->scene, agent->entity,
                                                                     "dio::BaseAnimatorComponent");
    DIO_ARRAY_FOREACH (const DioInstance, animator, animators) {
      g_autoptr (DioValue) value = dio_instance_read (crowd->scene, *animator);
      if (dio_value_get_bool (dio_value_get_member (value, "OwnPhase")))
        return TRUE;
    }
  }
  return FALSE;
}

static GPtrArray *list_losses (const DioCrowd *crowd, DioObject *group, const GPtrArray *uses) {
  GPtrArray *losses = g_ptr_array_new_with_free_func (free_loss);
  add_modules (losses, crowd, group);
  if (has_own_phases (crowd))
    add_loss (
        losses, group, "",
        g_strdup (_ ("baked agents have no phases of their own, and play their clips in step")));
  DIO_POINTER_FOREACH (const DioUse, use, uses)
    if (use->object != group)
      add_loss (losses, use->object, use->property,
                g_strdup_printf (_ ("it no longer reaches the agents of “%s”"),
                                 dio_object_get_id (group)));
  return losses;
}

GPtrArray *dio_agent_group_list_losses (const DioScene *scene, DioInstance instance) {
  const DioCrowd *crowd = dio_instance_get_crowd (scene, instance);
  DioObject *group = dio_instance_get_object (scene, instance);
  if (crowd == NULL || !dio_object_is_alive (group))
    return g_ptr_array_new ();
  g_autoptr (GPtrArray) uses = list_uses (crowd, group);
  return list_losses (crowd, group, uses);
}

gboolean dio_crowd_retire (const DioCrowd *crowd, const DioPlace *place, DioObject *group,
                           GError **error) {
  g_autoptr (GPtrArray) uses = list_uses (crowd, group);
  g_autoptr (GPtrArray) losses = list_losses (crowd, group, uses);
  DIO_POINTER_FOREACH (const DioLoss, loss, losses)
    dio_object_add_note (loss->object, loss->property, loss->text);
  gboolean is_needed = FALSE;
  g_autoptr (DioValue) nothing = dio_value_new_string ("");
  DIO_POINTER_FOREACH (const DioUse, use, uses) {
    const DioSubject subject = { use->object, use->place, DIO_SCOPE_INSTANCE };
    if (use->object == group)
      continue;
    if (!serves_path (use))
      is_needed = TRUE;
    else if (!dio_edit_set (&subject, use->property, nothing, error))
      return FALSE;
  }
  const gboolean stays = has_dynamic_layout (crowd);
  if (!stays && !is_needed) {
    /* What cannot be reverted becomes an orphan, with a note. */
    while (dio_edit_revert (place, group, "", NULL))
      continue;
    return dio_edit_delete (group, NULL, error);
  }
  for (guint i = crowd->properties->modules.length; i-- > 0;)
    if ((!stays || is_baked (&crowd->modules[i])) &&
        !dio_edit_remove_item (&(DioSubject){ group, place }, "Modules", i, error))
      return FALSE;
  return TRUE;
}
