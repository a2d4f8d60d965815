/* Thousands of random edits. After each, every link and override reaches what it reached, and the
 * scene that followed equals one loaded afresh. At the end, undo gives the original bytes.
 *
 * A second run draws its components from all registered types, and so has crowds, spawners,
 * bindings and triggers. It also compares what outlook.h sees, and half of its documents are kept
 * free of errors, which no restructuring may then bring in. Both run again with variants and the
 * differences of single instances, and a last run makes the edits as the window does.
 *
 * The seeds are fixed. DIORAMA_SEEDS=FIRST:COUNT runs others. */
#include "edits/edits-internal.h"
#include "edits/nap-internal.h"
#include "edits/placing-internal.h"
#include "flattened.h"
#include "outlook.h"

#define MOST_ENTITIES 70
#define MOST_OF_ALL_TYPES 24

typedef struct {
  GRand *random;
  DioDocument *document;
  DioScene *scene;
  Shadow *shadow;
  GString *story;
  guint n_names;
  gboolean all_types, stays_valid, has_variants;
} Run;

/* Whether the edits are made as the window makes them in a file for Diorama. */
static gboolean in_window;

static guint roll (Run *run, guint n) {
  return (guint) g_rand_int_range (run->random, 0, (gint32) n);
}

G_GNUC_PRINTF (2, 3)
static void tell (Run *run, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_string_append_vprintf (run->story, format, arguments);
  va_end (arguments);
}

static char *new_name (Run *run) {
  return g_strdup_printf ("N%un", ++run->n_names);
}

/* One instance, as the edits take it. */
typedef struct {
  DioEntity entity;
  DioPlace *place;
  GPtrArray *places;
  DioObject *component; /* May be NULL. */
} Pick;

static void pick_clear (Pick *pick) {
  g_clear_pointer (&pick->places, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pick, pick_clear)

/* The root only if it is allowed or all there is. */
static Pick pick_entity (Run *run, gboolean or_root) {
  g_autoptr (GArray) entities = test_list_authored (run->scene);
  const guint first = !or_root && entities->len > 1;
  Pick pick = { g_array_index (entities, DioEntity, first + roll (run, entities->len - first)) };
  pick.place = dio_entity_get_place (run->scene, pick.entity);
  pick.places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  g_ptr_array_add (pick.places, pick.place);
  const guint n_components = dio_entity_get_n_components (run->scene, pick.entity);
  if (n_components > 0)
    pick.component =
        dio_template_get_component (dio_place_get_object (pick.place), roll (run, n_components));
  g_autofree char *path = dio_place_to_string (pick.place);
  tell (run, " %s(%s)", path, pick.component != NULL ? dio_object_get_id (pick.component) : "");
  return pick;
}

static DioObject *pick_object (Run *run, DioRole role) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (run->document);
  for (guint i = objects->len; i-- > 0;)
    if (dio_object_get_role (objects->pdata[i]) != role ||
        dio_template_is_unnamed (objects->pdata[i]))
      g_ptr_array_remove_index (objects, i);
  DioObject *object = objects->len > 0 ? objects->pdata[roll (run, objects->len)] : NULL;
  tell (run, " %s", object != NULL ? dio_object_get_id (object) : "-");
  return object;
}

static const DioField *pick_field (Run *run, const DioField *root,
                                   gboolean (*fits) (const DioField *)) {
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();
  test_list_fields (root, fields);
  for (guint i = fields->len; i-- > 0;)
    if (!fits (fields->pdata[i]))
      g_ptr_array_remove_index (fields, i);
  const DioField *field = fields->len > 0 ? fields->pdata[roll (run, fields->len)] : NULL;
  tell (run, " %s", field != NULL ? field->path : "-");
  return field;
}

static gboolean is_plain (const DioField *field) {
  return !field->is_array &&
         (field->kind == DIO_KIND_FLOAT ||
          (field->kind == DIO_KIND_ENUM && field->property->choices[1] != NULL) ||
          (field->kind == DIO_KIND_VECTOR && field->children->len == 3)) &&
         strstr (field->path, "Scale") == NULL;
}

static gboolean is_link (const DioField *field) {
  return field->kind == DIO_KIND_COMPONENT || field->kind == DIO_KIND_ENTITY;
}

static gboolean is_number_list (const DioField *field) {
  return field->is_array && field->kind == DIO_KIND_FLOAT;
}

static gboolean is_list (const DioField *field) {
  return field->is_array && field->property != NULL;
}

static gboolean has_flag (const DioField *field, DioPropertyFlags flags) {
  return field->property != NULL && (field->property->flags & flags) != 0;
}

static gboolean is_number_in_list (const DioField *field) {
  return !field->is_array && field->kind == DIO_KIND_FLOAT && field->property != NULL &&
         field->property->kind == DIO_KIND_FLOAT && strpbrk (field->path, "0123456789") != NULL;
}

static gboolean declares (const DioProperty *property) {
  const DioPropertyFlags flags = DIO_PROPERTY_ID | DIO_PROPERTY_PATH | DIO_PROPERTY_INSTANCES |
                                 DIO_PROPERTY_SPAWNS | DIO_PROPERTY_AGENTS;
  gboolean found = (property->flags & flags) != 0;
  for (const DioProperty *it = property->members; it != NULL && it->name != NULL; it++)
    found |= declares (it);
  return found;
}

static gboolean type_declares (const DioType *type) {
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  gboolean found = FALSE;
  for (guint i = 0; i < length; i++)
    found |= declares (properties[i]);
  return found;
}

