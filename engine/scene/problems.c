/* Problems that only instances have. The same one in many instances is reported once. */
#include "document/borrowed-private.h"
#include "document/resolve-private.h"
#include "scene/files-internal.h"
#include "scene/remarks-internal.h"
#include "scene/scene-private.h"
#include "structure/ledger-private.h"
#include "structure/references-private.h"

#include <glib/gi18n-lib.h>

void dio_scene_suspect (DioScene *scene, guint32 slot) {
  dio_scene_instance_at (scene, slot)->troubled = TRUE;
  g_hash_table_add (scene->troubled, GUINT_TO_POINTER (slot));
}

void dio_scene_add_trouble (DioScene *scene, guint32 slot, DioSeverity severity,
                            DioProblemKind kind, const char *property, const char *cause) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  DioInstanceExtra *extra = dio_instance_ensure_extra (instance);
  if (extra->troubles == NULL)
    extra->troubles = dio_problems_new ();
  DIO_POINTER_FOREACH (const DioProblem, known, extra->troubles)
    if (g_str_equal (known->cause, cause) && g_strcmp0 (known->property, property) == 0)
      return;
  g_ptr_array_add (extra->troubles,
                   dio_problem_new (severity, kind, instance->record.object, property, cause));
  dio_scene_suspect (scene, slot);
  /* Nobody lists the problems of a scene that is already playing. */
  if (scene->playing)
    dio_instance_log (scene, dio_scene_instance_handle (scene, slot),
                      severity == DIO_SEVERITY_ERROR ? DIO_LOG_ERROR : DIO_LOG_WARNING, "%s",
                      cause);
}

void dio_instance_warn (DioScene *scene, DioInstance self, const char *property, const char *format,
                        ...) {
  g_return_if_fail (dio_instance_is_alive (scene, self));
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dio_scene_add_trouble (scene, self.slot, DIO_SEVERITY_WARNING, DIO_PROBLEM_OTHER, property,
                         cause);
}

void dio_instance_warn_in_file (DioScene *scene, DioInstance self, const char *property,
                                const char *path, guint line, const char *cause) {
  const gboolean is_file = g_path_is_absolute (path);
  g_autofree char *folder = dio_document_resolve_file (scene->document, ".");
  g_autofree char *relative = is_file ? dio_path_make_relative (path, folder) : g_strdup (path);
  g_autofree char *name = g_filename_display_name (relative);
  if (line > 0)
    dio_instance_warn (scene, self, property, "%s:%u: %s", name, line, cause);
  else
    dio_instance_warn (scene, self, property, "%s: %s", name, cause);
  const GPtrArray *troubles = dio_instance_peek (scene, self)->extra->troubles;
  DioProblem *problem = troubles->pdata[troubles->len - 1];
  problem->file = is_file ? g_intern_string (path) : NULL;
  problem->file_line = line;
}

static void warn_of_mended (DioScene *scene, DioInstance self, const char *property,
                            DioMended mended, const char *right) {
  g_autofree char *shown = g_filename_display_name (right);
  if ((mended & DIO_MENDED_CASE) != 0)
    dio_instance_warn (scene, self, property,
                       _ ("the file’s name differs in letter case or accents; write “%s”"), shown);
  else
    dio_instance_warn (scene, self, property,
                       _ ("backslashes in a path work only on Windows; write “%s”"), shown);
}

