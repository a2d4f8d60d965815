#include "commands/search.h"

#include <string.h>

struct DioSearch {
  GPtrArray *words; /* Case-folded. */
};

DioSearch *dio_search_new (const char *text) {
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_auto (GStrv) parts = g_strsplit_set (folded, " \t", -1);
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  for (char **part = parts; *part != NULL; part++)
    if (**part != '\0')
      g_ptr_array_add (words, g_strdup (*part));
  if (words->len == 0)
    return NULL;
  DioSearch *search = g_new (DioSearch, 1);
  search->words = g_steal_pointer (&words);
  return search;
}

void dio_search_free (DioSearch *search) {
  g_ptr_array_unref (search->words);
  g_free (search);
}

static gboolean contains (const char *text, const char *word) {
  /* Nearly every ID is ASCII, and 100,000 of them are searched with each key. */
  const char *at = text;
  for (; *at != '\0' && (guchar) *at < 0x80; at++) {
    gsize length = 0;
    while (word[length] != '\0' &&
           at[length] + (g_ascii_isupper (at[length]) ? 'a' - 'A' : 0) == word[length])
      length++;
    if (word[length] == '\0')
      return TRUE;
  }
  if (*at == '\0')
    return FALSE;
  g_autofree char *folded = g_utf8_casefold (text, -1);
  return strstr (folded, word) != NULL;
}

gboolean dio_search_matches (const DioSearch *search, const char *const *texts) {
  for (guint i = 0; search != NULL && i < search->words->len; i++) {
    const char *const *text = texts;
    while (*text != NULL && !contains (*text, search->words->pdata[i]))
      text++;
    if (*text == NULL)
      return FALSE;
  }
  return TRUE;
}

gboolean dio_search_has (const DioSearch *search, const char *part) {
  for (guint i = 0; search != NULL && i < search->words->len; i++)
    if (strstr (search->words->pdata[i], part) != NULL)
      return TRUE;
  return FALSE;
}

gboolean dio_search_equal (const DioSearch *a, const DioSearch *b) {
  if (a == NULL || b == NULL || a->words->len != b->words->len)
    return a == b;
  for (guint i = 0; i < a->words->len; i++)
    if (!g_str_equal (a->words->pdata[i], b->words->pdata[i]))
      return FALSE;
  return TRUE;
}
