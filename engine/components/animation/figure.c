#include "components/animation/figure.h"

#include "assets/node-keys-internal.h"
#include "types/numbers-internal.h"

#define RIGS_KEY "dio-rigs"

static int compare_motions (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const DioMotion *) a)->node, ((const DioMotion *) b)->node);
}

static GArray *list_motions (const DioModelClip *clip) {
  GArray *motions = g_array_new (FALSE, FALSE, sizeof (DioMotion));
  g_autoptr (GHashTable) positions = g_hash_table_new (NULL, NULL); /* 1 more than each. */
  for (guint i = 0; i < clip->n_channels; i++) {
    const DioModelChannel *channel = &clip->channels[i];
    gpointer node = GUINT_TO_POINTER (channel->node);
    if (!g_hash_table_contains (positions, node)) {
      g_array_append_vals (motions, &(DioMotion){ channel->node }, 1);
      g_hash_table_insert (positions, node, GUINT_TO_POINTER (motions->len));
    }
    const guint position = GPOINTER_TO_UINT (g_hash_table_lookup (positions, node)) - 1;
    g_array_index (motions, DioMotion, position).channels[channel->target] = channel;
  }
  g_array_sort (motions, compare_motions);
  return motions;
}

static DioRig *new_rig (DioScene *scene, const DioModel *model) {
  DioRig *rig = g_new (DioRig, 1);
  *rig = (DioRig){ scene,
                   dio_model_ref (model),
                   dio_model_list_node_keys (model),
                   g_hash_table_new (g_str_hash, g_str_equal),
                   g_new (DioClip, model->n_clips),
                   g_new (GArray *, model->n_clips),
                   g_hash_table_new (NULL, NULL) };
  g_hash_table_insert (rig->node_of_key, DIO_LOWERED_ROOT_KEY, GUINT_TO_POINTER (1));
  for (guint i = 0; i < model->n_nodes; i++)
    g_hash_table_insert (rig->node_of_key, rig->keys[i], GUINT_TO_POINTER (i + 1));
  for (guint i = 0; i < model->n_clips; i++) {
    const DioModelClip *clip = &model->clips[i];
    rig->clips[i] = (DioClip){ clip->name, dio_float_as_written (clip->duration) };
    rig->motions[i] = list_motions (clip);
  }
  return rig;
}

static void free_rig (gpointer data) {
  DioRig *rig = data;
  for (guint i = 0; i < rig->model->n_clips; i++)
    g_array_unref (rig->motions[i]);
  g_free ((gpointer) rig->motions);
  g_free (rig->clips);
  g_hash_table_unref (rig->figures);
  g_hash_table_unref (rig->node_of_key);
  g_strfreev (rig->keys);
  dio_model_unref (rig->model);
  g_free (rig);
}

/* By their models. Each lasts as long as it has a figure. */
static GHashTable *get_rigs (DioScene *scene) {
  GHashTable *rigs = dio_scene_get_data (scene, RIGS_KEY);
  if (rigs == NULL) {
    rigs = g_hash_table_new_full (NULL, NULL, NULL, free_rig);
    dio_scene_set_data (scene, RIGS_KEY, rigs, (GDestroyNotify) g_hash_table_unref);
  }
  return rigs;
}

DioFigure *dio_figure_acquire (DioScene *scene, const DioModel *model, DioEntity top) {
  DioRig *rig = g_hash_table_lookup (get_rigs (scene), model);
  if (rig == NULL) {
    rig = new_rig (scene, model);
    g_hash_table_insert (get_rigs (scene), rig->model, rig);
  }
  DioFigure *figure = g_hash_table_lookup (rig->figures, GUINT_TO_POINTER (top.slot));
  /* A part that was moved out in play may outlive the top. */
  if (figure == NULL || !DIO_HANDLE_EQUAL (figure->top, top)) {
    figure = g_malloc0 (sizeof *figure + model->n_nodes * sizeof (DioEntity));
    *figure = (DioFigure){ rig, top };
    g_hash_table_insert (rig->figures, GUINT_TO_POINTER (top.slot), figure);
    rig->n_figures++;
  }
  return dio_figure_ref (figure);
}

DioFigure *dio_figure_ref (DioFigure *figure) {
  figure->n_users++;
  return figure;
}

void dio_figure_release (DioFigure *figure) {
  if (--figure->n_users > 0)
    return;
  DioRig *rig = figure->rig;
  if (g_hash_table_lookup (rig->figures, GUINT_TO_POINTER (figure->top.slot)) == figure)
    g_hash_table_remove (rig->figures, GUINT_TO_POINTER (figure->top.slot));
  g_free (figure);
  if (--rig->n_figures == 0)
    g_hash_table_remove (get_rigs (rig->scene), rig->model);
}

void dio_figure_set_entity (DioFigure *figure, guint32 node, DioEntity entity) {
  figure->entities[node] = entity;
  DioScene *scene = figure->rig->scene;
  for (const GList *link = figure->skinned; figure->is_drawn && link != NULL; link = link->next)
    dio_instance_touch (scene, dio_scene_get_instance_at (scene, GPOINTER_TO_UINT (link->data)));
  figure->is_drawn = FALSE;
}
