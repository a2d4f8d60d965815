#include "story.h"

#include "structure/trail-internal.h"

#define MOST_INSTANCES 40

static GHashTable *new_table (void) {
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

Names names_new (void) {
  return (Names){ new_table (), new_table () };
}

void names_clear (Names *names) {
  g_hash_table_unref (names->first_ids);
  g_hash_table_unref (names->originals);
}

static const char *translate (GHashTable *table, const char *id) {
  const char *other = g_hash_table_lookup (table, id);
  return other != NULL ? other : id;
}

const char *names_get_first (const Names *names, const DioObject *object) {
  return translate (names->first_ids, dio_object_get_id (object));
}

const char *names_get_original (const Names *names, const DioObject *object) {
  while (dio_object_is_alive (object) && dio_template_get_base (object) != NULL)
    object = dio_template_get_base (object);
  const char *original = translate (names->originals, names_get_first (names, object));
  /* The transforms that moves add to an entity unasked are one. */
  return strstr (original, "Transform") != NULL ? "Transform" : original;
}

static void instance_free (Instance *instance) {
  if (instance == NULL)
    return;
  g_ptr_array_unref (instance->children);
  g_clear_pointer (&instance->template, dio_object_unref);
  g_free (instance);
}

static Instance *instance_new (Story *story) {
  Instance *instance = g_new0 (Instance, 1);
  instance->mark = ++story->names->n_marks;
  instance->children = g_ptr_array_new_with_free_func ((GDestroyNotify) instance_free);
  return instance;
}

static guint get_position (const Instance *instance) {
  return instance->position;
}

DioPlace *instance_get_place (const Instance *instance) {
  if (instance->parent == NULL)
    return dio_place_new (instance->template);
  g_autoptr (DioPlace) parent = instance_get_place (instance->parent);
  return dio_place_new_child (parent, get_position (instance));
}

static void collect (Instance *instance, GPtrArray *instances) {
  g_ptr_array_add (instances, instance);
  for (guint i = 0; i < instance->children->len; i++)
    collect (instance->children->pdata[i], instances);
}

GPtrArray *instance_list (Instance *root) {
  GPtrArray *instances = g_ptr_array_new ();
  collect (root, instances);
  return instances;
}

Instance *instance_find (Instance *root, const DioPlace *place) {
  if (dio_place_get_depth (place) == 0)
    return root;
  g_autoptr (DioPlace) parent = dio_place_new_ancestor (place, dio_place_get_depth (place) - 1);
  const GPtrArray *children = instance_find (root, parent)->children;
  guint index = 0;
  while (((const Instance *) children->pdata[index])->position != dio_place_get_position (place))
    index++;
  return children->pdata[index];
}

static void note (GHashTable *set, const Story *story, const DioObject *object) {
  g_hash_table_insert (set, g_strdup (names_get_original (story->names, object)), NULL);
}

/* Of a copy that make-unique has put in the original's place. Baking then removes one. */
static void note_copy (Names *names, const DioObject *original, const DioObject *copy) {
  g_hash_table_insert (names->originals, g_strdup (dio_object_get_id (copy)),
                       g_strdup (names_get_original (names, original)));
  const gboolean is_entity = dio_object_get_role (original) == DIO_ROLE_ENTITY;
  const guint length =
      is_entity ? dio_template_get_n_components (original) : dio_object_get_n_embedded (original);
  for (guint i = 0, j = 0; i < length; i++) {
    const DioObject *part = is_entity ? dio_template_get_component (original, i)
                                      : dio_object_get_embedded (original, i);
    if (j < dio_object_get_n_embedded (copy) &&
        dio_object_get_type (part) == dio_object_get_type (dio_object_get_embedded (copy, j)))
      note_copy (names, part, dio_object_get_embedded (copy, j++));
  }
}

/* Reads the templates anew, and makes instances for gaps and for what was appended. */
static void catch_up (Story *story, Instance *instance, DioObject *template) {
  g_autoptr (DioObject) before = instance->template;
  if (before != NULL && before != template) {
    note_copy (story->names, before, template);
    note (story->duplicated, story, before);
  }
  instance->template = dio_object_ref (template);
  g_assert_cmpuint (instance->children->len, <=, dio_template_get_n_children (template));
  for (guint position = 0, i = 0; position < dio_template_get_n_children (template); position++) {
    if (dio_template_drops_child (template, position))
      continue;
    if (i == instance->children->len)
      g_ptr_array_add (instance->children, NULL);
    if (instance->children->pdata[i] == NULL)
      instance->children->pdata[i] = instance_new (story);
    Instance *child = instance->children->pdata[i++];
    child->parent = instance;
    child->position = position;
    catch_up (story, child, dio_template_get_child (template, position));
  }
}

Story *story_new (const DioDocument *base, Names *names, const char *prefix) {
  Story *story = g_new (Story, 1);
  *story = (Story){
    .document = branch_new (base),
    .names = names,
    .prefix = g_strdup (prefix),
    .operations = g_ptr_array_new_with_free_func (g_free),
    .relisted = new_table (),
    .taken = new_table (),
    .given = new_table (),
    .duplicated = new_table (),
    .written = new_table (),
    .handed_on = new_table (),
    .moved = new_table (),
    .replacements = new_table (),
    .switched = new_table (),
    .varied = g_hash_table_new (NULL, NULL),
    .transfers = g_array_new (FALSE, FALSE, sizeof (Transfer)),
    .old = new_table (),
  };
  g_autoptr (GPtrArray) objects = dio_document_list_objects (story->document);
  for (guint i = 0; i < objects->len; i++) {
    g_autoptr (DioOverride) override = dio_override_new (objects->pdata[i]);
    if (override == NULL || override->component == NULL)
      g_hash_table_insert (story->old, g_strdup (dio_object_get_id (objects->pdata[i])), NULL);
  }
  story->root = instance_new (story);
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (story->document);
  catch_up (story, story->root, scenes->pdata[0]);
  return story;
}

void story_free (Story *story) {
  instance_free (story->root);
  g_hash_table_unref (story->relisted);
  g_hash_table_unref (story->taken);
  g_hash_table_unref (story->given);
  g_hash_table_unref (story->duplicated);
  g_hash_table_unref (story->written);
  g_hash_table_unref (story->handed_on);
  g_hash_table_unref (story->moved);
  g_hash_table_unref (story->replacements);
  g_hash_table_unref (story->varied);
  g_hash_table_unref (story->switched);
  for (guint i = 0; i < story->transfers->len; i++)
    g_free (g_array_index (story->transfers, Transfer, i).component);
  g_array_unref (story->transfers);
  g_hash_table_unref (story->old);
  g_ptr_array_unref (story->operations);
  g_free (story->prefix);
  dio_document_unref (story->document);
  g_free (story);
}

void story_mark (Story *story) {
  g_autoptr (GPtrArray) instances = instance_list (story->root);
  for (guint i = 1; i < instances->len; i++) {
    g_autoptr (DioPlace) place = instance_get_place (instances->pdata[i]);
    g_autoptr (DioValue) mark = dio_value_new_float ((float) i);
    DioObject *transform =
        dio_template_find_component (dio_place_get_object (place), "nap::TransformComponent");
    if (transform == NULL)
      transform = dio_edit_add_component (dio_place_get_object (place), "nap::TransformComponent",
                                          NULL, NULL);
    g_assert_true (dio_edit_set (&(DioSubject){ transform, place, DIO_SCOPE_INSTANCE },
                                 "Properties/Translate/z", mark, NULL));
  }
}

/* One attempt at an operation. */
typedef struct {
  Story *story;
  GRand *random;
  const char *kind;
  GPtrArray *instances; /* The root first. */
  GPtrArray *texts;     /* Owns what is made up on the way. */
  const char *name;     /* A new ID. */
} Turn;

static guint roll (const Turn *turn, guint n) {
  return (guint) g_rand_int_range (turn->random, 0, (gint32) n);
}

static const char *keep (const Turn *turn, char *text) {
  g_ptr_array_add (turn->texts, text);
  return text;
}

G_GNUC_PRINTF (2, 3)
static gboolean run (const Turn *turn, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  const char *words = keep (turn, g_strdup_vprintf (format, arguments));
  va_end (arguments);
  const char *script = keep (turn, g_strjoin (" ", turn->kind, words, NULL));
  if (!branch_try (turn->story->document, script, NULL))
    return FALSE;
  g_ptr_array_add (turn->story->operations, g_strdup (script));
  return TRUE;
}

static Instance *pick_instance (const Turn *turn, gboolean or_root) {
  return turn->instances->pdata[!or_root + roll (turn, turn->instances->len - !or_root)];
}

static const char *get_path (const Turn *turn, const Instance *instance) {
  g_autoptr (DioPlace) place = instance_get_place (instance);
  return keep (turn, dio_place_to_string (place));
}

#define ROLE(name) (1U << DIO_ROLE_##name)

static DioObject *pick_object (const Turn *turn, guint roles, const char *type_name) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (turn->story->document);
  for (guint i = objects->len; i-- > 0;)
    if ((roles & 1U << dio_object_get_role (objects->pdata[i])) == 0 ||
        dio_template_is_unnamed (objects->pdata[i]) ||
        (type_name != NULL && !dio_object_is_a (objects->pdata[i], type_name)))
      g_ptr_array_remove_index (objects, i);
  return objects->len > 0 ? objects->pdata[roll (turn, objects->len)] : NULL;
}

