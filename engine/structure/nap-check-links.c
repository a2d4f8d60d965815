/* Whether NAP finds what a link names, and takes it. */
#include "structure/nap-check-private.h"

#include "types/type-private.h"

#include <glib/gi18n-lib.h>

static gboolean is_repeated_entry (DioDocument *document, const char *id) {
  guint count = 0;
  for (guint i = 0; i < document->scenes->len && count < 2; i++)
    dio_template_find_child (document->scenes->pdata[i], id, 0, &count);
  return count > 1;
}

/* Whether the link's owner has an instance there. An override counts for every scene. */
static gboolean is_in_scene (const DioObject *owner, const DioObject *scene) {
  while (owner->holder != NULL && owner->role != DIO_ROLE_COMPONENT)
    owner = owner->holder;
  const DioObject *entity = dio_component_get_entity (owner);
  return entity != NULL ? dio_template_count_places (entity, scene) > 0
                        : owner->role == DIO_ROLE_ENTRY;
}

/* Whether, in some scene that has the owner, the one instance of the component is overridden. */
static gboolean is_hidden_by_override (const DioObject *owner, const DioObject *component) {
  const DioObject *entity = dio_component_get_entity (component);
  const GPtrArray *scenes = component->document->scenes;
  for (guint i = 0; entity != NULL && i < scenes->len; i++) {
    if (dio_template_count_places (entity, scenes->pdata[i]) != 1)
      continue;
    g_autoptr (DioPlace) place = dio_template_get_first_place (entity, scenes->pdata[i]);
    g_autoptr (GArray) patches = dio_place_list_patches (place, component);
    if (patches->len > 0 &&
        g_array_index (patches, DioPatch, patches->len - 1).holder->role == DIO_ROLE_ENTRY &&
        is_in_scene (owner, scenes->pdata[i]))
      return TRUE;
  }
  return FALSE;
}

static void check_path (const DioNapCheck *check, const char *path, DioKind kind,
                        const char *text) {
  DioDocument *document = check->object->document;
  g_autoptr (DioInstancePath) way = dio_instance_path_parse (text, kind == DIO_KIND_COMPONENT);
  const DioPathStep *steps = way->steps;
  const guint length = way->length;
  const DioObject *named = dio_document_find (document, text + steps[length - 1].start);
  if (kind == DIO_KIND_ENTITY && named == NULL)
    dio_nap_refused (check, path,
                     _ ("NAP refuses an entity link that ends in an index or in dots"));
  else if (way->form == DIO_PATH_ABSOLUTE)
    dio_nap_refused (check, path, _ ("NAP does not resolve absolute paths; pick the target again"));
  else if (length == 1 && kind == DIO_KIND_COMPONENT && named != NULL &&
           is_hidden_by_override (check->object, named))
    dio_nap_refused (
        check, path,
        _ ("in NAP an ID alone does not find an overridden instance; pick the target again"));
  for (guint i = 1; i + 1 < length; i++)
    if (steps[i - 1].kind == DIO_PATH_STEP_UP && steps[i].index != DIO_END &&
        is_repeated_entry (document, steps[i].id))
      dio_nap_unsure (check, path,
                      _ ("in NAP, an index among the scene’s entries of “%s” is not reliable"),
                      steps[i].id);
}

static gboolean is_overridden (const DioPlace *place, const DioObject *component,
                               const char *path) {
  g_autoptr (GArray) patches = dio_place_list_patches (place, component);
  DIO_ARRAY_FOREACH (const DioPatch, patch, patches)
    if (dio_property_paths_overlap (patch->path, path))
      return TRUE;
  return FALSE;
}

/* NAP walks a path from each instance that a scene has of the component. */
static void check_instances (const DioNapCheck *check, const char *path, DioKind kind,
                             const char *text) {
  const DioObject *object = check->object, *entity = dio_component_get_entity (object);
  if (object->role != DIO_ROLE_COMPONENT || entity == NULL)
    return;
  g_autoptr (GPtrArray) places = dio_template_list_places (entity, NULL);
  DIO_POINTER_FOREACH (const DioPlace, place, places) {
    g_autoptr (GError) error = NULL;
    if (place->root->role == DIO_ROLE_SCENE)
      dio_link_resolve_fitting (object->document, place, kind, NULL, text, NULL, &error);
    if (error != NULL && !is_overridden (place, object, path)) {
      dio_nap_unfinished (check, path, _ ("%s, so NAP refuses the file"), error->message);
      return;
    }
  }
}

void dio_nap_check_link (const DioNapCheck *check, const char *path, DioKind kind,
                         const char *target_type, const char *text) {
  g_autoptr (GError) error = NULL;
  const DioObject *target =
      dio_link_resolve_fitting (check->object->document, NULL, kind, NULL, text, NULL, &error);
  const guint n_before = check->problems->len;
  if (error != NULL)
    dio_nap_unfinished (check, path, _ ("%s, so NAP refuses the file"), error->message);
  else if (target != NULL && !dio_type_may_be_a (dio_object_get_nap_type (target), target_type))
    dio_nap_refused (check, path, _ ("“%s” is a %s, but NAP needs a %s"), target->data->id,
                     target->data->type_name, target_type);
  else if (kind != DIO_KIND_RESOURCE)
    check_path (check, path, kind, text);
  if (check->is_thorough && kind != DIO_KIND_RESOURCE && check->problems->len == n_before)
    check_instances (check, path, kind, text);
}
