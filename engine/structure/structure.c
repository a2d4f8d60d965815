/* Follows the document's journal, and tells each cache what to forget. */
#include "structure/ledger-private.h"

static void clear_facts (gpointer data) {
  DioFacts *facts = data;
  g_clear_pointer (&facts->seen, dio_data_unref);
  g_clear_pointer (&facts->outline, dio_outline_free);
  g_clear_pointer (&facts->heritage, dio_heritage_free);
  g_clear_pointer (&facts->first_sets, g_hash_table_unref);
}

static void free_structure (DioStructure *structure) {
  g_clear_pointer (&structure->ledger, dio_ledger_free);
  g_hash_table_unref (structure->problems);
  g_ptr_array_unref (structure->unchecked);
  g_hash_table_unref (structure->doubted_ids);
  g_hash_table_unref (structure->unknown_types);
  dio_inference_free (structure->inference);
  dio_value_free (structure->corrections.file);
  dio_value_free (structure->corrections.unsaved);
  g_free (structure->corrections.folder);
  g_free (structure->corrections.trouble);
  g_clear_pointer (&structure->censuses, g_hash_table_unref);
  g_clear_pointer (&structure->hosts, dio_hosts_free);
  g_hash_table_unref (structure->released);
  g_hash_table_unref (structure->spared);
  g_hash_table_unref (structure->families);
  g_hash_table_unref (structure->looping);
  g_ptr_array_unref (structure->unmeasured);
  g_array_unref (structure->facts);
  g_free (structure);
}

DioFacts *dio_structure_get_facts (DioStructure *structure, const DioObject *object) {
  if (object->index >= structure->facts->len)
    g_array_set_size (structure->facts, structure->document->n_indices);
  return &g_array_index (structure->facts, DioFacts, object->index);
}

static void free_unknown_type (gpointer type) {
  g_hash_table_unref (((DioUnknownType *) type)->objects);
  g_free (type);
}

static void track_unknown_type (DioStructure *structure, DioObject *object, const DioData *old) {
  const char *name = object->data->type_name;
  const gboolean is_unknown = object->data->type == NULL && *name != '\0';
  /* Its module may have been loaded since. */
  if (!is_unknown && (old == NULL || old->type != NULL))
    return;
  DioUnknownType *type = g_hash_table_lookup (structure->unknown_types, name);
  if (type == NULL) {
    type = g_memdup2 (&(DioUnknownType){ g_hash_table_new (NULL, NULL) }, sizeof *type);
    g_hash_table_insert (structure->unknown_types, g_strdup (name), type);
  }
  const gboolean counts = is_unknown && dio_object_is_alive (object);
  if (counts)
    g_hash_table_add (type->objects, object);
  else
    g_hash_table_remove (type->objects, object);
  if (type->first == object || !dio_object_is_alive (type->first))
    type->first = NULL;
  else if (counts && dio_object_compare (object, type->first) < 0)
    type->first = object;
}

/* Once between two checks, or else many variants of one base would each go through all. */
static void doubt_referrers (DioStructure *structure, const char *id) {
  if (g_hash_table_add (structure->doubted_ids, g_strdup (id)))
    DIO_REFERRER_FOREACH (referrer, structure->document, id)
      dio_structure_doubt (structure, referrer->object);
}

/* An entity's references are its children, and a variant's also what it changes and drops. */
static void doubt_referrers_of_parts (DioStructure *structure, const DioData *entity) {
  for (guint i = 0; i < entity->n_references; i++) {
    const DioReference *reference = &entity->references[i];
    if (reference->property == NULL || !DIO_KIND_IS_LINK (reference->property->kind) ||
        g_str_equal (reference->path, "Base"))
      continue;
    g_autofree char *name = dio_link_get_name (reference->property->kind, reference->text);
    const char *id = dio_document_get_step_id (structure->document, name);
    doubt_referrers (structure, id);
    dio_ledger_doubt_referrers (structure->ledger, id);
  }
}

/* Also those with an empty ID, which are not among its references. */
static guint count_children (const DioData *entity) {
  return ((const DioEntityProperties *) entity->properties)->children.length;
}

