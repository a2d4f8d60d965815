/* The operations of `diorama-tool edit`: each turns its words into one of the engine's edits. */
#include "tool/tool.h"

#include "components/own-color-internal.h"
#include "edits/edits-internal.h"
#include "edits/nap-internal.h"
#include "edits/removal-internal.h"
#include "edits/settle-internal.h"
#include "edits/variations-internal.h"
#include "import/asset-files-internal.h"
#include "import/declared-internal.h"
#include "import/move-file-internal.h"
#include "import/new-shader-internal.h"
#include "import/recipes-internal.h"
#include "libraries/models-internal.h"
#include "presets/presets-internal.h"
#include "timeline/score-internal.h"

#define MAX_NAMED_LOSSES 20

typedef DioOperationContext Context;

static DioObject *find_object (Context *self, const char *id, GError **error) {
  DioObject *object = dio_document_find (self->document, id);
  if (object == NULL)
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("no object has the ID “%s”"), id);
  else if (self->subject == NULL)
    self->subject = object;
  return object;
}

/* With `component`, the path ends in one. */
static DioPlace *find_place (Context *self, const char *path, DioObject **component,
                             GError **error) {
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (self->document);
  DioObject *scene = self->scene != NULL ? self->scene : scenes->len > 0 ? scenes->pdata[0] : NULL;
  if (!dio_object_is_alive (scene))
    return dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("there is no scene to look in"));
  DioPlace *place = dio_place_parse (scene, path, component, error);
  if (self->subject == NULL)
    self->subject = place == NULL       ? scene
                    : component != NULL ? *component
                                        : dio_place_get_object (place);
  return place;
}

static GPtrArray *find_places (Context *self, const char *path, GError **error) {
  DioPlace *place = find_place (self, path, NULL, error);
  if (place == NULL)
    return NULL;
  GPtrArray *places = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_place_free);
  g_ptr_array_add (places, place);
  return places;
}

static DioValue *parse_json (const char *word, GError **error) {
  g_autoptr (GError) cause = NULL;
  DioValue *value = dio_value_parse (word, &cause);
  if (value == NULL)
    g_set_error (error, DIO_ERROR, cause->code,
                 _ ("the value is not JSON (a string needs double quotes): %s"), cause->message);
  return value;
}

static DioScene *get_instances (Context *self) {
  if (self->instances == NULL)
    self->instances = dio_scene_new (self->document, self->scene);
  return self->instances;
}

static gboolean set_json (Context *self, const DioSubject *subject, char **words, GError **error) {
  self->property = words[1];
  g_autoptr (DioValue) value = parse_json (words[2], error);
  if (value == NULL)
    return FALSE;
  g_autoptr (DioValue) old = dio_property_path_contains (DIO_OWN_COLOR, words[1])
                                 ? dio_object_read_effective (subject->object, subject->place)
                                 : NULL;
  g_autoptr (DioValue) meant = dio_own_color_mean_white (
      subject->object, words[1], dio_value_get_member (old, DIO_OWN_COLOR), value);
  return dio_edit_set (subject, words[1], meant, error);
}

static gboolean run_set (Context *self, char **words, GError **error) {
  const DioSubject subject = { find_object (self, words[0], error) };
  return subject.object != NULL && set_json (self, &subject, words, error);
}

/* The path of the preset that two words name, which the caller frees. */
static char *find_preset (Context *self, char **words, DioObject **group, GError **error) {
  *group = find_object (self, words[0], error);
  if (*group != NULL && !dio_object_is_a (*group, DIO_PARAMETER_GROUP_TYPE_NAME))
    return dio_fail_null (error, DIO_ERROR_INVALID, _ ("“%s” is not a parameter group"), words[0]);
  return *group != NULL ? dio_presets_locate (self->document, *group, words[1], error) : NULL;
}

