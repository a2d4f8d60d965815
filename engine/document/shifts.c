#include "document/shifts-private.h"

void dio_shift_unref (DioShift *shift) {
  g_rc_box_release_full (shift, shift->clear);
}

DioMoment *dio_moment_new (void) {
  return dio_moment_ref (g_new0 (DioMoment, 1));
}

DioMoment *dio_moment_ref (DioMoment *moment) {
  moment->n_users++;
  return moment;
}

void dio_moment_unref (DioMoment *moment) {
  while (moment != NULL && --moment->n_users == 0) {
    g_autofree DioMoment *past = moment;
    g_clear_pointer (&past->shift, dio_shift_unref);
    moment = past->next;
  }
}

void dio_moment_advance (DioMoment **present, DioShift *shift, gboolean backwards) {
  DioMoment *past = *present;
  past->shift = g_rc_box_acquire (shift);
  past->backwards = backwards;
  past->next = dio_moment_new ();
  *present = dio_moment_ref (past->next);
  dio_moment_unref (past);
}
