#include "assets/node-keys-internal.h"

GStrv dio_model_list_node_keys (const DioModel *model) {
  GStrv keys = g_new0 (char *, model->n_nodes + 1);
  /* For each key that is taken, the last number that was tried after it. */
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_insert (taken, DIO_LOWERED_ROOT_KEY, GUINT_TO_POINTER (1));
  for (guint i = 0; i < model->n_nodes; i++) {
    const char *name = i > 0 ? model->nodes[i].name : "";
    guint number = GPOINTER_TO_UINT (g_hash_table_lookup (taken, name));
    keys[i] = g_strdup (name);
    while (g_hash_table_contains (taken, keys[i])) {
      g_free (keys[i]);
      keys[i] = g_strdup_printf ("%s#%u", name, ++number);
    }
    if (number > 0)
      g_hash_table_insert (taken, (gpointer) name, GUINT_TO_POINTER (number));
    g_hash_table_insert (taken, keys[i], GUINT_TO_POINTER (1));
  }
  return keys;
}
