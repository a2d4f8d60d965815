/* Keeps a library's identities through each step, as a part of it. No edit knows of them: an object
 * stays the same one through renames, and the step's shifts say where the children went.
 *
 * A child that goes to another parent gets a new identity there, and a move in the roster leads
 * from the old way to the new. That tells which instance of each parent was meant. */
#include "libraries/libraries-private.h"
#include "structure/relisting-private.h"

/* The document as it was when the step began. */
struct DioUpkeep {
  DioRoster *roster;
  /* By the object's index: its row, and the identities of all its children. */
  GHashTable *rows, *children;
  char *root_text;
  guint n_outlines;
};

void dio_upkeep_free (DioUpkeep *upkeep) {
  dio_roster_free (upkeep->roster);
  g_hash_table_unref (upkeep->rows);
  g_hash_table_unref (upkeep->children);
  g_free (upkeep->root_text);
  g_free (upkeep);
}

void dio_upkeep_begin (DioUpkeep **upkeep, DioDocument *document) {
  const DioText *text = &document->root->text;
  if (*upkeep != NULL && (*upkeep)->n_outlines == document->borrowing->n_outlines &&
      !document->outline_changed && g_str_equal ((*upkeep)->root_text, text->bytes))
    return;
  g_clear_pointer (upkeep, dio_upkeep_free);
  if (!dio_document_is_library (document))
    return;
  const DioUpkeep self = { dio_document_list_identities (document), g_hash_table_new (NULL, NULL),
                           g_hash_table_new_full (NULL, NULL, NULL,
                                                  (GDestroyNotify) g_ptr_array_unref),
                           g_strndup (text->bytes, text->length), document->borrowing->n_outlines };
  DIO_VALUE_FOREACH (row, self.roster->rows) {
    const DioObject *object = dio_document_find (document, dio_row_get_id (row));
    g_hash_table_insert (self.rows, GUINT_TO_POINTER (object->index), (gpointer) row);
    if (object->role == DIO_ROLE_ENTITY)
      g_hash_table_insert (self.children, GUINT_TO_POINTER (object->index),
                           dio_roster_list_children (self.roster, object));
  }
  *upkeep = g_memdup2 (&self, sizeof self);
}

typedef struct {
  const DioUpkeep *before;
  DioRoster *after;
  guint64 seed;
  GStringChunk *strings;
  /* All by index: the objects that there are now, their identities, and those of the children of
   * the entities that a shift has touched. A child that is new has NULL until it needs one. */
  GHashTable *objects, *identities, *children;
} Keeper;

static gpointer look_up (GHashTable *table, guint index) {
  return g_hash_table_lookup (table, GUINT_TO_POINTER (index));
}

static char *make_identity (Keeper *self) {
  g_autofree char *identity = dio_identity_derive ("", self->seed++);
  return g_string_chunk_insert (self->strings, identity);
}

/* A variant that is new starts with what its base has. */
static GPtrArray *get_children (Keeper *self, guint parent) {
  GPtrArray *children = look_up (self->children, parent);
  if (children != NULL)
    return children;
  GPtrArray *old = look_up (self->before->children, parent);
  const DioObject *object = look_up (self->objects, parent);
  const DioObject *base = old == NULL && object != NULL ? dio_template_get_base (object) : NULL;
  if (base != NULL)
    old = get_children (self, base->index);
  children = old != NULL ? g_ptr_array_copy (old, NULL, NULL) : g_ptr_array_new ();
  g_hash_table_insert (self->children, GUINT_TO_POINTER (parent), children);
  return children;
}

static char *get_child (Keeper *self, guint parent, guint position) {
  GPtrArray *children = get_children (self, parent);
  if (position >= children->len)
    g_ptr_array_set_size (children, (gint) position + 1);
  if (children->pdata[position] == NULL)
    children->pdata[position] = make_identity (self);
  return children->pdata[position];
}

static gboolean is_entity (const Keeper *self, guint index) {
  const DioObject *object = look_up (self->objects, index);
  return object != NULL ? object->role == DIO_ROLE_ENTITY
                        : look_up (self->before->rows, index) != NULL;
}

/* The indices of the entities among a shift's parents, each with its children as they are so far.
 */
static GArray *list_family (Keeper *self, GHashTable *parents) {
  GArray *family = g_array_new (FALSE, FALSE, sizeof (guint));
  DIO_KEY_FOREACH (key, parents) {
    const guint parent = GPOINTER_TO_UINT (key);
    if (!is_entity (self, parent))
      continue;
    get_children (self, parent);
    g_array_append_val (family, parent);
  }
  return family;
}