static gboolean run_recall_preset (Context *self, char **words, GError **error) {
  DioObject *group;
  g_autofree char *path = find_preset (self, words, &group, error);
  g_autoptr (DioPreset) preset = path != NULL ? dio_preset_open (path, group, error) : NULL;
  if (preset == NULL)
    return FALSE;
  guint n_skipped;
  g_autoptr (GArray) values = dio_preset_list_values (preset, NULL, group, &n_skipped);
  gboolean done = TRUE;
  dio_document_begin (self->document, words[1]);
  DIO_ARRAY_FOREACH (const DioParameterValue, item, values)
    done =
        done && dio_edit_set (&(DioSubject){ item->parameter }, item->property, item->value, error);
  g_autofree char *note = dio_preset_describe_skipped (n_skipped);
  if (done && n_skipped > 0)
    dio_object_add_note (group, "", note);
  return dio_document_end (self->document, done);
}

static gboolean run_save_preset (Context *self, char **words, GError **error) {
  DioObject *group;
  g_autofree char *path = find_preset (self, words, &group, error);
  g_autoptr (DioScene) scene = path != NULL ? dio_scene_new (self->document, NULL) : NULL;
  return scene != NULL && dio_preset_save (scene, group, path, error);
}

static gboolean run_create (Context *self, char **words, GError **error) {
  return dio_edit_create (self->document, words[0], words[1], NULL, error) != NULL;
}

static gboolean run_make (Context *self, char **words, GError **error) {
  const DioRecipe *recipe = dio_recipe_find (words[0]);
  if (recipe == NULL) {
    g_autofree char *names = dio_recipes_list_names ();
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” is none of: %s"), words[0], names);
  }
  dio_document_begin (self->document, words[0]);
  return dio_document_end (self->document,
                           dio_recipe_make (recipe, self->document, words[1], error) != NULL);
}

static gboolean run_add_component (Context *self, char **words, GError **error) {
  DioObject *entity = find_object (self, words[0], error);
  return entity != NULL && dio_edit_add_component (entity, words[1], words[2], error) != NULL;
}

/* From the scene's folder, as its own paths are; or else from the current one, as the shell
 * completes it. The caller frees it. */
static char *find_file (const Context *self, const char *word) {
  g_autofree char *beside = dio_document_resolve_file (self->document, word);
  return g_file_test (beside, G_FILE_TEST_EXISTS) || !g_file_test (word, G_FILE_TEST_EXISTS)
             ? g_steal_pointer (&beside)
             : g_strdup (word);
}

/* The one instance gets it, and no other. */
static gboolean add_to_instance (const DioPlace *parent, DioObject *entity, GError **error) {
  DioObject *holder = dio_place_get_object (parent);
  return dio_place_get_depth (parent) == 0 ||
                 (!dio_object_is_borrowed (holder) && dio_template_count_instances (holder) == 1)
             ? dio_edit_add_child (holder, entity, DIO_END, error)
             : dio_edit_add_own_child (parent, DIO_SCOPE_INSTANCE, entity, error);
}

static gboolean run_use (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) parent = find_place (self, words[2], NULL, error);
  if (parent == NULL)
    return FALSE;
  g_autofree char *file = find_file (self, words[0]);
  dio_document_begin (self->document, words[1]);
  DioObject *entity = dio_edit_use (self->document, file, words[1], error);
  return dio_document_end (self->document,
                           entity != NULL && add_to_instance (parent, entity, error));
}

static DioObject *make_screen (DioDocument *document, char *path, GError **error) {
  g_autofree char *stem = dio_path_get_stem (path);
  const DioVideoBackend *video = dio_video_get_backend (error);
  DioObject *player = video != NULL && video->probe (path, &(DioVideoInfo){ 0 }, error)
                          ? dio_edit_import_file (document, &(DioAssetFile){ path }, NULL, error)
                          : NULL;
  return player != NULL ? dio_make_video_entity (document, stem, player, path, error) : NULL;
}

static gboolean run_import (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) parent = find_place (self, words[1], NULL, error);
  if (parent == NULL)
    return FALSE;
  g_autofree char *file = find_file (self, words[0]);
  dio_document_begin (self->document, words[0]);
  DioObject *entity = dio_path_get_asset_sort (file) == DIO_ASSET_VIDEO
                          ? make_screen (self->document, file, error)
                          : dio_make_model_entity (self->document, file, error);
  return dio_document_end (self->document,
                           entity != NULL && add_to_instance (parent, entity, error));
}

