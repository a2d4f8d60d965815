/* Runs assimp, which sees only regular files, and follows how much of them it has read. */
#include "assets/importer/assimp.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <stdio.h>
#include <sys/stat.h>

/* Some formats are read whole before they are parsed, so reading is only a part of that. */
#define READ_SHARE (DIO_PARSED * 0.6)

typedef struct {
  struct aiFile calls;
  FILE *stream;
  gsize size;
} File;

typedef struct {
  struct aiFileIO calls;
  DioAssimp *reader;
  GString *shifted; /* Read in place of the model's own file, or NULL. */
} Files;

static gsize bytes_read, bytes_opened;

static size_t read_file (struct aiFile *file, char *buffer, size_t size, size_t count) {
  const size_t n_read = fread (buffer, size, count, ((File *) file)->stream);
  bytes_read += n_read * size;
  dio_output_progress (READ_SHARE * MIN (1.0, (double) bytes_read / MAX (bytes_opened, 1)));
  return n_read;
}

static size_t tell_position (struct aiFile *file) {
  return ftello (((File *) file)->stream);
}

static size_t tell_size (struct aiFile *file) {
  return ((File *) file)->size;
}

static enum aiReturn seek (struct aiFile *file, size_t offset, enum aiOrigin origin) {
  const int whence = origin == aiOrigin_SET   ? SEEK_SET
                     : origin == aiOrigin_CUR ? SEEK_CUR
                                              : SEEK_END;
  return fseeko (((File *) file)->stream, (off_t) offset, whence) == 0 ? aiReturn_SUCCESS
                                                                       : aiReturn_FAILURE;
}

static struct aiFile *wrap_stream (FILE *stream, gsize size) {
  if (stream == NULL)
    return NULL;
  bytes_opened = MAX (bytes_opened, size);
  File *file = g_new (File, 1);
  *file = (File){ { .ReadProc = read_file,
                    .TellProc = tell_position,
                    .FileSizeProc = tell_size,
                    .SeekProc = seek },
                  stream,
                  size };
  return &file->calls;
}

static struct aiFile *open_text (const GString *text) {
  return wrap_stream (fmemopen (text->str, text->len, "rb"), text->len);
}

/* A model names its other files, and must not get a device or a pipe opened that way. */
static gboolean admit (const Files *files, const char *path, struct stat *status) {
  dio_output_source (path);
  if (stat (path, status) != 0 || !S_ISREG (status->st_mode))
    return FALSE;
  GPtrArray *others = files->reader->side_files;
  if (!g_str_equal (path, files->reader->source->path) &&
      !g_ptr_array_find_with_equal_func (others, path, g_str_equal, NULL))
    g_ptr_array_add (others, g_strdup (path));
  return TRUE;
}

/* Assimp takes all that follows "mtllib" for one name, even several names or spaces at the end. */
static struct aiFile *open_libraries (const Files *files, const char *path) {
  g_autofree char *folder = g_path_get_dirname (files->reader->source->path);
  g_auto (GStrv) names =
      g_regex_split_simple ("(?<=\\.mtl)\\s+", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
  GString *joined = g_string_new (NULL);
  for (char **name = names; *name != NULL && names[1] != NULL; name++) {
    g_autofree char *each = g_canonicalize_filename (*name, folder), *text = NULL;
    struct stat status;
    if (admit (files, each, &status) && g_file_get_contents (each, &text, NULL, NULL))
      g_string_append_printf (joined, "%s\n", text);
  }
  return joined->len > 0 ? open_text (joined) : NULL;
}

static struct aiFile *open_file (struct aiFileIO *calls, const char *path, const char *mode) {
  const Files *files = (const Files *) calls;
  struct stat status;
  if (mode[0] != 'r')
    return NULL;
  if (!admit (files, path, &status))
    return open_libraries (files, path);
  if (files->shifted != NULL && g_str_equal (path, files->reader->source->path))
    return open_text (files->shifted);
  return wrap_stream (fopen (path, "rb"), status.st_size);
}

static void close_file (struct aiFileIO *files, struct aiFile *file) {
  fclose (((File *) file)->stream);
  g_free (file);
}

/* Assimp seeks the end of a PLY header for ever. */
static gboolean is_torn_ply (const char *path) {
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  if (file == NULL || g_mapped_file_get_length (file) < 3)
    return FALSE;
  const char *bytes = g_mapped_file_get_contents (file);
  return g_ascii_strncasecmp (bytes, "ply", 3) == 0 &&
         memmem (bytes, g_mapped_file_get_length (file), "end_header", strlen ("end_header")) ==
             NULL;
}

static const struct aiScene *parse (Files *files) {
  /* Assimp's own validation would refuse point clouds, so indices are checked as they are used. */
  const struct aiScene *scene = aiImportFileEx (
      files->reader->source->path,
      aiProcess_Triangulate | aiProcess_GenUVCoords | aiProcess_TransformUVCoords, &files->calls);
  if (scene == NULL) {
    const char *reason = aiGetErrorString ();
    if (strstr (reason, "bad_alloc") != NULL)
      dio_output_fail_for_memory ();
    if (g_str_has_prefix (reason, "No suitable reader"))
      dio_output_fail (_ ("Its contents are not in the format that its name says."));
    dio_output_fail (reason);
  }
  if (scene->mRootNode == NULL || scene->mNumMeshes == 0)
    dio_output_fail (_ ("It holds no mesh."));
  return scene;
}

static DioExtent measure (const struct aiScene *scene) {
  DioExtent extent = DIO_EXTENT_EMPTY;
  for (guint i = 0; i < scene->mNumMeshes; i++) {
    const struct aiMesh *mesh = scene->mMeshes[i];
    for (guint at = 0; mesh != NULL && mesh->mVertices != NULL && at < mesh->mNumVertices; at++)
      dio_extent_add (&extent, (double[]){ mesh->mVertices[at].x, mesh->mVertices[at].y,
                                           mesh->mVertices[at].z });
  }
  return extent;
}

void dio_assimp_parse (DioAssimp *self) {
  const char *path = self->source->path;
  if (is_torn_ply (path))
    dio_output_fail (_ ("Its header is cut short."));
  static Files files = { { open_file, close_file } };
  files.reader = self;
  self->side_files = g_ptr_array_new ();
  self->scene = parse (&files);
  const DioExtent extent = measure (self->scene);
  double origin[3];
  if (self->source->meshes_only || !dio_extent_is_far (&extent, origin))
    return;
  /* Assimp has only floats, so it gets the file again with smaller numbers. */
  files.shifted = dio_shift_file (path, origin);
  if (files.shifted == NULL) {
    const float farthest =
        (float) fmax (fabs (origin[0]), fmax (fabs (origin[1]), fabs (origin[2])));
    dio_output_omission (
        _ ("So far from the origin, its coordinates are read only in steps of %.2g."),
        nextafterf (farthest, INFINITY) - farthest);
    return;
  }
  aiReleaseImport (self->scene);
  self->scene = parse (&files);
  memcpy (self->origin, origin, sizeof origin);
  g_string_free (files.shifted, TRUE);
}
