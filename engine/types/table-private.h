/* The types that some layers give, over those that C has registered. A type is made when it is
 * first asked for. Any thread may read and count a table. */
#pragma once

#include "types/layer-private.h"
#include "types/type-set-internal.h"

typedef struct DioTypeTable DioTypeTable;

/* The caller owns it. Without `with_registered` it has the layers' types alone. */
DioTypeTable *dio_type_table_new (DioLayer *const *layers, gboolean with_registered);
DioTypeTable *dio_type_table_ref (DioTypeTable *table);
void dio_type_table_unref (DioTypeTable *table);
/* For a file that lies in no project. Borrowed until a type is registered. */
DioTypeTable *dio_type_table_get_usual (void);
const DioType *dio_type_table_find (DioTypeTable *table, const char *name);
/* In the order of dio_type_compare_order (). Borrowed. */
const DioType *const *dio_type_table_list (DioTypeTable *table, guint *length);
/* Makes every name that is a scene or a group in either table mean what it does in `earlier`. Only
 * for a table that no other thread has yet. */
void dio_type_table_keep_lists (DioTypeTable *table, DioTypeTable *earlier);
/* NULL ends them. Borrowed. */
DioLayer *const *dio_type_table_get_layers (const DioTypeTable *table);
/* Whether it has the registered types as they are now. */
gboolean dio_type_table_is_current (const DioTypeTable *table);
/* The DioCodes that only `earlier` has. The caller owns the array, which references them. */
GPtrArray *dio_type_table_list_lost_code (const DioTypeTable *table, const DioTypeTable *earlier);

/* type-set.c. A set is one document's; only its thread may replace the layers. NULL stands for the
 * catalog alone. */
DioTypeSet *dio_type_set_new (DioLayer *const *layers);
void dio_type_set_free (DioTypeSet *set);
/* Also takes in the types that were registered since. */
void dio_type_set_replace_layers (DioTypeSet *set, DioLayer *const *layers);
/* Only takes in the registered types. Returns the code that it has let go of, as
 * dio_type_table_list_lost_code () does; or NULL if it has those types already. */
GPtrArray *dio_type_set_follow_modules (DioTypeSet *set);
/* Whether it is what dio_type_set_get_nap () gave. */
gboolean dio_type_set_is_nap (const DioTypeSet *set);
