/* Writes overrides into the text of their holders. */
#include "document/batch-private.h"
#include "edits/keepers-private.h"

static const char *get_list_name (gboolean orphaned) {
  return orphaned ? DIO_ORPHANS_MEMBER : DIO_OVERRIDES_MEMBER;
}

static char *get_attribute_path (const DioPatch *patch) {
  return g_strdup_printf ("%s/%u/TargetAttributes/%u", get_list_name (patch->orphaned), patch->set,
                          patch->attribute);
}

static DioValue *read_at (const DioObject *object, const char *path) {
  g_autofree char *text = dio_object_copy_text (object, path);
  return dio_value_parse (text, NULL);
}

DioValue *dio_holder_read_set (const DioObject *holder, gboolean orphaned, guint set) {
  g_autofree char *path = g_strdup_printf ("%s/%u", get_list_name (orphaned), set);
  return read_at (holder, path);
}

void dio_holder_erase_set (DioObject *holder, gboolean orphaned, guint set) {
  /* Napkin writes an entry's empty list; our own members go when they have nothing to say. */
  const gboolean is_last_of_ours = dio_holder_get_sets (holder, orphaned)->length == 1 &&
                                   (orphaned || holder->role == DIO_ROLE_ENTITY);
  g_autofree char *path = g_strdup_printf ("%s/%u", get_list_name (orphaned), set);
  dio_object_erase (holder, is_last_of_ours ? get_list_name (orphaned) : path);
}

/* Only the first set for a component counts, so removing it would wake a later one. */
static gboolean hides_later_set (const DioPatch *patch) {
  g_autoptr (DioPlace) place = NULL;
  const DioObject *component =
      patch->orphaned
          ? NULL
          : dio_holder_resolve (patch->holder,
                                dio_holder_get_set (patch->holder, FALSE, patch->set)->target,
                                &place, NULL);
  for (guint i = patch->set + 1;
       component != NULL && i < dio_holder_get_sets (patch->holder, FALSE)->length; i++) {
    const char *target = dio_holder_get_set (patch->holder, FALSE, i)->target;
    g_autoptr (DioPlace) other = NULL;
    if (g_str_has_suffix (target, component->data->id) &&
        dio_holder_resolve (patch->holder, target, &other, NULL) == component &&
        dio_place_equal (place, other))
      return TRUE;
  }
  return FALSE;
}

void dio_patch_erase (const DioPatch *patch) {
  g_autofree char *path = get_attribute_path (patch);
  if (dio_holder_get_set (patch->holder, patch->orphaned, patch->set)->attributes.length == 1 &&
      !hides_later_set (patch))
    dio_holder_erase_set (patch->holder, patch->orphaned, patch->set);
  else
    dio_object_erase (patch->holder, path);
}

/* By holder, and the last in its text first, so that erasing leaves the numbers of the rest. */
static int compare_for_erasing (gconstpointer a, gconstpointer b) {
  const DioPatch *one = a, *other = b;
  if (one->holder != other->holder)
    return one->holder->index < other->holder->index ? -1 : 1;
  if (one->orphaned != other->orphaned)
    return one->orphaned - other->orphaned;
  return one->set != other->set ? (int) other->set - (int) one->set
                                : (int) other->attribute - (int) one->attribute;
}

static gboolean has_hidden_set (const DioObject *holder) {
  for (guint i = 1; i < dio_holder_get_sets (holder, FALSE)->length; i++) {
    g_autoptr (DioPlace) place = NULL;
    if (dio_holder_follow_set (holder, i, &place) == NULL && place != NULL)
      return TRUE;
  }
  return FALSE;
}

/* The patches lie in one list of one holder. */
static void erase_from_list (const DioPatch *patches, guint length) {
  DioObject *holder = patches->holder;
  const gboolean orphaned = patches->orphaned, may_wake = !orphaned && has_hidden_set (holder);
  g_autoptr (GArray) whole = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint first = 0, end = 0; first < length; first = end) {
    const guint set = patches[first].set;
    while (end < length && patches[end].set == set)
      end++;
    if (!may_wake && dio_holder_get_set (holder, orphaned, set)->attributes.length == end - first)
      g_array_prepend_val (whole, set);
    else
      for (guint i = first; i < end; i++)
        dio_patch_erase (&patches[i]);
  }
  if (whole->len == 0)
    return;
  /* Apart, because the last one may take the member along. */
  const guint lowest = g_array_index (whole, guint, 0);
  dio_object_erase_items (holder, get_list_name (orphaned), g_array_remove_index (whole, 0));
  dio_holder_erase_set (holder, orphaned, lowest);
}

