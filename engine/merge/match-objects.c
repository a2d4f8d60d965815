/* Decides which objects of the versions are the same. Each side is matched with the base:
 * entities whose IDs have changed hands by their components, then all by ID, then the rest as
 * renames (renames.c), and last the IDs that now name another object (reused-ids.c). What is
 * left are additions, of which those that both sides have made are one. */
#include "merge/comparison-private.h"

void dio_matched_add (DioMatchedObject *matched, DioPart *part) {
  matched->in.parts[part->side] = part;
  part->matched = matched;
}

static void add_matched (DioComparison *self, DioPart *part) {
  DioMatchedObject *matched = g_new0 (DioMatchedObject, 1);
  matched->serial = self->objects->len;
  g_ptr_array_add (self->objects, matched);
  dio_matched_add (matched, part);
}

static gboolean is_unknown (const DioPart *part) {
  return dio_part_is (part, DIO_PART_OBJECT) && part->matched == NULL;
}

/* The entity of another version that has all of this one's components, as far as they are left. */
static DioPart *find_by_components (const DioObject *entity, const DioVersion *version) {
  DioPart *found = NULL;
  for (guint i = 0; i < dio_template_count_own_components (entity); i++) {
    const DioPart *component = dio_version_find (version, entity->embedded[i]->data->id);
    DioPart *owner = component != NULL ? dio_part_get_owner (component) : found;
    if (found != NULL && owner != found)
      return NULL;
    found = owner;
  }
  return found != NULL && found->object->role == DIO_ROLE_ENTITY ? found : NULL;
}

/* An entity's old ID may have gone to another, as when two swap names. Its components and its place
 * in a parent then tell which it is. */
static void follow_components (const DioVersion *base, const DioPart *old,
                               const DioVersion *version) {
  const char *id = old->object->data->id;
  DioPart *found = find_by_components (old->object, version);
  if (!is_unknown (found) || g_str_equal (found->object->data->id, id) ||
      dio_template_is_unnamed (old->object) || dio_template_is_unnamed (found->object))
    return;
  /* If that one has kept its own components too, these have only moved there. */
  const DioPart *former = dio_version_find (base, found->object->data->id);
  if (former != NULL ? find_by_components (former->object, version) == found
                     : dio_version_find (version, id) == NULL)
    return;
  g_autoptr (GArray) listings = dio_template_list_parents (old->object);
  DIO_ARRAY_FOREACH (const DioListing, listing, listings) {
    const DioPart *parent = find_by_components (listing->parent, version);
    parent = parent != NULL ? parent : dio_version_find (version, listing->parent->data->id);
    if (parent != NULL && parent->object->role == listing->parent->role &&
        dio_template_get_child (parent->object, listing->position) == found->object) {
      dio_matched_add (old->matched, found);
      return;
    }
  }
}

static DioPart *find_only_scene (const DioVersion *version) {
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (version->document);
  return scenes->len == 1 ? version->parts[((const DioObject *) scenes->pdata[0])->index] : NULL;
}

/* Nothing refers to a scene, but a file's only one stays the same under any ID. */
static void follow_only_scene (const DioVersion *base, const DioVersion *version, DioSide side) {
  DioPart *old = find_only_scene (base), *new = find_only_scene (version);
  if (dio_part_is (old, DIO_PART_OBJECT) && old->matched->in.parts[side] == NULL &&
      is_unknown (new))
    dio_matched_add (old->matched, new);
}

static void follow_partners (const DioComparison *self, DioSide side) {
  const DioVersion *base = &self->versions[DIO_BASE];
  for (guint i = 0; self->partners != NULL && i < self->versions[side].objects->len; i++) {
    DioPart *part = self->versions[side].objects->pdata[i];
    const DioObject *partner = g_hash_table_lookup (self->partners, part->object);
    DioMatchedObject *old = partner != NULL && partner->document == base->document
                                ? dio_version_get_matched (base, partner)
                                : NULL;
    if (old != NULL && old->in.parts[side] == NULL && is_unknown (part))
      dio_matched_add (old, part);
  }
}