/* Any registered type of that base, and mostly one that declares a reference. NULL if none is. */
static const char *pick_type (Run *run, const char *base) {
  guint length = 0;
  const DioType *const *types = dio_types_list (&length);
  g_autoptr (GPtrArray) fitting = g_ptr_array_new (), declaring = g_ptr_array_new ();
  for (guint i = 0; base != NULL && i < length; i++) {
    if (!dio_type_is_a (types[i], base) || (types[i]->flags & DIO_TYPE_ABSTRACT) != 0)
      continue;
    g_ptr_array_add (fitting, (gpointer) types[i]->name);
    if (type_declares (types[i]))
      g_ptr_array_add (declaring, (gpointer) types[i]->name);
  }
  const GPtrArray *names = declaring->len > 0 && roll (run, 4) > 0 ? declaring : fitting;
  const char *name = names->len > 0 ? names->pdata[roll (run, names->len)] : NULL;
  tell (run, " %s", name != NULL ? name : "-");
  return name;
}

static gboolean insert_item (Run *run, const DioSubject *subject, const DioField *array,
                             guint position, GError **error) {
  const gboolean embeds = array->kind == DIO_KIND_EMBEDDED;
  const char *type = embeds ? pick_type (run, array->property->target) : NULL;
  return (type != NULL || !embeds) &&
         dio_edit_insert_item (subject, array->path, position, type, error);
}

/* Points the link beside a property path at a component with a number in a list, and it at that. */
static void aim_path (Run *run, const DioSubject *subject, const DioField *field) {
  for (guint attempt = 0; attempt < 8; attempt++) {
    g_auto (Pick) target = pick_entity (run, FALSE);
    g_autoptr (DioField) fields =
        target.component != NULL ? dio_field_new (target.component, target.place) : NULL;
    const DioField *number = fields != NULL ? pick_field (run, fields, is_number_in_list) : NULL;
    g_autofree char *link =
        g_strdup_printf ("%.*s%s", (int) (strlen (field->path) - strlen (field->property->name)),
                         field->path, field->property->links[0]);
    if (number == NULL || !dio_edit_link (subject, link, target.component, target.place, NULL))
      continue;
    g_autoptr (DioValue) path = dio_value_new_string (number->path);
    dio_edit_set (subject, field->path, path, NULL);
    return;
  }
}

static void fill_field (Run *run, const DioSubject *subject, const DioField *field) {
  g_autoptr (DioValue) number = NULL;
  if (has_flag (field, DIO_PROPERTY_PATH)) {
    aim_path (run, subject, field);
  } else if (field->kind == DIO_KIND_INT || field->property->kind == DIO_KIND_ANY) {
    /* So that a spawner spawns, a crowd is small and an action has something to set. */
    number = dio_value_new_int (1);
  } else if (is_number_in_list (field)) {
    number = dio_value_new_float ((float) (1 + roll (run, 4000)) / 4096);
  } else if (field->kind == DIO_KIND_RESOURCE &&
             g_strcmp0 (field->property->target, "nap::Entity") == 0) {
    dio_edit_link (subject, field->path, pick_object (run, DIO_ROLE_ENTITY), NULL, NULL);
  } else if (is_link (field) && roll (run, 2) == 0) {
    g_auto (Pick) target = pick_entity (run, FALSE);
    dio_edit_link (subject, field->path,
                   field->kind == DIO_KIND_ENTITY ? dio_place_get_object (target.place)
                                                  : target.component,
                   target.place, NULL);
  }
  if (number != NULL)
    dio_edit_set (subject, field->path, number, NULL);
}

/* Gives the lists at or inside `path` items, and then all there a value, by the description alone.
 * What is refused stays as it is. */
static void fill (Run *run, const DioSubject *subject, const char *path) {
  for (guint pass = 0; pass < 3; pass++) {
    g_autoptr (DioField) root = dio_field_new (
        subject->object, dio_subject_overrides (subject, path) ? subject->place : NULL);
    g_autoptr (GPtrArray) fields = g_ptr_array_new ();
    test_list_fields (root, fields);
    for (guint i = 0; i < fields->len; i++) {
      const DioField *field = fields->pdata[i];
      if (field->property == NULL || !dio_property_path_contains (path, field->path))
        continue;
      if (pass == 2 && !field->is_array)
        fill_field (run, subject, field);
      for (guint n = pass == 0 ? 1 + roll (run, 2) : pass == 1 && roll (run, 6) == 0;
           field->is_array && n > 0; n--)
        insert_item (run, subject, field, DIO_END, NULL);
    }
  }
}

static gboolean is_overridden (const DioField *field) {
  return field->overridden;
}

static DioSubject pick_subject (Run *run, const Pick *pick, const char *path) {
  const DioSubject subject = { pick->component, pick->place, roll (run, 3) };
  const gboolean overrides = dio_subject_overrides (&subject, path);
  tell (run, overrides ? " as an override" : " in the template");
  shadow_release (run->shadow, pick->component, overrides ? pick->entity : (DioEntity){ 0 });
  return subject;
}

static gboolean edit_value (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_autoptr (DioField) fields =
      pick.component != NULL ? dio_field_new (pick.component, pick.place) : NULL;
  const DioField *field = fields != NULL ? pick_field (run, fields, is_plain) : NULL;
  if (field == NULL)
    return FALSE;
  const float numbers[3] = { (float) roll (run, 90) + 1, (float) roll (run, 9), 0.5F };
  g_autoptr (DioValue) value = field->kind == DIO_KIND_ENUM
                                   ? dio_value_new_string (field->property->choices[roll (run, 2)])
                               : field->kind == DIO_KIND_FLOAT ? dio_value_new_float (numbers[0])
                                                               : dio_value_new_vector (numbers, 3);
  const DioSubject subject = pick_subject (run, &pick, field->path);
  if (!dio_edit_set (&subject, field->path, value, error))
    return FALSE;
  /* A variant changes what it inherits by an override. */
  g_autoptr (DioPlace) template =
      dio_place_new (dio_template_get_named (dio_place_get_object (pick.place)));
  const gboolean is_own = dio_object_get_owner (pick.component) == dio_place_get_root (template);
  g_autoptr (DioValue) now =
      dio_object_read_effective (pick.component, subject.scope != DIO_SCOPE_TEMPLATE ? pick.place
                                                 : is_own                            ? NULL
                                                                                     : template);
  g_assert_true (dio_value_equal (dio_value_lookup (now, field->path), value));
  return TRUE;
}

