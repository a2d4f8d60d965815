/* From a change made in Play back to the instance of the edited document that it was made on. */
#pragma once

#include "session/tweak.h"
#include "structure/trail-internal.h"

/* A tweak that Stop offers to keep, with trails that follow what it names in the edited document.
 */
typedef struct {
  DioTweak *tweak;
  DioTrail *subject;
  DioValue *authored; /* All of the subject, as Play started with it. */
  GArray *links;      /* Those in the tweak's value. */
} DioOffer;

/* Takes `tweak`. `scene` was loaded from a copy of the document as it was at `origin`. */
DioOffer *dio_offer_new (DioTweak *tweak, DioOrigin *origin, const DioScene *scene);
void dio_offer_free (DioOffer *offer);

/* Where a change belongs now. */
typedef struct {
  DioObject *object; /* Borrowed. */
  DioPlace *place;   /* NULL for a resource or a template. */
  char *property;
} DioTweakSite;

/* FALSE if that is gone. `site` starts as zeros, and is to be cleared either way. */
gboolean dio_offer_locate (const DioOffer *offer, DioObject *scene, DioTweakSite *site);
void dio_tweak_site_clear (DioTweakSite *site);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioTweakSite, dio_tweak_site_clear)

/* Makes one undo step of them, each as the inspector would edit it. One that fails is left out, and
 * the first failure is the error. */
gboolean dio_edit_keep_offers (DioDocument *document, DioObject *scene, const GPtrArray *offers,
                               GError **error);
