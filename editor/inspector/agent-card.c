#include "inspector/agent-card.h"

#include "commands/crowd.h"
#include "inspector/controls.h"
#include "inspector/number-entry.h"
#include "widgets/commit-entry.h"
#include "widgets/number-text.h"

#include <glib/gi18n.h>

#define DIRECTION_STEP 0.01

struct _DioAgentCard {
  GtkBox parent;
  DioSession *session;
  GtkWidget *title, *rows, *type, *revert_type, *axes[3], *revert_direction, *note, *customize;
  GtkWidget *select_crowd;
  gboolean dragging;
  float before[3]; /* The direction when the drag began. */
};

G_DEFINE_FINAL_TYPE (DioAgentCard, dio_agent_card, GTK_TYPE_BOX)

static const DioAgent *inspect (DioAgentCard *self, DioAgentOverrides *overrides) {
  return dio_agent_inspect (dio_session_get_scene (self->session),
                            dio_get_selected_agent (self->session), overrides);
}

static void update_rows (DioAgentCard *self, const DioAgent *agent,
                         const DioAgentOverrides *overrides) {
  const char *type = dio_object_get_id (agent->description.type);
  dio_label_show_id (self->type, type);
  dio_set_accessible_description (gtk_widget_get_ancestor (self->type, GTK_TYPE_BUTTON), type);
  gtk_widget_set_sensitive (self->rows, overrides->has_overrides);
  gtk_widget_set_sensitive (self->revert_type, overrides->type_overridden);
  gtk_widget_set_sensitive (self->revert_direction, overrides->direction_overridden);
  dio_set_css_class (self->revert_type, "accent", overrides->type_overridden);
  dio_set_css_class (self->revert_direction, "accent", overrides->direction_overridden);
  for (guint axis = 0; axis < 3; axis++) {
    g_autoptr (DioValue) value = dio_value_new_float (agent->description.direction[axis] + 0.0F);
    g_autofree char *exact = dio_number_format_exact (value);
    g_autofree char *brief = dio_number_format_short (value, 3);
    dio_commit_entry_set_value (DIO_COMMIT_ENTRY (self->axes[axis]), exact, brief);
    gtk_widget_set_sensitive (self->axes[axis], overrides->can_turn);
  }
  gtk_label_set_text (GTK_LABEL (self->note),
                      overrides->has_overrides ? _ ("Single agents turn only in a Custom layout.")
                                               : _ ("This agent’s layout takes no overrides."));
}

void dio_agent_card_update (DioAgentCard *self) {
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioInstance group = dio_get_selected_group (self->session);
  gtk_widget_set_visible (GTK_WIDGET (self), DIO_HANDLE_IS_SET (group));
  if (!DIO_HANDLE_IS_SET (group))
    return;
  DioAgentOverrides overrides;
  const DioAgent *agent = inspect (self, &overrides);
  const guint count = dio_agent_group_get_length (scene, group);
  const DioObject *crowd = dio_entity_get_object (scene, dio_instance_get_entity (scene, group));
  g_autofree char *id = g_strdup_printf ("%" G_GINT64_FORMAT, agent ? agent->description.id : 0);
  g_autofree char *title =
      /* Translators: an agent’s number, and the ID of its crowd. */
      agent != NULL ? g_strdup_printf (_ ("Agent %s of “%s”"), id, dio_object_get_id (crowd))
                    : g_strdup_printf (ngettext ("%'u Agent", "%'u Agents", count), count);
  dio_label_show_id (self->title, title);
  gtk_widget_set_visible (self->rows, agent != NULL);
  gtk_widget_set_visible (self->select_crowd, agent != NULL);
  gtk_widget_set_visible (self->note, agent != NULL && !overrides.can_turn);
  gtk_widget_set_visible (self->customize, overrides.has_overrides && !overrides.can_turn);
  if (agent != NULL)
    update_rows (self, agent, &overrides);
}

static void turn (DioAgentCard *self, const float direction[3]) {
  const DioEntity agent = dio_get_selected_agent (self->session);
  g_autoptr (GError) error = NULL;
  dio_edit_override_agent_directions (dio_session_get_scene (self->session), &agent, 1, direction,
                                      &error);
  dio_session_report (self->session, error);
}

/* Changes the axis of `entry`, from where it was when a drag began. */
static void change_axis (DioAgentCard *self, GtkWidget *entry, const DioNumberChange *change) {
  const DioAgent *agent = inspect (self, NULL);
  DioDocument *document = dio_session_get_document (self->session);
  if (agent == NULL || dio_document_is_in_gesture (document) != self->dragging)
    return;
  float direction[3];
  memcpy (direction, self->dragging ? self->before : agent->description.direction,
          sizeof direction);
  for (guint axis = 0; axis < 3; axis++)
    if (self->axes[axis] == entry)
      direction[axis] = (float) CLAMP (dio_number_change_apply (change, direction[axis]),
                                       -G_MAXFLOAT, G_MAXFLOAT);
  if (self->dragging)
    dio_document_rewind_gesture (document);
  turn (self, direction);
}

static void committed (GtkWidget *entry, const char *text, DioAgentCard *self) {
  DioNumberChange change;
  if (dio_number_change_parse (text, NULL, NULL, &change))
    change_axis (self, entry, &change);
  else
    gtk_widget_error_bell (entry);
}

