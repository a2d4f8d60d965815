/* From a definition to a type. Where C describes a property too, that description stays, since
 * hooks read it; the definition adds the others. */
#include "types/builtin-private.h"
#include "types/code-private.h"
#include "types/layer-private.h"
#include "types/type-private.h"
#include "types/value-private.h"

#define GROUP_BASE "nap::IGroup"

typedef struct {
  gboolean for_native;  /* They are added to a type that C describes. */
  gboolean is_complete; /* The definition lists every member that NAP has. */
} Merge;

static gboolean is_named_by (const DioProperty *property, const DioValue *member) {
  DIO_VALUE_FOREACH (older, dio_value_find_member (member, "OlderNames"))
    if (cJSON_IsString (older) && dio_property_has_name (property, older->valuestring))
      return TRUE;
  return dio_property_has_name (property, member->string);
}

static guint find_named (const GPtrArray *properties, const DioValue *member) {
  for (guint i = 0; i < properties->len; i++)
    if (g_str_equal (((const DioProperty *) properties->pdata[i])->name, member->string))
      return i;
  for (guint i = 0; i < properties->len; i++)
    if (is_named_by (properties->pdata[i], member))
      return i;
  return DIO_END;
}

static const DioProperty *describe_addition (const Merge *self, const DioValue *member) {
  DioProperty *property = dio_property_describe (member);
  /* It does nothing here, and Diorama's own scenes have always done without it. */
  if (self->for_native)
    property->flags = (property->flags & ~DIO_PROPERTY_REQUIRED) | DIO_PROPERTY_ADVANCED |
                      ((property->flags & DIO_PROPERTY_REQUIRED) == 0 ? DIO_PROPERTY_SPARSE : 0);
  return property;
}

static gboolean merge_members (const Merge *self, GPtrArray *properties, GPtrArray *shadowed,
                               const DioValue *members);

static const DioProperty *merge_struct (const Merge *self, const DioProperty *property,
                                        const DioValue *members) {
  if (property->kind != DIO_KIND_STRUCT || members == NULL ||
      (property->flags & DIO_PROPERTY_DESCRIBED) != 0)
    return property;
  g_autoptr (GPtrArray) inner = g_ptr_array_new ();
  for (const DioProperty *it = property->members; it->name != NULL; it++)
    g_ptr_array_add (inner, (gpointer) it);
  if (!merge_members (self, inner, NULL, members))
    return property;
  DioProperty *copy = dio_property_copy (property);
  copy->members = dio_properties_pack (g_steal_pointer (&inner));
  return copy;
}

static const DioProperty *mark_not_nap (const Merge *self, const DioProperty *property) {
  if (!self->is_complete ||
      (property->flags & (DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_DESCRIBED)) != 0)
    return property;
  DioProperty *copy = dio_property_copy (property);
  copy->flags |= DIO_PROPERTY_NOT_NAP;
  if (!self->for_native)
    copy->flags = (copy->flags & ~DIO_PROPERTY_REQUIRED) | DIO_PROPERTY_SPARSE;
  return copy;
}

/* Returns whether that changed `properties`. `shadowed` is NULL inside a struct. */
static gboolean merge_members (const Merge *self, GPtrArray *properties, GPtrArray *shadowed,
                               const DioValue *members) {
  g_autoptr (GPtrArray) before = g_ptr_array_copy (properties, NULL, NULL);
  g_autofree gboolean *matched = g_new0 (gboolean, before->len);
  DIO_VALUE_FOREACH (member, members) {
    const guint at = find_named (before, member);
    if (at == DIO_END) {
      g_ptr_array_add (properties, (gpointer) describe_addition (self, member));
      continue;
    }
    const DioProperty *property = before->pdata[at];
    matched[at] = TRUE;
    /* A project's subclass may have a “Color” of its own, where Diorama has added one. */
    if (!self->for_native && shadowed != NULL && (property->flags & DIO_PROPERTY_NOT_NAP) != 0) {
      g_ptr_array_add (shadowed, (gpointer) property);
      properties->pdata[at] = (gpointer) describe_addition (self, member);
    } else {
      properties->pdata[at] =
          (gpointer) merge_struct (self, property, dio_value_find_member (member, "Members"));
    }
  }
  gboolean changed = properties->len != before->len;
  for (guint i = 0; i < before->len; i++) {
    if (!matched[i])
      properties->pdata[i] = (gpointer) mark_not_nap (self, before->pdata[i]);
    changed |= properties->pdata[i] != before->pdata[i];
  }
  return changed;
}

static void take_definition (DioTypeRecord *record, DioValue *definition) {
  record->definition = dio_types_keep (definition);
  record->has_unknown_members |=
      dio_value_says (definition, "Unverified") || dio_value_says (definition, "Treated");
  DIO_VALUE_FOREACH (base, dio_value_find_member (definition, "Bases"))
    dio_type_record_add_ancestor (record, base->valuestring);
}