static gboolean edit_link (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_auto (Pick) target = pick_entity (run, FALSE);
  g_autoptr (DioField) fields =
      pick.component != NULL ? dio_field_new (pick.component, pick.place) : NULL;
  const DioField *field = fields != NULL ? pick_field (run, fields, is_link) : NULL;
  DioObject *object = field == NULL                    ? NULL
                      : field->kind == DIO_KIND_ENTITY ? dio_place_get_object (target.place)
                                                       : target.component;
  if (object == NULL)
    return FALSE;
  const DioSubject subject = pick_subject (run, &pick, field->path);
  /* Hand-written files also have bare and absolute links. */
  g_autofree char *path = dio_place_to_string (target.place);
  g_autofree char *absolute = g_strjoin (
      "/", path + 1, field->kind == DIO_KIND_COMPONENT ? dio_object_get_id (object) : NULL, NULL);
  g_autoptr (DioValue) text =
      dio_value_new_string (roll (run, 2) == 0 ? absolute : dio_object_get_id (object));
  if (!field->is_array && roll (run, 4) == 0)
    return dio_edit_set (&subject, field->path, text, error);
  if (!dio_edit_link (&subject, field->path, object, target.place, error))
    return FALSE;
  if (field->is_array || subject.scope == DIO_SCOPE_TEMPLATE)
    return TRUE;
  g_autoptr (DioValue) now = dio_object_read_effective (pick.component, pick.place);
  g_autoptr (DioPlace) reached = NULL;
  g_assert_true (dio_link_resolve (run->document, pick.place, field->kind,
                                   dio_value_get_string (dio_value_lookup (now, field->path)),
                                   &reached, NULL) == object);
  g_assert_true (dio_place_equal (reached, target.place));
  return TRUE;
}

/* Sets the whole array, so that the edit is not told where the items went. */
static gboolean reverse_items (const DioSubject *subject, const char *path, GError **error) {
  g_autoptr (DioValue) whole = dio_object_read_effective (
      subject->object, dio_subject_overrides (subject, path) ? subject->place : NULL);
  g_autoptr (DioValue) reversed = dio_value_new_array ();
  for (guint i = dio_value_get_length (dio_value_lookup (whole, path)); i-- > 0;) {
    g_autofree char *item = g_strdup_printf ("%s/%u", path, i);
    dio_value_append (reversed, dio_value_copy (dio_value_lookup (whole, item)));
  }
  return dio_edit_set (subject, path, reversed, error);
}

static gboolean edit_items (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_autoptr (DioField) fields =
      pick.component != NULL ? dio_field_new (pick.component, pick.place) : NULL;
  const DioField *field =
      fields != NULL ? pick_field (run, fields, run->all_types ? is_list : is_number_list) : NULL;
  if (field == NULL)
    return FALSE;
  const DioSubject subject = pick_subject (run, &pick, field->path);
  const guint choice = roll (run, 5), position = roll (run, field->children->len + 1);
  tell (run, " %u at %u", choice, position);
  if (choice == 4)
    return reverse_items (&subject, field->path, error);
  if (choice < 2)
    return choice == 0 ? dio_edit_remove_item (&subject, field->path, position, error)
                       : dio_edit_move_item (&subject, field->path, position, 0, error);
  g_autofree char *item = g_strdup_printf ("%s/%u", field->path, position);
  dio_document_begin (run->document, "Insert");
  const gboolean done = insert_item (run, &subject, field, position, error);
  if (done && run->all_types)
    fill (run, &subject, item);
  return dio_document_end (run->document, done);
}

/* For the sake of other instances a link may be spelled anew, so it counts by what it reaches. */
static char *describe_meaning (const Run *run, const DioPlace *place, const DioField *field,
                               const DioValue *value) {
  if (!is_link (field))
    return dio_value_to_json (value);
  GString *targets = g_string_new (NULL);
  for (const DioValue *link = field->is_array ? dio_value_get_first (value) : value; link != NULL;
       link = field->is_array ? dio_value_get_next (link) : NULL) {
    g_autoptr (DioPlace) reached = NULL;
    const DioObject *target = dio_link_resolve (run->document, place, field->kind,
                                                dio_value_get_string (link), &reached, NULL);
    g_autofree char *path = reached != NULL ? dio_place_to_string (reached) : g_strdup ("");
    g_string_append_printf (targets, "%s(%s) ", path,
                            target != NULL ? dio_object_get_id (target) : "");
  }
  return g_string_free (targets, FALSE);
}

static gboolean edit_revert_or_apply (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_autoptr (DioField) fields =
      pick.component != NULL ? dio_field_new (pick.component, pick.place) : NULL;
  const DioField *field = fields != NULL ? pick_field (run, fields, is_overridden) : NULL;
  if (field == NULL)
    return FALSE;
  if (roll (run, 3) == 0) {
    shadow_release (run->shadow, pick.component, pick.entity);
    return dio_edit_revert (pick.place, pick.component, field->path, error);
  }
  g_autoptr (DioPlace) ancestor =
      dio_place_new_ancestor (pick.place, 1 + roll (run, dio_place_get_depth (pick.place)));
  tell (run, " into %s", dio_object_get_id (dio_place_get_object (ancestor)));
  shadow_release (run->shadow, pick.component, (DioEntity){ 0 });
  g_autofree char *before = describe_meaning (run, pick.place, field, field->value);
  if (!dio_edit_apply (pick.place, pick.component, field->path, dio_place_get_object (ancestor),
                       error))
    return FALSE;
  g_autoptr (DioValue) now = dio_object_read_effective (pick.component, pick.place);
  g_autofree char *after =
      describe_meaning (run, pick.place, field, dio_value_lookup (now, field->path));
  /* An embedded object may get another ID. */
  if (!g_str_equal (before, after) && !(run->all_types && field->kind == DIO_KIND_EMBEDDED))
    g_error ("%s\n%s has become %s", run->story->str, before, after);
  return TRUE;
}

