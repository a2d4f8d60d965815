/* dio::TimerComponent: runs actions after a time, once or again and again. */
#include "components/behaviors/common.h"
#include "components/timeline/show.h"

typedef struct {
  double interval;
  gboolean repeats;
  DioArray actions;
} Timer;

typedef struct {
  double waited;
  gboolean is_done;
} State;

static const DioProperty properties[] = {
  { .name = "Interval",
    .label = N_ ("Interval"),
    .blurb = N_ ("How long it waits. Enabling it begins the wait anew"),
    DIO_LIVE_AMOUNT (1, 0.01),
    .bits = 64,
    .unit = "s",
    .offset = offsetof (Timer, interval) },
  { .name = "Repeat",
    .label = N_ ("Repeat"),
    .blurb = N_ ("Whether it waits again afterwards"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Timer, repeats) },
  { .name = "Actions",
    .label = N_ ("Actions"),
    .blurb = N_ ("What happens when the time is up, at most once a frame"),
    DIO_ACTIONS,
    .offset = offsetof (Timer, actions) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  dio_check_actions (scene, self, "Actions", &((const Timer *) data)->actions);
  return TRUE;
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  *(State *) state = (State){ 0 };
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Timer *timer = span->properties[i];
    State *state = dio_span_get_state (span, i);
    state->waited += seconds;
    if (state->is_done || state->waited + DIO_MOMENT < timer->interval)
      continue;
    state->waited =
        timer->interval > 0 ? fmod (state->waited + DIO_MOMENT, timer->interval) - DIO_MOMENT : 0;
    state->is_done = !timer->repeats;
    dio_run_actions (scene, span->instances[i], offsetof (Timer, actions), span->entities[i]);
  }
}

const DioType dio_timer_type = {
  .name = "dio::TimerComponent",
  .label = N_ ("Timer"),
  .blurb = N_ ("Runs actions after a time, once or again and again"),
  .category = N_ ("Motion"),
  .icon = "dio-lifetime-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Timer),
  .state_size = sizeof (State),
  .init = init,
  .toggled = toggled,
  .update = update,
};
