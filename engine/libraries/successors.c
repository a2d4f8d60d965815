/* An instance is a *way*: the identities of the children that lead to it, and perhaps that of a
 * component. The moves that the library has made since are applied to it, and it is then followed
 * through the new templates. A child in the document's own text has a made-up identity. */
#include "libraries/libraries-private.h"

typedef struct {
  char *identity;
  char *id; /* As it is listed; NULL if it is dropped. */
} Child;

/* What an entity has afterwards, with all that it inherits. */
typedef struct {
  GArray *children;
  GHashTable *positions;  /* One more than that of each child, by its identity. */
  GHashTable *components; /* The identity of each, by its ID. */
} Shape;

struct DioSuccession {
  DioDocument *document;
  const DioRoster *before, *after;
  GHashTable *shapes;     /* By ID. Those of the document's own entities are made on demand. */
  GHashTable *identities; /* For each entity as it was, those of its children; made on demand. */
  GPtrArray *moves;       /* From, to, from, to …, each between slashes. */
  GHashTable *namesakes;  /* The new identity of each child that is followed by name. */
  GHashTable *doubts;     /* The ID of each child that cannot be, by its identity. */
  GHashTable *doubted;    /* The identities of those that have cost a reference. */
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
  g_free (shape);
}

static Shape *add_shape (const DioSuccession *self, const char *id) {
  Shape *shape = g_new (Shape, 1);
  *shape = (Shape){ dio_array_new_full (sizeof (Child), clear_child),
                    g_hash_table_new (g_str_hash, g_str_equal), dio_id_map_new () };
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

/* What a variant of the document's own has changed of its base, it changes afterwards too. */
static void inherit (const DioSuccession *self, Shape *shape, const DioObject *variant,
                     const DioObject *base) {
  const Shape *inherited = get_shape (self, base->data->id);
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
    inherit (self, shape, entity, dio_template_get_base (entity));
  const GPtrArray *identities = get_old_identities (self, entity);
  for (guint i = dio_template_get_n_inherited (entity); i < identities->len; i++)
    add_child (shape, identities->pdata[i], dio_template_get_listed_id (entity, i));
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (!dio_object_is_borrowed (dio_template_get_component (entity, i)))
      add_component (self, shape, dio_template_get_component (entity, i)->data->id);
  return shape;
}

/* A move that was seen and is no longer there has been undone. */
static void list_moves (DioSuccession *self) {
  DIO_VALUE_FOREACH (move, self->before->moves)
    for (const char *const *end = DIO_NAMES ("From", "To");
         *end != NULL && !g_hash_table_contains (self->after->known_moves, move->string); end++)
      g_ptr_array_insert (self->moves, 0,
                          g_strconcat ("/", dio_value_get_text (move, *end), "/", NULL));
  DIO_VALUE_FOREACH (move, self->after->moves)
    for (const char *const *end = DIO_NAMES ("From", "To");
         *end != NULL && !g_hash_table_contains (self->before->known_moves, move->string); end++)
      g_ptr_array_add (self->moves, g_strconcat ("/", dio_value_get_text (move, *end), "/", NULL));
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
    g_ptr_array_new_with_free_func (g_free),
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
  g_ptr_array_unref (succession->moves);
  g_hash_table_unref (succession->namesakes);
  g_hash_table_unref (succession->doubts);
  g_hash_table_unref (succession->doubted);
  g_free (succession);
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
 * somewhere. */
static gboolean walk (const DioSuccession *self, DioAddress *address, guint depth,
                      const char *way) {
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
    shape = get_shape (self, child->id);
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

gboolean dio_succession_map (DioAddress *address, gconstpointer succession) {
  const DioSuccession *self = succession;
  const DioPlace *place = address->place;
  const guint depth = place->root->role == DIO_ROLE_SCENE ? 1 : 0;
  if (depth > place->depth)
    return TRUE;
  const DioObject *entity = dio_place_get_object_at (place, depth);
  g_autoptr (GString) way = g_string_new ("/");
  for (guint level = depth; entity != NULL && level < place->depth; level++) {
    const GPtrArray *identities = get_old_identities (self, entity);
    g_string_append_printf (way, "%s/", (const char *) identities->pdata[place->positions[level]]);
    if (level + 1 < place->depth)
      entity = dio_template_get_child (entity, place->positions[level]);
  }
  if (entity == NULL)
    return FALSE;
  /* An ID may hold a slash, and that of an own component is not needed. */
  if (address->component != NULL)
    g_string_append_printf (way, "%s/",
                            g_hash_table_contains (self->before->by_id, address->component)
                                ? get_identity (self->before, address->component)
                                : "");
  g_autoptr (GString) moved = g_string_new (way->str);
  for (guint i = 0; i < self->moves->len; i += 2)
    g_string_replace (moved, self->moves->pdata[i], self->moves->pdata[i + 1], 1);
  /* A variant may have another template there, and a copy of a library has not made its moves. */
  return walk (self, address, depth, moved->str) ||
         (!g_string_equal (moved, way) && walk (self, address, depth, way->str));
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
