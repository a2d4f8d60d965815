/* Tells a model's new hierarchy as the moves that lead there from the old one. A node's identity is
 * also that of the child which it is. */
#include "libraries/models-private.h"

/* The identities from below the root down to a node, by the parents as they are so far. */
static GPtrArray *list_way (GHashTable *parents, const char *identity) {
  GPtrArray *way = g_ptr_array_new ();
  for (; g_hash_table_contains (parents, identity);
       identity = g_hash_table_lookup (parents, identity))
    g_ptr_array_insert (way, 0, (gpointer) identity);
  g_ptr_array_add (way, NULL);
  return way;
}

static void move (DioRoster *roster, GHashTable *parents, const char *identity,
                  const char *parent) {
  g_autoptr (GPtrArray) before = list_way (parents, identity);
  g_hash_table_insert (parents, (gpointer) identity, (gpointer) parent);
  g_autoptr (GPtrArray) after = list_way (parents, identity);
  guint same = 0;
  while (g_str_equal (before->pdata[same], after->pdata[same]))
    same++;
  g_autofree char *from = g_strjoinv ("/", (char **) before->pdata + same);
  g_autofree char *to = g_strjoinv ("/", (char **) after->pdata + same);
  g_autoptr (DioValue) value = dio_value_new_struct ();
  dio_value_set_text (value, "From", from);
  dio_value_set_text (value, "To", to);
  g_autofree char *own =
      dio_identity_derive (to, dio_hash_text (from, g_hash_table_size (roster->known_moves)));
  dio_roster_add_move (roster, own, value);
}

static void settle (DioRoster *roster, GHashTable *parents, const DioPiece *piece) {
  const char *old = g_hash_table_lookup (parents, piece->identity), *new = piece->parent->identity;
  if (old == NULL)
    g_hash_table_insert (parents, (gpointer) piece->identity, (gpointer) new);
  else if (!g_str_equal (old, new))
    move (roster, parents, piece->identity, new);
}

void dio_roster_add_model_moves (DioRoster *roster, const DioPieces *old, const DioPieces *new) {
  g_autoptr (GHashTable) parents = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (const DioPiece, piece, old->all)
    if (piece->parent != NULL)
      g_hash_table_insert (parents, piece->row->string, piece->parent->row->string);
  /* From the top, so that a new parent is in its place before anything moves into it. */
  DIO_POINTER_FOREACH (const DioPiece, node, new->nodes) {
    if (node->parent != NULL)
      settle (roster, parents, node);
    DIO_POINTER_FOREACH (const DioPiece, component, node->components)
      settle (roster, parents, component);
  }
}
