/* Setting a key for a property: finding or making its timeline and its tracks. */
#include "timeline/score-private.h"

#include "document/borrowed-internal.h"
#include "edits/operation-internal.h"
#include "structure/audience-internal.h"

#define HOLDER_ID "Show"

gboolean dio_field_is_keyable (const DioField *field) {
  if (field == NULL || field->is_array ||
      (field->property != NULL && field->kind == DIO_KIND_STRING &&
       (field->property->flags & (DIO_PROPERTY_ID | DIO_PROPERTY_PATH))))
    return FALSE;
  return (field->kind >= DIO_KIND_BOOL && field->kind <= DIO_KIND_COLOR) ||
         field->kind == DIO_KIND_RESOURCE;
}

static void free_sample (gpointer data) {
  g_free (((DioSample *) data)->path);
  g_free (data);
}

/* `value` stands at `property`, which `field` is or lies in. */
static gboolean list_samples (GPtrArray *samples, const DioField *field, const char *property,
                              const DioValue *value) {
  const char *rest = field->path + strlen (property);
  const DioValue *own = dio_value_lookup (value, *rest == '/' ? rest + 1 : rest);
  if (own == NULL)
    return TRUE;
  DIO_POINTER_FOREACH (const DioField, child, field->children)
    if (!list_samples (samples, child, property, value))
      return FALSE;
  if (field->children->len > 0)
    return TRUE;
  const DioSample sample = { g_strdup (field->path),
                             dio_value_get_number (own) + dio_value_get_bool (own),
                             g_intern_string (dio_value_get_string (own)) };
  g_ptr_array_add (samples, g_memdup2 (&sample, sizeof sample));
  return dio_field_is_keyable (field);
}

/* The instance of a timeline that can take keys for the target: the one around it, or the only one.
 * NULL if there is none. The caller owns it. */
static DioPlace *find_holder (const DioObject *timeline, const DioObject *root,
                              const DioPlace *target) {
  if (dio_object_is_borrowed (timeline) || dio_object_get_role (timeline) != DIO_ROLE_COMPONENT)
    return NULL;
  for (guint depth = target != NULL ? target->depth + 1 : 0; depth-- > 0;) {
    g_autoptr (DioPlace) around = dio_place_new_ancestor (target, depth);
    if (dio_place_has (around, timeline))
      return g_steal_pointer (&around);
  }
  return root != NULL && dio_template_count_places (timeline, root) == 1
             ? dio_template_get_first_place (timeline, root)
             : NULL;
}

/* Of those that play from the start and exist once, one that has keys for the property if any has.
 */
static DioObject *find_timeline (DioDocument *document, const DioObject *root,
                                 const DioSubject *target, const char *property) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  DioObject *found = NULL;
  DIO_POINTER_FOREACH (DioObject, object, objects) {
    g_autoptr (DioPlace) holder =
        dio_object_is_a (object, DIO_TIMELINE_TYPE_NAME) ? find_holder (object, root, NULL) : NULL;
    if (holder == NULL ||
        (root->role == DIO_ROLE_SCENE && dio_template_count_instances (object) > 1))
      continue;
    g_autoptr (DioValue) whole = dio_object_read_effective (object, holder);
    if (!dio_value_get_bool (dio_value_get_member (whole, "Playing")))
      continue;
    g_autoptr (DioScore) score = dio_score_read (document, object, holder, NULL);
    if (dio_score_find_lane (score, target, property) != NULL)
      return object;
    if (found == NULL && dio_value_find_number (whole, "Speed") == 1 &&
        dio_value_find_number (whole, "Offset") == 0 &&
        dio_value_find_number (whole, "Position") == 0)
      found = object;
  }
  return found;
}

/* In an open template it is a part of that, and in a scene it gets an entity. */
static DioObject *make_timeline (DioDocument *document, DioObject *root, GError **error) {
  DioObject *entity = root;
  if (root->role == DIO_ROLE_SCENE) {
    g_autofree char *id = dio_document_suggest_id (document, HOLDER_ID);
    entity = dio_edit_create (document, "nap::Entity", id, NULL, error);
    if (entity == NULL || !dio_edit_add_child (root, entity, DIO_END, error))
      return NULL;
  }
  g_autofree char *id = dio_document_suggest_id (document, "Timeline");
  return dio_edit_add_component (entity, DIO_TIMELINE_TYPE_NAME, id, error);
}

static gboolean add_track (const DioSubject *timeline, guint index, const DioSubject *target,
                           const char *property, GError **error) {
  g_autofree char *link =
      g_strdup_printf ("Tracks/%u/%s", index, target->place != NULL ? "Component" : "Resource");
  return dio_edit_insert_item (timeline, "Tracks", DIO_END, DIO_TRACK_TYPE_NAME, error) &&
         dio_edit_link (timeline, link, target->object, target->place, error) &&
         dio_item_set (timeline, "Tracks", index, "Property", dio_value_new_string (property),
                       error);
}

