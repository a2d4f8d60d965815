/* NAP's presets: files that each hold a copy of one parameter group. */
#pragma once

#include "../project/project-internal.h"
#include "../scene/parameter-internal.h"

DIO_BEGIN_PUBLIC

#define DIO_PRESETS_FOLDER "Presets"

/* The folder of all presets, as written, from the data file's folder. `project` may be NULL. The
 * caller frees it. */
char *dio_presets_get_root (const DioProject *project);
/* The paths of a group's presets, in the order in which NAP counts them. The caller owns the array.
 */
GPtrArray *dio_presets_list (const DioDocument *document, const DioObject *group);
/* Where the preset of that name is, or would be. It fails for a document without a file, and for a
 * name or an ID that no file can have. The caller frees the path. */
char *dio_presets_locate (const DioDocument *document, const DioObject *group, const char *name,
                          GError **error);
/* For a person. The caller frees it. */
char *dio_preset_path_get_name (const char *path);

typedef struct DioPreset DioPreset;

/* The error names the file, and is DIO_ERROR_NOT_FOUND if that has no copy of the group. The caller
 * owns the preset. */
DioPreset *dio_preset_open (const char *path, const DioObject *group, GError **error);
void dio_preset_free (DioPreset *preset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioPreset, dio_preset_free)
/* Stores the numbers that it has for `object`, at any level, as `parameter` takes them. FALSE if it
 * lacks any. */
gboolean dio_preset_get_numbers (const DioPreset *preset, const DioObject *object,
                                 const DioParameter *parameter,
                                 double numbers[DIO_MAX_PARAMETER_NUMBERS]);

typedef struct {
  DioObject *parameter;
  char *property;
  DioValue *value;
} DioParameterValue;

/* An array of these, which owns their properties and values. The caller owns it. */
GArray *dio_parameter_values_new (void);
/* What recalling it gives, as such an array. As in NAP, parameters are matched level by level and
 * kept in their ranges; `n_skipped` counts those that it has no value for. `scene` may be NULL. */
GArray *dio_preset_list_values (const DioPreset *preset, const DioScene *scene,
                                const DioObject *group, guint *n_skipped);
/* A sentence, which the caller frees. */
char *dio_preset_describe_skipped (guint n_skipped);
/* Drives them all, and gives the first error. */
gboolean dio_scene_drive_parameters (DioScene *scene, const GArray *values, GError **error);

/* Writes the group as it is in `scene`. Of a file that is there, only values change and what is
 * missing is added; one that cannot be read is an error, and stays. */
gboolean dio_preset_save (const DioScene *scene, const DioObject *group, const char *path,
                          GError **error);

DIO_END_PUBLIC
