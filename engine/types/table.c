#include "types/table-private.h"

#include "types/code-private.h"
#include "types/type-private.h"
#include "types/value-private.h"

/* A chain of bases that is longer is a loop, or as good as one. */
#define DEEPEST_BASE 64

typedef struct {
  const DioType *type; /* Set once, under the lock. */
  const DioType *registered;
  gboolean is_making;
} Entry;

struct DioTypeTable {
  GPtrArray *layers;
  GHashTable *entries;
  GPtrArray *list; /* NULL until it is asked for. */
  GPtrArray *codes;
  guint serial; /* Of the registered types that it has. */
};

/* The names are long, and g_str_hash () takes one byte at a time. */
static guint hash_name (gconstpointer name) {
  return (guint) dio_hash_text (name, 0);
}

static Entry *add_entry (DioTypeTable *self, const char *name) {
  Entry *entry = g_hash_table_lookup (self->entries, name);
  if (entry == NULL)
    g_hash_table_insert (self->entries, (gpointer) name, entry = g_new0 (Entry, 1));
  return entry;
}

/* C has the last word, except that a project's source may declare a type that Diorama only brings
 * along as an example and that is none of NAP's own. */
static gboolean replaces (const DioValue *definition, const DioType *registered) {
  return dio_value_get_member (definition, "Source") != NULL &&
         dio_type_get_definition (registered) == NULL && registered->role <= DIO_ROLE_COMPONENT;
}

DioTypeTable *dio_type_table_new (DioLayer *const *layers, gboolean with_registered) {
  DioTypeTable *self = g_atomic_rc_box_new0 (DioTypeTable);
  self->layers = g_ptr_array_new_null_terminated (0, (GDestroyNotify) dio_layer_unref, TRUE);
  self->entries = g_hash_table_new_full (hash_name, g_str_equal, NULL, g_free);
  for (DioLayer *const *layer = layers; *layer != NULL; layer++) {
    g_ptr_array_add (self->layers, dio_layer_ref (*layer));
    const DioValue *classes = dio_value_get_member (dio_layer_get_definitions (*layer),
                                                    dio_section_names[DIO_SECTION_CLASSES]);
    DIO_VALUE_FOREACH (definition, cJSON_IsObject (classes) ? classes : NULL)
      if (cJSON_IsObject (definition) && *definition->string != '\0')
        add_entry (self, definition->string);
  }
  self->codes = dio_codes_new ();
  self->serial = dio_types_get_serial ();
  dio_types_begin_reading ();
  guint length = 0;
  const DioType *const *registered = with_registered ? dio_types_list_registered (&length) : NULL;
  for (guint i = 0; i < length; i++) {
    Entry *entry = add_entry (self, registered[i]->name);
    entry->registered = registered[i];
    dio_codes_add (self->codes, dio_type_get_code (registered[i]));
    if (!replaces (dio_layers_find (layers, DIO_SECTION_CLASSES, registered[i]->name),
                   registered[i]))
      entry->type = registered[i];
  }
  dio_types_end_reading ();
  return self;
}

DioTypeTable *dio_type_table_ref (DioTypeTable *table) {
  return g_atomic_rc_box_acquire (table);
}

static void clear_table (gpointer data) {
  DioTypeTable *self = data;
  g_clear_pointer (&self->list, g_ptr_array_unref);
  g_hash_table_unref (self->entries);
  g_ptr_array_unref (self->layers);
  g_ptr_array_unref (self->codes);
}

void dio_type_table_unref (DioTypeTable *table) {
  g_atomic_rc_box_release_full (table, clear_table);
}

DioLayer *const *dio_type_table_get_layers (const DioTypeTable *table) {
  return (DioLayer *const *) table->layers->pdata;
}

gboolean dio_type_table_is_current (const DioTypeTable *table) {
  return table->serial == dio_types_get_serial ();
}

GPtrArray *dio_type_table_list_lost_code (const DioTypeTable *table, const DioTypeTable *earlier) {
  GPtrArray *lost = dio_codes_new ();
  DIO_POINTER_FOREACH (DioCode, code, earlier->codes)
    if (!g_ptr_array_find (table->codes, code, NULL))
      dio_codes_add (lost, code);
  return lost;
}

static const DioType *find (DioTypeTable *self, const char *name, guint depth) {
  Entry *entry = name != NULL ? g_hash_table_lookup (self->entries, name) : NULL;
  const DioType *known = entry != NULL ? g_atomic_pointer_get (&entry->type) : NULL;
  if (G_LIKELY (entry == NULL || known != NULL))
    return known;
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (entry->type != NULL || entry->is_making || depth > DEEPEST_BASE)
    return entry->type;
  DioValue *definition = dio_layers_expand (dio_type_table_get_layers (self), name);
  entry->is_making = TRUE;
  const DioType *base = entry->registered != NULL
                            ? entry->registered
                            : find (self, dio_value_find_text (definition, "Base"), depth + 1);
  entry->is_making = FALSE;
  const DioType *type = &dio_type_describe (name, definition, dio_type_get_record (base))->type;
  g_atomic_pointer_set (&entry->type, type);
  return type;
}

const DioType *dio_type_table_find (DioTypeTable *table, const char *name) {
  return find (table, name, 0);
}

const DioType *const *dio_type_table_list (DioTypeTable *table, guint *length) {
  g_autoptr (GRecMutexLocker) locker = g_rec_mutex_locker_new (&dio_types_lock);
  if (table->list == NULL) {
    table->list = g_ptr_array_new ();
    DIO_KEY_FOREACH (name, table->entries)
      g_ptr_array_add (table->list, (gpointer) find (table, name, 0));
    g_ptr_array_sort (table->list, dio_type_compare_order);
  }
  *length = table->list->len;
  return (const DioType *const *) table->list->pdata;
}

void dio_type_table_keep_lists (DioTypeTable *table, DioTypeTable *earlier) {
  guint length = 0;
  const DioType *const *types = dio_type_table_list (table, &length);
  for (guint i = 0; i < length; i++) {
    const DioType *before = dio_type_table_find (earlier, types[i]->name);
    if (dio_type_has_lists (types[i]) && before != NULL)
      add_entry (table, before->name)->type = before;
    else if (dio_type_has_lists (types[i]))
      g_hash_table_remove (table->entries, types[i]->name);
  }
  g_clear_pointer (&table->list, g_ptr_array_unref);
  types = dio_type_table_list (earlier, &length);
  for (guint i = 0; i < length; i++)
    if (dio_type_has_lists (types[i]))
      add_entry (table, types[i]->name)->type = types[i];
}
