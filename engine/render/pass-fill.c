/* Culls a list, puts what is left in the order of drawing, and sends GL the instances that differ
 * from those that it has. */
#include "render/renderer-private.h"

/* Sending that many unchanged instances is cheaper than another call. */
#define SHORT_GAP 64

typedef struct {
  guint first, end;
} Range;

typedef struct {
  DioPass *pass;
  DioDrawList *list;
  const DioView *view;
  DioFrustum frustum;
  DioMarkFunc func;
  gpointer user_data;
  GArray *changed;  /* Range */
  GArray *mirrored; /* Items of the batch in hand that wait for the second run. */
  GArray *layers;   /* DioLayer */
} Filling;

void dio_pass_init (DioPass *pass, DioPassKind kind) {
  *pass = (DioPass){ .kind = kind,
                     .placements = g_array_new (FALSE, FALSE, sizeof (DioPlacement)),
                     .runs = g_array_new (FALSE, FALSE, sizeof (DioRun)) };
  glGenBuffers (1, &pass->buffer);
}

void dio_pass_clear (DioPass *pass) {
  g_array_unref (pass->placements);
  g_array_unref (pass->runs);
  glDeleteBuffers (1, &pass->buffer);
}

static void store (Filling *filling, const DioPlacement *placement) {
  GArray *held = filling->pass->placements, *changed = filling->changed;
  const guint index = filling->pass->length++;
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
  DioPass *pass = filling->pass;
  const DioItem *item = dio_draw_list_get_item (filling->list, index);
  const DioBounds *box = dio_draw_list_get_box (filling->list, index);
  DioPlacement placement = dio_draw_list_place (filling->list, index, filling->view);
  if (filling->func != NULL && !filling->func (item->entity, placement.mark, filling->user_data))
    return;
  if (pass->kind == DIO_PASS_MASK)
    dio_bounds_add (&pass->bounds, box);

  /* Mirroring turns triangles over, which matters only where one side is culled. */
  const DioLook *look = &dio_draw_list_get_batch (filling->list, item->batch)->look;
  const gboolean mirrored = placement.mirrored && dio_look_get_cull (look) != DIO_CULL_NONE;
  DioRun *run =
      pass->runs->len > 0 ? &g_array_index (pass->runs, DioRun, pass->runs->len - 1) : NULL;
  if (run != NULL && run->batch == item->batch && run->mirrored == mirrored) {
    run->length++;
  } else {
    const DioRun next = { item->batch, pass->length, 1, mirrored, dio_bounds_get_diagonal (box) };
    g_array_append_val (pass->runs, next);
  }
  store (filling, &placement);
}

static void add_batch (Filling *filling, const DioBatch *batch) {
  const DioPassKind kind = filling->pass->kind;
  if (kind == DIO_PASS_SHADOW && !dio_look_casts_shadow (&batch->look))
    return;
  g_array_set_size (filling->mirrored, 0);
  for (guint i = batch->first; i < batch->first + batch->length; i++) {
    if (!dio_frustum_touches (&filling->frustum, dio_draw_list_get_box (filling->list, i)))
      continue;
    if (kind == DIO_PASS_VIEW && batch->look.blended) {
      const DioLayer layer = dio_draw_list_get_layer (filling->list, i, filling->view);
      g_array_append_val (filling->layers, layer);
    } else if (g_array_index (filling->list->placements, DioPlacement, i).mirrored) {
      g_array_append_val (filling->mirrored, i);
    } else {
      add_item (filling, i);
    }
  }
  for (guint i = 0; i < filling->mirrored->len; i++)
    add_item (filling, g_array_index (filling->mirrored, guint, i));
}

/* Small things stand on large ones and in front of them, so this order saves shading. */
static int compare_sizes (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const DioRun *) a)->size, ((const DioRun *) b)->size);
}

static gsize send_changes (DioPass *pass, GArray *changed) {
  const gsize stride = sizeof (DioPlacement);
  gsize sent = 0;
  glBindBuffer (GL_ARRAY_BUFFER, pass->buffer);
  if (pass->placements->len > pass->capacity) {
    pass->capacity = pass->placements->len + pass->placements->len / 2;
    glBufferData (GL_ARRAY_BUFFER, pass->capacity * stride, NULL, GL_DYNAMIC_DRAW);
    g_array_set_size (changed, 1);
    g_array_index (changed, Range, 0) = (Range){ 0, pass->placements->len };
  }
  for (guint i = 0; i < changed->len; i++) {
    const Range range = g_array_index (changed, Range, i);
    const gsize size = (range.end - range.first) * stride;
    glBufferSubData (GL_ARRAY_BUFFER, range.first * stride, size,
                     pass->placements->data + range.first * stride);
    sent += size;
  }
  return sent;
}

void dio_pass_fill (DioPass *pass, DioRenderer *renderer, const float to_clip[16], DioMarkFunc func,
                    gpointer user_data) {
  DioDrawList *list = renderer->list;
  if (func == NULL && pass->serial == list->serial && dio_matrix_equal (pass->to_clip, to_clip))
    return;
  pass->serial = func == NULL ? list->serial : 0;
  memcpy (pass->to_clip, to_clip, sizeof pass->to_clip);
  pass->length = 0;
  pass->bounds = DIO_BOUNDS_EMPTY;
  g_array_set_size (pass->runs, 0);

  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (Range));
  g_autoptr (GArray) mirrored = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (DioLayer));
  Filling filling = { pass,  list,      renderer->view, dio_frustum_from_matrix (to_clip),
                      func,  user_data, changed,        mirrored,
                      layers };
  for (guint i = 0; i < list->batches->len; i++)
    add_batch (&filling, dio_draw_list_get_batch (list, i));
  g_array_sort (pass->runs, compare_sizes);
  pass->n_opaque_runs = pass->runs->len;
  g_array_sort (layers, dio_layer_compare);
  for (guint i = 0; i < layers->len; i++)
    add_item (&filling, g_array_index (layers, DioLayer, i).item);
  renderer->stats.uploaded += send_changes (pass, changed);
}