static DioObject *pick_component (const Turn *turn, const Instance *instance) {
  const guint length = dio_template_get_n_components (instance->template);
  return length > 0 ? dio_template_get_component (instance->template, roll (turn, length)) : NULL;
}

/* A number property, and in `value` a value for it. NULL if the type is not one of those known. */
static const char *pick_number (const Turn *turn, const DioObject *object, guint *value) {
  static const char *const axes[] = { "Properties/Translate/x", "Properties/Translate/y" };
  *value = 1 + roll (turn, 900);
  return object == NULL                                        ? NULL
         : dio_object_is_a (object, "nap::TransformComponent") ? axes[roll (turn, 2)]
         : dio_object_is_a (object, "test::Probe")             ? "Value"
         : dio_object_is_a (object, "test::Thing")             ? "Size"
                                                               : NULL;
}

static void note_written (const Turn *turn, const DioObject *component, const char *property) {
  const char *original = names_get_original (turn->story->names, component);
  g_hash_table_insert (turn->story->written, g_strjoin (" ", original, property, NULL),
                       g_strdup (turn->kind));
  g_hash_table_insert (turn->story->written, g_strjoin (" ", original, property, turn->kind, NULL),
                       NULL);
}

static gboolean write_to (const Turn *turn, const Instance *instance, const DioObject *component,
                          const char *property, const char *value) {
  if (!run (turn, "%s/%s %s %s", get_path (turn, instance), dio_object_get_id (component), property,
            value))
    return FALSE;
  note_written (turn, component, property);
  return TRUE;
}

static gboolean try_set (const Turn *turn) {
  const DioObject *object = pick_object (turn, ROLE (COMPONENT) | ROLE (RESOURCE), NULL);
  guint value = 0;
  const char *property = pick_number (turn, object, &value);
  return property != NULL && run (turn, "%s %s %u", dio_object_get_id (object), property, value);
}

static gboolean try_override (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *component = pick_component (turn, instance);
  guint value = 0;
  const char *property = pick_number (turn, component, &value);
  return property != NULL &&
         write_to (turn, instance, component, property, keep (turn, g_strdup_printf ("%u", value)));
}

static void list_overridden (const DioField *field, GPtrArray *fields) {
  if (g_str_equal (field->path, "Numbers"))
    return;
  if (field->overridden && (field->children->len == 0 || field->is_array))
    g_ptr_array_add (fields, (gpointer) field);
  for (guint i = 0; i < field->children->len && !field->is_array; i++)
    list_overridden (field->children->pdata[i], fields);
}

/* Whether the override of this field is the last copy of one that a repair took from a template. */
static gboolean is_last_copy (const Turn *turn, const DioObject *component, const DioField *field) {
  const char *key = keep (
      turn, g_strjoin (" ", names_get_original (turn->story->names, component), field->path, NULL));
  guint n_copies = 0;
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (turn->story->document);
  for (guint i = 0; i < overrides->len; i++) {
    const DioOverride *it = overrides->pdata[i];
    n_copies += it->component == component && g_str_equal (it->property, field->path) &&
                dio_value_equal (it->value, field->value);
  }
  return n_copies == 1 && g_hash_table_contains (turn->story->handed_on, key);
}

