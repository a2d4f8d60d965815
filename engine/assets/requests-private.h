/* The requests of a scene that is made on one thread for another, where they are to wait. */
#pragma once

#include "assets/requests.h"

typedef struct DioDeferral DioDeferral;

DioDeferral *dio_deferral_new (void);
void dio_deferral_free (DioDeferral *deferral);
/* From now on the calling thread's requests for large files only go into `deferral`, or not. */
void dio_deferral_set_current (DioDeferral *deferral);
/* Makes them from the calling thread. Returns whether any instance was initialised again. */
gboolean dio_deferral_resume (DioDeferral *deferral, const DioScene *scene);
