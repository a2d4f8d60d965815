/* An instance is a *way*: the identities of the children that lead to it, and perhaps that of a
 * component. The moves that the library has made since are applied to it, and it is then followed
 * through the new templates. A child in the document's own text has a made-up identity. */
#include "libraries/libraries-private.h"

/* How many moves of one way are tried as not having happened there. */
#define MOST_DOUBTED_MOVES 256

typedef struct {
  char *identity;
  char *id; /* As it is listed; NULL if it is dropped. */
} Child;

/* What an entity has afterwards, with all that it inherits. */
typedef struct {
  GArray *children;
  GHashTable *positions;  /* One more than that of each child, by its identity. */
  GHashTable *components; /* The identity of each, by its ID. */
  /* If it is borrowed, the IDs of the templates that it was made from by naming or changing one
   * instance: its bases, down to one that was there before as a template of its own. */
  GPtrArray *origins;
} Shape;

typedef struct {
  char *from, *to;     /* Each between slashes. */
  const char *variant; /* The ID of the one in which it was made, if that was borrowed; or NULL. */
} Move;

struct DioSuccession {
  DioDocument *document;
  const DioRoster *before, *after;
  GHashTable *shapes;     /* By ID. Those of the document's own entities are made on demand. */
  GHashTable *identities; /* For each entity as it was, those of its children; made on demand. */
  /* A *follower* holds the differences of one child of a variant, on top of what the variant's base
   * has there. For each, that variant; and the ID of its base if it needs another. */
  GHashTable *followers, *bases;
  GHashTable *stranded; /* The followers whose child is dropped now. */
  GArray *moves;
  GHashTable *namesakes; /* The new identity of each child that is followed by name. */
  GHashTable *doubts;    /* The ID of each child that cannot be, by its identity. */
  GHashTable *doubted;   /* The identities of those that have cost a reference. */
};

static void clear_child (gpointer child) {
  g_free (((Child *) child)->identity);
  g_free (((Child *) child)->id);
}

static void free_shape (gpointer data) {
  Shape *shape = data;
  g_hash_table_unref (shape->positions);
  g_hash_table_unref (shape->components);
  g_array_unref (shape->children);
  g_ptr_array_unref (shape->origins);
  g_free (shape);
}

static Shape *add_shape (const DioSuccession *self, const char *id) {
  Shape *shape = g_new (Shape, 1);
  *shape = (Shape){ dio_array_new_full (sizeof (Child), clear_child),
                    g_hash_table_new (g_str_hash, g_str_equal), dio_id_map_new (),
                    g_ptr_array_new_with_free_func (g_free) };
  g_hash_table_insert (self->shapes, g_strdup (id), shape);
  return shape;
}

static void add_child (Shape *shape, const char *identity, const char *id) {
  const Child child = { g_strdup (identity != NULL ? identity : ""), g_strdup (id) };
  g_array_append_val (shape->children, child);
  g_hash_table_insert (shape->positions, child.identity, GUINT_TO_POINTER (shape->children->len));
}

/* NULL if it has no such child. */
static Child *find_child (const Shape *shape, const char *identity) {
  const guint at =
      identity != NULL ? GPOINTER_TO_UINT (g_hash_table_lookup (shape->positions, identity)) : 0;
  return at > 0 ? &g_array_index (shape->children, Child, at - 1) : NULL;
}

static const char *get_identity (const DioRoster *roster, const char *id) {
  const DioValue *row = g_hash_table_lookup (roster->by_id, id);
  return row != NULL ? row->string : id;
}

static void add_component (const DioSuccession *self, Shape *shape, const char *id) {
  g_hash_table_insert (shape->components, g_strdup (id), g_strdup (get_identity (self->after, id)));
}

static void add_borrowed_shape (const DioSuccession *self, const DioObject *entity) {
  Shape *shape = add_shape (self, entity->data->id);
  for (const DioObject *layer = entity; layer != NULL; layer = dio_template_get_base (layer)) {
    g_ptr_array_add (shape->origins, g_strdup (layer->data->id));
    if (!dio_template_is_unnamed (layer) &&
        g_hash_table_contains (self->before->by_id, layer->data->id))
      break;
  }
  g_autoptr (GPtrArray) identities = dio_roster_list_children (self->after, entity);
  for (guint i = 0; i < identities->len; i++)
    add_child (shape, identities->pdata[i], dio_template_get_listed_id (entity, i));
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    add_component (self, shape, dio_template_get_component (entity, i)->data->id);
}