static gboolean try_revert_or_apply (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *component = pick_component (turn, instance);
  g_autoptr (DioPlace) place = instance_get_place (instance);
  g_autoptr (DioField) fields = component != NULL ? dio_field_new (component, place) : NULL;
  g_autoptr (GPtrArray) overridden = g_ptr_array_new ();
  if (fields != NULL)
    list_overridden (fields, overridden);
  if (overridden->len == 0)
    return FALSE;
  const DioField *field = overridden->pdata[roll (turn, overridden->len)];
  const gboolean is_templates = dio_object_get_role (field->overridden_by) == DIO_ROLE_ENTITY ||
                                is_last_copy (turn, component, field);
  if (!write_to (turn, instance, component, field->path, ""))
    return FALSE;
  /* The revert has changed a template, which happens to have one instance, or leaves the file that
   * such a change does. */
  Turn removal = *turn;
  removal.kind = "remove-override";
  if (is_templates && g_str_equal (turn->kind, "revert"))
    note_written (&removal, component, field->path);
  return TRUE;
}

static gboolean try_link (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE), *target = pick_instance (turn, FALSE);
  const DioObject *probe = dio_template_find_component (instance->template, "test::Probe"),
                  *component = pick_component (turn, target),
                  *thing = pick_object (turn, ROLE (RESOURCE), "test::Thing");
  const char *path = get_path (turn, target);
  const guint choice = roll (turn, 6);
  if (probe == NULL || component == NULL || thing == NULL)
    return FALSE;
  if (choice < 3)
    return write_to (turn, instance, probe, choice == 0 ? "Entities" : "Entity", path);
  return choice == 3
             ? write_to (turn, instance, probe, "Thing", dio_object_get_id (thing))
             : write_to (turn, instance, probe, "Target",
                         keep (turn, g_strjoin ("/", path, dio_object_get_id (component), NULL)));
}

static gboolean try_create (const Turn *turn) {
  return run (turn, "%s %s", roll (turn, 2) == 0 ? "nap::Entity" : "test::Thing", turn->name);
}

static gboolean try_add_component (const Turn *turn) {
  const DioObject *entity = pick_object (turn, ROLE (ENTITY), NULL);
  return entity != NULL && run (turn, "%s test::Probe %s", dio_object_get_id (entity), turn->name);
}

#define ANY_OBJECT (ROLE (ENTITY) | ROLE (COMPONENT) | ROLE (RESOURCE) | ROLE (GROUP))

static gboolean try_rename (const Turn *turn) {
  const DioObject *object = pick_object (turn, ANY_OBJECT, NULL);
  const char *first = keep (turn, g_strdup (names_get_first (turn->story->names, object)));
  if (!run (turn, "%s %s", dio_object_get_id (object), turn->name))
    return FALSE;
  g_hash_table_insert (turn->story->names->first_ids, g_strdup (turn->name), g_strdup (first));
  return TRUE;
}

static gboolean try_duplicate (const Turn *turn) {
  const DioObject *object = pick_object (turn, ANY_OBJECT, NULL);
  note (turn->story->duplicated, turn->story, object);
  return run (turn, "%s %s", dio_object_get_id (object), turn->name);
}

static gboolean try_group (const Turn *turn) {
  const DioObject *object = pick_object (turn, ANY_OBJECT, NULL),
                  *group = pick_object (turn, ROLE (GROUP), NULL);
  return run (turn, "%s %s", dio_object_get_id (object),
              group != NULL && roll (turn, 3) > 0 ? dio_object_get_id (group) : "/");
}

/* The children of each instance of a template, which are about to change. */
static GPtrArray *list_lists (const Turn *turn, const DioObject *template) {
  note (turn->story->relisted, turn->story, template);
  GPtrArray *lists = g_ptr_array_new ();
  for (guint i = 0; i < turn->instances->len && !turn->story->has_variants; i++)
    if (((Instance *) turn->instances->pdata[i])->template == template)
      g_ptr_array_add (lists, ((Instance *) turn->instances->pdata[i])->children);
  return lists;
}

static void insert_gap (const Turn *turn, const DioObject *parent, guint position) {
  g_autoptr (GPtrArray) lists = list_lists (turn, parent);
  for (guint i = 0; i < lists->len; i++)
    g_ptr_array_insert (lists->pdata[i], (gint) position, NULL);
}

static void remove_child (const Turn *turn, const DioObject *parent, guint position) {
  g_autoptr (GPtrArray) lists = list_lists (turn, parent);
  for (guint i = 0; i < lists->len; i++)
    g_ptr_array_remove_index (lists->pdata[i], position);
}

/* To remove one instance of a template and add another leaves the file that a move leaves, or the
 * one that there was. No merge could tell, so a story does only one of the two. */
static gboolean may_recount (const Turn *turn, const DioObject *template, gboolean grows) {
  Story *story = turn->story;
  if (g_hash_table_contains (grows ? story->taken : story->given,
                             names_get_original (story->names, template)))
    return FALSE;
  note (grows ? story->given : story->taken, story, template);
  return !grows || turn->instances->len < MOST_INSTANCES;
}

/* Likewise, if one of two equal instances is new and one has moved, only an override tells which.
 */
static gboolean may_displace (const Turn *turn, const Instance *instance) {
  return turn->story->is_marked || may_recount (turn, instance->template, FALSE);
}

static gboolean try_add_child (const Turn *turn) {
  const DioObject *parent = pick_object (turn, ROLE (ENTITY) | ROLE (SCENE), NULL),
                  *entity = pick_object (turn, ROLE (ENTITY), NULL);
  const guint position = roll (turn, dio_template_get_n_children (parent) + 1);
  if (entity == NULL || !may_recount (turn, entity, TRUE) ||
      !run (turn, "%s %s %u", dio_object_get_id (parent), dio_object_get_id (entity), position))
    return FALSE;
  insert_gap (turn, parent, position);
  return TRUE;
}

