#include "assets/importer/output.h"

#include <stdio.h>
#include <unistd.h>

#define MAX_OMISSIONS 100
#define LONGEST_OMISSION 500 /* Characters. */

static FILE *stream;
static guint32 counts[DIO_WIRE_N_KINDS];
/* For each kind of message, from a name to how often it has been asked for. */
static GHashTable *taken_names[DIO_WIRE_N_KINDS];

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

void dio_output_omission (const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *printed = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *sentence = g_utf8_make_valid (printed, -1);
  if (g_utf8_strlen (sentence, -1) > LONGEST_OMISSION)
    *g_utf8_offset_to_pointer (sentence, LONGEST_OMISSION) = '\0';
  for (char *at = sentence; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';
  guint count;
  if (counts[DIO_WIRE_OMISSION] > MAX_OMISSIONS || !is_new (DIO_WIRE_OMISSION, sentence, &count))
    return;
  const gboolean is_last = counts[DIO_WIRE_OMISSION] == MAX_OMISSIONS;
  send_variant (
      DIO_WIRE_OMISSION,
      g_variant_new ("(s)", is_last ? _ ("More is left out than can be listed.") : sentence));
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

/* Floats travel in these too, since a GVariant has only doubles. */
static GVariant *new_words (gconstpointer words, gsize length) {
  return new_array ("au", words, length * sizeof (guint32));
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
  return send_variant (
      DIO_WIRE_MATERIAL,
      g_variant_new ("(@s@ay@ay)", new_name (material->name),
                     new_array ("ay", &material->surface, sizeof material->surface),
                     new_array ("ay", material->details, sizeof *material->details)));
}

guint32 dio_output_part (const DioModelPart *part) {
  const DioMesh *mesh = part->mesh;
  GVariantBuilder streams = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(suau)"));
  for (const DioStream *each = mesh->streams; each != NULL && each->name != NULL; each++)
    g_variant_builder_add (&streams, "(su@au)", each->name, each->length,
                           new_words (each->values, (gsize) mesh->n_vertices * each->length));
  return send_variant (
      DIO_WIRE_PART,
      g_variant_new ("(@suu@au@aua(suau))", new_unique_name (DIO_WIRE_PART, part->name),
                     part->material, (guint32) mesh->primitive,
                     new_array ("au", mesh->vertices, mesh->n_vertices * sizeof (DioVertex)),
                     new_words (mesh->indices, mesh->n_indices), &streams));
}

guint32 dio_output_node (const DioModelNode *node) {
  return send_variant (DIO_WIRE_NODE,
                       g_variant_new ("(@su@ay@au)", new_name (node->name), node->parent,
                                      new_array ("ay", &node->pose, sizeof node->pose),
                                      new_words (node->parts, node->n_parts)));
}

void dio_output_skin (const DioModelSkin *skin, const GArray *users) {
  send_variant (DIO_WIRE_SKIN,
                g_variant_new ("(@s@au@au@au)", new_name (skin->name),
                               new_words (skin->joints, skin->n_joints),
                               new_words (skin->inverse_binds, (gsize) 16 * skin->n_joints),
                               new_words (users->data, users->len)));
}

void dio_output_morphs (guint32 node, const DioModelMorphs *morphs) {
  g_clear_pointer (&taken_names[DIO_WIRE_MORPHS], g_hash_table_unref);
  GVariantBuilder names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);
  for (guint i = 0; i < morphs->n_targets; i++) {
    g_autofree char *number = g_strdup_printf ("Target %u", i + 1);
    const char *name = morphs->names[i][0] != '\0' ? morphs->names[i] : number;
    g_variant_builder_add_value (&names, new_unique_name (DIO_WIRE_MORPHS, name));
  }
  send_variant (DIO_WIRE_MORPHS, g_variant_new ("(suas@au)", "", node, &names,
                                                new_words (morphs->weights, morphs->n_targets)));
}

void dio_output_clip (const DioModelClip *clip) {
  GVariantBuilder channels = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(uuuauau)"));
  for (guint i = 0; i < clip->n_channels; i++) {
    const DioModelChannel *channel = &clip->channels[i];
    g_variant_builder_add (
        &channels, "(uuu@au@au)", channel->node, (guint32) channel->target,
        (guint32) channel->interpolation, new_words (channel->times, channel->n_keys),
        new_words (channel->values, dio_channel_count_values (channel) * channel->width));
  }
  send_variant (
      DIO_WIRE_CLIP,
      g_variant_new ("(@sa(uuuauau))", new_unique_name (DIO_WIRE_CLIP, clip->name), &channels));
}

void dio_output_camera (const DioModelCamera *camera) {
  send_variant (DIO_WIRE_CAMERA,
                g_variant_new ("(s@ay)", "", new_array ("ay", camera, sizeof *camera)));
}

void dio_output_light (const DioModelLight *light) {
  send_variant (DIO_WIRE_LIGHT,
                g_variant_new ("(s@ay)", "", new_array ("ay", light, sizeof *light)));
}
