/* Reads a model's roster as a tree, with hashes of all that its pieces are told apart by. */
#include "libraries/models-private.h"

/* Deeper than any model, with its stand-ins. Only a roster that was made by hand is cut off. */
#define DEEPEST (4 * DIO_MAX_MODEL_DEPTH)

static guint64 hash (const char *text) {
  return *text != '\0' ? dio_hash_text (text, 0) | 1 : 0;
}

static void free_piece (gpointer data) {
  DioPiece *piece = data;
  g_clear_pointer (&piece->children, g_ptr_array_unref);
  g_clear_pointer (&piece->components, g_ptr_array_unref);
  g_clear_pointer (&piece->candidates, g_ptr_array_unref);
  g_free (piece);
}

/* NULL if there is no such row, or it is a piece already. */
static DioPiece *add (DioPieces *self, const DioValue *row, DioPiece *parent) {
  if (row == NULL || g_hash_table_contains (self->by_identity, row->string))
    return NULL;
  DioPiece *piece = g_memdup2 (&(DioPiece){ row, .parent = parent }, sizeof *piece);
  char *rest = NULL;
  piece->traits[DIO_TRAIT_KIND] = hash (dio_value_get_text (row, "Kind"));
  piece->traits[DIO_TRAIT_SHAPE] = g_ascii_strtoull (dio_value_get_text (row, "Print"), &rest, 16);
  piece->traits[DIO_TRAIT_LOOK] = g_ascii_strtoull (rest, NULL, 16);
  g_ptr_array_add (self->all, piece);
  g_hash_table_insert (self->by_identity, row->string, piece);
  return piece;
}

static void fill_node (DioPieces *self, const DioRoster *roster, DioPiece *node, guint depth) {
  node->traits[DIO_TRAIT_NAME] = hash (dio_value_get_text (node->row, "Node"));
  node->traits[DIO_TRAIT_POSE] = hash (dio_value_get_text (node->row, "Pose"));
  node->is_stand_in = dio_value_get_member (node->row, "Doubt") != NULL;
  node->components = g_ptr_array_new ();
  node->children = g_ptr_array_new ();
  g_ptr_array_add (self->nodes, node);
  g_autoptr (GPtrArray) components = dio_row_list (node->row, "Components");
  DIO_POINTER_FOREACH (const char, id, components) {
    DioPiece *component = add (self, g_hash_table_lookup (roster->by_id, id), node);
    if (component == NULL)
      continue;
    g_ptr_array_add (node->components, component);
    node->traits[DIO_TRAIT_SHAPE] += component->traits[DIO_TRAIT_SHAPE];
  }
  g_autoptr (GPtrArray) children = dio_row_list (node->row, "Children");
  DIO_POINTER_FOREACH (const char, id, children) {
    DioPiece *child =
        depth < DEEPEST ? add (self, g_hash_table_lookup (roster->by_id, id), node) : NULL;
    if (child == NULL)
      continue;
    g_ptr_array_add (node->children, child);
    fill_node (self, roster, child, depth + 1);
    const guint64 name = child->traits[DIO_TRAIT_NAME];
    if (child->is_stand_in)
      continue;
    node->traits[DIO_TRAIT_CHILDREN] += name != 0 ? name : child->traits[DIO_TRAIT_SHAPE];
    node->traits[DIO_TRAIT_BUILD] += dio_hash_number (
        child->traits[DIO_TRAIT_SHAPE],
        dio_hash_number (child->traits[DIO_TRAIT_POSE], child->traits[DIO_TRAIT_BUILD]));
  }
}

DioPieces dio_pieces_read (const DioRoster *roster) {
  DioPieces self = { g_ptr_array_new_with_free_func (free_piece), g_ptr_array_new (),
                     g_ptr_array_new (), g_hash_table_new (g_str_hash, g_str_equal) };
  DIO_VALUE_FOREACH (row, roster->rows)
    if (self.nodes->len == 0 && dio_value_says (row, "Root"))
      fill_node (&self, roster, add (&self, row, NULL), 0);
  DIO_VALUE_FOREACH (row, roster->rows) {
    DioPiece *resource =
        dio_value_get_member (row, "Print") != NULL ? add (&self, row, NULL) : NULL;
    if (resource != NULL)
      g_ptr_array_add (self.resources, resource);
  }
  return self;
}

void dio_pieces_clear (DioPieces *pieces) {
  g_hash_table_unref (pieces->by_identity);
  g_ptr_array_unref (pieces->resources);
  g_ptr_array_unref (pieces->nodes);
  g_ptr_array_unref (pieces->all);
}

DioPiece *dio_piece_find_promoted (const DioPiece *root, const char *name, gboolean shows) {
  if (root->traits[DIO_TRAIT_SHAPE] != 0 || *name == '\0' ||
      (root->traits[DIO_TRAIT_NAME] == hash (name) && !shows))
    return NULL;
  DIO_POINTER_FOREACH (DioPiece, child, root->children)
    if (child->traits[DIO_TRAIT_NAME] == hash (name) && !child->is_stand_in)
      return child;
  return NULL;
}
