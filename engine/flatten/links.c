/* Spells links as NAP reads them. A path names the forms on its way, and a form holds the links
 * that NAP cannot override, so each depends on the other. Instances are therefore set apart, round
 * after round, until every link can be spelled. */
#include "flatten/flatten-private.h"

/* Each round may set apart only what links to those of the round before. Past this many, every
 * instance with a link gets its own form, which ends it. */
#define MOST_ROUNDS 8

typedef struct {
  DioFlattener *flattener;
  gboolean is_hurried;
  gboolean is_unsettled;
} Round;

/* The guint positions of its children with that ID, or NULL. */
static const GArray *find_children (const DioFlatEntity *parent, const char *id) {
  DioForm *form = parent->form;
  if (form->positions == NULL) {
    form->positions =
        g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
    form->ordinals = g_new (guint, parent->n_children);
    for (guint i = 0; i < parent->n_children; i++) {
      const char *child = parent->children[i]->form->id;
      GArray *equal = g_hash_table_lookup (form->positions, child);
      if (equal == NULL)
        g_hash_table_insert (form->positions, (gpointer) child,
                             equal = g_array_new (FALSE, FALSE, sizeof (guint)));
      form->ordinals[i] = equal->len;
      g_array_append_val (equal, i);
    }
  }
  return g_hash_table_lookup (form->positions, id);
}

static gboolean repeats (const DioFlatEntity *entity) {
  return find_children (entity->parent, entity->form->id)->len > 1;
}

typedef struct {
  DioFlatEntity *entity;
  DioFlatComponent *component;
} Cursor;

static gboolean ascend (gpointer data, const DioInstancePath *path, GError **error) {
  Cursor *cursor = data;
  cursor->entity = cursor->entity->parent;
  return cursor->entity != NULL;
}

/* NAP orders a scene's entries by chance, so an index tells none of them apart. */
static gboolean descend (gpointer data, const DioPathStep *step, GError **error) {
  Cursor *cursor = data;
  const GArray *equal = find_children (cursor->entity, step->id);
  const guint index = step->index != DIO_END ? step->index : 0;
  if (equal == NULL || index >= equal->len ||
      (equal->len > 1 && (step->index == DIO_END || cursor->entity->parent == NULL)))
    return FALSE;
  cursor->entity = cursor->entity->children[g_array_index (equal, guint, index)];
  return TRUE;
}

static gboolean find_component (gpointer data, const char *id, GError **error) {
  Cursor *cursor = data;
  for (guint i = 0; cursor->component == NULL && i < cursor->entity->n_components; i++)
    if (g_strcmp0 (cursor->entity->form->components[i].id, id) == 0)
      cursor->component = &cursor->entity->components[i];
  return cursor->component != NULL;
}

static Cursor walk (DioFlatEntity *from, const DioInstancePath *path) {
  static const DioPathWalker walker = { ascend, descend, find_component };
  Cursor cursor = { from };
  return dio_instance_path_walk (path, &walker, &cursor, NULL) ? cursor : (Cursor){ 0 };
}

DioFlatComponent *dio_flat_follow_target (DioFlatEntity *entry, const char *text) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, TRUE);
  return dio_instance_path_only_descends (path) ? walk (entry, path).component : NULL;
}

/* NAP first looks for an object that is called as the last step reads. */
static gboolean is_well_formed (const DioInstancePath *path) {
  const DioPathStep *last = dio_instance_path_get_last (path);
  return path->form != DIO_PATH_ABSOLUTE && dio_path_step_is_named (last) && last->index == DIO_END;
}

/* An ID alone finds the only instance, and none that is overridden. */
static gboolean id_reaches (const Round *self, const DioFlatLink *link, const char *id) {
  DioFlatComponent *target = link->component;
  if (link->entity->form->count != 1 || target == NULL)
    return link->entity->form->count == 1 && g_str_equal (id, link->entity->form->id);
  if (self->is_hurried || target->overrides != NULL || target->has_link_override ||
      g_strcmp0 (id, dio_flat_component_get_form (target)->id) != 0)
    return FALSE;
  return target->is_named_by_its_id = TRUE;
}

