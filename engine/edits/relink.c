/* Keeps links and overrides on their instances through a change of the hierarchy.
 *
 * One text in a template serves many instances, and paths count equal siblings, so a text cannot be
 * patched by looking at it. A relink therefore works on what the texts reach:
 *
 * 1. Before the change, the edit *watches* what may be affected. For each instance of each watched
 *    link, this file resolves the target, and asks the edit where both ends will be. The answer is
 *    an *expectation*. Each watched set of overrides likewise gets a *plan*.
 * 2. The edit changes the hierarchy.
 * 3. relink-variants.c completes the hierarchy, by keeping what variants change on the right
 *    children. relink-overrides.c carries out the plans, since overrides may hold links. Then
 *    relink-links.c finds texts that meet the expectations. */
#include "edits/relink-private.h"

static DioAddress new_address (const DioPlace *place, const char *component) {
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
  g_free (expectation->property);
  g_free (expectation->wanted);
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
    .watched_components = g_hash_table_new (NULL, NULL),
    .watched_sets = g_hash_table_new (NULL, NULL),
    .watched_ids = { g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) },
    .set_values = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    .owners = g_ptr_array_new_with_free_func (free_owner),
    .owners_by_address = g_hash_table_new (hash_address, addresses_equal),
    .plans = dio_array_new_full (sizeof (DioSetPlan), clear_plan),
    .failing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  return relink;
}

void dio_relink_free (DioRelink *relink) {
  g_hash_table_unref (relink->failing);
  g_free (relink->refusal);
  g_array_unref (relink->plans);
  g_clear_pointer (&relink->child_plans, g_hash_table_unref);
  g_clear_pointer (&relink->carried_children, g_array_unref);
  g_hash_table_unref (relink->owners_by_address);
  g_ptr_array_unref (relink->owners);
  g_hash_table_unref (relink->watched_sets);
  g_hash_table_unref (relink->watched_ids[FALSE]);
  g_hash_table_unref (relink->watched_ids[TRUE]);
  g_hash_table_unref (relink->set_values);
  g_hash_table_unref (relink->watched_components);
  g_free (relink);
}

void dio_relink_note_failing (DioRelink *relink, const DioObject *component, const char *property) {
  g_hash_table_add (relink->failing, g_strjoin ("/", component->data->id, property, NULL));
}

gboolean dio_relink_was_failing (const DioRelink *relink, const DioObject *component,
                                 const char *property) {
  g_autofree char *key = g_strjoin ("/", component->data->id, property, NULL);
  return g_hash_table_contains (relink->failing, key);
}

/* Agents go where their group goes, and anything else that is made stays with its parent. */
gboolean dio_relink_map (const DioRelink *relink, DioAddress *address) {
  DioPlace *place = address->place;
  if (relink->change.map == NULL)
    return TRUE;
  if (place->host != NULL) {
    g_auto (DioAddress) host =
        new_address (place->host, place->group != NULL ? place->group->data->id : NULL);
    if (!dio_relink_map (relink, &host))
      return FALSE;
    dio_place_free (place->host);
    place->host = g_steal_pointer (&host.place);
  }
  return relink->change.map (address, relink->change.data);
}

/* No path leads from one scene to another, nor into what another instance has made with it. */
static gboolean is_within_reach (const DioPlace *owner, const DioPlace *target) {
  while (target->host != NULL && target->which != DIO_WHICH_OWN)
    target = target->host;
  while (owner != NULL && !dio_places_share_start (owner, target))
    owner = owner->host;
  return owner != NULL;
}

guint dio_relink_map_to_copy (const DioRelink *relink, DioAddress *address) {
  return relink->change.copy != NULL ? relink->change.copy (address, relink->change.data) : 0;
}

gboolean dio_relink_is_new (const DioRelink *relink, const DioPlace *place) {
  DIO_LEVEL_FOREACH (level, place, relink->change.new_parent)
  if (place->positions[level] == relink->change.new_position)
    return TRUE;
  return relink->change.restores;
}

void dio_relink_track (DioRelink *relink, GPtrArray *places) {
  for (guint i = 0; places != NULL && i < places->len; i++) {
    g_auto (DioAddress) address = { g_steal_pointer (&places->pdata[i]) };
    if (address.place != NULL && dio_relink_map (relink, &address))
      places->pdata[i] = g_steal_pointer (&address.place);
  }
}