/* An entry's overrides are references too, but measuring a long scene anew for each is slow. */
static gboolean name_same_entity (const DioData *entry, const DioData *other) {
  return g_str_equal (((const DioEntryProperties *) entry->properties)->entity,
                      ((const DioEntryProperties *) other->properties)->entity);
}

static gboolean is_own (const DioData *data) {
  return data != NULL && g_str_has_prefix (data->type_name, "dio::");
}

static gboolean has_linking_override (const DioObject *object, const DioData *data) {
  for (guint i = 0; data != NULL && dio_object_is_holder (object) && i < data->n_embedded; i++) {
    const DioData *inner = data->embedded[i].data;
    if (inner->type != NULL && inner->type->role == DIO_ROLE_VALUE &&
        inner->n_references + inner->n_embedded > 0)
      return TRUE;
  }
  return FALSE;
}

static void note_released (DioStructure *structure, const DioData *old) {
  for (guint i = 0; structure->document->n_unnamed > 0 && i < old->n_references; i++)
    if (dio_template_is_unnamed (dio_document_find (structure->document, old->references[i].text)))
      g_hash_table_add (structure->released, g_strdup (old->references[i].text));
}

/* Returns whether a variant's instances have become those of another template. */
static gboolean follow_base (DioStructure *structure, DioObject *object) {
  const DioObject *base = dio_document_find_base (object->document, object);
  const guint now =
      dio_object_as_variant (object) == NULL || !dio_object_is_alive (object)
          ? 0
          : (base != NULL ? base->index + 2 : 1) * 2 + dio_template_is_unnamed (object);
  DioFacts *facts = dio_structure_get_facts (structure, object);
  const gboolean differs = facts->base != 0 && now != 0 && facts->base != now;
  facts->base = now;
  structure->base_serial += differs;
  return differs;
}

static void follow_object (DioStructure *structure, DioObject *object, gboolean at_first) {
  const gboolean alive = dio_object_is_alive (object);
  DioFacts *facts = dio_structure_get_facts (structure, object);
  g_autoptr (DioData) old = facts->seen;
  const DioData *data = alive ? object->data : NULL;
  facts->seen = alive ? dio_data_ref (data) : NULL;
  g_clear_pointer (&facts->first_sets, g_hash_table_unref);
  dio_inference_update (structure->inference, object, old, data);
  track_unknown_type (structure, object, old);
  structure->n_own_objects += is_own (data) - is_own (old);
  dio_structure_doubt (structure, object);
  dio_ledger_follow (structure->ledger, object, old);

  const gboolean rebased = object->role == DIO_ROLE_ENTITY && follow_base (structure, object);
  const gboolean same_references =
      old != NULL && alive && !rebased && dio_data_references_equal (old, data);
  const gboolean same_outline =
      same_references && old->n_embedded == data->n_embedded &&
      (object->role != DIO_ROLE_ENTITY || count_children (old) == count_children (data));
  if (object->role == DIO_ROLE_SCENE || (object->role == DIO_ROLE_ENTITY && !same_outline))
    dio_structure_invalidate_outline (structure, object);
  if (at_first)
    return;
  if (!same_outline || object->role == DIO_ROLE_SCENE || has_linking_override (object, old) ||
      has_linking_override (object, data))
    g_clear_pointer (&structure->hosts, dio_hosts_free);
  if (object->role == DIO_ROLE_ENTRY && alive && (old == NULL || !name_same_entity (old, data)))
    dio_structure_invalidate_outline (structure, object);
  /* Overrides are checked against the components and the children that they pass. */
  if (object->role == DIO_ROLE_COMPONENT)
    doubt_referrers (structure, object->data->id);
  if (object->role == DIO_ROLE_ENTITY && !same_references && old != NULL)
    doubt_referrers_of_parts (structure, old);
  if (object->role == DIO_ROLE_ENTITY && !same_references && alive)
    doubt_referrers_of_parts (structure, data);
  if (dio_object_is_holder (object) && !same_references && old != NULL)
    note_released (structure, old);
  if (object->role == DIO_ROLE_ENTITY && !same_outline && structure->document->n_variants > 0) {
    g_autoptr (GPtrArray) family = dio_template_list_family (object);
    DIO_POINTER_FOREACH (DioObject, member, family)
      dio_structure_doubt (structure, member);
  }
}

