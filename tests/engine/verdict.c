/* What a clean merge of two stories must hold. It shares no code with the merge: objects go by the
 * stories' names, and the merged instances are tried against their marks in every possible way. */
#include "story.h"

#define OTHER(side) ((side) == OURS ? THEIRS : OURS)
/* Many equal instances can be paired in more ways than there is time to try. */
#define MOST_ATTEMPTS 200000

static GHashTable *new_facts (void) {
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

/* The side whose fact counts, or N_VERSIONS if they disagree. A fact that is not there is NULL. */
static Version choose (GHashTable *const *facts, const char *key) {
  const char *base = g_hash_table_lookup (facts[BASE], key),
             *ours = g_hash_table_lookup (facts[OURS], key),
             *theirs = g_hash_table_lookup (facts[THEIRS], key);
  if (g_strcmp0 (theirs, base) == 0 || g_strcmp0 (theirs, ours) == 0)
    return OURS;
  return g_strcmp0 (ours, base) == 0 ? THEIRS : N_VERSIONS;
}

/* The keys that any of the tables has. */
static GHashTable *list_keys (GHashTable *const *tables, guint length) {
  GHashTable *keys = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < length; i++) {
    GHashTableIter iter;
    g_hash_table_iter_init (&iter, tables[i]);
    for (gpointer key; g_hash_table_iter_next (&iter, &key, NULL);)
      g_hash_table_add (keys, key);
  }
  return keys;
}

static gboolean is_path (const DioField *field) {
  return field->kind == DIO_KIND_COMPONENT || field->kind == DIO_KIND_ENTITY;
}

static void list_leaves (const DioField *field, GPtrArray *leaves) {
  if (is_path (field) || (field->children->len == 0 && !field->is_array))
    g_ptr_array_add (leaves, (gpointer) field);
  for (guint i = 0; i < field->children->len && !is_path (field); i++)
    if (((DioField *) field->children->pdata[i])->kind != DIO_KIND_EMBEDDED)
      list_leaves (field->children->pdata[i], leaves);
}

static char *show_value (const Story *story, const DioField *field, const DioValue *value) {
  const char *text = dio_value_get_string (value);
  const char *first = text != NULL && field->kind == DIO_KIND_RESOURCE
                          ? g_hash_table_lookup (story->names->first_ids, text)
                          : NULL;
  return text != NULL    ? g_strdup (first != NULL ? first : text)
         : value != NULL ? g_strdup_printf ("%g", dio_value_get_number (value))
                         : NULL;
}

/* An item of Numbers goes by its value in the template, wherever it stands. */
static char *name_leaf (const char *owner, const DioField *leaf) {
  return g_str_has_prefix (leaf->path, "Numbers/")
             ? g_strdup_printf ("%s Numbers=%g", owner, dio_value_get_number (leaf->template_value))
             : g_strjoin (" ", owner, leaf->path, NULL);
}

/* The ID, the owner and the values of each object. */
static GHashTable *list_object_facts (const Story *story) {
  GHashTable *facts = new_facts ();
  g_autofree char *text = test_get_text (story->document);
  if (strstr (text, "dio::Audience") != NULL)
    g_hash_table_insert (facts, g_strdup ("the marker"), g_strdup ("there"));
  g_autoptr (GPtrArray) objects = dio_document_list_objects (story->document);
  for (guint i = 0; i < objects->len; i++) {
    const DioObject *object = objects->pdata[i], *owner = dio_object_get_owner (object);
    if (dio_object_get_role (object) >= DIO_ROLE_ENTRY || dio_template_is_unnamed (object))
      continue;
    const char *name = names_get_first (story->names, object),
               *outer = dio_template_is_unnamed (owner) ? "an instance"
                        : owner != NULL                 ? names_get_first (story->names, owner)
                                                        : "";
    const gboolean is_unasked = strstr (name, "Transform_") != NULL;
    g_autofree char *key = is_unasked ? g_strconcat (outer, "/Transform", NULL) : g_strdup (name);
    if (!is_unasked)
      g_hash_table_insert (facts, g_strdup (key), g_strdup (dio_object_get_id (object)));
    g_hash_table_insert (facts, g_strconcat (key, " owner", NULL), g_strdup (outer));
    /* What a variant does is judged in its instances. */
    if (dio_template_get_base (object) != NULL)
      continue;
    g_autoptr (DioField) root = dio_field_new (object, NULL);
    g_autoptr (GPtrArray) leaves = g_ptr_array_new ();
    list_leaves (root, leaves);
    for (guint j = 0; j < leaves->len; j++) {
      const DioField *leaf = leaves->pdata[j];
      char *value = leaf != root && !is_path (leaf) ? show_value (story, leaf, leaf->value) : NULL;
      if (g_strcmp0 (value, "0") == 0)
        g_clear_pointer (&value, g_free);
      if (value != NULL)
        g_hash_table_insert (facts, name_leaf (key, leaf), value);
    }
  }
  return facts;
}

static char *judge_objects (Story *const *stories, const Story *merged) {
  g_autoptr (GHashTable) base = list_object_facts (stories[BASE]);
  g_autoptr (GHashTable) ours = list_object_facts (stories[OURS]);
  g_autoptr (GHashTable) theirs = list_object_facts (stories[THEIRS]);
  g_autoptr (GHashTable) actual = list_object_facts (merged);
  GHashTable *const facts[] = { base, ours, theirs, actual };
  g_autoptr (GHashTable) keys = list_keys (facts, G_N_ELEMENTS (facts));
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, keys);
  for (gpointer key; g_hash_table_iter_next (&iter, &key, NULL);) {
    const Version side = choose (facts, key);
    if (side == N_VERSIONS)
      return g_strdup_printf ("both changed %s", (char *) key);
    if (g_strcmp0 (g_hash_table_lookup (facts[side], key), g_hash_table_lookup (actual, key)) != 0)
      return g_strdup_printf ("%s is not as a side left it", (char *) key);
  }
  return NULL;
}