void dio_relink_track_target (DioRelink *relink, DioTarget *target) {
  g_auto (DioAddress) address = { g_steal_pointer (&target->place) };
  if (address.place == NULL || dio_relink_map (relink, &address))
    target->place = g_steal_pointer (&address.place);
  else
    target->object = NULL;
}

static DioLinkOwner *ensure_owner (DioRelink *relink, const DioAddress *address) {
  DioLinkOwner *owner = g_hash_table_lookup (relink->owners_by_address, address);
  if (owner == NULL) {
    owner = g_new (DioLinkOwner, 1);
    *owner = (DioLinkOwner){ new_address (address->place, address->component),
                             dio_array_new_full (sizeof (DioExpectation), clear_expectation) };
    g_ptr_array_add (relink->owners, owner);
    g_hash_table_insert (relink->owners_by_address, &owner->address, owner);
  }
  return owner;
}

static void add_expectation (DioRelink *relink, const DioAddress *address, DioKind kind,
                             const char *text, DioOutcome outcome, const DioAddress *target) {
  if (outcome == DIO_OUTCOME_REACHES && !is_within_reach (address->place, target->place))
    outcome = DIO_OUTCOME_GONE;
  const DioExpectation expectation = { g_strdup (text), kind, outcome,
                                       outcome == DIO_OUTCOME_REACHES
                                           ? new_address (target->place, target->component)
                                           : (DioAddress){ 0 } };
  g_array_append_val (ensure_owner (relink, address)->expectations, expectation);
}

void dio_relink_expect_text (DioRelink *relink, const DioAddress *owner, const char *property,
                             const char *text, const char *wanted) {
  const DioExpectation expectation = { g_strdup (text), DIO_KIND_STRING, DIO_OUTCOME_READS,
                                       .property = g_strdup (property), g_strdup (wanted) };
  g_array_append_val (ensure_owner (relink, owner)->expectations, expectation);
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
  const guint shared =
      dio_places_share_start (owner, lost) ? dio_place_count_shared_levels (owner, lost) : 0;
  for (guint depth = shared + 1; depth-- > 0;) {
    const DioObject *template = dio_place_get_object_at (owner, depth);
    const guint level = dio_place_get_object (replacement) == template
                            ? replacement->depth
                            : dio_place_find_level (replacement, template);
    if (level != DIO_END) {
      g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (owner, depth);
      return dio_place_join (ancestor, replacement, level);
    }
  }
  return owner->host != NULL ? find_analogue (replacement, owner->host, lost) : NULL;
}

static gboolean find_replacement (const DioRelink *relink, const DioPlace *owner,
                                  const DioPlace *lost, const DioReferenceKind *kind,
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
    if (dio_link_accepts (DIO_KIND_COMPONENT, kind->target_type,
                          dio_template_get_component (entity, i)))
      component = dio_template_get_component (entity, i);
  if (entity == NULL || (kind->kind == DIO_KIND_COMPONENT && component == NULL))
    return FALSE;
  dio_address_clear (address);
  address->place = given->place != NULL
                       ? find_analogue (given->place, owner, lost)
                       : dio_template_find_nearest (entity, dio_place_get_top (owner));
  address->component = kind->kind == DIO_KIND_COMPONENT ? g_strdup (component->data->id) : NULL;
  return address->place != NULL && dio_relink_map (relink, address);
}

