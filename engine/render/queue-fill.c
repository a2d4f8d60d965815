/* Culls a list, puts what is left in the order of drawing, and sends GL the instances that differ
 * from those that it has. */
#include "render/deformers-private.h"
#include "render/renderer-private.h"

/* Sending that many unchanged instances is cheaper than another call. */
#define SHORT_GAP 64

typedef struct {
  guint first, end;
} Range;

typedef struct {
  DioRenderQueue *queue;
  DioDrawList *list;
  const DioView *view;

  DioMarkFunc func;
  gpointer user_data;
  GArray *changed; /* Range */

  GArray *layers; /* DioLayer */
} Filling;

void dio_render_queue_init (DioRenderQueue *queue, DioRenderQueueKind kind) {
  *queue = (DioRenderQueue){ .kind = kind,
                             .placements = g_array_new (FALSE, FALSE, sizeof (DioPlacement)),
                             .runs = g_array_new (FALSE, FALSE, sizeof (DioDrawRange)) };
  glGenBuffers (1, &queue->buffer);
}

void dio_render_queue_clear (DioRenderQueue *queue) {
  g_array_unref (queue->placements);
  g_array_unref (queue->runs);
  glDeleteBuffers (1, &queue->buffer);
}

static void store (Filling *filling, const DioPlacement *placement) {
  GArray *held = filling->queue->placements, *changed = filling->changed;
  const guint index = filling->queue->length++;
  if (index == held->len)
    g_array_set_size (held, index + 1);
  else if (memcmp (held->data + index * sizeof *placement, (const char *) placement,
                   sizeof *placement) == 0)
    return;
  g_array_index (held, DioPlacement, index) = *placement;
  Range *last = changed->len > 0 ? &g_array_index (changed, Range, changed->len - 1) : NULL;
  if (last != NULL && index < last->end + SHORT_GAP)
    last->end = index + 1;
  else
    g_array_append_vals (changed, &(Range){ index, index + 1 }, 1);
}

static void add_item (Filling *filling, guint index) {
  DioRenderQueue *queue = filling->queue;
  const DioItem *item = dio_draw_list_get_item (filling->list, index);
  const DioBounds *box = dio_draw_list_get_box (filling->list, index);
  DioPlacement placement = dio_draw_list_place (filling->list, index, filling->view);
  if (filling->func != NULL && !filling->func (item->entity, placement.mark, filling->user_data))
    return;
  if (item->batch->deformable != NULL)
    dio_draw_list_locate_deformation (filling->list, index, placement.cell);
  if (queue->kind == DIO_QUEUE_MASK)
    dio_bounds_add (&queue->bounds, box);

  /* Mirroring turns triangles over, which matters only where one side is culled. */
  const DioLook *look = &item->batch->look;
  const gboolean mirrored = placement.mirrored && dio_look_get_cull (look) != DIO_CULL_NONE;
  DioDrawRange *run = queue->runs->len > 0
                          ? &g_array_index (queue->runs, DioDrawRange, queue->runs->len - 1)
                          : NULL;
  if (run != NULL && run->batch == item->batch->index && run->mirrored == mirrored) {
    run->length++;
  } else {
    const DioDrawRange next = { item->batch->index, queue->length, 1, mirrored,
                                dio_bounds_get_diagonal (box) };
    g_array_append_val (queue->runs, next);
  }
  store (filling, &placement);
}

/* Two for each batch, since what is mirrored needs a run of its own; DIO_END for none. */
static guint get_group (const Filling *filling, guint index) {
  const DioBatch *batch = dio_draw_list_get_item (filling->list, index)->batch;
  const DioRenderQueueKind kind = filling->queue->kind;
  if ((kind == DIO_QUEUE_SHADOW && !dio_look_casts_shadow (&batch->look)) ||
      (kind == DIO_QUEUE_VIEW && batch->look.blended))
    return DIO_END;
  return 2 * batch->index + g_array_index (filling->list->placements, DioPlacement, index).mirrored;
}

/* Adds what is opaque by a counting sort, and keeps the rest for later. */
static void add_by_batch (Filling *filling, const GArray *items) {
  const guint n_groups = 2 * filling->list->batches->len;
  g_autofree guint *starts = g_new0 (guint, n_groups + 1);
  g_autofree guint *groups = g_new (guint, items->len);
  for (guint i = 0; i < items->len; i++) {
    const guint item = g_array_index (items, guint, i);
    groups[i] = get_group (filling, item);
    if (groups[i] != DIO_END) {
      starts[groups[i] + 1]++;
    } else if (filling->queue->kind == DIO_QUEUE_VIEW) {
      const DioLayer layer = dio_draw_list_get_layer (filling->list, item, filling->view);
      g_array_append_val (filling->layers, layer);
    }
  }
  for (guint group = 0; group < n_groups; group++)
    starts[group + 1] += starts[group];
  const guint length = starts[n_groups];
  g_autofree guint *sorted = g_new0 (guint, length + 1);
  for (guint i = 0; i < items->len; i++)
    if (groups[i] != DIO_END)
      sorted[starts[groups[i]]++] = g_array_index (items, guint, i);
  for (guint i = 0; i < length; i++)
    add_item (filling, sorted[i]);
}

