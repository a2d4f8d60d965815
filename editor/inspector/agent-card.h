/* Above the sections of a selected agent: its type and direction, and the way to its crowd. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_AGENT_CARD (dio_agent_card_get_type ())
G_DECLARE_FINAL_TYPE (DioAgentCard, dio_agent_card, DIO, AGENT_CARD, GtkBox)

GtkWidget *dio_agent_card_new (DioSession *session);
/* It hides itself unless an agent or a crowd is selected. */
void dio_agent_card_update (DioAgentCard *self);