static gboolean run_match_node (Context *self, char **words, GError **error) {
  DioObject *node = find_object (self, words[0], error);
  const gboolean is_gone = g_str_equal (words[1], "/");
  DioObject *now = node != NULL && !is_gone ? find_object (self, words[1], error) : NULL;
  return node != NULL && (is_gone || now != NULL) && dio_edit_match_node (node, now, error);
}

static gboolean run_own_material (Context *self, char **words, GError **error) {
  DioObject *material = find_object (self, words[0], error);
  return material != NULL && dio_edit_own_material (material, words[1], error) != NULL;
}

static gboolean run_move_to_library (Context *self, char **words, GError **error) {
  DioObject *object = find_object (self, words[0], error);
  g_autofree char *file = find_file (self, words[1]);
  return object != NULL && dio_edit_move_to_library (object, file, error);
}

static gboolean run_borrow (Context *self, char **words, GError **error) {
  g_autofree char *file = find_file (self, words[0]);
  return dio_edit_use (self->document, file, words[1], error) != NULL;
}

static gboolean run_rename (Context *self, char **words, GError **error) {
  DioObject *object = find_object (self, words[0], error);
  return object != NULL && dio_edit_rename (object, words[1], error);
}

static gboolean run_duplicate (Context *self, char **words, GError **error) {
  DioObject *object = find_object (self, words[0], error);
  return object != NULL && dio_edit_duplicate (object, words[1], error) != NULL;
}

/* Takes both arrays. The edit's own warnings say where in the file; this adds for which instances.
 */
static void name_losses (Context *self, GPtrArray *places, GPtrArray *objects) {
  g_autoptr (DioRemoval) removal = dio_removal_new (self->instances, places, objects);
  guint count = 0;
  DIO_POINTER_FOREACH (const DioUse, use, removal->uses) {
    if (use->place == NULL || ++count > MAX_NAMED_LOSSES)
      continue;
    const DioObject *root = dio_place_get_root (use->place);
    g_autofree char *path = dio_place_to_string (use->place);
    g_autofree char *component = g_strconcat (
        dio_object_get_role (root) == DIO_ROLE_ENTITY ? dio_object_get_id (root) : "",
        g_str_equal (path, "/") ? "" : path, "/", dio_object_get_id (use->object), NULL);
    /* Translators: the path of a component, and one of its properties. */
    g_string_append_printf (self->losses, _ ("  affects %s, %s\n"), component, use->property);
  }
  if (count > MAX_NAMED_LOSSES)
    g_string_append_printf (
        self->losses, ngettext ("  and %u more\n", "  and %u more\n", count - MAX_NAMED_LOSSES),
        count - MAX_NAMED_LOSSES);
}

static gboolean run_delete (Context *self, char **words, GError **error) {
  DioObject *object = find_object (self, words[0], error);
  if (object != NULL && self->losses != NULL) {
    GPtrArray *objects = g_ptr_array_new ();
    g_ptr_array_add (objects, object);
    name_losses (self, g_ptr_array_new (), objects);
  }
  return object != NULL && dio_edit_delete (object, NULL, error);
}

static gboolean run_group (Context *self, char **words, GError **error) {
  DioObject *object = find_object (self, words[0], error);
  const gboolean to_top = g_str_equal (words[1], "/");
  DioObject *group = object != NULL && !to_top ? find_object (self, words[1], error) : NULL;
  return object != NULL && (to_top || group != NULL) &&
         dio_edit_move_to_group (object, group, error);
}

static gboolean parse_position (const char *word, guint *position, GError **error) {
  guint64 number = DIO_END;
  if (!g_str_equal (word, "end") &&
      !g_ascii_string_to_unsigned (word, 10, 0, G_MAXINT, &number, NULL))
    return dio_fail (error, DIO_ERROR_INVALID,
                     _ ("a position is a number from 0 or “end”, not “%s”"), word);
  *position = (guint) number;
  return TRUE;
}

