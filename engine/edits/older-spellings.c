/* An object that an older release of NAP wrote keeps its spellings, so that the release still reads
 * it after an edit. */
#include "edits/edits-private.h"

#include "types/type-private.h"

static const DioProperty *find_outermost (const DioObject *object, const char *path) {
  g_autofree char *name = g_strndup (path, strcspn (path, "/"));
  return object->data->type != NULL ? dio_type_find_property (object->data->type, name) : NULL;
}

static gboolean can_be_wrapped (const DioProperty *property) {
  return property->older_wrapper != NULL && *property->older_wrapper != '\0';
}

char *dio_object_respell_path (const DioObject *object, const char *path, const DioValue *value) {
  const DioProperty *property = find_outermost (object, path);
  if (property == NULL || (property->older_names == NULL && !can_be_wrapped (property)))
    return g_strdup (path);
  g_autoptr (DioValue) whole = dio_object_read (object);
  const DioValue *member = dio_property_find_value (property, whole);
  const char *rest = path + strcspn (path, "/");
  const char *name = member != NULL ? member->string : property->name;
  g_autofree char *next = *rest != '\0' ? g_strndup (rest + 1, strcspn (rest + 1, "/")) : NULL;
  if (!dio_property_holds_older_wrapper (property, member))
    return g_strconcat (name, rest, NULL);
  const gboolean means_wrapper =
      next == NULL ? dio_value_is_object (value) : !g_str_equal (next, "Values");
  return means_wrapper ? g_strconcat (name, rest, NULL)
                       : g_strconcat (name, "/", property->older_wrapper, rest, NULL);
}

static gboolean holds_wrapper (const DioObject *object) {
  for (guint i = 0; i < object->data->n_embedded; i++) {
    const DioProperty *property = find_outermost (object, object->data->embedded[i].path);
    if (property != NULL && can_be_wrapped (property))
      return TRUE;
  }
  return FALSE;
}

void dio_object_wrap_like_others (DioObject *object, const char *path) {
  const DioProperty *property = find_outermost (object, path);
  if (property == NULL || !can_be_wrapped (property) || !holds_wrapper (object) ||
      dio_object_locate (object, property->name).n_missing > 0)
    return;
  g_autoptr (DioValue) whole = dio_object_read (object);
  const DioValue *bare = dio_value_get_member (whole, property->name);
  if (dio_value_is_object (bare))
    return;
  const char *type_name = property->kind == DIO_KIND_COLOR ? "nap::ParameterEntryRGBColorFloat"
                                                           : "nap::ParameterEntryFloat";
  g_autofree char *origin = g_strconcat (object->data->id, " ", property->name, NULL);
  g_autofree char *id =
      dio_document_generate_id (object->document, type_name + strlen ("nap::"), origin);
  g_autoptr (DioValue) wrapper = dio_value_new_struct ();
  dio_value_set_text (wrapper, "Type", type_name);
  dio_value_set_text (wrapper, "mID", id);
  dio_value_set_text (wrapper, "Parameter", "");
  dio_value_set_member (wrapper, property->older_wrapper, dio_value_copy (bare));
  dio_object_write (object, property->name, wrapper);
}
