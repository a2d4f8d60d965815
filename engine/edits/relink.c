/* Before a change of the hierarchy: notes what links and overrides reach. */
#include "edits/relink-private.h"

DioAddress dio_address_new (const DioPlace *place, const char *component) {
  return (DioAddress){ dio_place_copy (place), g_strdup (component) };
}

void dio_address_clear (DioAddress *address) {
  g_clear_pointer (&address->place, dio_place_free);
  g_clear_pointer (&address->component, g_free);
}

DioObject *dio_address_get_component (const DioAddress *address) {
  return dio_template_find_component_by_id (dio_place_get_object (address->place),
                                            address->component);
}

static guint hash_address (gconstpointer data) {
  const DioAddress *address = data;
  return dio_place_hash (address->place) * 31 + g_str_hash (address->component);
}

static gboolean addresses_equal (gconstpointer a, gconstpointer b) {
  const DioAddress *first = a, *second = b;
  return dio_place_equal (first->place, second->place) &&
         g_str_equal (first->component, second->component);
}

static void clear_expectation (gpointer data) {
  DioExpectation *expectation = data;
  g_free (expectation->text);
  dio_address_clear (&expectation->target);
}

static void free_owner (gpointer data) {
  DioLinkOwner *owner = data;
  dio_address_clear (&owner->address);
  g_array_unref (owner->expectations);
  g_free (owner);
}

static void clear_plan (gpointer data) {
  DioSetPlan *plan = data;
  dio_object_unref (plan->holder);
  dio_value_free (plan->value);
  dio_address_clear (&plan->target);
  dio_address_clear (&plan->copy);
}

DioRelink *dio_relink_new (DioDocument *document, const DioRestructuring *change) {
  DioRelink *relink = g_new (DioRelink, 1);
  *relink = (DioRelink){
    .document = document,
    .change = *change,
    .kinds = dio_ref_kinds_new (),
    .watched_components = g_hash_table_new (NULL, NULL),
    .watched_sets = g_hash_table_new (NULL, NULL),
    .set_values = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    .owners = g_ptr_array_new_with_free_func (free_owner),
    .owners_by_address = g_hash_table_new (hash_address, addresses_equal),
    .plans = g_array_new (FALSE, FALSE, sizeof (DioSetPlan)),
  };
  g_array_set_clear_func (relink->plans, clear_plan);
  return relink;
}

void dio_relink_free (DioRelink *relink) {
  g_free (relink->refusal);
  g_array_unref (relink->plans);
  g_hash_table_unref (relink->owners_by_address);
  g_ptr_array_unref (relink->owners);
  g_hash_table_unref (relink->watched_sets);
  g_hash_table_unref (relink->set_values);
  g_hash_table_unref (relink->watched_components);
  g_hash_table_unref (relink->kinds);
  g_free (relink);
}

static gboolean map_address (const DioRelink *relink, DioAddress *address) {
  return relink->change.map == NULL || relink->change.map (address, relink->change.data);
}

static guint map_to_copy (const DioRelink *relink, DioAddress *address) {
  return relink->change.copy != NULL ? relink->change.copy (address, relink->change.data) : 0;
}

gboolean dio_relink_is_new (const DioRelink *relink, const DioPlace *place) {
  const guint level = relink->change.new_parent != NULL
                          ? dio_place_find_level (place, relink->change.new_parent)
                          : DIO_END;
  return level != DIO_END && place->positions[level] == relink->change.new_position;
}

void dio_relink_track (DioRelink *relink, GPtrArray *places) {
  for (guint i = 0; places != NULL && i < places->len; i++) {
    g_auto (DioAddress) address = { g_steal_pointer (&places->pdata[i]) };
    if (address.place != NULL && map_address (relink, &address))
      places->pdata[i] = g_steal_pointer (&address.place);
  }
}

