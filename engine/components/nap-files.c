/* Reads meshes and sounds for the check of what NAP would refuse. */
#include "components/mesh-types.h"
#include "structure/nap-check-internal.h"

#include <glib/gstdio.h>

static gboolean is_built (const DioDocument *document, const char *written) {
  g_autofree char *part = NULL;
  g_autofree char *source = dio_mesh_find_source (document, written, &part);
  /* NAP's build converts no other kind of model. */
  return source != NULL && g_ascii_strcasecmp (strrchr (source, '.'), ".fbx") == 0;
}

/* What a file lacks is zero in every vertex. */
static gboolean is_all_zero (const DioMesh *mesh, gboolean of_normals) {
  for (guint i = 0; i < mesh->n_vertices; i++) {
    const DioVertex *vertex = &mesh->vertices[i];
    if (of_normals ? vertex->normal[0] != 0 || vertex->normal[1] != 0 || vertex->normal[2] != 0
                   : vertex->uv[0] != 0 || vertex->uv[1] != 0)
      return FALSE;
  }
  return TRUE;
}

static gboolean lacks_attribute (const DioDocument *document, const DioObject *mesh,
                                 const char *attribute) {
  const gboolean is_normal = g_str_equal (attribute, "Normal");
  const gboolean is_geometry = dio_object_is_a (mesh, "nap::GeometryFromFile");
  if ((!is_normal && !g_str_equal (attribute, "UV0")) ||
      (!is_geometry && !dio_object_is_a (mesh, "nap::MeshFromFile")))
    return FALSE;
  g_autoptr (DioValue) value = dio_object_read (mesh);
  const char *written = dio_value_find_text (value, "Path");
  if (written == NULL ||
      (is_normal && dio_value_get_bool (dio_value_get_member (value, "GenerateNormals"))))
    return FALSE;
  g_autofree char *path = dio_document_resolve_file (document, written);
  const DioModelOptions options = { is_geometry ? DIO_MODEL_FORM_MERGED : DIO_MODEL_FORM_PARTS };
  g_autoptr (DioModel) model = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                   ? dio_model_load (path, &options, NULL, NULL, NULL, NULL)
                                   : NULL;
  return model != NULL && model->n_parts > 0 && is_all_zero (model->parts[0].mesh, is_normal);
}

/* It takes decoding the whole file, so each answer is kept. */
static guint count_channels (const char *path) {
  static GMutex lock;
  static GHashTable *counts;
  const DioSoundBackend *backend = dio_sound_get_backend ();
  GStatBuf status;
  if (backend == NULL || g_stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return 0;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (counts == NULL)
    counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *key = g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s",
                                          (gint64) status.st_mtime, (gint64) status.st_size, path);
  gpointer count = NULL;
  if (!g_hash_table_lookup_extended (counts, key, NULL, &count)) {
    g_autoptr (DioSound) sound = backend->read (path, NULL, NULL);
    count = GUINT_TO_POINTER (sound != NULL ? sound->n_channels : 0);
    g_hash_table_insert (counts, g_steal_pointer (&key), count);
  }
  return GPOINTER_TO_UINT (count);
}

const DioNapFiles dio_nap_files = { is_built, lacks_attribute, count_channels };