/* The components of each entity and the Numbers of each probe, each named with its owner. */
static GPtrArray *list_items (const Story *story) {
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (story->document);
  for (guint i = 0; i < objects->len; i++) {
    const DioObject *object = objects->pdata[i];
    if (dio_object_get_role (object) == DIO_ROLE_COMPONENT)
      g_ptr_array_add (
          items, g_strjoin (" ", names_get_first (story->names, dio_object_get_owner (object)),
                            names_get_first (story->names, object), NULL));
  }
  for (guint i = 0; i < objects->len; i++) {
    g_autoptr (DioField) root = dio_object_is_a (objects->pdata[i], "test::Probe")
                                    ? dio_field_new (objects->pdata[i], NULL)
                                    : NULL;
    const DioField *numbers = root != NULL ? dio_field_find (root, "Numbers") : NULL;
    for (guint j = 0; numbers != NULL && j < numbers->children->len; j++)
      g_ptr_array_add (items, name_leaf (names_get_first (story->names, objects->pdata[i]),
                                         numbers->children->pdata[j]));
  }
  return items;
}

static gboolean comes_before (GPtrArray *items, const char *a, const char *b) {
  guint first = 0, second = 0;
  return g_ptr_array_find_with_equal_func (items, a, g_str_equal, &first) &&
         g_ptr_array_find_with_equal_func (items, b, g_str_equal, &second) && first < second;
}

/* Two neighbors that a side has put in the other order stay so. */
static char *judge_items (Story *const *stories, const Story *merged) {
  g_autoptr (GPtrArray) base = list_items (stories[BASE]);
  g_autoptr (GPtrArray) actual = list_items (merged);
  for (Version side = OURS; side < N_VERSIONS; side++) {
    g_autoptr (GPtrArray) items = list_items (stories[side]);
    for (guint i = 1; i < items->len; i++) {
      const char *a = items->pdata[i - 1], *b = items->pdata[i];
      if (strncmp (a, b, strcspn (a, " ") + 1) == 0 && comes_before (base, b, a) &&
          comes_before (actual, b, a))
        return g_strdup_printf ("%s is back behind %s", a, b);
    }
  }
  return NULL;
}

typedef struct {
  guint mark; /* 0 for a broken link. */
  const char *component;
} Target;

/* An instance in one version. The keys are an original component and a property. */
typedef struct {
  const Instance *instance;
  GHashTable *inherited, *overridden; /* Of text. */
  GHashTable *effective;              /* Of text. */
  GHashTable *names;    /* The set of the original IDs of its template and components. */
  GHashTable *links;    /* Of GArray of Target. */
  GHashTable *by_entry; /* The set of the keys that its scene entry overrides. */
} Look;

static void add_targets (const Story *story, const DioPlace *place, const DioField *field,
                         GArray *targets) {
  for (guint i = 0; i < field->children->len; i++)
    add_targets (story, place, field->children->pdata[i], targets);
  const char *text = dio_value_get_string (field->value);
  if (text == NULL || *text == '\0')
    return;
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *object =
      dio_link_resolve (story->document, place, field->kind, text, &reached, NULL);
  const Target target = { object != NULL ? instance_find (story->root, reached)->mark : 0,
                          object != NULL ? names_get_original (story->names, object) : "" };
  g_array_append_val (targets, target);
}

static void look_at_component (const Story *story, Look *look, const DioObject *component) {
  g_autoptr (DioPlace) place = instance_get_place (look->instance);
  g_autoptr (DioField) root = dio_field_new (component, place);
  g_autoptr (GPtrArray) leaves = g_ptr_array_new ();
  list_leaves (root, leaves);
  g_hash_table_insert (look->names, g_strdup (names_get_original (story->names, component)), NULL);
  for (guint i = 0; i < leaves->len; i++) {
    const DioField *leaf = leaves->pdata[i];
    g_autofree char *key = name_leaf (names_get_original (story->names, component), leaf);
    if (is_path (leaf)) {
      GArray *targets = g_array_new (FALSE, FALSE, sizeof (Target));
      add_targets (story, place, leaf, targets);
      g_hash_table_insert (look->links, g_steal_pointer (&key), targets);
      continue;
    }
    g_hash_table_insert (look->effective, g_strdup (key), show_value (story, leaf, leaf->value));
    if (leaf->overridden && dio_object_get_role (leaf->overridden_by) == DIO_ROLE_ENTRY)
      g_hash_table_insert (look->by_entry, g_strdup (key), NULL);
    g_autofree char *inherited = show_value (story, leaf, leaf->template_value);
    if (leaf->overridden)
      g_hash_table_insert (look->overridden, g_strdup (key), show_value (story, leaf, leaf->value));
    if (g_strcmp0 (inherited, "0") != 0)
      g_hash_table_insert (look->inherited, g_steal_pointer (&key), g_steal_pointer (&inherited));
  }
}

