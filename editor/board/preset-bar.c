/* A group's presets: choosing, recalling, blending to and saving one. */
#include "board/board-private.h"

#include "components/parameter-blend-internal.h"
#include "document/side-files-internal.h"
#include "types/idioms-internal.h"
#include "widgets/popups.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioPresetBar {
  GtkBox parent_instance;
  char *group_id;
  GPtrArray *paths;
  GtkDropDown *choice;
  GtkWidget *recall, *blend, *save;
  GtkWidget *name, *confirm; /* In the popover of Save, while that is open. */
};

G_DEFINE_FINAL_TYPE (DioPresetBar, dio_preset_bar, GTK_TYPE_BOX)

/* NULL if there is none. The caller frees it. */
static char *get_chosen (const DioPresetBar *self) {
  const guint chosen = gtk_drop_down_get_selected (self->choice);
  return chosen < self->paths->len ? g_strdup (self->paths->pdata[chosen]) : NULL;
}

/* Returns the position of `wanted`, which it chooses; or G_MAXUINT. */
static guint read_folder (DioPresetBar *self, const char *wanted) {
  DioScene *scene;
  const DioObject *group = dio_board_find_object (self, self->group_id, &scene);
  gtk_widget_set_visible (GTK_WIDGET (self), group != NULL);
  if (group == NULL)
    return G_MAXUINT;
  g_ptr_array_unref (self->paths);
  self->paths = dio_presets_list (dio_scene_get_document (scene), group);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  DIO_POINTER_FOREACH (const char, path, self->paths)
    g_ptr_array_add (names, dio_preset_path_get_name (path));
  if (names->len == 0)
    g_ptr_array_add (names, g_strdup (_ ("No Presets")));
  dio_board_choice_fill (self->choice, names);
  guint position = G_MAXUINT;
  const gboolean found = wanted != NULL && g_ptr_array_find_with_equal_func (
                                               self->paths, wanted, g_str_equal, &position);
  gtk_drop_down_set_selected (self->choice, found ? position : 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->choice), self->paths->len > 0);
  gtk_widget_set_sensitive (self->recall, self->paths->len > 0);
  gtk_widget_set_sensitive (self->blend, self->paths->len > 0);
  gtk_widget_set_visible (self->blend, dio_scene_can_blend (scene, group));
  return found ? position : G_MAXUINT;
}

void dio_preset_bar_show_group (DioPresetBar *self, const char *id) {
  g_autofree char *chosen = get_chosen (self);
  g_free (self->group_id);
  self->group_id = g_strdup (id);
  read_folder (self, chosen);
}

static void recall (DioPresetBar *self) {
  DioScene *scene;
  const DioObject *group = dio_board_find_object (self, self->group_id, &scene);
  g_autofree char *path = get_chosen (self);
  if (group == NULL || path == NULL)
    return;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPreset) preset = dio_preset_open (path, group, &error);
  if (preset == NULL) {
    dio_board_say (self, error->message);
    read_folder (self, path);
    return;
  }
  guint n_skipped;
  g_autoptr (GArray) values = dio_preset_list_values (preset, scene, group, &n_skipped);
  g_autofree char *name = dio_preset_path_get_name (path);
  /* Translators: an undo step; %s is a preset. */
  g_autofree char *label = g_strdup_printf (_ ("Recall %s"), name);
  g_autofree char *note = dio_preset_describe_skipped (n_skipped);
  dio_scene_stop_blending (scene, group);
  if (dio_board_set (self, values, label) && n_skipped > 0)
    dio_board_say (self, note);
}

/* The folder may have changed, and with it the preset's number. */
static void blend (DioPresetBar *self) {
  DioScene *scene;
  const DioObject *group = dio_board_find_object (self, self->group_id, &scene);
  g_autofree char *path = get_chosen (self);
  const guint index = read_folder (self, path);
  if (index != G_MAXUINT)
    dio_scene_blend_to (scene, group, index);
  else
    dio_board_say (self, _ ("The preset is no longer there."));
}

