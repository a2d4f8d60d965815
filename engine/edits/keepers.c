#include "edits/keepers-private.h"

#include "edits/placing-internal.h"
#include "structure/audience-internal.h"

void dio_document_keep_changes_inside (DioDocument *document) {
  dio_document_get_structure (document)->keeps_inside = TRUE;
}

gboolean dio_document_keeps_inside (DioDocument *document) {
  return dio_document_get_structure (document)->keeps_inside &&
         dio_document_get_audience (document) == DIO_AUDIENCE_DIORAMA;
}

gboolean dio_place_is_shared_at (const DioPlace *place, guint depth) {
  const DioObject *entity = dio_place_get_object_at (place, depth);
  const guint64 n_roots = dio_template_count_places (place->root, NULL);
  /* Nothing is counted below a root that is past the limits. */
  return n_roots == 0 || dio_template_count_places (entity, NULL) > n_roots ||
         dio_template_is_made (entity);
}

DioSlot dio_slot_for_change (const DioPlace *place, DioObject *component) {
  DioSlot slot = dio_slot_of (place, component);
  if (!dio_document_keeps_inside (place->root->document))
    return slot;
  for (guint level = 1; level < place->depth && !dio_place_is_shared_at (place, level); level++)
    slot = (DioSlot){ dio_place_get_object_at (place, level), level, place, component };
  return slot;
}
