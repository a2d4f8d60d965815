/* For each ID: the object that has it, and the objects that refer to it. */
#include "document/borrowed-private.h"
#include "types/builtin-private.h"

struct DioSymbol {
  DioObject *object;
  GPtrArray *twins;
  DioReferrer *referrers[DIO_N_REFERRER_RANKS];
  char id[];
};

/* The table holds only the IDs, which saves it a column. */
static DioSymbol *get_symbol (char *id) {
  return id != NULL ? (DioSymbol *) (id - offsetof (DioSymbol, id)) : NULL;
}

static DioSymbol *find_symbol (const DioDocument *document, const char *id) {
  return get_symbol (g_hash_table_lookup (document->symbols, id));
}

static void free_symbol (gpointer id) {
  g_clear_pointer (&get_symbol (id)->twins, g_ptr_array_unref);
  dio_arena_release (get_symbol (id));
}

GHashTable *dio_symbols_new (void) {
  return g_hash_table_new_full (g_str_hash, g_str_equal, free_symbol, NULL);
}

static DioSymbol *ensure_symbol (DioDocument *document, const char *id) {
  DioSymbol *symbol = find_symbol (document, id);
  if (symbol == NULL) {
    const gsize size = strlen (id) + 1;
    symbol = dio_arena_allocate (document->arena, sizeof *symbol + size);
    memcpy (symbol->id, id, size);
    g_hash_table_add (document->symbols, symbol->id);
  }
  return symbol;
}

static const DioReferrer *find_referrer (const DioSymbol *symbol, guint first,
                                         DioReferrerRank last) {
  for (guint rank = first; rank <= last; rank++)
    if (symbol->referrers[rank] != NULL)
      return symbol->referrers[rank];
  return NULL;
}

static void drop_if_unused (DioDocument *document, DioSymbol *symbol) {
  if (symbol->object == NULL && find_referrer (symbol, 0, DIO_REFERRER_ENTRY) == NULL)
    g_hash_table_remove (document->symbols, symbol->id);
}

DioObject *dio_document_find (const DioDocument *document, const char *id) {
  const DioSymbol *symbol = find_symbol (document, id);
  return symbol != NULL ? symbol->object : NULL;
}

const DioReferrer *dio_document_get_referrers (const DioDocument *document, const char *id,
                                               DioReferrerRank last) {
  const DioSymbol *symbol = find_symbol (document, id);
  return symbol != NULL ? find_referrer (symbol, 0, last) : NULL;
}

const DioReferrer *dio_referrer_get_next_object (const DioReferrer *referrer,
                                                 DioReferrerRank last) {
  /* An object is entered for all its IDs at once, so they stand together. */
  const DioReferrer *next = referrer->next;
  while (next != NULL && next->object == referrer->object)
    next = next->next;
  return next != NULL ? next : find_referrer (referrer->symbol, referrer->rank + 1, last);
}

const GPtrArray *dio_document_get_twins (const DioDocument *document, const char *id) {
  const DioSymbol *symbol = find_symbol (document, id);
  return symbol != NULL ? symbol->twins : NULL;
}

static void enter_id (DioObject *object, GArray *referrers, const char *id) {
  if (*id == '\0')
    return;
  const DioReferrer added = { object, ensure_symbol (object->document, id) };
  if (referrers->len <= (object->role == DIO_ROLE_ENTRY) ||
      g_array_index (referrers, DioReferrer, referrers->len - 1).symbol != added.symbol)
    g_array_append_val (referrers, added);
}

static void enter_steps (DioObject *object, GArray *referrers, const char *text) {
  g_autoptr (DioInstancePath) path = dio_instance_path_parse (text, FALSE);
  for (guint i = 0; i < path->length; i++)
    if (dio_path_step_is_named (&path->steps[i]))
      enter_id (object, referrers, path->steps[i].id);
  const DioPathStep *last = dio_instance_path_get_last (path);
  if (last->kind == DIO_PATH_STEP_HERE || last->kind == DIO_PATH_STEP_UP)
    enter_id (object, referrers, DIO_UNNAMED_ENTITY);
  /* A component's ID may look as if it ended in an index. */
  else if (last->index != DIO_END)
    enter_id (object, referrers, text + last->start);
}

static void enter_targets (DioObject *object, GArray *referrers, const DioArray *sets) {
  for (guint i = 0; i < sets->length; i++)
    enter_steps (object, referrers, ((const DioOverrideSet *) sets->items)[i].target);
}

