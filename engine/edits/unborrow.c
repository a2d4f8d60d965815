/* Deleting a dio::Library, or an object that was borrowed on request. The library's file stays as
 * it is, and nothing goes that the document still refers to. */
#include "document/borrowed-private.h"
#include "edits/edits-private.h"

static gboolean check_unused (const DioObject *borrowed, const DioObject *deleted, GError **error) {
  const char *id = borrowed->data->id;
  DIO_REFERRER_FOREACH (referrer, borrowed->document, id) {
    const DioObject *user = referrer->object;
    if (dio_object_is_borrowed (user) || dio_object_is_within (user, deleted) ||
        !dio_data_has_reference (user->data, id))
      continue;
    while (user->role == DIO_ROLE_ENTRY || user->role == DIO_ROLE_VALUE)
      user = dio_object_get_owner (user);
    return dio_refuse (error, _ ("“%s” still uses the library’s “%s”; remove it there first"),
                       user->data->id, id);
  }
  return TRUE;
}

gboolean dio_object_check_lends_nothing (const DioObject *deleted, GError **error) {
  for (guint i = 0; i < dio_document_get_n_borrowed (deleted->document); i++) {
    DioObject *top = dio_document_get_borrowed (deleted->document, i);
    if (!dio_object_is_within (dio_object_get_library (top), deleted))
      continue;
    g_autoptr (GPtrArray) parts = g_ptr_array_new ();
    dio_object_collect (top, parts);
    DIO_POINTER_FOREACH (const DioObject, part, parts)
      if (!check_unused (part, deleted, error))
        return FALSE;
  }
  return TRUE;
}

/* The path in its dio::Library of the mark that it was asked for, or NULL. The caller frees it. */
static char *find_request (const DioObject *borrowed) {
  g_autoptr (DioValue) library = dio_object_read (dio_object_get_library (borrowed));
  DIO_VALUE_FOREACH (row, dio_value_lookup (library, DIO_SEEN_MEMBER "/Objects")) {
    if (!dio_value_says (row, "Used") ||
        !g_str_equal (dio_value_get_text (row, "ID"), borrowed->data->id))
      continue;
    g_autofree char *path = dio_property_path_append (DIO_SEEN_MEMBER "/Objects", row->string);
    return dio_property_path_append (path, "Used");
  }
  return NULL;
}

gboolean dio_edit_unborrow (DioObject *borrowed, GError **error) {
  DioDocument *document = borrowed->document;
  g_autofree char *request = find_request (borrowed);
  if (request == NULL) {
    g_autofree char *cause =
        dio_document_refuse_loan (document, dio_document_find_loan (document, borrowed->node));
    return dio_refuse (error, "%s", cause);
  }
  if (!check_unused (borrowed, borrowed, error))
    return FALSE;
  const DioEdit edit = dio_edit_begin (document, _ ("Stop using %s"), borrowed->data->id);
  dio_object_erase (dio_object_get_library (borrowed), request);
  dio_document_catch_up (document);
  return dio_edit_end (&edit, TRUE, error);
}
