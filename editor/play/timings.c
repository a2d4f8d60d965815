#include "play/timings.h"

static int compare_timings (gconstpointer a, gconstpointer b) {
  const double first = ((const DioTiming *) a)->milliseconds;
  const double second = ((const DioTiming *) b)->milliseconds;
  return (first < second) - (first > second);
}

void dio_timings_sample (GArray *timings, DioScene *scene, guint64 n_frames) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  g_array_set_size (timings, 0);
  for (guint i = 0; i <= n_types; i++) {
    const DioType *type = i < n_types ? types[i] : NULL;
    if (type != NULL && type->early_update == NULL && type->update == NULL &&
        type->late_update == NULL)
      continue;
    const DioTiming timing = {
      type,
      type != NULL ? dio_scene_get_span (scene, type).length : dio_scene_get_n_entities (scene),
      dio_scene_get_timing (scene, type) * 1000 / (double) n_frames,
    };
    if (timing.count > 0 || timing.milliseconds > 0)
      g_array_append_val (timings, timing);
  }
  g_array_sort (timings, compare_timings);
  dio_scene_set_timing (scene, FALSE);
  dio_scene_set_timing (scene, TRUE);
}
