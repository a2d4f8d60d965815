/* Which templates follow which. */
#include "document/borrowed-private.h"
#include "structure/structure-private.h"

DioObject *dio_document_find_base (const DioDocument *document, const DioObject *entity) {
  const DioVariantProperties *variant = dio_object_as_variant (entity);
  DioObject *base = variant != NULL && document != NULL
                        ? dio_document_find (document, variant->entity.base)
                        : NULL;
  return base != NULL && base->role == DIO_ROLE_ENTITY ? base : NULL;
}

static DioObject *step_down (const DioObject *entity) {
  return entity != NULL ? dio_document_find_base (entity->document, entity) : NULL;
}

DioObject *dio_template_get_base (const DioObject *entity) {
  DioObject *base = step_down (entity);
  guint depth = 0;
  for (const DioObject *layer = base; layer != NULL; layer = step_down (layer))
    if (++depth > DIO_MAX_VARIANT_DEPTH)
      return NULL;
  return base;
}

gboolean dio_template_inherits (const DioObject *entity, const DioObject *base) {
  if (entity == base)
    return entity != NULL;
  for (entity = dio_template_get_base (entity); entity != NULL; entity = step_down (entity))
    if (entity == base)
      return TRUE;
  return FALSE;
}

gboolean dio_template_is_unnamed (const DioObject *entity) {
  const DioVariantProperties *variant = dio_object_as_variant (entity);
  return variant != NULL && variant->unnamed;
}

DioObject *dio_template_get_named (const DioObject *entity) {
  DioObject *named = dio_template_is_unnamed (entity) ? dio_template_get_base (entity) : NULL;
  while (dio_template_is_unnamed (named) && step_down (named) != NULL)
    named = step_down (named);
  return named != NULL ? named : (DioObject *) entity;
}

const char *dio_template_get_name (const DioObject *entity) {
  for (const DioObject *layer = entity; dio_template_is_unnamed (layer);
       layer = dio_template_get_base (layer))
    if (*dio_object_as_variant (layer)->name != '\0')
      return dio_object_as_variant (layer)->name;
  return dio_object_get_title (dio_template_get_named (entity));
}

guint dio_template_list_layers (const DioObject *entity, DioLayers layers) {
  guint length = 0;
  layers[length++] = (DioObject *) entity;
  for (DioObject *base = dio_template_get_base (entity); base != NULL; base = step_down (base))
    layers[length++] = base;
  for (guint i = 0; i < length / 2; i++) {
    DioObject *upper = layers[i];
    layers[i] = layers[length - 1 - i];
    layers[length - 1 - i] = upper;
  }
  return length;
}

DioObject *dio_template_find_origin (const DioObject *parent, guint position) {
  while (position < dio_template_get_n_inherited (parent))
    parent = step_down (parent);
  return (DioObject *) parent;
}

DioObject *dio_template_find_lister (const DioObject *parent, guint position) {
  while (dio_template_is_unnamed (parent) && position < dio_template_get_n_inherited (parent))
    parent = step_down (parent);
  return (DioObject *) parent;
}

static void add_heirs (GPtrArray *family, const DioObject *base) {
  DIO_REFERRER_FOREACH_UP_TO (referrer, base->document, base->data->id, DIO_REFERRER_HOLDER)
    if (dio_template_get_base (referrer->object) == base)
      g_ptr_array_add (family, referrer->object);
}

GPtrArray *dio_template_list_family (const DioObject *entity) {
  const gboolean may_have_heirs = dio_object_is_alive (entity) && entity->role == DIO_ROLE_ENTITY &&
                                  entity->document->n_variants > 0;
  DioStructure *structure = may_have_heirs ? dio_document_get_structure (entity->document) : NULL;
  GPtrArray *family = structure != NULL ? g_hash_table_lookup (structure->families, entity) : NULL;
  if (family != NULL)
    return g_ptr_array_ref (family);
  family = g_ptr_array_sized_new (1);
  g_ptr_array_add (family, (gpointer) entity);
  for (guint i = 0; may_have_heirs && i < family->len; i++)
    add_heirs (family, family->pdata[i]);
  if (structure != NULL && family->len > 1)
    g_hash_table_insert (structure->families, (gpointer) entity, g_ptr_array_ref (family));
  return family;
}

static void add_variation (GArray *variations, DioVariationKind kind, DioObject *object,
                           guint position) {
  g_array_append_vals (variations, &(DioVariation){ kind, object, position }, 1);
}

static void add_components_not_in (GArray *variations, DioVariationKind kind,
                                   const DioObject *entity, const DioObject *other) {
  for (guint i = 0; i < dio_template_get_n_components (entity); i++)
    if (!dio_template_has_component (other, dio_template_get_component (entity, i)))
      add_variation (variations, kind, dio_template_get_component (entity, i), 0);
}

DioObject *dio_template_get_standard (const DioObject *entity) {
  DioObject *base = dio_template_get_base (entity);
  return base != NULL && dio_template_is_unnamed (entity) ? dio_template_get_named (entity) : base;
}

GArray *dio_template_list_variations (const DioObject *entity) {
  GArray *variations = g_array_new (FALSE, FALSE, sizeof (DioVariation));
  const DioObject *standard = dio_template_get_standard (entity);
  if (standard == NULL)
    return variations;
  if (!g_str_equal (dio_template_get_name (entity),
                    dio_object_get_title (dio_template_get_named (entity))))
    add_variation (variations, DIO_VARIATION_NAME, NULL, 0);
  add_components_not_in (variations, DIO_VARIATION_ADDED_COMPONENT, entity, standard);
  add_components_not_in (variations, DIO_VARIATION_DROPPED_COMPONENT, standard, entity);
  for (guint i = 0; i < dio_template_get_n_children (entity); i++) {
    DioObject *child = dio_template_get_named (dio_template_get_child (entity, i));
    DioObject *usual = dio_template_get_named (dio_template_get_child (standard, i));
    if (i >= dio_template_get_n_children (standard)) {
      if (!dio_template_drops_child (entity, i))
        add_variation (variations, DIO_VARIATION_ADDED_CHILD, child, i);
    } else if (dio_template_drops_child (entity, i)) {
      if (!dio_template_drops_child (standard, i))
        add_variation (variations, DIO_VARIATION_DROPPED_CHILD, usual, i);
    } else if (child != usual) {
      add_variation (variations, DIO_VARIATION_SWITCHED_CHILD, child, i);
    }
  }
  return variations;
}
