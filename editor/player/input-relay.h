/* Hands a widget's keys, pointer and wheel to a playing scene. */
#pragma once

#include <diorama.h>
#include <gtk/gtk.h>

G_BEGIN_DECLS

typedef struct DioInputRelay DioInputRelay;

/* The relay lasts as long as the widget. */
DioInputRelay *dio_input_relay_attach (GtkWidget *widget);
/* Borrows `scene`. With NULL, all input passes by. */
void dio_input_relay_set_scene (DioInputRelay *relay, DioScene *scene);

G_END_DECLS
