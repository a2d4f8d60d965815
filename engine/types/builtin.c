#include "types/builtin-private.h"

#include <glib/gi18n-lib.h>

#define LIST (DIO_PROPERTY_ARRAY | DIO_PROPERTY_HIDDEN)

static const DioProperty attribute_members[] = {
  { .name = "Path",
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_REQUIRED,
    .offset = offsetof (DioAttribute, path) },
  { .name = "Value",
    .kind = DIO_KIND_EMBEDDED,
    .flags = DIO_PROPERTY_REQUIRED,
    .target = DIO_VALUE_BASE_TYPE,
    .offset = offsetof (DioAttribute, value) },
  { 0 },
};

static const DioProperty set_members[] = {
  { .name = "TargetComponent",
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_REQUIRED,
    .offset = offsetof (DioOverrideSet, target) },
  { .name = "TargetAttributes",
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY,
    .members = attribute_members,
    .size = sizeof (DioAttribute),
    .offset = offsetof (DioOverrideSet, attributes) },
  { 0 },
};

#define OVERRIDE_SETS(member_name, field, more_flags)                                              \
  {                                                                                                \
    .name = (member_name), .kind = DIO_KIND_STRUCT, .flags = LIST | (more_flags),                  \
    .members = set_members, .size = sizeof (DioOverrideSet),                                       \
    .offset = offsetof (DioHolderProperties, field)                                                \
  }
#define ADDITION (DIO_PROPERTY_SPARSE | DIO_PROPERTY_NOT_NAP)

static const DioProperty entity_properties[] = {
  { .name = "Components",
    .kind = DIO_KIND_EMBEDDED,
    .flags = LIST,
    .target = DIO_COMPONENT_TYPE,
    .offset = offsetof (DioEntityProperties, components) },
  { .name = "Children",
    .kind = DIO_KIND_RESOURCE,
    .flags = LIST,
    .target = DIO_ENTITY_TYPE,
    .offset = offsetof (DioEntityProperties, children) },
  OVERRIDE_SETS (DIO_OVERRIDES_MEMBER, sets, ADDITION),
  OVERRIDE_SETS (DIO_ORPHANS_MEMBER, orphans, ADDITION),
  { 0 },
};

static const DioProperty change_members[] = {
  { .name = "Child",
    .kind = DIO_KIND_ENTITY,
    .flags = DIO_PROPERTY_REQUIRED,
    .offset = offsetof (DioChildChange, child) },
  { .name = "Entity",
    .kind = DIO_KIND_RESOURCE,
    .target = DIO_ENTITY_TYPE,
    .offset = offsetof (DioChildChange, entity) },
  { 0 },
};

#define COMPONENT_IDS(member_name, field)                                                          \
  {                                                                                                \
    .name = (member_name), .kind = DIO_KIND_COMPONENT, .flags = LIST | DIO_PROPERTY_SPARSE,        \
    .offset = offsetof (DioVariantProperties, field)                                               \
  }

static const DioProperty variant_properties[] = {
  { .name = "Base",
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_REQUIRED | DIO_PROPERTY_HIDDEN,
    .target = DIO_ENTITY_TYPE,
    .offset = offsetof (DioEntityProperties, base) },
  { .name = "Unnamed",
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_HIDDEN | DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioVariantProperties, unnamed) },
  { .name = "Name",
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_HIDDEN | DIO_PROPERTY_SPARSE,
    .offset = offsetof (DioVariantProperties, name) },
  COMPONENT_IDS (DIO_DROPPED_MEMBER, dropped),
  COMPONENT_IDS (DIO_RESTORED_MEMBER, restored),
  { .name = DIO_CHANGES_MEMBER,
    .kind = DIO_KIND_STRUCT,
    .flags = LIST | DIO_PROPERTY_SPARSE,
    .members = change_members,
    .size = sizeof (DioChildChange),
    .offset = offsetof (DioVariantProperties, changes) },
  { 0 },
};

static const DioProperty entry_properties[] = {
  { .name = "Entity",
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_REQUIRED,
    .target = DIO_ENTITY_TYPE,
    .offset = offsetof (DioEntryProperties, entity) },
  OVERRIDE_SETS (DIO_OVERRIDES_MEMBER, sets, 0),
  OVERRIDE_SETS (DIO_ORPHANS_MEMBER, orphans, ADDITION),
  { 0 },
};

/* The document holds the items of the arrays below as nodes, so they always decode as empty. */
static const DioProperty scene_properties[] = {
  { .name = "Entities",
    .kind = DIO_KIND_STRUCT,
    .flags = LIST | DIO_PROPERTY_REQUIRED,
    .members = entry_properties,
    .size = sizeof (DioEntryProperties) },
  { 0 },
};

#define GROUP_PROPERTIES(members_name, groups_name)                                                \
  {                                                                                                \
    { .name = (members_name), .kind = DIO_KIND_EMBEDDED, .flags = LIST },                          \
        { .name = (groups_name),                                                                   \
          .kind = DIO_KIND_EMBEDDED,                                                               \
          .flags = LIST,                                                                           \
          .offset = sizeof (DioArray) },                                                           \
        { 0 },                                                                                     \
  }

static const DioProperty group_properties[] = GROUP_PROPERTIES ("Members", "Children");
static const DioProperty parameter_group_properties[] = GROUP_PROPERTIES ("Parameters", "Groups");

#define GROUP_TYPE(type_name, type_label, type_blurb, type_properties)                             \
  {                                                                                                \
    .name = (type_name), .label = (type_label), .blurb = (type_blurb), .category = N_ ("Groups"),  \
    .icon = "dio-group-symbolic", .role = DIO_ROLE_GROUP, .properties = (type_properties),         \
    .properties_size = 2 * sizeof (DioArray)                                                       \
  }