static gboolean run_add_child (Context *self, char **words, GError **error) {
  DioObject *parent = find_object (self, words[0], error);
  DioObject *entity = parent != NULL ? find_object (self, words[1], error) : NULL;
  guint position = 0;
  return entity != NULL && parse_position (words[2], &position, error) &&
         dio_edit_add_child (parent, entity, position, error);
}

static gboolean run_remove (Context *self, char **words, GError **error) {
  g_autoptr (GPtrArray) places = find_places (self, words[0], error);
  if (places == NULL)
    return FALSE;
  const DioPlace *place = places->pdata[0];
  if (self->losses != NULL)
    get_instances (self);
  if (self->losses != NULL && dio_place_get_depth (place) > 0)
    name_losses (self, g_ptr_array_ref (places), g_ptr_array_new ());
  return dio_edit_remove (places, NULL, error);
}

static gboolean move (Context *self, char **words, DioScope scope, GError **error) {
  g_autoptr (GPtrArray) places = find_places (self, words[0], error);
  g_autoptr (DioPlace) parent = places != NULL ? find_place (self, words[1], NULL, error) : NULL;
  g_autoptr (GPtrArray) moved =
      parent != NULL ? dio_edit_move_own (places, parent, DIO_END, scope, error) : NULL;
  return moved != NULL;
}

static gboolean run_move (Context *self, char **words, GError **error) {
  return move (self, words, DIO_SCOPE_TEMPLATE, error);
}

static gboolean run_move_own (Context *self, char **words, GError **error) {
  return move (self, words, DIO_SCOPE_INSTANCE, error);
}

static gboolean run_reorder (Context *self, char **words, GError **error) {
  g_autoptr (GPtrArray) places = find_places (self, words[0], error);
  guint position = 0;
  if (places == NULL || !parse_position (words[1], &position, error))
    return FALSE;
  const DioPlace *place = places->pdata[0];
  g_autoptr (DioPlace) parent =
      dio_place_new_ancestor (place, MAX (dio_place_get_depth (place), 1) - 1);
  position += position != DIO_END && position > dio_place_get_position (place);
  g_autoptr (GPtrArray) moved = dio_edit_move (places, parent, position, error);
  return moved != NULL;
}

static gboolean run_repeat (Context *self, char **words, GError **error) {
  g_autoptr (GPtrArray) places = find_places (self, words[0], error);
  g_autoptr (GPtrArray) copies = places != NULL ? dio_edit_repeat (places, error) : NULL;
  return copies != NULL;
}

static gboolean run_make_unique (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  return place != NULL && dio_edit_make_unique (place, words[1], error) != NULL;
}

static gboolean run_make_template (Context *self, char **words, GError **error) {
  g_autoptr (GPtrArray) places = find_places (self, words[0], error);
  g_autoptr (DioPlace) place =
      places != NULL ? dio_edit_make_template (places, words[1], error) : NULL;
  return place != NULL;
}

static gboolean run_variant (Context *self, char **words, GError **error) {
  DioObject *base = find_object (self, words[0], error);
  return base != NULL && dio_edit_make_variant (base, words[1], error) != NULL;
}

static gboolean run_keep_as_variant (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  return place != NULL && dio_edit_keep_as_variant (place, words[1], error) != NULL;
}

static gboolean run_switch (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  DioObject *entity = place != NULL ? find_object (self, words[1], error) : NULL;
  return entity != NULL && dio_edit_switch (place, DIO_SCOPE_INSTANCE, entity, error);
}

static gboolean run_add_own_component (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  return place != NULL &&
         dio_edit_add_own_component (place, DIO_SCOPE_INSTANCE, words[1], words[2], error) != NULL;
}

static gboolean run_add_own_child (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  DioObject *entity = place != NULL ? find_object (self, words[1], error) : NULL;
  return entity != NULL && dio_edit_add_own_child (place, DIO_SCOPE_INSTANCE, entity, error);
}