void dio_patches_erase (GArray *patches) {
  g_array_sort (patches, compare_for_erasing);
  const DioPatch *all = &g_array_index (patches, DioPatch, 0);
  for (guint first = 0, end = 0; first < patches->len; first = end) {
    while (end < patches->len && all[end].holder == all[first].holder &&
           all[end].orphaned == all[first].orphaned)
      end++;
    erase_from_list (all + first, end - first);
  }
}

/* Takes `attribute`. */
static DioValue *new_set (const char *target, DioValue *attribute) {
  DioValue *set = dio_value_new_struct (), *attributes = dio_value_new_array ();
  dio_value_append (attributes, attribute);
  dio_value_set_text (set, "TargetComponent", target);
  dio_value_set_member (set, "TargetAttributes", attributes);
  return set;
}

void dio_holder_add_orphan (DioObject *holder, const DioValue *set) {
  dio_document_insert (holder->document, holder, DIO_ORPHANS_MEMBER, DIO_END, set, NULL);
}

void dio_patch_orphan (const DioPatch *patch) {
  g_autofree char *path = get_attribute_path (patch);
  g_autoptr (DioValue) set = new_set (patch->target, read_at (patch->holder, path));
  dio_patch_erase (patch);
  dio_holder_add_orphan (patch->holder, set);
}

DioSlot dio_slot_of (const DioPlace *place, DioObject *component) {
  if (place->root->role != DIO_ROLE_SCENE)
    return (DioSlot){ place->root, 0, place, component };
  return (DioSlot){ dio_scene_object_get_entry (place->root, place->positions[0]), 1, place,
                    component };
}

static guint find_set (const DioSlot *slot) {
  return dio_holder_find_set (slot->holder, slot->place, slot->level, slot->component);
}

typedef enum {
  RELATION_INSIDE, /* Strictly. */
  RELATION_AT_OR_AROUND,
} Relation;

/* The last attribute whose path stands so to `path`. */
static gboolean find_patch (const DioSlot *slot, const char *path, Relation relation,
                            DioPatch *patch) {
  const guint set = find_set (slot);
  for (guint i = set != DIO_END ? dio_holder_get_set (slot->holder, FALSE, set)->attributes.length
                                : 0;
       i-- > 0;) {
    if (!dio_holder_get_patch (slot->holder, FALSE, set, i, patch))
      continue;
    const gboolean is_around = dio_property_path_contains (patch->path, path);
    if (relation == RELATION_INSIDE ? !is_around && dio_property_path_contains (path, patch->path)
                                    : is_around)
      return TRUE;
  }
  return FALSE;
}

/* Takes `attribute`. */
static void add_attribute (const DioSlot *slot, DioValue *attribute, guint position) {
  DioDocument *document = slot->holder->document;
  dio_value_refresh_ids (attribute, document, NULL, NULL, NULL);
  const guint set = find_set (slot);
  /* An heir at that level may count its children otherwise. */
  g_autoptr (DioPlace) inner =
      dio_place_reroot (slot->place, slot->level, dio_holder_get_entity (slot->holder));
  g_autofree char *target = dio_override_spell (inner, 0, slot->component);
  g_autoptr (DioValue) added = set != DIO_END ? attribute : new_set (target, attribute);
  g_autofree char *path = set != DIO_END
                              ? g_strdup_printf (DIO_OVERRIDES_MEMBER "/%u/TargetAttributes", set)
                              : g_strdup (DIO_OVERRIDES_MEMBER);
  dio_document_insert (document, slot->holder, path, set != DIO_END ? position : DIO_END, added,
                       NULL);
}

