/* Makes the library that a model is: its objects as a document, and their identities. */
#include "document/resolve-private.h"
#include "libraries/models-private.h"
#include "models/writer-private.h"
#include "types/progress-private.h"

static const char *const pose_members[] = { "Translate", "Rotate", "Scale" };
static const char *const axes[] = { "x", "y", "z" };

typedef struct {
  const DioHeldModel *held;
  const DioRevision *revision;
  DioShelved *result;
  DioModelWriter writer;
  DioValue *objects;
  GHashTable *entities;      /* Among the objects, by ID. */
  DioRoster *rows;           /* Of the objects, with their IDs for identities. */
  GHashTable *contents;      /* The identity of each shared object, by its ID. */
  GHashTable *counts;        /* How many objects have each origin. */
  guint64 *looks;            /* Of each material. */
  const DioRoster *recalled; /* May be NULL. */
  GHashTable *own_materials; /* Those that have replaced nothing so far. */
  guint64 seed;              /* Of new identities. */
} Maker;

static const char *get_id (const DioValue *object) {
  return dio_value_get_text (object, "mID");
}

static DioValue *add_row (Maker *self, const DioValue *object) {
  DioValue *row = dio_value_new_struct ();
  dio_value_set_text (row, "ID", get_id (object));
  dio_value_set_text (row, "Kind", dio_value_get_text (object, "Type"));
  dio_roster_add (self->rows, get_id (object), row);
  return row;
}

static void set_print (DioValue *row, guint64 first, guint64 second) {
  g_autofree char *print =
      g_strdup_printf ("%012" G_GINT64_MODIFIER "x %06x", first >> 16, (guint) (second >> 40));
  dio_value_set_text (row, "Print", print);
}

/* Takes `object`, and returns its row. */
static DioValue *add_resource (Maker *self, DioValue *object) {
  dio_value_append (self->objects, object);
  return add_row (self, object);
}

/* Objects of any model with the same `origin` are one. `content` says the same, but as it would on
 * any computer. */
static void share (Maker *self, DioValue *row, const char *origin, const char *content) {
  const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->counts, origin));
  g_hash_table_insert (self->counts, g_strdup (origin), GUINT_TO_POINTER (count + 1));
  const char *id = dio_row_get_id (row);
  g_hash_table_insert (self->result->origins, g_strdup (id),
                       g_strdup_printf ("%u %s", count, origin));
  g_hash_table_insert (self->contents, g_strdup (id), dio_identity_derive (content, count));
  dio_value_set_member (row, "Shared", dio_value_new_bool (TRUE));
}

/* Its text without its ID, and with these words for its textures. The caller frees it. */
static char *spell_material (const DioValue *material, const DioModelMaterial *from,
                             const GPtrArray *images) {
  g_autoptr (DioValue) copy = dio_value_copy (material);
  dio_value_set_text (copy, "mID", "");
  dio_material_fill (copy, from, (const char *const *) images->pdata);
  return dio_value_to_json (copy);
}

/* Has the nodes link to an ID that nothing here has, and that lending turns into the user's own. */
static void replace_material (Maker *self, guint index) {
  const char **id = &self->writer.materials[index];
  char *own = NULL;
  gpointer name = NULL;
  if (!g_hash_table_steal_extended (self->own_materials, *id, &name, (gpointer *) &own))
    return;
  g_free (name);
  *id = dio_model_writer_claim_id (&self->writer, "Own");
  g_hash_table_insert (self->result->replaced, g_strdup (*id), own);
}

static void add_material (Maker *self, guint index, const GPtrArray *origins,
                          const GPtrArray *contents) {
  const DioModelMaterial *from = &self->held->model->materials[index];
  DioValue *material = dio_model_write_material (&self->writer, index);
  DioValue *row = add_resource (self, material);
  g_autofree char *origin = spell_material (material, from, origins);
  g_autofree char *content = spell_material (material, from, contents);
  self->looks[index] = dio_hash_text (dio_name_is_given (from->name) ? from->name : content, 0);
  /* The two differ if it has any texture. */
  if (g_str_equal (origin, content))
    set_print (row, self->looks[index], dio_hash_text (content, 0));
  else
    share (self, row, origin, content);
  replace_material (self, index);
}

static void add_materials (Maker *self) {
  const DioModel *model = self->held->model;
  g_autoptr (GPtrArray) origins = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) contents = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < model->n_textures; i++) {
    const char *path = model->textures[i].path;
    char *content = path != NULL ? g_filename_display_basename (path)
                                 : g_strdup_printf ("%" G_GUINT64_FORMAT, self->held->pixels[i]);
    char *origin =
        path != NULL ? g_canonicalize_filename (path, NULL) : g_strconcat ("#", content, NULL);
    g_ptr_array_add (contents, content);
    g_ptr_array_add (origins, origin);
    share (self, add_resource (self, dio_model_write_image (&self->writer, i)), origin, content);
  }
  for (guint i = 0; i < model->n_materials; i++)
    add_material (self, i, origins, contents);
}