static gboolean edit_rename (Run *run, GError **error) {
  DioObject *object = pick_object (run, roll (run, 3));
  g_autofree char *id = new_name (run);
  g_autoptr (GPtrArray) guesses = object != NULL ? dio_object_list_guesses (object) : NULL;
  return object != NULL && (in_window ? dio_edit_rename_with_parts (object, id, guesses, error)
                                      : dio_edit_rename (object, id, error));
}

static gboolean add_somewhere (Run *run, DioObject *entity, GError **error) {
  g_auto (Pick) pick = pick_entity (run, TRUE);
  DioObject *parent = dio_template_get_named (dio_place_get_object (pick.place));
  const guint position = roll (run, dio_template_get_n_children (parent) + 1);
  tell (run, " at %u", position);
  shadow_insert (run->shadow, parent, position);
  return entity != NULL && dio_edit_add_child (parent, entity, position, error);
}

static gboolean edit_add_child (Run *run, GError **error) {
  return add_somewhere (run, pick_object (run, DIO_ROLE_ENTITY), error);
}

static gboolean edit_create (Run *run, GError **error) {
  g_autofree char *id = new_name (run);
  dio_document_begin (run->document, "Create");
  DioObject *entity = dio_edit_create (run->document, "nap::Entity", id, NULL, error);
  if (roll (run, 4) > 0)
    dio_edit_add_component (entity, "nap::TransformComponent", NULL, error);
  DioObject *probe = dio_edit_add_component (entity, "test::Probe", NULL, error);
  dio_edit_embed (&(DioSubject){ probe }, "Part", "test::Thing", error);
  if (roll (run, 2) == 0)
    dio_edit_link (&(DioSubject){ probe }, "Thing",
                   dio_edit_create (run->document, "test::Thing", NULL, NULL, error), NULL, error);
  if (run->all_types)
    fill (run, &(DioSubject){ probe }, "Numbers");
  /* Some templates are there only to be spawned. */
  return dio_document_end (run->document, (run->all_types && roll (run, 4) == 0) ||
                                              add_somewhere (run, entity, error));
}

static gboolean edit_add_component (Run *run, GError **error) {
  DioObject *entity = pick_object (run, DIO_ROLE_ENTITY);
  /* A name that a broken link still has would rightly mend it. */
  g_autofree char *id = new_name (run);
  const char *type = run->all_types ? pick_type (run, "nap::Component") : "test::Probe";
  if (entity == NULL)
    return FALSE;
  dio_document_begin (run->document, "Add");
  DioObject *component = dio_edit_add_component (entity, type, id, error);
  if (component != NULL && run->all_types)
    fill (run, &(DioSubject){ component }, "");
  return dio_document_end (run->document, component != NULL);
}

/* Links a template that may be in no scene. */
static gboolean edit_link_template (Run *run, GError **error) {
  DioObject *component = pick_object (run, DIO_ROLE_COMPONENT);
  g_autoptr (DioField) fields = component != NULL ? dio_field_new (component, NULL) : NULL;
  const DioField *field = fields != NULL ? pick_field (run, fields, is_link) : NULL;
  g_auto (Pick) target = pick_entity (run, FALSE);
  if (field == NULL)
    return FALSE;
  shadow_release (run->shadow, component, (DioEntity){ 0 });
  return dio_edit_link (&(DioSubject){ component }, field->path,
                        field->kind == DIO_KIND_ENTITY ? dio_place_get_object (target.place)
                                                       : target.component,
                        target.place, error);
}

static gboolean edit_move_component (Run *run, GError **error) {
  DioObject *component = pick_object (run, DIO_ROLE_COMPONENT);
  DioObject *entity = pick_object (run, DIO_ROLE_ENTITY);
  return component != NULL && dio_edit_move_component (component, entity, error) != NULL;
}

static gboolean edit_bake (Run *run, GError **error) {
  g_autoptr (GArray) groups = dio_entity_list_components_below (
      run->scene, dio_scene_get_root (run->scene), DIO_AGENT_GROUP_TYPE_NAME);
  if (groups->len == 0)
    return FALSE;
  const DioInstance group = g_array_index (groups, DioInstance, roll (run, groups->len));
  g_autofree char *path =
      dio_entity_get_path (run->scene, dio_instance_get_entity (run->scene, group));
  tell (run, " %s", path);
  return dio_edit_bake (run->scene, group, error);
}

static gboolean edit_remove (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  if (dio_place_get_depth (pick.place) > 0)
    shadow_remove (run->shadow, pick.entity);
  return dio_edit_remove (pick.places, NULL, error);
}

static gboolean edit_move (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_auto (Pick) parent = pick_entity (run, TRUE);
  const gboolean reorders = roll (run, 4) == 0;
  const DioEntity entity =
      reorders ? dio_entity_get_parent (run->scene, pick.entity) : parent.entity;
  g_autoptr (DioPlace) place = dio_entity_get_place (run->scene, entity);
  const guint position = roll (run, 4);
  tell (run, "%s at %u", reorders ? " in its own parent" : "", position);
  if (dio_place_get_depth (pick.place) > 0)
    shadow_move (run->shadow, pick.entity, entity, position);
  g_autoptr (GPtrArray) moved = dio_edit_move (pick.places, place, position, error);
  return moved != NULL;
}

static gboolean edit_repeat (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  if (dio_place_get_depth (pick.place) > 0)
    shadow_repeat (run->shadow, pick.entity);
  g_autoptr (GPtrArray) copies = dio_edit_repeat (pick.places, error);
  return copies != NULL;
}