static void moved (GtkWidget *entry, double steps, DioAgentCard *self) {
  change_axis (self, entry, &(DioNumberChange){ '+', steps * DIRECTION_STEP });
}

static void drag_began (DioAgentCard *self) {
  const DioAgent *agent = inspect (self, NULL);
  DioDocument *document = dio_session_get_document (self->session);
  self->dragging = agent != NULL && !dio_document_is_in_gesture (document);
  if (!self->dragging)
    return;
  memcpy (self->before, agent->description.direction, sizeof self->before);
  dio_document_begin_gesture (document);
}

static void drag_ended (DioAgentCard *self, gboolean keep) {
  if (self->dragging)
    dio_document_end_gesture (dio_session_get_document (self->session), keep);
  self->dragging = FALSE;
}

static void revert_direction (DioAgentCard *self) {
  turn (self, NULL);
}

static void revert_type (DioAgentCard *self) {
  dio_override_agent_types (self->session, NULL);
}

static void type_picked (DioItem *item, gpointer session) {
  if (item == NULL)
    return;
  if (dio_can_be_agent (dio_session_get_scene (session), dio_get_selected_group (session),
                        dio_item_get_object (item)))
    dio_override_agent_types (session, dio_item_get_object (item));
  else
    dio_session_say (session, _ ("A crowd cannot be its own agent."));
}

static void pick_type (DioAgentCard *self) {
  dio_session_begin_picking (self->session, DIO_KIND_RESOURCE, "nap::Entity", type_picked,
                             self->session);
}

static void customize (DioAgentCard *self) {
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioInstance group = dio_get_selected_group (self->session);
  const DioAgent *agent = inspect (self, NULL);
  if (agent == NULL)
    return;
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, dio_instance_get_entity (scene, group));
  g_autofree char *path = g_strdup_printf ("Modules/%u/DirectionType", agent->module);
  g_autoptr (DioValue) custom = dio_value_new_string ("Custom");
  g_autoptr (GError) error = NULL;
  dio_edit_set (&(DioSubject){ dio_instance_get_object (scene, group), place }, path, custom,
                &error);
  dio_session_report (self->session, error);
}

/* Returns the box for its editor, which lies in a line as a property's does. */
static GtkWidget *add_row (DioAgentCard *self, int row, const char *title) {
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
  GtkWidget *line = dio_widget_with_class (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0), "line");
  gtk_grid_attach (GTK_GRID (self->rows), label, 0, row, 1, 1);
  gtk_grid_attach (GTK_GRID (self->rows), line, 1, row, 1, 1);
  return dio_box_add (line, g_object_new (GTK_TYPE_BOX, "spacing", 2, "hexpand", TRUE, NULL));
}

static GtkWidget *add_button (DioAgentCard *self, GtkWidget *editor, const char *icon,
                              const char *name, void (*clicked) (DioAgentCard *self)) {
  GtkWidget *button = dio_box_add (editor, dio_icon_button_new (icon, "%s", name));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked), self);
  return button;
}

static void dio_agent_card_init (DioAgentCard *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  self->type = dio_id_label_new (NULL, NULL);
  GtkWidget *editor = add_row (self, 0, _ ("Type"));
  GtkWidget *choice = dio_box_add (editor, dio_choice_button_new (_ ("Agent Type"), self->type));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (choice), "edit.agent-type");
  add_button (self, editor, "dio-eyedropper-symbolic", _ ("Pick Agent Type"), pick_type);
  self->revert_type =
      add_button (self, editor, "edit-undo-symbolic", _ ("Revert Agent Type"), revert_type);

  editor = add_row (self, 1, _ ("Direction"));
  for (guint axis = 0; axis < 3; axis++) {
    /* Translators: %c is X, Y or Z. */
    g_autofree char *name = g_strdup_printf (_ ("Agent Direction %c"), "XYZ"[axis]);
    self->axes[axis] = dio_box_add (editor, dio_number_entry_new (name));
    dio_number_entry_set_axis (DIO_NUMBER_ENTRY (self->axes[axis]), axis);
    g_object_connect (self->axes[axis], "signal::commit", committed, self, "signal::moved", moved,
                      self, "swapped-signal::drag-began", drag_began, self,
                      "swapped-signal::drag-ended", drag_ended, self, NULL);
  }
  self->revert_direction = add_button (self, editor, "edit-undo-symbolic",
                                       _ ("Revert Agent Direction"), revert_direction);
}

static void dio_agent_card_finalize (GObject *object) {
  g_object_unref (DIO_AGENT_CARD (object)->session);
  G_OBJECT_CLASS (dio_agent_card_parent_class)->finalize (object);
}

static void dio_agent_card_class_init (DioAgentCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_agent_card_finalize;
  gtk_widget_class_set_css_name (widget_class, "section");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("inspector/agent-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioAgentCard, title);
  gtk_widget_class_bind_template_child (widget_class, DioAgentCard, select_crowd);
  gtk_widget_class_bind_template_child (widget_class, DioAgentCard, rows);
  gtk_widget_class_bind_template_child (widget_class, DioAgentCard, note);
  gtk_widget_class_bind_template_child (widget_class, DioAgentCard, customize);
  gtk_widget_class_bind_template_callback (widget_class, customize);
}

GtkWidget *dio_agent_card_new (DioSession *session) {
  DioAgentCard *self = g_object_new (DIO_TYPE_AGENT_CARD, NULL);
  self->session = g_object_ref (session);
  return GTK_WIDGET (self);
}
