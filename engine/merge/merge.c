#include "libraries/merging-private.h"
#include "merge/merge-internal.h"
#include "merge/merger-private.h"

static void clear_record (gpointer record) {
  dio_value_free (((DioRecord *) record)->value);
}

static void merger_clear (DioMerger *self) {
  g_array_unref (self->records);
  g_ptr_array_unref (self->queued);
  g_ptr_array_unref (self->fresh_ids);
  g_hash_table_unref (self->restored);
  g_hash_table_unref (self->lineups);
  g_string_free (self->writer.out, TRUE);
  g_string_free (self->path, TRUE);
  g_clear_pointer (&self->links, dio_link_lists_free);
  g_clear_pointer (&self->instances, dio_instances_free);
  dio_comparison_free (self->comparison);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioMerger, merger_clear)

static void write_text (DioMerger *self) {
  const DioVersion *versions = self->comparison->versions;
  const DioTriple roots = { { versions[DIO_BASE].root, versions[DIO_OURS].root,
                              versions[DIO_THEIRS].root } };
  self->unsettled = FALSE;
  self->writer.line = 0;
  g_string_truncate (self->writer.out, 0);
  g_array_set_size (self->records, 0);
  dio_merger_prepare (self);
  dio_writer_copy_surroundings (&self->writer, FALSE);
  dio_merger_combine (self, &roots);
  dio_writer_copy_surroundings (&self->writer, TRUE);
}

/* Takes `text`. */
static DioDocument *read_like (GString *text, const DioDocument *form, const char *path,
                               GError **error) {
  g_autoptr (GBytes) bytes = g_string_free_to_bytes (text);
  DioDocument *document = dio_document_read_alone (bytes, path, error);
  if (document != NULL) {
    document->encoding = form->encoding;
    document->has_bom = form->has_bom;
    dio_document_borrow_as_seen (document);
  }
  return document;
}

static GBytes *get_bytes (DioDocument *document) {
  return dio_text_encode (dio_document_assemble_unfollowed (document), document->encoding,
                          document->has_bom);
}

/* The side that is the whole result, if only one has touched the file; or NULL. */
static DioDocument *find_only_author (DioDocument *base, DioDocument *ours, DioDocument *theirs) {
  g_autoptr (GBytes) our_bytes = get_bytes (ours);
  g_autoptr (GBytes) their_bytes = get_bytes (theirs);
  g_autoptr (GBytes) base_bytes = get_bytes (base);
  if (g_bytes_equal (their_bytes, base_bytes) || g_bytes_equal (their_bytes, our_bytes))
    return ours;
  return g_bytes_equal (our_bytes, base_bytes) ? theirs : NULL;
}

static gboolean is_in_template (const DioObject *value) {
  return value->holder != NULL && value->holder->role == DIO_ROLE_ENTITY;
}

/* Or handed one from a template to the scene's entries, or back. */
static gboolean has_dropped_override (const DioComparison *comparison) {
  const DioVersion *versions = comparison->versions;
  DIO_POINTER_FOREACH (const DioPart, part, versions[DIO_BASE].objects)
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES && part->object->role == DIO_ROLE_VALUE;
         side++) {
      const DioObject *kept = dio_document_find (versions[side].document, part->object->data->id);
      if (kept == NULL || is_in_template (kept) != is_in_template (part->object))
        return TRUE;
    }
  return FALSE;
}

static void drop_borrowed (GString *text) {
  DioScanItem member;
  if (dio_scan_find (dio_scan_skip_space (text->str), DIO_BORROWED_MEMBER, &member))
    g_string_erase (text, member.lead - text->str,
                    dio_scan_skip_value (member.value) - member.lead);
}

static void write_identities (const DioComparison *comparison, const DioAgreement *agreement,
                              DioDocument *merged) {
  GHashTable *renames[DIO_N_SIDES];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    renames[side] = g_hash_table_new (g_str_hash, g_str_equal);
    DIO_POINTER_FOREACH (const DioMatchedObject, matched, comparison->objects)
      if (matched->in.parts[side] != NULL && !matched->outcome.gone)
        g_hash_table_insert (renames[side], (gpointer) matched->in.parts[side]->object->data->id,
                             (gpointer) matched->id);
  }
  dio_agreement_write_identities (agreement, merged, renames);
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    g_hash_table_unref (renames[side]);
}

static DioDocument *merge (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                           const DioAgreement *agreement, guint *n_conflicts, GError **error) {
  DioComparison *comparison = dio_comparison_new (base, ours, theirs);
  g_auto (DioMerger) self = {
    .comparison = comparison,
    .instances = comparison->is_restructured || has_dropped_override (comparison)
                     ? dio_instances_new (comparison)
                     : NULL,
    .fresh_ids = g_ptr_array_new_with_free_func (g_free),
    .lineups = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref),
    .restored = dio_hash_table_new (NULL),
    .writer = dio_writer_new (comparison),
    .records = g_array_new (FALSE, FALSE, sizeof (DioRecord)),
    .queued = g_ptr_array_new (),
    .object = DIO_NOWHERE,
    .path = g_string_new (NULL),
  };
  g_array_set_clear_func (self.records, clear_record);
  dio_comparison_dispute_reused_ids (comparison);
  if (self.instances != NULL)
    self.links = dio_link_lists_new (self.instances);
  dio_merger_decide_outcomes (&self);
  do
    write_text (&self);
  while (self.unsettled);
  if (comparison->has_borrowed)
    drop_borrowed (self.writer.out);
  DioDocument *merged = read_like (self.writer.out, ours, ours->path, error);
  self.writer.out = g_string_new (NULL);
  if (merged != NULL)
    dio_merger_finish (&self, merged);
  if (merged != NULL && agreement->documents[DIO_BASE] != NULL)
    write_identities (comparison, agreement, merged);
  *n_conflicts = self.n_conflicts;
  return merged;
}

DioDocument *dio_document_merge_alone (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                                       guint *n_conflicts, GError **error) {
  *n_conflicts = 0;
  DioDocument *author = find_only_author (base, ours, theirs);
  if (author != NULL)
    return read_like (dio_document_assemble_unfollowed (author), author, ours->path, error);
  g_auto (DioAgreement) agreement = { 0 };
  DioDocument *const given[] = { base, ours, theirs };
  DioDocument *const *versions =
      dio_agreement_reach (&agreement, given) ? agreement.documents : given;
  return merge (versions[DIO_BASE], versions[DIO_OURS], versions[DIO_THEIRS], &agreement,
                n_conflicts, error);
}

DioDocument *dio_document_merge (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                                 guint *n_conflicts, GError **error) {
  g_return_val_if_fail (base != NULL && ours != NULL && theirs != NULL, NULL);
  return dio_document_start_following (
      dio_document_merge_alone (base, ours, theirs, n_conflicts, error));
}