/* What it is embedded in may change, or the component that it is an override of. */
static void release_owners (Run *run, const DioObject *object) {
  for (; object != NULL; object = dio_object_get_owner (object)) {
    g_autoptr (DioOverride) override = dio_override_new (object);
    shadow_release (run->shadow, override != NULL ? override->component : object, (DioEntity){ 0 });
  }
}

static gboolean edit_delete (Run *run, GError **error) {
  DioObject *object = pick_object (run, roll (run, 3));
  if (object == NULL)
    return FALSE;
  release_owners (run, object);
  shadow_delete (run->shadow, object);
  return dio_edit_delete (object, NULL, error);
}

static gboolean edit_duplicate (Run *run, GError **error) {
  DioObject *object = pick_object (run, roll (run, 3));
  if (object != NULL && dio_object_get_role (object) == DIO_ROLE_RESOURCE)
    release_owners (run, object);
  g_autofree char *id = new_name (run);
  return object != NULL && dio_edit_duplicate (object, id, error) != NULL;
}

static gboolean edit_make_unique (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  const DioObject *template = dio_edit_make_unique (pick.place, NULL, error);
  if (template != NULL)
    g_assert_cmpuint (dio_template_count_instances (template), ==, 1);
  return template != NULL;
}

static gboolean edit_make_template (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_autofree char *id = new_name (run);
  if (dio_place_get_depth (pick.place) > 0)
    shadow_wrap (run->shadow, pick.entity);
  g_autoptr (DioPlace) place =
      (in_window ? dio_edit_make_placed_template : dio_edit_make_template) (pick.places, id, error);
  return place != NULL;
}

static gboolean edit_paste (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  if (dio_place_get_depth (pick.place) == 0)
    return FALSE;
  g_autofree char *text = dio_copy_instances (pick.places);
  g_autoptr (DioPlace) root = dio_place_new_ancestor (pick.place, 0);
  g_autoptr (GPtrArray) pasted = (in_window ? dio_edit_paste_as_instances : dio_edit_paste) (
      run->document, text, root, NULL, error);
  shadow_paste (run->shadow, pick.entity);
  return pasted != NULL;
}

static gboolean edit_group (Run *run, GError **error) {
  DioObject *object = pick_object (run, roll (run, 5)), *group = pick_object (run, DIO_ROLE_GROUP);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_ptr_array_add (objects, object);
  if (object == NULL || roll (run, 3) > 0)
    return object != NULL &&
           dio_edit_move_to_group (object, roll (run, 3) > 0 ? group : NULL, error);
  return dio_edit_group (objects, NULL, error) != NULL;
}

static DioScope pick_scope (Run *run) {
  const gboolean inside = roll (run, 2) == 0;
  tell (run, inside ? " inside" : " in the entry");
  return inside ? DIO_SCOPE_AUTO : DIO_SCOPE_INSTANCE;
}

static gboolean edit_variant (Run *run, GError **error) {
  DioObject *base = pick_object (run, DIO_ROLE_ENTITY);
  g_autofree char *id = new_name (run);
  dio_document_begin (run->document, "Variant");
  DioObject *variant = base != NULL ? dio_edit_make_variant (base, id, error) : NULL;
  return dio_document_end (run->document, variant != NULL && (roll (run, 5) == 0 ||
                                                              add_somewhere (run, variant, error)));
}

static gboolean edit_add_own (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  const DioScope scope = pick_scope (run);
  DioObject *child = roll (run, 2) == 0 ? pick_object (run, DIO_ROLE_ENTITY) : NULL;
  g_autofree char *id = new_name (run);
  shadow_vary (run->shadow, pick.entity,
               child != NULL ? DIO_VARIATION_ADDED_CHILD : DIO_VARIATION_ADDED_COMPONENT, NULL,
               DIO_END);
  return child != NULL
             ? dio_edit_add_own_child (pick.place, scope, child, error)
             : dio_edit_add_own_component (pick.place, scope, "test::Probe", id, error) != NULL;
}

static gboolean edit_remove_own (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  DioObject *component = roll (run, 2) == 0 ? pick.component : NULL;
  tell (run, component != NULL ? " the component" : " the entity");
  if (component != NULL)
    shadow_vary (run->shadow, pick.entity, DIO_VARIATION_DROPPED_COMPONENT, component, 0);
  else if (dio_place_get_depth (pick.place) > 0)
    shadow_vary (run->shadow, dio_entity_get_parent (run->scene, pick.entity),
                 DIO_VARIATION_DROPPED_CHILD, NULL, dio_place_get_position (pick.place));
  return dio_edit_remove_own (pick.place, pick_scope (run), component, error);
}

static gboolean edit_name (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_autofree char *name = roll (run, 4) > 0 ? new_name (run) : NULL;
  shadow_name (run->shadow, pick.entity, name);
  return dio_edit_name (pick.place, pick_scope (run), name != NULL ? name : "", error);
}

static gboolean edit_switch (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  DioObject *entity = pick_object (run, DIO_ROLE_ENTITY);
  for (guint i = roll (run, 3) > 0 ? 6 : 0;
       i > 0 &&
       !dio_template_inherits (entity, dio_template_get_named (dio_place_get_object (pick.place)));
       i--)
    entity = pick_object (run, DIO_ROLE_ENTITY);
  if (entity == NULL || dio_place_get_depth (pick.place) == 0)
    return FALSE;
  shadow_vary (run->shadow, dio_entity_get_parent (run->scene, pick.entity),
               DIO_VARIATION_SWITCHED_CHILD, NULL, dio_place_get_position (pick.place));
  shadow_mend (run->shadow);
  if (!dio_edit_switch (pick.place, pick_scope (run), entity, error))
    return FALSE;
  g_assert_true (dio_template_get_named (dio_place_get_object (pick.place)) == entity);
  return TRUE;
}

