/* An instance that one side has moved or made unique takes its values from other text than the
 * other side may have changed. So does one whose override a side has dropped or handed on. */
#include "merge/audit-private.h"

#include "structure/field.h"
#include "structure/overrides.h"

/* One value of one component, in each version and in the merged file. */
typedef struct {
  guint64 key;
  DioObject *component, *old_component; /* In the merged file and in the base, or NULL. */
  const char *name;                     /* What a side calls that. */
  const DioField *fields[DIO_MERGED + 1];
  guint64 hashes[DIO_MERGED + 1]; /* 0 where there is none. */
  gboolean is_array;
} Leaf;

typedef struct {
  DioAudit *audit;
  GPtrArray *trees; /* Owns the fields. */
  GPtrArray *leaves;
  GHashTable *by_key;
} Lister;

/* A name counts by what it names. Where paths lead is checked with the links. */
static guint64 hash_value (const DioAudit *audit, DioSide side, DioDocument *document,
                           const DioField *field) {
  const char *text = dio_value_get_string (field->value);
  if (text == NULL && dio_value_get_kind (field->value) == DIO_VALUE_NUMBER)
    return dio_hash_float (dio_value_get_number (field->value)) | 1;
  const gboolean is_path = field->kind == DIO_KIND_COMPONENT || field->kind == DIO_KIND_ENTITY;
  if (text != NULL && is_path)
    return dio_hash_number (*text != '\0', 3) | 1;
  const DioObject *named =
      text != NULL && *text != '\0' ? dio_document_find (document, text) : NULL;
  const DioMatchedObject *matched =
      named != NULL ? dio_instances_get_original (audit->instances, side, named) : NULL;
  g_autofree char *json = matched == NULL ? dio_value_to_json (field->value) : NULL;
  return (matched != NULL ? dio_hash_number (matched->serial, 2) : dio_hash_text (json, 1)) | 1;
}

static void add_leaves (const Lister *self, DioSide side, DioObject *component, guint64 owner,
                        const DioField *field) {
  const gboolean is_root = *field->path == '\0';
  if (is_root || field->is_array || (field->children->len == 0 && field->type_name == NULL)) {
    const guint64 key = dio_hash_text (field->path, owner);
    Leaf *leaf = g_hash_table_lookup (self->by_key, &key);
    if (leaf == NULL) {
      leaf = g_memdup2 (&(Leaf){ key }, sizeof (Leaf));
      g_ptr_array_add (self->leaves, leaf);
      g_hash_table_add (self->by_key, leaf);
    }
    leaf->component = side == DIO_MERGED ? component : leaf->component;
    leaf->old_component = side == DIO_BASE ? component : leaf->old_component;
    leaf->name = component->data->id;
    leaf->is_array = field->is_array;
    leaf->fields[side] = field;
    leaf->hashes[side] = is_root ? 1 : hash_value (self->audit, side, component->document, field);
  }
  for (guint i = 0; i < field->children->len; i++)
    add_leaves (self, side, component, owner, field->children->pdata[i]);
}

static void add_version (const Lister *self, DioSide side, const DioInstanceNode *instance) {
  g_autoptr (DioPlace) place = dio_instances_get_place (self->audit->instances, side, instance);
  for (guint i = 0; i < dio_template_get_n_components (instance->template); i++) {
    DioObject *component = dio_template_get_component (instance->template, i);
    const DioMatchedObject *original =
        dio_instances_get_original (self->audit->instances, side, component);
    DioField *root = dio_field_new (component, place);
    g_ptr_array_add (self->trees, root);
    add_leaves (self, side, component, dio_hash_pointer (original, original != NULL ? 1 : i + 2),
                root);
  }
}

/* Of all the text that its values come from. */
static guint64 hash_sources (const DioAudit *self, DioSide side, const DioInstanceNode *instance) {
  g_autoptr (DioPlace) place = dio_instances_get_place (self->instances, side, instance);
  guint64 hash = 1;
  for (guint i = 0; i < dio_template_get_n_components (instance->template); i++) {
    g_autoptr (GArray) patches =
        dio_place_list_patches (place, dio_template_get_component (instance->template, i));
    hash = dio_hash_number (dio_template_get_component (instance->template, i)->data->hash, hash);
    DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
      hash = dio_hash_text (patch->path, dio_hash_number (patch->data->hash, hash));
  }
  return hash;
}