static void add_referrers (DioObject *object) {
  const DioData *data = object->data;
  const DioHolderProperties *holder =
      object->role == DIO_ROLE_ENTITY || object->role == DIO_ROLE_ENTRY ? data->properties : NULL;
  const gboolean makes = (data->declared & (DIO_PROPERTY_SPAWNS | DIO_PROPERTY_AGENTS)) != 0;
  if (data->n_references == 0 && !makes &&
      (holder == NULL || holder->sets.length + holder->orphans.length == 0))
    return;
  GArray *referrers = object->document->new_referrers;
  for (guint i = 0; i < data->n_references; i++) {
    const DioReference *reference = &data->references[i];
    if (reference->property != NULL && (reference->property->flags & DIO_PROPERTY_PATH) != 0)
      continue;
    enter_id (object, referrers, reference->text);
    if ((reference->property == NULL || reference->property->kind > DIO_KIND_RESOURCE) &&
        (strpbrk (reference->text, "/:") != NULL || *reference->text == '.'))
      enter_steps (object, referrers, reference->text);
  }
  if (makes)
    enter_id (object, referrers, DIO_ANY_TEMPLATE);
  gboolean only_lists = object->role == DIO_ROLE_ENTRY && data->n_references == 1 &&
                        data->references[0].property != NULL;
  if (holder != NULL) {
    enter_targets (object, referrers, &holder->sets);
    enter_targets (object, referrers, &holder->orphans);
  }
  for (guint i = 1; only_lists && i < referrers->len; i++)
    only_lists = g_array_index (referrers, DioReferrer, i).symbol !=
                 g_array_index (referrers, DioReferrer, 0).symbol;
  object->n_referrers = referrers->len;
  object->referrers =
      dio_arena_allocate (object->document->arena, referrers->len * sizeof (DioReferrer));
  for (guint i = 0; i < object->n_referrers; i++) {
    DioReferrer *added = &object->referrers[i];
    *added = g_array_index (referrers, DioReferrer, i);
    added->rank = holder == NULL         ? DIO_REFERRER_LINK
                  : i == 0 && only_lists ? DIO_REFERRER_ENTRY
                                         : DIO_REFERRER_HOLDER;
    added->next = added->symbol->referrers[added->rank];
    if (added->next != NULL)
      added->next->previous = added;
    added->symbol->referrers[added->rank] = added;
  }
  g_array_set_size (referrers, 0);
}

static void add_twin (DioSymbol *symbol, DioObject *object) {
  if (symbol->twins == NULL)
    symbol->twins = g_ptr_array_new ();
  object->document->n_twins++;
  /* A file is read in order, but an undo can bring back the first. */
  guint position = symbol->twins->len;
  const gboolean in_order = !object->document->journalling;
  if (!in_order && dio_object_compare (object, symbol->object) < 0) {
    g_ptr_array_insert (symbol->twins, 0, symbol->object);
    symbol->object = object;
    return;
  }
  while (!in_order && position > 0 &&
         dio_object_compare (object, symbol->twins->pdata[position - 1]) < 0)
    position--;
  g_ptr_array_insert (symbol->twins, (gint) position, object);
}

static void count_variant (const DioObject *object, int step) {
  const DioVariantProperties *variant = dio_object_as_variant (object);
  object->document->n_variants += variant != NULL ? step : 0;
  object->document->n_unnamed += variant != NULL && variant->unnamed ? step : 0;
}

static gboolean is_library (const DioObject *object) {
  return object->role == DIO_ROLE_RESOURCE && object->holder == NULL &&
         dio_object_names_library (object) && !dio_object_is_borrowed (object);
}

void dio_object_register (DioObject *object) {
  count_variant (object, 1);
  if (*object->data->id != '\0') {
    DioSymbol *symbol = ensure_symbol (object->document, object->data->id);
    if (symbol->object == NULL)
      symbol->object = object;
    else
      add_twin (symbol, object);
  }
  if (object->role == DIO_ROLE_SCENE)
    g_ptr_array_add (object->document->scenes, object);
  else if (object->role == DIO_ROLE_RESOURCE)
    g_hash_table_add (object->document->resources, object);
  if (is_library (object))
    g_ptr_array_add (object->document->borrowing->libraries, object);
  add_referrers (object);
}

static void remove_holder (DioSymbol *symbol, DioObject *object) {
  if (symbol->twins == NULL) {
    symbol->object = NULL;
    drop_if_unused (object->document, symbol);
    return;
  }
  if (symbol->object == object)
    symbol->object = g_ptr_array_remove_index (symbol->twins, 0);
  else
    g_ptr_array_remove (symbol->twins, object);
  object->document->n_twins--;
  if (symbol->twins->len == 0)
    g_clear_pointer (&symbol->twins, g_ptr_array_unref);
}

void dio_object_unregister (DioObject *object) {
  DioDocument *document = object->document;
  count_variant (object, -1);
  /* A document that is being freed has dropped its symbols all at once. */
  if (document->symbols != NULL) {
    for (guint i = 0; i < object->n_referrers; i++) {
      const DioReferrer *gone = &object->referrers[i];
      *(gone->previous != NULL ? &gone->previous->next : &gone->symbol->referrers[gone->rank]) =
          gone->next;
      if (gone->next != NULL)
        gone->next->previous = gone->previous;
      drop_if_unused (document, gone->symbol);
    }
    if (*object->data->id != '\0')
      remove_holder (find_symbol (document, object->data->id), object);
    if (object->role == DIO_ROLE_SCENE)
      g_ptr_array_remove_fast (document->scenes, object);
    else if (object->role == DIO_ROLE_RESOURCE)
      g_hash_table_remove (document->resources, object);
    if (is_library (object))
      g_ptr_array_remove_fast (document->borrowing->libraries, object);
  }
  g_clear_pointer (&object->referrers, dio_arena_release);
  object->n_referrers = 0;
}