static gboolean try_repeat (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  if (!may_recount (turn, instance->template, TRUE) || !run (turn, "%s", get_path (turn, instance)))
    return FALSE;
  insert_gap (turn, instance->parent->template, get_position (instance) + 1);
  return TRUE;
}

/* To move an instance and remove its new parent leaves the file that a move to an equal parent
 * does, in which the instance lives on. */
static gboolean holds_lookalike (const Instance *instance) {
  for (guint i = 0; i < instance->children->len; i++) {
    const Instance *child = instance->children->pdata[i];
    if (child->has_lookalike || holds_lookalike (child))
      return TRUE;
  }
  return FALSE;
}

static gboolean remove_instance (const Turn *turn, const Instance *instance, const char *more) {
  if (holds_lookalike (instance) || !may_recount (turn, instance->template, FALSE) ||
      !run (turn, "%s %s", get_path (turn, instance), more))
    return FALSE;
  remove_child (turn, instance->parent->template, get_position (instance));
  return TRUE;
}

static gboolean try_remove (const Turn *turn) {
  return remove_instance (turn, pick_instance (turn, FALSE), "");
}

static gboolean try_replace_instance (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE), *other = pick_instance (turn, FALSE);
  /* Without overrides, to replace one by its equal sibling leaves the file that removing that does.
   */
  const gboolean is_plain =
      turn->story->is_marked || other->parent->template != instance->parent->template;
  const DioObject *template = instance->template;
  if (other == instance || other->template != template || !is_plain ||
      !remove_instance (turn, instance, get_path (turn, other)))
    return FALSE;
  note (turn->story->replacements, turn->story, template);
  return TRUE;
}

/* To delete an object after copying it, or to put another like it in its place, is a rename. */
static gboolean may_delete (const Turn *turn, const DioObject *object) {
  const DioObject *owner = dio_object_get_owner (object);
  return !g_hash_table_contains (turn->story->duplicated,
                                 names_get_original (turn->story->names, object)) &&
         (owner == NULL || !dio_object_is_a (owner, "test::Probe") ||
          may_recount (turn, owner, FALSE));
}

static gboolean try_delete (const Turn *turn) {
  g_autoptr (DioObject) object = dio_object_ref (pick_object (turn, ANY_OBJECT, NULL));
  g_autoptr (GPtrArray) uses = dio_object_list_uses (object);
  const gboolean is_transform = dio_object_is_a (object, "nap::TransformComponent");
  if (!may_delete (turn, object) || !run (turn, "%s", dio_object_get_id (object)))
    return FALSE;
  turn->story->has_deleted_transform |= is_transform;
  for (guint i = 0; i < uses->len; i++)
    if (((DioUse *) uses->pdata[i])->kind == DIO_USE_CHILD)
      note (turn->story->relisted, turn->story, ((DioUse *) uses->pdata[i])->object);
  for (guint i = turn->instances->len; i-- > 1 && !turn->story->has_variants;) {
    Instance *instance = turn->instances->pdata[i];
    if (!dio_object_is_alive (instance->template))
      g_ptr_array_remove (instance->parent->children, instance);
  }
  return TRUE;
}

static gboolean try_reorder (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const guint from = get_position (instance), to = roll (turn, instance->parent->children->len);
  if (from == to || !run (turn, "%s %u", get_path (turn, instance), to))
    return FALSE;
  g_autoptr (GPtrArray) lists = list_lists (turn, instance->parent->template);
  for (guint i = 0; i < lists->len; i++)
    g_ptr_array_insert (lists->pdata[i], (gint) to,
                        g_ptr_array_steal_index (lists->pdata[i], from));
  return TRUE;
}

/* A move or a lift adds a transform. In the place of a deleted one, that reads as a rename. */
static gboolean may_pose (const Turn *turn, const Instance *instance) {
  return !turn->story->has_deleted_transform ||
         dio_template_find_component (instance->template, "nap::TransformComponent") != NULL;
}

static gboolean contains (const Instance *outer, const Instance *instance) {
  return instance != NULL && (instance == outer || contains (outer, instance->parent));
}

/* What is to `other` as `instance` is to `anchor`. */
static Instance *find_analogue (const Instance *instance, const Instance *anchor, Instance *other) {
  return instance == anchor ? other
                            : find_analogue (instance->parent, anchor, other)
                                  ->children->pdata[get_position (instance)];
}

/* It happens in each instance of the nearest template around both ends. Other instances of the old
 * parent lose a child, and other instances of the new one gain one. */
static gboolean try_move (const Turn *turn) {
  const Instance *from = pick_instance (turn, FALSE), *to = pick_instance (turn, TRUE);
  const Instance *anchor = from->parent;
  while (!contains (anchor, to))
    anchor = anchor->parent;
  /* Only an override tells which of the old parent's instances has given up its child. */
  const gboolean is_plain = dio_template_count_instances (from->parent->template) <=
                            MAX (dio_template_count_instances (anchor->template), 1);
  if (from->parent->template == to->template ||
      !((is_plain && !turn->story->has_variants) || turn->story->is_marked) ||
      !may_displace (turn, from) || !may_pose (turn, from) ||
      !run (turn, "%s %s", get_path (turn, from), get_path (turn, to)))
    return FALSE;
  if (turn->story->has_variants) {
    note (turn->story->relisted, turn->story, from->parent->template);
    note (turn->story->relisted, turn->story, to->template);
    return TRUE;
  }
  g_autoptr (GPtrArray) ends = g_ptr_array_new ();
  for (guint i = 0; i < turn->instances->len; i++) {
    Instance *other = turn->instances->pdata[i];
    if (other->template != anchor->template)
      continue;
    g_ptr_array_add (ends, find_analogue (from, anchor, other));
    g_ptr_array_add (ends, find_analogue (to, anchor, other));
  }
  const guint position = get_position (from), last = to->children->len;
  insert_gap (turn, to->template, last);
  const gboolean makes_more = dio_template_count_instances (to->template) > ends->len / 2;
  for (guint i = 0; i < ends->len; i += 2) {
    Instance *moved = ends->pdata[i];
    moved->has_lookalike |= makes_more && !turn->story->is_marked;
    ((Instance *) ends->pdata[i + 1])->children->pdata[last] =
        g_steal_pointer (&moved->parent->children->pdata[position]);
  }
  remove_child (turn, from->parent->template, position);
  return TRUE;
}