/* Small things stand on large ones and in front of them, so this order saves shading. */
static int compare_sizes (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const DioDrawRange *) a)->size, ((const DioDrawRange *) b)->size);
}

static gsize send_changes (DioRenderQueue *queue, GArray *changed) {
  const gsize stride = sizeof (DioPlacement);
  gsize sent = 0;
  glBindBuffer (GL_ARRAY_BUFFER, queue->buffer);
  if (queue->placements->len > queue->capacity) {
    queue->capacity = queue->placements->len + queue->placements->len / 2;
    glBufferData (GL_ARRAY_BUFFER, queue->capacity * stride, NULL, GL_DYNAMIC_DRAW);
    g_array_set_size (changed, 1);
    g_array_index (changed, Range, 0) = (Range){ 0, queue->placements->len };
  }
  for (guint i = 0; i < changed->len; i++) {
    const Range range = g_array_index (changed, Range, i);
    const gsize size = (range.end - range.first) * stride;
    glBufferSubData (GL_ARRAY_BUFFER, range.first * stride, size,
                     queue->placements->data + range.first * stride);
    sent += size;
  }
  return sent;
}

static gboolean turns_to_camera (const DioDrawList *list) {
  DIO_POINTER_FOREACH (const DioBatch, batch, list->batches)
    if (batch->look.facing != DIO_FACING_WORLD)
      return TRUE;
  return FALSE;
}

static void empty (DioRenderQueue *queue, guint64 serial, const float to_clip[16]) {
  queue->serial = serial;
  memcpy (queue->to_clip, to_clip, sizeof queue->to_clip);
  queue->length = 0;
  queue->bounds = DIO_BOUNDS_EMPTY;
  g_array_set_size (queue->runs, 0);
}

void dio_render_queue_fill (DioRenderQueue *queue, DioRenderer *renderer, const float to_clip[16],
                            const GArray *items, DioMarkFunc func, gpointer user_data) {
  DioDrawList *list = renderer->list;
  const DioFrustum frustum = dio_frustum_from_matrix (to_clip);
  const gboolean sees_all = items == NULL && dio_frustum_contains (&frustum, &list->bounds);
  if (func == NULL && queue->serial == list->serial &&
      (dio_matrix_equal (queue->to_clip, to_clip) || (sees_all && queue->serves_any_overview))) {
    memmove (queue->to_clip, to_clip, sizeof queue->to_clip);
    return;
  }
  empty (queue, func == NULL ? list->serial : 0, to_clip);

  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (Range));
  g_autoptr (GArray) seen = items == NULL ? dio_draw_list_cull (list, to_clip) : NULL;
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (DioLayer));
  Filling filling = { queue, list, renderer->view, func, user_data, changed, layers };
  add_by_batch (&filling, items != NULL ? items : seen);
  g_array_sort (queue->runs, compare_sizes);
  queue->n_opaque_runs = queue->runs->len;
  dio_layers_sort (layers, renderer->view);
  for (guint i = 0; i < layers->len; i++)
    add_item (&filling, g_array_index (layers, DioLayer, i).item);
  queue->serves_any_overview = sees_all && layers->len == 0 && !turns_to_camera (list);
  renderer->stats.uploaded += send_changes (queue, changed);
}

void dio_render_queue_fill_in_order (DioRenderQueue *queue, DioRenderer *renderer,
                                     const GArray *items, DioMarkFunc func, gpointer user_data) {
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (Range));
  Filling filling = { queue, renderer->list, renderer->view, func, user_data, changed };
  empty (queue, 0, renderer->view->to_clip);
  DIO_ARRAY_FOREACH (const guint, item, items)
    add_item (&filling, *item);
  queue->n_opaque_runs = 0;
  while (queue->n_opaque_runs < queue->runs->len &&
         !dio_draw_list_get_batch (
              renderer->list, g_array_index (queue->runs, DioDrawRange, queue->n_opaque_runs).batch)
              ->look.blended)
    queue->n_opaque_runs++;
  renderer->stats.uploaded += send_changes (queue, changed);
}