static void add_expectation (DioRelink *relink, const DioAddress *address, DioKind kind,
                             const char *text, DioOutcome outcome, const DioAddress *target) {
  DioLinkOwner *owner = g_hash_table_lookup (relink->owners_by_address, address);
  if (owner == NULL) {
    owner = g_new (DioLinkOwner, 1);
    *owner = (DioLinkOwner){ dio_address_new (address->place, address->component),
                             g_array_new (FALSE, FALSE, sizeof (DioExpectation)) };
    g_array_set_clear_func (owner->expectations, clear_expectation);
    g_ptr_array_add (relink->owners, owner);
    g_hash_table_insert (relink->owners_by_address, &owner->address, owner);
  }
  /* No path leads from one scene to another. */
  if (outcome == DIO_OUTCOME_REACHES && target->place->root != address->place->root)
    outcome = DIO_OUTCOME_GONE;
  const DioExpectation expectation = { g_strdup (text), kind, outcome,
                                       outcome == DIO_OUTCOME_REACHES
                                           ? dio_address_new (target->place, target->component)
                                           : (DioAddress){ 0 } };
  g_array_append_val (owner->expectations, expectation);
}

void dio_relink_expect (DioRelink *relink, const DioAddress *owner, DioKind kind, const char *text,
                        const DioAddress *target) {
  add_expectation (relink, owner, kind, text,
                   target != NULL ? DIO_OUTCOME_REACHES : DIO_OUTCOME_GONE, target);
}

/* Where both lie in instances of one template, the replacement in the owner's own instance of it:
 * each bicycle's link goes to its own other wheel. */
static DioPlace *find_analogue (const DioPlace *replacement, const DioPlace *owner,
                                const DioPlace *lost) {
  for (guint depth = dio_place_count_shared_levels (owner, lost) + 1; depth-- > 0;) {
    const DioObject *template = dio_place_get_object_at (owner, depth);
    const guint level = dio_place_get_object (replacement) == template
                            ? replacement->depth
                            : dio_place_find_level (replacement, template);
    if (level != DIO_END) {
      g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (owner, depth);
      return dio_place_join (ancestor, replacement, level);
    }
  }
  return NULL;
}

static gboolean find_replacement (const DioRelink *relink, const DioPlace *owner,
                                  const DioPlace *lost, const DioRefKind *kind,
                                  DioAddress *address) {
  const DioTarget *given = relink->change.replacement;
  if (given == NULL ||
      (given->object->role != DIO_ROLE_ENTITY && given->object->role != DIO_ROLE_COMPONENT))
    return FALSE;
  DioObject *entity = given->object->role == DIO_ROLE_ENTITY
                          ? given->object
                          : dio_component_get_entity (given->object);
  const DioObject *component =
      given->object != entity &&
              dio_link_accepts (DIO_KIND_COMPONENT, kind->target_type, given->object)
          ? given->object
          : NULL;
  /* A described type is a better fit than an unknown one, which fits anything. */
  if (component == NULL && kind->target_type != NULL)
    component = dio_template_find_component (entity, kind->target_type);
  for (guint i = 0; component == NULL && i < dio_template_get_n_components (entity); i++)
    if (dio_link_accepts (DIO_KIND_COMPONENT, kind->target_type, entity->embedded[i]))
      component = entity->embedded[i];
  if (entity == NULL || (kind->kind == DIO_KIND_COMPONENT && component == NULL))
    return FALSE;
  dio_address_clear (address);
  address->place = given->place != NULL ? find_analogue (given->place, owner, lost)
                                        : dio_template_find_nearest (entity, owner);
  address->component = kind->kind == DIO_KIND_COMPONENT ? g_strdup (component->data->id) : NULL;
  return address->place != NULL && map_address (relink, address);
}

/* `link` is a property; NULL stands for an override. */
static void note_loss (DioRelink *relink, const DioPlace *place, const DioObject *component,
                       const char *link) {
  if (relink->change.moved == NULL || relink->refusal != NULL)
    return;
  g_autoptr (GString) instance = g_string_new (place->root->data->id);
  dio_place_write_steps (place, 0, FALSE, instance);
  g_string_append_printf (instance, "/%s", component->data->id);
  relink->refusal =
      link != NULL
          ? g_strdup_printf (
                _ ("moving “%s” would break the link “%s” of %s, whose target would be gone or in "
                   "another scene; make the old parent unique first, or change that link"),
                relink->change.moved, link, instance->str)
          : g_strdup_printf (
                _ ("moving “%s” would also take it out of other instances of its parent, where %s "
                   "has an override; make the old parent unique first, or revert that"),
                relink->change.moved, instance->str);
}