/* Items are compared by position, which misses that each side has removed another. */
static gboolean has_right_length (const Leaf *leaf) {
  guint lengths[DIO_MERGED + 1];
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++) {
    if (leaf->fields[side] == NULL)
      return TRUE;
    lengths[side] = leaf->fields[side]->children->len;
  }
  return lengths[DIO_OURS] >= lengths[DIO_BASE] || lengths[DIO_THEIRS] >= lengths[DIO_BASE] ||
         leaf->hashes[DIO_OURS] == leaf->hashes[DIO_THEIRS] ||
         lengths[DIO_MERGED] < MIN (lengths[DIO_OURS], lengths[DIO_THEIRS]);
}

static gboolean is_right (const Leaf *leaf) {
  if (leaf->is_array)
    return has_right_length (leaf);
  const guint64 base = leaf->hashes[DIO_BASE], ours = leaf->hashes[DIO_OURS],
                theirs = leaf->hashes[DIO_THEIRS], merged = leaf->hashes[DIO_MERGED];
  return (merged == ours && (theirs == base || theirs == ours)) ||
         (merged == theirs && ours == base);
}

/* In an instance that has stayed where it was, layers may combine: an override hides a change of
 * the template, and a revert uncovers one. But no change may vanish, nor come from neither side. */
static gboolean may_be_layered (const Leaf *leaf) {
  const guint64 *hashes = leaf->hashes;
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++)
    if (hashes[side] == 0)
      return TRUE;
  return hashes[DIO_OURS] != hashes[DIO_THEIRS] && hashes[DIO_MERGED] != hashes[DIO_BASE];
}

/* Of what it sets, wherever it lies. */
static guint64 hash_setting (const DioAudit *self, DioSide side, const DioOverride *override) {
  g_autofree char *json = dio_value_to_json (override->value);
  const DioMatchedObject *component =
      dio_instances_get_original (self->instances, side, override->component);
  return dio_hash_text (json, dio_hash_text (override->property, dio_hash_pointer (component, 1)));
}

/* The settings of the overrides that a side has added or given to another holder. */
static GHashTable *get_new_settings (DioAudit *self, DioSide side) {
  if (self->new_settings[side] != NULL)
    return self->new_settings[side];
  const DioVersion *versions = self->instances->comparison->versions;
  GHashTable *settings = self->new_settings[side] = dio_hash_table_new (NULL);
  g_autoptr (GPtrArray) overrides = dio_document_list_overrides (versions[side].document);
  DIO_POINTER_FOREACH (const DioOverride, override, overrides) {
    g_autoptr (DioOverride) old = dio_override_new (
        dio_document_find (versions[DIO_BASE].document, override->value_object->data->id));
    if (override->component != NULL &&
        (old == NULL || old->holder->role != override->holder->role ||
         dio_instances_get_matched (self->instances, DIO_BASE, old->holder) !=
             dio_instances_get_matched (self->instances, side, override->holder)))
      dio_hash_table_put (settings, hash_setting (self, side, override), settings);
  }
  return settings;
}

static GPtrArray *list_overrides (const DioAudit *self, DioSide side,
                                  const DioInstanceNode *instance) {
  g_autoptr (DioPlace) place = dio_instances_get_place (self->instances, side, instance);
  return dio_place_list_overrides (place, NULL);
}

/* A side that has handed a template's override to other instances and not to this one has reverted
 * this one alone. Then the other side's value is no layer above that, but a rival. */