static const GPtrArray *get_old_identities (const DioSuccession *self, const DioObject *entity) {
  GPtrArray *identities = g_hash_table_lookup (self->identities, entity);
  if (identities != NULL)
    return identities;
  g_autoptr (GPtrArray) known = dio_roster_list_children (self->before, entity);
  identities = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < known->len; i++)
    g_ptr_array_add (
        identities,
        known->pdata[i] != NULL
            ? g_strdup (known->pdata[i])
            : g_strdup_printf ("%u:%u", dio_template_find_origin (entity, i)->index, i));
  g_hash_table_insert (self->identities, (gpointer) entity, identities);
  return identities;
}

static const Shape *get_shape (const DioSuccession *self, const char *id);

/* It goes along when the library gives that child differences too, or takes them away. */
static void choose_base (const DioSuccession *self, DioObject *follower, const char *id) {
  const DioObject *old = dio_template_get_base (follower);
  const Shape *now = id != NULL ? g_hash_table_lookup (self->shapes, id) : NULL;
  if (now != NULL && now->origins->len > 0 && !g_str_equal (old->data->id, id) &&
      (dio_template_is_unnamed (old) ||
       g_ptr_array_find_with_equal_func (now->origins, old->data->id, g_str_equal, NULL)))
    g_hash_table_insert (self->bases, follower, g_strdup (id));
}

/* What a variant of the document's own has changed of its base, it changes afterwards too. */
static void inherit (const DioSuccession *self, Shape *shape, const DioObject *variant) {
  const DioObject *parent = g_hash_table_lookup (self->followers, variant);
  if (parent != NULL)
    get_shape (self, parent->data->id);
  const char *base = g_hash_table_lookup (self->bases, variant);
  const Shape *inherited =
      get_shape (self, base != NULL ? base : dio_template_get_base (variant)->data->id);
  if (inherited == NULL)
    return;
  DIO_ARRAY_FOREACH (const Child, child, inherited->children)
    add_child (shape, child->identity, child->id);
  const GPtrArray *identities = get_old_identities (self, variant);
  for (guint i = 0; i < dio_template_get_n_inherited (variant); i++) {
    Child *child = find_child (shape, identities->pdata[i]);
    if (child == NULL)
      child = find_child (shape, g_hash_table_lookup (self->namesakes, identities->pdata[i]));
    if (child == NULL || dio_variant_find_change (variant, i) == DIO_END)
      continue;
    DioObject *own = dio_template_get_child (variant, i);
    if (g_hash_table_lookup (self->followers, own) == variant) {
      if (child->id == NULL) {
        g_hash_table_add (self->stranded, own);
        continue;
      }
      choose_base (self, own, child->id);
    }
    g_free (child->id);
    child->id = g_strdup (dio_template_get_listed_id (variant, i));
  }
  DIO_KEY_FOREACH (id, inherited->components)
    add_component (self, shape, id);
  const DioVariantProperties *properties = dio_object_as_variant (variant);
  for (guint i = 0; i < properties->restored.length; i++)
    if (g_hash_table_contains (self->after->by_id,
                               ((const char *const *) properties->restored.items)[i]))
      add_component (self, shape, ((const char *const *) properties->restored.items)[i]);
  for (guint i = 0; i < properties->dropped.length; i++)
    g_hash_table_remove (shape->components, ((const char *const *) properties->dropped.items)[i]);
}

/* NULL if there is no such entity afterwards. */
static const Shape *get_shape (const DioSuccession *self, const char *id) {
  Shape *shape = id != NULL ? g_hash_table_lookup (self->shapes, id) : NULL;
  const DioObject *entity = id != NULL ? dio_document_find (self->document, id) : NULL;
  if (shape != NULL || entity == NULL || entity->role != DIO_ROLE_ENTITY ||
      dio_object_is_borrowed (entity))
    return shape;
  shape = add_shape (self, id);
  if (dio_template_get_base (entity) != NULL)
    inherit (self, shape, entity);
  const GPtrArray *identities = get_old_identities (self, entity);
  for (guint i = dio_template_get_n_inherited (entity); i < identities->len; i++)
    add_child (shape, identities->pdata[i], dio_template_get_listed_id (entity, i));
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (!dio_object_is_borrowed (dio_template_get_component (entity, i)))
      add_component (self, shape, dio_template_get_component (entity, i)->data->id);
  return shape;
}

