#include "inspector/sheet.h"

#include "inspector/unset.h"
#include "session/live-values.h"
#include "session/playhead.h"
#include "session/reach.h"
#include "structure/audience-internal.h"

#include <glib/gi18n.h>

static void clear_snapshot (DioSheetSubject *subject) {
  g_clear_pointer (&subject->fields, dio_field_free);
  g_clear_pointer (&subject->overrides, g_ptr_array_unref);
}

static void clear_subject (gpointer data) {
  DioSheetSubject *subject = data;
  clear_snapshot (subject);
  dio_object_unref (subject->object);
  g_clear_pointer (&subject->variant, dio_object_unref);
}

static void clear_problem (gpointer data) {
  DioSheetProblem *problem = data;
  g_free (problem->path);
  g_free (problem->message);
}

DioSheet *dio_sheet_new (DioSession *session, GHashTable *folds) {
  DioSheet *sheet = g_rc_box_new0 (DioSheet);
  sheet->session = g_object_ref (session);
  sheet->folds = g_hash_table_ref (folds);
  sheet->subjects = g_array_new (FALSE, FALSE, sizeof (DioSheetSubject));
  g_array_set_clear_func (sheet->subjects, clear_subject);
  sheet->problems = g_array_new (FALSE, FALSE, sizeof (DioSheetProblem));
  g_array_set_clear_func (sheet->problems, clear_problem);
  sheet->drivers = g_array_new (FALSE, FALSE, sizeof (DioDriver));
  return sheet;
}

DioSheet *dio_sheet_ref (DioSheet *sheet) {
  return g_rc_box_acquire (sheet);
}

static void clear_sheet (gpointer data) {
  DioSheet *sheet = data;
  dio_sheet_clear_declarations (sheet);
  g_array_unref (sheet->subjects);
  g_array_unref (sheet->problems);
  g_array_unref (sheet->drivers);
  g_hash_table_unref (sheet->folds);
  g_object_unref (sheet->session);
  g_free (sheet->reveal);
}

void dio_sheet_unref (DioSheet *sheet) {
  g_rc_box_release_full (sheet, clear_sheet);
}

void dio_sheet_add (DioSheet *sheet, DioObject *object, DioObject *shown, DioEntity entity) {
  DioSheetSubject subject = { .object = dio_object_ref (object),
                              .type = dio_object_get_type (object) };
  /* What is generated has no overrides of its own, so in a document it stands for its template. */
  if (dio_object_get_role (object) == DIO_ROLE_COMPONENT &&
      (dio_session_can (sheet->session, DIO_CAN_CONTROL) ||
       !dio_entity_is_spawned (dio_session_get_scene (sheet->session), entity)))
    subject.entity = entity;
  if (!DIO_HANDLE_IS_SET (subject.entity) && dio_template_get_base (shown) != NULL &&
      shown != object)
    subject.variant = dio_object_ref (shown);
  g_array_append_val (sheet->subjects, subject);
}

const DioSheetSubject *dio_sheet_get_subject (const DioSheet *sheet, guint index) {
  return &g_array_index (sheet->subjects, DioSheetSubject, index);
}

gboolean dio_sheet_has_same_subjects (const DioSheet *a, const DioSheet *b) {
  if (a->subjects->len != b->subjects->len)
    return FALSE;
  for (guint i = 0; i < a->subjects->len; i++) {
    const DioSheetSubject *ours = dio_sheet_get_subject (a, i);
    const DioSheetSubject *theirs = dio_sheet_get_subject (b, i);
    if (ours->object != theirs->object || ours->type != theirs->type ||
        ours->variant != theirs->variant || !DIO_HANDLE_EQUAL (ours->entity, theirs->entity))
      return FALSE;
  }
  return TRUE;
}

DioPlace *dio_sheet_find_place (const DioSheet *sheet, const DioSheetSubject *subject) {
  const DioScene *scene = dio_session_get_scene (sheet->session);
  const DioObject *entity = sheet->scope == DIO_SCOPE_TEMPLATE && subject->variant == NULL
                                ? dio_entity_get_object (scene, subject->entity)
                                : subject->variant;
  DioPlace *variant = dio_session_can (sheet->session, DIO_CAN_AUTHOR)
                          ? dio_find_inheritor (entity, subject->object)
                          : NULL;
  return variant != NULL ? variant : dio_entity_get_place (scene, subject->entity);
}

