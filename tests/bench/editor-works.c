#include "editor-works.h"

#include "measure.h"

#include "commands/rename.h"
#include "commands/selection.h"
#include "outline/outline-private.h"
#include "play/play.h"
#include "viewport/picking.h"
#include "widgets/opening-dialog.h"

static const Cast flat = { "Thing500",  "Thing500Transform", "/Thing500", "/",
                           "/Thing510", "/Thing700",         "Thing77",   "t" };
static const Cast nested = { "Sign",
                             "SignTransform",
                             "/FirstRow/Sign:4",
                             "/FirstRow",
                             "/FirstRow/Tree:40/Bough1/Leaf10",
                             "/FirstRow/Tree:70/Bough2",
                             "Leaf10",
                             "e" };

static const Cast copies = { "Sign",      "SignTransform", "/Cube:491", "/",
                             "/Cube:501", "/Cube:691",     "Sign",      "c" };

const Cast *bench_get_cast (const char *shape) {
  return g_str_equal (shape, "flat") ? &flat : g_str_equal (shape, "nested") ? &nested : &copies;
}

static DioPlace *find_place (const Editor *self, const char *path) {
  GError *error = NULL;
  DioPlace *place = dio_place_parse (dio_scene_get_object (dio_session_get_scene (self->session)),
                                     path, NULL, &error);
  bench_require (place != NULL, &error);
  return place;
}

static void select_path (Editor *self, const char *path) {
  g_autoptr (DioPlace) place = find_place (self, path);
  dio_session_select (self->session, dio_place_get_object (place),
                      dio_scene_find_entity (dio_session_get_scene (self->session), place));
}

static void select_instance (Editor *self) {
  select_path (self, self->cast->instance);
}

static void select_overridden (Editor *self) {
  select_path (self, self->cast->overridden);
}

static void select_other (Editor *self) {
  select_path (self, self->cast->other);
}

static void set_height (Editor *self, const DioSubject *subject) {
  g_autoptr (DioValue) value = dio_value_new_float (2.0F + (float) self->round);
  GError *error = NULL;
  dio_edit_set (subject, "Properties/Translate/y", value, &error);
  bench_require (dio_session_report (self->session, error), &error);
}

static void set (Editor *self) {
  set_height (self, &(DioSubject){ dio_document_find (self->document, self->cast->transform) });
}

static void override (Editor *self) {
  g_autoptr (DioPlace) place = find_place (self, self->cast->overridden);
  set_height (self, &(DioSubject){ dio_template_get_component (dio_place_get_object (place), 0),
                                   place, DIO_SCOPE_INSTANCE });
}

/* Gives the other instance a difference of its own. */
static void name_other (Editor *self) {
  g_autoptr (DioPlace) place = find_place (self, self->cast->other);
  GError *error = NULL;
  dio_edit_name (place, DIO_SCOPE_INSTANCE, "Named", &error);
  bench_require (dio_session_report (self->session, error), &error);
}

static void rename_template (Editor *self) {
  dio_rename (self->session, GTK_WIDGET (self->window),
              dio_document_find (self->document, self->cast->template), (DioEntity){ 0 },
              "Renamed");
}

/* Among copies, every entry names this template. */
static void rename_shared (Editor *self) {
  g_autoptr (DioPlace) place = find_place (self, self->cast->other);
  dio_rename (self->session, GTK_WIDGET (self->window), dio_place_get_object (place),
              (DioEntity){ 0 }, "Renamed");
}

/* As the Add Child command does once a name is typed. */
static void add (Editor *self) {
  g_autoptr (DioPlace) parent = find_place (self, self->cast->parent);
  GError *error = NULL;
  dio_document_begin (self->document, "Add");
  DioObject *entity = dio_edit_create (self->document, "nap::Entity", "Added", NULL, &error);
  bench_require (entity != NULL &&
                     dio_edit_add_component (entity, "nap::TransformComponent", NULL, &error) &&
                     dio_edit_add_child (dio_place_get_object (parent), entity, DIO_END, &error),
                 &error);
  dio_document_end (self->document, TRUE);
  dio_session_report (self->session, NULL);
  dio_select_child (self->session, parent, DIO_END);
}

static void delete_instance (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "edit.delete", NULL);
}

static void delete_template (Editor *self) {
  GError *error = NULL;
  dio_edit_delete (dio_document_find (self->document, self->cast->template), NULL, &error);
  bench_require (dio_session_report (self->session, error), &error);
}

static void undo (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.undo", NULL);
}

/* A click on the entity that the override goes to. */
static void pick (Editor *self) {
  DioStage *stage = &self->viewport->stage;
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioEntity entity = dio_scene_find_path (scene, self->cast->overridden, NULL);
  const DioView view = dio_stage_get_view (stage);
  vec2s pixel;
  dio_view_project (&view, dio_entity_get_world (scene, entity) + 12, pixel.raw);
  g_autoptr (GArray) found = dio_pick_at (stage, self->viewport->markers, pixel);
  bench_require (found->len > 0, &(GError *){ NULL });
  dio_select_entities (self->session, (const DioEntity *) found->data, 1, DIO_SELECT_REPLACE);
}

/* Without the pause that a search field waits for. */
static void type_into (GtkWidget *entry, const char *text) {
  g_object_set (entry, "search-delay", 0, NULL);
  gtk_editable_set_text (GTK_EDITABLE (entry), text);
}

