/* A link: what it reaches, or why it does not and what it may have meant. */
#include "inspector/row.h"
#include "session/live-values.h"
#include "structure/links-internal.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

#define MAX_REPAIRS 3

typedef struct {
  GtkWidget *button, *icon, *name, *where, *go, *clear, *repairs;
  GPtrArray *suggestions; /* Of DioTarget, for the buttons in `repairs`. */
  char *suggested;        /* Their names. */
} LinkState;

/* A template's link is shown as it fares for the first instance, as is one that leads out of a
 * variant or an open template. */
static DioPlace *find_origin (const DioRow *row) {
  const DioObject *object = dio_sheet_get_subject (row->sheet, 0)->object;
  g_autoptr (DioPlace) place = dio_sheet_get_place (row->sheet);
  const DioScene *scene = dio_session_get_scene (row->sheet->session);
  if (place == NULL && dio_object_get_role (object) == DIO_ROLE_COMPONENT)
    place = dio_entity_get_place (scene, dio_find_first_instance (scene, object));
  return dio_link_find_origin (place, object, row->path, dio_row_get_field (row, 0)->kind,
                               dio_row_get_text (row));
}

/* A running instance's link to another one keeps its target, or loses it, whatever its path says.
 */
static gboolean follows_live (const DioRow *row) {
  return dio_session_can (row->sheet->session, DIO_CAN_CONTROL) &&
         dio_row_get_field (row, 0)->kind != DIO_KIND_RESOURCE &&
         DIO_HANDLE_IS_SET (dio_sheet_get_subject (row->sheet, 0)->entity);
}

static DioObject *follow_live (const DioRow *row, DioEntity *entity) {
  const DioScene *scene = dio_session_get_scene (row->sheet->session);
  const DioSheetSubject *subject = dio_sheet_get_subject (row->sheet, 0);
  g_autoptr (GArray) links =
      dio_instance_list_links (scene, dio_live_find (scene, subject->object, subject->entity));
  DIO_ARRAY_FOREACH (const DioLink, link, links) {
    if (g_str_equal (link->property, row->path)) {
      *entity = link->entity;
      return dio_live_get_target (scene, link);
    }
  }
  return NULL;
}

DioObject *dio_row_resolve (const DioRow *row, DioPlace **place, GError **error) {
  if (*dio_row_get_text (row) == '\0')
    return NULL;
  if (follows_live (row)) {
    DioEntity entity = { 0 };
    DioObject *target = follow_live (row, &entity);
    *place = dio_entity_get_place (dio_session_get_scene (row->sheet->session), entity);
    return target;
  }
  const DioKind kind = dio_row_get_field (row, 0)->kind;
  g_autoptr (DioPlace) from = kind != DIO_KIND_RESOURCE ? find_origin (row) : NULL;
  /* Only an instance can tell what "." and ".." are. */
  if (from == NULL && kind == DIO_KIND_ENTITY && g_str_has_suffix (dio_row_get_text (row), "."))
    return NULL;
  return dio_link_resolve (dio_session_get_document (row->sheet->session), from, kind,
                           dio_row_get_text (row), place, error);
}

static void go_to_target (DioRow *row) {
  g_autoptr (DioPlace) place = NULL;
  DioObject *target = dio_row_resolve (row, &place, NULL);
  DioEntity spawned = { 0 };
  if (target != NULL && place == NULL && follows_live (row))
    follow_live (row, &spawned);
  if (DIO_HANDLE_IS_SET (spawned))
    dio_session_select (
        row->sheet->session,
        dio_entity_get_object (dio_session_get_scene (row->sheet->session), spawned), spawned);
  else if (target != NULL)
    dio_session_reveal (row->sheet->session, target, place, "");
}

static void clear_link (DioRow *row) {
  dio_row_link_to (row, NULL, NULL);
}

static void build (DioRow *row, gpointer data) {
  LinkState *state = data;
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  state->icon = dio_box_add (content, gtk_image_new ());
  GtkWidget *texts = dio_box_add (content, gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  gtk_widget_set_valign (texts, GTK_ALIGN_CENTER);
  state->name = dio_box_add (texts, dio_id_label_new (NULL, NULL));
  state->where = dio_box_add (texts, dio_short_label_new (NULL, "where"));
  gtk_label_set_ellipsize (GTK_LABEL (state->where), PANGO_ELLIPSIZE_START);

  state->button = g_object_new (GTK_TYPE_BUTTON, "child", content, "hexpand", TRUE, NULL);
  dio_set_accessible_name (dio_widget_with_class (state->button, "choice"), row->name);
  dio_row_add_button (row, state->button, dio_row_choose_target);
  dio_row_accept_targets (row);
  state->go = dio_row_add_button (
      row, dio_icon_button_new ("go-jump-symbolic", _ ("Go to %s"), row->name), go_to_target);
  /* An item is removed instead. */
  if (dio_row_get_item (row) == NULL && dio_row_get_declared (row) == NULL)
    state->clear = dio_row_add_button (
        row, dio_icon_button_new ("edit-clear-symbolic", _ ("Clear %s"), row->name), clear_link);
}

static void repair (GtkWidget *button, DioRow *row) {
  const LinkState *state = row->state;
  g_autoptr (GPtrArray) suggestions = g_ptr_array_ref (state->suggestions);
  const DioTarget *target = g_ptr_array_index (
      suggestions, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "index")));
  dio_row_link_to (row, target->object, target->place);
}