DioPlace *dio_sheet_get_place (const DioSheet *sheet) {
  return dio_sheet_find_place (sheet, dio_sheet_get_subject (sheet, 0));
}

static const DioField *find_embedded (const DioField *field, const DioObject *object) {
  DIO_POINTER_FOREACH (const DioField, child, field->children) {
    const char *id = dio_value_find_text (child->value, "mID");
    if (g_strcmp0 (child->type_name, dio_object_get_type_name (object)) == 0 &&
        g_str_equal (id != NULL ? id : "", dio_object_get_id (object)))
      return child;
    const DioField *found = find_embedded (child, object);
    if (found != NULL)
      return found;
  }
  return NULL;
}

char *dio_sheet_locate (const DioSheet *sheet, const DioObject *object, const char *property) {
  const DioSheetSubject *subject = dio_sheet_get_subject (sheet, 0);
  if (object == subject->object)
    return g_strdup (property);
  const DioObject *owner = object;
  while (owner != NULL && owner != subject->object)
    owner = dio_object_get_owner (owner);
  const DioField *field = owner != NULL ? find_embedded (subject->fields, object) : NULL;
  if (field == NULL)
    return NULL;
  return g_strconcat (field->path, *property != '\0' ? "/" : "", property, NULL);
}

static void read_problems (DioSheet *sheet) {
  const GPtrArray *problems = dio_session_get_problems (sheet->session);
  g_array_set_size (sheet->problems, 0);
  for (guint i = 0; i < problems->len; i++) {
    const DioProblem *problem = g_ptr_array_index (problems, i);
    /* The icon tells an unknown type, and most real files are full of them. */
    if (problem->object == NULL || !dio_object_is_alive (problem->object) ||
        problem->kind == DIO_PROBLEM_UNKNOWN_TYPE)
      continue;
    char *path = dio_sheet_locate (sheet, problem->object, problem->property);
    if (path == NULL)
      continue;
    /* A row says already which object and property a message is about. */
    const DioSheetProblem own = { path, g_strdup (problem->cause), problem->severity,
                                  problem->kind };
    *own.message = g_ascii_toupper (*own.message);
    g_array_append_val (sheet->problems, own);
  }
}

static DioEditable make_editable (const DioSheet *sheet, const DioSheetSubject *subject,
                                  const DioPlace *place) {
  return (DioEditable){ sheet->session, { subject->object, place, sheet->scope }, subject->entity };
}

DioValue *dio_sheet_read (const DioSheet *sheet, const char *path) {
  g_autoptr (DioPlace) place = dio_sheet_get_place (sheet);
  const DioEditable editable = make_editable (sheet, dio_sheet_get_subject (sheet, 0), place);
  return dio_editable_read (&editable, path);
}

void dio_sheet_refresh (DioSheet *sheet) {
  sheet->scope = dio_session_get_scope (sheet->session);
  sheet->is_for_nap =
      dio_document_get_audience (dio_session_get_document (sheet->session)) == DIO_AUDIENCE_NAP;
  DIO_ARRAY_FOREACH (DioSheetSubject, subject, sheet->subjects) {
    g_autoptr (DioPlace) place = dio_sheet_find_place (sheet, subject);
    const DioEditable editable = make_editable (sheet, subject, place);
    if (subject == dio_sheet_get_subject (sheet, 0)) {
      g_array_unref (sheet->drivers);
      sheet->drivers = dio_editable_list_drivers (&editable);
    }
    clear_snapshot (subject);
    subject->fields = dio_editable_read_fields (&editable);
    if (place != NULL && subject->fields->overridden)
      subject->overrides = dio_place_list_overrides (place, subject->object);
  }
  dio_sheet_read_declarations (sheet);
  read_problems (sheet);
}

