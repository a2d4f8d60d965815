/* The mixer marks the driven values that it writes, and any other write takes the mark away. That
 * tells its own result from a new base, even where the two are equal. */
#include "scene/mixer-internal.h"

#include "scene/drive-private.h"

#define DATA_KEY "dio-mixer"

typedef struct {
  DioPropertyHandle handle;
  guint64 round; /* In which it last had a source. */
  double highest, sum, product, one;
  double base;
  gboolean is_base_driven;
} Mix;

struct DioMixer {
  DioScene *scene;
  GHashTable *mixes; /* By the slot of the handle. */
  GPtrArray *active;
  guint64 round;
};

static void free_mixer (gpointer data) {
  DioMixer *mixer = data;
  g_hash_table_unref (mixer->mixes);
  g_ptr_array_unref (mixer->active);
  g_free (mixer);
}

DioMixer *dio_scene_get_mixer (DioScene *scene) {
  DioMixer *mixer = dio_scene_get_data (scene, DATA_KEY);
  if (mixer == NULL) {
    mixer = g_new (DioMixer, 1);
    *mixer = (DioMixer){ scene, g_hash_table_new_full (NULL, NULL, NULL, g_free),
                         g_ptr_array_new (), 1 };
    dio_scene_set_data (scene, DATA_KEY, mixer, free_mixer);
  }
  return mixer;
}

void dio_mixer_begin (DioMixer *mixer) {
  mixer->round++;
  g_ptr_array_set_size (mixer->active, 0);
}

void dio_mixer_add (DioMixer *mixer, DioPropertyHandle handle, DioMixWay way, double number,
                    double one) {
  if (dio_property_peek (mixer->scene, handle) == NULL)
    return;
  Mix *mix = g_hash_table_lookup (mixer->mixes, GUINT_TO_POINTER (handle.slot));
  if (mix == NULL) {
    mix = g_new0 (Mix, 1);
    g_hash_table_insert (mixer->mixes, GUINT_TO_POINTER (handle.slot), mix);
  }
  if (mix->round != mixer->round) {
    *mix = (Mix){ handle, mixer->round, -INFINITY, 0, 1, one, mix->base, mix->is_base_driven };
    g_ptr_array_add (mixer->active, mix);
  }
  if (way == DIO_MIX_HIGHEST)
    mix->highest = fmax (mix->highest, number);
  else if (way == DIO_MIX_ADD)
    mix->sum += number;
  else
    mix->product *= number;
}

static double read_number (const DioScene *scene, DioPropertyHandle handle) {
  const DioPropertyRecord *record = dio_property_peek (scene, handle);
  if (record == NULL || !isnan (record->number))
    return record != NULL ? record->number : 0;
  g_autoptr (DioValue) whole = dio_instance_read (scene, handle.instance);
  const DioValue *value = dio_value_lookup (whole, record->path);
  return dio_value_get_number (value) + dio_value_get_bool (value);
}

/* NULL unless the number is the mixer's result. */
static const Mix *find_shown (const DioMixer *mixer, DioPropertyHandle handle) {
  const DioPropertyRecord *record = dio_property_peek (mixer->scene, handle);
  return record != NULL && record->mixed
             ? g_hash_table_lookup (mixer->mixes, GUINT_TO_POINTER (handle.slot))
             : NULL;
}

static void apply (DioMixer *mixer, Mix *mix) {
  DioScene *scene = mixer->scene;
  const DioPropertyRecord *before = dio_property_peek (scene, mix->handle);
  if (before == NULL)
    return;
  if (before->mixed && before->edited_below && !mix->is_base_driven)
    dio_property_release (scene, mix->handle);
  if (find_shown (mixer, mix->handle) == NULL) {
    mix->is_base_driven = dio_property_is_driven (scene, mix->handle);
    mix->base = read_number (scene, mix->handle);
  }
  const double result = (fmax (mix->base, mix->highest) + mix->sum) * mix->product;
  if (!dio_property_drive_number (scene, mix->handle, (float) result == 1 ? mix->one : result))
    return;
  DioPropertyRecord *record = dio_property_peek (scene, mix->handle);
  record->mixed = TRUE;
  record->edited_below = FALSE;
}

void dio_mixer_apply (DioMixer *mixer) {
  DIO_POINTER_FOREACH (Mix, mix, mixer->active)
    apply (mixer, mix);
}

double dio_mixer_get_base (DioMixer *mixer, DioPropertyHandle handle) {
  const Mix *mix = find_shown (mixer, handle);
  return mix != NULL ? mix->base : read_number (mixer->scene, handle);
}

DioValue *dio_mixer_read_bases (DioMixer *mixer, DioInstance instance) {
  DioValue *whole = dio_instance_read (mixer->scene, instance);
  DIO_POINTER_FOREACH (const Mix, mix, mixer->active) {
    if (!DIO_HANDLE_EQUAL (mix->handle.instance, instance) ||
        find_shown (mixer, mix->handle) == NULL)
      continue;
    const char *path = dio_property_get_path (mixer->scene, mix->handle);
    const DioValue *mixed = dio_value_lookup (whole, path);
    dio_value_put (whole, path,
                   dio_value_get_kind (mixed) == DIO_VALUE_BOOL
                       ? dio_value_new_bool (mix->base >= 0.5)
                   : dio_value_is_integer (mixed) ? dio_value_new_int ((gint64) mix->base)
                                                  : dio_value_new_float ((float) mix->base));
  }
  return whole;
}

void dio_mixer_withdraw (DioMixer *mixer, DioPropertyHandle handle) {
  const Mix *mix = find_shown (mixer, handle);
  if (mix != NULL && mix->is_base_driven)
    dio_property_drive_number (mixer->scene, handle, mix->base);
  else if (mix != NULL)
    dio_property_release (mixer->scene, handle);
}
