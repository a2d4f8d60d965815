/* The types that C registers: the stock types and those of modules. */
#include "types/builtin-private.h"
#include "types/code-private.h"
#include "types/table-private.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

typedef struct Registry Registry;
struct Registry {
  GHashTable *by_name;
  GPtrArray *types;
  GPtrArray *codes;
  guint serial;
  GHashTable *ranks;   /* Each type's turn, from 1; NULL until it is asked for. */
  DioTypeTable *table; /* With NAP's types; likewise. */
  Registry *earlier;   /* Kept, because other threads may still be reading it. */
};

/* A module registers into a copy, which only its thread sees until all has gone well. */
static Registry *published;
static _Thread_local Registry *draft;
static _Thread_local DioCode *draft_code;
static gint n_readers;

static Registry *new_registry (Registry *earlier) {
  Registry *registry = g_new (Registry, 1);
  *registry =
      (Registry){ g_hash_table_new (g_str_hash, g_str_equal), g_ptr_array_new (), dio_codes_new (),
                  earlier != NULL ? earlier->serial + 1 : 0, .earlier = earlier };
  return registry;
}

static void forget_derived (Registry *registry) {
  g_clear_pointer (&registry->ranks, g_hash_table_unref);
  g_clear_pointer (&registry->table, dio_type_table_unref);
}

static void add (Registry *registry, const DioType *type) {
  g_hash_table_insert (registry->by_name, (gpointer) type->name, (gpointer) type);
  g_ptr_array_add (registry->types, (gpointer) type);
  dio_codes_add (registry->codes, dio_type_get_code (type));
  registry->serial++;
  forget_derived (registry);
}

static Registry *get_registry (void) {
  if (draft != NULL)
    return draft;
  if (g_atomic_pointer_get (&published) == NULL) {
    g_atomic_pointer_set (&published, new_registry (NULL));
    dio_register_builtin_types ();
  }
  return g_atomic_pointer_get (&published);
}

/* Returns the one before it. */
static Registry *free_registry (Registry *registry) {
  Registry *earlier = registry->earlier;
  forget_derived (registry);
  g_hash_table_unref (registry->by_name);
  g_ptr_array_unref (registry->types);
  g_ptr_array_unref (registry->codes);
  g_free (registry);
  return earlier;
}

void dio_types_begin_draft (DioCode *code, const DioCode *replaced) {
  Registry *earlier = get_registry ();
  const GPtrArray *types = earlier->types;
  draft = new_registry (earlier);
  draft_code = code;
  DIO_POINTER_FOREACH (const DioType, type, types)
    if (replaced == NULL || dio_type_get_code (type) != replaced)
      add (draft, type);
}

void dio_types_end_draft (gboolean keep) {
  Registry *ended = g_steal_pointer (&draft);
  draft_code = NULL;
  if (keep)
    g_atomic_pointer_set (&published, ended);
  else
    free_registry (ended);
}

void dio_types_begin_reading (void) {
  g_atomic_int_inc (&n_readers);
}

void dio_types_end_reading (void) {
  g_atomic_int_add (&n_readers, -1);
}

void dio_types_forget_earlier (void) {
  Registry *registry = get_registry ();
  /* A reader that comes later gets the published one. */
  if (g_atomic_int_get (&n_readers) == 0)
    while (registry->earlier != NULL)
      registry->earlier = free_registry (registry->earlier);
}

guint dio_types_get_serial (void) {
  dio_types_begin_reading ();
  const guint serial = get_registry ()->serial;
  dio_types_end_reading ();
  return serial;
}

static gboolean has_possible_bits (const DioProperty *property) {
  return property->bits == 0 ||
         (property->kind == DIO_KIND_INT && (property->bits == 8 || property->bits == 16)) ||
         ((property->kind == DIO_KIND_INT || property->kind == DIO_KIND_FLOAT) &&
          (property->bits == 32 || property->bits == 64));
}

