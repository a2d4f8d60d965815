/* From a change made in Play back to the instance of the edited document that it was made on. */
#pragma once

#include "play/tweak.h"
#include "structure/trail-internal.h"

G_BEGIN_DECLS

/* At Stop. `scene` was loaded from a copy of the document as it was at `origin`. */
void dio_tweak_bind (DioTweak *tweak, DioOrigin *origin, const DioScene *scene);
void dio_tweak_bond_free (DioTweakBond *bond);

/* Where a change belongs now. */
typedef struct {
  DioObject *object; /* Borrowed. */
  DioPlace *place;   /* NULL for a resource or a template. */
  char *property;
} DioTweakSite;

/* FALSE if that is gone. `site` starts as zeros, and is to be cleared either way. */
gboolean dio_tweak_locate (const DioTweak *tweak, DioObject *scene, DioTweakSite *site);
void dio_tweak_site_clear (DioTweakSite *site);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioTweakSite, dio_tweak_site_clear)

/* Makes one undo step of them, each as the inspector would edit it. One that fails is left out, and
 * the first failure is the error. */
gboolean dio_edit_keep_tweaks (DioDocument *document, DioObject *scene, const GPtrArray *tweaks,
                               GError **error);

G_END_DECLS
