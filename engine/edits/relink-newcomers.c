/* After an edit that adds instances: makes the links of the new ones work.
 *
 * A *newcomer* takes its text from a template, whose paths were written for where it stood before.
 * Where such a link fails, its target is the first of these that exists: what it reaches inside the
 * added template, what it reaches from an older instance (the *model*), or the nearest instance of
 * what it names. A relink then finds the paths, and keeps the older instances as they are. */
#include "edits/relink-private.h"

typedef struct {
  DioObject *component;
  DioPlace *place;
  guint depth; /* Of the template that came as a whole. */
} Newcomer;

typedef struct {
  DioDocument *document;
  const DioRelink *before; /* NULL where a link may stay without a target. */
  GHashTable *models;      /* For each DioReference, a DioPlace from which it resolves, or NULL. */
  DioRelink *relink;
  GPtrArray *mended; /* Components. */
} Welcome;

static void clear_newcomer (gpointer newcomer) {
  dio_place_free (((Newcomer *) newcomer)->place);
}

/* `linking` is that of the template at `start`. Only a scene has all that a link may name. */
static void add_newcomers (GArray *newcomers, const DioPlace *start, const GPtrArray *linking) {
  for (guint i = 0; dio_place_get_top (start)->root->role == DIO_ROLE_SCENE && i < linking->len;
       i++) {
    const DioTarget *inner = linking->pdata[i];
    g_autoptr (DioPlace) place = dio_place_join (start, inner->place, 0);
    /* An heir of the parent may have something else there. */
    if (dio_place_has (place, inner->object))
      g_array_append_vals (newcomers,
                           &(Newcomer){ inner->object, g_steal_pointer (&place), start->depth }, 1);
  }
}

static void add_made (GArray *newcomers, DioObject *entity) {
  g_autoptr (GPtrArray) made =
      dio_document_list_made (entity->document, entity, DIO_PROPERTY_MAKES);
  for (guint i = 0; i < made->len; i++) {
    g_autoptr (GPtrArray) linking = dio_template_list_linking (made->pdata[i]);
    g_autoptr (GPtrArray) starts =
        linking->len > 0 ? dio_template_list_hosts (made->pdata[i]) : NULL;
    for (guint j = 0; starts != NULL && j < starts->len; j++)
      add_newcomers (newcomers, starts->pdata[j], linking);
  }
}

static gboolean fails (const DioPlacedReference *placed, const DioPlace *place) {
  return placed->effective && dio_links_to_instance (placed) &&
         dio_placed_resolve (placed, place, NULL) == NULL;
}

void dio_relink_watch_made (DioRelink *relink, DioObject *entity) {
  g_autoptr (GArray) made = dio_array_new_full (sizeof (Newcomer), clear_newcomer);
  add_made (made, entity);
  DIO_ARRAY_FOREACH (const Newcomer, old, made) {
    g_autoptr (GArray) references = dio_place_list_links (old->place, old->component);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references)
      if (fails (placed, old->place))
        dio_relink_note_failing (relink, old->component, placed->path);
  }
}

/* What the link reaches in the template that came, taken on its own. */
static DioPlace *find_inside (const Newcomer *newcomer, const DioPlacedReference *placed) {
  g_autoptr (DioPlace) root =
      dio_place_new (dio_place_get_object_at (newcomer->place, newcomer->depth));
  g_autoptr (DioPlace) alone = dio_place_join (root, newcomer->place, newcomer->depth);
  g_autoptr (DioPlace) reached = NULL;
  g_autoptr (DioPlace) start = dio_place_new_ancestor (newcomer->place, newcomer->depth);
  return dio_placed_resolve (placed, alone, &reached) != NULL ? dio_place_join (start, reached, 0)
                                                              : NULL;
}

static const DioPlace *find_model (const Welcome *self, const Newcomer *newcomer,
                                   const DioPlacedReference *placed) {
  const DioObject *scene = dio_place_get_top (newcomer->place)->root;
  gpointer model = NULL;
  if (g_hash_table_lookup_extended (self->models, placed->reference, NULL, &model) &&
      (model == NULL || dio_place_get_top (model)->root == scene))
    return model;
  g_autoptr (GPtrArray) places = dio_template_list_all_places (newcomer->component);
  model = NULL;
  for (guint i = 0; model == NULL && i < places->len; i++)
    if (dio_place_get_top (places->pdata[i])->root == scene &&
        dio_placed_resolve (placed, places->pdata[i], NULL) != NULL)
      model = g_steal_pointer (&places->pdata[i]);
  g_hash_table_insert (self->models, (gpointer) placed->reference, model);
  return model;
}

/* What it reaches from another instance. Where that and its target lie in a template that the new
 * one lies in too, it is the new one's own counterpart. */