gboolean dio_sheet_has_override_at (const DioSheet *sheet, const char *path) {
  for (guint i = 0; i < sheet->subjects->len; i++) {
    const GPtrArray *overrides = dio_sheet_get_subject (sheet, i)->overrides;
    for (guint j = 0; overrides != NULL && j < overrides->len; j++)
      if (g_str_equal (((const DioOverride *) g_ptr_array_index (overrides, j))->property, path))
        return TRUE;
  }
  return FALSE;
}

void dio_sheet_request_reveal (DioSheet *sheet, const char *path) {
  g_free (sheet->reveal);
  sheet->reveal = g_strdup (path);
}

static char *make_fold_key (const DioSheet *sheet, const char *path) {
  return g_strconcat (dio_object_get_type_name (dio_sheet_get_subject (sheet, 0)->object), "\n",
                      path, NULL);
}

gboolean dio_sheet_is_unfolded (const DioSheet *sheet, const char *path, gboolean usually) {
  g_autofree char *key = make_fold_key (sheet, path);
  gpointer unfolded = NULL;
  return g_hash_table_lookup_extended (sheet->folds, key, NULL, &unfolded) ? unfolded != NULL
                                                                           : usually;
}

void dio_sheet_set_unfolded (DioSheet *sheet, const char *path, gboolean unfolded) {
  g_hash_table_insert (sheet->folds, make_fold_key (sheet, path), GINT_TO_POINTER (unfolded));
}

gboolean dio_sheet_edit (DioSheet *sheet, const char *label, const char *path, DioSheetFunc func,
                         gconstpointer data) {
  if (sheet->frozen || (dio_session_is_in_gesture (sheet->session) && !sheet->dragging))
    return FALSE;
  if (dio_path_is_unset (path))
    return dio_sheet_edit_preview (sheet, label, path, func, data);
  const gboolean one_step = sheet->subjects->len > 1 || sheet->dragging;
  if (one_step)
    dio_session_begin_step (sheet->session, label);

  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) templates = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < sheet->subjects->len && error == NULL; i++) {
    const DioSheetSubject *own = dio_sheet_get_subject (sheet, i);
    g_autoptr (DioPlace) place = dio_sheet_find_place (sheet, own);
    /* An instance that is gone must not pass its edit on to the template. */
    if (dio_session_can (sheet->session, DIO_CAN_AUTHOR) &&
        (!dio_object_is_alive (own->object) || (DIO_HANDLE_IS_SET (own->entity) && place == NULL)))
      continue;
    const DioEditable editable = make_editable (sheet, own, place);
    if (dio_editable_is_own (&editable, path) || g_hash_table_add (templates, own->object))
      func (&editable, path, data, &error);
  }

  if (one_step)
    dio_session_end_step (sheet->session, error == NULL);
  /* A drag would say the same with every pixel. */
  return sheet->dragging ? error == NULL : dio_session_report (sheet->session, error);
}

/* Subjects stand in the reverse order of the selection. */
static int compare_subjects (gconstpointer first, gconstpointer second, gpointer scene) {
  const DioSheetSubject *a = *(gconstpointer const *) first, *b = *(gconstpointer const *) second;
  if (DIO_HANDLE_IS_SET (a->entity) != DIO_HANDLE_IS_SET (b->entity))
    return DIO_HANDLE_IS_SET (a->entity) ? -1 : 1;
  const int order =
      DIO_HANDLE_IS_SET (a->entity) ? dio_entity_compare (scene, a->entity, b->entity) : 0;
  return order != 0 ? order : DIO_COMPARE (b, a);
}