static void note_link (DioRelink *relink, const DioPlace *place, const DioObject *component,
                       const DioLinkUse *use) {
  const DioKind kind = use->kind.kind;
  const char *text = use->ref->text;
  if ((kind != DIO_KIND_COMPONENT && kind != DIO_KIND_ENTITY) ||
      g_str_has_prefix (text, DIO_REMOVED_PREFIX))
    return;
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *object = dio_link_resolve (relink->document, place, kind, text, &reached, NULL);
  /* A template on its own may well link to what only a scene will have. */
  if (object == NULL && place->root->role != DIO_ROLE_SCENE)
    return;
  const char *id = object != NULL && kind == DIO_KIND_COMPONENT ? object->data->id : NULL;
  g_auto (DioAddress) target = dio_address_new (reached, id);
  DioOutcome outcome = DIO_OUTCOME_BROKEN;
  if (object != NULL)
    outcome = map_address (relink, &target) ||
                      find_replacement (relink, place, reached, &use->kind, &target)
                  ? DIO_OUTCOME_REACHES
                  : DIO_OUTCOME_GONE;
  g_auto (DioAddress) owner = dio_address_new (place, component->data->id);
  if (map_address (relink, &owner)) {
    add_expectation (relink, &owner, kind, text, outcome, &target);
    const gboolean is_lost =
        outcome == DIO_OUTCOME_GONE || (object != NULL && target.place->root != owner.place->root);
    if (is_lost && use->effective)
      note_loss (relink, place, component, use->path);
  }

  g_auto (DioAddress) copied_owner = dio_address_new (place, component->data->id);
  const guint start = map_to_copy (relink, &copied_owner);
  g_auto (DioAddress) copied_target = dio_address_new (reached, id);
  const gboolean stays_inside = start > 0 && object != NULL &&
                                dio_place_count_shared_levels (place, reached) >= start - 1 &&
                                map_to_copy (relink, &copied_target) > 0;
  if (start > 0)
    add_expectation (relink, &copied_owner, kind, text, outcome,
                     stays_inside ? &copied_target : &target);
}

void dio_relink_watch_component (DioRelink *relink, DioObject *component, const DioObject *root) {
  const DioObject *entity = dio_component_get_entity (component);
  if (entity == NULL || (root == NULL && !g_hash_table_add (relink->watched_components, component)))
    return;
  g_autoptr (GPtrArray) places = dio_template_list_places (entity, root);
  for (guint i = 0; i < places->len; i++) {
    g_autoptr (GArray) uses = dio_place_list_link_uses (places->pdata[i], component, relink->kinds);
    for (guint j = 0; j < uses->len; j++)
      note_link (relink, places->pdata[i], component, &g_array_index (uses, DioLinkUse, j));
  }
}

static DioValue *take_set_value (DioRelink *relink, DioObject *holder, guint index) {
  GPtrArray *values = g_hash_table_lookup (relink->set_values, holder);
  if (values == NULL) {
    g_autofree char *text = dio_object_copy_text (holder, DIO_OVERRIDES_MEMBER);
    g_autoptr (DioValue) sets = dio_value_parse (text, NULL);
    values = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_value_free);
    while (sets->child != NULL)
      g_ptr_array_add (values, dio_value_detach (sets, sets->child));
    g_hash_table_insert (relink->set_values, holder, values);
  }
  return g_steal_pointer (&values->pdata[index]);
}

static void watch_set (DioRelink *relink, DioObject *holder, guint index) {
  const DioOverrideSet *set = dio_holder_get_set (holder, FALSE, index);
  if ((relink->change.only_holder != NULL && holder != relink->change.only_holder) ||
      !g_hash_table_add (relink->watched_sets, (gpointer) set))
    return;
  g_autoptr (DioPlace) place = NULL;
  DioObject *component = dio_holder_resolve_rooted (holder, set->target, &place);
  DioSetPlan plan = { dio_object_ref (holder), index, take_set_value (relink, holder, index),
                      DIO_OUTCOME_BROKEN };
  if (component != NULL) {
    plan.strength = place->depth;
    plan.target = dio_address_new (place, component->data->id);
    plan.outcome = map_address (relink, &plan.target) ? DIO_OUTCOME_REACHES : DIO_OUTCOME_GONE;
    if (plan.outcome == DIO_OUTCOME_GONE)
      note_loss (relink, place, component, NULL);
    plan.copy = dio_address_new (place, component->data->id);
    /* A copied template brings its own overrides along. */
    if (map_to_copy (relink, &plan.copy) <= 1)
      dio_address_clear (&plan.copy);
  }
  g_array_append_val (relink->plans, plan);
}

