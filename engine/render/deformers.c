/* Keeps the deformations of a list up with their joints and weights. */
#include "render/deformers-internal.h"
#include "render/deformers-private.h"
#include "scene/scene-private.h"

typedef struct {
  DioEntity entity;
  DioAffine from_mesh;
} Joint;

typedef struct {
  DioDeformation deformation;
  DioEntity entity;
  guint32 skin_giver, morph_giver; /* The slots of instances, or DIO_NO_SLOT. */
  Joint *joints;
  guint frozen_item; /* The one item that it bends for good, or DIO_END. */
  gboolean stale;
} Deformer;

struct DioDeformers {
  GPtrArray *all;
  GPtrArray *of_entity;    /* By slot. */
  GHashTable *of_instance; /* By the slots of their givers. */
  GHashTable *of_frozen_item;
  gboolean any_stale;
  guint64 motion_serial;
  guint n_texels;
  GArray *vertices; /* Scratch. */
};

static void free_deformer (gpointer data) {
  Deformer *deformer = data;
  g_free (deformer->deformation.morphs);
  g_free (deformer->deformation.joints);
  g_free (deformer->joints);
  g_free (deformer);
}

void dio_deformers_free (DioDeformers *self) {
  g_ptr_array_unref (self->all);
  g_ptr_array_unref (self->of_entity);
  g_hash_table_unref (self->of_instance);
  g_hash_table_unref (self->of_frozen_item);
  g_array_unref (self->vertices);
  g_free (self);
}

static void doubt (DioDeformers *self, Deformer *deformer) {
  self->any_stale = deformer->stale = TRUE;
}

static Deformer *add_deformer (DioDrawList *list, DioEntity entity) {
  if (list->deformers == NULL) {
    const DioDeformers none = { g_ptr_array_new_with_free_func (free_deformer), g_ptr_array_new (),
                                g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL),
                                .vertices = g_array_new (FALSE, FALSE, sizeof (DioVertex)) };
    list->deformers = g_memdup2 (&none, sizeof none);
  }
  Deformer *deformer = g_new (Deformer, 1);
  *deformer = (Deformer){ .entity = entity, DIO_NO_SLOT, DIO_NO_SLOT, .frozen_item = DIO_END };
  g_ptr_array_add (list->deformers->all, deformer);
  return deformer;
}

static Deformer *find_of_entity (const DioDeformers *self, DioEntity entity) {
  Deformer *found = self != NULL && entity.slot < self->of_entity->len
                        ? self->of_entity->pdata[entity.slot]
                        : NULL;
  return found != NULL && DIO_HANDLE_EQUAL (found->entity, entity) ? found : NULL;
}

static Deformer *find_of_item (const DioDrawList *list, guint index) {
  const DioItem *item = dio_draw_list_get_item (list, index);
  if (list->deformers == NULL || item->batch->deformable == NULL)
    return NULL;
  Deformer *found = find_of_entity (list->deformers, item->entity);
  return found != NULL
             ? found
             : g_hash_table_lookup (list->deformers->of_frozen_item, GUINT_TO_POINTER (index));
}

/* For the instance that is drawing. */
static Deformer *claim (DioDrawList *list, DioEntity entity) {
  Deformer *deformer = find_of_entity (list->deformers, entity);
  if (deformer == NULL)
    deformer = add_deformer (list, entity);
  DioDeformers *self = list->deformers;
  if (entity.slot >= self->of_entity->len)
    g_ptr_array_set_size (self->of_entity, (int) MAX (entity.slot + 1, 2 * self->of_entity->len));
  self->of_entity->pdata[entity.slot] = deformer;
  g_hash_table_insert (self->of_instance, GUINT_TO_POINTER (list->drawing.slot), deformer);
  doubt (self, deformer);
  return deformer;
}

/* Of two givers on one entity, the later one counts. */
static void take_over (DioDrawList *list, guint32 *giver) {
  if (*giver != DIO_NO_SLOT && *giver != list->drawing.slot)
    g_hash_table_remove (list->deformers->of_instance, GUINT_TO_POINTER (*giver));
  *giver = list->drawing.slot;
}

void dio_draw_list_add_skin (DioDrawList *list, DioEntity entity, const DioJoint *joints,
                             guint length) {
  Deformer *deformer = claim (list, entity);
  take_over (list, &deformer->skin_giver);
  deformer->deformation.n_joints = length;
  deformer->deformation.joints = g_renew (DioAffine, deformer->deformation.joints, length);
  deformer->joints = g_renew (Joint, deformer->joints, length);
  for (guint i = 0; i < length; i++)
    deformer->joints[i] = (Joint){ joints[i].entity, dio_affine_from_matrix (joints[i].from_mesh) };
}

