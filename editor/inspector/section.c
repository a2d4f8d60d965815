#include "inspector/section.h"

#include "commands/delete.h"
#include "commands/rename.h"
#include "commands/selection.h"
#include "commands/used-by.h"
#include "inspector/clip-preview.h"
#include "inspector/model-note.h"
#include "inspector/sound-preview.h"
#include "inspector/type-note.h"
#include "session/reach.h"
#include "widgets/commit-entry.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

#define FOLD_PATH "\nsection"

struct _DioSection {
  GtkBox parent;
  DioSheet *sheet;
  DioRow *root;
  GtkWidget *sound, *clips; /* Each is NULL until there is one to show. */
  GtkWidget *type_note, *model_note;
  /* NULL outside an entity. */
  GtkWidget *heading, *fold, *arrow, *id, *id_entry, *mark, *menu_button;
  GtkWidget *enabled; /* In place of the menu, with DIO_CAN_CONTROL. */
};

G_DEFINE_FINAL_TYPE (DioSection, dio_section, GTK_TYPE_BOX)

static DioObject *get_object (const DioSection *self) {
  return dio_sheet_get_subject (self->sheet, 0)->object;
}

DioSheet *dio_section_get_sheet (DioSection *self) {
  return self->sheet;
}

static void update_controls (DioSection *self) {
  const DioSheetSubject *subject = dio_sheet_get_subject (self->sheet, 0);
  gtk_widget_set_visible (gtk_widget_get_parent (self->enabled),
                          DIO_HANDLE_IS_SET (subject->entity));
  const gboolean was_frozen = self->sheet->frozen;
  self->sheet->frozen = TRUE;
  gtk_check_button_set_active (
      GTK_CHECK_BUTTON (self->enabled),
      dio_session_is_enabled (self->sheet->session, subject->object, subject->entity));
  self->sheet->frozen = was_frozen;
}

/* To an instance, and not to its template. */
static gboolean is_added (const DioSection *self) {
  return dio_template_is_unnamed (dio_object_get_owner (get_object (self)));
}

static void update_heading (DioSection *self) {
  const gboolean unfolded = dio_sheet_is_unfolded (self->sheet, FOLD_PATH, TRUE);
  const gboolean has_content =
      dio_row_get_field (self->root, 0)->children->len > 0 || self->sheet->problems->len > 0;
  dio_model_note_update (self->model_note, self->sheet);
  const gboolean has_note = dio_type_note_update (self->type_note);
  gtk_widget_set_visible (self->type_note, has_note && (unfolded || !self->heading));
  gtk_widget_set_visible (GTK_WIDGET (self->root), has_content && (unfolded || !self->heading));
  dio_sound_preview_follow (&self->sound, GTK_WIDGET (self), self->sheet,
                            gtk_widget_get_visible (GTK_WIDGET (self->root)));
  dio_clip_preview_follow (&self->clips, GTK_WIDGET (self), self->sheet,
                           gtk_widget_get_visible (GTK_WIDGET (self->root)));
  if (self->heading == NULL) {
    gtk_widget_set_visible (GTK_WIDGET (self), has_content || has_note);
    return;
  }
  gtk_image_set_from_icon_name (GTK_IMAGE (self->arrow),
                                unfolded ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->fold), GTK_ACCESSIBLE_STATE_EXPANDED, unfolded,
                               -1);
  const char *id = dio_object_get_id (get_object (self));
  dio_label_show_id (self->id, self->sheet->subjects->len == 1 ? id : "");
  if (self->enabled != NULL)
    update_controls (self);
  else
    dio_commit_entry_set_value (DIO_COMMIT_ENTRY (self->id_entry), id, NULL);

  gboolean troubled = FALSE;
  for (guint i = 0; i < self->sheet->problems->len; i++)
    troubled |=
        g_array_index (self->sheet->problems, DioSheetProblem, i).severity == DIO_SEVERITY_ERROR;
  const DioOrigin origin = is_added (self) ? DIO_ORIGIN_OWN : dio_row_find_origin (self->root, "");
  const gboolean is_own = origin == DIO_ORIGIN_OWN;
  gtk_image_set_from_icon_name (GTK_IMAGE (self->mark), troubled ? "dialog-error-symbolic"
                                                        : is_own ? "dio-override-symbolic"
                                                                 : "dio-inherited-symbolic");
  gtk_widget_set_css_classes (self->mark, (const char *[]){ troubled ? "error"
                                                            : is_own ? "accent"
                                                                     : "dim-label",
                                                            NULL });
  gtk_widget_set_visible (self->mark, troubled || origin > DIO_ORIGIN_PLACEMENT);
}

