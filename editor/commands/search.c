#include "commands/search.h"

#include <string.h>

struct DioSearch {
  GStrv words; /* Case-folded. */
};

DioSearch *dio_search_new (const char *text) {
  g_autofree char *folded = g_strstrip (g_utf8_casefold (text, -1));
  if (*folded == '\0')
    return NULL;
  DioSearch *search = g_new (DioSearch, 1);
  search->words = g_regex_split_simple ("[ \t]+", folded, 0, 0);
  return search;
}

void dio_search_free (DioSearch *search) {
  g_strfreev (search->words);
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
  for (guint i = 0; search != NULL && search->words[i] != NULL; i++) {
    const char *const *text = texts;
    while (*text != NULL && !contains (*text, search->words[i]))
      text++;
    if (*text == NULL)
      return FALSE;
  }
  return TRUE;
}

gboolean dio_search_has (const DioSearch *search, const char *part) {
  for (guint i = 0; search != NULL && search->words[i] != NULL; i++)
    if (strstr (search->words[i], part) != NULL)
      return TRUE;
  return FALSE;
}

gboolean dio_search_equal (const DioSearch *a, const DioSearch *b) {
  if (a == NULL || b == NULL)
    return a == b;
  return g_strv_equal ((const char *const *) a->words, (const char *const *) b->words);
}
