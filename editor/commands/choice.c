/* The things that a chooser lists. */
#include "commands/chooser.h"

#include "widgets/icons.h"
#include "widgets/template.h"

#define CHOICE_HEIGHT 42
#define HEADING_HEIGHT 24
#define CHOICE_KEY "dio-choice"

G_DEFINE_FINAL_TYPE (DioChoice, dio_choice, G_TYPE_OBJECT)

static void dio_choice_finalize (GObject *object) {
  DioChoice *self = DIO_CHOICE (object);
  g_free (self->title);
  g_free (self->subtitle);
  g_free (self->aside);
  g_free (self->section);
  g_free (self->warning);
  g_free (self->text);
  g_clear_pointer (&self->object, dio_object_unref);
  g_clear_pointer (&self->place, dio_place_free);
  G_OBJECT_CLASS (dio_choice_parent_class)->finalize (object);
}

static void dio_choice_class_init (DioChoiceClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_choice_finalize;
}

static void dio_choice_init (DioChoice *self) {
}

GPtrArray *dio_choices_new (void) {
  return g_ptr_array_new_with_free_func (g_object_unref);
}

DioChoice *dio_choices_add (GPtrArray *choices, const char *icon, const char *title) {
  DioChoice *choice = g_object_new (DIO_TYPE_CHOICE, NULL);
  choice->icon = icon;
  choice->title = g_strdup (title);
  g_ptr_array_add (choices, choice);
  return choice;
}

DioChoice *dio_choices_add_object (GPtrArray *choices, DioObject *object) {
  DioChoice *choice =
      dio_choices_add (choices, dio_icon_for_object (object), dio_template_get_name (object));
  choice->object = dio_object_ref (object);
  return choice;
}

static void add_below (GPtrArray *choices, const DioScene *scene, DioEntity parent,
                       const char *parent_path, DioInstanceFilter accepts, gpointer user_data) {
  for (guint i = 0, n = dio_entity_get_n_children (scene, parent); i < n; i++) {
    DioEntity entity = dio_entity_get_child (scene, parent, i);
    if (!DIO_HANDLE_IS_SET (entity) || dio_entity_is_spawned (scene, entity) ||
        !accepts (entity, user_data))
      continue;
    g_autofree char *name = dio_entity_get_step (scene, entity);
    DioChoice *choice = dio_choices_add_object (choices, dio_entity_get_object (scene, entity));
    choice->entity = entity;
    choice->subtitle = g_strconcat (parent_path, "/", name, NULL);
    add_below (choices, scene, entity, choice->subtitle, accepts, user_data);
  }
}

void dio_choices_add_instances (GPtrArray *choices, const DioScene *scene,
                                DioInstanceFilter accepts, gpointer user_data) {
  add_below (choices, scene, dio_scene_get_root (scene), "", accepts, user_data);
}

DIO_DEFINE_BOX (DioChoiceParts, dio_choice_parts, "commands/choice.ui", *image, *title, *aside,
                *second_line, *subtitle, *warning)

void dio_choice_view_set (GtkWidget *view, DioChoice *choice) {
  g_object_set_data_full (G_OBJECT (view), CHOICE_KEY, g_object_ref (choice), g_object_unref);
  gtk_widget_set_size_request (view, -1, choice->is_heading ? HEADING_HEIGHT : CHOICE_HEIGHT);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (gtk_widget_get_parent (view)), GTK_ACCESSIBLE_PROPERTY_LABEL, choice->title,
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, choice->subtitle != NULL ? choice->subtitle : "", -1);
}

static gboolean show_text (GtkWidget *label, const char *text) {
  dio_label_show_id (label, text);
  gtk_widget_set_visible (label, text != NULL && *text != '\0');
  return gtk_widget_get_visible (label);
}

void dio_choice_view_fill (GtkWidget *view) {
  const DioChoice *choice = g_object_get_data (G_OBJECT (view), CHOICE_KEY);
  if (adw_bin_get_child (ADW_BIN (view)) == NULL)
    adw_bin_set_child (ADW_BIN (view), dio_choice_parts_new ());
  const DioChoiceParts *parts = (DioChoiceParts *) adw_bin_get_child (ADW_BIN (view));
  gtk_image_set_from_icon_name (GTK_IMAGE (parts->image), choice->icon);
  gtk_widget_set_visible (parts->image, choice->icon != NULL);
  show_text (parts->title, choice->title);
  dio_set_css_class (parts->title, "heading", choice->is_heading);
  show_text (parts->aside, choice->aside);
  const gboolean has_subtitle = show_text (parts->subtitle, choice->subtitle);
  /* A sentence is cut at its end, and a path or an ID in its middle. */
  gtk_label_set_ellipsize (GTK_LABEL (parts->subtitle),
                           has_subtitle && strchr (choice->subtitle, ' ') == NULL
                               ? PANGO_ELLIPSIZE_MIDDLE
                               : PANGO_ELLIPSIZE_END);
  gtk_widget_set_visible (parts->second_line,
                          show_text (parts->warning, choice->warning) || has_subtitle);
}