static void follow_id (DioStructure *structure, const char *id) {
  DioDocument *document = structure->document;
  g_clear_pointer (&structure->hosts, dio_hosts_free);
  DioObject *first = dio_document_find (document, id);
  if (first != NULL)
    dio_structure_doubt (structure, first);
  const GPtrArray *twins = dio_document_get_twins (document, id);
  for (guint i = 0; twins != NULL && i < twins->len; i++)
    dio_structure_doubt (structure, twins->pdata[i]);
  DIO_REFERRER_FOREACH (referrer, document, id) {
    DioObject *object = referrer->object;
    dio_structure_doubt (structure, object);
    dio_ledger_doubt (structure->ledger, object);
    dio_inference_update (structure->inference, object, NULL, object->data);
    if (dio_object_is_holder (object))
      dio_structure_invalidate_outline (structure, object);
    if (object->role == DIO_ROLE_ENTITY)
      follow_base (structure, object);
  }
}

static void forget_heritages (DioStructure *structure, const DioJournal *journal) {
  gboolean matters = g_hash_table_size (journal->ids) > 0;
  for (guint i = 0; !matters && i < journal->objects->len; i++)
    matters = ((const DioObject *) journal->objects->pdata[i])->role == DIO_ROLE_ENTITY;
  structure->template_serial += matters;
  if (matters)
    g_hash_table_remove_all (structure->families);
}

/* Paths through such a variant read differently, by a name that is no longer known. */
static void doubt_all_holders (DioStructure *structure) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (structure->document);
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (dio_object_is_holder (object))
      dio_structure_doubt (structure, object);
}

static void catch_up (DioStructure *structure) {
  DioDocument *document = structure->document;
  const guint base_serial = structure->base_serial;
  structure->settling = TRUE;
  do {
    g_auto (DioJournal) journal = dio_document_take_journal (document, DIO_JOURNAL_STRUCTURE);
    forget_heritages (structure, &journal);
    for (guint i = 0; i < journal.objects->len; i++)
      follow_object (structure, journal.objects->pdata[i], FALSE);
    DIO_KEY_FOREACH (id, journal.ids)
      follow_id (structure, id);
    dio_inference_decide (structure->inference, document);
  } while (document->journals[DIO_JOURNAL_STRUCTURE].objects->len > 0);
  if (structure->base_serial != base_serial)
    doubt_all_holders (structure);
  structure->settling = FALSE;
}

static void settle (DioDocument *document) {
  DioStructure *structure = document->structure;
  if (document->everything_changed) {
    g_clear_pointer (&structure->ledger, dio_ledger_free);
    dio_corrections_follow (&structure->corrections, document);
    dio_inference_doubt_all (structure->inference);
  }
  catch_up (structure);
}

static DioStructure *new_structure (DioDocument *document) {
  DioStructure *structure = g_new (DioStructure, 1);
  *structure = (DioStructure){
    .document = document,
    .settling = TRUE,
    .facts = g_array_new (FALSE, TRUE, sizeof (DioFacts)),
    .unmeasured = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref),
    .looping = g_hash_table_new (NULL, NULL),
    .families = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    .released = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .spared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .inference = dio_inference_new (),
    .corrections = { dio_value_new_struct (), dio_value_new_struct () },
    .unknown_types = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_unknown_type),
    .unchecked = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref),
    .doubted_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .problems = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
  };
  g_array_set_clear_func (structure->facts, clear_facts);
  document->structure = structure;
  document->settle = settle;
  document->free_structure = free_structure;
  g_auto (DioJournal) outdated = dio_document_take_journal (document, DIO_JOURNAL_STRUCTURE);
  dio_corrections_follow (&structure->corrections, document);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++)
    follow_object (structure, objects->pdata[i], TRUE);
  catch_up (structure);
  return structure;
}

DioStructure *dio_document_get_structure (DioDocument *document) {
  DioStructure *structure = document->structure;
  if (structure == NULL)
    return new_structure (document);
  if (!structure->settling && document->journals[DIO_JOURNAL_STRUCTURE].objects->len > 0)
    catch_up (structure);
  return structure;
}