void dio_section_update (DioSection *self) {
  dio_sheet_refresh (self->sheet);
  dio_row_update_root (self->root);
  update_heading (self);
}

GtkWidget *dio_section_uncover (DioSection *self, const char *path) {
  dio_sheet_set_unfolded (self->sheet, FOLD_PATH, TRUE);
  update_heading (self);
  DioRow *row = dio_row_uncover (self->root, path);
  if (row->line == NULL)
    return GTK_WIDGET (self);
  dio_row_focus (row, path);
  return GTK_WIDGET (row);
}

gboolean dio_section_has_rows (DioSection *self) {
  return self->heading != NULL || gtk_widget_get_visible (GTK_WIDGET (self->root));
}

static void heading_clicked (DioSection *self) {
  const DioSheetSubject *subject = dio_sheet_get_subject (self->sheet, 0);
  if (dio_session_is_picking (self->sheet->session)) {
    dio_session_offer_pick (self->sheet->session, subject->object, subject->entity);
    return;
  }
  dio_sheet_set_unfolded (self->sheet, FOLD_PATH,
                          !dio_sheet_is_unfolded (self->sheet, FOLD_PATH, TRUE));
  update_heading (self);
}

static void show_fit (DioSection *self) {
  DioSession *session = self->sheet->session;
  const DioSheetSubject *subject = dio_sheet_get_subject (self->sheet, 0);
  dio_set_css_class (self->fold, "accent",
                     dio_session_pick_fits (session, subject->object, subject->entity));
}

static void move_to (DioSection *self, guint position) {
  g_autoptr (GError) error = NULL;
  dio_edit_reorder_component (get_object (self), position, &error);
  dio_session_report (self->sheet->session, error);
}

static void drop_section (GtkWidget *dragged, GtkWidget *onto) {
  move_to (DIO_SECTION (dragged), dio_component_get_position (get_object (DIO_SECTION (onto))));
}

static void move_activated (GtkWidget *widget, const char *action, GVariant *distance) {
  DioSection *self = DIO_SECTION (widget);
  move_to (self, dio_component_get_position (get_object (self)) + g_variant_get_int32 (distance));
}

static void used_by_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  DioSection *self = DIO_SECTION (widget);
  dio_used_by_present (self->sheet->session, widget, get_object (self));
}

static void set_renaming (DioSection *self, gboolean renaming) {
  gtk_widget_set_visible (self->id_entry, renaming);
  gtk_widget_set_visible (self->fold, !renaming);
}

static gboolean start_renaming (gpointer self) {
  set_renaming (self, TRUE);
  gtk_widget_grab_focus (DIO_SECTION (self)->id_entry);
  return G_SOURCE_REMOVE;
}

/* The menu moves the focus as it closes, which would end the renaming. */
static void rename_activated (GtkWidget *widget, const char *action, GVariant *parameter) {
  g_idle_add_full (G_PRIORITY_DEFAULT, start_renaming, g_object_ref (widget), g_object_unref);
}

static void stop_renaming (DioSection *self) {
  set_renaming (self, FALSE);
}

static void leave_id_entry (DioSection *self) {
  gtk_widget_grab_focus (self->menu_button);
}

static void id_committed (DioSection *self, const char *id) {
  if (dio_object_is_alive (get_object (self)))
    dio_rename (self->sheet->session, GTK_WIDGET (self), get_object (self), (DioEntity){ 0 }, id);
}

/* The parameter says whether the instances alone are to lose it. */
static void remove_activated (GtkWidget *widget, const char *action, GVariant *alone) {
  const DioSheet *sheet = DIO_SECTION (widget)->sheet;
  g_autoptr (GArray) targets = dio_target_array_new ();
  DIO_ARRAY_FOREACH (const DioSheetSubject, subject, sheet->subjects)
    g_array_append_vals (targets,
                         &(DioTarget){ subject->object, dio_sheet_find_place (sheet, subject) }, 1);
  dio_delete_components (sheet->session, widget, targets, g_variant_get_boolean (alone));
}

static gboolean is_sibling (const DioObject *entity, guint position) {
  return position < dio_template_get_n_components (entity) &&
         dio_object_get_owner (dio_template_get_component (entity, position)) == entity;
}

