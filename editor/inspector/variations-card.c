#include "inspector/variations-card.h"

#include "commands/variants.h"
#include "inspector/controls.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

/* The rest are counted, and go with the buttons for all. */
#define MOST_ROWS 30

struct _DioVariationsCard {
  GtkBox parent;
  DioSession *session;
  GtkWidget *title, *base, *revert, *apply, *rows, *rest;
  char *listed; /* The texts of the rows, so that they and the focus stay while those do. */
};

G_DEFINE_FINAL_TYPE (DioVariationsCard, dio_variations_card, GTK_TYPE_BOX)

/* The caller frees it. */
static char *describe (const DioObject *entity, const DioVariation *variation) {
  const char *id = variation->object != NULL ? dio_object_get_id (variation->object) : "";
  const DioObject *child = dio_template_get_child (entity, variation->position);
  switch (variation->kind) {
  case DIO_VARIATION_NAME:
    return g_strdup_printf (_ ("Named “%s”"), dio_template_get_name (entity));
  case DIO_VARIATION_ADDED_COMPONENT:
    return g_strdup_printf (_ ("Has the component “%s”"), id);
  case DIO_VARIATION_DROPPED_COMPONENT:
    return g_strdup_printf (_ ("Lacks the component “%s”"), id);
  case DIO_VARIATION_ADDED_CHILD:
    return g_strdup_printf (_ ("Has the child “%s”"),
                            child != NULL ? dio_template_get_name (child) : id);
  case DIO_VARIATION_DROPPED_CHILD:
    return g_strdup_printf (_ ("Lacks the child “%s”"), id);
  case DIO_VARIATION_SWITCHED_CHILD:
    break;
  }
  return g_strdup_printf (_ ("Has “%s” in place of a child"), id);
}

static const char *choose_icon (DioVariationKind kind) {
  if (kind == DIO_VARIATION_ADDED_COMPONENT || kind == DIO_VARIATION_ADDED_CHILD)
    return "list-add-symbolic";
  if (kind == DIO_VARIATION_DROPPED_COMPONENT || kind == DIO_VARIATION_DROPPED_CHILD)
    return "list-remove-symbolic";
  return kind == DIO_VARIATION_NAME ? "dio-text-symbolic" : "dio-variant-symbolic";
}

static void aim (GtkWidget *button, const char *action, guint index) {
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
}

static void add_row (DioVariationsCard *self, guint index, DioVariationKind kind,
                     const char *text) {
  g_autofree char *shown = dio_hide_tags (text);
  GtkWidget *row = dio_box_add (self->rows, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  dio_box_add (row,
               dio_widget_with_class (gtk_image_new_from_icon_name (choose_icon (kind)), "accent"));
  dio_set_tooltip (dio_box_add (row, dio_id_label_new (shown, NULL)), shown);
  aim (dio_box_add (row, dio_icon_button_new ("edit-undo-symbolic", _ ("Revert: %s"), shown)),
       "card.revert", index);
  aim (dio_box_add (row, dio_icon_button_new ("dio-template-symbolic", _ ("Apply: %s"), shown)),
       "card.apply", index);
}

static void update_rows (DioVariationsCard *self, const DioObject *entity,
                         const GArray *variations) {
  const guint length = MIN (variations->len, MOST_ROWS), n_more = variations->len - length;
  g_auto (GStrv) texts = g_new0 (char *, length + 1);
  for (guint i = 0; i < length; i++)
    texts[i] = describe (entity, &g_array_index (variations, DioVariation, i));
  g_autofree char *more = g_strdup_printf (ngettext ("and %u more", "and %u more", n_more), n_more);
  gtk_label_set_text (GTK_LABEL (self->rest), more);
  gtk_widget_set_visible (self->rest, n_more > 0);
  g_autofree char *before = self->listed;
  self->listed = g_strjoinv ("\n", texts);
  if (g_strcmp0 (before, self->listed) == 0)
    return;
  for (GtkWidget *row; (row = gtk_widget_get_first_child (self->rows)) != NULL;)
    gtk_box_remove (GTK_BOX (self->rows), row);
  for (guint i = 0; i < length; i++)
    add_row (self, i, g_array_index (variations, DioVariation, i).kind, texts[i]);
}

void dio_variations_card_update (DioVariationsCard *self) {
  g_autoptr (DioPlace) place = dio_find_varied_place (self->session);
  const DioObject *entity = place != NULL ? dio_place_get_object (place) : NULL;
  g_autoptr (GArray) variations = dio_template_list_variations (entity);
  const gboolean is_instance = dio_template_is_unnamed (entity);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          entity != NULL && (variations->len > 0 || !is_instance));
  if (entity == NULL)
    return;
  g_autofree char *title =
      is_instance ? g_strdup_printf (_ ("Differs from “%s”"),
                                     dio_object_get_id (dio_template_get_named (entity)))
                  : g_strdup_printf (_ ("Variant of “%s”"),
                                     dio_template_get_name (dio_template_get_base (entity)));
  dio_label_show_id (self->title, title);
  gtk_widget_set_visible (self->base, !is_instance);
  gtk_widget_set_visible (self->revert, variations->len > 1);
  gtk_widget_set_visible (self->apply, variations->len > 1);
  update_rows (self, entity, variations);
}

static void revert_activated (GtkWidget *widget, const char *action, GVariant *index) {
  dio_revert_variation (DIO_VARIATIONS_CARD (widget)->session, g_variant_get_uint32 (index));
}

static void apply_activated (GtkWidget *widget, const char *action, GVariant *index) {
  dio_apply_variation (DIO_VARIATIONS_CARD (widget)->session, widget, g_variant_get_uint32 (index));
}

static void show_base (DioVariationsCard *self) {
  g_autoptr (DioPlace) place = dio_find_varied_place (self->session);
  if (place != NULL)
    dio_session_select (
        self->session,
        dio_template_get_named (dio_template_get_base (dio_place_get_object (place))),
        (DioEntity){ 0 });
}

static void dio_variations_card_finalize (GObject *object) {
  g_object_unref (DIO_VARIATIONS_CARD (object)->session);
  g_free (DIO_VARIATIONS_CARD (object)->listed);
  G_OBJECT_CLASS (dio_variations_card_parent_class)->finalize (object);
}

static void dio_variations_card_class_init (DioVariationsCardClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_variations_card_finalize;
  gtk_widget_class_set_css_name (widget_class, "section");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("inspector/variations-card.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioVariationsCard, title);
  gtk_widget_class_bind_template_child (widget_class, DioVariationsCard, base);
  gtk_widget_class_bind_template_child (widget_class, DioVariationsCard, revert);
  gtk_widget_class_bind_template_child (widget_class, DioVariationsCard, apply);
  gtk_widget_class_bind_template_child (widget_class, DioVariationsCard, rows);
  gtk_widget_class_bind_template_child (widget_class, DioVariationsCard, rest);
  gtk_widget_class_bind_template_callback (widget_class, show_base);
  gtk_widget_class_install_action (widget_class, "card.revert", "u", revert_activated);
  gtk_widget_class_install_action (widget_class, "card.apply", "u", apply_activated);
}

static void dio_variations_card_init (DioVariationsCard *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *dio_variations_card_new (DioSession *session) {
  DioVariationsCard *self = g_object_new (DIO_TYPE_VARIATIONS_CARD, NULL);
  self->session = g_object_ref (session);
  return GTK_WIDGET (self);
}
