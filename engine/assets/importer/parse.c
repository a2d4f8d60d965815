/* Runs assimp, which sees only regular files, and follows how much of them it has read. */
#include "assets/importer/importer.h"
#include "assets/paths.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Some formats are read whole before they are parsed, so reading is only a part of that. */
#define READ_SHARE (DIO_PARSED * 0.6)

typedef struct {
  struct aiFile calls;
  FILE *stream;
  gsize size;
} File;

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

/* A model names its other files, and must not get a device or a pipe opened that way. */
static struct aiFile *open_file (struct aiFileIO *files, const char *path, const char *mode) {
  dio_output_source (path);
  struct stat status;
  if (mode[0] != 'r' || stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  FILE *stream = fopen (path, "rb");
  if (stream == NULL)
    return NULL;
  bytes_opened = MAX (bytes_opened, (gsize) status.st_size);
  File *file = g_new (File, 1);
  *file = (File){ { .ReadProc = read_file,
                    .TellProc = tell_position,
                    .FileSizeProc = tell_size,
                    .SeekProc = seek },
                  stream,
                  status.st_size };
  return &file->calls;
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

static void check_file (const char *path) {
  struct stat status;
  if (!dio_path_is_model (path))
    dio_output_fail (_ ("Only glTF, OBJ, FBX, COLLADA, PLY and STL files can be imported."));
  if (stat (path, &status) != 0 || access (path, R_OK) != 0)
    dio_output_fail (g_strerror (errno));
  if (!S_ISREG (status.st_mode))
    dio_output_fail (_ ("It is not a regular file."));
  if (status.st_size == 0)
    dio_output_fail (_ ("The file is empty."));
  if (is_torn_ply (path))
    dio_output_fail (_ ("Its header is cut short."));
}

const struct aiScene *dio_parse (const char *path, gboolean transform_uvs) {
  check_file (path);
  static struct aiFileIO files = { open_file, close_file };
  /* Assimp's own validation would refuse point clouds, so indices are checked as they are used. */
  const struct aiScene *scene =
      aiImportFileEx (path,
                      aiProcess_Triangulate | aiProcess_GenUVCoords |
                          (transform_uvs ? aiProcess_TransformUVCoords : 0),
                      &files);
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
  dio_output_progress (DIO_PARSED);
  return scene;
}
