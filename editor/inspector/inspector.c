#include "inspector/inspector.h"
#include "session/playhead.h"

#include "commands/used-by.h"
#include "inspector/agent-card.h"
#include "inspector/header.h"
#include "inspector/plan.h"
#include "inspector/section.h"
#include "inspector/variations-card.h"
#include "scene/parameter-internal.h"
#include "setup/setup.h"
#include "thumbnails/thumbnail.h"
#include "widgets/commit-entry.h"

#include <glib/gi18n.h>

#define PREVIEW_SIZE 128
#define PAGE_MARGIN 8    /* As in the style sheet. */
#define REVEAL_MARGIN 24 /* Pixels. */
/* During a drag or Play, an update that takes longer than this lets the window run for a multiple
 * of its own time before the next. */
#define QUICK_UPDATE_MS 10
#define PAUSE_FACTOR 4
/* Reading more than this many would hold up the window, so it waits to be asked for. */
#define MAX_READ_AT_ONCE 2000

struct _DioInspector {
  AdwBin parent;
  DioSession *session;
  GHashTable *folds;
  GtkWidget *header, *scroller, *page, *preview, *sections, *note, *add, *uses, *placeholder;
  GtkWidget *box, *preview_box, *read_all;
  GtkWidget *agent_card, *variations_card; /* NULL without DIO_CAN_AUTHOR. */
  gboolean uses_outdated, reads_all;
  guint update_source, update_ms;

  /* What to show after the next update, and then what to scroll to once it has a size. */
  DioObject *reveal_object;
  char *reveal_property;
  GtkWidget *scroll_target; /* Weak. */
  guint scroll_tick, scroll_frames;
};

G_DEFINE_FINAL_TYPE (DioInspector, dio_inspector, ADW_TYPE_BIN)

static GtkAdjustment *get_adjustment (DioInspector *self) {
  return gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
}

static void scroll_to (DioInspector *self, GtkWidget *widget, float margin) {
  graphene_rect_t bounds;
  if (gtk_widget_get_height (widget) > 0 &&
      gtk_widget_compute_bounds (widget, self->page, &bounds)) {
    const double top = bounds.origin.y + PAGE_MARGIN;
    gtk_adjustment_clamp_page (get_adjustment (self), top - margin,
                               top + bounds.size.height + margin);
  }
}

/* GtkViewport's own way would also follow the focus into popovers, and jump. */
static void focus_moved (DioInspector *self) {
  if (!dio_widget_contains_focus (self->page))
    return;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (self->page));
  if (gtk_widget_get_native (focus) == gtk_widget_get_native (self->page))
    scroll_to (self, focus, 0);
}

static void dio_inspector_root (GtkWidget *widget) {
  GTK_WIDGET_CLASS (dio_inspector_parent_class)->root (widget);
  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::focus-widget",
                            G_CALLBACK (focus_moved), widget);
}

static void dio_inspector_unroot (GtkWidget *widget) {
  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), focus_moved, widget);
  GTK_WIDGET_CLASS (dio_inspector_parent_class)->unroot (widget);
}

static gboolean scroll_to_target (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
  DioInspector *self = DIO_INSPECTOR (widget);
  /* Ticks come before layout, so only the second one finds new rows in their places. */
  if (self->scroll_frames++ == 0)
    return G_SOURCE_CONTINUE;
  if (self->scroll_target != NULL)
    scroll_to (self, self->scroll_target, REVEAL_MARGIN);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void reveal_in (DioInspector *self, DioSection *section, const char *path) {
  g_set_weak_pointer (&self->scroll_target, dio_section_uncover (section, path));
  self->scroll_frames = 0;
  if (self->scroll_tick == 0)
    self->scroll_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_target, NULL, NULL);
}

static void serve_reveals (DioInspector *self) {
  g_autoptr (DioObject) object = g_steal_pointer (&self->reveal_object);
  g_autofree char *property = g_steal_pointer (&self->reveal_property);
  for (GtkWidget *child = gtk_widget_get_first_child (self->sections); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    DioSheet *sheet = dio_section_get_sheet (DIO_SECTION (child));
    g_autofree char *path = g_steal_pointer (&sheet->reveal);
    if (path == NULL && object != NULL && dio_object_is_alive (object))
      path = dio_sheet_locate (sheet, object, property);
    if (path != NULL)
      reveal_in (self, DIO_SECTION (child), path);
  }
}

static GtkWidget *find_section (GtkWidget *from, const DioSheet *sheet, gboolean in_entity) {
  for (GtkWidget *child = from; child != NULL; child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_has_css_class (child, "component") == in_entity &&
        dio_sheet_has_same_subjects (dio_section_get_sheet (DIO_SECTION (child)), sheet))
      return child;
  return NULL;
}

static GtkWidget *get_section_after (DioInspector *self, GtkWidget *previous) {
  return previous != NULL ? gtk_widget_get_next_sibling (previous)
                          : gtk_widget_get_first_child (self->sections);
}