/* The links of a crowd's first agent, as the runtime follows them, count as the crowd's. */
static void look_at_agent (const Story *story, Look *look, const DioScene *scene) {
  g_autoptr (DioPlace) place = instance_get_place (look->instance);
  const DioEntity crowd = dio_scene_find_entity (scene, place);
  const guint n_listed = look->instance->children->len;
  if (dio_entity_get_n_children (scene, crowd) == n_listed)
    return;
  const DioEntity agent = dio_entity_get_child (scene, crowd, n_listed);
  for (guint i = 0; i < dio_entity_get_n_components (scene, agent); i++) {
    const DioInstance probe = dio_entity_get_component (scene, agent, i);
    g_autoptr (GArray) links = dio_instance_list_links (scene, probe);
    for (guint j = 0; j < links->len; j++) {
      const DioLink *link = &g_array_index (links, DioLink, j);
      if (!g_str_equal (link->property, "Entity"))
        continue;
      g_autoptr (DioPlace) reached = dio_entity_get_place (scene, link->entity);
      const Target target = {
        reached != NULL ? instance_find (story->root, reached)->mark : 0,
        reached != NULL ? names_get_original (story->names, dio_place_get_object (reached)) : ""
      };
      g_hash_table_insert (
          look->links,
          g_strconcat (names_get_original (story->names, dio_instance_get_object (scene, probe)),
                       " Entity", NULL),
          g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (Target)), &target, 1));
    }
  }
}

static void free_look (gpointer data) {
  Look *look = data;
  g_hash_table_unref (look->inherited);
  g_hash_table_unref (look->overridden);
  g_hash_table_unref (look->effective);
  g_hash_table_unref (look->names);
  g_hash_table_unref (look->links);
  g_hash_table_unref (look->by_entry);
  g_free (look);
}

/* By mark. */
static GHashTable *list_looks (const Story *story) {
  GHashTable *looks = g_hash_table_new_full (NULL, NULL, NULL, free_look);
  g_autoptr (GPtrArray) instances = instance_list (story->root);
  g_autoptr (DioScene) scene = dio_scene_new (story->document, NULL);
  for (guint i = 0; i < instances->len; i++) {
    const Instance *instance = instances->pdata[i];
    Look *look = g_new (Look, 1);
    *look = (Look){ instance,
                    new_facts (),
                    new_facts (),
                    new_facts (),
                    new_facts (),
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify) g_array_unref),
                    new_facts () };
    for (guint j = 0; j < dio_template_get_n_components (instance->template); j++)
      look_at_component (story, look, dio_template_get_component (instance->template, j));
    g_hash_table_insert (look->names,
                         g_strdup (names_get_original (story->names, instance->template)), NULL);
    if (dio_template_find_component (instance->template, DIO_AGENT_GROUP_TYPE_NAME) != NULL)
      look_at_agent (story, look, scene);
    g_hash_table_insert (looks, GUINT_TO_POINTER (instance->mark), look);
  }
  return looks;
}

/* An instance that the merged file should have. */
typedef struct Want Want;
struct Want {
  const Look *in[N_VERSIONS];
  Version maker; /* The side that added it, or BASE. */
  Want *parent;
  const Look *found;
};

typedef struct {
  Story *const *stories;
  GHashTable *looks[N_VERSIONS + 1]; /* The merged file's last. */
  GPtrArray *wants;                  /* Each after its parent. */
  GHashTable *wants_by_mark;
  GHashTable *replayed; /* The looks of the replay, or NULL. */
  guint furthest, n_attempts;
  char *obstacle; /* What stopped the attempt that got furthest. */
} Judge;

static const Look *get_look (const Judge *self, Version version, guint mark) {
  return g_hash_table_lookup (self->looks[version], GUINT_TO_POINTER (mark));
}

static const Instance *get_model (const Want *want) {
  return want->in[want->maker]->instance;
}

static const char *get_original (const Judge *self, const Instance *instance) {
  return names_get_original (self->stories[BASE]->names, instance->template);
}

/* The mark of its parent in the merged file: 0 if it is gone, and DIO_END if the sides disagree. */
static guint choose_parent (const Judge *self, guint mark) {
  guint parents[N_VERSIONS];
  for (Version side = BASE; side < N_VERSIONS; side++)
    parents[side] = get_look (self, side, mark) != NULL
                        ? get_look (self, side, mark)->instance->parent->mark
                        : 0;
  if (parents[BASE] != 0 && (parents[OURS] == 0 || parents[THEIRS] == 0))
    return 0;
  if (parents[THEIRS] == parents[BASE] || parents[THEIRS] == parents[OURS])
    return parents[OURS];
  return parents[OURS] == parents[BASE] ? parents[THEIRS] : DIO_END;
}

static void add_wants (Judge *self, guint mark, Want *parent) {
  Want *want = g_new0 (Want, 1);
  for (Version side = N_VERSIONS; side-- > 0;)
    if ((want->in[side] = get_look (self, side, mark)) != NULL)
      want->maker = side;
  want->parent = parent;
  g_ptr_array_add (self->wants, want);
  g_hash_table_insert (self->wants_by_mark, GUINT_TO_POINTER (mark), want);
  for (Version side = OURS; side < N_VERSIONS; side++) {
    for (guint i = 0; want->in[side] != NULL && i < want->in[side]->instance->children->len; i++) {
      const guint child = ((Instance *) want->in[side]->instance->children->pdata[i])->mark;
      if (choose_parent (self, child) == mark &&
          !g_hash_table_contains (self->wants_by_mark, GUINT_TO_POINTER (child)))
        add_wants (self, child, want);
    }
  }
}