static void clear_move (gpointer move) {
  g_free (((Move *) move)->from);
  g_free (((Move *) move)->to);
}

static void add_move (DioSuccession *self, const DioValue *move, gboolean is_undone) {
  const DioValue *row =
      g_hash_table_lookup (self->before->by_identity, dio_value_get_text (move, "In"));
  const Move added = {
    g_strconcat ("/", dio_value_get_text (move, is_undone ? "To" : "From"), "/", NULL),
    g_strconcat ("/", dio_value_get_text (move, is_undone ? "From" : "To"), "/", NULL),
    row != NULL ? dio_row_get_id (row) : NULL
  };
  g_array_insert_val (self->moves, is_undone ? 0 : self->moves->len, added);
}

/* A move that was seen and is no longer there has been undone. */
static void list_moves (DioSuccession *self) {
  DIO_VALUE_FOREACH (move, self->before->moves)
    if (!g_hash_table_contains (self->after->known_moves, move->string))
      add_move (self, move, TRUE);
  DIO_VALUE_FOREACH (move, self->after->moves)
    if (!g_hash_table_contains (self->before->known_moves, move->string))
      add_move (self, move, FALSE);
}

/* By ID, the identities of the children of `row` that `other` lacks. */
static GHashTable *group_unmatched (const DioValue *row, const DioValue *other) {
  g_autoptr (GPtrArray) others = dio_row_list (other, "ChildIdentities");
  g_autoptr (GHashTable) matched = dio_identities_group (others, others);
  g_autoptr (GPtrArray) ids = dio_row_list (row, "Children");
  g_autoptr (GPtrArray) identities = dio_row_list (row, "ChildIdentities");
  guint length = 0;
  for (guint i = 0; i < ids->len; i++) {
    ids->pdata[length] = ids->pdata[i];
    identities->pdata[length] = identities->pdata[i];
    length += !g_hash_table_contains (matched, identities->pdata[i]);
  }
  g_ptr_array_set_size (ids, (gint) length);
  return dio_identities_group (ids, identities);
}

/* Where the library does not vouch for its children, the n-th of a name is still the n-th, as long
 * as there are as many. */
static void pair_by_name (DioSuccession *self, const DioValue *old) {
  const DioValue *row = g_hash_table_lookup (self->after->by_id, dio_row_get_id (old));
  if (row == NULL || (!dio_value_says (old, "ByName") && !dio_value_says (row, "ByName") &&
                      g_str_equal (old->string, row->string)))
    return;
  g_autoptr (GHashTable) lost = group_unmatched (old, row);
  g_autoptr (GHashTable) found = group_unmatched (row, old);
  DIO_TABLE_FOREACH (id, value, lost) {
    const GPtrArray *from = value, *to = g_hash_table_lookup (found, id);
    for (guint i = 0; to != NULL && i < from->len; i++)
      g_hash_table_insert (from->len == to->len ? self->namesakes : self->doubts, from->pdata[i],
                           from->len == to->len ? to->pdata[i] : id);
  }
}

DioSuccession *dio_succession_new (DioDocument *document, const DioRoster *before,
                                   const DioRoster *after) {
  DioSuccession *self = g_new (DioSuccession, 1);
  *self = (DioSuccession){
    document,
    before,
    after,
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_shape),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    g_hash_table_new (NULL, NULL),
    g_hash_table_new_full (NULL, NULL, NULL, g_free),
    g_hash_table_new (NULL, NULL),
    dio_array_new_full (sizeof (Move), clear_move),
    g_hash_table_new (g_str_hash, g_str_equal),
    g_hash_table_new (g_str_hash, g_str_equal),
    dio_id_map_new (),
  };
  DIO_VALUE_FOREACH (row, after->rows) {
    const DioObject *entity = dio_document_find (document, dio_row_get_id (row));
    if (dio_object_is_borrowed (entity) && entity->role == DIO_ROLE_ENTITY)
      add_borrowed_shape (self, entity);
  }
  list_moves (self);
  DIO_VALUE_FOREACH (row, before->rows)
    pair_by_name (self, row);
  return self;
}

