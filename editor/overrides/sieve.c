#include "overrides/sieve.h"

#include "commands/search.h"
#include "edits/levels-internal.h"
#include "overrides/wording.h"
#include "widgets/widgets.h"

#define SLICE_MICROSECONDS 8000

struct DioSieve {
  DioDocument *document;
  DioSearch *search;
  GPtrArray *all;   /* Borrowed from the document, and NULL once that has changed. */
  GPtrArray *texts; /* Of the first so many of `all`. */
  GStringChunk *chunk;
  GHashTable *fields;
  gboolean hides_placements;
  guint n_sifted;
  GPtrArray *found, *found_before; /* Referenced. The second is NULL unless it is still shown. */
};

static GPtrArray *new_objects (void) {
  return g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
}

DioSieve *dio_sieve_new (DioDocument *document) {
  DioSieve *self = g_new (DioSieve, 1);
  *self = (DioSieve){ document, .texts = g_ptr_array_new (), .chunk = g_string_chunk_new (1 << 16),
                      .fields = dio_field_cache_new (), .found = new_objects () };
  return self;
}

void dio_sieve_free (DioSieve *self) {
  g_clear_pointer (&self->search, dio_search_free);
  g_clear_pointer (&self->all, g_ptr_array_unref);
  g_clear_pointer (&self->found_before, g_ptr_array_unref);
  g_ptr_array_unref (self->found);
  g_ptr_array_unref (self->texts);
  g_string_chunk_free (self->chunk);
  g_hash_table_unref (self->fields);
  g_free (self);
}

static void start_over (DioSieve *self) {
  g_ptr_array_set_size (self->found, 0);
  self->n_sifted = 0;
}

void dio_sieve_follow_edit (DioSieve *self) {
  g_clear_pointer (&self->all, g_ptr_array_unref);
  g_ptr_array_set_size (self->texts, 0);
  g_string_chunk_clear (self->chunk);
  g_hash_table_remove_all (self->fields);
  if (self->found_before == NULL) {
    self->found_before = self->found;
    self->found = new_objects ();
  }
  start_over (self);
}

void dio_sieve_set_search (DioSieve *self, const char *text, gboolean with_placements) {
  self->hides_placements = !with_placements;
  g_clear_pointer (&self->search, dio_search_free);
  self->search = dio_search_new (text);
  g_clear_pointer (&self->found_before, g_ptr_array_unref);
  start_over (self);
}

static const char *describe (DioSieve *self, const DioObject *value_object) {
  g_autoptr (DioOverride) override = dio_override_new (value_object);
  if (override == NULL)
    return "";
  g_autofree char *target = dio_override_describe_target (override);
  g_autofree char *property = dio_override_describe_property (override, self->fields);
  g_autofree char *value = dio_override_describe_value (override);
  /* A path is found as it is shown, and as the file has it. */
  g_autofree char *shown = dio_hide_tags (target);
  g_autofree char *text = g_strjoin (" ", target, property, override->property, value,
                                     g_str_equal (shown, target) ? NULL : shown, NULL);
  return g_string_chunk_insert (self->chunk, text);
}

static gboolean is_found (DioSieve *self, guint index) {
  if (index == self->texts->len)
    g_ptr_array_add (self->texts, (gpointer) describe (self, self->all->pdata[index]));
  return dio_search_matches (self->search, DIO_NAMES (self->texts->pdata[index]));
}

static gboolean is_placement (const DioObject *value_object) {
  g_autoptr (DioOverride) override = dio_override_new (value_object);
  return override != NULL && dio_override_is_placement (override);
}

gboolean dio_sieve_advance (DioSieve *self) {
  if (self->all == NULL)
    self->all = dio_document_list_override_values (self->document);
  const gint64 deadline = g_get_monotonic_time () + SLICE_MICROSECONDS;
  for (; self->n_sifted < self->all->len; self->n_sifted++) {
    if ((self->search != NULL || self->hides_placements) && g_get_monotonic_time () > deadline)
      return TRUE;
    if ((self->search == NULL || is_found (self, self->n_sifted)) &&
        !(self->hides_placements && is_placement (self->all->pdata[self->n_sifted])))
      g_ptr_array_add (self->found, dio_object_ref (self->all->pdata[self->n_sifted]));
  }
  g_clear_pointer (&self->found_before, g_ptr_array_unref);
  return FALSE;
}

const GPtrArray *dio_sieve_get_found (const DioSieve *self) {
  return self->found_before != NULL ? self->found_before : self->found;
}

guint dio_sieve_count_all (const DioSieve *self) {
  return self->all != NULL ? self->all->len : 0;
}
