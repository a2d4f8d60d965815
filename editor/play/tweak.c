#include "play/tweak.h"

#include <glib/gi18n.h>

void dio_tweak_clear (DioTweak *tweak) {
  g_free (tweak->object);
  g_free (tweak->entity);
  g_free (tweak->property);
  g_free (tweak->label);
  dio_value_free (tweak->before);
  dio_value_free (tweak->after);
}

static void tweak_free (gpointer tweak) {
  dio_tweak_clear (tweak);
  g_free (tweak);
}

GPtrArray *dio_tweak_array_new (void) {
  return g_ptr_array_new_with_free_func (tweak_free);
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
      tweak_free (folded);
      folded = g_ptr_array_steal_index (tweaks, i);
      break;
    }
    if (contains (folded, earlier)) {
      put_part (&folded->before, folded, earlier, earlier->before);
      g_ptr_array_remove_index (tweaks, i);
    }
  }
  if (dio_value_equal (folded->before, folded->after))
    tweak_free (folded);
  else
    g_ptr_array_add (tweaks, folded);
}

/* A link that was picked in Play is an absolute path, which the editor would not have written. */
static gboolean keep_at (const DioSubject *subject, DioDocument *document, const DioTweak *tweak,
                         GError **error) {
  const char *text = dio_value_get_string (tweak->after);
  g_autoptr (DioField) fields = text != NULL && *text == '/' && subject->place != NULL
                                    ? dio_field_new (subject->object, subject->place)
                                    : NULL;
  const DioField *field = fields != NULL ? dio_field_find (fields, tweak->property) : NULL;
  if (field == NULL || (field->kind != DIO_KIND_COMPONENT && field->kind != DIO_KIND_ENTITY))
    return dio_edit_set (subject, tweak->property, tweak->after, error);
  g_autoptr (DioPlace) place = NULL;
  DioObject *target = dio_link_resolve (document, subject->place, field->kind, text, &place, error);
  return target != NULL && dio_edit_link (subject, tweak->property, target, place, error);
}

static gboolean keep (DioDocument *document, DioObject *scene, const DioTweak *tweak,
                      GError **error) {
  DioObject *object = dio_document_find (document, tweak->object);
  g_autoptr (DioPlace) place = tweak->entity != NULL && scene != NULL
                                   ? dio_place_parse (scene, tweak->entity, NULL, NULL)
                                   : NULL;
  if (object != NULL &&
      (tweak->entity == NULL ||
       (place != NULL && dio_place_get_object (place) == dio_object_get_owner (object))))
    return keep_at (&(DioSubject){ object, place }, document, tweak, error);
  g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
               _ ("“%s” is no longer where it was, so its change was not kept."), tweak->object);
  return FALSE;
}

gboolean dio_edit_keep_tweaks (DioDocument *document, DioObject *scene, const GPtrArray *tweaks,
                               GError **error) {
  gboolean kept_all = TRUE;
  dio_document_begin (document, _ ("Keep Changes From Play"));
  for (guint i = 0; i < tweaks->len; i++)
    kept_all &= keep (document, scene, tweaks->pdata[i], kept_all ? error : NULL);
  dio_document_end (document, TRUE);
  return kept_all;
}
