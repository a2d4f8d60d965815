/* After a link was written into a template: makes it work for all that take it from there.
 *
 * Its path was spelled for one instance, the *model*. From another, at another depth, it may reach
 * nothing. Such an instance is to reach what the model does, and a relink finds the paths. */
#include "edits/edits-private.h"

static void expect_working (DioRelink *relink, DioObject *component,
                            const DioPlacedReference *placed, const DioPlace *place,
                            const DioPlace *model, gboolean *any_broken) {
  g_autoptr (DioPlace) reached = NULL;
  const DioObject *target = dio_placed_resolve (placed, place, &reached);
  if (target == NULL && dio_place_get_top (place)->root == dio_place_get_top (model)->root) {
    target = dio_placed_resolve (placed, model, &reached);
    /* What is made with another instance is out of reach. */
    target = reached != NULL && reached->host == NULL ? target : NULL;
    *any_broken |= target != NULL;
  }
  if (target == NULL)
    return;
  const DioAddress owner = { (DioPlace *) place, (char *) component->data->id };
  const DioAddress address = { reached, placed->kind.kind == DIO_KIND_COMPONENT
                                            ? (char *) target->data->id
                                            : NULL };
  dio_relink_expect (relink, &owner, placed->kind.kind, placed->reference->text, &address);
}

gboolean dio_component_spread_links (const DioEdit *edit, DioObject *component, const char *path,
                                     const DioPlace *place, GError **error) {
  const DioObject *entity = dio_component_get_entity (component);
  if (entity == NULL ||
      (dio_template_count_places (entity, NULL) < 2 && !dio_template_is_made (entity)))
    return TRUE;
  g_autoptr (DioPlace) model =
      place != NULL ? dio_place_copy (place) : dio_template_get_first_place (component, NULL);
  if (model == NULL)
    return TRUE;
  g_autoptr (GArray) written = dio_place_list_links (model, component);
  g_autoptr (GHashTable) shared = g_hash_table_new (NULL, NULL);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, written)
    if (dio_links_to_instance (placed) && dio_property_path_contains (path, placed->path) &&
        (placed->effective || placed->holder == NULL))
      g_hash_table_add (shared, (gpointer) placed->reference);
  g_autoptr (DioRelink) relink = dio_relink_new (edit->document, &(DioRestructuring){ 0 });
  g_autoptr (GPtrArray) places =
      g_hash_table_size (shared) > 0 ? dio_template_list_all_places (component) : dio_places_new ();
  /* A template that is only spawned means what its first spawned instance reaches. */
  for (guint i = 0; model->root->role != DIO_ROLE_SCENE && i < places->len; i++) {
    if (((const DioPlace *) places->pdata[i])->host != NULL && model->host == NULL) {
      dio_place_free (model);
      model = dio_place_copy (places->pdata[i]);
    }
  }
  gboolean any_broken = FALSE;
  for (guint i = 0; i < places->len; i++) {
    g_autoptr (GArray) references = dio_place_list_links (places->pdata[i], component);
    DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references)
      if (placed->effective && g_hash_table_contains (shared, placed->reference))
        expect_working (relink, component, placed, places->pdata[i], model, &any_broken);
  }
  return !any_broken || dio_relink_finish (relink, edit, error);
}
