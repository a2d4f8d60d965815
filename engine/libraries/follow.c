/* Brings a document's references up to libraries that have changed since it last saw them.
 *
 * The rosters as last seen give stand-ins with the old names and the old hierarchy, among which the
 * references mean what they meant. From there it is a rename and then a restructuring like any
 * other, in which identities say where each instance goes. */
#include "document/resolve-private.h"
#include "edits/relink-private.h"
#include "libraries/libraries-private.h"

static void clear_revision (gpointer data) {
  DioRevision *revision = data;
  g_free (revision->file);
  dio_roster_free (revision->before);
  dio_roster_free (revision->after);
}

const char *dio_library_get_path (const DioObject *library) {
  return *(const char *const *) library->data->properties;
}

char *dio_library_find_file (const DioObject *library, const char *path) {
  g_autofree char *folder = dio_path_find_folder (path);
  return dio_path_resolve (dio_library_get_path (library), folder, NULL);
}

GPtrArray *dio_document_list_libraries (const DioDocument *document) {
  GPtrArray *libraries = g_ptr_array_copy (document->borrowing->libraries, NULL, NULL);
  dio_objects_sort (libraries);
  return libraries;
}

GArray *dio_document_list_revisions (const DioDocument *document, const char *path) {
  GArray *revisions = dio_array_new_full (sizeof (DioRevision), clear_revision);
  g_autoptr (GPtrArray) libraries = dio_document_list_libraries (document);
  DIO_POINTER_FOREACH (DioObject, library, libraries) {
    const DioRevision revision = { library, dio_library_find_file (library, path),
                                   dio_roster_read (library->node, DIO_SEEN_MEMBER),
                                   dio_roster_new () };
    g_array_append_val (revisions, revision);
  }
  return revisions;
}

static gboolean has_all (const DioValue *row, const DioValue *old, const char *key) {
  g_autoptr (GPtrArray) ids = dio_row_list (row, key);
  g_autoptr (GHashTable) present = dio_identities_group (ids, ids);
  g_autoptr (GPtrArray) old_ids = dio_row_list (old, key);
  DIO_POINTER_FOREACH (const char, id, old_ids)
    if (!g_hash_table_contains (present, id))
      return FALSE;
  return TRUE;
}