static void search_for (DioOutline *outline, const char *text) {
  type_into (dio_outline_get_private (outline)->search_entry, text);
}

static void search (Editor *self) {
  search_for (self->tree, self->cast->search);
}

static void end_search (Editor *self) {
  search_for (self->tree, "");
}

static void search_all (Editor *self) {
  search_for (self->tree, self->cast->common);
}

static void search_resources (Editor *self) {
  search_for (self->resources, self->cast->common);
}

static void end_search_resources (Editor *self) {
  search_for (self->resources, "");
}

static void show_overrides (Editor *self) {
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "panel",
                                      g_variant_new_string ("overrides"));
}

static void hide_overrides (Editor *self) {
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "panel",
                                      g_variant_new_string (""));
}

static void search_overrides (Editor *self) {
  type_into (self->overrides_search, "position 1");
}

static void end_search_overrides (Editor *self) {
  type_into (self->overrides_search, "");
}

static void scroll (Editor *self) {
  GtkAdjustment *adjustment = dio_outline_get_adjustment (self->tree);
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) +
                                            gtk_adjustment_get_page_size (adjustment));
}

/* The headings of the resource panel, under one of which each template has a row. */
static void set_sections_expanded (Editor *self, gboolean expanded) {
  DioOutlineModel *model = dio_outline_get_private (self->resources)->model;
  for (guint i = 0; i < 8; i++) {
    DioOutlineRow *row = dio_outline_model_find (model, &(DioRowKey){ DIO_ROW_SECTION, i });
    if (row != NULL)
      dio_outline_set_expanded (self->resources, row, expanded, FALSE);
  }
}

static void collapse (Editor *self) {
  set_sections_expanded (self, FALSE);
}

static void expand (Editor *self) {
  set_sections_expanded (self, TRUE);
}

static void toggle_hidden (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "edit.hide", NULL);
}

static void hide_other (Editor *self) {
  select_other (self);
  toggle_hidden (self);
}

/* Which makes the Overrides panel forget what it has put into words. */
static void set_and_undo (Editor *self) {
  set (self);
  undo (self);
}

static void select_material (Editor *self) {
  dio_session_select (self->session, dio_document_find (self->document, "Paint"), (DioEntity){ 0 });
}

static void set_material (Editor *self) {
  g_autoptr (DioValue) value = dio_value_new_float (0.1F);
  GError *error = NULL;
  dio_edit_set (&(DioSubject){ dio_document_find (self->document, "Paint") }, "Roughness", value,
                &error);
  bench_require (dio_session_report (self->session, error), &error);
}

static void select_all (Editor *self) {
  gtk_widget_activate_action (dio_outline_get_private (self->tree)->list, "list.select-all", NULL);
}

static void list_references (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "edit.used-by", NULL);
}

static void list_templates (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "edit.add-entity", NULL);
}

static void close_chooser (Editor *self) {
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  for (const GList *link = windows; link != NULL; link = link->next)
    if (g_str_equal (G_OBJECT_TYPE_NAME (link->data), "DioChooser"))
      gtk_window_destroy (link->data);
}

static void play (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.step", NULL);
  while (dio_is_following_opening (GTK_WINDOW (self->window)))
    bench_take_turn ();
  bench_require (dio_session_get_runner (self->session) != NULL, &(GError *){ NULL });
}

static void stop (Editor *self) {
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.stop", NULL);
}

const Work bench_works[] = {
  { "set", { select_instance }, set, { undo } },
  { "override", { select_overridden }, override, { undo } },
  { "override-listed", { select_overridden, show_overrides }, override, { undo, hide_overrides } },
  { "name", { select_other }, name_other, { undo } },
  { "add-beside-named", { name_other, select_instance }, add, { undo, undo } },
  { "rename", { select_instance }, rename_template, { undo } },
  { "add", { select_instance }, add, { undo } },
  { "add-beside-hidden", { hide_other, select_instance }, add, { undo, hide_other } },
  { "hide", { select_instance }, toggle_hidden, { toggle_hidden } },
  { "delete", { select_instance }, delete_instance, { undo } },
  { "delete-template", { select_instance }, delete_template, { undo } },
  { "undo", { select_instance, delete_instance }, undo },
  { "pick", { select_other }, pick },
  { "select", { select_instance }, select_other },
  { "search", { NULL }, search, { end_search } },
  { "search-all", { NULL }, search_all, { end_search } },
  { "end-search", { search_all }, end_search },
  { "search-resources", { NULL }, search_resources, { end_search_resources } },
  { "search-overrides",
    { set_and_undo, show_overrides },
    search_overrides,
    { end_search_overrides, hide_overrides } },
  { "scroll", { select_instance }, scroll, { select_other } },
  { "expand", { collapse }, expand },
  { "select-material", { select_instance }, select_material, { select_instance } },
  { "set-material", { select_material }, set_material, { select_instance, undo } },
  { "rename-shared", { select_other }, rename_shared, { undo } },
  { "select-all", { select_instance }, select_all, { select_instance } },
  { "list-references", { select_material }, list_references, { close_chooser, select_instance } },
  { "list-templates", { NULL }, list_templates, { close_chooser } },
  { "play", { select_instance }, play, { stop } },
  { "stop", { play }, stop },
  { 0 },
};
