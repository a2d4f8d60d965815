/* The eyedropper. */
#include "session/session-private.h"
#include "structure/links-internal.h"

/* An unknown type fits every link, so it is taken only where no known one fits. */
typedef struct {
  DioKind kind;
  const char *target_type;
  DioObject *best;
} Search;

static void consider (Search *search, DioObject *object) {
  if (object == NULL || !dio_link_accepts (search->kind, search->target_type, object))
    return;
  if (search->best == NULL ||
      (dio_object_get_type (search->best) == NULL && dio_object_get_type (object) != NULL))
    search->best = object;
}

static void consider_resources (Search *search, const DioScene *scene, DioEntity entity,
                                const DioObject *only_component) {
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    if (only_component != NULL && dio_instance_get_object (scene, component) != only_component)
      continue;
    g_autoptr (GArray) links = dio_instance_list_links (scene, component);
    DIO_ARRAY_FOREACH (const DioLink, link, links) {
      if (link->kind == DIO_KIND_RESOURCE)
        consider (search, dio_instance_get_object (scene, link->instance));
    }
  }
}

/* No path in the document leads to what is generated, or has got another parent in Play. */
static gboolean is_out_of_reach (const DioSession *self, DioEntity entity) {
  if (self->tweaks == NULL || !DIO_HANDLE_IS_SET (entity))
    return dio_entity_is_spawned (self->scene, entity);
  g_autoptr (DioPlace) place = dio_entity_get_place (self->scene, entity);
  return place == NULL;
}

DioObject *dio_session_find_fit (DioSession *self, DioKind kind, const char *target_type,
                                 DioObject *object, DioEntity entity) {
  if (object == NULL || !dio_object_is_alive (object) ||
      (kind != DIO_KIND_RESOURCE && is_out_of_reach (self, entity)))
    return NULL;
  if (dio_link_accepts (kind, target_type, object))
    return object;
  Search search = { kind, target_type };
  const gboolean is_entity = dio_object_get_role (object) == DIO_ROLE_ENTITY;
  if (is_entity && (kind == DIO_KIND_COMPONENT ||
                    dio_link_wants_component (dio_session_get_document (self), target_type))) {
    for (guint i = 0; i < dio_template_get_n_components (object); i++)
      consider (&search, dio_template_get_component (object, i));
  } else if (kind == DIO_KIND_RESOURCE) {
    consider_resources (&search, self->scene, entity, is_entity ? NULL : object);
  }
  return search.best;
}

static void end_picking (DioSession *self, DioItem *item) {
  const DioPick pick = self->pick;
  if (pick.func == NULL)
    return;
  self->pick = (DioPick){ 0 };
  g_free (pick.target_type);
  g_signal_emit_by_name (self, "picking-changed");
  pick.func (item, pick.user_data);
}

void dio_session_cancel_picking (DioSession *self) {
  end_picking (self, NULL);
}

void dio_session_begin_picking (DioSession *self, DioKind kind, const char *target_type,
                                DioPickFunc func, gpointer user_data) {
  dio_session_cancel_learning (self);
  g_return_if_fail (func != NULL);
  char *type = g_strdup (target_type);
  dio_session_cancel_picking (self);
  /* The viewport must show the scene whose entities can be picked. */
  if (self->live != NULL)
    g_signal_emit_by_name (self, "leaving-scene");
  self->pick = (DioPick){ func, user_data, kind, type };
  g_signal_emit_by_name (self, "picking-changed");
}

gboolean dio_session_is_picking (DioSession *self) {
  return self->pick.func != NULL;
}

gboolean dio_session_is_picking_template (DioSession *self) {
  return self->pick.kind == DIO_KIND_RESOURCE &&
         g_strcmp0 (self->pick.target_type, "nap::Entity") == 0;
}

static DioObject *find_pick (DioSession *self, DioObject *object, DioEntity entity) {
  if (!dio_session_is_picking (self))
    return NULL;
  return dio_session_find_fit (self, self->pick.kind, self->pick.target_type, object, entity);
}

gboolean dio_session_pick_fits (DioSession *self, DioObject *object, DioEntity entity) {
  return find_pick (self, object, entity) != NULL;
}

gboolean dio_session_offer_pick (DioSession *self, DioObject *object, DioEntity entity) {
  DioObject *fit = find_pick (self, object, entity);
  if (fit == NULL)
    return FALSE;
  g_autoptr (DioItem) item =
      dio_item_new (self, fit, self->pick.kind == DIO_KIND_RESOURCE ? (DioEntity){ 0 } : entity);
  end_picking (self, item);
  return TRUE;
}