static gboolean edit_keep_as_variant (Run *run, GError **error) {
  g_auto (Pick) pick = pick_entity (run, FALSE);
  g_autofree char *id = new_name (run);
  return dio_edit_keep_as_variant (pick.place, id, error) != NULL;
}

/* Mostly one that has differences of its own. */
static Pick pick_varied (Run *run) {
  for (guint attempt = 0;; attempt++) {
    Pick pick = pick_entity (run, FALSE);
    if (attempt == 6 || dio_template_is_unnamed (dio_place_get_object (pick.place)))
      return pick;
    pick_clear (&pick);
  }
}

static gboolean edit_revert_variation (Run *run, GError **error) {
  g_auto (Pick) pick = pick_varied (run);
  const DioObject *template = dio_place_get_object (pick.place);
  g_autoptr (GArray) variations = dio_template_list_variations (template);
  if (variations->len == 0 || !dio_template_is_unnamed (template))
    return FALSE;
  const guint only = roll (run, 3) > 0 ? roll (run, variations->len) : DIO_END;
  tell (run, " number %d", (int) only);
  shadow_mend (run->shadow);
  for (guint i = variations->len; i-- > 0;) {
    static const DioVariationKind opposites[] = {
      [DIO_VARIATION_ADDED_COMPONENT] = DIO_VARIATION_DROPPED_COMPONENT,
      [DIO_VARIATION_DROPPED_COMPONENT] = DIO_VARIATION_ADDED_COMPONENT,
      [DIO_VARIATION_ADDED_CHILD] = DIO_VARIATION_DROPPED_CHILD,
      [DIO_VARIATION_DROPPED_CHILD] = DIO_VARIATION_SWITCHED_CHILD,
      [DIO_VARIATION_SWITCHED_CHILD] = DIO_VARIATION_SWITCHED_CHILD
    };
    const DioVariation *variation = &g_array_index (variations, DioVariation, i);
    const gboolean is_extra =
        variation->kind == DIO_VARIATION_SWITCHED_CHILD &&
        dio_template_drops_child (dio_template_get_named (template), variation->position);
    if (only != DIO_END && only != i)
      continue;
    if (variation->kind == DIO_VARIATION_NAME)
      shadow_name (run->shadow, pick.entity, NULL);
    else
      shadow_vary (run->shadow, pick.entity,
                   is_extra ? DIO_VARIATION_DROPPED_CHILD : opposites[variation->kind],
                   variation->object, variation->position);
  }
  if (!dio_edit_revert_variation (
          pick.place, pick_scope (run),
          only != DIO_END ? &g_array_index (variations, DioVariation, only) : NULL, error))
    return FALSE;
  template = dio_place_get_object (pick.place);
  g_autoptr (GArray) left = dio_template_list_variations (template);
  g_assert_cmpuint (dio_template_is_unnamed (template) ? left->len : 0, ==,
                    only != DIO_END ? variations->len - 1 : 0);
  return TRUE;
}

/* The instance itself stays as it is. */
static gboolean edit_apply_variations (Run *run, GError **error) {
  g_auto (Pick) pick = pick_varied (run);
  if (dio_place_get_depth (pick.place) == 0)
    return FALSE;
  g_autoptr (DioPlace) ancestor =
      dio_place_new_ancestor (pick.place, 1 + roll (run, dio_place_get_depth (pick.place)));
  DioObject *into = dio_template_get_named (dio_place_get_object (ancestor));
  tell (run, " into %s", dio_object_get_id (into));
  shadow_open_others (run->shadow, pick.entity);
  return dio_edit_apply_variation (pick.place, NULL, into, error);
}

typedef enum {
  GROWS = 1 << 0,
  RESTRUCTURES = 1 << 1, /* It never brings an error into a document that has none. */
  SETS_VALUES = 1 << 2,
  UNMODELLED = 1 << 3, /* The shadow does not know what it does. */
  VARIES = 1 << 4,
} Traits;

typedef struct {
  const char *name;
  gboolean (*run) (Run *run, GError **error);
  guint weights[2]; /* Out of 20: with the probe alone, and with all types. */
  Traits traits;
  guint n_done;
} Edit;

static Edit edits[] = {
  { "create", edit_create, { 3, 3 }, GROWS },
  { "add-child", edit_add_child, { 6, 5 }, GROWS | RESTRUCTURES },
  { "value", edit_value, { 12, 2 }, SETS_VALUES },
  { "link", edit_link, { 20, 8 }, SETS_VALUES },
  { "link in a template", edit_link_template, { 0, 8 }, SETS_VALUES },
  { "items", edit_items, { 4, 12 } },
  { "revert or apply", edit_revert_or_apply, { 10, 3 }, SETS_VALUES },
  { "rename", edit_rename, { 3, 3 }, RESTRUCTURES },
  { "add-component", edit_add_component, { 1, 14 } },
  { "move-component", edit_move_component, { 0, 2 }, RESTRUCTURES | UNMODELLED },
  { "remove", edit_remove, { 3, 3 } },
  { "move", edit_move, { 12, 14 }, RESTRUCTURES },
  { "repeat", edit_repeat, { 3, 6 }, GROWS | RESTRUCTURES },
  { "delete", edit_delete, { 2, 2 } },
  { "duplicate", edit_duplicate, { 2, 2 }, RESTRUCTURES },
  { "make-unique", edit_make_unique, { 2, 5 }, RESTRUCTURES },
  { "make-template", edit_make_template, { 2, 3 }, GROWS | RESTRUCTURES },
  { "paste", edit_paste, { 1, 2 }, GROWS | RESTRUCTURES },
  { "group", edit_group, { 2, 1 }, RESTRUCTURES },
  { "bake", edit_bake, { 0, 1 }, GROWS | RESTRUCTURES | UNMODELLED },
  { "variant", edit_variant, { 4, 3 }, VARIES | GROWS | RESTRUCTURES },
  { "add-own", edit_add_own, { 8, 6 }, VARIES | GROWS | RESTRUCTURES },
  { "remove-own", edit_remove_own, { 5, 4 }, VARIES },
  { "name", edit_name, { 4, 3 }, VARIES | RESTRUCTURES },
  { "switch", edit_switch, { 4, 3 }, VARIES | GROWS | SETS_VALUES },
  { "keep-as-variant", edit_keep_as_variant, { 2, 2 }, VARIES | RESTRUCTURES },
  { "revert variations", edit_revert_variation, { 4, 3 }, VARIES },
  { "apply variations", edit_apply_variations, { 4, 3 }, VARIES | GROWS },
};