void dio_type_record_complete (DioTypeRecord *record, DioValue *definition) {
  take_definition (record, definition);
  /* Diorama's own types derive from these bases too, and the other roles are the file's frame. */
  if ((record->type.flags & DIO_TYPE_ABSTRACT) == 0 && record->type.role <= DIO_ROLE_COMPONENT)
    merge_members (&(Merge){ TRUE, !record->has_unknown_members }, record->properties, NULL,
                   dio_value_find_member (definition, "Members"));
}

/* The document holds a group's two lists as nodes. */
static void make_group (DioTypeRecord *record) {
  GPtrArray *lists = record->properties;
  DIO_POINTER_FOREACH (const DioProperty, list, lists)
    if (lists->len != 2 || list->kind != DIO_KIND_EMBEDDED ||
        (list->flags & DIO_PROPERTY_ARRAY) == 0)
      return;
  for (guint i = 0; i < lists->len; i++) {
    DioProperty *list = lists->pdata[i] = dio_property_copy (lists->pdata[i]);
    list->flags |= DIO_PROPERTY_HIDDEN;
    record->type.role = DIO_ROLE_GROUP;
  }
}

static const char *make_label (const char *name) {
  char *label = dio_types_keep (dio_label_from_name (name));
  if (g_str_has_suffix (label, " Component"))
    *strrchr (label, ' ') = '\0';
  return label;
}

static DioTypeRecord *new_record (const char *name, DioValue *definition,
                                  const DioTypeRecord *base) {
  const char *base_name = dio_value_find_text (definition, "Base"),
             *label = dio_value_find_text (definition, "Label");
  const gboolean lacks_base = base == NULL && !dio_type_name_is_root (base_name) &&
                              !g_str_equal (base_name, DIO_COMPONENT_TYPE);
  /* Where the add-on that has its base is not at hand, only the names tell. */
  const gboolean is_component =
      g_str_equal (name, DIO_COMPONENT_TYPE) || g_strcmp0 (base_name, DIO_COMPONENT_TYPE) == 0 ||
      (lacks_base &&
       (g_str_has_suffix (name, "Component") || g_str_has_suffix (base_name, "Component")));
  const gboolean is_embedded = dio_value_says (definition, "Embedded") ||
                               (base != NULL && (base->type.flags & DIO_TYPE_EMBEDDED) != 0);
  DioTypeRecord *record = dio_type_record_new (
      &(DioType){ .name = dio_types_keep (g_strdup (name)),
                  .base = base_name,
                  .label = label != NULL ? label : make_label (name),
                  .blurb = dio_value_find_text (definition, "Description"),
                  .category = dio_value_find_text (definition, "Category"),
                  .icon = dio_value_find_text (definition, "Icon"),
                  .role = is_component ? DIO_ROLE_COMPONENT : DIO_ROLE_RESOURCE,
                  .flags = (dio_value_says (definition, "Abstract") ? DIO_TYPE_ABSTRACT : 0) |
                           (is_embedded ? DIO_TYPE_EMBEDDED : 0) },
      base);
  /* It lasts for ever, with the hooks that it has inherited. */
  if (dio_type_get_code (&record->type) != NULL)
    dio_code_keep (dio_type_get_code (&record->type));
  record->has_unknown_base |= lacks_base;
  record->has_unknown_members |= lacks_base;
  take_definition (record, definition);
  /* NAP's renderables need no transform unless they draw as one of ours does. */
  if (dio_type_get_behavior (&record->type) == NULL)
  record->type.requires = (const char *const *) dio_types_keep (g_new0 (char *, 1));
  const gboolean is_complete = !record->has_unknown_members &&
                               record->type.role <= DIO_ROLE_COMPONENT && base != NULL &&
                               (base->definition != NULL || g_str_equal (base->type.name, name));
  if (!dio_type_has_lists (&record->type))
    merge_members (&(Merge){ FALSE, is_complete }, record->properties, record->shadowed,
                   dio_value_find_member (definition, "Members"));
  if (record->type.role == DIO_ROLE_RESOURCE && dio_type_is_a (&record->type, GROUP_BASE))
    make_group (record);
  return record;
}

const DioTypeRecord *dio_type_describe (const char *name, DioValue *definition,
                                        const DioTypeRecord *base) {
  static GHashTable *made;
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (made == NULL)
    made = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *json = dio_value_to_json (definition);
  g_autofree char *key = g_strdup_printf ("%p %s%s", (const void *) base, json, name);
  DioTypeRecord *record = g_hash_table_lookup (made, key);
  if (record != NULL)
    dio_value_free (definition);
  else
    g_hash_table_insert (made, g_steal_pointer (&key),
                         record = new_record (name, definition, base));
  return record;
}
