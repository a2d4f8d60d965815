#include "scene/files-internal.h"

#include "document/watch-internal.h"
#include "scene/scene-private.h"

struct DioSceneFiles {
  GHashTable *readings; /* By key. */
  GHashTable *joined;   /* For each reader's slot, a GPtrArray of its readings. */
  gboolean has_unread;  /* Some reading may have lost its last reader. */
  DioFilesFunc func;
  gpointer user_data;
};

static void free_reading (gpointer data) {
  DioReading *reading = data;
  g_hash_table_unref (reading->files);
  g_hash_table_unref (reading->readers);
  g_clear_pointer (&reading->asset, reading->unref);
  g_free (reading);
}

DioSceneFiles *dio_scene_files_new (void) {
  const DioSceneFiles files = {
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_reading),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
  };
  return g_memdup2 (&files, sizeof files);
}

void dio_scene_files_free (DioSceneFiles *files) {
  g_hash_table_unref (files->readings);
  g_hash_table_unref (files->joined);
  g_free (files);
}

static void tell (const DioSceneFiles *files) {
  if (files->func != NULL)
    files->func (files->user_data);
}

DioReading *dio_instance_join_reading (DioScene *scene, DioInstance self, const char *key) {
  DioSceneFiles *files = scene->files;
  DioReading *reading = g_hash_table_lookup (files->readings, key);
  if (reading == NULL) {
    reading = g_new (DioReading, 1);
    *reading = (DioReading){ g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                             g_hash_table_new (NULL, NULL) };
    g_hash_table_insert (files->readings, g_strdup (key), reading);
  }
  gpointer slot = GUINT_TO_POINTER (self.slot);
  if (!g_hash_table_add (reading->readers, slot))
    return reading;
  /* Only those with an extra are asked for their readings when they are finished. */
  dio_instance_ensure_extra (dio_scene_instance_at (scene, self.slot));
  if (!g_hash_table_contains (files->joined, slot))
    g_hash_table_insert (files->joined, slot, g_ptr_array_new ());
  g_ptr_array_add (g_hash_table_lookup (files->joined, slot), reading);
  return reading;
}

void dio_reading_add_file (DioScene *scene, DioReading *reading, const char *path) {
  if (g_hash_table_contains (reading->files, path))
    return;
  const gint64 time = dio_file_get_change_time (path);
  g_hash_table_insert (reading->files, g_strdup (path), g_memdup2 (&time, sizeof time));
  tell (scene->files);
}

void dio_instance_note_file (DioScene *scene, DioInstance self, const char *path) {
  g_autofree char *canonical = g_canonicalize_filename (path, NULL);
  dio_reading_add_file (scene, dio_instance_join_reading (scene, self, canonical), canonical);
}

void dio_scene_leave_readings (DioScene *scene, guint32 slot) {
  const GPtrArray *readings = g_hash_table_lookup (scene->files->joined, GUINT_TO_POINTER (slot));
  if (readings == NULL)
    return;
  DIO_POINTER_FOREACH (DioReading, reading, readings)
    g_hash_table_remove (reading->readers, GUINT_TO_POINTER (slot));
  g_hash_table_remove (scene->files->joined, GUINT_TO_POINTER (slot));
  scene->files->has_unread = TRUE;
}

static gboolean is_unread (gpointer key, gpointer reading, gpointer unused) {
  return g_hash_table_size (((DioReading *) reading)->readers) == 0;
}

void dio_scene_drop_unread (DioScene *scene) {
  DioSceneFiles *files = scene->files;
  if (files->has_unread && g_hash_table_foreach_remove (files->readings, is_unread, NULL) > 0)
    tell (files);
  files->has_unread = FALSE;
}

void dio_scene_set_files_func (DioScene *scene, DioFilesFunc func, gpointer user_data) {
  scene->files->func = func;
  scene->files->user_data = user_data;
}

void dio_scene_gather_files (const DioScene *scene, GHashTable *files) {
  DIO_TABLE_FOREACH (key, reading, scene->files->readings)
    DIO_TABLE_FOREACH (path, time, ((DioReading *) reading)->files)
      g_hash_table_insert (files, path, time);
}

/* A set of slots, which the caller frees. */
static GHashTable *list_readers (const DioScene *scene, const char *path, gboolean keeping) {
  GHashTable *readers = g_hash_table_new (NULL, NULL);
  DIO_TABLE_FOREACH (key, value, scene->files->readings) {
    const DioReading *reading = value;
    if (g_hash_table_contains (reading->files, path) && (!keeping || reading->unref != NULL))
      DIO_KEY_FOREACH (slot, reading->readers)
        g_hash_table_add (readers, slot);
  }
  return readers;
}

gboolean dio_scene_reads_file (const DioScene *scene, const char *path) {
  g_autoptr (GHashTable) readers = list_readers (scene, path, FALSE);
  return g_hash_table_size (readers) > 0;
}

gboolean dio_scene_keeps_file (const DioScene *scene, const char *path) {
  g_autoptr (GHashTable) readers = list_readers (scene, path, FALSE);
  g_autoptr (GHashTable) keepers = list_readers (scene, path, TRUE);
  return g_hash_table_size (readers) == g_hash_table_size (keepers);
}

static void reload_readers (DioScene *scene, GHashTable *readers) {
  scene->n_busy++;
  DIO_KEY_FOREACH (slot, readers)
    dio_instance_reload (scene, dio_scene_instance_handle (scene, GPOINTER_TO_UINT (slot)));
  scene->n_busy--;
  dio_scene_settle (scene, FALSE);
}

void dio_scene_reload_file (DioScene *scene, const char *path) {
  g_autoptr (GHashTable) readers = list_readers (scene, path, FALSE);
  reload_readers (scene, readers);
}

void dio_scene_inherit_files (DioScene *scene, const DioScene *from) {
  g_autoptr (GHashTable) readers = g_hash_table_new (NULL, NULL);
  DIO_TABLE_FOREACH (key, value, scene->files->readings) {
    DioReading *reading = value;
    const DioReading *older = g_hash_table_lookup (from->files->readings, key);
    if (reading->asset != NULL || older == NULL || older->asset == NULL)
      continue;
    reading->asset = older->ref (older->asset);
    DIO_KEY_FOREACH (slot, reading->readers)
      g_hash_table_add (readers, slot);
  }
  if (g_hash_table_size (readers) > 0)
    reload_readers (scene, readers);
}

GPtrArray *dio_scene_try_file (DioScene *scene, const char *path) {
  g_autoptr (GHashTable) readers = list_readers (scene, path, FALSE);
  g_autoptr (GHashTable) objects = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_KEY_FOREACH (slot, readers)
    g_hash_table_add (objects,
                      dio_scene_instance_at (scene, GPOINTER_TO_UINT (slot))->record.object);
  g_autoptr (GPtrArray) before = dio_scene_list_problems (scene);
  DIO_POINTER_FOREACH (const DioProblem, problem, before)
    g_hash_table_add (known, problem->message);

  g_autoptr (DioScene) trial = dio_scene_new (scene->document, scene->object);
  GPtrArray *news = dio_scene_list_problems (trial);
  for (guint i = news->len; i-- > 0;) {
    const DioProblem *problem = news->pdata[i];
    if (!g_hash_table_contains (objects, problem->object) ||
        g_hash_table_contains (known, problem->message))
      g_ptr_array_remove_index (news, i);
  }
  return news;
}