void dio_succession_free (DioSuccession *succession) {
  g_hash_table_unref (succession->shapes);
  g_hash_table_unref (succession->identities);
  g_hash_table_unref (succession->followers);
  g_hash_table_unref (succession->bases);
  g_hash_table_unref (succession->stranded);
  g_array_unref (succession->moves);
  g_hash_table_unref (succession->namesakes);
  g_hash_table_unref (succession->doubts);
  g_hash_table_unref (succession->doubted);
  g_free (succession);
}

void dio_succession_find_followers (DioSuccession *succession) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (succession->document);
  DIO_POINTER_FOREACH (DioObject, variant, objects) {
    for (guint i = 0;
         !dio_object_is_borrowed (variant) && i < dio_template_get_n_inherited (variant); i++) {
      DioObject *child = dio_template_get_child (variant, i);
      if (dio_template_is_unnamed (child) && !dio_object_is_borrowed (child) &&
          dio_template_get_base (child) != NULL &&
          dio_template_get_base (child) ==
              dio_template_get_child (dio_template_get_base (variant), i))
        g_hash_table_insert (succession->followers, child, variant);
    }
  }
  DIO_KEY_FOREACH (follower, succession->followers)
    get_shape (succession, dio_object_get_id (follower));
}

static void drop_change (DioObject *variant, const DioObject *follower) {
  const DioArray *changes = &dio_object_as_variant (variant)->changes;
  guint index = 0;
  while (index < changes->length &&
         !g_str_equal (((const DioChildChange *) changes->items)[index].entity, follower->data->id))
    index++;
  g_autofree char *path = g_strdup_printf (DIO_CHANGES_MEMBER "/%u", index);
  dio_object_erase (variant, path);
}

gboolean dio_succession_rebase_followers (const DioSuccession *succession) {
  DIO_KEY_FOREACH (follower, succession->stranded)
    drop_change (g_hash_table_lookup (succession->followers, follower), follower);
  DIO_TABLE_FOREACH (follower, base, succession->bases)
    dio_object_write_string (follower, "Base", base);
  return g_hash_table_size (succession->followers) > 0;
}

GPtrArray *dio_succession_list_followers (const DioSuccession *succession) {
  g_autoptr (GPtrArray) followers = g_ptr_array_new ();
  DIO_KEY_FOREACH (follower, succession->followers)
    g_ptr_array_add (followers, follower);
  dio_objects_sort (followers);
  GPtrArray *ids = g_ptr_array_new_with_free_func (g_free);
  DIO_POINTER_FOREACH (const DioObject, follower, followers)
    g_ptr_array_add (ids, g_strdup (follower->data->id));
  return ids;
}

/* The ID of the component with this identity, or `id` if the entity still has that. */
static const char *find_component (const Shape *shape, const char *identity, const char *id) {
  if (g_hash_table_contains (shape->components, id))
    return id;
  DIO_TABLE_FOREACH (other, value, shape->components)
    if (g_str_equal (value, identity))
      return other;
  return NULL;
}

/* Takes a way from the address's entity at `depth`, and changes the address if that leads
 * somewhere. `carried` has the follower that a move has brought to a child, by its identity. */
static gboolean walk (const DioSuccession *self, DioAddress *address, guint depth, const char *way,
                      GHashTable *carried) {
  g_auto (GStrv) pieces = g_strsplit (way, "/", -1);
  char *const *steps = pieces + 1;
  const guint length = g_strv_length (pieces) - 2 - (address->component != NULL);
  const Shape *shape = get_shape (self, dio_place_get_object_at (address->place, depth)->data->id);
  g_autoptr (DioPlace) place = dio_place_new_ancestor (address->place, depth);
  for (guint i = 0; shape != NULL && i < length; i++) {
    const Child *child = find_child (shape, steps[i]);
    if (child == NULL)
      child = find_child (shape, g_hash_table_lookup (self->namesakes, steps[i]));
    if (child == NULL) {
      if (g_hash_table_contains (self->doubts, steps[i]))
        g_hash_table_insert (self->doubted, g_strdup (steps[i]), NULL);
      return FALSE;
    }
    dio_place_push (place, child - (const Child *) shape->children->data);
    const char *follower = child->id != NULL ? g_hash_table_lookup (carried, steps[i]) : NULL;
    shape = get_shape (self, follower != NULL ? follower : child->id);
  }
  const char *component = shape != NULL && address->component != NULL
                              ? find_component (shape, steps[length], address->component)
                              : NULL;
  if (shape == NULL || (address->component != NULL && component == NULL))
    return FALSE;
  const DioAddress found = { g_steal_pointer (&place), g_strdup (component) };
  dio_address_clear (address);
  *address = found;
  return TRUE;
}

