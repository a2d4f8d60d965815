/* The question whether to recover the unsaved edits of an editor that crashed. */
#pragma once

#include "recovery/store.h"
#include "widgets/compat.h"

/* Answers "recover", "discard" or "later". */
void dio_offer_store (GtkWidget *parent, const DioStore *store, DioAnswerFunc func,
                      gpointer user_data);