/* The path may end in an entity, which leaves `component` NULL, or in a component. */
static DioPlace *find_part (Context *self, const char *path, DioObject **component,
                            GError **error) {
  g_autoptr (GError) as_entity = NULL;
  DioObject *subject = self->subject;
  DioPlace *place = find_place (self, path, NULL, &as_entity);
  if (place != NULL)
    return place;
  self->subject = subject;
  const char *last = strrchr (path, '/');
  const DioObject *named = dio_document_find (self->document, last != NULL ? last + 1 : path);
  const gboolean is_component = named != NULL && dio_object_get_role (named) == DIO_ROLE_COMPONENT;
  place = find_place (self, path, component, is_component ? error : NULL);
  if (place == NULL && !is_component)
    g_propagate_error (error, g_steal_pointer (&as_entity));
  return place;
}

static gboolean run_remove_own (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_part (self, words[0], &component, error);
  return place != NULL && dio_edit_remove_own (place, DIO_SCOPE_INSTANCE, component, error);
}

static gboolean run_name (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  return place != NULL && dio_edit_name (place, DIO_SCOPE_INSTANCE, words[1], error);
}

static gboolean run_revert_own (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  return place != NULL && dio_edit_revert_variation (place, DIO_SCOPE_INSTANCE, NULL, error);
}

static gboolean run_apply_own (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  DioObject *into = place != NULL ? find_object (self, words[1], error) : NULL;
  return into != NULL && dio_edit_apply_variation (place, NULL, into, error);
}

static gboolean run_link (Context *self, char **words, GError **error) {
  DioObject *component = NULL, *target = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[0], &component, error);
  if (place == NULL)
    return FALSE;
  self->property = words[1];
  g_autoptr (DioPlace) target_place = NULL;
  if (*words[2] == '/' && dio_document_find (self->document, words[2]) == NULL) {
    target_place = find_place (self, words[2], NULL, NULL);
    if (target_place != NULL)
      target = dio_place_get_object (target_place);
    else if ((target_place = find_place (self, words[2], &target, error)) == NULL)
      return FALSE;
  } else if (*words[2] != '\0' && (target = find_object (self, words[2], error)) == NULL) {
    return FALSE;
  }
  return dio_edit_link (&(DioSubject){ component, place }, words[1], target, target_place, error);
}

static gboolean run_override (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[0], &component, error);
  return place != NULL &&
         set_json (self, &(DioSubject){ component, place, DIO_SCOPE_INSTANCE }, words, error);
}

/* In place of a component's path, it takes the ID of a resource. */
static gboolean run_key (Context *self, char **words, GError **error) {
  DioObject *object = dio_document_find (self->document, words[0]);
  const gboolean is_resource = object != NULL && dio_object_get_role (object) == DIO_ROLE_RESOURCE;
  self->subject = is_resource ? object : NULL;
  g_autoptr (DioPlace) place = is_resource ? NULL : find_place (self, words[0], &object, error);
  if (!is_resource && place == NULL)
    return FALSE;
  self->property = words[1];
  char *end = NULL;
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (self->document);
  const DioKeying keying = { self->scene != NULL ? self->scene
                             : scenes->len > 0   ? scenes->pdata[0]
                                                 : NULL,
                             .seconds = g_ascii_strtod (words[2], &end) + 0.0 };
  if (end == words[2] || *end != '\0')
    return dio_fail (error, DIO_ERROR_INVALID, _ ("a time is a number of seconds, not “%s”"),
                     words[2]);
  g_autoptr (DioValue) value = parse_json (words[3], error);
  return value != NULL && dio_edit_key (self->document, &keying, &(DioSubject){ object, place },
                                        words[1], value, error) != NULL;
}

static gboolean run_revert (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[0], &component, error);
  self->property = words[1];
  return place != NULL && dio_edit_revert (place, component, words[1], error);
}

static gboolean run_apply (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_place (self, words[0], &component, error);
  self->property = words[1];
  return place != NULL && dio_edit_apply (place, component, words[1], NULL, error);
}