static const DioProperty value_properties[] = {
  { .name = "Value", .kind = DIO_KIND_ANY, .flags = DIO_PROPERTY_REQUIRED },
  { 0 },
};

static const DioType types[] = {
  { .name = DIO_ENTITY_TYPE,
    .label = N_ ("Entity"),
    .blurb = N_ ("A template of components and child entities"),
    .category = N_ ("Scene"),
    .icon = "dio-entity-symbolic",
    .role = DIO_ROLE_ENTITY,
    .properties = entity_properties,
    .properties_size = sizeof (DioEntityProperties) },
  { .name = DIO_VARIANT_TYPE,
    .base = DIO_ENTITY_TYPE,
    .label = N_ ("Variant"),
    .blurb = N_ ("A template that follows another, and adds, drops and overrides"),
    .icon = "dio-variant-symbolic",
    .properties = variant_properties,
    .properties_size = sizeof (DioVariantProperties) },
  { .name = DIO_SCENE_TYPE,
    .label = N_ ("Scene"),
    .blurb = N_ ("The entities that are instantiated together"),
    .category = N_ ("Scene"),
    .icon = "dio-scene-symbolic",
    .role = DIO_ROLE_SCENE,
    .properties = scene_properties,
    .properties_size = sizeof (DioArray) },
  { .name = DIO_ENTRY_TYPE,
    .label = N_ ("Scene Entry"),
    .icon = "dio-scene-symbolic",
    .role = DIO_ROLE_ENTRY,
    .flags = DIO_TYPE_ABSTRACT,
    .properties = entry_properties,
    .properties_size = sizeof (DioEntryProperties) },
  GROUP_TYPE (DIO_GROUP_TYPE, N_ ("Group"), N_ ("Keeps resources together"), group_properties),
  GROUP_TYPE ("nap::RenderTagGroup", N_ ("Render Tag Group"), N_ ("Keeps render tags together"),
              group_properties),
  GROUP_TYPE ("nap::ParameterGroup", N_ ("Parameter Group"), N_ ("Keeps parameters together"),
              parameter_group_properties),
  { .name = DIO_VALUE_BASE_TYPE,
    .icon = "dio-override-symbolic",
    .role = DIO_ROLE_VALUE,
    .flags = DIO_TYPE_ABSTRACT,
    .properties = value_properties,
    .properties_size = sizeof (DioValueProperties) },
  { .name = DIO_OWN_VALUE_TYPE, .base = DIO_VALUE_BASE_TYPE, .flags = DIO_TYPE_EMBEDDED },
};

#define NAP_VALUE(name) "nap::" name "InstancePropertyValue"

static const DioValueKindInfo value_kinds[] = {
  { NAP_VALUE ("Bool"), "bool", DIO_KIND_BOOL },
  { NAP_VALUE ("Char"), "char", DIO_KIND_STRING },
  { NAP_VALUE ("Int8"), "int8", DIO_KIND_INT },
  { NAP_VALUE ("Int16"), "int16", DIO_KIND_INT },
  { NAP_VALUE ("Int32"), "int", DIO_KIND_INT },
  { NAP_VALUE ("Int64"), "int64", DIO_KIND_INT },
  { NAP_VALUE ("UInt8"), "uint8", DIO_KIND_INT },
  { NAP_VALUE ("UInt16"), "uint16", DIO_KIND_INT },
  { NAP_VALUE ("UInt32"), "uint", DIO_KIND_INT },
  { NAP_VALUE ("UInt64"), "uint64", DIO_KIND_INT },
  { NAP_VALUE ("Float"), "float", DIO_KIND_FLOAT },
  { NAP_VALUE ("Double"), "double", DIO_KIND_FLOAT },
  { NAP_VALUE ("String"), "string", DIO_KIND_STRING },
  { NAP_VALUE ("Vec2"), "vec2", DIO_KIND_VECTOR, 2 },
  { NAP_VALUE ("Vec3"), "vec3", DIO_KIND_VECTOR, 3 },
  { NAP_VALUE ("Vec4"), "vec4", DIO_KIND_VECTOR, 4 },
  { NAP_VALUE ("IVec2"), "ivec2", DIO_KIND_IVECTOR, 2 },
  { NAP_VALUE ("IVec3"), "ivec3", DIO_KIND_IVECTOR, 3 },
  { NAP_VALUE ("Quat"), "quat", DIO_KIND_VECTOR, 4 },
  { NAP_VALUE ("Pointer"), "pointer", DIO_KIND_RESOURCE },
  { NAP_VALUE ("ComponentPtr"), "component", DIO_KIND_COMPONENT },
};

gboolean dio_type_name_is_root (const char *name) {
  return name == NULL || g_strv_contains (DIO_NAMES ("nap::Resource", "nap::rtti::Object"), name);
}

const DioValueKindInfo *dio_value_kind_find (const char *type_name) {
  for (gsize i = 0; i < G_N_ELEMENTS (value_kinds); i++)
    if (g_str_equal (value_kinds[i].type_name, type_name))
      return &value_kinds[i];
  return NULL;
}

void dio_register_builtin_types (void) {
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    dio_type_register (&types[i], NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (value_kinds); i++)
    dio_type_register (&(DioType){ .name = value_kinds[i].type_name,
                                   .base = DIO_VALUE_BASE_TYPE,
                                   .flags = DIO_TYPE_EMBEDDED },
                       NULL);
}