static gboolean is_revert_overruled (DioAudit *self, const Leaf *leaf, const DioInstanceNode *old) {
  const guint64 *hashes = leaf->hashes;
  const DioSide loser = hashes[DIO_MERGED] == hashes[DIO_OURS] ? DIO_THEIRS : DIO_OURS;
  if (leaf->fields[DIO_BASE] == NULL || hashes[loser] == hashes[DIO_BASE] ||
      hashes[DIO_OTHER_SIDE (loser)] == hashes[DIO_BASE])
    return FALSE;
  g_autoptr (GPtrArray) overrides = list_overrides (self, DIO_BASE, old);
  DIO_POINTER_FOREACH (const DioOverride, override, overrides)
    if (override->holder->role == DIO_ROLE_ENTITY && override->component == leaf->old_component &&
        dio_property_path_contains (override->property, leaf->fields[DIO_BASE]->path) &&
        dio_hash_table_get (get_new_settings (self, loser),
                            hash_setting (self, DIO_BASE, override)) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean has_conflict (const DioAudit *self, const DioInstanceNode *instance,
                              const DioObject *component) {
  g_autoptr (DioPlace) place = dio_instances_get_place (self->instances, DIO_MERGED, instance);
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  for (guint i = 0; i <= patches->len; i++) {
    g_autoptr (DioValue) records = dio_object_read_conflicts (
        i < patches->len ? dio_patch_get_value_object (&g_array_index (patches, DioPatch, i))
                         : component);
    if (records != NULL)
      return TRUE;
  }
  return FALSE;
}

/* A value that the template itself holds can be chosen like any other. */
static void record (DioAudit *self, const DioInstanceNode *instance, const Leaf *leaf) {
  const DioField *const *fields = leaf->fields, *merged = fields[DIO_MERGED];
  const gboolean is_value = merged != NULL && *merged->path != '\0';
  if (leaf->component != NULL && has_conflict (self, instance, leaf->component))
    return;
  DioValue *record = NULL;
  if (is_value && !merged->overridden && fields[DIO_OURS] != NULL && fields[DIO_THEIRS] != NULL &&
      dio_value_get_string (merged->value) == NULL) {
    record = dio_conflict_record_new (DIO_CONFLICT_VALUE, merged->path);
  } else {
    record = dio_audit_new_record (self, DIO_INSTANCE_MISSED, is_value ? merged->path : "",
                                   DIO_MERGED, instance);
    dio_value_set_optional_text (record, "ID", leaf->component == NULL ? leaf->name : NULL);
  }
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES && is_value; side++)
    if (fields[side] != NULL)
      dio_value_set_member (record, dio_side_get_key (side), dio_value_copy (fields[side]->value));
  dio_audit_add (self, leaf->component != NULL ? leaf->component : instance->template, record);
}

void dio_audit_check_values (DioAudit *audit, const DioInstanceNode *instance) {
  const DioInstanceNode *in[DIO_MERGED + 1];
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++)
    if ((in[side] = dio_instances_find (audit->instances, side, instance->number))->template ==
        NULL)
      return;
  const gboolean has_stayed = !in[DIO_OURS]->displaced && !in[DIO_THEIRS]->displaced;
  const guint64 sources = hash_sources (audit, DIO_BASE, in[DIO_BASE]);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (!in[side]->displaced && hash_sources (audit, side, in[side]) == sources &&
        ((has_stayed && !audit->instances->comparison->has_variants) ||
         hash_sources (audit, DIO_MERGED, instance) ==
             hash_sources (audit, DIO_OTHER_SIDE (side), in[DIO_OTHER_SIDE (side)])))
      return;
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_field_free);
  g_autoptr (GPtrArray) leaves = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_int64_hash, g_int64_equal);
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++)
    add_version (&(Lister){ audit, trees, leaves, by_key }, side, in[side]);
  /* The values of a component that is missing, or should be, need no conflicts of their own. */
  const char *recorded = NULL;
  DIO_POINTER_FOREACH (const Leaf, leaf, leaves) {
    if (leaf->name == recorded || is_right (leaf) ||
        (has_stayed && may_be_layered (leaf) && !is_revert_overruled (audit, leaf, in[DIO_BASE])))
      continue;
    record (audit, instance, leaf);
    if (leaf->component == NULL || *leaf->fields[DIO_MERGED]->path == '\0')
      recorded = leaf->name;
  }
}

static gboolean has_setting (const DioAudit *self, const GPtrArray *merged, guint64 setting) {
  DIO_POINTER_FOREACH (const DioOverride, override, merged)
    if (hash_setting (self, DIO_MERGED, override) == setting)
      return TRUE;
  return FALSE;
}

/* A side that hands a template's override to the scene entries, as Move to Scene does, knows
 * nothing of the instances that the other has added. */
void dio_audit_check_new_instances (DioAudit *self, DioSide side) {
  const DioInstances *instances = self->instances;
  DIO_ARRAY_FOREACH (const DioInstanceNode, instance, instances->trees[side]) {
    const DioInstanceNode *merged = dio_instances_find (instances, DIO_MERGED, instance->number);
    if (instance->number < instances->trees[DIO_BASE]->len || merged == NULL ||
        instance->template == NULL || dio_audit_is_disputed (self, merged))
      continue;
    g_autoptr (GPtrArray) own = list_overrides (self, side, instance);
    g_autoptr (GPtrArray) kept = list_overrides (self, DIO_MERGED, merged);
    DIO_POINTER_FOREACH (const DioOverride, override, own) {
      const guint64 setting = hash_setting (self, side, override);
      if (override->holder->role != DIO_ROLE_ENTITY || has_setting (self, kept, setting))
        continue;
      if (dio_hash_table_get (get_new_settings (self, DIO_OTHER_SIDE (side)), setting) != NULL)
        dio_audit_add (self, merged->template,
                       dio_audit_new_record (self, DIO_INSTANCE_MISSED, "", DIO_MERGED, merged));
    }
  }
}
