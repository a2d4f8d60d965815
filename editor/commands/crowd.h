/* Crowds in the selection. */
#pragma once

#include "commands/chooser.h"

/* The agent that the primary item is or lies in, or { 0 }. */
DioEntity dio_get_selected_agent (DioSession *session);
/* The group that the primary item is, has, or is an agent of; or { 0 }. */
DioInstance dio_get_selected_group (DioSession *session);

/* Overrides the type of each selected agent, as one step; NULL reverts it. */
void dio_override_agent_types (DioSession *session, DioObject *type);
/* Offers the templates that could be agents of the group. */
void dio_choose_agent_type (DioSession *session, GtkWidget *anchor, DioInstance group,
                            const char *title, DioChosenFunc func);
/* Whether the template could be an agent of the group without holding that group. */
gboolean dio_can_be_agent (const DioScene *scene, DioInstance group, const DioObject *template);
