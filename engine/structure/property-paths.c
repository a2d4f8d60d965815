/* Finds the property paths that lead into an object. Each has a link beside it, whose text ends in
 * the ID of its target, so the referrers of that ID lead to them. */
#include "structure/references-private.h"
#include "types/value-private.h"

static gboolean is_part (const DioObject *object) {
  return object->role == DIO_ROLE_RESOURCE && object->holder != NULL &&
         object->holder->role != DIO_ROLE_GROUP;
}

static DioObject *get_whole (DioObject *object) {
  while (is_part (object))
    object = object->holder;
  return object;
}

char *dio_object_lift_path (const DioObject *object, const char *path, const DioObject **outer) {
  char *lifted = g_strdup (path);
  for (; is_part (object); object = object->holder) {
    g_autofree char *inner = lifted;
    lifted = dio_property_path_join (object->path, inner);
  }
  if (outer != NULL)
    *outer = object;
  return lifted;
}

typedef struct {
  const DioObject *whole;
  DioPropertyReferenceFunc func;
  gpointer user_data;
} Search;

/* NULL unless it reaches what is searched for. */
static DioObject *follow (const Search *self, const DioPlace *place, const DioPlacedReference *link,
                          DioPlace **reached) {
  DioObject *target = dio_placed_resolve (link, place, reached);
  /* A template on its own may link to what only a scene will have. */
  if (target == NULL)
    target = dio_placed_resolve (link, NULL, NULL);
  if (target != NULL && get_whole (target) == self->whole)
    return target;
  g_clear_pointer (reached, dio_place_free);
  return NULL;
}

static void search_instance (const Search *self, DioObject *owner, const DioPlace *place) {
  g_autoptr (GArray) references = dio_place_list_references (place, owner);
  DIO_ARRAY_FOREACH (const DioPlacedReference, placed, references) {
    const DioPlacedReference *link = NULL;
    if (!dio_reference_kind_has (&placed->kind, DIO_PROPERTY_PATH))
      continue;
    DioObject *target = NULL;
    g_autoptr (DioPlace) reached = NULL;
    for (guint j = 0; target == NULL &&
                      (link = dio_placed_reference_find_related (references, placed, j)) != NULL;
         j++)
      target = follow (self, place, link, &reached);
    self->func (&(DioPropertyReference){ owner, place, placed, target, reached }, self->user_data);
  }
}

/* In file order. */
static GPtrArray *list_owners (DioObject *whole) {
  GPtrArray *owners = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();
  dio_object_collect (whole, parts);
  for (guint i = 0; i < parts->len; i++) {
    DIO_REFERRER_FOREACH_UP_TO (referrer, whole->document, dio_object_get_id (parts->pdata[i]),
                                DIO_REFERRER_LINK) {
      DioObject *referring = referrer->object, *component = dio_object_find_link_owner (referring);
      DioObject *owner = component != NULL ? component : get_whole (referring);
      if ((dio_data_declares (referring->data, DIO_PROPERTY_PATH) ||
           (referring->role == DIO_ROLE_VALUE &&
            dio_data_declares (owner->data, DIO_PROPERTY_PATH))) &&
          g_hash_table_add (seen, owner))
        g_ptr_array_add (owners, owner);
    }
  }
  dio_objects_sort (owners);
  return owners;
}

void dio_object_foreach_property_reference (DioObject *object, gboolean every_instance,
                                            DioPropertyReferenceFunc func, gpointer user_data) {
  const Search self = { get_whole (object), func, user_data };
  g_autoptr (GPtrArray) owners = list_owners (get_whole (object));
  DIO_POINTER_FOREACH (DioObject, owner, owners) {
    const DioObject *entity =
        owner->role == DIO_ROLE_COMPONENT ? dio_component_get_entity (owner) : NULL;
    if (entity == NULL || !every_instance)
      search_instance (&self, owner, NULL);
    if (entity == NULL)
      continue;
    g_autoptr (GPtrArray) places = every_instance ? dio_template_list_all_places (owner)
                                                  : dio_component_list_relinked_places (owner);
    for (guint j = 0; j < places->len; j++)
      search_instance (&self, owner, places->pdata[j]);
  }
}