/* The first property that cannot be decoded into a struct of `size` bytes, or NULL. */
static const DioProperty *find_misfit (const DioProperty *properties, gsize size) {
  for (const DioProperty *it = properties; it != NULL && it->name != NULL; it++) {
    const gboolean has_axes =
        (it->kind >= DIO_KIND_VECTOR && it->kind <= DIO_KIND_COLOR) || it->kind == DIO_KIND_MATRIX;
    const gsize needed =
        (it->flags & DIO_PROPERTY_ARRAY) != 0 ? sizeof (DioArray) : dio_property_get_size (it);
    if (it->offset + needed > size || (has_axes && (it->length < 2 || it->length > 4)) ||
        !has_possible_bits (it) || (it->kind == DIO_KIND_ENUM && it->choices == NULL) ||
        (it->kind == DIO_KIND_STRUCT &&
         (it->members == NULL || find_misfit (it->members, it->size))))
      return it;
  }
  return NULL;
}

/* The property itself, unless it is or holds a matrix. */
static const DioProperty *expand_matrices (const DioProperty *property) {
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  gboolean differs = FALSE;
  for (const DioProperty *it = property->members; it != NULL && it->name != NULL; it++) {
    g_ptr_array_add (members, (gpointer) expand_matrices (it));
    differs |= members->pdata[members->len - 1] != it;
  }
  if (!differs && property->kind != DIO_KIND_MATRIX)
    return property;
  DioProperty *copy = dio_property_copy (property);
  if (differs)
    copy->members = dio_properties_pack (g_steal_pointer (&members));
  else
    dio_property_expand_matrix (copy);
  return copy;
}

static void add_own_property (DioTypeRecord *record, const DioProperty *property) {
  const DioProperty *inherited = dio_type_find_property (&record->type, property->name);
  if (inherited != NULL && (inherited->flags & DIO_PROPERTY_DESCRIBED) != 0)
    g_ptr_array_remove (record->properties, (gpointer) inherited);
  g_ptr_array_add (record->properties, (gpointer) expand_matrices (property));
}

static DioTypeRecord *make_record (const DioType *description, const DioTypeRecord *base) {
  if (description->domain != NULL)
    dio_properties_set_domain (description->properties, description->domain);
  /* It has the hooks of a base in another module for as long as it lasts. */
  DioCode *inherited = dio_type_get_code ((const DioType *) base);
  if (inherited != NULL && inherited != draft_code)
    dio_code_keep (inherited);
  DioTypeRecord *record = dio_type_record_new (description, base);
  record->native = record;
  for (const DioProperty *it = description->properties; it != NULL && it->name != NULL; it++)
    add_own_property (record, it);
  DioValue *definition =
      dio_layers_expand ((DioLayer *[]){ dio_layer_get_catalog (), NULL }, description->name);
  if (definition != NULL)
    dio_type_record_complete (record, definition);
  return record;
}

static DioTypeRecord *make_module_record (DioCode *code, DioType description,
                                          const DioTypeRecord *base) {
  const gconstpointer key = code->stays ? NULL : dio_description_detach (&description, base);
  DioTypeRecord *record = dio_type_record_unshelve (key);
  if (record != NULL)
    dio_type_record_renew (record, &description, base);
  else
    record = make_record (&description, base);
  record->code = code;
  record->key = key;
  if (key != NULL)
    g_ptr_array_add (code->records, record);
  else
    dio_code_keep (code);
  return record;
}

