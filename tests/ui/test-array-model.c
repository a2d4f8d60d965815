/* The model behind the choosers and the panels below the viewport. */
#include "widgets/array-model.h"

typedef struct {
  DioArrayModel *model;
  GPtrArray *items; /* As someone knows them who only listens. */
  GPtrArray *texts; /* What each stood for when it was reported. */
  guint n_reported; /* Items that came or went. */
} Mirror;

static void items_changed_cb (GListModel *model, guint position, guint removed, guint added,
                              Mirror *mirror) {
  g_ptr_array_remove_range (mirror->items, position, removed);
  g_ptr_array_remove_range (mirror->texts, position, removed);
  for (guint i = position; i < position + added; i++) {
    DioArrayItem *item = g_list_model_get_item (model, i);
    g_ptr_array_insert (mirror->items, (int) i, item);
    g_ptr_array_insert (mirror->texts, (int) i, g_strdup (dio_array_item_get (item)));
  }
  g_assert_cmpuint (mirror->items->len, ==, g_list_model_get_n_items (model));
  mirror->n_reported += removed + added;
}

static void set_up (Mirror *mirror, gconstpointer data) {
  *mirror = (Mirror){ g_object_new (DIO_TYPE_ARRAY_MODEL, NULL),
                      g_ptr_array_new_with_free_func (g_object_unref),
                      g_ptr_array_new_with_free_func (g_free) };
  g_signal_connect (mirror->model, "items-changed", G_CALLBACK (items_changed_cb), mirror);
}

static void tear_down (Mirror *mirror, gconstpointer data) {
  g_object_unref (mirror->model);
  g_ptr_array_unref (mirror->items);
  g_ptr_array_unref (mirror->texts);
}

/* Lists each letter as a new string, and returns how many items came or went. */
static guint set (Mirror *mirror, const char *letters) {
  g_autoptr (GPtrArray) elements = g_ptr_array_new_with_free_func (g_free);
  for (const char *letter = letters; *letter != '\0'; letter++)
    g_ptr_array_add (elements, g_strndup (letter, 1));
  mirror->n_reported = 0;
  dio_array_model_set (mirror->model, elements, g_str_equal);
  g_assert_cmpuint (mirror->items->len, ==, elements->len);
  for (guint i = 0; i < elements->len; i++) {
    g_autoptr (DioArrayItem) item = g_list_model_get_item (G_LIST_MODEL (mirror->model), i);
    g_assert_true (item == mirror->items->pdata[i]);
    g_assert_true (dio_array_item_get (item) == elements->pdata[i]);
    g_assert_cmpstr (mirror->texts->pdata[i], ==, elements->pdata[i]);
  }
  return mirror->n_reported;
}

static void test_random_edits (Mirror *mirror, gconstpointer data) {
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) letters = g_string_new (NULL);
  for (guint step = 0; step < 1000; step++) {
    for (int i = g_rand_int_range (random, 0, 16); i > 0; i--) {
      const int length = (int) letters->len, at = g_rand_int_range (random, 0, length + 1);
      const int count = g_rand_int_range (random, 0, step % 50 == 0 ? 600 : 3);
      if (g_rand_boolean (random))
        g_string_erase (letters, at, MIN (count, length - at));
      else
        for (int j = 0; j < count; j++)
          g_string_insert_c (letters, at, (char) g_rand_int_range (random, 'a', 'z'));
    }
    set (mirror, letters->str);
  }
}

static void test_narrow_reports (Mirror *mirror, gconstpointer data) {
  g_assert_cmpuint (set (mirror, "abcdefgh"), ==, 8);
  g_assert_cmpuint (set (mirror, "abcdefgh"), ==, 0);
  g_assert_cmpuint (set (mirror, "abcXefgh"), ==, 2);
  g_assert_cmpuint (set (mirror, "acXefh"), ==, 2);
  g_autoptr (DioArrayItem) first = g_object_ref (mirror->items->pdata[0]);
  /* As in a full log. */
  g_assert_cmpuint (set (mirror, "Xefhij"), ==, 4);
  g_assert_null (dio_array_item_get (first));
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/array/random-edits", Mirror, NULL, set_up, test_random_edits, tear_down);
  g_test_add ("/array/narrow-reports", Mirror, NULL, set_up, test_narrow_reports, tear_down);
  return g_test_run ();
}