static guint get_most_entities (const Run *run) {
  return run->all_types ? MOST_OF_ALL_TYPES : MOST_ENTITIES;
}

static Edit *choose_edit (Run *run) {
  const guint n_entities = dio_scene_get_n_entities (run->scene);
  for (;;) {
    Edit *edit = &edits[roll (run, n_entities < 8 ? 2 : G_N_ELEMENTS (edits))];
    if (roll (run, 20) < edit->weights[run->all_types] &&
        (run->has_variants || (edit->traits & VARIES) == 0) &&
        ((edit->traits & GROWS) == 0 || n_entities < get_most_entities (run)))
      return edit;
  }
}

static void fail (const Run *run, const char *before, const char *what) {
  g_autofree char *after = test_get_text (run->document);
  g_file_set_contents ("random-edits-before.json", before, -1, NULL);
  g_file_set_contents ("random-edits-after.json", after, -1, NULL);
  g_error ("%s\n%s\nSee random-edits-before.json and random-edits-after.json.", run->story->str,
           what);
}

static void compare_override_lists (const Run *run, const char *before) {
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (run->document);
  g_autoptr (GPtrArray) values = dio_document_list_override_values (run->document);
  gboolean same = values->len == overrides->len;
  guint next = 0;
  for (guint pass = 0; same && pass < 2; pass++) {
    for (guint i = 0; i < overrides->len; i++) {
      const DioOverride *override = overrides->pdata[i];
      if ((override->component == NULL) == (pass == 0))
        same &= values->pdata[next++] == override->value_object;
    }
  }
  if (!same)
    fail (run, before, "the quick list of overrides is not the whole one with its orphans first");
}

static void compare_with_fresh (const Run *run, const char *before) {
  compare_override_lists (run, before);
  g_autoptr (GBytes) bytes = dio_document_to_bytes (run->document);
  g_autoptr (DioDocument) document =
      dio_document_read (bytes, dio_document_get_path (run->document), NULL);
  if (document == NULL)
    fail (run, before, "the text no longer parses");
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  g_autofree char *live = test_describe_scene (run->scene), *fresh = test_describe_scene (scene);
  g_auto (GStrv) live_lines = g_strsplit (live, "\n", -1),
                 fresh_lines = g_strsplit (fresh, "\n", -1);
  for (guint i = 0; live_lines[i] != NULL || fresh_lines[i] != NULL; i++)
    if (g_strcmp0 (live_lines[i], fresh_lines[i]) != 0)
      fail (run, before, g_strdup_printf ("live:  %s\nfresh: %s", live_lines[i], fresh_lines[i]));
}

/* Takes back an edit that has brought in an error, which a restructuring must not. */
static void keep_valid (Run *run, const Edit *edit, const char *before, const char *said) {
  g_autoptr (GPtrArray) problems = dio_scene_list_problems (run->scene);
  if (dio_problems_count (problems, DIO_SEVERITY_ERROR) == 0)
    return;
  if ((edit->traits & RESTRUCTURES) != 0 || (edit->run == edit_remove && *said == '\0'))
    fail (run, before, test_format_problems (problems, run->document));
  dio_document_undo (run->document);
}

static gboolean has_endless_crowd (const Run *run) {
  g_autofree char *problems = run->all_types ? test_list_problems (run->document) : NULL;
  return problems != NULL && strstr (problems, "their own crowd") != NULL;
}

static void edit_once (Run *run, guint seed, guint step) {
  g_autofree char *before = test_get_text (run->document);
  g_autoptr (Shadow) shadow = run->shadow = shadow_new (run->scene);
  g_autoptr (Outlook) outlook = run->all_types ? outlook_new (run->scene) : NULL;
  Edit *edit = choose_edit (run);
  g_string_printf (run->story, "seed %u, step %u: %s", seed, step, edit->name);
  const guint position = dio_document_get_history_position (run->document);
  g_autoptr (GError) error = NULL;
  const gboolean done = edit->run (run, &error);
  g_autoptr (GPtrArray) notes = dio_document_take_notes (run->document);
  g_autofree char *said = test_format_problems (notes, run->document);
  g_autofree char *after = test_get_text (run->document);
  const gboolean is_modelled = done && (edit->traits & UNMODELLED) == 0;
  g_autofree char *difference =
      is_modelled ? shadow_compare (shadow, strstr (said, "pose") == NULL) : NULL;
  if (difference == NULL && is_modelled && outlook != NULL)
    difference = outlook_compare (outlook, shadow, (edit->traits & SETS_VALUES) != 0);
  if (difference != NULL || (!done && !g_str_equal (before, after)))
    fail (run, before, done ? difference : "a refused edit changed the text");
  edit->n_done += done;
  /* Which group of an endless crowd has the error depends on which came last. */
  if (done && has_endless_crowd (run) && (edit->traits & RESTRUCTURES) == 0)
    dio_document_undo (run->document);
  compare_with_fresh (run, before);
  g_assert_cmpuint (dio_document_get_history_position (run->document), <=, position + 1);
  if (dio_document_get_history_position (run->document) > position && roll (run, 8) == 0) {
    tell (run, ", undone");
    dio_document_undo (run->document);
    assert_text (test_get_text (run->document), before);
    compare_with_fresh (run, after);
    dio_document_redo (run->document);
    assert_text (test_get_text (run->document), after);
  }
  if (run->stays_valid)
    keep_valid (run, edit, before, said);
  const guint period = run->has_variants ? 5 : 40;
  g_autofree char *unflat = step % period == period - 1 ? flattened_compare (run->document) : NULL;
  if (unflat != NULL)
    fail (run, before, unflat);
}