static guint64 get_look (const Maker *self, guint32 part) {
  const guint32 material = self->held->model->parts[part].material;
  return material != DIO_MODEL_NONE ? self->looks[material] : 0;
}

static void add_resources (Maker *self) {
  const DioModel *model = self->held->model;
  DioValue *file = dio_model_write_file (&self->writer, "File");
  g_autofree char *revision = g_strdup_printf ("%" G_GUINT64_FORMAT, self->held->serial);
  dio_value_set_text (file, "Revision", revision);
  set_print (add_resource (self, file), 0, 0);
  add_materials (self);
  for (guint i = 0; i < model->n_parts; i++)
    set_print (add_resource (self, dio_model_write_mesh (&self->writer, i)), self->held->shapes[i],
               dio_hash_text (model->parts[i].name, get_look (self, i)));
}

static void set_pose (DioValue *row, const DioValue *transform) {
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < 9; i++) {
    const DioValue *vector =
        dio_value_get_member (dio_value_get_member (transform, "Properties"), pose_members[i / 3]);
    const double number = dio_value_get_number (dio_value_get_member (vector, axes[i % 3]));
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append (g_string_append (text, i > 0 ? " " : ""),
                     g_ascii_formatd (digits, sizeof digits, "%.6g", number + 0.0));
  }
  dio_value_set_text (row, "Pose", text->str);
}

static void restore_pose (DioValue *transform, const DioValue *row) {
  g_auto (GStrv) words = g_strsplit (dio_value_get_text (row, "Pose"), " ", 9);
  for (guint i = 0; words[i] != NULL; i++) {
    g_autofree char *path = g_strjoin ("/", "Properties", pose_members[i / 3], axes[i % 3], NULL);
    dio_value_put (transform, path, dio_value_new_float ((float) g_ascii_strtod (words[i], NULL)));
  }
}

/* Takes `entity`, and returns its row. */
static DioValue *add_node (Maker *self, DioValue *entity, const DioModelNode *node) {
  DioValue *row = add_resource (self, entity), *ids = dio_value_new_array ();
  g_hash_table_insert (self->entities, (gpointer) get_id (entity), entity);
  dio_value_set_text (row, "Node", node->name);
  guint index = 0;
  DIO_VALUE_FOREACH (component, dio_value_get_member (entity, "Components")) {
    DioValue *own = add_row (self, component);
    if (index == 0)
      set_pose (row, component);
    else if (index <= node->n_parts)
      set_print (own, self->held->shapes[node->parts[index - 1]],
                 get_look (self, node->parts[index - 1]));
    dio_value_append (ids, dio_value_new_string (get_id (component)));
    index++;
  }
  dio_value_set_member (row, "Components", ids);
  dio_value_set_member (row, "Children", dio_value_copy (dio_value_get_child (entity, "Children")));
  return row;
}

static void add_child (DioValue *parent, const DioValue *child) {
  dio_value_append (dio_value_get_child (parent, "Children"),
                    dio_value_new_string (get_id (child)));
}

static void add_nodes (Maker *self, const DioPieces *old) {
  const DioModel *model = self->held->model;
  g_autoptr (DioValue) entities = dio_model_write_entities (&self->writer);
  DioValue *top = entities->child, *root = NULL;
  DioModelNode node = { .parent = DIO_MODEL_NONE, DIO_POSE_IDENTITY };
  /* The last node that is left at the top of a file stays below the root that it had. */
  const DioPiece *old_root = old->nodes->len > 0 ? old->nodes->pdata[0] : NULL;
  if (old_root != NULL &&
      dio_piece_find_promoted (old_root, model->nodes[0].name, model->nodes[0].n_parts > 0)) {
    node.name = dio_value_get_text (old_root->row, "Node");
    root = dio_model_write_node (&self->writer, &node);
    dio_model_lift_animation (&self->writer, top, root);
  }
  for (guint i = 0; i < model->n_nodes; i++)
    add_node (self, dio_value_detach (entities, entities->child), &model->nodes[i]);
  if (root != NULL) {
    add_child (root, top);
    add_node (self, root, &node);
    top = root;
  }
  dio_value_set_member (g_hash_table_lookup (self->rows->by_id, get_id (top)), "Root",
                        dio_value_new_bool (TRUE));
  self->result->root = g_strdup (get_id (top));
}

/* Takes `row`, and returns the identity as the roster holds it. One that is not given is the same
 * for whoever follows the same change. */