static void match_with_base (DioComparison *self, DioSide side) {
  const DioVersion *base = &self->versions[DIO_BASE], *version = &self->versions[side];
  DIO_POINTER_FOREACH (const DioPart, old, base->objects)
    if (old->role == DIO_PART_OBJECT && old->object->role == DIO_ROLE_ENTITY)
      follow_components (base, old, version);
  DIO_POINTER_FOREACH (const DioPart, old, base->objects) {
    const char *id = old->object->data->id;
    DioPart *new = dio_version_find (base, id) == old ? dio_version_find (version, id) : NULL;
    if (is_unknown (new) && old->matched->in.parts[side] == NULL &&
        new->object->role == old->object->role &&
        dio_template_is_unnamed (new->object) == dio_template_is_unnamed (old->object))
      dio_matched_add (old->matched, new);
  }
  follow_partners (self, side);
  follow_only_scene (base, version, side);
  dio_comparison_find_renames (self, side);
  if (dio_comparison_find_reused_ids (self, side))
    dio_comparison_find_renames (self, side);
}

/* What two additions must share to be one. An entity has one transform, which the editor adds
 * unasked; objects without an ID of their own go by their place and content. */
static guint64 hash_addition (const DioComparison *self, const DioPart *part) {
  const DioVersion *version = &self->versions[part->side];
  const DioData *data = part->object->data;
  const DioObject *partner =
      self->partners != NULL ? g_hash_table_lookup (self->partners, part->object) : NULL;
  if (dio_template_is_unnamed (part->object))
    return partner != NULL ? dio_hash_pointer (partner, 1) : dio_hash_text (data->id, data->hash);
  const guint64 type = dio_hash_text (data->type_name, part->object->role);
  const guint64 place = dio_hash_pointer (dio_part_get_matched_owner (part), type);
  if (g_str_equal (data->type_name, DIO_TRANSFORM_TYPE) && *dio_id_find_tag (data->id) != '\0' &&
      part->object->holder != NULL && part->object->holder->role == DIO_ROLE_ENTITY &&
      dio_template_find_component (part->object->holder, DIO_TRANSFORM_TYPE) == part->object)
    return place;
  /* Only a group is a mere place to keep things. In two other owners, one ID is two objects. */
  const DioPart *owner = dio_part_get_owner (part);
  if (dio_version_find (version, data->id) == part)
    return dio_hash_text (data->id,
                          owner != NULL && owner->object->role != DIO_ROLE_GROUP ? place : type);
  return dio_hash_number (data->hash, dio_hash_number (dio_part_hash_place (part), place));
}

static void add_additions (DioComparison *self) {
  g_autoptr (GHashTable) ours = dio_hash_table_new ((GDestroyNotify) g_queue_free);
  for (DioSide side = DIO_OURS; side < self->n_sides; side++) {
    const DioVersion *version = &self->versions[side];
    DIO_POINTER_FOREACH (DioPart, part, version->objects) {
      if (!is_unknown (part))
        continue;
      const guint64 key = hash_addition (self, part);
      GQueue *equals = g_hash_table_lookup (ours, &key);
      if (side == DIO_THEIRS && equals != NULL && equals->length > 0) {
        dio_matched_add (g_queue_pop_head (equals), part);
        continue;
      }
      add_matched (self, part);
      if (side == DIO_OURS && equals == NULL) {
        equals = g_queue_new ();
        dio_hash_table_put (ours, key, equals);
      }
      if (side == DIO_OURS)
        g_queue_push_tail (equals, part->matched);
    }
  }
}

gboolean dio_matched_is_moved_component (const DioMatchedObject *matched, DioSide side) {
  const DioPart *old = matched->in.parts[DIO_BASE], *new = matched->in.parts[side];
  return old != NULL && new != NULL &&
         old->object->role == DIO_ROLE_COMPONENT &&dio_part_get_matched_owner (old) !=
             dio_part_get_matched_owner (new);
}

void dio_comparison_match_objects (DioComparison *self) {
  const GPtrArray *objects = self->versions[DIO_BASE].objects;
  for (guint i = 0; i < objects->len; i++)
    if (is_unknown (objects->pdata[i]))
      add_matched (self, objects->pdata[i]);
  for (DioSide side = DIO_OURS; side < self->n_sides; side++)
    match_with_base (self, side);
  add_additions (self);
  self->is_restructured = self->has_variants;
  for (guint i = 0; i < self->objects->len; i++)
    for (DioSide side = DIO_OURS; side < self->n_sides; side++)
      self->is_restructured |= dio_matched_is_moved_component (self->objects->pdata[i], side);
}