static DioPlace *find_like_model (const Newcomer *newcomer, const DioPlacedReference *placed,
                                  const DioPlace *model) {
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *target = dio_placed_resolve (placed, model, &reached);
  const guint shared =
      dio_places_share_start (model, reached) ? dio_place_count_shared_levels (model, reached) : 0;
  for (guint depth = shared; depth > 0; depth--) {
    const guint level = dio_place_find_level (
        newcomer->place, dio_template_get_named (dio_place_get_object_at (reached, depth)));
    g_autoptr (DioPlace) own =
        level != DIO_END ? dio_place_new_ancestor (newcomer->place, level) : NULL;
    g_autoptr (DioPlace) counterpart = own != NULL ? dio_place_join (own, reached, depth) : NULL;
    if (counterpart != NULL && dio_place_has (counterpart, dio_template_get_named (target)))
      return g_steal_pointer (&counterpart);
  }
  return reached->host == NULL ? g_steal_pointer (&reached) : NULL;
}

/* Where the link has worked nowhere: the nearest instance of what it names. */
static DioPlace *find_named (const Welcome *self, const Newcomer *newcomer,
                             const DioPlacedReference *placed, const DioObject *named) {
  const DioObject *entity =
      named != NULL && named->role == DIO_ROLE_COMPONENT ? dio_component_get_entity (named) : named;
  const DioPlace *near = dio_place_get_top (newcomer->place);
  const guint64 count = entity != NULL ? dio_template_count_places (named, near->root) : 0;
  if (count == 0 || placed->kind.inferred || (count > 1 && self->before == NULL))
    return NULL;
  DioPlace *found = dio_template_find_nearest (named, near);
  g_autofree char *path = dio_place_to_string (found);
  if (count > 1 && !g_ptr_array_find (self->mended, newcomer->component, NULL))
    dio_note (self->document, DIO_PROBLEM_OTHER, newcomer->component, placed->path,
              _ ("“%s” has several instances, so the link now leads to the nearest, such as %s"),
              entity->data->id, path);
  return found;
}

static gboolean mend (const Welcome *self, const Newcomer *newcomer,
                      const DioPlacedReference *placed, GError **error) {
  const DioReferenceKind *kind = &placed->kind;
  g_autoptr (GError) anywhere = NULL;
  const DioObject *named =
      dio_link_resolve_fitting (self->document, NULL, kind->kind, kind->target_type,
                                placed->reference->text, NULL, &anywhere);
  /* What was broken before is left for the person to repair. */
  if (anywhere != NULL ||
      (self->before != NULL &&
       dio_relink_was_failing (self->before, newcomer->component, placed->path)))
    return TRUE;
  g_autoptr (DioPlace) target = find_inside (newcomer, placed);
  const DioPlace *model = target == NULL ? find_model (self, newcomer, placed) : NULL;
  if (model != NULL)
    target = find_like_model (newcomer, placed, model);
  if (target == NULL)
    target = find_named (self, newcomer, placed, named);
  if (target == NULL || (target->depth == 0 && target->host == NULL)) {
    g_autofree char *path = dio_place_to_string (newcomer->place);
    return self->before == NULL || kind->inferred ||
           dio_refuse (error,
                       _ ("in %s, the link “%s” of “%s” would have no target: “%s” reaches nothing "
                          "there; add its target to the scene first, or clear the link"),
                       path, placed->path, newcomer->component->data->id, placed->reference->text);
  }
  const DioAddress owner = { newcomer->place, (char *) newcomer->component->data->id };
  const DioAddress address = { target, kind->kind == DIO_KIND_COMPONENT && named != NULL
                                           ? (char *) named->data->id
                                           : NULL };
  dio_relink_expect (self->relink, &owner, kind->kind, placed->reference->text, &address);
  if (!g_ptr_array_find (self->mended, newcomer->component, NULL))
    g_ptr_array_add (self->mended, newcomer->component);
  return TRUE;
}

static gboolean welcome (const DioEdit *edit, const DioRelink *before, GArray *newcomers,
                         GError **error) {
  g_autoptr (GHashTable) models =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_place_free);
  g_autoptr (DioRelink) relink = dio_relink_new (edit->document, &(DioRestructuring){ 0 });
  g_autoptr (GPtrArray) mended = g_ptr_array_new ();
  const Welcome self = { edit->document, before, models, relink, mended };
  DIO_ARRAY_FOREACH (const Newcomer, newcomer, newcomers) {
    g_autoptr (GArray) references = dio_place_list_links (newcomer->place, newcomer->component);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references)
      if (fails (placed, newcomer->place) && !mend (&self, newcomer, placed, error))
        return FALSE;
  }
  if (mended->len == 0)
    return TRUE;
  /* All other instances are to go on as they are. */
  for (guint i = 0; i < mended->len; i++)
    dio_relink_watch_component (relink, mended->pdata[i], NULL);
  relink->prefers_ids = TRUE;
  return dio_relink_finish (relink, edit, error);
}