void dio_draw_list_add_morphs (DioDrawList *list, DioEntity entity, const float *weights,
                               guint length) {
  Deformer *deformer = claim (list, entity);
  DioDeformation *deformation = &deformer->deformation;
  take_over (list, &deformer->morph_giver);
  deformation->morphs = g_renew (DioMorph, deformation->morphs, length);
  deformation->n_morphs = 0;
  for (guint i = 0; i < length; i++)
    if (weights[i] != 0)
      deformation->morphs[deformation->n_morphs++] = (DioMorph){ (float) i, weights[i] };
}

void dio_draw_list_drop_deformers (DioDrawList *list, guint32 slot) {
  Deformer *deformer = NULL;
  if (!g_hash_table_steal_extended (list->deformers->of_instance, GUINT_TO_POINTER (slot), NULL,
                                    (gpointer *) &deformer))
    return;
  if (deformer->skin_giver == slot) {
    deformer->skin_giver = DIO_NO_SLOT;
    deformer->deformation.n_joints = 0;
  }
  if (deformer->morph_giver == slot) {
    deformer->morph_giver = DIO_NO_SLOT;
    deformer->deformation.n_morphs = 0;
  }
  doubt (list->deformers, deformer);
}

void dio_draw_list_freeze (DioDrawList *list, guint item, const DioDeformation *given) {
  Deformer *deformer = add_deformer (list, (DioEntity){ 0 });
  deformer->frozen_item = item;
  deformer->deformation =
      (DioDeformation){ g_memdup2 (given->morphs, given->n_morphs * sizeof (DioMorph)),
                        g_memdup2 (given->joints, given->n_joints * sizeof (DioAffine)),
                        given->n_morphs, given->n_joints };
  g_hash_table_insert (list->deformers->of_frozen_item, GUINT_TO_POINTER (item), deformer);
  doubt (list->deformers, deformer);
}

gboolean dio_draw_list_doubt_deformation (DioDrawList *list, guint item) {
  Deformer *deformer = find_of_item (list, item);
  if (deformer != NULL)
    doubt (list->deformers, deformer);
  return deformer != NULL;
}

/* Returns where skinned items are placed: at the first joint, so that the shader's numbers stay
 * small far from the origin, and mirrored if that joint is, so that the right faces are culled. */
static DioAffine follow_joints (const DioScene *scene, Deformer *deformer) {
  DioAffine *joints = deformer->deformation.joints;
  const float *origin = dio_entity_get_world (scene, deformer->joints[0].entity) + 12;
  for (guint i = 0; i < deformer->deformation.n_joints; i++) {
    DioAffine world =
        dio_affine_from_matrix (dio_entity_get_world (scene, deformer->joints[i].entity));
    for (guint axis = 0; axis < 3; axis++)
      world.rows[axis][3] -= origin[axis];
    joints[i] = dio_affine_multiply (&world, &deformer->joints[i].from_mesh);
  }
  const float sign = dio_affine_is_mirrored (joints) ? -1 : 1;
  for (guint i = 0; sign < 0 && i < deformer->deformation.n_joints; i++)
    for (guint column = 0; column < 4; column++)
      joints[i].rows[0][column] *= sign;
  return (
      DioAffine){ { { sign, 0, 0, origin[0] }, { 0, 1, 0, origin[1] }, { 0, 0, 1, origin[2] } } };
}

static void place_items (DioDrawList *list, Deformer *deformer) {
  const DioDeformation *deformation = &deformer->deformation;
  if (deformer->frozen_item != DIO_END) {
    const DioBounds bounds = dio_deformable_measure (
        dio_draw_list_get_item (list, deformer->frozen_item)->batch->deformable, deformation);
    dio_draw_list_put_item (list, deformer->frozen_item, NULL, &bounds);
    return;
  }
  const DioAffine skin_space =
      deformation->n_joints > 0 ? follow_joints (list->scene, deformer) : (DioAffine){ 0 };
  DIO_ITEM_FOREACH (index, list, deformer->entity.slot) {
    if (find_of_item (list, index) != deformer)
      continue;
    const DioDeformable *deformable = dio_draw_list_get_item (list, index)->batch->deformable;
    const DioBounds bounds = dio_deformable_measure (deformable, deformation);
    dio_draw_list_put_item (
        list, index, dio_deformable_is_skinned (deformable, deformation) ? &skin_space : NULL,
        &bounds);
  }
}

