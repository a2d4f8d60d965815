#include "types/code-private.h"
#include "types/table-private.h"
#include "types/type-private.h"

struct DioTypeSet {
  DioTypeTable *table;
  gboolean is_nap;
  DioTypeSet *nap; /* Made on demand. */
};

DioTypeSet *dio_type_set_new (DioLayer *const *layers) {
  DioTypeSet *self = g_new0 (DioTypeSet, 1);
  dio_types_begin_reading ();
  self->table = layers != NULL ? dio_type_table_new (layers, TRUE)
                               : dio_type_table_ref (dio_type_table_get_usual ());
  dio_types_end_reading ();
  return self;
}

void dio_type_set_free (DioTypeSet *set) {
  g_clear_pointer (&set->nap, dio_type_set_free);
  dio_type_table_unref (set->table);
  g_free (set);
}

void dio_type_set_replace_layers (DioTypeSet *set, DioLayer *const *layers) {
  DioTypeTable *table = dio_type_table_new (
      layers != NULL ? layers : (DioLayer *[]){ dio_layer_get_catalog (), NULL }, TRUE);
  /* The document's text is cut up by those, and its history rests on the pieces. */
  dio_type_table_keep_lists (table, set->table);
  dio_type_table_unref (set->table);
  set->table = table;
  g_clear_pointer (&set->nap, dio_type_set_free);
}

GPtrArray *dio_type_set_follow_modules (DioTypeSet *set) {
  if (dio_type_table_is_current (set->table))
    return NULL;
  DioTypeTable *earlier = dio_type_table_ref (set->table);
  dio_type_set_replace_layers (set, dio_type_table_get_layers (earlier));
  GPtrArray *lost = dio_type_table_list_lost_code (set->table, earlier);
  dio_type_table_unref (earlier);
  return lost;
}

const DioType *dio_type_set_find (const DioTypeSet *set, const char *name) {
  return set != NULL ? dio_type_table_find (set->table, name) : dio_type_find (name);
}

const DioType *dio_type_set_find_concrete (const DioTypeSet *set, const char *name) {
  const DioType *type = dio_type_set_find (set, name);
  return type != NULL && (type->flags & DIO_TYPE_ABSTRACT) == 0 ? type : NULL;
}

const DioType *const *dio_type_set_list (const DioTypeSet *set, guint *length) {
  return dio_type_table_list (set->table, length);
}

const DioType *dio_type_set_find_provider (const DioTypeSet *set, const char *name) {
  const DioType *type = dio_type_set_find_concrete (set, name);
  guint length = 0;
  const DioType *const *types = type == NULL ? dio_type_set_list (set, &length) : NULL;
  for (guint i = 0; type == NULL && i < length; i++)
    if ((types[i]->flags & DIO_TYPE_ABSTRACT) == 0 && !dio_type_is_described (types[i]) &&
        dio_type_is_a (types[i], name))
      type = types[i];
  return type;
}

const DioTypeSet *dio_type_set_get_nap (const DioTypeSet *set) {
  if (set->is_nap)
    return set;
  if (set->nap == NULL)
    ((DioTypeSet *) set)->nap = g_memdup2 (
        &(DioTypeSet){ dio_type_table_new (dio_type_table_get_layers (set->table), FALSE), TRUE },
        sizeof (DioTypeSet));
  return set->nap;
}

gboolean dio_type_set_is_nap (const DioTypeSet *set) {
  return set != NULL && set->is_nap;
}
