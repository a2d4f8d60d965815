/* The world matrices of what moved. A few movers are followed down the tree. Many are swept in the
 * order of their slots, in chunks that do not depend on each other: a parent earlier in the same
 * chunk is already up to date, and the matrix of any other is worked out again from the poses. */
#include "scene/compose-private.h"

#define CHUNK_SLOTS 8192U

static const _Alignas(DIO_CACHE_LINE) DioMatrix identity = { { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
                                                               0, 0, 0, 1 } };

void dio_transforms_reserve (DioTransforms *self, guint32 capacity) {
  if (capacity <= self->capacity)
    return;
  self->worlds = dio_array_grow (self->worlds, self->capacity, capacity, sizeof (DioMatrix));
  self->poses = dio_array_grow (self->poses, self->capacity, capacity, sizeof (DioPose));
  self->remainders =
      dio_array_grow (self->remainders, self->capacity, capacity, sizeof *self->remainders);
  self->parents = dio_array_grow (self->parents, self->capacity, capacity, sizeof (guint32));
  self->moved = dio_array_grow_zeroed (self->moved, self->capacity, capacity, 1);
  self->moved_blocks = dio_array_grow_zeroed (self->moved_blocks, self->capacity / DIO_BLOCK_SLOTS,
                                              capacity / DIO_BLOCK_SLOTS, 1);
  dio_stamps_grow (&self->stamps, capacity);
  self->capacity = capacity;
}

void dio_transforms_clear (DioTransforms *self) {
  g_aligned_free (self->poses);
  g_aligned_free (self->remainders);
  g_aligned_free (self->worlds);
  g_aligned_free (self->parents);
  g_aligned_free (self->moved);
  g_aligned_free (self->moved_blocks);
  dio_stamps_clear (&self->stamps);
}

void dio_scene_add_transform (DioScene *scene, guint32 slot, guint32 parent) {
  DioTransforms *self = &scene->transforms;
  dio_transforms_reserve (self, scene->entities.capacity);
  self->poses[slot] = DIO_POSE_IDENTITY;
  self->worlds[slot] = identity;
  self->parents[slot] = parent;
  dio_transforms_mark (self, slot);
}

void dio_scene_remove_transform (DioScene *scene, guint32 slot) {
  scene->transforms.moved[slot] = FALSE;
  scene->transforms.parents[slot] = DIO_ROOT_SLOT;
  dio_stamps_set (&scene->transforms.stamps, slot, ++scene->motion_serial);
}

static void update_subtree (DioScene *scene, guint32 slot) {
  DioTransforms *self = &scene->transforms;
  const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  dio_compose (slot != DIO_ROOT_SLOT ? &self->worlds[entity->parent] : &identity,
               &self->poses[slot], &self->worlds[slot]);
  self->moved[slot] = FALSE;
  dio_stamps_set (&self->stamps, slot, scene->motion_serial);
  for (guint i = 0; i < entity->n_children; i++)
    if (entity->children[i] != DIO_NO_SLOT)
      update_subtree (scene, entity->children[i]);
}

static void update_block (DioScene *scene, guint32 block) {
  const DioTransforms *self = &scene->transforms;
  for (guint32 first = block * DIO_BLOCK_SLOTS; first < (block + 1) * DIO_BLOCK_SLOTS; first++) {
    if (!self->moved[first])
      continue;
    guint32 outermost = first;
    for (guint32 slot = first; slot != DIO_ROOT_SLOT;) {
      slot = self->parents[slot];
      outermost = self->moved[slot] ? slot : outermost;
    }
    update_subtree (scene, outermost);
  }
}

/* Whether the entity or one above it has moved. If so, `world` gets the matrix that it is about to
 * have, without reading any that another thread may be writing. */
static gboolean foresee (const DioTransforms *self, guint32 slot, DioMatrix *world) {
  const guint32 parent = self->parents[slot];
  const gboolean is_carried = slot != DIO_ROOT_SLOT && foresee (self, parent, world);
  if (!is_carried && !self->moved[slot])
    return FALSE;
  dio_compose (is_carried              ? world
               : slot != DIO_ROOT_SLOT ? &self->worlds[parent]
                                       : &identity,
               &self->poses[slot], world);
  return TRUE;
}

typedef void (*Compose) (const DioMatrix *parent, const DioPose *pose, DioMatrix *world);