static gboolean may_make_unique (const Turn *turn, const Instance *instance) {
  return instance->parent == NULL ||
         (may_displace (turn, instance) && may_make_unique (turn, instance->parent));
}

static gboolean try_make_unique (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  return may_make_unique (turn, instance) &&
         run (turn, "%s %s", get_path (turn, instance), turn->name);
}

static void wrap (const Turn *turn, const Instance *first, guint length) {
  const guint position = get_position (first);
  g_autoptr (GPtrArray) lists = list_lists (turn, first->parent->template);
  for (guint i = 0; i < lists->len; i++) {
    Instance *wrapper = instance_new (turn->story);
    for (guint j = 0; j < length; j++)
      g_ptr_array_add (wrapper->children, g_ptr_array_steal_index (lists->pdata[i], position));
    g_ptr_array_insert (lists->pdata[i], (gint) position, wrapper);
  }
}

static gboolean try_make_template (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  if (!may_displace (turn, instance) || !run (turn, "%s %s", get_path (turn, instance), turn->name))
    return FALSE;
  wrap (turn, instance, 1);
  return TRUE;
}

static gboolean try_wrap_two (const Turn *turn) {
  const Instance *second = pick_instance (turn, FALSE);
  const guint position = get_position (second);
  const Instance *first = position > 0 ? second->parent->children->pdata[position - 1] : NULL;
  if (first == NULL || !may_displace (turn, first) || !may_displace (turn, second) ||
      !run (turn, "%s %s %s", get_path (turn, first), get_path (turn, second), turn->name))
    return FALSE;
  wrap (turn, first, 2);
  return TRUE;
}

static gboolean try_bake (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  if (dio_template_find_component (instance->template, DIO_AGENT_GROUP_TYPE_NAME) == NULL ||
      !may_make_unique (turn, instance) || !run (turn, "%s", get_path (turn, instance)))
    return FALSE;
  note (turn->story->relisted, turn->story, instance->template);
  return TRUE;
}

static gboolean try_make (const Turn *turn) {
  static const char *const recipes[] = { "box", "point-light", "trigger", "empty" };
  return run (turn, "%s %s", recipes[roll (turn, G_N_ELEMENTS (recipes))], turn->name);
}

static gboolean try_change_marker (const Turn *turn) {
  return roll (turn, 4) == 0 && run (turn, "%s", "");
}

static gboolean try_paste (const Turn *turn) {
  Instance *from = pick_instance (turn, FALSE), *to = pick_instance (turn, TRUE);
  if (turn->instances->len >= MOST_INSTANCES ||
      !run (turn, "%s %s", get_path (turn, from), get_path (turn, to)))
    return FALSE;
  g_autoptr (GPtrArray) copied = instance_list (from);
  for (guint i = 0; i < copied->len; i++)
    note (turn->story->duplicated, turn->story, ((Instance *) copied->pdata[i])->template);
  note (turn->story->relisted, turn->story, to->template);
  return TRUE;
}

static gboolean try_paste_object (const Turn *turn) {
  const DioObject *object = pick_object (turn, ROLE (COMPONENT) | ROLE (RESOURCE),
                                         roll (turn, 3) > 0 ? "test::Probe" : "test::Thing");
  if (object == NULL)
    return FALSE;
  note (turn->story->duplicated, turn->story, object);
  return run (turn, "%s %s", dio_object_get_id (object),
              get_path (turn, pick_instance (turn, FALSE)));
}

static DioObject *pick_probe (const Turn *turn) {
  return pick_object (turn, ROLE (COMPONENT), "test::Probe");
}

static Instance *find_first (Instance *outer, const DioObject *template) {
  Instance *found = outer->template == template ? outer : NULL;
  for (guint i = 0; found == NULL && i < outer->children->len; i++)
    found = find_first (outer->children->pdata[i], template);
  return found;
}

/* It goes from the first instance of its entity to the nearest of the other, and likewise in each
 * instance of the template around those two. */
static void note_transfers (const Turn *turn, const char *component, const DioObject *old,
                            const DioObject *new) {
  Instance *from = find_first (turn->story->root, old), *anchor = from, *to = NULL;
  while (anchor != NULL && (to = find_first (anchor, new)) == NULL)
    anchor = anchor->parent;
  for (guint i = 0; to != NULL && i < turn->instances->len; i++) {
    Instance *other = turn->instances->pdata[i];
    if (other->template != anchor->template)
      continue;
    const Transfer transfer = { g_strdup (component), find_analogue (from, anchor, other)->mark,
                                find_analogue (to, anchor, other)->mark };
    g_array_append_val (turn->story->transfers, transfer);
  }
}

static gboolean try_move_component (const Turn *turn) {
  const DioObject *probe = pick_probe (turn), *entity = pick_object (turn, ROLE (ENTITY), NULL);
  if (probe == NULL || dio_object_get_owner (probe) == entity || turn->story->has_variants)
    return FALSE;
  const char *original = keep (turn, g_strdup (names_get_original (turn->story->names, probe)));
  /* The verdict knows the components of an instance by their originals. */
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (g_str_equal (
            names_get_original (turn->story->names, dio_template_get_component (entity, i)),
            original))
      return FALSE;
  const DioObject *old = dio_object_get_owner (probe);
  if (!run (turn, "%s %s", dio_object_get_id (probe), dio_object_get_id (entity)))
    return FALSE;
  note_transfers (turn, original, old, entity);
  g_hash_table_insert (turn->story->moved, g_strdup (original), NULL);
  return TRUE;
}

static gboolean try_reorder_component (const Turn *turn) {
  const DioObject *entity = pick_instance (turn, FALSE)->template;
  const guint length = dio_template_get_n_components (entity);
  const guint from = roll (turn, MAX (length, 1)), to = roll (turn, MAX (length, 1));
  return from != to &&
         run (turn, "%s %u", dio_object_get_id (dio_template_get_component (entity, from)), to);
}

static gboolean try_new_group (const Turn *turn) {
  return run (turn, "%s %s", dio_object_get_id (pick_object (turn, ANY_OBJECT, NULL)), turn->name);
}

