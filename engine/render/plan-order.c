/* Sorts passes by the textures that they read and write, and finds the one that fills the windows.
 */
#include "render/plan-private.h"

#include "shaders/preview-internal.h"

typedef struct {
  DioPlan *plan;
  DioScene *scene;
  DioRenderPass *passes;
  guint length;
  gboolean has_world; /* The scene draws anything by itself. */
} Passes;

gboolean dio_render_pass_writes (const DioRenderPass *pass, const DioImage *canvas) {
  return canvas != NULL && !pass->is_off && !pass->fills_window &&
         (pass->color == canvas || pass->depth == canvas);
}

static gboolean reads (const DioRenderPass *pass, const DioImage *canvas) {
  return !pass->is_off && g_ptr_array_find (pass->reads, canvas, NULL);
}

static gboolean is_in_place (const DioRenderPass *pass) {
  return reads (pass, pass->color);
}

/* Of two that change one texture in place, the one that comes first in the tree does so first. */
static gboolean follows (const DioRenderPass *pass, const DioRenderPass *other) {
  if (pass == other || (pass->color == other->color && is_in_place (other) && other > pass))
    return FALSE;
  DIO_POINTER_FOREACH (const DioImage, canvas, pass->is_off ? &(GPtrArray){ 0 } : pass->reads)
    if (dio_render_pass_writes (other, canvas))
      return TRUE;
  return FALSE;
}

/* Marks the passes that `index` needs, or else those that need it. Returns how many are new. */
static guint mark_chain (const Passes *all, guint index, gboolean backwards, gboolean *marks) {
  guint count = 0;
  for (guint i = 0; i < all->length; i++) {
    if (marks[i] ||
        !follows (&all->passes[backwards ? index : i], &all->passes[backwards ? i : index]))
      continue;
    marks[i] = TRUE;
    count += 1 + mark_chain (all, i, backwards, marks);
  }
  return count;
}

/* It names a texture that its own input is made from. The application draws it to a window. */
static gboolean closes_cycle (const Passes *all, guint index) {
  const DioRenderPass *pass = &all->passes[index];
  gboolean needed[DIO_MAX_PASSES] = { 0 };
  mark_chain (all, index, TRUE, needed);
  const gboolean reads_others = pass->reads->len > (is_in_place (pass) ? 1 : 0);
  for (guint i = 0; i < all->length && needed[index] && reads_others; i++)
    if (i != index && needed[i] && !is_in_place (&all->passes[i]) &&
        dio_render_pass_writes (&all->passes[i], pass->color))
      return TRUE;
  return FALSE;
}

static gboolean is_unread (const Passes *all, guint index) {
  const DioImage *canvas = all->passes[index].color;
  for (guint i = 0; i < all->length; i++)
    if (i != index && reads (&all->passes[i], canvas) &&
        !(i < index && all->passes[i].color == canvas && is_in_place (&all->passes[index])))
      return FALSE;
  return !g_ptr_array_find (all->plan->shown, canvas, NULL);
}

/* 0 for one that cannot be meant for a window; else the longer its chain, the more. */
static guint rank_for_window (const Passes *all, guint index) {
  const DioRenderPass *pass = &all->passes[index];
  gboolean needed[DIO_MAX_PASSES] = { 0 };
  const gboolean draws = pass->kind == DIO_RENDER_VIDEO ? !all->has_world : pass->shading != NULL;
  if (!draws || pass->is_off || !pass->is_visible || pass->color == NULL ||
      !(is_unread (all, index) || closes_cycle (all, index)))
    return 0;
  const guint n_needed = mark_chain (all, index, TRUE, needed);
  /* What reads only textures that the application fills would show nothing. */
  return n_needed == 0 && pass->reads->len > 0 ? 0 : 1 + n_needed;
}

static const DioValue *get_correction (const Passes *all, const DioRenderPass *pass,
                                       const char *key) {
  const DioValue *corrections = dio_value_get_member (dio_scene_get_preview (all->scene), "Passes");
  return dio_value_get_member (dio_value_get_member (corrections, pass->key), key);
}

static void choose_last_effect (const Passes *all) {
  guint best = DIO_END, best_rank = 1;
  for (guint i = 0; i < all->length; i++) {
    const DioRenderPass *pass = &all->passes[i];
    if (pass->kind != DIO_RENDER_WORLD && pass->fills_window && !pass->is_off)
      return;
    const guint rank = get_correction (all, pass, "Output") == NULL ? rank_for_window (all, i) : 0;
    if (rank >= best_rank) {
      best = i;
      best_rank = rank;
    }
  }
  if (best == DIO_END || all->plan->windows->len == 0)
    return;
  all->passes[best].fills_window = TRUE;
  all->passes[best].output = (DioInstance){ 0 };
}