static void add_repair (DioRow *row, const LinkState *state, const DioTarget *target, guint index) {
  g_autofree char *name = dio_target_to_string (target->object, target->place);
  /* Translators: repairs a broken link; %s is the path or the ID of a target. */
  g_autofree char *label = g_strdup_printf (_ ("Link to %s"), name);
  GtkWidget *content = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  dio_box_add (content, gtk_image_new_from_icon_name (dio_icon_for_object (target->object)));
  dio_box_add (content, dio_id_label_new (label, NULL));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", content, "tooltip-text", label, NULL);
  dio_set_accessible_name (button, label);
  g_object_set_data (G_OBJECT (button), "index", GUINT_TO_POINTER (index));
  g_signal_connect (dio_box_add (state->repairs, button), "clicked", G_CALLBACK (repair), row);
}

static void update_repairs (DioRow *row, LinkState *state) {
  g_clear_pointer (&state->suggestions, g_ptr_array_unref);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  if (row->error != NULL) {
    g_autoptr (DioPlace) from = find_origin (row);
    state->suggestions = dio_link_suggest (dio_session_get_document (row->sheet->session), from,
                                           dio_row_get_field (row, 0)->kind,
                                           dio_row_get_target_type (row), dio_row_get_text (row));
    for (guint i = 0; i < MIN (state->suggestions->len, MAX_REPAIRS); i++) {
      const DioTarget *target = g_ptr_array_index (state->suggestions, i);
      g_autofree char *name = dio_target_to_string (target->object, target->place);
      g_strv_builder_add (builder, name);
    }
  }
  g_auto (GStrv) names = g_strv_builder_end (builder);
  g_autofree char *suggested = g_strjoinv ("\n", names);
  if (g_str_equal (suggested, state->suggested != NULL ? state->suggested : ""))
    return;
  g_free (state->suggested);
  state->suggested = g_steal_pointer (&suggested);

  if (state->repairs == NULL)
    state->repairs =
        dio_box_add (GTK_WIDGET (row),
                     dio_widget_with_class (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2), "repairs"));
  if (dio_widget_contains_focus (state->repairs))
    gtk_widget_grab_focus (state->button);
  dio_box_clear (state->repairs);
  gtk_widget_set_visible (state->repairs, names[0] != NULL);
  for (guint i = 0; state->suggestions != NULL && names[i] != NULL; i++)
    add_repair (row, state, g_ptr_array_index (state->suggestions, i), i);
}

static void show (const LinkState *state, const char *icon, const char *name, const char *where,
                  const char *description) {
  gtk_image_set_from_icon_name (GTK_IMAGE (state->icon), icon);
  dio_label_show_id (state->name, name);
  dio_label_show_id (state->where, where);
  gtk_widget_set_visible (state->where, where != NULL);
  dio_set_tooltip (state->button, description);
  dio_set_accessible_description (state->button, description);
}

static void show_target (const DioRow *row, const LinkState *state, const DioObject *target,
                         const DioPlace *place) {
  g_autofree char *path = dio_target_to_string (target, place);
  g_autofree char *description = dio_row_get_field (row, 0)->inferred
                                     ? g_strdup_printf (_ ("%s (inferred link)"), path)
                                     : g_strdup (path);
  g_autoptr (DioPlace) own = dio_sheet_get_place (row->sheet);
  char *slash = place != NULL ? strrchr (path, '/') : NULL;
  if (slash != NULL)
    *slash = '\0';
  const gboolean elsewhere =
      slash != NULL && slash != path && own != NULL && !dio_place_equal (own, place);
  show (state, dio_icon_for_object (target), slash != NULL ? slash + 1 : path,
        elsewhere ? path : NULL, description);
}

static void update (DioRow *row, gpointer data) {
  LinkState *state = data;
  const DioField *field = dio_row_get_field (row, 0);
  const gboolean mixed = dio_row_is_mixed (row, row->path);
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPlace) place = NULL;
  const DioObject *target = mixed ? NULL : dio_row_resolve (row, &place, &error);
  if (target != NULL && field->property != NULL &&
      !dio_link_accepts (field->kind, dio_row_get_target_type (row), target))
    g_set_error (&error, DIO_ERROR, DIO_ERROR_INVALID, _ ("“%s” is of a type that does not fit"),
                 dio_object_get_id (target));
  g_free (row->error);
  /* Translators: %s is the cause, which begins in lower case. */
  row->error = error != NULL ? g_strdup_printf (_ ("Broken link: %s"), error->message) : NULL;

  if (error != NULL)
    show (state, "dio-link-broken-symbolic", dio_row_get_text (row), NULL, row->error);
  else if (target != NULL)
    show_target (row, state, target, place);
  else if (!mixed && *dio_row_get_text (row) != '\0')
    show (state, "dio-link-symbolic", dio_row_get_text (row), NULL, dio_row_get_text (row));
  else
    show (state, "dio-link-symbolic", mixed ? _ ("Mixed") : _ ("None"), NULL,
          mixed ? _ ("Mixed") : _ ("None"));
  dio_set_css_class (state->button, "error", error != NULL);
  dio_set_css_class (state->button, "empty", error == NULL && target == NULL);
  dio_set_css_class (state->button, "inferred", field->inferred);
  dio_widget_show_origin (state->button, dio_row_find_origin (row, row->path));
  gtk_widget_set_sensitive (state->go, target != NULL);
  if (state->clear != NULL)
    gtk_widget_set_sensitive (state->clear, mixed || *dio_row_get_text (row) != '\0');
  update_repairs (row, state);
}

static void clear (DioRow *row, gpointer data) {
  LinkState *state = data;
  g_clear_pointer (&state->suggestions, g_ptr_array_unref);
  g_clear_pointer (&state->suggested, g_free);
}

const DioRowKind dio_link_row = {
  .state_size = sizeof (LinkState), .build = build, .update = update, .clear = clear
};