static gboolean reaches (const Round *self, DioFlatEntity *from, const DioFlatLink *link,
                         const char *text) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, link->component != NULL);
  if (!is_well_formed (path))
    return FALSE;
  if (path->form == DIO_PATH_BARE)
    return id_reaches (self, link, text);
  const Cursor reached = walk (from, path);
  return reached.entity == link->entity && reached.component == link->component;
}

/* The steps from `top`, which is above it or itself. */
static void write_way (const DioFlatEntity *top, const DioFlatEntity *entity, gboolean always_index,
                       GString *out) {
  if (entity == top)
    return;
  write_way (top, entity->parent, always_index, out);
  const gboolean indexed = repeats (entity) || always_index;
  dio_instance_path_print_child (g_string_append_c (out, '/'), entity->form->id,
                                 entity->parent->form->ordinals[entity->position], indexed);
}

static const DioFlatEntity *get_entry (const DioFlatEntity *entity) {
  while (entity->parent->parent != NULL)
    entity = entity->parent;
  return entity;
}

char *dio_flat_spell_target (DioFlattener *self, const DioFlatComponent *component) {
  GString *target = g_string_new (".");
  write_way (get_entry (component->entity), component->entity, TRUE, target);
  g_string_append (g_string_append_c (target, '/'), dio_flat_require_id (self, component));
  return g_string_free (target, FALSE);
}

/* For where NAP takes no index: it gets an ID that none of its siblings has. */
static void single_out (Round *self, DioFlatEntity *entity) {
  if (entity->is_singled_out || !repeats (entity))
    return;
  g_autofree char *reason = g_strdup_printf ("#%u", entity->position);
  dio_flat_set_apart (self->flattener, entity, reason);
  entity->is_singled_out = self->is_unsettled = TRUE;
}

static guint get_depth (const DioFlatEntity *entity) {
  guint depth = 0;
  while ((entity = entity->parent) != NULL)
    depth++;
  return depth;
}

static const char *spell (Round *self, const DioFlatEntity *from, const DioFlatLink *link) {
  /* An entity link ends in a name, even if it leads to the owner or above. */
  const DioFlatEntity *to = link->component != NULL ? link->entity : link->entity->parent;
  guint n_up = 0;
  for (guint from_depth = get_depth (from), to_depth = get_depth (to); from != to;) {
    if (from_depth >= to_depth)
      from = from->parent, from_depth--, n_up++;
    else
      to = to->parent, to_depth--;
  }
  if (from->parent == NULL)
    single_out (self, (DioFlatEntity *) get_entry (link->entity));
  if (link->component == NULL)
    single_out (self, link->entity);
  g_autoptr (GString) text = g_string_new (n_up == 0 ? "." : "..");
  for (; n_up > 1; n_up--)
    g_string_append (text, "/..");
  write_way (from, link->entity, FALSE, text);
  if (link->component != NULL)
    g_string_append (g_string_append_c (text, '/'),
                     dio_flat_require_id (self->flattener, link->component));
  return dio_flat_keep (self->flattener, text->str);
}

static gboolean is_overridden (const DioFlatComponent *component, const char *path) {
  for (guint i = 0; component->overrides != NULL && i < component->overrides->len; i++)
    if (g_str_equal (g_array_index (component->overrides, DioFlatPatch, i).path, path))
      return TRUE;
  return FALSE;
}

static const char *look_up (GHashTable *texts, const char *path) {
  return texts != NULL ? g_hash_table_lookup (texts, path) : NULL;
}

static void remember (GHashTable **texts, const DioFlatLink *link) {
  if (*texts == NULL)
    *texts = g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (*texts, link->path))
    g_hash_table_insert (*texts, (gpointer) link->path, (gpointer) link->answer);
}

static gboolean can_override (const Round *self, const DioFlatComponent *owner,
                              const DioFlatLink *link) {
  return link->component != NULL && owner->entity->root->object != NULL &&
         g_strcmp0 (dio_flat_choose_value_type (self->flattener, owner->object, link->path,
                                                DIO_LINK_VALUE_TYPE),
                    DIO_LINK_VALUE_TYPE) == 0;
}