static void add_move_items (const DioSection *self, GMenu *menu) {
  const guint position = dio_component_get_position (get_object (self));
  if (is_sibling (dio_object_get_owner (get_object (self)), position - 1))
    g_menu_append (menu, _ ("Move Up"), "section.move(-1)");
  if (is_sibling (dio_object_get_owner (get_object (self)), position + 1))
    g_menu_append (menu, _ ("Move Down"), "section.move(1)");
}

static void add_remove_items (const DioSection *self, GMenu *menu) {
  g_autoptr (DioPlace) place = dio_sheet_get_place (self->sheet);
  const guint n_subjects = self->sheet->subjects->len;
  if (!is_added (self) &&
      dio_session_find_scope (self->sheet->session, place) != DIO_SCOPE_TEMPLATE)
    g_menu_append (
        menu, n_subjects > 1 ? _ ("Remove From These Instances") : _ ("Remove From This Instance"),
        "section.remove(true)");
  g_autoptr (DioPlace) variant =
      place != NULL ? dio_find_inheritor (dio_place_get_object (place), get_object (self)) : NULL;
  const gulong count = dio_template_count_instances (variant != NULL ? dio_place_get_root (variant)
                                                                     : get_object (self));
  g_autofree char *remove =
      count > 1 && n_subjects == 1 && !is_added (self)
          ? g_strdup_printf (
                ngettext ("Remove From %'lu Instance", "Remove From All %'lu Instances", count),
                count)
          : g_strdup (_ ("Remove Component"));
  g_menu_append (menu, remove, is_added (self) ? "section.remove(true)" : "section.remove(false)");
}

static void show_menu (DioSection *self) {
  g_autoptr (GMenu) menu = g_menu_new ();
  dio_row_add_override_items (self->root, menu);
  if (self->sheet->subjects->len == 1) {
    GMenu *own = dio_menu_add_section (menu, NULL);
    g_menu_append (own, _ ("Rename"), "section.rename");
    g_menu_append (own, _ ("Used By…"), "section.used-by");
    add_move_items (self, own);
  }
  add_remove_items (self, dio_menu_add_section (menu, NULL));
  dio_menu_show (menu, self->heading);
}

/* The heading's menu holds the root row's actions, but does not lie inside that row. */
static void forward_to_root (GtkWidget *widget, const char *action, GVariant *parameter) {
  gtk_widget_activate_action_variant (GTK_WIDGET (DIO_SECTION (widget)->root), action, parameter);
}

static void build_id_entry (DioSection *self) {
  self->id_entry = dio_box_add (self->heading, dio_commit_entry_new (_ ("Component ID")));
  gtk_widget_set_visible (self->id_entry, FALSE);
  g_signal_connect_swapped (self->id_entry, "commit", G_CALLBACK (id_committed), self);
  g_signal_connect_swapped (self->id_entry, "activate", G_CALLBACK (leave_id_entry), self);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (stop_renaming), self);
  gtk_widget_add_controller (self->id_entry, focus);
}

static void enabled_toggled (GtkCheckButton *check, DioSheet *sheet) {
  if (sheet->frozen)
    return;
  for (guint i = 0; i < sheet->subjects->len; i++)
    dio_session_set_enabled (sheet->session, dio_sheet_get_subject (sheet, i)->object,
                             dio_sheet_get_subject (sheet, i)->entity,
                             gtk_check_button_get_active (check));
  dio_session_refresh (sheet->session);
}

static void kill_all (DioSheet *sheet) {
  for (guint i = 0; i < sheet->subjects->len; i++)
    dio_session_kill (sheet->session, dio_sheet_get_subject (sheet, i)->object,
                      dio_sheet_get_subject (sheet, i)->entity);
  dio_session_refresh (sheet->session);
}

static void build_controls (DioSection *self, const char *kind) {
  GtkWidget *controls = dio_box_add (self->heading, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0));
  self->enabled = dio_box_add (controls, gtk_check_button_new ());
  /* Translators: %s is a type of component. */
  g_autofree char *name = g_strdup_printf (_ ("%s Enabled"), kind);
  dio_name_control (self->enabled, name);
  g_signal_connect (self->enabled, "toggled", G_CALLBACK (enabled_toggled), self->sheet);
  g_signal_connect_swapped (
      dio_box_add (controls, dio_icon_button_new ("list-remove-symbolic", _ ("Remove %s"), kind)),
      "clicked", G_CALLBACK (kill_all), self->sheet);
}

