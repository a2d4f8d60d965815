/* Giving an instance another template: a copy, a variant without its bases, or any other. */
#include "document/borrowed-internal.h"
#include "edits/edits-private.h"
#include "structure/relisting-private.h"

/* Which child of `new` stands for one of `old`: the one that both inherit, or else the one with the
 * same path. DIO_END if there is none. */
static guint fit_child (const DioObject *old, const DioObject *new, guint position) {
  guint count = 0, found = position;
  if (!dio_template_inherits (new, dio_template_find_origin (old, position)))
    found = dio_template_find_child (new, dio_template_get_child_id (old, position),
                                     dio_template_get_ordinal (old, position, &count), &count);
  return dio_template_get_child (new, found) != NULL ? found : DIO_END;
}

static gboolean is_spare (const DioObject *component, const DioObject *like,
                          const DioObject *other) {
  return g_str_equal (component->data->type_name, like->data->type_name) &&
         !dio_template_has_component (other, component);
}

/* The same one, or else the n-th of its type that only `new` has for the n-th that only `old` has.
 */
static const DioObject *fit_component (const DioObject *old, const DioObject *new,
                                       const DioObject *component) {
  if (component == NULL || dio_template_has_component (new, component))
    return component;
  guint rank = 0;
  for (guint i = 0; dio_template_get_component (old, i) != component; i++)
    rank += is_spare (dio_template_get_component (old, i), component, new);
  for (guint i = 0; i < dio_template_get_n_components (new); i++)
    if (is_spare (dio_template_get_component (new, i), component, old) && rank-- == 0)
      return dio_template_get_component (new, i);
  return NULL;
}

typedef struct {
  const DioObject *parent, *old, *new;
  guint position;
  const guint *positions;
  GHashTable *ids;
} Replacement;

/* For an address whose template at `level` is the old one. */
static gboolean fit (const Replacement *self, DioAddress *address, guint level) {
  const DioObject *old = self->old, *new = self->new;
  DioPlace *place = address->place;
  for (guint i = level; i < place->depth && old != new; i++) {
    const guint position = i == level ? self->positions[place->positions[i]]
                                      : fit_child (old, new, place->positions[i]);
    old = dio_template_get_child (old, place->positions[i]);
    new = dio_template_get_child (new, position);
    place->positions[i] = position;
    if (old == NULL || new == NULL)
      return FALSE;
  }
  if (address->component == NULL || old == new)
    return TRUE;
  const char *id =
      place->depth == level ? g_hash_table_lookup (self->ids, address->component) : NULL;
  const DioObject *fitting =
      id == NULL
          ? fit_component (old, new, dio_template_find_component_by_id (old, address->component))
          : NULL;
  /* What is a copy of one component stands for no other. */
  DIO_KEY_FOREACH (original, self->ids)
    if (fitting != NULL &&
        g_str_equal (g_hash_table_lookup (self->ids, original), fitting->data->id))
      return FALSE;
  id = fitting != NULL ? fitting->data->id : id;
  g_autofree char *former = address->component;
  address->component = g_strdup (id != NULL || *former != '\0' ? id : "");
  return address->component != NULL;
}

static gboolean map_replacement (DioAddress *address, gconstpointer data) {
  const Replacement *self = data;
  const DioPlace *place = address->place;
  DIO_LEVEL_FOREACH (level, place, self->parent)
  if (place->positions[level] == self->position &&
      dio_place_get_object_at (place, level + 1) == self->old && !fit (self, address, level + 1))
    return FALSE;
  return TRUE;
}

/* What stands for one part of the old template. */
typedef struct {
  GArray *levels;
  const DioObject *component;
  DioAddress address;
} Successor;

static void clear_successor (gpointer successor) {
  g_array_unref (((Successor *) successor)->levels);
  dio_address_clear (&((Successor *) successor)->address);
}

static void add_successor (const Replacement *self, const DioPlace *place,
                           const DioObject *component, GArray *successors) {
  Successor successor = { dio_place_list_levels (place),
                          component,
                          { dio_place_copy (place),
                            component != NULL ? g_strdup (component->data->id) : NULL } };
  if (fit (self, &successor.address, 1))
    g_array_append_val (successors, successor);
  else
    clear_successor (&successor);
}