void dio_relink_watch_holder (DioRelink *relink, DioObject *holder) {
  for (guint i = 0; i < dio_holder_get_sets (holder, FALSE)->length; i++)
    watch_set (relink, holder, i);
}

/* The component whose links the object's strings are, or NULL. */
static DioObject *find_link_owner (DioObject *object) {
  for (; object != NULL && object->role != DIO_ROLE_COMPONENT; object = object->holder) {
    DioPatch patch;
    g_autoptr (DioPlace) place = NULL;
    if (dio_value_object_get_patch (object, &patch))
      return patch.orphaned ? NULL : dio_holder_resolve (patch.holder, patch.target, &place, NULL);
  }
  return object;
}

static void watch_mentions (DioRelink *relink, const char *id, gboolean only_bare) {
  const DioMentionRank last = only_bare ? DIO_MENTION_LINK : DIO_MENTION_HOLDER;
  DIO_MENTION_FOREACH_UP_TO (mention, relink->document, id, last) {
    DioObject *object = mention->object;
    for (guint i = 0; !only_bare && dio_object_is_holder (object) &&
                      i < dio_holder_get_sets (object, FALSE)->length;
         i++)
      if (dio_link_mentions (DIO_KIND_COMPONENT, dio_holder_get_set (object, FALSE, i)->target, id))
        watch_set (relink, object, i);
    DioObject *component =
        !dio_object_is_holder (object) && (!only_bare || dio_data_has_ref (object->data, id))
            ? find_link_owner (object)
            : NULL;
    if (component != NULL)
      dio_relink_watch_component (relink, component, NULL);
  }
}

void dio_relink_watch_id (DioRelink *relink, const char *id) {
  watch_mentions (relink, id, FALSE);
}

void dio_relink_watch_child (DioRelink *relink, DioObject *entity) {
  watch_mentions (relink, entity->data->id, FALSE);
  g_autoptr (GPtrArray) templates = dio_template_list_subtree (entity);
  for (guint i = 0; i < templates->len; i++) {
    const DioObject *template = templates->pdata[i];
    watch_mentions (relink, template->data->id, TRUE);
    for (guint j = 0; j < dio_template_get_n_components (template); j++)
      watch_mentions (relink, template->embedded[j]->data->id, TRUE);
  }
}

static void note_if_leaving (const DioData *owner, const DioRef *ref, const char *path,
                             gpointer may_leave) {
  const gboolean only_descends =
      g_str_has_prefix (ref->text, "./") && strstr (ref->text, "..") == NULL;
  *(gboolean *) may_leave |=
      !only_descends && (ref->property == NULL || ref->property->kind != DIO_KIND_RESOURCE);
}

static gboolean has_leaving_link (const DioObject *component) {
  gboolean may_leave = FALSE;
  dio_data_foreach_ref (component->data, note_if_leaving, &may_leave);
  DIO_MENTION_FOREACH (mention, component->document, component->data->id) {
    const DioObject *holder = mention->object;
    for (guint i = 0; !may_leave && dio_object_is_holder (holder) && i < holder->data->n_embedded;
         i++)
      if (holder->embedded[i]->role == DIO_ROLE_VALUE)
        dio_data_foreach_ref (holder->embedded[i]->data, note_if_leaving, &may_leave);
  }
  return may_leave;
}

void dio_relink_watch_leaving (DioRelink *relink, DioObject *entity) {
  dio_relink_watch_child (relink, entity);
  g_autoptr (GPtrArray) templates = dio_template_list_subtree (entity);
  for (guint i = 0; i < templates->len; i++) {
    const DioObject *template = templates->pdata[i];
    for (guint j = 0; j < dio_template_get_n_components (template); j++)
      if (has_leaving_link (template->embedded[j]))
        dio_relink_watch_component (relink, template->embedded[j], NULL);
  }
}

gboolean dio_relink_finish (DioRelink *relink, const DioEdit *edit, GError **error) {
  if (!dio_edit_is_sound (edit, error))
    return FALSE;
  if (relink->refusal != NULL)
    return dio_refuse (error, "%s", relink->refusal);
  dio_relink_repair_overrides (relink);
  g_hash_table_remove_all (relink->kinds);
  return dio_relink_repair_links (relink, error);
}