__attribute__ ((always_inline)) static inline void sweep (const DioScene *scene, guint chunk,
                                                          Compose compose) {
  const DioTransforms self = scene->transforms;
  const guint64 serial = scene->motion_serial;
  const guint32 first = chunk * CHUNK_SLOTS,
                end = MIN (first + CHUNK_SLOTS, scene->entities.length);
  guint8 fresh[CHUNK_SLOTS];
  /* The last parent that lay outside the part already swept. */
  _Alignas(DIO_CACHE_LINE) DioMatrix foreseen;
  guint32 outsider = DIO_NO_SLOT;
  gboolean outsider_moved = FALSE;
  for (guint32 slot = first; slot < end; slot++) {
    const guint32 parent = self.parents[slot];
    const DioMatrix *frame = &self.worlds[parent];
    gboolean is_carried = FALSE;
    if (parent - first < slot - first) {
      is_carried = fresh[parent - first];
    } else if (slot == DIO_ROOT_SLOT) {
      frame = &identity;
    } else {
      if (parent != outsider)
        outsider_moved = foresee (&scene->transforms, outsider = parent, &foreseen);
      is_carried = outsider_moved;
      frame = is_carried ? &foreseen : frame;
    }
    fresh[slot - first] = is_carried | self.moved[slot];
    if (!fresh[slot - first])
      continue;
    compose (frame, &self.poses[slot], &self.worlds[slot]);
    self.stamps.slots[slot] = self.stamps.blocks[slot / DIO_BLOCK_SLOTS] = serial;
  }
}

static void sweep_base (guint chunk, gpointer scene) {
  sweep (scene, chunk, dio_compose);
}

#ifdef DIO_HAS_AVX2_PATH
/* Takes about a tenth off a frame in which everything moves. */
DIO_AVX2 static void sweep_avx2 (guint chunk, gpointer scene) {
  sweep (scene, chunk, dio_compose_avx2);
}
#endif

static DioChunkFunc choose_sweep (void) {
#ifdef DIO_HAS_AVX2_PATH
  if (__builtin_cpu_supports ("avx2") && g_getenv ("DIORAMA_NO_AVX2") == NULL)
    return sweep_avx2;
#endif
  return sweep_base;
}

void dio_scene_update_worlds (DioScene *scene) {
  DioTransforms *self = &scene->transforms;
  if (!self->any_moved)
    return;
  const gint64 began = scene->timing ? g_get_monotonic_time () : 0;
  const guint32 length = scene->entities.length;
  const guint32 n_blocks = (length + DIO_BLOCK_SLOTS - 1) / DIO_BLOCK_SLOTS;
  const guint8 *blocks = self->moved_blocks, *end = blocks + n_blocks;
  guint32 n_moved = 0;
  for (const guint8 *at = blocks; (at = memchr (at, TRUE, end - at)) != NULL; at++)
    n_moved++;
  scene->motion_serial++;
  if (n_moved > 4 && n_moved > n_blocks / 4) {
    dio_run_chunks (scene->n_threads, (length + CHUNK_SLOTS - 1) / CHUNK_SLOTS, choose_sweep (),
                    scene);
    memset (self->moved, 0, length);
  } else {
    for (const guint8 *at = blocks; (at = memchr (at, TRUE, end - at)) != NULL; at++)
      update_block (scene, (guint32) (at - blocks));
  }
  memset (self->moved_blocks, 0, n_blocks);
  self->any_moved = FALSE;
  if (scene->timing)
    scene->world_seconds += (g_get_monotonic_time () - began) / 1e6;
}

void dio_scene_apply_poses (DioScene *scene) {
  dio_scene_settle (scene, FALSE);
}

const float *dio_entity_get_world (const DioScene *scene, DioEntity entity) {
  return dio_entity_peek (scene, entity) != NULL ? scene->transforms.worlds[entity.slot].m
                                                 : identity.m;
}

void dio_entity_compute_world (const DioScene *scene, DioEntity entity, float world[16]) {
  _Alignas(DIO_CACHE_LINE) DioMatrix foreseen;
  const gboolean moved =
      dio_entity_is_alive (scene, entity) && foresee (&scene->transforms, entity.slot, &foreseen);
  memcpy (world, moved ? foreseen.m : dio_entity_get_world (scene, entity), sizeof foreseen);
}
