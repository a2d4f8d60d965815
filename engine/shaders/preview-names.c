#include "shaders/preview-names-private.h"

#include "document/borrowed-private.h"
#include "document/shifts-private.h"
#include "edits/operation-internal.h"
#include "structure/trail-internal.h"
#include "types/value-private.h"

/* A name is any string, or the key of a member this deep. */
#define KEY_DEPTH 2

typedef struct {
  DioTrail *trail;
  DioObject *scene; /* Referenced. NULL for an ID. */
} Name;

struct DioPreviewNames {
  DioDocument *document;
  GHashTable *names;   /* By text. */
  GHashTable *unsaved; /* From a text to what it is in the saved file. */
  /* Of the document, when they were last followed. */
  guint n_changes;
  const DioMoment *moment;
};

static void free_name (gpointer data) {
  Name *name = data;
  dio_trail_free (name->trail);
  g_clear_pointer (&name->scene, dio_object_unref);
  g_free (name);
}

static GHashTable *new_map (void) {
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

DioPreviewNames *dio_preview_names_new (DioDocument *document) {
  const DioPreviewNames self = { document,
                                 g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_name),
                                 new_map () };
  return g_memdup2 (&self, sizeof self);
}

void dio_preview_names_free (DioPreviewNames *self) {
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->unsaved);
  g_free (self);
}

/* Returns whether the text names something. */
static gboolean watch (DioPreviewNames *self, const char *text) {
  if (g_hash_table_contains (self->names, text))
    return TRUE;
  DioObject *object = *text != '\0' ? dio_document_find (self->document, text) : NULL;
  g_autoptr (DioPlace) place = NULL;
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (self->document);
  for (guint i = 0; *text == '/' && object == NULL && i < scenes->len; i++)
    if ((place = dio_place_parse (scenes->pdata[i], text, &object, NULL)) == NULL)
      object = NULL;
  if (object == NULL)
    return FALSE;
  const Name name = { dio_trail_new (self->document, object, place),
                      place != NULL ? dio_object_ref (dio_place_get_root (place)) : NULL };
  g_hash_table_insert (self->names, g_strdup (text), g_memdup2 (&name, sizeof name));
  return TRUE;
}

static void watch_all (DioPreviewNames *self, const DioValue *value, guint depth) {
  if (depth == KEY_DEPTH && dio_value_get_key (value) != NULL)
    watch (self, dio_value_get_key (value));
  if (dio_value_get_string (value) != NULL)
    watch (self, dio_value_get_string (value));
  DIO_VALUE_FOREACH (item, value)
    watch_all (self, item, depth + 1);
}

void dio_preview_names_watch (DioPreviewNames *self, const DioValue *settings) {
  watch_all (self, settings, 0);
}

static DioValue *copy_renamed (const DioValue *value, GHashTable *map, guint depth) {
  const char *text = dio_value_get_string (value);
  if (text != NULL && g_hash_table_contains (map, text))
    return dio_value_new_string (g_hash_table_lookup (map, text));
  if (dio_value_get_first (value) == NULL)
    return dio_value_copy (value);
  const gboolean is_array = dio_value_get_kind (value) == DIO_VALUE_ARRAY;
  DioValue *copy = is_array ? dio_value_new_array () : dio_value_new_struct ();
  DIO_VALUE_FOREACH (item, value) {
    const char *key = is_array ? NULL : dio_value_get_key (item);
    const char *renamed =
        key != NULL && depth + 1 == KEY_DEPTH ? g_hash_table_lookup (map, key) : NULL;
    if (is_array)
      dio_value_append (copy, copy_renamed (item, map, depth + 1));
    /* What is left over of a former holder of the name yields. */
    else if (renamed != NULL || dio_value_get_member (copy, key) == NULL)
      dio_value_set_member (copy, renamed != NULL ? renamed : key,
                            copy_renamed (item, map, depth + 1));
  }
  return copy;
}

static DioValue *rename_all (DioValue *settings, GHashTable *map) {
  if (g_hash_table_size (map) == 0)
    return settings;
  g_autoptr (DioValue) old = settings;
  return copy_renamed (old, map, 0);
}

static void note_unsaved (DioPreviewNames *self, GHashTable *map) {
  g_autoptr (GHashTable) old = self->unsaved;
  self->unsaved = new_map ();
  DIO_TABLE_FOREACH (text, saved, old)
    if (!g_hash_table_contains (map, text))
      g_hash_table_insert (self->unsaved, g_strdup (text), g_strdup (saved));
  DIO_TABLE_FOREACH (before, now, map) {
    const char *saved =
        g_hash_table_contains (old, before) ? g_hash_table_lookup (old, before) : before;
    if (!g_str_equal (saved, now))
      g_hash_table_insert (self->unsaved, g_strdup (now), g_strdup (saved));
  }
}

DioValue *dio_preview_names_follow (DioPreviewNames *self, DioValue *settings) {
  /* The second has grown already while listeners hear of a rename. */
  const guint n_changes = self->document->n_notified + self->document->borrowing->n_outlines;
  const DioMoment *moment = dio_document_get_moment (self->document);
  if (n_changes == self->n_changes && moment == self->moment)
    return settings;
  self->n_changes = n_changes;
  self->moment = moment;
  g_autoptr (GHashTable) map = new_map ();
  DIO_TABLE_FOREACH (text, data, self->names) {
    const Name *name = data;
    DioObject *object;
    g_autoptr (DioPlace) place = NULL;
    g_autofree char *now = dio_trail_follow (name->trail, name->scene, &object, &place)
                               ? dio_target_to_string (object, place)
                               : NULL;
    if (now != NULL && !g_str_equal (now, text))
      g_hash_table_insert (map, g_strdup (text), g_steal_pointer (&now));
  }
  DIO_TABLE_FOREACH (before, now, map) {
    g_hash_table_remove (self->names, before);
    g_hash_table_remove (self->names, now);
  }
  note_unsaved (self, map);
  settings = rename_all (settings, map);
  dio_preview_names_watch (self, settings);
  return settings;
}

DioValue *dio_preview_names_list_unsaved (const DioPreviewNames *self) {
  DioValue *list = dio_value_new_struct ();
  DIO_TABLE_FOREACH (text, saved, self->unsaved)
    dio_value_set_text (list, text, saved);
  return list;
}

void dio_preview_names_mark_saved (DioPreviewNames *self) {
  g_hash_table_remove_all (self->unsaved);
}

DioValue *dio_preview_names_restore (DioPreviewNames *self, DioValue *settings,
                                     const DioValue *unsaved) {
  g_autoptr (GHashTable) map = new_map ();
  g_hash_table_remove_all (self->names);
  g_hash_table_remove_all (self->unsaved);
  DIO_VALUE_FOREACH (item, unsaved) {
    const char *text = dio_value_get_key (item), *saved = dio_value_get_string (item);
    if (text != NULL && saved != NULL)
      g_hash_table_insert (watch (self, text) ? self->unsaved : map, g_strdup (text),
                           g_strdup (saved));
  }
  return rename_all (settings, map);
}
