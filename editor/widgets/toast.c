/* libadwaita 1.2 frees a toast when it has faded out, even if the animation that slides it in still
 * runs and will write to it. So a new message changes the toast that shows instead of replacing it,
 * and a toast that is dismissed on its way in leaves only after it has arrived. */
#include "widgets/toast.h"

#include "widgets/widgets.h"

#define KEY "dio-toast"
#define OFFER_SECONDS 15
#define LONGEST_ARRIVAL_MS 500

typedef struct {
  AdwToast *toast;       /* The one that shows, or NULL. The overlay owns it. */
  AdwAnimation *arrival; /* Lasts as long as libadwaita's, on the same clock. */
  gboolean is_leaving;   /* It was dismissed during the arrival. */
  char *next;            /* What came after that, or NULL. */
} Shown;

static void dismissed_cb (AdwToast *toast, Shown *shown) {
  shown->is_leaving = adw_animation_get_state (shown->arrival) == ADW_ANIMATION_PLAYING;
  if (shown->is_leaving) {
    g_signal_stop_emission_by_name (toast, "dismissed");
    return;
  }
  g_signal_handlers_disconnect_by_func (toast, dismissed_cb, shown);
  shown->toast = NULL;
}

static void arrived_cb (Shown *shown) {
  g_autofree char *next = g_steal_pointer (&shown->next);
  if (shown->is_leaving)
    g_signal_emit_by_name (shown->toast, "dismissed");
  if (next != NULL)
    dio_toast_show (ADW_TOAST_OVERLAY (adw_animation_get_widget (shown->arrival)), next);
}

static void ignore_value (double value, gpointer user_data) {
}

static void shown_free (gpointer data) {
  Shown *shown = data;
  g_object_unref (shown->arrival);
  g_free (shown->next);
  g_free (shown);
}

static Shown *get_shown (AdwToastOverlay *overlay) {
  Shown *shown = g_object_get_data (G_OBJECT (overlay), KEY);
  if (shown != NULL)
    return shown;
  shown = g_new0 (Shown, 1);
  shown->arrival =
      adw_timed_animation_new (GTK_WIDGET (overlay), 0, 1, LONGEST_ARRIVAL_MS,
                               adw_callback_animation_target_new (ignore_value, NULL, NULL));
  g_signal_connect_swapped (shown->arrival, "done", G_CALLBACK (arrived_cb), shown);
  g_object_set_data_full (G_OBJECT (overlay), KEY, shown, shown_free);
  return shown;
}

static AdwToast *new_toast (Shown *shown) {
  AdwToast *toast = adw_toast_new ("");
  /* A title would be parsed as markup, and cut off after one line. */
  adw_toast_set_custom_title (toast, g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode",
                                                   PANGO_WRAP_WORD_CHAR, "lines", 4, "ellipsize",
                                                   PANGO_ELLIPSIZE_END, "xalign", 0.0, "margin-top",
                                                   4, "margin-bottom", 4, NULL));
  g_signal_connect (toast, "dismissed", G_CALLBACK (dismissed_cb), shown);
  return toast;
}

void dio_toast_show (AdwToastOverlay *overlay, const char *text) {
  Shown *shown = get_shown (overlay);
  if (shown->is_leaving) {
    g_free (shown->next);
    shown->next = g_strdup (text);
    return;
  }
  const gboolean is_new = shown->toast == NULL;
  shown->toast = is_new ? new_toast (shown) : g_object_ref (shown->toast);
  /* The label's limit of lines counts for each paragraph. */
  g_autofree char *paragraph = g_strdelimit (g_strdup (text), "\r\n", ' ');
  dio_label_show_id (adw_toast_get_custom_title (shown->toast), paragraph);
  dio_toast_set_offer (overlay, NULL);
  adw_toast_set_timeout (shown->toast, CLAMP (g_utf8_strlen (text, -1) / 12, 4, 15));
  /* Adding it again starts its timeout anew. */
  adw_toast_overlay_add_toast (overlay, shown->toast);
  if (is_new)
    adw_animation_play (shown->arrival);
}

void dio_toast_set_offer (AdwToastOverlay *overlay, const DioOffer *offer) {
  const Shown *shown = get_shown (overlay);
  if (shown->toast == NULL || shown->is_leaving)
    return;
  adw_toast_set_button_label (shown->toast, offer != NULL ? offer->label : NULL);
  adw_toast_set_action_name (shown->toast, offer != NULL ? offer->action : NULL);
  if (offer == NULL)
    return;
  adw_toast_set_timeout (shown->toast, OFFER_SECONDS);
  adw_toast_overlay_add_toast (overlay, g_object_ref (shown->toast));
}
