#include "session/reach.h"

#include "edits/levels-internal.h"
#include "structure/audience-internal.h"

static DioAudience get_audience (DioSession *self) {
  return dio_document_get_audience (dio_session_get_document (self));
}

gboolean dio_session_is_shared (DioSession *self, const DioPlace *place) {
  const DioObject *named = dio_template_get_named (dio_place_get_object (place));
  if (named == NULL)
    return FALSE;
  return get_audience (self) == DIO_AUDIENCE_DIORAMA ? dio_place_shares_holder (place, named)
                                                     : dio_template_count_instances (named) > 1;
}

DioScope dio_session_find_scope (DioSession *self, const DioPlace *place) {
  const DioScope scope = dio_session_get_scope (self);
  if (place == NULL || dio_place_get_depth (place) == 0)
    return DIO_SCOPE_TEMPLATE;
  /* NAP has no way to say it, so there it has to be asked for. */
  return scope != DIO_SCOPE_AUTO || (get_audience (self) == DIO_AUDIENCE_DIORAMA &&
                                     dio_session_is_shared (self, place))
             ? scope
             : DIO_SCOPE_TEMPLATE;
}

DioPlace *dio_find_inheritor (const DioObject *entity, const DioObject *component) {
  DioObject *named = dio_template_get_named (entity);
  return named != dio_object_get_owner (component) && dio_template_has_component (named, component)
             ? dio_place_new (named)
             : NULL;
}
