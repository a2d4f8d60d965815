/* What the files of the stock actions share. Not part of the public API. */
#pragma once

#include "components/behaviors/common.h"

#define DIO_ACTION_TYPE(type_name, title, help, type_properties, Struct, hook)                     \
  {                                                                                                \
    .name = (type_name), .base = DIO_ACTION_TYPE_NAME, .label = (title), .blurb = (help),          \
    .flags = DIO_TYPE_EMBEDDED, .properties = (type_properties),                                   \
    .properties_size = sizeof (Struct), .act = (hook)                                              \
  }

/* A property of something else. The struct of an action that has one begins with it. */
typedef struct {
  const char *component, *resource, *property;
} DioActionTarget;

/* clang-format off */
#define DIO_ACTION_TARGET(component_help, resource_help, usual)                                    \
  { .name = "Component", .label = N_ ("Component"), .blurb = (component_help),                     \
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, 0), .offset = offsetof (DioActionTarget, component) },      \
  { .name = "Resource", .label = N_ ("Resource"), .blurb = (resource_help),                        \
    DIO_LIVE_LINK (DIO_KIND_RESOURCE, 0), .offset = offsetof (DioActionTarget, resource) },        \
  { .name = "Property", .label = N_ ("Property"),                                                  \
    .blurb = N_ ("As in the file, such as “Intensity” or “Properties/Translate/y”"),               \
    .kind = DIO_KIND_STRING, .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_PATH,                       \
    .links = DIO_NAMES ("Component", "Resource"), .initial_text = (usual),                         \
    .offset = offsetof (DioActionTarget, property) }

#define DIO_ACTION_VALUE(Struct)                                                                   \
  { .name = "Value", .label = N_ ("Value"),                                                        \
    .blurb = N_ ("Such as “2.5”, “true”, “0, 1, 0”, “#ff8000” or some text"),                      \
    .kind = DIO_KIND_ANY, .flags = DIO_PROPERTY_LIVE, .offset = offsetof (Struct, value) }
/* clang-format on */

/* value-actions.c */
/* The component if one is linked, and else the resource. */
DioInstance dio_action_find_target (const DioScene *scene, DioInstance self,
                                    const DioActionTarget *target);
/* Of an error of dio_fit_value (), in the action at `path`. */
void dio_action_warn (DioScene *scene, DioInstance self, const char *path, const GError *error);

/* For dio_check_actions (). Each takes the action's path and properties. */
void dio_check_set_action (DioScene *scene, DioInstance self, const char *path, const void *data);
void dio_check_add_action (DioScene *scene, DioInstance self, const char *path, const void *data);
void dio_check_change_scene_action (DioScene *scene, DioInstance self, const char *path,
                                    const void *data);

extern const DioType dio_set_action_type, dio_add_action_type, dio_change_scene_action_type;