static void build_heading (DioSection *self) {
  const DioSheetSubject *subject = dio_sheet_get_subject (self->sheet, 0);
  g_autofree char *kind = dio_kind_label_for_object (subject->object);
  self->heading = dio_box_add (GTK_WIDGET (self), gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  gtk_widget_add_css_class (self->heading, "section-heading");

  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->arrow = dio_box_add (content, dio_widget_with_class (gtk_image_new (), "arrow"));
  dio_box_add (content, gtk_image_new_from_icon_name (dio_icon_for_object (subject->object)));
  dio_box_add (content,
               g_object_new (GTK_TYPE_LABEL, "label", kind, "ellipsize", PANGO_ELLIPSIZE_END,
                             "css-classes", DIO_NAMES ("kind"), NULL));
  self->id = dio_box_add (content, dio_id_label_new (NULL, "summary"));
  self->mark = dio_box_add (content, gtk_image_new ());
  const DioType *type = dio_object_get_type (subject->object);
  g_autofree char *tooltip = g_strjoin ("\n", dio_object_get_type_name (subject->object),
                                        type != NULL ? dio_type_get_blurb (type) : NULL, NULL);
  self->fold = g_object_new (GTK_TYPE_BUTTON, "child", content, "has-frame", FALSE, NULL);
  dio_set_tooltip (self->fold, tooltip);
  g_autofree char *label = g_strdup_printf (_ ("%s Section"), kind);
  dio_set_accessible_name (dio_widget_with_class (self->fold, "fold"), label);
  g_signal_connect_swapped (dio_box_add (self->heading, self->fold), "clicked",
                            G_CALLBACK (heading_clicked), self);
  g_signal_connect_object (self->sheet->session, "picking-changed", G_CALLBACK (show_fit), self,
                           G_CONNECT_SWAPPED);
  if (dio_session_can (self->sheet->session, DIO_CAN_CONTROL)) {
    build_controls (self, kind);
    return;
  }
  build_id_entry (self);

  self->menu_button = dio_icon_button_new ("view-more-symbolic", _ ("%s Menu"), kind);
  g_signal_connect_swapped (dio_box_add (self->heading, self->menu_button), "clicked",
                            G_CALLBACK (show_menu), self);
  GtkGesture *click = gtk_gesture_click_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (show_menu), self);
  gtk_widget_add_controller (self->fold, GTK_EVENT_CONTROLLER (click));

  if (self->sheet->subjects->len == 1) {
    g_autoptr (DioItem) item =
        dio_item_new (self->sheet->session, subject->object, subject->entity);
    dio_widget_make_reorderable (GTK_WIDGET (self), self->fold, G_OBJECT (item), drop_section);
  }
}

GtkWidget *dio_section_new (DioSheet *sheet, gboolean in_entity) {
  DioSection *self = g_object_new (DIO_TYPE_SECTION, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  self->sheet = dio_sheet_ref (sheet);
  if (in_entity)
    build_heading (self);
  self->type_note = dio_box_add (GTK_WIDGET (self), dio_type_note_new (sheet));
  self->model_note = dio_box_add (GTK_WIDGET (self), dio_model_note_new ());
  self->root = DIO_ROW (dio_box_add (GTK_WIDGET (self), dio_row_new_root (sheet)));
  return GTK_WIDGET (self);
}

static void dio_section_finalize (GObject *object) {
  dio_sheet_unref (DIO_SECTION (object)->sheet);
  G_OBJECT_CLASS (dio_section_parent_class)->finalize (object);
}

static void dio_section_class_init (DioSectionClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_section_finalize;
  gtk_widget_class_set_css_name (widget_class, "section");
  gtk_widget_class_install_action (widget_class, "section.move", "i", move_activated);
  gtk_widget_class_install_action (widget_class, "section.rename", NULL, rename_activated);
  gtk_widget_class_install_action (widget_class, "section.used-by", NULL, used_by_activated);
  gtk_widget_class_install_action (widget_class, "section.remove", "b", remove_activated);
  gtk_widget_class_install_action (widget_class, "row.revert", "s", forward_to_root);
  gtk_widget_class_install_action (widget_class, "row.revert-shared", "s", forward_to_root);
  gtk_widget_class_install_action (widget_class, "row.apply", "(su)", forward_to_root);
}

static void dio_section_init (DioSection *self) {
}
