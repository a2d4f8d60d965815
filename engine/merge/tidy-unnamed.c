/* Gives the unnamed variants of a merged file the shape that edits would have given them. */
#include "merge/merger-private.h"

#include "document/borrowed-internal.h"
#include "edits/unnamed-private.h"

static GPtrArray *list_variants (const DioMerger *self, const DioDocument *merged) {
  GPtrArray *variants = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->comparison->objects) {
    DioObject *object = dio_matched_get_object (matched, DIO_MERGED, merged);
    if (dio_object_as_variant (object) != NULL && !dio_object_is_borrowed (object))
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

/* Whether a conflict offers it as one of its choices. */
static gboolean is_offered (const DioMatchedObject *variant) {
  for (guint i = 0; variant->slots != NULL && i < variant->slots->len; i++) {
    DioPart *slot = variant->slots->pdata[i];
    const DioPart *link = dio_part_get_member (slot, "Entity");
    if (dio_part_is_quoted (link != NULL ? link : slot))
      return TRUE;
  }
  return FALSE;
}

/* One that a side has left so is not for the merge to take away. */
static gboolean has_become_idle (const DioMatchedObject *matched, const DioObject *variant) {
  gboolean was_used = TRUE, was_empty = FALSE;
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    const DioPart *part = matched->in.parts[side];
    was_used &= part == NULL || dio_variant_is_used (part->object);
    was_empty |= part != NULL && dio_variant_is_empty (part->object);
  }
  return dio_variant_is_used (variant) ? dio_variant_is_empty (variant) && !was_empty : was_used;
}

void dio_merger_tidy_unnamed (const DioMerger *self, DioDocument *merged) {
  /* Taking one away may leave the one around it empty, or those inside it unused. */
  for (gboolean has_changed = TRUE; has_changed;) {
    has_changed = FALSE;
    DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->comparison->objects) {
      DioObject *variant = dio_matched_is_unnamed (matched)
                               ? dio_matched_get_object (matched, DIO_MERGED, merged)
                               : NULL;
      if (variant == NULL || !dio_template_is_unnamed (variant) ||
          dio_object_is_borrowed (variant) || !has_become_idle (matched, variant) ||
          is_offered (matched))
        continue;
      g_autoptr (GString) text = dio_node_assemble (variant->node);
      if (strstr (text->str, DIO_CONFLICTS_MEMBER) == NULL)
        has_changed |= dio_variant_dissolve (variant);
    }
  }
}
