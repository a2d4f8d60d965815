/* An open template in the viewport: the way back, and the scene that shows dimmed around it. */
#include "viewport/viewport-private.h"

#include "render/draw-list-internal.h"
#include "session/templates.h"
#include "types/idioms-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

/* What the viewport keeps for each open template. */
typedef struct {
  DioEye eye; /* To go back to. */
  gboolean flattened;
  DioDrawList *scenery; /* NULL unless it was opened through an instance. */
  mat4s to_template;    /* From the scenery's world. */
  gboolean is_shown;    /* It has been shown, and so framed. */
} Opening;

static void clear_opening (gpointer opening) {
  dio_draw_list_free (((Opening *) opening)->scenery);
}

static Opening *get_innermost (DioViewport *self) {
  const guint length = self->openings->len;
  return length > 0 ? &g_array_index (self->openings, Opening, length - 1) : NULL;
}

static void opening_template (DioViewport *self, const DioEntity *instance) {
  DioStage *stage = &self->stage;
  Opening opening = { stage->eye, stage->flattened };
  const mat4s world = dio_get_world_matrix (dio_session_get_scene (self->session), *instance);
  if (DIO_HANDLE_IS_SET (*instance) && isnormal (glms_mat4_det (world))) {
    const DioView view = dio_stage_get_view (stage);
    opening.scenery = dio_draw_list_copy_scenery (stage->edited_list, &view, *instance);
    opening.to_template = glms_mat4_inv (world);
  }
  g_array_append_val (self->openings, opening);
}

static void add_scenery (DioViewport *self) {
  const Opening *opening = get_innermost (self);
  /* A car's own headlights would leave it in the dark. */
  if (opening != NULL)
    dio_draw_list_keep_default_light (self->stage.edited_list);
  if (opening != NULL && opening->scenery != NULL && dio_viewport_is_on (self, "show-scenery"))
    dio_draw_list_add_scenery (self->stage.edited_list, opening->scenery,
                               (const float *) opening->to_template.raw);
  self->stage.extent_known = FALSE;
}

static void scenery_switched (DioViewport *self) {
  if (get_innermost (self) == NULL)
    return;
  dio_stage_scene_changed (&self->stage, &(DioSceneChange){ .reset = TRUE });
  add_scenery (self);
}

void dio_breadcrumb_follow_reset (DioViewport *self) {
  DioStage *stage = &self->stage;
  const guint depth = dio_session_count_open_templates (self->session);
  if (depth < self->openings->len) {
    const Opening *left = &g_array_index (self->openings, Opening, depth);
    stage->eye = left->eye;
    stage->flattened = left->flattened;
    stage->untouched = FALSE;
    g_array_set_size (self->openings, depth);
  }
  Opening *opening = get_innermost (self);
  if (opening != NULL && !opening->is_shown) {
    /* The template stands at its own pose, so the scenery moves to where that puts the instance. */
    opening->to_template = glms_mat4_mul (
        dio_get_world_matrix (dio_stage_get_scene (stage), dio_session_get_top (self->session)),
        opening->to_template);
    opening->is_shown = TRUE;
    dio_stage_frame (stage, NULL);
  }
  add_scenery (self);
}

static void add_crumb (DioViewport *self, const char *name, guint depth, gboolean is_last) {
  GtkWidget *label = dio_id_label_new (*name != '\0' ? name : _ ("Scene"), NULL);
  g_object_set (label, "hexpand", FALSE, "max-width-chars", 24, NULL);
  if (depth > 0)
    dio_box_add (self->crumbs,
                 g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "accessible-role",
                               GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  if (is_last) {
    dio_box_add (self->crumbs, dio_widget_with_class (label, "heading"));
    return;
  }
  GtkWidget *button = g_object_new (
      GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE, "focus-on-click", FALSE, "action-target",
      g_variant_new_uint32 (depth), "action-name", "viewport.go-back", NULL);
  g_autofree char *text =
      g_strdup_printf (_ ("Back to “%s”"), gtk_label_get_text (GTK_LABEL (label)));
  dio_name_control (dio_box_add (self->crumbs, button), text);
}

void dio_breadcrumb_update (DioViewport *self) {
  const guint depth = dio_session_count_open_templates (self->session);
  const Opening *opening = get_innermost (self);
  dio_enable_action (self->actions, "close-template", depth > 0);
  gtk_widget_set_visible (self->breadcrumb, depth > 0);
  gtk_widget_set_visible (self->scenery_button, opening != NULL && opening->scenery != NULL);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i <= depth; i++)
    g_string_append_printf (names, "%s\n", dio_session_name_crumb (self->session, i));
  if (g_strcmp0 (names->str, self->crumb_names) == 0)
    return;
  g_free (self->crumb_names);
  self->crumb_names = g_strdup (names->str);
  for (GtkWidget *child; (child = gtk_widget_get_first_child (self->crumbs)) != NULL;)
    gtk_box_remove (GTK_BOX (self->crumbs), child);
  for (guint i = 0; depth > 0 && i <= depth; i++)
    add_crumb (self, dio_session_name_crumb (self->session, i), i, i == depth);
}

static void go_back (GSimpleAction *action, GVariant *depth, gpointer user_data) {
  DioViewport *self = user_data;
  dio_viewport_cancel_drag (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  dio_session_close_templates (
      self->session, depth != NULL ? g_variant_get_uint32 (depth)
                                   : dio_session_count_open_templates (self->session) - 1);
}

void dio_breadcrumb_init (DioViewport *self) {
  static const GActionEntry entries[] = {
    { "go-back", go_back, "u" },
    { "close-template", go_back },
  };
  self->openings = dio_array_new_full (sizeof (Opening), clear_opening);
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  g_signal_connect_object (self->session, "opening-template", G_CALLBACK (opening_template), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->actions, "action-state-changed::show-scenery",
                           G_CALLBACK (scenery_switched), self, G_CONNECT_SWAPPED);
}