static gboolean has_same (const DioValue *row, const DioValue *old, const char *const *keys) {
  for (; *keys != NULL; keys++) {
    const DioValue *a = dio_value_get_member (row, *keys), *b = dio_value_get_member (old, *keys);
    if (a == NULL || b == NULL ? a != b : !dio_value_equal (a, b))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_restructured (const DioRoster *before, const DioRoster *after) {
  DIO_VALUE_FOREACH (old, before->rows) {
    const DioValue *row = g_hash_table_lookup (after->by_id, dio_row_get_id (old));
    if (row != NULL &&
        (!has_same (row, old, DIO_NAMES ("Children", "ChildIdentities")) ||
         !has_same (row, old, DIO_INHERITING_MEMBERS) || !has_all (row, old, "Components")))
      return TRUE;
  }
  return FALSE;
}

static void watch_all (DioRelink *relink, DioDocument *document, const DioRoster *roster) {
  DIO_VALUE_FOREACH (row, roster->rows) {
    DioObject *object = dio_document_find (document, dio_row_get_id (row));
    if (object == NULL || (object->role != DIO_ROLE_ENTITY && object->role != DIO_ROLE_COMPONENT))
      continue;
    dio_relink_watch_id (relink, object->data->id);
    if (object->role == DIO_ROLE_COMPONENT && dio_component_may_link_out (object))
      dio_relink_watch_component (relink, object, NULL);
  }
}

static void unmention_lost_components (DioDocument *document, const DioRoster *before) {
  DIO_VALUE_FOREACH (row, before->rows) {
    g_autoptr (GPtrArray) ids = dio_row_list (row, "Components");
    DIO_POINTER_FOREACH (const char, id, ids)
      if (dio_document_find (document, id) == NULL)
        dio_document_unmention (document, id);
  }
}

/* `renames` may be NULL. */
static void set_old_stand_ins (DioDocument *document, const GArray *revisions,
                               GHashTable *renames) {
  g_autoptr (GPtrArray) loans = dio_loans_new ();
  g_autoptr (GHashTable) done = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  DIO_ARRAY_FOREACH (const DioRevision, revision, revisions) {
    g_autoptr (DioRoster) roster = dio_roster_new ();
    dio_roster_add_all (roster, revision->before, renames);
    dio_loans_add_stand_ins (loans, done, revision->library, revision->file, roster);
  }
  dio_document_set_loans (document, loans);
}

/* The library has changed already, so no limit can refuse it. */
static DioEdit begin_repair (DioDocument *document) {
  dio_document_begin (document, NULL);
  return (DioEdit){ document, G_MAXUINT, G_MAXUINT, G_MAXUINT };
}

/* `error` may be NULL. */
static void end_repair (DioDocument *document, const GError *error) {
  const DioLoan *written = dio_document_find_written_loan (document);
  if (error != NULL || written != NULL)
    dio_problems_add (document->borrowing->problems, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, NULL,
                      "", _ ("a link cannot follow the change of a library: %s"),
                      error != NULL ? error->message : written->id);
  dio_document_end (document, written == NULL);
}

/* In these two, the document has the old stand-ins under their new IDs. */
static void shuffle (DioDocument *document, const GArray *changes) {
  const DioEdit edit = begin_repair (document);
  g_autoptr (GError) error = NULL;
  dio_document_follow_item_changes (&edit, changes, &error);
  end_repair (document, error);
}

/* The place of a follower where the library now has another template beneath it, or NULL. */
static DioPlace *find_left_behind (const DioObject *follower, DioObject **usual) {
  const DioObject *base = dio_template_get_base (follower);
  if (base == NULL || dio_template_is_unnamed (base))
    return NULL;
  g_autoptr (GArray) listings = dio_template_list_parents (follower);
  DIO_ARRAY_FOREACH (const DioListing, listing, listings) {
    *usual = dio_template_get_child (dio_template_get_base (listing->parent), listing->position);
    if (*usual != NULL && *usual != base && dio_object_is_borrowed (*usual) &&
        dio_variant_find_change (listing->parent, listing->position) != DIO_END) {
      DioPlace *place = dio_place_new (listing->parent);
      dio_place_push (place, listing->position);
      return place;
    }
  }
  return NULL;
}

/* An instance that differs goes along when the library makes it unique or switches it. */
static void switch_followers (DioDocument *document, const GPtrArray *ids) {
  DIO_POINTER_FOREACH (const char, id, ids) {
    DioObject *usual = NULL;
    g_autoptr (DioPlace) place = find_left_behind (dio_document_find (document, id), &usual);
    if (place == NULL)
      continue;
    const DioEdit edit = begin_repair (document);
    g_autoptr (GError) error = NULL;
    dio_place_switch (&edit, place, usual, &error);
    end_repair (document, error);
  }
}

static gboolean restructure (DioDocument *document, DioSuccession *succession,
                             const DioRoster *before, const GPtrArray *loans) {
  g_autoptr (DioRelink) relink = dio_relink_new (
      document, &(DioRestructuring){ dio_succession_map, NULL, succession, .moved = "" });
  dio_succession_find_followers (succession);
  g_autoptr (GPtrArray) followers = dio_succession_list_followers (succession);
  watch_all (relink, document, before);
  dio_document_set_loans (document, loans);
  const gboolean has_followers = dio_succession_rebase_followers (succession);
  /* What an edit would refuse to lose is lost already. */
  g_clear_pointer (&relink->refusal, g_free);
  const DioEdit edit = begin_repair (document);
  g_autoptr (GError) error = NULL;
  dio_relink_finish (relink, &edit, &error);
  end_repair (document, error);
  unmention_lost_components (document, before);
  const guint n_notes = document->notes->len;
  dio_document_sweep (document);
  switch_followers (document, followers);
  while (document->notes->len > n_notes)
    g_ptr_array_add (document->borrowing->problems,
                     g_ptr_array_steal_index (document->notes, n_notes));
  dio_succession_report_doubts (succession, document->borrowing->problems);
  return has_followers;
}

static void rename_references (DioDocument *document, GHashTable *renames) {
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) referrers = g_ptr_array_new ();
  DIO_KEY_FOREACH (id, renames)
    DIO_REFERRER_FOREACH (referrer, document, id)
      if (!dio_object_is_borrowed (referrer->object) && g_hash_table_add (listed, referrer->object))
        g_ptr_array_add (referrers, referrer->object);
  dio_objects_rewrite_ids (referrers, renames,
                           DIO_REWRITE_RESOURCE_LINKS | DIO_REWRITE_INSTANCE_LINKS);
}

/* Otherwise the text stays, with whatever else a hand or a later version has put there. */
static gboolean has_news (const DioRevision *revision) {
  const DioRoster *before = revision->before, *after = revision->after;
  return (before->rows->child != NULL || after->rows->child != NULL) &&
         !(dio_value_equal (before->rows, after->rows) &&
           dio_value_equal (before->moves, after->moves) &&
           dio_value_equal (before->outside, after->outside));
}

gboolean dio_document_revise (DioDocument *document, const GArray *revisions, GHashTable *renames,
                              const GPtrArray *loans) {
  g_autoptr (DioRoster) before = dio_roster_new ();
  g_autoptr (DioRoster) after = dio_roster_new ();
  DIO_ARRAY_FOREACH (const DioRevision, revision, revisions) {
    dio_roster_add_all (before, revision->before, renames);
    dio_roster_add_all (after, revision->after, NULL);
  }
  /* Whoever opens the file gets the same text, and what is lost shows among its problems. */
  char tag[sizeof document->tag];
  memcpy (tag, document->tag, sizeof tag);
  dio_document_seed_ids (document, DIO_LIBRARY_TYPE);
  const guint n_notes = document->notes->len;
  if (g_hash_table_size (renames) > 0) {
    set_old_stand_ins (document, revisions, NULL);
    rename_references (document, renames);
  }
  g_autoptr (GArray) item_changes = dio_rosters_list_item_changes (before, after);
  if (item_changes->len > 0) {
    set_old_stand_ins (document, revisions, renames);
    shuffle (document, item_changes);
  }
  dio_document_set_loans (document, loans);
  gboolean needs_less = FALSE;
  if (is_restructured (before, after)) {
    g_autoptr (DioSuccession) succession = dio_succession_new (document, before, after);
    set_old_stand_ins (document, revisions, renames);
    needs_less = restructure (document, succession, before, loans);
  }
  DIO_ARRAY_FOREACH (const DioRevision, revision, revisions)
    if (has_news (revision))
      dio_roster_write (revision->after, document, revision->library, DIO_SEEN_MEMBER);
  g_ptr_array_set_size (document->notes, (gint) n_notes);
  memcpy (document->tag, tag, sizeof tag);
  return needs_less;
}
