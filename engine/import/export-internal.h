/* What an export would copy, to be shown and chosen from before it does. Like dio_export (), these
 * block, and may be called on any thread. */
#pragma once

#include "../import/export.h"
#include "../types/value.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_EXPORT_NEEDED,
  DIO_EXPORT_DOUBTFUL, /* A guess, hidden, or behind a symbolic link: it stays unless chosen. */
  DIO_EXPORT_MISSING,  /* Or for another reason not to be had. */
} DioExportStatus;

/* A file with those that it names in its turn, or a folder with those in it. */
typedef struct {
  char *path; /* Absolute. */
  char *name; /* For display: from the scene's folder. */
  DioExportStatus status;
  char *reason;     /* A sentence: what needs it, or why it is doubtful or missing. */
  gboolean chosen;  /* The caller may set it for a doubtful one. */
  GPtrArray *files; /* The absolute paths that are copied with it, its own included. */
  guint64 size;     /* Of them all. */
} DioExportItem;

typedef struct DioExportPlan DioExportPlan;

/* Takes the first two arguments of dio_export (). The caller owns the plan. */
DioExportPlan *dio_export_plan_new (GBytes *text, const char *path, GError **error);
void dio_export_plan_free (DioExportPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioExportPlan, dio_export_plan_free)

/* Files that the scene names and that are on no disk: a GBytes for each absolute path. It keeps a
 * reference. */
void dio_export_plan_supply (DioExportPlan *plan, GHashTable *files);
/* What dio_document_copy_side_files () gives. It keeps a copy. */
void dio_export_plan_lend_side_files (DioExportPlan *plan, const DioValue *changes);
/* For plain NAP data, which has no use for the preview settings. */
void dio_export_plan_drop_preview (DioExportPlan *plan);

/* Of DioExportItem, without the scene itself. Borrowed. */
const GPtrArray *dio_export_plan_get_items (const DioExportPlan *plan);
/* Chooses what is doubtful at or below an absolute path, or with NULL all. Returns whether the plan
 * has anything there. */
gboolean dio_export_plan_choose (DioExportPlan *plan, const char *path);
/* The names of the files that it copies as it stands, each once and without the scene; `size` may
 * be NULL. The caller frees the array. */
GPtrArray *dio_export_plan_list_files (const DioExportPlan *plan, guint64 *size);
/* Sentences about what it copies, and with `of_items` about each item that stays behind. The caller
 * frees the array. */
GPtrArray *dio_export_plan_list_warnings (const DioExportPlan *plan, gboolean of_items);
/* As dio_export (). */
DioExport *dio_export_plan_carry_out (const DioExportPlan *plan, const char *folder,
                                      GError **error);

DIO_END_PUBLIC
