/* What goes along when objects go from one file to another, and how they are spelled there. */
#include "document/resolve-private.h"
#include "libraries/libraries-private.h"

DioBundle dio_bundle_new (void) {
  return (DioBundle){ g_ptr_array_new (), g_hash_table_new (NULL, NULL) };
}

void dio_bundle_clear (DioBundle *bundle) {
  g_ptr_array_unref (bundle->objects);
  g_hash_table_unref (bundle->members);
}

void dio_bundle_add (DioBundle *bundle, const DioObject *object) {
  DioObject *top = dio_object_get_top (object);
  if (dio_bundle_has (bundle, top) || !dio_object_can_have_identity (top))
    return;
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  dio_object_collect (top, parts);
  DIO_POINTER_FOREACH (DioObject, part, parts)
    if (g_hash_table_add (bundle->members, part))
      g_ptr_array_add (bundle->objects, part);
}

void dio_bundle_complete (DioBundle *bundle, GHashTable *broken) {
  for (guint i = 0; i < bundle->objects->len; i++) {
    const DioObject *object = bundle->objects->pdata[i];
    for (guint j = 0; j < object->data->n_references; j++) {
      const DioReference *reference = &object->data->references[j];
      const DioReferenceKind kind = dio_object_classify_reference (object, reference);
      if (kind.kind != DIO_KIND_RESOURCE || dio_reference_kind_is_text (&kind))
        continue;
      const DioObject *target = dio_document_find (object->document, reference->text);
      if (target != NULL)
        dio_bundle_add (bundle, target);
      else if (!kind.inferred && !g_str_has_prefix (reference->text, DIO_REMOVED_PREFIX))
        g_hash_table_insert (broken, g_strdup (reference->text),
                             g_strconcat (DIO_REMOVED_PREFIX, reference->text, NULL));
    }
  }
  dio_objects_sort (bundle->objects);
}

GPtrArray *dio_bundle_list_outside (const DioBundle *bundle) {
  GPtrArray *outside = g_ptr_array_new ();
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (const DioObject, object, bundle->objects) {
    for (guint i = 0; i < object->data->n_references; i++) {
      const DioReference *reference = &object->data->references[i];
      const DioKind kind = dio_object_classify_reference (object, reference).kind;
      g_autoptr (DioInstancePath) path =
          DIO_KIND_IS_LINK (kind)
              ? dio_instance_path_parse (reference->text, kind != DIO_KIND_ENTITY)
              : NULL;
      for (guint j = 0; path != NULL && j < path->length; j++) {
        DioObject *named = dio_document_find (object->document, path->steps[j].id);
        if (named != NULL && !dio_bundle_has (bundle, named) && g_hash_table_add (listed, named))
          g_ptr_array_add (outside, named);
      }
    }
  }
  return outside;
}

static void respell (const GPtrArray *objects, GHashTable *ids, const char *from, const char *to) {
  g_autoptr (GArray) files = dio_objects_list_files (objects, from, DIO_FILE_LIKELY);
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_TABLE_FOREACH (name, id, ids)
    if (!g_str_equal (name, id))
      g_hash_table_insert (changed, name, id);
  if (g_hash_table_size (changed) > 0)
    dio_objects_rewrite_ids (objects, changed,
                             DIO_REWRITE_RESOURCE_LINKS | DIO_REWRITE_INSTANCE_LINKS);
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (g_hash_table_contains (changed, object->data->id))
      dio_object_write_string (object, "mID", g_hash_table_lookup (changed, object->data->id));
  DIO_ARRAY_FOREACH (const DioFileReference, file, files) {
    g_autofree char *rebased = dio_path_rebase (file->written, from, to);
    if (rebased != NULL)
      dio_file_reference_write (file, rebased);
  }
}

GPtrArray *dio_bundle_spell (const DioBundle *bundle, GHashTable *ids, const char *folder) {
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);
  if (bundle->objects->len == 0)
    return texts;
  DioDocument *document = ((const DioObject *) bundle->objects->pdata[0])->document;
  g_autofree char *home = dio_path_find_folder (document->path);
  /* The objects go on showing what they were, and the step is taken back. */
  dio_document_hold (document);
  dio_document_begin (document, NULL);
  respell (bundle->objects, ids, home, folder);
  DIO_POINTER_FOREACH (const DioObject, object, bundle->objects)
    g_ptr_array_add (texts, dio_bundle_has (bundle, dio_object_get_owner (object))
                                ? NULL
                                : dio_object_copy_text (object, ""));
  dio_document_end (document, FALSE);
  dio_document_release (document);
  return texts;
}
