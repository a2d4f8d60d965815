/* The card that adjusts the copies that were just made, by making their step anew. */
#include "viewport/viewport-private.h"

#include "structure/audience-internal.h"
#include "viewport/copies.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

#define RING_COPIES 8

DIO_DEFINE_BOX (DioCopiesBox, dio_copies_box, "viewport/copies-card.ui", *title, *columns_label,
                *columns, *rows_label, *rows, *spacing_label, *spacing, *row_spacing_label,
                *row_spacing, *plain, *obstacle)

struct DioCopiesCard {
  DioViewport *viewport;
  DioSession *session;
  DioCopiesBox *box;  /* Referenced. */
  DioPlace *original; /* NULL while the card is closed. */
  DioCopies copies;
  gboolean is_busy; /* The changes of the fields and of the document are the card's own. */
};

void dio_copies_card_close (DioCopiesCard *card) {
  if (card->is_busy || card->original == NULL)
    return;
  g_clear_pointer (&card->original, dio_place_free);
  dio_viewport_show_card (card->viewport, GTK_WIDGET (card->box), FALSE);
}

static void show_numbers (DioCopiesCard *card) {
  const DioCopies *copies = &card->copies;
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (card->box->columns), copies->columns);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (card->box->rows), copies->rows);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (card->box->spacing), copies->spacing[0]);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (card->box->row_spacing), copies->spacing[1]);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (card->box->plain), copies->is_plain);
}

static void adjust (DioCopiesCard *card) {
  DioDocument *document = dio_session_get_document (card->session);
  const DioCopiesBox *box = card->box;
  if (card->is_busy || card->original == NULL || dio_document_is_in_gesture (document))
    return;
  DioCopies copies = card->copies;
  copies.columns = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (box->columns));
  copies.rows = gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (box->rows));
  copies.spacing[0] = gtk_spin_button_get_value (GTK_SPIN_BUTTON (box->spacing));
  copies.spacing[1] = gtk_spin_button_get_value (GTK_SPIN_BUTTON (box->row_spacing));
  copies.is_plain = gtk_check_button_get_active (GTK_CHECK_BUTTON (box->plain));
  card->is_busy = TRUE;
  dio_session_select (card->session, NULL, (DioEntity){ 0 });
  dio_document_undo (document);
  if (dio_put_copies (card->session, card->original, &copies))
    card->copies = copies;
  else
    dio_document_redo (document);
  show_numbers (card);
  card->is_busy = FALSE;
}

static void name_field (GtkWidget *label, GtkWidget *field, const char *name) {
  gtk_widget_set_visible (label, name != NULL);
  gtk_widget_set_visible (field, name != NULL);
  gtk_label_set_text (GTK_LABEL (label), name != NULL ? name : "");
  dio_set_accessible_name (field, name != NULL ? name : "");
}

static void show_card (DioCopiesCard *card, const char *obstacle) {
  DioCopiesBox *box = card->box;
  const gboolean is_ring = card->copies.is_ring, is_grid = card->copies.rows > 1;
  gtk_label_set_text (GTK_LABEL (box->title), is_ring   ? _ ("Ring of Copies")
                                              : is_grid ? _ ("Grid of Copies")
                                                        : _ ("Row of Copies"));
  dio_set_accessible_name (GTK_WIDGET (box), gtk_label_get_text (GTK_LABEL (box->title)));
  name_field (box->columns_label, box->columns, is_grid ? _ ("Columns") : _ ("Copies"));
  name_field (box->rows_label, box->rows, is_grid ? _ ("Rows") : NULL);
  name_field (box->spacing_label, box->spacing,
              is_ring   ? _ ("Radius")
              : is_grid ? _ ("Column Spacing")
                        : _ ("Spacing"));
  name_field (box->row_spacing_label, box->row_spacing, is_grid ? _ ("Row Spacing") : NULL);
  gtk_widget_set_sensitive (box->plain, obstacle == NULL);
  gtk_widget_set_visible (box->obstacle, obstacle != NULL);
  gtk_label_set_text (GTK_LABEL (box->obstacle), obstacle != NULL ? obstacle : "");
  show_numbers (card);
  dio_viewport_show_card (card->viewport, GTK_WIDGET (box), TRUE);
  gtk_widget_grab_focus (box->columns);
}

