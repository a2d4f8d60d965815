/* The three ways to set a link, or to add to an array of them: picker, eyedropper and drop. */
#include "commands/importing.h"
#include "commands/type-chooser.h"
#include "inspector/row.h"
#include "inspector/target-picker.h"

#include <glib/gi18n.h>

const char *dio_row_get_target_type (const DioRow *row) {
  const DioProperty *property = dio_row_get_field (row, 0)->property;
  return property != NULL ? property->target : NULL;
}

static guint count_shared_levels (const DioPlace *a, const DioPlace *b) {
  for (guint depth = MIN (dio_place_get_depth (a), dio_place_get_depth (b)); depth > 0; depth--) {
    g_autoptr (DioPlace) ancestor = dio_place_new_ancestor (a, depth);
    if (dio_place_contains (ancestor, b))
      return depth;
  }
  return 0;
}

/* A template's link is written as seen from its instance that is nearest to the target. */
static DioPlace *find_viewpoint (const DioScene *scene, const DioObject *component,
                                 const DioPlace *target) {
  DioObject *template = dio_object_get_owner (component);
  if (dio_place_get_root (target) == template)
    return dio_place_new (template);
  g_autoptr (GArray) entities = dio_scene_list_entities (scene, template);
  DioPlace *best = NULL;
  guint most = 0;
  for (guint i = 0; i < entities->len; i++) {
    g_autoptr (DioPlace) place =
        dio_entity_get_place (scene, g_array_index (entities, DioEntity, i));
    if (place == NULL)
      continue;
    const guint shared = count_shared_levels (place, target);
    if (best == NULL || shared > most) {
      g_clear_pointer (&best, dio_place_free);
      best = g_steal_pointer (&place);
      most = shared;
    }
  }
  return best;
}

static gboolean set_link (const DioEditable *editable, const char *path, gconstpointer data,
                          GError **error) {
  const DioOperation *link = data;
  DioObject *object = editable->subject.object;
  g_autoptr (DioPlace) viewpoint = NULL;
  if (editable->subject.place == NULL && link->target_place != NULL &&
      dio_object_get_role (object) == DIO_ROLE_COMPONENT && dio_object_get_owner (object) != NULL)
    viewpoint =
        find_viewpoint (dio_session_get_scene (editable->session), object, link->target_place);
  DioEditable seen = *editable;
  if (viewpoint != NULL)
    seen.subject = (DioSubject){ object, viewpoint, DIO_SCOPE_TEMPLATE };
  return dio_editable_apply (&seen, path, link, error);
}

gboolean dio_row_link_to (DioRow *row, DioObject *object, const DioPlace *place) {
  const DioOperation link = { DIO_OPERATION_LINK, .target = object, .target_place = place,
                              .item_kind = dio_row_get_answer (row) };
  if (!dio_row_edit (row, set_link, &link))
    return FALSE;
  if (row->kind == &dio_array_row) {
    g_autofree char *path =
        g_strdup_printf ("%s/%u", row->path, dio_row_get_field (row, 0)->children->len);
    dio_sheet_request_reveal (row->sheet, path);
  }
  return TRUE;
}

static void line_chosen (DioRow *row, const DioTargetLine *line) {
  dio_row_link_to (row, line->object, line->place);
}

static void create_target (const char *type_name, gpointer data) {
  DioRow *row = data;
  DioDocument *document = dio_session_get_document (row->sheet->session);
  g_autofree char *label = g_strdup_printf (_ ("Create a Resource for %s"), row->name);
  g_autoptr (GError) error = NULL;
  dio_document_begin (document, label);
  DioObject *object = dio_edit_create (document, type_name, NULL, NULL, &error);
  dio_document_end (document, dio_session_report (row->sheet->session, error) &&
                                  dio_row_link_to (row, object, NULL));
}

static void choose_new_target (DioRow *row) {
  const DioTypeQuery query = { .title = _ ("New Resource"),
                               .role = DIO_ROLE_RESOURCE,
                               .base = dio_row_get_target_type (row) };
  dio_type_chooser_present (row->sheet->session, GTK_WIDGET (row), &query, create_target,
                            g_object_ref (row), g_object_unref);
}

/* The scene, unless the link belongs to a template that it does not hold. */
static DioObject *get_picker_root (const DioRow *row) {
  const DioScene *scene = dio_session_get_scene (row->sheet->session);
  const DioSheetSubject *subject = dio_sheet_get_subject (row->sheet, 0);
  if (DIO_HANDLE_IS_SET (subject->entity) ||
      dio_object_get_role (subject->object) != DIO_ROLE_COMPONENT)
    return dio_scene_get_object (scene);
  DioObject *template = dio_object_get_owner (subject->object);
  return DIO_HANDLE_IS_SET (dio_find_first_instance (scene, subject->object))
             ? dio_scene_get_object (scene)
             : template;
}

