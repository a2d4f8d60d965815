#include "widgets/commit-entry.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

typedef struct {
  char *exact, *brief;
  char *shown; /* What the entry held when it was last filled. */
  gboolean editing;
} DioCommitEntryPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (DioCommitEntry, dio_commit_entry, GTK_TYPE_ENTRY)

static guint commit_signal;

static void show_value (DioCommitEntry *self) {
  DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (self);
  const char *text = !priv->editing && priv->brief != NULL ? priv->brief : priv->exact;
  GtkEditable *editable = GTK_EDITABLE (self);
  if (g_strcmp0 (gtk_editable_get_text (editable), text != NULL ? text : "") != 0) {
    gtk_editable_set_text (editable, text != NULL ? text : "");
    gtk_widget_queue_draw (GTK_WIDGET (self));
    if (priv->editing)
      gtk_editable_select_region (editable, 0, -1);
  }
  /* Read back, because an entry cuts very long text short. */
  g_free (priv->shown);
  priv->shown = g_strdup (gtk_editable_get_text (editable));
}

gboolean dio_commit_entry_is_changed (DioCommitEntry *self) {
  const DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (self);
  return !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self)), priv->shown);
}

void dio_commit_entry_commit (DioCommitEntry *self) {
  if (!dio_commit_entry_is_changed (self))
    return;
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self)));
  /* The old value stays if the text is refused; otherwise the document sends the new one. */
  show_value (self);
  g_signal_emit (self, commit_signal, 0, text);
}

void dio_commit_entry_set_value (DioCommitEntry *self, const char *exact, const char *brief) {
  DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (self);
  if ((exact == NULL) != (priv->exact == NULL)) {
    gtk_entry_set_placeholder_text (GTK_ENTRY (self), exact == NULL ? _ ("Mixed") : "");
    dio_set_accessible_description (GTK_WIDGET (self), exact == NULL ? _ ("Mixed") : "");
  }
  g_free (priv->exact);
  g_free (priv->brief);
  priv->exact = g_strdup (exact);
  priv->brief = g_strdup (brief);
  if (!dio_commit_entry_is_changed (self))
    show_value (self);
}

static void focus_entered (DioCommitEntry *self) {
  DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (self);
  priv->editing = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (!dio_commit_entry_is_changed (self))
    show_value (self);
}

/* Not before the next field has selected its text. On X11, giving up the primary selection just
 * before that is answered late, and then takes the new selection away. */
static gboolean come_to_rest (gpointer self) {
  const DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (self);
  if (!priv->editing) {
    show_value (self);
    gtk_editable_select_region (self, 0, 0);
  }
  return G_SOURCE_REMOVE;
}

static void finish_editing (GtkWidget *widget) {
  DioCommitEntry *self = DIO_COMMIT_ENTRY (widget);
  DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (self);
  priv->editing = FALSE;
  gtk_widget_queue_draw (widget);
  dio_commit_entry_commit (self);
  g_idle_add_full (G_PRIORITY_HIGH, come_to_rest, g_object_ref (self), g_object_unref);
}

static void focus_left (GtkWidget *widget) {
  dio_after_focus_move (widget, finish_editing);
}

static gboolean discard (GtkWidget *widget, GVariant *arguments, gpointer user_data) {
  if (!dio_commit_entry_is_changed (DIO_COMMIT_ENTRY (widget)))
    return FALSE;
  show_value (DIO_COMMIT_ENTRY (widget));
  return TRUE;
}

static void dio_commit_entry_snapshot (GtkWidget *widget, GtkSnapshot *snapshot) {
  const DioCommitEntryPrivate *priv =
      dio_commit_entry_get_instance_private (DIO_COMMIT_ENTRY (widget));
  g_autoptr (PangoLayout) layout = NULL;
  /* A number, in an entry derived from this, would be misread with its middle left out. */
  if (G_OBJECT_TYPE (widget) == DIO_TYPE_COMMIT_ENTRY && !priv->editing) {
    layout = gtk_widget_create_pango_layout (widget, gtk_editable_get_text (GTK_EDITABLE (widget)));
    pango_layout_set_single_paragraph_mode (layout, TRUE);
    pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_width (layout, gtk_widget_get_width (widget) * PANGO_SCALE);
  }
  if (layout == NULL || !pango_layout_is_ellipsized (layout)) {
    GTK_WIDGET_CLASS (dio_commit_entry_parent_class)->snapshot (widget, snapshot);
    return;
  }
  GdkRGBA color;
  dio_widget_get_color (widget, &color);
  int height = 0;
  pango_layout_get_pixel_size (layout, NULL, &height);
  const int top = (gtk_widget_get_height (widget) - height + 1) / 2;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, (float) top));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void dio_commit_entry_finalize (GObject *object) {
  DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (DIO_COMMIT_ENTRY (object));
  g_free (priv->exact);
  g_free (priv->brief);
  g_free (priv->shown);
  G_OBJECT_CLASS (dio_commit_entry_parent_class)->finalize (object);
}

static void dio_commit_entry_class_init (DioCommitEntryClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_commit_entry_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = dio_commit_entry_snapshot;
  gtk_widget_class_add_binding (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, discard, NULL);
  commit_signal = g_signal_new ("commit", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void dio_commit_entry_init (DioCommitEntry *self) {
  DioCommitEntryPrivate *priv = dio_commit_entry_get_instance_private (self);
  priv->exact = g_strdup ("");
  priv->shown = g_strdup ("");
  /* Ctrl+Z belongs to the document. */
  g_object_set (self, "enable-undo", FALSE, "width-chars", 1, "max-width-chars", 1, "hexpand", TRUE,
                "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect (self, "activate", G_CALLBACK (dio_commit_entry_commit), NULL);

  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (focus_entered), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (focus_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

GtkWidget *dio_commit_entry_new (const char *label) {
  GtkWidget *self = g_object_new (DIO_TYPE_COMMIT_ENTRY, NULL);
  dio_set_accessible_name (self, label);
  return self;
}
