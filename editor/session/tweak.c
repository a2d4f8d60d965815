#include "session/tweak.h"

#include <string.h>

void dio_tweak_clear (DioTweak *tweak) {
  g_free (tweak->object);
  g_free (tweak->entity);
  g_free (tweak->property);
  g_free (tweak->label);
  dio_value_free (tweak->before);
  dio_value_free (tweak->after);
}

void dio_tweak_free (DioTweak *tweak) {
  dio_tweak_clear (tweak);
  g_free (tweak);
}

static DioTweak *copy_tweak (const DioTweak *tweak) {
  DioTweak *copy = g_new (DioTweak, 1);
  *copy = (DioTweak){ g_strdup (tweak->object),       g_strdup (tweak->entity),
                      g_strdup (tweak->property),     g_strdup (tweak->label),
                      dio_value_copy (tweak->before), dio_value_copy (tweak->after) };
  return copy;
}

static gboolean contains (const DioTweak *outer, const DioTweak *inner) {
  return g_str_equal (outer->object, inner->object) &&
         g_strcmp0 (outer->entity, inner->entity) == 0 &&
         dio_property_path_contains (outer->property, inner->property);
}

/* `*whole` is a value of `outer`'s property, and `part` one of `inner`'s. */
static void put_part (DioValue **whole, const DioTweak *outer, const DioTweak *inner,
                      const DioValue *part) {
  const char *rest = inner->property + strlen (outer->property);
  if (*rest == '\0') {
    dio_value_free (*whole);
    *whole = dio_value_copy (part);
  } else {
    dio_value_put (*whole, rest + 1, dio_value_copy (part));
  }
}

void dio_tweak_fold (GPtrArray *tweaks, const DioTweak *later) {
  DioTweak *folded = copy_tweak (later);
  for (guint i = tweaks->len; i-- > 0;) {
    DioTweak *earlier = g_ptr_array_index (tweaks, i);
    if (contains (earlier, folded)) {
      put_part (&earlier->after, earlier, folded, folded->after);
      dio_tweak_free (folded);
      folded = g_ptr_array_steal_index (tweaks, i);
      break;
    }
    if (contains (folded, earlier)) {
      put_part (&folded->before, folded, earlier, earlier->before);
      g_ptr_array_remove_index (tweaks, i);
    }
  }
  if (dio_value_equal (folded->before, folded->after))
    dio_tweak_free (folded);
  else
    g_ptr_array_add (tweaks, folded);
}