/* `link` is a property; NULL stands for an override. */
static void note_loss (DioRelink *relink, const DioPlace *place, const DioObject *component,
                       const char *link) {
  if (relink->change.moved == NULL || relink->refusal != NULL)
    return;
  g_autoptr (GString) instance = g_string_new (dio_place_get_top (place)->root->data->id);
  dio_place_write_way (place, dio_place_get_top (place), 0, instance);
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
                       const DioPlacedReference *placed) {
  const DioKind kind = placed->kind.kind;
  const char *text = placed->reference->text;
  if (!dio_links_to_instance (placed) || g_str_has_prefix (text, DIO_REMOVED_PREFIX))
    return;
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *object = dio_link_resolve (relink->document, place, kind, text, &reached, NULL);
  /* A template on its own may well link to what only a scene will have. */
  if (object == NULL && dio_place_get_top (place)->root->role != DIO_ROLE_SCENE)
    return;
  if (object == NULL && placed->effective)
    dio_relink_note_failing (relink, component, placed->path);
  const char *id = object != NULL && kind == DIO_KIND_COMPONENT ? object->data->id : NULL;
  g_auto (DioAddress) target = new_address (reached, id);
  DioOutcome outcome = DIO_OUTCOME_BROKEN;
  if (object != NULL)
    outcome = dio_relink_map (relink, &target) ||
                      find_replacement (relink, place, reached, &placed->kind, &target)
                  ? DIO_OUTCOME_REACHES
                  : DIO_OUTCOME_GONE;
  g_auto (DioAddress) owner = new_address (place, component->data->id);
  if (dio_relink_map (relink, &owner)) {
    add_expectation (relink, &owner, kind, text, outcome, &target);
    const gboolean is_lost = outcome == DIO_OUTCOME_GONE ||
                             (object != NULL && !is_within_reach (owner.place, target.place));
    if (is_lost && placed->effective)
      note_loss (relink, place, component, placed->path);
  }

  g_auto (DioAddress) copied_owner = new_address (place, component->data->id);
  const guint start = dio_relink_map_to_copy (relink, &copied_owner);
  g_auto (DioAddress) copied_target = new_address (reached, id);
  const gboolean stays_inside = start > 0 && object != NULL &&
                                dio_places_share_start (place, reached) &&
                                dio_place_count_shared_levels (place, reached) >= start - 1 &&
                                dio_relink_map_to_copy (relink, &copied_target) > 0;
  if (start > 0)
    add_expectation (relink, &copied_owner, kind, text, outcome,
                     stays_inside ? &copied_target : &target);
}

void dio_relink_watch_component (DioRelink *relink, DioObject *component, const DioObject *root) {
  const DioObject *entity = dio_component_get_entity (component);
  if (entity == NULL || (root == NULL && !g_hash_table_add (relink->watched_components, component)))
    return;
  g_autoptr (GPtrArray) places = root != NULL ? dio_template_list_places (component, root)
                                              : dio_template_list_all_places (component);
  for (guint i = 0; i < places->len; i++) {
    g_autoptr (GArray) references = dio_place_list_links (places->pdata[i], component);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references)
      note_link (relink, places->pdata[i], component, placed);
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
    plan.target = new_address (place, component->data->id);
    plan.outcome = dio_relink_map (relink, &plan.target) ? DIO_OUTCOME_REACHES : DIO_OUTCOME_GONE;
    if (plan.outcome == DIO_OUTCOME_GONE)
      note_loss (relink, place, component, NULL);
    plan.copy = new_address (place, component->data->id);
    /* A copied template brings its own overrides along. */
    if (dio_relink_map_to_copy (relink, &plan.copy) <= 1)
      dio_address_clear (&plan.copy);
  }
  g_array_append_val (relink->plans, plan);
}

void dio_relink_watch_holder (DioRelink *relink, DioObject *holder) {
  for (guint i = 0; i < dio_holder_get_sets (holder, FALSE)->length; i++)
    watch_set (relink, holder, i);
}

static void add_inherited_plans (DioRelink *relink, const DioPlace *place, guint level,
                                 DioObject *base, DioObject *heir) {
  g_autoptr (GArray) sets = dio_outer_sets_new ();
  dio_outer_sets_add (sets, base, place, level);
  g_autoptr (DioPlace) part = dio_place_reroot (place, level, heir);
  DIO_ARRAY_FOREACH (const DioOuterSet, set, sets) {
    g_autoptr (DioPlace) target = dio_place_join (part, set->place, 0);
    g_auto (DioAddress) address = new_address (target, set->component->data->id);
    if (relink->change.copy != NULL ? dio_relink_map_to_copy (relink, &address) == 0
                                    : !dio_relink_map (relink, &address))
      continue;
    DioSetPlan plan = { dio_object_ref (base),
                        set->set,
                        dio_holder_read_set (base, FALSE, set->set),
                        DIO_OUTCOME_REACHES,
                        .strength = target->depth,
                        .is_inherited = TRUE };
    *(relink->change.copy != NULL ? &plan.copy : &plan.target) =
        new_address (address.place, address.component);
    g_array_append_val (relink->plans, plan);
  }
}

void dio_relink_watch_inherited (DioRelink *relink, const DioPlace *place,
                                 const DioObject *parent) {
  for (guint level = 0; dio_object_as_variant (parent) != NULL && level < place->depth; level++) {
    DioLayers layers;
    DioObject *heir = NULL;
    for (guint i = dio_template_list_layers (dio_place_get_object_at (place, level), layers);
         i-- > 0;) {
      g_autoptr (DioPlace) inner = dio_place_reroot (place, level, layers[i]);
      if (dio_template_inherits (dio_place_get_object_at (inner, inner->depth - 1), parent))
        heir = layers[i];
      else if (heir != NULL)
        add_inherited_plans (relink, place, level, layers[i], heir);
    }
  }
}