static void put_child (GPtrArray *children, guint position, char *identity) {
  g_ptr_array_set_size (children, (gint) MAX (children->len, position + 1));
  children->pdata[position] = identity;
}

static void relist (Keeper *self, const DioShift *shift, GHashTable *parents) {
  g_autoptr (GArray) family = list_family (self, parents);
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (DioLevel));
  g_autoptr (GPtrArray) newcomers = g_ptr_array_new ();
  DIO_ARRAY_FOREACH (const guint, parent, family) {
    const GPtrArray *old = get_children (self, *parent);
    GPtrArray *children = g_ptr_array_new ();
    for (guint i = 0; i < old->len; i++) {
      const DioLevel way[] = { { *parent, 0 }, { DIO_END, i } };
      g_array_append_vals (g_array_set_size (levels, 0), way, G_N_ELEMENTS (way));
      if (shift->apply (shift, FALSE, &(DioWay){ levels }))
        put_child (children, g_array_index (levels, DioLevel, 1).position,
                   get_child (self, *parent, i));
    }
    for (guint i = 0; i < children->len; i++)
      if (children->pdata[i] == NULL)
        put_child (newcomers, i, "");
    g_hash_table_insert (self->children, GUINT_TO_POINTER (*parent), children);
  }
  /* A gap is a new child, which is the same one for all heirs. */
  for (guint i = 0; i < newcomers->len; i++) {
    char *identity = newcomers->pdata[i] != NULL ? make_identity (self) : NULL;
    DIO_ARRAY_FOREACH (const guint, parent, family)
      if (identity != NULL)
        put_child (get_children (self, *parent), i, identity);
  }
}

/* `last` is a further step, or NULL. The caller frees it. */
static char *spell_way (Keeper *self, const GArray *levels, const char *last) {
  g_autoptr (GPtrArray) steps = g_ptr_array_new ();
  const DioLevel *level = (const DioLevel *) levels->data;
  for (guint i = 1; i < levels->len; i++)
    g_ptr_array_add (steps, get_child (self, level[i - 1].template, level[i].position));
  g_ptr_array_add (steps, (gpointer) last);
  g_ptr_array_add (steps, NULL);
  return g_strjoinv ("/", (char **) steps->pdata);
}

/* A move from one entry of a scene to another lies in no template that others can use. */
static gboolean lies_in_template (const Keeper *self, const DioShiftStory *story) {
  return story->carries && is_entity (self, g_array_index (story->levels[0], DioLevel, 0).template);
}

static void add_move (Keeper *self, const DioShiftStory *story, const char *from, const char *to) {
  const DioObject *anchor = look_up (self->objects, story->anchor);
  g_autoptr (DioValue) move = dio_value_new_struct ();
  dio_value_set_text (move, "From", from);
  dio_value_set_text (move, "To", to);
  if (anchor != NULL && dio_template_get_base (anchor) != NULL)
    dio_value_set_optional_text (move, "In", look_up (self->identities, anchor->index));
  if (!g_str_equal (from, to))
    dio_roster_add_move (self->after, make_identity (self), move);
}

static void succeed (Keeper *self, const DioShiftStory *story) {
  const DioValue *row = look_up (self->before->rows, story->components[0]);
  const char *old = row != NULL ? row->string : look_up (self->identities, story->components[0]),
             *new = look_up (self->identities, story->components[1]);
  if (!lies_in_template (self, story) ||
      (story->components[0] != DIO_END && (old == NULL || new == NULL)))
    return;
  g_autofree char *from = spell_way (self, story->levels[0], old);
  g_autofree char *to = spell_way (self, story->levels[1], new);
  add_move (self, story, from, to);
}