static gboolean has_moved (const DioDrawList *list, const Deformer *deformer) {
  for (guint i = 0; deformer->joints != NULL && i < deformer->deformation.n_joints; i++)
    if (list->scene->transforms.stamps.slots[deformer->joints[i].entity.slot] >
        list->deformers->motion_serial)
      return TRUE;
  return FALSE;
}

static gboolean is_abandoned (const Deformer *deformer) {
  return deformer->skin_giver == DIO_NO_SLOT && deformer->morph_giver == DIO_NO_SLOT &&
         deformer->frozen_item == DIO_END;
}

void dio_draw_list_deform (DioDrawList *list) {
  DioDeformers *self = list->deformers;
  if (!self->any_stale && self->motion_serial == list->motion_serial)
    return;
  self->n_texels = 0;
  for (guint i = 0; i < self->all->len;) {
    Deformer *deformer = self->all->pdata[i];
    if (deformer->stale || has_moved (list, deformer))
      place_items (list, deformer);
    deformer->stale = FALSE;
    if (is_abandoned (deformer)) {
      if (find_of_entity (self, deformer->entity) == deformer)
        self->of_entity->pdata[deformer->entity.slot] = NULL;
      g_ptr_array_remove_index_fast (self->all, i);
      continue;
    }
    deformer->deformation.first_texel = self->n_texels;
    self->n_texels += deformer->deformation.n_morphs + 3 * deformer->deformation.n_joints;
    i++;
  }
  /* The texels of the others may have shifted. */
  list->items_changed |= self->any_stale;
  self->any_stale = FALSE;
  self->motion_serial = list->motion_serial;
}

const DioDeformation *dio_draw_list_get_deformation (const DioDrawList *list, guint item) {
  const Deformer *deformer = find_of_item (list, item);
  return deformer != NULL ? &deformer->deformation : NULL;
}

static const DioVertex *bend (const DioDrawList *list, const DioDeformable *deformable,
                              const DioDeformation *deformation) {
  GArray *vertices = g_array_set_size (list->deformers->vertices, 0);
  g_array_append_vals (vertices, deformable->mesh->vertices, deformable->mesh->n_vertices);
  dio_deformable_bend (deformable, deformation, (DioVertex *) vertices->data);
  return (const DioVertex *) vertices->data;
}

const DioVertex *dio_draw_list_get_vertices (const DioDrawList *list, guint item) {
  const DioBatch *batch = dio_draw_list_get_item (list, item)->batch;
  const DioDeformation *deformation = dio_draw_list_get_deformation (list, item);
  return deformation != NULL ? bend (list, batch->deformable, deformation)
                             : batch->look.mesh->vertices;
}

guint dio_draw_list_write_deformations (const DioDrawList *list, float *texels) {
  if (list->deformers == NULL)
    return 0;
  for (guint i = 0; texels != NULL && i < list->deformers->all->len; i++) {
    const DioDeformation *one = &((const Deformer *) list->deformers->all->pdata[i])->deformation;
    float *first = texels + 4 * (gsize) one->first_texel;
    if (one->n_morphs > 0)
      memcpy (first, one->morphs, one->n_morphs * sizeof (DioMorph));
    if (one->n_joints > 0)
      memcpy (first + 4 * (gsize) one->n_morphs, one->joints, one->n_joints * sizeof (DioAffine));
  }
  return list->deformers->n_texels;
}

void dio_draw_list_locate_deformation (const DioDrawList *list, guint item, guint16 numbers[4]) {
  static const DioDeformation none;
  const DioDeformation *found = dio_draw_list_get_deformation (list, item);
  const DioDeformation *deformation = found != NULL ? found : &none;
  numbers[0] = deformation->first_texel & G_MAXUINT16;
  numbers[1] = deformation->first_texel >> 16U;
  numbers[2] = deformation->n_morphs;
  numbers[3] = dio_deformable_is_skinned (dio_draw_list_get_item (list, item)->batch->deformable,
                                          deformation);
}

const DioVertex *dio_draw_list_find_vertices (const DioDrawList *list,
                                              const DioDeformable *deformable,
                                              const guint16 numbers[4]) {
  if (deformable == NULL || numbers[2] + numbers[3] == 0)
    return NULL;
  /* Of those that begin at one texel, only the last has any. */
  Deformer *const *all = (Deformer *const *) list->deformers->all->pdata;
  const guint first_texel = numbers[0] | (guint) numbers[1] << 16U;
  guint low = 0, high = list->deformers->all->len;
  while (high - low > 1) {
    const guint middle = low + (high - low) / 2;
    *(all[middle]->deformation.first_texel <= first_texel ? &low : &high) = middle;
  }
  return bend (list, deformable, &all[low]->deformation);
}