const DioType *dio_type_register (const DioType *description, GError **error) {
  g_return_val_if_fail (description != NULL && description->name != NULL, NULL);
  if (g_hash_table_contains (get_registry ()->by_name, description->name))
    return dio_fail_null (error, DIO_ERROR_INVALID, _ ("the type name “%s” is taken"),
                          description->name);
  const DioType *base = description->base != NULL ? dio_type_find (description->base) : NULL;
  if (description->base != NULL && base == NULL)
    return dio_fail_null (error, DIO_ERROR_NOT_FOUND,
                          _ ("“%s” derives from “%s”, which is not registered"), description->name,
                          description->base);
  const DioProperty *misfit =
      find_misfit (description->properties,
                   MAX (description->properties_size, base != NULL ? base->properties_size : 0));
  if (misfit != NULL)
    return dio_fail_null (
        error, DIO_ERROR_INVALID,
        _ ("the property “%s” of “%s” is described incompletely, or lies outside its struct"),
        misfit->name, description->name);

  if (description->domain != NULL)
    bind_textdomain_codeset (description->domain, "UTF-8");
  const DioTypeRecord *record =
      draft_code != NULL ? make_module_record (draft_code, *description, dio_type_get_record (base))
                         : make_record (description, dio_type_get_record (base));
  add (get_registry (), &record->type);
  return &record->type;
}

const DioType *const *dio_types_list_registered (guint *length) {
  *length = get_registry ()->types->len;
  return (const DioType *const *) get_registry ()->types->pdata;
}

DioTypeTable *dio_type_table_get_usual (void) {
  Registry *registry = get_registry ();
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (registry->table == NULL)
    registry->table = dio_type_table_new ((DioLayer *[]){ dio_layer_get_catalog (), NULL }, TRUE);
  return registry->table;
}

const DioType *dio_type_find (const char *name) {
  dio_types_begin_reading ();
  const DioType *type = g_hash_table_lookup (get_registry ()->by_name, name);
  if (type == NULL)
    type = dio_type_table_find (dio_type_table_get_usual (), name);
  dio_types_end_reading ();
  return type;
}

const DioType *const *dio_types_list (guint *length) {
  return dio_type_table_list (dio_type_table_get_usual (), length);
}

static void place_after_dependencies (const GPtrArray *types, guint index, gboolean *seen,
                                      GHashTable *ranks) {
  if (seen[index])
    return;
  seen[index] = TRUE;
  const DioType *type = types->pdata[index];
  for (guint i = 0; i < types->len; i++)
    if (dio_type_requires (type, types->pdata[i]) ||
        dio_type_is_any_of (types->pdata[i], type->after))
      place_after_dependencies (types, i, seen, ranks);
  g_hash_table_insert (ranks, (gpointer) type, GUINT_TO_POINTER (g_hash_table_size (ranks) + 1));
}

static GHashTable *get_ranks (void) {
  Registry *registry = get_registry ();
  GHashTable *known = g_atomic_pointer_get (&registry->ranks);
  if (G_LIKELY (known != NULL))
    return known;
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (registry->ranks != NULL)
    return registry->ranks;
  GHashTable *ranks = g_hash_table_new (NULL, NULL);
  g_autofree gboolean *seen = g_new0 (gboolean, registry->types->len);
  for (guint i = 0; i < registry->types->len; i++)
    place_after_dependencies (registry->types, i, seen, ranks);
  g_atomic_pointer_set (&registry->ranks, ranks);
  return ranks;
}

/* A described type runs the hooks of its nearest base in C, and so takes that one's turn. */
static int get_rank (const DioType *type) {
  const DioTypeRecord *native = dio_type_get_record (type)->native;
  gpointer rank = g_hash_table_lookup (get_ranks (), native);
  /* A document may still have the type of an earlier build. */
  if (rank == NULL && native != NULL)
    rank = g_hash_table_lookup (get_ranks (),
                                g_hash_table_lookup (get_registry ()->by_name, native->type.name));
  return 2 * GPOINTER_TO_INT (rank) + dio_type_is_described (type);
}

int dio_type_compare_order (gconstpointer a, gconstpointer b) {
  const DioType *first = *(const DioType *const *) a, *second = *(const DioType *const *) b;
  dio_types_begin_reading ();
  const int difference = get_rank (first) - get_rank (second);
  dio_types_end_reading ();
  return difference != 0 ? difference : strcmp (first->name, second->name);
}