/* Its agents would have agents without end. */
static gboolean check_not_own_agent (const DioObject *parent, DioObject *child, GError **error) {
  g_autoptr (GPtrArray) agents =
      dio_document_list_made (child->document, child, DIO_PROPERTY_AGENTS);
  for (guint i = 0; i < agents->len; i++)
    if (dio_template_count_places (parent, agents->pdata[i]) > 0)
      return dio_refuse (error, _ ("the crowd in “%s” would lie inside its own agent “%s”"),
                         child->data->id, dio_object_get_id (agents->pdata[i]));
  return TRUE;
}

gboolean dio_template_welcome_children (const DioEdit *edit, const DioRelink *before,
                                        DioObject *parent, const guint *positions, guint length,
                                        GError **error) {
  g_autoptr (GArray) newcomers = dio_array_new_full (sizeof (Newcomer), clear_newcomer);
  g_autoptr (GHashTable) linkings =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) parents = NULL;
  for (guint i = 0; i < length; i++) {
    DioObject *child = dio_template_get_child (parent, positions[i]);
    GPtrArray *linking = g_hash_table_lookup (linkings, child);
    if (child != NULL && linking == NULL) {
      if (before != NULL && !check_not_own_agent (parent, child, error))
        return FALSE;
      g_hash_table_insert (linkings, child, linking = dio_template_list_linking (child));
      add_made (newcomers, child);
    }
    if (child == NULL || linking->len == 0)
      continue;
    parents = parents != NULL ? parents : dio_template_list_all_places (parent);
    for (guint j = 0; j < parents->len; j++) {
      g_autoptr (DioPlace) start = dio_place_new_child (parents->pdata[j], positions[i]);
      add_newcomers (newcomers, start, linking);
    }
  }
  return welcome (edit, before, newcomers, error);
}

gboolean dio_component_welcome (const DioEdit *edit, const DioRelink *before, DioObject *component,
                                GError **error) {
  DioObject *entity = component->holder;
  if (before != NULL && dio_data_declares (component->data, DIO_PROPERTY_AGENTS) &&
      !check_not_own_agent (entity, entity, error))
    return FALSE;
  g_autoptr (GArray) newcomers = dio_array_new_full (sizeof (Newcomer), clear_newcomer);
  g_autoptr (GPtrArray) own = dio_targets_new ();
  g_ptr_array_add (own, dio_target_new (component, dio_place_new (entity)));
  g_autoptr (GPtrArray) places = dio_template_list_all_places (component);
  for (guint i = 0; i < places->len; i++)
    add_newcomers (newcomers, places->pdata[i], own);
  add_made (newcomers, entity);
  return welcome (edit, before, newcomers, error);
}

void dio_component_welcome_made (const DioEdit *edit, DioObject *component, const DioValue *set) {
  const gboolean may_link =
      cJSON_IsString (set) || cJSON_IsArray (set) || dio_value_is_object (set);
  if (!may_link || !dio_object_is_alive (component) || component->role != DIO_ROLE_COMPONENT ||
      dio_component_get_entity (component) == NULL ||
      !dio_data_declares (component->data, DIO_PROPERTY_MAKES))
    return;
  g_autoptr (GArray) newcomers = dio_array_new_full (sizeof (Newcomer), clear_newcomer);
  add_made (newcomers, component->holder);
  /* Where no path serves them all the link stays as it is, and is a problem to repair. */
  dio_document_begin (edit->document, NULL);
  dio_document_end (edit->document, welcome (edit, NULL, newcomers, NULL));
}

gboolean dio_targets_welcome (const DioEdit *edit, const GPtrArray *targets, GError **error) {
  g_autoptr (GArray) positions = g_array_new (FALSE, FALSE, sizeof (guint));
  DioObject *parent = NULL;
  DIO_POINTER_FOREACH (const DioTarget, target, targets) {
    if (target->object->role == DIO_ROLE_COMPONENT &&
        dio_component_get_entity (target->object) != NULL &&
        !dio_component_welcome (edit, NULL, target->object, error))
      return FALSE;
    if (target->object->role != DIO_ROLE_ENTITY || target->place == NULL)
      continue;
    parent = dio_place_get_object_at (target->place, target->place->depth - 1);
    g_array_append_vals (positions, &(guint){ dio_place_get_position (target->place) }, 1);
  }
  return parent == NULL ||
         dio_template_welcome_children (edit, NULL, parent, (const guint *) positions->data,
                                        positions->len, error);
}