/* Of the name that is typed. The caller frees it. */
static char *locate (DioPresetBar *self, GError **error) {
  DioScene *scene;
  const DioObject *group = dio_board_find_object (self, self->group_id, &scene);
  g_autofree char *name = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->name)));
  return group != NULL
             ? dio_presets_locate (dio_scene_get_document (scene), group, g_strstrip (name), error)
             : NULL;
}

static void on_name_changed (DioPresetBar *self) {
  g_autofree char *path = locate (self, NULL);
  DioScene *scene;
  const gboolean replaces = path != NULL &&
                            dio_board_find_object (self, self->group_id, &scene) != NULL &&
                            dio_side_file_exists (dio_scene_get_document (scene), path);
  gtk_button_set_label (GTK_BUTTON (self->confirm), replaces ? _ ("Replace") : _ ("Save"));
  dio_set_css_class (self->confirm, "destructive-action", replaces);
  dio_set_css_class (self->confirm, "suggested-action", !replaces);
}

static void save (DioPresetBar *self) {
  DioScene *scene;
  const DioObject *group = dio_board_find_object (self, self->group_id, &scene);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = locate (self, &error);
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (self->name, GTK_TYPE_POPOVER)));
  if (path != NULL && dio_preset_save (scene, group, path, &error)) {
    g_autofree char *name = dio_preset_path_get_name (path);
    g_autofree char *text = g_strdup_printf (_ ("The preset “%s” is saved."), name);
    read_folder (self, path);
    dio_board_say (self, text);
  } else if (error != NULL) {
    dio_board_say (self, error->message);
  }
}

/* It starts empty, so that Enter alone replaces no preset. */
static void ask_name (DioPresetBar *self) {
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  self->name =
      dio_box_add (box, g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Preset Name"), NULL));
  dio_set_accessible_name (self->name, _ ("Preset Name"));
  self->confirm = dio_box_add (box, gtk_button_new ());
  on_name_changed (self);
  g_signal_connect_object (self->name, "changed", G_CALLBACK (on_name_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->name, "activate", G_CALLBACK (save), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->confirm, "clicked", G_CALLBACK (save), self, G_CONNECT_SWAPPED);
  dio_popover_show_once (g_object_new (GTK_TYPE_POPOVER, "child", box, NULL), self->save);
}

static void dio_preset_bar_finalize (GObject *object) {
  g_free (DIO_PRESET_BAR (object)->group_id);
  g_ptr_array_unref (DIO_PRESET_BAR (object)->paths);
  G_OBJECT_CLASS (dio_preset_bar_parent_class)->finalize (object);
}

static void dio_preset_bar_class_init (DioPresetBarClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_preset_bar_finalize;
}

static GtkWidget *add_button (DioPresetBar *self, const char *label, const char *tooltip,
                              GCallback handler) {
  GtkWidget *button = dio_box_add (GTK_WIDGET (self), gtk_button_new_with_label (label));
  gtk_widget_set_tooltip_text (button, tooltip);
  g_signal_connect_swapped (button, "clicked", handler, self);
  return button;
}

static void dio_preset_bar_init (DioPresetBar *self) {
  g_object_set (self, "spacing", 6, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  self->paths = g_ptr_array_new ();
  self->choice = dio_board_choice_new (_ ("Preset"));
  dio_box_add (GTK_WIDGET (self), GTK_WIDGET (self->choice));
  self->recall =
      add_button (self, _ ("Recall"), _ ("Take the preset’s values at once"), G_CALLBACK (recall));
  self->blend = add_button (self, _ ("Crossfade"), _ ("Fade to the preset"), G_CALLBACK (blend));
  self->save =
      add_button (self, _ ("Save…"), _ ("Save these values as a preset"), G_CALLBACK (ask_name));
  gtk_widget_set_visible (self->blend, FALSE);
}