static const char *identify (const Maker *self, DioValue *row, const char *given) {
  DioRoster *roster = self->result->identities;
  g_autofree char *identity = g_strdup (given);
  if (identity == NULL || g_hash_table_contains (roster->by_identity, identity)) {
    guint64 seed = self->seed;
    do {
      g_free (identity);
      identity = dio_identity_derive (dio_row_get_id (row), seed++);
    } while (g_hash_table_contains (roster->by_identity, identity) ||
             g_hash_table_contains (self->revision->before->by_identity, identity));
  }
  dio_roster_add (roster, identity, row);
  return row->string;
}

/* Its ID stays while its node has the same name, however the model numbers equal names. */
static gboolean keeps_id (const DioPiece *piece) {
  const DioPiece *old = dio_piece_get_partner (piece);
  if (old == NULL || (piece->children == NULL && piece->parent == NULL))
    return FALSE;
  return piece->children != NULL
             ? piece->traits[DIO_TRAIT_NAME] == old->traits[DIO_TRAIT_NAME]
             : piece->parent->traits[DIO_TRAIT_NAME] == old->parent->traits[DIO_TRAIT_NAME];
}

/* `old` may be NULL. The caller owns it. */
static DioValue *copy_row (const DioValue *row, const DioPiece *old) {
  DioValue *copy = dio_value_copy (row);
  const double count = old != NULL
                           ? dio_value_get_number (dio_value_get_member (old->row, "Answers")) +
                                 (dio_value_get_member (old->row, "Answer") != NULL)
                           : 0;
  if (count > 0)
    dio_value_set_member (copy, "Answers", dio_value_new_int ((gint64) MIN (count, G_MAXINT)));
  return copy;
}

static void identify_all (Maker *self, const DioPieces *before, const DioPieces *new) {
  DIO_VALUE_FOREACH (row, self->rows->rows) {
    DioPiece *piece = g_hash_table_lookup (new->by_identity, row->string);
    const DioPiece *old = dio_piece_get_partner (piece);
    const char *content = g_hash_table_lookup (self->contents, row->string);
    /* In a roster that was made by hand, a node may have that identity. */
    if (content != NULL && g_hash_table_contains (before->by_identity, content))
      content = NULL;
    const char *identity =
        identify (self, copy_row (row, old), old != NULL ? old->row->string : content);
    if (piece != NULL)
      piece->identity = identity;
    if (piece != NULL && keeps_id (piece))
      g_hash_table_add (self->result->steady, g_strdup (row->string));
  }
}

static const DioValue *get_last_row (const Maker *self, const DioPiece *lost) {
  if (lost->children == NULL && get_last_row (self, lost->parent) == lost->parent->row)
    return lost->row;
  const DioValue *later = self->recalled != NULL
                              ? g_hash_table_lookup (self->recalled->by_identity, lost->row->string)
                              : NULL;
  return later != NULL && dio_rows_have_same_answers (later, lost->row) ? later : lost->row;
}

static DioValue *add_lost_piece (Maker *self, const DioPiece *lost, const char *type_name) {
  DioValue *object =
      dio_model_writer_create (&self->writer, type_name, dio_row_get_name (lost->row), "");
  DioValue *row = dio_value_new_struct ();
  dio_value_set_text (row, "ID", get_id (object));
  dio_row_copy_members (row, get_last_row (self, lost),
                        DIO_NAMES ("Node", "Pose", "Print", "Answers"));
  identify (self, row, lost->row->string);
  g_hash_table_add (self->result->steady, g_strdup (get_id (object)));
  return object;
}

static void add_stand_in (Maker *self, const DioPiece *lost) {
  const DioRoster *roster = self->result->identities;
  DioValue *entity = add_lost_piece (self, lost, DIO_ENTITY_TYPE);
  DIO_POINTER_FOREACH (const DioPiece, piece, lost->components) {
    const DioType *type = dio_type_find (dio_value_get_text (piece->row, "Kind"));
    if (type == NULL || type->role != DIO_ROLE_COMPONENT)
      continue;
    DioValue *component = add_lost_piece (self, piece, type->name);
    if (dio_type_is_a (type, DIO_TRANSFORM_TYPE))
      restore_pose (component, get_last_row (self, lost));
    dio_value_append (dio_value_get_child (entity, "Components"), component);
  }
  DioValue *doubt = dio_value_new_array ();
  DIO_POINTER_FOREACH (const DioPiece, candidate, lost->candidates)
    dio_value_append (doubt, dio_value_new_string (candidate->identity));
  dio_value_set_member (g_hash_table_lookup (roster->by_id, get_id (entity)), "Doubt", doubt);
  dio_value_append (self->objects, entity);
  g_hash_table_insert (self->entities, (gpointer) get_id (entity), entity);
  const DioValue *parent = g_hash_table_lookup (roster->by_identity, lost->parent->row->string);
  add_child (g_hash_table_lookup (self->entities, dio_row_get_id (parent)), entity);
  self->result->has_new_doubts |= !lost->is_stand_in;
}