static gboolean has_written (const Judge *self, Version side, const char *key) {
  return g_hash_table_contains (self->stories[side]->written, key);
}

static gboolean has_reverted (const Judge *self, Version side, const char *key) {
  const char *kind = g_hash_table_lookup (self->stories[side]->written, key);
  return g_strcmp0 (kind, "revert") == 0 || g_strcmp0 (kind, "remove-override") == 0;
}

/* As opposed to changing an override that a template has for all its instances. */
static gboolean has_written_for_one (const Judge *self, Version side, const char *key) {
  const char *kind = g_hash_table_lookup (self->stories[side]->written, key);
  return kind != NULL && !g_str_equal (kind, "remove-override") &&
         !g_str_equal (kind, "apply-to-parent");
}

/* Whether `side` has dropped an override, and the other has applied one to a template, after which
 * some instance there has this value. */
static gboolean may_inherit (const Judge *self, Version side, const char *key, const char *value) {
  g_autofree char *revert = g_strconcat (key, " revert", NULL);
  g_autofree char *removal = g_strconcat (key, " remove-override", NULL);
  g_autofree char *apply = g_strconcat (key, " apply-to-parent", NULL);
  if (!(has_written (self, side, revert) || has_written (self, side, removal)) ||
      !has_written (self, OTHER (side), apply))
    return FALSE;
  g_autoptr (GList) looks = g_hash_table_get_values (self->looks[OTHER (side)]);
  for (const GList *at = looks; at != NULL; at = at->next)
    if (g_strcmp0 (g_hash_table_lookup (((const Look *) at->data)->effective, key), value) == 0)
      return TRUE;
  return FALSE;
}

/* Whether a side has moved the component of this key to another entity. */
static gboolean has_moved (const Judge *self, Version side, const char *key) {
  g_autofree char *component = g_strndup (key, strcspn (key, " "));
  return g_hash_table_contains (self->stories[side]->moved, component);
}

static void transfer_facts (GHashTable *from, GHashTable *to, const char *component) {
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, from);
  for (gpointer key, value; g_hash_table_iter_next (&iter, &key, &value);) {
    if (g_str_has_prefix (key, component) && ((char *) key)[strlen (component)] == ' ') {
      g_hash_table_iter_steal (&iter);
      g_hash_table_insert (to, key, value);
    }
  }
}

/* The values of a component that one side has moved are judged in the instance that it came to. */
static void follow_transfers (const Judge *self, Version side) {
  const GArray *transfers = self->stories[side]->transfers;
  for (guint i = 0; i < transfers->len; i++) {
    const Transfer *it = &g_array_index (transfers, Transfer, i);
    const Version others[] = { BASE, OTHER (side) };
    for (guint j = 0; j < 2 && !has_moved (self, OTHER (side), it->component); j++) {
      const Look *from = get_look (self, others[j], it->from),
                 *to = get_look (self, others[j], it->to);
      if (from != NULL && to != NULL) {
        transfer_facts (from->overridden, to->overridden, it->component);
        transfer_facts (from->effective, to->effective, it->component);
      }
    }
  }
}

static const char *get_given_name (const Look *look) {
  const DioObject *template = look->instance->template;
  const char *name = dio_template_get_name (template);
  return !g_str_equal (name, dio_object_get_id (dio_template_get_named (template))) ? name : "";
}

/* Whether a side has given just this instance a name, a component or a child, which it still has.
 */
static gboolean has_gained (const Judge *self, Version side, guint mark) {
  const Look *old = get_look (self, BASE, mark), *new = get_look (self, side, mark);
  return new !=
             NULL &&g_hash_table_contains (self->stories[side]->varied, GUINT_TO_POINTER (mark)) &&
         dio_template_is_unnamed (new->instance->template) &&
         ((*get_given_name (new) != '\0' &&
           !g_str_equal (get_given_name (new), get_given_name (old))) ||
          g_hash_table_size (new->names) > g_hash_table_size (old->names) ||
          new->instance->children->len > old->instance->children->len);
}

/* What both sides have must stay. */
static char *find_loss (const Judge *self) {
  g_autoptr (GPtrArray) instances = instance_list (self->stories[BASE]->root);
  for (guint i = 0; i < instances->len; i++) {
    const guint mark = ((Instance *) instances->pdata[i])->mark;
    const Look *ours = get_look (self, OURS, mark), *theirs = get_look (self, THEIRS, mark);
    if (g_hash_table_contains (self->wants_by_mark, GUINT_TO_POINTER (mark)))
      continue;
    if (ours != NULL && theirs != NULL)
      return g_strdup_printf ("instance %u has no one place to be in", mark);
    if (has_gained (self, OURS, mark) || has_gained (self, THEIRS, mark))
      return g_strdup_printf ("instance %u is gone, with what a side gave it", mark);
  }
  return NULL;
}

G_GNUC_PRINTF (3, 4)
static gboolean refuse (Judge *self, guint progress, const char *format, ...) {
  if (progress < self->furthest)
    return FALSE;
  va_list arguments;
  va_start (arguments, format);
  g_free (self->obstacle);
  self->obstacle = g_strdup_vprintf (format, arguments);
  self->furthest = progress;
  va_end (arguments);
  return FALSE;
}

/* Whichever layer it comes from. */
static gboolean has_right_effect (const Want *want, const char *key) {
  GHashTable *facts[N_VERSIONS];
  for (Version side = BASE; side < N_VERSIONS; side++)
    facts[side] = want->in[want->maker != BASE ? want->maker : side]->effective;
  const Version side = choose (facts, key);
  return side != N_VERSIONS && g_strcmp0 (g_hash_table_lookup (facts[side], key),
                                          g_hash_table_lookup (want->found->effective, key)) == 0;
}

