/* The maps of an OBJ's materials. Assimp reads their colors, but drops most options of a map, and
 * takes the file's name for a number where one is left out. */
#include "assets/importer/assimp.h"

#define SPACES " \t"
#define NOT_SHOWN DIO_N_SLOTS

static const struct {
  const char *keyword;
  guint slot;
} statements[] = {
  { "map_Kd", DIO_MODEL_MAP_COLOR },
  { "norm", DIO_MODEL_MAP_NORMAL },
  { "map_Kn", DIO_MODEL_MAP_NORMAL },
  { "map_Ke", DIO_MODEL_MAP_EMISSION },
  { "map_emissive", DIO_MODEL_MAP_EMISSION },
  { "map_Ka", DIO_SOURCE_OCCLUSION },
  { "map_d", DIO_SLOT_OPACITY },
  { "bump", DIO_SLOT_BUMP },
  { "map_bump", DIO_SLOT_BUMP },
  { "map_Pr", DIO_SLOT_ROUGHNESS },
  { "map_Pm", DIO_SLOT_METALLIC },
  { "map_Ns", DIO_SLOT_SHININESS },
  { "disp", NOT_SHOWN },
  { "decal", NOT_SHOWN },
  { "refl", NOT_SHOWN },
};

/* Cuts it off the line. */
static const char *take_word (char **line) {
  char *word = *line + strspn (*line, SPACES), *end = word + strcspn (word, SPACES);
  *line = end + strspn (end, SPACES);
  *end = '\0';
  return word;
}

/* As many as follow, up to `most`. The last word of a line is never one. */
static void take_numbers (char **line, float *numbers, guint most) {
  for (guint i = 0; i < most; i++) {
    char *end;
    const float number = (float) g_ascii_strtod (*line, &end);
    if (end == *line || strspn (end, SPACES) == 0 || !isfinite (number))
      return;
    numbers[i] = number;
    take_word (line);
  }
}

static gboolean take_option (char **line, const char *option) {
  const gsize length = strlen (option);
  if (g_ascii_strncasecmp (*line, option, length) != 0 || strspn (*line + length, SPACES) == 0)
    return FALSE;
  take_word (line);
  return TRUE;
}

/* Returns the rest of the line, which names the file. */
static const char *read_options (char *line, DioSlotMap *slot) {
  float scale[3] = { 1, 1, 1 }, offset[3] = { 0 }, range[2] = { 0, 1 }, unused[3];
  for (;;) {
    if (take_option (&line, "-s")) {
      take_numbers (&line, scale, 3);
    } else if (take_option (&line, "-o")) {
      take_numbers (&line, offset, 3);
    } else if (take_option (&line, "-mm")) {
      take_numbers (&line, range, 2);
    } else if (take_option (&line, "-bm")) {
      take_numbers (&line, &slot->strength, 1);
    } else if (take_option (&line, "-imfchan")) {
      slot->channel = take_word (&line)[0];
    } else if (take_option (&line, "-clamp")) {
      const gboolean clamps = g_ascii_strcasecmp (take_word (&line), "on") == 0;
      slot->map.sampling.wrap[0] = slot->map.sampling.wrap[1] =
          clamps ? DIO_MODEL_WRAP_CLAMP : DIO_MODEL_WRAP_REPEAT;
    } else if (take_option (&line, "-t") || take_option (&line, "-boost") ||
               take_option (&line, "-texres")) {
      take_numbers (&line, unused, 3);
    } else if (take_option (&line, "-blendu") || take_option (&line, "-blendv") ||
               take_option (&line, "-cc") || take_option (&line, "-type")) {
      take_word (&line);
    } else {
      break;
    }
  }
  slot->map.uvs = (DioSourceUvs){ 0, { { scale[0], 0, offset[0] }, { 0, scale[1], offset[1] } } };
  slot->base = range[0];
  slot->gain = range[1];
  const gsize length = strlen (line);
  if (length < 2 || line[0] != '"' || line[length - 1] != '"')
    return line;
  line[length - 1] = '\0';
  return line + 1;
}

typedef struct {
  const DioSource *source;
  const char *path;
  GHashTable *materials, *images;
  const char *name; /* Of the material that is being read, or NULL. */
} Reader;

/* A name counts from the MTL's folder, though some writers mean the model's. */
static DioSourceImage *find_image (const Reader *self, const char *reference) {
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *beside = g_strdelimit (g_build_filename (folder, reference, NULL), "\\", '/');
  DioSourceImage *image = dio_source_image_new_for_file (
      self->source, g_file_test (beside, G_FILE_TEST_IS_REGULAR) ? beside : reference);
  if (!g_hash_table_contains (self->images, image->path))
    g_hash_table_insert (self->images, (gpointer) image->path, image);
  return g_hash_table_lookup (self->images, image->path);
}

static void read_line (Reader *self, char *line) {
  const char *keyword = take_word (&line);
  if (g_ascii_strcasecmp (keyword, "newmtl") == 0) {
    self->name = g_strdup (line);
    if (!g_hash_table_contains (self->materials, line))
      g_hash_table_insert (self->materials, (gpointer) self->name,
                           g_new0 (DioSlotMap, DIO_N_SLOTS));
    return;
  }
  gsize i = 0;
  while (i < G_N_ELEMENTS (statements) && g_ascii_strcasecmp (keyword, statements[i].keyword) != 0)
    i++;
  const gboolean is_listed = i < G_N_ELEMENTS (statements);
  if (self->name == NULL || (!is_listed && g_ascii_strncasecmp (keyword, "map_", 4) != 0))
    return;
  DioSlotMap slot = DIO_SLOT_MAP (0), *slots = g_hash_table_lookup (self->materials, self->name);
  const char *reference = read_options (line, &slot);
  /* Blender writes a dot for an image that has no file. */
  if (reference[0] == '\0' || g_str_equal (reference, "."))
    return;
  if (!is_listed || statements[i].slot == NOT_SHOWN) {
    dio_output_omission (_ ("The map “%s” of the material “%s” is not shown."), keyword,
                         self->name);
    return;
  }
  slot.map.image = find_image (self, reference);
  slots[statements[i].slot] = slot;
}

GHashTable *dio_read_mtl (const DioSource *source, const GPtrArray *paths) {
  g_autoptr (GHashTable) images = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTable *materials = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < paths->len; i++) {
    Reader reader = { source, paths->pdata[i], materials, images };
    g_autofree char *text = NULL;
    if (!g_file_get_contents (reader.path, &text, NULL, NULL))
      continue;
    g_auto (GStrv) lines =
        g_strsplit_set (g_str_has_prefix (text, "\xEF\xBB\xBF") ? text + 3 : text, "\r\n", -1);
    for (char **line = lines; *line != NULL; line++)
      read_line (&reader, g_strstrip (*line));
  }
  return materials;
}