/* The path names an entity, for its first group, or the group itself. */
static gboolean run_bake (Context *self, char **words, GError **error) {
  DioObject *component = NULL;
  g_autoptr (DioPlace) place = find_part (self, words[0], &component, error);
  if (place == NULL)
    return FALSE;
  g_autoptr (DioScene) scene = dio_scene_new (self->document, dio_place_get_root (place));
  g_autoptr (GArray) groups = dio_entity_list_components (
      scene, dio_scene_find_entity (scene, place), DIO_AGENT_GROUP_TYPE_NAME);
  for (guint i = 0; i < groups->len; i++) {
    const DioInstance group = g_array_index (groups, DioInstance, i);
    if (component == NULL || dio_instance_get_object (scene, group) == component)
      return dio_edit_bake (scene, group, error);
  }
  return dio_fail (error, DIO_ERROR_REFUSED, _ ("“%s” is not a crowd"), words[0]);
}

static gboolean run_settle (Context *self, char **words, GError **error) {
  g_autoptr (DioPlace) place = find_place (self, words[0], NULL, error);
  if (place == NULL)
    return FALSE;
  DioScene *scene = get_instances (self);
  const DioEntity entity = dio_scene_find_entity (scene, place);
  g_autoptr (GArray) entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  return dio_edit_settle (scene, g_array_append_val (entities, entity), DIO_SCOPE_AUTO, error);
}

static gboolean run_leave_nap (Context *self, char **words, GError **error) {
  dio_edit_set_marker (self->document, TRUE);
  return TRUE;
}

static gboolean run_return_to_nap (Context *self, char **words, GError **error) {
  dio_edit_set_marker (self->document, FALSE);
  return TRUE;
}

static gboolean run_repair (Context *self, char **words, GError **error) {
  DioObject *object = find_object (self, words[0], error);
  if (object == NULL)
    return FALSE;
  guint count = 0;
  const gboolean has_shader = dio_object_is_a (object, "nap::Material") ||
                              dio_object_get_role (object) == DIO_ROLE_COMPONENT;
  dio_document_begin (self->document, words[0]);
  const gboolean done =
      (!has_shader || dio_edit_repair_values (get_instances (self), object, &count, error)) &&
      (dio_edit_repair_object (object, count == 0 ? error : NULL) || count > 0);
  return dio_document_end (self->document, done);
}

static gboolean run_new_shader (Context *self, char **words, GError **error) {
  return dio_edit_create_shader (self->document, words[0], NULL, 0, error) != NULL;
}

static gboolean run_uniform (Context *self, char **words, GError **error) {
  DioObject *object = NULL;
  g_autoptr (DioPlace) place = NULL;
  if (*words[0] != '/' ? (object = find_object (self, words[0], error)) == NULL
                       : (place = find_place (self, words[0], &object, error)) == NULL)
    return FALSE;
  const DioSubject subject = { object, place, place != NULL ? DIO_SCOPE_INSTANCE : DIO_SCOPE_AUTO };
  DioScene *scene = get_instances (self);
  g_autoptr (DioValue) value = parse_json (words[2], error);
  if (value == NULL)
    return FALSE;
  dio_document_begin (self->document, words[1]);
  dio_guard_enter (self->document);
  g_autofree char *property = dio_edit_give_value (scene, &subject, words[1], error);
  const gboolean done = property != NULL && dio_edit_set (&subject, property, value, error);
  return dio_document_end (self->document, dio_guard_leave (self->document, done, error));
}

static gboolean run_preview (Context *self, char **words, GError **error) {
  DioObject *object = find_object (self, words[0], error);
  g_autoptr (DioValue) value = object != NULL ? parse_json (words[2], error) : NULL;
  return value != NULL && dio_edit_preview_value (
                              get_instances (self), object, words[1],
                              dio_value_get_kind (value) != DIO_VALUE_NULL ? value : NULL, error);
}

