#pragma once

#include "edits/files-internal.h"
#include "import/export-internal.h"

typedef struct {
  DioExportItem item;
  gboolean is_folder, is_guess;
  gboolean is_followed; /* It has been looked at as a file of further scenes. */
  GPtrArray *together;  /* Itself and the paths that keep their places around it, copied or not. */
  GPtrArray *held;      /* The DioPlanned of its doubtful parts, borrowed. */
  GPtrArray *warnings;  /* For when it is copied. */
} DioPlanned;

struct DioExportPlan {
  GBytes *text;
  char *path;
  char *home, *real_home; /* The scene's folder; NULL if it was never saved. */
  GPtrArray *items;       /* Of DioPlanned. */
  GHashTable *by_path;
  GPtrArray *warnings;
  GPtrArray *documents; /* The paths of the other files whose own paths the copy must rewrite. */
  GHashTable *supplied; /* May be NULL. */
  const DioPlanned *project_types; /* The diorama-types.json beside the project file, or NULL. */
  const DioPlanned *presets;       /* Their folder, if the project has named it; or NULL. */
  DioValue *side_files; /* The unsaved changes of those in the scene's folder, or NULL. */
  DioPlanned *preview;  /* The scene's preview settings, or NULL. */
};

static inline gboolean dio_planned_is_taken (const DioPlanned *planned) {
  return planned->item.status == DIO_EXPORT_NEEDED ||
         (planned->item.status == DIO_EXPORT_DOUBTFUL && planned->item.chosen);
}

static inline GBytes *dio_export_plan_find_supplied (const DioExportPlan *plan, const char *path) {
  return plan->supplied != NULL ? g_hash_table_lookup (plan->supplied, path) : NULL;
}
