#include "components/stock.h"

#include "crowds/behavior.h"
#include "structure/nap-check-internal.h"
#include "types/folders.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

#define DIO_STOCK_TYPE(name) extern const DioType dio_##name##_type;
#include "components/stock-types.inc"
#undef DIO_STOCK_TYPE

static const DioType *const stock_types[] = {
#define DIO_STOCK_TYPE(name) &dio_##name##_type,
#include "components/stock-types.inc"
#undef DIO_STOCK_TYPE
};

extern const DioBehaviorType dio_curve_layout_behavior, dio_grid_layout_behavior,
    dio_ring_layout_behavior, dio_scatter_layout_behavior, dio_curve_walk_behavior;

static const DioBehaviorType *const stock_behaviors[] = {
  &dio_curve_layout_behavior,   &dio_grid_layout_behavior, &dio_ring_layout_behavior,
  &dio_scatter_layout_behavior, &dio_curve_walk_behavior,
};

extern const DioNapFiles dio_nap_files;

void dio_init (void) {
  /* Not a GOnce, which would hang if a module called this. */
  static gboolean begun;
  if (begun)
    return;
  begun = TRUE;
  bindtextdomain (GETTEXT_PACKAGE, dio_get_folder (DIO_FOLDER_TRANSLATIONS));
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  g_autoptr (GError) error = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (stock_types) && error == NULL; i++)
    dio_type_register (stock_types[i], &error);
  for (gsize i = 0; i < G_N_ELEMENTS (stock_behaviors) && error == NULL; i++)
    dio_behavior_register (stock_behaviors[i], &error);
  if (error != NULL)
    g_error ("%s", error->message);
  dio_nap_set_files (&dio_nap_files);
  dio_modules_load_usual ();
}
