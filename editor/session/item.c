/* DioItem: an object, and the instance through which it was reached. */
#include "session/session-private.h"

G_DEFINE_FINAL_TYPE (DioItem, dio_item, G_TYPE_OBJECT)

static void dio_item_finalize (GObject *object) {
  DioItem *self = DIO_ITEM (object);
  g_clear_pointer (&self->session, g_rc_box_release);
  g_clear_pointer (&self->object, dio_object_unref);
  dio_anchor_clear (&self->anchor);
  G_OBJECT_CLASS (dio_item_parent_class)->finalize (object);
}

static void dio_item_class_init (DioItemClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_item_finalize;
}

static void dio_item_init (DioItem *self) {
}

DioItem *dio_item_new (DioSession *session, DioObject *object, DioEntity entity) {
  g_return_val_if_fail (DIO_IS_SESSION (session) && object != NULL, NULL);
  DioItem *self = g_object_new (DIO_TYPE_ITEM, NULL);
  self->session = g_rc_box_acquire (session->self_box);
  self->object = dio_object_ref (object);
  self->anchor.entity = entity;
  return self;
}

DioSession *dio_item_get_session (DioItem *self) {
  return *self->session;
}

DioObject *dio_item_get_object (DioItem *self) {
  return self->object;
}

DioEntity dio_item_get_entity (DioItem *self) {
  return self->anchor.entity;
}

DioPlace *dio_item_get_place (DioItem *self) {
  const DioSession *session = dio_item_get_session (self);
  return session != NULL ? dio_entity_get_place (session->scene, self->anchor.entity) : NULL;
}

guint dio_item_hash (gconstpointer item) {
  const DioItem *self = item;
  return g_direct_hash (self->object) * 31 + self->anchor.entity.slot;
}

gboolean dio_item_equal (gconstpointer a, gconstpointer b) {
  const DioItem *one = a, *other = b;
  return one->object == other->object &&
         DIO_HANDLE_EQUAL (one->anchor.entity, other->anchor.entity);
}
