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

static void expect_working (DioRelink *relink, DioObject *component, const DioLinkUse *use,
                            const DioPlace *place, const DioPlace *model, gboolean *any_broken) {
  DioDocument *document = component->document;
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *target =
      dio_link_resolve (document, place, use->kind.kind, use->ref->text, &reached, NULL);
  if (target == NULL && place->root == model->root) {
    target = dio_link_resolve (document, model, use->kind.kind, use->ref->text, &reached, NULL);
    *any_broken |= target != NULL;
  }
  if (target == NULL)
    return;
  const DioAddress owner = { (DioPlace *) place, (char *) component->data->id };
  const DioAddress address = { reached, use->kind.kind == DIO_KIND_COMPONENT
                                            ? (char *) target->data->id
                                            : NULL };
  dio_relink_expect (relink, &owner, use->kind.kind, use->ref->text, &address);
}

gboolean dio_component_spread_links (const DioEdit *edit, DioObject *component, const char *path,
                                     const DioPlace *place, GError **error) {
  const DioObject *entity = dio_component_get_entity (component);
  if (entity == NULL || dio_template_count_places (entity, NULL) < 2)
    return TRUE;
  g_autoptr (GHashTable) kinds = dio_ref_kinds_new ();
  g_autoptr (DioPlace) model =
      place != NULL ? dio_place_copy (place) : dio_template_get_first_place (entity, NULL);
  g_autoptr (GArray) written = dio_place_list_link_uses (model, component, kinds);
  g_autoptr (GHashTable) refs = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < written->len; i++) {
    const DioLinkUse *use = &g_array_index (written, DioLinkUse, i);
    if (use->kind.kind > DIO_KIND_RESOURCE && dio_property_path_contains (path, use->path) &&
        (use->effective || use->holder == NULL))
      g_hash_table_add (refs, (gpointer) use->ref);
  }
  g_autoptr (DioRelink) relink = dio_relink_new (edit->document, &(DioRestructuring){ 0 });
  g_autoptr (GPtrArray) places =
      g_hash_table_size (refs) > 0 ? dio_template_list_places (entity, NULL) : dio_places_new ();
  gboolean any_broken = FALSE;
  for (guint i = 0; i < places->len; i++) {
    g_autoptr (GArray) uses = dio_place_list_link_uses (places->pdata[i], component, kinds);
    for (guint j = 0; j < uses->len; j++)
      if (g_array_index (uses, DioLinkUse, j).effective &&
          g_hash_table_contains (refs, g_array_index (uses, DioLinkUse, j).ref))
        expect_working (relink, component, &g_array_index (uses, DioLinkUse, j), places->pdata[i],
                        model, &any_broken);
  }
  return !any_broken || dio_relink_finish (relink, edit, error);
}