static gboolean run_move_file (Context *self, char **words, GError **error) {
  g_autofree char *from = dio_document_resolve_file (self->document, words[0]);
  g_autofree char *home = dio_document_resolve_file (self->document, ".");
  /* Not resolved, or a name could not change only its case. */
  g_autofree char *to = g_canonicalize_filename (words[1], home);
  return dio_edit_move_file (self->document, from, to, error);
}

/* An operation that changed nothing counts too, although the document has no step for it. */
static gboolean travel (Context *self, gboolean forward, GError **error) {
  if (self->n_done == (forward ? self->positions->len - 1 : 0)) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_REFUSED,
                         forward ? _ ("there is nothing to redo") : _ ("there is nothing to undo"));
    return FALSE;
  }
  self->n_done += forward ? 1 : -1;
  if (dio_document_get_history_position (self->document) !=
      g_array_index (self->positions, guint, self->n_done))
    (forward ? dio_document_redo : dio_document_undo) (self->document);
  return TRUE;
}

static gboolean run_undo (Context *self, char **words, GError **error) {
  return travel (self, FALSE, error);
}

static gboolean run_redo (Context *self, char **words, GError **error) {
  return travel (self, TRUE, error);
}

gboolean dio_operation_run (const DioToolOperation *operation, Context *self, char **words,
                            GError **error) {
  self->subject = NULL;
  self->property = NULL;
  if (!operation->run (self, words, error))
    return FALSE;
  if (operation->run != run_undo && operation->run != run_redo) {
    const guint position = dio_document_get_history_position (self->document);
    g_array_append_val (g_array_set_size (self->positions, ++self->n_done), position);
  }
  return TRUE;
}

