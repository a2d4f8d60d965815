#include "assets/importer/output.h"

#include <stdio.h>
#include <unistd.h>

static FILE *stream;
static guint32 counts[DIO_WIRE_NODE + 1];
/* For each kind of message, from a name to how often it has been asked for. */
static GHashTable *taken_names[DIO_WIRE_NODE + 1];

void dio_output_open (void) {
  stream = fdopen (dup (STDOUT_FILENO), "wb");
  if (stream == NULL || dup2 (STDERR_FILENO, STDOUT_FILENO) < 0)
    _exit (EXIT_FAILURE);
}

static guint32 send_bytes (DioWireKind kind, gconstpointer bytes, gsize length) {
  if (length > G_MAXUINT32)
    dio_output_fail_for_memory ();
  const DioWireHeader header = { kind, length };
  if (fwrite (&header, sizeof header, 1, stream) != 1 || fwrite (bytes, length, 1, stream) != 1 ||
      fflush (stream) != 0)
    _exit (EXIT_FAILURE);
  return counts[kind]++;
}

static guint32 send_variant (DioWireKind kind, GVariant *floating) {
  g_autoptr (GVariant) variant = g_variant_ref_sink (floating);
  return send_bytes (kind, g_variant_get_data (variant), g_variant_get_size (variant));
}

void dio_output_progress (double fraction) {
  static double last;
  if (fraction < last + 0.01 && (fraction < 1 || last >= 1))
    return;
  last = fraction;
  send_bytes (DIO_WIRE_PROGRESS, &fraction, sizeof fraction);
}

static gboolean is_new (DioWireKind kind, const char *name, guint *count) {
  if (taken_names[kind] == NULL)
    taken_names[kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  *count = GPOINTER_TO_UINT (g_hash_table_lookup (taken_names[kind], name)) + 1;
  return g_hash_table_insert (taken_names[kind], g_strdup (name), GUINT_TO_POINTER (*count));
}

void dio_output_source (const char *path) {
  guint count;
  if (path[0] != '\0' && is_new (DIO_WIRE_SOURCE, path, &count))
    send_bytes (DIO_WIRE_SOURCE, path, strlen (path));
}

void dio_output_fail (const char *reason) {
  if (reason[0] == '\0')
    reason = _ ("The file is damaged.");
  send_bytes (DIO_WIRE_FAILURE, reason, strlen (reason));
  _exit (EXIT_FAILURE);
}

void dio_output_fail_for_memory (void) {
  _exit (DIO_WIRE_EXIT_MEMORY);
}

static GVariant *new_name (const char *name) {
  return g_variant_new_take_string (g_utf8_make_valid (name, -1));
}

static GVariant *new_unique_name (DioWireKind kind, const char *wanted) {
  char *name = g_utf8_make_valid (wanted, -1);
  for (guint count; !is_new (kind, name, &count);) {
    g_autofree char *taken = name;
    name = g_strdup_printf ("%s %u", taken, count);
  }
  return g_variant_new_take_string (name);
}

/* It borrows the bytes. */
static GVariant *new_array (const char *type, gconstpointer bytes, gsize size) {
  return g_variant_new_from_data (G_VARIANT_TYPE (type), size > 0 ? bytes : NULL, size, TRUE, NULL,
                                  NULL);
}

guint32 dio_output_texture (const DioModelTexture *texture) {
  const DioImage none = { 0 }, *image = texture->image != NULL ? texture->image : &none;
  const char *path = texture->path != NULL ? texture->path : "";
  return send_variant (
      DIO_WIRE_TEXTURE,
      g_variant_new ("(@s@ayuu@ay)", new_unique_name (DIO_WIRE_TEXTURE, texture->name),
                     new_array ("ay", path, strlen (path)), image->width, image->height,
                     new_array ("ay", image->pixels, (gsize) image->width * image->height * 4)));
}

guint32 dio_output_material (const DioModelMaterial *material) {
  return send_variant (DIO_WIRE_MATERIAL, g_variant_new ("(@s@ay)", new_name (material->name),
                                                         new_array ("ay", &material->surface,
                                                                    sizeof material->surface)));
}

guint32 dio_output_part (const DioModelPart *part) {
  const DioMesh *mesh = part->mesh;
  return send_variant (
      DIO_WIRE_PART,
      g_variant_new ("(@suu@au@au)", new_unique_name (DIO_WIRE_PART, part->name), part->material,
                     (guint32) mesh->primitive,
                     new_array ("au", mesh->vertices, mesh->n_vertices * sizeof (DioVertex)),
                     new_array ("au", mesh->indices, mesh->n_indices * sizeof (guint32))));
}

guint32 dio_output_node (const DioModelNode *node) {
  return send_variant (
      DIO_WIRE_NODE,
      g_variant_new ("(@su@ay@au)", new_name (node->name), node->parent,
                     new_array ("ay", &node->pose, sizeof node->pose),
                     new_array ("au", node->parts, node->n_parts * sizeof (guint32))));
}
