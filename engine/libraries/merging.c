/* Brings the three versions of a merge to one state of their libraries, so that their references
 * speak of the same objects and children. */
#include "libraries/merging-private.h"

static DioDocument *copy_alone (DioDocument *document) {
  g_autoptr (GBytes) text = g_string_free_to_bytes (dio_document_assemble_unfollowed (document));
  DioDocument *copy = dio_document_read_alone (text, document->path, NULL);
  copy->encoding = document->encoding;
  copy->has_bom = document->has_bom;
  return copy;
}

static void add_stand_ins (const GArray *revisions, GPtrArray *loans) {
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  DIO_ARRAY_FOREACH (const DioRevision, revision, revisions)
    dio_loans_add_stand_ins (loans, done, revision->library, revision->file, revision->after);
}

void dio_document_borrow_as_seen (DioDocument *document) {
  g_autoptr (GArray) revisions = dio_document_list_revisions (document, document->path);
  DIO_ARRAY_FOREACH (DioRevision, revision, revisions)
    dio_roster_add_all (revision->after, revision->before, NULL);
  g_autoptr (GPtrArray) loans = dio_loans_new ();
  add_stand_ins (revisions, loans);
  dio_document_set_loans (document, loans);
}

/* That of the same dio::Library, or else that of the same file. */
static DioRevision *find_partner (const GArray *revisions, const DioRevision *wanted) {
  DioRevision *found = NULL;
  DIO_ARRAY_FOREACH (DioRevision, revision, revisions) {
    if (g_str_equal (revision->library->data->id, wanted->library->data->id))
      return revision;
    if (found == NULL && g_str_equal (dio_library_get_path (revision->library),
                                      dio_library_get_path (wanted->library)))
      found = revision;
  }
  return found;
}

/* The IDs that one side has borrowed while the other has given them to something else. */
static GHashTable *list_clashes (const DioAgreement *self, const DioRoster *roster,
                                 const char *file, GHashTable *taken) {
  GHashTable *renames = dio_id_map_new ();
  DIO_VALUE_FOREACH (row, roster->rows) {
    char *id = g_strdup (dio_row_get_id (row));
    for (guint number = 1;; number++) {
      const char *holder = g_hash_table_lookup (taken, id);
      /* One that the base has as its own was moved into the library. */
      const gboolean is_own = dio_document_find (self->documents[0], id) == NULL &&
                              (dio_document_find (self->documents[1], id) != NULL ||
                               dio_document_find (self->documents[2], id) != NULL);
      if (!is_own && (holder == NULL || g_str_equal (holder, row->string)))
        break;
      g_free (id);
      id = dio_id_qualify (dio_row_get_id (row), file, number);
    }
    if (!g_str_equal (id, dio_row_get_id (row)))
      g_hash_table_insert (renames, g_strdup (dio_row_get_id (row)), g_strdup (id));
    g_hash_table_insert (taken, id, g_strdup (row->string));
  }
  return renames;
}

static void agree_on (const DioAgreement *self, GArray *const *revisions, const DioRevision *one,
                      GHashTable *taken) {
  g_autoptr (DioRoster) none = dio_roster_new ();
  const DioRoster *seen[DIO_N_VERSIONS];
  for (guint i = 0; i < DIO_N_VERSIONS; i++) {
    const DioRevision *partner = find_partner (revisions[i], one);
    seen[i] = partner != NULL ? partner->before : i > 0 ? seen[0] : none;
  }
  g_autoptr (DioRoster) merged = dio_roster_merge (seen[0], seen[1], seen[2]);
  g_autoptr (GHashTable) clashes = list_clashes (self, merged, one->file, taken);
  dio_roster_add_all (one->after, merged, clashes);
}

static void revise (DioDocument *document, const GArray *revisions) {
  g_autoptr (GHashTable) renames = dio_id_map_new ();
  DIO_ARRAY_FOREACH (const DioRevision, revision, revisions) {
    DIO_VALUE_FOREACH (old, revision->before->rows) {
      const char *id =
          dio_row_get_id (g_hash_table_lookup (revision->after->by_identity, old->string));
      if (*id != '\0' && !g_str_equal (id, dio_row_get_id (old)))
        g_hash_table_insert (renames, g_strdup (dio_row_get_id (old)), g_strdup (id));
    }
  }
  g_autoptr (GPtrArray) loans = dio_loans_new ();
  add_stand_ins (revisions, loans);
  dio_document_begin (document, NULL);
  dio_document_revise (document, revisions, renames, loans);
  dio_document_write_root_member (document, DIO_IDENTITIES_MEMBER, NULL);
  dio_document_end (document, TRUE);
}

gboolean dio_agreement_reach (DioAgreement *agreement, DioDocument *const *versions) {
  gboolean is_needed = FALSE;
  for (guint i = 0; i < DIO_N_VERSIONS; i++)
    is_needed |=
        versions[i]->borrowing->libraries->len > 0 || dio_document_is_library (versions[i]);
  if (!is_needed)
    return FALSE;
  GArray *revisions[DIO_N_VERSIONS];
  for (guint i = 0; i < DIO_N_VERSIONS; i++) {
    DioDocument *copy = agreement->documents[i] = copy_alone (versions[i]);
    revisions[i] = dio_document_list_revisions (copy, copy->path);
    if (dio_document_is_library (copy))
      agreement->identities[i] = dio_roster_read (copy->root, DIO_IDENTITIES_MEMBER);
  }
  g_autoptr (GHashTable) taken = dio_id_map_new ();
  for (guint i = 1; i <= DIO_N_VERSIONS; i++)
    DIO_ARRAY_FOREACH (const DioRevision, revision, revisions[i % DIO_N_VERSIONS])
      agree_on (agreement, revisions, revision, taken);
  for (guint i = 0; i < DIO_N_VERSIONS; i++) {
    revise (agreement->documents[i], revisions[i]);
    g_array_unref (revisions[i]);
  }
  return TRUE;
}

void dio_agreement_clear (DioAgreement *agreement) {
  for (guint i = 0; i < DIO_N_VERSIONS; i++) {
    g_clear_pointer (&agreement->documents[i], dio_document_unref);
    g_clear_pointer (&agreement->identities[i], dio_roster_free);
  }
}

void dio_agreement_write_identities (const DioAgreement *agreement, DioDocument *merged,
                                     GHashTable *const *renames) {
  if (agreement->identities[1] == NULL && agreement->identities[2] == NULL)
    return;
  DioRoster *rosters[DIO_N_VERSIONS];
  for (guint i = 0; i < DIO_N_VERSIONS; i++) {
    rosters[i] = dio_roster_new ();
    /* A side that has none has changed none. */
    const guint source = agreement->identities[i] != NULL ? i : 0;
    if (agreement->identities[source] != NULL)
      dio_roster_add_all (rosters[i], agreement->identities[source], renames[source]);
  }
  g_autoptr (DioRoster) roster = dio_roster_merge (rosters[0], rosters[1], rosters[2]);
  for (guint i = 0; i < DIO_N_VERSIONS; i++)
    dio_roster_free (rosters[i]);
  dio_document_begin (merged, NULL);
  dio_roster_write (roster, merged, NULL, DIO_IDENTITIES_MEMBER);
  dio_document_settle_identities (merged);
  dio_document_end (merged, TRUE);
}