static gboolean try_replace (const Turn *turn) {
  const DioObject *object = pick_object (turn, ROLE (RESOURCE), "test::Thing"),
                  *other = pick_object (turn, ROLE (RESOURCE), "test::Thing");
  /* With a new one as the replacement, it would be a rename. */
  return object != other && may_delete (turn, object) &&
         g_hash_table_contains (turn->story->old, names_get_first (turn->story->names, other)) &&
         run (turn, "%s %s", dio_object_get_id (object), dio_object_get_id (other));
}

static gboolean try_embed (const Turn *turn) {
  const DioObject *probe = pick_probe (turn);
  const gboolean is_empty = probe != NULL && dio_object_get_n_embedded (probe) == 0;
  return probe != NULL &&
         (is_empty ? may_recount (turn, probe, TRUE)
                   : may_delete (turn, dio_object_get_embedded (probe, 0))) &&
         run (turn, "%s Part %s", dio_object_get_id (probe), is_empty ? "test::Thing" : "-");
}

static guint count_numbers (const DioObject *probe) {
  g_autoptr (DioField) root = probe != NULL ? dio_field_new (probe, NULL) : NULL;
  const DioField *numbers = root != NULL ? dio_field_find (root, "Numbers") : NULL;
  return numbers != NULL ? numbers->children->len : 0;
}

/* Each item gets a value of its own, by which the verdict knows it. */
static gboolean try_insert_item (const Turn *turn) {
  const DioObject *probe = pick_probe (turn);
  const guint position = roll (turn, count_numbers (probe) + 1);
  return probe != NULL && may_recount (turn, probe, TRUE) &&
         run (turn, "%s Numbers %u set %s Numbers/%u %u", dio_object_get_id (probe), position,
              dio_object_get_id (probe), position, 1000 + roll (turn, 900000));
}

static gboolean try_remove_item (const Turn *turn) {
  const DioObject *probe = pick_probe (turn);
  const guint length = count_numbers (probe);
  return length > 0 && may_recount (turn, probe, FALSE) &&
         run (turn, "%s Numbers %u", dio_object_get_id (probe), roll (turn, length));
}

static gboolean try_move_item (const Turn *turn) {
  const DioObject *probe = pick_probe (turn);
  const guint length = MAX (count_numbers (probe), 1);
  const guint from = roll (turn, length), to = roll (turn, length);
  return from != to && run (turn, "%s Numbers %u %u", dio_object_get_id (probe), from, to);
}

static gboolean try_override_item (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *probe = dio_template_find_component (instance->template, "test::Probe");
  const guint length = count_numbers (probe);
  const char *path = keep (turn, g_strdup_printf ("Numbers/%u", roll (turn, MAX (length, 1))));
  return length > 0 && write_to (turn, instance, probe, path,
                                 keep (turn, g_strdup_printf ("%u", 3 + roll (turn, 900))));
}

static gboolean try_unlink (const Turn *turn) {
  static const char *const properties[] = { "Target", "Entity", "Thing" };
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *probe = dio_template_find_component (instance->template, "test::Probe");
  return probe != NULL && write_to (turn, instance, probe, properties[roll (turn, 3)], "");
}

static gboolean try_lift (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  if (!may_pose (turn, instance) ||
      !run (turn, "%s %u", get_path (turn, instance), 1 + roll (turn, 900)))
    return FALSE;
  note_written (turn, dio_template_find_component (instance->template, "nap::TransformComponent"),
                "Properties/Translate/y");
  return TRUE;
}

static gboolean try_remove_override (const Turn *turn) {
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (turn->story->document);
  const DioOverride *it = overrides->len > 0 ? overrides->pdata[roll (turn, overrides->len)] : NULL;
  if (it == NULL || !run (turn, "%s", dio_object_get_id (it->value_object)))
    return FALSE;
  static const char *const axes[] = { "", "/x", "/y", "/z" };
  for (gsize i = 0; it->component != NULL && i < G_N_ELEMENTS (axes); i++)
    note_written (turn, it->component, keep (turn, g_strconcat (it->property, axes[i], NULL)));
  return TRUE;
}

/* Only orphans: to retarget another override to an equal sibling may read as a swap of the two. */
static gboolean try_retarget (const Turn *turn) {
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (turn->story->document);
  const DioOverride *it = overrides->len > 0 ? overrides->pdata[0] : NULL;
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *component = pick_component (turn, instance);
  if (it == NULL || it->component != NULL || component == NULL ||
      !g_hash_table_contains (turn->story->old, dio_object_get_id (it->value_object)) ||
      !run (turn, "%s %s/%s", dio_object_get_id (it->value_object), get_path (turn, instance),
            dio_object_get_id (component)))
    return FALSE;
  note_written (turn, component, it->property);
  return TRUE;
}

static gboolean try_bind (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *component = pick_component (turn, instance);
  guint value = 0;
  const char *property = pick_number (turn, component, &value);
  if (property == NULL || !run (turn, "%s/%s %s /fader%u", get_path (turn, instance),
                                dio_object_get_id (component), property, value))
    return FALSE;
  note (turn->story->relisted, turn->story, turn->story->root->template);
  return TRUE;
}

static gboolean try_import (const Turn *turn) {
  return run (turn, "%s.obj", roll (turn, 2) == 0 ? "hut" : "shed");
}

static gboolean try_move_file (const Turn *turn) {
  const DioObject *thing = pick_object (turn, ROLE (RESOURCE), "test::Thing");
  g_autoptr (DioValue) value = thing != NULL ? dio_object_read (thing) : NULL;
  const char *path =
      thing != NULL ? dio_value_get_string (dio_value_get_member (value, "File")) : NULL;
  return path != NULL && *path != '\0' &&
         run (turn, "%s %s.txt", keep (turn, g_path_get_basename (path)), turn->name);
}

static gboolean try_repair (const Turn *turn) {
  const DioObject *object = pick_object (turn, ANY_OBJECT, NULL);
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (turn->story->document);
  if (!run (turn, "%s", dio_object_get_id (object)))
    return FALSE;
  for (guint i = 0; i < overrides->len; i++) {
    const DioOverride *it = overrides->pdata[i];
    if (it->holder == object && it->component != NULL)
      g_hash_table_insert (turn->story->handed_on,
                           g_strjoin (" ", names_get_original (turn->story->names, it->component),
                                      it->property, NULL),
                           NULL);
  }
  return TRUE;
}

