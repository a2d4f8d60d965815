/* What the files of this folder share, and what the renderer needs of it. */
#pragma once

#include "assets/assets-private.h"
#include "shaders/shading-internal.h"

#define DIO_MAX_INCLUDES 256U
#define DIO_MAX_SHADER_SIZE ((gsize) 4 * 1024 * 1024)

/* includes.c */

/* The text of one stage with its includes in place, and where each of its lines came from. */
typedef struct {
  GString *text;
  GArray *origins;
  GPtrArray *files;
} DioStageSource;

/* `path` is a file, or without a slash one of our own. `folders` are searched for includes, and
 * NULL ends them. `tried` gets each path that was looked at. */
gboolean dio_stage_source_read (DioStageSource *source, const char *path, const char *preamble,
                                const char *const *folders, GPtrArray *tried, GError **error);
void dio_stage_source_clear (DioStageSource *source);
/* The file of a line, borrowed; `line` becomes the line in that. Line 0 is the stage's own file.
 * Where the line is an include that failed, `cause` is replaced. */
const char *dio_stage_source_locate (const DioStageSource *source, guint *line, const char **cause);
/* The names that a file includes. The caller owns the array; NULL if the file cannot be read. */
GPtrArray *dio_shader_file_list_includes (const char *path);
/* Whether we have a file of that name, as NAP's own modules do. */
gboolean dio_shader_include_is_shipped (const char *name);

/* translation.c. The caller owns the result, which has DIO_TRANSLATION_FORMAT. */
GVariant *dio_translate (const DioStageSource sources[DIO_N_STAGES], GError **error);
/* Sets an error that dio_shader_error_split () takes apart. */
void dio_shader_fail_at (GError **error, DioShaderStage stage, const char *path, guint line,
                         const char *cause);
/* The cause of any error, borrowed from it. `path` is NULL, or else the caller frees it. */
const char *dio_shader_error_split (const GError *error, DioShaderStage *stage, char **path,
                                    guint *line);

/* spelling.c. Such as "Vec3"; NULL if NAP has no such type. */
const char *dio_glsl_type_get_nap_suffix (DioGlslType type);

/* reading.c. The DioInstance of each active instance of a type or one derived from it, in no order.
 * The caller frees the array. */
GArray *dio_scene_list_kind (const DioScene *scene, const char *type_name);

/* buffer.c. From a nap::GPUBuffer; NULL for anything else. The caller owns the reference. */
DioBuffer *dio_buffer_new (const DioScene *scene, DioInstance resource, GError **error);
/* Four words for each texel of each item, as translator/storage.c reads them. `n_texels` says how
 * many. The caller frees them; NULL if they are too many. */
guint32 *dio_buffer_fill (const DioBuffer *buffer, const DioBufferSlot *slot, gsize *n_texels);

/* feeds.c */
void dio_uniform_choose_feed (DioUniform *uniform);

/* shader.c */

/* Its order has the vertex file as its path. The extra is the fragment file and the folders for
 * includes, a line each. */
extern const DioAssetKind dio_shader_kind;