/* For the files that use a library. The deepest come first, down to where both templates are one.
 */
static void list_successors (const Replacement *self, const DioPlace *place, GArray *successors) {
  const DioObject *old = dio_place_get_object (place), *new = self->new;
  g_auto (DioAddress) address = { dio_place_copy (place) };
  if (old == NULL || !fit (self, &address, 1))
    return;
  for (guint i = 1; i < place->depth; i++)
    new = dio_template_get_child (new, address.place->positions[i]);
  for (guint i = 0; old != new &&i < dio_template_get_n_children (old); i++) {
    g_autoptr (DioPlace) child = dio_place_new_child (place, i);
    list_successors (self, child, successors);
  }
  for (guint i = 0; old != new &&i < dio_template_get_n_components (old); i++)
    add_successor (self, place, dio_template_get_component (old, i), successors);
  add_successor (self, place, NULL, successors);
}

static void watch_parts (DioRelink *relink, DioObject *entity, gboolean deep) {
  dio_relink_watch_id (relink, dio_template_get_named (entity)->data->id);
  for (DioObject *layer = entity; layer != NULL; layer = dio_template_get_base (layer))
    dio_relink_watch_id (relink, layer->data->id);
  for (guint i = 0; i < dio_template_get_n_components (entity); i++) {
    dio_relink_watch_id (relink, dio_template_get_component (entity, i)->data->id);
    dio_relink_watch_component (relink, dio_template_get_component (entity, i), NULL);
  }
  for (guint i = 0; deep && i < dio_template_get_n_children (entity); i++)
    dio_relink_watch_id (relink, dio_template_get_child_id (entity, i));
  if (deep)
    dio_relink_watch_leaving (relink, entity);
}

gboolean dio_place_replace (const DioEdit *edit, const DioPlace *place, DioObject *entity,
                            const guint *positions, GHashTable *ids, GError **error) {
  DioObject *parent = dio_place_get_object_at (place, place->depth - 1),
            *old = dio_place_get_object (place);
  const Replacement replacement = { parent,    old, entity, dio_place_get_position (place),
                                    positions, ids };
  const DioObject *entry = parent->role == DIO_ROLE_SCENE
                               ? dio_scene_object_get_entry (parent, replacement.position)
                               : NULL;
  const guint length = dio_template_get_n_children (old);
  gboolean same_children = length == dio_template_get_n_children (entity);
  for (guint i = 0; same_children && i < length; i++)
    same_children =
        positions[i] == i && dio_template_get_child (old, i) == dio_template_get_child (entity, i);
  g_autoptr (DioRelink) relink = dio_relink_new (
      edit->document, &(DioRestructuring){ map_replacement, NULL, &replacement, parent,
                                           replacement.position, .only_holder = entry });
  watch_parts (relink, old, !same_children);
  dio_relink_watch_child (relink, entity);
  dio_relink_watch_inherited (relink, place, parent);
  g_autoptr (GArray) successors = dio_array_new_full (sizeof (Successor), clear_successor);
  g_autoptr (DioPlace) start = dio_place_new (parent);
  dio_place_push (start, replacement.position);
  if (entry == NULL && dio_document_is_library (edit->document))
    list_successors (&replacement, start, successors);
  dio_place_put (place, entity);
  /* It has no instance there if it would contain itself. */
  if (dio_place_get_object (place) == NULL)
    return dio_edit_is_sound (edit, error) && dio_require_place (place, TRUE, error);
  if (!same_children)
    dio_place_note_refit (place, positions, length);
  DIO_ARRAY_FOREACH (const Successor, one, successors)
    dio_place_note_successor (
        one->address.place, one->levels, 0, one->component,
        one->component != NULL ? dio_document_find (edit->document, one->address.component) : NULL);
  return dio_relink_finish (relink, edit, error);
}

/* A template that is being made from the layers of a variant that lie above `base`. */
typedef struct {
  const DioPlace *place;
  DioObject *old;
  const DioObject *base; /* NULL for all layers. */
  DioValue *value;
  guint *positions;
  GHashTable *ids;
} Draft;

