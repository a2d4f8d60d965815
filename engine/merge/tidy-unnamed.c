/* Gives the unnamed variants of a merged file the shape that edits would have given them. */
#include "merge/merger-private.h"

#include "edits/unnamed-private.h"

static GPtrArray *list_variants (const DioMerger *self, const DioDocument *merged) {
  GPtrArray *variants = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->comparison->objects) {
    DioObject *object = dio_matched_get_object (matched, DIO_MERGED, merged);
    if (dio_object_as_variant (object) != NULL)
      g_ptr_array_add (variants, dio_object_ref (object));
  }
  return variants;
}

/* Whether a side has that layer, and knows nothing of the other. */
static gboolean is_unaware (const DioMatchedObject *layer, const DioMatchedObject *other) {
  for (DioSide side = DIO_OURS; layer != NULL && other != NULL && side < DIO_N_SIDES; side++)
    if (layer->in.parts[DIO_OTHER_SIDE (side)] == NULL && other->in.parts[side] == NULL)
      return TRUE;
  return FALSE;
}

void dio_merger_stack_unnamed (const DioMerger *self, DioDocument *merged, GHashTable *by_id) {
  g_autoptr (GPtrArray) variants = list_variants (self, merged);
  DIO_POINTER_FOREACH (const DioObject, variant, variants) {
    for (guint i = 0; i < dio_object_as_variant (variant)->changes.length; i++) {
      const guint position = dio_template_get_heritage (variant)->changed[i];
      const DioObject *inherited =
          dio_template_get_child (dio_template_get_base (variant), position);
      DioObject *layer = dio_template_get_child (variant, position);
      if (!dio_template_is_unnamed (inherited) || dio_template_inherits (layer, inherited) ||
          dio_template_get_named (layer) != dio_template_get_named (inherited))
        continue;
      while (dio_template_is_unnamed (layer) &&
             !dio_template_inherits (inherited, dio_template_get_base (layer)))
        layer = dio_template_get_base (layer);
      if (dio_template_is_unnamed (layer) && !dio_template_inherits (inherited, layer) &&
          is_unaware (g_hash_table_lookup (by_id, layer->data->id),
                      g_hash_table_lookup (by_id, inherited->data->id)))
        dio_object_write_string (layer, "Base", inherited->data->id);
    }
  }
}

/* Either side's own text is left as it is, and so is what a conflict offers. */
static gboolean is_merges_own (const DioMatchedObject *matched) {
  for (guint i = 0; matched->slots != NULL && i < matched->slots->len; i++) {
    DioPart *slot = matched->slots->pdata[i];
    const DioPart *link = dio_part_get_member (slot, "Entity");
    if (dio_part_is_quoted (link != NULL ? link : slot))
      return FALSE;
  }
  return matched->slots != NULL;
}

static gboolean was_empty (const DioMatchedObject *matched) {
  const DioPart *part = dio_triple_get_any (&matched->in);
  return dio_variant_is_empty (part->object);
}

void dio_merger_tidy_unnamed (const DioMerger *self, DioDocument *merged) {
  /* Taking one away may leave the one around it empty, or those inside it unused. */
  for (gboolean has_changed = TRUE; has_changed;) {
    has_changed = FALSE;
    DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->comparison->objects) {
      DioObject *variant = dio_matched_is_unnamed (matched) && is_merges_own (matched)
                               ? dio_matched_get_object (matched, DIO_MERGED, merged)
                               : NULL;
      if (!dio_template_is_unnamed (variant) ||
          (dio_variant_is_used (variant) &&
           (!dio_variant_is_empty (variant) || was_empty (matched))))
        continue;
      g_autoptr (GString) text = dio_node_assemble (variant->node);
      if (strstr (text->str, DIO_CONFLICTS_MEMBER) == NULL)
        has_changed |= dio_variant_dissolve (variant);
    }
  }
}
