/* The links that one component has at one instance, in the template and in every override. */
#include "edits/edits-private.h"

GHashTable *dio_ref_kinds_new (void) {
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

static const DioRefKind *classify (const DioObject *object, const DioRef *ref, GHashTable *kinds) {
  DioRefKind *kind = g_hash_table_lookup (kinds, ref);
  if (kind == NULL) {
    kind = g_new (DioRefKind, 1);
    *kind = dio_object_classify_ref (object, ref);
    g_hash_table_insert (kinds, (gpointer) ref, kind);
  }
  return kind;
}

static void clear_use (gpointer use) {
  g_free (((DioLinkUse *) use)->path);
}

/* `prefix` leads from the component to `object`. A value object's "Value" stands for `prefix`. */
static void add_uses (GArray *uses, DioObject *object, const char *prefix, const DioPatch *patch,
                      GHashTable *kinds) {
  const char *base = object->role == DIO_ROLE_VALUE ? "Value" : "";
  for (guint i = 0; i < object->data->n_refs; i++) {
    const DioRef *ref = &object->data->refs[i];
    const char *inside = dio_property_path_inside (base, ref->path);
    if (inside == NULL || (ref->property != NULL && ref->property->kind == DIO_KIND_RESOURCE))
      continue;
    const DioLinkUse use = { object,
                             ref,
                             dio_property_path_join (prefix, inside),
                             *classify (object, ref, kinds),
                             patch != NULL ? patch->holder : NULL,
                             patch != NULL ? patch->level : G_MAXUINT,
                             TRUE };
    g_array_append_val (uses, use);
  }
  for (guint i = 0; i < object->data->n_embedded; i++) {
    const char *inside = dio_property_path_inside (base, object->embedded[i]->path);
    g_autofree char *path = inside != NULL ? dio_property_path_join (prefix, inside) : NULL;
    if (path != NULL)
      add_uses (uses, object->embedded[i], path, patch, kinds);
  }
}

GArray *dio_place_list_link_uses (const DioPlace *place, DioObject *component, GHashTable *kinds) {
  GArray *uses = g_array_new (FALSE, FALSE, sizeof (DioLinkUse));
  g_array_set_clear_func (uses, clear_use);
  add_uses (uses, component, "", NULL, kinds);
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  for (guint i = 0; i < patches->len; i++) {
    const DioPatch *patch = &g_array_index (patches, DioPatch, i);
    for (guint j = 0; j < uses->len; j++)
      g_array_index (uses, DioLinkUse, j).effective &=
          !dio_property_path_contains (patch->path, g_array_index (uses, DioLinkUse, j).path);
    if (patch->data->n_refs + patch->data->n_embedded > 0)
      add_uses (uses, dio_patch_get_value_object (patch), patch->path, patch, kinds);
  }
  return uses;
}

GPtrArray *dio_template_list_subtree (DioObject *entity) {
  GPtrArray *templates = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_ptr_array_add (templates, entity);
  for (guint i = 0; i < templates->len; i++) {
    const DioOutline *outline = dio_template_get_outline (templates->pdata[i]);
    for (guint j = 0; j < outline->n_children; j++)
      if (outline->children[j] != NULL && g_hash_table_add (seen, outline->children[j]))
        g_ptr_array_add (templates, outline->children[j]);
  }
  return templates;
}
