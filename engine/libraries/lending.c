/* Works out what a document borrows: the objects that it has asked for or refers to, and all that
 * those need. Each gets an ID that is free here, and a text in which IDs and files are spelled as
 * from here. What a library does not supply stays as a stand-in. */
#include "document/resolve-private.h"
#include "libraries/models-private.h"

/* One dio::Library. Its objects are those of the library's own document. */
typedef struct {
  DioRevision *revision;
  const DioShelved *shelved;
  DioShelved *spelled; /* Owned: the former, if that was made of a model. */
  GHashTable *matches; /* For each row as last seen, its object, if there is one. */
  GHashTable *rows;    /* The other way round. */
  DioBundle lent;
  GHashTable *standing; /* The IDs of the rows that stay as stand-ins. */
  GHashTable *ids;      /* The ID here of each that it has, and of what they name outside. */
  const DioObject *wished;
  GHashTable *wished_ids; /* May be NULL. */
} Lender;

typedef struct {
  DioDocument *document;
  char *folder;
  const GArray *revisions;
  GArray *lenders;
  GHashTable *taken;    /* The identity of what has each ID here. */
  GHashTable *assigned; /* The ID of each object, by its file and identity. */
} Lending;

static void clear_lender (gpointer data) {
  Lender *lender = data;
  g_hash_table_unref (lender->matches);
  g_hash_table_unref (lender->rows);
  dio_bundle_clear (&lender->lent);
  g_hash_table_unref (lender->standing);
  g_hash_table_unref (lender->ids);
  g_clear_pointer (&lender->spelled, dio_shelved_free);
}

