#include "physics.h"

#define COUNTS_KEY "dio-physics-complaints"
#define MOST_LOGGED 20 /* Of one kind. */

static const char *const texts[N_COMPLAINTS] = {
  [COMPLAINT_NO_SIZE] = N_ ("it has a scale or a size of zero, so it does not collide or fall"),
  [COMPLAINT_TOO_LARGE] = N_ ("it reaches further than 100,000 units, so it does not collide"),
  [COMPLAINT_TOO_FAR] =
      N_ ("it is more than 10,000,000 units from the origin, so it does not collide or fall"),
  [COMPLAINT_TOO_DETAILED] =
      N_ ("its meshes have more than 1,000,000 triangles, so a box stands in for them"),
  [COMPLAINT_MESH_FALLS] =
      N_ ("a mesh cannot fall, so its hull does; for a hollow body, use several colliders"),
  [COMPLAINT_NO_MASS] = N_ ("its mass is zero or less, so it does not fall"),
  [COMPLAINT_ODD_MASS] = N_ ("a mass counts as at least 0.000001, and at most 1,000,000,000"),
  [COMPLAINT_TOO_FAST] =
      N_ ("it is too fast, and is slowed to a speed of 1,000 units or 159 turns a second"),
  [COMPLAINT_MOVED_TOO_FAST] = N_ ("it is moved at a huge speed, so it pushes and carries nothing"),
  [COMPLAINT_SKEWED] =
      N_ ("an entity above it is scaled unevenly, so it looks skewed when it turns"),
  [COMPLAINT_CONTESTED] =
      N_ ("another component moves this entity too, which stops it and ignores all colliders"),
  [COMPLAINT_LAYERS] = N_ ("the scene has more than 63 layers, so one of its own does not count"),
  [COMPLAINT_NO_AXIS] = N_ ("its axis is zero, so it holds nothing"),
  [COMPLAINT_OWN_END] = N_ ("both of its ends are on the same body, so it holds nothing"),
  [COMPLAINT_TOO_STIFF] =
      N_ ("it is too stiff for this mass, and acts softer; more steps a second would help"),
  [COMPLAINT_LONG_FRAME] = N_ ("a frame is longer than 10,000 steps, so physics falls behind"),
};

const char *complaint_get_text (Complaint complaint) {
  return _ (texts[complaint]);
}

static gboolean is_news (const DioScene *scene, DioInstance self, Complaint complaint) {
  Complaints *made = dio_instance_get_state (scene, self);
  if (complaint == COMPLAINT_NONE || made == NULL || (*made & 1U << complaint) != 0)
    return FALSE;
  *made |= 1U << complaint;
  return TRUE;
}

void warn_of (DioScene *scene, DioInstance self, const char *property, Complaint complaint) {
  dio_instance_warn (scene, self, property, "%s", complaint_get_text (complaint));
  /* Nobody lists the problems of what begins in play. */
  complain (scene, self, complaint);
  is_news (scene, self, complaint);
}

void complain (DioScene *scene, DioInstance self, Complaint complaint) {
  if (!dio_scene_is_playing (scene) || !is_news (scene, self, complaint))
    return;
  guint *counts = dio_scene_get_data (scene, COUNTS_KEY);
  if (counts == NULL) {
    counts = g_new0 (guint, N_COMPLAINTS);
    dio_scene_set_data (scene, COUNTS_KEY, counts, g_free);
  }
  if (counts[complaint] < MOST_LOGGED) {
    counts[complaint]++;
    dio_instance_log (scene, self, DIO_LOG_WARNING, "%s", complaint_get_text (complaint));
  }
}