static gboolean try_undo (const Turn *turn) {
  return run (turn, "%s undo redo undo", dio_object_get_id (pick_object (turn, ANY_OBJECT, NULL)));
}

static gboolean try_variant (const Turn *turn) {
  const DioObject *base = pick_object (turn, ROLE (ENTITY), NULL);
  if (base == NULL || roll (turn, 3) == 0)
    return base != NULL && run (turn, "%s %s", dio_object_get_id (base), turn->name);
  if (!may_recount (turn, base, TRUE) ||
      !run (turn, "%s %s add-child %s %s end", dio_object_get_id (base), turn->name,
            dio_object_get_id (turn->story->root->template), turn->name))
    return FALSE;
  note (turn->story->relisted, turn->story, turn->story->root->template);
  return TRUE;
}

static gboolean vary (const Turn *turn, const Instance *instance, const char *words) {
  if (!run (turn, "%s %s", get_path (turn, instance), words))
    return FALSE;
  /* What is kept inside a template outlives the instance. */
  if (!g_str_has_suffix (turn->kind, "-inside"))
    g_hash_table_add (turn->story->varied, GUINT_TO_POINTER (instance->mark));
  return TRUE;
}

static gboolean try_name (const Turn *turn) {
  return vary (turn, pick_instance (turn, FALSE), turn->name);
}

static gboolean try_add_own_component (const Turn *turn) {
  return vary (turn, pick_instance (turn, FALSE),
               keep (turn, g_strconcat ("test::Probe ", turn->name, NULL)));
}

static gboolean try_add_own_child (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *entity = pick_object (turn, ROLE (ENTITY), NULL);
  note (turn->story->relisted, turn->story, instance->template);
  return may_recount (turn, entity, TRUE) && vary (turn, instance, dio_object_get_id (entity));
}

static gboolean try_remove_own_component (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *component = pick_component (turn, instance);
  const gboolean is_transform =
      component != NULL && dio_object_is_a (component, "nap::TransformComponent");
  /* A transform holds the instance's mark. */
  return component != NULL && !is_transform && may_delete (turn, component) &&
         run (turn, "%s/%s", get_path (turn, instance), dio_object_get_id (component));
}

/* NULL if none has differences. */
static const Instance *pick_varied (const Turn *turn) {
  const guint first = roll (turn, turn->instances->len);
  for (guint i = 0; i < turn->instances->len; i++) {
    const Instance *instance = turn->instances->pdata[(first + i) % turn->instances->len];
    if (dio_template_is_unnamed (instance->template))
      return instance;
  }
  return NULL;
}

static gboolean try_revert_own (const Turn *turn) {
  const Instance *instance = pick_varied (turn);
  g_autoptr (GArray) variations =
      instance != NULL ? dio_template_list_variations (instance->template) : NULL;
  for (guint i = 0; variations != NULL && i < variations->len; i++) {
    const DioVariation *it = &g_array_index (variations, DioVariation, i);
    if (it->kind >= DIO_VARIATION_ADDED_CHILD && it->object != NULL &&
        !may_recount (turn, it->object, it->kind == DIO_VARIATION_DROPPED_CHILD))
      return FALSE;
  }
  if (instance != NULL)
    note (turn->story->relisted, turn->story, instance->template);
  return instance != NULL && run (turn, "%s", get_path (turn, instance));
}

/* What goes into another template is a moved component. */
static void note_own_components (const Turn *turn, const DioObject *template) {
  for (guint i = 0; i < dio_template_get_n_components (template); i++)
    if (dio_template_is_unnamed (dio_object_get_owner (dio_template_get_component (template, i))))
      note (turn->story->moved, turn->story, dio_template_get_component (template, i));
}

static gboolean try_apply_own (const Turn *turn) {
  const Instance *instance = pick_varied (turn);
  if (instance == NULL)
    return FALSE;
  const Instance *into =
      instance->parent->parent != NULL && roll (turn, 2) == 0 ? instance->parent : instance;
  note (turn->story->relisted, turn->story, instance->template);
  note_own_components (turn, instance->template);
  g_hash_table_remove (turn->story->varied, GUINT_TO_POINTER (instance->mark));
  return run (turn, "%s %s", get_path (turn, instance),
              dio_object_get_id (dio_template_get_named (into->template)));
}

static gboolean try_keep_as_variant (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  return may_displace (turn, instance) &&
         run (turn, "%s %s", get_path (turn, instance), turn->name);
}

/* Mostly to another of its family. */
static gboolean try_switch (const Turn *turn) {
  const Instance *instance = pick_instance (turn, FALSE);
  const DioObject *entity = pick_object (turn, ROLE (ENTITY), NULL);
  const Names *names = turn->story->names;
  const gboolean is_akin = g_str_equal (names_get_original (names, entity),
                                        names_get_original (names, instance->template));
  if (entity == dio_template_get_named (instance->template) ||
      (is_akin ? !may_displace (turn, instance)
               : roll (turn, 12) > 0 || !may_recount (turn, instance->template, FALSE) ||
                     !may_recount (turn, entity, TRUE)))
    return FALSE;
  note (turn->story->relisted, turn->story, instance->parent->template);
  if (!is_akin)
    note (turn->story->switched, turn->story, entity);
  return run (turn, "%s %s", get_path (turn, instance), dio_object_get_id (entity));
}

typedef struct {
  const char *name;
  gboolean (*attempt) (const Turn *turn);
  gboolean is_frequent; /* What changes the hierarchy or depends on it is drawn twice as often. */
} Kind;

