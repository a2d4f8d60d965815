/* Shows in a scene that is being edited. */
#include "components/binding-internal.h"
#include "components/timeline/show.h"
#include "signals/video.h"

/* Appends the instances of a type, and of those that derive from it. */
static void list_instances (const DioScene *scene, const char *type_name, GArray *instances) {
  guint n_types = 0;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++) {
    if (!dio_type_is_a (types[i], type_name))
      continue;
    const DioSpan span = dio_scene_get_span (scene, types[i]);
    g_array_append_vals (instances, span.instances, span.length);
  }
}

GArray *dio_scene_list_shows (const DioScene *scene) {
  GArray *shows = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  list_instances (scene, DIO_TIMELINE_TYPE_NAME, shows);
  list_instances (scene, DIO_SEQUENCE_PLAYER_TYPE_NAME, shows);
  return shows;
}

double dio_show_get_time (const DioScene *scene, DioInstance instance) {
  const DioShow *show = dio_show_get (scene, instance);
  return show != NULL ? show->time : 0;
}

static void preview_videos (DioScene *scene, double elapsed) {
  const DioVideoBackend *video = dio_video_get_backend (NULL);
  if (video != NULL)
    video->preview (scene, elapsed);
}

void dio_show_preview (DioScene *scene, DioInstance chosen, double seconds, gboolean wraps) {
  if (dio_show_get (scene, chosen) == NULL || dio_scene_is_playing (scene))
    return;
  const DioObject *object = dio_instance_get_object (scene, chosen);
  const DioClock lead = *(const DioClock *) dio_instance_get_properties (scene, chosen);
  const double position = seconds + dio_show_get_delay (scene, chosen);
  const double elapsed = lead.speed != 0 ? (position - lead.position) / lead.speed : 0;
  g_autoptr (GArray) shows = dio_scene_list_shows (scene);
  DIO_ARRAY_FOREACH (const DioInstance, instance, shows) {
    DioShow *show = dio_show_get (scene, *instance);
    if (show == NULL)
      continue;
    const DioClock clock = *(const DioClock *) dio_instance_get_properties (scene, *instance);
    const gboolean is_same = dio_instance_get_object (scene, *instance) == object;
    if (!is_same && !(lead.playing && clock.playing)) {
      if (show->is_previewed)
        dio_show_release (scene, show);
      continue;
    }
    const double time = (is_same ? position : clock.position + elapsed * clock.speed) -
                        dio_show_get_delay (scene, *instance);
    show->is_previewed = TRUE;
    dio_show_apply (scene, *instance, show,
                    DIO_HANDLE_EQUAL (*instance, chosen) && !wraps
                        ? seconds
                        : dio_show_wrap (show, &clock, time));
  }
  g_autoptr (GArray) bindings = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  list_instances (scene, DIO_BINDING_TYPE_NAME, bindings);
  dio_scene_preview_bindings (scene, bindings);
  preview_videos (scene, lead.playing ? elapsed : 0);
  dio_scene_apply_poses (scene);
}

void dio_scene_end_preview (DioScene *scene) {
  dio_scene_release_bindings (scene);
  g_autoptr (GArray) shows = dio_scene_list_shows (scene);
  DIO_ARRAY_FOREACH (const DioInstance, instance, shows) {
    DioShow *show = dio_show_get (scene, *instance);
    if (show != NULL && show->is_previewed)
      dio_show_release (scene, show);
  }
  preview_videos (scene, 0);
  dio_scene_apply_poses (scene);
}

static gboolean has_lost_target (const DioScene *scene, const DioShow *show) {
  DIO_ARRAY_FOREACH (const DioChannel, channel, show->channels)
    if (dio_property_get_path (scene, channel->handle) == NULL)
      return TRUE;
  return show->is_incomplete;
}

void dio_scene_review_shows (DioScene *scene) {
  dio_scene_release_bindings (scene);
  g_autoptr (GArray) shows = dio_scene_list_shows (scene);
  DIO_ARRAY_FOREACH (const DioInstance, instance, shows) {
    DioShow *show = dio_show_get (scene, *instance);
    show->rank = 0;
    if (!has_lost_target (scene, show))
      continue;
    show->is_incomplete = FALSE;
    g_array_set_size (show->channels, 0);
    g_array_set_size (show->keys, 0);
    g_array_set_size (show->cues, 0);
    g_array_set_size (show->fades, 0);
    show->kind->load (scene, *instance, show, FALSE);
  }
}

static void clear_driver (gpointer driver) {
  g_free (((DioDriver *) driver)->property);
}

static gboolean aims_at (const DioScene *scene, DioInstance source, DioInstance target) {
  g_autoptr (GArray) links = dio_instance_list_links (scene, source);
  DIO_ARRAY_FOREACH (const DioLink, link, links)
    if (DIO_HANDLE_EQUAL (link->instance, target) &&
        g_strv_contains (DIO_NAMES ("Component", "Resource"), link->property))
      return TRUE;
  return FALSE;
}

GArray *dio_instance_list_drivers (const DioScene *scene, DioInstance target) {
  GArray *drivers = dio_array_new_full (sizeof (DioDriver), clear_driver);
  if (!dio_instance_is_alive (scene, target))
    return drivers;
  g_autoptr (GArray) sources = dio_scene_list_shows (scene);
  list_instances (scene, DIO_BINDING_TYPE_NAME, sources);
  list_instances (scene, DIO_OSCILLATOR_TYPE_NAME, sources);
  DIO_ARRAY_FOREACH (const DioInstance, source, sources) {
    const DioShow *show = dio_show_get (scene, *source);
    for (guint i = 0; show != NULL && i < show->channels->len; i++) {
      const DioPropertyHandle handle = g_array_index (show->channels, DioChannel, i).handle;
      const char *path =
          DIO_HANDLE_EQUAL (handle.instance, target) ? dio_property_get_path (scene, handle) : NULL;
      if (path != NULL)
        g_array_append_vals (drivers, &(DioDriver){ *source, g_strdup (path), TRUE }, 1);
    }
    g_autoptr (DioValue) whole = show == NULL && aims_at (scene, *source, target)
                                     ? dio_instance_read (scene, *source)
                                     : NULL;
    const char *property = dio_value_find_text (whole, "Property");
    if (property != NULL && *property != '\0')
      g_array_append_vals (drivers, &(DioDriver){ *source, g_strdup (property) }, 1);
  }
  return drivers;
}