static Draft new_draft (const DioPlace *place, const DioObject *base, DioValue *value) {
  DioObject *old = dio_place_get_object (place);
  return (Draft){ place,
                  old,
                  base,
                  value,
                  g_new0 (guint, dio_template_get_n_children (old) + 1),
                  dio_id_map_new () };
}

static void clear_draft (Draft *draft) {
  dio_value_free (draft->value);
  g_free (draft->positions);
  g_hash_table_unref (draft->ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Draft, clear_draft)

static void append_to (DioValue *value, const char *member, DioValue *item) {
  if (!cJSON_IsArray (dio_value_get_member (value, member)))
    dio_value_set_member (value, member, dio_value_new_array ());
  dio_value_append (dio_value_get_child (value, member), item);
}

/* What the layers override of these becomes their own values. */
static void add_components (Draft *self) {
  g_autoptr (DioPlace) root = dio_place_new (self->old);
  for (guint i = 0; i < dio_template_get_n_components (self->old); i++) {
    DioObject *component = dio_template_get_component (self->old, i);
    if (dio_template_inherits (self->base, component->holder))
      continue;
    g_autoptr (GArray) patches = dio_place_list_patches (root, component);
    append_to (self->value, "Components",
               patches->len > 0 ? dio_object_read_effective (component, root)
                                : dio_object_read (component));
  }
}

/* `length` counts those that the new template inherits. */
static void add_children (Draft *self, guint length) {
  for (guint i = dio_template_get_n_children (self->base);
       i < dio_template_get_n_children (self->old); i++) {
    const char *id = dio_template_get_listed_id (self->old, i);
    self->positions[i] = id != NULL ? length++ : DIO_END;
    if (id != NULL)
      append_to (self->value, "Children", dio_value_new_string (id));
  }
}

static void adopt_sets (const Draft *self, DioObject *entity) {
  const Replacement replacement = {
    .old = self->old, entity, .positions = self->positions, self->ids
  };
  g_autoptr (DioPlace) root = dio_place_new (self->old);
  g_autoptr (GArray) sets = dio_outer_sets_new ();
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (self->old, layers);
  for (guint i = 0; i < n_layers; i++)
    if (!dio_template_inherits (self->base, layers[i]))
      dio_outer_sets_add (sets, layers[i], root, 0);
  DIO_ARRAY_FOREACH (const DioOuterSet, set, sets) {
    if (set->place->depth == 0 && !dio_template_inherits (self->base, set->component->holder))
      continue;
    g_auto (DioAddress) address = { dio_place_copy (set->place),
                                    g_strdup (set->component->data->id) };
    const gboolean fits = fit (&replacement, &address, 0);
    g_autoptr (DioPlace) place = dio_place_reroot (address.place, 0, entity);
    g_autoptr (DioValue) orphan = fits ? NULL : dio_holder_read_set (set->holder, FALSE, set->set);
    if (fits) {
      dio_slot_adopt (&(DioSlot){ entity, 0, place,
                                  dio_template_find_component_by_id (dio_place_get_object (place),
                                                                     address.component) },
                      set->attributes, FALSE);
    } else {
      dio_value_refresh_ids (orphan, entity->document, NULL, NULL, NULL);
      dio_holder_add_orphan (entity, orphan);
    }
  }
}

static gboolean finish_draft (const DioEdit *edit, Draft *self, DioObject *entity, GError **error) {
  /* What it spawns or notices of its own template is not one of its parts. */
  g_hash_table_remove (self->ids, self->old->data->id);
  dio_object_point_at_copies (entity, self->ids);
  adopt_sets (self, entity);
  return dio_place_replace (edit, self->place, entity, self->positions, self->ids, error);
}

/* NULL unless it has been given one. The caller frees it. */
static char *copy_name (const DioObject *entity) {
  const char *name = dio_template_get_name (entity);
  return !g_str_equal (name, dio_template_get_named (entity)->data->id) ? g_strdup (name) : NULL;
}

gboolean dio_place_flatten (const DioEdit *edit, const DioPlace *place, const char *id,
                            GError **error) {
  g_auto (Draft) draft = new_draft (
      place, NULL,
      dio_type_new_value (dio_type_find (DIO_ENTITY_TYPE),
                          dio_template_get_named (dio_place_get_object (place))->data->id));
  g_autofree char *name = copy_name (draft.old);
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (draft.old, layers);
  add_components (&draft);
  add_children (&draft, 0);
  dio_value_refresh_ids (draft.value, edit->document, id, NULL, draft.ids);
  g_hash_table_remove (draft.ids, dio_template_get_named (draft.old)->data->id);
  if (!finish_draft (edit, &draft,
                     dio_document_add_object (edit->document, NULL, draft.value, NULL), error))
    return FALSE;
  for (guint i = 0; i < n_layers; i++)
    dio_document_extend_lists (edit->document, layers[i]->data->id, id);
  DioObject *own =
      name != NULL ? dio_place_ensure_own (place, place->depth - 1, FALSE, error) : NULL;
  if (own != NULL)
    dio_object_write_string (own, "Name", name);
  return name == NULL || own != NULL;
}

/* What the instance drops or changes of its template, as far as the new one has the same. */
static void keep_changes (Draft *self, const DioObject *base) {
  for (guint i = 0; i < dio_template_get_n_components (self->base); i++) {
    const DioObject *component = dio_template_get_component (self->base, i);
    const DioObject *fitting = dio_template_has_component (self->old, component)
                                   ? NULL
                                   : fit_component (self->base, base, component);
    if (fitting != NULL)
      append_to (self->value, DIO_DROPPED_MEMBER, dio_value_new_string (fitting->data->id));
  }
  for (guint i = 0; i < dio_template_get_n_children (self->base); i++) {
    const DioObject *usual = dio_template_get_child (self->base, i),
                    *own = dio_template_get_child (self->old, i);
    const guint position = self->positions[i] = fit_child (self->base, base, i);
    if (own == usual)
      continue;
    if (position == DIO_END ||
        (own != NULL && dio_template_get_named (dio_template_get_child (base, position)) !=
                            dio_template_get_named (usual))) {
      dio_variant_spare (own);
      continue;
    }
    g_autofree char *child = dio_template_spell_child (base, position);
    DioValue *change = dio_value_new_struct ();
    dio_value_set_text (change, "Child", child);
    dio_value_set_text (change, "Entity", own != NULL ? own->data->id : "");
    append_to (self->value, DIO_CHANGES_MEMBER, change);
  }
}

/* The copies of an instance's own components take the IDs of the originals, once those are gone. */
static gboolean take_ids_back (DioDocument *document, GHashTable *ids, GError **error) {
  dio_document_sweep (document);
  g_autoptr (GList) originals = g_list_sort (g_hash_table_get_keys (ids), (GCompareFunc) strcmp);
  for (const GList *at = originals; at != NULL; at = at->next) {
    DioObject *copy = dio_document_find (document, g_hash_table_lookup (ids, at->data));
    if (copy != NULL && copy->role == DIO_ROLE_COMPONENT &&
        dio_document_find (document, at->data) == NULL && !dio_edit_rename (copy, at->data, error))
      return FALSE;
  }
  return TRUE;
}

gboolean dio_place_switch (const DioEdit *edit, const DioPlace *place, DioObject *base,
                           GError **error) {
  g_auto (Draft) draft = new_draft (place, dio_template_get_named (dio_place_get_object (place)),
                                    dio_variant_new_value (base, ""));
  g_autofree char *name = copy_name (draft.old);
  if (name != NULL)
    dio_value_set_text (draft.value, "Name", name);
  add_components (&draft);
  keep_changes (&draft, base);
  add_children (&draft, dio_template_get_n_children (base));
  DioObject *entity = draft.old != draft.base
                          ? dio_document_add_unnamed (edit->document, draft.value,
                                                      dio_template_get_named (base), draft.ids)
                          : NULL;
  const guint position = dio_place_get_position (place);
  if (!(entity != NULL
            ? finish_draft (edit, &draft, entity, error)
            : dio_place_replace (edit, place, base, draft.positions, draft.ids, error)) ||
      !take_ids_back (edit->document, draft.ids, error))
    return FALSE;
  return dio_template_welcome_children (
      edit, NULL, dio_place_get_object_at (place, place->depth - 1), &position, 1, error);
}