static void list_children (const Maker *self) {
  const DioRoster *roster = self->result->identities;
  DIO_TABLE_FOREACH (id, entity, self->entities) {
    g_autoptr (GPtrArray) children = dio_row_list (entity, "Children");
    DioValue *row = g_hash_table_lookup (roster->by_id, id);
    if (children->len == 0)
      continue;
    dio_row_set_list (row, "Children", children);
    for (guint i = 0; i < children->len; i++)
      children->pdata[i] =
          ((const DioValue *) g_hash_table_lookup (roster->by_id, children->pdata[i]))->string;
    dio_row_set_list (row, "ChildIdentities", children);
  }
}

/* Without its path, so that no project is looked for around the model. */
static DioDocument *read_objects (const DioValue *whole, const char *path, GError **error) {
  char *json = dio_value_to_json (whole);
  g_autoptr (GBytes) text = g_bytes_new_take (json, strlen (json));
  /* Reading that is cut short would leave a document that can only be freed. */
  DioProgress *progress = dio_progress_get_current ();
  dio_progress_set_current (NULL);
  DioDocument *document = dio_document_read_alone (text, NULL, error);
  dio_progress_set_current (progress);
  if (document != NULL)
    document->path = g_strdup (path);
  return document;
}

/* Another file that imports the model goes its own way, but a copy of this import does not. */
static guint64 choose_seed (const DioObject *library, const DioPieces *old) {
  if (old->nodes->len > 0)
    return dio_hash_text (((const DioPiece *) old->nodes->pdata[0])->row->string, 0);
  const char *path = library->document->path;
  g_autofree char *user = g_path_get_basename (path != NULL ? path : "");
  return dio_hash_text (dio_library_get_path (library), dio_hash_text (user, 0));
}

DioShelved *dio_shelved_spell_model (const DioShelved *file, const DioRevision *revision) {
  const DioModel *model = file->model->model;
  const DioShelved start = { g_strdup (file->path),
                             .identities = dio_roster_new (),
                             .model = g_object_ref (file->model),
                             .origins = dio_id_map_new (),
                             .replaced = dio_id_map_new (),
                             .steady =
                                 g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_autofree char *folder = dio_path_find_folder (file->path);
  g_autoptr (DioValue) whole = dio_value_new_struct ();
  g_autoptr (GHashTable) entities = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (DioRoster) rows = dio_roster_new ();
  g_autoptr (GHashTable) contents = dio_id_map_new ();
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint64 *looks = g_new (guint64, model->n_materials);
  g_autoptr (DioRoster) recalled = dio_library_recall (revision->library);
  g_autoptr (GHashTable) own_materials = dio_library_read_own_materials (revision->library);
  Maker self = { file->model,
                 revision,
                 g_memdup2 (&start, sizeof start),
                 dio_model_writer_new (model, folder, NULL, NULL),
                 cJSON_AddArrayToObject (whole, "Objects"),
                 entities,
                 rows,
                 contents,
                 counts,
                 looks,
                 recalled,
                 own_materials };
  g_auto (DioPieces) old = dio_pieces_read (revision->before);
  self.seed = choose_seed (revision->library, &old);
  add_resources (&self);
  add_nodes (&self, &old);
  DIO_TABLE_FOREACH (name, id, own_materials)
    dio_problems_add (revision->library->document->borrowing->problems, DIO_SEVERITY_WARNING,
                      DIO_PROBLEM_OTHER, revision->library, DIO_OWN_MATERIALS_MEMBER,
                      _ ("the model has no “%s” for “%s” to replace"), (char *) name, (char *) id);

  g_auto (DioPieces) new = dio_pieces_read (rows);
  if (recalled != NULL)
    dio_pieces_match_through (&old, recalled, rows, &new);
  dio_pieces_match (&old, &new, revision->library->document);
  identify_all (&self, &old, &new);
  DIO_POINTER_FOREACH (const DioPiece, node, old.nodes)
    if (node->candidates != NULL)
      add_stand_in (&self, node);
  list_children (&self);
  dio_roster_add_moves (self.result->identities, revision->before);
  dio_roster_add_model_moves (self.result->identities, &old, &new);

  g_autoptr (GError) error = NULL;
  self.result->document = read_objects (whole, file->path, &error);
  self.result->trouble = error != NULL ? g_strdup (error->message) : NULL;
  dio_model_writer_clear (&self.writer);
  return self.result;
}