static gboolean has_set_in_entry (const Judge *self, const Want *want, Version side,
                                  const char *key) {
  return has_written_for_one (self, side, key) && want->in[side] != NULL &&
         g_hash_table_contains (want->in[side]->by_entry, key);
}

/* A switch brings along the overrides of other components, which the other side may have changed.
 */
static gboolean has_inherited_override (const Judge *self, const Want *want, const char *key) {
  if (want->maker == BASE || has_written (self, want->maker, key))
    return FALSE;
  for (const Want *at = want; at != NULL && at->maker == want->maker; at = at->parent)
    if (g_hash_table_contains (self->stories[at->maker]->switched,
                               get_original (self, get_model (at))))
      return TRUE;
  return FALSE;
}

/* NULL, or the key of a value that is wrong. An instance that is new has only its own side's word,
 * and takes what the other did to its template. */
static const char *find_wrong_value (const Judge *self, const Want *want, gboolean overridden) {
  GHashTable *facts[N_VERSIONS + 1];
  for (guint i = 0; i <= N_VERSIONS; i++) {
    const Look *look =
        i == N_VERSIONS ? want->found : want->in[want->maker != BASE ? want->maker : i];
    facts[i] = overridden ? look->overridden : look->inherited;
  }
  g_autoptr (GHashTable) keys = list_keys (facts, want->maker == BASE ? N_VERSIONS + 1 : 1);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, keys);
  for (gpointer key; g_hash_table_iter_next (&iter, &key, NULL);) {
    const char *actual = g_hash_table_lookup (facts[N_VERSIONS], key);
    const Version side = choose (facts, key);
    /* The template values of a moved component are judged with the objects. */
    if (!overridden && (has_moved (self, OURS, key) || has_moved (self, THEIRS, key)))
      continue;
    if (has_right_effect (want, key) || has_inherited_override (self, want, key) ||
        (!overridden && g_hash_table_contains (want->found->overridden, key)))
      continue;
    if (want->maker != BASE && (!overridden || has_written (self, OTHER (want->maker), key) ||
                                !g_hash_table_contains (want->found->effective, key)))
      continue;
    /* Whether an instance should have dropped the component is judged apart. */
    const gboolean is_templates = !overridden || (!has_set_in_entry (self, want, OURS, key) &&
                                                  !has_set_in_entry (self, want, THEIRS, key));
    if (is_templates && self->stories[OURS]->has_variants &&
        !g_hash_table_contains (want->found->effective, key))
      continue;
    /* One side has deleted the component, and the other has only dropped an override of it. */
    if (!g_hash_table_contains (want->found->effective, key) && side == N_VERSIONS &&
        (has_reverted (self, OURS, key) || has_reverted (self, THEIRS, key)))
      continue;
    /* After a revert, an instance has what the other side has applied to a template around it. */
    if (overridden &&
        (may_inherit (self, OURS, key, actual) || may_inherit (self, THEIRS, key, actual)))
      continue;
    /* Two overrides, of which one lies in an enclosing template, are no conflict. */
    const gboolean is_ours = has_written_for_one (self, OURS, key);
    if (side == N_VERSIONS && overridden && is_ours != has_written_for_one (self, THEIRS, key) &&
        g_strcmp0 (actual, g_hash_table_lookup (facts[is_ours ? OURS : THEIRS], key)) == 0)
      continue;
    if (side == N_VERSIONS || g_strcmp0 (g_hash_table_lookup (facts[side], key), actual) != 0)
      return key;
  }
  return NULL;
}

static gboolean are_same_targets (const GArray *a, const GArray *b) {
  const guint length = a != NULL ? a->len : 0;
  for (guint i = 0; b != NULL && i < MIN (length, b->len); i++)
    if (g_array_index (a, Target, i).mark != g_array_index (b, Target, i).mark ||
        !g_str_equal (g_array_index (a, Target, i).component,
                      g_array_index (b, Target, i).component))
      return FALSE;
  return length == (b != NULL ? b->len : 0);
}

static gboolean may_lack (const Want *want, const char *component) {
  if (want == NULL || want->found == NULL)
    return TRUE;
  return !g_hash_table_contains (want->found->names, component);
}

/* Whether an instance of the merged file is one of the base's. */
static gboolean is_old (const Judge *self, guint mark) {
  for (guint i = 0; i < self->wants->len; i++) {
    const Want *want = self->wants->pdata[i];
    if (want->maker == BASE && want->found != NULL && want->found->instance->mark == mark)
      return TRUE;
  }
  return FALSE;
}

/* Whether the link may be the one that a side has, as far as instances have been found. */
static gboolean may_reach (const Judge *self, const Target *actual, const Target *wanted,
                           gboolean may_break) {
  const Want *want = g_hash_table_lookup (self->wants_by_mark, GUINT_TO_POINTER (wanted->mark));
  if (actual->mark == 0)
    return wanted->mark == 0 || (may_break && may_lack (want, wanted->component));
  /* A replacement also gets the links to what lay below the removed instance. */
  for (Version side = OURS; side < N_VERSIONS && wanted->mark != 0 && want == NULL && may_break;
       side++)
    if (g_hash_table_contains (
            self->stories[side]->replacements,
            get_original (self, get_look (self, N_VERSIONS, actual->mark)->instance)))
      return TRUE;
  /* As after an edit, a broken link may come to reach what is new. */
  if (wanted->mark == 0)
    return !is_old (self, actual->mark);
  return want != NULL && g_str_equal (actual->component, wanted->component) &&
         (want->found == NULL || want->found->instance->mark == actual->mark);
}