static GHashTable *new_id_set (void) {
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

char *dio_id_qualify (const char *id, const char *file, guint number) {
  g_autofree char *stem = g_filename_display_basename (file);
  stem[strcspn (stem, ".")] = '\0';
  g_strdelimit (stem, "/:\r\n\t", '_');
  return number > 1 ? g_strdup_printf ("%s@%s%u", id, stem, number)
                    : g_strdup_printf ("%s@%s", id, stem);
}

/* The caller frees it. */
static char *find_free_id (const Lending *self, const char *id, const char *file) {
  char *chosen = g_strdup (id);
  for (guint number = 1;
       dio_document_owns (self->document, chosen) || g_hash_table_contains (self->taken, chosen);
       number++) {
    g_free (chosen);
    chosen = dio_id_qualify (id, file, number);
  }
  return chosen;
}

#define add_problem(self, revision, severity, ...)                                                 \
  dio_problems_add ((self)->document->borrowing->problems, severity, DIO_PROBLEM_OTHER,            \
                    (revision)->library, "Path", __VA_ARGS__)

/* A merge or a text editor may have given a borrowed ID to something else, which then keeps it. */
static void give_way (Lending *self, DioRevision *revision) {
  g_autoptr (GHashTable) renames = dio_id_map_new ();
  DIO_VALUE_FOREACH (row, revision->before->rows) {
    const char *id = dio_row_get_id (row), *holder = g_hash_table_lookup (self->taken, id);
    if (!dio_document_owns (self->document, id) &&
        (holder == NULL || g_str_equal (holder, row->string))) {
      g_hash_table_insert (self->taken, g_strdup (id), g_strdup (row->string));
      continue;
    }
    char *other = find_free_id (self, id, revision->file);
    g_hash_table_insert (renames, g_strdup (id), other);
    g_hash_table_insert (self->taken, g_strdup (other), g_strdup (row->string));
    add_problem (self, revision, DIO_SEVERITY_WARNING,
                 _ ("another object has taken the ID “%s”, and all that this file names by it; the "
                    "library’s is now “%s”"),
                 id, other);
  }
  if (g_hash_table_size (renames) == 0)
    return;
  g_autoptr (DioRoster) old = revision->before;
  revision->before = dio_roster_new ();
  dio_roster_add_all (revision->before, old, renames);
}

static const DioValue *find_identity (const Lender *lender, const DioObject *object) {
  return dio_object_can_have_identity (object)
             ? g_hash_table_lookup (lender->shelved->identities->by_id, object->data->id)
             : NULL;
}

/* By identity, or else by name if the object of that name was not seen as another. A model's nodes
 * and their parts have been matched with more care than that. */
static void match_rows (Lender *lender) {
  const DioRoster *seen = lender->revision->before, *now = lender->shelved->identities;
  DIO_VALUE_FOREACH (row, seen->rows) {
    const DioValue *found = g_hash_table_lookup (now->by_identity, row->string);
    const DioValue *namesake = g_hash_table_lookup (now->by_id, dio_row_get_name (row));
    if (found == NULL && namesake != NULL &&
        !g_hash_table_contains (seen->by_identity, namesake->string))
      found = namesake;
    DioObject *object = found != NULL
                            ? dio_document_find (lender->shelved->document, dio_row_get_id (found))
                            : NULL;
    if (object == NULL || g_hash_table_contains (lender->rows, object) ||
        (lender->spelled != NULL && object->role != DIO_ROLE_RESOURCE &&
         !g_str_equal (found->string, row->string)))
      continue;
    g_hash_table_insert (lender->matches, (gpointer) row, object);
    g_hash_table_insert (lender->rows, object, (gpointer) row);
  }
}

gboolean dio_document_refers_to (const DioDocument *document, const char *id) {
  DIO_REFERRER_FOREACH (referrer, document, id)
    if (!dio_object_is_borrowed (referrer->object) &&
        dio_data_has_reference (referrer->object->data, id))
      return TRUE;
  return FALSE;
}

/* Lends the row's object, or keeps it as a stand-in together with what it lists. */
static void keep (Lender *lender, const DioValue *first) {
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  g_ptr_array_add (waiting, (gpointer) first);
  while (waiting->len > 0) {
    const DioValue *row = g_ptr_array_remove_index (waiting, waiting->len - 1);
    const DioObject *object = g_hash_table_lookup (lender->matches, row);
    if (object != NULL)
      dio_bundle_add (&lender->lent, object);
    if (object != NULL || row == NULL ||
        !g_hash_table_add (lender->standing, g_strdup (dio_row_get_id (row))))
      continue;
    g_autoptr (GPtrArray) children = dio_row_list (row, "Children");
    g_ptr_array_add (children, (gpointer) dio_value_get_text (row, "Base"));
    DIO_VALUE_FOREACH (change, dio_value_get_member (row, DIO_CHANGES_MEMBER))
      g_ptr_array_add (children, (gpointer) dio_value_get_text (change, "Entity"));
    DIO_POINTER_FOREACH (const char, id, children)
      g_ptr_array_add (waiting, g_hash_table_lookup (lender->revision->before->by_id, id));
  }
}

/* The IDs of the components among its rows. */
static GHashTable *list_components (const DioRoster *roster, GHashTable *only_of) {
  GHashTable *components = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_VALUE_FOREACH (row, roster->rows) {
    g_autoptr (GPtrArray) ids = dio_row_list (row, "Components");
    DIO_POINTER_FOREACH (char, id, ids)
      if (only_of == NULL || g_hash_table_contains (only_of, dio_row_get_id (row)))
        g_hash_table_add (components, id);
  }
  return components;
}

static gboolean is_shared_with_another (const Lending *self, const Lender *lender,
                                        const DioValue *row) {
  DIO_ARRAY_FOREACH (const DioRevision, other, self->revisions)
    if (other != lender->revision && dio_value_says (row, "Shared") &&
        g_hash_table_contains (other->before->by_id, dio_row_get_id (row)))
      return TRUE;
  return FALSE;
}

static void choose_objects (const Lending *self, Lender *lender) {
  const DioRoster *seen = lender->revision->before;
  g_autoptr (GHashTable) components = list_components (seen, NULL);
  if (lender->wished != NULL)
    dio_bundle_add (&lender->lent, lender->wished);
  if (lender->shelved->document != NULL && lender->shelved->root != NULL)
    dio_bundle_add (&lender->lent,
                    dio_document_find (lender->shelved->document, lender->shelved->root));
  DIO_VALUE_FOREACH (row, seen->rows) {
    const char *id = dio_row_get_id (row);
    const gboolean is_there = g_hash_table_contains (lender->matches, row);
    if (g_hash_table_contains (components, id) ||
        (lender->shelved->document != NULL && !(is_there && dio_value_says (row, "Used")) &&
         (!dio_document_refers_to (self->document, id) ||
          (!is_there && is_shared_with_another (self, lender, row)))))
      continue;
    keep (lender, row);
    if (lender->shelved->document != NULL && !is_there)
      add_problem (self, lender->revision,
                   lender->spelled != NULL ? DIO_SEVERITY_WARNING : DIO_SEVERITY_ERROR,
                   _ ("“%s” no longer has “%s”; a stand-in holds its place and its overrides"),
                   dio_library_get_path (lender->revision->library), dio_row_get_name (row));
  }
  dio_bundle_complete (&lender->lent, lender->ids);
  if (lender->spelled != NULL)
    DIO_TABLE_FOREACH (name, id, lender->spelled->replaced)
      g_hash_table_insert (lender->ids, g_strdup (name), g_strdup (id));
  g_autoptr (GHashTable) stranded = list_components (seen, lender->standing);
  DIO_KEY_FOREACH (id, stranded) {
    const DioValue *row = g_hash_table_lookup (seen->by_id, id);
    if (row != NULL && !dio_bundle_has (&lender->lent, g_hash_table_lookup (lender->matches, row)))
      g_hash_table_add (lender->standing, g_strdup (id));
  }
}

static const char *get_file (const Lender *lender, const DioObject *object) {
  return dio_object_is_borrowed (object) ? dio_object_get_library_file (object)
                                         : lender->shelved->path;
}

/* Who has the first claim to an ID. */
typedef enum {
  CLAIM_KEPT,    /* Those that keep the one they had. */
  CLAIM_CHANGED, /* Likewise, what models may share and that has changed in this one. */
  CLAIM_NEW,
} Claim;

static gboolean keeps_id (const Lending *self, const Lender *lender, const DioValue *row,
                          const char *name, Claim claim) {
  if (row == NULL || lender->spelled == NULL)
    return row != NULL && g_str_equal (dio_row_get_name (row), name);
  return (g_str_equal (dio_row_get_name (row), name) ||
          g_hash_table_contains (lender->spelled->steady, name)) &&
         !g_hash_table_contains (self->taken, dio_row_get_id (row)) &&
         (claim == CLAIM_CHANGED ||
          g_hash_table_contains (lender->spelled->identities->by_identity, row->string));
}

/* An object that comes through two libraries is borrowed once. */
static void assign_ids (Lending *self, Lender *lender, Claim claim) {
  DIO_POINTER_FOREACH (const DioObject, object, lender->lent.objects) {
    const char *name = object->data->id;
    if (*name == '\0' || g_hash_table_contains (lender->ids, name))
      continue;
    const DioValue *known = find_identity (lender, object),
                   *row = g_hash_table_lookup (lender->rows, object);
    const char *identity = known != NULL ? known->string : name;
    const char *shared =
        lender->spelled != NULL ? g_hash_table_lookup (lender->spelled->origins, name) : NULL;
    g_autofree char *origin = shared != NULL
                                  ? g_strdup (shared)
                                  : g_strjoin ("/", get_file (lender, object), identity, NULL);
    char *id = g_strdup (g_hash_table_lookup (self->assigned, origin));
    if (id == NULL && claim == CLAIM_NEW)
      id = find_free_id (self, name, get_file (lender, object));
    else if (id == NULL && keeps_id (self, lender, row, name, claim))
      id = g_strdup (dio_row_get_id (row));
    else if (id == NULL && lender->wished_ids != NULL)
      id = g_strdup (g_hash_table_lookup (lender->wished_ids, name));
    if (id == NULL)
      continue;
    g_hash_table_insert (self->taken, g_strdup (id), g_strdup (identity));
    g_hash_table_insert (self->assigned, g_steal_pointer (&origin), g_strdup (id));
    g_hash_table_insert (lender->ids, g_strdup (name), id);
  }
}

/* A link that leads out of what is borrowed reaches what has that name here, also after the library
 * has renamed its own. */
static void list_outside (Lender *lender) {
  g_autoptr (GHashTable) old_ids = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_VALUE_FOREACH (id, lender->revision->before->outside)
    g_hash_table_insert (old_ids, id->string, id->valuestring);
  g_autoptr (GPtrArray) outside = dio_bundle_list_outside (&lender->lent);
  DIO_POINTER_FOREACH (const DioObject, object, outside) {
    const DioValue *known = find_identity (lender, object);
    const char *old = known != NULL ? g_hash_table_lookup (old_ids, known->string) : NULL;
    const char *id = old != NULL ? old : object->data->id;
    if (known == NULL)
      continue;
    g_hash_table_insert (lender->ids, g_strdup (object->data->id), g_strdup (id));
    cJSON_AddStringToObject (lender->revision->after->outside, known->string, id);
  }
}

static const char *get_id_here (const Lender *lender, const char *name) {
  const char *id = g_hash_table_lookup (lender->ids, name);
  return id != NULL ? id : name;
}

/* Adds the new ID of each row that gets one. */
static void list_renames (Lending *self, const Lender *lender, GHashTable *renames) {
  DIO_VALUE_FOREACH (row, lender->revision->before->rows) {
    const DioObject *object = g_hash_table_lookup (lender->matches, row);
    const char *old = dio_row_get_id (row);
    const char *holder = g_hash_table_lookup (self->taken, old);
    /* Another model still brings it. */
    if (dio_value_says (row, "Shared") && g_strcmp0 (holder, row->string) == 0)
      continue;
    if (dio_bundle_has (&lender->lent, object)) {
      if (!g_str_equal (old, get_id_here (lender, object->data->id)))
        g_hash_table_insert (renames, g_strdup (old),
                             g_strdup (get_id_here (lender, object->data->id)));
      continue;
    }
    if (holder == NULL || g_str_equal (holder, row->string) || g_hash_table_contains (renames, old))
      continue;
    char *aside = find_free_id (self, old, "removed");
    g_hash_table_insert (self->taken, g_strdup (aside), g_strdup (row->string));
    g_hash_table_insert (renames, g_strdup (old), aside);
  }
}

static DioValue *describe (const Lender *lender, const DioObject *object, const DioValue *known) {
  DioValue *row = dio_value_new_struct ();
  const char *name = object->data->id;
  dio_value_set_text (row, "ID", get_id_here (lender, name));
  if (!g_str_equal (name, get_id_here (lender, name)))
    dio_value_set_text (row, "Name", name);
  dio_value_set_text (row, "Kind", object->data->type_name);
  if (object == lender->wished ||
      dio_value_says (g_hash_table_lookup (lender->rows, object), "Used"))
    dio_value_set_member (row, "Used", dio_value_new_bool (TRUE));
  g_autoptr (GPtrArray) components = g_ptr_array_new ();
  for (guint i = 0; i < dio_template_count_own_components (object); i++)
    g_ptr_array_add (components, (gpointer) get_id_here (lender, object->embedded[i]->data->id));
  if (components->len > 0)
    dio_row_set_list (row, "Components", components);
  g_autoptr (GPtrArray) children = dio_row_list (known, "Children");
  for (guint i = 0; i < children->len; i++)
    children->pdata[i] = (gpointer) get_id_here (lender, children->pdata[i]);
  if (children->len > 0)
    dio_row_set_list (row, "Children", children);
  dio_row_copy_members (row, known, DIO_NAMES ("ChildIdentities", "ByName"));
  dio_row_copy_members (row, known, DIO_MODEL_MEMBERS);
  g_autoptr (DioValue) variant =
      dio_object_as_variant (object) != NULL ? dio_object_read (object) : NULL;
  dio_value_copy_inheritance (row, variant, lender->ids);
  /* A stand-in of the library's own has no items to show. */
  const DioValue *items =
      dio_value_get_member (g_hash_table_lookup (lender->rows, object), "Items");
  if (dio_object_is_stand_in (object) && items != NULL)
    dio_value_set_member (row, "Items", dio_value_copy (items));
  else if (object->role == DIO_ROLE_COMPONENT)
    dio_row_add_items (row, object, lender->shelved->identities);
  return row;
}

static void fill_roster (Lender *lender, GHashTable *renames) {
  const DioRevision *revision = lender->revision;
  g_autoptr (DioRoster) renamed = dio_roster_new ();
  dio_roster_add_all (renamed, revision->before, renames);
  if (lender->shelved->document == NULL) {
    dio_roster_add_all (revision->after, renamed, NULL);
    return;
  }
  DIO_POINTER_FOREACH (const DioObject, object, lender->lent.objects) {
    const DioValue *known = find_identity (lender, object);
    if (known != NULL)
      dio_roster_add (revision->after, known->string, describe (lender, object, known));
  }
  DIO_VALUE_FOREACH (row, renamed->rows)
    if (g_hash_table_contains (lender->standing, dio_row_get_id (row)))
      dio_roster_add (revision->after, row->string, dio_value_copy (row));
  dio_roster_add_moves (revision->after, lender->shelved->identities);
}

static void add_loans (const Lending *self, const Lender *lender, GPtrArray *loans,
                       GHashTable *done) {
  g_autoptr (GPtrArray) texts = dio_bundle_spell (&lender->lent, lender->ids, self->folder);
  for (guint i = 0; i < texts->len; i++) {
    const DioObject *object = lender->lent.objects->pdata[i];
    const char *id = get_id_here (lender, object->data->id);
    if (!g_hash_table_add (done, g_strdup (id)) || texts->pdata[i] == NULL)
      continue;
    const DioLoan *inner = dio_document_find_loan (object->document, object->node);
    const DioValue *known = find_identity (lender, object);
    gpointer model = inner != NULL ? (gpointer) inner->model : lender->shelved->model;
    dio_loans_add (
        loans,
        (DioLoan){ g_strdup (id), g_strdup (known->string), g_steal_pointer (&texts->pdata[i]),
                   dio_object_ref (lender->revision->library), g_strdup (get_file (lender, object)),
                   g_strdup (inner != NULL ? inner->name : object->data->id),
                   inner != NULL ? inner->is_stand_in
                                 : dio_value_get_member (known, "Doubt") != NULL,
                   inner != NULL ? g_strdup (inner->title) : dio_row_dup_title (known),
                   model != NULL ? g_object_ref (model) : NULL, dio_value_says (known, "Root") });
  }
}

static void add_file (GPtrArray *files, const char *file) {
  if (!g_ptr_array_find_with_equal_func (files, file, g_str_equal, NULL))
    g_ptr_array_add (files, g_strdup (file));
}

/* What is wrong further in counts only if it costs this file something. */
static void report (const Lending *self, const Lender *lender) {
  const DioShelved *shelved = lender->shelved;
  const char *written = dio_library_get_path (lender->revision->library);
  if (*written == '\0')
    return;
  add_file (self->document->borrowing->files, shelved->path);
  if (shelved->trouble != NULL || shelved->loop != NULL)
    add_problem (self, lender->revision, DIO_SEVERITY_ERROR,
                 _ ("the library “%s” cannot be used: %s"), written,
                 shelved->trouble != NULL ? shelved->trouble : shelved->loop);
  if (shelved->document == NULL)
    return;
  DIO_POINTER_FOREACH (const char, file, shelved->document->borrowing->files)
    add_file (self->document->borrowing->files, file);
  gboolean has_stand_in = FALSE;
  DIO_POINTER_FOREACH (const DioObject, object, lender->lent.objects)
    has_stand_in |= dio_object_is_stand_in (object);
  DIO_POINTER_FOREACH (const DioProblem, problem, shelved->document->borrowing->problems)
    if (has_stand_in && shelved->loop == NULL &&
        (problem->severity == DIO_SEVERITY_ERROR ||
         dio_object_is_a (problem->object, DIO_IMPORTED_MODEL_TYPE)))
      add_problem (self, lender->revision, problem->severity, _ ("in the library “%s”, %s"),
                   written, problem->cause);
}

/* Unlike a library's, its trouble keeps no scene from loading. */
static void take_model (const Lending *self, Lender *lender, DioShelf *shelf) {
  const DioRevision *revision = lender->revision;
  const DioShelved *file = lender->shelved = dio_shelf_take_model (shelf, revision->file);
  g_autoptr (GError) excess = NULL;
  if (file->model != NULL && dio_shelf_admit_model (shelf, file->model->model, &excess))
    lender->shelved = lender->spelled = dio_shelved_spell_model (file, revision);
  const char *trouble = excess != NULL          ? excess->message
                        : file->trouble != NULL ? file->trouble
                                                : lender->shelved->trouble;
  if (trouble != NULL && *dio_library_get_path (revision->library) != '\0')
    dio_problems_add (self->document->borrowing->problems, DIO_SEVERITY_WARNING,
                      file->is_missing ? DIO_PROBLEM_MISSING_ASSET : DIO_PROBLEM_OTHER,
                      revision->library, "Path", "%s", trouble);
}

static void add_lender (Lending *self, DioRevision *revision, DioShelf *shelf,
                        const DioWish *wish) {
  const gboolean is_model = dio_object_is_a (revision->library, DIO_IMPORTED_MODEL_TYPE);
  Lender lender = { revision,
                    is_model ? NULL : dio_shelf_take (shelf, revision->file),
                    NULL,
                    g_hash_table_new (NULL, NULL),
                    g_hash_table_new (NULL, NULL),
                    dio_bundle_new (),
                    new_id_set (),
                    dio_id_map_new () };
  give_way (self, revision);
  if (is_model)
    take_model (self, &lender, shelf);
  if (lender.shelved->document != NULL) {
    match_rows (&lender);
    if (wish != NULL && wish->library == revision->library) {
      lender.wished = dio_document_find (lender.shelved->document, wish->name);
      lender.wished_ids = wish->ids;
    }
  }
  choose_objects (self, &lender);
  if (!is_model)
    report (self, &lender);
  g_array_append_val (self->lenders, lender);
}

static void settle_ids (Lending *self, GHashTable *renames) {
  g_hash_table_remove_all (self->taken);
  DIO_ARRAY_FOREACH (Lender, lender, self->lenders)
    assign_ids (self, lender, CLAIM_KEPT);
  DIO_ARRAY_FOREACH (Lender, lender, self->lenders)
    assign_ids (self, lender, CLAIM_CHANGED);
  DIO_ARRAY_FOREACH (const Lender, lender, self->lenders)
    DIO_VALUE_FOREACH (row, lender->revision->before->rows)
      if (g_hash_table_contains (lender->standing, dio_row_get_id (row)))
        g_hash_table_insert (self->taken, g_strdup (dio_row_get_id (row)), g_strdup (row->string));
  DIO_ARRAY_FOREACH (Lender, lender, self->lenders)
    assign_ids (self, lender, CLAIM_NEW);
  DIO_ARRAY_FOREACH (Lender, lender, self->lenders) {
    list_outside (lender);
    list_renames (self, lender, renames);
  }
}

static gboolean says_the_same (gconstpointer a, gconstpointer b) {
  return g_str_equal (((const DioProblem *) a)->message, ((const DioProblem *) b)->message);
}

const char *dio_document_borrow (DioDocument *document, const char *path, DioShelf *shelf,
                                 const DioWish *wish) {
  g_ptr_array_set_size (document->borrowing->problems, 0);
  g_ptr_array_set_size (document->borrowing->files, 0);
  g_autoptr (GArray) revisions = dio_document_list_revisions (document, path);
  g_autofree char *folder = dio_path_find_folder (path);
  g_autoptr (GArray) lenders = dio_array_new_full (sizeof (Lender), clear_lender);
  g_autoptr (GHashTable) taken = dio_id_map_new ();
  g_autoptr (GHashTable) assigned = dio_id_map_new ();
  Lending self = { document, folder, revisions, lenders, taken, assigned };
  dio_shelf_enter (shelf, path);
  DIO_ARRAY_FOREACH (DioRevision, revision, revisions)
    add_lender (&self, revision, shelf, wish);
  dio_shelf_leave (shelf);

  g_autoptr (GHashTable) renames = dio_id_map_new ();
  settle_ids (&self, renames);
  g_autoptr (GPtrArray) loans = dio_loans_new ();
  g_autoptr (GHashTable) done = new_id_set ();
  const char *loop = NULL;
  gboolean has_new_doubts = FALSE;
  DIO_ARRAY_FOREACH (Lender, lender, lenders) {
    fill_roster (lender, renames);
    add_loans (&self, lender, loans, done);
    dio_revision_report_doubts (lender->revision, document->borrowing->problems);
    has_new_doubts |= lender->shelved->has_new_doubts;
    loop = loop != NULL ? loop : lender->shelved->loop;
  }
  DIO_ARRAY_FOREACH (const DioRevision, revision, revisions)
    dio_loans_add_stand_ins (loans, done, revision->library, revision->file, revision->after);
  if (!dio_document_revise (document, revisions, renames, loans) && !has_new_doubts)
    return loop;
  /* The second time finds the errors that are left, but nothing to doubt. */
  g_autoptr (GPtrArray) said = g_steal_pointer (&document->borrowing->problems);
  document->borrowing->problems = dio_problems_new ();
  loop = dio_document_borrow (document, path, shelf, wish);
  DIO_POINTER_FOREACH (const DioProblem, problem, said)
    if ((problem->severity == DIO_SEVERITY_WARNING || problem->object == NULL) &&
        !g_ptr_array_find_with_equal_func (document->borrowing->problems, problem, says_the_same,
                                           NULL))
      g_ptr_array_add (document->borrowing->problems, dio_problem_copy (problem));
  return loop;
}