static gboolean holds_back (DioInspector *self) {
  return !self->reads_all && dio_session_get_selection (self->session)->len > MAX_READ_AT_ONCE;
}

/* Keeps each section whose subjects are still the same. Returns whether it kept any. */
static gboolean update_sections (DioInspector *self, gboolean entities) {
  g_autoptr (GPtrArray) sheets =
      holds_back (self) ? g_ptr_array_new () : dio_plan_sheets (self->session, self->folds);
  GtkWidget *previous = NULL;
  gboolean kept = FALSE;
  DIO_POINTER_FOREACH (DioSheet, sheet, sheets) {
    const gboolean in_entity =
        entities &&
        dio_object_get_role (dio_sheet_get_subject (sheet, 0)->object) != DIO_ROLE_ENTITY;
    GtkWidget *next = get_section_after (self, previous);
    GtkWidget *section = find_section (next, sheet, in_entity);
    kept |= section != NULL;
    if (section == NULL)
      section = dio_widget_with_class (dio_section_new (sheet, in_entity),
                                       in_entity ? "component" : NULL);
    if (section != next)
      gtk_widget_insert_after (section, self->sections, previous);
    dio_section_update (DIO_SECTION (section));
    previous = section;
  }
  for (GtkWidget *stale; (stale = get_section_after (self, previous)) != NULL;) {
    dio_section_get_sheet (DIO_SECTION (stale))->frozen = TRUE;
    gtk_box_remove (GTK_BOX (self->sections), stale);
  }
  return kept;
}