/* Whether each of a side's targets is among the actual ones. With `may_break`, a link may be broken
 * if its target is gone. */
static gboolean has_targets (const Judge *self, const GArray *actual, const GArray *wanted,
                             gboolean may_break) {
  for (guint i = 0, j = 0; wanted != NULL && i < wanted->len; i++, j++) {
    while (j < actual->len && !may_reach (self, &g_array_index (actual, Target, j),
                                          &g_array_index (wanted, Target, i), may_break))
      j++;
    if (j == actual->len)
      return FALSE;
  }
  return TRUE;
}

static gboolean reaches_moved (const Judge *self, Version side, const GArray *targets) {
  return targets->len == 1 && has_moved (self, side, g_array_index (targets, Target, 0).component);
}

/* Whether some instance of a side has these targets. */
static gboolean is_anywhere (const Judge *self, Version side, const char *key,
                             const GArray *actual) {
  g_autoptr (GList) looks = g_hash_table_get_values (self->looks[side]);
  for (const GList *at = looks; at != NULL; at = at->next) {
    const GArray *targets = g_hash_table_lookup (((const Look *) at->data)->links, key);
    if (targets != NULL && targets->len == actual->len && has_targets (self, actual, targets, TRUE))
      return TRUE;
  }
  return FALSE;
}

static gboolean is_broken (const GArray *targets) {
  return targets != NULL && targets->len == 1 && g_array_index (targets, Target, 0).mark == 0;
}

/* Whether a side has broken this link for every instance, as removing the one target does. */
static gboolean has_broken (const Judge *self, Version side, const char *key) {
  g_autoptr (GList) looks = g_hash_table_get_values (self->looks[side]);
  gboolean has_worked = FALSE;
  for (const GList *at = looks; at != NULL; at = at->next) {
    const Look *look = at->data, *old = get_look (self, BASE, look->instance->mark);
    const GArray *targets = g_hash_table_lookup (look->links, key);
    if (targets != NULL && !is_broken (targets))
      return FALSE;
    has_worked |=
        targets != NULL && old != NULL && !is_broken (g_hash_table_lookup (old->links, key));
  }
  return has_worked;
}

static gboolean is_as_replayed (const Judge *self, const Want *want, const char *key,
                                const GArray *actual) {
  const Look *look =
      self->replayed != NULL
          ? g_hash_table_lookup (self->replayed, GUINT_TO_POINTER (want->found->instance->mark))
          : NULL;
  const GArray *targets = look != NULL ? g_hash_table_lookup (look->links, key) : NULL;
  return targets != NULL && are_same_targets (targets, actual);
}

static gboolean is_link_right (const Judge *self, const Want *want, const char *key,
                               const GArray *actual) {
  const GArray *targets[N_VERSIONS] = { NULL };
  for (Version side = BASE; side < N_VERSIONS; side++)
    targets[side] =
        want->in[side] != NULL ? g_hash_table_lookup (want->in[side]->links, key) : NULL;
  /* A component that comes to this instance brings the link that the other side has given it. */
  for (Version side = OURS; side < N_VERSIONS; side++)
    if (has_moved (self, side, key) && targets[OTHER (side)] == NULL &&
        has_written (self, OTHER (side), key) && !has_written (self, side, key))
      return is_anywhere (self, OTHER (side), key, actual);
  /* A crowd with an error has no agents to ask. */
  if (targets[BASE] != NULL && (targets[OURS] == NULL || targets[THEIRS] == NULL))
    return TRUE;
  /* A revert may uncover a broken link, which the other side has mended in the template. */
  for (Version side = OURS; side < N_VERSIONS; side++)
    if (has_reverted (self, side, key) && is_broken (targets[side]))
      return TRUE;
  /* A component that comes to an instance is as new there. */
  for (Version side = OURS; side < N_VERSIONS; side++)
    if (has_moved (self, side, key) && targets[side] != NULL && targets[OTHER (side)] == NULL &&
        actual->len == targets[side]->len &&
        (has_targets (self, actual, targets[side], TRUE) ||
         reaches_moved (self, OTHER (side), actual)))
      return TRUE;
  if (want->maker != BASE)
    return targets[want->maker] == NULL || reaches_moved (self, OTHER (want->maker), actual) ||
           has_written (self, OTHER (want->maker), key) ||
           is_as_replayed (self, want, key, actual) ||
           (is_broken (actual) && has_broken (self, OTHER (want->maker), key)) ||
           (actual->len == targets[want->maker]->len &&
            has_targets (self, actual, targets[want->maker], TRUE));
  for (Version side = OURS; side < N_VERSIONS; side++)
    if (!(has_written (self, OURS, key) && has_written (self, THEIRS, key)) &&
        (are_same_targets (targets[OTHER (side)], targets[BASE]) ||
         are_same_targets (targets[OTHER (side)], targets[side])))
      return actual->len == (targets[side] != NULL ? targets[side]->len : 0) &&
             has_targets (self, actual, targets[side], FALSE);
  /* One side's override hides what the other did to the template, or lists get both additions. */
  gboolean has_any = FALSE, has_news = FALSE;
  for (Version side = OURS; side < N_VERSIONS; side++) {
    const gboolean is_news = !are_same_targets (targets[side], targets[BASE]);
    has_any |= is_news && has_targets (self, actual, targets[side], TRUE);
    has_news |= is_news;
  }
  return has_any || (!has_news && has_targets (self, actual, targets[BASE], FALSE));
}

