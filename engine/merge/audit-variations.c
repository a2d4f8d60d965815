/* An instance's name and components may come from unnamed variants, which a side may have shared,
 * copied or put on top of others. Whatever became of that text, the instance must have what the two
 * sides together gave it. */
#include "merge/audit-private.h"

static const char *get_given_name (const DioObject *entity) {
  const char *name = dio_template_get_name (entity);
  return !g_str_equal (name, dio_template_get_named (entity)->data->id) ? name : "";
}

/* Where both have named it, the name that lies further out hides the other. */
static gboolean has_right_name (const DioInstanceNode *const *in) {
  const char *names[DIO_MERGED + 1];
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++)
    names[side] = get_given_name (in[side]->template);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (g_str_equal (names[DIO_MERGED], names[side]) &&
        (!g_str_equal (names[side], names[DIO_BASE]) ||
         g_str_equal (names[side], names[DIO_OTHER_SIDE (side)])))
      return TRUE;
  return FALSE;
}

static gboolean has_right_components (const DioAudit *self, const DioInstanceNode *const *in) {
  /* For each original, a bit for each version that has it. */
  g_autoptr (GHashTable) presence = g_hash_table_new (NULL, NULL);
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++) {
    for (guint i = 0; i < dio_template_get_n_components (in[side]->template); i++) {
      DioMatchedObject *original = dio_instances_get_original (
          self->instances, side, dio_template_get_component (in[side]->template, i));
      const guint bits = GPOINTER_TO_UINT (g_hash_table_lookup (presence, original));
      if (original != NULL && *original->id != '\0' && !original->outcome.rescued)
        g_hash_table_insert (presence, original, GUINT_TO_POINTER (bits | 1U << side));
    }
  }
  DIO_TABLE_FOREACH (original, value, presence) {
    const guint bits = GPOINTER_TO_UINT (value);
    const DioSide side = (bits >> DIO_OURS & 1) == (bits >> DIO_BASE & 1) ? DIO_THEIRS : DIO_OURS;
    if ((bits >> side & 1) != (bits >> DIO_MERGED & 1))
      return FALSE;
  }
  return TRUE;
}

/* Or it lies in an instance that has. */
static gboolean has_conflict (const DioAudit *self, const DioInstanceNode *instance) {
  for (; instance != NULL;
       instance = dio_instances_get (self->instances, DIO_MERGED, instance->parent)) {
    for (const DioObject *layer = instance->template; dio_template_is_unnamed (layer);
         layer = dio_template_get_base (layer)) {
      g_autoptr (DioValue) records = dio_object_read_conflicts (layer);
      if (records != NULL)
        return TRUE;
    }
  }
  return FALSE;
}

void dio_audit_check_variations (DioAudit *self, const DioInstanceNode *instance) {
  const DioInstanceNode *in[DIO_MERGED + 1];
  gboolean has_variant = FALSE;
  for (DioSide side = DIO_BASE; side <= DIO_MERGED; side++) {
    in[side] = dio_instances_find (self->instances, side, instance->number);
    if (in[side]->template == NULL)
      return;
    has_variant |= dio_object_as_variant (in[side]->template) != NULL;
  }
  if (has_variant && !(has_right_name (in) && has_right_components (self, in)) &&
      !has_conflict (self, instance))
    dio_audit_add (self, instance->template,
                   dio_audit_new_record (self, DIO_INSTANCE_VARIED, "", DIO_MERGED, instance));
}

typedef enum {
  LEAVES,
  DROPS,
  REPLACES,
  RESTORES, /* What its base has dropped. */
} Treatment;

/* What one version of a variant does to an inherited child. */
static Treatment find_treatment (const DioMatchedObject *variant, DioSide side,
                                 const DioMatchedChild *child) {
  const DioPart *own = variant->in.parts[side], *part = child->in.parts[side];
  const guint position = part != NULL ? dio_part_get_position (part) : DIO_END;
  if (own == NULL || part == NULL || dio_variant_find_change (own->object, position) == DIO_END)
    return LEAVES;
  if (dio_template_drops_child (own->object, position))
    return DROPS;
  return dio_template_drops_child (dio_template_get_base (own->object), position) ? RESTORES
                                                                                  : REPLACES;
}

/* For a variant that has the child in the merged file by a change of its own. */
static DioSide find_dropper (const DioMatchedObject *variant, const DioMatchedChild *child,
                             gboolean is_dropped_below) {
  Treatment treatments[DIO_N_SIDES];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    treatments[side] = find_treatment (variant, side, child);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if ((treatments[side] == DROPS && treatments[DIO_BASE] != DROPS) ||
        (is_dropped_below && treatments[side] != RESTORES &&
         treatments[DIO_OTHER_SIDE (side)] == REPLACES))
      return side;
  return DIO_N_SIDES;
}

DioSide dio_audit_find_overruled_drop (const DioAudit *self, const DioInstanceNode *instance) {
  const DioInstanceNode *parent = dio_instances_get (self->instances, DIO_MERGED, instance->parent),
                        *first =
                            dio_instances_get (self->instances, DIO_MERGED, parent->first_child);
  const guint position = (guint) (instance - first);
  DioSide dropper = DIO_N_SIDES;
  for (const DioObject *layer = parent->template;
       dropper == DIO_N_SIDES && position < dio_template_get_n_inherited (layer) &&
       !dio_template_drops_child (layer, position);
       layer = dio_template_get_base (layer)) {
    const DioMatchedObject *variant =
        dio_instances_get_matched (self->instances, DIO_MERGED, layer);
    if (variant != NULL && dio_variant_find_change (layer, position) != DIO_END)
      dropper = find_dropper (variant, instance->as_child,
                              dio_template_drops_child (dio_template_get_base (layer), position));
  }
  return dropper;
}