static const char *choose_note (DioInspector *self, const GPtrArray *selection, gboolean entities) {
  for (GtkWidget *child = gtk_widget_get_first_child (self->sections); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (dio_section_has_rows (DIO_SECTION (child)))
      return NULL;
  if (holds_back (self))
    return _ ("Reading the properties of so many may take a few seconds.");
  if (selection->len > 1)
    return _ ("These have no properties in common.");
  if (selection->len == 1 &&
      dio_object_is_a (dio_item_get_object (selection->pdata[0]), DIO_PARAMETER_GROUP_TYPE_NAME))
    return _ ("Its sliders and presets are in the Parameters panel (Alt+0).");
  return entities ? _ ("This entity has no components.") : _ ("This has no properties.");
}

static void update_surroundings (DioInspector *self, gboolean entities) {
  const GPtrArray *selection = dio_session_get_selection (self->session);
  gtk_widget_set_visible (self->placeholder, selection->len == 0);
  gtk_widget_set_visible (self->scroller, selection->len > 0);
  gtk_widget_set_visible (self->add, entities && !holds_back (self) &&
                                         dio_session_can (self->session, DIO_CAN_AUTHOR));
  gtk_widget_set_visible (self->read_all, holds_back (self));
  const char *note = choose_note (self, selection, entities);
  gtk_label_set_text (GTK_LABEL (self->note), note);
  gtk_widget_set_visible (self->note, note != NULL);

  /* An instance is in the viewport already. */
  DioItem *item = selection->len == 1 ? g_ptr_array_index (selection, 0) : NULL;
  DioObject *resource = item != NULL && !DIO_HANDLE_IS_SET (dio_item_get_entity (item))
                            ? dio_template_get_named (dio_item_get_object (item))
                            : NULL;
  const gboolean pictured = resource != NULL && dio_object_has_thumbnail (resource);
  gtk_widget_set_visible (self->preview_box, pictured);
  dio_thumbnail_set_object (DIO_THUMBNAIL (self->preview), pictured ? resource : NULL);

  const gboolean usable = resource != NULL && dio_object_get_role (resource) != DIO_ROLE_SCENE &&
                          dio_object_get_role (resource) != DIO_ROLE_GROUP;
  gtk_widget_set_visible (gtk_widget_get_parent (self->uses), usable);
  if (self->uses_outdated)
    adw_bin_set_child (ADW_BIN (self->uses),
                       usable ? dio_used_by_new (self->session, resource) : NULL);
  self->uses_outdated = FALSE;
}

static gboolean update (gpointer data) {
  DioInspector *self = data;
  const gint64 start = g_get_monotonic_time ();
  self->update_source = 0;
  dio_inspector_header_update (DIO_INSPECTOR_HEADER (self->header));
  if (self->agent_card != NULL) {
    dio_agent_card_update (DIO_AGENT_CARD (self->agent_card));
    dio_variations_card_update (DIO_VARIATIONS_CARD (self->variations_card));
  }
  const gboolean entities = dio_selection_is_entities (dio_session_get_selection (self->session));
  const gboolean kept = update_sections (self, entities);
  if (!kept)
    gtk_adjustment_set_value (get_adjustment (self), 0);
  update_surroundings (self, entities);
  serve_reveals (self);
  self->update_ms = kept ? (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND : 0;
  return G_SOURCE_REMOVE;
}

/* Never at once: a listener must not edit, and the row whose edit this is may be on the stack. */
static void queue_update (DioInspector *self) {
  const gboolean pauses =
      self->update_ms > QUICK_UPDATE_MS && (dio_session_can (self->session, DIO_CAN_CONTROL) ||
                                            dio_session_is_in_gesture (self->session));
  if (self->update_source == 0)
    self->update_source = g_timeout_add_full (
        G_PRIORITY_HIGH, pauses ? self->update_ms * PAUSE_FACTOR : 0, update, self, NULL);
}

static void follow_playhead (DioInspector *self) {
  if (dio_session_get_playhead (self->session)->is_shown && self->update_source == 0)
    self->update_source = g_timeout_add (self->update_ms * PAUSE_FACTOR, update, self);
}

/* Enters text that was typed into a field but not yet confirmed. */
static void commit_typed_text (DioInspector *self) {
  if (!dio_widget_contains_focus (GTK_WIDGET (self)))
    return;
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (self->sections));
  GtkWidget *entry = gtk_widget_get_ancestor (focus, DIO_TYPE_COMMIT_ENTRY);
  if (entry != NULL)
    dio_commit_entry_commit (DIO_COMMIT_ENTRY (entry));
}

static gboolean update_for_selection (gpointer data) {
  DIO_INSPECTOR (data)->uses_outdated = TRUE;
  commit_typed_text (data);
  return update (data);
}

static void problems_changed (DioInspector *self) {
  self->uses_outdated = TRUE; /* This signal waits for the end of a run of edits. */
  queue_update (self);
}

static void update_next (DioInspector *self) {
  g_clear_handle_id (&self->update_source, g_source_remove);
  self->update_source = g_idle_add_full (G_PRIORITY_HIGH, update_for_selection, self, NULL);
}

static void selection_changed (DioInspector *self) {
  self->reads_all = FALSE;
  update_next (self);
}

static void read_all (DioInspector *self) {
  self->reads_all = TRUE;
  update_next (self);
}

static void reveal_requested (DioInspector *self, const char *property, DioObject *object) {
  g_clear_pointer (&self->reveal_object, dio_object_unref);
  g_free (self->reveal_property);
  self->reveal_object = object != NULL ? dio_object_ref (object) : NULL;
  self->reveal_property = g_strdup (property != NULL ? property : "");
  update_next (self);
}

static void dio_inspector_dispose (GObject *object) {
  DioInspector *self = DIO_INSPECTOR (object);
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_weak_pointer (&self->scroll_target);
  g_clear_pointer (&self->reveal_object, dio_object_unref);
  g_clear_pointer (&self->reveal_property, g_free);
  g_clear_pointer (&self->folds, g_hash_table_unref);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (dio_inspector_parent_class)->dispose (object);
}

static void dio_inspector_class_init (DioInspectorClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_inspector_dispose;
  widget_class->root = dio_inspector_root;
  widget_class->unroot = dio_inspector_unroot;
  gtk_widget_class_set_css_name (widget_class, "inspector");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  dio_add_stylesheet (DIO_RESOURCE ("inspector/inspector.css"));
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("inspector/inspector.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioInspector, box);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, scroller);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, page);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, preview_box);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, sections);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, note);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, add);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, read_all);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, uses);
  gtk_widget_class_bind_template_child (widget_class, DioInspector, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, read_all);
}

static void dio_inspector_init (DioInspector *self) {
  self->folds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *dio_inspector_new (DioSession *session) {
  DioInspector *self = g_object_new (DIO_TYPE_INSPECTOR, NULL);
  self->session = g_object_ref (session);
  self->header = dio_inspector_header_new (session);
  gtk_box_prepend (GTK_BOX (self->box), self->header);
  self->preview = dio_box_add (self->preview_box, dio_thumbnail_new (session, PREVIEW_SIZE));
  gtk_widget_set_halign (self->preview, GTK_ALIGN_CENTER);
  dio_set_accessible_name (self->preview, _ ("Preview"));
  if (dio_session_can (session, DIO_CAN_AUTHOR)) {
    self->agent_card = dio_agent_card_new (session);
    gtk_box_insert_child_after (GTK_BOX (self->page), self->agent_card, self->preview_box);
    self->variations_card = dio_variations_card_new (session);
    gtk_box_insert_child_after (GTK_BOX (self->page), self->variations_card, self->agent_card);
  }

  g_signal_connect_swapped (self->header, "scope-changed", G_CALLBACK (update_next), self);
  g_signal_connect_swapped (session, "changed", G_CALLBACK (queue_update), self);
  g_signal_connect_swapped (session, "scene-changed", G_CALLBACK (queue_update), self);
  g_signal_connect_swapped (session, "playhead-changed", G_CALLBACK (queue_update), self);
  g_signal_connect_swapped (session, "posed", G_CALLBACK (follow_playhead), self);
  g_signal_connect_swapped (session, "problems-changed", G_CALLBACK (problems_changed), self);
  g_signal_connect_swapped (session, "selection-changed", G_CALLBACK (selection_changed), self);
  g_signal_connect_swapped (session, "reveal", G_CALLBACK (reveal_requested), self);
  update (self);
  return GTK_WIDGET (self);
}