static gboolean is_filled_otherwise (const Passes *all, const DioRenderPass *own) {
  for (const DioRenderPass *pass = all->passes; pass < all->passes + all->length; pass++)
    if (pass != own && pass->fills_window && !pass->is_off &&
        (!DIO_HANDLE_IS_SET (pass->output) || DIO_HANDLE_EQUAL (pass->output, own->output)))
      return TRUE;
  return FALSE;
}

static void fill_windows (const Passes *all) {
  choose_last_effect (all);
  for (guint i = 0; i < all->length; i++) {
    DioRenderPass *pass = &all->passes[i];
    if (get_correction (all, pass, "Off") != NULL)
      continue;
    if (DIO_HANDLE_EQUAL (pass->instance, pass->output))
      pass->is_off = is_filled_otherwise (all, pass);
    else if (pass->kind != DIO_RENDER_WORLD && !pass->fills_window)
      pass->is_off = closes_cycle (all, i);
  }
}

/* An application leaves a screen out of the picture that the screen shows. */
static void add_world_reads (const Passes *all, guint index) {
  DioRenderPass *world = &all->passes[index];
  gboolean after[DIO_MAX_PASSES] = { 0 };
  mark_chain (all, index, FALSE, after);
  after[index] = TRUE;
  DIO_POINTER_FOREACH (DioImage, canvas, all->plan->shown) {
    gboolean comes_from_it = FALSE;
    for (guint i = 0; i < all->length; i++)
      comes_from_it |= after[i] && dio_render_pass_writes (&all->passes[i], canvas);
    g_ptr_array_add (comes_from_it ? world->shunned : world->reads, canvas);
  }
}

static void remark_loop (const Passes *all, guint index) {
  gboolean before[DIO_MAX_PASSES] = { 0 }, after[DIO_MAX_PASSES] = { 0 };
  mark_chain (all, index, TRUE, before);
  mark_chain (all, index, FALSE, after);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < all->length; i++) {
    if (before[i] && after[i] && i < index)
      return;
    if (before[i] && after[i])
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", all->passes[i].key);
  }
  if (names->len > 0)
    dio_plan_remark (all->plan, all->scene, all->passes[index].instance,
                     _ ("these passes form a loop, so one of them reads the picture before: %s"),
                     names->str);
}

static void place (const Passes *all, guint index, gboolean *seen, GArray *order) {
  if (seen[index])
    return;
  seen[index] = TRUE;
  for (guint i = 0; i < all->length; i++)
    if (follows (&all->passes[index], &all->passes[i]))
      place (all, i, seen, order);
  g_array_append_val (order, index);
}

/* Those that it lists take each other's places, and the rest stay. */
static void apply_chosen_order (const Passes *all, GArray *order) {
  guint chosen[DIO_MAX_PASSES], n_chosen = 0, n_placed = 0;
  gboolean is_listed[DIO_MAX_PASSES] = { 0 };
  DIO_VALUE_FOREACH (key, dio_value_get_member (dio_scene_get_preview (all->scene), "Order"))
    for (guint i = 0; i < all->length; i++)
      if (!is_listed[i] && g_strcmp0 (dio_value_get_string (key), all->passes[i].key) == 0) {
        is_listed[i] = TRUE;
        chosen[n_chosen++] = i;
      }
  DIO_ARRAY_FOREACH (guint, index, order)
    if (is_listed[*index] && n_placed < n_chosen)
      *index = chosen[n_placed++];
}

void dio_plan_order_passes (DioPlan *plan, DioDrawList *list) {
  const Passes all = { plan, list->scene, (DioRenderPass *) plan->passes->data, plan->passes->len,
                       list->n_items > 0 };
  fill_windows (&all);
  for (guint i = 0; i < all.length; i++)
    if (all.passes[i].kind == DIO_RENDER_WORLD)
      add_world_reads (&all, i);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean seen[DIO_MAX_PASSES] = { 0 };
  for (guint i = 0; i < 2 * all.length; i++)
    if (all.passes[i % all.length].fills_window == (i >= all.length))
      place (&all, i % all.length, seen, order);
  for (guint i = 0;
       i < all.length && dio_value_get_member (dio_scene_get_preview (all.scene), "Order") == NULL;
       i++)
    remark_loop (&all, i);
  apply_chosen_order (&all, order);
  g_autofree DioRenderPass *unsorted = g_memdup2 (all.passes, all.length * sizeof *all.passes);
  for (guint i = 0; i < all.length; i++)
    all.passes[i] = unsorted[g_array_index (order, guint, i)];
}
