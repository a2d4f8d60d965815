/* The points of a nap::math::FloatFCurve as keys, and its score. */
#include "timeline/score-private.h"

static const DioCurveScale unscaled = { 0, 1, 0, 1 };

/* As they are spelled, or else the default. The caller owns the curve's value. */
static DioValue *read_curve (const DioObject *curve) {
  g_autoptr (DioValue) written = dio_object_read (curve);
  return dio_value_get_member (written, "Points") != NULL ? g_steal_pointer (&written)
                                                          : dio_object_read_effective (curve, NULL);
}

static DioEasing read_easing (const DioValue *point) {
  return dio_easing_parse (dio_value_find_text (point, "InterpolationType"), DIO_EASING_BEZIER);
}

static gboolean is_broken (const DioValue *point) {
  const DioValue *aligned = dio_value_get_member (point, "AlignedTangents");
  return aligned != NULL && !dio_value_get_bool (aligned);
}

void dio_curve_read_keys (const DioObject *curve, const DioCurveScale *scale, guint segment,
                          GArray *keys) {
  g_autoptr (DioValue) whole = curve != NULL ? read_curve (curve) : NULL;
  guint item = 0;
  DIO_VALUE_FOREACH (point, dio_value_get_member (whole, "Points")) {
    const DioKey key = {
      scale->start + scale->duration * dio_value_find_number (point, "Position/Time"),
      scale->minimum + scale->range * dio_value_find_number (point, "Position/Value"),
      { (float) (scale->duration * dio_value_find_number (point, "InTangent/Time")),
        (float) (scale->range * dio_value_find_number (point, "InTangent/Value")) },
      { (float) (scale->duration * dio_value_find_number (point, "OutTangent/Time")),
        (float) (scale->range * dio_value_find_number (point, "OutTangent/Value")) },
      read_easing (point),
      is_broken (point),
      .item = ++item,
      .segment = segment,
    };
    g_array_append_val (keys, key);
  }
}

/* Scaling there and back leaves a trace, which is no change. */
static void put_number (DioValue *point, const char *path, double number) {
  const DioValue *old = dio_value_lookup (point, path);
  const double was = dio_value_get_number (old);
  if (old == NULL || fabs (number - was) > 3e-7 * fabs (was) + 1e-10)
    dio_value_put (point, path, dio_value_new_float ((float) number + 0.0F));
}

static DioValue *spell_point (const DioKey *key, const DioValue *old, const DioCurveScale *scale) {
  const gboolean is_new = dio_value_get_kind (old) != DIO_VALUE_STRUCT;
  DioValue *point = is_new ? dio_value_new_struct () : dio_value_copy (old);
  put_number (point, "Position/Time", (key->time - scale->start) / scale->duration);
  put_number (point, "Position/Value", (key->value - scale->minimum) / scale->range);
  /* NAP's editors cannot get hold of a handle without length. */
  const gboolean lacks_handles = is_new && key->in[0] == 0 && key->out[0] == 0;
  put_number (point, "InTangent/Time", lacks_handles ? -0.1 : key->in[0] / scale->duration);
  put_number (point, "InTangent/Value", key->in[1] / scale->range);
  put_number (point, "OutTangent/Time", lacks_handles ? 0.1 : key->out[0] / scale->duration);
  put_number (point, "OutTangent/Value", key->out[1] / scale->range);
  if (is_new || read_easing (point) != (DioEasing) key->easing)
    dio_value_set_text (point, "InterpolationType", dio_easing_names[key->easing]);
  if (is_new || is_broken (point) != key->is_broken)
    dio_value_set_member (point, "AlignedTangents", dio_value_new_bool (!key->is_broken));
  return point;
}

gboolean dio_curve_write_keys (DioObject *curve, const DioCurveScale *scale, const GArray *keys,
                               GError **error) {
  if (keys->len == 0)
    return dio_refuse (error, _ ("a curve needs at least one key"));
  g_autoptr (DioValue) whole = read_curve (curve);
  g_autoptr (GPtrArray) old = g_ptr_array_new ();
  g_ptr_array_add (old, NULL);
  DIO_VALUE_FOREACH (point, dio_value_get_member (whole, "Points"))
    g_ptr_array_add (old, (gpointer) point);
  g_autoptr (DioValue) points = dio_value_new_array ();
  DIO_ARRAY_FOREACH (const DioKey, key, keys)
    dio_value_append (
        points, spell_point (key, key->item < old->len ? old->pdata[key->item] : NULL, scale));
  return dio_edit_set (&(DioSubject){ curve }, "Points", points, error);
}

static gboolean read_score (DioDocument *document, DioScore *score, GError **error) {
  DioLane *lane = dio_score_add_lane (score, DIO_LANE_NUMBER, "");
  lane->label = g_intern_string (dio_object_get_id (score->object));
  dio_curve_read_keys (score->object, &unscaled, 0, lane->keys);
  return TRUE;
}

static gboolean write_score (DioDocument *document, DioScore *score, GError **error) {
  const DioLane *lane = score->lanes->pdata[0];
  return !lane->is_changed || dio_curve_write_keys (score->object, &unscaled, lane->keys, error);
}

const DioScoreFormat dio_curve_format = { DIO_FCURVE_TYPE_NAME, read_score, write_score };
