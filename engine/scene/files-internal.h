/* The files that a scene's instances have read, or have looked for. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* What one or more instances have read. It lasts while any of them does, also through a reload. */
typedef struct {
  GHashTable *files; /* From each absolute path to its change time when it was noted, a gint64 *. */
  GHashTable *readers; /* The slots of the instances. */
  gpointer asset;      /* The last good one, or NULL. */
  gpointer (*ref) (gpointer asset);
  GDestroyNotify unref;
} DioReading;

/* Makes `self` a reader of what `key` stands for, until it is finished. The result is borrowed. */
DioReading *dio_instance_join_reading (DioScene *scene, DioInstance self, const char *key);
/* `path` is absolute, and need not exist. */
void dio_reading_add_file (DioScene *scene, DioReading *reading, const char *path);
/* Both of these, for a file that the instance reads by itself. dio_instance_find_file () calls it.
 */
void dio_instance_note_file (DioScene *scene, DioInstance self, const char *path);

/* Called when the scene has begun or ceased to read a file. It must leave the scene alone. */
typedef void (*DioFilesFunc) (gpointer user_data);
void dio_scene_set_files_func (DioScene *scene, DioFilesFunc func, gpointer user_data);
/* Adds the files of all readings to `files`, whose keys and values it borrows from the scene. */
void dio_scene_gather_files (const DioScene *scene, GHashTable *files);
gboolean dio_scene_reads_file (const DioScene *scene, const char *path);
/* Whether the scene keeps the last good version of a file by itself. */
gboolean dio_scene_keeps_file (const DioScene *scene, const char *path);

/* Initializes the readers of a file again. */
void dio_scene_reload_file (DioScene *scene, const char *path);
/* Where `scene` has no good version of a file, it takes the last good one of `from`. */
void dio_scene_inherit_files (DioScene *scene, const DioScene *from);
/* The new problems that the readers of a file would have if it were read again, as DioProblems,
 * which the caller frees. Only a type's `init` knows whether a file is good, so a second scene,
 * which never starts, tries it. */
GPtrArray *dio_scene_try_file (DioScene *scene, const char *path);

DIO_END_PUBLIC