gboolean dio_sheet_edit_ranked (DioSheet *sheet, const char *label, const char *path,
                                DioRankedFunc func, gconstpointer data) {
  if (sheet->frozen || dio_session_is_in_gesture (sheet->session))
    return FALSE;
  if (dio_path_is_unset (path)) {
    dio_session_say (sheet->session, _ ("A preview value is the same for all instances."));
    return FALSE;
  }
  DioScene *scene = dio_session_get_scene (sheet->session);
  g_autoptr (GPtrArray) ranked = g_ptr_array_new ();
  DIO_ARRAY_FOREACH (DioSheetSubject, own, sheet->subjects)
    if (dio_object_is_alive (own->object) &&
        (!DIO_HANDLE_IS_SET (own->entity) || dio_entity_is_alive (scene, own->entity)))
      g_ptr_array_add (ranked, own);
  g_ptr_array_sort_with_data (ranked, compare_subjects, scene);

  g_autoptr (GError) error = NULL;
  g_autoptr (GHashTable) templates = g_hash_table_new (NULL, NULL);
  dio_session_begin_step (sheet->session, label);
  for (guint i = 0; i < ranked->len && error == NULL; i++) {
    const DioSheetSubject *own = ranked->pdata[i];
    g_autoptr (DioPlace) place = dio_sheet_find_place (sheet, own);
    const DioEditable editable = make_editable (sheet, own, place);
    if (dio_editable_is_own (&editable, path) || g_hash_table_add (templates, own->object))
      func (&editable, path, &(DioRank){ i, ranked->len }, data, &error);
    else
      g_set_error_literal (&error, DIO_ERROR, DIO_ERROR_REFUSED,
                           DIO_HANDLE_IS_SET (own->entity)
                               ? _ ("Switch to Instance to give each its own value.")
                               : _ ("Bake the crowd to give each agent its own value."));
  }
  dio_session_end_step (sheet->session, error == NULL);
  return dio_session_report (sheet->session, error);
}

void dio_sheet_begin_drag (DioSheet *sheet) {
  if (dio_session_is_in_gesture (sheet->session))
    return;
  sheet->dragging = TRUE;
  dio_session_begin_gesture (sheet->session);
}

void dio_sheet_end_drag (DioSheet *sheet, gboolean keep) {
  if (!sheet->dragging)
    return;
  sheet->dragging = FALSE;
  g_autoptr (DioSession) edited = g_steal_pointer (&sheet->dragged_too);
  if (edited != NULL)
    dio_session_end_gesture (edited, keep);
  dio_session_end_gesture (sheet->session, keep);
}

DioEntity dio_find_first_instance (const DioScene *scene, const DioObject *object) {
  const DioObject *template =
      dio_object_get_role (object) == DIO_ROLE_COMPONENT ? dio_object_get_owner (object) : object;
  g_autoptr (GArray) entities = dio_scene_list_entities (scene, template);
  DioEntity first = { 0 };
  guint64 least = G_MAXUINT64;
  DIO_ARRAY_FOREACH (const DioEntity, entity, entities) {
    const DioObject *own = dio_entity_get_object (scene, *entity);
    /* Those of its variants come last. */
    const guint64 rank = (guint64) (dio_template_get_named (own) != template) << 32 | entity->slot;
    if (rank < least && !dio_entity_is_spawned (scene, *entity) &&
        (object == template || dio_template_has_component (own, object))) {
      first = *entity;
      least = rank;
    }
  }
  return first;
}

static DioInstance find_generated (const DioScene *scene, const DioSheetSubject *subject) {
  g_autoptr (GArray) entities = dio_scene_list_entities (
      scene, subject->variant != NULL ? subject->variant : dio_object_get_owner (subject->object));
  DioInstance found = { 0 };
  for (guint i = 0; i < entities->len && !DIO_HANDLE_IS_SET (found); i++)
    found = dio_live_find (scene, subject->object, g_array_index (entities, DioEntity, i));
  return found;
}

DioInstance dio_sheet_find_instance (const DioSheet *sheet) {
  const DioScene *scene = dio_session_get_scene (sheet->session);
  const DioSheetSubject *subject = dio_sheet_get_subject (sheet, 0);
  const GPtrArray *selection = dio_session_get_selection (sheet->session);
  if (DIO_HANDLE_IS_SET (subject->entity) ||
      dio_object_get_role (subject->object) != DIO_ROLE_COMPONENT)
    return dio_live_find (scene, subject->object, subject->entity);
  DioInstance found = { 0 };
  if (selection->len > 0)
    found = dio_live_find (scene, subject->object,
                           dio_item_get_entity (selection->pdata[selection->len - 1]));
  if (!DIO_HANDLE_IS_SET (found))
    found =
        dio_live_find (scene, subject->object, dio_find_first_instance (scene, subject->object));
  return DIO_HANDLE_IS_SET (found) ? found : find_generated (scene, subject);
}