char *dio_instance_find_file (DioScene *scene, DioInstance self, const char *property,
                              const char *written) {
  g_return_val_if_fail (dio_instance_is_alive (scene, self), NULL);
  g_autofree char *folder = dio_document_resolve_file (scene->document, ".");
  DioMended mended = 0;
  g_autofree char *path = dio_path_resolve (written, folder, &mended);
  if (*written != '\0')
    dio_instance_note_file (scene, self, path);
  if (*written != '\0' && g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    if (mended != 0) {
      g_autofree char *relative = dio_path_make_relative (path, folder);
      warn_of_mended (scene, self, property, mended,
                      g_path_is_absolute (written) ? path : relative);
    }
    return g_steal_pointer (&path);
  }
  g_autofree char *cause = *written == '\0'
                               ? g_strdup (_ ("no file is chosen"))
                               : g_strdup_printf (_ ("the file “%s” is missing"), written);
  dio_scene_add_trouble (scene, self.slot, DIO_SEVERITY_WARNING, DIO_PROBLEM_MISSING_ASSET,
                         property, cause);
  return NULL;
}

typedef struct {
  const DioScene *scene;
  const DioInstanceRecord *instance;
  DioPlace *place;
  GPtrArray *found;
} Survey;

static void check_link (const DioData *owner, const DioReference *reference, const char *path,
                        gpointer data) {
  Survey *self = data;
  DioDocument *document = self->scene->document;
  const DioReferenceKind kind = dio_data_classify_reference (document, owner, reference);
  if ((kind.kind != DIO_KIND_COMPONENT && kind.kind != DIO_KIND_ENTITY) ||
      dio_scene_is_driven (self->scene, self->instance, path))
    return;
  g_autoptr (GError) error = NULL;
  if (!dio_object_is_borrowed (self->instance->record.object))
    dio_link_resolve_fitting (document, NULL, kind.kind, kind.target_type, reference->text, NULL,
                              &error);
  /* What fails whatever the instance is the document's problem. */
  if (error == NULL && self->place != NULL &&
      dio_link_resolve_fitting (document, self->place, kind.kind, kind.target_type, reference->text,
                                NULL, &error) == NULL)
    dio_problems_add (self->found, dio_reference_get_severity (&kind, reference->text),
                      DIO_PROBLEM_BROKEN_LINK, self->instance->record.object, path,
                      _ ("the link “%s” does not resolve: %s"), reference->text, error->message);
}

/* The links of which the templates cannot tell why they are broken. */
static void check_resolved_links (Survey *self, gboolean is_spawned) {
  const DioObject *object = self->instance->record.object;
  const DioSeverity severity =
      object->data->type != NULL ? DIO_SEVERITY_ERROR : DIO_SEVERITY_WARNING;
  for (guint i = 0; i < self->instance->n_links; i++) {
    const DioResolvedLink *link = &self->instance->links[i];
    if (link->broken && dio_scene_is_driven (self->scene, self->instance, link->path))
      dio_problems_add (self->found, severity, DIO_PROBLEM_OTHER, object, link->path,
                        _ ("the driven link “%s” has lost its target"), link->text);
    else if (link->broken && is_spawned && link->kind != DIO_KIND_RESOURCE)
      dio_problems_add (self->found, severity, DIO_PROBLEM_BROKEN_LINK, object, link->path,
                        _ ("the link “%s” does not resolve from where its entity was spawned"),
                        link->text);
  }
}

static gboolean has_fault (const GPtrArray *faults, const DioFault *fault) {
  for (guint i = 0; i < faults->len; i++)
    if (g_str_equal (((const DioFault *) faults->pdata[i])->path, fault->path))
      return TRUE;
  return FALSE;
}

static void check_variant (Survey *self) {
  const DioObject *object = self->instance->record.object;
  const guint errors = 1U << DIO_FAULT_WRONG | 1U << DIO_FAULT_INCOMPLETE;
  g_autoptr (GPtrArray) own = dio_data_list_faults (object->data, errors);
  g_autoptr (GPtrArray) faults = dio_data_list_faults (self->instance->data, errors);
  DIO_POINTER_FOREACH (const DioFault, fault, faults)
    if (!has_fault (own, fault))
      dio_problems_add (self->found, DIO_SEVERITY_ERROR, DIO_PROBLEM_OTHER, object, fault->path,
                        _ ("the override is wrong: %s"), fault->message);
}