void dio_row_choose_target (DioRow *row) {
  const DioField *field = dio_row_get_field (row, 0);
  const DioTargetQuery query = { dio_session_get_document (row->sheet->session),
                                 dio_row_get_kind (row), dio_row_get_target_type (row),
                                 get_picker_root (row) };
  if (query.kind != DIO_KIND_RESOURCE && query.root == NULL) {
    dio_session_say (row->sheet->session, _ ("This file has no scene to link into."));
    return;
  }
  g_autoptr (DioPlace) own = dio_sheet_get_place (row->sheet);
  g_autoptr (DioPlace) reached = NULL;
  DioObject *current = field->is_array ? NULL : dio_row_resolve (row, &reached, NULL);
  GtkWidget *picker = dio_target_picker_new (
      row->sheet->session, &query, &(DioTarget){ current, reached != NULL ? reached : own });
  g_signal_connect_object (picker, "chosen", G_CALLBACK (line_chosen), row, G_CONNECT_SWAPPED);
  g_signal_connect_object (picker, "create", G_CALLBACK (choose_new_target), row,
                           G_CONNECT_SWAPPED);
  dio_popover_show (picker, row->editor);
}

static DioObject *find_fit (const DioRow *row, DioItem *item) {
  if (item == NULL || dio_item_get_session (item) != row->sheet->session)
    return NULL;
  return dio_session_find_fit (row->sheet->session, dio_row_get_field (row, 0)->kind,
                               dio_row_get_target_type (row), dio_item_get_object (item),
                               dio_item_get_entity (item));
}

static gboolean link_to_item (DioRow *row, DioObject *object, DioItem *item) {
  g_autoptr (DioPlace) place =
      dio_row_get_field (row, 0)->kind != DIO_KIND_RESOURCE ? dio_item_get_place (item) : NULL;
  return dio_row_link_to (row, object, place);
}

static void picked (DioItem *item, gpointer data) {
  g_autoptr (GtkWidget) button = data;
  gtk_widget_remove_css_class (button, "picking");
  DioRow *row = DIO_ROW (gtk_widget_get_ancestor (button, DIO_TYPE_ROW));
  if (item != NULL && row != NULL && gtk_widget_get_root (button) != NULL)
    link_to_item (row, dio_item_get_object (item), item);
}

static void stop_picking (GtkWidget *button, DioRow *row) {
  if (gtk_widget_has_css_class (button, "picking"))
    dio_session_cancel_picking (row->sheet->session);
}

static void toggle_picking (GtkWidget *button, DioRow *row) {
  const gboolean was_on = gtk_widget_has_css_class (button, "picking");
  dio_session_cancel_picking (row->sheet->session);
  if (was_on)
    return;
  gtk_widget_add_css_class (button, "picking");
  dio_session_begin_picking (row->sheet->session, dio_row_get_field (row, 0)->kind,
                             dio_row_get_target_type (row), picked, g_object_ref (button));
}

static gboolean accept_drop (DioRow *row, GdkDrop *drop) {
  return find_fit (row, dio_drop_peek (drop, DIO_TYPE_ITEM)) != NULL;
}

static gboolean dropped (DioRow *row, const GValue *value) {
  DioObject *object = find_fit (row, g_value_get_object (value));
  return object != NULL && link_to_item (row, object, g_value_get_object (value));
}

static gboolean accept_files (DioRow *row, GdkDrop *drop) {
  return gdk_content_formats_contain_gtype (gdk_drop_get_formats (drop), GDK_TYPE_FILE_LIST) &&
         dio_row_get_kind (row) == DIO_KIND_RESOURCE &&
         dio_document_takes_files_for (dio_session_get_document (row->sheet->session),
                                       dio_row_get_target_type (row));
}

/* An array takes all of them, and any other link the first. */
static void link_to_files (DioSession *session, const GArray *imports, gpointer data) {
  DioRow *row = data;
  if (gtk_widget_get_root (GTK_WIDGET (row)) == NULL) {
    dio_session_say (session, _ ("The scene changed while the files were read; drop them again"));
    return;
  }
  DioDocument *document = dio_session_get_document (session);
  g_autofree char *label = dio_imports_label (imports);
  gboolean done = TRUE;
  dio_document_begin (document, label);
  for (guint i = 0; done && i < (row->kind == &dio_array_row ? imports->len : 1); i++) {
    const DioImport *import = &g_array_index (imports, DioImport, i);
    g_autoptr (GError) error = NULL;
    DioObject *object = import->is_broken
                            ? NULL
                            : dio_edit_import_file_as (document, &import->file,
                                                       dio_row_get_target_type (row), &error);
    done = dio_session_report (session, error) && object != NULL &&
           dio_row_link_to (row, object, NULL);
  }
  dio_document_end (document, done);
}

static gboolean files_dropped (DioRow *row, const GValue *value) {
  dio_import_files (row->sheet->session, GTK_WIDGET (row), g_value_get_boxed (value),
                    (DioImportOrder){ NULL, link_to_files, g_object_ref (row), g_object_unref });
  return TRUE;
}

void dio_row_accept_targets (DioRow *row) {
  GtkWidget *button = dio_icon_button_new ("dio-eyedropper-symbolic", _ ("Pick %s"), row->name);
  g_signal_connect (dio_box_add (row->editor, button), "clicked", G_CALLBACK (toggle_picking), row);
  g_signal_connect (button, "unmap", G_CALLBACK (stop_picking), row);

  GtkDropTarget *target = gtk_drop_target_new (DIO_TYPE_ITEM, GDK_ACTION_COPY | GDK_ACTION_MOVE);
  g_signal_connect_swapped (target, "accept", G_CALLBACK (accept_drop), row);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (dropped), row);
  gtk_widget_add_controller (row->line, GTK_EVENT_CONTROLLER (target));
  target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped (target, "accept", G_CALLBACK (accept_files), row);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (files_dropped), row);
  gtk_widget_add_controller (row->line, GTK_EVENT_CONTROLLER (target));
}
