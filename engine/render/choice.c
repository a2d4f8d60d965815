/* Which items a pass draws, and in which order, where NAP's tags, layers and sorting matter. */
#include "render/plan-private.h"

typedef struct {
  guint layer;
  guint n_tags;
  const char *tags[]; /* IDs, borrowed from the scene. */
} Tagging;

typedef enum {
  RANK_BACKDROP,
  RANK_NEAR_TO_FAR,
  RANK_FAR_TO_NEAR
} Rank;

typedef struct {
  guint layer;
  Rank rank;
  DioLayer place;
} Entry;

static void add_canvas (GPtrArray *canvases, const DioImage *image) {
  if (image != NULL && image->canvas != NULL && !g_ptr_array_find (canvases, image, NULL))
    g_ptr_array_add (canvases, (gpointer) image);
}

void dio_shading_list_canvases (const DioShading *shading, GPtrArray *canvases) {
  for (guint i = 0; i < shading->shader->n_textures; i++)
    add_canvas (canvases, shading->textures[i].image);
}

void dio_look_list_canvases (const DioLook *look, GPtrArray *canvases) {
  if (look->surface.shading != NULL)
    dio_shading_list_canvases (look->surface.shading, canvases);
  for (guint map = 0; map < DIO_N_MAPS && look->surface.shading == NULL; map++)
    add_canvas (canvases, look->surface.maps[map]);
}

static const Tagging *get_tagging (DioDrawList *list, guint item) {
  const DioInstance instance = dio_draw_list_get_item (list, item)->instance;
  Tagging *tagging = g_hash_table_lookup (list->plan->taggings, GUINT_TO_POINTER (instance.slot));
  if (tagging != NULL)
    return tagging;
  g_autoptr (GArray) links = dio_instance_list_links (list->scene, instance);
  tagging = g_malloc0 (sizeof (Tagging) + links->len * sizeof (char *));
  DIO_ARRAY_FOREACH (const DioLink, link, links) {
    if (g_str_has_prefix (link->property, "Tags/"))
      tagging->tags[tagging->n_tags++] = link->text;
    else if (g_str_equal (link->property, "Layer"))
      tagging->layer = GPOINTER_TO_UINT (g_hash_table_lookup (list->plan->layers, link->text));
  }
  g_hash_table_insert (list->plan->taggings, GUINT_TO_POINTER (instance.slot), tagging);
  return tagging;
}

/* What has no tags passes every filter. */
static gboolean has_tag (DioDrawList *list, guint item, const char *tag) {
  const Tagging *tagging = tag != NULL ? get_tagging (list, item) : NULL;
  for (guint i = 0; tagging != NULL && i < tagging->n_tags; i++)
    if (g_str_equal (tagging->tags[i], tag))
      return TRUE;
  return tagging == NULL || tagging->n_tags == 0;
}

void dio_draw_list_filter_by_tag (DioDrawList *list, GArray *items, const char *tag) {
  guint length = 0;
  for (guint i = 0; i < items->len; i++)
    if (has_tag (list, g_array_index (items, guint, i), tag))
      g_array_index (items, guint, length++) = g_array_index (items, guint, i);
  g_array_set_size (items, length);
}

gboolean dio_look_is_outline (const DioLook *look) {
  return look->mesh->stand_in && look->mesh->primitive == DIO_PRIMITIVE_LINES;
}

static gboolean is_left_out (const DioLook *look, const DioRenderPass *pass) {
  if (pass == NULL || dio_look_is_outline (look))
    return pass != NULL;
  g_autoptr (GPtrArray) canvases = pass->shunned->len > 0 ? g_ptr_array_new () : NULL;
  if (canvases != NULL)
    dio_look_list_canvases (look, canvases);
  for (guint i = 0; canvases != NULL && i < canvases->len; i++)
    if (g_ptr_array_find (pass->shunned, canvases->pdata[i], NULL))
      return TRUE;
  return FALSE;
}

/* NAP draws all but what is alpha-blended from near to far, whether it writes its depth or not. */
static Rank get_rank (const DioLook *look) {
  const DioShading *shading = look->surface.shading;
  if (shading != NULL && shading->is_backdrop)
    return RANK_BACKDROP;
  return (shading != NULL ? shading->blend == DIO_NAP_ALPHA_BLEND : look->blended)
             ? RANK_FAR_TO_NEAR
             : RANK_NEAR_TO_FAR;
}

static int compare_entries (gconstpointer a, gconstpointer b) {
  const Entry *one = a, *other = b;
  if (one->layer != other->layer)
    return DIO_COMPARE (other->layer, one->layer);
  if (one->rank != other->rank)
    return DIO_COMPARE (one->rank, other->rank);
  if (one->rank != RANK_FAR_TO_NEAR && one->place.depth != other->place.depth)
    return DIO_COMPARE (one->place.depth, other->place.depth);
  return dio_layer_compare (&one->place, &other->place);
}

GArray *dio_draw_list_choose (DioDrawList *list, const DioView *view, const DioRenderPass *pass) {
  const gboolean has_layers = g_hash_table_size (dio_draw_list_get_plan (list)->layers) > 0;
  const char *tag = pass != NULL ? pass->tag : NULL;
  gboolean matters = has_layers || tag != NULL, by_depth = FALSE;
  g_autofree gboolean *left_out = g_new (gboolean, list->batches->len);
  DIO_POINTER_FOREACH (const DioBatch, batch, list->batches) {
    left_out[batch->index] = is_left_out (&batch->look, pass);
    by_depth |= batch->look.blended && get_rank (&batch->look) != RANK_FAR_TO_NEAR;
    matters |=
        left_out[batch->index] || (batch->look.blended && batch->look.surface.shading != NULL);
  }
  if (!matters)
    return NULL;
  GArray *items = dio_draw_list_cull (list, view->to_clip);
  g_autoptr (GArray) entries = g_array_sized_new (FALSE, FALSE, sizeof (Entry), items->len);
  dio_draw_list_filter_by_tag (list, items, tag);
  DIO_ARRAY_FOREACH (const guint, item, items) {
    const DioBatch *batch = dio_draw_list_get_item (list, *item)->batch;
    Entry entry = { has_layers ? get_tagging (list, *item)->layer : 0, get_rank (&batch->look),
                    dio_draw_list_get_layer (list, *item, view) };
    /* Where all of them write their depth, any order gives the picture, so batches stay whole. */
    if (!by_depth && entry.rank == RANK_NEAR_TO_FAR)
      entry.place = (DioLayer){ 0, (float) batch->index, *item, list };
    if (!left_out[batch->index])
      g_array_append_val (entries, entry);
  }
  g_array_sort (entries, compare_entries);
  g_array_set_size (items, entries->len);
  for (guint i = 0; i < entries->len; i++)
    g_array_index (items, guint, i) = g_array_index (entries, Entry, i).place.item;
  return items;
}