/* One problem, and the instances that have it. */
typedef struct {
  DioProblem *problem;
  DioPlace *first;
  guint count;
} Tally;

static void free_tally (gpointer data) {
  Tally *tally = data;
  dio_problem_free (tally->problem);
  dio_place_free (tally->first);
  g_free (tally);
}

static void tally (GHashTable *tallies, const DioProblem *problem, const DioPlace *place) {
  Tally *found = g_hash_table_lookup (tallies, problem->message);
  if (found == NULL) {
    found =
        g_memdup2 (&(Tally){ dio_problem_copy (problem), dio_place_copy (place) }, sizeof *found);
    g_hash_table_insert (tallies, found->problem->message, found);
  } else if (place != NULL &&
             (found->first == NULL || dio_place_compare (place, found->first) < 0)) {
    dio_place_free (found->first);
    found->first = dio_place_copy (place);
  }
  found->count++;
}

/* Returns whether it has any. */
static gboolean tally_instance (const DioScene *scene, guint32 slot, GHashTable *tallies) {
  const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  g_autoptr (DioPlace) place = dio_scene_get_place (scene, instance->entity);
  g_autoptr (GPtrArray) found = dio_problems_new ();
  Survey self = { scene, instance, place, found };
  const gboolean is_spawned = place == NULL && instance->entity != DIO_NO_SLOT;
  check_resolved_links (&self, is_spawned);
  if (!is_spawned)
    dio_data_foreach_reference (instance->data, check_link, &self);
  const GPtrArray *troubles = instance->extra != NULL ? instance->extra->troubles : NULL;
  if (instance->data_key != instance->record.object->data->hash)
    check_variant (&self);
  for (guint i = 0; i < found->len; i++)
    tally (tallies, found->pdata[i], place);
  for (guint i = 0; troubles != NULL && i < troubles->len; i++)
    tally (tallies, troubles->pdata[i], place);
  return found->len > 0 || troubles != NULL;
}

static DioProblem *summarise (const DioScene *scene, const Tally *found) {
  DioProblem *problem = dio_problem_copy (found->problem);
  if (found->first == NULL)
    return problem;
  problem->entity = dio_scene_find_entity (scene, found->first);
  g_autofree char *message = problem->message;
  g_autofree char *path = dio_place_to_string (found->first);
  const guint n_others = found->count - 1;
  /* Translators: a problem, then the path of the instance that has it. */
  problem->message =
      n_others == 0
          ? g_strdup_printf (_ ("%s (in %s)"), message, path)
          : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s (in %s and %u more instance)",
                                          "%s (in %s and %u more instances)", n_others),
                             message, path, n_others);
  return problem;
}

GPtrArray *dio_scene_gather_problems (DioScene *scene, gboolean ahead) {
  GPtrArray *problems = dio_document_gather_problems (scene->document);
  g_autoptr (GHashTable) tallies =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_tally);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, scene->troubled);
  for (gpointer slot; g_hash_table_iter_next (&iter, &slot, NULL);)
    if (!tally_instance (scene, GPOINTER_TO_UINT (slot), tallies))
      g_hash_table_iter_remove (&iter);
  g_hash_table_iter_init (&iter, tallies);
  for (gpointer found; g_hash_table_iter_next (&iter, NULL, &found);)
    g_ptr_array_add (problems, summarise (scene, found));
  g_ptr_array_extend_and_steal (problems, dio_scene_list_remarks (scene));
  if (ahead && scene->object != NULL && scene->object->role == DIO_ROLE_SCENE && !scene->over_limit)
    dio_scene_object_check_hosted (scene->object, problems);
  if (ahead)
    dio_document_warn_for_nap (scene->document, problems);
  dio_problems_drop_stand_ins (problems);
  dio_problems_locate (problems, scene->document);
  return problems;
}

GPtrArray *dio_scene_list_problems (DioScene *scene) {
  return dio_scene_gather_problems (scene, TRUE);
}