static gboolean refuse_link (Judge *self, guint progress, const Want *want, const char *key) {
  g_autoptr (DioPlace) place = instance_get_place (want->found->instance);
  g_autofree char *path = dio_place_to_string (place);
  return refuse (self, progress, "the link %s of %s has another target", key, path);
}

static gboolean are_links_right (Judge *self, guint progress) {
  for (guint i = 0; i < progress; i++) {
    const Want *want = self->wants->pdata[i];
    if (want->found == NULL)
      continue;
    GHashTableIter iter;
    g_hash_table_iter_init (&iter, want->found->links);
    for (gpointer key, actual; g_hash_table_iter_next (&iter, &key, &actual);)
      if (!is_link_right (self, want, key, actual))
        return refuse_link (self, progress, want, key);
  }
  return TRUE;
}

/* The children of a new instance follow what the other side did to its template. */
static gboolean may_have_other_children (const Judge *self, const Want *want) {
  /* So do those of one that was switched to a variant. */
  for (Version side = OURS; side < N_VERSIONS && want->maker == BASE; side++) {
    const DioObject *named = dio_template_get_named (want->in[side]->instance->template),
                    *before = dio_template_get_named (get_model (want)->template);
    const Names *names = self->stories[BASE]->names;
    if (dio_template_get_base (named) != NULL &&
        g_hash_table_contains (self->stories[BASE]->old, names_get_first (names, named)) &&
        !g_str_equal (names_get_first (names, named), names_get_first (names, before)) &&
        g_hash_table_contains (self->stories[OTHER (side)]->relisted,
                               get_original (self, get_model (want))))
      return TRUE;
  }
  return want->maker != BASE && g_hash_table_contains (self->stories[OTHER (want->maker)]->relisted,
                                                       get_original (self, get_model (want)));
}

/* The same addition on both sides may count once. */
static gboolean is_taken (const Judge *self, const Look *look, Version maker) {
  for (guint i = 0; i < self->wants->len; i++) {
    const Want *want = self->wants->pdata[i];
    if (want->found == look && (maker == BASE || want->maker != OTHER (maker)))
      return TRUE;
  }
  return FALSE;
}

static int compare_order (const Look *a, const Look *b) {
  guint first = 0, second = 0;
  return g_ptr_array_find (a->instance->parent->children, a->instance, &first) &&
                 g_ptr_array_find (a->instance->parent->children, b->instance, &second)
             ? (first > second) - (first < second)
             : 0;
}

/* Whether a side has two siblings in another order than the base. */
static gboolean has_reordered (const Judge *self, const Want *parent, Version side) {
  for (guint i = 0; i < self->wants->len * self->wants->len; i++) {
    const Want *a = self->wants->pdata[i / self->wants->len],
               *b = self->wants->pdata[i % self->wants->len];
    if (a->parent == parent && b->parent == parent && a->maker == BASE && b->maker == BASE &&
        compare_order (a->in[BASE], b->in[BASE]) != compare_order (a->in[side], b->in[side]))
      return TRUE;
  }
  return FALSE;
}

static gboolean is_only_one (const Judge *self, const Look *look) {
  const GPtrArray *siblings = look->instance->parent->children;
  guint count = 0;
  for (guint i = 0; i < siblings->len; i++)
    count +=
        g_str_equal (get_original (self, siblings->pdata[i]), get_original (self, look->instance));
  return count == 1;
}

static gboolean are_neighbors (const Look *a, const Look *b) {
  guint first = 0, second = 0;
  return g_ptr_array_find (a->instance->parent->children, a->instance, &first) &&
         g_ptr_array_find (a->instance->parent->children, b->instance, &second) &&
         MAX (first, second) - MIN (first, second) == 1;
}

static gboolean is_in_order (const Judge *self, const Want *a, const Want *b) {
  if (a->parent != b->parent || a->maker != BASE || b->maker != BASE ||
      !is_only_one (self, a->in[BASE]) || !is_only_one (self, b->in[BASE]))
    return TRUE;
  const int actual = compare_order (a->found, b->found);
  for (Version side = OURS; side < N_VERSIONS; side++)
    if (compare_order (a->in[side], b->in[side]) == -actual &&
        (!has_reordered (self, a->parent, OTHER (side)) ||
         (compare_order (a->in[BASE], b->in[BASE]) == actual &&
          are_neighbors (a->in[side], b->in[side]))))
      return FALSE;
  return TRUE;
}

static gboolean is_complete (Judge *self) {
  for (guint i = 0; i < self->wants->len; i++) {
    const Want *want = self->wants->pdata[i];
    const GPtrArray *children = want->found != NULL ? want->found->instance->children : NULL;
    for (guint j = 0; children != NULL && j < children->len; j++)
      if (!is_taken (self, get_look (self, N_VERSIONS, ((Instance *) children->pdata[j])->mark),
                     BASE) &&
          !may_have_other_children (self, want))
        return refuse (self, self->wants->len + 1, "instance %u has one %s too many",
                       get_model (want)->mark, get_original (self, children->pdata[j]));
    for (guint j = 1; j < i; j++)
      if (!is_in_order (self, want, self->wants->pdata[j]))
        return refuse (self, self->wants->len + 1, "instance %u is out of order",
                       get_model (want)->mark);
  }
  return TRUE;
}