static gboolean put_keys (DioDocument *document, const DioSubject *timeline,
                          const DioSubject *target, const GPtrArray *samples, double seconds,
                          GError **error) {
  g_autoptr (DioScore) score = dio_score_read (document, timeline->object, timeline->place, NULL);
  guint n_tracks = score->lanes->len - 1;
  DIO_POINTER_FOREACH (const DioSample, sample, samples) {
    DioLane *lane = dio_score_find_lane (score, target, sample->path);
    if (lane == NULL) {
      if (!add_track (timeline, n_tracks, target, sample->path, error))
        return FALSE;
      lane = dio_score_add_lane (score, DIO_LANE_NUMBER, "");
      lane->track = n_tracks++;
      lane->target = target->object;
      lane->target_place = dio_place_copy (target->place);
      lane->property = g_intern_string (sample->path);
    }
    dio_lane_put_key (lane, seconds, sample->number, sample->text);
  }
  return dio_score_write (document, score, error);
}

static gboolean key_timeline (DioDocument *document, DioObject **timeline, const DioKeying *keying,
                              const DioSubject *target, const GPtrArray *samples, GError **error) {
  DioObject *root = target->place != NULL ? dio_place_get_root (target->place) : keying->root;
  if (root == NULL && (root = dio_edit_create (document, "nap::Scene", NULL, NULL, error)) == NULL)
    return FALSE;
  g_autoptr (DioPlace) holder =
      *timeline != NULL ? find_holder (*timeline, root, target->place) : NULL;
  if (holder == NULL) {
    *timeline = find_timeline (document, root, target, ((DioSample *) samples->pdata[0])->path);
    if (*timeline == NULL && (*timeline = make_timeline (document, root, error)) == NULL)
      return FALSE;
    holder = find_holder (*timeline, root, NULL);
  }
  return put_keys (document, &(DioSubject){ *timeline, holder, DIO_SCOPE_TEMPLATE }, target,
                   samples, keying->seconds, error);
}

static GPtrArray *take_samples (DioDocument *document, const DioSubject *target,
                                const char *property, const DioValue *value, GError **error) {
  g_autoptr (DioField) root = dio_field_new (target->object, target->place);
  g_autoptr (DioValue) checked =
      dio_operation_evaluate (&(DioOperation){ DIO_OPERATION_SET, value }, document, target,
                              root->value, property, 0, error);
  if (checked == NULL)
    return NULL;
  const DioField *field = dio_field_find (root, property);
  g_autoptr (GPtrArray) samples = g_ptr_array_new_with_free_func (free_sample);
  if (field == NULL || !list_samples (samples, field, property, value) || samples->len == 0)
    return dio_refuse_null (error,
                            _ ("“%s” cannot have keys: those are for numbers, switches, choices, "
                               "text, files and resources"),
                            property);
  return g_steal_pointer (&samples);
}

static DioObject *get_if (DioObject *object, const char *type_name) {
  return object != NULL && dio_object_is_alive (object) && dio_object_is_a (object, type_name)
             ? object
             : NULL;
}

DioObject *dio_edit_key (DioDocument *document, const DioKeying *keying, const DioSubject *subject,
                         const char *property, const DioValue *value, GError **error) {
  if (!dio_require_alive (subject->object, error))
    return NULL;
  if (!(keying->seconds >= 0 && keying->seconds <= DIO_MAX_KEY_TIME))
    return dio_refuse_null (error, _ ("the time of a key is from 0 to %.0f seconds"),
                            DIO_MAX_KEY_TIME);
  g_autofree char *path = NULL;
  const DioSubject target = dio_subject_normalise (subject, property, &path);
  const DioRole role = dio_object_get_role (target.object);
  if (role != DIO_ROLE_RESOURCE && target.place == NULL)
    return dio_refuse_null (error, _ ("only a resource or an instance’s component can have keys"));
  g_autoptr (GPtrArray) samples = take_samples (document, &target, path, value, error);
  if (samples == NULL)
    return NULL;

  DioObject *player = get_if (keying->chosen, DIO_SEQUENCE_PLAYER_TYPE_NAME);
  DioObject *timeline = get_if (keying->chosen, DIO_TIMELINE_TYPE_NAME);
  const gboolean in_sequence =
      dio_object_is_a (target.object, "nap::Parameter") &&
      dio_property_path_contains ("Value", path) &&
      (player != NULL ||
       (timeline == NULL && dio_document_get_audience (document) == DIO_AUDIENCE_NAP));
  g_autofree char *label = dio_object_label_property (target.object, path);
  /* Translators: an undo step; %s is the name of a property. */
  const DioEdit edit = dio_edit_begin (document, _ ("Set a Key for %s"), label);
  const gboolean done = in_sequence
                            ? dio_edit_key_sequence (document, &player, target.object, samples,
                                                     keying->seconds, error)
                            : key_timeline (document, &timeline, keying, &target, samples, error);
  return !dio_edit_end (&edit, done, error) ? NULL : in_sequence ? player : timeline;
}
