/* The IDs that nobody typed: a name, a number where the name is taken, and a tag. */
#include "document/document-private.h"
#include "types/value-private.h"

/* Consonants and digits take turns, so that a tag spells no word and is no date or color. */
static const char tag_letters[] = "bcdfghjkmnpqrstvwxyz";
#define N_TAG_LETTERS (sizeof tag_letters - 1)

static gboolean starts_with_tag (const char *text) {
  if (*text != '_')
    return FALSE;
  for (guint i = 1; i < DIO_TAG_LENGTH; i++)
    if (i % 2 == 0 ? !g_ascii_isdigit (text[i]) : !memchr (tag_letters, text[i], N_TAG_LETTERS))
      return FALSE;
  return TRUE;
}

const char *dio_id_find_tag (const char *id) {
  const char *mark = strrchr (id, '_');
  return mark != NULL && mark > id && starts_with_tag (mark) && mark[DIO_TAG_LENGTH] == '\0'
             ? mark
             : id + strlen (id);
}

const char *dio_id_find_suffix (const char *id) {
  const char *mark = strrchr (id, '_');
  const gsize length = mark != NULL ? strspn (mark + 1, "0123456789abcdef-") : 0;
  return length >= 8 && mark[1 + length] == '\0' ? mark : NULL;
}

char *dio_id_get_stem (const char *id) {
  const char *end = dio_id_find_suffix (id);
  end = end != NULL ? end : dio_id_find_tag (id);
  while (end > id && g_ascii_isdigit (end[-1]))
    end--;
  return g_strndup (id, end - id);
}

static void choose_tag (DioDocument *document, guint64 number) {
  document->tag[0] = '_';
  for (guint i = 1; i < DIO_TAG_LENGTH; i++) {
    const guint base = i % 2 == 0 ? 10 : N_TAG_LETTERS;
    document->tag[i] = (i % 2 == 0 ? "0123456789" : tag_letters)[number % base];
    number /= base;
  }
}

void dio_document_seed_ids (DioDocument *document, const char *seed) {
  choose_tag (document, dio_hash_text (seed, 0) >> 16);
}

const char *dio_document_get_tag (DioDocument *document) {
  if (document->tag[0] == '\0')
    choose_tag (document, g_random_int ());
  return document->tag;
}

void dio_document_forget_tag (DioDocument *document) {
  document->tag[0] = '\0';
  document->n_shared_indices = document->n_indices;
  g_clear_pointer (&document->tagged_names, g_hash_table_unref);
}

/* Listed once for each tag, so that numbers go on where those with earlier tags ended. */
static GHashTable *get_tagged_names (DioDocument *document) {
  if (document->tagged_names != NULL)
    return document->tagged_names;
  document->tagged_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    const char *id = dio_object_get_id (objects->pdata[i]), *tag = dio_id_find_tag (id);
    if (*tag != '\0')
      g_hash_table_add (document->tagged_names, g_strndup (id, tag - id));
  }
  return document->tagged_names;
}

char *dio_id_increment (const char *id) {
  const char *tag = dio_id_find_tag (id);
  gsize length = tag - id;
  for (guint n_digits = 0; n_digits < 18 && length > 0 && g_ascii_isdigit (id[length - 1]);
       n_digits++)
    length--;
  const guint64 number = MAX (g_ascii_strtoull (id + length, NULL, 10), 1) + 1;
  return g_strdup_printf ("%.*s%" G_GUINT64_FORMAT "%s", (int) length, id, number, tag);
}

/* A stem is often an ID with a word after it. */
static char *drop_tags (const char *stem) {
  GString *name = g_string_new (NULL);
  while (*stem != '\0')
    if (starts_with_tag (stem))
      stem += DIO_TAG_LENGTH;
    else
      g_string_append_c (name, *stem++);
  return g_string_free (name, FALSE);
}

char *dio_document_suggest_id (DioDocument *document, const char *stem) {
  g_autofree char *name = drop_tags (stem);
  for (;;) {
    g_autofree char *id = g_strconcat (name, dio_document_get_tag (document), NULL);
    if (*name != '\0' && dio_document_find (document, name) == NULL &&
        dio_document_find (document, id) == NULL &&
        /* A broken reference must not come to reach a stranger. */
        dio_document_get_referrers (document, id, DIO_REFERRER_ENTRY) == NULL &&
        !g_hash_table_contains (get_tagged_names (document), name))
      return g_steal_pointer (&id);
    g_autofree char *taken = name;
    name = dio_id_increment (taken);
  }
}