static DioKind find_kind (const DioSlot *slot, const DioValue *whole, const char *path,
                          const DioShape *shape) {
  const DioKind kind = dio_shape_guess_kind (shape);
  if (shape->kind != DIO_KIND_ANY ||
      (kind != DIO_KIND_STRING && kind != DIO_KIND_INT && kind != DIO_KIND_FLOAT))
    return kind;
  DioDocument *document = slot->holder->document;
  const char *rest = NULL, *type_name = dio_value_find_owner (whole, path, &rest);
  if (kind == DIO_KIND_STRING)
    return dio_inference_judge (document, type_name, rest, shape->value->valuestring);
  const DioKind corrected = dio_document_get_correction (document, type_name, rest);
  return corrected == DIO_KIND_INT || corrected == DIO_KIND_FLOAT ? corrected : kind;
}

static DioValue *new_attribute (const DioSlot *slot, const char *type_name, const char *path,
                                const DioValue *value) {
  const DioValueKindInfo *info = dio_value_kind_find (type_name);
  g_autofree char *stem =
      g_strconcat ("instanceProp_", info != NULL ? info->id_word : "value", NULL);
  g_autofree char *instance = dio_override_spell (slot->place, 0, slot->component);
  g_autofree char *origin = g_strjoin (" ", slot->holder->data->id, instance, path, NULL);
  g_autofree char *id = dio_document_generate_id (slot->holder->document, stem, origin);
  DioValue *object = dio_type_new_value (dio_type_find (type_name), id),
           *attribute = dio_value_new_struct ();
  dio_value_set_member (object, "Value", dio_value_copy (value));
  dio_value_set_text (attribute, "Path", path);
  dio_value_set_member (attribute, "Value", object);
  return attribute;
}

/* An existing override keeps its type where that still fits, since for an unknown type Napkin knew
 * better than a guess does. */
static gboolean can_keep_type (const DioPatch *patch, const char *type_name,
                               const DioShape *shape) {
  const DioValueKindInfo *info = dio_value_kind_find (patch->data->type_name);
  if (g_str_equal (patch->data->type_name, type_name))
    return TRUE;
  if (info == NULL || dio_value_get_kind (patch->value) != dio_value_get_kind (shape->value) ||
      (DIO_KIND_IS_LINK (info->kind) && *shape->value->valuestring == '\0'))
    return FALSE;
  return shape->property != NULL
             ? dio_value_kind_fits (info, shape)
             : info->kind != DIO_KIND_INT || dio_value_is_integer (shape->value);
}

/* Changes a part of an existing override's value. `whole` has all of that value. */
static void update (const DioPatch *patch, const DioValue *whole) {
  DioObject *object = dio_patch_get_value_object (patch);
  g_autoptr (DioValue) value = dio_value_copy (dio_value_lookup (whole, patch->path));
  dio_value_refresh_ids (value, object->document, NULL, object, NULL);
  dio_object_write (object, "Value", value);
}

static void put (const DioSlot *slot, const DioValue *whole, const char *path,
                 gboolean is_channels);

static void put_members (const DioSlot *slot, const DioValue *whole, const char *path,
                         gboolean is_color) {
  guint index = 0;
  DIO_VALUE_FOREACH (member, dio_value_lookup (whole, path)) {
    g_autofree char *key =
        member->string != NULL ? g_strdup (member->string) : g_strdup_printf ("%u", index++);
    g_autofree char *inner = dio_property_path_append (path, key);
    put (slot, whole, inner, is_color);
  }
}