static void move (Keeper *self, const DioShiftStory *story) {
  const DioLevel *from = &g_array_index (story->levels[0], DioLevel, story->levels[0]->len - 1),
                 *to = &g_array_index (story->levels[1], DioLevel, story->levels[1]->len - 1);
  g_autoptr (GArray) left = list_family (self, story->parents[0]);
  g_autoptr (GArray) joined = list_family (self, story->parents[1]);
  get_children (self, to->template);
  if (left->len + joined->len == 0)
    return;
  const gboolean stays =
      from[-1].template == to[-1].template && !story->drops &&
      g_hash_table_size (story->parents[0]) == g_hash_table_size (story->parents[1]);
  char *identity =
      stays ? get_child (self, from[-1].template, from->position) : make_identity (self);
  g_autofree char *old_way =
      lies_in_template (self, story) ? spell_way (self, story->levels[0], NULL) : NULL;
  DIO_ARRAY_FOREACH (const guint, parent, left)
    if (!story->drops && from->position < get_children (self, *parent)->len)
      g_ptr_array_remove_index (get_children (self, *parent), from->position);
  DIO_ARRAY_FOREACH (const guint, parent, joined) {
    GPtrArray *children = get_children (self, *parent);
    g_ptr_array_set_size (children, (gint) MAX (children->len, to->position));
    g_ptr_array_insert (children, (gint) to->position, identity);
  }
  g_autofree char *way = old_way != NULL ? spell_way (self, story->levels[1], NULL) : NULL;
  if (way != NULL)
    add_move (self, story, old_way, way);
}

static void replay (Keeper *self, const DioShift *shift) {
  const DioShiftStory story = dio_shift_tell (shift);
  if (story.kind == DIO_STORY_RELISTING)
    relist (self, shift, story.parents[0]);
  else if (story.kind == DIO_STORY_MOVE)
    move (self, &story);
  else if (story.kind == DIO_STORY_SUCCESSOR)
    succeed (self, &story);
}

/* An object whose text was replaced is another one, but has the ID of one that has gone. */
static void identify (Keeper *self, const GPtrArray *objects) {
  g_autoptr (GHashTable) claimed = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    g_hash_table_insert (self->objects, GUINT_TO_POINTER (object->index), object);
    g_hash_table_add (claimed, look_up (self->before->rows, object->index));
  }
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    if (!dio_object_can_have_identity (object))
      continue;
    const DioValue *row = look_up (self->before->rows, object->index);
    const DioValue *namesake = g_hash_table_lookup (self->before->roster->by_id, object->data->id);
    if (row == NULL && namesake != NULL && g_hash_table_add (claimed, (gpointer) namesake))
      row = namesake;
    g_hash_table_insert (self->identities, GUINT_TO_POINTER (object->index),
                         row != NULL ? row->string : make_identity (self));
  }
}

static void add_row (Keeper *self, const DioObject *object, const char *identity) {
  DioValue *row = dio_row_new (object);
  g_autoptr (GPtrArray) ids = dio_row_list (row, "Children");
  const GPtrArray *old = look_up (self->before->children, object->index);
  const guint first = dio_template_get_n_inherited (object);
  /* Without a shift, only their names tell which children a list of another length has kept. */
  const gboolean is_told = look_up (self->children, object->index) != NULL ||
                           (old != NULL && old->len == first + ids->len);
  g_autoptr (GPtrArray) children = dio_row_match_children (
      is_told ? NULL : g_hash_table_lookup (self->before->roster->by_identity, identity), ids);
  for (guint i = 0; i < ids->len; i++)
    if (children->pdata[i] == NULL)
      children->pdata[i] =
          is_told ? get_child (self, object->index, first + i) : make_identity (self);
  if (ids->len > 0)
    dio_row_set_list (row, "ChildIdentities", children);
  dio_roster_add (self->after, identity, row);
}

void dio_upkeep_end (const DioUpkeep *upkeep, DioDocument *document, const GPtrArray *shifts) {
  if (upkeep == NULL || (shifts->len == 0 && !document->outline_changed))
    return;
  g_autoptr (DioRoster) written = dio_roster_read (document->root, DIO_IDENTITIES_MEMBER);
  g_autoptr (DioRoster) after = dio_roster_new ();
  g_autoptr (GStringChunk) strings = g_string_chunk_new (1024);
  g_autoptr (GHashTable) by_index = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) identities = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) children =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  /* Another branch has another tag, and a later step another text. */
  const guint64 seed =
      dio_hash_text (upkeep->root_text, dio_hash_text (dio_document_get_tag (document), 0));
  Keeper self = { upkeep, after, seed, strings, by_index, identities, children };
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  identify (&self, objects);
  dio_roster_add_moves (after, written);
  DIO_POINTER_FOREACH (const DioShift, shift, shifts)
    replay (&self, shift);
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (look_up (identities, object->index) != NULL && !dio_object_is_borrowed (object))
      add_row (&self, object, look_up (identities, object->index));
  dio_roster_write (after, document, NULL, DIO_IDENTITIES_MEMBER);
}