static void run_edits (DioDocument *document, guint seed, guint n_edits, gboolean all_types,
                       gboolean has_variants) {
  g_random_set_seed (seed);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) story = g_string_new (NULL);
  g_autofree char *original = test_get_text (document);
  g_autoptr (DioScene) scene = dio_scene_new (document, NULL);
  Run run = { random,      document, scene, NULL, story, 0, all_types, all_types && seed % 2 == 0,
              has_variants };
  for (guint step = 0;
       step < n_edits && dio_scene_get_n_entities (scene) < 5 * get_most_entities (&run); step++)
    edit_once (&run, seed, step);
  g_autofree char *last = test_get_text (document);
  const guint n_steps = dio_document_get_history_position (document);
  while (dio_document_undo (document))
    continue;
  assert_text (test_get_text (document), original);
  g_assert_false (dio_document_is_modified (document));
  g_string_printf (story, "seed %u: everything undone", seed);
  compare_with_fresh (&run, last);
  for (guint i = 0; i < n_steps; i++)
    dio_document_redo (document);
  assert_text (test_get_text (document), last);
}

static guint first_seed = 1, n_seeds = 24;

static void test_generated (gconstpointer has_variants) {
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    edits[i].n_done = 0;
  for (guint seed = first_seed; seed < first_seed + n_seeds; seed++) {
    g_autoptr (DioDocument) document =
        seed % 4 == 0
            ? test_read ("{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [], /* One line. */}")
            : dio_document_new ();
    dio_document_seed_ids (document, "");
    run_edits (document, seed, 120, FALSE, has_variants != NULL);
  }
  g_assert_cmpint (test_count_initialised (), ==, 0);
  guint total = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++) {
    g_assert_cmpuint (edits[i].n_done, >=,
                      edits[i].weights[0] > 0 &&
                              (has_variants != NULL || (edits[i].traits & VARIES) == 0)
                          ? n_seeds / 3
                          : 0);
    total += edits[i].n_done;
  }
  if (n_seeds > 3)
    g_assert_cmpuint (shadow_count_links (), >, total);
  if (n_seeds > 3)
    g_assert_cmpuint (flattened_count_links (), >, n_seeds);
  g_test_message ("%u components and %u links were the same once flattened",
                  flattened_count_components (), flattened_count_links ());
  g_test_message ("%u edits succeeded; %u links were followed after them", total,
                  shadow_count_links ());
}

static void test_all_types (gconstpointer has_variants) {
  guint total = 0;
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    edits[i].n_done = 0;
  for (guint seed = first_seed; seed < first_seed + (n_seeds + 2) / 3; seed++) {
    g_autoptr (DioDocument) document = dio_document_new ();
    dio_document_seed_ids (document, "");
    run_edits (document, seed, 100, TRUE, has_variants != NULL);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (edits); i++)
    total += edits[i].n_done;
  const OutlookCounts counts = outlook_get_counts ();
  g_test_message ("%u edits succeeded; after them %u links of spawned instances, %u property paths "
                  "and %u lists of templates held",
                  total, counts.links, counts.paths, counts.lists);
  /* One seed alone, as when a failure is looked into, may well have none of a kind. */
  if (n_seeds > 3)
    g_assert_cmpuint (MIN (counts.links, MIN (counts.paths, counts.lists)), >, 0);
}

static void test_as_in_the_window (void) {
  in_window = TRUE;
  for (guint seed = first_seed; seed < first_seed + (n_seeds + 2) / 3; seed++) {
    g_autoptr (DioDocument) document = dio_document_new_for_diorama ();
    dio_document_seed_ids (document, "");
    dio_document_keep_changes_inside (document);
    run_edits (document, seed, 100, seed % 4 >= 2, seed % 8 >= 4);
  }
  in_window = FALSE;
}

static void test_corpus (void) {
  g_autoptr (GPtrArray) paths = test_list_corpus ();
  for (guint i = 0; paths != NULL && i < paths->len; i++) {
    g_autoptr (DioDocument) document = dio_document_open (paths->pdata[i], NULL);
    g_autoptr (GPtrArray) scenes = dio_document_list_scenes (document);
    if (scenes->len == 0)
      g_assert_nonnull (dio_edit_create (document, "nap::Scene", NULL, NULL, NULL));
    g_autoptr (GBytes) bytes = dio_document_to_bytes (document);
    g_autoptr (DioDocument) with_scene = dio_document_read (bytes, paths->pdata[i], NULL);
    g_test_message ("%s", (const char *) paths->pdata[i]);
    dio_document_seed_ids (with_scene, "");
    run_edits (with_scene, first_seed + i, n_seeds + 16, FALSE, FALSE);
  }
}

int main (int argc, char **argv) {
  test_init (&argc, &argv);
  test_read_seeds (&first_seed, &n_seeds);
  g_test_add_data_func ("/random-edits/generated", NULL, test_generated);
  g_test_add_data_func ("/random-edits/all-types", NULL, test_all_types);
  g_test_add_data_func ("/random-edits/variants", GINT_TO_POINTER (TRUE), test_generated);
  g_test_add_data_func ("/random-edits/variants-of-all-types", GINT_TO_POINTER (TRUE),
                        test_all_types);
  g_test_add_func ("/random-edits/as-in-the-window", test_as_in_the_window);
  g_test_add_func ("/random-edits/corpus", test_corpus);
  return g_test_run ();
}
