/* The types that give a file its structure, and their property structs. */
#pragma once

#include "types/type.h"

#define DIO_ENTITY_TYPE "nap::Entity"
#define DIO_VARIANT_TYPE "dio::Variant"
#define DIO_SCENE_TYPE "nap::Scene"
#define DIO_ENTRY_TYPE "nap::RootEntity"
#define DIO_GROUP_TYPE "nap::ResourceGroup"
#define DIO_COMPONENT_TYPE "nap::Component"
#define DIO_TRANSFORM_TYPE "nap::TransformComponent"
#define DIO_VALUE_BASE_TYPE "nap::InstancePropertyValue"
/* Holds any override that NAP has no kind for. */
#define DIO_OWN_VALUE_TYPE "dio::InstancePropertyValue"

#define DIO_OVERRIDES_MEMBER "InstanceProperties"
#define DIO_ORPHANS_MEMBER "dio::RemovedInstanceProperties"
#define DIO_DROPPED_MEMBER "DroppedComponents"
#define DIO_RESTORED_MEMBER "RestoredComponents"
#define DIO_CHANGES_MEMBER "ChangedChildren"

typedef struct {
  const char *path;
  const DioData *value;
} DioAttribute;

/* The overrides of one component. */
typedef struct {
  const char *target;
  DioArray attributes; /* DioAttribute */
} DioOverrideSet;

/* Both an entity's and an entry's properties begin with this. */
typedef struct {
  DioArray sets, orphans; /* DioOverrideSet */
} DioHolderProperties;

typedef struct {
  DioHolderProperties holder;
  DioArray components; /* const DioData * */
  DioArray children;   /* const char * */
  const char *base;    /* NULL unless it is a variant. */
} DioEntityProperties;

/* What a variant has in place of one child of its base. */
typedef struct {
  const char *child;  /* A path of one step, as the base reads it. */
  const char *entity; /* "" for nothing. */
} DioChildChange;

typedef struct {
  DioEntityProperties entity;
  gboolean unnamed;
  const char *name;
  DioArray dropped, restored; /* const char *: IDs of components. */
  DioArray changes;           /* DioChildChange */
} DioVariantProperties;

typedef struct {
  DioHolderProperties holder;
  const char *entity;
} DioEntryProperties;

typedef struct {
  const DioValue *value;
} DioValueProperties;

/* One of NAP's nap::…InstancePropertyValue types. */
typedef struct {
  const char *type_name;
  const char *id_word; /* What Napkin puts in the IDs of such values. */
  DioKind kind;
  guint length;
} DioValueKindInfo;

/* Whether all objects are one. TRUE for NULL. */
gboolean dio_type_name_is_root (const char *name);
const DioValueKindInfo *dio_value_kind_find (const char *type_name);
void dio_register_builtin_types (void);