const DioToolOperation dio_operations[] = {
  { "set", 3, "ID PROPERTY JSON", N_ ("Change a resource"), run_set },
  { "create", 2, "TYPE ID", N_ ("Make a resource, with its defaults"), run_create },
  { "make", 2, "WHAT ENTITY_ID", N_ ("Make a template as the Add menu does, such as a box"),
    run_make },
  { "add-component", 3, "ENTITY_ID TYPE ID",
    N_ ("Add a component, and the siblings that it requires"), run_add_component },
  { "rename", 2, "ID NEW_ID", N_ ("Rename an object, and every reference to it"), run_rename },
  { "duplicate", 2, "ID NEW_ID", N_ ("Copy an object, with fresh IDs throughout"), run_duplicate },
  { "delete", 1, "ID", N_ ("Delete an object, and warn of each link that breaks"), run_delete },
  { "group", 2, "ID GROUP_ID", N_ ("Move a resource into a group; “/” is the top level"),
    run_group },
  { "add-child", 3, "PARENT_ID ENTITY_ID POSITION",
    N_ ("Insert a child in an entity or a scene; “end” appends"), run_add_child },
  { "remove", 1, "ENTITY", N_ ("Take an instance out of its parent"), run_remove },
  { "move", 2, "ENTITY NEW_PARENT",
    N_ ("Reparent an instance and keep its world pose; “/” is the scene"), run_move },
  { "reorder", 2, "ENTITY POSITION", N_ ("Give an instance another position among its siblings"),
    run_reorder },
  { "repeat", 1, "ENTITY", N_ ("Add another instance, with the same overrides"), run_repeat },
  { "make-unique", 2, "ENTITY NEW_ID", N_ ("Give one instance its own template"), run_make_unique },
  { "make-template", 2, "ENTITY NEW_ID", N_ ("Wrap an instance in a new template"),
    run_make_template },
  { "variant", 2, "ENTITY_ID NEW_ID", N_ ("Make a template that follows another, in no scene yet"),
    run_variant },
  { "add-own-component", 3, "ENTITY TYPE ID", N_ ("Add a component to one instance alone"),
    run_add_own_component },
  { "add-own-child", 2, "ENTITY ENTITY_ID", N_ ("Add a child to one instance alone"),
    run_add_own_child },
  { "remove-own", 1, "ENTITY|COMPONENT", N_ ("Take a child or a component from one instance alone"),
    run_remove_own },
  { "move-own", 2, "ENTITY NEW_PARENT", N_ ("Reparent one instance alone"), run_move_own },
  { "name", 2, "ENTITY TEXT", N_ ("Name one instance; its path stays"), run_name },
  { "revert-own", 1, "ENTITY", N_ ("Take back an instance’s own name, components and children"),
    run_revert_own },
  { "apply-own", 2, "ENTITY ENTITY_ID",
    N_ ("Move those into its template, a base, or a template around it"), run_apply_own },
  { "keep-as-variant", 2, "ENTITY NEW_ID", N_ ("Make a variant of an instance’s differences"),
    run_keep_as_variant },
  { "switch", 2, "ENTITY ENTITY_ID", N_ ("Give an instance another template, and keep what fits"),
    run_switch },
  { "link", 3, "COMPONENT PROPERTY TARGET",
    N_ ("Point a link at an instance’s path or a resource’s ID"), run_link },
  { "override", 3, "COMPONENT PROPERTY JSON", N_ ("Set the value of one instance"), run_override },
  { "revert", 2, "COMPONENT PROPERTY", N_ ("Drop the value of one instance"), run_revert },
  { "apply", 2, "COMPONENT PROPERTY", N_ ("Move the value of one instance into the template"),
    run_apply },
  { "key", 4, "COMPONENT PROPERTY SECONDS JSON",
    N_ ("Set a key for one instance, or for a resource, on a timeline"), run_key },
  { "use", 3, "FILE ENTITY_ID PARENT", N_ ("Add an instance of another file’s template"), run_use },
  { "import", 2, "FILE PARENT", N_ ("Add an instance of a model, or a screen with a video"),
    run_import },
  { "match-node", 2, "ENTITY_ID NEW_ID",
    N_ ("Say what a model’s node has become; “/” if it is gone"), run_match_node },
  { "own-material", 2, "ID NEW_ID",
    N_ ("Make Material Editable: show a copy in place of a model’s"), run_own_material },
  { "borrow", 2, "FILE ID", N_ ("Make another file’s template or resource usable here"),
    run_borrow },
  { "move-to-library", 2, "ID FILE",
    N_ ("Move a template or a resource into another file, and use it from there"),
    run_move_to_library },
  { "recall-preset", 2, "GROUP_ID NAME", N_ ("Give a parameter group the values of a preset"),
    run_recall_preset },
  { "save-preset", 2, "GROUP_ID NAME", N_ ("Write a parameter group’s values to a preset, at once"),
    run_save_preset },
  { "bake", 1, "ENTITY", N_ ("Turn a crowd’s agents into ordinary instances"), run_bake },
  { "settle", 1, "ENTITY",
    N_ ("Let an instance fall into place, or the bodies below it; “/” is all bodies"), run_settle },
  { "repair", 1, "ID",
    N_ ("Bring an object back within NAP, or into line with its shader, as Problems offers to"),
    run_repair },
  { "new-shader", 1, "ID", N_ ("Write a shader to start from, and make a material with it"),
    run_new_shader },
  { "uniform", 3, "ID|COMPONENT NAME JSON",
    N_ ("Give a value to a uniform, sampler, constant or buffer that the shader declares"),
    run_uniform },
  { "preview", 3, "ID NAME JSON",
    N_ ("Set the preview value of a material’s uniform; null resets it"), run_preview },
  { "leave-nap", 0, "", N_ ("Mark the file as one for Diorama"), run_leave_nap },
  { "return-to-nap", 0, "", N_ ("Remove that mark"), run_return_to_nap },
  { "move-file", 2, "PATH NEW_PATH", N_ ("Rename or move an asset, and rewrite the paths to it"),
    run_move_file },
  { "undo", 0, "", N_ ("Go one operation back"), run_undo },
  { "redo", 0, "", N_ ("Go one operation forward"), run_redo },
  { 0 },
};

const DioToolOperation *dio_operation_find (const char *name) {
  for (const DioToolOperation *operation = dio_operations; operation->name != NULL; operation++)
    if (g_str_equal (operation->name, name))
      return operation;
  return NULL;
}