/* `whole` is the component's value with the new one in place. */
static void put (const DioSlot *slot, const DioValue *whole, const char *path,
                 gboolean is_channels) {
  const DioShape root = dio_shape_of_object (whole, slot->component->data);
  const DioShape shape = dio_shape_walk (&root, path);
  const DioKind kind = find_kind (slot, whole, path, &shape);
  const gboolean empties_link =
      DIO_KIND_IS_LINK (kind) && g_strcmp0 (dio_value_get_string (shape.value), "") == 0;
  const char *name = empties_link ? NULL : dio_shape_name_value_kind (&shape, kind);
  DioPatch patch;
  const gboolean has_outer = find_patch (slot, path, RELATION_AT_OR_AROUND, &patch);
  /* NAP has no kind for these, but has one for their members. */
  const gboolean is_compound =
      kind == DIO_KIND_STRUCT || (kind >= DIO_KIND_VECTOR && kind <= DIO_KIND_COLOR);
  if (!has_outer && name == NULL && !shape.in_embedded && shape.value->child != NULL &&
      (cJSON_IsArray (shape.value)
           ? is_channels || (shape.property != NULL && shape.property->kind == DIO_KIND_COLOR &&
                             shape.kind != DIO_KIND_COLOR)
           : is_compound)) {
    put_members (slot, whole, path, kind == DIO_KIND_COLOR);
    return;
  }
  while (find_patch (slot, path, RELATION_INSIDE, &patch))
    dio_patch_erase (&patch);
  g_autofree char *type_name =
      name != NULL ? g_strdup_printf (DIO_VALUE_TYPE_FORMAT, name) : g_strdup (DIO_OWN_VALUE_TYPE);
  if (has_outer && find_patch (slot, path, RELATION_AT_OR_AROUND, &patch)) {
    if (!g_str_equal (patch.path, path) || can_keep_type (&patch, type_name, &shape)) {
      update (&patch, whole);
      return;
    }
    dio_patch_erase (&patch);
  }
  add_attribute (slot, new_attribute (slot, type_name, path, shape.value), DIO_END);
}

/* The component as the slot's holder leaves it. The caller owns it. */
static DioValue *read_slot (const DioSlot *slot) {
  g_autoptr (GArray) patches = dio_place_list_patches (slot->place, slot->component);
  g_autoptr (GArray) levels = dio_place_list_holders (slot->place);
  const guint rank = dio_levels_find (levels, slot->holder, slot->level);
  guint length = 0;
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    length += dio_levels_find (levels, patch->holder, patch->level) <= rank;
  return dio_value_apply_patches (dio_object_read_complete (slot->component), slot->component->data,
                                  g_array_set_size (patches, length));
}

void dio_slot_put (const DioSlot *slot, const char *path, const DioValue *value) {
  dio_object_ensure_id (slot->component);
  g_autoptr (DioValue) whole = read_slot (slot);
  if (dio_property_can_override (path))
    dio_value_override (whole, slot->component->data, path, dio_value_copy (value));
  if (dio_value_lookup (whole, path) != NULL)
    put (slot, whole, path, FALSE);
}

void dio_slot_drop (const DioSlot *slot, const char *path) {
  DioPatch patch;
  while (find_patch (slot, path, RELATION_AT_OR_AROUND, &patch)) {
    const gboolean splits = !g_str_equal (patch.path, path) && cJSON_IsObject (patch.value) &&
                            !dio_value_is_object (patch.value);
    g_autofree char *outer = g_strdup (patch.path);
    g_autoptr (DioValue) whole = read_slot (slot);
    dio_patch_erase (&patch);
    if (splits)
      put_members (slot, whole, outer, FALSE);
  }
  while (find_patch (slot, path, RELATION_INSIDE, &patch))
    dio_patch_erase (&patch);
}

void dio_slot_adopt (const DioSlot *slot, const DioValue *attributes, gboolean yielding) {
  /* A later attribute wins, so those that yield go in front, the last first. */
  const guint length = dio_value_get_length (attributes);
  for (guint i = 0; i < length; i++) {
    const DioValue *attribute =
        cJSON_GetArrayItem (attributes, (int) (yielding ? length - 1 - i : i));
    const char *path = dio_value_find_text (attribute, "Path");
    DioPatch patch;
    if (path == NULL || (yielding && find_patch (slot, path, RELATION_AT_OR_AROUND, &patch)))
      continue;
    while (!yielding && (find_patch (slot, path, RELATION_INSIDE, &patch) ||
                         (find_patch (slot, path, RELATION_AT_OR_AROUND, &patch) &&
                          g_str_equal (patch.path, path))))
      dio_patch_erase (&patch);
    add_attribute (slot, dio_value_copy (attribute), yielding ? 0 : DIO_END);
  }
}
