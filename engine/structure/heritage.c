/* What a variant has once its bases are taken into account. It is worked out from the data alone,
 * since outlines are measured from it. */
#include "structure/structure-private.h"

void dio_heritage_free (DioHeritage *heritage) {
  g_free (heritage->components);
  g_free (heritage->children);
  g_free (heritage->changed);
  g_free (heritage);
}

static gboolean lists_id (const DioArray *ids, const char *id) {
  for (guint i = 0; i < ids->length; i++)
    if (g_str_equal (((const char *const *) ids->items)[i], id))
      return TRUE;
  return FALSE;
}

/* The last of the later layers that mentions it decides. */
static gboolean is_dropped (const DioObject *component, DioObject *const *later, guint length) {
  for (guint i = length; i-- > 0;) {
    const DioVariantProperties *variant = dio_object_as_variant (later[i]);
    if (lists_id (&variant->dropped, component->data->id))
      return TRUE;
    if (lists_id (&variant->restored, component->data->id))
      return FALSE;
  }
  return FALSE;
}

static void gather_components (DioHeritage *heritage, const DioObject *variant) {
  DioLayers layers;
  const guint n_layers = dio_template_list_layers (variant, layers);
  guint most = 0;
  for (guint i = 0; i < n_layers; i++) {
    most += dio_template_count_own_components (layers[i]);
    heritage->has_sets |= dio_holder_get_sets (layers[i], FALSE)->length > 0;
  }
  heritage->components = g_new (DioObject *, most);
  for (guint i = 0; i < n_layers; i++)
    for (guint j = 0; j < dio_template_count_own_components (layers[i]); j++)
      if (!is_dropped (layers[i]->embedded[j], layers + i + 1, n_layers - i - 1))
        heritage->components[heritage->n_components++] = layers[i]->embedded[j];
}

/* For each ID in paths, a GArray of the positions that have it. */
static GHashTable *index_children (const DioChildName *children, guint length) {
  GHashTable *positions =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  for (guint i = 0; i < length; i++) {
    GArray *equal = g_hash_table_lookup (positions, children[i].step);
    if (equal == NULL)
      g_hash_table_insert (positions, (gpointer) children[i].step,
                           equal = g_array_new (FALSE, FALSE, sizeof (guint)));
    g_array_append_val (equal, i);
  }
  return positions;
}

static guint find_position (GHashTable *positions, const char *text) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, FALSE);
  const DioPathStep *step = dio_instance_path_get_last (path);
  const GArray *equal = path->length == 2 && dio_instance_path_only_descends (path)
                            ? g_hash_table_lookup (positions, step->id)
                            : NULL;
  const guint index = equal != NULL && equal->len == 1 && step->index == DIO_END ? 0 : step->index;
  return equal != NULL && index < equal->len ? g_array_index (equal, guint, index) : DIO_END;
}

static void change_children (DioHeritage *heritage, const DioObject *variant) {
  const DioArray *changes = &dio_object_as_variant (variant)->changes;
  if (changes->length == 0)
    return;
  g_autoptr (GHashTable) positions = index_children (heritage->children, heritage->n_inherited);
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  heritage->changed = g_new (guint, changes->length);
  for (guint i = 0; i < changes->length; i++) {
    const DioChildChange *change = (const DioChildChange *) changes->items + i;
    const guint position = find_position (positions, change->child);
    const gboolean counts =
        position != DIO_END && g_hash_table_add (taken, GUINT_TO_POINTER (position));
    heritage->changed[i] = counts ? position : DIO_END;
    if (counts && *change->entity != '\0')
      heritage->children[position] =
          (DioChildName){ change->entity,
                          dio_document_get_step_id (variant->document, change->entity) };
    else if (counts)
      heritage->children[position].listed = NULL;
  }
}

static void gather_children (DioHeritage *heritage, const DioObject *variant) {
  const DioObject *base = dio_template_get_base (variant);
  const DioArray *own = &dio_object_as_variant (variant)->entity.children;
  heritage->n_inherited = dio_template_get_n_children (base);
  heritage->n_children = heritage->n_inherited + own->length;
  heritage->children = g_new (DioChildName, heritage->n_children);
  for (guint i = 0; i < heritage->n_inherited; i++)
    heritage->children[i] =
        (DioChildName){ dio_template_get_listed_id (base, i), dio_template_get_child_id (base, i) };
  for (guint i = 0; i < own->length; i++) {
    const char *id = ((const char *const *) own->items)[i];
    heritage->children[heritage->n_inherited + i] =
        (DioChildName){ id, dio_document_get_step_id (variant->document, id) };
  }
  change_children (heritage, variant);
}

const DioHeritage *dio_template_get_heritage (const DioObject *entity) {
  if (dio_object_as_variant (entity) == NULL || !dio_object_is_alive (entity))
    return NULL;
  DioStructure *structure = dio_document_get_structure (entity->document);
  DioHeritage *heritage = dio_structure_get_facts (structure, entity)->heritage;
  if (heritage != NULL && heritage->serial == structure->template_serial)
    return heritage;
  g_clear_pointer (&heritage, dio_heritage_free);
  heritage = g_new0 (DioHeritage, 1);
  heritage->serial = structure->template_serial;
  gather_components (heritage, entity);
  gather_children (heritage, entity);
  return dio_structure_get_facts (structure, entity)->heritage = heritage;
}

guint dio_template_get_n_inherited (const DioObject *entity) {
  const DioHeritage *heritage = dio_template_get_heritage (entity);
  return heritage != NULL ? heritage->n_inherited : 0;
}

gboolean dio_template_drops_child (const DioObject *entity, guint position) {
  return position < dio_template_get_n_inherited (entity) &&
         dio_template_get_listed_id (entity, position) == NULL;
}

guint dio_variant_find_change (const DioObject *variant, guint position) {
  const DioHeritage *heritage = dio_template_get_heritage (variant);
  for (guint i = 0; heritage != NULL && i < dio_object_as_variant (variant)->changes.length; i++)
    if (heritage->changed[i] == position)
      return i;
  return DIO_END;
}
