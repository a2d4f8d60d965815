/* What the editor asks of a show: the instance of a timeline or of a sequence player. Given
 * anything else, these do nothing. */
#pragma once

#include "../../scene/scene.h"

DIO_BEGIN_PUBLIC

/* The DioInstance of every active one, in no order. The caller frees the array. */
GArray *dio_scene_list_shows (const DioScene *scene);
/* In play: where it is among its keys, in seconds. Otherwise the time that was last previewed. */
double dio_show_get_time (const DioScene *scene, DioInstance show);

/* For a scene that is not playing, and not in a hook: shows the moment at which `show` is at that
 * time. Its other instances take part, and all shows that play from the start if it does. With
 * `wraps`, the time goes round its loop. The bindings of keyed parameters follow. It lasts until
 * they are next initialized. */
void dio_show_preview (DioScene *scene, DioInstance show, double seconds, gboolean wraps);
void dio_scene_end_preview (DioScene *scene);
/* Before the next preview, after the document has changed or another show was chosen. */
void dio_scene_review_shows (DioScene *scene);

/* What drives a property, or will in play. */
typedef struct {
  DioInstance source; /* A show, a binding or an oscillator. */
  char *property;
  gboolean has_keys;
} DioDriver;

/* The array owns its DioDrivers. */
GArray *dio_instance_list_drivers (const DioScene *scene, DioInstance target);

DIO_END_PUBLIC
