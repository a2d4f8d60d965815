/* The agents of a scene's groups, and the edits that a person can make of them. The edits are as
 * those in edits/edits.h. */
#pragma once

#include "../crowds/behavior.h"

DIO_BEGIN_PUBLIC

#define DIO_AGENT_GROUP_TYPE_NAME "dio::AgentGroupComponent"

/* The group of which the entity is an agent, or { 0 }. Its ID is dio_entity_get_number (). */
DioInstance dio_agent_get_group (const DioScene *scene, DioEntity entity);
/* How many agents a group has in a scene that is not playing. */
guint dio_agent_group_get_length (const DioScene *scene, DioInstance group);
/* The agent that the entity is or lies in, or { 0 }. */
DioEntity dio_entity_find_agent (const DioScene *scene, DioEntity entity);

typedef struct {
  gboolean has_overrides;   /* Its layout takes TypeOverrides and DirectionOverrides. */
  gboolean can_turn;        /* And the latter applies as the layout is set now. */
  gboolean type_overridden; /* An item of these names it. */
  gboolean direction_overridden;
  gpointer reserved[2];
} DioAgentOverrides;

/* Borrowed until the scene next changes; NULL if the entity is no agent. `overrides` may be NULL.
 */
const DioAgent *dio_agent_inspect (const DioScene *scene, DioEntity entity,
                                   DioAgentOverrides *overrides);

/* These write the item for each of the agents, or remove it if the value is NULL. `type` is an
 * entity template, and `direction` is where they are to face in their group's space. */
gboolean dio_edit_override_agent_types (const DioScene *scene, const DioEntity *agents,
                                        guint length, DioObject *type, GError **error);
gboolean dio_edit_override_agent_directions (const DioScene *scene, const DioEntity *agents,
                                             guint length, const float direction[3],
                                             GError **error);

/* Makes the agents of a group, in a scene that is not playing, children of its entity, each placed
 * by overrides. The group goes, unless it has dynamic layouts: then only the others do. An entity
 * whose template is shared gets its own first. */
gboolean dio_edit_bake (const DioScene *scene, DioInstance group, GError **error);

DIO_END_PUBLIC
