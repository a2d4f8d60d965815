#include "types/data-private.h"

#include "types/value-private.h"

#include <string.h>

#define ALIGNED(size) (((size) + 7) & ~(gsize) 7)
#define SMALLEST_BLOCK 64

/* The last in the list is a part of the data's own allocation. */
struct DioDataBlock {
  DioDataBlock *next;
  gsize size, used;
  char bytes[];
};

DioData *dio_data_new (DioArena *arena, const DioType *type, gsize room) {
  const gsize size = sizeof (DioData) + (type != NULL ? ALIGNED (type->properties_size) : 0);
  DioData *data = dio_arena_allocate (arena, size + sizeof (DioDataBlock) + room);
  data->blocks = (DioDataBlock *) ((char *) data + size);
  data->blocks->size = room;
  data->n_users = 1;
  data->type = type;
  data->properties = type != NULL ? data + 1 : NULL;
  return data;
}

void *dio_data_allocate (DioData *data, gsize size) {
  size = ALIGNED (size);
  DioDataBlock *block = data->blocks;
  if (block->size - block->used < size) {
    const gsize room =
        MAX (size, CLAMP (block->next != NULL ? block->size * 2 : 0, SMALLEST_BLOCK, 65536));
    block = g_malloc0 (sizeof *block + room);
    block->next = data->blocks;
    block->size = room;
    data->blocks = block;
  }
  block->used += size;
  return block->bytes + block->used - size;
}

gsize dio_data_count_allocated (const DioData *data) {
  gsize used = 0;
  for (const DioDataBlock *block = data->blocks; block != NULL; block = block->next)
    used += block->used;
  return used;
}

const char *dio_data_keep_text (DioData *data, const char *text) {
  const gsize size = strlen (text) + 1;
  return memcpy (dio_data_allocate (data, size), text, size);
}

DioData *dio_data_ref (const DioData *data) {
  DioData *shared = (DioData *) data;
  shared->n_users++;
  return shared;
}

void dio_data_unref (DioData *data) {
  if (--data->n_users > 0)
    return;
  for (guint i = 0; i < data->n_embedded; i++)
    dio_data_unref (data->embedded[i].data);
  g_slist_free_full (data->values, (GDestroyNotify) dio_value_free);
  while (data->blocks->next != NULL) {
    DioDataBlock *next = data->blocks->next;
    g_free (data->blocks);
    data->blocks = next;
  }
  dio_arena_release (data);
}

const DioType *dio_data_get_type (const DioData *data) {
  return data != NULL ? data->type : NULL;
}

const char *dio_data_get_type_name (const DioData *data) {
  return data != NULL ? data->type_name : "";
}

const void *dio_data_get_properties (const DioData *data) {
  return data != NULL ? data->properties : NULL;
}

static void visit_references (const DioData *data, const char *prefix, DioReferenceFunc func,
                              gpointer user_data) {
  for (guint i = 0; i < data->n_references; i++) {
    const DioReference *reference = &data->references[i];
    g_autofree char *path =
        *prefix != '\0' ? dio_property_path_join (prefix, reference->path) : NULL;
    func (data, reference, path != NULL ? path : reference->path, user_data);
  }
  for (guint i = 0; i < data->n_embedded; i++) {
    const DioEmbedding *inner = &data->embedded[i];
    if (inner->data->n_references + inner->data->n_embedded == 0)
      continue;
    g_autofree char *path = dio_property_path_join (prefix, inner->path);
    visit_references (inner->data, path, func, user_data);
  }
}

void dio_data_foreach_reference (const DioData *data, DioReferenceFunc func, gpointer user_data) {
  visit_references (data, "", func, user_data);
}

static void collect_faults (const DioData *data, guint kinds, GPtrArray *faults) {
  for (guint i = 0; i < data->n_faults; i++)
    if ((kinds & 1U << data->faults[i].kind) != 0)
      g_ptr_array_add (faults, (gpointer) &data->faults[i]);
  for (guint i = 0; i < data->n_embedded; i++)
    collect_faults (data->embedded[i].data, kinds, faults);
}

GPtrArray *dio_data_list_faults (const DioData *data, guint kinds) {
  GPtrArray *faults = g_ptr_array_new ();
  collect_faults (data, kinds, faults);
  return faults;
}

gboolean dio_data_has_reference (const DioData *data, const char *text) {
  for (guint i = 0; i < data->n_references; i++)
    if (g_str_equal (data->references[i].text, text))
      return TRUE;
  return FALSE;
}

gboolean dio_data_references_equal (const DioData *a, const DioData *b) {
  for (guint i = 0; i < MIN (a->n_references, b->n_references); i++)
    if (!g_str_equal (a->references[i].text, b->references[i].text) ||
        !g_str_equal (a->references[i].path, b->references[i].path))
      return FALSE;
  return a->n_references == b->n_references;
}