static void make_copies (GSimpleAction *action, GVariant *shape, gpointer user_data) {
  DioViewport *self = user_data;
  DioCopiesCard *card = self->copies;
  const DioScene *scene = dio_session_get_scene (self->session);
  DioDocument *document = dio_session_get_document (self->session);
  g_autoptr (GArray) selected = dio_list_movable (&self->stage);
  if (selected->len != 1)
    return;
  const DioEntity original = g_array_index (selected, DioEntity, 0);
  const DioObject *parent = dio_entity_get_object (scene, dio_entity_get_parent (scene, original));
  g_autoptr (DioPlace) place = dio_entity_get_place (scene, original);
  if (dio_place_get_depth (place) > 1 && dio_template_count_instances (parent) > 1) {
    g_autofree char *text =
        g_strdup_printf (_ ("“%s” has several instances. Open that template to make copies in it."),
                         dio_object_get_id (parent));
    dio_session_say (self->session, text);
    return;
  }
  dio_copies_card_close (card);
  if (dio_viewport_get_tool (self) == DIO_TOOL_BRUSH)
    g_action_group_activate_action (G_ACTION_GROUP (self->actions), "tool",
                                    g_variant_new_string ("move"));
  const char *obstacle = dio_find_crowd_obstacle (self->session, original);
  DioCopies *copies = &card->copies;
  *copies = dio_suggest_copies (&self->stage, original);
  copies->is_plain =
      obstacle != NULL || dio_document_get_audience (document) != DIO_AUDIENCE_DIORAMA;
  copies->is_ring = g_str_equal (g_variant_get_string (shape, NULL), "ring");
  if (!g_str_equal (g_variant_get_string (shape, NULL), "grid"))
    copies->rows = 1;
  if (copies->is_ring) {
    copies->columns = RING_COPIES;
    copies->spacing[0] = 2 * MAX (copies->spacing[0], copies->spacing[1]);
  }
  card->is_busy = TRUE;
  if (dio_put_copies (self->session, place, copies)) {
    card->original = g_steal_pointer (&place);
    show_card (card, obstacle);
  }
  card->is_busy = FALSE;
}

static void finish (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_copies_card_close (DIO_VIEWPORT (self)->copies);
}

DioCopiesCard *dio_copies_card_new (DioViewport *self) {
  static const GActionEntry entries[] = {
    { "copies", make_copies, "s" },
    { "finish-copies", finish },
  };
  DioCopiesCard *card = g_new0 (DioCopiesCard, 1);
  card->viewport = self;
  card->session = self->session;
  DioCopiesBox *box = card->box = g_object_ref_sink (dio_copies_box_new ());
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  dio_add_shortcut (keys, "Escape", gtk_named_action_new ("viewport.finish-copies"));
  gtk_widget_add_controller (GTK_WIDGET (box), keys);
  GtkWidget *const fields[] = { box->columns, box->rows, box->spacing, box->row_spacing };
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    g_signal_connect_swapped (fields[i], "value-changed", G_CALLBACK (adjust), card);
  g_signal_connect_swapped (box->plain, "toggled", G_CALLBACK (adjust), card);
  for (const char *const *signal = DIO_NAMES ("changed", "leaving-scene", "playing-changed");
       *signal != NULL; signal++)
    g_signal_connect_swapped (self->session, *signal, G_CALLBACK (dio_copies_card_close), card);
  return card;
}

void dio_copies_card_free (DioCopiesCard *card) {
  g_signal_handlers_disconnect_by_data (card->session, card);
  g_clear_pointer (&card->original, dio_place_free);
  adw_bin_set_child (ADW_BIN (card->viewport->card_slot), NULL);
  g_object_unref (card->box);
  g_free (card);
}