/* The first instance that takes a link from its form says what the form holds. */
static void answer (Round *self, DioFlatComponent *owner, DioFlatLink *link) {
  DioFormComponent *form = dio_flat_component_get_form (owner);
  const gboolean has_own = is_overridden (owner, link->path);
  const char *shared = has_own ? NULL : look_up (form->texts, link->path);
  link->needs_override = FALSE;
  link->answer = shared;
  if (shared != NULL && reaches (self, owner->entity, link, shared))
    return;
  link->answer = reaches (self, owner->entity, link, link->text)
                     ? link->text
                     : spell (self, owner->entity, link);
  if (shared == NULL) {
    remember (has_own ? &form->spare_texts : &form->texts, link);
  } else if (can_override (self, owner, link)) {
    self->is_unsettled |= owner->is_named_by_its_id && !owner->has_link_override;
    link->needs_override = owner->has_link_override = TRUE;
  } else {
    g_autofree char *reason = g_strjoin (" ", link->path, link->answer, NULL);
    dio_flat_set_apart (self->flattener, owner->entity, reason);
    self->is_unsettled = TRUE;
  }
}

/* Returns the index of the next root. */
static guint answer_below (Round *self, guint root) {
  const GPtrArray *all = self->flattener->entities;
  DioFlatEntity *const *entities = (DioFlatEntity *const *) all->pdata;
  guint end = root + 1;
  for (; end < all->len && entities[end]->parent != NULL; end++)
    entities[end]->form->count++;
  for (guint i = root; i < end; i++) {
    for (guint j = 0; j < entities[i]->n_components; j++) {
      DioFlatComponent *owner = &entities[i]->components[j];
      for (guint k = 0; owner->links != NULL && k < owner->links->len; k++)
        answer (self, owner, &g_array_index (owner->links, DioFlatLink, k));
      if (owner->overrides == NULL && !owner->has_link_override)
        continue;
      g_hash_table_add (self->flattener->overridden, owner->object);
      dio_flat_require_id (self->flattener, owner);
    }
  }
  for (guint i = root; i < end; i++)
    entities[i]->form->count = 0;
  return end;
}

static void set_linking_apart (DioFlattener *self) {
  for (guint i = 0; i < self->entities->len; i++) {
    DioFlatEntity *entity = self->entities->pdata[i];
    g_autofree char *reason = g_strdup_printf ("@%u", i);
    for (guint j = 0; j < entity->n_components; j++)
      if (entity->components[j].links != NULL)
        dio_flat_set_apart (self, entity, reason);
  }
}

void dio_flat_settle (DioFlattener *self) {
  for (guint n_rounds = 0;; n_rounds++) {
    Round round = { self, n_rounds >= MOST_ROUNDS };
    if (n_rounds == MOST_ROUNDS)
      set_linking_apart (self);
    dio_flat_find_forms (self);
    for (guint root = 0; root < self->entities->len;)
      root = answer_below (&round, root);
    if (!round.is_unsettled)
      return;
  }
}

/* No instance takes the rest, but NAP refuses a file in which they name nothing. */
const char *dio_flat_choose_text (DioFlattener *self, const DioFormComponent *component,
                                  const char *path, DioKind kind, const char *text) {
  const char *taken = look_up (component->texts, path),
             *spare = look_up (component->spare_texts, path);
  if (taken != NULL)
    return taken;
  g_autoptr (DioInstancePath) way = dio_instance_path_parse (text, kind == DIO_KIND_COMPONENT);
  const char *id = dio_instance_path_get_last (way)->id;
  const DioObject *target = dio_document_find (self->source, id);
  const gboolean is_there = g_hash_table_contains (self->ids, id);
  if (is_well_formed (way) && (is_there || target == NULL) &&
      (spare == NULL || way->form != DIO_PATH_BARE ||
       !g_hash_table_contains (self->overridden, target)))
    return text;
  return spare != NULL ? spare : is_there ? dio_flat_keep (self, id) : "";
}