static gboolean concerns (const DioSuccession *self, const Move *move, const DioPlace *place) {
  const DioObject *variant =
      move->variant != NULL ? dio_document_find (self->document, move->variant) : NULL;
  gboolean found = variant == NULL;
  for (guint depth = 0; !found && depth < place->depth; depth++)
    found = dio_template_inherits (dio_place_get_object_at (place, depth), variant);
  return found;
}

/* Walks with the moves from `first` on. One that was made in a new variant, or in a copy of the
 * library, has not happened everywhere that its way occurs. Where it has, the old way leads
 * nowhere.
 */
static gboolean search (const DioSuccession *self, DioAddress *address, guint depth,
                        const char *way, guint first, GHashTable *carried, guint *n_tries) {
  g_autoptr (GString) moved = g_string_new (way);
  for (guint i = first; i < self->moves->len; i++) {
    const Move *move = &g_array_index (self->moves, Move, i);
    if (strstr (moved->str, move->from) == NULL || !concerns (self, move, address->place))
      continue;
    if ((*n_tries)++ < MOST_DOUBTED_MOVES &&
        search (self, address, depth, moved->str, i + 1, carried, n_tries))
      return TRUE;
    g_string_replace (moved, move->from, move->to, 1);
  }
  return walk (self, address, depth, moved->str, carried);
}

/* The caller frees it. */
static char *apply_moves (const DioSuccession *self, const char *way) {
  GString *moved = g_string_new (way);
  DIO_ARRAY_FOREACH (const Move, move, self->moves)
    g_string_replace (moved, move->from, move->to, 1);
  return g_string_free (moved, FALSE);
}

static void note_follower (const DioSuccession *self, const DioObject *follower, const char *way,
                           GHashTable *carried) {
  g_autofree char *moved = apply_moves (self, way);
  if (!g_str_equal (moved, way))
    g_hash_table_insert (carried, g_path_get_basename (moved), g_strdup (follower->data->id));
}

gboolean dio_succession_map (DioAddress *address, gconstpointer succession) {
  const DioSuccession *self = succession;
  const DioPlace *place = address->place;
  const guint depth = place->root->role == DIO_ROLE_SCENE ? 1 : 0;
  if (depth > place->depth)
    return TRUE;
  const DioObject *entity = dio_place_get_object_at (place, depth);
  if (entity == NULL)
    return FALSE;
  g_autoptr (GString) way = g_string_new ("/");
  g_autoptr (GHashTable) carried = dio_id_map_new ();
  for (guint level = depth; level < place->depth; level++) {
    if (entity == NULL)
      return FALSE;
    const GPtrArray *identities = get_old_identities (self, entity);
    g_string_append_printf (way, "%s/", (const char *) identities->pdata[place->positions[level]]);
    entity = dio_template_get_child (entity, place->positions[level]);
    if (g_hash_table_contains (self->followers, entity))
      note_follower (self, entity, way->str, carried);
  }
  /* An ID may hold a slash, and that of an own component is not needed. */
  if (address->component != NULL)
    g_string_append_printf (way, "%s/",
                            g_hash_table_contains (self->before->by_id, address->component)
                                ? get_identity (self->before, address->component)
                                : "");
  guint n_tries = 0;
  return search (self, address, depth, way->str, 0, carried, &n_tries);
}

void dio_succession_report_doubts (const DioSuccession *succession, GPtrArray *problems) {
  DIO_VALUE_FOREACH (row, succession->before->rows) {
    g_autoptr (GPtrArray) identities = dio_row_list (row, "ChildIdentities");
    g_autoptr (GHashTable) told = g_hash_table_new (g_str_hash, g_str_equal);
    DIO_POINTER_FOREACH (const char, identity, identities) {
      char *child = g_hash_table_lookup (succession->doubts, identity);
      if (!g_hash_table_contains (succession->doubted, identity) || !g_hash_table_add (told, child))
        continue;
      dio_problems_add (
          problems, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER,
          dio_object_get_library (dio_document_find (succession->document, dio_row_get_id (row))),
          "",
          _ ("“%s” now has another number of “%s”, and the library does not say which "
             "is which; their overrides are kept as orphans, and links to them broken"),
          dio_row_get_id (row), child);
    }
  }
}