/* The first two need no instance. */
static const Kind kinds[] = {
  { "create", try_create },
  { "add-child", try_add_child, TRUE },
  { "set", try_set },
  { "override", try_override, TRUE },
  { "revert", try_revert_or_apply },
  { "apply", try_revert_or_apply },
  { "link", try_link, TRUE },
  { "add-component", try_add_component },
  { "rename", try_rename, TRUE },
  { "group", try_group },
  { "duplicate", try_duplicate },
  { "repeat", try_repeat, TRUE },
  { "remove", try_remove, TRUE },
  { "delete", try_delete, TRUE },
  { "reorder", try_reorder, TRUE },
  { "move", try_move, TRUE },
  { "make-unique", try_make_unique, TRUE },
  { "make-template", try_make_template, TRUE },
  { "bake", try_bake },
  { "make", try_make },
  { "leave-nap", try_change_marker },
  { "return-to-nap", try_change_marker },
  { "paste", try_paste, TRUE },
  { "paste-object", try_paste_object },
  { "move-component", try_move_component, TRUE },
  { "reorder-component", try_reorder_component },
  { "new-group", try_new_group },
  { "replace", try_replace },
  { "replace-instance", try_replace_instance },
  { "wrap-two", try_wrap_two, TRUE },
  { "embed", try_embed },
  { "insert-item", try_insert_item },
  { "remove-item", try_remove_item },
  { "move-item", try_move_item },
  { "override", try_override_item },
  { "unlink", try_unlink },
  { "lift", try_lift },
  { "apply-to-parent", try_revert_or_apply },
  { "remove-override", try_remove_override },
  { "retarget", try_retarget },
  { "bind", try_bind },
  { "import", try_import },
  { "move-own-file", try_move_file },
  { "repair", try_repair },
  { "delete", try_undo },
};

static const Kind variant_kinds[] = {
  { "variant", try_variant },
  { "name", try_name, TRUE },
  { "name-inside", try_name },
  { "add-child-inside", try_add_own_child },
  { "add-own-component", try_add_own_component, TRUE },
  { "add-own-child", try_add_own_child, TRUE },
  { "remove-own", try_remove, TRUE },
  { "remove-own", try_remove_own_component },
  { "revert-own", try_revert_own },
  { "apply-own", try_apply_own },
  { "keep-as-variant", try_keep_as_variant },
  { "switch", try_switch },
};

const guint story_n_kinds = G_N_ELEMENTS (kinds),
            story_n_variant_kinds = G_N_ELEMENTS (variant_kinds);

/* An instance before an operation. */
typedef struct {
  DioTrail *trail;
  guint mark;
  char *original;
  GPtrArray *components; /* Referenced. */
} Departure;

static void clear_departure (gpointer data) {
  Departure *departure = data;
  dio_trail_free (departure->trail);
  g_free (departure->original);
  g_ptr_array_unref (departure->components);
}

static GArray *list_departures (const Story *story, const GPtrArray *instances) {
  GArray *departures = g_array_new (FALSE, FALSE, sizeof (Departure));
  g_array_set_clear_func (departures, clear_departure);
  for (guint i = 1; i < instances->len; i++) {
    const Instance *instance = instances->pdata[i];
    g_autoptr (DioPlace) place = instance_get_place (instance);
    const Departure departure = { dio_trail_new (story->document, NULL, place), instance->mark,
                                  g_strdup (names_get_original (story->names, instance->template)),
                                  g_ptr_array_new_with_free_func (
                                      (GDestroyNotify) dio_object_unref) };
    for (guint j = 0; j < dio_template_get_n_components (instance->template); j++)
      g_ptr_array_add (departure.components,
                       dio_object_ref (dio_template_get_component (instance->template, j)));
    g_array_append_val (departures, departure);
  }
  return departures;
}

/* Its components are copies of those that the instance had, in their order. */
static void note_unique (Story *story, const Departure *departure, const DioObject *copy) {
  g_hash_table_insert (story->names->originals, g_strdup (dio_object_get_id (copy)),
                       g_strdup (departure->original));
  g_hash_table_insert (story->duplicated, g_strdup (departure->original), NULL);
  for (guint i = 0, j = 0; i < departure->components->len; i++) {
    const DioObject *component = departure->components->pdata[i];
    if (j < dio_template_get_n_components (copy) &&
        dio_object_get_type (component) ==
            dio_object_get_type (dio_template_get_component (copy, j)))
      note_copy (story->names, component, dio_template_get_component (copy, j++));
  }
}

/* Makes the instances anew. One that was switched to a template of another family is a new one. */
static void follow_trails (Story *story, const GArray *departures, gboolean makes_unique) {
  g_ptr_array_set_size (story->root->children, 0);
  catch_up (story, story->root, story->root->template);
  for (guint i = 0; i < departures->len; i++) {
    const Departure *departure = &g_array_index (departures, Departure, i);
    DioObject *none = NULL;
    g_autoptr (DioPlace) place = NULL;
    if (!dio_trail_follow (departure->trail, story->root->template, &none, &place))
      continue;
    Instance *instance = instance_find (story->root, place);
    if (!g_str_equal (names_get_original (story->names, instance->template), departure->original) &&
        makes_unique)
      note_unique (story, departure, dio_template_get_named (instance->template));
    if (g_str_equal (names_get_original (story->names, instance->template), departure->original))
      instance->mark = departure->mark;
  }
}

#define MOST_ATTEMPTS 8

guint story_continue (Story *story, GRand *random) {
  g_autofree char *name = g_strdup_printf ("%s%ux", story->prefix, story->operations->len);
  g_autoptr (GPtrArray) instances = instance_list (story->root);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) departures = story->has_variants ? list_departures (story, instances) : NULL;
  for (;;) {
    const gboolean varies = story->has_variants && instances->len > 1 && g_rand_boolean (random);
    const guint n_kinds = varies ? story_n_variant_kinds : (instances->len > 1 ? story_n_kinds : 2);
    const guint index = g_rand_int_range (random, 0, (gint32) n_kinds);
    const Kind *kind = varies ? &variant_kinds[index] : &kinds[index];
    if (!kind->is_frequent && g_rand_boolean (random))
      continue;
    const Turn turn = { story, random, kind->name, instances, texts, name };
    for (guint i = 0; i < MOST_ATTEMPTS; i++) {
      if (!kind->attempt (&turn))
        continue;
      if (departures != NULL)
        follow_trails (story, departures,
                       kind->attempt == try_make_unique || kind->attempt == try_bake);
      else
        catch_up (story, story->root, story->root->template);
      return varies ? story_n_kinds + index : index;
    }
  }
}