static void watch_referrers (DioRelink *relink, const char *id, gboolean only_bare) {
  /* Each of many unnamed variants leads here with the same base. */
  if (!g_hash_table_add (relink->watched_ids[only_bare], g_strdup (id)))
    return;
  const DioReferrerRank last = only_bare ? DIO_REFERRER_LINK : DIO_REFERRER_HOLDER;
  DIO_REFERRER_FOREACH_UP_TO (referrer, relink->document, id, last) {
    DioObject *object = referrer->object;
    for (guint i = 0; !only_bare && dio_object_is_holder (object) &&
                      i < dio_holder_get_sets (object, FALSE)->length;
         i++)
      if (dio_link_names (DIO_KIND_COMPONENT, dio_holder_get_set (object, FALSE, i)->target, id))
        watch_set (relink, object, i);
    if (!only_bare && dio_object_as_variant (object) != NULL)
      dio_relink_watch_variant (relink, object, id);
    DioObject *component =
        !dio_object_is_holder (object) && (!only_bare || dio_data_has_reference (object->data, id))
            ? dio_object_find_link_owner (object)
            : NULL;
    if (component != NULL)
      dio_relink_watch_component (relink, component, NULL);
  }
}

void dio_relink_watch_id (DioRelink *relink, const char *id) {
  watch_referrers (relink, id, FALSE);
}

void dio_relink_watch_child (DioRelink *relink, DioObject *entity) {
  watch_referrers (relink, dio_template_get_named (entity)->data->id, FALSE);
  dio_relink_watch_made (relink, entity);
  g_autoptr (GPtrArray) templates = dio_template_list_subtree (entity);
  DIO_POINTER_FOREACH (const DioObject, template, templates) {
    watch_referrers (relink, template->data->id, TRUE);
    for (guint j = 0; j < dio_template_count_own_components (template); j++)
      watch_referrers (relink, template->embedded[j]->data->id, TRUE);
  }
}

static gboolean has_host_in (const DioObject *made, GHashTable *templates) {
  g_autoptr (GPtrArray) starts = dio_template_list_hosts (made);
  DIO_POINTER_FOREACH (const DioPlace, start, starts)
    for (const DioPlace *host = start->host; host != NULL; host = host->host)
      for (const DioObject *layer = dio_place_get_object (host); layer != NULL;
           layer = dio_template_get_base (layer))
        if (g_hash_table_contains (templates, layer))
          return TRUE;
  return FALSE;
}

void dio_relink_watch_hosted (DioRelink *relink, const GPtrArray *templates) {
  g_autoptr (GPtrArray) made = dio_document_list_made (relink->document, NULL, DIO_PROPERTY_MAKES);
  g_autoptr (GHashTable) hosts = g_hash_table_new (NULL, NULL);
  for (guint i = 0; made->len > 0 && i < templates->len; i++)
    g_hash_table_add (hosts, templates->pdata[i]);
  for (guint i = 0; i < made->len; i++) {
    g_autoptr (GPtrArray) linking = dio_template_list_linking (made->pdata[i]);
    for (guint j = linking->len > 0 && has_host_in (made->pdata[i], hosts) ? 0 : linking->len;
         j < linking->len; j++)
      dio_relink_watch_component (relink, ((const DioTarget *) linking->pdata[j])->object, NULL);
  }
}

void dio_relink_watch_leaving (DioRelink *relink, DioObject *entity) {
  dio_relink_watch_child (relink, entity);
  g_autoptr (GPtrArray) templates = dio_template_list_subtree (entity);
  DIO_POINTER_FOREACH (const DioObject, template, templates)
    for (guint j = 0; j < dio_template_count_own_components (template); j++)
      if (dio_component_may_link_out (template->embedded[j]))
        dio_relink_watch_component (relink, template->embedded[j], NULL);
  dio_relink_watch_hosted (relink, templates);
}

gboolean dio_relink_finish (DioRelink *relink, const DioEdit *edit, GError **error) {
  if (!dio_relink_repair_variants (relink, error) || !dio_edit_is_sound (edit, error))
    return FALSE;
  if (relink->refusal != NULL)
    return dio_refuse (error, "%s", relink->refusal);
  dio_relink_repair_overrides (relink);
  return dio_relink_repair_links (relink, error);
}