/* Of two names, the one that lies further out hides the other. A new instance may share the name of
 * the one that it repeats. */
static gboolean has_right_name (const Judge *self, const Want *want) {
  const char *actual = get_given_name (want->found);
  if (want->maker != BASE)
    return g_str_equal (actual, get_given_name (want->in[want->maker])) ||
           !g_str_has_prefix (get_given_name (want->in[want->maker]),
                              self->stories[want->maker]->prefix);
  for (Version side = OURS; side < N_VERSIONS; side++)
    if (g_str_equal (actual, get_given_name (want->in[side])) &&
        (!g_str_equal (actual, get_given_name (want->in[BASE])) ||
         g_str_equal (actual, get_given_name (want->in[OTHER (side)]))))
      return TRUE;
  return FALSE;
}

/* NULL, or a component that an old instance has although it should not, or the reverse. */
static const char *find_wrong_component (const Want *want) {
  if (want->maker != BASE)
    return NULL;
  GHashTable *const names[] = { want->in[BASE]->names, want->in[OURS]->names,
                                want->in[THEIRS]->names, want->found->names };
  g_autoptr (GHashTable) keys = list_keys (names, G_N_ELEMENTS (names));
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, keys);
  for (gpointer key; g_hash_table_iter_next (&iter, &key, NULL);) {
    const Version side =
        g_hash_table_contains (names[OURS], key) == g_hash_table_contains (names[BASE], key)
            ? THEIRS
            : OURS;
    if (g_hash_table_contains (names[side], key) != g_hash_table_contains (names[N_VERSIONS], key))
      return key;
  }
  return NULL;
}

static gboolean has_right_values (Judge *self, guint index) {
  const Want *want = self->wants->pdata[index];
  if (!has_right_name (self, want))
    return refuse (self, index, "instance %u has another name", get_model (want)->mark);
  if (self->stories[OURS]->has_variants && find_wrong_component (want) != NULL)
    return refuse (self, index, "instance %u is wrong about %s", get_model (want)->mark,
                   find_wrong_component (want));
  for (guint overridden = 0; overridden < 2; overridden++) {
    const char *key = find_wrong_value (self, want, overridden);
    if (key != NULL)
      return refuse (self, index, "%s of instance %u is wrong", key, get_model (want)->mark);
  }
  return TRUE;
}

/* Finds an instance of the merged file for each that is wanted, from `index` on. */
static gboolean assign (Judge *self, guint index) {
  if (++self->n_attempts > MOST_ATTEMPTS)
    return refuse (self, G_MAXUINT, "the search for a right pairing was given up");
  if (index == self->wants->len)
    return is_complete (self);
  Want *want = self->wants->pdata[index];
  const GPtrArray *children =
      want->parent->found != NULL ? want->parent->found->instance->children : NULL;
  const char *original = get_original (self, get_model (want));
  if (index > self->furthest)
    refuse (self, index, "instance %u of %s is missing", get_model (want)->mark, original);
  for (guint i = 0; children != NULL && i < children->len; i++) {
    const Look *look = get_look (self, N_VERSIONS, ((Instance *) children->pdata[i])->mark);
    if (!g_str_equal (get_original (self, look->instance), original) ||
        is_taken (self, look, want->maker))
      continue;
    want->found = look;
    if (has_right_values (self, index) && are_links_right (self, index + 1) &&
        assign (self, index + 1))
      return TRUE;
    want->found = NULL;
  }
  return want->maker != BASE &&
         (children == NULL || may_have_other_children (self, want->parent)) &&
         assign (self, index + 1);
}

char *judge_merge (Story *const stories[N_VERSIONS], const DioDocument *document,
                   const DioDocument *replay) {
  const guint n_marks = stories[BASE]->names->n_marks;
  g_autoptr (Story) replayed = replay != NULL ? story_new (replay, stories[BASE]->names, "") : NULL;
  const guint n_replayed = stories[BASE]->names->n_marks;
  /* The same hierarchy then gets the same marks. */
  stories[BASE]->names->n_marks = n_marks;
  g_autoptr (Story) merged = story_new (document, stories[BASE]->names, "");
  g_autoptr (GHashTable) replayed_looks =
      replay != NULL && n_replayed == stories[BASE]->names->n_marks ? list_looks (replayed) : NULL;
  char *fault = judge_objects (stories, merged);
  if (fault == NULL)
    fault = judge_items (stories, merged);
  if (fault != NULL)
    return fault;
  g_autoptr (GPtrArray) wants = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) wants_by_mark = g_hash_table_new (NULL, NULL);
  Judge self = { stories, .wants = wants, .wants_by_mark = wants_by_mark,
                 .replayed = replayed_looks };
  for (guint i = 0; i <= N_VERSIONS; i++)
    self.looks[i] = list_looks (i < N_VERSIONS ? stories[i] : merged);
  for (Version side = OURS; side < N_VERSIONS; side++)
    follow_transfers (&self, side);
  add_wants (&self, stories[BASE]->root->mark, NULL);
  ((Want *) wants->pdata[0])->found = get_look (&self, N_VERSIONS, merged->root->mark);
  fault = find_loss (&self);
  if (fault == NULL && !assign (&self, 1))
    fault = g_steal_pointer (&self.obstacle);
  g_free (self.obstacle);
  for (guint i = 0; i <= N_VERSIONS; i++)
    g_hash_table_unref (self.looks[i]);
  return fault;
}
