/* Lists what the selected instance or variant has added, dropped and named, to revert or apply. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_VARIATIONS_CARD (dio_variations_card_get_type ())
G_DECLARE_FINAL_TYPE (DioVariationsCard, dio_variations_card, DIO, VARIATIONS_CARD, GtkBox)

GtkWidget *dio_variations_card_new (DioSession *session);
/* Shows it where there is something to list. */
void dio_variations_card_update (DioVariationsCard *self);
